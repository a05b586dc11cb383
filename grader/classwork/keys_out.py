"""The data whose keys a course has given out, which none of its assignments may draw."""

from contextlib import suppress
from pathlib import Path

from ...exercises.store import assignment_folders, private_folder, read_exported
from ...solutions.errors import ByhandError


def keys_out(course: Path) -> set[str]:
    """A course has a private folder of its own, which the server or `gradebook` has made.

    Assignments that only lie side by side may be for different classes, so they share nothing.
    """
    found = set[str]()
    for folder in assignment_folders(course) if private_folder(course).is_dir() else ():
        # The list of assignments names a damaged one, and it must not hold up the others.
        with suppress(ByhandError):
            found.update(read_exported(folder))
    return found
