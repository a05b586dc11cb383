"""Data whose keys an export holds. The assignment remembers them, and later draws avoid them."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

import msgspec
import numpy as np
from msgspec.structs import replace

from ..records import Assignment, Exercise, Given
from .attempt import is_random


def likeness(given: Given) -> str:
    """The same numbers in another order give most of the same answers, so they count as alike."""
    values = {name: sorted(np.ravel(value).tolist()) for name, value in given.items()}
    return sha256(msgspec.json.encode(values, order="sorted")).hexdigest()[:16]


def _deciding(exercise: Exercise, given: Given) -> str:
    """The likeness of what decides the key. An exercise that draws nothing inherits it all."""
    names = given if is_random(exercise.recipe) else exercise.recipe.inherited
    return likeness({name: given[name] for name in names if name in given})


def with_exported(
    assignment: Assignment, pools: Iterable[tuple[Exercise, Sequence[Given]]]
) -> Assignment:
    found = {_deciding(exercise, given) for exercise, variants in pools for given in variants}
    return replace(assignment, exported=tuple(sorted(found.union(assignment.exported))))


class ExportedData:
    def __init__(self, likenesses: Iterable[str], exercises: Sequence[Exercise]) -> None:
        self._known = set(likenesses)
        self._followers = [e for e in exercises if e.recipe.leader and not is_random(e.recipe)]

    def has(self, exercise: Exercise, given: Given) -> bool:
        """Whether a key is out for these data, in this exercise or in one that shares them."""
        if not (self._known and is_random(exercise.recipe)):
            return False
        sharing = (own for own in self._followers if given.keys() >= set(own.recipe.inherited))
        return any(_deciding(own, given) in self._known for own in (exercise, *sharing))
