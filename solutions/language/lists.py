"""The functions that make, cut and order lists."""

import operator
from collections.abc import Callable

import numpy as np

from ..errors import ByhandError
from . import matrices
from .value import Value, describe
from .words import Words, check_alike

MAX_LIST = 100_000


def needs_list(value: Value) -> Value:
    if not value.shape:
        raise ByhandError("a list or matrix is needed here, not a single number.")
    return value


def make_list(first: Value, *rest: Value) -> Value:
    if any(item.shape != first.shape for item in rest):
        raise ByhandError("the entries of a list, or the rows of a matrix, must be of one size.")
    if len(first.shape) > 1:
        raise ByhandError("a list can hold numbers or rows, but not matrices.")
    check_alike(first, *rest)
    return first.stacked([first, *rest])


def entries(value: Value) -> list[Value]:
    """A list's numbers, or a matrix's rows."""
    return [value.arranged(operator.itemgetter(at)) for at in range(needs_list(value).shape[0])]


def index(value: Value, position: Value, column: Value | None = None) -> Value:
    if isinstance(position, Words):
        raise ByhandError("a position must be a number, not a word.")
    if len(position.shape) > 1:
        value = value.shared()
        picked = make_list(*(index(value, row) for row in entries(position)))
    elif position.shape:
        picked = needs_list(value).shared().picked(position)
    else:
        picked = needs_list(value).picked(position)
    if column is None:
        return picked
    return matrices.transpose(index(matrices.transpose(picked), column))


def length(value: Value) -> Value:
    return value.count(needs_list(value).shape[0])


def total(value: Value) -> Value:
    return needs_list(value).total()


def sequence(count: Value) -> Value:
    return count.wholes(np.arange(1, count.size("a length", MAX_LIST) + 1)[:, None])


def ones(count: Value) -> Value:
    return count.wholes(np.ones((count.size("a length", MAX_LIST), 1)))


def _flat_list(value: Value) -> Value:
    if len(value.shape) != 1:
        raise ByhandError(f"a list is needed here, not {describe(value.shape)}.")
    return value


def order(value: Value) -> Value:
    return value.wholes(np.argsort(_flat_list(value).for_sorting(), axis=0, kind="stable") + 1)


def argmax(value: Value) -> Value:
    floats = _flat_list(value).for_sorting(only_largest=True)
    return value.wholes(np.where(np.isnan(floats), -np.inf, floats).argmax(axis=0) + 1)


def by_column(function: Callable[[Value], Value], matrix: Value) -> Value:
    return make_list(*map(function, entries(matrices.transpose(matrix))))


def extreme(direction: int, first: Value, *rest: Value) -> Value:
    value = make_list(first, *rest) if rest else needs_list(first)
    if len(value.shape) == 2:
        return by_column(lambda line: extreme(direction, line), value)
    return value.picked(argmax(value if direction > 0 else -value))


def join(first: Value, *rest: Value) -> Value:
    """Numbers and lists end to end; or, beside a matrix, its rows and further rows."""
    depth = max(1, *(len(value.shape) for value in (first, *rest)))
    pieces = [entries(value) if len(value.shape) == depth else [value] for value in (first, *rest)]
    if sum(map(len, pieces)) > MAX_LIST:
        raise ByhandError(f"a list may have at most {MAX_LIST:,} entries.")
    return make_list(*(entry for piece in pieces for entry in piece))


def columns(first: Value, *rest: Value) -> Value:
    """Lists and matrices side by side. A single number fills its column."""
    values = (first, *rest)
    height = first.count(max(value.shape[0] if value.shape else 1 for value in values))
    lines = [matrices.transpose(value if value.shape else value * ones(height)) for value in values]
    rows = [row for line in lines for row in (entries(line) if len(line.shape) == 2 else [line])]
    return matrices.transpose(make_list(*rows))


def without(value: Value, position: Value) -> Value:
    kept = sequence(value.count(needs_list(value).shape[0] - 1))
    return index(value, kept + kept.compared(operator.ge, position))


def per_row(value: Value) -> Value:
    return value.arranged(lambda cells: cells[:, None]) if len(value.shape) == 1 else value
