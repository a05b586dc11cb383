"""Writing or uploading one's own exercise, with what lint finds beside it."""

from pathlib import Path
from typing import Any

from flask import abort, request, url_for

from .....exercises.html.assets import template_source
from .....exercises.io.files import read_text
from .....exercises.load.library import packaged_text
from .....solutions.errors import ByhandError
from ...course.jobs import QUICK
from ...course.layout import own_exercise_names, own_exercise_path, title_in, unused_name
from ...course.own_exercises import (
    YAML_ENDINGS,
    exercise_version,
    files_of,
    lint_exercise,
    save_exercise,
    stored_report,
)
from ...course.sets import use_of
from ...replies import page
from ..blueprint import routes
from ..jobs import run_job, start_job
from .course_folder import course_folder, preview_of, typed


def _course_with(name: str) -> Path:
    if name not in own_exercise_names(course := course_folder()):
        abort(404, "You have no such exercise.")
    return course


def _save(course: Path, name: str) -> Any:
    files = [file for file in request.files.getlist("files") if file]
    if not name:
        uploaded = (Path(file.filename or "") for file in files)
        stem = next((path.stem for path in uploaded if path.suffix.lower() in YAML_ENDINGS), "")
        name = unused_name(
            typed("name") or stem,
            "my-exercise",
            lambda name: (
                own_exercise_path(course, name).parent.exists() or bool(packaged_text(name))
            ),
        )
    text, version = typed("text") + "\n", typed("version")
    run_job(save_exercise, uploads={"files": files}, name=name, version=version, text=text)
    then = url_for(".own_exercise", name=name)
    return start_job("Checking the exercise", lint_exercise, then=then, lane=QUICK, name=name)


@routes.route("/new-exercise", methods=["GET", "POST"])
@routes.route("/exercises/<name>", methods=["GET", "POST"])
def own_exercise(name: str = "") -> Any:
    course, problem = _course_with(name) if name else course_folder(), ""
    path = own_exercise_path(course, name)
    if request.method == "POST":
        try:
            return _save(course, name)
        except ByhandError as error:
            problem, text, version = str(error), typed("text"), typed("version")
    elif name:
        text, version = read_text(path), exercise_version(course, name)
    else:
        # The example's first line tells the reader which commands to run.
        text, version = template_source("grader/authoring/exercise.yaml").partition("\n")[2], ""
    html = page(
        "instructor/setup/own_exercise",
        name=name,
        title=title_in(path, name) if name else "A new exercise",
        use=name and use_of(course, name),
        text=text,
        version=version,
        files=[file.name for file in files_of(course, name) if file != path] if name else [],
        report=name and not problem and stored_report(course, name),
        typed_name=typed("name"),
        problem=problem,
    )
    return html, 400 if problem else 200


@routes.get("/exercises/<name>/preview")
def preview_exercise(name: str) -> str:
    _course_with(name)
    return preview_of(own_exercise_path(Path(), name))
