"""Uploading an LMS's download, and settling the files that need attention."""

from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from flask import abort, flash, redirect, request, url_for

from .....solutions.errors import ByhandError
from ....classwork.deadlines import as_moment
from ....classwork.decisions.file import Line
from ....classwork.ledger import SERVER
from ....classwork.record import ClassRecord
from ...course.marking_jobs import mark_upload
from ...replies import page
from ...results import class_record
from ...site import current_site
from ...summaries import for_a_page
from ..blueprint import routes
from ..jobs import start_job
from ..roles import Role, open_to, signed_in
from .changes import as_uploaded
from .deciding import decide, refusal, typed, typed_points
from .paging import paged

_ON_A_PAGE = 50
_UNDONE_UPLOAD = "the upload was undone"


class UploadRow(NamedTuple):
    """The submissions that first came in one run of `grade`."""

    run: int
    name: str
    by: str
    when: str
    size: int
    is_undone: bool


def _runs(record: ClassRecord) -> dict[int, list[str]]:
    runs: dict[int, list[str]] = defaultdict(list)
    for item, received in record.ledger.received.items():
        if received.origin != SERVER:
            runs[received.run].append(item)
    return runs


def _uploads(record: ClassRecord) -> list[UploadRow]:
    rows = []
    for run, items in sorted(_runs(record).items(), reverse=True):
        first = record.ledger.received[items[0]]
        when = record.deadlines.schedule.written(as_moment(first.came_at))
        is_undone = record.rulings.ignored.issuperset(items)
        rows.append(UploadRow(run, Path(first.origin).name, first.by, when, len(items), is_undone))
    return rows


def _files_page(key: str, problem: str = "") -> str:
    served = current_site().assignment(key)
    summary, record = for_a_page([served])[served], class_record(served)
    return page(
        "instructor/marking/files",
        key=key,
        summary=summary,
        record=record,
        shown=paged(summary.attention, _ON_A_PAGE),
        as_uploaded=as_uploaded,
        uploads=_uploads(record),
        seen=len(record.history),
        worth=record.points_stamp,
        form=request.form,
        problem=problem,
    )


@routes.get("/a/<key>/files")
@open_to(Role.ASSISTANT)
def files(key: str) -> str:
    return _files_page(key)


@routes.post("/a/<key>/files")
@open_to(Role.ASSISTANT)
def upload_files(key: str) -> Any:
    served, download = current_site().assignment(key), request.files.get("download")
    if not (download and download.filename):
        return _files_page(key, "Choose a file first."), 400
    return start_job(
        "Marking the upload",
        mark_upload,
        then=url_for(".files", key=key),
        uploads={"download": download},
        name=current_site().name_of(served),
        by=signed_in().name,
        with_tables=signed_in().is_instructor,
    )


def _settling(item: str) -> tuple[Line, str]:
    """The decision that the form asks for, and the words for having made it."""
    action, student = request.form.get("action"), typed("student")
    if action == "ignore":
        return Line(request.form.get("owner", ""), "", "ignore", item=item), "Set aside."
    if not student:
        raise ByhandError("say which student it is from.")
    if action == "total":
        line = Line(student, "", typed_points(), typed("reason") or "marked by hand", item=item)
        return line, f"Gave {line.decision} to {student}."
    return Line(student, "", "use", item=item), f"Taken as the work of {student}."


@routes.post("/a/<key>/files/settle")
@open_to(Role.ASSISTANT)
def settle_file(key: str) -> Any:
    served = current_site().assignment(key)
    try:
        line, done = _settling(request.form.get("item", ""))
        decide(served, [line])
    except ByhandError as error:
        words, status = refusal(error)
        return _files_page(key, words), status
    flash(done)
    student = request.args.get("id")
    return redirect(url_for(".student" if student else ".files", key=key, id=student), 303)


@routes.post("/a/<key>/files/<int:run>/<any(undo, restore):action>")
def reverse_upload(key: str, run: int, action: str) -> Any:
    record = class_record(served := current_site().assignment(key))
    items = set(_runs(record).get(run) or abort(404, "There is no such upload."))
    try:
        if action == "undo":
            fresh = sorted(items - record.rulings.ignored)
            decide(served, [Line("", "", "ignore", _UNDONE_UPLOAD, item=item) for item in fresh])
        else:
            aside = {
                at: own.at
                for at, own in enumerate(record.history)
                if own.line.item in items
                and own.line.reason == _UNDONE_UPLOAD
                and not own.undone_at
            }
            # Setting a file aside took the place of whatever had been decided about it.
            times = set(aside.values())
            decide(served, [own.line for own in record.history if own.undone_at in times], aside)
    except ByhandError as error:
        words, status = refusal(error)
        return _files_page(key, words), status
    flash("Its submissions are set aside." if action == "undo" else "Restored.")
    return redirect(url_for(".files", key=key), 303)
