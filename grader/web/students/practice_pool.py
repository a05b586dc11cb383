"""Problems to practise on that give away no answer that anyone is marked on.

Each exercise has a pool of data, drawn from the assignment's secret. Data that are in use for marks
are never served from it, and the others are put on record first, so that later draws avoid them.
"""

from collections.abc import Iterable, Iterator, Sequence
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from ....exercises.records import Enrolment, Exercise, Given
from ....exercises.store import note_exported
from ....exercises.variants.exported import likeness
from ....exercises.variants.issue import all_issued
from ...classwork.keys.pool import PracticePool, pool_of
from ..assignment import Edition, Served
from ..storage.work import has_passed


def _uses_of(practised: Exercise, course: Sequence[Served]) -> Iterator[tuple[Served, Exercise]]:
    """Each assignment that has this exercise under any id, with its own copy of it."""
    for served in course:
        for exercise in served.edition().assignment.problem_set.exercises:
            if exercise.recipe.given.keys() == practised.recipe.given.keys():
                yield served, exercise


def _is_closed_to_all(served: Served) -> bool:
    deadlines, everyone = served.edition().deadlines, served.everyone().students.values()
    return all(has_passed(deadlines.of(own.student).closes) for own in everyone)


def for_practice(
    served: Served, exercise: Exercise, has_key: bool, course: Sequence[Served]
) -> Exercise:
    """The exercise with just the parts that a student can practise on now.

    Nothing is left to give away once it has closed throughout the course, or to one who `has_key`.
    """
    assignment = served.edition().assignment
    pool, problem_set = pool_of(assignment, exercise.id), assignment.problem_set
    names = set(pool.varying if pool.data else ())
    is_over = has_key or all(_is_closed_to_all(own) for own, _ in _uses_of(exercise, course))
    if pool.data and is_over:
        names.update(part.name for part in exercise.parts if part.mode != "manual")
    elif pool.data and problem_set.self_check and problem_set.schedule.checks is None:
        # Anyone's own sheet judges these as often as they like.
        names.update(exercise.numeric)
    return replace(exercise, parts=tuple(part for part in exercise.parts if part.name in names))


_graded: WeakKeyDictionary[Served, tuple[Edition, dict[str, set[str]]]] = WeakKeyDictionary()


def _likenesses_of(holders: Iterable[Enrolment], exercise: Exercise) -> set[str]:
    return {likeness(exercise, given) for given in all_issued(holders, exercise.id)}


def _graded_likenesses(served: Served, exercise: Exercise) -> set[str]:
    edition = served.edition()
    if served not in _graded or _graded[served][0] is not edition:
        _graded[served] = edition, {}
    known = _graded[served][1]
    if exercise.id not in known:
        holders = [*edition.assignment.students.values(), *edition.assignment.versions.values()]
        known[exercise.id] = _likenesses_of(holders, exercise)
    return known[exercise.id]


def ungraded(pool: PracticePool, practised: Exercise, course: Sequence[Served]) -> dict[str, Given]:
    """The pool's data that nobody has for marks, in any assignment and under any name."""
    free = set(pool.data)
    for served, exercise in _uses_of(practised, course):
        # Students who come in from an LMS do not change the edition.
        newcomers = _likenesses_of(served.newcomers().values(), exercise)
        free = free - _graded_likenesses(served, exercise) - newcomers
    return {own: given for own, given in pool.data.items() if own in free}


def reserved(pool: PracticePool, practised: Exercise, course: Sequence[Served]) -> list[Given]:
    """The ungraded data, once each assignment with this exercise has a note never to draw them."""
    data = ungraded(pool, practised, course)
    unaware = {
        served
        for served, _ in _uses_of(practised, course)
        if data.keys() - served.edition().assignment.exported
    }
    for served in unaware:
        note_exported(served.folder, data)
    # Someone may have been given one of them while the notes waited for a lock.
    return reserved(pool, practised, course) if unaware else list(data.values())
