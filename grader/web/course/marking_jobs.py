"""The marking that is too long for a page. Each function runs as a job."""

import shutil
import tempfile
from pathlib import Path

from ....exercises.io.files import write_file
from ....exercises.store import private_folder
from ....exercises.variants.issue import Progress
from ....solutions.errors import ByhandError, counted
from ...classwork.cache import write_cache
from ...classwork.folder import current_standings, current_summary
from ...classwork.grade import grade
from ...classwork.reports.report import class_report
from ...classwork.submissions.intake import is_table
from .column_files import grades_file
from .jobs import Outcome


def mark_upload(
    course: Path, progress: Progress, name: str, by: str, with_tables: bool, download: Path
) -> Outcome:
    """`byhand grade`, on the assignment in the folder `name`."""
    # A table can enrol students, and can hold any decision under any author's name.
    if is_table(download) and not with_tables:
        raise ByhandError("only the instructor can upload a table.")
    # `grade` knows a corrected table by its place, so each upload of one name has the same.
    uploads = private_folder(course / name) / "uploads"
    uploads.mkdir(exist_ok=True)
    try:
        path = Path(shutil.move(download, uploads / download.name))
        graded = grade(course / name, path, progress, by=by)
    except ByhandError as error:
        raise ByhandError(str(error).replace(str(uploads / download.name), download.name)) from None
    finally:
        shutil.rmtree(uploads)
    new = graded.new_submissions - graded.new_on_server
    said = [f"Took in {counted(new or 'no', 'new submission')}."]
    if graded.changes:
        said.append(f"The marks of {counted(len(graded.changes), 'student')} changed.")
    return Outcome(said)


def make_report(course: Path, progress: Progress, name: str, stamp: str) -> Outcome:
    """Store the class report. `stamp` stands for the marks as they were when it was asked for."""
    progress("Comparing the class's answers", 0, 0)
    record, standings = current_standings(course / name)
    write_cache(course / name, "report", (stamp, class_report(record.assignment, standings)))
    return Outcome()


def make_grades(course: Path, progress: Progress, name: str, form: str) -> Outcome:
    progress("Marking the class", 0, 0)
    # This stores the marks, so that the next download needs no job.
    current_summary(course / name)
    record, standings = current_standings(course / name)
    file_name, content = grades_file(
        form, record.assignment, standings, record.ledger.settings.column
    )
    write_file(path := Path(tempfile.gettempdir(), file_name), content)
    return Outcome(["The grades are ready."], [], str(path))
