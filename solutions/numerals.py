"""Exact numbers as mathematics to print, for a whole batch of variants at once."""

import re
from collections.abc import Callable, Sequence
from itertools import count, repeat

from .display import rounded_text
from .notation import Math, grid_math, number_math, tuple_math
from .numbers import Rational, Scalar
from .value import Array, Shape

MAX_TERMS = 12
MAX_MATRIX = 5

Put = Callable[[Array], Math]
"""Takes one cell, for every variant, and returns what stands for it in a formula."""

_SLOT = re.compile("0\0(\\d+)\0")


def fits_a_line(shape: Shape) -> bool:
    return max(shape, default=0) <= (MAX_TERMS if len(shape) == 1 else MAX_MATRIX)


def laid_out(cells: Array, put: Put) -> Math | None:
    """A number, list or matrix, with its batch axis; or None if it is too large for a line."""
    if cells.ndim == 1:
        return put(cells)
    if not fits_a_line(cells.shape[:-1]):
        return None
    if len(cells) > MAX_MATRIX:
        return tuple_math([put(cell) for cell in cells])
    rows = cells.reshape(len(cells), -1, cells.shape[-1])
    return grid_math([[put(cell) for cell in row] for row in rows])


class Numerals:
    """Writes numbers to a sheet's precision. Variants share many, so each is written once."""

    def __init__(self, decimals: int, batch: int) -> None:
        self.decimals, self.batch = decimals, batch
        self._known: dict[Scalar, tuple[str, str, str, bool]] = {}

    def _entry(self, number: Scalar) -> tuple[str, str, str, bool]:
        """The text; its form, which decides brackets; what fills that form; and if it is exact."""
        text, exact = rounded_text(number, self.decimals)
        digits = text.removeprefix("-")
        form = text if "e" in text else text[: len(text) - len(digits)]
        entry = self._known[number] = (text, form, digits, exact)
        return entry

    def _entries(self, cell: Array) -> list[tuple[str, str, str, bool]]:
        known = self._known.get
        entries = [known(number) or self._entry(number) for number in cell.tolist()]
        return entries if len(entries) == self.batch else entries * self.batch

    def texts(self, cells: Array) -> list[tuple[str, ...]]:
        """For each variant, the text of its cells, row by row."""
        columns = ([e[0] for e in self._entries(c)] for c in cells.reshape(-1, cells.shape[-1]))
        return list(zip(*columns, strict=True))

    def each_variant(self, build: Callable[[Put], Math]) -> list[tuple[Math, bool]]:
        """What `build` makes of each variant's numbers, and whether none had to be rounded.

        Variants whose numbers have the same signs get the same brackets, so the formula is set
        once for each pattern of signs, as a stencil.
        """
        slots: list[list[tuple[str, str, str, bool]]] = []

        def note(cell: Array) -> Math:
            slots.append(self._entries(cell))
            return number_math("0")

        first = build(note)
        if not slots:
            return list(repeat((first, True), self.batch))
        stencils: dict[tuple[str, ...], Math] = {}
        results = []
        for entries in zip(*slots, strict=True):
            _, forms, digits, exact = zip(*entries, strict=True)
            latex, plain, binding = stencils.get(forms) or stencils.setdefault(
                forms, _stencil(build, forms)
            )
            results.append(
                (Math(latex.format(*digits), plain.format(*digits), binding), all(exact))
            )
        return results

    def fractions(self, cell: Array) -> list[Math | None]:
        """Each variant's number as a fraction, if it is a short one."""
        short = [
            number_math(str(n)) if isinstance(n, Rational) and n.denominator < 1000 else None
            for n in cell.tolist()
        ]
        return short if len(short) == self.batch else short * self.batch


def _stencil(build: Callable[[Put], Math], forms: Sequence[str]) -> Math:
    places = count()

    def blank(_: Array) -> Math:
        form = forms[place := next(places)]
        return number_math(form if len(form) > 1 else f"{form}0\0{place}\0")

    math = build(blank)
    latex, plain = (_SLOT.sub(r"{\1}", t.replace("{", "{{").replace("}", "}}")) for t in math[:2])
    return Math(latex, plain, math.binding)
