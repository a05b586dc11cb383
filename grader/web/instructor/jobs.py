"""Starting work in another process, and the page that shows how far it has got."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from flask import abort, flash, redirect, request, url_for
from werkzeug.datastructures import FileStorage

from ....exercises.io.files import safe_name
from ..course.jobs import LONG, QUICK, Job, Lane, Order, Outcome, function_name
from ..replies import download, json_reply, page
from ..site import current_site
from .blueprint import routes
from .roles import Role, open_to, signed_in

Uploads = Mapping[str, FileStorage | list[FileStorage]]

# A cookie carries what was done to the next page, and holds little.
_LONGEST_FLASH = 400


def _keep(job: Job, upload: FileStorage) -> str:
    name = Path(re.split(r"[/\\]", upload.filename or "")[-1])
    if safe_name(name.name) != name.name:
        ending = name.suffix if re.fullmatch(r"\.\w{1,9}", name.suffix, re.ASCII) else ""
        name = Path(safe_name(name.stem) + ending)
    return job.keep_upload(name.name, upload.stream)


def _started(
    function: Callable[..., Outcome],
    lane: Lane,
    uploads: Uploads | None,
    arguments: dict[str, Any],
    title: str = "",
    then: str = "",
    back: str = "",
) -> Job:
    course = current_site().folder.resolve()
    job = Job.new(course)
    paths = {
        name: [_keep(job, each) for each in own] if isinstance(own, list) else _keep(job, own)
        for name, own in (uploads or {}).items()
    }
    name, by = function_name(function), signed_in().name
    order = Order(title, by, then, back or then, str(course), name, arguments, paths)
    job.start(order, lane, current_site().database_url)
    return job


def run_job(
    function: Callable[..., Outcome], /, *, uploads: Uploads | None = None, **arguments: Any
) -> Outcome:
    """Do short work on what someone has sent, and wait for it. Its refusal is raised here."""
    return _started(function, QUICK, uploads, arguments).result()


def start_job(
    title: str,
    function: Callable[..., Outcome],
    /,
    *,
    then: str,
    back: str = "",
    uploads: Uploads | None = None,
    lane: Lane = LONG,
    **arguments: Any,
) -> Any:
    """Run `function(course, progress, **arguments)`, and redirect to the page that watches it.

    That page leads on to `then` or, if the work is refused, to `back`.
    """
    job = _started(function, lane, uploads, arguments, title, then, back)
    return redirect(url_for("instructor.job", job_id=job.id), 303)


def _own_job(job_id: str) -> Job:
    job = Job.find(current_site().folder.resolve(), job_id)
    if job is None:
        abort(404, "The server keeps finished work for a day, and no longer has this.")
    if not signed_in().is_instructor and job.order.by != signed_in().name:
        abort(403, "Someone else started this work.")
    return job


@routes.get("/jobs/<job_id>")
@open_to(Role.ASSISTANT)
def job(job_id: str) -> Any:
    found = _own_job(job_id)
    order, state = found.order, found.state()
    if request.accept_mimetypes.best == "application/json":
        shown = {"task": state.task, "done": state.done, "total": state.total}
        return json_reply(shown | {"ended": state.has_ended})
    outcome = state.outcome
    said = " ".join(outcome.said) if outcome else ""
    if outcome and not (outcome.warnings or outcome.file) and len(said) <= _LONGEST_FLASH:
        if said:
            flash(said)
        return redirect(order.then, 303)
    file_name = Path(outcome.file).name if outcome else ""
    return page("instructor/job", order=order, state=state, job_id=job_id, file_name=file_name)


@routes.get("/jobs/<job_id>/file")
@open_to(Role.ASSISTANT)
def job_file(job_id: str) -> Any:
    outcome = _own_job(job_id).state().outcome
    if not (outcome and outcome.file and Path(outcome.file).is_file()):
        abort(404, "This file is out of date. Make it again.")
    return download(Path(outcome.file).name, Path(outcome.file))
