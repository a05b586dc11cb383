"""The library arranged by the weeks of a course, and searched."""

import re
from functools import cache
from typing import NamedTuple

from .library import is_ready_made_set, library, packaged_document

TOPICS = (
    "The line",
    "Inference for a slope",
    "Prediction",
    "Model fit",
    "Multiple regression",
    "Comparing models",
    "Groups",
    "Interactions",
    "Checking assumptions",
    "Remedies",
    "Influence",
    "Collinearity",
    "Selection",
    "Logistic regression",
    "Logistic diagnostics",
)


class Listed(NamedTuple):
    """`words` are all that a search looks through."""

    id: str
    title: str
    words: str


class Week(NamedTuple):
    """`set_id` names the week's ready-made set, if it has one."""

    number: int
    topic: str
    set_id: str
    exercises: list[Listed]


def _searchable(text: str) -> str:
    return " " + " ".join(re.findall(r"[^\W_]+", re.sub(r"['’]", "", text.casefold())))


def has_writing(name: str) -> bool:
    """Whether a library exercise has a part that a person must score."""
    asked = packaged_document(name).required("ask").items()
    parts = (
        own for item in asked if isinstance(item.content, dict) for own in item.mapping().values()
    )
    return any(isinstance(own.content, dict) and "manual" in own.content for own in parts)


@cache
def _by_week() -> dict[int, list[Listed]]:
    weeks: dict[int, list[Listed]] = {number: [] for number in range(1, len(TOPICS) + 1)}
    for name, title in library().items():
        fields = packaged_document(name).mapping()
        number = int(fields["week"].text()) if "week" in fields else 1
        about = (fields[key].plain() for key in ("uses", "text", "steps", "ask") if key in fields)
        kind = "written answer" * has_writing(name)
        words = _searchable(" ".join(map(str, (name, title, TOPICS[number - 1], kind, *about))))
        weeks[number].append(Listed(name, title, words))
    return weeks


def catalogue(search: str = "") -> list[Week]:
    """The weeks that have exercises in which each word of `search` starts some word."""
    wanted, weeks = _searchable(search).split(), []
    for number, exercises in _by_week().items():
        if found := [own for own in exercises if all(f" {word}" in own.words for word in wanted)]:
            set_id = f"week-{number}" if is_ready_made_set(f"week-{number}") else ""
            weeks.append(Week(number, TOPICS[number - 1], set_id, found))
    return weeks
