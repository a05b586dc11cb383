"""`mark`: answers in, marks out. The command line, the web pages and the LMS all call this."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from ...exercises.io.parallel import in_chunks
from ...exercises.records import Assignment, Credit, Exercise
from ...solutions.language.evaluate import numbers_in
from ...solutions.language.value import in_even_batches
from ...solutions.translation import ENGLISH, Language, speaking
from .evidence import SampleKeys
from .marker import Answers, Marker, Script
from .marks import Marks, PartMark

# Each pattern of blanks is judged apart at a fixed cost, which many students should share.
MARKED_TOGETHER = 1200
# The ways of following a whole batch through are held at once, which is most of the memory.
_BATCH, _GIVENS_IN_A_BATCH = 600, 10_000


def mark(
    exercises: Sequence[Exercise],
    scripts: Sequence[Script],
    credit: Credit | None = None,
    *,
    self_check: bool = False,
    language: Language = ENGLISH,
) -> list[Marks]:
    """Mark each script. A student's marks never depend on who is marked with them.

    In a `self_check`, choices and written answers are not judged, since trying each would
    reveal them. What else a check may show is for `reveal.revealed` to say.
    """
    work = partial(_mark_chunk, exercises, credit or Credit(), self_check, language)
    return [marks for chunk in in_chunks(work, scripts, most=MARKED_TOGETHER) for marks in chunk]


def _mark_chunk(
    exercises: Sequence[Exercise],
    credit: Credit,
    self_check: bool,
    language: Language,
    scripts: Sequence[Script],
) -> list[Marks]:
    results = [Marks({}) for _ in scripts]
    with speaking(language):
        for exercise in exercises:
            holders = [at for at, script in enumerate(scripts) if exercise.id in script.given]
            theirs = [scripts[at] for at in holders]
            for own in (exercise, *exercise.alternatives()):
                for row, parts in _mark_exercise(own, theirs, credit, self_check).items():
                    best = results[holders[row]].exercises.setdefault(exercise.id, parts)
                    best |= {name: mark for name, mark in parts.items() if _beats(mark, best[name])}
    return results


def _beats(mark: PartMark, other: PartMark) -> bool:
    """Where there is more than one key, each part gets its best mark."""
    return (mark.score, mark.verdict == "correct") > (other.score, other.verdict == "correct")


def _mark_exercise(
    exercise: Exercise, scripts: Sequence[Script], credit: Credit, self_check: bool
) -> dict[int, dict[str, PartMark]]:
    sample = SampleKeys(exercise)
    sizes = [numbers_in(script.given[exercise.id]) for script in scripts]
    batch = max(1, min(_BATCH, _GIVENS_IN_A_BATCH // max([1, *sizes])))
    marked: dict[int, dict[str, PartMark]] = {}
    # A part left blank is computed like a step that is not asked, which changes the graph. So
    # students with a blank behind a wrong answer are judged apart, with those who left the same.
    apart: dict[frozenset[str], list[int]] = {}

    def work(group: Sequence[int], skipped: Collection[str], places: list[int]) -> None:
        rows = [group[at] for at in places]
        marker = Marker(exercise, [scripts[row] for row in rows], credit, self_check, skipped)
        waiting = {} if skipped else marker.blanks_that_matter()
        ready = [at for at in range(len(rows)) if at not in waiting]
        marked.update(zip([rows[at] for at in ready], marker.marks(ready, sample), strict=True))
        for at, blanks in waiting.items():
            apart.setdefault(blanks, []).append(rows[at])

    # Data of different sizes cannot share a batch, so those of each size are brought together.
    by_size = sorted(range(len(scripts)), key=sizes.__getitem__)
    list(in_even_batches(partial(work, by_size, ()), len(scripts), batch))
    for blanks, group in apart.items():
        list(in_even_batches(partial(work, group, blanks), len(group), batch))
    return marked


def mark_class(assignment: Assignment, answers: Mapping[str, Answers]) -> dict[str, Marks]:
    """Mark each named student's answers against the data that they were issued."""
    issued = (assignment.students[assignment.find(name)].variants for name in answers)
    scripts = [
        Script({exercise: variant.given for exercise, variant in variants.items()}, own)
        for variants, own in zip(issued, answers.values(), strict=True)
    ]
    problem_set = assignment.problem_set
    marks = mark(problem_set.exercises, scripts, problem_set.credit, language=problem_set.language)
    return dict(zip(answers, marks, strict=True))
