"""An exercise's texts with one variant's numbers in them: paragraphs, tables, files and plots."""

import csv
import io
from collections.abc import Hashable, Sequence
from functools import partial
from typing import NamedTuple

from ...solutions.errors import ByhandError
from ...solutions.exact.arrays import Exact
from ...solutions.exact.deferred import as_floats
from ...solutions.exact.key import Key
from ...solutions.language.value import Array
from ...solutions.steps.step import Step
from ...solutions.translation import tr
from ...solutions.worked.notation import Math, symbol_of
from ..io.tables import FORMULA_STARTS
from ..load.text import (
    FIRST_MARK,
    BlockCall,
    Hole,
    Passage,
    Text,
    formulas_in,
    names_held,
    pieces,
    plots_shown,
    wording_of,
)
from ..plots.figure import Figure, fill_plot
from ..records import Exercise
from .filling import Filler

# A smooth curve is only drawn, so its many points need not be computed exactly.
_CURVE_ERROR = 1e-6
MAX_PRINTED_CELLS = 10_000


class DataTable(NamedTuple):
    """The first cell of each row names it."""

    header: tuple[Text, ...]
    rows: Sequence[Sequence[str]]


class DataFile(NamedTuple):
    name: str
    csv: str


Block = Text | DataTable | DataFile | Figure


def _for_spreadsheets(cell: str, kind: str) -> str:
    """A spreadsheet would run a word that starts like a formula."""
    return f"'{cell}" if kind == "words" and cell.startswith(FORMULA_STARTS) else cell


class TextFiller(Filler):
    """Fills whole statements, with their tables, files and plots."""

    def __init__(self, exercise: Exercise, key: Key) -> None:
        super().__init__(exercise, key)
        self._worded: dict[tuple[str, ...], list[str]] = {}
        self._headings: dict[Hashable, tuple[tuple[Text, ...], Sequence[str]]] = {}
        self._curves: dict[str, Array] = {}
        self._long_lists: dict[str, list[list[str]] | None] = {}
        self._statement = [*pieces(exercise.text), *self._left_out()]

    def statement(self, row: int) -> list[Block]:
        return [self._block(piece, row) for piece in self._statement]

    def blocks(self, source: str, row: int) -> list[Block]:
        return [self._block(piece, row) for piece in pieces(source)]

    def symbol(self, name: str) -> Math:
        return symbol_of(name, self.graph.get(name))

    def _left_out(self) -> list[Passage | BlockCall]:
        """The givens and plots that the text does not place follow it, unless they say not to."""
        exercise, found = self.exercise, []
        asked = [self.graph[name] for name in exercise.asked]
        beside = [p.label or self.graph.get(p.name, Step("")).label for p in exercise.parts]
        beside += [option.text for step in asked for option in step.options]
        texts = [exercise.text, *(text for text in beside if names_held(text, self.graph))]
        printed = {shown for text in texts for shown in formulas_in(text)}
        tables: dict[int, list[str]] = {}
        for name in (n for n in exercise.recipe.given if n not in printed and self.graph[n].show):
            shape, label = self.key[name].shape, self.graph[name].label
            if len(shape) == 1:
                tables.setdefault(shape[0], []).append(name)
            else:
                symbol = self.symbol(name).latex
                start = pieces(f"{label}: ")[0] if names_held(label, self.graph) else None
                source, holes = (
                    start if isinstance(start, Passage) else (label and f"{label}: ", ())
                )
                line = f"{source}${symbol} = {chr(FIRST_MARK + len(holes))}$"
                found.append(Passage(line, (*holes, Hole(name))))
        found += [BlockCall("table", tuple(names)) for names in tables.values()]
        placed = plots_shown(exercise.text) + plots_shown(exercise.conclusion)
        return found + [BlockCall("plot", (name,)) for name in exercise.plots if name not in placed]

    def _block(self, piece: Passage | BlockCall, row: int) -> Block:
        if isinstance(piece, Passage):
            return self.passage(piece, row)
        if piece.kind == "plot":
            return self._figure(piece.names[0], row)
        if piece.kind == "file":
            return self._file(piece, row)
        table = self._table(piece.names, row)
        if len(table.rows) * len(table.header) > MAX_PRINTED_CELLS:
            message = f"a table may print {MAX_PRINTED_CELLS:,} cells; use {{{{ file(...) }}}}."
            raise ByhandError(message, self.exercise.place)
        return table

    def _file(self, piece: BlockCall, row: int) -> DataFile:
        shapes = {self.key[name].shape for name in piece.names}
        if len(shapes) > 1 or len(shapes.pop()) != 1:
            raise ByhandError("a data file is made of lists of one length.", self.exercise.place)
        columns = [[name, *self._columns(name, row)[0]] for name in piece.names]
        kinds = [self.graph[name].kind for name in piece.names]
        text, rows = io.StringIO(), zip(*columns, strict=True)
        if "words" in kinds:
            safe = (map(_for_spreadsheets, own, kinds) for own in rows)
            csv.writer(text, lineterminator="\n").writerows(safe)
        else:
            # Numbers need no quotation marks, and joining them is several times faster.
            text.write("\n".join(map(",".join, rows)) + "\n")
        files = [
            own for own in self._statement if isinstance(own, BlockCall) and own.kind == "file"
        ]
        ending = "" if files[:1] == [piece] else "-" + "-".join(piece.names)
        return DataFile(f"{self.exercise.id}{ending}.csv", text.getvalue())

    def _figure(self, name: str, row: int) -> Figure:
        plot = self.exercise.plots[name]
        curves = [own.series["curve"] for own in (plot, *plot.panels) if "x_grid" in own.series]

        def cells(text: str) -> Array:
            value = self._value(text)
            if text in curves and text not in self._curves and isinstance(value, Exact):
                self._curves[text] = as_floats(value, _CURVE_ERROR)
            found = self._curves.get(text)
            return self.cells(text, row) if found is None else found[..., row % found.shape[-1]]

        def words(source: str) -> str:
            return self.sentence(source, row).printed()

        try:
            return fill_plot(plot, cells, words, self.word)
        except ByhandError as error:
            message = f"in the plot '{name}': {error.message.rstrip('.')}."
            raise ByhandError(message, self.exercise.place) from None

    def _table(self, names: tuple[str, ...], row: int) -> DataTable:
        if names not in self._worded:
            wording = (text for name in names for text in wording_of(self.graph[name]))
            self._worded[names] = [text for text in wording if names_held(text, self.graph)]
        # Students whose headings have the same values in them share the headings.
        key = names, tuple([self.sentence(text, row) for text in self._worded[names]])
        if key not in self._headings:
            self._headings[key] = self._table_headings(names, row)
        header, labels = self._headings[key]
        columns = [column for name in names for column in self._columns(name, row)]
        return DataTable(header, list(zip(labels, *columns, strict=True)))

    def _columns(self, name: str, row: int) -> list[list[str]]:
        value, write = self.key[name], partial(self.written, whole=self.is_given(name))
        is_data = self.is_given(name) and isinstance(value, Exact) and len(value.shape) == 1
        if is_data and name not in self._long_lists:
            self._long_lists[name] = value.decimals(aligned=True)
        if texts := self._long_lists.get(name):
            return [texts[row % len(texts)]]
        return list(map(write, value.variant(row).reshape(value.shape[0], -1).T.tolist()))

    def _table_headings(
        self, names: Sequence[str], row: int
    ) -> tuple[tuple[Text, ...], Sequence[str]]:
        """The heads of a table's columns, and of its rows."""
        header, lengths = [], {self.key[name].shape[:1] for name in names}
        if len(lengths) > 1 or () in lengths:
            raise ByhandError("a table needs lists of one length.", self.exercise.place)
        for name in names:
            step, shape, symbol = self.graph[name], self.key[name].shape, self.symbol(name).latex
            label = self.markdown(step.label, row)
            if len(shape) > 1:
                header += map(
                    Text, self.names(step.columns, shape[1], f"${{{symbol}}}_{{i}}$", row)
                )
            elif step.kind == "words" and not step.symbol:
                header.append(Text(label or step.title))
            else:
                header.append(Text(f"{label}, ${symbol}$" if label else f"${symbol}$"))
        [(count,)], rows = lengths, self.graph[names[0]].rows
        labels = self.names(rows, count, "", row)
        corner = self.markdown(rows[0], row) if len(rows) == 1 else tr("Case")
        # A single word, such as Case, heads a column of numbers and does not name each row.
        if (
            len(rows) in (1, count)
            and labels[-1] != f"{corner} {count}"
            and (count > 1 or "{i}" in rows[0])
        ):
            return (Text(""), *header), labels
        return (Text(corner), *header), [str(case + 1) for case in range(count)]
