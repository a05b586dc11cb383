"""The course's name and its teaching assistants."""

from typing import Any

from flask import flash, redirect, request, url_for

from .....solutions.errors import ByhandError
from ...course.assistants import add_assistant, assistants, readmit_assistant, remove_assistant
from ...course.layout import rename_course
from ...replies import page
from ...site import current_site
from ..blueprint import routes
from .course_folder import typed


def _change() -> str:
    folder = current_site().folder
    if "title" in request.form:
        rename_course(folder, typed("title"))
        return "Renamed the course."
    if "remove" in request.form:
        remove_assistant(folder, typed("remove"))
        return "Removed, and signed out. The marks that they gave stay."
    if "readmit" in request.form:
        readmit_assistant(folder, typed("readmit"))
        return "They can come in from the LMS again."
    return f"Added {add_assistant(folder, typed('name')).name}. Send them their password."


@routes.route("/course", methods=["GET", "POST"])
def course_settings() -> Any:
    site, problem = current_site(), ""
    if request.method == "POST":
        try:
            flash(_change())
            return redirect(url_for(".course_settings"), 303)
        except ByhandError as error:
            problem = error.message
    html = page(
        "instructor/setup/course",
        assistants=[(own, site.code_of(own)) for own in assistants(site.folder)],
        address=site.url + url_for(".index"),
        typed_name=typed("name"),
        problem=problem,
    )
    return html, 400 if problem else 200
