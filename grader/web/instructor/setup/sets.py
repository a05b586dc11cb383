"""An assignment's exercises and settings, as a form and as the set's own text."""

from functools import cache
from pathlib import Path
from typing import Any
from zoneinfo import available_timezones

import msgspec
from flask import abort, flash, g, redirect, request, url_for

from .....exercises.io.files import read_text
from .....exercises.store import is_assignment, private_folder
from .....solutions.errors import ByhandError
from ...assignment import Served
from ...course.issuing import issue_set
from ...course.layout import set_names, set_path
from ...course.roster import roster_path
from ...course.set_form import SETTINGS, SetChanges
from ...course.sets import (
    Outline,
    change_set,
    issued_note_path,
    make_outline,
    save_set,
    stored_outline,
    version_of,
)
from ...replies import page
from ...site import current_site
from ..blueprint import routes
from ..jobs import run_job, start_job
from .course_folder import course_folder, preview_of, typed


@cache
def _zones() -> list[str]:
    return sorted(name for name in available_timezones() if "/" in name or name == "UTC")


def _served(name: str) -> Served | None:
    return next((own for own in current_site().assignments() if own.folder.name == name), None)


def _course_with(name: str) -> tuple[Path, Served | None]:
    """The course, and the assignment if the set has been issued, whose tabs the page then has."""
    course, served = course_folder(), _served(name)
    if not served and name not in set_names(course):
        abort(404, "There is no such assignment.")
    g.assignment_key = served and served.key
    return course, served


def _outline(course: Path, name: str) -> Outline:
    if not (outline := stored_outline(course, name)):
        run_job(make_outline, name=name)
    return outline or stored_outline(course, name) or abort(409, "The set is changing. Try again.")


def _issued_exercises(served: Served | None) -> dict[str, str]:
    exercises = served.edition().assignment.problem_set.exercises if served else ()
    return {exercise.id: exercise.title for exercise in exercises}


def _changes() -> SetChanges:
    return SetChanges(
        {key: typed(key) for key in SETTINGS if key in request.form},
        [points.strip() for points in request.form.getlist("points")],
        request.form.get("up", type=int),
        request.form.get("remove", type=int),
    )


def _go_on(name: str, served: Served | None) -> Any:
    """Do what the button that saved the set asks for."""
    here, wanted = url_for(".edit_set", name=name), typed("then")
    if wanted == "issue":
        return start_job(
            "Updating the assignment" if served else "Issuing the assignment",
            issue_set,
            then=here if served else url_for(".just_issued", name=name),
            back=here,
            name=name,
            redraw=request.form.getlist("redraw"),
        )
    if wanted == "library":
        return redirect(url_for(".library_page", to=name), 303)
    if wanted == "preview":
        return redirect(url_for(".preview_set", name=name), 303)
    flash("Saved.")
    return redirect(here, 303)


@routes.get("/a/<key>/settings")
def settings(key: str) -> Any:
    return redirect(url_for(".edit_set", name=current_site().assignment(key).folder.name))


@routes.route("/sets/<name>", methods=["GET", "POST"])
def edit_set(name: str) -> Any:
    (course, served), problem = _course_with(name), ""
    try:
        outline = _outline(course, name)
    except ByhandError:
        return redirect(url_for(".set_text", name=name), 303)
    values, points = outline.settings, [row.points for row in outline.rows]
    if request.method == "POST":
        changes, redraw = _changes(), request.form.getlist("redraw")
        try:
            wanted, version = msgspec.to_builtins(changes), typed("version")
            run_job(change_set, name=name, version=version, changes=wanted, redraw=redraw)
            return _go_on(name, served)
        except ByhandError as error:
            problem, values = str(error), values | changes.settings
            points = changes.points if len(changes.points) == len(points) else points
    note = issued_note_path(course, name)
    html = page(
        "instructor/setup/set",
        name=name,
        outline=outline,
        values=values,
        points=points,
        version=typed("version") or version_of(course, name),
        issued=_issued_exercises(served),
        is_pending=served and note.exists() and read_text(note) != outline.content,
        has_roster=roster_path(course) is not None,
        zones=_zones(),
        problem=problem,
    )
    return html, 400 if problem else 200


@routes.route("/sets/<name>/text", methods=["GET", "POST"])
def set_text(name: str) -> Any:
    course, served = _course_with(name)
    path, problem, status = set_path(course, name), "", 200
    text, version = typed("text") + "\n", typed("version")
    try:
        if request.method == "POST":
            status, redraw = 400, request.form.getlist("redraw")
            run_job(save_set, name=name, version=version, text=text, redraw=redraw)
            return _go_on(name, served)
        if path.exists():
            text, version = read_text(path), version_of(course, name)
            _outline(course, name)
    except ByhandError as error:
        problem = str(error)
    values = {
        "text": text,
        "version": version,
        "issued": _issued_exercises(served),
        "problem": problem,
    }
    return page("instructor/setup/set_text", name=name, exists=path.exists(), **values), status


@routes.get("/sets/<name>/preview")
def preview_set(name: str) -> str:
    _course_with(name)
    return preview_of(set_path(Path(), name))


@routes.get("/sets/<name>/issued")
def just_issued(name: str) -> Any:
    _, served = _course_with(name)
    return redirect(url_for(".hand_out", key=served.key) if served else url_for(".index"))


@routes.post("/sets/<name>/discard")
def discard_set(name: str) -> Any:
    course, _ = _course_with(name)
    if is_assignment(course / name):
        abort(409, "This has been issued, so its set must stay.")
    kept = private_folder(course) / f"discarded-{name}.yaml"
    set_path(course, name).replace(kept)
    flash(
        f"Discarded the draft. Its file is now {kept.relative_to(course)}, in the course's folder."
    )
    return redirect(url_for(".index"), 303)
