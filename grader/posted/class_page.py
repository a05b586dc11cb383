"""One page for the whole class, and the files that tell each student the code for their part."""

import hmac
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ...exercises.handouts.hands import hands
from ...exercises.handouts.issued_pages import IssuedPages
from ...exercises.html.pages import render
from ...exercises.io.files import read_bytes, safe_name, write_file
from ...exercises.io.spreadsheets import csv_bytes
from ...exercises.present.plaintext import plain
from ...exercises.records import Assignment
from ...exercises.store import open_assignment, private_folder
from ...exercises.variants.issue import Progress, no_progress
from ...solutions.errors import ByhandError
from ...solutions.translation import speaking, tr
from ..classwork.handback.upload_zip import Release, release
from ..lms.gradebooks import GRADEBOOKS, gradebook
from .encryption import ALPHABET, CODE_LENGTH, Page, personal_code, sealed

_KEY_BYTES = 32


class Posted(NamedTuple):
    """`with_feedback` counts the students whose code also opens their feedback."""

    page: Path
    code_files: list[Path]
    students: int
    with_feedback: int


def _codes_folder(folder: Path) -> Path:
    return private_folder(folder) / "codes"


def personal_codes(assignment: Assignment, folder: Path) -> dict[str, str]:
    """Each student's code, the same in every run.

    A secret that someone chose can be guessed, and tested against the variant on any sheet. So
    the codes also depend on random bytes, which are drawn once and kept.
    """
    path = private_folder(folder) / "codes.key"
    if not path.exists() and not _codes_folder(folder).exists():
        write_file(path, os.urandom(_KEY_BYTES), durable=True)
    if not path.exists() or len(stored := read_bytes(path)) != _KEY_BYTES:
        raise ByhandError(
            "the codes that were handed out depend on this file, which is missing or damaged. "
            "Restore it or, to give everyone a new code, delete it and the folder 'codes'.",
            str(path),
        )
    key = hmac.digest(stored, assignment.secret.encode(), "sha256")
    return {name: personal_code(key, name) for name in assignment.students}


def _pages(
    assignment: Assignment, codes: Mapping[str, str], feedback: Release | None, progress: Progress
) -> Iterator[Page]:
    writer = IssuedPages(assignment)
    for done, hand in enumerate(hands(assignment), 1):
        name, exercises = hand.enrolment.student.id, tuple(hand.enrolment.variants)
        texts = {"sheet": writer.sheet(hand, hand.problems()).decode()}
        if feedback and name in feedback.standings:
            texts["feedback"] = feedback.page(hand)
        for kind, text in texts.items():
            file_name = f"{safe_name(assignment.problem_set.id)}-{kind}.html"
            yield Page(codes[name], kind, file_name, (kind, exercises), text)
        progress("Locking pages", done, len(codes))


def _code_files(assignment: Assignment, codes: Mapping[str, str]) -> dict[str, bytes]:
    students = [enrolment.student for enrolment in assignment.students.values()]
    rows: list[Sequence[str]] = [(s.id, s.name, s.email, codes[s.id]) for s in students]
    files = {"mail-merge.csv": csv_bytes([("id", "name", "email", "code"), *rows])}
    with speaking(assignment.problem_set.language):
        title = tr("{title} code", title=plain(assignment.problem_set.title))
    origins = {student.lms for student in students}
    for system in [name for name in GRADEBOOKS if name in origins] or GRADEBOOKS:
        try:
            files[f"{system}.csv"] = gradebook(system, title, students, codes, out_of=None)
        except ByhandError as error:
            raise error.at(f"the codes for {system}") from None
    return files


def post(
    folder: Path | str,
    *,
    feedback: bool = False,
    solutions: bool = False,
    progress: Progress = no_progress,
) -> Posted:
    """Write the page and the code files. Solutions go only with feedback, to those marked."""
    folder = Path(folder)
    released = release(folder, solutions=solutions) if feedback else None
    assignment = released.assignment if released else open_assignment(folder)
    codes = personal_codes(assignment, folder)
    files = {_codes_folder(folder) / n: data for n, data in _code_files(assignment, codes).items()}
    for path, data in files.items():
        write_file(path, data)
    page = folder / f"{safe_name(assignment.problem_set.id)}-post.html"
    with speaking(assignment.problem_set.language):
        vault = sealed(_pages(assignment, codes, released, progress))
        text = render(
            "grader/posted/post.html",
            title=assignment.problem_set.title,
            vault=vault | {"alphabet": ALPHABET, "length": CODE_LENGTH},
            length=CODE_LENGTH,
            with_feedback=feedback,
        )
    if released:
        released.note_keys_shown(folder, released.standings)
    write_file(page, text)
    return Posted(page, list(files), len(codes), len(released.standings) if released else 0)
