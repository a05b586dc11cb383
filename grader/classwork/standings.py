"""Marking the chosen submissions, skipping those whose marks cannot have changed."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ... import exercises, grader, solutions
from ...exercises.issuing import Progress
from ...exercises.markup import plain
from ...exercises.pages import short_number
from ...exercises.parallel import in_chunks
from ...exercises.records import Assignment, ProblemSet
from ...solutions.errors import counted
from ..marking import mark_class
from ..marks import Marks, total
from .decisions import Line
from .ledger import NO_MARKS, Standing, Status, Work, fingerprint, packed, unpacked
from .rulings import Rulings, Score
from .settling import Settled, settle
from .targets import Targets, read_points, target_name
from .triage import Triaged

_NO_WORK = msgspec.json.encode(Work())

_Task = tuple[Assignment, dict[str, bytes]]

_KEPT_HIGHER = "kept at an earlier, higher total"


class Standings(NamedTuple):
    """`waiting` are the written answers to score."""

    students: dict[str, Standing]
    waiting: list[Line]


@cache
def program_stamp() -> str:
    """Changes with any change to byhand, which an install from git may make under one version."""
    digest = hashlib.sha256()
    for package in (solutions, exercises, grader):
        for path in sorted(Path(package.__path__[0]).rglob("*")):
            if path.suffix in (".py", ".html", ".css"):
                digest.update(path.read_bytes())
    return digest.hexdigest()


def _titles(problem_set: ProblemSet) -> dict[str, str]:
    """How a note to a student names each exercise and part."""
    titles = {}
    for exercise in problem_set.exercises:
        titles[exercise.id], graph = plain(exercise.title), exercise.graph
        for part in exercise.parts:
            label = part.label or (graph[part.name].title if part.mode == "step" else "")
            # A label that prints the student's own data has no one wording.
            label = plain(label) if label and "{{" not in label else part.name.replace("_", " ")
            titles[target_name(exercise.id, part.name)] = f"{titles[exercise.id]}: {label}"
    return titles


def _mark_packed(task: _Task) -> dict[str, bytes]:
    assignment, works = task
    answers = {name: msgspec.json.decode(work, type=Work).answers for name, work in works.items()}
    return {name: packed(marks) for name, marks in mark_class(assignment, answers).items()}


class Assessor:
    def __init__(
        self,
        assignment: Assignment,
        triaged: Triaged,
        rulings: Rulings,
        before: Mapping[str, Standing],
        never_lower: bool,
    ) -> None:
        self.assignment, self.chosen, self.rulings = assignment, triaged.chosen, rulings
        self.before, self.never_lower = before, never_lower
        self.targets, self.titles = Targets(assignment.problem_set), _titles(assignment.problem_set)
        self.stamp = fingerprint(assignment.problem_set, program_stamp())
        self.held = {slip.student for slip in rulings.slips}
        self.troubled = self.held | {item.student for item in triaged.attention}

    def standings(self, progress: Progress) -> Standings:
        bases = {name: self._basis(name) for name in self.assignment.students if self._work(name)}
        marked = {n: old.marked for n, old in self.before.items() if old.basis == bases.get(n)}
        stale, done = [name for name in bases if name not in marked], 0
        for fresh in in_chunks(_mark_packed, stale, self._task):
            marked |= fresh
            progress("Marking", done := done + len(fresh), len(stale))
        result = Standings({}, [])
        for name in self.assignment.students:
            self._add(result, name, marked.get(name, NO_MARKS), bases.get(name, ""))
        return result

    def _task(self, names: Sequence[str]) -> _Task:
        return self.assignment.only(names), {name: self._work(name) for name in names}

    def _work(self, name: str) -> bytes:
        """A total given by hand needs no submission, and is set over a blank one."""
        if name in self.chosen:
            return self.chosen[name].found.work
        return _NO_WORK if self.rulings.scores.get(name) and self._is_all_scored(name) else b""

    def _is_all_scored(self, name: str) -> bool:
        scored = {score.target.name for score in self.rulings.scores[name]}
        return "" in scored or scored >= set(self.assignment.students[name].variants)

    def _basis(self, name: str) -> str:
        return fingerprint(self.stamp, self.assignment.students[name].variants, self._work(name))

    def _settle(self, name: str, marks: Marks) -> Settled:
        points = msgspec.json.decode(self._work(name), type=_Points).points
        targets = self.targets.named
        typed_in = [Score(targets[n], read_points(text, targets[n])) for n, text in points.items()]
        return settle(name, marks, typed_in, self.rulings, self.titles)

    def _best(self, name: str, now: Standing, marks: Marks) -> Marks | None:
        """Earlier marks that were higher. A new submission starts afresh, unless never lowering."""
        old = self.before.get(name)
        if old is None or old.code != now.code:
            return None
        if old.work != now.work and (not self.never_lower or self._was_chosen(name)):
            return None
        earlier = (old.best,) if old.basis == now.basis else (old.best, old.marked)
        best = max(
            filter(None, map(unpacked, earlier)),
            key=lambda m: _worth(m.score, m, marks),
            default=None,
        )
        return best if best and _worth(best.score, best, marks) > marks.score else None

    def _was_chosen(self, name: str) -> bool:
        return name not in self.chosen or self.chosen[name].received.choice is not None

    def _add(self, result: Standings, name: str, marked: bytes, basis: str) -> None:
        code, paper = self.assignment.students[name].code, self.chosen.get(name)
        status: Status = "attention" if name in self.troubled else "missing"
        standing, marks = Standing(status, code), unpacked(marked)
        if marks:
            item, work = paper.item if paper else "", fingerprint(self._work(name))
            standing = Standing(status, code, item, work, basis, marked)
            best = self._best(name, standing, marks)
            standing = replace(standing, best=packed(best) if best else NO_MARKS)
        if name in self.rulings.excused:
            reason = self.rulings.excused[name]
            standing = replace(standing, status="excused", rulings=(reason,) if reason else ())
        elif marks and name not in self.held:
            settled = self._final(name, marks, unpacked(standing.best))
            strays = paper.found.strays if paper else ()
            notes = (*settled.notes, *(f"Not marked, in what you sent: {s}" for s in strays))
            standing = replace(
                standing,
                status="waiting"
                if settled.waiting
                else "overridden"
                if settled.rulings
                else "marked",
                ruled=NO_MARKS if settled.parts is marks else packed(settled.parts),
                score=settled.score,
                notes=notes,
                rulings=tuple(settled.rulings),
            )
            result.waiting.extend(settled.waiting)
        result.students[name] = standing

    def _final(self, name: str, marks: Marks, best: Marks | None) -> Settled:
        settled = self._settle(name, marks)
        if self.never_lower and best:
            floor = _worth(self._settle(name, best).score, best, marks)
            if floor > settled.score:
                settled.notes.append(
                    f"The marks below come to {short_number(settled.score)}, "
                    f"but you keep your earlier total of {short_number(floor)}."
                )
                settled.rulings.append(_KEPT_HIGHER)
                settled = settled._replace(score=floor)
        if settled.waiting:
            parts = counted(len(settled.waiting), "written answer")
            settled.notes.insert(
                0, f"This total is not final: it leaves out {parts}, not yet marked."
            )
        return settled


class _Points(msgspec.Struct):
    points: dict[str, str] = {}


def _worth(score: float, then: Marks, now: Marks) -> float:
    """An earlier score, scaled down if the assignment has since become worth fewer points."""
    return total([score * min(1, now.max_score / then.max_score)]) if then.max_score else 0
