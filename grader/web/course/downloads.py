"""Jobs that make what an instructor hands out: paper, the posted page and exports."""

import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from ....exercises.io.files import safe_name
from ....exercises.pdf import class_pdf_path, keys_pdf_path, write_pdfs
from ....exercises.store import open_assignment, private_folder
from ....exercises.variants.issue import Progress
from ....exercises.word import write_word_files
from ....solutions.errors import counted, listed
from ...classwork.handback.upload_zip import hand_back
from ...classwork.submissions.blank_table import write_blank_table
from ...exports.export import export
from ...posted.class_page import post, write_code_files
from .jobs import Outcome

_PRIVATE = "Keep it from students"
_EXPORT_NAMES = {"moodle": "moodle.xml", "html": "practice.html"}


def _new_file(folder: Path, what: str) -> Path:
    name = safe_name(open_assignment(folder).problem_set.id)
    return Path(tempfile.gettempdir()) / f"{name}-{what}"


def _zipped(folder: Path, what: str, files: Iterable[Path]) -> str:
    path = _new_file(folder, f"{what}.zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(file for file in files if file.is_file()):
            archive.write(file, file.relative_to(folder))
    return str(path)


def _for_paper(folder: Path, ending: str) -> list[Path]:
    sheets = folder.glob(f"students/*/sheet{ending}")
    solutions = private_folder(folder).glob(f"solutions/*{ending}")
    return [*sheets, *solutions]


def make_paper(
    course: Path,
    progress: Progress,
    name: str,
    form: str,
    paper: str,
    large_print: bool | list[str],
) -> Outcome:
    folder = course / name
    write = write_word_files if form == "word" else write_pdfs
    warnings = write(folder, paper, progress, large_print=large_print)
    if form == "class":
        said = "This holds every student's sheet, to print."
        return Outcome([said], warnings, str(class_pdf_path(folder)))
    files = _for_paper(folder, ".docx" if form == "word" else ".pdf")
    files += [] if form == "word" else [keys_pdf_path(folder)]
    said = f"This holds each student's sheet. {_PRIVATE}: it has the worked solutions too."
    return Outcome([said], warnings, _zipped(folder, form, files))


def make_table(course: Path, progress: Progress, name: str) -> Outcome:
    path = write_blank_table(open_assignment(course / name), course / name)
    said = "Type the answers from paper into this table, and then upload it for marking."
    return Outcome([said], [], str(path))


def make_codes(course: Path, progress: Progress, name: str) -> Outcome:
    """The codes are a download of their own, so that nobody posts them with the page."""
    files = write_code_files(open_assignment(course / name), course / name)
    said = f"Send each student their own code from one of these lists. {_PRIVATE}."
    return Outcome([said], [], _zipped(course / name, "codes", files))


def make_posted(course: Path, progress: Progress, name: str, release: str) -> Outcome:
    feedback, solutions = bool(release), release == "solutions"
    posted = post(course / name, feedback=feedback, solutions=solutions, progress=progress)
    said = f"Post this for the class. It has the sheets of {counted(posted.students, 'student')}."
    return Outcome([said, posted.contents], posted.warnings, str(posted.page))


def make_feedback(course: Path, progress: Progress, name: str, solutions: bool) -> Outcome:
    path = _new_file(course / name, "feedback.zip")
    packed = hand_back(course / name, path, solutions=solutions, lms=None, progress=progress)
    left_out = f"Left out, with no upload of their own to attach it to: {listed(packed.left_out)}."
    said = f"This holds {counted(packed.pages, 'feedback page')}."
    return Outcome([said], [left_out] * bool(packed.left_out) + packed.warnings, str(path))


def make_export(course: Path, progress: Progress, name: str, form: str) -> Outcome:
    progress("Writing the export", 0, 0)
    path = _new_file(course / name, _EXPORT_NAMES.get(form, f"{form}.zip"))
    exported = export(form, course / name, path)
    said = "It holds no student's data." if exported.public else f"{_PRIVATE}: it holds the keys."
    return Outcome([f"The export is ready. {said}"], exported.notes, str(path))
