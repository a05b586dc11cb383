"""The issued assignment on disk."""

import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from ..solutions.errors import ByhandError
from .io.files import MEGABYTE, read_bytes, safe_name, write_file
from .records import FORMAT, Assignment

MAX_BYTES = 1000 * MEGABYTE

_LOCK_SECONDS = 600
_CHECKSUM = re.compile(rb',"checksum":([0-9]+)}\Z')

_Stored = TypeVar("_Stored")


class _Stamp(msgspec.Struct):
    format: int


class _Exported(msgspec.Struct):
    exported: tuple[str, ...] = ()


def private_folder(folder: Path) -> Path:
    """Where everything goes that students must not see."""
    return folder / "instructor"


def assignment_path(folder: Path) -> Path:
    return private_folder(folder) / "assignment.json"


def is_assignment(folder: Path) -> bool:
    return assignment_path(folder).exists()


def assignment_folders(course: Path) -> list[Path]:
    """The folder itself if it is an assignment, and otherwise those in it."""
    if is_assignment(course):
        return [course]
    return [
        folder for folder in sorted(course.glob("*")) if folder.is_dir() and is_assignment(folder)
    ]


def student_folder(folder: Path, student_id: str) -> Path:
    return folder / "students" / safe_name(student_id)


def _name_path(folder: Path) -> Path:
    return private_folder(folder) / ".name"


def name_in_use(folder: Path) -> str:
    """The folder's name when byhand last worked in it. A backup has that of its original."""
    path = _name_path(folder)
    return os.fsdecode(read_bytes(path)) if path.exists() else ""


def note_in_use(folder: Path) -> None:
    if name_in_use(folder) != (name := folder.resolve().name):
        write_file(_name_path(folder), os.fsencode(name))


@contextmanager
def locked(folder: Path, part: str = "") -> Iterator[None]:
    """Wait for any other command that is changing this folder. A killed one holds no lock.

    A `part` has its own lock, so that a quick change to it need not wait for a long command.
    """
    from filelock import FileLock, Timeout

    try:
        with FileLock(private_folder(folder) / f".{part}lock", timeout=_LOCK_SECONDS):
            note_in_use(folder)
            yield
    except Timeout:
        message = "another byhand command is still at work here; try again when it has ended."
        raise ByhandError(message, str(folder)) from None


def decode_part(data: bytes | str, kind: type[_Stored], source: str) -> _Stored:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ByhandError(f"this file is damaged ({error}).", source) from None


def decode_stored(data: bytes, kind: type[_Stored], source: str, newest: int = FORMAT) -> _Stored:
    """Read a stored record, after making sure that its format is one this release knows."""
    if decode_part(data, _Stamp, source).format > newest:
        raise ByhandError("this was written by a newer byhand; upgrade to open it.", source)
    found = _CHECKSUM.search(data, max(0, len(data) - 40))
    if found and int(found[1]) != zlib.crc32(memoryview(data)[: found.start()]):
        message = "this file is damaged, or was edited by hand; restore it from a backup."
        raise ByhandError(message, source)
    return decode_part(data, kind, source)


def save_stored(path: Path, record: msgspec.Struct) -> None:
    """Write JSON that ends with a checksum, since a changed digit would still be valid JSON."""
    start = msgspec.json.encode(record).removesuffix(b"}")
    write_file(path, b'%b,"checksum":%d}' % (start, zlib.crc32(start)), durable=True)


def require_assignment(folder: Path | str) -> Path:
    """The path of the folder's stored assignment, which must be there."""
    if not (path := assignment_path(Path(folder))).is_file():
        message = "there is no assignment here; name the folder that `byhand generate` wrote."
        raise ByhandError(message, str(folder))
    return path


def open_assignment(folder: Path | str) -> Assignment:
    path = require_assignment(folder)
    assignment = decode_stored(read_bytes(path, MAX_BYTES), Assignment, str(path))
    if gap := next(_gaps(assignment), ""):
        raise ByhandError(f"this file is damaged ({gap}).", str(path))
    return assignment


def _gaps(assignment: Assignment) -> Iterator[str]:
    """What one part of a stored assignment names and another lacks."""
    exercises = assignment.problem_set.exercises
    for exercise in exercises:
        if not exercise.graph.keys() >= set(exercise.asked):
            yield f"'{exercise.id}' lacks a step"
    needed = {exercise.id: exercise.recipe.given.keys() for exercise in exercises}
    for name, enrolment in assignment.students.items():
        for exercise_id, variant in enrolment.variants.items():
            if exercise_id not in needed or not variant.given.keys() >= needed[exercise_id]:
                yield f"'{name}' lacks data for '{exercise_id}'"


def save_assignment(folder: Path, assignment: Assignment) -> None:
    save_stored(assignment_path(folder), assignment)


def note_exported(folder: Path, likenesses: Iterable[str]) -> None:
    """Remember that the keys of such data are about to go out, so that later draws avoid them."""
    with locked(folder):
        before = open_assignment(folder)
        if (exported := tuple(sorted({*before.exported, *likenesses}))) != before.exported:
            save_assignment(folder, replace(before, exported=exported))


def read_exported(folder: Path) -> tuple[str, ...]:
    """An assignment's `exported`, without the time that decoding its students would take."""
    path = require_assignment(folder)
    return decode_stored(read_bytes(path, MAX_BYTES), _Exported, str(path)).exported
