"""One value of an answers file: YAML where that is safe, and otherwise the text as typed.

A YAML parser would split `[0,5, 0,7]` into four numbers and give up on `[1, 1]/sqrt(2)`.
"""

import json
import re
from collections.abc import Iterator
from textwrap import dedent

import yaml

from .records import Raw

MAX_LIST_DEPTH = 4

QUOTED = (
    r'(?<!\\)"(?:[^"\\]|\\[\s\S])*"'
    r"|'(?:[^']|'')*'(?!')"
    r"""|[“”„][^“”„"\n]*[“”"]|[‘’][^‘’'\n]*[’']"""
)
BLOCK_HEADER = re.compile(r"[|>][-+1-9]{0,2}")
LIST_ITEM = re.compile(r"-(?:\s|\Z|(?=\[))")

_STRING = re.compile(QUOTED)
# A quote opens a string only where a value starts, so that `don't` and `(1, 2)'` stay plain.
_TOKEN = re.compile(
    rf"(?:\A|(?<=[\s\[{{,:]))(?P<string>{QUOTED})|(?P<comment>(?:(?<!\S)#|#(?=\s)).*)|[][(){{}},]"
)
_EMPTY_ROWS = re.compile(r'\s*-[-\s\[\],"]*')
_DIGITS = re.compile("-?[0-9][0-9.]*")
_NUMBER = f'(?:{_DIGITS.pattern}|"{_DIGITS.pattern}")'
# Nearly every answer is one of these, which need none of the care that the others do.
_PLAIN = re.compile(rf" *(?:{_NUMBER}|(?P<list>\[{_NUMBER}(?:, {_NUMBER})*\]))")
_SENTENCE = re.compile(r"""(?!['"“‘\[{])[^#]*[^\W\d]{2}""")
_NULLS = ("~", "null", "Null", "NULL")


def without_comments(text: str) -> str:
    if "#" not in text:
        return text
    return _TOKEN.sub(lambda token: "" if token["comment"] else token[0], text)


def flow_items(text: str) -> list[tuple[int, int]] | None:
    """Where the items of `[a, b]` or `{a, b}` lie, or None if the brackets do not enclose it."""
    depth, start, spans = 0, 1, []
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "[({") - (token[0] in "])}")
        if depth == 0 or (depth == 1 and token[0] == ","):
            spans.append((start, token.start()))
            start = token.end()
        if depth == 0:
            return spans if token.end() == len(text) else None
    return None


def read_value(text: str, depth: int = 0) -> Raw:
    """The value in `text`, which runs from just after a name's colon and may span lines."""
    if plain := _PLAIN.fullmatch(text):
        numbers = _DIGITS.findall(text)
        return numbers if plain["list"] else numbers[0]
    first, _, rest = text.partition("\n")
    header = without_comments(first).strip()
    if rest and BLOCK_HEADER.fullmatch(header):
        block = dedent(rest).strip("\n")
        return _folded(block) if header[0] == ">" else block
    # In a sentence, # is as likely to be a word as to start a comment: `the #1 predictor`.
    text = (
        text
        if depth == 0 and _SENTENCE.match(header) and header not in _NULLS
        else without_comments(text)
    )
    # An answer typed beside its name leaves the template's empty rows below it.
    value = header if header and _EMPTY_ROWS.fullmatch(text.partition("\n")[2]) else text.strip()
    # Beside a name, a lone `- 3` is a negative number.
    is_list = LIST_ITEM.match(value) and (not header or re.search(r"\n *- ", value))
    if is_list and depth < MAX_LIST_DEPTH:
        return [read_value(item, depth + 1) for item in _block_items(text)]
    if _STRING.fullmatch(value):
        return unquoted(value)
    if value.startswith("[") and depth < MAX_LIST_DEPTH and (items := _safe_items(value)):
        return [read_value(item, depth + 1) for item in items if items != [""]]
    if value in _NULLS:
        return ""
    lines = "\n".join(line.strip() for line in value.split("\n"))
    # Lines of numbers are rows; lines of words are one paragraph that a program wrapped.
    is_prose = re.search(r"[^\W\d]{2} [^\W\d]{2}|\A\D*\Z", lines)
    return _folded(lines) if header and is_prose else lines


def unquoted(text: str) -> str:
    if not _STRING.fullmatch(text):
        return text
    if text[0] not in "\"'" or not re.search(r"\\|\n|''", text):
        return text[1:-1]
    try:
        # JSON first: YAML does not join the pairs of escapes that JSON writes for rare symbols.
        value = json.loads(text)
    except ValueError:
        try:
            value = yaml.load(text, yaml.BaseLoader)
        except (yaml.YAMLError, ValueError, OverflowError):
            value = text[1:-1]
    # In "\frac" or "\beta" the backslash was LaTeX, not an escape.
    return text[1:-1] if re.search("[\x00-\x08\x0b\x0c\ud800-\udfff]", value) else value


def _folded(text: str) -> str:
    return re.sub(r"\n(\n*)", lambda found: found[1] or " ", text)


def _safe_items(text: str) -> list[str]:
    """A flow list's items, or none if only the expected shape can say what its commas mean."""
    bare = _STRING.sub("", text)
    if re.search(r"[0-9],[0-9]|;|[0-9]\s*\n\s*[-.0-9]|,\s*\]", bare) and bare == text:
        return []
    return [text[start:end].strip() for start, end in flow_items(text) or []]


def _block_items(text: str) -> Iterator[str]:
    """The text of each `- item`. An item that is a list starts with a line break."""
    item: list[str] = []
    column, nested = 0, False
    for line in text.split("\n"):
        indent = len(line) - len(line.lstrip())
        if LIST_ITEM.match(line.lstrip()) and not (nested and indent > column):
            if item:
                yield "\n".join(item)
            column, content = indent, line[indent + 1 :]
            nested = content.split()[:1] in ([], ["-"])
            item = ["", " " * (indent + 1) + content] if nested else [content]
        elif item:
            item.append(line)
    yield "\n".join(item)
