"""Exercises, sets and issued assignments, as they are held and stored.

These records are the stored format: a change to them needs a new `FORMAT` and a migration,
unless it only adds a field with a default.
"""

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cached_property
from typing import Any, Literal

from msgspec.structs import replace

from ..solutions.errors import ByhandError, suggestion
from ..solutions.language.evaluate import Stored
from ..solutions.language.syntax import formula, names_in
from ..solutions.record import Record
from ..solutions.rounding.bands import Precision, Tolerance
from ..solutions.steps.graph import Graph
from ..solutions.steps.step import Remark, Step
from ..solutions.translation import ENGLISH, Language
from .faults import Fault
from .paper.settings import PaperSettings
from .plots.record import Plot
from .schedule import Schedule
from .students import Student

FORMAT = 2

Given = dict[str, Stored]


class Form(str, Enum):
    """What a student gives for a part. Templates and pages see it as its word."""

    NUMBER = "number"
    CHOICE = "choice"
    TICKS = "ticks"
    WORD = "word"
    FORMULA = "formula"
    MANUAL = "manual"

    def __str__(self) -> str:
        return self.value


class Part(Record, frozen=True):
    """One thing that a student is asked for.

    A `step` part is the step of its name. A `formula` part is right if it equals `answer` for all
    values of `variables`, within any `ranges`; its other names have the student's own values.
    A `manual` part is free text for a person, and `answer` is a model.
    """

    name: str
    mode: Literal["step", "formula", "manual"] = "step"
    points: float = 1
    label: str = ""
    hint: str = ""
    tolerance: Tolerance | None = None
    answer: str = ""
    variables: tuple[str, ...] = ()
    mistakes: tuple[Remark, ...] = ()
    room: float | None = None
    ranges: tuple[tuple[str, float, float], ...] = ()
    fact: bool = False

    @property
    def values_used(self) -> list[str]:
        """The givens and steps whose values a formula answer holds."""
        texts = [self.answer, *(m.formula for m in self.mistakes)] if self.mode == "formula" else []
        names = dict.fromkeys(name for text in filter(None, texts) for name in names_in(text))
        return [name for name in names if name not in self.variables]


class Recipe(Record, frozen=True):
    """How data are drawn. `hidden` and `given` map names to formulas, in the order written.

    A draw that breaks `require` is thrown away. Any data, drawn or fixed, must meet `assume`.
    The names in `inherited` are taken from the exercise `leader`, of the same student.
    `warnings` say what was assumed or left out in reading a data file. `stories` is their count.
    """

    given: dict[str, str] = {}
    hidden: dict[str, str] = {}
    require: tuple[Remark, ...] = ()
    assume: tuple[Remark, ...] = ()
    leader: str = ""
    inherited: tuple[str, ...] = ()
    places: dict[str, str] = {}
    warnings: tuple[str, ...] = ()
    stories: int = 0

    @property
    def fingerprint(self) -> object:
        """What the data depend on. Conditions only choose among data, so they may change."""
        trees = ({n: formula(text) for n, text in own.items()} for own in (self.given, self.hidden))
        return *trees, self.leader


class Exercise(Record, frozen=True, dict=True):
    """An exercise with its sheets' steps copied in, so that it needs nothing else.

    `tolerated` lists the screening faults that its data cannot avoid. `sample` holds data that
    belong to nobody, against which marking tells work from guessing. `words` has the translation of
    each word among its values, which is put in only for showing, so that no number depends on it.
    `former_words` leads from translations that students were issued earlier back to those words.
    """

    id: str
    title: str
    text: str
    steps: tuple[Step, ...]
    parts: tuple[Part, ...]
    recipe: Recipe = Recipe()
    precision: Precision = Precision()
    tolerated: tuple[str, ...] = ()
    plots: dict[str, Plot] = {}
    conclusion: str = ""
    source: str = ""
    place: str = ""
    sample: tuple[Given, ...] = ()
    words: dict[str, str] = {}
    former_words: dict[str, str] = {}

    @cached_property
    def graph(self) -> Graph:
        return {step.name: step for step in self.steps}

    @cached_property
    def asked(self) -> list[str]:
        """The steps that are parts."""
        return [part.name for part in self.parts if part.mode == "step"]

    @cached_property
    def faults(self) -> list[Fault]:
        return list(map(Fault.from_key, self.tolerated))

    def form(self, part: Part) -> Form:
        if part.mode != "step":
            return Form(part.mode)
        step = self.graph[part.name]
        if step.kind == "choice":
            return Form.TICKS if step.tick == "all" else Form.CHOICE
        return Form.WORD if step.kind == "words" else Form.NUMBER

    def alternatives(self) -> list["Exercise"]:
        """The exercise again for each further key. The steps' `also` go together by place."""
        numeric = {step.name: step.also for step in self.steps if step.kind != "words"}

        def steps(place: int) -> Iterator[Step]:
            for step in self.steps:
                also = numeric.get(step.name, ())[place : place + 1]
                yield replace(step, routes=also, rough_routes=()) if also else step

        count = max(map(len, numeric.values()), default=0)
        return [replace(self, steps=tuple(steps(place))) for place in range(count)]

    def parts_of(self, *forms: Form) -> list[Part]:
        return [part for part in self.parts if self.form(part) in forms]

    @cached_property
    def numeric(self) -> list[str]:
        """The steps that are asked for as numbers."""
        return [part.name for part in self.parts_of(Form.NUMBER)]

    @cached_property
    def points(self) -> float:
        return sum(part.points for part in self.parts)


class Credit(Record, frozen=True):
    """The share of a part's points that each verdict earns."""

    correct: float = 1
    follow_through: float = 1
    imprecise: float = 0.5
    mistake: float = 0
    incorrect: float = 0
    unreadable: float = 0
    blank: float = 0


class Pick(Record, frozen=True):
    """Each student gets `count` of these exercises."""

    count: int
    among: tuple[str, ...]


class LibraryEntry(Record, frozen=True):
    """Which library exercise a set uses, and the text of each key in the instructor's entry.

    `wording` stands for the set's notation and language, so that a change to either is known
    to be the instructor's.
    """

    name: str
    keys: dict[str, str] = {}
    wording: str = ""


class ProblemSet(Record, frozen=True):
    """With `free_offline_checks`, a limit on checks is meant for the server and Gradescope only."""

    id: str
    title: str
    exercises: tuple[Exercise, ...]
    instructions: str = ""
    picks: tuple[Pick, ...] = ()
    credit: Credit = Credit()
    self_check: bool = True
    schedule: Schedule = Schedule()
    paper: PaperSettings = PaperSettings()
    from_library: dict[str, LibraryEntry] = {}
    language: Language = ENGLISH
    free_offline_checks: bool = False

    @property
    def has_offline_check(self) -> bool:
        """A file cannot count checks, so it would undo any limit on them."""
        return self.self_check and (self.schedule.checks is None or self.free_offline_checks)

    @property
    def typical_hand(self) -> list[Exercise]:
        """One student's share. Exercises that stand in for each other have equal points."""
        spare = {name for pick in self.picks for name in pick.among[pick.count :]}
        return [exercise for exercise in self.exercises if exercise.id not in spare]

    @property
    def points(self) -> float:
        """What one student can earn."""
        return sum(exercise.points for exercise in self.typical_hand)


class Variant(Record, frozen=True):
    """One student's data for one exercise, and the count of redraws that led to them."""

    given: Given
    redraw: int = 0


class FinishedAttempt(Record, frozen=True):
    """Work that a student handed in on the server before they asked for new numbers.

    `marked` is the grader's record of its marks, as JSON. `overrides` has a fingerprint of each
    part's score that the instructor had set by then, since those are not for later attempts.
    `spent_overrides` and `kept_shares` are as in `Enrolment`.
    """

    code: str
    variants: dict[str, Variant]
    answers: dict[str, dict[str, Any]]
    saved_at: float | None
    marked: str
    overrides: tuple[str, ...] = ()
    spent_overrides: tuple[str, ...] = ()
    kept_shares: dict[str, dict[str, float]] = {}


class Enrolment(Record, frozen=True):
    """What one student was issued. `code` is the variant that their sheet and answers name.

    `version` is the letter of the data, if they were dealt to several students.
    The data are those of the student's latest attempt, and `earlier` has any before it.

    `kept` has the answers, by exercise and part, that the student can no longer change, because
    their key is out. A blank one is an empty text. `spent_overrides` has a fingerprint of each
    score that the instructor gave for answers to data that have since been replaced.
    `kept_shares` has the points that a table of answers gave on an earlier sheet, for work that
    still stands. Each is a share, by exercise and part; an empty part is the whole exercise.
    """

    student: Student
    code: str
    variants: dict[str, Variant]
    version: str = ""
    earlier: tuple[FinishedAttempt, ...] = ()
    kept: dict[str, dict[str, Any]] = {}
    spent_overrides: tuple[str, ...] = ()
    kept_shares: dict[str, dict[str, float]] = {}

    def same_data(self, other: "Enrolment") -> set[str]:
        """The exercises for which both have the same data."""
        shared = self.variants.keys() & other.variants.keys()
        return {name for name in shared if self.variants[name].given == other.variants[name].given}

    def following(self, old: "Enrolment | None") -> "Enrolment":
        """These data, with what still holds of the student's past."""
        if old is None:
            return self
        same = self.same_data(old)
        return replace(
            self,
            earlier=old.earlier,
            kept={name: own for name, own in old.kept.items() if name in same},
            spent_overrides=old.spent_overrides,
            kept_shares={name: own for name, own in old.kept_shares.items() if name in same},
        )

    def with_kept(self, answers: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
        """The answers that count, which have the kept ones in place of any that were sent."""
        merged = answers | {name: answers.get(name, {}) | own for name, own in self.kept.items()}
        filled = {name: {p: a for p, a in own.items() if a} for name, own in merged.items()}
        return {name: own for name, own in filled.items() if own}


class Assignment(Record, frozen=True):
    """`exported` has a digest of each set of data whose key is in an export or in practice."""

    format: int
    secret: str
    problem_set: ProblemSet
    students: dict[str, Enrolment]
    versions: dict[str, Enrolment] = {}
    exported: tuple[str, ...] = ()

    def find(self, student_id: str) -> str:
        """A student's id as it is stored, whatever its letter case here."""
        if student_id in self.students:
            return student_id
        for name in self.students:
            if name.casefold() == student_id.strip().casefold():
                return name
        advice = suggestion(student_id, self.students)
        raise ByhandError(f"there is no student '{student_id[:60]}' in this assignment.{advice}")

    def only(self, student_ids: Iterable[str]) -> "Assignment":
        return replace(self, students={name: self.students[name] for name in student_ids})

    def issued(self, exercise: Exercise) -> dict[str, Given]:
        """The data of each student who has this exercise."""
        return {
            name: enrolment.variants[exercise.id].given
            for name, enrolment in self.students.items()
            if exercise.id in enrolment.variants
        }

    def exercises_of(self, enrolment: Enrolment) -> list[Exercise]:
        return [e for e in self.problem_set.exercises if e.id in enrolment.variants]
