"""One attempt at an exercise's data for each of a batch of seeds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import prod
from typing import Any

import numpy as np

from ...solutions.errors import ByhandError
from ...solutions.exact.arrays import Exact
from ...solutions.exact.decimals import in_full
from ...solutions.exact.key import EXACT, Key, read_exactly
from ...solutions.exact.operations import cell_by_cell
from ...solutions.exact.scalars import Rational, Scalar, Undefined
from ...solutions.language.evaluate import batch_texts, compute
from ...solutions.language.syntax import Call, formula, names_in, walk
from ...solutions.language.value import Value, batch_size, in_even_batches
from ...solutions.language.words import STORED_MARK
from ...solutions.steps.step import Remark
from ..records import Exercise, Given, Recipe
from .random_functions import RANDOM_FUNCTIONS, Dice

_FEWEST_TRIALS = 6
_PLAIN_LIST = re.compile(r"\[(?:-?[0-9]+(?:\.[0-9]+)?(?:, |(?=\]))){100,}(?<! )\]")


@lru_cache(maxsize=1024)
def rolls_dice(text: str) -> bool:
    return any(isinstance(n, Call) and n.function in RANDOM_FUNCTIONS for n in walk(formula(text)))


def is_random(recipe: Recipe) -> bool:
    return any(map(rolls_dice, (*recipe.given.values(), *recipe.hidden.values())))


def is_drawn(exercise: Exercise) -> bool:
    """Whether its data can differ between students, by its own dice or by its leader's."""
    return is_random(exercise.recipe) or bool(exercise.recipe.leader)


def attempt(
    exercise: Exercise, seeds: Sequence[str], inherited: Sequence[Given] | None = None
) -> list[Given | Remark]:
    """For each seed the data drawn, or the condition that they failed."""
    results: list[Any] = [None] * len(seeds)

    def work(rows: list[int]) -> list[Given | Remark]:
        taken = _taken(exercise, inherited, rows)
        return _attempt_batch(exercise, [seeds[row] for row in rows], taken)

    for rows, outcomes in in_even_batches(work, len(seeds)):
        for row, outcome in zip(rows, outcomes, strict=True):
            results[row] = outcome
    return results


def affordable(count: int, exercise: Exercise, inherited: Sequence[Given] | None = None) -> int:
    """A number of trial draws: `count` for data of the usual size, and fewer for large data."""
    values = _drawn(exercise, ["size"], _taken(exercise, inherited, [0]))
    numbers = sum(prod(values[name].shape) for name in exercise.recipe.given)
    return min(count, max(_FEWEST_TRIALS, batch_size(numbers)))


def _taken(exercise: Exercise, inherited: Sequence[Given] | None, rows: list[int]) -> list[Given]:
    """What these rows take over from the exercise whose data they share."""
    names = exercise.recipe.inherited
    return [{name: inherited[row][name] for name in names} if inherited else {} for row in rows]


def _in_drawing_order(
    recipe: Recipe, names: Iterable[str], done: set[str]
) -> Iterator[tuple[str, str]]:
    """These values with their formulas, each after the hidden ones that it needs."""
    for name in names:
        if name not in done:
            done.add(name)
            text = recipe.given.get(name) or recipe.hidden[name]
            yield from _in_drawing_order(recipe, names_in(text), done)
            yield name, text


def _drawn(exercise: Exercise, seeds: list[str], taken: list[Given]) -> dict[str, Value]:
    recipe, functions = exercise.recipe, Dice(seeds).functions()
    values: dict[str, Value] = {
        name: read_exactly(texts) for name, texts in batch_texts(taken).items()
    }

    for name, text in _in_drawing_order(recipe, recipe.given, set(values)):
        if _PLAIN_LIST.fullmatch(text):
            # A column of a data file is read at once, and not number by number.
            values[name] = Exact.read(np.array(text[1:-1].split(", "), dtype=object)[:, None])
            continue
        try:
            values[name] = compute(
                formula(text), values.__getitem__, EXACT, None, functions
            ).shared()
        except ByhandError as error:
            raise error.at(recipe.places.get(name, exercise.place)) from None
    return values


def _attempt_batch(
    exercise: Exercise, seeds: list[str], taken: list[Given]
) -> list[Given | Remark]:
    recipe, values = exercise.recipe, _drawn(exercise, seeds, taken)
    givens: dict[str, Any] = {name: values[name] for name in recipe.given}
    failed: dict[int, Remark] = {}
    stored = {
        name: _stored(name, value, recipe, len(seeds), failed) for name, value in givens.items()
    }
    key = Key(exercise.graph, givens)
    for condition in (*recipe.assume, *recipe.require):
        if len(failed) == len(seeds):
            break
        try:
            holds = np.broadcast_to(key.compute(condition.formula).holds(), len(seeds))
        except ByhandError as error:
            raise error.at(condition.place) from None
        for row in np.flatnonzero(~holds):
            failed.setdefault(int(row), condition)
    return [
        failed.get(row) or {name: texts[row] for name, texts in stored.items()}
        for row in range(len(seeds))
    ]


def _stored(
    name: str, value: Exact, recipe: Recipe, batch: int, failed: dict[int, Remark]
) -> list[Any]:
    """A given as text for each variant, noting in `failed` those for which it does not exist."""
    place = recipe.places.get(name, "")

    def text(cell: Scalar, row: int) -> str:
        if isinstance(cell, str):
            if cell:
                return STORED_MARK + cell
            cell = Undefined("it asks for a word that the list does not have")
        if isinstance(cell, Undefined):
            failed.setdefault(row, Remark("", f"'{name}' is undefined: {cell.reason}", place))
            return ""
        if not isinstance(cell, Rational):
            raise ByhandError(f"'{name}' cannot be printed exactly; use round(..., 2).", place)
        return in_full(cell)

    if isinstance(value, Exact) and (quickly := value.decimals()):
        return quickly * (batch // len(quickly))
    return np.moveaxis(cell_by_cell(text, value.cells, np.arange(batch)), -1, 0).tolist()
