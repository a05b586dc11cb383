"""Reading the term's gradebook from a course's folder."""

import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from ....exercises.store import assignment_folders
from ....exercises.variants.issue import Progress, no_progress
from ....solutions.errors import ByhandError
from ..copies import find_copies
from ..folder import current_summary
from ..summary import ClassSummary
from .totals import Term
from .weights import read_weights, weights_path, weights_text


def folder_name(folder: Path) -> str:
    """What the weights call an assignment, even if it was given as `.`."""
    return folder.name or folder.resolve().name


def term_of(
    course: Path, summaries: Mapping[Path, ClassSummary], backups: Sequence[str] = ()
) -> Term:
    groups = read_weights(weights_text(course), str(weights_path(course)))
    by_name = {folder_name(folder): own for folder, own in summaries.items()}
    return Term(by_name, groups, time.time(), backups)


def read_term(course: Path, progress: Progress = no_progress, database: str | None = None) -> Term:
    """Every assignment's marks as they are now. No `grade` is needed first."""
    if not (folders := assignment_folders(course)):
        message = "there is no assignment here; name the folder that holds those of the course."
        raise ByhandError(message, str(course))
    copies = find_copies(folders)
    for doubt in copies.in_doubt.values():
        raise ByhandError(doubt, str(course))
    folders = [folder for folder in folders if folder not in copies.backups]
    # A slip in the weights is reported before any long marking.
    term_of(course, {})
    summaries = {}
    for done, folder in enumerate(folders):
        progress("Reading marks", done, len(folders))
        summaries[folder] = current_summary(folder, database)
    return term_of(course, summaries, [*copies.backups.values()])
