"""Floats with a bound on their distance from the exact numbers that they stand for."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..language.value import Array, batch_product

# This is twice the most that rounding to a float can change a number, as a share of its size.
_ROUNDING = 2.0**-52
# Every bound is at least this, which covers a result that is too small for a float.
_LEAST = 1e-150


@dataclass(frozen=True)
class Estimate:
    """Where a value or its error is NaN or infinite, nothing is known of the exact number.

    The error is 0 only for an exact zero, of which a balanced design has many.
    """

    values: Array
    errors: Array

    @staticmethod
    def of(values: Array, errors: Array | float = 0.0, roundings: int = 1) -> "Estimate":
        """Floats that were rounded so many times, after inheriting these errors."""
        own = np.abs(values)
        own *= roundings * _ROUNDING
        own += errors
        own += _LEAST
        return Estimate(values, own)

    def doubtful(self, share: float) -> Array:
        """Which cells may be wrong by this share of their size."""
        return ~(self.errors < share * np.abs(self.values)) & (self.errors != 0)

    def arranged(self, arrange: Callable[[Array], Array]) -> "Estimate":
        return Estimate(arrange(self.values), arrange(self.errors))

    def __neg__(self) -> "Estimate":
        return Estimate(-self.values, self.errors)

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate.of(self.values + other.values, self.errors + other.errors)

    def __mul__(self, other: "Estimate") -> "Estimate":
        errors = self._largest() * other.errors
        errors += self.errors * np.abs(other.values)
        return Estimate.of(self.values * other.values, errors)._zero_with(self, other)

    def __truediv__(self, other: "Estimate") -> "Estimate":
        values = self.values / other.values
        errors = (self.errors + np.abs(values) * other.errors) / other._least()
        return Estimate.of(values, errors)._zero_with(self)

    def __pow__(self, other: "Estimate") -> "Estimate":
        values, least = self.values**other.values, self._least()
        in_log = other._largest() * self.errors / least + np.abs(np.log(least)) * other.errors
        return Estimate.of(values, np.abs(values) * np.expm1(2 * in_log), 4)._unless_zero()

    def product(self, other: "Estimate") -> "Estimate":
        theirs = Estimate.of(other.values, other.errors, len(other.values)).errors
        errors = batch_product(self._largest(), theirs)
        errors += batch_product(self.errors, np.abs(other.values))
        return Estimate.of(batch_product(self.values, other.values), errors)

    def total(self, axis: int) -> "Estimate":
        terms = Estimate.of(self.values, self.errors, self.values.shape[axis])
        return terms.arranged(lambda cells: cells.sum(axis=axis))

    def through(self, function: Callable[[Array], Array]) -> "Estimate":
        """A function that moves furthest at one end of a short range, such as `sqrt` or `exp`."""
        values = function(self.values)
        low, high = (np.abs(function(end) - values) for end in self.ends())
        return Estimate.of(values, np.maximum(low, high), 8)._unless_zero()

    def where(self, chosen: "Estimate", other: "Estimate") -> "Estimate":
        pairs = (self.values, other.values), (self.errors, other.errors)
        return Estimate(*(np.where(chosen.values, *pair) for pair in pairs))

    def voided(self, condition: "Estimate") -> "Estimate":
        return self.arranged(lambda cells: np.where(condition.values == 1, np.nan, cells))

    def ends(self, spare: float = 2 * _ROUNDING) -> tuple[Array, Array]:
        """Floats below and above the exact numbers, with this share of their size to spare."""
        reach = self.errors + spare * np.abs(self.values)
        return self.values - reach, self.values + reach

    def _zero_with(self, *factors: "Estimate") -> "Estimate":
        for factor in factors:
            if not factor.errors.all():
                self.errors[(factor.errors == 0) & np.isfinite(self.errors)] = 0
        return self

    def _unless_zero(self) -> "Estimate":
        """A power that floats take for 0 may be too small for exact arithmetic as well."""
        self.errors[self.values == 0] = np.nan
        return self

    def _largest(self) -> Array:
        return np.abs(self.values) + self.errors

    def _least(self) -> Array:
        return np.maximum(np.abs(self.values) - self.errors, 0)
