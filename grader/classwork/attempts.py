"""Several attempts by one student. Each is assessed by itself, and the best counts."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import count

import msgspec
from msgspec.structs import replace

from ...exercises.records import Assignment, Enrolment
from .decisions.parse import Rulings, Score
from .decisions.targets import target_name
from .ledger import Marked, Standing, fingerprint
from .submissions.served import Held


def _as_issued(assignment: Assignment, name: str, number: int) -> tuple[Enrolment, Held]:
    """An earlier attempt, counted from 0, as if it were the student's latest.

    An exercise that has since been added, or now needs other data, is left unanswered.
    """
    latest = assignment.students[name]
    attempt = latest.earlier[number]
    fitting = {
        exercise.id: variant
        for exercise in assignment.exercises_of(latest)
        if (variant := attempt.variants.get(exercise.id))
        and variant.given.keys() >= exercise.recipe.given.keys()
    }
    variants, before = latest.variants | fitting, latest.earlier[:number]
    answers = {exercise: own for exercise, own in attempt.answers.items() if exercise in fitting}
    marked, spent = msgspec.json.decode(attempt.marked, type=Marked), attempt.spent_overrides
    then = Enrolment(latest.student, attempt.code, variants, earlier=before, spent_overrides=spent)
    return (
        replace(then, kept_shares=attempt.kept_shares),
        Held(attempt.code, answers, True, attempt.saved_at, False, (marked,)),
    )


def earlier_attempts(
    assignment: Assignment, names: Collection[str]
) -> Iterator[tuple[Assignment, dict[str, Held]]]:
    """The data and answers of these students' first attempts, then of their second, and so on."""
    for number in count():
        if not (names := [n for n in names if number < len(assignment.students[n].earlier)]):
            return
        found = {name: _as_issued(assignment, name, number) for name in names}
        enrolments = {name: enrolment for name, (enrolment, _) in found.items()}
        yield replace(assignment, students=enrolments), {n: held for n, (_, held) in found.items()}


def as_counted(assignment: Assignment, standings: Mapping[str, Standing]) -> Assignment:
    """The assignment with each student's data as they were in the attempt that a standing is of."""
    counted = {
        name: _as_issued(assignment, name, number)[0]
        for name, standing in standings.items()
        if standing.is_earlier and name in assignment.students
        for number, attempt in enumerate(assignment.students[name].earlier)
        if attempt.code == standing.code
    }
    return replace(assignment, students=assignment.students | counted) if counted else assignment


def _override(score: Score) -> str:
    return fingerprint(score.target.name, "share", round(score.share, 3), score.reason)


def _is_among(score: Score, overrides: set[str]) -> bool:
    # Earlier releases knew an override by its points, not its share.
    by_points = fingerprint(score.target.name, score.typed, score.reason)
    return not overrides.isdisjoint((_override(score), by_points))


def overrides_of(scores: Iterable[Score]) -> tuple[str, ...]:
    """A written answer's score is left out, as it holds for those words alone."""
    return tuple(_override(s) for s in scores if s.target.name and not s.item)


def _spent(enrolment: Enrolment) -> set[str]:
    return set(enrolment.spent_overrides).union(*(own.overrides for own in enrolment.earlier))


def rulings_for(rulings: Rulings, assignment: Assignment, names: Collection[str]) -> Rulings:
    """The decisions, less the parts' scores that were set for an earlier attempt or other data."""
    spent = {
        name: old
        for name in names
        if name in rulings.scores and (old := _spent(assignment.students[name]))
    }
    if not spent:
        return rulings
    fewer = copy(rulings)
    fewer.scores = rulings.scores | {
        name: [score for score in rulings.scores[name] if score.item or not _is_among(score, old)]
        for name, old in spent.items()
    }
    return fewer


def _at_most(standing: Standing) -> float:
    """The score if every written answer that waits were given full marks."""
    marks = standing.marks() if standing.unscored else None
    return (standing.score or 0) + sum(
        mark.max_score
        for exercise, parts in (marks.exercises.items() if marks else ())
        for name, mark in parts.items()
        if target_name(exercise, name) in standing.unscored
    )


def best_of(
    earlier: Sequence[Standing], latest: Standing, is_open: bool, is_kept: bool
) -> Standing:
    """The standing that counts. Answers that can still be changed never do.

    If the latest attempt `is_kept`, its total is from finished work, and counts though it is open.

    An attempt whose written answers could yet make it the best comes first, so that markers are
    given those, and no total is called final too soon. Of two that are equal, the later counts.
    """
    finished = [replace(own, is_earlier=True) for own in earlier if own.score is not None]
    if not finished:
        return latest
    if latest.score is not None and (is_kept or not is_open):
        finished.append(latest)
    best = max(reversed(finished), key=lambda own: (_at_most(own), not own.unscored))
    return replace(best, attempts=tuple(finished), may_improve=is_open)
