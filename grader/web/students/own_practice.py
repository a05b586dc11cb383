"""A student's practice on an exercise in which they have been marked. No answer is stored."""

from typing import NamedTuple

import msgspec
from flask import Response, abort

from ....exercises.keys_shown import KeysShown
from ....exercises.present.problem import Presenter
from ....exercises.records import Exercise, Given
from ....exercises.variants.issue import digest
from ....solutions.translation import tr
from ...classwork.keys.pool import pool_of
from ..answer_check import BoxTexts, check, misfit
from ..replies import json_body, json_reply, limit_rate, page
from ..site import current_site
from .blueprint import routes
from .caller import Caller, caller_of, own_address
from .marks_page import shown_result
from .practice_pool import for_practice, reserved

_PROBLEM = "/a/<key>/practice/<name>/<int(max=999999999):number>"


class _Answers(msgspec.Struct):
    """`place` names the data that the page shows."""

    answers: dict[str, BoxTexts]
    place: str


class _Practice(NamedTuple):
    caller: Caller
    exercise: Exercise
    given: Given
    has_solution: bool

    @property
    def place(self) -> str:
        return digest("practice", self.caller.who, self.exercise.id, self.given)[:16]

    def presenter(self) -> Presenter:
        return Presenter(self.exercise, [self.given])


def _practice(key: str, name: str, number: int) -> _Practice:
    caller = caller_of(key)
    limit_rate("60/minute", "practice", caller.who)
    served, assignment, enrolment, _ = caller
    work = caller.saved_work()
    if not (enrolment.earlier or shown_result(served, assignment, work)):
        abort(403, tr("Practice opens once you have your marks."))
    exercise, course = caller.exercise(name), current_site().assignments()
    if not (data := reserved(pool_of(assignment, name), exercise, course)):
        abort(404, tr("This exercise has no other numbers to practise on."))
    # A worked solution shows the method, and steps that are alike for everyone.
    has_key = work.closed and name in KeysShown(served.folder, assignment).seen(enrolment)
    given = data[(int(digest(caller.who), 16) + number) % len(data)]
    return _Practice(caller, for_practice(served, exercise, has_key, course), given, has_key)


@routes.get(_PROBLEM)
def practice(key: str, name: str, number: int) -> str:
    return page("students/fetched", script="practice", key=key)


@routes.get(f"{_PROBLEM}/page")
def practice_page(key: str, name: str, number: int) -> Response:
    own = _practice(key, name, number)
    html = page(
        "students/practice",
        set=own.caller.assignment.problem_set,
        problem=own.presenter().problem(0),
        is_whole=all(
            p in own.exercise.parts or p.mode == "manual" for p in own.caller.exercise(name).parts
        ),
        has_solution=own.has_solution,
        back=own_address(".shell", key=key),
        another=own_address(".practice", key=key, name=name, number=(number + 1) % 10**9),
    )
    return json_reply({"html": html, "place": own.place})


@routes.post(f"{_PROBLEM}/check")
def check_practice(key: str, name: str, number: int) -> Response:
    own, sent = _practice(key, name, number), json_body(_Answers)
    if sent.place != own.place:
        abort(409, tr("The questions have changed. Reload this page."))
    if reason := misfit(own.exercise, sent.answers):
        abort(400, reason)
    assignment = own.caller.assignment
    # Told that they are near, anyone could home in on an answer that their classmates share.
    is_safe = own.has_solution or pool_of(assignment, name).varying.issuperset(own.exercise.asked)
    verdicts = check(
        own.exercise,
        own.given,
        sent.answers,
        self_check=False,
        tries=1 if is_safe else None,
        language=assignment.problem_set.language,
    )
    return json_reply({"verdicts": verdicts})


@routes.get(f"{_PROBLEM}/solution")
def practice_solution(key: str, name: str, number: int) -> Response:
    if not (own := _practice(key, name, number)).has_solution:
        abort(403, tr("Worked solutions are not open."))
    presenter = own.presenter()
    worked = page("worked", problem=presenter.problem(0), solution=presenter.solution(0))
    return json_reply({"html": worked})
