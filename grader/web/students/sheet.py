"""A student's own sheet, and their marks."""

from typing import Any

import msgspec
from flask import Response, abort, request

from ....exercises.handouts.hands import hands
from ....exercises.variants.issue import digest
from ....solutions.translation import tr
from ...classwork.keys.kept_answers import guessable_parts
from ..replies import json_body, json_reply, limit_rate, page, script_reply
from ..storage import boxes, work
from .attempts import start_attempt
from .blueprint import routes
from .caller import Caller, caller_of, own_address
from .marks_page import has_kept_total, marks_page, shown_result
from .page_state import NoCheck, check_saved, offers_checks, page_state


class _Changes(msgspec.Struct):
    variant: str
    edits: list[boxes.Edit]


class _Check(_Changes):
    exercise: str


class _HandIn(msgspec.Struct):
    """`seen` is the stamp of the answers that the page shows."""

    variant: str
    seen: str


class _Again(msgspec.Struct):
    """`variant` is that of the attempt whose marks the page shows."""

    variant: str


def _require_open(caller: Caller, variant: str) -> None:
    if variant != caller.enrolment.code:
        abort(409, tr("You have been given new data. Reload this page."))
    if work.has_passed(caller.served.deadline(caller.enrolment.student).closes):
        abort(409, tr("The due time has passed, so this was not saved."))


def _save(caller: Caller, changes: _Changes) -> list[str]:
    """Gives the reason for which each edit was refused, or an empty text."""
    _require_open(caller, changes.variant)
    exercises = {edit.exercise: caller.exercise(edit.exercise) for edit in changes.edits}
    return boxes.save(caller.served, caller.enrolment, exercises, changes.edits)


@routes.errorhandler(work.HandedIn)
def _handed_in(_: work.HandedIn) -> tuple[Response, int]:
    message = tr("This work has been handed in, so it cannot be changed.")
    return json_reply({"error": message}), 409


@routes.get("/")
def welcome() -> str:
    return page("students/welcome")


@routes.get("/a/<key>")
def shell(key: str) -> str:
    return page("students/fetched", script="assignment", key=key)


@routes.get("/<any(course):name>.js")
@routes.get("/a/<key>/<any(assignment, practice):name>.js")
def script(name: str, key: str = "") -> Response:
    """The page's script, with its sentences in the page's language."""
    return script_reply(name)


@routes.get("/a/<key>/sheet")
def sheet(key: str) -> Response:
    caller = caller_of(key)
    own, known = caller.saved_work(), request.args.get("edition")
    state = _state(caller, own)
    marks, links = "", {"course_address": caller.course_address, "own_address": own_address}
    if result := shown_result(caller.served, caller.assignment, own):
        marks = marks_page(caller.served, caller.assignment, result, key=key, **links)
        state |= {"edition": digest(marks), "open": False}
    if state["edition"] != known:
        limit_rate("30/minute", "sheet", caller.who)
        state["html"] = marks or page(
            "students/sheet",
            set=caller.assignment.problem_set,
            enrolment=caller.enrolment,
            problems=next(hands(caller.assignment)).problems(),
            has_choices=any(map(guessable_parts, caller.assignment.exercises_of(caller.enrolment))),
            has_kept_total=has_kept_total(caller.served, caller.enrolment.student.id, own),
            **links,
            **_circumstances(caller, own),
        )
    return json_reply(state)


def _circumstances(caller: Caller, own: work.SavedWork) -> dict[str, object]:
    """What the sheet says that can change while it is open."""
    problem_set = caller.assignment.problem_set
    deadline = caller.served.deadline(caller.enrolment.student)
    due = min(filter(None, (deadline.due, deadline.closes)), default=None)
    return {
        "due": due and problem_set.schedule.written(due),
        "late_notice": deadline.late_notice(problem_set.schedule),
        "checks": offers_checks(problem_set) and not own.closed,
        "handed_in": own.handed_in,
    }


def _state(caller: Caller, own: work.SavedWork) -> dict[str, Any]:
    """A page fetches its HTML again whenever `edition` changes."""
    state = page_state(caller.served, caller.assignment, caller.enrolment, own)
    source = caller.served.edition().stamp, caller.enrolment.code, repr(caller.enrolment.student)
    return state | {"edition": digest(*source, state["open"], _circumstances(caller, own))}


def _reply(caller: Caller, refused: list[str]) -> Response:
    return json_reply(_state(caller, caller.saved_work()) | {"refused": refused})


@routes.post("/a/<key>/answers")
def save(key: str) -> Response:
    caller = caller_of(key)
    return _reply(caller, _save(caller, json_body(_Changes)))


@routes.post("/a/<key>/check")
def check_answers(key: str) -> Response:
    caller, asked = caller_of(key), json_body(_Check)
    problem_set, refused = caller.assignment.problem_set, _save(caller, asked)
    if not offers_checks(problem_set):
        abort(403, tr("Your instructor has turned checking off."))
    limit_rate("30/minute", "check", caller.who)
    try:
        check_saved(caller.served, problem_set, caller.enrolment, caller.exercise(asked.exercise))
    except NoCheck as reason:
        abort(403, str(reason))
    return _reply(caller, refused)


@routes.post("/a/<key>/hand-in")
def hand_in(key: str) -> Response:
    """The reply says that the work is still open if its answers are not those that were seen."""
    caller, asked = caller_of(key), json_body(_HandIn)
    _require_open(caller, asked.variant)
    boxes.hand_in(caller.served, caller.enrolment, asked.seen)
    return _reply(caller, [])


@routes.post("/a/<key>/attempt")
def another_attempt(key: str) -> Response:
    caller, asked = caller_of(key), json_body(_Again)
    limit_rate("10/minute", "attempt", caller.who)
    if refusal := start_attempt(caller.served, caller.enrolment.student.id, asked.variant):
        abort(409, tr(refusal))
    return json_reply({})
