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
from ...exercises.store import decode_stored, open_assignment, private_folder, save_stored
from ...exercises.variants.issue import Progress, no_progress
from ...solutions.errors import ByhandError
from ...solutions.record import Record
from ...solutions.translation import speaking, tr
from ..classwork.handback.upload_zip import Release, release
from ..lms.gradebooks import GRADEBOOKS, gradebook
from .encryption import ALPHABET, CODE_LENGTH, Page, personal_code, sealed

_KEY_BYTES = 32
_FORMAT = 1


class Posted(NamedTuple):
    """It counts the students, those whose code also opens feedback, and those with solutions."""

    page: Path
    code_files: list[Path]
    students: int
    with_feedback: int
    with_solutions: int
    warnings: list[str]

    @property
    def contents(self) -> str:
        if not self.with_feedback:
            return "It holds no feedback."
        solved = self.with_solutions or "none"
        return (
            f"It holds feedback for {self.with_feedback} of them, {solved} with worked solutions."
        )


class PostChoice(Record, frozen=True):
    """What the page was last asked to hold besides the sheets."""

    format: int
    feedback: bool = False
    solutions: bool = False


def _choice_path(folder: Path) -> Path:
    return private_folder(folder) / "posted.json"


def post_choice(folder: Path) -> PostChoice:
    if not (path := _choice_path(folder)).exists():
        return PostChoice(_FORMAT)
    return decode_stored(read_bytes(path), PostChoice, str(path), _FORMAT)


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


def write_code_files(assignment: Assignment, folder: Path) -> list[Path]:
    named = _code_files(assignment, personal_codes(assignment, folder))
    files = {_codes_folder(folder) / name: data for name, data in named.items()}
    for path, data in files.items():
        write_file(path, data)
    return list(files)


def post(
    folder: Path | str,
    *,
    feedback: bool | None = None,
    solutions: bool | None = None,
    progress: Progress = no_progress,
) -> Posted:
    """Write the page and the code files. A choice that is left out stays as it was last time."""
    last = post_choice(folder := Path(folder))
    with_feedback = last.feedback if feedback is None else feedback
    if solutions and not with_feedback:
        raise ByhandError("solutions go out with feedback; add --feedback.")
    solutions = with_feedback and (last.solutions if solutions is None else solutions)
    released = None
    if with_feedback:
        released = release(folder, solutions=solutions, may_be_empty=last.feedback)
    assignment = released.assignment if released else open_assignment(folder)
    codes, files = personal_codes(assignment, folder), write_code_files(assignment, folder)
    page = folder / f"{safe_name(assignment.problem_set.id)}-post.html"
    with speaking(assignment.problem_set.language):
        vault = sealed(_pages(assignment, codes, released, progress))
        text = render(
            "grader/posted/post.html",
            title=assignment.problem_set.title,
            vault=vault | {"alphabet": ALPHABET, "length": CODE_LENGTH},
            length=CODE_LENGTH,
            with_feedback=with_feedback,
        )
    if released:
        released.note_keys_shown(folder, released.standings)
    write_file(page, text)
    save_stored(_choice_path(folder), PostChoice(_FORMAT, with_feedback, solutions))
    if not released:
        return Posted(page, files, len(codes), 0, 0, [])
    counts = len(codes), len(released.standings), len(released.solved)
    return Posted(page, files, *counts, released.warnings)
