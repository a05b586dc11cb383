"""A variant as a reader meets it, in no particular format: the problem, and its solution."""

import csv
import io
import re
from collections.abc import Sequence
from functools import cached_property
from math import ceil, log10
from typing import NamedTuple

import numpy as np

from ..solutions.bands import Band, Precision
from ..solutions.display import fixed, in_full, places_needed, rounded_text
from ..solutions.errors import ByhandError
from ..solutions.exact import Exact
from ..solutions.key import Key
from ..solutions.notation import Math, grid_math, number_math, symbol_of, tuple_math, typeset
from ..solutions.numbers import Scalar, Undefined
from ..solutions.steps import Step
from ..solutions.syntax import Name, formula
from ..solutions.value import Array, Shape, in_even_batches
from ..solutions.worked import StepWriter, WorkedStep, writers
from .figures import Figure, misfit
from .lookups import Lookups
from .papers import Papers, numbered, options_shown
from .prose import FIRST_MARK, BlockCall, Hole, Passage, Text, names_printed, pieces, plots_shown
from .records import Exercise, Given, Part

MAX_BOXES = 200


class DataTable(NamedTuple):
    """The first cell of each row names it."""

    header: Sequence[Text]
    rows: Sequence[Sequence[str]]


class DataFile(NamedTuple):
    name: str
    csv: str


Block = Text | DataTable | DataFile | Figure


class Question(NamedTuple):
    """`form` is number, choice, formula or manual. `rows` and `columns` name a number's boxes."""

    part: Part
    form: str
    label: Text
    hint: str = ""
    symbol: Math | None = None
    shape: Shape = ()
    rows: Sequence[Text] = ()
    columns: Sequence[Text] = ()
    options: Sequence[str] = ()


class Problem(NamedTuple):
    exercise: Exercise
    given: Given
    statement: Sequence[Block]
    questions: Sequence[Question]


class Answer(NamedTuple):
    """A part's key. `shown` has a text for each box, or each right option, or the model answer.

    A number also has its `exact` cells, and the two ends of its band.
    """

    shown: Sequence[Text]
    exact: Array | None = None
    low: Array | None = None
    high: Array | None = None


class Solution(NamedTuple):
    steps: Sequence[WorkedStep]
    answers: dict[str, Answer]
    conclusion: Sequence[Block]


def precision_rule(precision: Precision) -> str:
    """What a sheet says about rounding, made from the settings that marking uses."""
    if precision.answer_decimals is None:
        answers = f"at least {precision.answer_figures} significant figures"
    else:
        answers = f"at least {precision.answer_decimals} decimal places"
    if precision.software:
        return f"Use software, and round only your answers, to {answers}."
    return (
        f"In your working, keep {precision.decimals} decimal places and at least 4 significant "
        f"figures. Give answers exactly, or round them to {answers}."
    )


class Presenter:
    """Problems and solutions for a batch of variants whose givens agree in shape."""

    def __init__(self, exercise: Exercise, variants: Sequence[Given]) -> None:
        self.exercise, self.variants, self.graph = exercise, variants, exercise.graph
        self.key = Key.of(self.graph, variants, traced=True)
        self._holes: dict[str, Exact] = {}
        # Computed now, so that a batch that has to be split is found out before it is used.
        self._shapes = {name: self.key[name].shape for name in exercise.asked}
        self._statement = [*pieces(exercise.text), *self._unprinted_givens()]
        placed = plots_shown(exercise.text) + plots_shown(exercise.conclusion)
        self._statement += [BlockCall("plot", (n,)) for n in exercise.plots if n not in placed]

    @cached_property
    def papers(self) -> Papers:
        return Papers(self.exercise, self.variants)

    @cached_property
    def lookups(self) -> Lookups:
        return Lookups(self.papers)

    @cached_property
    def _writers(self) -> list[StepWriter]:
        return writers(self.key, self.exercise.asked, self.exercise.precision.decimals)

    @cached_property
    def _bands(self) -> dict[str, Band]:
        return {name: self.papers.band(name) for name in self.exercise.asked}

    def problem(self, row: int) -> Problem:
        statement = [self._block(piece, row) for piece in self._statement]
        questions = [self._question(part, row) for part in self.exercise.parts]
        return Problem(self.exercise, self.variants[row], statement, questions)

    def answers(self, row: int) -> dict[str, Answer]:
        return {part.name: self._answer(part, row) for part in self.exercise.parts}

    def solution(self, row: int) -> Solution:
        conclusion = [self._block(piece, row) for piece in pieces(self.exercise.conclusion)]
        return Solution([w.write(row) for w in self._writers], self.answers(row), conclusion)

    def _symbol(self, name: str) -> Math:
        return symbol_of(name, self.graph.get(name))

    def _unprinted_givens(self) -> list[Passage | BlockCall]:
        """Every given is printed: those that the text leaves out follow it."""
        printed, found = set(names_printed(self.exercise.text)), []
        tables: dict[int, list[str]] = {}
        for name in (name for name in self.variants[0] if name not in printed):
            shape, label = self.key[name].shape, self.graph[name].label
            if len(shape) == 1:
                tables.setdefault(shape[0], []).append(name)
            else:
                line = f"${self._symbol(name).latex} = {chr(FIRST_MARK)}$"
                found.append(Passage(f"{label}: {line}" if label else line, (Hole(name),)))
        return [*found, *(BlockCall("table", tuple(names)) for names in tables.values())]

    def _block(self, piece: Passage | BlockCall, row: int) -> Block:
        if isinstance(piece, Passage):
            return Text(piece.source, tuple(self._fill(hole, row) for hole in piece.holes))
        if piece.kind == "plot":
            return self._figure(piece.names[0], row)
        table = self._table(piece.names, row)
        if piece.kind == "table":
            return table
        if any(len(self.key[name].shape) != 1 for name in piece.names):
            raise ByhandError("a data file is made of lists.", self.exercise.place)
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([piece.names, *(r[1:] for r in table.rows)])
        return DataFile(f"{self.exercise.id}.csv", text.getvalue())

    def _text(self, source: str, row: int) -> Text:
        texts = (self._block(piece, row) for piece in pieces(source))
        return next((text for text in texts if isinstance(text, Text)), Text(""))

    def _written(
        self, cells: Sequence[Scalar] | Array, whole: bool, places: int | None = None
    ) -> list[str]:
        """Numbers to a common count of decimals. A given is `whole`: never rounded."""
        longest = max(99 if (count := places_needed(cell)) is None else count for cell in cells)
        defined = not any(isinstance(cell, Undefined) for cell in cells)
        if places is not None and defined and not (whole and longest > places):
            return [fixed(cell, places) for cell in cells]
        if longest <= (20 if whole else self.exercise.precision.decimals):
            return [fixed(cell, longest) for cell in cells]
        if whole:
            return [in_full(cell) for cell in cells]
        return [rounded_text(cell, self.exercise.precision.decimals)[0] for cell in cells]

    def _cells(self, text: str, row: int) -> Array:
        """One variant's value of a formula in a text or plot."""
        if text not in self._holes:
            try:
                self._holes[text] = self.key.compute(text)
            except ByhandError as error:
                place = error.place or self.exercise.place
                raise ByhandError(f"in '{text}': {error.message}", place) from None
        return self._holes[text].variant(row)

    def _figure(self, name: str, row: int) -> Figure:
        plot = self.exercise.plots[name]
        series = {key: self._cells(text, row).astype(float) for key, text in plot.series.items()}
        if reason := misfit(plot, series):
            raise ByhandError(f"in the plot '{name}': {reason}.", self.exercise.place)
        return Figure(plot, series, self._text(plot.alt, row).plain())

    def _fill(self, hole: Hole, row: int) -> Math:
        cells = self._cells(hole.formula, row)
        whole = hole.formula in self.variants[0]
        texts = [self._written([cell], whole, hole.places)[0] for cell in cells.flat]
        numbers = [number_math(text)._replace(plain=text.rjust(hole.width)) for text in texts]
        if cells.ndim == 0:
            return numbers[0]
        if cells.ndim == 1:
            column = grid_math([[number] for number in numbers]) if len(cells) <= 6 else None
            line = tuple_math(numbers, brackets=False)
            return Math((column or tuple_math(numbers)).latex, line.plain)
        return grid_math(
            [numbers[at : at + cells.shape[1]] for at in range(0, cells.size, cells.shape[1])]
        )

    def _table(self, names: Sequence[str], row: int) -> DataTable:
        first, header, columns = self.graph[names[0]], [], []
        for name in names:
            step, cells = self.graph[name], self.key[name].variant(row)
            if not cells.ndim or len(cells) != self.key[names[0]].shape[0]:
                raise ByhandError("a table needs lists of one length.", self.exercise.place)
            symbol = f"${self._symbol(name).latex}$"
            if cells.ndim == 1:
                header.append(Text(f"{step.label}, {symbol}" if step.label else symbol))
            else:
                pattern = f"${{{symbol[1:-1]}}}_{{i}}$"
                header += map(Text, numbered(step.columns, cells.shape[1], pattern))
            lines = cells.reshape(len(cells), -1).T
            columns += [self._written(line, name in self.variants[0]) for line in lines]
        count = len(columns[0])
        named = len(first.rows) == count > 1
        corner = "" if named else first.rows[0] if len(first.rows) == 1 else "Case"
        labels = first.rows if named else [str(case + 1) for case in range(count)]
        if "{i}" in corner:
            corner, labels = "", numbered(first.rows, count, "")
        return DataTable([Text(corner), *header], list(zip(labels, *columns, strict=True)))

    def _question(self, part: Part, row: int) -> Question:
        step = self.graph[part.name] if part.mode == "step" else Step(part.name)
        label = self._text(part.label, row) if part.label else Text(step.title)
        hint = part.hint or step.hint
        if part.mode != "step":
            return Question(part, part.mode, label, hint)
        shape = self._shapes[part.name]
        if np.prod(shape) > MAX_BOXES:
            raise ByhandError(f"'{part.name}' has more than {MAX_BOXES} boxes.", step.place)
        if step.kind == "choice":
            shown = options_shown(step, self.key[part.name].variant(row), self.variants[row])
            return Question(part, "choice", label, hint, options=[o.text for _, o in shown])
        rows = self._row_names(step, shape, row) if shape else ()
        columns = list(map(Text, numbered(step.columns, shape[1], "Column"))) if shape[1:] else ()
        symbol = None if _says_it_already(label, step.symbol) else self._symbol(part.name)
        return Question(part, "number", label, hint, symbol, shape, rows, columns)

    def _row_names(self, step: Step, shape: Shape, row: int) -> list[Text]:
        if step.each and not step.rows:
            among = self.key.compute(step.each[1])
            if len(among.shape) == 1:
                texts = (self._written([entry], False)[0] for entry in among.variant(row))
                return [Text(f"${self._symbol(step.each[0]).latex} = {text}$") for text in texts]
        return list(map(Text, numbered(step.rows, shape[0], "Row" if shape[1:] else "Entry")))

    def _answer(self, part: Part, row: int) -> Answer:
        if part.mode == "manual":
            return Answer([self._text(part.answer, row)] if part.answer else [])
        if part.mode == "formula":
            math = typeset(
                formula(part.answer), lambda n: symbol_of(n.name) if isinstance(n, Name) else None
            )
            return Answer([Text(f"${chr(FIRST_MARK)}$", (Math(math.latex, part.answer),))])
        step, cells = self.graph[part.name], self.key[part.name].variant(row)
        if step.kind == "choice":
            shown = options_shown(step, cells, self.variants[row])
            return Answer([Text(option.text) for place, option in shown if cells[place] != 0])
        centre, radius = (cells[..., row] for cells in self._bands[part.name][:2])
        low, high = centre - radius, centre + radius
        decimals = self.exercise.precision.decimals
        if part.tolerance:
            # The key as printed must itself pass, however tight the author's rule.
            decimals = max(decimals, ceil(-log10(max(float((high - low).min()), 1e-13))) + 1)
        return Answer([Text(rounded_text(c, decimals)[0]) for c in cells.flat], cells, low, high)


def _says_it_already(label: Text, symbol: str) -> bool:
    """Whether a label needs no symbol after it, as with DFFITS, F-ratio or Adjusted R²."""
    stem = re.sub(r"\\text\{(.*)\}$", r"\1", symbol.partition("_{\\text")[0])
    return not stem or re.search(rf"(?<!\w){re.escape(stem)}(?!\w)", label.source) is not None


def presenters(exercise: Exercise, variants: Sequence[Given]) -> list[tuple[Presenter, int]]:
    """For each variant, in order, the presenter that holds it and its row there."""
    found: dict[int, tuple[Presenter, int]] = {}
    for rows, presenter in in_even_batches(
        lambda rows: Presenter(exercise, [variants[row] for row in rows]), len(variants)
    ):
        found.update({at: (presenter, row) for row, at in enumerate(rows)})
    return [found[at] for at in range(len(variants))]
