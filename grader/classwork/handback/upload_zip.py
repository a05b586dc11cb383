"""Feedback on its way to students, and the zip that an LMS's bulk upload takes."""

import zipfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ....exercises.handouts.hands import Hand, hands
from ....exercises.io.files import replacing
from ....exercises.keys_shown import KeysShown
from ....exercises.present.formatting import printed_short
from ....exercises.present.plaintext import plain
from ....exercises.records import Assignment
from ....exercises.store import require_assignment
from ....exercises.variants.issue import Progress, no_progress
from ....solutions.errors import ByhandError, some_students
from ....solutions.translation import speaking, tr
from ...marking.marks import Marks
from ..attempts import as_counted
from ..folder import held_by_server, open_record
from ..keys.waiting import SOLUTIONS_WAIT, awaits_new_exercise, can_still_answer
from ..ledger import FINAL, Ledger, Standing, Status
from ..record import ClassRecord
from ..submissions.served import Held
from .feedback_page import feedback_page, verdict_words
from .upload_names import upload_names

_STAMP = b"byhand feedback"
_UNSETTLED: dict[Status, str] = {
    "waiting": "whose written answers wait for a score",
    "attention": "whose work needs attention",
}


def _some(students: Iterable[str]) -> str:
    return some_students([*students], 10)


class Release(NamedTuple):
    """The students whose marks are final. Only the pages of those in `solved` hold a key.

    `waiting` has those whose solutions were asked for but are held back, each with the students
    who can still answer on the same data.
    `unsettled` has the status of each student whose mark waits for a person.
    """

    assignment: Assignment
    ledger: Ledger
    standings: dict[str, Standing]
    solved: set[str]
    waiting: dict[str, list[str]]
    unsettled: dict[str, Status]

    def note_keys_shown(self, folder: Path, students: Iterable[str]) -> None:
        """Call this once nothing can refuse the pages, and before any is written."""
        both = self.assignment, as_counted(self.assignment, self.standings)
        if names := self.solved.intersection(students):
            KeysShown(folder, self.assignment).note(a.students[n] for n in names for a in both)
            # Reading the server's work first closes any that these keys could still be typed into.
            held_by_server(folder)

    @property
    def warnings(self) -> list[str]:
        return self._without_feedback() + self._without_solutions()

    def _without_feedback(self) -> list[str]:
        return [
            f"there is no feedback yet for {_some(names)}, {why}. Settle that, and do this again."
            for status, why in _UNSETTLED.items()
            if (names := [name for name, own in self.unsettled.items() if own == status])
        ]

    def _without_solutions(self) -> list[str]:
        if not self.waiting:
            return []
        others = dict.fromkeys(name for names in self.waiting.values() for name in names)
        whose, who = _some(self.waiting), _some(others)
        if all(names == [name] for name, names in self.waiting.items()):
            return [
                f"the worked solutions of {whose} wait, since they can still answer. Do this "
                "again once their work is handed in on the server, or is past its closing time."
            ]
        return [
            f"the worked solutions of {whose} wait, since {who} can still answer on the same data. "
            "Do this again once that work is closed, excused or, if it has no due time, marked; "
            "or first give it other data with `byhand generate --redraw ID`."
        ]

    def marks(self, student: str) -> Marks:
        marks = self.standings[student].marks()
        assert marks, "a final standing has marks"
        return marks

    def page(self, hand: Hand) -> str:
        standing = self.standings[name := hand.enrolment.student.id]
        if standing.is_earlier:
            [hand] = hands(as_counted(self.assignment.only([name]), {name: standing}))
        # A student who waits only for their own work to close has no version to be told of.
        notes = [tr(SOLUTIONS_WAIT)] if self.waiting.get(name, [name]) != [name] else []
        problem_set, is_solved = self.assignment.problem_set, name in self.solved
        return feedback_page(problem_set, hand, standing, notes=notes, with_solutions=is_solved)


class Packed(NamedTuple):
    """`left_out` has the marked students whom the upload could not reach.

    The `unsettled` have no page, since their mark waits for a person.
    """

    lms: str
    pages: int
    left_out: list[str]
    with_solutions: int
    warnings: list[str]
    unsettled: list[str]


def release(folder: Path, *, solutions: bool, may_be_empty: bool = False) -> Release:
    held, record = held_by_server(folder), open_record(folder)
    standings = record.assess(held=held).standings
    # Told the marks of answers that they can still change, a student would have a free check.
    done = {n: own for n, own in standings.items() if not (own.earned and own.earned.is_draft)}
    final = {name: own for name, own in done.items() if own.status in FINAL}
    unsettled: dict[str, Status] = {
        name: own.status for name, own in done.items() if own.status in _UNSETTLED
    }
    if not (final or may_be_empty):
        message = "nobody has final marks yet; run `byhand grade` and settle what it lists."
        raise ByhandError(message, str(folder))
    waiting = _waiting(folder, record, standings, final, held) if solutions else {}
    solved = final.keys() - waiting.keys() if solutions else set[str]()
    ledger = replace(record.ledger, standings=standings)
    return Release(record.assignment, ledger, final, solved, waiting, unsettled)


def _waiting(
    folder: Path,
    record: ClassRecord,
    standings: Mapping[str, Standing],
    names: Iterable[str],
    held: Mapping[str, Held] | None,
) -> dict[str, list[str]]:
    """Those of these students whose solutions must wait, each with those who could use them."""
    assignment, keys = record.assignment, KeysShown(folder, record.assignment)
    at_work, holders = set[str](), defaultdict[object, list[str]](list)
    for name, enrolment in assignment.students.items():
        handed_in = bool(held and name in held and held[name].handed_in)
        standing, deadline = standings[name], record.deadlines.of(enrolment.student)
        if can_still_answer(standing, deadline, handed_in) or (
            not handed_in and awaits_new_exercise(standing, deadline, keys.seen(enrolment))
        ):
            at_work.add(name)
            for data in keys.shared_data(enrolment):
                holders[data].append(name)
    counted, waiting = as_counted(assignment, standings), {}
    for name in names:
        shared = keys.shared_data(counted.students[name])
        others = sorted({other for data in shared for other in holders[data]} - {name})
        if others or name in at_work:
            waiting[name] = others or [name]
    return waiting


def _marks_as_a_comment(released: Release, student: str) -> str:
    """The marks as a comment for the top of the page, where a text editor shows them.

    Canvas gives a returned file the name of the student's own upload, which ends in .yaml.
    """
    marks, exercises = released.marks(student), released.assignment.problem_set.exercises
    score, points = map(printed_short, (marks.score, marks.max_score))
    lines = [
        tr("You scored {score}.", score=tr("{score} of {points}", score=score, points=points)),
        tr("For the full page, rename this file so that it ends in .html, and open it."),
        *released.standings[student].notes,
    ]
    for exercise in (exercise for exercise in exercises if exercise.id in marks.exercises):
        lines += ["", plain(exercise.title)]
        for name, mark in marks.exercises[exercise.id].items():
            lines.append(f"  {name}: {verdict_words(mark)}. {plain(mark.feedback)}")
    # Without two hyphens in a row, nothing that a student typed can end the comment.
    text = "\n".join(line.rstrip() for line in lines).replace("--", "––")
    # The page's own charset now comes too late for a browser, but a byte-order mark does not.
    return f"\ufeff<!--\n{text}\n-->\n"


def _check_replaceable(out: Path) -> None:
    """The likeliest other zip at hand is the download of the submissions."""
    if out.suffix.lower() != ".zip":
        raise ByhandError("name a file that ends in .zip.", str(out))
    if out.is_file() and out.stat().st_size:
        try:
            with zipfile.ZipFile(out) as archive:
                is_ours = archive.comment == _STAMP
        except zipfile.BadZipFile:
            is_ours = False
        if not is_ours:
            raise ByhandError("this file holds something else; name a new one.", str(out))


def hand_back(
    folder: Path | str,
    out: Path | str,
    *,
    solutions: bool = False,
    lms: str | None = None,
    progress: Progress = no_progress,
) -> Packed:
    """Write a zip of feedback pages. `lms` is one of `UPLOADS`; by default the marked files say."""
    folder, out = Path(folder), Path(out)
    require_assignment(folder)
    _check_replaceable(out)
    released = release(folder, solutions=solutions)
    assignment = released.assignment
    lms, names = upload_names(assignment, released.ledger, released.standings, lms)
    if not names:
        raise ByhandError(
            f"the names that {lms.capitalize()} needs are in its download of the submissions. "
            "Give that zip to `byhand grade` first, or use `byhand post --feedback`.",
            str(folder),
        )
    with (
        replacing(out) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
        speaking(assignment.problem_set.language),
    ):
        released.note_keys_shown(folder, names)
        archive.comment = _STAMP
        for done, hand in enumerate(hands(assignment, list(names)), 1):
            student = hand.enrolment.student.id
            preface = _marks_as_a_comment(released, student) if lms == "canvas" else ""
            archive.writestr(names[student], preface + released.page(hand))
            progress("Packing feedback", done, len(names))
    left_out = [name for name in released.standings if name not in names]
    solved = len(released.solved & names.keys())
    return Packed(lms, len(names), left_out, solved, released.warnings, list(released.unsettled))
