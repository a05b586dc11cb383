"""What a class's marks say about the class and about the exercises."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ....exercises.records import Exercise
from ...marking.marks import Marks, PartMark, Verdict
from ..decisions.apply import is_for_a_person
from ..decisions.targets import part_label

BINS = 10
FEWEST_TO_CORRELATE = 10

OUTCOMES: dict[str, tuple[Verdict, ...]] = {
    "Correct": ("correct",),
    "Follow-through": ("follow_through",),
    "Too few figures": ("imprecise",),
    "Known mistake": ("mistake",),
    "Incorrect or unreadable": ("incorrect", "unreadable"),
    "Blank": ("blank",),
    "Scored by a person": ("manual", "not_checked"),
}


class ScoreSpread(NamedTuple):
    """`bins` counts the students in each tenth of the points; the last includes full marks."""

    mean: float
    deviation: float | None
    lowest: float
    quartiles: list[float]
    highest: float
    bins: list[int]


class PartResult(NamedTuple):
    """`outcomes` has the share of the students for each of `OUTCOMES`."""

    label: str
    outcomes: list[float]
    success: float | None
    discrimination: float | None


class ExerciseResult(NamedTuple):
    exercise: Exercise
    students: int
    mean: float
    parts: list[PartResult]


class CommonMistake(NamedTuple):
    """`among` counts the marked students who were set the exercise."""

    sentence: str
    exercise: Exercise
    labels: list[str]
    students: int
    among: int


def spread(marks: Sequence[Marks]) -> ScoreSpread:
    scores = np.array([own.score for own in marks])
    shares = scores / [own.max_score or 1 for own in marks]
    tenths = np.clip(np.floor(shares * BINS + 1e-9), 0, BINS - 1).astype(int)
    return ScoreSpread(
        float(scores.mean()),
        float(scores.std(ddof=1)) if len(scores) > 1 else None,
        float(scores.min()),
        np.percentile(scores, [25, 50, 75]).tolist(),
        float(scores.max()),
        np.bincount(tenths, minlength=BINS).tolist(),
    )


def _may_be_waiting(mark: PartMark) -> bool:
    """A written answer that nobody has scored yet looks just like one that was given 0."""
    return is_for_a_person(mark) and any(mark.typed) and mark.score == 0


def _earned(mark: PartMark) -> float:
    if mark.max_score:
        return mark.score / mark.max_score
    return float(mark.verdict in ("correct", "follow_through"))


def _part_result(label: str, entries: Sequence[tuple[PartMark, float]]) -> PartResult:
    """Each entry is a student's mark for the part, and the sum of all their parts."""
    verdicts = Counter(mark.verdict for mark, _ in entries)
    outcomes = [sum(verdicts[v] for v in group) / len(entries) for group in OUTCOMES.values()]
    if verdicts["manual"] and all(_may_be_waiting(m) or m.verdict == "blank" for m, _ in entries):
        return PartResult(label, outcomes, None, None)
    earned = np.array([_earned(mark) for mark, _ in entries])
    # A part would correlate with a total that includes it even if it measured nothing.
    rest = np.array([total - mark.score for mark, total in entries])
    varies = len(entries) >= FEWEST_TO_CORRELATE and min(np.ptp(earned), np.ptp(rest)) > 1e-3
    discrimination = float(np.corrcoef(earned, rest)[0, 1]) if varies else None
    return PartResult(label, outcomes, float(earned.mean()), discrimination)


def exercise_results(exercises: Sequence[Exercise], marks: Sequence[Marks]) -> list[ExerciseResult]:
    """Each exercise that anyone was marked on, over just the students who were set it."""
    totals, results = [sum(mark.score for mark in own.parts()) for own in marks], []
    for exercise in exercises:
        held = [
            (own.exercises[exercise.id], total)
            for own, total in zip(marks, totals, strict=True)
            if exercise.id in own.exercises
        ]
        parts = [
            _part_result(part_label(exercise, part), entries)
            for part in exercise.parts
            if (entries := [(own[part.name], total) for own, total in held if part.name in own])
        ]
        if held:
            mean = sum(mark.score for own, _ in held for mark in own.values()) / len(held)
            results.append(ExerciseResult(exercise, len(held), mean, parts))
    return results


def common_mistakes(
    exercises: Sequence[Exercise], marks: Mapping[str, Marks]
) -> list[CommonMistake]:
    """The commonest first. A student who repeats a mistake within an exercise counts once."""
    found = []
    for exercise in exercises:
        held = {s: m.exercises[exercise.id] for s, m in marks.items() if exercise.id in m.exercises}
        makers: dict[str, set[str]] = defaultdict(set)
        places: dict[str, set[str]] = defaultdict(set)
        for student, parts in held.items():
            for name, mark in parts.items():
                for sentence in mark.mistakes:
                    makers[sentence].add(student)
                    places[sentence].add(name)
        for sentence, students in makers.items():
            labels = [part_label(exercise, p) for p in exercise.parts if p.name in places[sentence]]
            found.append(CommonMistake(sentence, exercise, labels, len(students), len(held)))
    return sorted(found, key=lambda mistake: -mistake.students / mistake.among)
