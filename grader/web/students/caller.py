"""Which student a request comes from.

A personal link keeps its token after the `#`, which browsers send to no server, so it reaches no
log. The page's script sends it in a header. There is no cookie, hence nothing for another site
to ride on, and nothing for a browser to block inside an LMS's frame.
"""

import re
from typing import NamedTuple, NoReturn

from flask import abort, request, url_for

from ....exercises.records import Assignment, Enrolment, Exercise
from ....solutions.translation import tr, translatable
from ..assignment import Served
from ..replies import limit_rate
from ..site import current_site
from ..storage import work
from .course_links import course_student, is_shown

LAUNCH_SECONDS = 24 * 3600

_TOKEN = re.compile(r"[\w-]{1,64}", re.ASCII)
_BAD_LINK = translatable(
    "This link is incomplete or has expired. Open the assignment again from your course, or ask "
    "your instructor for your link."
)


class Caller(NamedTuple):
    """`assignment` holds this student and nobody else."""

    served: Served
    assignment: Assignment
    enrolment: Enrolment
    has_course_link: bool

    @property
    def who(self) -> str:
        return f"{self.served.key}/{self.enrolment.student.id}"

    @property
    def course_address(self) -> str:
        """Nothing for a link to one assignment, which opens no other."""
        return own_address("student.course") if self.has_course_link else ""

    def exercise(self, name: str) -> Exercise:
        own = {exercise.id: exercise for exercise in self.assignment.exercises_of(self.enrolment)}
        return own.get(name) or abort(400, tr("Your sheet has no such exercise. Reload this page."))

    def saved_work(self) -> work.SavedWork:
        return work.read_work(self.served, self.assignment)[self.enrolment.student.id]


def _token() -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def own_address(endpoint: str, **values: str | int) -> str:
    """The address of another of the caller's pages, with the token that they came with."""
    return f"{url_for(endpoint, **values)}#{_token()}"  # type: ignore[arg-type]


def _refuse() -> NoReturn:
    limit_rate("60/minute", "bad link")
    abort(403, tr(_BAD_LINK))


def course_caller() -> str:
    """The id of the student whose course link this is."""
    token = _token()
    return (_TOKEN.fullmatch(token) and course_student(current_site(), token)) or _refuse()


def caller_of(key: str) -> Caller:
    site, token, has_course_link = current_site(), _token(), False
    served = site.assignment(key)
    if not _TOKEN.fullmatch(token):
        name, version = site.signed(f"launch {key}", token, LAUNCH_SECONDS) or (None, "")
        name = name if name and version == served.link_version(name) else None
    elif (name := served.student_with_token(token)) is None and is_shown(served):
        name, has_course_link = course_student(site, token), True
    if name is None or name not in (assignment := served.only([name])).students:
        _refuse()
    caller = Caller(served, assignment, assignment.students[name], has_course_link)
    limit_rate("300/minute", "request", caller.who)
    return caller


def personal_link(served: Served, token: str) -> str:
    return f"{current_site().url}{url_for('student.shell', key=served.key)}#{token}"


def launch_link(served: Served, name: str) -> str:
    """A link that lasts a day, for a student whom the LMS has just vouched for."""
    vouched = [name, served.link_version(name)]
    return personal_link(served, current_site().sign(f"launch {served.key}", vouched))
