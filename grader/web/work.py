"""What students have typed, checked and handed in. Each change is one durable transaction."""

import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, bindparam, select, update

from ...exercises.issuing import digest
from ...exercises.records import Assignment, Enrolment
from .served import Served
from .tables import answers, checks, scores, students
from .verdicts import Shown, Typed, is_blank

# Built once, since building a statement costs more than running it.
_TOUCH_IF_OPEN = (
    update(students)
    .filter_by(assignment=bindparam("key"), student=bindparam("name"))
    .where(students.c.handed_in != bindparam("code"))
)
_CHECKS_USED = select(checks.c.used).where(*(c == bindparam(c.name) for c in checks.primary_key))


class HandedIn(Exception):
    """The work can no longer be changed."""


@dataclass
class Work:
    """One student's work on the data that they have now. `answers` has no blanks."""

    due: datetime | None
    handed_in: bool = False
    saved_at: float | None = None
    answers: dict[str, dict[str, Any]] = field(default_factory=dict)
    checks_used: dict[str, int] = field(default_factory=dict)
    verdicts: dict[str, msgspec.Raw] = field(default_factory=dict)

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


def read_work(served: Served, assignment: Assignment) -> dict[str, Work]:
    """The work of each of the assignment's students."""
    enrolled, schedule = assignment.students, assignment.problem_set.schedule
    found = {name: Work(schedule.due_for(own.student)) for name, own in enrolled.items()}
    current = {(n, e, _data(own, e)) for n, own in enrolled.items() for e in own.variants}

    def rows(table: Table) -> list[Any]:
        query = select(table).where(table.c.assignment == served.key)
        if len(enrolled) <= 500:
            query = query.where(table.c.student.in_(enrolled))
        return [row for row in served.database.rows(query) if row.student in enrolled]

    # Read first, so that work seen to be handed in is never seen without its last answers.
    for row in rows(students):
        found[row.student].handed_in = row.handed_in == enrolled[row.student].code
        found[row.student].saved_at = row.saved_at
    asked = {(e.id, part.name) for e in assignment.problem_set.exercises for part in e.parts}
    for row in rows(answers):
        typed = msgspec.json.decode(row.typed)
        wanted = (row.student, row.exercise, row.data) in current and not is_blank(typed)
        if wanted and (row.exercise, row.part) in asked:
            found[row.student].answers.setdefault(row.exercise, {})[row.part] = typed
    for row in rows(checks):
        if (row.student, row.exercise, row.data) in current:
            found[row.student].checks_used[row.exercise] = row.used
            found[row.student].verdicts[row.exercise] = msgspec.Raw(row.verdicts)
    return found


def _write(
    connection: Connection,
    served: Served,
    enrolment: Enrolment,
    typed: Mapping[str, Mapping[str, Typed]],
) -> None:
    whose = {"key": served.key, "name": enrolment.student.id, "code": enrolment.code}
    # This locks the student's row, so their other requests, on any machine, wait their turn.
    if not connection.execute(_TOUCH_IF_OPEN, whose | {"saved_at": time.time()}).rowcount:
        raise HandedIn
    rows = []
    for exercise, parts in typed.items():
        place = _place(served, enrolment, exercise)
        rows += [place | {"part": part, "typed": _json(boxes)} for part, boxes in parts.items()]
    if rows:
        connection.execute(served.database.insert(answers, "typed"), rows)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _place(served: Served, enrolment: Enrolment, exercise: str) -> dict[str, str]:
    return {
        "assignment": served.key,
        "student": enrolment.student.id,
        "exercise": exercise,
        "data": _data(enrolment, exercise),
    }


def save(served: Served, enrolment: Enrolment, typed: Mapping[str, Mapping[str, Typed]]) -> None:
    served.database.commit(
        served.key + enrolment.student.id,
        lambda connection: _write(connection, served, enrolment, typed),
    )


def spend_check(
    served: Served,
    enrolment: Enrolment,
    exercise: str,
    verdicts: Mapping[str, Shown],
    limit: int | None,
) -> int | None:
    """Save the checked answers and count the check. Gives the count, or None past the limit."""
    place = _place(served, enrolment, exercise)
    typed = {part: shown.answer for part, shown in verdicts.items()}

    def spend(connection: Connection) -> int | None:
        _write(connection, served, enrolment, {exercise: typed})
        used = connection.scalar(_CHECKS_USED, place) or 0
        if limit is not None and used >= limit:
            return None
        row = place | {"used": used + 1, "verdicts": _json(verdicts)}
        connection.execute(served.database.insert(checks, "used", "verdicts"), row)
        return used + 1

    return served.database.commit(served.key + enrolment.student.id, spend)


def set_handed_in(served: Served, enrolments: Collection[Enrolment], handed_in: bool) -> None:
    """Close or reopen work. Its score is queued in the same transaction, so none is missed."""
    with served.database.writing() as connection:
        for enrolment in sorted(enrolments, key=lambda own: own.student.id):
            whose = {"assignment": served.key, "student": enrolment.student.id}
            code = enrolment.code if handed_in else ""
            connection.execute(update(students).filter_by(**whose).values(handed_in=code))
            connection.execute(update(scores).filter_by(**whose).values(next_try=time.time()))
