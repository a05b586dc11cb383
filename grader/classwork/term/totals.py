"""Each student's scores over the term, and the percentage that they come to."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ....exercises.students import Student, is_stand_in
from ....solutions.errors import ByhandError
from ..duplicates import better, joined
from ..summary import ClassSummary, StudentSummary
from .weights import WeightedGroup, is_fit

CellState = Literal[
    "marked", "missing", "excused", "open", "not set", "waiting", "attention", "pending"
]
"""Only the first two count. `open` work is not yet due, and `pending` is still being marked."""

UNSETTLED = ("waiting", "attention", "pending")


class TermColumn(NamedTuple):
    """One assignment. `name` is its folder's, and `group` is None if it does not count."""

    id: str
    name: str
    summary: ClassSummary
    group: WeightedGroup | None


class TermCell(NamedTuple):
    """`score` is the one that `grade` gives, and `line` is that of the account it comes from."""

    state: CellState
    score: float | None = None
    line: StudentSummary | None = None


class TermRow(NamedTuple):
    """`dropped` are places in `cells`. `percent` is None while nothing counts."""

    student: Student
    cells: list[TermCell]
    dropped: set[int]
    percent: float | None

    @property
    def is_settled(self) -> bool:
        return not any(cell.state in UNSETTLED for cell in self.cells)


def group_of(groups: Sequence[WeightedGroup], *spellings: str) -> WeightedGroup | None:
    """A group that names the assignment outright comes before one whose pattern fits it."""
    found = [g for g in groups if g.names(*spellings)] or [g for g in groups if g.fits(*spellings)]
    if len(found) > 1:
        message = f"'{spellings[0]}' is in both '{found[0].name}' and '{found[1].name}'."
        raise ByhandError(message, found[1].place)
    return found[0] if found else None


def natural_order(name: str) -> str:
    """A key by which hw2 comes before hw10."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(9), name)


def kept_share(scores: Mapping[int, tuple[float, float]], drop: int) -> tuple[float, set[int]]:
    """The share of the points once the scores that cost most are dropped, and which those are.

    Each entry is a score and its maximum, and one is always kept. Where the maxima differ, the
    lowest percentage need not cost most, so the choice is improved until it is the best.
    """
    share, dropped, count = -1.0, set[int](), min(drop, len(scores) - 1)
    while True:
        costliest = sorted(scores, key=lambda at: scores[at][0] - max(share, 0) * scores[at][1])
        kept = [scores[at] for at in costliest[count:]]
        improved = sum(score for score, _ in kept) / sum(most for _, most in kept)
        if improved <= share + 1e-12:
            return share, dropped
        share, dropped = improved, set(costliest[:count])
        if not count:
            return share, dropped


def _has_work(summary: ClassSummary) -> bool:
    """If nobody has any, the class's files are far likelier to be still in the LMS than missing."""
    lines = summary.students.values()
    return bool(summary.pending) or any(own.item or own.score is not None for own in lines)


class Term:
    def __init__(
        self,
        summaries: Mapping[str, ClassSummary],
        groups: Sequence[WeightedGroup],
        now: float,
        backups: Sequence[str] = (),
    ) -> None:
        """`summaries` are by the name of each assignment's folder. `backups` are sentences."""
        self.groups, self.now, self._backups = groups, now, backups
        is_unique = len({summary.id for summary in summaries.values()}) == len(summaries)
        self.columns = [
            TermColumn(own.id if is_unique else name, name, own, group_of(groups, name, own.id))
            for name, own in sorted(summaries.items(), key=lambda pair: natural_order(pair[0]))
        ]

    @property
    def warnings(self) -> list[str]:
        found = [f"{sentence} It does not count." for sentence in self._backups]
        found += [
            f"'{column.name}' is in no group, so it does not count."
            for column in self.columns
            if column.group is None
        ]
        spellings = [text for column in self.columns for text in (column.name, column.summary.id)]
        found += (
            f"'{column.name}' is past its time, but does not count until someone's work is in."
            for column in self.columns
            if not _has_work(column.summary)
            and any(own.is_closed(self.now) for own in column.summary.students.values())
        )
        return found + [
            f"'{pattern}', in the group '{group.name}', is no assignment here."
            for group in self.groups
            for pattern in group.patterns
            if "*" not in pattern and not is_fit(pattern, *spellings)
        ]

    @cached_property
    def rows(self) -> dict[str, TermRow]:
        lists = [{own.student.id: own for own in c.summary.class_list()} for c in self.columns]
        students = {name: own.student for lines in lists for name, own in lines.items()}
        waited_for = (name for column in self.columns for name in column.summary.pending)
        students |= {name: Student(name) for name in waited_for if name not in students}
        if not all(map(is_stand_in, students.values())):
            students = {name: own for name, own in students.items() if not is_stand_in(own)}
        same = {n: own.same_as for lines in lists for n, own in lines.items() if own.same_as}
        accounts = joined(students, same)
        by_column = [list(self._cells(column.summary, accounts)) for column in self.columns]
        return {
            name: self._row(students[name], list(cells))
            for name, cells in zip(accounts, zip(*by_column, strict=True), strict=True)
        }

    def row_of(self, name: str) -> TermRow | None:
        """By any of the student's ids."""
        lines = (column.summary.students.get(name) for column in self.columns)
        ids = (name, *(line.same_as for line in lines if line))
        return next((self.rows[own] for own in ids if own in self.rows), None)

    def _cells(
        self, summary: ClassSummary, accounts: Mapping[str, Sequence[str]]
    ) -> Iterator[TermCell]:
        lines, pending, now = summary.students, set(summary.pending), self.now
        # With no due time, the marking of files is the only sign that the work has been collected.
        is_collected = any(own.item and not own.from_server for own in lines.values())
        has_work = _has_work(summary)
        for names in accounts.values():
            line = better([lines[name] for name in names if name in lines])
            state: CellState
            if pending and not pending.isdisjoint(names):
                yield TermCell("pending")
                continue
            if line is None:
                state = "not set"
            elif line.status == "missing":
                is_over = is_collected if line.closes is None else has_work and now > line.closes
                state = "missing" if is_over else "open"
            elif line.status != "excused" and line.is_draft(now):
                state = "open"
            else:
                state = "marked" if line.status == "overridden" else line.status
            yield TermCell(state, line and line.final_score, line)

    @cached_property
    def _members(self) -> list[tuple[WeightedGroup, list[tuple[int, float]]]]:
        """Each group with the place and the points of each of its assignments."""
        worth = [(at, c) for at, c in enumerate(self.columns) if c.summary.points]
        return [
            (group, [(at, column.summary.points) for at, column in worth if column.group is group])
            for group in self.groups
        ]

    def _row(self, student: Student, cells: list[TermCell]) -> TermRow:
        earned, weights, dropped = 0.0, 0.0, set[int]()
        for group, members in self._members:
            scores = {
                at: (cells[at].score or 0, points)
                for at, points in members
                if cells[at].state in ("marked", "missing")
            }
            if scores:
                share, left_out = kept_share(scores, group.drop)
                earned, weights = earned + group.weight * share, weights + group.weight
                dropped |= left_out
        percent = round(100 * earned / weights, 4) if weights else None
        return TermRow(student, cells, dropped, percent)

    def as_json(self) -> dict[str, Any]:
        ids = [column.id for column in self.columns]
        return {
            "students": {
                name: {
                    "assignments": {i: c.score for i, c in zip(ids, row.cells, strict=True)},
                    "percent": row.percent,
                    "states": {i: c.state for i, c in zip(ids, row.cells, strict=True)},
                    "dropped": [ids[at] for at in sorted(row.dropped)],
                }
                for name, row in self.rows.items()
            }
        }
