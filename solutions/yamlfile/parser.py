"""YAML with every scalar kept as text and every value able to say which line it is on.

PyYAML's defaults turn `010` into 8, `no` into False and `0.1` into a float, and let a repeated
key win silently, so only its parser is used and the tree is built here.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from ..errors import ByhandError, line_place
from .fields import Field

MAX_NESTING = 30
MAX_VALUES = 200_000
MAX_TEXT = 20_000

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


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
    pasted = (at for at, own in enumerate(lines[: line + 1]) if re.match(r" *(-|\w+:)\xa0", own))
    line = next(pasted, line)
    if text.startswith("{\\rtf"):
        advice = "It was saved as rich text; save it as plain text."
    elif re.match(r" *\t", lines[line]):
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
        quoted = getattr(event, "style", None) in ("'", '"')
        field = Field(content, self.source, line, name, self.values - before, quoted)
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
