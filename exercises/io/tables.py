"""Tables as people save them, read into a header and rows of text. Nothing is converted."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path

from msgspec import Struct

from ...solutions.errors import ByhandError, counted, line_place, listed, suggestion
from .delimited import delimited_records
from .files import decode_with_doubts, read_bytes
from .headers import header_index, is_a_case, lacks_corner
from .workbooks import MAX_CELLS, is_workbook, table_sheets

MAX_COLUMNS = 16_384
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

_SAMPLE_ROWS = 100
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
# Most rows are ASCII with no space, apostrophe or equals sign, and so have nothing to tidy.
_UNTIDY = re.compile(r"[^!-&(-<>-~]")


class Row(Struct, frozen=True, gc=False):
    line: int
    cells: tuple[str, ...]

    @property
    def extent(self) -> int:
        """How many cells the row has, not counting empty ones at its end."""
        end = len(self.cells)
        while end and not self.cells[end - 1]:
            end -= 1
        return end


@dataclass(frozen=True, slots=True)
class Table:
    """Every row has one cell for each header. `separator` is empty for a workbook.

    `warnings` say what had to be assumed in reading the file, for the caller to pass on.
    `sheet` is named if the workbook has several.
    """

    source: str
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    header_line: int = 1
    separator: str = ","
    warnings: tuple[str, ...] = ()
    sheet: str = ""

    def place(self, row: Row | None = None) -> str:
        """Where a row is, or else the header."""
        source = f"{self.source}, sheet '{self.sheet}'" if self.sheet else self.source
        return line_place(source, row.line if row else self.header_line)

    def column(self, name: str) -> int:
        return find_column(name, self.header, self.place())


def find_column(name: str, header: Sequence[str], place: str = "") -> int:
    """The index of a column. Letter case counts only where it tells two columns apart."""
    wanted = unicodedata.normalize("NFC", name.strip())
    found = [index for index, title in enumerate(header) if title == wanted] or [
        index for index, title in enumerate(header) if title.casefold() == wanted.casefold()
    ]
    if len(found) > 1:
        raise ByhandError(f"{len(found)} columns are named '{name}'; rename all but one.", place)
    if not found:
        hint = suggestion(name, header) or f" The columns are {column_list(header)}."
        raise ByhandError(f"there is no column '{name}'.{hint}", place)
    return found[0]


def column_list(header: Sequence[str]) -> str:
    names = [f"'{name[:40]}'" for name in header if name]
    return listed(names if len(names) <= 12 else [*names[:10], f"{len(names) - 10} more"])


def read_table(path: Path | str, is_heading: Callable[[str], bool] | None = None) -> Table:
    return parse_table(read_bytes(path), str(path), is_heading)


def parse_table(
    data: bytes,
    source: str,
    is_heading: Callable[[str], bool] | None = None,
    *,
    of_cases: bool = False,
    sheet: str | None = None,
    is_wanted: Callable[[str], bool] | None = None,
) -> Table:
    """Read CSV, TSV or xlsx, whatever the file is called, less titles and empty rows and columns.

    A caller that knows some column names passes `is_heading`, which settles where the header is.
    A table `of_cases` holds measurements, so its numbers show whether it has a header at all.
    Of a workbook, the `sheet` is read, or else the first with the most headings that are known
    or wanted.
    """
    if is_workbook(data):
        read = partial(_table_of, is_heading=is_heading, of_cases=of_cases)
        return _best_sheet(data, source, sheet, read, is_wanted or is_heading)
    if sheet is not None:
        raise ByhandError(f"this is not a workbook, so it has no sheet '{sheet}'.", source)
    text, doubts = decode_with_doubts(data, source)
    separator, records = delimited_records(text, source)
    table = _table_of(records, source, separator, is_heading, of_cases=of_cases)
    return replace(table, warnings=(*doubts, *table.warnings))


def _best_sheet(
    data: bytes,
    source: str,
    sheet: str | None,
    read: Callable[[Iterable[tuple[int, list[str]]], str], Table],
    is_wanted: Callable[[str], bool] | None,
) -> Table:
    sheets = table_sheets(data, source) or {"": []}
    names = [title for title in sheets if sheet is None or title.casefold() == sheet.casefold()]
    if not names:
        advice = suggestion(sheet or "", sheets) or f" There are tables on {_quoted(sheets)}."
        raise ByhandError(f"there is no table on a sheet '{sheet}'.{advice}", source)
    tables, refusals = {}, []
    for name in names:
        try:
            tables[name] = read(enumerate(sheets[name], start=1), source)
        except ByhandError as error:
            refusals.append(error)
    if not tables:
        raise refusals[0]
    found = {
        name: sum(map(is_wanted, own.header)) if is_wanted else 0 for name, own in tables.items()
    }
    best = max(found, key=found.__getitem__)
    rivals = [
        name for name in found if name == best or (found[name] == found[best] and tables[name].rows)
    ]
    doubt = (
        f"{source} has tables on the sheets {_quoted(rivals)}; only '{best}' was read. "
        "If they belong together, put them on one sheet."
    )
    warnings = (*[doubt] * (len(rivals) > 1), *tables[best].warnings)
    return replace(tables[best], warnings=warnings, sheet=best if len(sheets) > 1 else "")


def _quoted(names: Iterable[str]) -> str:
    return listed(f"'{name}'" for name in names)


def _table_of(
    records: Iterable[tuple[int, list[str]]],
    source: str,
    separator: str = "",
    is_heading: Callable[[str], bool] | None = None,
    *,
    of_cases: bool = False,
) -> Table:
    """The table among the rows of a file or sheet, each of which comes with its line number."""
    rows = [
        Row(line, tuple(map(_tidy, cells) if _UNTIDY.search("".join(cells)) else cells))
        for line, cells in records
    ]
    rows = [row for row in rows if any(row.cells)]
    if not rows:
        raise ByhandError("this file is empty.", source)
    start = header_index(rows[:_SAMPLE_ROWS], is_heading)
    head = rows[start]
    if headless := of_cases and is_a_case(head, rows[start + 1 : start + _SAMPLE_ROWS]):
        body, header = rows[start:], ("",) * len(head.cells)
    else:
        # Files that were pasted together repeat their header.
        body = [row for row in rows[start + 1 :] if row.cells != head.cells]
        header = ("",) * lacks_corner(head, body, separator, of_cases) + head.cells
    if separator:
        _refuse_long_rows(body, len(header), separator, source)
    width = max(row.extent for row in [Row(head.line, header), *body])
    if width > MAX_COLUMNS or width * len(body) > MAX_CELLS:
        raise ByhandError(
            f"this table is too large; the limits are {MAX_COLUMNS:,} columns and "
            f"{MAX_CELLS:,} cells.",
            source,
        )
    columns = islice(zip_longest(header, *(row.cells for row in body), fillvalue=""), width)
    header, *grid = zip(*filter(any, columns), strict=True)
    warnings = ()
    if headless:
        header = tuple(f"V{number}" for number in range(1, len(header) + 1))
        warnings = (
            f"line {head.line} of {source} holds numbers, so it is read as a case and the columns "
            "are called V1, V2 and so on. If it is the header, start its names with a letter.",
        )
    lines = (row.line for row in body)
    return Table(source, header, tuple(map(Row, lines, grid)), head.line, separator, warnings)


def _tidy(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", cell.translate(_INVISIBLE))
    cell = cell.strip()
    # The two ways in which exports keep a spreadsheet from reading text as a number or formula.
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if cell.startswith("'") and cell.startswith(FORMULA_STARTS, 1) else cell


def _refuse_long_rows(body: list[Row], width: int, separator: str, source: str) -> None:
    for row in body:
        if any(row.cells[width:]):
            mark = {"\t": "a tab", " ": "a space"}.get(separator, f"'{separator}'")
            raise ByhandError(
                f"this row has {row.extent} cells but the header has "
                f"{counted(width, 'column')}. Put a value that holds {mark} in double quotes.",
                line_place(source, row.line),
            )
