"""Problems to practise on that give away no answer that anyone is marked on.

Each exercise has a pool of data, drawn from the assignment's secret. Data that are in use for marks
are never served from it, and the others are put on record first, so that later draws avoid them.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace

from ....exercises.present.problem import Presenter, presenters
from ....exercises.records import Assignment, Enrolment, Exercise, Given
from ....exercises.store import note_exported
from ....exercises.variants.attempt import affordable
from ....exercises.variants.draw import draw
from ....exercises.variants.exported import likeness, without_words
from ....exercises.variants.issue import all_issued, digest
from ....solutions.errors import ByhandError
from ....solutions.steps.graph import upstream
from ..assignment import Edition, Served
from ..storage.work import has_passed

POOL_SIZE = 100
# Fewer draws than this say too little about how many variants an exercise has.
_SMALLEST_POOL = 20
# Among 100 draws, more repeats than this mean that there are under about 2,000 possibilities.
_MOST_REPEATS = 0.02
# An answer that is right this often can be copied onto any sheet.
_USUAL_ANSWER = 0.75
# With fewer distinct data than this, order aside, a pool would leave later draws hardly any.
_LEAST_DISTINCT = 0.5


class PracticePool(NamedTuple):
    """`varying` are the asked steps whose answer for one student says nothing of another's.

    With none, there are no `data`. `constant` are those whose answer is the same for everyone.
    Each of the data is kept under its `likeness`.
    """

    data: dict[str, Given]
    varying: frozenset[str]
    constant: frozenset[str]


def _numbers_of(given: Given, names: Collection[str]) -> bytes:
    wanted = {name: given[name] for name in given.keys() & names}
    return msgspec.json.encode(without_words(wanted), order="sorted")


def _draws(exercises: Sequence[Exercise], exercise: Exercise, secret: str) -> list[Given]:
    leader = next((own for own in exercises if own.id == exercise.recipe.leader), None)
    inherited = _draws(exercises, leader, secret) if leader else None
    size = len(inherited) if inherited else max(affordable(POOL_SIZE, exercise), _SMALLEST_POOL)
    seeds = [digest(secret, "practice", exercise.id, number) for number in range(size)]
    return draw(exercise, seeds, inherited, [own for own in exercises if own.recipe.leader])


def _has_many_inputs(exercise: Exercise, name: str, data: Sequence[Given]) -> bool:
    inputs = upstream(exercise.graph, [name], main_only=True)
    repeats = len(data) - len({_numbers_of(given, inputs) for given in data})
    return repeats <= _MOST_REPEATS * len(data)


def key_text(presenter: Presenter, row: int, name: str) -> str:
    """A step's key, for comparing. That of a choice says which options are right."""
    return repr(presenter.key[name].variant(row).tolist())


def _usual_shares(exercise: Exercise, data: Sequence[Given]) -> dict[str, float]:
    """For each asked step, how often its commonest answer is right."""
    solved = presenters(exercise, data[: 2 * _SMALLEST_POOL])
    return {
        name: max(Counter(key_text(*own, name) for own in solved).values()) / len(solved)
        for name in exercise.asked
    }


@lru_cache(maxsize=256)
def _pool(exercises_json: bytes, exercise_id: str, secret: str) -> PracticePool:
    exercises = msgspec.json.decode(exercises_json, type=list[Exercise])
    exercise = next(own for own in exercises if own.id == exercise_id)
    try:
        data = _draws(exercises, exercise, secret)
        shares = _usual_shares(exercise, data)
    except ByhandError:
        # A recipe that fails on some draws must not keep a student from their marks.
        data, shares = [], {}
    unusual = (name for name, share in shares.items() if share <= _USUAL_ANSWER)
    varying = frozenset(name for name in unusual if _has_many_inputs(exercise, name, data))
    constant = frozenset(name for name, share in shares.items() if share == 1)
    distinct = {likeness(exercise, given): given for given in data}
    is_usable = varying and len(distinct) >= _LEAST_DISTINCT * len(data)
    return PracticePool(distinct if is_usable else {}, varying, constant)


def pool_of(assignment: Assignment, exercise_id: str) -> PracticePool:
    exercises = msgspec.json.encode(assignment.problem_set.exercises)
    return _pool(exercises, exercise_id, assignment.secret)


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
