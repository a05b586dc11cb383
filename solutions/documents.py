"""YAML with every scalar kept as text and every value able to say which line it is on.

PyYAML's defaults turn `010` into 8, `no` into False and `0.1` into a float, and let a repeated
key win silently, so only its parser is used and the tree is built here.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from .errors import ByhandError, line_place, listed, suggestion

MAX_NESTING = 30
MAX_VALUES = 200_000
MAX_TEXT = 20_000

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True, slots=True)
class Field:
    """One value of a YAML document. `size` counts the values in it, with aliases written out."""

    content: "str | list[Field] | dict[str, Field]"
    source: str
    line: int
    name: str = ""
    size: int = 1

    @property
    def place(self) -> str:
        return line_place(self.source, self.line)

    def error(self, message: str) -> ByhandError:
        return ByhandError(message, self.place)

    def _needs(self, what: str) -> ByhandError:
        return self.error(f"'{self.name}' needs {what}." if self.name else f"expected {what}.")

    def text(self) -> str:
        if not isinstance(self.content, str):
            raise self._needs("text; put it in quotes if it holds ': ' or starts with a bracket")
        return self.content

    def one_line(self) -> str:
        return " ".join(self.text().split())

    def items(self) -> "list[Field]":
        """The entries of a list. A lone value is a list of one."""
        if isinstance(self.content, list):
            return self.content
        return [self] if self.content else []

    def mapping(self, allowed: Collection[str] | None = None) -> "dict[str, Field]":
        if self.content == "":
            return {}
        if not isinstance(self.content, dict):
            raise self._needs("lines of the form 'name: value'")
        for key, field in self.content.items():
            if allowed is not None and key not in allowed:
                within = f" in '{self.name}'" if self.name else ""
                advice = suggestion(key, allowed) or f" The keys are {listed(allowed)}."
                raise field.error(f"unknown key '{key}'{within}.{advice}")
        return self.content

    def required(self, key: str) -> "Field":
        fields = self.mapping()
        if key not in fields or not fields[key].content:
            within = f" from '{self.name}'" if self.name else ""
            raise fields.get(key, self).error(f"'{key}' is missing{within}.")
        return fields[key]

    def flag(self) -> bool:
        if self.text().lower() not in _TRUTH:
            raise self._needs("true or false")
        return _TRUTH[self.text().lower()]

    def number(self, least: float, most: float) -> float:
        """A plain number or a percentage, between the two limits."""
        match = re.fullmatch(r"([-+]?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?) ?(%?)", self.text())
        if match and least <= (value := float(match[1]) / (100 if match[2] else 1)) <= most:
            return value
        raise self._needs(f"a number from {least:g} to {most:g}")

    def whole(self, least: int, most: int) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", self.text()) or not least <= int(self.text()) <= most:
            raise self._needs(f"a whole number from {least} to {most}")
        return int(self.text())

    def one_of(self, words: Collection[str]) -> str:
        if self.text() not in words:
            raise self._needs(listed(words, "or"))
        return self.text()

    def plain(self) -> Any:
        """The value as nested lists and dictionaries of text."""
        if isinstance(self.content, dict):
            return {key: field.plain() for key, field in self.content.items()}
        if isinstance(self.content, list):
            return [field.plain() for field in self.content]
        return self.content


def yaml_names(folder: Any) -> list[str]:
    """What the YAML files in a package's folder are called. An editor may leave others there."""
    names = (path.name for path in folder.iterdir())
    return sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))


def read_document(text: str, source: str) -> Field:
    """Parse one YAML document. `source` is the file's name, for messages."""
    try:
        return _Builder(yaml.parse(text, Loader=_LOADER), source).document()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, source) from None
    except (yaml.YAMLError, UnicodeError) as error:
        raise ByhandError(
            f"this is not YAML text ({str(error).splitlines()[0]}).", source
        ) from None


def _syntax_error(error: yaml.MarkedYAMLError, text: str, source: str) -> ByhandError:
    lines = text.splitlines() or [""]
    # An unclosed quote or bracket is noticed late; the line to mend is where it opened.
    opened = re.search("quoted|flow|simple key", error.context or "")
    mark = (error.context_mark if opened else None) or error.problem_mark
    line = min(mark.line if mark else 0, len(lines) - 1)
    if re.match(r" *\t", lines[line]):
        advice = "Indent with spaces, not tabs."
    elif "\xa0" in "".join(lines[max(line - 1, 0) : line + 1]):
        advice = "A no-break space has been pasted in; retype the spaces here."
    elif lines[line].startswith("```"):
        advice = "Delete the lines of backticks."
    elif "escape" in (error.problem or ""):
        advice = "Put text with backslashes in single quotes."
    else:
        advice = "Check the indentation, the space after each colon, and quotes and brackets."
    return ByhandError(f"not valid YAML ({error.problem}). {advice}", line_place(source, line + 1))


class _Builder:
    def __init__(self, events: Iterator[Any], source: str) -> None:
        self.events = events
        self.source = source
        self.anchors: dict[str, Field] = {}
        self.values = 0

    def document(self) -> Field:
        found = Field("", self.source, 1)
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                later = self.field(event, "", 0)
                if found.content and later.content:
                    raise later.error("a second document starts here; remove the '---' line.")
                found = later if later.content else found
        return found

    def field(self, event: Any, name: str, depth: int, line: int = 0) -> Field:
        line = line or event.start_mark.line + 1
        place = line_place(self.source, line)
        before = self.values
        if depth > MAX_NESTING:
            raise ByhandError(f"values are nested more than {MAX_NESTING} deep.", place)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise ByhandError(f"'*{event.anchor}' refers to nothing above it.", place)
            content = self.anchors[event.anchor].content
            self.values += self.anchors[event.anchor].size
        else:
            content = self.content(event, name, depth, place)
            self.values += 1
        if self.values > MAX_VALUES:
            raise ByhandError(f"more than {MAX_VALUES:,} values, counting aliases.", place)
        field = Field(content, self.source, line, name, self.values - before)
        if event.anchor:
            self.anchors[event.anchor] = field
        return field

    def content(self, event: Any, name: str, depth: int, place: str) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            escaped_latex = event.style == '"' and re.search(r"\t[a-z]", event.value)
            if escaped_latex or _CONTROL.search(event.value):
                message = "a control character; put text with backslashes in single quotes."
                raise ByhandError(message, place)
            if len(event.value) > MAX_TEXT:
                raise ByhandError(f"a value may have at most {MAX_TEXT:,} characters.", place)
            return event.value
        if isinstance(event, yaml.SequenceStartEvent):
            return [self.field(inner, name, depth + 1) for inner in self.until_end()]
        fields: dict[str, Field] = {}
        for inner in self.until_end():
            key = self.field(inner, "", depth + 1)
            if (word := key.text()) in fields:
                raise key.error(f"'{word}' is repeated; it is also on line {fields[word].line}.")
            fields[word] = self.field(next(self.events), word, depth + 1, key.line)
        return fields

    def until_end(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event
