"""Each part as one student is asked it: its label, its options and the names of its boxes."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from ...solutions.errors import ByhandError, listed
from ...solutions.language.syntax import Name
from ...solutions.language.value import Shape
from ...solutions.steps.meaning import levels_behind
from ...solutions.steps.step import Step
from ...solutions.translation import tr
from ...solutions.worked.notation import Math, symbol_of
from ..load.text import Text, inert, wording_of
from ..part_bands import PartBands
from ..records import Form, Given, Part
from .rules import part_rule
from .statement import TextFiller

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


class Asker:
    """Questions for the batch of variants whose texts `filler` fills."""

    def __init__(self, filler: TextFiller, variants: Sequence[Given]) -> None:
        self.exercise, self.graph, self.key = filler.exercise, filler.graph, filler.key
        self._filler, self._variants = filler, variants
        steps = self.exercise.steps
        self._levels = {step.name: levels_behind(self.graph, Name(step.name)) for step in steps}
        self.worded_steps = {s.name for s in steps if any("{{" in text for text in wording_of(s))}
        """The steps whose wording holds values, and so differs from student to student."""
        self.with_named_rows = {s.name for s in steps if self._levels[s.name] or _names_rows(s)}
        self._asked = [self._question(part, 0) for part in self.exercise.parts]
        self._varying = [at for at, question in enumerate(self._asked) if self._varies(question)]

    @cached_property
    def part_bands(self) -> PartBands:
        return PartBands(self.exercise, self._variants)

    def questions(self, row: int) -> tuple[Question, ...]:
        questions = list(self._asked)
        for place in self._varying:
            questions[place] = self._question(questions[place].part, row)
        return tuple(questions)

    def step_as_shown(self, step: Step, row: int) -> Step:
        if step.name not in self.worded_steps:
            return step
        label, explain = (self._filler.markdown(text, row) for text in (step.label, step.explain))
        return replace(step, label=label, explain=explain)

    def _varies(self, question: Question) -> bool:
        part = question.part
        has_own_rows = question.rows and (self.graph[part.name].each or self._levels[part.name])
        is_worded = part.name in self.worded_steps or "{{" in part.hint
        return bool(question.label.fills or question.options or has_own_rows or is_worded)

    def _question(self, part: Part, row: int) -> Question:
        step = self.graph[part.name] if part.mode == "step" else Step(part.name)
        form, title = self.exercise.form(part), self.step_as_shown(step, row).title
        label = self._filler.sentence(part.label, row) if part.label else Text(title)
        hint = self._filler.markdown(part.hint or step.hint, row)
        question = Question(
            part, form, label, hint, own_rule=part_rule(part, step, self.exercise.precision)
        )
        if part.mode != "step":
            return question
        # Only the shape is wanted here. Exact values are quicker for one variant, floats for many.
        shape = (self.key if len(self._variants) == 1 else self.part_bands.true)[part.name].shape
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
        rows = self.row_names(step, shape, row) if shape else ()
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

    def row_names(self, step: Step, shape: Shape, row: int) -> list[str]:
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
            if step.name not in self.exercise.asked:
                return groups
            message = (
                f"'{step.name}' has its groups in the order {listed(groups)}, but its 'rows' name "
                "them in another. Leave 'rows' out, or give the function the order that you want."
            )
            raise ByhandError(message, step.place)
        return names if step.rows else groups


def _names_rows(step: Step) -> bool:
    """A single word, such as Case, only numbers them."""
    return len(step.rows) > 1 or any("{{" in text for text in step.rows)


@lru_cache(maxsize=1024)
def _says_it_already(label: str, symbol: str) -> bool:
    """Whether a label needs no symbol after it, as with DFFITS, F-ratio or Adjusted R²."""
    stem = re.sub(r"\\text\{(.*)\}$", r"\1", symbol.partition("_{\\text")[0])
    return not stem or re.search(rf"(?<!\w){re.escape(stem)}(?!\w)", label) is not None
