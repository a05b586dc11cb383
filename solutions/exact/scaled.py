"""Long lists of fractions as whole numbers over one denominator.

Adding or multiplying two fractions takes a greatest common divisor, which costs ten times the
arithmetic. A column of data, and all that is linear in it, shares a denominator and needs none.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import lcm, prod
from typing import Any

import numpy as np

from ..language.value import Array, Shape, batch_product, by_variant
from .decimals import places_needed
from .scalars import Rational

LONG_LIST = 100
# What a cell costs in this form, in the units of the budget.
SCALED_COST = 0.1
_FLOAT_DIGITS = 15
_MACHINE_LIMIT, _FLOAT_LIMIT = 2**62, 2**53


def is_long(shape: Shape) -> bool:
    return bool(shape) and max(shape) >= LONG_LIST


@dataclass(frozen=True)
class Scaled:
    """`tops` is shaped like an array's cells. `bottom` is positive, with one for each variant.

    The tops are machine integers for as long as they fit, as those of data do.
    """

    tops: Array
    bottom: Array

    @staticmethod
    def of(cells: Array) -> "Scaled | None":
        """None if some cell is no fraction, or the denominators have too little in common."""
        if set(map(type, cells.flat)) != {Rational}:
            return None
        tops, bottoms = np.frompyfunc(Rational.as_integer_ratio, 1, 2)(cells)
        shared = []
        for own in map(set, by_variant(bottoms).T):
            common, most = 1, 2 * max(own).bit_length() + 200
            for bottom in own:
                if (common := lcm(common, bottom)).bit_length() > most:
                    return None
            shared.append(common)
        bottom = np.array(list(map(int, shared)), dtype=object)
        tops = np.asarray(np.frompyfunc(int, 1, 1)(tops * (bottom // bottoms)))
        return Scaled(_short_if_possible(tops), bottom)

    @staticmethod
    def of_wholes(cells: Array) -> "Scaled":
        return Scaled(cells.astype(np.int64), np.ones(1, dtype=object))

    @staticmethod
    def read(texts: Array) -> "Scaled | None":
        """From decimals as text, if they are short enough for floats to tell them all apart."""
        try:
            floats = texts.astype(float)
            letters = np.frombuffer(",".join(texts.ravel("K").tolist()).encode() + b",", np.uint8)
        except (ValueError, TypeError):
            return None
        longest = np.diff(np.flatnonzero(letters == ord(",")), prepend=-1).max() - 1
        # An exponent can hide a number that is too small for a float.
        is_plain = longest <= _FLOAT_DIGITS and letters.max() <= ord("9")
        return Scaled.of_floats(floats) if is_plain else None

    @staticmethod
    @np.errstate(all="ignore")
    def of_floats(floats: Array) -> "Scaled | None":
        """The short decimals that these floats stand for, if they all do."""
        for places in range(_FLOAT_DIGITS):
            tops = np.rint(floats * 10.0**places)
            if (tops / 10.0**places == floats).all() and np.abs(tops).max() < 10**_FLOAT_DIGITS:
                return Scaled(tops.astype(np.int64), np.array([10**places], dtype=object))
        return None

    @staticmethod
    def stacked(items: Sequence["Scaled"]) -> "Scaled":
        bottom = np.lcm.reduce(np.broadcast_arrays(*(item.bottom for item in items)))
        tops = _operands(*(item._over(bottom) for item in items), bound=max)
        return Scaled(np.stack(np.broadcast_arrays(*tops)), bottom)

    def _over(self, bottom: Array) -> Array:
        factor = bottom // self.bottom
        return (
            self.tops
            if factor.shape == self.bottom.shape and (factor == 1).all()
            else _times(self.tops, _short_if_possible(factor))
        )

    def cells(self) -> Array:
        return np.frompyfunc(Rational, 2, 1)(self.tops.astype(object), self.bottom)

    def taken(self, places: Array) -> "Scaled":
        """The cells at these flat positions, where those in one column are of one variant."""
        variants = places.reshape(-1, places.shape[-1])[0] % len(self.bottom)
        return Scaled(self.tops.flat[places], self.bottom[variants])

    @property
    def is_short(self) -> bool:
        return self.tops.dtype != object

    def decimals(self, *, aligned: bool) -> list[Any] | None:
        """Each variant's cells in full, or None if that takes more digits than floats have.

        They are `aligned` by final zeros that give all of a variant's the same count of decimals.
        """
        bottom = lcm(*self.bottom)
        tops = np.moveaxis(self._over(np.array([bottom], dtype=object)), -1, 0)
        found: list[Any] = [None] * len(tops)
        # Students' data are drawn from the same range, so most numbers come up again and again.
        distinct, positions = _distinct(tops)
        shared = np.gcd.reduce(tops.reshape(len(tops), -1), axis=1).tolist()
        needed = [places_needed(Rational(own, bottom)) for own in shared]
        for places in set(needed):
            if (
                places is None
                or places > 20
                or _largest(distinct) * 10**places >= bottom * 10**_FLOAT_DIGITS
            ):
                return None
            values = Scaled(distinct, np.array([bottom], dtype=object)).floats().tolist()
            texts = np.array([_text(value, places, aligned) for value in values], dtype=object)
            for row in (row for row, own in enumerate(needed) if own == places):
                found[row] = texts[positions[row]].tolist()
        return found

    def floats(self) -> Array:
        if self.is_short and max(_largest(self.tops), *self.bottom) < _FLOAT_LIMIT:
            return self.tops / self.bottom.astype(float)
        return (self.tops.astype(object, copy=False) / self.bottom).astype(float)

    def __add__(self, other: "Scaled") -> "Scaled":
        bottom = np.lcm(self.bottom, other.bottom)
        return Scaled(
            np.add(*_operands(self._over(bottom), other._over(bottom), bound=sum)), bottom
        )

    def __mul__(self, other: "Scaled") -> "Scaled":
        return Scaled(_times(self.tops, other.tops), self.bottom * other.bottom)

    def __matmul__(self, other: "Scaled") -> "Scaled":
        def bound(most: list[int]) -> int:
            return len(other.tops) * prod(most)

        pair = _operands(self.tops, other.tops, bound=bound)
        if pair[0].dtype != object and bound(list(map(_largest, pair))) < _FLOAT_LIMIT:
            # Floats hold such whole numbers exactly, and numpy multiplies them much faster.
            tops = batch_product(*(own.astype(float) for own in pair)).astype(np.int64)
        else:
            tops = batch_product(*pair)
        return Scaled(tops, self.bottom * other.bottom)

    def total(self, axis: int) -> "Scaled":
        [tops] = _operands(self.tops, bound=lambda most: self.tops.shape[axis] * most[0])
        return Scaled(tops.sum(axis=axis), self.bottom)

    def quotients(self, other: "Scaled") -> Array:
        """Cell by cell. These have no denominator in common, so they are plain fractions."""
        bottom = np.lcm(self.bottom, other.bottom)
        tops, bottoms = (own._over(bottom).astype(object) for own in (self, other))
        return np.frompyfunc(Rational, 2, 1)(tops, bottoms)

    def rounded(self, places: "Scaled") -> "Scaled | None":
        """With halves away from zero, if `places` is one whole number."""
        if places.tops.size > 1 or places.bottom[0] != 1 or not 0 <= places.tops[0] <= 100:
            return None
        scale = np.array([10 ** int(places.tops[0])], dtype=object)
        pieces = self.tops, _short_if_possible(scale), _short_if_possible(self.bottom)
        tops, by, bottom = _operands(*pieces, bound=lambda most: 2 * (most[0] * most[1] + most[2]))
        sizes = (np.abs(tops) * (2 * by) + bottom) // (2 * bottom)
        return Scaled(_short_if_possible(np.where(tops < 0, -sizes, sizes)), scale)


def _distinct(wholes: Array) -> tuple[Array, Array]:
    """A list that holds all these numbers, and where each is in it."""
    least, most = int(wholes.min()), int(wholes.max())
    if wholes.dtype != object and most - least < wholes.size // 4:
        return np.arange(least, most + 1), wholes - least
    distinct, positions = np.unique(wholes, return_inverse=True)
    return distinct, positions.reshape(wholes.shape)


def _largest(wholes: Array) -> int:
    return max(int(wholes.max()), -int(wholes.min()))


def _short_if_possible(wholes: Array) -> Array:
    return wholes.astype(np.int64) if _largest(wholes) < _MACHINE_LIMIT else wholes


def _operands(*arrays: Array, bound: Callable[[list[int]], int]) -> Sequence[Array]:
    """The arrays, as long integers unless they are all short and so is any result of them.

    `bound` gives the largest possible result from the largest size in each array.
    """
    are_short = all(own.dtype != object for own in arrays)
    if are_short and bound(list(map(_largest, arrays))) < _MACHINE_LIMIT:
        return arrays
    return [own.astype(object, copy=False) for own in arrays]


def _times(left: Array, right: Array) -> Array:
    return np.multiply(*_operands(left, right, bound=prod))


@lru_cache(maxsize=2**14)
def _text(value: float, places: int, aligned: bool) -> str:
    text = f"{value:.{places}f}"
    return text.rstrip("0").rstrip(".") if places and not aligned else text
