"""The decisions table as a file: reading it, and adding rows without losing what was typed."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from ....exercises.io.files import decode, read_bytes, write_file
from ....exercises.io.spreadsheets import csv_bytes
from ....exercises.io.tables import Row, Table, parse_table
from ....exercises.store import private_folder
from ....solutions.errors import ByhandError


class Line(NamedTuple):
    """One row. byhand fills in `about`, `item` and `out_of` on the rows that it writes."""

    student: str = ""
    part: str = ""
    decision: str = ""
    reason: str = ""
    comment: str = ""
    about: str = ""
    item: str = ""
    out_of: str = ""

    @property
    def is_decided(self) -> bool:
        return bool(self.decision or self.reason or self.comment)


class TableRow(NamedTuple):
    """`by` is from a column of that name, which markers may add to sign their rows."""

    place: str
    line: Line
    by: str = ""


_NAME = "decisions.csv"
_REQUIRED = ("student", "part", "decision")
_FILLED_BY_US = ("student", "part", "about", "item", "out_of")


def decisions_path(folder: Path) -> Path:
    return private_folder(folder) / _NAME


def _parse(data: bytes, source: str) -> Table:
    data = data or csv_bytes([Line._fields])
    table = parse_table(data, source, lambda cell: cell.casefold() in Line._fields)
    present = {heading.casefold() for heading in table.header}
    for name in Line._fields:
        if name in _REQUIRED or name in present:
            table.column(name)
    return table


def _rows(table: Table) -> list[TableRow]:
    header, rows = [heading.casefold() for heading in table.header], []
    for row in table.rows:
        cells = dict(zip(header, row.cells, strict=True))
        line = Line(*(cells.get(name, "") for name in Line._fields))
        rows.append(TableRow(table.place(row), line, cells.get("by", "")))
    return rows


def rows_of(data: bytes, source: str = _NAME) -> list[TableRow]:
    return _rows(_parse(data, source))


def holds_decisions(path: Path) -> bool:
    """Whether a table that was given to `grade` is a copy of this one, and not answers."""
    try:
        _parse(read_bytes(path), str(path))
    except ByhandError:
        return False
    return True


class DecisionsFile:
    """The table on disk, or the last one that could be read if it is lost or has a `fault`."""

    def __init__(self, folder: Path, last_good: str) -> None:
        self.path, self.fault = decisions_path(folder), None
        self._on_disk: bytes | None = None
        try:
            self._on_disk = self._read()
            self._table = _parse(self._on_disk or last_good.encode(), _NAME)
        except ByhandError as error:
            self.fault = error
            self._table = _parse(last_good.encode(), _NAME)
        self._rows = _rows(self._table)

    def _read(self) -> bytes | None:
        return read_bytes(self.path) if self.path.exists() else None

    @property
    def complaint(self) -> str:
        return f"{self.fault} The decisions last read from it stand." if self.fault else ""

    def rows(self) -> list[TableRow]:
        return self._rows

    def _is_typed_in(self, at: int) -> bool:
        cells = zip(self._table.header, self._table.rows[at].cells, strict=True)
        typed = (cell for name, cell in cells if name.casefold() not in _FILLED_BY_US)
        return not self._rows[at].line.item or any(typed)

    def typed_text(self) -> str:
        """The rows that someone has typed in."""
        rows = [row.cells for at, row in enumerate(self._table.rows) if self._is_typed_in(at)]
        return csv_bytes([self._table.header, *rows]).decode("utf-8-sig") if rows else ""

    def rewrite(
        self, decided: Sequence[Line], undone: Collection[int], questions: Sequence[Line] | None
    ) -> None:
        """Add rows for decisions, and take out the `undone` rows, which are given by place.

        With `questions`, also add a row for each, and take out untouched rows that ask nothing.
        """
        self._widen([*decided, *(questions or ())])
        asked = {line.item: line for line in questions or ()}
        answers = {line.item: at for at, line in enumerate(decided) if line.item}
        unplaced, before = dict(enumerate(decided)), [row.cells for row in self._table.rows]
        rows: list[Sequence[str]] = []
        for at, (cells, (_, old, _)) in enumerate(zip(before, self._rows, strict=True)):
            if at in undone:
                continue
            question = asked.pop(old.item, None)
            if not old.is_decided and old.item in answers:
                answer = unplaced.pop(answers.pop(old.item))
                rows.append(self._cells(answer._replace(about=old.about), cells))
            elif questions is None or self._is_typed_in(at):
                rows.append(cells)
            elif question:
                student = old.student or question.student
                line = old._replace(student=student, about=question.about, out_of=question.out_of)
                rows.append(self._cells(line))
        rows += map(self._cells, (*unplaced.values(), *asked.values()))
        if not self._on_disk or rows != before:
            self._write(rows)

    def replace_rows(self, lines: Mapping[int, Line]) -> None:
        """Write these in place of the rows at their places, and leave the rest as they are."""
        self._widen(list(lines.values()))
        rows = enumerate(row.cells for row in self._table.rows)
        self._write([self._cells(lines[at], cells) if at in lines else cells for at, cells in rows])

    def _widen(self, lines: Sequence[Line]) -> None:
        """Add the columns that these lines need and a table typed from scratch may lack."""
        table = self._table
        present = {heading.casefold() for heading in table.header}
        needed = (name for name in Line._fields if any(getattr(line, name) for line in lines))
        if more := tuple(name for name in needed if name not in present):
            rows = tuple(Row(row.line, row.cells + ("",) * len(more)) for row in table.rows)
            self._table = replace(table, header=table.header + more, rows=rows)

    def _write(self, rows: Sequence[Sequence[str]]) -> None:
        table, titles = self._table, []
        if self._on_disk and table.separator:
            titles = decode(self._on_disk, _NAME).split("\n")[: table.header_line - 1]
        body = csv_bytes([table.header, *rows], separator=table.separator.strip(" ") or ",")
        text = "\r\n".join([*titles, body.decode("utf-8-sig")])
        # If someone has saved it since it was read, the rows are added next time.
        if self._read() == self._on_disk:
            write_file(self.path, text.encode("utf-8-sig"), durable=True)

    def _cells(self, line: Line, others: Sequence[str] = ()) -> tuple[str, ...]:
        """A row of the table, with the cells of the instructor's own columns from `others`."""
        ours, cells = line._asdict(), zip_longest(self._table.header, others, fillvalue="")
        return tuple(ours.get(name.casefold(), other) for name, other in cells)
