"""One variant's values, put into the holes of an author's text."""

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Literal

from ...solutions.errors import listed_aloud
from ...solutions.exact.arrays import Exact
from ...solutions.exact.decimals import fixed, in_full, places_needed, rounded_text
from ...solutions.exact.key import Key
from ...solutions.exact.scalars import Scalar, Undefined, identity_of
from ...solutions.language.syntax import ATOM
from ...solutions.language.value import Array, Shape, by_variant
from ...solutions.signs import with_minus_signs
from ...solutions.translation import cached_by_language
from ...solutions.translation.numbers import printed_numbers
from ...solutions.worked.notation import (
    Math,
    bracketed,
    grid_math,
    number_math,
    tuple_math,
    word_math,
)
from ..load.text import FIRST_MARK, MARK, Hole, Passage, Text, inert, names_held, numbered, pieces
from ..records import Exercise

_TALLEST_COLUMN = 6
_Setting = Literal["prose", "math", "code"]
_CODE_OR_MATH = re.compile(r"\\\$|(?P<code>(`+|~~~+)[\s\S]*?\2)|(?P<math>\$\$[^$]+\$\$|\$[^$]+\$)")
_SIGN_BETWEEN_TERMS = re.compile(r"(?<=[\w)\]}\ue000-\ue3e7])(\s*)([-+−])(\s*)\Z")
_OPERATOR = re.compile(r"(?:[-+−*×·/\w)]|\\times|\\cdot)\s*\Z")
_SHORT_NUMBER = re.compile(r"-?[0-9.]+")
# A power, a subscript or a command would take only a number's first digit.
_NEEDS_GROUP = re.compile(r"(?:[_^}]|\\[A-Za-z]+)\s*\Z")
_RELATION = re.compile(r"\\(?:approx|[lg]eq?|neq?|sim|q?quad|pm|to|in)\s*\Z")


@lru_cache(maxsize=4096)
def _settings(source: str) -> list[_Setting]:
    """For each hole, whether it stands in prose, in mathematics or in code."""
    spans = [(m.span(), m.lastgroup) for m in _CODE_OR_MATH.finditer(source) if m.lastgroup]
    inside = ([g for (a, b), g in spans if a < mark.start() < b] for mark in MARK.finditer(source))
    return ["prose" if not own else "math" if own == ["math"] else "code" for own in inside]


def _with_signs(text: Text) -> Text:
    """`3 + -1.5x` becomes `3 - 1.5x`, and `-1.5^2` becomes `(-1.5)^2`."""
    if all(fill.binding == ATOM for fill in text.fills):
        return text
    between, fills = MARK.split(text.source), list(text.fills)
    for at, (fill, setting) in enumerate(zip(text.fills, _settings(text.source), strict=True)):
        if fill.binding == ATOM or setting == "code":
            continue
        before = (chr(FIRST_MARK) if at else "") + between[at]
        sign = _SIGN_BETWEEN_TERMS.search(before) if fill.latex.startswith("-") else None
        if between[at + 1].startswith(("^", "²", "³")):
            fills[at] = bracketed(fill, ATOM - 1)
        elif sign and (setting == "math" or sign[2] == "+"):
            minus = "-" if setting == "math" else "−"
            kept = between[at][: len(between[at]) - len(sign[0])]
            between[at] = f"{kept}{sign[1]}{minus if sign[2] == '+' else '+'}{sign[3]}"
            fills[at] = Math(fill.latex[1:], fill.plain.strip()[1:])
        elif setting == "math" and fill.latex.startswith("-") and _OPERATOR.search(before):
            fills[at] = fill if _RELATION.search(before) else bracketed(fill, ATOM - 1)
    marks = (chr(FIRST_MARK + at) + after for at, after in enumerate(between[1:]))
    return Text(between[0] + "".join(marks), tuple(fills))


@cached_by_language(4096)
def _as_markdown(text: Text) -> str:
    fills = zip(text.fills, _settings(text.source), strict=True)

    def written(mark: re.Match[str]) -> str:
        (latex, plain, _), setting = next(fills)
        if setting == "math":
            is_bare = _SHORT_NUMBER.fullmatch(latex) and not _NEEDS_GROUP.search(
                text.source[: mark.start()]
            )
            return latex if is_bare else f"{{{latex}}}"
        if setting == "code":
            return plain
        is_word = latex.startswith(r"\text")
        return inert(with_minus_signs(plain) if is_word else printed_numbers(plain))

    return MARK.sub(written, text.source)


class Filler:
    """Fills texts for any row of a key's batch."""

    def __init__(self, exercise: Exercise, key: Key) -> None:
        self.exercise, self.key, self.graph = exercise, key, key.graph
        self._values: dict[str, Exact] = {}
        self._fills: dict[Hole, list[Math]] = {}

    def passage(self, piece: Passage, row: int) -> Text:
        return _with_signs(Text(piece.source, tuple([self._fill(h, row) for h in piece.holes])))

    def sentence(self, source: str, row: int) -> Text:
        first = next((piece for piece in pieces(source) if isinstance(piece, Passage)), None)
        return self.passage(first, row) if first else Text("")

    def markdown(self, source: str, row: int) -> str:
        """A label, hint or option with its values written in, as Markdown."""
        if not names_held(source, self.graph):
            return source
        return _as_markdown(self.sentence(source, row))

    def names(self, names: Sequence[str], count: int, default: str, row: int) -> list[str]:
        """Names for so many rows, columns or options. A single hole may hold a list of them."""
        if len(names) == 1 and names_held(names[0], self.graph):
            first = pieces(names[0])[0]
            if isinstance(first, Passage) and first.source == chr(FIRST_MARK):
                cells = self.cells(first.holes[0].formula, row)
                if cells.shape == (count,):
                    return [inert(self._one(first.holes[0], cell).plain) for cell in cells]
        return numbered([self.markdown(name, row) for name in names], count, default)

    def word(self, value: str) -> str:
        return self.exercise.words.get(value, value)

    def is_given(self, text: str) -> bool:
        return text in self.graph and not self.graph[text].routes

    def written(self, cells: Sequence[Scalar], whole: bool, places: int | None = None) -> list[str]:
        """Numbers to a common count of decimals. A given is `whole`: never rounded."""
        if isinstance(cells[0], str):
            return list(map(self.word, cells))
        longest = max([99 if count is None else count for count in map(places_needed, cells)])
        if places is not None and not (whole and longest > places):
            return ["undefined" if isinstance(c, Undefined) else fixed(c, places) for c in cells]
        if not longest:
            return list(map(str, cells))
        if longest <= (20 if whole else self.exercise.precision.decimals):
            return [fixed(cell, longest) for cell in cells]
        if whole:
            return [in_full(cell) for cell in cells]
        return [rounded_text(cell, self.exercise.precision.decimals)[0] for cell in cells]

    def cells(self, text: str, row: int) -> Array:
        """One variant's value of any formula."""
        return self._value(text).variant(row)

    def _value(self, text: str) -> Exact:
        if text not in self._values:
            self._values[text] = self.key.compute(text)
        return self._values[text]

    def _one(self, hole: Hole, cell: Scalar) -> Math:
        if isinstance(cell, str):
            return word_math(word := self.word(cell))._replace(plain=word.ljust(hole.width))
        math = number_math(self.written([cell], self.is_given(hole.formula), hole.places)[0])
        return Math(math.latex, math.plain.rjust(hole.width), math.binding)

    def _fill(self, hole: Hole, row: int) -> Math:
        if (fills := self._fills.get(hole)) is None:
            fills = self._fills[hole] = self._fill_of_each_variant(hole)
        return fills[row if len(fills) > 1 else 0]

    def _fill_of_each_variant(self, hole: Hole) -> list[Math]:
        """Many variants have the same value in a hole, and it is written only once."""
        value, written = self._value(hole.formula), dict[Hashable, Math]()
        fills = []
        for cells in by_variant(value.cells).T.tolist():
            if (key := tuple(map(identity_of, cells))) not in written:
                written[key] = self._laid_out(hole, cells, value.shape)
            fills.append(written[key])
        return fills

    def _laid_out(self, hole: Hole, cells: Sequence[Scalar], shape: Shape) -> Math:
        if shape and isinstance(cells[0], str):
            return word_math(listed_aloud(map(self.word, cells)))
        entries = [self._one(hole, cell) for cell in cells]
        if not shape:
            return entries[0]
        width = shape[1] if shape[1:] else 1
        grid = grid_math([entries[at : at + width] for at in range(0, len(cells), width)])
        if shape[1:]:
            return grid
        latex = (grid if len(cells) <= _TALLEST_COLUMN else tuple_math(entries)).latex
        return Math(latex, tuple_math(entries, brackets=False).plain)
