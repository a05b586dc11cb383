"""The HTML pages that are issued: a student's sheet and its worked solution."""

import base64
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, lru_cache
from html import escape as as_html
from typing import Any

import msgspec
from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup, escape

from ...solutions.translation import cached_by_language, filled_in, speaking, spoken, tr, tr_count
from ...solutions.translation.numbers import printed_numbers
from ...solutions.worked.notation import Math
from ..handouts.sheet_payload import Portable
from ..io.files import safe_name
from ..load.text import Text
from ..plots.figure import Figure
from ..present.formatting import points_text, printed_short
from ..present.plaintext import plain
from ..present.problem import Problem, Solution
from ..present.rules import precision_rule
from ..present.statement import DataFile, DataTable
from ..records import Enrolment, Exercise, Form, ProblemSet
from .assets import boxes_script, script, script_json, style_sheet, template_source
from .markup import chain_mathml, html, mathml
from .worked_steps import WorkingWriter, number_rows

GAP = "<!--gap-->"
_DISPLAYED = re.compile('<math display="block">(.*?)</math>', re.DOTALL)
_WIDE_SPACE = '<mspace width="2em"/>'


def _as_markup(translated: str, own: Sequence[str], values: Mapping[str, object]) -> Markup:
    """A template's `own` wording is markup already. A translation is text, as are the values."""
    text = translated if translated in own else str(escape(translated))
    return Markup(filled_in(text, {name: escape(value) for name, value in values.items()}))


def _sentence(message: str, /, **values: object) -> Markup:
    return _as_markup(tr(message), [message], values) if values else _fixed_sentence(message)


@cached_by_language(1024)
def _fixed_sentence(message: str) -> Markup:
    return _as_markup(tr(message), [message], {})


def _bold(text: object) -> Markup:
    return Markup(f"<b>{escape(text)}</b>")


def _counted_sentence(one: str, many: str, count: int | str, /, **values: object) -> Markup:
    return _as_markup(tr_count(one, many, count), (), values)


def _formula(math: Math) -> Markup:
    return Markup(mathml(math.latex))


@cached_by_language(256)
def _paragraphs(text: Text | str) -> Markup:
    """Formulas that share a line, set apart by a wide space, can wrap there on a narrow screen."""

    def wrapping(formula: re.Match[str]) -> str:
        pieces = formula[1].split(_WIDE_SPACE)
        # A space inside a fraction or a matrix leaves elements open before it.
        if len(pieces) < 2 or any(p.count("<m") != p.count("</m") + p.count("/>") for p in pieces):
            return formula[0]
        formulas = "".join(f'<math displaystyle="true">{piece}</math>' for piece in pieces)
        return f'<span class="chain apart">{formulas}</span>'

    page = html(text, inline=False)
    return Markup(_DISPLAYED.sub(wrapping, page)) if _WIDE_SPACE in page else page


@cached_by_language(4096)
def _once(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """Most of a page is the same for the whole class, so those pieces are made once."""
    return macro(*arguments)


@cached_by_language(256)
def _each_once(
    macro: Callable[..., Markup], items: tuple[Hashable, ...], *rest: Hashable
) -> Markup:
    return Markup("".join([_once(macro, item, *rest) for item in items]))


def interleaved(between_gaps: Sequence[str], fillings: Sequence[str]) -> str:
    """Put markup in the gaps, in order. There must be a filling for each."""
    pieces = [""] * (2 * len(fillings) + 1)
    pieces[::2], pieces[1::2] = between_gaps, fillings
    return "".join(pieces)


def _filled(gapped: Markup, fillings: Sequence[str]) -> Markup:
    return Markup(interleaved(_between_gaps(gapped), fillings))


@lru_cache(maxsize=256)
def _between_gaps(gapped: Markup) -> list[str]:
    return str(gapped).split(GAP)


def _key_boxes(problem: Problem, solution: Solution) -> list[str]:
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
    return boxes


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


def data_url(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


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
        html=html,
        paragraphs=_paragraphs,
        plain=plain,
        math=_formula,
        working=WorkingWriter(html, _formula, chain_mathml),
        once=_once,
        each_once=_each_once,
        rows=number_rows,
        filled=_filled,
        short=printed_short,
        points=points_text,
        script_json=script_json,
        download=lambda file: data_url(file.csv.encode(), "text/csv"),
        drawn=lambda figure: data_url(figure.image("svg"), "image/svg+xml"),
    )
    found.tests.update(
        passage=lambda block: isinstance(block, Text),
        figure=lambda block: isinstance(block, Figure),
        table=lambda block: isinstance(block, DataTable),
        file=lambda block: isinstance(block, DataFile),
    )
    helpers: dict[str, Any] = {
        "asset": cache(lambda name: Markup(template_source(name))),
        "style_sheet": style_sheet,
        "script": script,
        "boxes_script": boxes_script,
        "part_details": _part_details,
        "precision_rule": precision_rule,
        "key_boxes": _key_boxes,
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


def _render_file(template: str, **values: object) -> bytes:
    """Encoded piece by piece: one rare sign would make the whole page take four bytes a letter."""
    pieces = environment().get_template(template).generate(values)
    return b"".join([piece.encode("utf-8", "replace") for piece in pieces])


def answers_file_name(problem_set: ProblemSet, enrolment: Enrolment) -> str:
    return f"{safe_name(problem_set.id)}-{safe_name(enrolment.student.id)}.yaml"


def sheet_page(
    problem_set: ProblemSet,
    enrolment: Enrolment,
    problems: Sequence[Problem],
    portable: Portable,
    lookups: Mapping[str, object] | None,
) -> bytes:
    with speaking(problem_set.language):
        return _render_file(
            "sheet.html",
            set=problem_set,
            enrolment=enrolment,
            problems=problems,
            portable=portable,
            lookups=lookups,
            file_name=answers_file_name(problem_set, enrolment),
        )


def solution_page(
    problem_set: ProblemSet, enrolment: Enrolment, solved: Sequence[tuple[Problem, Solution]]
) -> bytes:
    with speaking(problem_set.language):
        return _render_file("solution.html", set=problem_set, enrolment=enrolment, solved=solved)
