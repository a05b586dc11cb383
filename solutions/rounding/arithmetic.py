"""Arithmetic as done on paper: floats that carry a first-order bound on their rounding error.

An error that reaches a result along several paths is tracked under one symbol, so it cancels
as it does in a student's own working. Until a value is used twice, its errors need no symbol and
are only added up, which keeps the arrays small. docs/architecture.md works through an example.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from math import prod
from typing import Any

import numpy as np

from ..errors import ByhandError
from ..language.budget import spend
from ..language.value import (
    SAME,
    Arithmetics,
    Array,
    Value,
    batch_product,
    check_cells,
    in_any_cell,
    joint_shape,
    positions,
    take_per_variant,
)
from . import matrix_derivatives
from .matrix_derivatives import Result
from .shared_errors import SharedErrors

MAX_SYMBOLS = 3000
_MOST_ROWS_INVERTED = 12
# Software rounds nothing, so a long list's errors are too small to be worth a symbol each.
_MOST_SOFTWARE_SYMBOLS = 50
# Keeping a shift apart can add a list's other errors to its bound, so they must be this much less.
_MOSTLY_SHIFT = 10
# An error this many times another route's was magnified on the way.
_MAGNIFIED = 100


class Rounding:
    """How finely intermediate results are written down, and the error symbols in use.

    With `decimals` None nothing is rounded, as when the work is done with software. A student who
    `cuts` digits off errs by a whole unit, and turns 0.019998 into 0.01999 where the truth is 0.02.
    """

    def __init__(self, decimals: int | None, figures: int = 3, *, cuts: bool = False) -> None:
        self.decimals, self.figures, self.cuts = decimals, figures, cuts
        self._starts: dict[Hashable, int] = {}
        self._used = 0
        self.begin("")

    def begin(self, step: Hashable) -> None:
        """Start a formula. Other routes to the same step reuse its symbols."""
        self._step, self._serial = step, 0

    def symbols(self, count: int, purpose: str = "") -> int:
        """The first of `count` symbols, for a named purpose or else the formula's next value."""
        self._serial += 1
        key = (self._step, purpose or self._serial, count)
        if key not in self._starts:
            self._starts[key] = self._used
            self._used += count
            if self._used > MAX_SYMBOLS:
                raise ByhandError("this is too long to work by hand; add 'by: software'.")
        return self._starts[key]

    def unit(self, cells: Array) -> Array | float:
        """The place value of the last digit written."""
        if self.decimals is None:
            return 0.0
        unit, size = 10.0**-self.decimals, np.abs(cells)
        small = size < unit * 10 ** (self.figures - 1)
        if not np.count_nonzero(small):
            return unit
        size[small] = 10.0 ** (np.floor(np.log10(size[small])) + (1 - self.figures))
        return np.where(small, size, unit)

    def half_unit(self, cells: Array) -> Array | None:
        """The most that writing each number down can change it; None if all of them are short."""
        if self.decimals is None:
            return None
        unit = self.unit(cells)
        steps = cells / unit
        long = np.abs(steps - np.rint(steps)) > 1e-7
        return long * (0.5 * unit) if np.count_nonzero(long) else None

    def read(self, texts: Array) -> "Rounded":
        """From an array of decimals and fractions written as text."""
        try:
            return Rounded(self, texts.astype(float))
        except ValueError:
            pairs = [(*text.split("/"), "1")[:2] for text in texts.flat]
            quotients = np.array([float(top) / float(bottom) for top, bottom in pairs])
            return Rounded(self, quotients.reshape(texts.shape)).written()


def agree(values: Array, others: Array, share: float = 1e-9) -> Array:
    """Whether floats stand for the same numbers."""
    return np.abs(values - others) <= share * np.abs(others) + 1e-12


class Rounded(Value):
    """`cells`, give or take `own` and the `errors` that other values may share.

    `own` is shaped like the cells. A condition that rounding could turn either way has an `own`
    error of 1.
    """

    __slots__ = ("errors", "own", "rounding")

    def __init__(
        self,
        rounding: Rounding,
        cells: Array,
        own: Array | None = None,
        errors: SharedErrors | None = None,
    ) -> None:
        self.rounding, self.cells, self.own, self.errors = rounding, cells, own, errors

    def radius(self) -> Array:
        if self.errors is None:
            return np.zeros(self.cells.shape) if self.own is None else self.own
        return self.errors.size() if self.own is None else self.errors.size() + self.own

    def written(self) -> "Rounded":
        """This value after it is rounded and written down."""
        error = self.rounding.half_unit(self.cells)
        if self.rounding.cuts:
            inexact = self.radius() + (0 if error is None else error) > 0
            error = inexact * self.rounding.unit(self.cells)
        return self if error is None else self.widened(error)

    def widened(self, by: Array) -> "Rounded":
        return Rounded(
            self.rounding, self.cells, by if self.own is None else self.own + by, self.errors
        )

    def shifted(self, by: Array) -> "Rounded":
        return Rounded(self.rounding, self.cells + by, self.own, self.errors)

    def at_least(self, radius: Array | float) -> "Rounded":
        return self.widened(np.maximum(radius - self.radius(), 0))

    def from_table(self, decimals: int) -> "Rounded":
        if self.rounding.decimals is None:
            return self
        return self.at_least(0.5 * 10.0**-decimals)

    def shared(self, purpose: str = "") -> "Rounded":
        """The same value with a symbol for each cell's own error, so that it can cancel later."""
        count = prod(self.shape)
        if self.own is None or (self.rounding.decimals is None and count > _MOST_SOFTWARE_SYMBOLS):
            return self
        start = self.rounding.symbols(count, purpose)
        if not np.count_nonzero(self.own):
            return Rounded(self.rounding, self.cells, None, self.errors)
        errors = SharedErrors.one_for_each_cell(start, np.broadcast_to(self.own, self.cells.shape))
        errors = self.errors.plus(errors, self.cells) if self.errors else errors
        return Rounded(self.rounding, self.cells, None, errors)

    def _derived(self, cells: Array, *terms: tuple["Rounded", Any]) -> "Rounded":
        """A result, given each input with the result's slope in it (None for a slope of 1)."""
        own, errors = None, None
        for value, slope in terms:
            if value.own is not None and value.cells.shape[:-1] != cells.shape[:-1]:
                value = value.shared()
            if value.own is not None:
                scaled = value.own if slope is None else value.own * np.abs(slope)
                own = scaled if own is None else own + scaled
            if value.errors is not None:
                moved = value.errors if slope is None else value.errors.times(slope)
                errors = moved if errors is None else errors.plus(moved, cells)
        if own is not None and own.shape != cells.shape:
            own = np.broadcast_to(own, cells.shape)
        if errors is not None and not errors.fits(cells):
            errors = errors.among(errors.symbols, cells)
        spend(50 + (cells if errors is None else errors.weights).size / 100)
        return Rounded(self.rounding, cells, own, errors)

    def number(self, text: str) -> "Rounded":
        return Rounded(self.rounding, np.array([float(text)]))

    def wholes(self, cells: Array) -> "Rounded":
        return Rounded(self.rounding, cells.astype(float))

    def arranged(self, arrange: Callable[[Array], Array]) -> "Rounded":
        own = None if self.own is None else arrange(self.own)
        errors = self.errors and self.errors.changed(arrange)
        return Rounded(self.rounding, arrange(self.cells), own, errors)

    def total(self, axis: int = 0) -> "Rounded":
        total = self.arranged(lambda cells: cells.sum(axis=axis))
        return total._as_sum(np.abs(self.cells).sum(axis=axis))

    def _as_sum(self, size_of_terms: Array) -> "Rounded":
        cells = np.where(np.abs(self.cells) <= size_of_terms * 1e-13, 0.0, self.cells)
        total = Rounded(self.rounding, cells, self.own, self.errors)
        error = self.rounding.half_unit(cells)
        # Terms that were rounded add up to a short number, which is not rounded again. Terms that
        # are exact but long give a long sum, which is. Either way the error is half a unit or more.
        return total if error is None else total.at_least(error)

    def product(self, other: Any) -> Value:
        if self.rounding.decimals is not None or not (self._is_exact() and other._is_exact()):
            return super().product(other)
        # With no rounding to follow, the terms of a long data set need not be written out.
        check_cells((self.shape[0], other.shape[1]), max(self.batch, other.batch))
        spend(50 + self.cells.size * other.shape[1] / 1000)
        total = Rounded(self.rounding, batch_product(self.cells, other.cells))
        return total._as_sum(batch_product(np.abs(self.cells), np.abs(other.cells)))

    def _is_exact(self) -> bool:
        return self.own is None and self.errors is None

    def stacked(self, items: Sequence["Rounded"]) -> "Rounded":
        shape = (len(items), *self.shape, max(item.batch for item in items))
        cells, own = np.empty(shape), np.zeros(shape)
        for position, item in enumerate(items):
            cells[position] = item.cells
            own[position] = 0 if item.own is None else item.own
        errors = SharedErrors.stacked([item.errors for item in items], cells)
        is_unrounded = self.rounding.decimals is None and not own.any()
        return Rounded(self.rounding, cells, None if is_unrounded else own, errors)

    def picked(self, position: Value) -> "Rounded":
        indices, exists = positions(position, self.shape)
        taken = self.arranged(lambda cells: take_per_variant(cells, indices))
        return Rounded(
            self.rounding, np.where(exists, taken.cells, np.nan), taken.own, taken.errors
        )

    def __add__(self, other: "Rounded") -> "Rounded":
        joint_shape(self, other)
        total = self._derived(self.cells + other.cells, (self, None), (other, None))
        return total._as_sum(np.abs(self.cells))

    def __neg__(self) -> "Rounded":
        errors = self.errors and self.errors.changed(np.negative)
        return Rounded(self.rounding, -self.cells, self.own, errors)

    def __mul__(self, other: "Rounded") -> "Rounded":
        joint_shape(self, other)
        cells = self.cells * other.cells
        return self._derived(cells, (self, other.cells), (other, self.cells)).written()

    def __truediv__(self, other: "Rounded") -> "Rounded":
        joint_shape(self, other)
        scale = 1 / np.where(other.cells == 0, np.nan, other.cells)
        cells = self.cells * scale
        return self._derived(cells, (self, scale), (other, -cells * scale)).written()

    def __pow__(self, other: "Rounded") -> "Rounded":
        joint_shape(self, other)
        cells = self.cells**other.cells
        terms: list[tuple[Rounded, Array]] = [
            (self, _finite(other.cells * self.cells ** (other.cells - 1)))
        ]
        if other.own is not None or other.errors is not None:
            terms.append((other, _finite(cells * np.log(self.cells))))
        return self._derived(cells, *terms).written()

    def applied(self, function: Arithmetics, *others: "Rounded") -> "Rounded":
        joint_shape(self, *others)
        arguments = (self.cells, *(other.cells for other in others))
        cells = function.floats(*arguments)
        if function.derivative is None:
            return Rounded(self.rounding, cells)
        result = self._derived(cells, (self, _finite(function.derivative(cells, *arguments))))
        return result.written() if function.rounds else result

    def compared(self, test: Callable[[Any, Any], Any], other: "Rounded") -> "Rounded":
        joint_shape(self, other)
        gap = self._derived(self.cells - other.cells, (self, None), (-other, None))
        difference = np.where(np.abs(gap.cells) <= np.abs(self.cells) * SAME, 0.0, gap.cells)
        cells = np.where(np.isnan(difference), np.nan, test(difference, 0))
        if gap.own is None and gap.errors is None:
            return Rounded(self.rounding, cells)
        # Quantities that are truly equal are rounded alike, so a tie is not in doubt.
        unsure = (np.abs(difference) <= gap.radius()) & (difference != 0)
        return Rounded(self.rounding, cells, unsure.astype(float))

    def _of_square(
        self, function: Callable[[Array], tuple[Result, Result]]
    ) -> tuple["Rounded", "Rounded"]:
        # The derivative has an entry for each pair of cells, so it grows as the fourth power.
        if self.shape[0] > _MOST_ROWS_INVERTED:
            raise ByhandError(
                f"an exercise can invert or decompose at most {_MOST_ROWS_INVERTED} rows."
            )
        unusable = in_any_cell(~np.isfinite(self.cells))
        matrices = np.where(unusable, np.eye(self.shape[0])[..., None], self.cells)
        first, second = function(np.moveaxis(matrices, -1, 0))
        return self._perturbed(first, unusable), self._perturbed(second, unusable)

    def _perturbed(self, result: Result, unusable: Array | bool = False) -> "Rounded":
        """A function of this matrix, with the errors that its derivative passes on."""
        (cells, derivative), source = result, self.shared()
        own, errors = source.own, source.errors
        return Rounded(
            self.rounding,
            np.where(unusable, np.nan, np.moveaxis(cells, 0, -1)),
            None if own is None else np.einsum("b...ij,ijb->...b", np.abs(derivative), own),
            errors and errors.changed(partial(np.einsum, "b...ij,ijsb->...sb", derivative)),
        ).written()

    def inverted(self) -> tuple["Rounded", "Rounded"]:
        return self._of_square(matrix_derivatives.inverse_and_determinant)

    def decomposed(self) -> tuple["Rounded", "Rounded"]:
        return self._of_square(matrix_derivatives.eigen_decomposition)

    def logistic_fit(self, response: "Rounded") -> "Rounded":
        batch = max(self.batch, response.batch)
        design, y = self.spread(batch), response.spread(batch)
        designs = np.moveaxis(design.cells, -1, 0)
        return design._perturbed(matrix_derivatives.logistic_coefficients(designs, y.cells.T))

    def voided(self, condition: "Rounded", reason: str) -> "Rounded":
        cells = np.where(condition.cells == 1, np.nan, self.cells)
        return self._derived(cells, (self, None))

    def floats(self) -> Array:
        return self.cells

    def joined(self, others: Sequence["Rounded"]) -> "Rounded":
        """One value that covers every route to it, and keeps the errors that they all share."""
        if self.rounding.decimals is None and all(v._is_exact() for v in (self, *others)):
            return self
        routes = self.stacked([self, *others])
        # On some data a route is undefined or gives another value. It is then left out.
        agrees = agree(routes.cells, routes.cells[0], 1e-7)
        cells, radii = routes.cells[0], np.where(agrees, routes.radius(), 0)
        if routes.errors is None:
            return Rounded(self.rounding, cells, radii.max(axis=0))
        # With years for x, the intercept has 2,000 times the slope's error, which cancels again in
        # a prediction. A route that avoids so great an error must not keep it from cancelling.
        agrees &= _MAGNIFIED * np.maximum(radii, self.rounding.unit(cells)) >= radii[0]
        weights = routes.errors.weights
        weights = np.where(agrees[..., None, :], weights, weights[0])
        errors = SharedErrors(routes.errors.symbols, _in_common(weights, axis=0))
        rest = np.maximum(radii - errors.size(), 0)
        if len(self.shape) == 1:
            shifts = np.abs(_in_common(weights - errors.weights, axis=1)).sum(axis=1, keepdims=True)
            return self._with_shift(Rounded(self.rounding, cells, None, errors), rest, shifts)
        return Rounded(self.rounding, cells, rest.max(axis=0), errors)

    def _with_shift(self, joined: "Rounded", rest: Array, shifts: Array) -> "Rounded":
        """A list with the `rest` of each route's error, of which `shifts` move all entries alike.

        With x far from 0, the intercept's error is nearly all the error of the fitted values. It
        drops out of the sums of squares, but only if it has one symbol for the whole list.
        """
        shift, scatter = shifts.max(axis=0), np.maximum(rest - shifts, 0).max(axis=0)
        shift = np.where(shift > _MOSTLY_SHIFT * scatter.max(axis=0), shift, 0)
        if not shift.any():
            return joined.widened(rest.max(axis=0))
        joined = joined.widened(np.where(shift > 0, scatter, rest.max(axis=0)))
        moved = Rounded(self.rounding, np.zeros(shift.shape[-1]), shift[0]).shared("shift")
        return self._derived(joined.cells, (joined, None), (moved, None))

    def where(self, chosen: Array, other: "Rounded") -> "Rounded":
        both = self.stacked([self, other])
        errors = both.errors and both.errors.changed(lambda w: np.where(chosen[..., None, :], *w))
        own = None if both.own is None else np.where(chosen, *both.own)
        return Rounded(self.rounding, np.where(chosen, *both.cells), own, errors)

    def spread(self, batch: int) -> "Rounded":
        """The same value, with a constant written out for every variant of the batch."""
        if self.batch == batch:
            return self
        return self._derived(np.broadcast_to(self.cells, (*self.shape, batch)), (self, None))


def _in_common(weights: Array, axis: int) -> Array:
    """What the weights along this axis share: the nearest to 0, if all their signs agree."""
    return np.maximum(weights.min(axis=axis), 0) + np.minimum(weights.max(axis=axis), 0)


def _finite(slope: Array) -> Array:
    return np.where(np.isfinite(slope), slope, 0.0)
