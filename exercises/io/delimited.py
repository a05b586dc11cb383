"""Text cut into rows of cells, by whichever separator it uses."""

import csv
import re
from collections import Counter

from ...solutions.errors import ByhandError, line_place
from .workbooks import MAX_CELLS

# Commas come last because they also stand inside names and numbers.
_SEPARATORS = "\t;|,"
_SAMPLE_ROWS = 100
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t]*$', re.IGNORECASE)
_END = "\ue000"


def delimited_records(text: str, source: str) -> tuple[str, list[tuple[int, list[str]]]]:
    """The separator, and each row with the number of its first line."""
    lines = text.split("\n")
    if declared := _SEPARATOR_LINE.match(lines[0]):
        separator, lines[0] = declared[1], ""
    else:
        separator = _separator(text)
    if len(lines) + text.count(separator) > 2 * MAX_CELLS:
        raise ByhandError(f"this table has more than {MAX_CELLS:,} cells, the limit.", source)
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    # Strict parsing would refuse a space after a closing quote, so an open quote is found by
    # whether it swallows an end mark.
    marked = (f"{line}\n" for line in (*lines, _END))
    reader = csv.reader(marked, delimiter=separator, skipinitialspace=True)
    records: list[tuple[int, list[str]]] = []
    line = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return separator, records
            if reader.line_num <= len(lines):
                records.append((line, cells))
                line = reader.line_num + 1
    except csv.Error:
        problem = "a cell is too long; look for a quotation mark that is never closed."
    else:
        problem = "a quotation mark is never closed."
    raise ByhandError(problem, line_place(source, line))


def _separator(text: str) -> str:
    """The separator that cuts the most lines into the same number of cells."""
    unquoted = re.sub(r'"[^"]*"', "_", text[:1_000_000])
    lines = [line.strip(" ") for line in unquoted.split("\n") if line.strip()][:_SAMPLE_ROWS]

    def agreement(counts: list[int]) -> int:
        return max(Counter(filter(None, counts)).values(), default=0)

    scores = {mark: agreement([line.count(mark) for line in lines]) for mark in _SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    if scores[best]:
        return best
    spaced = sum(" " in line for line in lines)
    return " " if spaced > max(1, len(lines) / 2) else ","
