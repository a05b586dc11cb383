"""The Word files in an assignment's folder. One that someone has edited is never touched."""

import gc
import hashlib
import os
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from ...solutions.errors import ByhandError, counted, first_few, listed
from ...solutions.record import Record
from ...solutions.translation import speaking
from ..extras import require
from ..handouts.folder import solution_path
from ..handouts.hands import hands
from ..io.files import read_bytes, write_file
from ..paper.folder import fingerprints, printing, remove_outdated
from ..paper.printout import Printout, fixed_words, printout
from ..paper.styles import PageStyle
from ..records import Assignment
from ..store import decode_part, locked, open_assignment, private_folder, student_folder
from ..variants.issue import Progress, no_progress
from .sheets import sheet_html
from .solutions import solutions_html

_AT_A_TIME, _MOST_CONVERTERS = 32, 4


class _Written(Record, frozen=True):
    """What a file was made from, and the digest of its bytes as byhand wrote them."""

    fingerprint: str
    style: PageStyle
    digest: str


class _Job(NamedTuple):
    path: Path
    printout: Printout
    kind: str
    html: str


def sheet_word_path(folder: Path, student_id: str) -> Path:
    return student_folder(folder, student_id) / "sheet.docx"


def solution_word_path(folder: Path, student_id: str) -> Path:
    return solution_path(folder, student_id).with_suffix(".docx")


def _log_path(folder: Path) -> Path:
    return private_folder(folder) / "word-files.json"


class _Log:
    """Which Word files byhand wrote in a folder, and which of them are still as it left them."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, _log_path(folder)
        stored = read_bytes(self.path) if self.path.exists() else b"{}"
        self._files = decode_part(stored, dict[str, _Written], str(self.path))

    def get(self, path: Path) -> _Written | None:
        return self._files.get(path.relative_to(self.folder).as_posix())

    def note(self, path: Path, written: _Written) -> None:
        self._files[path.relative_to(self.folder).as_posix()] = written

    def save(self) -> None:
        write_file(self.path, msgspec.json.encode(self._files))

    def is_edited(self, path: Path) -> bool:
        written = self.get(path)
        return path.exists() and not (written and written.digest == _digest(read_bytes(path)))

    def outdated(
        self, current: Mapping[str, str], styles: Mapping[str, PageStyle] | None = None
    ) -> Iterator[Path]:
        """The files that are missing, or were made from something else or in another style."""
        for name, fingerprint in current.items():
            for path in sheet_word_path(self.folder, name), solution_word_path(self.folder, name):
                written = self.get(path) if path.exists() else None
                same = written and written.fingerprint == fingerprint
                if not (written and same and (not styles or written.style == styles[name])):
                    yield path


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def write_word_files(
    folder: Path | str,
    paper: str | None = None,
    progress: Progress = no_progress,
    *,
    large_print: bool | Collection[str] | None = None,
) -> list[str]:
    """Add the Word files to a folder that `generate` wrote, as `write_pdfs` adds the PDFs."""
    require("docx")
    folder = Path(folder)
    with printing(folder, paper, large_print) as (assignment, styles, current):
        log = _Log(folder)
        outdated = list(log.outdated(current, styles))
        edited = list(filter(log.is_edited, outdated))
        wanted = set(outdated).difference(edited)
        made = _documents(_jobs(assignment, folder, styles, wanted), styles)
        try:
            with speaking(assignment.problem_set.language):
                for done, (job, document) in enumerate(made, 1):
                    name = job.printout.enrolment.student.id
                    write_file(job.path, document)
                    log.note(job.path, _Written(current[name], styles[name], _digest(document)))
                    progress("Writing Word files", done, len(wanted))
        finally:
            log.save()
    return _edited_warning(edited)


def _jobs(
    assignment: Assignment, folder: Path, styles: Mapping[str, PageStyle], wanted: Collection[Path]
) -> Iterator[_Job]:
    kinds = [
        (sheet_word_path, "", sheet_html),
        (solution_word_path, fixed_words().solutions, solutions_html),
    ]
    names = [n for n in assignment.students if any(path(folder, n) in wanted for path, *_ in kinds)]
    # Those who share a version come together, so that it is converted once.
    names.sort(key=lambda name: assignment.students[name].version)
    for name, hand in zip(names, hands(assignment, names), strict=True):
        own = printout(assignment.problem_set, hand, large=styles[name].large)
        for path, kind, html in kinds:
            if path(folder, name) in wanted:
                yield _Job(path(folder, name), own, kind, html(own, styles[name]))


def _documents(
    jobs: Iterator[_Job], styles: Mapping[str, PageStyle]
) -> Iterator[tuple[_Job, bytes]]:
    from .converter import convert, personal, write_reference

    workers = min(os.cpu_count() or 1, _MOST_CONVERTERS)
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(workers) as pool:
        references = {s: Path(scratch, f"{at}.docx") for at, s in enumerate({*styles.values()})}
        for style, path in references.items():
            write_reference(style, path)
        converting = {}
        while run := list(islice(jobs, _AT_A_TIME)):
            tasks = [
                (job.html, references[styles[job.printout.enrolment.student.id]]) for job in run
            ]
            converting = {
                task: converting.get(task) or pool.submit(copy_context().run, convert, *task)
                for task in dict.fromkeys(tasks)
            }
            for job, task in zip(run, tasks, strict=True):
                try:
                    yield job, personal(converting[task].result(), job.printout, job.kind)
                except ByhandError as error:
                    raise error.at(str(job.path)) from None
            # A document refers to itself, and holds megabytes that Python's collector cannot see.
            gc.collect()


def _edited_warning(edited: list[Path]) -> list[str]:
    names = first_few(list(map(str, edited)), 3, "file")
    said = (
        "these Word files are out of date, but were kept because someone edited them: "
        f"{listed(names)}. Move them away, and run this again with --docx."
    )
    return [said] if edited else []


def remove_stale_word_files(folder: Path | str) -> list[str]:
    """Delete each unedited Word file that no longer matches the assignment. Returns warnings."""
    folder = Path(folder)
    if not _log_path(folder).exists():
        return []
    with locked(folder):
        log = _Log(folder)
        outdated = log.outdated(fingerprints(open_assignment(folder), folder))
        stale = [path for path in outdated if path.exists()]
        edited = list(filter(log.is_edited, stale))
        for path in set(stale).difference(edited):
            remove_outdated(path)
    deleted = counted(len(stale) - len(edited), "out-of-date Word file")
    said = f"deleted {deleted}. Run this again with --docx to write them afresh."
    return [said] * (len(stale) > len(edited)) + _edited_warning(edited)
