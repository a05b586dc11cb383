"""Exact arithmetic on a batch: the reading of the step graph that gives the key."""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np

from ..language.budget import spend
from ..language.value import (
    Arithmetics,
    Array,
    Shape,
    Value,
    check_cells,
    joint_shape,
    positions,
    take_per_variant,
)
from ..translation import translatable
from . import deferred, linear_algebra, operations, scalar_functions, scalars
from .deferred import Deferred
from .estimates import Estimate
from .logistic import estimated_coefficients, logistic_coefficients
from .operations import Content, cell_by_cell, mapped
from .scalars import Rational, Scalar, Undefined
from .scaled import LONG_LIST, SCALED_COST, Scaled, is_long

_NO_SUCH_ENTRY = Undefined(translatable("it asks for an entry that the list does not have"))
# Carrying out a longer chain of deferred operations would overflow Python's stack.
_MOST_DEFERRED = 40


def nested(convert: Callable[[Scalar], Any], cells: Array) -> Any:
    """One variant's cells, each converted, as a plain value or nested lists."""
    return cell_by_cell(convert, cells[..., None])[..., 0].tolist()


class Exact(Value):
    """Exact numbers as `cells`, which are made only if they are read.

    Until then a long list of fractions is held `Scaled`, and a costly result is `Deferred`.
    """

    __slots__ = ("_by_matrix", "_deferred", "_estimate", "_scaled", "layout")

    def __init__(self, content: Content | Deferred) -> None:
        self._deferred = content if isinstance(content, Deferred) else None
        self._by_matrix: dict[Callable[..., Any], tuple[Exact, Exact]] = {}
        self._estimate: Estimate | None = None
        if isinstance(content, Scaled) and not is_long(content.tops.shape[:-1]):
            content = content.cells()
        if isinstance(content, Deferred):
            self.layout: Shape = content.layout
            spend(10)
            if content.depth > _MOST_DEFERRED:
                content.whole()
        elif isinstance(content, Scaled):
            self._scaled, self.layout = content, content.tops.shape
            spend(content.tops.size * SCALED_COST + 10)
        else:
            self.cells, self.layout = content, content.shape
            spend(content.size + 10)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            """Fill in whichever form is missing, when it is first needed."""
            if name in ("cells", "_scaled") and self._deferred:
                setattr(self, name, getattr(self._deferred.whole(), name))
            elif name == "cells":
                spend(prod(self.layout))
                self.cells = self._scaled.cells()
            elif name == "_scaled":
                self._scaled = Scaled.of(self.cells)
            return object.__getattribute__(self, name)

    @property
    def shape(self) -> Shape:
        return self.layout[:-1]

    @property
    def batch(self) -> int:
        return self.layout[-1]

    @property
    def depth(self) -> int:
        """How many operations in a row wait to be carried out for this value."""
        return self._deferred.depth if self._deferred and not self._deferred.result else 0

    def estimate(self) -> Estimate:
        if self._deferred:
            return self._deferred.estimate()
        if self._estimate is None:
            self._estimate = Estimate.of(self.floats())
            for own in self.scaled():
                self._estimate.errors[own.tops == 0] = 0
        return self._estimate

    def at(self, places: Array) -> Array:
        """The cells at these positions of the flattened array."""
        if self._deferred:
            return self._deferred.at(places)
        for own in self.scaled():
            return own.taken(places.ravel()).cells().reshape(places.shape)
        return self.cells.flat[places]

    def _should_defer(self, *others: "Exact") -> bool:
        """Whether arithmetic on these is slow, as it is on long lists unless of small integers."""
        values = (self, *others)
        if any(value.depth for value in values):
            return True
        if not any(is_long(value.shape) for value in values):
            return False
        return not all(value._scaled and value._scaled.is_short for value in values)

    def scaled(self, *others: "Exact") -> list[Scaled]:
        """All these values over common denominators, if one is long and all can be; or else []."""
        values = (self, *others)
        if not any(is_long(value.shape) for value in values):
            return []
        found = [value._scaled for value in values if value._scaled is not None]
        return found if len(found) == len(values) else []

    @staticmethod
    def read(texts: Array) -> "Exact":
        """From an array of decimals and fractions written as text."""
        if is_long(texts.shape[:-1]) and (scaled := Scaled.read(texts)):
            return Exact(scaled)
        return Exact(cell_by_cell(Rational, texts))

    def variant(self, row: int) -> Array:
        """One variant's cells, as an array of the quantity's own shape."""
        return self.cells[..., row if self.batch > 1 else 0]

    def decimals(self, *, aligned: bool = False) -> list[Any] | None:
        """Each variant as text, quickly, if this is a long list of short decimals."""
        return next((own.decimals(aligned=aligned) for own in self.scaled()), None)

    def number(self, text: str) -> "Exact":
        return Exact(np.array([Rational(text)], dtype=object))

    def wholes(self, cells: Array) -> "Exact":
        return Exact(Scaled.of_wholes(cells))

    def arranged(self, arrange: Callable[[Array], Array]) -> "Exact":
        return Exact((deferred if self.depth else operations).arranged(arrange, self))

    def stacked(self, items: Sequence["Exact"]) -> "Exact":
        if scaled := items[0].scaled(*items[1:]):
            return Exact(Scaled.stacked(scaled))
        batch = max(item.batch for item in items)
        stack = np.empty((len(items), *self.shape, batch), dtype=object)
        for position, item in enumerate(items):
            stack[position] = item.cells
        return Exact(stack)

    def picked(self, position: Value) -> "Exact":
        indices, exists = positions(position, self.shape)
        taken = self.arranged(lambda cells: take_per_variant(cells, indices))
        if exists.all():
            return taken
        return Exact(np.where(exists, taken.cells, np.array(_NO_SUCH_ENTRY)))

    def __add__(self, other: "Exact") -> "Exact":
        joint_shape(self, other)
        if self._should_defer(other):
            return Exact(deferred.by_cell(operations.plus, operator.add, self, other, cancels=True))
        return Exact(operations.plus(self, other))

    def total(self, axis: int = 0) -> "Exact":
        waits = self.depth and self.shape[axis] < LONG_LIST
        return Exact((deferred if waits else operations).total(axis, self))

    def __neg__(self) -> "Exact":
        negated = partial(operations.arranged, np.negative)
        return Exact(
            deferred.by_cell(negated, Estimate.__neg__, self) if self.depth else negated(self)
        )

    def __mul__(self, other: "Exact") -> "Exact":
        joint_shape(self, other)
        if self._should_defer(other):
            return Exact(deferred.by_cell(operations.times, operator.mul, self, other))
        return Exact(operations.times(self, other))

    def __truediv__(self, other: "Exact") -> "Exact":
        joint_shape(self, other)
        if is_long(self.shape) and not is_long(other.shape):
            return self * (self.number("1") / other)
        if self.depth or other.depth or is_long(other.shape):
            return Exact(deferred.by_cell(operations.quotient, operator.truediv, self, other))
        return Exact(operations.quotient(self, other))

    def __pow__(self, other: "Exact") -> "Exact":
        if other.layout == (1,) and other.cells[0] == 2:
            return self * (self.shared() if self.depth else self)
        return self._mapped_later(scalar_functions.power, operator.pow, other)

    def product(self, other: Any) -> "Exact":
        check_cells((self.shape[0], other.shape[1]), max(self.batch, other.batch))
        waits = other.shape[0] < LONG_LIST and self._should_defer(other)
        return Exact((deferred if waits else operations).product(self, other))

    def _mapped_later(
        self, function: Callable[..., Scalar], estimate: Callable[..., Estimate], *others: "Exact"
    ) -> "Exact":
        """For a function that is slow enough to put off even on a batch of short lists."""
        cells = prod(joint_shape(self, *others)) * max(own.batch for own in (self, *others))
        if self.depth or cells >= LONG_LIST:
            return Exact(deferred.by_cell(partial(mapped, function), estimate, self, *others))
        return Exact(mapped(function, self, *others))

    def applied(self, function: Arithmetics, *others: "Exact") -> "Exact":
        if function.derivative is None and self.depth:
            return Exact(deferred.settled(function.exact, function.floats, self, *others))
        # Only numpy's own functions are quick in floats, and right to their last bit or two.
        if function.derivative and isinstance(function.floats, np.ufunc) and not others:
            return self._mapped_later(function.exact, lambda own: own.through(function.floats))
        whole = function.scaled and self.scaled(*others)
        if whole and function.scaled and (result := function.scaled(*whole)):
            return Exact(result)
        return Exact(mapped(function.exact, self, *others))

    def compared(self, test: Callable[[Any, Any], Any], other: "Exact") -> "Exact":
        joint_shape(self, other)
        if self._should_defer(other):
            sides = Exact(deferred.settled(scalars.sign, np.sign, self + -other))
            return Exact(operations.compared(test, sides, self.number("0")))
        return Exact(operations.compared(test, self, other))

    def _per_matrix(self, function: Callable[[Array], tuple[Any, Any]]) -> tuple["Exact", "Exact"]:
        """Both halves are kept, as a matrix's eigenvalues and eigenvectors are separate steps."""
        if function not in self._by_matrix:
            spend(100 * self.shape[0] ** 3 * self.batch)
            results = [function(self.variant(row)) for row in range(self.batch)]
            first, second = (
                Exact(np.moveaxis(np.array(halves, dtype=object), 0, -1))
                for halves in zip(*results, strict=True)
            )
            self._by_matrix[function] = first, second
        return self._by_matrix[function]

    def inverted(self) -> tuple["Exact", "Exact"]:
        return self._per_matrix(linear_algebra.inverse_and_determinant)

    def decomposed(self) -> tuple["Exact", "Exact"]:
        return self._per_matrix(linear_algebra.eigen_decomposition)

    def logistic_fit(self, response: "Exact") -> "Exact":
        layout = self.shape[1], max(self.batch, response.batch)

        def whole(design: Exact, y: Exact) -> Array:
            return logistic_coefficients(design.cells, y.cells)

        return Exact(Deferred(layout, (self, response), whole, estimated_coefficients))

    def where(self, chosen: Array, other: "Exact") -> "Exact":
        if self.depth or other.depth:
            flags = self.wholes(np.asarray(chosen))
            return Exact(deferred.by_cell(operations.where, Estimate.where, self, flags, other))
        return Exact(np.where(chosen, self.cells, other.cells))

    def voided(self, condition: "Exact", reason: str) -> "Exact":
        if not (condition.floats() == 1).any():
            return self
        whole = partial(operations.voided, reason)
        if self.depth:
            return Exact(deferred.by_cell(whole, Estimate.voided, self, condition))
        return Exact(whole(self, condition))

    def shared(self) -> "Exact":
        if self._deferred:
            self._deferred.is_shared = True
            return self
        # Each step could square the one before it, so this is where runaway growth is stopped.
        if own := self.scaled():
            ends = [Rational(int(end)) for end in (*own[0].tops.flat[[0, -1]], own[0].bottom[0])]
        else:
            ends = self.cells.flat[0], self.cells.flat[-1]
        for end in ends:
            scalars.check_size(end)
        return self

    def for_sorting(self, *, only_largest: bool = False) -> Array:
        if self.depth:
            return deferred.for_sorting(self, only_largest=only_largest)
        return self.floats()

    def floats(self) -> Array:
        try:
            return own[0].floats() if (own := self.scaled()) else self.cells.astype(float)
        except OverflowError:
            return cell_by_cell(lambda cell: float(_in_range(cell)), self.cells).astype(float)


def _in_range(cell: Scalar) -> Scalar:
    return scalars.long_decimal(cell) if isinstance(cell, Rational) else cell
