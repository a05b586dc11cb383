"""Data that belong to nobody, for practice and for telling which answers depend on the numbers."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from ....exercises.present.problem import Presenter, presenters
from ....exercises.records import Assignment, Exercise, Given
from ....exercises.variants.attempt import affordable
from ....exercises.variants.draw import draw
from ....exercises.variants.exported import likeness, without_words
from ....exercises.variants.issue import digest
from ....solutions.errors import ByhandError
from ....solutions.steps.graph import upstream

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

    With none, there are no `data`. `constant` are the asked steps whose answer is the same for
    everyone, and the givens that differ only in words. Each of the data is under its `likeness`.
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
    constant |= {n for n in exercise.recipe.given if len({_numbers_of(g, [n]) for g in data}) == 1}
    distinct = {likeness(exercise, given): given for given in data}
    is_usable = varying and len(distinct) >= _LEAST_DISTINCT * len(data)
    return PracticePool(distinct if is_usable else {}, varying, constant)


def pool_of(assignment: Assignment, exercise_id: str) -> PracticePool:
    exercises = msgspec.json.encode(assignment.problem_set.exercises)
    return _pool(exercises, exercise_id, assignment.secret)
