"""Markdown and LaTeX as HTML and MathML, and as plain text. An author's HTML stays text."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML

from ..solutions.errors import ByhandError
from ..solutions.notation import GREEK
from .prose import FIRST_MARK, MARK, Text

MathWriter = Callable[[str, bool], str]
"""Turns LaTeX into markup. Its second argument says whether the formula has a line to itself."""

MAX_LATEX = 1500

_CONVERTER = LatexToMathML(fancy_error=False)
_OPEN, _BLOCK, _CLOSE = "\uf000", "\uf001", "\uf002"
_MATH = re.compile(f"([{_OPEN}{_BLOCK}])(.*?){_CLOSE}", re.DOTALL)
# Browsers would let the stop after a formula wrap onto a line of its own.
_BEFORE_PUNCTUATION = re.compile(f"{_OPEN}[^{_CLOSE}]*{_CLOSE}[.,;:?)]")
_NUMBER = re.compile(r"-?[0-9.]+")


@lru_cache(maxsize=8192)
def mathml(latex: str, display: bool = False) -> str:
    # The converter recurses, and crashes outright on thousands of levels.
    if len(latex) > MAX_LATEX and sum(map(latex.count, "{\\^_")) > MAX_LATEX:
        raise ByhandError(f"the LaTeX '{latex[:60]}' is too long.")
    try:
        return _CONVERTER.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise ByhandError(f"the LaTeX '{latex[:60]}' cannot be read ({error}).") from None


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


@lru_cache(maxsize=4096)
def _segments(source: str, inline: bool) -> list[str]:
    """HTML, a kind of mathematics, and its LaTeX, over and over."""
    source = re.sub(f"[{_OPEN}-{_CLOSE}]", "", source)
    marked = markdown().renderInline(source) if inline else markdown().render(source)
    return _MATH.split(_BEFORE_PUNCTUATION.sub(r'<span class="tied">\g<0></span>', marked))


def html(text: Text | str, math: MathWriter = mathml, *, inline: bool = True) -> Markup:
    """A label or sentence; or, if not `inline`, whole paragraphs."""
    text = Text(text) if isinstance(text, str) else text
    if inline and _NUMBER.fullmatch(text.source):
        return Markup(text.source.replace("-", "−"))
    return _filled(text, math, inline) if text.fills else _unchanging(text, math, inline)


def _filled(text: Text, math: MathWriter, inline: bool) -> Markup:
    segments, written = _segments(text.source, inline), []

    def in_prose(mark: re.Match[str]) -> str:
        fill = text.fills[ord(mark[0]) - FIRST_MARK]
        if ";" in fill.plain:
            return math(fill.latex, False)
        # Printed output keeps the hyphens that a program would print.
        return escape(
            fill.plain if "<code>" in mark.string else re.sub(r"(?<!e)-", "−", fill.plain)
        )

    def in_math(mark: re.Match[str]) -> str:
        return "{" + text.fills[ord(mark[0]) - FIRST_MARK].latex + "}"

    for at in range(0, len(segments), 3):
        written.append(MARK.sub(in_prose, segments[at]) if text.fills else segments[at])
        if at + 1 < len(segments):
            latex = MARK.sub(in_math, segments[at + 2]) if text.fills else segments[at + 2]
            written.append(math(latex.strip(), segments[at + 1] == _BLOCK))
    return Markup("".join(written))


_unchanging = lru_cache(maxsize=4096)(_filled)

_PLAIN = {
    "times": "×",
    "le": "≤",
    "ge": "≥",
    "ne": "≠",
    "sum": "Σ",
    "cdot": "·",
    "pm": "±",
    **GREEK,
}
_PLAIN |= {"qquad": "   ", "quad": "  ", "left": "", "right": "", "approx": "≈", "dots": "..."}
_PLAIN |= {"Lambda": "Λ", "Sigma": "Σ", "Delta": "Δ", "ldots": "...", "cdots": "..."}
_ACCENTS = {"bar": "-bar", "hat": "-hat"}


def _without_latex(latex: str) -> str:
    def command(match: re.Match[str]) -> str:
        name, inside = match[1], match[2]
        return f"sqrt({inside})" if name == "sqrt" else inside + _ACCENTS.get(name, "")

    latex = re.sub(r"\\([A-Za-z]+)", lambda match: _PLAIN.get(match[1], match[0]), latex)
    for _ in range(6):
        latex = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)", latex)
        latex = re.sub(r"\\(?!frac)([A-Za-z]+)\{([^{}]*)\}", command, latex)
        latex = re.sub(r"([_^])\{([^{}]*)\}", r"\1\2", latex)
    return re.sub(r"\\([,;! ])|\\(?=[_%])|[{}]", lambda match: " " if match[1] else "", latex)


@lru_cache(maxsize=4096)
def _plain_source(source: str) -> str:
    formulas = r"(?<!\\)\$\$?([^\s$](?:[^$]*[^\s$])?)\$\$?"
    text = re.sub(formulas, lambda match: _without_latex(match[1]), source)
    return re.sub(r"\\([\\`*_\[\]<>&$])", r"\1", text)


def plain(text: Text | str) -> str:
    """For a terminal, a comment or a spreadsheet, where LaTeX would be in the way."""
    text = Text(text) if isinstance(text, str) else text
    return text._replace(source=_plain_source(text.source)).plain()
