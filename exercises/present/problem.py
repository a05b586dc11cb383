"""A variant as a reader meets it, in no particular format: the problem, and its solution."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil, log10
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...solutions.exact.decimals import rounded_text
from ...solutions.exact.key import Key
from ...solutions.language.syntax import Name, formula
from ...solutions.language.value import Array, by_variant, in_even_batches
from ...solutions.rounding.bands import Band
from ...solutions.steps.step import Step
from ...solutions.translation import tr
from ...solutions.translation.numbers import printed_numbers
from ...solutions.worked.notation import Math, symbol_of, typeset
from ...solutions.worked.numbers import Numerals
from ...solutions.worked.steps import WorkedStep, worked_steps
from ...solutions.worked.substitution import with_values
from ..handouts.check_table import Lookups
from ..load.text import FIRST_MARK, Text, inert
from ..part_bands import PartBands
from ..records import Exercise, Form, Given, Part
from .formatting import range_text
from .plaintext import plain
from .questions import Asker, Question
from .statement import Block, TextFiller


class Problem(NamedTuple):
    exercise: Exercise
    given: Given
    statement: Sequence[Block]
    questions: tuple[Question, ...]

    @property
    def has_numbers(self) -> bool:
        return any(question.form is Form.NUMBER for question in self.questions)


class Answer(Struct, frozen=True, gc=False):
    """A part's key. `shown` has a text for each box, or each right option, or the model answer.

    A number also has its `exact` cells, and the two ends of each box's band. `others` are the
    further keys that are right too.
    """

    shown: Sequence[Text]
    exact: Array | None = None
    low: Sequence[float] = ()
    high: Sequence[float] = ()
    others: Sequence["Answer"] = ()

    @property
    def accepted(self) -> list[str]:
        """What else each box takes, as text: its band, and any other keys."""
        bands = list(map(range_text, self.low, self.high))
        for other in self.others:
            keys = (printed_numbers(text.source) for text in other.shown)
            bands = [
                f"{own}; {tr('or')} {key}".removeprefix("; ")
                for own, key in zip(bands, keys, strict=False)
            ]
        return bands


class Solution(NamedTuple):
    steps: Sequence[WorkedStep]
    answers: dict[str, Answer]
    conclusion: Sequence[Block]


class Presenter:
    """Problems and solutions for a batch of variants whose givens agree in shape."""

    def __init__(self, exercise: Exercise, variants: Sequence[Given]) -> None:
        self.exercise, self.variants, self.graph = exercise, variants, exercise.graph
        self.key = Key.of(self.graph, variants, traced=True)
        self._filler = TextFiller(exercise, self.key)
        self._numerals = Numerals(exercise.precision.decimals, len(variants), exercise.words)
        self._asker = Asker(self._filler, variants)
        # Done now, so that a batch that has to be split is found out before it is used.
        self._filler.statement(0)
        self._filler.blocks(exercise.conclusion, 0)

    @property
    def part_bands(self) -> PartBands:
        return self._asker.part_bands

    @cached_property
    def lookups(self) -> Lookups:
        return Lookups(self.part_bands)

    @cached_property
    def _worked(self) -> list[Sequence[WorkedStep]]:
        return worked_steps(self.key, self.exercise.asked, self._numerals)

    @cached_property
    def _answers(self) -> dict[str, list[Answer]]:
        return {part.name: self.answers_to(part) for part in self.exercise.parts}

    def problem(self, row: int) -> Problem:
        statement, questions = self._filler.statement(row), self._asker.questions(row)
        return Problem(self.exercise, self.variants[row], statement, questions)

    def answers(self, row: int) -> dict[str, Answer]:
        return {name: answers[row] for name, answers in self._answers.items()}

    def solution(self, row: int) -> Solution:
        conclusion, steps = self._filler.blocks(self.exercise.conclusion, row), self._worked[row]
        if personal := self._asker.worded_steps | self._asker.with_named_rows:
            steps = [self._as_shown(w, row) if w.step.name in personal else w for w in steps]
        return Solution(steps, self.answers(row), conclusion)

    def _as_shown(self, work: WorkedStep, row: int) -> WorkedStep:
        table, shape = work.table, self.key[work.step.name].shape
        if table and shape and not table.totals and work.step.name in self._asker.with_named_rows:
            # The number stays, since the formulas above the table use it as an index.
            names = self._asker.row_names(work.step, shape, row)
            pairs = zip(table.rows, map(plain, names), strict=False)
            table = replace(table, rows=[(f"{at}: {name}", *cells) for (at, *cells), name in pairs])
        return replace(work, step=self._asker.step_as_shown(work.step, row), table=table)

    def answers_to(self, part: Part) -> list[Answer]:
        rows = range(len(self.variants))
        match self.exercise.form(part):
            case Form.NUMBER:
                return self._with_others(part, self._numbers(part))
            case Form.WORD:
                return [self._right_words(self.graph[part.name], row) for row in rows]
            case Form.CHOICE | Form.TICKS:
                return [self._right_options(self.graph[part.name], row) for row in rows]
            case Form.FORMULA:
                return [self._formula(part, row) for row in rows]
            case Form.MANUAL:
                models = [part.answer] if part.answer else []
                return [Answer([self._filler.sentence(m, row) for m in models]) for row in rows]

    @cached_property
    def _others(self) -> list["Presenter"]:
        return [Presenter(own, self.variants) for own in self.exercise.alternatives()]

    def _with_others(self, part: Part, answers: list[Answer]) -> list[Answer]:
        for other in self._others:
            pairs = zip(answers, other._numbers(part), strict=True)
            answers = [
                own if own.shown == its.shown else replace(own, others=[*own.others, its])
                for own, its in pairs
            ]
        return answers

    def _right_words(self, step: Step, row: int) -> Answer:
        words = (self._filler.cells(text, row).item() for text in (step.name, *step.also))
        return Answer([Text(inert(word)) for word in dict.fromkeys(map(self._filler.word, words))])

    def _numbers(self, part: Part) -> list[Answer]:
        rows = range(len(self.variants))
        value, band = self.key[part.name], self.part_bands.band(part.name)
        low, high = (by_variant(band.centre + side * band.radius).T.tolist() for side in (-1, 1))
        if part.tolerance or part.name in dict(self.exercise.precision.part_figures):
            texts = [self._within_tolerance(value.variant(row), band, row) for row in rows]
        else:
            texts = self._numerals.texts(value.cells)
        return [
            Answer(list(map(Text, texts[row])), value.variant(row), low[row], high[row])
            for row in rows
        ]

    def _formula(self, part: Part, row: int) -> Answer:
        decimals = self._numerals.decimals
        values = {
            n: rounded_text(self.key[n].variant(row).item(), decimals)[0] for n in part.values_used
        }
        tree = with_values(formula(part.answer), values)
        math = typeset(tree, lambda n: symbol_of(n.name) if isinstance(n, Name) else None)
        fill = Math(rf"\displaystyle {math.latex}", math.plain if values else part.answer)
        return Answer([Text(f"${chr(FIRST_MARK)}$", (fill,))])

    def _right_options(self, step: Step, row: int) -> Answer:
        holds = self.key[step.name].variant(row)
        shown = self.part_bands.options(step.name, row)
        return Answer([Text(option.text) for place, option in shown if holds[place] != 0])

    def _within_tolerance(self, cells: Array, band: Band, row: int) -> list[str]:
        """The key as printed must itself pass, however tight its band is."""
        needed = ceil(-log10(max(float(band.radius[..., row].min()), 1e-13))) + 1
        return [rounded_text(c, max(self._numerals.decimals, needed))[0] for c in cells.flat]


def presenters(exercise: Exercise, variants: Sequence[Given]) -> list[tuple[Presenter, int]]:
    """For each variant, in order, the presenter that holds it and its row there."""
    found: dict[int, tuple[Presenter, int]] = {}
    for rows, presenter in in_even_batches(
        lambda rows: Presenter(exercise, [variants[row] for row in rows]), len(variants)
    ):
        found.update({at: (presenter, row) for row, at in enumerate(rows)})
    return [found[at] for at in range(len(variants))]
