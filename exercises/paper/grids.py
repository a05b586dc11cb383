"""Fitting a table of numbers to the width of the paper."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ...solutions.translation import cached_by_language
from ...solutions.translation.numbers import printed_numbers
from ..load.text import Text
from ..present.plaintext import plain
from ..present.statement import DataTable

# How many digits fit across the page, and how many of them the gap between two columns takes.
LINE_DIGITS, LARGE_LINE_DIGITS, GAP_DIGITS = 88, 52, 3
_LONG_TABLE = 14
# A column's name that is longer than this can run on to a second line.
_LONG_NAME = 18

Entry = Text | str
"""Markdown, or a number that is printed as it stands."""


class Grid(NamedTuple):
    """A table as it is printed, made of `runs` side by side. Each run's first column names rows.

    It is `wide` if it must be made smaller to fit.
    """

    header: Sequence[Entry]
    rows: Sequence[Sequence[Entry]]
    names_are_numbers: bool
    runs: int = 1
    wide: bool = False

    @property
    def widths(self) -> list[int]:
        """The digits that each column takes."""
        return [
            max([min(width_of(name), _LONG_NAME), *map(width_of, column)])
            for name, *column in zip(self.header, *self.rows, strict=True)
        ]


@cached_by_language(4096)
def width_of(entry: Entry) -> int:
    return len(entry if isinstance(entry, str) else plain(entry)) + GAP_DIGITS


def data_grids(table: DataTable, digits: int) -> list[Grid]:
    """A narrow table is turned on its side, or set in runs side by side, to save paper."""
    header, numbered = table.header, bool(table.header[0].source)
    rows = [[Text(row[0]), *map(printed_numbers, row[1:])] for row in table.rows]
    sideways = max(map(width_of, header)) + sum(max(map(width_of, row)) for row in rows)
    if numbered and len(header) <= len(rows) and sideways <= digits:
        top, *others = zip(header, *rows, strict=True)
        return [Grid(top, others, names_are_numbers=False)]
    width = sum(max(map(width_of, column)) for column in zip(header, *rows, strict=True))
    runs = min(digits // (width + GAP_DIGITS), ceil(len(rows) / _LONG_TABLE))
    if runs <= 1:
        return in_strips(Grid(header, rows, numbered), digits)
    height = ceil(len(rows) / runs)
    rows += [[""] * len(header)] * (height * runs - len(rows))
    folded = [[cell for row in rows[at::height] for cell in row] for at in range(height)]
    return [Grid([*header] * runs, folded, numbered, runs)]


def in_strips(grid: Grid, digits: int) -> list[Grid]:
    """A table that is too wide is cut into several, and each repeats the rows' names."""
    lines = [grid.header, *grid.rows]
    widths = grid.widths
    strips = [[0]]
    for column in range(1, len(widths)):
        if len(strips[-1]) > 1 and sum(widths[at] for at in (*strips[-1], column)) > digits:
            strips.append([0])
        strips[-1].append(column)
    found = []
    for strip in strips:
        header, *rows = ([line[at] for at in strip] for line in lines)
        wide = sum(widths[at] for at in strip) > digits
        found.append(grid._replace(header=header, rows=rows, wide=wide))
    return found
