"""Taking submissions into the ledger, where each is kept once however often it is offered."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ....exercises.io.files import read_bytes, safe_name
from ....exercises.records import Assignment
from ....exercises.schedule import Schedule
from ....exercises.store import private_folder, student_folder
from ....exercises.students import Student, is_stand_in
from ....solutions.errors import ByhandError
from ..ledger import Keyed, Received, Work, fingerprint
from .answer_tables import table_submissions
from .downloads import TABLE_SUFFIXES, head_digest, printable, read_download
from .find_student import Directory, only
from .lms_names import blackboard_attempt

_MISTYPED_DIGITS = str.maketrans("OoIl", "0011")


class Delivery(NamedTuple):
    """`is_named` when it is one file that the instructor picked, which counts even if it is old."""

    origin: str
    submissions: list[Received]
    is_named: bool = False


def from_path(path: Path, folder: Path, assignment: Assignment, directory: Directory) -> Delivery:
    """What a file, folder, zip or table holds, less what was issued from `folder`."""
    if not path.exists():
        raise ByhandError("there is no such file or folder.", str(path))
    if path.resolve() == private_folder(folder).resolve():
        raise ByhandError("this folder holds the marks; name the students' files.", str(path))
    origin = printable(str(path.resolve()))
    if is_table(path):
        rows = table_submissions(read_bytes(path), printable(str(path)), assignment, directory)
        return Delivery(origin, list(rows))
    issued = {"sheet.html", "sheet.docx"}
    issued |= {safe_name(f"{exercise.id}.csv") for exercise in assignment.problem_set.exercises}

    def is_no_submission(name: PurePosixPath) -> bool:
        if name.name == "index.html":
            # Brightspace lists its download in such a file, beside the students' folders.
            return not (directory.upload(str(name)) or directory.by_own_name(str(name)))
        if name.name in issued:
            return bool(directory.by_own_name(str(name)))
        return (
            name.name == "instructor"
            and (path.joinpath(*name.parts[1:]) / "assignment.json").exists()
        )

    files = [
        _with_upload(received, directory, assignment.problem_set.schedule)
        for received in _without_receipts(read_download(path, is_no_submission))
        if not _is_issued_pdf(received, folder, directory)
    ]
    return Delivery(origin, files, is_named=not path.is_dir() and path.suffix.lower() != ".zip")


def is_table(path: Path) -> bool:
    return path.suffix.lower() in TABLE_SUFFIXES and not path.is_dir()


def _is_issued_pdf(received: Received, folder: Path, directory: Directory) -> bool:
    """A scan of the finished paper may well have the same name, and even take the sheet's place."""
    if PurePosixPath(received.file).name != "sheet.pdf":
        return False
    own = student_folder(folder, only(directory.by_own_name(received.file))) / "sheet.pdf"
    return received.text == head_digest(own) and b"Typst" in read_bytes(own)


def _with_upload(received: Received, directory: Directory, schedule: Schedule) -> Received:
    """With what the LMS's part of its name says of when it was sent."""
    if (upload := directory.upload(received.file)) is None:
        return replace(received, order=0)
    clock = upload.clock_time
    sent_at = schedule.instant(clock) if clock else None
    # Canvas numbers its attachments in the order that they come.
    number = float(upload.rest[:15] or 0) if upload.lms == "canvas" else sent_at or 0
    order = received.order if upload.lms == "moodle" else number
    is_late = bool(upload.late)
    return replace(received, lms=upload.lms, order=order, sent_at=sent_at, is_late=is_late)


def _without_receipts(files: list[Received]) -> list[Received]:
    """Blackboard adds a receipt to each attempt. Alone, it is all that the student sent."""
    attempts = [blackboard_attempt(received.file) for received in files]
    with_files = {attempt for attempt, is_receipt in attempts if not is_receipt}
    return [
        received
        for received, (attempt, is_receipt) in zip(files, attempts, strict=True)
        if not (is_receipt and attempt in with_files)
    ]


def next_run(received: Mapping[str, Received]) -> int:
    """Runs are counted only when they bring something, so running again changes nothing."""
    return max((own.latest_run for own in received.values()), default=0) + 1


def _item(received: Received, directory: Directory) -> str:
    """A short id, the same for a copy. The letter keeps Excel from taking it for a number."""
    label: object = received.problem and received.file
    if received.form != "keyed":
        stranger, name = directory.stranger(received.file), PurePosixPath(received.file).name
        label = sorted(directory.uploaders(received.file)) or (stranger and stranger.name) or name
    return "f" + fingerprint(label, received.text, received.problem)[:11]


def _joined(old: Received, copy: Received) -> Received:
    """The same answers sent twice are as new as the later copy, and as punctual as the earlier."""
    if not old.lms:
        old = replace(old, lms=copy.lms, is_late=copy.is_late)
    times = [own.sent_at for own in (old, copy) if own.sent_at is not None]
    is_same_lms = old.lms == copy.lms
    return replace(
        old,
        out_of=old.out_of | copy.out_of,
        order=max(old.order, copy.order) if is_same_lms else old.order,
        sent_at=min(times, default=None),
        is_late=old.is_late and (copy.is_late or not is_same_lms),
    )


def merged(
    known: Mapping[str, Received],
    delivery: Delivery,
    run: int,
    now: float,
    directory: Directory,
    marked: Collection[str],
) -> dict[str, Received]:
    """`marked` are the submissions that the present marks come from."""
    offered: dict[str, Received] = {}
    for received in delivery.submissions:
        item = _item(received, directory)
        offered[item] = _joined(offered[item], received) if item in offered else received
    origin, result = delivery.origin, dict(known)
    for item, received in offered.items():
        old = _joined(known[item], received) if item in known else None
        if old is None:
            result[item] = replace(received, origin=origin, run=run, came_at=now)
        elif not old.gone:
            result[item] = replace(old, origin=origin, file=received.file, line=received.line)
        elif old.origin == origin:
            # An edit that is undone counts again. An old zip put back is only an old download.
            returned = old.returned if origin.lower().endswith(".zip") else run
            # Points that are typed again are not out of what they were the first time.
            result[item] = replace(
                old, gone=False, returned=returned, line=received.line, out_of=received.out_of
            )
        else:
            result[item] = old
        is_repeat = old is not None and (item in marked or 0 < old.returned == run - 1)
        if delivery.is_named and not is_repeat:
            result[item] = replace(result[item], gone=False, returned=run, came_at=now)
    earlier = {item: old for item, old in known.items() if old.origin == origin}
    names = {received.file for received in delivery.submissions}
    # A folder that was emptied and filled anew is an in-tray: nothing was withdrawn from it.
    if any(old.file in names for old in earlier.values()):
        fresh = {own.line: own for item, own in offered.items() if result[item].latest_run == run}
        for item, old in earlier.items():
            if item not in offered and not old.gone:
                is_moved = _has_new_owner(old, fresh.get(old.line))
                result[item] = replace(old, gone=True, is_moved=is_moved)
    return result


def _has_new_owner(old: Received, new: Received | None) -> bool:
    """Whether a row of a table has only had its id corrected."""
    if new is None or old.form != "keyed" or old.problem or new.problem:
        return False
    before, after = (msgspec.json.decode(own.text, type=Keyed) for own in (old, new))
    return before.work == after.work and before.student != after.student


def with_sitters(assignment: Assignment, rows: Iterable[Received]) -> Assignment:
    """Enrol each student whom a table shows to have sat one of the unnamed sheets."""
    sheets = {
        key: enrolment
        for name, enrolment in assignment.students.items()
        if is_stand_in(enrolment.student)
        for key in (name, enrolment.code)
    }
    if not sheets:
        return assignment
    students = dict(assignment.students)
    people = {name.casefold(): enrolment.student for name, enrolment in students.items()}
    tabled = (row.text for row in rows if row.form == "keyed" and not row.problem)
    sitters = [
        (keyed, sheets[keyed.variant.casefold()])
        for keyed in (msgspec.json.decode(text, type=Keyed) for text in tabled)
        if keyed.variant.casefold() in sheets and keyed.student and keyed.work != Work()
    ]
    enrolled = (name for name, own in students.items() if not is_stand_in(own.student))
    shapes = Counter(map(_shape, {*enrolled, *(keyed.student for keyed, _ in sitters)}))
    for keyed, sheet in sitters:
        if keyed.student.casefold() not in people and _seems_mistyped(keyed.student, shapes):
            continue
        student = people.setdefault(keyed.student.casefold(), Student(keyed.student, keyed.name))
        own = students.get(student.id)
        # Someone who was issued data of their own keeps them.
        if own is None or (own.code in sheets and not is_stand_in(own.student)):
            students[student.id] = replace(sheet, student=student)
    return replace(assignment, students=students)


def _shape(student_id: str) -> str:
    return re.sub("[0-9]", "9", re.sub(r"[^\W0-9]", "a", student_id))


def _seems_mistyped(student_id: str, shapes: Mapping[str, int]) -> bool:
    """Whether an id has an O or an l where its classmates' ids have a digit, as in s0O3."""
    mended = re.sub(
        "(?<=[0-9])[OoIl]+|[OoIl]+(?=[0-9])", lambda m: m[0].translate(_MISTYPED_DIGITS), student_id
    )
    is_odd = _shape(mended) != _shape(student_id)
    return is_odd and shapes.get(_shape(mended), 0) >= shapes[_shape(student_id)]
