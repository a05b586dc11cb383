"""What the server holds, for the commands that read a class's record."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ....exercises.extras import require
from ....exercises.store import locked, save_assignment
from ....solutions.errors import ByhandError
from ...classwork.submissions.served import Held
from ...classwork.summary import ClassSummary
from .places import default_file, last_served

if TYPE_CHECKING:
    from ..assignment import Served


@contextmanager
def _opened(folder: Path, database_url: str | None) -> Iterator["Served | None"]:
    """The assignment as it is served, or nothing if no database is known for this folder."""
    place = last_served(folder)
    if not database_url and (place is None or place.database):
        database_url = os.environ.get("BYHAND_DATABASE") or (place and place.database)
    if not database_url and not default_file(folder).exists():
        yield None
        return
    require("server")
    from ..assignment import Served
    from ..key_guard import guard_keys
    from .database import Database

    try:
        database = Database(database_url or folder)
    except ByhandError as error:
        advice = "Students' answers are in it; give its full URL in BYHAND_DATABASE."
        raise ByhandError(
            f"{error.message} {advice * bool(database_url)}".strip(), error.place
        ) from None
    try:
        guard_keys(served := Served(folder, database))
        yield served
    finally:
        database.close()


def held_work(folder: Path, database_url: str | None = None) -> dict[str, Held] | None:
    """Each student's work by id, or nothing if no database is known for this folder.

    Students who came in through an LMS are first added to the stored assignment, with the data
    that they were issued, so that they can be marked like anyone else.
    """
    with _opened(folder, database_url) as served:
        if served is None:
            return None
        from .mark_files import as_held
        from .work import read_work

        with locked(folder):
            everyone = served.everyone()
            if everyone.students.keys() != served.edition().assignment.students.keys():
                save_assignment(folder, everyone)
        return as_held(served, everyone, read_work(served, everyone))


def served_summary(folder: Path, database_url: str | None = None) -> ClassSummary | None:
    with _opened(folder, database_url) as served:
        if served is None:
            return None
        from ..summaries import class_summary

        return class_summary(served)
