"""Jobs that issue a set to the class, and bring issued assignments up to date."""

import shutil
import time
from collections.abc import Collection, Sequence
from pathlib import Path

from ....exercises.handouts.folder import generate
from ....exercises.io.files import write_file
from ....exercises.pdf import remove_stale_pdfs
from ....exercises.records import ProblemSet
from ....exercises.schedule import Schedule
from ....exercises.store import is_assignment, open_assignment
from ....exercises.students import Student
from ....exercises.variants.issue import Issued, Progress
from ....exercises.word import remove_stale_word_files
from ....solutions.errors import ByhandError, counted
from ...classwork.folder import server_folder
from ...classwork.keys.redraw import redraw_review
from ...classwork.keys_out import keys_out
from ...classwork.points_change import keeping_scores
from ...classwork.submissions.blank_table import write_blank_table
from .jobs import Outcome
from .layout import set_path
from .roster import as_known, roster
from .sets import content_of, issued_note_path, read_set_file


def _generate(
    course: Path,
    problem_set: ProblemSet,
    students: Sequence[Student],
    folder: Path,
    progress: Progress,
    redraw: Collection[str] = (),
) -> Issued:
    avoid, review = keys_out(course), redraw_review(folder, redraw)
    with keeping_scores(folder):
        issued = generate(
            problem_set,
            students,
            folder,
            redraw=redraw,
            avoid=avoid,
            progress=progress,
            review=review,
        )
    write_blank_table(issued.assignment, folder)
    remove_stale_pdfs(folder)
    return issued._replace(warnings=issued.warnings + remove_stale_word_files(folder))


def _past_due(schedule: Schedule) -> list[str]:
    """A slip in the month or the year is easily made, and would shut the class out."""
    if schedule.due is None or schedule.due.timestamp() > time.time():
        return []
    due = schedule.written(schedule.due)
    return [
        f"the due time, {due}, has already passed. If that is a slip, change it under Settings."
    ]


def issue_set(course: Path, progress: Progress, name: str, redraw: list[str]) -> Outcome:
    """Issue the set to the roster or, if it was issued before, update it for those who have it."""
    _, problem_set = read_set_file(set_path(course, name))
    folder = course / name
    if is_assignment(folder):
        issued = _generate(course, problem_set, [], folder, progress, redraw)
        said = "Students now have these settings and exercises."
    else:
        issued = _issue_whole(course, problem_set, folder, progress)
        count = len(issued.drawn)
        said = f"Issued to {counted(count, 'student')}." if count else "Issued, to nobody yet."
        issued.warnings.extend(_past_due(problem_set.schedule))
    write_file(issued_note_path(course, name), content_of(problem_set))
    return Outcome([said], issued.warnings)


def _issue_whole(course: Path, problem_set: ProblemSet, folder: Path, progress: Progress) -> Issued:
    """The folder is made out of sight and then moved, so that nobody meets half an assignment."""
    if folder.exists():
        raise ByhandError("the course has something else of this name; move it away.", str(folder))
    unseen = server_folder(course) / "issuing"
    shutil.rmtree(unseen, ignore_errors=True)
    issued = _generate(course, problem_set, as_known(course, roster(course))[0], unseen, progress)
    unseen.rename(folder)
    return issued


def enrol_roster(course: Path, progress: Progress, names: list[str]) -> Outcome:
    """Give the roster's late students their data in these assignments, as they were issued."""
    students, outcome = as_known(course, roster(course))[0], Outcome()
    for name in names:
        try:
            problem_set = open_assignment(course / name).problem_set
            issued = _generate(course, problem_set, students, course / name, progress)
        except ByhandError as error:
            outcome.warnings.append(f"{name} was not changed: {error}")
            continue
        outcome.said.append(f"Added {counted(len(issued.drawn), 'student')} to {name}.")
        outcome.warnings += issued.warnings
    return outcome
