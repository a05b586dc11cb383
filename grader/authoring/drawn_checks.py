"""What shows only when an exercise is drawn, marked and printed many times over."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from ...exercises.extras import missing_for
from ...exercises.faults import Fault
from ...exercises.handouts.hands import Hand
from ...exercises.handouts.issued_pages import IssuedPages
from ...exercises.pdf.compiler import Typesetter
from ...exercises.pdf.files import sources
from ...exercises.present.plaintext import plain
from ...exercises.present.problem import Answer, Presenter, presenters
from ...exercises.records import (
    FORMAT,
    Assignment,
    Enrolment,
    Form,
    ProblemSet,
    Variant,
)
from ...exercises.students import Student
from ...exercises.variants.attempt import is_random
from ...solutions.errors import counted, listed
from ...solutions.language.value import by_variant
from ...solutions.rounding.working import Working
from ...solutions.steps.step import Step
from ..marking.mark import mark
from ..marking.marker import Script
from ..marking.marks import WORDS
from ..reading import Raw
from .findings import Finding, Measures
from .measures import right_options, spread, variety
from .origins import Origin
from .survey import Survey

FEWEST_VARIANTS = 20
_PAGES, _SOLUTIONS = 2, 50
# A route may use a rounded constant, such as 1.96, so it need only agree to this share.
_SAME_ROUTE = 0.01

_ADVICE = {
    "close": "Change the data so that the two differ more, or remove the mistake.",
    "zero": "Keep the answer further from 0 with 'require', or tighten its 'tolerance'.",
    "wide": "Use data that are less sensitive to rounding, or set 'by: software'.",
    "doubtful": "Keep the data away from the borderline with 'require'.",
}


def as_typed(form: Form, answer: Answer) -> Raw:
    """The key as someone would copy it from the solution."""
    cells: list[Raw] = [text.source for text in answer.shown]
    if form is Form.TICKS:
        return cells
    if answer.exact is None:
        return cells[0] if form is Form.CHOICE else plain(answer.shown[0])
    if answer.exact.ndim < 2:
        return cells if answer.exact.ndim else cells[0]
    width = answer.exact.shape[1]
    return [cells[at : at + width] for at in range(0, len(cells), width)]


@np.errstate(all="ignore")
def _differs(true: Working, step: Step, route: str) -> bool:
    value, other = true[step.name].cells, true.run(step, route, true.__getitem__).cells
    if step.kind == "direction":
        value, other = np.abs(value), np.abs(other)
    least = _SAME_ROUTE * by_variant(np.abs(value)).max(axis=0) + 1e-9
    return other.shape[:-1] != value.shape[:-1] or bool((np.abs(other - value) > least).any())


def _typeset(problem_set: ProblemSet, hand: Hand) -> None:
    """The solutions hold all that the sheet does, and some LaTeX fails only as a PDF."""
    _, solutions = sources(problem_set, hand)
    Typesetter("a4").pdf(solutions, tagged=False)


class Trial:
    """One prepared exercise and the data drawn for it. Repeated data are worked only once."""

    def __init__(self, problem_set: ProblemSet, origin: Origin, survey: Survey) -> None:
        self.problem_set, self.origin, self.survey = problem_set, origin, survey
        self.exercise, self.drawn = survey.exercise, survey.drawn
        texts = list(map(repr, self.drawn))
        self.times = Counter(texts)
        self.variants = list(dict(zip(texts, self.drawn, strict=True)).values())
        self._faults = list(dict(zip(texts, survey.faults, strict=True)).values())
        self.notes: list[str] = []

    @cached_property
    def places(self) -> list[tuple[Presenter, int]]:
        return presenters(self.exercise, self.variants)

    @cached_property
    def answers(self) -> list[dict[str, Answer]]:
        return [presenter.answers(row) for presenter, row in self.places]

    @cached_property
    def by_part(self) -> dict[str, list[Answer]]:
        """Each step's answer on every draw, repeats included."""
        times = self.times.values()
        each_draw = [a for a, count in zip(self.answers, times, strict=True) for _ in range(count)]
        return {name: [answers[name] for answers in each_draw] for name in self.exercise.asked}

    @property
    def batches(self) -> list[Presenter]:
        return list(dict.fromkeys(presenter for presenter, _ in self.places))

    def unfair_marking(self) -> Iterator[Finding]:
        """The faults that neither redrawing nor more decimals can avoid."""
        counts = Counter(fault for own in self._faults for fault in own)
        shares = {fault: count / len(self.variants) for fault, count in counts.items()}
        own = {
            mistake.formula: mistake.place
            for step in self.exercise.steps
            for mistake in step.mistakes
            if self.origin.wrote(mistake.place) and not self.origin.has_other_data
        }
        borrowed: dict[str, list[str]] = {}
        for fault, share in shares.items():
            how_often = f" on {share:.0%} of the variants" if len(self.variants) > 1 else ""
            said = f"{fault.explanation}{how_often}."
            if fault.kind == "close" and fault.mistake not in own:
                borrowed.setdefault(fault.part, []).append(f"'{fault.mistake}'")
            elif not fault.is_harmless:
                place = own.get(fault.mistake) or self.origin.part_place(fault.part)
                yield Finding("marking", place, f"{said} {_ADVICE.get(fault.kind, '')}".strip())
            elif fault.mistake in own and self._never_differs(fault.mistake, shares):
                advice = "It cannot be told from the key; change it or the data, or remove it."
                yield Finding("marking", own[fault.mistake], f"{said} {advice}")
            elif fault.mistake in own:
                self.notes.append(said)
        for part, mistakes in borrowed.items():
            said = f"the answer to '{part}' is too close to be told from {listed(mistakes, 'or')}."
            if len(self.variants) == 1:
                # Neither a published example's numbers nor a sheet's mistakes can be changed.
                self.notes.append(said)
            else:
                advice = "Change the data, or ask for more figures with a set's 'answers'."
                yield Finding("marking", self.origin.part_place(part), f"{said} {advice}")

    def _never_differs(self, mistake: str, shares: dict[Fault, float]) -> bool:
        """A mistake that one part hides may still show in another."""
        part_bands = self.places[0][0].part_bands
        return all(
            shares.get(Fault("equal", name, mistake)) == 1
            for name in self.exercise.asked
            if any(known.formula == mistake for known in part_bands.mistakes(name)[0])
        )

    def stray_routes(self) -> Iterator[Finding]:
        """A route is followed in marking, so one that is another quantity lets wrong work pass."""
        for step in self.exercise.steps:
            for route in (*step.routes[1:], *step.rough_routes):
                if any(_differs(own.part_bands.true, step, route) for own in self.batches):
                    message = (
                        f"the route '{route}' does not give the value of '{step.name}'. Correct "
                        "it, or list it under 'also' if it is another right answer."
                    )
                    yield Finding("marking", step.place, message)

    def too_few_variants(self) -> Iterator[Finding]:
        # Only draws that have repeated several times over show that there are no more to find.
        count = len(self.variants)
        if is_random(self.exercise.recipe) and count < min(FEWEST_VARIANTS, len(self.drawn) / 3):
            message = (
                f"{len(self.drawn):,} draws gave only {counted(count, 'distinct variant')}, so "
                "classmates will share their answers. Widen the ranges, or fix the data."
            )
            yield Finding("variety", self.origin.place("given"), message)

    def refused_keys(self) -> Iterator[Finding]:
        exercise = self.exercise
        forms = {part.name: exercise.form(part) for part in exercise.parts if part.mode != "manual"}
        scripts = [
            Script(
                {exercise.id: given},
                {exercise.id: {name: as_typed(forms[name], answers[name]) for name in forms}},
            )
            for given, answers in zip(self.variants, self.answers, strict=True)
        ]
        marked = [marks.exercises[exercise.id] for marks in mark([exercise], scripts)]
        for name in forms:
            if refused := [marks[name] for marks in marked if marks[name].verdict != "correct"]:
                first = refused[0]
                message = (
                    f"the printed key to '{name}' does not earn full marks on {len(refused):,} of "
                    f"{counted(len(marked), 'variant')}: {', '.join(first.typed)[:60]} gets "
                    f"'{WORDS[first.verdict]}'. {plain(first.feedback)}"
                )
                yield Finding("key", self.origin.part_place(name), message.strip())

    def print_pages(self) -> None:
        """Every problem is laid out, as any draw can break a table; whole pages cost far more."""
        exercise, problem_set = self.exercise, replace(self.problem_set, exercises=(self.exercise,))
        writer = IssuedPages(Assignment(FORMAT, "lint", problem_set, {}))
        for at, (presenter, row) in enumerate(self.places):
            problem = presenter.problem(row)
            solution = presenter.solution(row) if at < _SOLUTIONS else None
            if solution and at < _PAGES:
                variants = {exercise.id: Variant(problem.given)}
                enrolment = Enrolment(Student("lint"), "lint", variants)
                hand = Hand(enrolment, [(presenter, row)])
                writer.sheet(hand, [problem])
                writer.solution(hand, [problem])
                if at == 0 and not missing_for("pdf"):
                    _typeset(problem_set, hand)

    def measures(self) -> Measures:
        exercise, by_part, survey = self.exercise, self.by_part, self.survey
        choices = [name for name in by_part if name not in exercise.numeric]
        distinct, variants = variety(self.drawn)
        return Measures(
            id=exercise.id,
            random=is_random(exercise.recipe) or distinct > 1,
            draws=len(self.drawn),
            distinct=distinct,
            variants=variants,
            kept=survey.kept,
            discarded={
                cause: n / survey.attempts for cause, n in survey.discarded.most_common() if n
            },
            decimals=exercise.precision.decimals,
            spread={name: spread(by_part[name]) for name in by_part if name not in choices},
            choices={name: right_options(by_part[name]) for name in choices},
            notes=self.notes,
        )
