"""Whatever opens work on the server, nobody gets to answer where they could have seen the key."""

import threading
from collections.abc import Collection
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from ...exercises.handouts.folder import write_handouts
from ...exercises.io.files import file_state
from ...exercises.keys_shown import KeysShown, shared_note_path
from ...exercises.records import Assignment, Enrolment
from ...exercises.store import locked, save_assignment
from ...exercises.variants.attempt import is_drawn
from ...exercises.variants.issue import redrawn
from ...solutions.errors import ByhandError
from ...solutions.translation import ENGLISH, speaking
from ..classwork.decisions.log import Decisions
from ..classwork.keys.carry_over import carried_over
from ..classwork.keys.kept_total import is_total_known, keep_total
from ..classwork.keys.waiting import has_work
from .assignment import Edition, Served
from .results import class_record, results, work_so_far
from .storage.work import has_passed, read_work, set_handed_in

_guarded: WeakKeyDictionary[Served, tuple[Edition, object]] = WeakKeyDictionary()
_guarding = threading.Lock()


def _can_redraw(assignment: Assignment, exercises: Collection[str]) -> bool:
    return any(is_drawn(e) for e in assignment.problem_set.exercises if e.id in exercises)


def _has_added_exercise(keys: KeysShown, enrolment: Enrolment) -> bool:
    """Solutions go out for a whole sheet, so an exercise that they lacked was added since."""
    solved = keys.solved_for(enrolment)
    return bool(solved and enrolment.variants.keys() - solved - keys.seen(enrolment).keys())


def reopening_redraws(served: Served, name: str) -> bool:
    """Open work loses no answers for the sake of an exercise that is already kept whole.

    Nor does work that is reopened with an added exercise to answer.
    """
    assignment = served.only([name])
    keys, enrolment = KeysShown(served.folder, assignment), assignment.students[name]
    if _has_added_exercise(keys, enrolment) and has_work(results(served, [name])[name].standing):
        return False
    is_closed = read_work(served, assignment)[name].closed
    return _can_redraw(assignment, keys.seen(enrolment) if is_closed else keys.exposed(enrolment))


def before_reopening(served: Served, name: str, by: str) -> None:
    assignment = served.only([name])
    redraw = [name] * reopening_redraws(served, name)
    is_at_risk = redraw or KeysShown(served.folder, assignment).exposed(assignment.students[name])
    if is_at_risk and _protect(served, assignment.students.values(), redraw, by):
        raise ByhandError(
            "this student has had the solutions and would get new data, which would set aside "
            "writing that has no score yet. Score it under Written answers, then try again."
        )


def guard_keys(served: Served) -> None:
    """Call before serving: a changed due time or a redraw may have opened someone's work.

    Of those who saw a key, one who has done no work, or whose own time was changed, gets new data.
    Anyone else keeps their mark: their work is handed in, or stays open only for the exercises
    whose key they have not seen. Work is also handed in if it must be scored before new data.
    An exercise that was added since the solutions is opened, even in work that was handed in.
    """
    if _unguarded(served) is None:
        return
    with _guarding:
        if state := _unguarded(served):
            with speaking(ENGLISH):
                _guard(served)
            _guarded[served] = state


def _unguarded(served: Served) -> tuple[Edition, object] | None:
    """What the guard goes by, if that has changed since it last ran."""
    edition, known = served.edition(), _guarded.get(served)
    # A dealt version's key, once handed back to one student, is out for all who share it.
    shared = file_state(shared_note_path(served.folder))
    return None if known and known[0] is edition and known[1] == shared else (edition, shared)


def _guard(served: Served) -> None:
    everyone, deadlines = served.everyone(), served.edition().deadlines
    keys = KeysShown(served.folder, everyone)
    if not keys.are_any_out():
        return
    exposed = {
        name: found
        for name, own in everyone.students.items()
        if not deadlines.of(own.student).is_over and (found := keys.exposed(own))
    }
    saved = read_work(served, everyone.only(exposed)) if exposed else {}
    added = {name for name in saved if _has_added_exercise(keys, everyone.students[name])}
    if not (names := [name for name, work in saved.items() if name in added or not work.handed_in]):
        return
    finished, going_on, redraw = [], [], []
    for name, past in work_so_far(served, names).items():
        own = everyone.students[name]
        is_retake = deadlines.is_personal(own.student) and name not in added
        starts_again = is_retake or not has_work(past.standing)
        if starts_again and _can_redraw(everyone, exposed[name]):
            redraw.append(name)
        is_finished = not starts_again and keys.seen(own).keys() == own.variants.keys()
        (finished if is_finished else going_on).append(own)
    # Opened before the rest is locked, so that the guard runs again if it is cut short in between.
    set_handed_in(served, [own for own in going_on if saved[own.student.id].handed_in], False)
    if going_on:
        finished += _protect(served, going_on, redraw, "byhand")
    set_handed_in(served, finished, True)


def _protect(
    served: Served, enrolments: Collection[Enrolment], redraw: Collection[str], by: str
) -> list[Enrolment]:
    """Give new data to those in `redraw`, and keep every answer whose key is still known.

    Gives those who are left as they were, since they have no total to keep yet.
    """
    with speaking(ENGLISH), locked(served.folder):
        before = served.everyone()
        # Another worker may have seen to a student while this one waited for the lock.
        names = [own.student.id for own in enrolments if before.students[own.student.id] == own]
        drawing = [name for name in names if name in redraw]
        drawn = redrawn(before, drawing) if drawing else before
        keys, record = KeysShown(served.folder, drawn), class_record(served, names)
        students, lines, renewed, unscored = dict(drawn.students), [], [], []
        for name, past in work_so_far(served, names).items():
            students[name] = carried_over(past, drawn, keys)
            if students[name].code == past.enrolment.code:
                continue
            if is_total_known(past, students[name]):
                lines += keep_total(past, students[name], record.rulings)
                renewed.append(name)
            else:
                students[name] = before.students[name]
                unscored.append(students[name])
        if lines:
            decisions = Decisions(served.folder, record.examiner.directory, record.ledger.decisions)
            decisions.decide(lines, by)
        if (after := replace(drawn, students=students)) != before:
            save_assignment(served.folder, after)
        if renewed:
            served.start_afresh(renewed)
            write_handouts(served.folder, after.only(renewed))
    return unscored


def with_unused_extension(served: Served, handed_in: Collection[str]) -> list[str]:
    """Those of these students who have had the solutions, and whose extension needs Reopen."""
    assignment, deadlines = served.only(list(handed_in)), served.edition().deadlines
    keys = KeysShown(served.folder, assignment)
    return [
        name
        for name, own in assignment.students.items()
        if deadlines.schedule.due_for(own.student) != deadlines.schedule.due
        and not deadlines.of(own.student).is_past_due
        and keys.exposed(own)
    ]


def note_keys_of_first_release(served: Served) -> None:
    """Earlier releases did not note who opened their solutions, so all who could have count."""
    everyone = served.everyone()
    if has_passed(everyone.problem_set.schedule.solutions):
        closed = (name for name, own in read_work(served, everyone).items() if own.closed)
        KeysShown(served.folder, everyone).note(everyone.students[name] for name in closed)
