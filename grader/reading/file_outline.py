"""An answers file as a flat run of `name: value` entries, however it was indented."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...solutions.errors import ByhandError, line_place
from ...solutions.translation import tr
from ...solutions.yamlfile.fields import Field
from ...solutions.yamlfile.parser import read_document
from .file_values import (
    BLOCK_HEADER,
    LIST_ITEM,
    QUOTED,
    flow_items,
    read_value,
    unquoted,
    without_comments,
)
from .records import Raw

MAX_MAPPING_DEPTH = 4

_NAME = rf"(?P<name>{QUOTED}|[^\W\d][-\w.'’ ‐-―]{{0,100}}|[0-9][-\w.]{{0,100}}(?![-\w.]|:[0-9]))"
_KEY = re.compile(rf"\s*{_NAME}\s*[:：]")
_WORD = re.compile(r"[^\W\d][-\w]*")
_KEY_WITHOUT_COLON = re.compile(rf"\s*(?P<name>{_WORD.pattern})(?:\s*=|\s(?=\s*[-.0-9\[(\"]))")
_STRING = re.compile(rf"\s*(?:{QUOTED})")
_DECORATION = re.compile(r"(?:#.*|---(?: +#.*)?|\.\.\.|%YAML.*|```\w*)?")
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u3000\t]")
_SHARED_LIST = re.compile(r"[:-] &id[0-9]{3}\b")


class Entry(NamedTuple):
    """A name and its value. A heading has an empty value."""

    name: str
    value: Raw
    indent: int
    line: int


def entries_in(text: str, source: str) -> Iterator[Entry]:
    lines = [_spaced(line) for line in re.split(r"\r\n?|\n", text.replace("\ufeff", ""))]
    text = "\n".join(lines)
    start = next((n for n, line in enumerate(lines) if not _is_decoration(line)), len(lines))
    if _SHARED_LIST.search(text):
        # Only a program writes anchors, so this file is strict YAML.
        yield from _field_entries(read_document(text, source), 0)
    elif (body := "\n".join(lines[start:]).strip()).startswith("{"):
        entries = _flow_entries(
            without_comments(body).strip().removesuffix("```").rstrip(), 0, start + 1
        )
        if entries is None:
            message = tr("this is not an answers file, or a bracket or quote in it is not closed.")
            raise ByhandError(message, line_place(source, start + 1))
        yield from entries
    else:
        yield from _block_entries(lines)


def _spaced(line: str) -> str:
    content = line.lstrip()
    return _ODD_SPACES.sub(" ", line[: len(line) - len(content)].expandtabs(4)) + content


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_decoration(line: str) -> bool:
    return _DECORATION.fullmatch(line.strip()) is not None


def _block_entries(lines: list[str]) -> Iterator[Entry]:
    end = 0
    for number, line in enumerate(lines):
        if number < end or _is_decoration(line):
            continue
        key = _KEY.match(line) or _KEY_WITHOUT_COLON.match(line)
        if key is None:
            stray = without_comments(line).strip()
            # A lone word is a name that lost its colon; anything else is an answer astray.
            is_name = _WORD.fullmatch(stray)
            yield Entry(
                stray if is_name else "", "" if is_name else stray, _indent(line), number + 1
            )
            continue
        first = line[key.end() :]
        text_end = _text_end(lines, number, first)
        end = text_end or _value_end(lines, number, first)
        rest = [later for later in lines[number + 1 : end] if text_end or not _is_decoration(later)]
        yield from _named(key["name"], "\n".join([first, *rest]), _indent(line), number + 1, 0)


def _indented_end(lines: list[str], number: int) -> int:
    end = number + 1
    while end < len(lines) and (not lines[end] or _indent(lines[end]) > _indent(lines[number])):
        end += 1
    return end


def _has_lines_under(lines: list[str], number: int) -> bool:
    return any(lines[number + 1 : _indented_end(lines, number)])


def _text_end(lines: list[str], number: int, first: str) -> int:
    """Where a text block, a long quotation or a flow mapping ends, since each may hold colons."""
    opening = without_comments(first).strip()
    is_block = BLOCK_HEADER.fullmatch(opening)
    if not is_block and (not opening.startswith(("'", '"', "{")) or _STRING.match(opening)):
        return 0
    end = _indented_end(lines, number)
    if is_block:
        return end
    if opening[0] == "{":
        return end + (end < len(lines) and lines[end].lstrip().startswith("}"))
    string = _STRING.match("\n".join([first, *lines[number + 1 : end]]))
    return number + 1 + string[0].count("\n") if string else 0


def _value_end(lines: list[str], number: int, first: str) -> int:
    """Where a plain value or a list ends. An open bracket never swallows the next name."""
    so_far = without_comments(first).strip()
    awaited = so_far == "" or so_far.endswith((",", "["))
    for end in range(number + 1, len(lines)):
        line = lines[end].lstrip()
        if _is_decoration(line):
            continue
        if _KEY.match(line) or (not so_far and _KEY_WITHOUT_COLON.match(line)):
            return end
        if not so_far and _WORD.fullmatch(line.strip()) and _has_lines_under(lines, end):
            return end
        continues = LIST_ITEM.match(line) or line[0] == "]" or (awaited and not line[0].isalpha())
        if _indent(lines[end]) <= _indent(lines[number]) and not continues:
            return end
    return len(lines)


def _named(name: str, text: str, indent: int, line: int, depth: int) -> Iterator[Entry]:
    inner = None
    if text.lstrip().startswith("{") and depth < MAX_MAPPING_DEPTH:
        inner = _flow_entries(without_comments(text).strip(), indent + 1, line, depth + 1)
    yield Entry(unquoted(name.strip()), read_value(text) if inner is None else "", indent, line)
    yield from inner or ()


def _flow_entries(text: str, indent: int, line: int, depth: int = 0) -> list[Entry] | None:
    """The entries of `{a: 1, b: 2}`, or None if the text is no such thing."""
    if (spans := flow_items(text)) is None:
        return None
    items: list[tuple[re.Match[str], int]] = []
    for start, end in spans:
        if key := _KEY.match(text, start, end):
            items.append((key, end))
        elif text[start:end].strip():
            if not items:
                return None
            # With no name of its own this belongs to the last value, as in `{slope: 0,5}`.
            items[-1] = (items[-1][0], end)
    entries, position = [], 0
    for key, end in items:
        line += text.count("\n", position, key.start("name"))
        position = key.start("name")
        entries += _named(key["name"], text[key.end() : end], indent, line, depth)
    return entries


def _field_entries(field: Field, indent: int) -> Iterator[Entry]:
    for name, inner in field.mapping().items():
        if isinstance(inner.content, dict):
            yield Entry(name, "", indent, inner.line)
            yield from _field_entries(inner, indent + 1)
        else:
            yield Entry(name, _field_value(inner), indent, inner.line)


def _field_value(field: Field) -> Raw:
    if isinstance(field.content, list):
        return [_field_value(item) for item in field.content]
    return "" if field.content == "null" else str(field.plain())
