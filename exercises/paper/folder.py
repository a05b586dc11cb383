"""What PDFs and Word files share in a folder: opening it, and telling what is out of date."""

import hashlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from ...solutions.errors import ByhandError
from ..handouts.folder import solution_path
from ..io.files import read_bytes
from ..records import Assignment
from ..store import (
    decode_stored,
    locked,
    open_assignment,
    private_folder,
    require_assignment,
    save_stored,
    student_folder,
)
from .styles import PageStyle, PrintChoice

_FORMAT = 1


class PrintJob(NamedTuple):
    """`styles` and `fingerprints` have an entry for each student."""

    assignment: Assignment
    styles: dict[str, PageStyle]
    fingerprints: dict[str, str]


def _choice_path(folder: Path) -> Path:
    return private_folder(folder) / "paper.json"


def print_choice(folder: Path) -> PrintChoice:
    """As the folder was last printed."""
    if not (path := _choice_path(folder)).exists():
        return PrintChoice(_FORMAT)
    return decode_stored(read_bytes(path), PrintChoice, str(path), _FORMAT)


@contextmanager
def printing(
    folder: Path, paper: str | None, large_print: bool | Collection[str] | None
) -> Iterator[PrintJob]:
    """The folder is locked within this block. The choices are kept for the next time."""
    require_assignment(folder)  # A wrong folder gets its message before a lock is left in it.
    with locked(folder):
        assignment = open_assignment(folder)
        choice = print_choice(folder).changed(assignment, paper, large_print)
        save_stored(_choice_path(folder), choice)
        styles = {name: choice.style_for(name) for name in assignment.students}
        yield PrintJob(assignment, styles, fingerprints(assignment, folder))


def fingerprints(assignment: Assignment, folder: Path) -> dict[str, str]:
    """Paper says what a student's HTML pages say, and a few things that only paper has."""
    problem_set, schedule, found = assignment.problem_set, assignment.problem_set.schedule, {}
    rooms = [part.room for exercise in problem_set.exercises for part in exercise.parts]
    for name, own in assignment.students.items():
        pages = student_folder(folder, name) / "sheet.html", solution_path(folder, name)
        due = schedule.due_for(own.student)
        more = [problem_set.paper, rooms, due and schedule.written(due), schedule.late]
        said = b"".join(map(read_bytes, pages)) + msgspec.json.encode(more)
        found[name] = hashlib.sha256(said).hexdigest()
    return found


def remove_outdated(path: Path) -> None:
    try:
        path.unlink()
    except OSError as error:
        message = f"this file is out of date, but cannot be deleted: {error.strerror}."
        raise ByhandError(message, str(path)) from None
