"""The PDFs in an assignment's folder: writing them, and removing those that are out of date."""

import hashlib
from importlib.util import find_spec
from pathlib import Path

from ...solutions.errors import ByhandError, counted, listed
from ..files import read_bytes, write_file
from ..handouts import Hand, hands, solution_path
from ..issuing import Progress, no_progress
from ..records import Assignment, ProblemSet
from ..store import student_folder
from .typesetting import PAPERS, Typesetter

_NAMED_IN_A_WARNING = 10


def sheet_pdf_path(folder: Path, student_id: str) -> Path:
    return student_folder(folder, student_id) / "sheet.pdf"


def solution_pdf_path(folder: Path, student_id: str) -> Path:
    return solution_path(folder, student_id).with_suffix(".pdf")


def class_pdf_path(folder: Path) -> Path:
    return folder / "instructor" / "class.pdf"


def _record_path(folder: Path) -> Path:
    return folder / "instructor" / "printed.txt"


def require_pdf_extra() -> None:
    if missing := [name for name in ("typst", "pikepdf") if find_spec(name) is None]:
        raise ByhandError(
            f"making PDFs needs {listed(missing)}. Install byhand with its pdf extra, "
            f"or run: pip install {' '.join(missing)}"
        )


def write_pdfs(
    assignment: Assignment, folder: Path | str, paper: str = "a4", progress: Progress = no_progress
) -> list[str]:
    """Add the PDFs to a folder that `generate` wrote. Returns warnings."""
    require_pdf_extra()
    from .binding import bind

    if paper not in PAPERS:
        raise ByhandError(f"the paper must be {listed(PAPERS, 'or')}.")
    folder, typesetter, unprintable = Path(folder), Typesetter(paper), {}
    # In this order, a run that is cut short leaves only PDFs that the record describes.
    remove_stale_pdfs(assignment, folder)
    write_file(_record_path(folder), "\n".join(_fingerprints(assignment, folder).values()))
    for done, hand in enumerate(hands(assignment), 1):
        if characters := _write_pair(typesetter, assignment.problem_set, hand, folder):
            unprintable[hand.enrolment.student.id] = characters
        progress("Writing PDFs", done, len(assignment.students))
    bind([sheet_pdf_path(folder, name) for name in assignment.students], class_pdf_path(folder))
    return [_font_warning(unprintable)] if unprintable else []


def _write_pair(
    typesetter: Typesetter, problem_set: ProblemSet, hand: Hand, folder: Path
) -> list[str]:
    """Write one student's sheet and solutions. Returns the characters that did not print."""
    from .sheets import sheet_source
    from .solutions import solutions_source
    from .statements import solved

    student_id = hand.enrolment.student.id
    path = sheet_pdf_path(folder, student_id)
    try:
        exercises = solved(hand)
        sheet = sheet_source(problem_set, hand.enrolment, exercises)
        solutions = solutions_source(problem_set, hand.enrolment, exercises)
        write_file(path, typesetter.pdf(sheet, tagged=True))
        write_file(solution_pdf_path(folder, student_id), typesetter.pdf(solutions, tagged=False))
    except RecursionError:
        raise ByhandError("a text or formula is nested too deeply to print.", str(path)) from None
    except ByhandError as error:
        raise error.at(str(path)) from None
    return typesetter.unprintable(sheet + solutions)


def _font_warning(unprintable: dict[str, list[str]]) -> str:
    characters = list(dict.fromkeys(c for found in unprintable.values() for c in found))
    shown = [f"{c} (U+{ord(c):04X})" for c in characters[:3]]
    students = list(unprintable)[:_NAMED_IN_A_WARNING]
    if len(characters) > len(shown):
        shown.append(counted(len(characters) - len(shown), "other character"))
    if len(unprintable) > len(students):
        students.append(counted(len(unprintable) - len(students), "other student"))
    return (
        f"no font on this computer has {listed(shown, 'or')}, so the PDFs of {listed(students)} "
        "show empty boxes there. Install a font for that script, such as one of the Noto fonts, "
        "and run this again."
    )


def _fingerprints(assignment: Assignment, folder: Path) -> dict[str, str]:
    """A PDF says what its HTML page says, so it is out of date when that page has changed."""
    found = {}
    for name in assignment.students:
        pages = student_folder(folder, name) / "sheet.html", solution_path(folder, name)
        found[name] = hashlib.sha256(b"".join(map(read_bytes, pages))).hexdigest()
    return found


def remove_stale_pdfs(assignment: Assignment, folder: Path | str) -> list[Path]:
    """Delete each PDF that no longer matches the assignment, and return those deleted."""
    folder = Path(folder)
    record, whole_class = _record_path(folder), class_pdf_path(folder)
    if not record.exists() and not whole_class.exists():
        return []
    printed = set(read_bytes(record).decode("ascii", "ignore").split() if record.exists() else ())
    changed = [n for n, mark in _fingerprints(assignment, folder).items() if mark not in printed]
    paths = [path(folder, n) for n in changed for path in (sheet_pdf_path, solution_pdf_path)]
    stale = [path for path in [*paths, *[whole_class] * bool(changed)] if path.exists()]
    for path in stale:
        try:
            path.unlink()
        except OSError as error:
            message = f"this PDF is out of date, but cannot be deleted: {error.strerror}."
            raise ByhandError(message, str(path)) from None
    return stale
