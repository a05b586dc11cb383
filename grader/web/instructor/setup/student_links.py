"""The students' course links, and which assignments they open."""

from typing import Any

from flask import flash, redirect, request, url_for

from .....exercises.io.spreadsheets import csv_bytes
from .....exercises.students import as_enrolled, is_newcomer, is_stand_in
from ...course.roster import roster
from ...replies import download
from ...site import current_site
from ...students.course_links import course_links, set_shown
from ..blueprint import routes


@routes.get("/course-links")
def course_links_file() -> Any:
    site = current_site()
    issued = {
        name: own.student
        for served in site.assignments()
        for name, own in served.edition().assignment.students.items()
    }
    everyone = as_enrolled(roster(site.folder), issued.values())[0] or issued.values()
    people = {own.id: own for own in everyone if not (is_stand_in(own) or is_newcomer(own))}
    links = course_links(site, people)
    rows = [[name, own.name, own.email, links[name]] for name, own in people.items()]
    return download("course-links.csv", csv_bytes([["id", "name", "email", "link"], *rows]))


@routes.post("/a/<key>/shown")
def show_to_students(key: str) -> Any:
    shown = request.form.get("shown") == "yes"
    set_shown(current_site().assignment(key), shown)
    flash(f"Students' course links {'now open' if shown else 'no longer open'} this assignment.")
    return redirect(url_for(".hand_out", key=key), 303)
