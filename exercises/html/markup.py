"""Markdown and LaTeX as HTML and MathML. An author's HTML stays text."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from ...solutions.signs import with_minus_signs
from ...solutions.translation import cached_by_language
from ...solutions.translation.numbers import printed_numbers
from ...solutions.worked.notation import Math
from ...solutions.worked.steps import Line
from ..load.text import FIRST_MARK, MARK, Text
from .mathml import mathml
from .stencils import StencilConverter

MathWriter = Callable[[str, bool], str]
"""Turns LaTeX into markup. Its second argument says whether the formula has a line to itself."""

# The empty group gives a link's leading = the spacing of a relation.
LINK_STYLE = r"\displaystyle {}"

_OPEN, _BLOCK, _CLOSE = "\uf000", "\uf001", "\uf002"
_MATH = re.compile(f"([{_OPEN}{_BLOCK}])(.*?){_CLOSE}", re.DOTALL)
# Browsers would let the stop after a formula wrap onto a line of its own.
_BEFORE_PUNCTUATION = re.compile(f"{_OPEN}[^{_CLOSE}]*{_CLOSE}[.,;:?)]")
_CODE = "code"
_NUMBER = re.compile(r"-?[0-9.]+")


_links = StencilConverter(lambda latex: mathml(LINK_STYLE + latex))


def chain_mathml(links: Line, joint: str = "") -> str:
    """Each link is its own element, so that a long chain wraps on a narrow screen."""
    return joint.join(_links(links))


@cache
def markdown() -> Any:
    """The parser. Images are off, so that a page needs no network and reads no files."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def marked(opening: str) -> Callable[..., str]:
        return lambda _, tokens, at, *__: f"{opening}{tokens[at].content}{_CLOSE}"

    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, double_inline=True)
    parser.add_render_rule("math_inline", marked(_OPEN))
    parser.add_render_rule("math_inline_double", marked(_BLOCK))
    parser.add_render_rule("math_block", marked(_BLOCK))
    return parser


class _Gap(NamedTuple):
    """A stretch with marks in it: the text between them, and which holes they are."""

    kind: str
    pieces: list[str]
    holes: list[int]


@cached_by_language(4096)
def _converted(source: str, math: MathWriter, inline: bool) -> list[str | _Gap]:
    """HTML with all that is the same for every student already written."""
    source = re.sub(f"[{_OPEN}-{_CLOSE}]", "", source)
    marked = markdown().renderInline(source) if inline else markdown().render(source)
    if math is mathml:
        marked = _BEFORE_PUNCTUATION.sub(r'<span class="tied">\g<0></span>', marked)
    first, *rest = _MATH.split(marked)
    stretches = [("", first)]
    for kind, latex, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        stretches += [(kind, latex.strip()), ("", after)]
    found: list[str | _Gap] = []
    for kind, text in stretches:
        if holes := [ord(mark) - FIRST_MARK for mark in MARK.findall(text)]:
            found.append(_Gap(kind or _CODE * ("<code" in text), MARK.split(text), holes))
        else:
            found.append(math(text, kind == _BLOCK) if kind else text)
    return found


@cached_by_language(1024)
def html(text: Text | str, math: MathWriter = mathml, *, inline: bool = True) -> Markup:
    """A label or sentence; or, if not `inline`, whole paragraphs."""
    source, fills = (text, ()) if isinstance(text, str) else text
    if inline and _NUMBER.fullmatch(source):
        return Markup(printed_numbers(source))
    stretches = _converted(source, math, inline)
    return Markup(
        "".join([s if isinstance(s, str) else _filled(s, fills, math) for s in stretches])
    )


def _filled(gap: _Gap, fills: Sequence[Math], math: MathWriter) -> str:
    kind, written = gap.kind, gap.pieces[0]
    for hole, after in zip(gap.holes, gap.pieces[1:], strict=True):
        latex, text, _ = fills[hole] if hole < len(fills) else Math("", "")
        if kind in (_OPEN, _BLOCK):
            written += f"{{{latex}}}{after}"
        elif ";" in text and latex.startswith(r"\begin"):
            written += str(math(latex, False)) + after
        else:
            # Printed output keeps the hyphens and points that a program would print.
            show = with_minus_signs if latex.startswith(r"\text") else printed_numbers
            written += str(escape(text if kind == _CODE else show(text))) + after
    return math(written, kind == _BLOCK) if kind in (_OPEN, _BLOCK) else written
