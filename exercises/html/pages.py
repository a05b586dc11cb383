"""The templates' environment, and the pieces that pages are put together from."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, lru_cache
from html import escape as as_html
from typing import Any

import msgspec
from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup, escape

from ...solutions.translation import cached_by_language, filled_in, spoken, tr, tr_count
from ...solutions.translation.numbers import printed_numbers
from ..present.formatting import points_text, printed_short
from ..present.plaintext import plain
from ..present.problem import Problem, Solution
from ..present.rules import precision_rule
from ..present.statement import DataFile
from ..records import Exercise, Form
from .assets import boxes_script, script, script_json, style_sheet, template_source
from .gaps import GAP, interleaved, named_gap
from .markup import html
from .problems import ProblemWriter

WRITER = ProblemWriter()


def _as_markup(translated: str, own: Sequence[str], values: Mapping[str, object]) -> Markup:
    """A template's `own` wording is markup already. A translation is text, as are the values."""
    text = translated if translated in own else str(escape(translated))
    return Markup(filled_in(text, {name: escape(value) for name, value in values.items()}))


def _sentence(message: str, /, **values: object) -> Markup:
    return _as_markup(tr(message), [message], values)


def _bold(text: object) -> Markup:
    return Markup(f"<b>{escape(text)}</b>")


def _counted_sentence(one: str, many: str, count: int | str, /, **values: object) -> Markup:
    return _as_markup(tr_count(one, many, count), (), values)


@cached_by_language(4096)
def _once(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """Most of a page is the same for the whole class, so those pieces are made once."""
    return macro(*arguments)


@cached_by_language(256)
def _each_once(
    macro: Callable[..., Markup], items: tuple[Hashable, ...], *rest: Hashable
) -> Markup:
    return Markup("".join([_once(macro, item, *rest) for item in items]))


def _filled(gapped: Markup, fillings: Sequence[str]) -> Markup:
    return Markup(interleaved(_between_gaps(gapped), fillings))


@lru_cache(maxsize=256)
def _between_gaps(gapped: Markup) -> list[str]:
    return str(gapped).split(GAP)


def key(problem: Problem, solution: Solution) -> Markup:
    """The parts, with the right answers in their boxes."""
    boxes = []
    for question in problem.questions:
        answer = solution.answers[question.part.name]
        if question.form is Form.NUMBER:
            for text, accepted in zip(answer.shown, answer.accepted, strict=True):
                value, accepted = as_html(printed_numbers(text.source)), as_html(accepted)
                boxes.append(f'<div class="value">{value} <small>{accepted}</small></div>')
            boxes.append("")
        elif question.form is not Form.MANUAL:
            texts = as_html(question.joint).join(map(html, answer.shown))
            boxes += f'<div class="value">{texts}</div>', ""
    return _filled(_each_once(pieces().gapped, problem.questions, False), boxes)


def question_boxes(problem: Problem, hints: bool) -> Markup:
    return _each_once(pieces().part_boxes, problem.questions, problem.exercise.id, hints)


def _part_details(exercise: Exercise) -> str:
    """As JSON, what the script must know of the few parts that are unusual; or nothing.

    That is whether a part is an interval, and what each former wording of an option has become.
    """
    found: dict[str, object] = {}
    for step in exercise.steps:
        if step.kind == "interval":
            found[step.name] = {"isInterval": True}
        elif step.options and (now := {old: o.text for o in step.options for old in o.former}):
            found[step.name] = {"reworded": now}
    return msgspec.json.encode(found).decode() if found else ""


def filters_of(writer: ProblemWriter) -> dict[str, Any]:
    return {
        "html": writer.sentence,
        "paragraphs": writer.paragraphs,
        "math": writer.formula,
        "blocks": lambda blocks: Markup(writer.blocks(blocks)),
        "statement": lambda problem: Markup(writer.statement(problem)),
        "worked": lambda problem, solution: Markup(writer.worked(problem, solution)),
    }


@cache
def environment() -> Environment:
    """Templates are ours alone; users' text reaches them only as escaped values."""
    found = Environment(
        loader=FunctionLoader(template_source),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        # There is next to nothing to fold, and looking for it is a third of compiling.
        optimized=False,
    )
    found.filters.update(
        **filters_of(WRITER),
        plain=plain,
        key=key,
        question_boxes=question_boxes,
        once=_once,
        each_once=_each_once,
        filled=_filled,
        short=printed_short,
        points=points_text,
        script_json=script_json,
    )
    found.tests.update(file=lambda block: isinstance(block, DataFile))
    helpers: dict[str, Any] = {
        "asset": cache(lambda name: Markup(template_source(name))),
        "style_sheet": style_sheet,
        "script": script,
        "boxes_script": boxes_script,
        "part_details": _part_details,
        "precision_rule": precision_rule,
        "gap_for": named_gap,
        "gap": Markup(GAP),
        "language": spoken,
        "tr": _sentence,
        "tr_count": _counted_sentence,
        "bold": _bold,
    }
    found.globals.update(helpers)
    return found


def render(template: str, **values: object) -> str:
    return environment().get_template(template).render(values)


@cache
def pieces() -> Any:
    """The macros of pieces.html."""
    return environment().get_template("pieces.html").module
