"""Rounding errors that several values have in common, so that they can cancel.

A symbol stands for one error of unknown size, from -1 to 1. An exercise has hundreds of them, but
a value depends on few, so it keeps weights for those alone.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from operator import or_

import numpy as np

from ..language.budget import spend
from ..language.value import Array


class SharedErrors:
    """Bit n of `symbols` is set if symbol n is among them.

    `weights` is shaped like the value's cells, with an axis for those symbols before the batch.
    """

    __slots__ = ("symbols", "weights")

    def __init__(self, symbols: int, weights: Array) -> None:
        self.symbols, self.weights = symbols, weights

    @staticmethod
    def zeros(symbols: int, like: Array) -> "SharedErrors":
        spend(like.size * symbols.bit_count() / 100)
        shape = (*like.shape[:-1], symbols.bit_count(), like.shape[-1])
        return SharedErrors(symbols, np.zeros(shape))

    @staticmethod
    def one_for_each_cell(first: int, sizes: Array) -> "SharedErrors":
        """Errors of these sizes, under the symbols that are numbered from `first`."""
        batch = sizes.shape[-1]
        count = sizes.size // batch
        errors = SharedErrors.zeros((1 << count) - 1 << first, sizes)
        # In the flattened array, each cell's own symbol lies on a diagonal. A slice reaches it by
        # stepping over one whole row of symbols and one place more.
        errors.weights.reshape(-1, batch)[:: count + 1] = sizes.reshape(count, batch)
        return errors

    @staticmethod
    def stacked(items: "list[SharedErrors | None]", like: Array) -> "SharedErrors | None":
        """The errors of values that are the entries of a new first axis."""
        if not (symbols := _union(filter(None, items))):
            return None
        stack = SharedErrors.zeros(symbols, like)
        for weights, item in zip(stack.weights, items, strict=True):
            if item:
                weights[..., _places(item.symbols, symbols), :] = item.weights
        return stack

    def size(self) -> Array:
        """The most that they can move each cell."""
        return np.add.reduce(np.abs(self.weights), axis=-2)

    def changed(self, change: Callable[[Array], Array]) -> "SharedErrors":
        return SharedErrors(self.symbols, change(self.weights))

    def times(self, slope: Array) -> "SharedErrors":
        return SharedErrors(self.symbols, self.weights * slope[..., None, :])

    def plus(self, other: "SharedErrors", like: Array) -> "SharedErrors":
        if self.symbols == other.symbols:
            return SharedErrors(self.symbols, self.weights + other.weights)
        total = self.among(self.symbols | other.symbols, like)
        total.weights[..., _places(other.symbols, total.symbols), :] += other.weights
        return total

    def among(self, symbols: int, like: Array) -> "SharedErrors":
        """A copy with room for more symbols, for cells shaped like these."""
        copy = SharedErrors.zeros(symbols, like)
        copy.weights[..., _places(self.symbols, symbols), :] = self.weights
        return copy

    def fits(self, cells: Array) -> bool:
        shape = self.weights.shape
        return (*shape[:-2], shape[-1]) == cells.shape


def _union(items: Iterable[SharedErrors]) -> int:
    return reduce(or_, (item.symbols for item in items), 0)


def _bits(symbols: int, length: int) -> Array:
    octets = np.frombuffer(symbols.to_bytes(length, "little"), np.uint8)
    return np.unpackbits(octets, bitorder="little").view(bool)


@lru_cache(maxsize=8192)
def _places(some: int, every: int) -> Array | slice:
    """Where some symbols stand among others. numpy is much quicker with a slice, if one will do."""
    length = every.bit_length() // 8 + 1
    places = np.flatnonzero(_bits(some, length)[_bits(every, length)])
    first, last = int(places[0]), int(places[-1])
    return slice(first, last + 1) if last - first < len(places) else places
