"""What a saved decisions table changes, when it may be a copy that lacks other people's rows.

A row that is missing was either deleted, which undoes it, or never in this copy. It counts as
deleted only if nothing suggests a copy, since a decision that is wrongly kept can be deleted
again, while a marker's lost scores cannot be got back.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ....solutions.record import Record
from ..submissions.find_student import Directory
from .file import Line, TableRow


class Decision(Record, frozen=True):
    """A decision is never erased. Times are in seconds since 1970, and 0 if unknown.

    `as_typed` is never stored. It has the first form of a `line` that is shown in other points.
    """

    line: Line
    by: str = ""
    at: float = 0
    undone_by: str = ""
    undone_at: float | None = None
    as_typed: Line | None = None


class Edits(NamedTuple):
    """`undone` are places in the list of decisions."""

    added: list[TableRow]
    undone: list[int]


def meaning(line: Line, directory: Directory) -> Line:
    """A row less what may differ between copies of it, such as an id's leading zeros."""
    return line._replace(student=directory.find(line.student) or line.student, about="")


def beyond(lines: Sequence[Line], others: Collection[Line]) -> list[int]:
    """The places of the lines that are left once each of the `others` has cancelled one."""
    spare, left = Counter(others), []
    for place, line in enumerate(lines):
        spare[line] -= 1
        if spare[line] < 0:
            left.append(place)
    return left


def _subjects(line: Line) -> Iterator[object]:
    """Two rows that share one of these are taken to be one row, before and after an edit."""
    if line.item:
        yield line.item
    else:
        yield line.student, "part", line.part
        yield line.student, "decision", line.decision


def edits(
    decisions: Sequence[Decision],
    before: Sequence[TableRow],
    now: Sequence[TableRow],
    directory: Directory,
) -> Edits:
    """How the table went from `before` to `now`."""
    recorded = [meaning(decision.line, directory) for decision in decisions]
    active = [at for at, decision in enumerate(decisions) if decision.undone_at is None]
    rows = [row for row in now if row.line.is_decided]
    typed = [meaning(row.line, directory) for row in rows]
    seen = [meaning(row.line, directory) for row in before if row.line.is_decided]
    dropped_lines = {seen[at] for at in beyond(seen, typed)}
    absent = [active[at] for at in beyond([recorded[at] for at in active], typed)]
    dropped = {at: recorded[at] for at in absent if recorded[at] in dropped_lines}
    known = Counter(seen) | Counter(recorded[at] for at in active)
    new = beyond(typed, list(known.elements()))

    unanswered = {row.line.item for row in now if not row.line.is_decided} - {""}
    if any(recorded[at].item in unanswered for at in absent):
        # It still asks a question that has been answered, so it was copied before then.
        undone = set(recorded) - {recorded[at] for at in active}
        return Edits([rows[at] for at in new if typed[at] not in undone], [])
    present = (decisions[at].at for at in set(active) - set(absent))
    latest = max(present, default=-1)
    was_here = {at for at in dropped if decisions[at].at <= latest}
    return Edits(
        [rows[at] for at in new], _undone(dropped, [typed[at] for at in new], was_here, directory)
    )


def _undone(
    dropped: Mapping[int, Line],
    new: Sequence[Line],
    was_here: Collection[int],
    directory: Directory,
) -> list[int]:
    """`was_here` are no newer than a row that the table still has, so it once had them too."""
    old_subjects = {subject for line in dropped.values() for subject in _subjects(line)}
    new_subjects = {subject for line in new for subject in _subjects(line)}
    only_edits = all(not old_subjects.isdisjoint(_subjects(line)) for line in new)
    return [
        at
        for at, line in dropped.items()
        if only_edits
        or at in was_here
        or not new_subjects.isdisjoint(_subjects(line))
        or not (line.item or directory.find(line.student))
    ]
