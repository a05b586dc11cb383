"""Marks that every worker can reuse, in a file for each student.

A file names all that its marks depend on, so an old one is passed over and nothing has to clear
it. One that is lost, damaged or cannot be written costs only the time to mark again.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from ...exercises.files import safe_name, write_file
from ...exercises.records import Assignment
from ...solutions.errors import ByhandError
from ..classwork.ledger import Work, unpacked
from ..classwork.remarking import Marked, program_stamp, remarked
from ..marks import Marks
from .database import make_server_folder, server_folder

# Taken now, since an upgrade may change the files on disk under a server that goes on running.
program_stamp()


def earned(
    folder: Path, assignment: Assignment, answers: Mapping[str, dict[str, dict[str, object]]]
) -> dict[str, Marks]:
    """What each student's answers earn, before any decision of the instructor's."""
    kept = server_folder(folder) / "marks"
    paths = {name: kept / f"{safe_name(name)}.json" for name in answers}
    earlier: dict[str, Marked] = {}
    for name, path in paths.items():
        with suppress(OSError, msgspec.DecodeError, UnicodeError):
            earlier[name] = msgspec.json.decode(path.read_bytes(), type=Marked)
    found = remarked(assignment, {n: Work(own).as_json() for n, own in answers.items()}, earlier)
    if fresh := [name for name, own in found.items() if own != earlier.get(name)]:
        with suppress(OSError, ByhandError):
            make_server_folder(folder)
            for name in fresh:
                write_file(paths[name], msgspec.json.encode(found[name]))
    return {name: marks for name in answers if (marks := unpacked(found[name].marks))}
