"""The course's sets, and the jobs that try each change to one before they save it."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from ....exercises.io.files import read_bytes, read_text, write_file
from ....exercises.load.library import packaged_text
from ....exercises.load.problem_set import is_set, load_set
from ....exercises.records import ProblemSet
from ....exercises.store import is_assignment, open_assignment
from ....exercises.variants.issue import Progress, digest, issue
from ....solutions.errors import ByhandError
from ....solutions.yamlfile.fields import Field
from ....solutions.yamlfile.parser import read_document
from ...authoring.origins import entries
from ...classwork.folder import server_folder
from .jobs import Outcome
from .layout import own_exercise_names, own_exercise_path, set_names, set_path, sets_folder
from .set_form import SETTINGS, SetChanges, SetRow, changed_text, rows_of, settings_of


class Outline(msgspec.Struct):
    """What the form needs of a set, so that the server need not load the set itself.

    `files` stands for the files that it was read from, and `content` for what they came to.
    """

    files: str
    content: str
    settings: dict[str, str]
    rows: list[SetRow]
    points: float


def version_of(course: Path, name: str) -> str:
    """A form carries this, so that it cannot undo a change that was made after it was opened."""
    return hashlib.sha256(read_bytes(set_path(course, name))).hexdigest()


def content_of(problem_set: ProblemSet) -> str:
    return hashlib.sha256(msgspec.json.encode(problem_set)).hexdigest()


def _files(course: Path, name: str) -> str:
    """Other sets are left out, so that a change to one does not make each of the others be read."""
    sets = {set_path(course, other) for other in set_names(course)}
    files = sorted(set(sets_folder(course).rglob("[!.]*")) - sets)
    states = [(path.name, path.stat().st_mtime_ns) for path in files if path.is_file()]
    # An outline that was stored for a form with other settings would leave this form short.
    return digest(version_of(course, name), states, SETTINGS)


def _outline_path(course: Path, name: str) -> Path:
    return server_folder(course) / "sets" / f"{name}.json"


def issued_note_path(course: Path, name: str) -> Path:
    """Holds the `content` of the set as the server last issued it."""
    return server_folder(course) / "sets" / f"{name}.issued"


def stored_outline(course: Path, name: str) -> Outline | None:
    with suppress(ByhandError, msgspec.DecodeError):
        outline = msgspec.json.decode(read_bytes(_outline_path(course, name)), type=Outline)
        return outline if outline.files == _files(course, name) else None
    return None


def read_set_file(path: Path) -> tuple[Field, ProblemSet]:
    if not is_set(document := read_document(read_text(path), str(path))):
        raise document.error("a set needs a list of 'exercises'.")
    return document, load_set(path)


def _try_out(course: Path, name: str, text: str, redraw: list[str]) -> None:
    """The text is read from a hidden file beside the set's, where it finds the same exercises."""
    path = set_path(course, name)
    write_file(trial := path.with_name(f".{path.name}"), text)
    try:
        _, problem_set = read_set_file(trial)
        if is_assignment(course / name):
            issued = open_assignment(course / name)
            issue(problem_set, [], previous=issued.only(list(issued.students)[:1]), redraw=redraw)
    except ByhandError as error:
        raise ByhandError(error.message, error.place.replace(trial.name, path.name)) from None
    finally:
        trial.unlink()


def _outline(course: Path, name: str) -> Outline:
    files, (document, problem_set) = _files(course, name), read_set_file(set_path(course, name))
    rows, settings = list(rows_of(document, problem_set)), settings_of(document, problem_set)
    return Outline(files, content_of(problem_set), settings, rows, problem_set.points)


def make_outline(course: Path, progress: Progress, name: str) -> Outcome:
    write_file(_outline_path(course, name), msgspec.json.encode(_outline(course, name)))
    return Outcome()


def use_of(course: Path, name: str) -> str:
    """How a set names one of the course's own exercises."""
    return own_exercise_path(course, name).relative_to(sets_folder(course)).as_posix()


def _uses(text: str, path: Path) -> list[Field]:
    document = read_document(text, str(path))
    found = entries(document) if is_set(document) else ()
    return [entry.required("use") if isinstance(entry.content, dict) else entry for entry in found]


def _check_uses(course: Path, path: Path, text: str) -> None:
    """A set from the browser can name no other file than one that was put in it by hand."""
    allowed = {use_of(course, name) for name in own_exercise_names(course)}
    with suppress(ByhandError):
        allowed |= {use.text() for use in _uses(read_text(path), path)}
    for use in _uses(text, path):
        if use.text() not in allowed and packaged_text(use.text()) is None:
            raise use.error(
                f"'{use.text()[:80]}' is neither in the library nor one of your exercises, "
                "which are named as exercises/NAME/NAME.yaml."
            )


def _check_version(course: Path, name: str, version: str) -> None:
    if version != (version_of(course, name) if set_path(course, name).exists() else ""):
        raise ByhandError(
            "this assignment was changed somewhere else after this page was opened. "
            "Open it again to see how it stands."
        )


def save_set(
    course: Path, progress: Progress, name: str, version: str, text: str, redraw: list[str]
) -> Outcome:
    """Save a set's text, unless it cannot be read or would move data that students have."""
    _check_version(course, name, version)
    _check_uses(course, set_path(course, name), text)
    _try_out(course, name, text, redraw)
    write_file(set_path(course, name), text, durable=True)
    return make_outline(course, progress, name)


def change_set(
    course: Path, progress: Progress, name: str, version: str, changes: Any, redraw: list[str]
) -> Outcome:
    _check_version(course, name, version)
    now = stored_outline(course, name) or _outline(course, name)
    wanted = msgspec.convert(changes, SetChanges)
    text = changed_text(read_text(set_path(course, name)), now.settings, now.rows, wanted)
    try:
        return save_set(course, progress, name, version, text, redraw)
    except ByhandError as error:
        # The line is in a text that was not saved, and that the person has not seen.
        raise ByhandError(error.message) from None
