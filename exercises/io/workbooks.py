"""The cells of an Excel workbook, as text."""

import io
import re
import warnings
import zipfile
from contextlib import closing
from typing import Any

from ...solutions.errors import ByhandError
from .files import MEGABYTE

MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_CELLS = 5_000_000

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OR_LOCKED_WORKBOOK))


def table_sheets(data: bytes, source: str) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet that holds a table, by its name, or else of the longest."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // MEGABYTE
                raise ByhandError(f"this workbook unpacks to more than {limit} MB, the limit.")
        # openpyxl warns of styles and extensions that have no bearing on the values.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            with closing(book):
                return _tables([s for s in book.worksheets if s.sheet_state == "visible"])
    except ByhandError as error:
        raise error.at(source) from None
    except Exception:  # A damaged file surfaces as any of a dozen zip, XML and lookup errors.
        raise ByhandError(
            "this is not an .xlsx workbook, or it is damaged or has a password. "
            "Save it again as .xlsx or CSV.",
            source,
        ) from None


def _tables(sheets: list[Any]) -> dict[str, list[list[str]]]:
    found: dict[str, list[list[str]]] = {}
    cells = 0
    for sheet in sheets:
        # Some programs record a wrong size for the sheet, which would cut rows off.
        sheet.reset_dimensions()
        rows = found[sheet.title] = []
        for row in sheet.iter_rows():
            cells += len(row) or 1
            if cells > MAX_CELLS:
                raise ByhandError(f"this workbook has more than {MAX_CELLS:,} cells, the limit.")
            rows.append([_cell_text(cell) for cell in row])
        _fill_merged(sheet, rows)
    tables = {
        name: rows for name, rows in found.items() if sum(sum(map(bool, r)) > 1 for r in rows) > 1
    }
    return tables or dict(sorted(found.items(), key=lambda sheet: -len(sheet[1]))[:1])


def _fill_merged(sheet: Any, rows: list[list[str]]) -> None:
    """A cell that is merged down a column stands in each row that has anything else in it."""
    from openpyxl.utils import column_index_from_string

    # openpyxl lists merged cells only if it loads every cell, which takes far more memory.
    with sheet._get_source() as source:
        merged = _MERGED.findall(source.read())
    used, left = [any(row) for row in rows], MAX_CELLS
    for letters, first, last in merged:
        column, top = column_index_from_string(letters.decode()) - 1, int(first) - 1
        below = range(top + 1, min(int(last), len(rows)))
        if (left := left - len(below) * (column + 1)) < 0:
            raise ByhandError("this workbook has too many merged cells; unmerge them.")
        if below and column < len(rows[top]):
            for at in below:
                if used[at]:
                    rows[at] += [""] * (column + 1 - len(rows[at]))
                    rows[at][column] = rows[top][column]


def _cell_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, float):
        # Excel works to 15 digits; more would show 0.1 + 0.2 as 0.30000000000000004.
        return f"{value:.15g}"
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format or ""):
        return f"{value:0{len(cell.number_format)}d}"
    return str(value).removesuffix(" 00:00:00")
