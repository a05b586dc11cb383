"""The random functions that `given` and `draw` may use.

Everything comes from `Random.random()`, the one stream that Python promises never to change.
"""

from collections.abc import Callable, Sequence
from math import gcd, prod
from operator import mul
from random import Random
from statistics import NormalDist
from typing import Any

import numpy as np

from ...solutions.errors import ByhandError
from ...solutions.exact.arrays import Exact
from ...solutions.exact.key import EXACT
from ...solutions.exact.operations import cell_by_cell
from ...solutions.exact.scalars import Scalar, Undefined, nearest_rational
from ...solutions.language.budget import spend
from ...solutions.language.function_record import Function
from ...solutions.language.functions import FUNCTIONS
from ...solutions.language.lists import MAX_LIST
from ...solutions.language.value import (
    Shape,
    Value,
    check_cells,
    in_every_cell,
    joint_shape,
    split_if_large,
)

_NOTHING_TO_DRAW = "there is nothing to draw from"
_STANDARD = NormalDist()
_NUDGES = 60


def _below(stream: Random, count: int) -> int:
    return int(stream.random() * count)


def _shuffled(stream: Random, count: int, kept: int) -> list[int]:
    """The first `kept` of a shuffle of 0 to count - 1, without listing them all."""
    moved: dict[int, int] = {}
    for place in range(kept):
        other = place + _below(stream, count - place)
        moved[place], moved[other] = moved.get(other, other), moved.get(place, place)
    return [moved[place] for place in range(kept)]


def _grid_points(low: Scalar, high: Scalar, step: Scalar) -> int:
    """How many numbers there are to draw from."""
    if isinstance(high - low + step, Undefined):
        return 0
    low, high, step = map(nearest_rational, (low, high, step))
    return int((high - low) / step + 1) if step > 0 and 0 <= high - low <= step * 2**53 else 0


def _as_fractions(value: Value) -> Exact:
    return Exact(
        cell_by_cell(lambda c: c if isinstance(c, Undefined) else nearest_rational(c), value.cells)
    )


def _normal_scores(stream: Random, count: int) -> list[float]:
    score, uniform = _STANDARD.inv_cdf, stream.random
    return [score(uniform() or 0.5) for _ in range(count)]


def _nudge_to_whole_mean(stream: Random, values: list[int]) -> None:
    low, high, excess = min(values), max(values), sum(values) % len(values)
    step, count = (-1, excess) if 2 * excess <= len(values) else (1, len(values) - excess)
    for _ in range(count):
        movable = [place for place, value in enumerate(values) if low <= value + step <= high]
        values[movable[_below(stream, len(movable))]] += step


def _tidy_predictor(stream: Random, values: list[int]) -> list[int] | None:
    low, high = min(values), max(values)
    _nudge_to_whole_mean(stream, values)
    mean = sum(values) // len(values)
    squares = sum((value - mean) ** 2 for value in values)
    for _ in range(_NUDGES):
        if squares % 10 == 0:
            return values
        up, down = _below(stream, len(values)), _below(stream, len(values))
        if up != down and values[up] < high and values[down] > low:
            squares += 2 * (values[up] - values[down] + 1)
            values[up] += 1
            values[down] -= 1
    return None


def _tidy_response(stream: Random, values: list[int], x: list[int]) -> list[int] | None:
    _nudge_to_whole_mean(stream, values)
    # Deviations are scaled by n, so that they are whole even if the mean of x is not.
    total = sum(x)
    spread = [len(x) * value - total for value in x]
    squares, products = sum(map(mul, spread, x)), sum(map(mul, spread, values))
    stride = squares // gcd(squares, 10)
    for _ in range(_NUDGES if stride else 0):
        gap = (stride // 2 - products) % stride - stride // 2
        if gap == 0:
            return values
        # Moving one unit between two cases keeps the mean and shifts the cross-products.
        up = _below(stream, len(x))
        misses = [abs(gap - spread[up] + other) for other in spread]
        down = misses.index(min(misses))
        products += spread[up] - spread[down]
        values[up] += 1
        values[down] -= 1
    return None


class Dice:
    """One random stream for each variant of a batch. The public methods are the functions."""

    def __init__(self, seeds: Sequence[str]) -> None:
        self._streams = [Random(seed) for seed in seeds]

    def _shape(self, *arguments: Value) -> Shape:
        """The shape of what is drawn from these arguments, with its batch axis."""
        shape = joint_shape(EXACT, *arguments)
        split_if_large(prod(shape), len(self._streams))
        check_cells(shape, len(self._streams))
        return (*shape, len(self._streams))

    def _on_grid(self, like: Value, low: Value, high: Value, step: Value) -> Value:
        """A draw for each cell of `like` and the limits."""
        shape = self._shape(like, low, high, step)
        spend(prod(shape))
        points = cell_by_cell(_grid_points, low.cells, high.cells, step.cells).astype(float)
        points = np.moveaxis(np.broadcast_to(points, shape), -1, 0)
        usable, uniform = points > 0, np.zeros(points.shape)
        counts = usable.reshape(len(usable), -1).sum(axis=1).tolist()
        uniform[usable] = [
            own.random()
            for own, count in zip(self._streams, counts, strict=True)
            for _ in range(count)
        ]
        steps = EXACT.wholes(np.moveaxis(uniform * points, 0, -1))
        drawn = _as_fractions(low) + _as_fractions(step) * steps
        if usable.all():
            return drawn
        return drawn.voided(EXACT.wholes(np.moveaxis(~usable, 0, -1)), _NOTHING_TO_DRAW)

    def _decimal(self, like: Value, low: Value, high: Value, places: Value | None) -> Value:
        step = EXACT.count(10) ** -(places or EXACT.count(2))
        return self._on_grid(like, -FUNCTIONS["floor"](-low / step) * step, high, step)

    def _lists(self, draw: Callable[..., Any], length: int, *arguments: Value) -> Exact:
        """A list of whole numbers for each variant, from whole-number arguments."""
        batch = len(self._streams)
        spend(20 * length * batch)
        floats = [np.broadcast_to(a.floats(), (*a.shape, batch)) for a in arguments]
        usable = np.all([in_every_cell(np.abs(values) < 1e15) for values in floats], axis=0)
        wholes = [
            np.rint(np.where(usable, values, 0)).astype(np.int64).T.tolist() for values in floats
        ]
        drawn = [
            draw(stream, *own) if fine else None
            for stream, fine, *own in zip(self._streams, usable, *wholes, strict=True)
        ]
        lists = EXACT.wholes(np.array([values or [0] * length for values in drawn]).T)
        return lists.voided(EXACT.wholes(np.array([v is None for v in drawn])), _NOTHING_TO_DRAW)

    def integer(self, low: Value, high: Value, step: Value = EXACT) -> Value:
        return self._on_grid(EXACT, low, high, step)

    def decimal(self, low: Value, high: Value, places: Value | None = None) -> Value:
        return self._decimal(EXACT, low, high, places)

    def normal(self, mean: Value, sd: Value, places: Value | None = None) -> Value:
        shape = self._shape(mean, sd)
        spend(2 * prod(shape))
        drawn = np.array([_normal_scores(own, prod(shape[:-1])) for own in self._streams])
        scores = EXACT.wholes(np.rint(drawn.T.reshape(shape) * 1e6)) / EXACT.number("1e6")
        return FUNCTIONS["round"](mean + sd * scores, places or EXACT.count(2))

    def integers(self, count: Value, low: Value, high: Value, step: Value = EXACT) -> Value:
        return self._on_grid(FUNCTIONS["ones"](count), low, high, step)

    def decimals(self, count: Value, low: Value, high: Value, places: Value | None = None) -> Value:
        return self._decimal(FUNCTIONS["ones"](count), low, high, places)

    def normals(self, count: Value, mean: Value, sd: Value, places: Value | None = None) -> Value:
        return self.normal(mean * FUNCTIONS["ones"](count), sd, places)

    def distinct(self, count: Value, low: Value, high: Value) -> Exact:
        length = count.size("a count", MAX_LIST)
        if low.shape or high.shape:
            raise ByhandError("distinct needs single numbers as its limits.")

        def draw(stream: Random, low: int, high: int) -> list[int] | None:
            enough = high - low >= length - 1
            return (
                [low + at for at in _shuffled(stream, high - low + 1, length)] if enough else None
            )

        return self._lists(draw, length, low, high)

    def choice(self, first: Value, *rest: Value) -> Value:
        among = FUNCTIONS["list"](first, *rest) if rest else first
        return FUNCTIONS["index"](among, self.integer(EXACT, FUNCTIONS["len"](among)))

    def shuffle(self, values: Value) -> Value:
        count = FUNCTIONS["len"](values)
        return FUNCTIONS["index"](values, self.distinct(count, EXACT, count))

    def tidy_predictor(self, values: Value) -> Exact:
        """Whole numbers near these, with a whole mean and a sum of squares that ends in 0."""
        return self._lists(_tidy_predictor, _common_length(values), values)

    def tidy_response(self, values: Value, x: Value) -> Exact:
        """Whole numbers near these, with a whole mean and a one-decimal slope on a tidy `x`."""
        return self._lists(_tidy_response, _common_length(values, x), values, x)

    def functions(self) -> dict[str, Function]:
        return FUNCTIONS | {
            name: Function(getattr(self, name), takes_words=name in ("choice", "shuffle"))
            for name in RANDOM_FUNCTIONS
        }


def _common_length(*lists: Value) -> int:
    shape = lists[0].shape
    if len(shape) != 1 or not 2 <= shape[0] <= 200 or any(other.shape != shape for other in lists):
        raise ByhandError("tidy data need lists of one length, from 2 to 200.")
    return shape[0]


RANDOM_FUNCTIONS = frozenset(name for name in vars(Dice) if name[0] != "_") - {"functions"}
RECIPE_FUNCTIONS = Dice([]).functions()
