"""Checking what a page sends for one exercise, and wording the result for that page."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from markupsafe import escape

from ...exercises.html.markup import html
from ...exercises.present.questions import MAX_BOXES
from ...exercises.records import Credit, Exercise, Given
from ...solutions.steps.graph import upstream
from ...solutions.translation import ENGLISH, Language, tr
from ...solutions.translation.numbers import grouped
from ..classwork.handback.feedback_page import STYLES
from ..marking.mark import mark
from ..marking.marker import Script
from ..marking.marks import WORDS, PartMark
from ..marking.reveal import revealed
from .batching import Batcher

MAX_PART_CHARACTERS = 20_000
_NOT_JUDGED = {"blank", "unreadable", "not_checked"}

BoxTexts = str | list[str | list[str]]
"""One part's boxes: a number, a list or the rows of a matrix."""


class CheckedPart(msgspec.Struct, frozen=True, rename="camel"):
    """A verdict. It has no score, and `html` is safe to put in a page.

    It is true for as long as the parts in `rests_on` hold the answers given there. It `judges` if
    it says whether a box is right, and not only that it is unreadable or waits for the marking.
    """

    style: str
    html: str
    cells: list[str]
    rests_on: dict[str, BoxTexts]
    judges: bool

    def stands(self, answers: Mapping[str, BoxTexts]) -> bool:
        return all(
            trimmed(answers.get(name, "")) == trimmed(typed)
            for name, typed in self.rests_on.items()
        )


def box_texts(typed: BoxTexts) -> list[str]:
    rows = [typed] if isinstance(typed, str) else typed
    return [box for row in rows for box in ([row] if isinstance(row, str) else row)]


def trimmed(typed: BoxTexts) -> list[str]:
    return [] if is_blank(typed) else [text.strip() for text in box_texts(typed)]


def is_blank(typed: BoxTexts | list[str]) -> bool:
    return not typed.strip() if isinstance(typed, str) else all(map(is_blank, typed))


def misfit(exercise: Exercise, answers: Mapping[str, BoxTexts]) -> str:
    """Why no page of this exercise could have sent these answers, or nothing."""
    if not answers.keys() <= {part.name for part in exercise.parts}:
        return tr("The questions have changed. Reload this page.")
    for typed in answers.values():
        texts = box_texts(typed)
        if max(len(typed) * isinstance(typed, list), len(texts)) > MAX_BOXES:
            return tr("An answer may have at most {count} entries.", count=MAX_BOXES)
        if sum(map(len, texts)) > MAX_PART_CHARACTERS:
            return tr(
                "An answer may have at most {count} characters.", count=grouped(MAX_PART_CHARACTERS)
            )
    return ""


class _Request(NamedTuple):
    exercise: Exercise
    script: Script
    self_check: bool
    language: Language


def _mark_together(requests: Sequence[_Request]) -> list[dict[str, PartMark]]:
    exercise, _, self_check, language = requests[0]
    marked = mark(
        [exercise],
        [request.script for request in requests],
        self_check=self_check,
        language=language,
    )
    return [marks.exercises[exercise.id] for marks in marked]


_marker = Batcher(_mark_together)


def check(
    exercise: Exercise,
    given: Given,
    answers: Mapping[str, BoxTexts],
    *,
    self_check: bool,
    tries: int | None = 1,
    language: Language = ENGLISH,
) -> dict[str, CheckedPart]:
    """A verdict on each part that is not blank. Practice, with nothing at stake, is told all."""
    asked = {part.name for part in exercise.parts}
    answers = {name: typed for name, typed in answers.items() if name in asked}
    script = Script({exercise.id: given}, {exercise.id: answers})  # type: ignore[arg-type]
    marks = _marker((id(exercise), self_check), _Request(exercise, script, self_check, language))
    marks = {name: revealed(part, Credit(), tries) for name, part in marks.items()}
    return {
        name: _shown(marks[name], {n: answers.get(n, "") for n in _grounds(exercise, name, marks)})
        for name, typed in answers.items()
        if not is_blank(typed)
    }


def _verdicts(part: PartMark) -> set[str]:
    return set(part.cells or [part.verdict])


def _grounds(exercise: Exercise, name: str, marks: Mapping[str, PartMark]) -> list[str]:
    """The parts in which a change could change this part's verdict."""
    if _verdicts(marks[name]) <= {"correct", *_NOT_JUDGED}:
        return [name]
    before = upstream(exercise.graph, [name]).intersection(exercise.numeric)
    # Follow-through and part credit depend on the work shown anywhere in the exercise.
    on_all = not _verdicts(marks[name]).isdisjoint(("follow_through", "imprecise")) or any(
        not _verdicts(marks[earlier]) <= {"correct", "blank"} for earlier in before
    )
    return [name, *(exercise.numeric if on_all else sorted(before))]


def _shown(part: PartMark, rests_on: dict[str, BoxTexts]) -> CheckedPart:
    style, sign = STYLES[part.verdict]
    words = tr("Not finished") if part.verdict == "blank" else tr(WORDS[part.verdict])
    if part.verdict == "not_checked":
        words = tr("Not checked until it is marked")
    cells = [STYLES[verdict][0] for verdict in part.cells or (part.verdict,)]
    said = f"{sign} {escape(words)}. {html(part.feedback)}".strip()
    return CheckedPart(style, said, cells, rests_on, not _verdicts(part) <= _NOT_JUDGED)
