"""The PDFs in an assignment's folder: writing them, and removing those that are out of date."""

from collections.abc import Collection, Mapping
from functools import cache, partial
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...solutions.errors import ByhandError, first_few, listed
from ...solutions.translation import speaking
from ..extras import require
from ..handouts.folder import solution_path
from ..handouts.hands import Hand, hands
from ..io.files import read_bytes, write_file
from ..io.parallel import in_chunks
from ..paper.folder import fingerprints, printing, remove_outdated
from ..paper.printout import Printout, has_keys, printout
from ..paper.styles import PageStyle
from ..records import Assignment, ProblemSet
from ..store import locked, open_assignment, private_folder, student_folder
from ..variants.issue import Progress, no_progress
from .compiler import Typesetter
from .keys import key_source
from .sheets import sheet_source
from .solutions import solutions_source
from .statements import statement

# A student's PDFs take far longer than their HTML pages, so workers pay off in a smaller class.
_WORTH_SHARING = 200
# Typst remembers the last ten documents, and a sheet has most in common with other sheets.
_IN_A_RUN = 25
_TASK = "Writing PDFs"


def sheet_pdf_path(folder: Path, student_id: str) -> Path:
    return student_folder(folder, student_id) / "sheet.pdf"


def solution_pdf_path(folder: Path, student_id: str) -> Path:
    return solution_path(folder, student_id).with_suffix(".pdf")


def class_pdf_path(folder: Path) -> Path:
    return private_folder(folder) / "class.pdf"


def keys_pdf_path(folder: Path) -> Path:
    return private_folder(folder) / "keys.pdf"


def _record_path(folder: Path) -> Path:
    return private_folder(folder) / "printed.txt"


class _Written(NamedTuple):
    """For each student the characters that did not print, and for each variant code its key."""

    unprintable: dict[str, list[str]]
    keys: dict[str, bytes]


def write_pdfs(
    folder: Path | str,
    paper: str | None = None,
    progress: Progress = no_progress,
    *,
    large_print: bool | Collection[str] | None = None,
) -> list[str]:
    """Add the PDFs to a folder that `generate` wrote. Returns warnings.

    `large_print` is for everyone, or for the students with these ids. If it or `paper` is left
    out, it is as when the folder was last printed.
    """
    require("pdf")
    from .merge import bind

    folder, unprintable, keys = Path(folder), {}, {}
    with printing(folder, paper, large_print) as (assignment, styles, current):
        names = list(assignment.students)
        # In this order, a run that is cut short leaves only PDFs that the record describes.
        _remove_changed(current, folder)
        write_file(_record_path(folder), "\n".join(current.values()))
        work = partial(
            _write_chunk, folder, styles, progress if len(names) < _WORTH_SHARING else no_progress
        )
        for found in in_chunks(work, names, assignment.only, worth_sharing=_WORTH_SHARING):
            unprintable |= found.unprintable
            keys |= found.keys
            progress(_TASK, len(unprintable), len(names))
        bind([sheet_pdf_path(folder, name) for name in names], class_pdf_path(folder))
        if keys:
            bind(map(BytesIO, keys.values()), keys_pdf_path(folder))
    unprintable = {name: characters for name, characters in unprintable.items() if characters}
    return [_font_warning(unprintable)] if unprintable else []


def _write_chunk(
    folder: Path, styles: Mapping[str, PageStyle], progress: Progress, assignment: Assignment
) -> _Written:
    typesetter, written, waiting = cache(Typesetter), _Written({}, {}), hands(assignment)
    with speaking(assignment.problem_set.language):
        while run := list(islice(waiting, _IN_A_RUN)):
            name, made = "", {}
            try:
                for hand in run:
                    name, code = hand.enrolment.student.id, hand.enrolment.code
                    style = styles[name]
                    own = printout(assignment.problem_set, hand, large=style.large)
                    made[name] = typesetter(*style), *_sources(own, style.digits)
                    if has_keys(assignment) and code not in written.keys:
                        usual = typesetter(style.paper, False)
                        written.keys[code] = usual.pdf(key_source(own), tagged=False)
                for name, (setter, sheet, _) in made.items():
                    write_file(sheet_pdf_path(folder, name), setter.pdf(sheet, tagged=True))
                for name, (setter, sheet, solutions) in made.items():
                    write_file(solution_pdf_path(folder, name), setter.pdf(solutions, tagged=False))
                    written.unprintable[name] = setter.unprintable(sheet + solutions)
            except ByhandError as error:
                raise error.at(str(sheet_pdf_path(folder, name))) from None
            progress(_TASK, len(written.unprintable), len(assignment.students))
    return written


def sources(problem_set: ProblemSet, hand: Hand) -> tuple[str, str]:
    """The Typst source of a student's sheet, and of their solutions."""
    with speaking(problem_set.language):
        return _sources(printout(problem_set, hand), PageStyle().digits)


def _sources(own: Printout, digits: int) -> tuple[str, str]:
    try:
        statements = [statement(exercise, digits) for exercise in own.exercises]
        return sheet_source(own, statements, digits), solutions_source(own, statements, digits)
    except RecursionError:
        raise ByhandError("a text or formula is nested too deeply to print.") from None


def _font_warning(unprintable: dict[str, list[str]]) -> str:
    characters = dict.fromkeys(c for found in unprintable.values() for c in found)
    shown = first_few([f"{c} (U+{ord(c):04X})" for c in characters], 3, "character")
    students = first_few(list(unprintable), 10, "student")
    return (
        f"no font on this computer has {listed(shown, 'or')}, so the PDFs of {listed(students)} "
        "show empty boxes there. Install a font for that script, such as one of the Noto fonts, "
        "and run this again."
    )


def remove_stale_pdfs(folder: Path | str) -> list[Path]:
    """Delete each PDF that no longer matches the assignment, and return those deleted."""
    folder = Path(folder)
    if not _record_path(folder).exists() and not class_pdf_path(folder).exists():
        return []
    with locked(folder):
        return _remove_changed(fingerprints(open_assignment(folder), folder), folder)


def _remove_changed(current: dict[str, str], folder: Path) -> list[Path]:
    record = _record_path(folder)
    printed = set(read_bytes(record).decode("ascii", "ignore").split() if record.exists() else ())
    changed = [name for name, mark in current.items() if mark not in printed]
    paths = [path(folder, name) for name in changed for path in (sheet_pdf_path, solution_pdf_path)]
    if changed:
        paths += [class_pdf_path(folder), keys_pdf_path(folder)]
    stale = [path for path in paths if path.exists()]
    for path in stale:
        remove_outdated(path)
    return stale
