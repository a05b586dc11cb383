"""One part on paper: its label, the place for its answer, and its lines in the key."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from ...solutions.translation import cached_by_language, tr
from ...solutions.translation.numbers import printed_numbers
from ..load.text import Text
from ..present.formatting import points_text
from ..present.problem import Answer
from ..present.questions import Question
from ..records import Form

_SHORT_OPTION = 16


class OneBox(NamedTuple):
    """A `long` one is for a formula or a phrase."""

    long: bool


class Boxes(NamedTuple):
    """A box for each row of a list, or for each row and column of a matrix."""

    rows: tuple[Text, ...]
    columns: tuple[Text, ...]


class Ticks(NamedTuple):
    """Options with a square to tick. Several `short` ones fit on a line."""

    options: tuple[str, ...]
    short: bool


class WritingBox(NamedTuple):
    """The part's room to work, in a frame."""


AnswerSpace = OneBox | Boxes | Ticks | WritingBox


class PrintedPart(NamedTuple):
    """`number` is as in 2(c). `note` says how to answer, and `room` is in centimetres."""

    number: str
    question: Question
    note: str
    points: str
    space: AnswerSpace
    room: float


class KeyNumber(NamedTuple):
    """One box of the key. `names` are those of its row and column, if it has any."""

    names: Sequence[Text]
    value: str
    accepted: str


class KeyText(NamedTuple):
    """A right option, a formula or a model answer. One that is `short` is set in bold."""

    text: Text
    short: bool = True


def unbroken_points(points: float) -> str:
    return points_text(points).replace(" ", "\xa0")


@cached_by_language(4096)
def printed_part(exercise: int, place: int, question: Question, room: float) -> PrintedPart:
    """`exercise` counts from 1 and `place` from 0."""
    space, note = _space(question)
    number = f"{exercise}({_letters(place)})"
    return PrintedPart(number, question, note, unbroken_points(question.part.points), space, room)


def _letters(place: int) -> str:
    rounds, last = divmod(place, len(ascii_lowercase))
    return (_letters(rounds - 1) if rounds else "") + ascii_lowercase[last]


def _space(question: Question) -> tuple[AnswerSpace, str]:
    match question.form:
        case Form.CHOICE | Form.TICKS:
            short = max(map(len, question.options), default=0) <= _SHORT_OPTION
            return Ticks(question.options, short), question.rule or tr("tick one")
        case Form.MANUAL:
            return WritingBox(), question.rule
        case Form.FORMULA | Form.WORD:
            return OneBox(long=True), question.rule
        case Form.NUMBER:
            boxes = Boxes(question.rows, question.columns)
            return boxes if question.shape else OneBox(long=False), question.rule


def key_lines(question: Question, answer: Answer) -> list[KeyNumber] | list[KeyText]:
    match question.form:
        case Form.NUMBER:
            across = [(column,) for column in question.columns] or [()]
            names = [(row, *column) for row in question.rows for column in across] or [()]
            values = (printed_numbers(text.source) for text in answer.shown)
            return [KeyNumber(*box) for box in zip(names, values, answer.accepted, strict=True)]
        case Form.CHOICE | Form.WORD:
            return right_options(answer.shown)
        case Form.TICKS:
            return right_options(answer.shown, every=True)
        case Form.FORMULA:
            return [KeyText(answer.shown[0])]
        case Form.MANUAL:
            models = answer.shown or [Text(tr("A person marks this part."))]
            return [KeyText(model, short=False) for model in models]


def right_options(texts: Sequence[Text], every: bool = False) -> list[KeyText]:
    lines = list(map(KeyText, texts or [Text(tr("None of the options is right."))]))
    if len(lines) > 1:
        lead = tr("All of these are to be ticked:") if every else tr("Any one of these is right:")
        lines.insert(0, KeyText(Text(lead), short=False))
    return lines
