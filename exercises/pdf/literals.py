"""The pieces of Typst source that everything else is built from."""

import re
from collections.abc import Iterable
from html.entities import html5
from xml.etree.ElementTree import Element, fromstring

_UNPRINTABLE = r"\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff"
_NOT_PRINTED = re.compile(f"[{_UNPRINTABLE}]")
_NOT_XML = re.compile(rf"&(?!amp;|lt;|gt;|quot;)([A-Za-z]+;)|[{_UNPRINTABLE}]")


def string(text: str) -> str:
    """A string literal. Typst prints one as it stands, so users' text enters only this way."""
    text = text.replace("\\", r"\\").replace('"', r"\"").replace("\n", r"\n").replace("\t", r"\t")
    return f'"{text if text.isprintable() else _NOT_PRINTED.sub("", text)}"'


def boolean(value: bool) -> str:
    return "true" if value else "false"


def array(items: Iterable[str]) -> str:
    return "(" + "".join([f"{item}," for item in items]) + ")"


def content(expressions: Iterable[str]) -> str:
    """One expression that sets these, one after another."""
    kept = [expression for expression in expressions if expression]
    return kept[0] if len(kept) == 1 else "{[];" + ";".join(kept) + "}"


def tree(markup: str) -> Element:
    """The elements of HTML or MathML that `markup.py` wrote."""
    xml = _NOT_XML.sub(lambda match: html5.get(match[1], ""), str(markup))
    return fromstring(f"<div>{xml}</div>")
