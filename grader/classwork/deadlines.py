"""Each student's own due time: the set's, as the instructor has since closed or reopened work."""

import time
from collections.abc import Sequence
from datetime import datetime, timezone
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ...exercises.io.files import read_bytes
from ...exercises.schedule import Schedule
from ...exercises.store import decode_stored, locked, private_folder, save_stored
from ...exercises.students import Student
from ...solutions.record import Record
from ...solutions.translation import tr

_FORMAT = 1


class TimeChange(Record, frozen=True):
    """With no `student` it is for the class, and `reopen` then takes back the closing.

    `lifts` is the student's closing time, if that had passed. With no `until`, they may then work
    until they hand in or the class is closed. Closing for a student records a hand-in that was made
    for them, and moves no time.

    A reopening that `keeps_due` leaves the late rule in force. Those of earlier releases lifted
    the due time too, and the marks that they gave must not fall.
    """

    action: Literal["close", "reopen"]
    by: str
    at: float
    student: str = ""
    until: float | None = None
    lifts: float | None = None
    was_handed_in: bool = False
    undone_by: str = ""
    undone_at: float | None = None
    keeps_due: bool = False


class _TimeChanges(Record, frozen=True):
    format: int
    changes: tuple[TimeChange, ...] = ()


class Deadline(NamedTuple):
    """Work is late after `due`, and the server takes none after `closes`."""

    due: datetime | None
    closes: datetime | None
    is_reopened: bool = False

    @property
    def is_over(self) -> bool:
        return self.closes is not None and time.time() > self.closes.timestamp()

    @property
    def is_past_due(self) -> bool:
        """Whether an answer given now would be late, if it were taken at all."""
        return self.is_over or (self.due is not None and time.time() > self.due.timestamp())

    def takes_late_work(self, schedule: Schedule) -> bool:
        """Whether the server stays open after the due time."""
        if not (self.due and schedule.late and schedule.late.days):
            return False
        return self.closes is None or self.due < self.closes

    def late_notice(self, schedule: Schedule) -> str:
        """What to tell a student who may still work after the due time."""
        if not (self.due and schedule.late and self.takes_late_work(schedule)):
            return ""
        if self.closes is None:
            return schedule.late.sentence
        notice = tr(
            "You can change your answers until {closes}, but any change after {due} makes your "
            "work late.",
            closes=schedule.written(self.closes),
            due=schedule.written(self.due),
        )
        return f"{notice} {schedule.late.sentence}"


def as_moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, timezone.utc)


class Deadlines:
    def __init__(self, schedule: Schedule, changes: Sequence[TimeChange]) -> None:
        self.schedule = schedule
        # Only the last change for each student, and for the class, still has any effect.
        standing = (change for change in changes if change.undone_at is None)
        self._last = {c.student: c for c in standing if c.action == "reopen" or not c.student}
        closing = self._last.get("")
        self.closed_at = closing.at if closing and closing.action == "close" else None

    def of(self, student: Student) -> Deadline:
        due = self.schedule.due_for(student)
        closes, is_extended = self.schedule.closing(due), due != self.schedule.due
        reopening = self._last.get(student.id)
        if reopening and reopening.until is not None:
            if due is None or due.timestamp() < reopening.until:
                due = as_moment(reopening.until)
                closes, is_extended = max(due, closes or due), True
        elif reopening and reopening.lifts and closes and closes.timestamp() <= reopening.lifts:
            due, closes = due if reopening.keeps_due and self.schedule.late else None, None
        at = self.closed_at
        if at is not None and not (
            (is_extended and due and due.timestamp() > at) or (reopening and reopening.at >= at)
        ):
            closes = min(as_moment(at), closes or as_moment(at))
        return Deadline(due, closes, reopening is not None)

    def is_personal(self, student: Student) -> bool:
        """Whether the time was changed for this student, and not just for the whole class."""
        deadline = self.of(student)
        return deadline.is_reopened or deadline.due != self.schedule.due


def times_path(folder: Path) -> Path:
    return private_folder(folder) / "times.json"


def time_changes(folder: Path) -> tuple[TimeChange, ...]:
    if not (path := times_path(folder)).exists():
        return ()
    return decode_stored(read_bytes(path), _TimeChanges, str(path), _FORMAT).changes


def change_time(folder: Path, change: TimeChange) -> None:
    change = replace(change, keeps_due=change.lifts is not None)
    with locked(folder, "decisions"):
        stored = _TimeChanges(_FORMAT, (*time_changes(folder), change))
        save_stored(times_path(folder), stored)


def undo_time(folder: Path, number: int, by: str, at: float) -> TimeChange | None:
    """The change with this place in the list, unless it was undone already."""
    with locked(folder, "decisions"):
        changes = list(time_changes(folder))
        if (change := changes[number]).undone_at is not None:
            return None
        changes[number] = replace(change, undone_by=by, undone_at=at)
        save_stored(times_path(folder), _TimeChanges(_FORMAT, tuple(changes)))
        return change
