"""The axes, ticks, titles and legend round a drawing, in pixels from the top left.

matplotlib's own axes take ten times as long to draw as all the rest of a plot.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...solutions.language.value import Array
from .case_numbers import case_numbers
from .lettering import CAPITAL, FONT_SIZE, LINE, height_of, lines_from, width_of, wrapped
from .shapes import GRID, INK, Drawing, Label, Look, Scale, Shape
from .ticks import limits, ticks

_GAP, _MOST_TICKS, _SLANT_ROOM = 8, 8, 200
# A legend's entry has a sample of its line before the name, and a space after it.
_SAMPLE, _ENTRY_ROOM = 2.4 * FONT_SIZE, 4 * FONT_SIZE
_GRID, _AXES = Look(GRID, width=0.8), Look(INK, width=0.8)


class _Row(NamedTuple):
    """The ticks under a drawing, and how far their texts stick out beyond it."""

    texts: dict[float, str]
    left: float
    right: float
    depth: float
    slanted: bool = False


class _Space(NamedTuple):
    """A panel's width, and how much of it the words left of the drawing take."""

    width: float
    taken: float

    @property
    def room(self) -> float:
        return self.width - self.taken - _GAP

    def ends(self, row: _Row) -> tuple[float, float]:
        """The drawing's left and right, once it has made way for the texts that stick out."""
        return max(self.taken, row.left + _GAP), self.width - max(0, row.right) - _GAP


class PanelFrame:
    """The words that fit round a drawing in a space of this size, and the margins for them."""

    def __init__(self, drawing: Drawing, titles: tuple[str, str], width: int, height: int) -> None:
        self._drawing = drawing
        self._across = limits(drawing.across, (shape.x for shape in drawing.shapes))
        self._up = limits(drawing.up, (shape.y for shape in drawing.shapes))
        self._column = ticks(drawing.up, *self._up, min(_MOST_TICKS, height // (2 * LINE)))
        self._titles = wrapped(titles[0], 0.8 * width), wrapped(titles[1], 0.7 * height)
        self._beside = 1.5 * _GAP + max(map(width_of, self._column.values()), default=0)
        space = _Space(width, _GAP / 2 + height_of(self._titles[1]) + self._beside)
        row = _number_row if drawing.across.names is None else _name_row
        self._row = row(drawing.across, *self._across, space)
        self._left, self._right = space.ends(self._row)
        self._key_shapes, self._key_labels, key_height = _legend(drawing.legend, self._right)
        self.top = _GAP + key_height
        self.bottom = self._row.depth + height_of(self._titles[0]) + 2 * _GAP
        self.middle, self.drawn_width = (self._left + self._right) / 2, self._right - self._left

    def drawn(self, height: float) -> tuple[list[Shape], list[Label]]:
        """The drawing with all that goes round it, at this height."""
        left, right, top, bottom = self._left, self._right, self.top, height - self.bottom

        def pixels(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
            return _scaled(x, self._across, (left, right)), _scaled(y, self._up, (bottom, top))

        xs, ys = pixels(list(self._row.texts), list(self._column))
        grid = [(x, top, x, bottom, np.nan, np.nan) for x in xs]
        grid += [(left, y, right, y, np.nan, np.nan) for y in ys]
        shapes = [Shape(*pixels(x, y), look) for x, y, look in self._drawing.shapes]
        labels = self._words(xs, ys, bottom)
        if cases := self._drawing.cases:
            points = np.column_stack(pixels(*np.transpose(list(cases.values()))))
            labels += case_numbers(cases, points, shapes, np.array([(left, top), (right, bottom)]))
        around = [
            Shape(np.ravel(grid)[::2], np.ravel(grid)[1::2], _GRID),
            Shape((left, left, right), (top, bottom, bottom), _AXES),
        ]
        return [*around, *shapes, *self._key_shapes], labels + self._key_labels

    def _words(self, xs: Array, ys: Array, bottom: float) -> list[Label]:
        row, (x_title, y_title), labels = self._row, self._titles, []
        for x, text in zip(xs, row.texts.values(), strict=True):
            if row.slanted:
                labels.append(Label(text, x + _GAP / 2, bottom + 2 * _GAP, align=1, angle=45))
            else:
                labels += lines_from(text, x, bottom + _GAP + 1)
        for y, text in zip(ys, self._column.values(), strict=True):
            labels.append(Label(text, self._left - _GAP + 1, y + CAPITAL / 2, align=1))
        # A title that is wider than the drawing would run off the page if it were centred.
        too_wide = width_of(x_title) > self.drawn_width
        x, align = (self._right, 1) if too_wide else (self.middle, 0.5)
        labels += lines_from(x_title, x, bottom + row.depth + 1.5 * _GAP, align)
        start = self._left - self._beside - height_of(y_title) - _GAP / 2
        for at, line in enumerate(y_title.splitlines(), 1):
            labels.append(Label(line, start + LINE * at, (self.top + bottom) / 2, angle=90))
        return labels


def _scaled(values: ArrayLike, ends: tuple[float, float], pixels: tuple[float, float]) -> Array:
    shares = (np.clip(values, *ends) - ends[0]) / (ends[1] - ends[0])
    return pixels[0] + shares * (pixels[1] - pixels[0])


def _number_row(scale: Scale, low: float, high: float, space: _Space) -> _Row:
    """As many ticks as have room."""
    crowded, pixels = {}, space.room / (high - low)
    for most in range(_MOST_TICKS, 1, -1):
        found = ticks(scale, low, high, most)
        if crowded and len(found) < 2:
            break
        widest = max(map(width_of, found.values()), default=0)
        before, after = min(found, default=low) - low, high - max(found, default=high)
        row = _Row(found, widest / 2 - before * pixels, widest / 2 - after * pixels, LINE)
        # Texts that stick out narrow the drawing, which brings the ticks closer together.
        left, right = space.ends(row)
        apart = ((b - a) * (right - left) / (high - low) for a, b in pairwise(found))
        if all(own >= 1.15 * widest + _GAP for own in apart):
            return row
        crowded = found
    return _slanted_row(crowded)


def _name_row(scale: Scale, low: float, high: float, space: _Space) -> _Row:
    """Names wrap, or slant if a word is too long."""
    found = ticks(scale, low, high, 0)
    each = 0.87 * space.room / len(found) - _GAP / 2
    if any(width_of(word) > each for name in found.values() for word in name.split()):
        return _slanted_row({at: wrapped(name, _SLANT_ROOM, 1) for at, name in found.items()})
    names = {at: wrapped(name, each) for at, name in found.items()}
    return _Row(names, 0, 0, max(map(height_of, names.values())))


def _slanted_row(found: dict[float, str]) -> _Row:
    reaches = [(width_of(text) + height_of(text)) * sqrt(0.5) for text in found.values()]
    return _Row(found, reaches[0], 0, max(reaches), slanted=True)


def _legend(
    entries: Sequence[tuple[str, Look]], right: float
) -> tuple[list[Shape], list[Label], float]:
    """The legend stands above the axes, where it covers nothing. The number is its height."""
    if not entries:
        return [], [], 0
    room, shapes, labels = right - 2 * _GAP, [], []
    names = [wrapped(name, room - _ENTRY_ROOM) for name, _ in entries]
    rows = ceil(len(names) / max(1, room // (max(map(width_of, names)) + _ENTRY_ROOM)))
    columns = (names[start : start + rows] for start in range(0, len(names), rows))
    widths = [max(map(width_of, column)) + _ENTRY_ROOM for column in columns]
    heights = (max(map(height_of, names[row::rows])) + _GAP / 2 for row in range(rows))
    tops = list(accumulate(heights, initial=_GAP))
    for at, (name, (_, look)) in enumerate(zip(names, entries, strict=True)):
        x, top = right + _GAP - sum(widths[at // rows :]), tops[at % rows]
        y = top + CAPITAL / 2
        shapes.append(Shape((x, x + _SAMPLE), (y, y), look.line))
        shapes.append(Shape((x + _SAMPLE / 2,), (y,), look.points))
        labels += lines_from(name, x + _SAMPLE + _GAP, top, align=0)
    return shapes, labels, tops[-1] - _GAP / 2
