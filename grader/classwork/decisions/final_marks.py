"""Where each student stands: their marks, their earlier best, and what people have decided."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from ....exercises.present.formatting import points_text, printed_short, short_number
from ....exercises.present.plaintext import plain
from ....exercises.records import Assignment, ProblemSet
from ....solutions.errors import counted
from ....solutions.translation import speaking, tr, tr_count
from ...marking.marks import Marks, total
from ..deadlines import Deadlines
from ..ledger import NO_MARKS, Marked, Settings, Standing, Status, Work, packed, unpacked
from ..submissions.lateness import Lateness, lateness
from ..submissions.select import Triaged
from ..submissions.served import Held
from .apply import Adjustment, Settled, settle
from .earlier_marks import may_be_higher, reweighed, shrinkage, shrunk, worth_now
from .file import Line
from .parse import Rulings, Score
from .table_scores import table_scores
from .targets import Targets, part_label, target_name

_KEPT_HIGHER = "kept at an earlier, higher total"


def _titles(problem_set: ProblemSet) -> dict[str, str]:
    """How a note to a student names each exercise and part."""
    titles = {}
    for exercise in problem_set.exercises:
        titles[exercise.id] = plain(exercise.title)
        for part in exercise.parts:
            label = plain(part_label(exercise, part))
            titles[target_name(exercise.id, part.name)] = f"{titles[exercise.id]}: {label}"
    return titles


class Assessor:
    def __init__(
        self,
        assignment: Assignment,
        triaged: Triaged,
        rulings: Rulings,
        deadlines: Deadlines,
        settings: Settings,
    ) -> None:
        self.assignment, self.chosen, self.rulings = assignment, triaged.chosen, rulings
        self.deadlines, self.never_lower = deadlines, settings.never_lower
        self.troubled = rulings.held | {item.student for item in triaged.attention}

    def work(self, name: str) -> bytes:
        """What is to be marked. A total given by hand needs no submission, and gets a blank one."""
        if name in self.chosen:
            return self.chosen[name].found.work
        return Work().as_json() if self._is_all_scored(name) else b""

    def _is_all_scored(self, name: str) -> bool:
        scored = {score.target.name for score in self.rulings.scores.get(name, ())}
        return (
            "" in scored
            or name in self.rulings.kept
            or scored >= set(self.assignment.students[name].variants)
        )

    def standing(
        self, name: str, earned: Marked | None, earlier: Sequence[Marked], held: Held | None
    ) -> tuple[Standing, list[Line]]:
        """The student's standing, and their written answers that wait for a score.

        `held` is what the server has from them, if they have a sheet there.
        """
        with speaking(self.assignment.problem_set.language):
            return self._standing(name, earned, earlier, held)

    def _standing(
        self, name: str, earned: Marked | None, earlier: Sequence[Marked], held: Held | None
    ) -> tuple[Standing, list[Line]]:
        paper, late = self.chosen.get(name), self._lateness(name)
        status: Status = "attention" if name in self.troubled else "missing"
        # A kept total stands in for the server's answers, so it is open for as long as they are.
        stands_in = held is not None and name in self.rulings.kept
        stands_in &= not self.rulings.has_total(name)
        standing = Standing(
            status,
            self.assignment.students[name].code,
            paper.item if paper else "",
            late=late.words if late else "",
            from_server=paper.is_served if paper else stands_in,
            same_as=self.rulings.same_as.get(name, ""),
        )
        if earned:
            is_draft = standing.from_server and held is not None and held.is_open
            standing = replace(standing, earned=self._recorded(name, earned, earlier, is_draft))
        if name in self.rulings.excused:
            reason = self.rulings.excused[name]
            return replace(standing, status="excused", rulings=(reason,) if reason else ()), []
        if not standing.earned or name in self.rulings.held:
            return standing, []
        marks = unpacked(standing.earned.marks)
        settled = self._final(name, marks, standing.earned, late)
        strays = (paper.found.strays_told or paper.found.strays) if paper else ()
        status = "overridden" if settled.rulings else "marked"
        standing = replace(
            standing,
            status="waiting" if settled.waiting else status,
            ruled=NO_MARKS if settled.parts is marks else packed(settled.parts),
            score=settled.score,
            notes=(
                *settled.notes,
                *(tr("Not marked, in what you sent: {what}", what=s) for s in strays),
            ),
            rulings=tuple(settled.rulings),
            unscored=tuple(line.part for line in settled.waiting),
            only_total=settled.only_total,
        )
        return standing, settled.waiting

    def _lateness(self, name: str) -> Lateness | None:
        if name not in self.chosen:
            return None
        deadline = self.deadlines.of(self.assignment.students[name].student)
        return lateness(self.chosen[name].received, deadline, self.deadlines.schedule)

    def _recorded(
        self, name: str, now: Marked, earlier: Sequence[Marked], is_draft: bool
    ) -> Marked:
        """The marks to keep, with the best of the earlier ones if that was higher."""
        # Work that was once closed stays on record as such, even if it has since been reopened.
        if now in earlier and (is_draft or not now.is_draft):
            return now
        serial = 1 + max((old.serial for old in earlier), default=0)
        best = now.best if now in earlier else self._best(name, now, earlier)
        return replace(now, serial=serial, best=best, is_draft=is_draft)

    def _best(self, name: str, now: Marked, earlier: Sequence[Marked]) -> bytes:
        """A new submission starts afresh, unless never lowering. Drafts never count."""
        is_picked = name not in self.chosen or self.chosen[name].received.choice is not None
        rivals: list[bytes] = []
        for old in (old for old in earlier if old.code == now.code):
            if old.work == now.work:
                rivals += (old.best, old.marks)
            elif self.never_lower and not is_picked:
                rivals += (old.best,) if old.is_draft else (old.best, old.marks)
        if not (worth := {own: unpacked(own) for own in rivals if own}):
            return NO_MARKS
        marks = unpacked(now.marks)
        higher = [own for own, then in worth.items() if may_be_higher(then, marks)]
        return max(higher, key=lambda own: worth_now(worth[own], marks), default=NO_MARKS)

    @cached_property
    def _targets(self) -> Targets:
        return Targets(self.assignment.problem_set)

    @cached_property
    def _titles(self) -> dict[str, str]:
        return _titles(self.assignment.problem_set)

    def _settle(self, name: str, marks: Marks, adjustments: Sequence[Adjustment]) -> Settled:
        enrolment = self.assignment.students[name]
        typed_in = table_scores(self._targets, enrolment, self.chosen.get(name))
        titles = self._titles if self.rulings.scores else {}
        return settle(name, marks, typed_in, self.rulings, titles, adjustments, self._kept(name))

    def _kept(self, name: str) -> Score | None:
        # Answers to data that a redraw left as they were are on the server, but have no time yet.
        paper = self.chosen.get(name)
        has_answered = paper and not (paper.is_served and paper.received.sent_at is None)
        return None if has_answered else self.rulings.kept.get(name)

    def _late_charge(self, name: str, marks: Marks, late: Lateness | None) -> Iterator[Adjustment]:
        if late and late.share and name not in self.rulings.waived:
            points = late.share * marks.max_score
            note = tr(
                "Your work was {late}, which costs {points}.",
                late=late.told,
                points=points_text(points),
            )
            yield Adjustment(
                -points, note, f"deducted {counted(short_number(points), 'point')} ({late.words})"
            )

    def _earlier_total(self, name: str, best: Marks, marks: Marks, late: Lateness | None) -> float:
        """What the best earlier marks come to in today's points, by the kinder of two readings."""

        def charged(then: Marks, *more: Adjustment) -> float:
            return self._settle(name, then, [*self._late_charge(name, then, late), *more]).score

        # Earlier releases scaled a deduction down with the marks, and their totals must not fall.
        older = (own.points for own in self.rulings.shifts.get(name, ()) if own.out_of is None)
        spared = Adjustment(sum(older) * (shrinkage(best, marks) - 1), "", "")
        return max(charged(shrunk(best, marks), spared), charged(reweighed(best, marks)))

    def _final(self, name: str, marks: Marks, earned: Marked, late: Lateness | None) -> Settled:
        adjustments = list(self._late_charge(name, marks, late))
        if (kept := total([earned.least_share * marks.max_score - marks.score])) > 0:
            note = tr(
                "You keep {points} more from when this was first marked.", points=points_text(kept)
            )
            adjustments.append(Adjustment(kept, note, "kept at the total first sent to the LMS"))
        settled = self._settle(name, marks, adjustments)
        if self._kept(name) and not self.rulings.has_total(name):
            settled.notes.insert(0, tr("You keep this total from your earlier work."))
            settled.rulings.append("kept from earlier work")
        if self.never_lower and earned.best:
            floor = self._earlier_total(name, unpacked(earned.best), marks, late)
            if floor > settled.score:
                settled.notes.append(
                    tr(
                        "The marks below come to {now}, "
                        "but you keep your earlier total of {earlier}.",
                        now=printed_short(settled.score),
                        earlier=printed_short(floor),
                    )
                )
                settled.rulings.append(_KEPT_HIGHER)
                settled = settled._replace(score=floor)
        if settled.waiting:
            parts = tr_count(
                "{count} written answer", "{count} written answers", len(settled.waiting)
            )
            settled.notes.insert(
                0,
                tr(
                    "This total is not final: it leaves out {answers}, not yet marked.",
                    answers=parts,
                ),
            )
        return settled
