"""Closing and reopening work, for one student or for the class."""

import time

from ..classwork.deadlines import TimeChange, change_time, time_changes, undo_time
from .assignment import Served
from .key_guard import before_reopening, guard_keys
from .results import class_record, results
from .storage.work import has_passed, read_work, set_handed_in


def reopen(served: Served, name: str, by: str, until: float | None = None) -> None:
    """Let a student work again: until that time, or else until any due time that is still ahead."""
    assignment = served.only([name])
    enrolment, schedule = assignment.students[name], assignment.problem_set.schedule
    # This also puts the marks on record as final, before the work becomes a draft again.
    was_handed_in = results(served, [name])[name].work.handed_in
    before_reopening(served, name, by)
    closes = schedule.closing(schedule.due_for(enrolment.student))
    lifts = closes.timestamp() if closes and has_passed(closes) else None
    # Those who were given new data have handed nothing in on them.
    was_handed_in &= served.only([name]).students[name].code == enrolment.code
    change = TimeChange("reopen", by, time.time(), name, until, lifts, was_handed_in)
    change_time(served.folder, change)
    set_handed_in(served, [enrolment], False)


def hand_in_for(served: Served, name: str, by: str) -> None:
    assignment = served.only([name])
    if not read_work(served, assignment)[name].handed_in:
        change_time(served.folder, TimeChange("close", by, time.time(), name))
        set_handed_in(served, assignment.students.values(), True)


def undo_time_change(served: Served, number: int, by: str) -> None:
    """New data that a reopening gave are kept, since the student has seen the old key."""
    asked = time_changes(served.folder)[number]
    if asked.action == "close" and asked.student and asked.undone_at is None:
        # This comes first, as it may refuse.
        enrolments = served.only([asked.student]).students.values()
        if any(not served.deadline(own.student).is_over for own in enrolments):
            before_reopening(served, asked.student, by)
    change = undo_time(served.folder, number, by, time.time())
    if change and change.student:
        enrolments = served.only([change.student]).students.values()
        if change.action == "close":
            set_handed_in(served, enrolments, False)
        elif change.was_handed_in:
            set_handed_in(served, enrolments, True)
    guard_keys(served)


def close_class(served: Served, by: str) -> None:
    """Close everyone's work now, but for those whose extension is still running."""
    change_time(served.folder, TimeChange("close", by, time.time()))


def reopen_class(served: Served, by: str) -> None:
    if class_record(served).ledger.settings.never_lower:
        # Only marks that are on record as final are kept from falling.
        results(served)
    change_time(served.folder, TimeChange("reopen", by, time.time()))
    guard_keys(served)
