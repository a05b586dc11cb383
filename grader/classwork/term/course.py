"""Reading the term's gradebook from a course's folder."""

import time
from collections.abc import Mapping
from pathlib import Path

from ....exercises.store import assignment_folders
from ....exercises.variants.issue import Progress, no_progress
from ....solutions.errors import ByhandError
from ..folder import current_summary
from ..summary import ClassSummary
from .totals import Term
from .weights import read_weights, weights_path, weights_text


def folder_name(folder: Path) -> str:
    """What the weights call an assignment, even if it was given as `.`."""
    return folder.name or folder.resolve().name


def term_of(course: Path, summaries: Mapping[Path, ClassSummary]) -> Term:
    groups = read_weights(weights_text(course), str(weights_path(course)))
    by_name = {folder_name(folder): own for folder, own in summaries.items()}
    return Term(by_name, groups, time.time())


def read_term(course: Path, progress: Progress = no_progress, database: str | None = None) -> Term:
    """Every assignment's marks as they are now. No `grade` is needed first."""
    if not (folders := assignment_folders(course)):
        message = "there is no assignment here; name the folder that holds those of the course."
        raise ByhandError(message, str(course))
    # A slip in the weights is reported before any long marking.
    term_of(course, {})
    summaries = {}
    for done, folder in enumerate(folders):
        progress("Reading marks", done, len(folders))
        summaries[folder] = current_summary(folder, database)
    term = term_of(course, summaries)
    _refuse_copies(term, course)
    return term


def _refuse_copies(term: Term, course: Path) -> None:
    """A backup beside an assignment would make it count twice."""
    first: dict[object, str] = {}
    for column in (own for own in term.columns if own.group):
        for name, line in column.summary.students.items():
            other = first.setdefault((column.summary.id, name, line.code), column.name)
            if other != column.name:
                raise ByhandError(
                    f"'{other}' and '{column.name}' are copies of one assignment, which would "
                    "count twice. Move one out of this folder.",
                    str(course),
                )
