"""What students have typed and handed in. Each change is one durable transaction."""

import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, Update, bindparam, select, update

from ....exercises.records import Assignment, Enrolment
from ....exercises.variants.issue import digest
from ..answer_check import is_blank
from ..assignment import Served
from .tables import answers, scores, students

# Databases limit a statement's parameters, so for more students than this every row is read.
_MOST_NAMED = 500


def _update(table: Table) -> Update:
    """Of the rows of the student `name` in the assignment `key`."""
    return update(table).filter_by(assignment=bindparam("key"), student=bindparam("name"))


# Built once, since building a statement costs more than running it.
_UPDATE_STUDENT = _update(students)
_QUEUE_IF_SENT = _update(scores).where(scores.c.sent.startswith("Sent"))
_LOCK_IF_OPEN = _UPDATE_STUDENT.where(students.c.handed_in != bindparam("code")).values(
    saved_at=students.c.saved_at
)


class HandedIn(Exception):
    """The work can no longer be changed."""


@dataclass
class SavedWork:
    """One student's work on the data that they have now. It closes at `due`. No answer is blank."""

    due: datetime | None
    handed_in: bool = False
    saved_at: float | None = None
    answers: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def closed(self) -> bool:
        return self.handed_in or has_passed(self.due)

    @property
    def begun(self) -> bool:
        return self.handed_in or bool(self.answers)


def has_passed(moment: datetime | None) -> bool:
    return moment is not None and time.time() > moment.timestamp()


def _data(enrolment: Enrolment, exercise: str) -> str:
    return digest(sorted(enrolment.variants[exercise].given.items()))[:16]


def read_work(served: Served, assignment: Assignment) -> dict[str, SavedWork]:
    """The work of each of the assignment's students."""
    enrolled, deadlines = assignment.students, served.edition().deadlines
    found = {name: SavedWork(deadlines.of(own.student).closes) for name, own in enrolled.items()}
    current = {(n, e, _data(own, e)) for n, own in enrolled.items() for e in own.variants}

    def rows(table: Table, *columns: str) -> Iterator[Any]:
        query = select(*table.c[("student", *columns)]).where(table.c.assignment == served.key)
        if len(enrolled) <= _MOST_NAMED:
            query = query.where(table.c.student.in_(enrolled))
        return (row for row in served.database.rows(query) if row[0] in enrolled)

    # Read first, so that work seen to be handed in is never seen without its last answers.
    for name, handed_in, saved_at in rows(students, "handed_in", "saved_at"):
        found[name].handed_in, found[name].saved_at = handed_in == enrolled[name].code, saved_at
    asked = {(e.id, part.name) for e in assignment.problem_set.exercises for part in e.parts}
    for name, exercise, data, part, text in rows(answers, "exercise", "data", "part", "typed"):
        wanted = (name, exercise, data) in current and (exercise, part) in asked
        if wanted and not is_blank(typed := msgspec.json.decode(text)):
            found[name].answers.setdefault(exercise, {})[part] = typed
    for name, enrolment in enrolled.items():
        found[name].answers = enrolment.with_kept(found[name].answers)
    return found


def _whose(served: Served, enrolment: Enrolment) -> dict[str, str]:
    return {"key": served.key, "name": enrolment.student.id}


def place(served: Served, enrolment: Enrolment, exercise: str) -> dict[str, str]:
    """The key of the rows that hold a student's work on an exercise."""
    return {
        "assignment": served.key,
        "student": enrolment.student.id,
        "exercise": exercise,
        "data": _data(enrolment, exercise),
    }


def lock_open(connection: Connection, served: Served, enrolment: Enrolment) -> None:
    """Lock the student's row, so that their other requests, on any machine, wait their turn."""
    whose = _whose(served, enrolment) | {"code": enrolment.code}
    if not connection.execute(_LOCK_IF_OPEN, whose).rowcount:
        raise HandedIn


def note_change(connection: Connection, served: Served, enrolment: Enrolment) -> None:
    """Record that an answer changed just now, which decides whether the work is late."""
    connection.execute(_UPDATE_STUDENT, _whose(served, enrolment) | {"saved_at": time.time()})
    # A score from a file, or from earlier work, stops being final once the student types.
    connection.execute(_QUEUE_IF_SENT, _whose(served, enrolment) | {"next_try": time.time()})


def close(connection: Connection, served: Served, enrolment: Enrolment) -> None:
    """A student's own hand-in, as part of a larger transaction."""
    _set_handed_in(connection, served, [enrolment], True)


def set_handed_in(served: Served, enrolments: Collection[Enrolment], handed_in: bool) -> None:
    """Close or reopen work."""
    if enrolments:
        with served.database.writing() as connection:
            _set_handed_in(connection, served, enrolments, handed_in)


def _set_handed_in(
    connection: Connection, served: Served, enrolments: Collection[Enrolment], handed_in: bool
) -> None:
    """Each score is queued in the same transaction, so none is missed."""
    rows = [
        _whose(served, own) | {"code": own.code if handed_in else ""}
        for own in sorted(enrolments, key=lambda own: own.student.id)
    ]
    connection.execute(_update(students).values(handed_in=bindparam("code")), rows)
    connection.execute(_update(scores).values(next_try=time.time()), rows)
