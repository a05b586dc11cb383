"""LaTeX as Typst mathematics, by way of the MathML that the HTML pages show.

Going through MathML means that both formats accept the same LaTeX, and that nothing an author
wrote reaches Typst except as a number, a single letter, an escaped character or a string.
"""

import re
from collections.abc import Callable, Iterable
from xml.etree.ElementTree import Element

from ...solutions.translation import cached_by_language
from ..html.mathml import mathml, tree
from ..html.stencils import StencilConverter
from .literals import string

_SIGNS = "=+−×≈∑"
_BARE = re.compile(rf"[A-Za-z{_SIGNS}]|[0-9]+(?:\.[0-9]+)?")
_INVISIBLE = re.compile("[\u2061-\u2064]")

_OPENING, _CLOSING = "([{|‖⟨⌊⌈", ")]}|‖⟩⌋⌉"
_ACCENTS = dict.fromkeys("ˆ^\u0302", "hat") | dict.fromkeys("˜~\u0303", "tilde")
_ACCENTS |= {"¯": "macron", "˙": "dot", "¨": "dot.double", "ˇ": "caron", "˘": "breve"}
_ACCENTS |= {"´": "acute", "`": "grave", "→": "arrow", "\u20d7": "arrow", "⏞": "overbrace"}
_ACCENTS |= dict.fromkeys("\u0332\u0305‾_", "overline")
_UNDER = dict.fromkeys("\u0332_", "underline") | {"⏟": "underbrace"}
_SIZES = {"true": "display", "false": "inline"}
_SCRIPTS = {"msub": "b", "msup": "t", "msubsup": "bt"}
_LIMITS = {"munder": "b", "mover": "t", "munderover": "bt"}


@cached_by_language(4096)
def equation(latex: str) -> str:
    """What goes between Typst's dollar signs."""
    return _argument(tree(mathml(latex, True)))


filled_equations = StencilConverter(equation, with_comma='"{}"')


def _characters(text: str) -> str:
    if _BARE.fullmatch(text):
        return text
    return f"\\u{{{ord(text):x}}}" if len(text) == 1 else string(text)


def _is_fence(node: Element, signs: str) -> bool:
    sign = _INVISIBLE.sub("", node.text or "")
    return node.tag == "mo" and sign in signs and node.get("stretchy") != "false"


def _row(nodes: Iterable[Element]) -> str:
    written, starting = [], True
    for node in nodes:
        # Typst has no invisible groups, and would space the sign of {-2} as a subtraction.
        sign = starting and node.tag == "mo" and node.text in ("−", "+")
        written.append(f'class("normal", {_node(node)})' if sign else _node(node))
        starting = node.tag == "mtext" and (node.text or "")[-1:].isspace()
    return in_a_row(filter(None, written))


def in_a_row(pieces: Iterable[str]) -> str:
    """An empty comment parts two symbols. A space would too, but is printed beside a word."""
    row = ""
    for piece in pieces:
        row += piece if not row or row[-1] in _SIGNS or piece[0] in _SIGNS else f"/**/{piece}"
    return row


def _argument(node: Element) -> str:
    return _node(node) or '""'


def _group(node: Element) -> str:
    inside = _row(node)
    fenced = len(node) > 1 and _is_fence(node[0], _OPENING) and _is_fence(node[-1], _CLOSING)
    return f"lr({inside})" if fenced and inside else inside


def _identifier(node: Element) -> str:
    text = node.text or ""
    if len(text) > 1:
        return f"op({string(text)})" if text.isascii() else string(text)
    upright = text and node.get("mathvariant") == "normal"
    return f"upright({_characters(text)})" if upright else text and _characters(text)


def _operator(node: Element) -> str:
    text = _INVISIBLE.sub("", node.text or "")
    if len(text) > 1 and text.isalpha():
        return f"op({string(text)})"
    return " ".join(map(_characters, text))


def _words(node: Element) -> str:
    text = string("".join(node.itertext()).replace("\xa0", " "))
    style = {"b": "bold", "i": "italic", "code": "mono"}.get(node[0].tag) if len(node) else None
    return f"{style}({text})" if style else text


def _space(node: Element) -> str:
    width = re.fullmatch(r"-?[0-9.]+em", node.get("width", ""))
    return f"#h({float(width[0][:-2]):.3f}em)" if width else ""


def _fraction(node: Element) -> str:
    top, bottom = map(_argument, node)
    if node.get("linethickness") == "0":
        return f"vec(delim: #none, {top}, {bottom})"
    return f"frac({top}, {bottom})"


def _scripts(node: Element) -> str:
    base, *scripts = node
    mark = scripts[0].text or "" if scripts[0].tag == "mo" else ""
    if accent := {"mover": _ACCENTS, "munder": _UNDER}.get(node.tag, {}).get(mark):
        return f"{accent}({_argument(base)})"
    # Left to itself, Typst puts a sum's limits beside it in a sentence and under it in a display.
    stacked = node.tag in _LIMITS and base.text not in ("∑", "∏")
    inside = f"limits({_argument(base)})" if stacked else _argument(base)
    corners = (
        f"tr: primes(#{'′″‴'.index(script.text) + 1})"
        if script.text in ("′", "″", "‴") and corner == "t"
        else f"{corner}: {_argument(script)}"
        for corner, script in zip((_SCRIPTS | _LIMITS)[node.tag], scripts, strict=True)
    )
    return f"attach({inside}, {', '.join(corners)})"


def _table(node: Element) -> str:
    rows = [[_argument(cell) for cell in row] or ['""'] for row in node]
    if not rows:
        return ""
    if node.get("displaystyle") == "true":
        lines = (" & ".join(f"display({cell})" for cell in row) for row in rows)
        return f"mat(delim: #none, row-gap: #0.6em, {' ; '.join(lines)})"
    left = "text-align: left" in node[0][0].get("style", "") if len(node[0]) else False
    cells = " ; ".join(map(", ".join, rows))
    return f"display(mat(delim: #none, {'align: #left, ' * left}{cells}))"


def _enclosed(node: Element) -> str:
    inside = _row(node) or '""'
    if "strike" in node.get("notation", ""):
        return f"cancel({inside})"
    return f"#box(stroke: 0.5pt, inset: (x: 3pt), outset: (y: 4pt), ${inside}$)"


_WRITERS: dict[str, Callable[[Element], str]] = {
    "mi": _identifier,
    "mn": lambda node: _characters(node.text or ""),
    "mo": _operator,
    "mtext": _words,
    "mspace": _space,
    "mfrac": _fraction,
    "msqrt": lambda node: f"sqrt({_row(node) or string('')})",
    "mroot": lambda node: f"root({_argument(node[1])}, {_argument(node[0])})",
    "mphantom": lambda node: f"#hide(${_row(node)}$)",
    "menclose": _enclosed,
    "mtable": _table,
    **dict.fromkeys(_SCRIPTS | _LIMITS, _scripts),
}


def _node(node: Element) -> str:
    typst = _WRITERS.get(node.tag, _group)(node)
    size = _SIZES.get(node.get("displaystyle", "")) if node.tag != "mtable" else None
    return f"{size}({typst})" if size and typst else typst
