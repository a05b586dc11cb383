"""Authors' Markdown as Typst, by way of its HTML, so that both formats fill a text alike."""

from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from markupsafe import escape

from ...solutions.translation import cached_by_language
from ..html.markup import html
from ..html.mathml import tree
from ..load.text import Text
from ..present.math_text import math_text
from .literals import array, boolean, content, string
from .maths import equation

# Measuring doubles the cost of setting something, so only what may pass the margin is measured.
LONG_LATEX, _LONG_IN_WORDS, _LONG_CODE_LINE = 110, 55, 85
_SHORT_LATEX = 30
# Keeps "$i$th" on one line.
_WORD_JOINER = "\u2060"


@cached_by_language(2048)
def phrase(text: Text | str) -> str:
    """A label or a sentence."""
    return _inside(tree(html(text, _held_back)))


@cached_by_language(512)
def paragraphs(text: Text | str) -> str:
    return _inside(tree(html(text, _held_back, inline=False)))


@cached_by_language(2048)
def formula(latex: str, display: bool = False) -> str:
    """Mathematics, with the words that a screen reader says for it."""
    spoken = math_text(latex)
    typeset = f"formula(${equation(latex)}$, {string(spoken)}, {boolean(display)})"
    if display:
        wide = len(latex) > LONG_LATEX and len(spoken) > _LONG_IN_WORDS
        return f"fitted({typeset}, wide: {boolean(wide)})"
    # A box keeps n = 12 or 1 - h from breaking at its sign.
    signed = any(sign in latex for sign in "=+-<>")
    return f"box({typeset})" if signed and len(latex) <= _SHORT_LATEX else typeset


def _held_back(latex: str, display: bool) -> str:
    tag = "display" if display else "inline"
    return f"<{tag}>{escape(latex)}</{tag}>"


def _inside(node: Element) -> str:
    def pieces() -> Iterator[str]:
        yield _spaced(node.text, None, node[0] if len(node) else None)
        for child, following in zip(node, [*node[1:], None], strict=False):
            yield _WRITERS.get(child.tag, _inside)(child)
            yield _spaced(child.tail, child, following)

    return content(pieces())


def _spaced(text: str | None, before: Element | None, after: Element | None) -> str:
    """The words between two elements. Typst would print a space that HTML drops at a break."""
    text = (text or "").replace("\n", " ")
    if before is not None and before.tag in _BREAKS:
        text = text.lstrip(" ")
    if after is not None and after.tag in _BREAKS:
        text = text.rstrip(" ")
    if before is not None and before.tag == "inline" and text[:1].isalpha():
        text = _WORD_JOINER + text
    return text and string(text)


def _code_block(node: Element) -> str:
    code = "".join(node.itertext()).rstrip("\n")
    wide = max(map(len, code.split("\n"))) > _LONG_CODE_LINE
    return f"listing({string(code)}, {boolean(wide)})"


def _link(node: Element) -> str:
    """Paper cannot be clicked, so the address is printed."""
    address = node.get("href", "")
    shown = address.removeprefix("mailto:") == "".join(node.itertext())
    return content([_inside(node), "" if shown else string(f" ({address})")])


def _numbered_list(node: Element) -> str:
    return f"enum(start: {int(node.get('start', 1))}, ..{array(map(_inside, node))})"


def _table(node: Element) -> str:
    header, *rows = node.iter("tr")
    sides = (cell.get("style", "").partition(":")[2] for cell in header)
    alignment = array(side if side in ("center", "right") else "left" for side in sides)
    cells = array(_inside(cell) for row in rows for cell in row)
    return f"ruled({array(map(_inside, header))}, {cells}, {alignment})"


_WRITERS: dict[str, Callable[[Element], str]] = {
    "inline": lambda node: formula(node.text or ""),
    "display": lambda node: formula(node.text or "", display=True),
    "p": lambda node: content(["parbreak()", _inside(node), "parbreak()"]),
    "em": lambda node: f"emph({_inside(node)})",
    "strong": lambda node: f"strong({_inside(node)})",
    "code": lambda node: f"raw({string(''.join(node.itertext()))})",
    "pre": _code_block,
    "a": _link,
    "br": lambda _: "linebreak()",
    "hr": lambda _: "line(length: 100%, stroke: faint)",
    "blockquote": lambda node: f"quote(block: true, {_inside(node)})",
    "ul": lambda node: f"list(..{array(map(_inside, node))})",
    "ol": _numbered_list,
    "table": _table,
    **{f"h{n}": lambda node: f"heading(level: 3, {_inside(node)})" for n in range(1, 7)},
}
_BREAKS = _WRITERS.keys() - {"inline", "em", "strong", "code", "a"}
