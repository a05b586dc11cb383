"""The files that derive from the ledger. Each can be deleted, and comes back on the next run."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from ....exercises.handouts.hands import hands
from ....exercises.io.files import remove_drafts, safe_name, write_file
from ....exercises.io.parallel import in_chunks
from ....exercises.io.spreadsheets import SheetValue, csv_bytes
from ....exercises.records import Assignment
from ....exercises.store import private_folder
from ....exercises.variants.issue import Progress
from ...lms.gradebooks import GRADEBOOKS
from ..handback.feedback_page import feedback_page
from ..ledger import Ledger, Standing, fingerprint
from ..recorded_marks import program_stamp
from ..submissions.select import Triaged
from .grades import class_list, gradebook_file

_Rows = list[list[SheetValue]]
_Pages = tuple[Assignment, dict[str, tuple[Standing, Path, str]]]


class Outputs:
    def __init__(
        self, folder: Path, assignment: Assignment, ledger: Ledger, triaged: Triaged
    ) -> None:
        self.private, self.assignment, self.ledger = private_folder(folder), assignment, ledger
        self.triaged = triaged
        self.students = class_list(assignment, ledger.standings)

    def files(self) -> Iterator[tuple[Path, Callable[[], str | bytes]]]:
        """Each file with the way to make it, so that one that fails holds up no other."""
        settings, standings = self.ledger.settings, self.ledger.standings
        wanted = {*settings.gradebooks, *(student.lms for student in self.students)}
        for system in (system for system in GRADEBOOKS if system in wanted):
            make = partial(gradebook_file, system, self.assignment, standings, settings.column)
            yield self.private / f"gradebook-{system}.csv", make
        yield self.private / "submissions.csv", partial(csv_bytes, self._submissions())
        if self.ledger.history:
            yield self.private / "changes.csv", partial(csv_bytes, self._history())

    def _submissions(self) -> _Rows:
        marked = {paper.item for paper in self.triaged.chosen.values()}
        open_items = {attention.item for attention in self.triaged.attention}
        rows: _Rows = [["student", "file", "run", "state", "problem", "item"]]
        for paper in sorted(
            self.triaged.candidates, key=lambda p: (p.found.student, p.received.run)
        ):
            state = "attention" if paper.item in open_items else "set aside"
            state = "marked" if paper.item in marked else state
            student, problem = paper.found.student, paper.found.problem
            rows.append([student, paper.place, paper.received.run, state, problem, paper.item])
        return rows

    def _history(self) -> _Rows:
        rows = ([c.when, c.student, c.before, c.after, c.why] for c in self.ledger.history)
        return [["when", "student", "before", "after", "why"], *rows]

    def _stamp(self, name: str) -> str:
        student = self.assignment.students[name].student
        return fingerprint(self.ledger.standings[name], student, program_stamp())

    def write_report(self) -> None:
        path, everyone = self.private / "report.html", self.ledger.standings
        stamp = fingerprint([self._stamp(name) for name in everyone])
        if not _has_stamp(path, stamp):
            from .report import class_report

            page = class_report(self.assignment, everyone)
            write_file(path, page + _comment(stamp))

    def write_feedback(self, progress: Progress) -> None:
        """Write the pages that are out of date, and remove those whose marks no longer stand."""
        folder, standings = self.private / "feedback", self.ledger.standings
        remove_drafts(self.private)
        paths = {name: folder / f"{safe_name(name)}.html" for name in standings}
        stamps = {
            name: self._stamp(name) for name, own in standings.items() if own.score is not None
        }
        for name in standings.keys() - stamps.keys():
            paths[name].unlink(missing_ok=True)
        stale = [name for name, stamp in stamps.items() if not _has_stamp(paths[name], stamp)]

        def task(names: Sequence[str]) -> _Pages:
            pages = {name: (standings[name], paths[name], stamps[name]) for name in names}
            return self.assignment.only(names), pages

        done = 0
        for count in in_chunks(_write_pages, stale, task):
            progress("Writing feedback", done := done + count, len(stale))


def _write_pages(task: _Pages) -> int:
    assignment, pages = task
    for hand in hands(assignment):
        standing, path, stamp = pages[hand.enrolment.student.id]
        write_file(path, feedback_page(assignment.problem_set, hand, standing) + _comment(stamp))
    return len(pages)


def _comment(stamp: str) -> str:
    return f"<!-- {stamp} -->\n"


def _has_stamp(path: Path, stamp: str) -> bool:
    """A page says itself what it was made from, so one that a kill left old is never skipped."""
    text = _comment(stamp)
    try:
        with path.open("rb") as file:
            file.seek(-len(text), os.SEEK_END)
            return file.read() == text.encode()
    except OSError:
        return False
