"""The one exception that users see, and the wording helpers that go with it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from .translation import tr


class ByhandError(Exception):
    """Bad input. `place` says where, as `file, line 3`; the message says what to do."""

    def __init__(self, message: str, place: str = "") -> None:
        super().__init__(message, place)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message

    def at(self, place: str) -> "ByhandError":
        """The same error, placed. The innermost place is the most exact, so it stays."""
        return self if self.place else ByhandError(self.message, place)


def line_place(source: str, line: int) -> str:
    return tr("{file}, line {line}", file=source, line=line)


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest known word, with a leading space, or nothing."""
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in known}
    nearest = get_close_matches(word[:80].lower(), spellings, n=1)
    return " " + tr("Did you mean '{name}'?", name=spellings[nearest[0]]) if nearest else ""


def listed(words: Iterable[str], last: str = "and") -> str:
    """Words as a sentence lists them: `a, b and c`."""
    *leading, final = list(words) or [""]
    return f"{', '.join(leading)} {last} {final}" if leading else final


def listed_aloud(words: Iterable[str], last: Literal["and", "or"] = "and") -> str:
    """The same, in the language that is spoken to students."""
    return listed(words, tr("and") if last == "and" else tr("or"))


def counted(number: int | str, noun: str) -> str:
    return f"{number} {noun}" if str(number) == "1" else f"{number} {noun}s"


def first_few(names: Sequence[str], most: int, noun: str) -> list[str]:
    """For a warning: at most so many names, and then a count of the others."""
    others = len(names) - most
    return [*names[:most], counted(others, f"other {noun}")] if others > 0 else list(names)


def some_students(names: Sequence[str], most: int = 5) -> str:
    return listed(first_few(names, most, "student"))
