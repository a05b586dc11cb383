"""A named step of a calculation, and how one is written in YAML."""

import re
from collections.abc import Collection, Mapping
from typing import Any, Literal, get_args

from msgspec.structs import replace

from ..errors import ByhandError
from ..language.function_record import Function
from ..language.functions import FUNCTIONS, check_calls
from ..language.syntax import formula, in_quotes, is_name, names_in
from ..record import Record
from ..yamlfile.fields import Field

Kind = Literal["number", "count", "probability", "interval", "direction", "choice", "words"]
STATED_KINDS = get_args(Kind)[:-2]
"""The kinds that an author may state. The other two follow from how the step is written."""

MAX_FORMULAS = 50
_HOLE = re.compile(r"(?<![\w}^_])\{\{[^{}]*\}\}")
_ALL_OR_NONE = re.compile(r"(?i)(all|none|neither|both) of (the above|these|them|those)\b")


class Remark(Record, frozen=True):
    """A formula with a sentence: a wrong formula and its lesson, or a condition and its reason.

    When a mistake is followed into a later step, `made_in` is the title of its own.
    """

    formula: str
    say: str
    place: str = ""
    made_in: str = ""


class Option(Record, frozen=True):
    """`former` has the wordings that students were issued before this one, the first first."""

    text: str
    say: str = ""
    former: tuple[str, ...] = ()
    last: bool = False


class Step(Record, frozen=True):
    """`routes` are equivalent formulas; the first is the one that the worked solution shows.

    A choice's formula is a list of conditions, one for each option, and any that holds is right.
    The formulas in `also` give other keys, which need not equal the first.
    """

    name: str
    routes: tuple[str, ...] = ()
    each: tuple[str, str] | None = None
    kind: Kind = "number"
    label: str = ""
    symbol: str = ""
    hint: str = ""
    explain: str = ""
    quiet: bool = False
    valid: str = ""
    undefined: tuple[Remark, ...] = ()
    mistakes: tuple[Remark, ...] = ()
    options: tuple[Option, ...] = ()
    rows: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    place: str = ""
    rough_routes: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    tick: Literal["one", "all"] = "one"
    order: Literal["fixed", "any"] = "fixed"
    show: bool = True

    def inputs(self, text: str) -> tuple[str, ...]:
        """The steps and givens that one of this step's formulas reads."""
        if self.each is None:
            return names_in(text)
        entry, among = self.each
        return tuple(n for n in dict.fromkeys(names_in(text) + names_in(among)) if n != entry)

    @property
    def formulas(self) -> list[str]:
        """Every formula that it holds, right or wrong."""
        remarks = (remark.formula for remark in (*self.mistakes, *self.undefined))
        return list(
            filter(None, (*self.routes, *self.rough_routes, *self.also, self.valid, *remarks))
        )

    @property
    def title(self) -> str:
        """What the whole class calls the step, so any {{ value }} in its label is left out."""
        label = _HOLE.sub("…", self.label) if "{{" in self.label else self.label
        return label or self.name.replace("_", " ").capitalize()


STEP_KEYS = {
    "formula": "How the step is computed. The worked solution shows this formula.",
    "routes": "Other formulas for the same quantity that a student may follow.",
    "rough_routes": "Routes that magnify rounding. They are allowed for only at the precision "
    "that the sheet asks.",
    "also": "Formulas for other keys that are right too, such as Welch's t beside the pooled t.",
    "word": "In place of a formula: the word or short phrase that is right, or a list of them.",
    "order": "'any' takes the entries of a list in any order.",
    "tick": "'all' makes a choice one of ticking every option that is right.",
    "each": "'NAME in LIST': compute the formula once for each entry, giving a row for each.",
    "kind": "number, count (no rounding), probability (a p-value), interval ([lower, upper]) or "
    "direction (either sign is right).",
    "label": "What the step is called on the page.",
    "symbol": "Its symbol, in LaTeX.",
    "hint": "Help for a student who is stuck. It must not give the value.",
    "explain": "A sentence for the worked solution.",
    "quiet": "true leaves the step out of the worked solution.",
    "valid": "A condition that any sensible value meets. No marks follow from one that does not.",
    "undefined": "Cases, as 'when' and 'say', in which the quantity does not exist.",
    "mistakes": "Known wrong formulas, as 'formula' and 'say'.",
    "options": "Makes the step a choice: a list of 'text', 'when' and 'say'; or one word, such as "
    "'Case', to number the entries of a formula that is a list of conditions.",
    "rows": "Names for the rows of a list or matrix: one each, or one pattern such as 'Case'.",
    "columns": "Names for the columns of a matrix, in the same way.",
}
MISTAKE_KEYS = {
    "formula": "The wrong formula. It may use the step's own name for the right value.",
    "word": "In place of a formula, a wrong word.",
    "say": "One sentence that teaches without giving the value.",
}
UNDEFINED_KEYS = {"when": "The condition.", "say": "Why the quantity does not exist."}
OPTION_KEYS = {
    "text": "The option as the student sees it.",
    "when": "The condition under which it is right, or true. Without one it is always wrong.",
    "say": "What to tell a student who picks it wrongly.",
    "last": "true keeps it last when the options are shuffled.",
}


def read_formula(field: Field, functions: Mapping[str, Function] = FUNCTIONS) -> str:
    """A checked formula. A YAML list is a formula too: a list, or a matrix by rows."""
    text = _formula_text(field)
    try:
        check_calls(formula(text), functions)
    except ByhandError as error:
        shown = text if len(text) <= 70 else text[:67] + "..."
        raise field.error(
            f"in '{shown}': {error.message.rstrip('.')}.".replace("?.", "?")
        ) from None
    return text


def _formula_text(field: Field) -> str:
    if isinstance(field.content, list):
        return f"[{', '.join(map(_formula_text, field.content))}]"
    text = field.one_line()
    if not text:
        raise field.error(f"'{field.name}' needs a formula.")
    return {"true": "1", "false": "0"}.get(text.lower(), text)


def check_name(name: str, field: Field) -> None:
    if not is_name(name) or len(name) > 60:
        raise field.error(f"'{name}' cannot be a name; use letters, digits and underscores.")


def read_step(
    field: Field,
    base: Step | None = None,
    functions: Mapping[str, Function] = FUNCTIONS,
    keys: Collection[str] = STEP_KEYS,
) -> Step:
    """Read `name: formula` or its long form.

    Over a `base` of the same name, a new formula replaces the routes and mistakes that went with
    the old one and keeps the wording, and one of its own routes becomes the main one. Without a
    formula, routes and mistakes are added.
    """
    check_name(field.name, field)
    long_form = isinstance(field.content, dict)
    fields = field.mapping(keys) if long_form else {"formula": field}
    step = base or Step(field.name, place=field.place)
    if "formula" in fields:
        main = read_formula(fields["formula"], functions)
        if main in step.routes:
            step = replace(step, routes=tuple(dict.fromkeys((main, *step.routes))))
        else:
            step = replace(step, routes=(main,), rough_routes=(), also=(), mistakes=(), each=None)
        step = replace(step, place=fields["formula"].place)
    if "word" in fields:
        first, *others = (in_quotes(own.one_line()) for own in field.required("word").items())
        step = replace(step, routes=(first,), also=tuple(others), place=field.place)
    if "options" in fields:
        step = _with_options(step, fields["options"])
    changes: dict[str, Any] = {}
    for key, value in fields.items():
        if key in ("label", "symbol", "hint", "explain"):
            changes[key] = value.one_line()
        elif key in ("rows", "columns"):
            changes[key] = tuple(item.text() for item in value.items())
        elif key in ("routes", "rough_routes", "also"):
            changes[key] = (*getattr(step, key), *map(read_formula, value.items()))
        elif key == "mistakes":
            changes[key] = (*step.mistakes, *read_remarks(value, MISTAKE_KEYS))
        elif key == "undefined":
            changes[key] = read_remarks(value, UNDEFINED_KEYS)
        elif key in _READERS:
            changes[key] = _READERS[key](value)
    step = replace(step, **changes)
    if step.tick == "all" and step.kind != "choice":
        raise field.error("'tick' goes with 'options'.")
    if len(step.routes) + len(step.also) + len(step.mistakes) + len(step.undefined) > MAX_FORMULAS:
        raise field.error(f"a step may have at most {MAX_FORMULAS} routes and mistakes.")
    return step


def read_remarks(field: Field, keys: Mapping[str, str]) -> tuple[Remark, ...]:
    formula_key = next(iter(keys))
    return tuple(
        Remark(
            in_quotes(item.required("word").one_line())
            if "word" in item.mapping()
            else read_formula(item.required(formula_key)),
            item.required("say").one_line(),
            item.place,
        )
        for item in field.items()
        if item.mapping(keys)
    )


def _read_each(field: Field) -> tuple[str, str]:
    match = re.fullmatch(r"(\w+) in (.+)", field.text().strip())
    if not match:
        raise field.error("'each' needs the form 'delta in deltas'.")
    check_name(match[1], field)
    return match[1], read_formula(Field(match[2], field.source, field.line))


def _with_options(step: Step, field: Field) -> Step:
    if isinstance(field.content, str):
        return replace(step, kind="choice", options=(), rows=(field.text(),))
    options, conditions = [], []
    for item in field.items():
        fields = item.mapping(OPTION_KEYS) if isinstance(item.content, dict) else {}
        text = (item.required("text") if fields else item).one_line()
        if any(option.text == text for option in options):
            raise item.error(f"the option '{text}' is repeated.")
        last = fields["last"].flag() if "last" in fields else bool(_ALL_OR_NONE.match(text))
        options.append(Option(text, fields["say"].one_line() if "say" in fields else "", (), last))
        conditions.append(read_formula(fields["when"]) if "when" in fields else "0")
    if not 2 <= len(options) <= 26 or set(conditions) == {"0"}:
        raise field.error("a choice needs 2 to 26 options, at least one of them with a 'when'.")
    routes = (f"[{', '.join(conditions)}]",)
    return replace(step, kind="choice", options=tuple(options), routes=routes, place=field.place)


_READERS = {
    "each": _read_each,
    "kind": lambda field: field.one_of(STATED_KINDS),
    "tick": lambda field: field.one_of(("one", "all")),
    "order": lambda field: field.one_of(("fixed", "any")),
    "show": Field.flag,
    "quiet": Field.flag,
    "valid": read_formula,
}
