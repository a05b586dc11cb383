"""Decisions made from a page: checked first, and never over one that their maker has not seen."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path

from ....exercises.io.spreadsheets import csv_bytes
from ....solutions.errors import ByhandError
from ..record import ClassRecord
from .editions import Editions
from .file import Line, rows_of
from .log import Decisions
from .merge import Decision, meaning
from .parse import Placed, Rulings, kind_of

_NEW = "new"


class Overtaken(ByhandError):
    """Someone else has decided the same thing since the page was made."""

    def __init__(self, decision: Decision) -> None:
        typed = ", ".join(filter(None, (decision.line.decision, decision.line.comment)))
        super().__init__(f"{decision.by} has just decided this too ({typed}).")


def _subjects(line: Line, record: ClassRecord) -> Iterator[object]:
    """A new decision takes the place of any that shares a subject with it."""
    student, kind = record.examiner.directory.find(line.student), kind_of(line)
    if line.item and kind in ("use", "ignore", "score"):
        yield line.item
    if kind == "score" and not line.item.startswith("m"):
        yield student, *record.examiner.targets.fitting(line.part)
    elif student and kind in ("use", "excuse", "waive", "keep", "join"):
        yield student, kind


def _plan(
    record: ClassRecord,
    editions: Editions,
    lines: Sequence[Line],
    undo: Collection[int],
    seen: int,
    history: Sequence[Decision],
) -> tuple[list[Line], set[int]]:
    directory = record.examiner.directory
    active = {at: own for at, own in enumerate(history) if own.undone_at is None}
    lines = [editions.dated(line) for line in lines]
    # A form that is sent twice must not deduct twice.
    repeats = {meaning(own.line, directory) for at, own in active.items() if at >= seen}
    lines = [line for line in lines if meaning(line, directory) not in repeats]
    subjects = {subject for line in lines for subject in _subjects(line, record)}
    replaced = [
        at for at, own in active.items() if not subjects.isdisjoint(_subjects(own.line, record))
    ]
    if unseen := [at for at in replaced if at >= seen]:
        raise Overtaken(history[unseen[-1]])
    undone = {*replaced, *(at for at in undo if at in active)}
    # Only a join can be made wrong by a decision on another subject.
    joins = (own.line for at, own in active.items() if at not in undone)
    placed = [Placed("", line) for line in joins if kind_of(line) == "join"]
    placed += (Placed(_NEW, line, editions.out_of(line)) for line in lines)
    for slip in Rulings(placed, record.assignment, directory, record.ledger.received).slips:
        if slip.place == _NEW:
            raise ByhandError(slip.message)
    return lines, undone


def change_decisions(
    folder: Path,
    record: ClassRecord,
    lines: Sequence[Line],
    by: str,
    seen: int,
    undo: Collection[int] = (),
) -> None:
    """Make these decisions and undo those, or change nothing.

    `seen` is how many decisions had ever been made when the person last looked.
    """
    # A line that read back from the table differently would be taken for someone's edit of it.
    lines = [row.line for row in rows_of(csv_bytes([Line._fields, *lines]))]
    decisions = Decisions(folder, record.examiner.directory, record.ledger.decisions)
    decisions.decide_by_plan(partial(_plan, record, decisions.editions, lines, undo, seen), by)
