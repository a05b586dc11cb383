"""The YAML behind each exercise of a set, so that a finding can name its line."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...exercises.load.exercise import read_exercise
from ...exercises.load.problem_set import Source, find_source
from ...exercises.records import Exercise
from ...solutions.errors import ByhandError
from ...solutions.yamlfile.fields import Field
from ...solutions.yamlfile.parser import read_document


class Origin(NamedTuple):
    """An exercise's own document, and the entry of the set that brings it in, if there is one."""

    source: Source
    document: Field
    entry: Field | None = None

    @property
    def changes(self) -> dict[str, Field]:
        return self.entry.mapping() if self.entry and isinstance(self.entry.content, dict) else {}

    @property
    def has_other_data(self) -> bool:
        return "given" in self.changes or "data" in self.changes

    def alone(self) -> Exercise:
        """The exercise without the set's changes."""
        return read_exercise(self.document, self.source.default_id, self.source.folder)

    def place(self, key: str) -> str:
        """The line that has the last word on one of the exercise's keys."""
        return (self.changes.get(key) or self.document.mapping().get(key, self.document)).place

    def part_place(self, name: str) -> str:
        if self.entry and self.has_other_data:
            return self.entry.place
        asks = self.changes.get("ask") or self.document.required("ask")
        for item in asks.items():
            if item.content == name:
                return item.place
            if isinstance(item.content, dict) and name in item.content:
                return item.content[name].place
        return asks.place

    def place_quoted_by(self, message: str) -> str:
        """The text or plot that holds what a message starts by quoting, as in `in 'x + y': `."""
        quoted = re.match(r"in (?:the plot )?'(.+?)':", message)
        fields = self.document.mapping()
        keys = (
            ("plots",)
            if message.startswith("in the plot")
            else ("text", "conclusion", "plots", "ask")
        )
        holders = (
            k for k in keys if quoted and k in fields and quoted[1] in str(fields[k].plain())
        )
        return next((fields[key].place for key in holders), "")

    def wrote(self, place: str) -> bool:
        """Whether a place is in the exercise's own file, and not in a formula sheet."""
        return place.startswith(f"{self.source.name}, ")


def entries(document: Field) -> Iterator[Field]:
    """A set's entries in order, with those of its groups."""
    for item in document.required("exercises").items():
        grouped = isinstance(item.content, dict) and "from" in item.content
        yield from item.required("from").items() if grouped else [item]


def origin_of(entry: Field, folder: Path | None) -> Origin:
    use = entry.required("use") if isinstance(entry.content, dict) else entry
    try:
        source = find_source(use.text(), folder)
    except ByhandError as error:
        raise error.at(use.place) from None
    return Origin(source, read_document(source.text, source.name), entry)
