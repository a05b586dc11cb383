"""One student's page in an assignment, and what can be changed there."""

import time
from datetime import datetime
from typing import Any

from flask import flash, redirect, request, url_for

from .....exercises.handouts.hands import hands
from .....exercises.keys_shown import KeysShown
from .....exercises.schedule import Schedule
from .....solutions.errors import ByhandError
from ....classwork.attempts import as_counted
from ....classwork.deadlines import as_moment
from ....classwork.decisions.file import Line
from ....classwork.decisions.targets import part_label
from ....classwork.handback.feedback_page import STYLES, feedback_page, verdict_words
from ....classwork.ledger import SERVER
from ... import reopening
from ...key_guard import reopening_redraws
from ...replies import page
from ...results import class_record, results
from ...site import current_site
from ...students.caller import personal_link
from ...students.course_links import replace_course_link
from ..blueprint import routes
from ..roles import Role, open_to, signed_in
from .changes import changes_to, file_name
from .deciding import decide, one_student, refusal, typed, typed_points

_LONGEST_REOPENING = 2 * 366 * 86_400


def _student_page(key: str, problem: str = "") -> str:
    served, assignment, name = one_student(key)
    record, enrolment = class_record(served, [name]), assignment.students[name]
    result, received = results(served, [name])[name], record.received_from(name)
    return page(
        "instructor/marking/student",
        key=key,
        set=assignment.problem_set,
        enrolment=enrolment,
        exercises=assignment.exercises_of(enrolment),
        result=result,
        marks=result.standing.marks(),
        part_label=part_label,
        verdict_words=verdict_words,
        styles=STYLES,
        sent={
            item: file_name(record, item)
            for item, own in received.items()
            if own.origin != SERVER and not own.problem
        },
        twins=[twin for twin, kept in record.rulings.same_as.items() if kept == name],
        is_waived=name in record.rulings.waived,
        saw_key=bool(KeysShown(served.folder, assignment).seen(enrolment)),
        gets_new_data=reopening_redraws(served, name),
        link=personal_link(served, served.token_of(name)) if signed_in().is_instructor else "",
        rows=changes_to(served, record, name),
        seen=len(record.history),
        worth=record.points_stamp,
        form=request.form,
        problem=problem,
    )


@routes.get("/a/<key>/student")
@open_to(Role.ASSISTANT)
def student(key: str) -> str:
    return _student_page(key)


@routes.get("/a/<key>/student/marks")
@open_to(Role.ASSISTANT)
def student_marks(key: str) -> str:
    served, assignment, name = one_student(key)
    standing = results(served, [name])[name].standing
    [hand] = hands(as_counted(assignment, {name: standing}))
    return feedback_page(assignment.problem_set, hand, standing, with_solutions=True)


def _decision(name: str, has_marks: bool) -> tuple[Line, str]:
    """The decision that the form asks for, and the words for having made it."""
    action, line = typed("action"), Line(name, reason=typed("reason"), comment=typed("comment"))
    if action == "excuse":
        return line._replace(decision=action), "Excused."
    if action == "waive":
        return line._replace(decision=action), "The late rule is waived."
    if action == "join":
        if not (other := typed("other")):
            raise ByhandError("give the id that is to be kept.")
        return line._replace(decision=f"join {other}"), f"Joined to {other}."
    points, (verb, _, part) = typed_points(), typed("what").partition(" ")
    if not (line.reason or line.comment):
        raise ByhandError("give a reason, or a comment for the student.")
    if not has_marks and (verb != "set" or "/" in part):
        raise ByhandError("there is no marked work to change, so set the total instead.")
    decision = f"{verb} {points}" if verb in ("add", "deduct") else points
    return line._replace(part=part, decision=decision), "The mark is changed."


@routes.post("/a/<key>/student")
@open_to(Role.ASSISTANT)
def decide_for_student(key: str) -> Any:
    served, _, name = one_student(key)
    try:
        line, done = _decision(name, bool(results(served, [name])[name].standing.earned))
        decide(served, [line])
    except ByhandError as error:
        words, status = refusal(error)
        return _student_page(key, words), status
    flash(done)
    return redirect(url_for(".student", key=key, id=name), 303)


def _until(schedule: Schedule) -> float | None:
    if not (text := typed("until")):
        return None
    try:
        until = schedule.instant(datetime.fromisoformat(text))
    except (ValueError, OverflowError):
        raise ByhandError("give the time as 2027-03-01 17:00.") from None
    if not 0 < until - time.time() < _LONGEST_REOPENING:
        raise ByhandError("give a time within the coming two years.")
    return until


@routes.post("/a/<key>/student/<any(close, reopen, relink):action>")
def change_student(key: str, action: str) -> Any:
    served, assignment, name = one_student(key)
    if action == "relink":
        served.replace_token(name)
        replace_course_link(current_site(), name)
        flash("The link is replaced.")
    elif action == "reopen":
        try:
            until = _until(assignment.problem_set.schedule)
            reopening.reopen(served, name, signed_in().name, until)
        except ByhandError as error:
            words, status = refusal(error)
            return _student_page(key, words), status
        written = assignment.problem_set.schedule.written
        flash(f"Extended to {written(as_moment(until))}." if until else "The work is open again.")
    else:
        reopening.hand_in_for(served, name, signed_in().name)
        flash("The work is handed in.")
    return redirect(url_for(".student", key=key, id=name), 303)
