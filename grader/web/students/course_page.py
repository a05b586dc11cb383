"""The page of a student's course link, which lists their assignments."""

import math
from typing import NamedTuple

from flask import Response

from ....exercises.records import Enrolment, ProblemSet
from ....solutions.errors import ByhandError
from ...classwork.deadlines import Deadline
from ...classwork.ledger import Standing
from ...classwork.term.totals import natural_order
from ..assignment import Served
from ..course.layout import course_title
from ..replies import json_reply, limit_rate, page
from ..results import results
from ..site import current_site
from ..storage.work import SavedWork, read_work
from .blueprint import routes
from .caller import course_caller, own_address
from .course_links import is_shown
from .marks_page import shown_result


class _Line(NamedTuple):
    """`standing` is there only if the student may know it."""

    address: str
    set: ProblemSet
    enrolment: Enrolment
    work: SavedWork
    deadline: Deadline
    standing: Standing | None


def _line(served: Served, name: str) -> _Line | None:
    if name not in (assignment := served.only([name])).students:
        return None
    enrolment, work = assignment.students[name], read_work(served, assignment)[name]
    try:
        result = shown_result(served, assignment, work)
        if result is None and enrolment.earlier:
            result = results(served, [name])[name]
            result = result if result.standing.is_earlier else None
    except ByhandError:
        # One damaged ledger must not keep students from the other assignments.
        result = None
    address, deadline = own_address(".shell", key=served.key), served.deadline(enrolment.student)
    standing = result.standing if result else None
    return _Line(address, assignment.problem_set, enrolment, work, deadline, standing)


def _by_due_time(line: _Line) -> tuple[float, str]:
    due = line.deadline.due
    return due.timestamp() if due else math.inf, natural_order(line.set.title)


@routes.get("/course")
def course() -> str:
    return page("students/fetched", script="course", key=None)


@routes.get("/course/page")
def course_page() -> Response:
    site, name = current_site(), course_caller()
    limit_rate("60/minute", "course", name)
    found = (_line(served, name) for served in site.assignments() if is_shown(served))
    lines = sorted(filter(None, found), key=_by_due_time)
    html = page("students/course", title=course_title(site.folder), lines=lines)
    return json_reply({"html": html})
