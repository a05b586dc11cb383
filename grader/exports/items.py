"""The neutral form that every export is written from: one variant, with all that marks it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ...exercises.io.parallel import CHUNK
from ...exercises.present.plaintext import plain
from ...exercises.present.problem import Presenter, Problem, Solution, presenters
from ...exercises.present.questions import Question
from ...exercises.records import Exercise, Form, Given
from ...solutions.translation import tr, translatable
from ..marking.choices import option_verdict
from ..marking.marks import Verdict
from ..marking.notes import mistake_notes
from ..marking.wording import worded
from .intervals import Interval, PartIntervals, Sign

_WORD_RULE = translatable("Type just the word or phrase, and check its spelling.")
_ORDER_RULE = translatable(
    "This quiz takes one order only: go from the lowest value to the highest."
)


class Pool(NamedTuple):
    """An exercise, and the data of the variants to export."""

    exercise: Exercise
    variants: Sequence[Given]


class Box(NamedTuple):
    """`intervals` start with those that are accepted. `key` is as a solution prints it."""

    key: str
    intervals: Sequence[Interval]


class Choice(NamedTuple):
    """An option, as Markdown; or a word that may be typed, as plain text."""

    text: str
    verdict: Verdict
    say: str


class Task(NamedTuple):
    """A part. A number has `boxes`, row by row. Options and known words are `choices`.

    `rule` says what a quiz needs and a sheet does not, such as one sign or one order.
    """

    question: Question
    boxes: Sequence[Box] = ()
    choices: Sequence[Choice] = ()
    rule: str = ""

    @property
    def is_written(self) -> bool:
        """Whether it is a formula or free text, which other systems leave to a person."""
        return not (self.boxes or self.choices)


class Item(NamedTuple):
    """`number` counts the exercise's variants from 1."""

    number: int
    problem: Problem
    tasks: Sequence[Task]
    solution: Solution

    @property
    def name(self) -> str:
        return f"{self.problem.exercise.id} {self.number:03}"


def _sign_rule(question: Question, signs: Sequence[Sign]) -> str:
    def clause(column: int, sign: Sign) -> str:
        entry = tr("entry {row}", row=sign.row + 1) if question.shape else tr("the answer")
        if question.columns:
            entry = tr("entry {row} of column {column}", row=sign.row + 1, column=column + 1)
        if sign.positive:
            return tr("{entry} is positive", entry=entry)
        return tr("{entry} is negative", entry=entry)

    clauses = "; ".join(clause(column, sign) for column, sign in enumerate(signs))
    return tr("This quiz takes one sign only: choose it so that {clauses}.", clauses=clauses)


def as_in_a_quiz(question: Question) -> Question:
    """The question for a system that takes one sign and one order, where a sheet takes any."""
    is_lenient = question.either_sign or question.any_order
    return replace(question, either_sign=False, any_order=False) if is_lenient else question


def choices(presenter: Presenter, question: Question, row: int) -> list[Choice]:
    """A choice's options. With several keys, one that any key makes right is right."""
    name, part_bands = question.part.name, presenter.part_bands
    holds = presenter.key[name].variant(row) != 0
    for other in part_bands.others if question.form is Form.CHOICE else ():
        holds = holds | (other.true[name].cells[:, row] != 0)
    found = []
    for place, option in part_bands.options(name, row):
        verdict, notes = option_verdict(option, holds[place], question.hint)
        found.append(Choice(option.text, verdict, worded(notes)))
    return found


def known_words(presenter: Presenter, name: str, row: int) -> list[Choice]:
    """The right wordings, and then the known mistakes."""
    right = [plain(text) for text in presenter.answers(row)[name].shown]
    for other in presenter.part_bands.others:
        words = other.true[name].cells
        right.append(str(words[row if len(words) > 1 else 0]))
    shown = presenter.exercise.words
    # As in the marking, a translated word is also right as its author wrote it.
    right = [shown.get(word, word) for word in right]
    right += [word for word in shown if shown[word] in right]
    found = {word.casefold(): Choice(word, "correct", "") for word in right}
    for mistake in presenter.graph[name].mistakes:
        word = str(presenter.key.compute(mistake.formula).variant(row).item())
        word = shown.get(word, word)
        found.setdefault(word.casefold(), Choice(word, "mistake", worded(mistake_notes([mistake]))))
    return list(found.values())


def _ascending(boxes: Sequence[Sequence[Interval]]) -> list[int]:
    return sorted(range(len(boxes)), key=lambda at: boxes[at][0].low + boxes[at][0].high)


def _merged(keys: Sequence[Sequence[Interval]]) -> list[Interval]:
    """One box's intervals under several keys. What any key accepts must come first."""
    distinct = dict.fromkeys(interval for key in keys for interval in key)
    return sorted(distinct, key=lambda interval: interval.verdict != "correct")


class _Batch:
    def __init__(self, presenter: Presenter) -> None:
        self.presenter = presenter
        keys = [presenter.part_bands, *presenter.part_bands.others]
        self.intervals = {
            name: [PartIntervals(key, name) for key in keys] for name in presenter.exercise.numeric
        }

    def item(self, number: int, row: int) -> Item:
        problem, solution = self.presenter.problem(row), self.presenter.solution(row)
        tasks = [self._task(question, solution, row) for question in problem.questions]
        return Item(number, problem, tasks, solution)

    def _task(self, question: Question, solution: Solution, row: int) -> Task:
        match question.form:
            case Form.NUMBER:
                return self._number(question, solution, row)
            case Form.CHOICE | Form.TICKS:
                return Task(question, choices=choices(self.presenter, question, row))
            case Form.WORD:
                words = known_words(self.presenter, question.part.name, row)
                return Task(question, choices=words, rule=tr(_WORD_RULE))
            case Form.FORMULA | Form.MANUAL:
                return Task(question)

    def _number(self, question: Question, solution: Solution, row: int) -> Task:
        name = question.part.name
        keys, shown = [key.boxes(row) for key in self.intervals[name]], solution.answers[name].shown
        signs = self.intervals[name][0].signs(row)
        rule = _sign_rule(question, signs) if signs else ""
        if question.any_order:
            shown, rule = [shown[at] for at in _ascending(keys[0])], tr(_ORDER_RULE)
            keys = [[boxes[at] for at in _ascending(boxes)] for boxes in keys]
        intervals = list(map(_merged, zip(*keys, strict=True))) if keys[1:] else keys[0]
        boxes = [Box(key.source, own) for key, own in zip(shown, intervals, strict=True)]
        return Task(question, boxes, rule=rule)


def items(pool: Pool) -> Iterator[Item]:
    """Each variant in order, solved a chunk at a time so that memory does not grow."""
    for start in range(0, len(pool.variants), CHUNK):
        places = presenters(pool.exercise, pool.variants[start : start + CHUNK])
        batches = {presenter: _Batch(presenter) for presenter in {place[0] for place in places}}
        for number, (presenter, row) in enumerate(places, start + 1):
            yield batches[presenter].item(number, row)
