"""Data whose keys are out, in an export or in practice on the server. Later draws avoid them."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any

import msgspec

from ...solutions.language.words import STORED_MARK
from ..load.stories import STORY
from ..records import Exercise, Given
from .attempt import is_random


def without_words(given: Given) -> Given:
    def bare(value: Any) -> Any:
        if isinstance(value, list):
            return [bare(entry) for entry in value]
        return "" if value.startswith(STORED_MARK) else value

    return {name: bare(value) for name, value in given.items() if name != STORY}


def likeness(exercise: Exercise, given: Given) -> str:
    """A digest that is the same for variants whose keys give each other away.

    The same numbers give most of the same answers, in another order or with another story. Words
    count only where there are no numbers, since then they must be what decides the key.
    """
    if not is_random(exercise.recipe):
        # Such an exercise varies only in what it inherits.
        given = {name: given[name] for name in exercise.recipe.inherited if name in given}
    values = _unordered(without_words(given))
    if not any(map(any, values.values())):
        values = _unordered(given)
    return sha256(msgspec.json.encode(values, order="sorted")).hexdigest()[:16]


def _unordered(given: Given) -> dict[str, list[str]]:
    return {name: sorted(_cells(value)) for name, value in given.items()}


def _cells(value: Any) -> list[str]:
    if isinstance(value, str):
        return [value]
    return value if isinstance(value[0], str) else [cell for row in value for cell in _cells(row)]


class ExportedData:
    def __init__(self, likenesses: Iterable[str], exercises: Sequence[Exercise]) -> None:
        self._known = set(likenesses)
        self._followers = [e for e in exercises if e.recipe.leader and not is_random(e.recipe)]

    def has(self, exercise: Exercise, given: Given) -> bool:
        """Whether a key is out for these data, in this exercise or in one that shares them."""
        if not (self._known and is_random(exercise.recipe)):
            return False
        sharing = (own for own in self._followers if given.keys() >= set(own.recipe.inherited))
        return any(likeness(own, given) in self._known for own in (exercise, *sharing))
