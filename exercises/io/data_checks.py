"""What a data file may hold that would spoil a fit unnoticed: rows of totals, and false groups."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import takewhile
from math import isclose

from ...solutions.errors import ByhandError
from .tables import Row, Table

_SUMMARY = re.compile(r"(grand )?(totals?|sums?|means?|averages?):?", re.IGNORECASE)
# These count only below a summary, since Max can be a person and SD a state.
_STATISTIC = re.compile(
    rf"{_SUMMARY.pattern}|(n|count|median|min\w*|max\w*|var\w*|s\.?[de]\.?|st\w*\.? ?dev\w*\.?):?",
    re.IGNORECASE,
)
_DATE = re.compile(r"\d{1,4}([-./])\d\d?\1\d{1,4}\b")


def refuse_summary_rows(table: Table) -> None:
    """Rows at the end that are labelled as totals or means."""
    for at in range(len(table.header)):
        labels = (row.cells[at] for row in reversed(table.rows))
        for back, label in enumerate(takewhile(_STATISTIC.fullmatch, labels), start=1):
            if _SUMMARY.fullmatch(label):
                if sum(row.cells[at] == label for row in table.rows) > 1:
                    break
                message = f"the row '{label}' is not a case; delete it"
                ending = "." if back == 1 else " and the rows below it."
                raise ByhandError(message + ending, table.place(table.rows[-back]))


def refuse_bare_summary(
    table: Table, rows: Sequence[Row], numbers: Sequence[Sequence[str]]
) -> None:
    """A last row with no label that is set apart, and holds each column's total or mean."""
    is_apart = len(rows) > 2 and rows[-1].line - rows[-2].line > 1 and rows[-2] is table.rows[-2]
    if not (is_apart and numbers):
        return
    ends = [(sum(map(float, column[:-1])), float(column[-1])) for column in numbers]
    for name, divisor in (("totals", 1), ("means", len(rows) - 1)):
        if all(isclose(total / divisor, last, rel_tol=0.005) for total, last in ends):
            raise ByhandError(
                f"this row holds the columns' {name}; delete it. If it is a case, delete the "
                "empty row above it.",
                table.place(rows[-1]),
            )


def doubts_about_groups(levels: Mapping[str, Sequence[str]]) -> list[str]:
    doubts = []
    for name, words in levels.items():
        if all(map(_DATE.match, words)):
            doubts.append(
                f"'{name}' holds dates, and each counts as a group. For a trend, use a column "
                "that counts the days."
            )
        seen: dict[str, str] = {}
        for word in words:
            plain = unicodedata.normalize("NFKC", word).casefold().rstrip(".")
            if (first := seen.setdefault(plain, word)) != word:
                doubts.append(f"in '{name}', '{first}' and '{word}' count as two groups.")
    return doubts
