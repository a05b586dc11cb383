"""A variant as a reader meets it, in no particular format: the problem, and its solution."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import ceil, log10, prod
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...solutions.errors import ByhandError, listed
from ...solutions.exact.decimals import rounded_text
from ...solutions.exact.key import Key
from ...solutions.language.syntax import Name, formula
from ...solutions.language.value import Array, Shape, by_variant, in_even_batches
from ...solutions.rounding.bands import Band
from ...solutions.steps.meaning import levels_behind
from ...solutions.steps.step import Step
from ...solutions.translation import tr
from ...solutions.translation.numbers import printed_numbers
from ...solutions.worked.notation import Math, symbol_of, typeset
from ...solutions.worked.numbers import Numerals
from ...solutions.worked.steps import WorkedStep, worked_steps
from ...solutions.worked.substitution import with_values
from ..handouts.check_table import Lookups
from ..load.text import FIRST_MARK, Text, inert, wording_of
from ..part_bands import PartBands
from ..records import Exercise, Form, Given, Part
from .formatting import range_text
from .rules import part_rule
from .statement import Block, TextFiller

MAX_BOXES = 200


class Question(Struct, frozen=True, cache_hash=True):
    """One part as it is asked. `rows` and `columns` name a number's boxes."""

    part: Part
    form: Form
    label: Text
    hint: str = ""
    symbol: Math | None = None
    shape: Shape = ()
    rows: tuple[Text, ...] = ()
    columns: tuple[Text, ...] = ()
    options: tuple[str, ...] = ()
    own_rule: str = ""
    either_sign: bool = False
    any_order: bool = False

    @property
    def joint(self) -> str:
        """What stands between the texts of its key."""
        return "; " if self.form is Form.TICKS else f", {tr('or')} "

    @property
    def rule(self) -> str:
        """How to answer, where the exercise's own rule on precision is not all there is."""
        rules = [
            tr("either sign") * self.either_sign,
            tr("in any order") * self.any_order,
            self.own_rule,
        ]
        return "; ".join(filter(None, rules))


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
        self._levels = {name: levels_behind(self.graph, Name(name)) for name in exercise.asked}
        self._asked = [self._question(part, 0) for part in exercise.parts]
        self._varying = [at for at, question in enumerate(self._asked) if self._varies(question)]
        # Done now, so that a batch that has to be split is found out before it is used.
        self._filler.statement(0)
        self._filler.blocks(exercise.conclusion, 0)

    @cached_property
    def part_bands(self) -> PartBands:
        return PartBands(self.exercise, self.variants)

    @cached_property
    def lookups(self) -> Lookups:
        return Lookups(self.part_bands)

    @cached_property
    def _worked(self) -> list[Sequence[WorkedStep]]:
        return worked_steps(self.key, self.exercise.asked, self._numerals)

    @cached_property
    def _answers(self) -> dict[str, list[Answer]]:
        return {part.name: self._answers_to(part) for part in self.exercise.parts}

    def problem(self, row: int) -> Problem:
        questions = list(self._asked)
        for place in self._varying:
            questions[place] = self._question(questions[place].part, row)
        statement = self._filler.statement(row)
        return Problem(self.exercise, self.variants[row], statement, tuple(questions))

    def answers(self, row: int) -> dict[str, Answer]:
        return {name: answers[row] for name, answers in self._answers.items()}

    def solution(self, row: int) -> Solution:
        conclusion, steps = self._filler.blocks(self.exercise.conclusion, row), self._worked[row]
        if self._worded_steps:
            steps = [replace(work, step=self._step_as_shown(work.step, row)) for work in steps]
        return Solution(steps, self.answers(row), conclusion)

    @cached_property
    def _worded_steps(self) -> set[str]:
        """The steps whose wording holds values, and so differs from student to student."""
        return {s.name for s in self.exercise.steps if any("{{" in text for text in wording_of(s))}

    def _step_as_shown(self, step: Step, row: int) -> Step:
        if step.name not in self._worded_steps:
            return step
        label, explain = (self._filler.markdown(text, row) for text in (step.label, step.explain))
        return replace(step, label=label, explain=explain)

    def _varies(self, question: Question) -> bool:
        part = question.part
        has_own_rows = question.rows and (self.graph[part.name].each or self._levels[part.name])
        is_worded = part.name in self._worded_steps or "{{" in part.hint
        return bool(question.label.fills or question.options or has_own_rows or is_worded)

    def _question(self, part: Part, row: int) -> Question:
        step = self.graph[part.name] if part.mode == "step" else Step(part.name)
        form, title = self.exercise.form(part), self._step_as_shown(step, row).title
        label = self._filler.sentence(part.label, row) if part.label else Text(title)
        hint = self._filler.markdown(part.hint or step.hint, row)
        question = Question(
            part, form, label, hint, own_rule=part_rule(part, step, self.exercise.precision)
        )
        if part.mode != "step":
            return question
        # Only the shape is wanted here. Exact values are quicker for one variant, floats for many.
        shape = (self.key if len(self.variants) == 1 else self.part_bands.true)[part.name].shape
        if prod(shape) > MAX_BOXES:
            raise ByhandError(f"'{part.name}' has more than {MAX_BOXES} boxes.", step.place)
        if step.kind == "choice":
            options = self.part_bands.options(part.name, row)
            return replace(question, options=tuple(option.text for _, option in options))
        if form is Form.WORD:
            if shape:
                message = f"'{part.name}' is a list of words; ask for it with 'tick: all'."
                raise ByhandError(message, step.place)
            return question
        rows = self._row_names(step, shape, row) if shape else ()
        columns = self._filler.names(step.columns, shape[1], tr("Column"), row) if shape[1:] else ()
        return replace(
            question,
            symbol=None
            if _says_it_already(label.source, step.symbol)
            else symbol_of(part.name, step),
            shape=shape,
            rows=tuple(map(Text, rows)),
            columns=tuple(map(Text, columns)),
            either_sign=step.kind == "direction",
            any_order=step.order == "any" and len(shape) == 1,
        )

    def _row_names(self, step: Step, shape: Shape, row: int) -> list[str]:
        among = self._filler.cells(step.each[1], row) if step.each and not step.rows else None
        if step.each and among is not None and among.ndim == 1:
            if isinstance(among[0], str):
                return [inert(self._filler.word(name)) for name in among]
            symbol = self._filler.symbol(step.each[0]).latex
            return [f"${symbol} = {self._filler.written([entry], False)[0]}$" for entry in among]
        if step.kind == "interval" and not step.rows:
            return [tr("Lower end"), tr("Upper end")]
        stem = tr("Row") if shape[1:] else tr("Entry")
        names = self._filler.names(step.rows, shape[0], stem, row)
        if not (levels := self._levels.get(step.name)) or shape[1:]:
            return names
        if (cells := self._filler.cells(levels, row)).shape != shape:
            return names
        hole = f"{{{{ {levels} }}}}"
        groups = self._filler.names([hole], len(cells), stem, row)
        if step.rows and names != groups and sorted(names) == sorted(groups):
            message = (
                f"'{step.name}' has its groups in the order {listed(groups)}, but its 'rows' name "
                "them in another. Leave 'rows' out, or give the function the order that you want."
            )
            raise ByhandError(message, step.place)
        return names if step.rows else groups

    def _answers_to(self, part: Part) -> list[Answer]:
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


@lru_cache(maxsize=1024)
def _says_it_already(label: str, symbol: str) -> bool:
    """Whether a label needs no symbol after it, as with DFFITS, F-ratio or Adjusted R²."""
    stem = re.sub(r"\\text\{(.*)\}$", r"\1", symbol.partition("_{\\text")[0])
    return not stem or re.search(rf"(?<!\w){re.escape(stem)}(?!\w)", label) is not None


def presenters(exercise: Exercise, variants: Sequence[Given]) -> list[tuple[Presenter, int]]:
    """For each variant, in order, the presenter that holds it and its row there."""
    found: dict[int, tuple[Presenter, int]] = {}
    for rows, presenter in in_even_batches(
        lambda rows: Presenter(exercise, [variants[row] for row in rows]), len(variants)
    ):
        found.update({at: (presenter, row) for row, at in enumerate(rows)})
    return [found[at] for at in range(len(variants))]
