"""Data whose keys are out, in an export or in practice on the server. Later draws avoid them."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any

import msgspec
import numpy as np

from ...solutions.language.words import STORED_MARK
from ..load.stories import STORY
from ..records import Exercise, Given
from .attempt import is_random


def likeness(given: Given) -> str:
    """The same numbers in another order give most of the same answers, so they count as alike."""
    values = {name: sorted(np.ravel(value).tolist()) for name, value in given.items()}
    return sha256(msgspec.json.encode(values, order="sorted")).hexdigest()[:16]


def _deciding(exercise: Exercise, given: Given) -> str:
    """The likeness of what decides the key. An exercise that draws nothing inherits it all."""
    names = given if is_random(exercise.recipe) else exercise.recipe.inherited
    return likeness({name: given[name] for name in names if name in given})


def without_words(given: Given) -> Given:
    """Another story leaves the answers as they are."""

    def bare(value: Any) -> Any:
        if isinstance(value, list):
            return [bare(entry) for entry in value]
        return "" if value.startswith(STORED_MARK) else value

    return {name: bare(value) for name, value in given.items() if name != STORY}


def practice_likeness(exercise: Exercise, given: Given) -> str:
    """Only exercises whose numbers vary widely are practised, so their words can be left out."""
    return _deciding(exercise, without_words(given))


def exported_likenesses(pools: Iterable[tuple[Exercise, Sequence[Given]]]) -> set[str]:
    return {_deciding(exercise, given) for exercise, variants in pools for given in variants}


class ExportedData:
    def __init__(self, likenesses: Iterable[str], exercises: Sequence[Exercise]) -> None:
        self._known = set(likenesses)
        self._followers = [e for e in exercises if e.recipe.leader and not is_random(e.recipe)]

    def has(self, exercise: Exercise, given: Given) -> bool:
        """Whether a key is out for these data, in this exercise or in one that shares them."""
        if not (self._known and is_random(exercise.recipe)):
            return False
        sharing = (own for own in self._followers if given.keys() >= set(own.recipe.inherited))
        return any(
            not self._known.isdisjoint((_deciding(own, given), practice_likeness(own, given)))
            for own in (exercise, *sharing)
        )
