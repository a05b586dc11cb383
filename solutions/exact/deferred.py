"""Exact values that are worked out only as far as they are read.

Of 2,000 Cook's distances, an exercise may print only the largest. Floats with error bounds show
which case that is, and then that case alone is computed exactly. They settle comparisons and
rounding in the same way, so every result is the one that exact arithmetic gives throughout.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from ..language.budget import spend
from ..language.value import SAME, Array, Shape, joint_shape
from . import operations
from .estimates import Estimate
from .operations import Content
from .scalars import Scalar
from .scaled import Scaled, is_long

if TYPE_CHECKING:
    from .arrays import Exact

_ESTIMATE_COST = 0.02
# A cell on its own costs several times what it does as part of the whole.
_MOST_APART, _CALL_COST = 0.15, 5
# An estimate is given up if more than this share of its cells have fewer than 11 sure digits.
_MOST_DOUBTFUL, _DOUBT = 0.02, 1e-11


class Deferred:
    """An operation on exact values that has not been carried out.

    `layout` is the shape of its result's cells, with the batch axis. `whole` carries it out,
    `estimate` does so on the operands' estimates, and `some` gives the cells at flat positions.
    An operation that `cancels` digits is carried out after all if a long list's estimate is poor.
    """

    def __init__(
        self,
        layout: Shape,
        operands: "Sequence[Exact]",
        whole: Callable[..., Content],
        estimate: Callable[..., Estimate],
        some: Callable[[Array], Array] | None = None,
        *,
        cancels: bool = False,
    ) -> None:
        self.layout, self.is_shared = layout, False
        self.depth = 1 + max(operand.depth for operand in operands)
        self._operands, self._whole, self._estimate = operands, whole, estimate
        self._some, self._apart, self._cancels = some, 0, cancels and is_long(layout[:-1])
        self.result: Exact | None = None
        self._estimated: Estimate | None = None
        self._last: tuple[bytes, Array] | None = None

    def whole(self) -> "Exact":
        if (found := self.result) is None:
            found = self.result = type(self._operands[0])(self._whole(*self._operands)).shared()
            self._operands, self._some, self._estimated = [], None, None
        return found

    @np.errstate(all="ignore")
    def estimate(self) -> Estimate:
        if self.result is not None:
            return self.result.estimate()
        if (found := self._estimated) is None:
            spend(20 + prod(self.layout) * _ESTIMATE_COST)
            found = self._estimate(*(operand.estimate() for operand in self._operands))
            if self._cancels and found.doubtful(_DOUBT).mean() > _MOST_DOUBTFUL:
                return self.whole().estimate()
            self._estimated = found if self.is_shared else None
        return found

    def at(self, places: Array) -> Array:
        distinct, order = np.unique(places, return_inverse=True)
        # A step that several others use is asked for the same cells by each of them.
        if self._last is None or self._last[0] != distinct.tobytes():
            self._apart += len(distinct) + _CALL_COST
            if self._some is None or self._apart > _MOST_APART * prod(self.layout):
                return self.whole().at(places)
            self._last = distinct.tobytes(), self._some(distinct)
        return self._last[1][order].reshape(places.shape)


def by_cell(
    whole: Callable[..., Content],
    estimate: Callable[..., Estimate],
    *operands: "Exact",
    cancels: bool = False,
) -> Deferred:
    layout = np.broadcast_shapes(*(operand.layout for operand in operands))

    def some(places: Array) -> Array:
        parts = [_part(own, np.broadcast_to(_places(own), layout).flat[places]) for own in operands]
        return type(parts[0])(whole(*parts)).shared().cells

    return Deferred(layout, operands, whole, estimate, some, cancels=cancels)


def arranged(arrange: Callable[[Array], Array], value: "Exact") -> Deferred | Array:
    layout = arrange(np.broadcast_to(False, value.layout)).shape
    if is_long(value.shape) and not is_long(layout[:-1]):
        return value.at(arrange(_places(value)))

    def some(places: Array) -> Array:
        return value.at(arrange(_places(value)).flat[places])

    estimate = partial(Estimate.arranged, arrange=arrange)
    return Deferred(layout, (value,), partial(operations.arranged, arrange), estimate, some)


def total(axis: int, value: "Exact") -> Deferred:
    layout = value.layout[:axis] + value.layout[axis + 1 :]

    def some(places: Array) -> Array:
        terms = np.moveaxis(_places(value), axis, 0)[(..., *np.unravel_index(places, layout))]
        return value.at(terms).sum(axis=0)

    whole, estimate = partial(operations.total, axis), partial(Estimate.total, axis=axis)
    return Deferred(layout, (value,), whole, estimate, some, cancels=True)


def product(left: "Exact", right: "Exact") -> Deferred:
    layout = left.shape[0], right.shape[1], max(left.batch, right.batch)

    def some(places: Array) -> Array:
        row, column, variant = np.unravel_index(places, layout)
        across = _places(left)[row, :, variant % left.batch].T
        down = _places(right)[:, column, variant % right.batch]
        if not (left.depth or right.depth) and (pair := left.scaled(right)):
            return (pair[0].taken(across) * pair[1].taken(down)).total(0).cells()
        return (left.at(across) * right.at(down)).sum(axis=0)

    return Deferred(layout, (left, right), operations.product, Estimate.product, some, cancels=True)


@np.errstate(all="ignore")
def settled(
    exact: Callable[..., Scalar], floats: Callable[..., Array], value: "Exact", *others: "Exact"
) -> Content:
    """A function that rises in jumps, such as `round`, from the estimate wherever that decides."""
    joint_shape(value, *others)
    # The spare is far more than the nudge that such functions give a float before a jump.
    ends, settings = value.estimate().ends(100 * SAME), [own.floats() for own in others]
    low, high = (floats(end, *settings) for end in ends)
    sure = (low == high) & np.isfinite(ends[1] - ends[0])
    whole = partial(operations.mapped, exact)
    if not (found := Scaled.of_floats(np.where(sure, low, 0))):
        return whole(value, *others)
    if sure.all():
        return found
    cells, unsure = found.cells(), np.flatnonzero(~sure)
    cells.flat[unsure] = by_cell(whole, Estimate.of, value, *others).at(unsure)
    return cells


@np.errstate(all="ignore")
def for_sorting(value: "Exact", *, only_largest: bool) -> Array:
    """Floats that put a list in its exact order, or at least put its largest entries on top."""
    estimate = value.estimate()
    floats, (low, high) = estimate.values.copy(), estimate.ends()
    if only_largest:
        doubtful = ~(high < np.fmax.reduce(low, axis=0))
    else:
        order, doubtful = np.argsort(floats, axis=0), np.zeros(floats.shape, dtype=bool)
        low, high = (np.take_along_axis(end, order, axis=0) for end in (low, high))
        above = np.minimum.accumulate(low[::-1], axis=0)[::-1]
        overlaps = ~(np.maximum.accumulate(high, axis=0)[:-1] < above[1:])
        doubtful[1:] = overlaps
        doubtful[:-1] |= overlaps
        np.put_along_axis(doubtful, order, doubtful.copy(), axis=0)
    if len(places := np.flatnonzero(doubtful)):
        floats.flat[places] = _part(value, places).floats()
    return floats


def as_floats(value: "Exact", share: float) -> Array:
    """The cells as floats that are right to this share of their size, or as `Undefined`."""
    estimate = value.estimate()
    floats, doubtful = estimate.values.copy(), np.flatnonzero(estimate.doubtful(share))
    if len(doubtful):
        exact = _part(value, doubtful)
        floats.flat[doubtful] = exact.floats()
        if (undefined := np.isnan(floats.flat[doubtful])).any():
            floats = floats.astype(object)
            floats.flat[doubtful[undefined]] = exact.cells[undefined]
    return floats


def _part(value: "Exact", places: Array) -> "Exact":
    """Some cells, as a batch of single numbers."""
    return type(value)(value.at(places))


def _places(value: "Exact") -> Array:
    return np.arange(prod(value.layout)).reshape(value.layout)
