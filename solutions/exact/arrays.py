"""Exact arithmetic on a batch: the reading of the step graph that gives the key."""

from collections.abc import Callable, Sequence
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np

from ..language.budget import spend
from ..language.value import (
    Arithmetics,
    Array,
    Shape,
    Value,
    batch_product,
    check_cells,
    joint_shape,
    positions,
    take_per_variant,
)
from ..translation import translatable
from . import linear_algebra, scalars
from .logistic import logistic_coefficients
from .scalars import ONE, ZERO, Long, Rational, Scalar, Undefined
from .scaled import Scaled

_NO_SUCH_ENTRY = Undefined(translatable("it asks for an entry that the list does not have"))
_TRUTH = np.array([ZERO, ONE], dtype=object)
_LONG_LIST = 100
_SCALED_COST = 0.1


def _is_long(shape: Shape) -> bool:
    return bool(shape) and max(shape) >= _LONG_LIST


def _long_first(left: Array, right: Array) -> tuple[Array, Array]:
    """A fraction takes longer to decline a long decimal than the arithmetic itself takes."""
    return (right, left) if type(right.flat[0]) is Long else (left, right)


def cell_by_cell(function: Callable[..., Scalar], *arrays: Array) -> Array:
    spend(4 * np.broadcast(*arrays, 0).size)
    # numpy would report floating-point flags that gmpy2 sets in passing.
    with np.errstate(all="ignore"):
        return np.asarray(np.frompyfunc(function, len(arrays), 1)(*arrays))


def nested(convert: Callable[[Scalar], Any], cells: Array) -> Any:
    """One variant's cells, each converted, as a plain value or nested lists."""
    return cell_by_cell(convert, cells[..., None])[..., 0].tolist()


class Exact(Value):
    """A long list of fractions is held `Scaled`, and its `cells` are made only if they are read."""

    __slots__ = ("_by_matrix", "_layout", "_scaled")

    def __init__(self, content: Array | Scaled) -> None:
        if isinstance(content, Scaled) and not _is_long(content.tops.shape[:-1]):
            content = content.cells()
        if isinstance(content, Scaled):
            self._scaled, self._layout = content, content.tops
            spend(content.tops.size * _SCALED_COST + 10)
        else:
            self.cells = self._layout = content
            spend(content.size + 10)
        self._by_matrix: dict[Callable[..., Any], tuple[Exact, Exact]] = {}

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            """Fill in whichever of the two forms is missing, when it is first needed."""
            if name == "cells":
                spend(self._layout.size)
                self.cells = self._scaled.cells()
            elif name == "_scaled":
                self._scaled = Scaled.of(self.cells)
            return object.__getattribute__(self, name)

    @property
    def shape(self) -> Shape:
        return self._layout.shape[:-1]

    @property
    def batch(self) -> int:
        return self._layout.shape[-1]

    def scaled(self, *others: "Exact") -> list[Scaled]:
        """All these values over common denominators, if one is long and all can be; or else []."""
        values = (self, *others)
        if not any(_is_long(value.shape) for value in values):
            return []
        found = [value._scaled for value in values if value._scaled is not None]
        return found if len(found) == len(values) else []

    @staticmethod
    def read(texts: Array) -> "Exact":
        """From an array of decimals and fractions written as text."""
        if _is_long(texts.shape[:-1]) and (scaled := Scaled.read(texts)):
            return Exact(scaled)
        return Exact(cell_by_cell(Rational, texts))

    def variant(self, row: int) -> Array:
        """One variant's cells, as an array of the quantity's own shape."""
        return self.cells[..., row if self.batch > 1 else 0]

    def decimals(self, row: int, *, aligned: bool = False) -> list[Any] | None:
        """One variant as text, quickly, if it is a long list of short decimals."""
        return next((own.decimals(row, aligned=aligned) for own in self.scaled()), None)

    def number(self, text: str) -> "Exact":
        return Exact(np.array([Rational(text)], dtype=object))

    def wholes(self, cells: Array) -> "Exact":
        return Exact(Scaled(cells.astype(np.int64), np.ones(1, dtype=object)))

    def arranged(self, arrange: Callable[[Array], Array]) -> "Exact":
        for own in self.scaled():
            return Exact(Scaled(arrange(own.tops), own.bottom))
        return Exact(arrange(self.cells))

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
        left, right = self.scaled(other) or _long_first(self.cells, other.cells)
        return Exact(left + right)

    def total(self, axis: int = 0) -> "Exact":
        return Exact(own[0].total(axis) if (own := self.scaled()) else self.cells.sum(axis=axis))

    def __neg__(self) -> "Exact":
        return self.arranged(np.negative)

    def __mul__(self, other: "Exact") -> "Exact":
        joint_shape(self, other)
        left, right = self.scaled(other) or _long_first(self.cells, other.cells)
        return Exact(left * right)

    def __truediv__(self, other: "Exact") -> "Exact":
        joint_shape(self, other)
        if _is_long(self.shape) and not _is_long(other.shape):
            return self * (self.number("1") / other)
        try:
            if pair := self.scaled(other):
                return Exact(pair[0].quotients(pair[1]))
            return Exact(self.cells / other.cells)
        except ZeroDivisionError:
            return self._mapped(scalars.divide, other)

    def __pow__(self, other: "Exact") -> "Exact":
        if other._layout.shape == (1,) and other.cells[0] == 2:
            return self * self
        return self._mapped(scalars.power, other)

    def product(self, other: Any) -> "Exact":
        check_cells((self.shape[0], other.shape[1]), max(self.batch, other.batch))
        terms = self._layout.size * other.shape[1]
        if pair := self.scaled(other):
            spend(terms * _SCALED_COST)
            return Exact(pair[0] @ pair[1])
        spend(terms)
        kinds = {Rational, *map(type, self.cells.flat), *map(type, other.cells.flat)}
        if prod(self.shape) >= _LONG_LIST and kinds == {Long, Rational}:
            return Exact(linear_algebra.long_product(self.cells, other.cells))
        return Exact(batch_product(self.cells, other.cells))

    def _mapped(self, function: Callable[..., Scalar], *others: "Exact") -> "Exact":
        joint_shape(self, *others)
        return Exact(cell_by_cell(function, self.cells, *(other.cells for other in others)))

    def applied(self, function: Arithmetics, *others: "Exact") -> "Exact":
        whole = function.scaled and self.scaled(*others)
        if whole and function.scaled and (result := function.scaled(*whole)):
            return Exact(result)
        return self._mapped(function.exact, *others)

    def compared(self, test: Callable[[Any, Any], Any], other: "Exact") -> "Exact":
        def compare(left: Scalar, right: Scalar) -> Scalar:
            side = scalars.sign(left - right)
            return side if isinstance(side, Undefined) else ONE if test(side, 0) else ZERO

        if self.scaled(other):
            return self.wholes(test((self + -other).scaled()[0].tops, 0))
        if not (self._is_rational() and other._is_rational()):
            return self._mapped(compare, other)
        joint_shape(self, other)
        holds = test(self.cells, other.cells)
        spend(4 * holds.size)
        return Exact(_TRUTH[holds.astype(np.intp)])

    def _is_rational(self) -> bool:
        return set(map(type, self.cells.flat)) == {Rational}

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
        batch = max(self.batch, response.batch)
        designs, responses = (
            np.moveaxis(np.broadcast_to(own.cells, (*own.shape, batch)), -1, 0)
            for own in (self, response)
        )
        return Exact(logistic_coefficients(designs, responses).T)

    def where(self, chosen: Array, other: "Exact") -> "Exact":
        return Exact(np.where(chosen, self.cells, other.cells))

    def voided(self, condition: "Exact", reason: str) -> "Exact":
        holds = condition.floats() == 1
        if not holds.any():
            return self
        return Exact(np.where(holds, np.array(Undefined(reason)), self.cells))

    def shared(self) -> "Exact":
        # Each step could square the one before it, so this is where runaway growth is stopped.
        ends = [self._layout.flat[0], self._layout.flat[-1]]
        for own in self.scaled():
            ends = [
                Rational(int(end)) for end in (own.tops.flat[0], own.tops.flat[-1], *own.bottom[:1])
            ]
        for end in ends:
            scalars.check_size(end)
        return self

    def floats(self) -> Array:
        try:
            return own[0].floats() if (own := self.scaled()) else self.cells.astype(float)
        except OverflowError:
            return cell_by_cell(lambda cell: float(_in_range(cell)), self.cells).astype(float)


def _in_range(cell: Scalar) -> Scalar:
    return scalars.long_decimal(cell) if isinstance(cell, Rational) else cell
