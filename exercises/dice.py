"""The random functions that `given` and `draw` may use.

Everything comes from `Random.random()`, the one stream that Python promises never to change.
"""

from collections.abc import Callable, Sequence
from math import gcd
from random import Random
from statistics import NormalDist
from typing import Any

import numpy as np

from ..solutions.errors import ByhandError
from ..solutions.exact import Exact
from ..solutions.functions import FUNCTIONS, MAX_LIST, Function
from ..solutions.key import EXACT
from ..solutions.numbers import Rational, Scalar, Undefined, nearest_rational
from ..solutions.value import Value, check_cells, joint_shape

_NOTHING_TO_DRAW = Undefined("there is nothing to draw from")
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


def _on_grid(stream: Random, low: Scalar, high: Scalar, step: Scalar) -> Scalar:
    if any(isinstance(number, Undefined) for number in (low, high, step)):
        return _NOTHING_TO_DRAW
    low, high, step = map(nearest_rational, (low, high, step))
    if step <= 0 or high < low:
        return _NOTHING_TO_DRAW
    return low + step * _below(stream, int((high - low) // step) + 1)


def _normal_score(stream: Random) -> Scalar:
    score = NormalDist().inv_cdf(stream.random() or 0.5)
    return Rational(round(score * 10**6), 10**6)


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
    for _ in range(_NUDGES):
        if sum((value - mean) ** 2 for value in values) % 10 == 0:
            return values
        up, down = _shuffled(stream, len(values), 2)
        if values[up] < high and values[down] > low:
            values[up] += 1
            values[down] -= 1
    return None


def _tidy_response(stream: Random, values: list[int], x: list[int]) -> list[int] | None:
    _nudge_to_whole_mean(stream, values)
    # Deviations are scaled by n, so that they are whole even if the mean of x is not.
    spread = [len(x) * value - sum(x) for value in x]
    squares = sum(d * value for d, value in zip(spread, x, strict=True))
    stride = squares // gcd(squares, 10)
    for _ in range(_NUDGES if stride else 0):
        products = sum(d * value for d, value in zip(spread, values, strict=True))
        gap = (stride // 2 - products) % stride - stride // 2
        if gap == 0:
            return values
        # Moving one unit between two cases keeps the mean and shifts the cross-products.
        pairs = (_shuffled(stream, len(x), 2) for _ in range(8))
        up, down = min(pairs, key=lambda pair: abs(gap - spread[pair[0]] + spread[pair[1]]))
        values[up] += 1
        values[down] -= 1
    return None


class Dice:
    """One random stream for each variant of a batch. The public methods are the functions."""

    def __init__(self, seeds: Sequence[str]) -> None:
        self._streams = [Random(seed) for seed in seeds]

    def _cells(self, draw: Callable[..., Scalar], *arguments: Value) -> Exact:
        shape = (*joint_shape(EXACT, *arguments), len(self._streams))
        check_cells(shape[:-1], shape[-1])
        streams = np.broadcast_to(np.array(self._streams, dtype=object), shape)
        cells = np.frompyfunc(draw, 1 + len(arguments), 1)(streams, *(a.cells for a in arguments))
        return Exact(np.asarray(cells))

    def _lists(self, draw: Callable[..., Any], length: int, *arguments: Value) -> Exact:
        """A list of whole numbers for each variant, from whole-number arguments."""
        cells = np.full((length, len(self._streams)), np.array(_NOTHING_TO_DRAW))
        rounded = [FUNCTIONS["round"](argument).floats() for argument in arguments]
        for row, stream in enumerate(self._streams):
            own = [values[..., row % values.shape[-1]] for values in rounded]
            if all((np.abs(values) < 1e15).all() for values in own):
                drawn = draw(stream, *(values.astype(np.int64).tolist() for values in own))
                cells[:, row] = cells[:, row] if drawn is None else list(map(Rational, drawn))
        return Exact(cells)

    def integer(self, low: Value, high: Value, step: Value = EXACT) -> Exact:
        return self._cells(_on_grid, low, high, step)

    def decimal(self, low: Value, high: Value, places: Value | None = None) -> Exact:
        step = EXACT.count(10) ** -(places or EXACT.count(2))
        first = -(-low / step).applied("floor") * step
        return self.integer(first, high, step)

    def normal(self, mean: Value, sd: Value, places: Value | None = None) -> Value:
        scores = self._cells(lambda stream, *_: _normal_score(stream), mean, sd)
        return (mean + sd * scores).applied("round", places or EXACT.count(2))

    def integers(self, count: Value, low: Value, high: Value, step: Value = EXACT) -> Exact:
        return self.integer(low * FUNCTIONS["ones"](count), high, step)

    def decimals(self, count: Value, low: Value, high: Value, places: Value | None = None) -> Exact:
        return self.decimal(low * FUNCTIONS["ones"](count), high, places)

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
        return {**FUNCTIONS, **{name: getattr(self, name) for name in RANDOM_FUNCTIONS}}


def _common_length(*lists: Value) -> int:
    shape = lists[0].shape
    if len(shape) != 1 or not 2 <= shape[0] <= 200 or any(other.shape != shape for other in lists):
        raise ByhandError("tidy data need lists of one length, from 2 to 200.")
    return shape[0]


RANDOM_FUNCTIONS = frozenset(name for name in vars(Dice) if name[0] != "_") - {"functions"}
RECIPE_FUNCTIONS = Dice([]).functions()
