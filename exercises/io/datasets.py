"""Data files, read as exact decimal text and words."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import filterfalse, islice
from pathlib import Path

from ...solutions.errors import ByhandError, counted, listed
from ...solutions.language.words import alphabetical
from .data_checks import doubts_about_groups, refuse_bare_summary, refuse_summary_rows
from .files import read_bytes
from .locale_numbers import (
    MAX_LENGTH,
    NumberStyle,
    is_missing,
    is_missing_word,
    is_plain,
    readings,
    shows_a_point,
)
from .statistical_files import ValueLabels, is_statistical_file, read_statistical_file
from .tables import Row, Table, parse_table

ROW_NAME_HEADERS = {"", "unnamed: 0", "...1", "rownames"}

_UNIT_SIGNS = "$€£¥%"
_R_SUFFIXES = (".rds", ".rda", ".rdata")


@dataclass(frozen=True)
class Dataset:
    """Some columns of a file, without the rows that have a gap in any of them.

    A column that has `levels` holds words, and its levels are in alphabetical order, or in the
    order of their codes. Any other holds decimals. `cases` has each row's name or its number.
    """

    columns: dict[str, list[str]]
    levels: dict[str, list[str]]
    cases: list[str]
    left_out: int
    warnings: list[str]


class Numbers:
    """Cells of a table, read as numbers in the notation that they share."""

    def __init__(self, table: Table, cells: Collection[str]) -> None:
        self.table = table
        # Nearly every cell of a large file is plain, and one of those tells as much as all.
        self._others = set(filterfalse(is_plain, cells))
        telling = [*self._others, *islice(filter(shows_a_point, cells), 1)]
        self._notation = NumberStyle.of({own: readings(own) for own in telling}, table.separator)
        if self._notation.mark_for("1.234") != ".":
            self._others.update(cell for cell in cells if "." in cell)
        self._known: dict[str, str] = {}

    def place(self, row: Row, index: int) -> str:
        return f"{self.table.place(row)}, column '{self.table.header[index]}'"

    def read(self, cell: str, row: Row, index: int) -> str:
        if cell not in self._known:
            try:
                if not (found := readings(cell)):
                    raise ByhandError(_why_no_number(cell))
                self._known[cell] = self._notation.choose(cell, found)
            except ByhandError as error:
                raise error.at(self.place(row, index)) from None
        return self._known[cell]

    def read_column(self, cells: list[str], rows: Sequence[Row], index: int) -> list[str]:
        if self._others.isdisjoint(cells):
            return cells
        pairs = zip(cells, rows, strict=True)
        return [self.read(own, row, index) if own in self._others else own for own, row in pairs]


def _why_no_number(cell: str) -> str:
    if is_missing(cell):
        return "a value is missing."
    if len(cell) > MAX_LENGTH:
        return f"this cell is longer than {MAX_LENGTH} characters, the limit for a number."
    return f"'{cell[:40]}' is not a number. Write digits with no unit, or NA for a gap."


@dataclass(frozen=True)
class CaseTable:
    """A table of cases, whose columns are judged only when they are asked for."""

    table: Table
    value_labels: ValueLabels = field(default_factory=dict)

    def variables(self) -> list[str]:
        """The names of the columns, but for an unnamed first column of row names."""
        header = self.table.header
        start = int(header[0].lower() in ROW_NAME_HEADERS)
        if "" in header[start:]:
            position = header.index("", start) + 1
            message = f"column {position} has no name; name or delete it."
            raise ByhandError(message, self.table.place())
        return list(header[start:])

    def names_the_cases(self, name: str) -> bool:
        """Whether a column has a different word in every row."""
        index, seen = self.table.column(name), set()
        for row in self.table.rows:
            if (cell := row.cells[index]) in seen or readings(_bare(cell)):
                return False
            seen.add(cell)
        return True

    def read(
        self, names: Sequence[str], *, numbers: Collection[str] = (), groups: Collection[str] = ()
    ) -> Dataset:
        """The named columns. What they hold shows their kind, unless `numbers` or `groups` do."""
        table = self.table
        refuse_summary_rows(table)
        indexes = {name: table.column(name) for name in names}
        cells = {name: [row.cells[at] for row in table.rows] for name, at in indexes.items()}
        levels: dict[str, dict[str, str]] = {}
        gaps: dict[str, list[int]] = {}
        for name, column in cells.items():
            distinct = set(column)
            others = set(filterfalse(is_plain, distinct))
            labels = self.value_labels.get(table.header[indexes[name]], {})
            coded = bool(labels) and all(cell in labels for cell in distinct if cell)
            words = name not in numbers and (
                name in groups or coded or _holds_words(column, others)
            )
            missing = set(filter(is_missing_word if words else is_missing, others))
            gaps[name] = (
                [at for at, cell in enumerate(column) if cell in missing] if missing else []
            )
            if words:
                levels[name] = {cell: labels.get(cell, cell) for cell in distinct}
            elif any(all(sign in c for c in distinct if c not in missing) for sign in _UNIT_SIGNS):
                cells[name] = list(map(_bare, column))
        dropped = set().union(*gaps.values())
        kept = [at for at in range(len(table.rows)) if at not in dropped]
        where = listed(f"{len(rows)} in '{name}'" for name, rows in gaps.items() if rows)
        if not kept:
            raise ByhandError(f"every row has a gap: {where}.", table.source)
        if dropped:
            cells = {name: [column[at] for at in kept] for name, column in cells.items()}
        reader = Numbers(table, set().union(*(cells[name] for name in cells if name not in levels)))
        rows = [table.rows[at] for at in kept]
        columns = {
            name: [levels[name][cell] for cell in column]
            if name in levels
            else reader.read_column(column, rows, indexes[name])
            for name, column in cells.items()
        }
        refuse_bare_summary(table, rows, [own for n, own in columns.items() if n not in levels])
        in_order = {
            name: list(dict.fromkeys(map(words.__getitem__, _sorted(set(cells[name])))))
            for name, words in levels.items()
        }
        warnings = [*table.warnings, *doubts_about_groups(in_order)]
        if dropped:
            were = "was" if len(dropped) == 1 else "were"
            warnings.append(f"{counted(len(dropped), 'row')} {were} left out for gaps: {where}.")
        return Dataset(columns, in_order, self._cases(kept), len(dropped), warnings)

    def _cases(self, kept: list[int]) -> list[str]:
        first = self.table.header[0]
        if first.lower() in ROW_NAME_HEADERS or (
            self.table.header.count(first) == 1 and self.names_the_cases(first)
        ):
            return [self.table.rows[at].cells[0] for at in kept]
        return [str(at + 1) for at in kept]


def open_data(
    path: Path | str, sheet: str | None = None, wanted: Collection[str] = (), *, cases: bool = True
) -> CaseTable:
    """A file's table. Of a workbook, the `sheet`, or the first with most of the `wanted` columns.

    With `cases` false, a first row of numbers is still the header, as in a correlation matrix.
    """
    path = Path(path)
    if path.suffix.lower() in _R_SUFFIXES:
        raise ByhandError("save this from R as a table first, with write.csv.", str(path))
    if is_statistical_file(path) and sheet is None:
        found = CaseTable(*read_statistical_file(path))
    else:
        sought = {formula_name(name).casefold() for name in wanted}

        def is_wanted(heading: str) -> bool:
            return formula_name(heading).casefold() in sought

        data = read_bytes(path)
        found = CaseTable(
            parse_table(data, str(path), of_cases=cases, sheet=sheet, is_wanted=is_wanted)
        )
    if not found.table.rows:
        raise ByhandError("there are no rows of numbers below the header.", found.table.place())
    header = tuple(name.replace("\n", " ") for name in found.table.header)
    return replace(found, table=replace(found.table, header=header))


def formula_name(heading: str) -> str:
    """A column's heading as a formula spells it: `Sepal.Length` is `Sepal_Length`."""
    return re.sub(r"\W+", "_", heading)


def read_used_columns(
    path: Path | str, used: Collection[str], sheet: str | None = None
) -> tuple[Dataset, list[str]]:
    """The columns that some formulas use, and the names of all, as formulas spell them.

    Names in `used` that are not columns are passed over.
    """
    file = open_data(path, sheet, used)
    header = tuple(map(formula_name, file.table.header))
    labels = {formula_name(name): words for name, words in file.value_labels.items()}
    renamed = replace(file, table=replace(file.table, header=header), value_labels=labels)
    return renamed.read([name for name in header if name in used]), list(filter(None, header))


def _bare(cell: str) -> str:
    return re.sub(f"^([-−]?)[{_UNIT_SIGNS}]\\s*|\\s*[{_UNIT_SIGNS}]$", r"\1", cell)


def _holds_words(column: list[str], not_plain: set[str]) -> bool:
    """A few words among many numbers are slips of typing, and must not turn them into groups."""
    others = {cell for cell in not_plain if not (readings(cell) or readings(_bare(cell)))}
    counts = Counter(filter(others.__contains__, column) if others else ())
    words = sum(count for cell, count in counts.items() if not is_missing(cell))
    return words > len(column) - counts.total()


def _sorted(cells: set[str]) -> list[str]:
    """Distinct cells as R orders them: codes by size, and words as a dictionary does."""
    if all("." in readings(cell) for cell in cells):
        return sorted(cells, key=lambda cell: (float(readings(cell)["."]), cell))
    return alphabetical(cells)
