"""The record of a class, and the one function that gives each student's mark and status.

`grade`, the server's pages, gradebooks, feedback, the report and LMS scores all call `assess`.
Nothing here reads or writes a file.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from ...exercises.records import Assignment, Enrolment
from .attempts import best_of, earlier_attempts, rulings_for
from .deadlines import Deadlines, TimeChange
from .decisions.file import Line
from .decisions.final_marks import Assessor
from .decisions.merge import Decision
from .decisions.parse import Placed, Rulings
from .ledger import Ledger, Marked, Received, Standing, fingerprint
from .recorded_marks import Marker, OlderMarks, mark_works, newest, recorded_marks
from .submissions.examine import Examiner
from .submissions.intake import next_run
from .submissions.select import Attention, Triaged, triage
from .submissions.served import Held, with_held


class Assessed(NamedTuple):
    """`waiting` are the written answers to score. `would_be` is as in `Recorded`."""

    standings: dict[str, Standing]
    triaged: Triaged
    waiting: list[Line]
    would_be: dict[str, float]


_OneAttempt = tuple[Standing, Assessed]
"""A student's standing by one attempt, with the assessment that it is part of."""


class ClassRecord:
    """The issued data, the submissions, and the decisions in force, each with its place."""

    def __init__(
        self,
        examiner: Examiner,
        ledger: Ledger,
        decisions: Sequence[Placed],
        times: Sequence[TimeChange],
        run: int | None = None,
    ) -> None:
        """An examiner remembers the files that it has read, so records should share one."""
        self.examiner, self.ledger = examiner, ledger
        self.assignment: Assignment = examiner.assignment
        self.rulings = Rulings(decisions, self.assignment, examiner.directory, ledger.received)
        self.deadlines = Deadlines(self.assignment.problem_set.schedule, times)
        self.decided = [own.line for own in decisions], tuple(times)
        self.history: Sequence[Decision] = ()
        self.table_fault = ""
        self.run = run or next_run(ledger.received)

    @cached_property
    def _received_by_student(self) -> dict[str, dict[str, Received]]:
        found: dict[str, dict[str, Received]] = defaultdict(dict)
        for own in triage(self.ledger.received, self.examiner, self.rulings, self.run).candidates:
            found[own.found.student][own.item] = self.ledger.received[own.item]
        return found

    @property
    def points_stamp(self) -> str:
        """A form carries this, so that a score is never taken as out of points that it was not."""
        return fingerprint([own.points for own in self.examiner.targets.named.values()])

    def received_from(self, student: str) -> Mapping[str, Received]:
        return self._received_by_student.get(student, {})

    def unclaimed(self) -> list[Attention]:
        """The files that need attention and belong to no student."""
        return triage(self.received_from(""), self.examiner, self.rulings, self.run).attention

    def assess(
        self,
        names: Collection[str] | None = None,
        held: Mapping[str, Held] | None = None,
        *,
        marker: Marker = mark_works,
        older: OlderMarks = "keep",
    ) -> Assessed:
        """Where these students stand, or everyone. Nobody's standing depends on a classmate's.

        `held` is what the server has from them now. Without it, the ledger's last copy counts.
        """
        assessed = self.assess_latest(names, held, marker=marker, older=older)
        finished: dict[str, list[_OneAttempt]] = defaultdict(list)
        for assignment, theirs in earlier_attempts(self.assignment, assessed.standings):
            sent = with_held({}, theirs, assignment, self.run)
            found = self._assess(Examiner(assignment), sent, theirs, theirs, marker, older)
            for name in theirs:
                finished[name].append((found.standings[name], found))
        for name, attempts in finished.items():
            is_kept = bool(held and name in held and held[name].saved_at is None)
            is_kept &= name in self.rulings.kept
            _count_best(assessed, name, attempts, _is_open(held, name), is_kept)
        return assessed

    def assess_latest(
        self,
        names: Collection[str] | None,
        held: Mapping[str, Held] | None,
        *,
        marker: Marker = mark_works,
        older: OlderMarks = "keep",
    ) -> Assessed:
        """The same by each student's present data, whether or not an earlier attempt counts."""
        received: Mapping[str, Received] = self.ledger.received
        if names is None:
            names = self.assignment.students
        else:
            received = {i: own for name in names for i, own in self.received_from(name).items()}
        if held is not None:
            received = with_held(received, held, self.assignment, self.run)
        return self._assess(self.examiner, received, names, held, marker, older)

    def _assess(
        self,
        examiner: Examiner,
        received: Mapping[str, Received],
        names: Collection[str],
        held: Mapping[str, Held] | None,
        marker: Marker,
        older: OlderMarks,
    ) -> Assessed:
        """One attempt of each student: the one whose data the examiner has."""
        assignment = examiner.assignment
        rulings = rulings_for(self.rulings, assignment, names)
        triaged = triage(received, examiner, rulings, self.run)
        assessor = Assessor(assignment, triaged, rulings, self.deadlines, self.ledger.settings)
        works = {name: work for name in names if (work := assessor.work(name))}
        earlier = {
            name: self._earlier(assignment.students[name], (held or {}).get(name)) for name in works
        }
        marks, would_be = recorded_marks(assignment, works, earlier, marker, older)
        assessed = Assessed({}, triaged, [], would_be)
        for name in names:
            standing, waiting = assessor.standing(
                name, marks.get(name), earlier.get(name, ()), (held or {}).get(name)
            )
            assessed.standings[name] = standing
            assessed.waiting.extend(waiting)
        return assessed

    def _earlier(self, enrolment: Enrolment, held: Held | None) -> list[Marked]:
        standing = self.ledger.standings.get(enrolment.student.id)
        in_ledger = (own.earned for own in (standing.attempts or [standing])) if standing else ()
        recorded = [*filter(None, in_ledger), *(held.marked if held else ())]
        if self.assignment.students[enrolment.student.id].earlier:
            recorded = [own for own in recorded if own.code == enrolment.code]
        return newest(recorded)


def _is_open(held: Mapping[str, Held] | None, name: str) -> bool:
    return bool(held and name in held and held[name].is_open)


def _count_best(
    assessed: Assessed, name: str, earlier: Sequence[_OneAttempt], is_open: bool, is_kept: bool
) -> None:
    """Put the student's best attempt in the place of their latest."""
    best = best_of(
        [standing for standing, _ in earlier], assessed.standings[name], is_open, is_kept
    )
    assessed.standings[name] = best
    if best.is_earlier:
        found = next(found for standing, found in earlier if standing.code == best.code)
        others = [line for line in assessed.waiting if line.student != name]
        assessed.waiting[:] = [*others, *(line for line in found.waiting if line.student == name)]
        assessed.triaged.chosen[name] = paper = found.triaged.chosen[name]
        if all(own.item != paper.item for own in assessed.triaged.candidates):
            # As `gone`, the ledger keeps it without taking it for answers to the latest data.
            gone = paper._replace(received=replace(paper.received, gone=True))
            assessed.triaged.candidates.append(gone)
