"""The verdict on each part that is not a number: a choice, ticks, a word, a formula or writing."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from ...exercises.records import Form, Part
from ...solutions.errors import ByhandError
from ...solutions.translation import tr
from ..reading import Raw, read_choice, read_formula_answer
from ..reading.choices import read_ticks
from ..reading.records import typed_texts
from .choices import (
    follows_by_value,
    in_another_language,
    option_verdict,
    options_that_follow,
    tick_weights,
    ticks_follow,
)
from .judge import Judge
from .marks import Verdict
from .notes import Note
from .words import word_verdict


class Judged(NamedTuple):
    """A part that is not a number. `carried` are the wrong answers that it follows from.

    `share` is what some of the right ticks earn, though the answer as a whole is wrong.
    """

    verdict: Verdict
    typed: str
    notes: Sequence[Note] = ()
    carried: Sequence[str] = ()
    share: float = 0


class OtherForms:
    """`answers` are what each student of the judge's batch typed, by part."""

    def __init__(
        self, judge: Judge, answers: Sequence[Mapping[str, Raw]], self_check: bool
    ) -> None:
        self.judge, self.answers, self.self_check = judge, answers, self_check
        self.part_bands, self.exercise = judge.part_bands, judge.part_bands.exercise
        self._options_that_follow = cache(partial(options_that_follow, judge))

    def judged(self, part: Part, rows: Sequence[int]) -> list[Judged]:
        if (form := self.exercise.form(part)) is Form.NUMBER:
            return []
        typed = {row: "\n".join(typed_texts(self.answers[row].get(part.name, ""))) for row in rows}
        match form:
            case Form.FORMULA:
                return [self._formula(part, row, text) for row, text in typed.items()]
            case _ if self.self_check:
                return [Judged("not_checked" if t else "blank", t) for t in typed.values()]
            case Form.CHOICE:
                return [self._choice(part, row, text) for row, text in typed.items()]
            case Form.TICKS:
                return [self._ticks(part, row) for row in rows]
            case Form.WORD:
                return [self._word(part, row, text) for row, text in typed.items()]
            case Form.MANUAL:
                return [Judged("manual" if text else "blank", text) for text in typed.values()]

    def wrong_behind(self, names: Collection[str], row: int) -> list[str]:
        """The student's wrong answers that these steps are computed from."""
        sources = {source for name in names for source in self.judge.own.sources(name)}
        return [
            name
            for name in self.judge.typed
            if name in sources and self.judge.answers.wrong[name][row]
        ]

    def _choice(self, part: Part, row: int, typed: str) -> Judged:
        holds = self.part_bands.true[part.name].cells[:, row]
        shown = self.part_bands.options(part.name, row)
        texts = [option.text for _, option in shown]
        exactly = [at for at, (_, own) in enumerate(shown) if typed in (own.text, *own.former)]
        # Values can make two options read alike, and then the right one is taken to be meant.
        exactly.sort(key=lambda at: not holds[shown[at][0]])
        picked, problem = (exactly[0], "") if exactly else read_choice(typed, texts)
        if picked is None:
            picked = in_another_language(self.exercise, typed, [own for _, own in shown])
        if picked is None:
            notes = [Note("unreadable", (problem,))] if problem else []
            return Judged("unreadable" if problem else "blank", typed, notes)
        place, option = shown[picked]
        verdict, notes = option_verdict(option, holds[place], "")
        if verdict != "correct":
            if self._options_that_follow(part.name)[place, row]:
                return Judged(
                    "follow_through", option.text, (), self.wrong_behind([part.name], row)
                )
            if wrong := follows_by_value(self.judge, part.name, row, place):
                return Judged("follow_through", option.text, (), wrong)
        return Judged(verdict, option.text, notes)

    def _ticks(self, part: Part, row: int) -> Judged:
        shown, raw = self.part_bands.options(part.name, row), self.answers[row].get(part.name, "")
        current = {former: own.text for _, own in shown for former in own.former}
        texts = [current.get(text, text) for text in typed_texts(raw)]
        options = [own for _, own in shown]
        for at, text in enumerate(texts):
            place = in_another_language(self.exercise, text, options)
            texts[at] = text if place is None else options[place].text
        picked, problem = read_ticks([*texts], [option.text for _, option in shown])
        if problem or not picked:
            notes = [Note("unreadable", (problem,))] if problem else []
            return Judged("unreadable" if problem else "blank", "\n".join(texts), notes)
        holds = (self.part_bands.true[part.name].cells[:, row] != 0).tolist()
        ticked = dict(shown[at] for at in picked)
        typed, weights = "\n".join(own.text for own in ticked.values()), tick_weights(holds)
        if sorted(ticked) == [place for place, right in enumerate(holds) if right]:
            return Judged("correct", typed)
        share = max(0.0, round(sum(weights[place] for place in ticked), 9))
        if ticks_follow(self.judge, part.name, row, ticked):
            return Judged("follow_through", typed, (), self.wrong_behind([part.name], row), share)
        wrong = [own for place, own in ticked.items() if not holds[place]]
        counts = len(ticked) - len(wrong), sum(holds), len(wrong)
        lessons = [Note("wrong_tick", (own.say, "")) for own in wrong if own.say]
        return Judged(
            "incorrect", typed, [Note("ticks", tuple(map(str, counts))), *lessons], (), share
        )

    def _word(self, part: Part, row: int, typed: str) -> Judged:
        if not typed:
            return Judged("blank", typed)
        verdict, notes = word_verdict(self.judge, part.name, typed, row)
        carried = self.wrong_behind([part.name], row) if verdict == "follow_through" else ()
        return Judged(verdict, typed, notes, carried)

    def _formula(self, part: Part, row: int, typed: str) -> Judged:
        if not typed:
            return Judged("blank", typed)
        # A sheet has no key, and one in format 1 has no letters by which to read a formula.
        if not (part.answer or part.variables):
            return Judged("not_checked", typed)
        try:
            trees = read_formula_answer(typed, part.variables, part.values_used)
        except ByhandError as error:
            note = Note(
                "unreadable", (tr("This formula cannot be read: {cause}.", cause=error.message),)
            )
            return Judged("unreadable", typed, [note])
        if self.self_check:
            return Judged("not_checked", typed)
        # This loads the exact arithmetic, which nothing else in marking needs.
        from .formulas import formula_verdict

        verdict, notes = formula_verdict(part, trees, self.judge, row)
        if verdict != "follow_through":
            return Judged(verdict, typed, notes)
        wrong = [
            n
            for n in part.values_used
            if n in self.judge.typed and self.judge.answers.wrong[n][row]
        ]
        return Judged(verdict, typed, (), wrong or self.wrong_behind(part.values_used, row))
