"""Which row of a table is its header, among titles, notes and data."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...solutions.signs import MINUS_SIGNS
from .locale_numbers import is_missing, readings

if TYPE_CHECKING:
    from .tables import Row

_DATUM = re.compile(rf"[-+{MINUS_SIGNS}]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?|[^@\s]+@[^@\s]+")


def header_index(rows: list[Row], is_heading: Callable[[str], bool] | None) -> int:
    """The header is the row with the most known names, or else the widest above the data."""
    if is_heading:
        known = [(sum(map(is_heading, row.cells)), row.extent) for row in rows]
        if max(known)[0]:
            return known.index(max(known))
    usual = Counter(row.extent for row in reversed(rows)).most_common(1)[0][0]
    first_data = next(
        (
            index
            for index, row in enumerate(rows)
            if row.extent >= usual and any(map(_DATUM.fullmatch, row.cells))
        ),
        None,
    )

    def fitness(index: int) -> tuple[bool, int, int, bool]:
        row = rows[index]
        set_apart = first_data is not None and rows[index + 1].line > row.line + 1
        # A row of headings that each span several columns has gaps, which the header has not.
        named = 0 if first_data is None else sum(map(bool, row.cells[1:]))
        return not row.cells[0].startswith("# "), row.extent, named, not set_apart

    best = max(range(len(rows) if first_data is None else first_data), key=fitness, default=0)
    if first_data and rows[best].extent == 1 < rows[first_data].extent:
        return first_data
    return best


def is_a_case(first: Row, below: list[Row]) -> bool:
    """Whether the first row has numbers where the rows below it have them."""
    numeric = {at for row in below for at, cell in enumerate(row.cells) if readings(cell)}
    # pandas heads unnamed columns 0, 1, 2 and so on, beside an empty corner.
    if first.cells == ("", *map(str, range(len(first.cells) - 1))):
        return False
    above = [cell for at, cell in enumerate(first.cells) if at in numeric and not is_missing(cell)]
    numbers = list(filter(readings, above))
    if len(numbers) == len(above):
        return any(map(readings, first.cells))
    # Headings can be years, but seldom decimals. The word is then a slip, reported as any other.
    return 2 * len(numbers) > len(above) and not all(map(str.isdigit, numbers))


def lacks_corner(head: Row, body: list[Row], separator: str, of_cases: bool) -> bool:
    """Whether the header skips the column of row names, as R's write.table does."""
    if not body or not separator or len(body[-1].cells) != len(head.cells) + 1:
        return False
    labels = tuple(row.cells[0] for row in body)
    numbered = all(label == str(number) for number, label in enumerate(labels, start=1))
    named = of_cases and len(set(labels)) == len(labels)
    named = named and all(len(row.cells) == len(head.cells) + 1 for row in body)
    # With commas, 1,5 and 2,5 could as well be decimals, unless the data have decimal points.
    has_points = of_cases and any(
        "." in cell for row in body for cell in row.cells if readings(cell)
    )
    doubtful = separator == "," and any(map(readings, labels)) and not has_points
    filled = any(row.cells[-1] for row in body if len(row.cells) > len(head.cells))
    return labels == head.cells or ((numbered or named) and filled and not doubtful)
