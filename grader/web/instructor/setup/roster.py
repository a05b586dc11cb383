"""The roster's page."""

from typing import Any, NamedTuple

from flask import abort, request, url_for

from .....solutions.errors import ByhandError
from ...assignment import Served
from ...course.issuing import enrol_roster
from ...course.layout import set_names
from ...course.roster import left_out, roster, roster_path, take_roster
from ...replies import download, page
from ...site import current_site
from ..blueprint import routes
from ..home import is_open
from ..jobs import start_job
from .course_folder import course_folder, typed


class _Behind(NamedTuple):
    """An assignment that lacks some of the roster's students, or has other details for them."""

    name: str
    title: str
    is_open: bool
    lacking: int
    differing: int


def _behind(served: Served) -> _Behind:
    assignment = served.edition().assignment
    counts = left_out(assignment, roster(course_folder()))
    return _Behind(served.folder.name, assignment.problem_set.title, is_open(served), *counts)


@routes.get("/roster")
def roster_page() -> str:
    course, students, behind, problem = course_folder(), [], [], ""
    try:
        students = roster(course)
        behind = [_behind(served) for served in current_site().assignments()]
    except ByhandError as error:
        problem = str(error)
    return page(
        "instructor/setup/roster",
        students=students,
        behind=[own for own in behind if own.lacking or own.differing],
        problem=problem,
        is_new=not (set_names(course) or current_site().assignments()),
    )


@routes.post("/roster")
def upload_roster() -> Any:
    course_folder()
    if not (file := request.files.get("roster")):
        abort(400, "Choose the roster's file first.")
    fields = ("id_column", "name_column", "email_column")
    return start_job(
        "Reading the roster",
        take_roster,
        then=url_for(".roster_page"),
        uploads={"file": file},
        columns={field: typed(field) for field in fields if typed(field)},
    )


@routes.get("/roster/file")
def roster_file() -> Any:
    path = roster_path(course_folder()) or abort(404, "The course has no roster yet.")
    return download(path.name, path)


@routes.post("/roster/enrol")
def enrol() -> Any:
    course_folder()
    issued = [served.folder.name for served in current_site().assignments()]
    names = [name for name in issued if name in request.form.getlist("assignment")]
    return start_job("Adding students", enrol_roster, then=url_for(".roster_page"), names=names)
