"""Choosing exercises from the library and one's own, for a new assignment or an existing one."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from flask import abort, flash, redirect, request, url_for

from .....exercises.io.files import read_text
from .....exercises.load.catalogue import catalogue, has_writing
from .....exercises.load.library import library, packaged_text, ready_made_sets
from .....solutions.errors import ByhandError, counted
from .....solutions.yamlfile.parser import read_document
from ...course.layout import (
    draft_names,
    own_exercise_names,
    own_exercise_path,
    set_names,
    set_path,
    title_in,
    unused_name,
)
from ...course.set_form import SetChanges
from ...course.sets import change_set, save_set, use_of, version_of
from ...course.yaml_text import editable, new_document
from ...replies import page
from ..blueprint import routes
from ..jobs import run_job
from .course_folder import course_folder, preview_of, typed


def _same_draft(course: Path, exercises: Any, title: str) -> str | None:
    """Someone who goes Back and presses again wants the draft that they made, and not a twin."""
    for name in draft_names(course):
        with suppress(ByhandError):
            path = set_path(course, name)
            listed = read_document(read_text(path), name).required("exercises").plain()
            if listed == exercises and title in ("", title_in(path, name)):
                return name
    return None


def _create(course: Path, picks: list[str]) -> str:
    ready = typed("ready")
    if ready in ready_made_sets():
        content = editable(packaged_text(ready) or "")
        title = content["title"] = typed("title") or content["title"]
    else:
        title = typed("title") or f"Homework {len(set_names(course)) + 1}"
        content = {"title": title, "exercises": picks}
    if name := _same_draft(course, content["exercises"], typed("title")):
        flash(
            "You already have this draft. For a second one, give it another title in the library."
        )
        return name

    def is_taken(name: str) -> bool:
        is_in_use = (course / name).exists() or set_path(course, name).exists()
        return is_in_use or name in ("sets", "students")

    name = unused_name(typed("title") or ready or title, "assignment", is_taken)
    run_job(save_set, name=name, version="", text=new_document(content), redraw=[])
    flash("Made a draft. Students get nothing until you issue it.")
    return name


def _add(course: Path, name: str, picks: list[str]) -> str:
    changes, version = msgspec.to_builtins(SetChanges(add=picks)), version_of(course, name)
    run_job(change_set, name=name, version=version, changes=changes, redraw=[])
    flash(f"Added {counted(len(picks), 'exercise')}.")
    return name


@routes.route("/library", methods=["GET", "POST"])
def library_page() -> Any:
    course, problem = course_folder(), ""
    target, search = request.args.get("to", ""), request.args.get("search", "")
    if target and target not in set_names(course):
        abort(404, "There is no such assignment.")
    picks = list(dict.fromkeys(request.values.getlist("pick")))
    if request.method == "POST":
        try:
            if not picks and typed("ready") not in ready_made_sets():
                raise ByhandError("tick at least one exercise.")
            name = _add(course, target, picks) if target else _create(course, picks)
            return redirect(url_for(".edit_set", name=name), 303)
        except ByhandError as error:
            problem = error.message
    weeks = catalogue(search)
    found = {exercise.id for week in weeks for exercise in week.exercises}
    weekly = {week.set_id for week in catalogue()}
    html = page(
        "instructor/setup/library",
        weeks=weeks,
        has_writing=has_writing,
        search=search,
        picks=picks,
        elsewhere={n: title for n, title in library().items() if n in picks and n not in found},
        other_sets={n: title for n, title in ready_made_sets().items() if n not in weekly},
        own=[
            (name, use_of(course, name), title_in(own_exercise_path(course, name), name))
            for name in own_exercise_names(course)
        ],
        target=target,
        target_title=target and title_in(set_path(course, target), target),
        title=request.values.get("title", ""),
        problem=problem,
    )
    return html, 400 if problem else 200


@routes.get("/library/<name>")
def library_preview(name: str) -> str:
    if packaged_text(name) is None:
        abort(404, "The library has no such exercise.")
    return preview_of(name)
