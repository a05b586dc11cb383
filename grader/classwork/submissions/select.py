"""Which of each student's submissions is marked, and which need a person."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from ....exercises.records import Assignment
from ....solutions.errors import line_place, listed
from ..decisions.parse import Rulings
from ..ledger import SERVER, Received, Use, Work
from .examine import Examined, Examiner

_BLANK = Work().as_json()


class Attention(NamedTuple):
    """`item` is the submission's id in the decisions table, if it is about one."""

    file: str
    reason: str
    student: str = ""
    item: str = ""


class Candidate(NamedTuple):
    item: str
    received: Received
    found: Examined

    @property
    def place(self) -> str:
        file, line = self.received.file, self.received.line
        return line_place(file, line) if line else file

    @property
    def is_empty(self) -> bool:
        return not (self.found.work or self.found.problem)

    @property
    def is_served(self) -> bool:
        return self.received.origin == SERVER

    @property
    def is_picked(self) -> bool:
        """Whether the instructor chose it, or named the file by itself."""
        return bool(self.received.choice or (self.received.returned and not self.is_served))

    @property
    def time(self) -> float:
        sent_at = None if self.is_picked and not self.is_served else self.received.sent_at
        return sent_at or self.received.came_at

    def attention(self, reason: str) -> Attention:
        return Attention(self.place, reason, self.found.student, self.item)


class Triaged(NamedTuple):
    """`candidates` has every submission, and `chosen` the one to mark for each student."""

    candidates: list[Candidate]
    chosen: dict[str, Candidate]
    attention: list[Attention]


def triage(
    received: Mapping[str, Received], examiner: Examiner, rulings: Rulings, run: int
) -> Triaged:
    candidates = [_candidate(item, own, examiner, rulings, run) for item, own in received.items()]
    cleared = {(p.found.student, p.received.origin) for p in candidates if p.received.gone}
    # An empty form is no submission. It is kept only to show that a table's row was cleared.
    candidates = [
        candidate
        for candidate in candidates
        if not candidate.is_empty
        or (
            not candidate.received.gone
            and (candidate.found.student, candidate.received.origin) in cleared
        )
    ]
    ignored = {(p.found.student, p.found.work) for p in candidates if p.item in rulings.ignored}
    by_student: dict[str, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        is_copy = (
            candidate.found.work and (candidate.found.student, candidate.found.work) in ignored
        )
        if candidate.received.choice or not (candidate.item in rulings.ignored or is_copy):
            by_student[candidate.found.student].append(candidate)
    triaged = Triaged(candidates, {}, [])
    for student, own in by_student.items():
        own = _still_offered(own)
        good = [candidate for candidate in own if candidate.found.work]
        chosen, since, rivals = _choose(_by_later_route(good))
        if chosen:
            triaged.chosen[student] = chosen
        has_total = rulings.has_total(student) or student in rulings.kept
        if student not in rulings.excused and (chosen or not has_total):
            found = chain(_attention(own, chosen, since, rivals), _two_routes(good, chosen))
            triaged.attention.extend(a for a in found if a.item not in rulings.scored_files)
    return triaged


def _candidate(
    item: str, received: Received, examiner: Examiner, rulings: Rulings, run: int
) -> Candidate:
    """Examine a submission, noting when it was chosen and which variant it was first taken for."""
    choice = None
    if item in rulings.used:
        student = rulings.used[item] or examiner.examine(replace(received, choice=None)).student
        if received.choice and received.choice.student == student:
            choice = received.choice
        elif student:
            choice = Use(student, run, _code(examiner.assignment, student))
    received = replace(received, choice=choice)
    found = examiner.examine(received)
    if found.work and not received.code:
        received = replace(received, code=_code(examiner.assignment, found.student))
    return Candidate(item, received, found)


def _code(assignment: Assignment, student: str) -> str:
    return assignment.students[student].code


def _still_offered(own: Sequence[Candidate]) -> list[Candidate]:
    """A student's submissions, less those replaced on the server, in the LMS or in a table."""
    newest: dict[str, float] = defaultdict(float)
    for received in (candidate.received for candidate in own if candidate.found.work):
        newest[received.lms] = max(newest[received.lms], received.order)

    def is_replaced(candidate: Candidate) -> bool:
        received = candidate.received
        if candidate.is_served or received.is_moved:
            return received.gone and not received.choice
        return 0 < received.order < newest[received.lms] and not candidate.is_picked

    return [candidate for candidate in own if not is_replaced(candidate)]


def _by_later_route(good: Sequence[Candidate]) -> Sequence[Candidate]:
    """Between the server and files, the clock decides, and not when `grade` happened to run."""
    served = [candidate for candidate in good if candidate.is_served]
    files = [candidate for candidate in good if not candidate.is_served]
    if not (served and files) or any(candidate.received.choice for candidate in good):
        return good
    [latest] = served
    if latest.found.work == _BLANK:
        return files
    if latest.received.accepted_for and all(
        own.received.run < latest.received.run for own in files
    ):
        return served
    return served if latest.time > max(candidate.time for candidate in files) else files


def _two_routes(good: Sequence[Candidate], chosen: Candidate | None) -> Iterator[Attention]:
    if chosen is None or chosen.is_picked:
        return
    others = [
        candidate
        for candidate in good
        if candidate.is_served != chosen.is_served
        and candidate.found.work not in (chosen.found.work, _BLANK)
        # Answers that were only kept from earlier data have no time, since nobody sent them.
        and (candidate.time or not candidate.is_served)
    ]
    if others:
        other = max(others, key=lambda candidate: candidate.time)
        yield other.attention(
            f"'{other.found.student}' has answers both on the server and in a file. "
            f"The later ones, in {chosen.place}, are marked."
        )


def _rank(copies: Sequence[Candidate]) -> tuple[int, bool, bool]:
    """The higher wins. Answers date from their first coming, so a copy undoes nothing."""
    first = min(candidate.received.run for candidate in copies)
    returned = max(candidate.received.returned for candidate in copies)
    chosen = max(
        candidate.received.choice.run if candidate.received.choice else 0 for candidate in copies
    )
    when = max(first, returned, chosen)
    return when, chosen == when, not all(candidate.received.gone for candidate in copies)


def _choose(good: Sequence[Candidate]) -> tuple[Candidate | None, int, list[Candidate]]:
    """The submission to mark, the run that it counts from, and any later ones that are tied."""
    versions: dict[bytes, list[Candidate]] = defaultdict(list)
    for candidate in good:
        versions[candidate.found.work].append(candidate)
    ranked: dict[tuple[int, bool, bool], list[Candidate]] = defaultdict(list)
    for copies in versions.values():
        cleanest = min(
            copies, key=lambda p: (not p.received.choice, p.received.gone, len(p.found.strays))
        )
        ranked[_rank(copies)].append(cleanest)
    rivals: list[Candidate] = []
    for rank in sorted(ranked, reverse=True):
        if len(ranked[rank]) == 1:
            # A mended file is a copy of the one that it replaces, but settles what came between.
            return ranked[rank][0], max(rank[0], ranked[rank][0].received.run), rivals
        rivals = rivals or ranked[rank]
    return None, 0, rivals


def _attention(
    own: Sequence[Candidate], chosen: Candidate | None, since: int, rivals: Sequence[Candidate]
) -> Iterator[Attention]:
    stands = f" The marks from {chosen.place} stand." if chosen else ""
    for candidate in rivals:
        others = [rival.place for rival in rivals[:6] if rival is not candidate]
        count = "two" if len(rivals) == 2 else len(rivals)
        yield candidate.attention(
            f"'{candidate.found.student}' has {count} different "
            f"submissions: this and {listed(others)}.{stands}"
        )
    for candidate in own:
        received, found = candidate.received, candidate.found
        came = received.latest_run
        # A photo of the working, sent along with the answers, needs no one.
        replaced = since >= came if received.form == "attachment" else since > came
        withdrawn = received.gone and not (found.outdated and received.code and not chosen)
        if found.problem and not (replaced or withdrawn):
            yield candidate.attention(found.problem + stands)
    if chosen is None or chosen.received.choice or chosen.is_served:
        return
    origin = chosen.received.origin
    emptied = any(candidate.is_empty and candidate.received.origin == origin for candidate in own)
    if emptied and chosen.received.gone:
        yield chosen.attention("these answers have since been cleared; their marks stand.")
    elif chosen.found.strays:
        yield chosen.attention(f"{' '.join(chosen.found.strays)} The rest is marked.")
