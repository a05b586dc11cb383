"""One exercise marked for a batch of students: each part's verdict, score and notes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, get_args

import numpy as np
from msgspec.structs import replace

from ...exercises.part_bands import PartBands
from ...exercises.records import Credit, Exercise, Form, Given, Part
from ...solutions.language.value import Array, by_variant, in_any_cell
from ...solutions.steps.graph import upstream
from ...solutions.steps.step import Remark
from ...solutions.translation.numbers import local_numbers
from ..reading import Raw
from .boxes import box_reader, matching_order
from .evidence import SampleKeys, shows_work
from .judge import Judge
from .marks import PartMark, Verdict, scored
from .notes import Note, digits_note, mistake_notes
from .other_forms import Judged, OtherForms
from .wording import lesson

Answers = Mapping[str, Mapping[str, Raw]]
"""What a student typed, by exercise id and part name."""

_RANK = {verdict: rank for rank, verdict in enumerate(get_args(Verdict))}
_GOOD = ("correct", "follow_through")


class Script(NamedTuple):
    """One student's data and answers, by exercise id. Exercises without data are not theirs."""

    given: Mapping[str, Given]
    answers: Answers


class Marker:
    """The `skipped` parts are ones that all of the batch left blank."""

    @np.errstate(all="ignore")
    def __init__(
        self,
        exercise: Exercise,
        scripts: Sequence[Script],
        credit: Credit,
        self_check: bool,
        skipped: Collection[str],
    ) -> None:
        self.exercise, self.credit = exercise, credit
        self.answers = [script.answers.get(exercise.id, {}) for script in scripts]
        self.part_bands = PartBands(exercise, [script.given[exercise.id] for script in scripts])
        self.graph, self.cells = self.part_bands.graph, {}
        for part in exercise.parts_of(Form.NUMBER):
            read = box_reader(part, self.graph[part.name], self.part_bands.true[part.name].shape)
            self.cells[part.name] = [read(own.get(part.name, "")) for own in self.answers]
        self._orders: dict[str, list[list[int]]] = {}
        for name, students in self.cells.items():
            if self.graph[name].order == "any" and len(self.part_bands.true[name].shape) == 1:
                key = self.part_bands.band(name)
                orders = [matching_order(boxes, key, row) for row, boxes in enumerate(students)]
                students[:] = [
                    [own[at] for at in o] for own, o in zip(students, orders, strict=True)
                ]
                self._orders[name] = orders
        judged = {name: boxes for name, boxes in self.cells.items() if name not in skipped}
        self.judge = Judge(self.part_bands, judged)
        self.other_forms = OtherForms(self.judge, self.answers, self_check)

    def blanks_that_matter(self) -> dict[int, frozenset[str]]:
        """For each student who has any, the blank parts that a wrong answer could come from."""
        judge, found = self.judge, {}
        blank = {name: ~in_any_cell(typed.is_given) for name, typed in judge.typed.items()}
        choices = [name for name in self.part_bands.parts if name not in self.cells]
        for row in {int(row) for rows in blank.values() for row in np.flatnonzero(rows)}:
            if wrong := [name for name in judge.typed if judge.answers.wrong[name][row]]:
                answered = [name for name in blank if not blank[name][row]]
                behind = upstream(self.graph, [*wrong, *choices], stop=answered)
                found[row] = frozenset(n for n in blank if blank[n][row] and n in behind)
        return {row: blanks for row, blanks in found.items() if blanks}

    @np.errstate(all="ignore")
    def marks(self, rows: Sequence[int], sample: SampleKeys) -> list[dict[str, PartMark]]:
        if not rows:
            return []
        parts = self.exercise.parts
        others = {part.name: self.other_forms.judged(part, rows) for part in parts}
        asking = np.zeros(len(self.answers), dtype=bool)
        for found in self.judge.findings.values():
            asking[rows] |= in_any_cell(found.need_work)[rows]
        for judged in filter(None, others.values()):
            asking[rows] |= [bool(own.carried) for own in judged]
        paid = shows_work(self.judge, asking, sample)
        by_part = {
            part.name: self._numbers(part, rows, paid)
            if part.name in self.cells
            else [
                self._single(part, r, own, paid[r])
                for r, own in zip(rows, others[part.name], strict=True)
            ]
            for part in parts
        }
        return [dict(zip(by_part, own, strict=True)) for own in zip(*by_part.values(), strict=True)]

    def _hint(self, part: Part, row: int) -> list[Note]:
        hint = part.hint or (self.graph[part.name].hint if part.mode == "step" else "")
        return [Note("hint", (self.part_bands.filled(hint, row),))] if hint else []

    def _follows_from(self, wrong: Sequence[str], row: int) -> list[Note]:
        kind = "carried" if self.credit.follow_through >= self.credit.correct else "carried_in_part"
        typed = (boxes[0].text * (len(boxes) == 1) for boxes in (self.cells[n][row] for n in wrong))
        titles = (
            self.part_bands.filled(self.graph[n].label, row) or self.graph[n].title for n in wrong
        )
        notes = [Note(kind, pair) for pair in zip(titles, typed, strict=True)]
        return notes or [Note("carried_rounding")]

    def _single(self, part: Part, row: int, judged: Judged, paid: bool) -> PartMark:
        verdict, notes = judged.verdict, list(judged.notes)
        if judged.carried and not paid:
            verdict, notes = "incorrect", [Note("no_work_shown")]
        if verdict == "follow_through":
            notes = self._follows_from(judged.carried, row)
        notes += self._hint(part, row) if verdict == "incorrect" else ()
        mark = self._mark(part, [verdict], notes, [judged.typed], has_cells=False)
        partly = part.points * judged.share * self.credit.correct
        return replace(mark, score=partly) if partly > mark.score else mark

    def _mark(
        self,
        part: Part,
        verdicts: Sequence[Verdict],
        notes: Sequence[Note],
        typed: Sequence[str],
        *,
        has_cells: bool,
    ) -> PartMark:
        return PartMark(
            max(verdicts, key=_RANK.__getitem__),
            scored(part.points, verdicts, self.credit),
            part.points,
            tuple(notes),
            tuple(typed),
            tuple(verdicts) if has_cells else (),
            tuple(lesson(note) for note in notes if note.kind in ("mistake", "wrong_tick")),
        )

    def _numbers(self, part: Part, rows: Sequence[int], paid: Array) -> list[PartMark]:
        verdicts = np.full(self.part_bands.true[part.name].cells.shape, "blank")
        withheld = np.zeros(verdicts.shape, dtype=bool)
        if found := self.judge.findings.get(part.name):
            verdicts, withheld = found.verdicts, found.need_work & ~paid
        if withheld[..., rows].any():
            # Without follow-through, a box may still be near the key itself.
            unpaid = np.where(self.judge.is_near(part.name), "imprecise", "incorrect")
            verdicts = np.where(withheld, unpaid, verdicts)
        judged, lost = by_variant(verdicts).T.tolist(), in_any_cell(withheld).tolist()
        return [self._number(part, row, judged[row], lost[row]) for row in rows]

    def _number(self, part: Part, row: int, judged: Sequence[Verdict], withheld: bool) -> PartMark:
        boxes = self.cells[part.name][row]
        verdicts: list[Verdict] = [
            verdict if box.readings else "unreadable" if box.problem else "blank"
            for box, verdict in zip(boxes, judged, strict=True)
        ]
        says_nothing = set(verdicts) in ({"correct"}, {"blank"})
        notes = [] if says_nothing else list(self._notes(part, row, verdicts, withheld))
        typed, has_cells = [box.text for box in boxes], bool(self.part_bands.true[part.name].shape)
        if part.name in self._orders:
            as_typed = np.argsort(self._orders[part.name][row])
            verdicts, typed = [verdicts[at] for at in as_typed], [typed[at] for at in as_typed]
        return self._mark(part, verdicts, notes, typed, has_cells=has_cells)

    def _notes(
        self, part: Part, row: int, verdicts: Sequence[Verdict], withheld: bool
    ) -> Iterator[Note]:
        """Only the note "close" may depend on whether an answer is near; see `reveal`."""
        name, boxes = part.name, self.cells[part.name][row]
        right, blank = sum(verdict in _GOOD for verdict in verdicts), verdicts.count("blank")
        if len(verdicts) > 1 and right < len(verdicts) and right + blank:
            counts = tuple(map(str, (right, len(verdicts), blank)))
            yield Note("entries_right_and_blank" if blank else "entries_right", counts)
        if len(boxes) == len(readings := boxes[0].readings) == 1 and readings[0].unit == 0:
            yield Note("read_as", (local_numbers(f"{readings[0].value:.6g}"),))
        problems = dict.fromkeys(box.problem for box in boxes if box.problem)
        yield from (Note("unreadable", (problem,)) for problem in problems)
        if "follow_through" in verdicts:
            yield from self._follows_from(self.other_forms.wrong_behind([name], row), row)
        if "mistake" in verdicts:
            yield from _best_fitting(self.judge.findings[name].mistakes, row)
        if not any(missed := [verdict in ("imprecise", "incorrect") for verdict in verdicts]):
            return
        found = self.judge.findings[name]
        if withheld and (found.verdicts[..., row] == "follow_through").any():
            yield Note("no_work_shown")
        if "imprecise" in verdicts:
            yield Note("close")
        if found.as_percentage[..., row].any():
            yield Note("percentage")
            return
        if self.judge.typed[name].is_bound[..., row].reshape(-1)[missed].any():
            yield Note("bound")
        if self.judge.answers.short[name][..., row].reshape(-1)[missed].any():
            yield digits_note(self.judge.keys[name].precision)
        yield from self._hint(part, row)


def _best_fitting(mistakes: Mapping[Remark, Array], row: int) -> list[Note]:
    """The mistakes that explain the most of this student's boxes."""
    counts = {mistake: int(cells[..., row].sum()) for mistake, cells in mistakes.items()}
    return mistake_notes(mistake for mistake in counts if counts[mistake] == max(counts.values()))
