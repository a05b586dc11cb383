"""Every decision and change of time, with who made it, and the way to undo it."""

import re
import textwrap
from collections.abc import Iterator
from typing import Any, NamedTuple

from flask import abort, flash, redirect, request, url_for

from .....exercises.present.plaintext import plain
from .....solutions.errors import ByhandError
from ....classwork.deadlines import TimeChange, as_moment, time_changes
from ....classwork.decisions.file import Line
from ....classwork.decisions.merge import Decision
from ....classwork.decisions.parse import kind_of
from ....classwork.decisions.targets import part_label, target_name
from ....classwork.record import ClassRecord
from ... import reopening
from ...assignment import Served
from ...replies import page
from ...results import class_record
from ...site import current_site
from ..blueprint import routes
from ..roles import Role, open_to, signed_in
from .deciding import decide, may_decide, refusal
from .paging import paged


class ChangeRow(NamedTuple):
    """`action` is what this person may do about it, if anything, and `number` goes with that."""

    when: str
    by: str
    student: str
    name: str
    words: str
    why: str
    undone: str
    action: str
    number: int


def as_uploaded(text: str) -> str:
    """The text with each uploaded table under its own name, and not its place on the server."""
    return re.sub(r"[^\s']*instructor[/\\]uploads[/\\]", "", text)


def file_name(record: ClassRecord, item: str) -> str:
    received = record.ledger.received.get(item)
    return as_uploaded(received.file) if received else "a file"


def _target_words(record: ClassRecord, name: str) -> str:
    """An exercise or a part as the sheet has it. One that the set lacks keeps its id."""
    for exercise in record.assignment.problem_set.exercises:
        if name == exercise.id:
            return f"“{plain(exercise.title)}”"
        for part in exercise.parts:
            if name == target_name(exercise.id, part.name):
                label = textwrap.shorten(plain(part_label(exercise, part)), 60, placeholder="…")
                return f"“{label}” in {plain(exercise.title)}"
    return name or "the total"


def _decision_words(record: ClassRecord, line: Line) -> str:
    what, rest = _target_words(record, line.part), line.decision.partition(" ")[2]
    return {
        "score": f"Gave {line.decision} for {what}",
        "use": f"Chose to mark {file_name(record, line.item)}",
        "ignore": f"Set aside {file_name(record, line.item)}",
        "excuse": "Excused",
        "waive": "Waived the late rule",
        "keep": f"Kept the total of {rest} until new work comes",
        "join": f"Joined to {rest}",
        "add": f"Added {rest} to the total",
        "deduct": f"Deducted {rest} from the total",
        "comment": "Commented",
    }.get(kind_of(line), line.decision.capitalize())


def _time_words(record: ClassRecord, change: TimeChange) -> str:
    if not change.student:
        return "Closed the assignment" if change.action == "close" else "Took back the closing"
    if change.action == "close":
        return "Handed in for them"
    return "Reopened" if change.until is None else f"Extended to {_when(record, change.until)}"


def _when(record: ClassRecord, seconds: float) -> str:
    return record.deadlines.schedule.written(as_moment(seconds)) if seconds else ""


def _made(
    served: Served, record: ClassRecord, student: str | None
) -> Iterator[tuple[int, str, Decision | TimeChange]]:
    find = record.examiner.directory.find
    for number, decision in enumerate(record.history):
        name = find(decision.line.student)
        is_joined_here = student and decision.line.decision == f"join {student}"
        if student in (None, name) or is_joined_here:
            yield number, name or decision.line.student, decision
    for number, change in enumerate(time_changes(served.folder)):
        if student in (None, change.student):
            yield number, change.student, change


def _row(record: ClassRecord, number: int, student: str, own: Decision | TimeChange) -> ChangeRow:
    is_undone = own.undone_at is not None
    if isinstance(own, Decision):
        line = own.line
        words = _decision_words(record, line)
        if own.as_typed:
            words += f" (typed as {own.as_typed.decision} out of {own.as_typed.out_of})"
        why = " ".join(filter(None, (line.reason, line.comment and f"“{line.comment}”")))
        action = ("restore" if is_undone else "undo") if may_decide(line) else ""
    else:
        words, why = _time_words(record, own), ""
        action = "undo-time" if signed_in().is_instructor and not is_undone else ""
    undone = f"Undone by {own.undone_by}, {_when(record, own.undone_at or 0)}" if is_undone else ""
    enrolment = record.assignment.students.get(student)
    name = (enrolment.student.name or student) if enrolment else ""
    when = _when(record, own.at)
    return ChangeRow(when, own.by, student, name, words, why, undone, action, number)


def changes_to(served: Served, record: ClassRecord, student: str) -> list[ChangeRow]:
    made = sorted(_made(served, record, student), key=lambda own: own[2].at)
    return [_row(record, *own) for own in reversed(made)]


def _changes_page(key: str, problem: str = "") -> str:
    record = class_record(served := current_site().assignment(key))
    made = sorted(_made(served, record, None), key=lambda own: own[2].at)
    shown = paged(made[::-1])
    return page(
        "instructor/marking/changes",
        key=key,
        rows=[_row(record, *own) for own in shown.items],
        shown=shown,
        seen=len(record.history),
        worth=record.points_stamp,
        problem=problem,
    )


@routes.get("/a/<key>/changes")
@open_to(Role.ASSISTANT)
def changes(key: str) -> str:
    return _changes_page(key)


@routes.post("/a/<key>/changes")
@open_to(Role.ASSISTANT)
def reverse_change(key: str) -> Any:
    served = current_site().assignment(key)
    action, _, text = request.form.get("change", "").partition(" ")
    history = class_record(served).history
    count = len(time_changes(served.folder) if action == "undo-time" else history)
    if text not in map(str, range(count)):
        abort(404, "There is no such change.")
    try:
        if action == "restore":
            decide(served, [history[int(text)].line])
        elif action != "undo-time":
            decide(served, [], undo=[int(text)])
        elif signed_in().is_instructor:
            reopening.undo_time_change(served, int(text), signed_in().name)
        else:
            abort(403, "Only the instructor can do this.")
    except ByhandError as error:
        words, status = refusal(error)
        return _changes_page(key, words), status
    flash("Restored." if action == "restore" else "Undone.")
    student = request.args.get("id")
    return redirect(url_for(".student" if student else ".changes", key=key, id=student), 303)
