"""What formulas compute with: one quantity for a whole batch of variants at once.

Arrays hold the quantity's own axes first and the batch axis last, so a scalar has shape (B,),
a vector (n, B) and a matrix (rows, columns, B). A constant has a batch of one.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..errors import ByhandError

Array = NDArray[Any]
Shape = tuple[int, ...]
Result = TypeVar("Result")

MAX_CELLS = 5_000_000
# A batch saves the cost of each operation's call, which long lists make negligible anyway.
_NUMBERS_IN_A_BATCH = 100_000
# Two floats that differ by less than this share of their size stand for the same exact number.
SAME = 1e-11


class Arithmetics(NamedTuple):
    """How a function of single numbers is computed in each arithmetic.

    `derivative` is taken with respect to the first argument, and is given the result and then the
    arguments. It is None for a function that moves in jumps, such as `floor`. `rounds` says
    whether a person has to round the result in order to write it down. `scaled` is a quick
    exact form for long lists, which may decline by giving None.
    """

    exact: Callable[..., Any]
    floats: Callable[..., Array]
    derivative: Callable[..., Array] | None
    rounds: bool = True
    scaled: Callable[..., Any] | None = None


class Value(ABC):
    """The primitives that the formula language's functions are built from."""

    __slots__ = ("cells",)
    cells: Array

    @property
    def shape(self) -> Shape:
        return self.cells.shape[:-1]

    @property
    def batch(self) -> int:
        return self.cells.shape[-1]

    @abstractmethod
    def number(self, text: str) -> "Value":
        """A constant in this value's arithmetic."""

    @abstractmethod
    def wholes(self, cells: Array) -> "Value":
        """Whole numbers, with their batch axis, in this value's arithmetic."""

    @abstractmethod
    def arranged(self, arrange: Callable[[Array], Array]) -> "Value":
        """Move, copy or add up cells. `arrange` may touch the quantity's own axes only."""

    @abstractmethod
    def stacked(self, items: Sequence[Any]) -> "Value":
        """Values of one shape as the entries of a new first axis."""

    @abstractmethod
    def picked(self, position: "Value") -> "Value":
        """The entry, or list of entries, of the first axis that each variant names, from 1."""

    @abstractmethod
    def __add__(self, other: Any) -> "Value": ...

    @abstractmethod
    def __neg__(self) -> "Value": ...

    @abstractmethod
    def __mul__(self, other: Any) -> "Value": ...

    @abstractmethod
    def __truediv__(self, other: Any) -> "Value": ...

    @abstractmethod
    def __pow__(self, other: Any) -> "Value": ...

    @abstractmethod
    def applied(self, function: Arithmetics, *others: Any) -> "Value":
        """A function of single numbers, such as `sqrt` or `f_tail`, cell by cell."""

    @abstractmethod
    def compared(self, test: Callable[[Any, Any], Any], other: Any) -> "Value":
        """1 where the test holds and 0 where it does not."""

    @abstractmethod
    def inverted(self) -> tuple["Value", "Value"]:
        """The inverse and determinant of a matrix too large to invert by cofactors."""

    @abstractmethod
    def decomposed(self) -> tuple["Value", "Value"]:
        """A symmetric matrix's eigenvalues, largest first, and unit eigenvectors as columns."""

    @abstractmethod
    def logistic_fit(self, response: Any) -> "Value":
        """The coefficients of a logistic regression on this design matrix."""

    @abstractmethod
    def where(self, chosen: Array, other: Any) -> "Value":
        """This value in the chosen cells, and the other, of the same shape, elsewhere."""

    @abstractmethod
    def voided(self, condition: Any, reason: str) -> "Value":
        """Undefined, for this reason, where the condition holds."""

    @abstractmethod
    def floats(self) -> Array:
        """The cells as floats, with NaN for what is undefined."""

    def shared(self) -> "Value":
        """This value, ready to be used more than once."""
        return self

    def from_table(self, decimals: int) -> "Value":
        """This value, which a student may instead look up in a table with so many decimals."""
        return self

    def __sub__(self, other: "Value") -> "Value":
        return self + -other

    def total(self, axis: int = 0) -> "Value":
        return self.arranged(lambda cells: cells.sum(axis=axis))

    def product(self, other: "Value") -> "Value":
        """The matrix product of two matrices, each term multiplied out on its own."""
        terms = self.arranged(lambda cells: cells[:, :, None]) * other
        return terms.total(axis=1)

    def count(self, number: int) -> "Value":
        return self.wholes(np.array([number]))

    def for_sorting(self, *, only_largest: bool = False) -> Array:
        """Floats that are in the order of this list's entries, or that show which is largest."""
        return self.floats()

    def holds(self) -> Array:
        """For each variant, whether every cell of this condition is true."""
        return in_every_cell(np.abs(self.floats()) > 0)

    def size(self, what: str, most: int) -> int:
        """This value as a length, which every variant in a batch must share."""
        sizes = np.fmax(self.floats(), 0)
        if not self.shape and np.any(sizes != sizes[0]):
            raise UnevenBatch(sizes)
        if self.shape or not (1 <= sizes[0] <= most and sizes[0] == np.rint(sizes[0])):
            raise ByhandError(f"{what} must be a whole number from 1 to {most:,}.")
        return int(sizes[0])


class UnevenBatch(Exception):
    """The variants need arrays of different shapes; those with equal labels can go together."""

    def __init__(self, labels: Sequence[Any] | Array) -> None:
        self.labels = labels


def batch_size(numbers: int) -> int:
    """How many variants to work on at once, when each has so many numbers."""
    return max(1, _NUMBERS_IN_A_BATCH // max(numbers, 1))


def split_if_large(numbers: int, batch: int) -> None:
    """Have `in_even_batches` start again with smaller batches, if this one takes much memory."""
    if batch > batch_size(numbers):
        raise UnevenBatch(np.arange(batch) // batch_size(numbers))


def in_even_batches(
    work: Callable[[list[int]], Result], count: int, most: int = 512
) -> Iterator[tuple[list[int], Result]]:
    """Run `work` on rows 0 to count - 1, in batches whose arrays agree in shape."""
    pending = [list(range(start, min(start + most, count))) for start in range(0, count, most)]
    while pending:
        rows = pending.pop(0)
        try:
            result = work(rows)
        except UnevenBatch as uneven:
            groups: dict[Any, list[int]] = {}
            for row, label in zip(rows, uneven.labels, strict=True):
                groups.setdefault(label, []).append(row)
            pending[:0] = groups.values()
        else:
            yield rows, result


def batch_product(left: Array, right: Array) -> Array:
    """Each variant's matrix product. It is summed as it goes, so its terms take no memory."""
    return np.moveaxis(np.moveaxis(left, -1, 0) @ np.moveaxis(right, -1, 0), 0, -1)


def by_variant(cells: Array) -> Array:
    """The cells in a row-by-row list, with a column for each variant."""
    return cells.reshape(-1, cells.shape[-1])


def in_any_cell(flags: Array) -> Array:
    return np.asarray(by_variant(flags).any(axis=0))


def in_every_cell(flags: Array) -> Array:
    return ~in_any_cell(~flags)


def describe(shape: Shape) -> str:
    if len(shape) < 2:
        return f"a list of {shape[0]}" if shape else "a single number"
    return f"a {' × '.join(map(str, shape))} matrix"


def joint_shape(*values: Value) -> Shape:
    """The shape that cell-by-cell arithmetic on these values has."""
    shapes = {value.shape for value in values} - {()}
    if len(shapes) <= 1:
        return shapes.pop() if shapes else ()
    try:
        shape = np.broadcast_shapes(*shapes)
    except ValueError:
        sizes = " and ".join(describe(value.shape) for value in values)
        raise ByhandError(f"the sizes do not fit: {sizes}.") from None
    check_cells(shape, max(value.batch for value in values))
    return shape


def check_cells(shape: Shape, batch: int) -> None:
    if prod(shape) * batch > MAX_CELLS:
        raise ByhandError(f"{describe(shape)} is too large to work with.")


def positions(position: Value, shape: Shape) -> tuple[Array, Array]:
    """Array indices for positions counted from 1, and which cells of the result exist."""
    wanted = position.floats()
    exists = (wanted >= 1) & (wanted <= shape[0]) & (wanted == np.rint(wanted))
    by_cell = exists.reshape(*position.shape, *[1] * len(shape[1:]), -1)
    return np.where(exists, wanted - 1, 0).astype(int), by_cell


def take_per_variant(cells: Array, indices: Array) -> Array:
    spread = indices.reshape(-1, *[1] * (cells.ndim - 2), indices.shape[-1])
    taken = np.take_along_axis(cells, spread, axis=0)
    return taken if indices.ndim > 1 else taken[0]
