"""The result of marking, as records."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec import field

from ...exercises.present.plaintext import plain
from ...exercises.records import Credit
from ...solutions.record import Record
from ...solutions.translation import translatable
from .notes import Note
from .wording import worded

Verdict = Literal[
    "correct",
    "follow_through",
    "not_checked",
    "manual",
    "imprecise",
    "blank",
    "unreadable",
    "mistake",
    "incorrect",
]
"""From best to worst. `not_checked` arises only in a self-check; `manual` waits for a person."""

SETTLED_WELL = ("correct", "follow_through", "not_checked", "manual")

WORDS: dict[Verdict, str] = {
    "correct": translatable("Correct"),
    "follow_through": translatable("Follow-through"),
    "not_checked": translatable("Not checked"),
    "manual": translatable("Marked by a person"),
    "imprecise": translatable("Not precise enough"),
    "blank": translatable("Blank"),
    "unreadable": translatable("Cannot be read"),
    "mistake": translatable("Known mistake"),
    "incorrect": translatable("Incorrect"),
}


class PartMark(Record, frozen=True):
    """`typed` is the text of each box, and `cells` the verdicts of a list or matrix, row by row.

    `mistakes` has the sentence of each known mistake that fits. Marks stored in format 1 have
    their feedback in `stored_words`, and no `notes`.
    """

    verdict: Verdict
    score: float
    max_score: float
    notes: tuple[Note, ...] = ()
    typed: tuple[str, ...] = ()
    cells: tuple[Verdict, ...] = ()
    mistakes: tuple[str, ...] = ()
    stored_words: str = field(default="", name="feedback")

    @property
    def feedback(self) -> str:
        """What the student is told, as Markdown."""
        return worded(self.notes) or self.stored_words


class Marks(Record, frozen=True):
    """One student's marks, by exercise and part."""

    exercises: dict[str, dict[str, PartMark]]

    def parts(self) -> Iterator[PartMark]:
        return (mark for parts in self.exercises.values() for mark in parts.values())

    @property
    def score(self) -> float:
        return total(mark.score for mark in self.parts())

    @property
    def max_score(self) -> float:
        return total(mark.max_score for mark in self.parts())

    def as_json(self) -> dict[str, Any]:
        def entry(mark: PartMark) -> dict[str, Any]:
            fields = {"verdict": mark.verdict, "score": mark.score, "max_score": mark.max_score}
            cells = {"cells": list(mark.cells)} if mark.cells else {}
            return {**fields, "feedback": plain(mark.feedback), **cells}

        exercises = {
            exercise: {name: entry(mark) for name, mark in parts.items()}
            for exercise, parts in self.exercises.items()
        }
        return {"score": self.score, "max_score": self.max_score, "exercises": exercises}


def scored(points: float, verdicts: Sequence[Verdict], credit: Credit) -> float:
    """A part's boxes share its points."""
    return points * sum(getattr(credit, verdict, 0) for verdict in verdicts) / len(verdicts)


def total(scores: Iterable[float]) -> float:
    """Totals are rounded here and nowhere else, so every page and file shows the same one."""
    return round(sum(scores), 4)
