"""Operations on exact values, carried out at once and on every cell."""

import operator
from collections.abc import Callable, Sequence
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np

from ..language.budget import spend
from ..language.value import Array, batch_product, joint_shape
from . import linear_algebra, scalar_functions
from .scalars import ONE, ZERO, Long, Rational, Scalar, Undefined, from_long, long_decimals, sign
from .scaled import LONG_LIST, SCALED_COST, Scaled

if TYPE_CHECKING:
    from .arrays import Exact

Content = Array | Scaled

_TRUTH = np.array([ZERO, ONE], dtype=object)


def cell_by_cell(function: Callable[..., Scalar], *arrays: Array) -> Array:
    spend(4 * np.broadcast(*arrays, 0).size)
    # numpy would report floating-point flags that gmpy2 sets in passing.
    with np.errstate(all="ignore"):
        return np.asarray(np.frompyfunc(function, len(arrays), 1)(*arrays))


def mapped(function: Callable[..., Scalar], *values: "Exact") -> Array:
    joint_shape(*values)
    return cell_by_cell(function, *(value.cells for value in values))


def arranged(arrange: Callable[[Array], Array], value: "Exact") -> Content:
    for own in value.scaled():
        return Scaled(arrange(own.tops), own.bottom)
    return arrange(value.cells)


def total(axis: int, value: "Exact") -> Content:
    if own := value.scaled():
        return own[0].total(axis)
    if _outgrows_fractions(value.shape[axis], value):
        return cell_by_cell(from_long, long_decimals(value.cells)).sum(axis=axis)
    return value.cells.sum(axis=axis)


def _outgrows_fractions(terms: int, *values: "Exact") -> bool:
    """For values with no common denominator, whether their sums are better as long decimals.

    A sum of a thousand unlike fractions, such as 1/x, has thousands of digits, and so would every
    residual that is computed from it.
    """
    return terms >= LONG_LIST and _kinds(*values) == {Rational}


def where(value: "Exact", chosen: "Exact", other: "Exact") -> Array:
    return np.where(chosen.floats(), value.cells, other.cells)


def voided(reason: str, value: "Exact", condition: "Exact") -> Array:
    return np.where(condition.floats() == 1, np.array(Undefined(reason)), value.cells)


def _pair(left: "Exact", right: "Exact") -> Sequence[Any]:
    """The operands of a sum or product, in the form and order in which it is quickest."""
    if scaled := left.scaled(right):
        return scaled
    # A fraction takes longer to decline a long decimal than the arithmetic itself takes.
    is_long = type(right.cells.flat[0]) is Long
    return (right.cells, left.cells) if is_long else (left.cells, right.cells)


def plus(left: "Exact", right: "Exact") -> Content:
    return operator.add(*_pair(left, right))


def times(left: "Exact", right: "Exact") -> Content:
    return operator.mul(*_pair(left, right))


def quotient(top: "Exact", bottom: "Exact") -> Array:
    try:
        pair = top.scaled(bottom)
        return pair[0].quotients(pair[1]) if pair else top.cells / bottom.cells
    except ZeroDivisionError:
        return mapped(scalar_functions.divide, top, bottom)


def product(left: "Exact", right: "Exact") -> Content:
    terms = prod(left.layout) * right.shape[1]
    if pair := left.scaled(right):
        spend(terms * SCALED_COST)
        return pair[0] @ pair[1]
    spend(terms)
    is_long = prod(left.shape) >= LONG_LIST and {Rational, *_kinds(left, right)} == {Long, Rational}
    if is_long or _outgrows_fractions(right.shape[0], left, right):
        return linear_algebra.long_product(left.cells, right.cells)
    return batch_product(left.cells, right.cells)


def compared(test: Callable[[Any, Any], Any], left: "Exact", right: "Exact") -> Content:
    def compare(one: Scalar, other: Scalar) -> Scalar:
        side = sign(one - other)
        return side if isinstance(side, Undefined) else ONE if test(side, 0) else ZERO

    if pair := left.scaled(right):
        gaps = pair[0] + Scaled(-pair[1].tops, pair[1].bottom)
        return Scaled.of_wholes(test(gaps.tops, 0))
    if _kinds(left, right) != {Rational}:
        return mapped(compare, left, right)
    holds = test(left.cells, right.cells)
    spend(4 * holds.size)
    return _TRUTH[holds.astype(np.intp)]


def _kinds(*values: "Exact") -> set[type]:
    return {kind for value in values for kind in set(map(type, value.cells.flat))}
