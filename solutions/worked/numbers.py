"""Exact numbers as mathematics to print, for a whole batch of variants at once."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from msgspec import Struct

from ..exact.decimals import rounded_text
from ..exact.scalars import Scalar, identity_of
from ..language.value import Array, Shape, by_variant
from ..language.words import STORED_MARK
from .notation import Math, grid_math, number_math, tuple_math, word_math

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


class Stencil(Struct, frozen=True, gc=False, cache_hash=True):
    """A formula as two formats, with a field for the digits of each number that varies."""

    latex: str
    plain: str

    @staticmethod
    def of(math: Math) -> "Stencil":
        return Stencil(*(_SLOT.sub(r"{\1}", as_format(text)) for text in math[:2]))


class Filled(Struct, frozen=True, gc=False):
    """A formula with one variant's numbers in it. It is `exact` if none of them was rounded."""

    latex: str
    stencil: Stencil
    digits: Sequence[str] = ()
    exact: bool = True

    @staticmethod
    def of(math: Math) -> "Filled":
        return Filled(math.latex, Stencil.of(math))

    @property
    def plain(self) -> str:
        return self.stencil.plain.format(*self.digits)


def as_format(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


class _Column(NamedTuple):
    """One cell in every variant. Its form, which decides the brackets, is filled by its digits."""

    texts: Sequence[str]
    forms: Sequence[str]
    digits: Sequence[str]
    exact: Sequence[bool]


class Numerals:
    """Writes numbers to a sheet's precision. Variants and steps share many, so they are kept."""

    def __init__(self, decimals: int, batch: int, words: Mapping[str, str] | None = None) -> None:
        self.decimals, self.batch, self._words = decimals, batch, words or {}
        self._entries: dict[Hashable, tuple[str, str, str, bool]] = {}
        self._formulas: dict[Hashable, list[Filled]] = {}
        self._columns: dict[bytes, tuple[_Column, Array]] = {}

    def _entry(self, number: Scalar) -> tuple[str, str, str, bool]:
        if isinstance(number, str):
            # A word has no digits to fill in, so all of it counts as the form.
            word = self._words.get(number, number)
            return word, STORED_MARK + word, "", True
        text, exact = rounded_text(number, self.decimals)
        digits = text.removeprefix("-")
        form = text if "e" in text else text[: len(text) - len(digits)]
        entry = self._entries[identity_of(number)] = (text, form, digits, exact)
        return entry

    def _column(self, cell: Array) -> _Column:
        # An object array's bytes are the addresses of its numbers, which makes a quick key. The
        # cache keeps the array too, so that no other number can take over one of the addresses.
        if (addresses := cell.tobytes()) not in self._columns:
            known = self._entries.get
            entries = [known(identity_of(one)) or self._entry(one) for one in cell.tolist()]
            entries = entries if len(entries) == self.batch else entries * self.batch
            self._columns[addresses] = _Column(*zip(*entries, strict=True)), cell
        return self._columns[addresses][0]

    def texts(self, cells: Array) -> list[tuple[str, ...]]:
        """For each variant, the text of its cells, row by row."""
        return list(zip(*(self._column(cell).texts for cell in by_variant(cells)), strict=True))

    def each_variant(self, build: Callable[[Put], Math]) -> list[Filled]:
        """What `build` makes of each variant.

        Variants whose numbers have the same signs get the same brackets, so the formula is set
        once for each pattern of signs, as a stencil.
        """
        slots: list[_Column] = []

        def note(cell: Array) -> Math:
            slots.append(self._column(cell))
            return number_math("0")

        first = build(note)
        if not slots:
            return [Filled.of(first)] * self.batch
        # One stage of a calculation is often just the one before it.
        if (formula := (first, *map(id, slots))) not in self._formulas:
            self._formulas[formula] = _filled(build, slots)
        return self._formulas[formula]


def _filled(build: Callable[[Put], Math], slots: Sequence[_Column]) -> list[Filled]:
    _, *fields = zip(*slots, strict=True)
    forms, digits, exact = (list(zip(*own, strict=True)) for own in fields)
    stencils = {pattern: _stencil(build, pattern) for pattern in set(forms)}
    chosen = zip(map(stencils.__getitem__, forms), digits, map(all, exact), strict=True)
    return [Filled(s.latex.format(*own), s, own, whole) for s, own, whole in chosen]


def _stencil(build: Callable[[Put], Math], forms: Sequence[str]) -> Stencil:
    places = count()

    def blank(_: Array) -> Math:
        form = forms[place := next(places)]
        if form.startswith(STORED_MARK):
            return word_math(form[1:])
        return number_math(form if len(form) > 1 else f"{form}0\0{place}\0")

    return Stencil.of(build(blank))
