"""What shows only when an exercise is drawn, marked and printed many times over."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from ...exercises.extras import missing_for
from ...exercises.faults import Fault
from ...exercises.handouts.hands import Hand
from ...exercises.handouts.issued_pages import IssuedPages
from ...exercises.pdf.compiler import Typesetter
from ...exercises.pdf.files import sources
from ...exercises.present.plaintext import plain
from ...exercises.present.problem import Answer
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
from .findings import Finding
from .trial import SOLUTIONS, Trial

FEWEST_VARIANTS = 20
_PAGES = 2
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


def unfair_marking(trial: Trial) -> Iterator[Finding]:
    """The faults that neither redrawing nor more decimals can avoid."""
    counts = Counter(fault for own in trial.faults for fault in own)
    shares = {fault: count / len(trial.variants) for fault, count in counts.items()}
    own = {
        mistake.formula: mistake.place
        for step in trial.exercise.steps
        for mistake in step.mistakes
        if trial.origin.wrote(mistake.place) and not trial.origin.has_other_data
    }
    borrowed: dict[str, list[str]] = {}
    for fault, share in shares.items():
        how_often = f" on {share:.0%} of the variants" if len(trial.variants) > 1 else ""
        said = f"{fault.explanation}{how_often}."
        if fault.kind == "close" and fault.mistake not in own:
            borrowed.setdefault(fault.part, []).append(f"'{fault.mistake}'")
        elif not fault.is_harmless:
            place = own.get(fault.mistake) or trial.origin.part_place(fault.part)
            yield Finding("marking", place, f"{said} {_ADVICE.get(fault.kind, '')}".strip())
        elif fault.mistake in own and _never_differs(trial, fault.mistake, shares):
            advice = "It cannot be told from the key; change it or the data, or remove it."
            yield Finding("marking", own[fault.mistake], f"{said} {advice}")
        elif fault.mistake in own:
            trial.notes.append(said)
    for part, mistakes in borrowed.items():
        said = f"the answer to '{part}' is too close to be told from {listed(mistakes, 'or')}."
        if len(trial.variants) == 1:
            # Neither a published example's numbers nor a sheet's mistakes can be changed.
            trial.notes.append(said)
        else:
            advice = "Change the data, or ask for more figures with a set's 'answers'."
            yield Finding("marking", trial.origin.part_place(part), f"{said} {advice}")


def _never_differs(trial: Trial, mistake: str, shares: dict[Fault, float]) -> bool:
    """A mistake that one part hides may still show in another."""
    part_bands = trial.places[0][0].part_bands
    return all(
        shares.get(Fault("equal", name, mistake)) == 1
        for name in trial.exercise.asked
        if any(known.formula == mistake for known in part_bands.mistakes(name)[0])
    )


def stray_routes(trial: Trial) -> Iterator[Finding]:
    """A route is followed in marking, so one that is another quantity lets wrong work pass."""
    for step in trial.exercise.steps:
        for route in (*step.routes[1:], *step.rough_routes):
            if any(_differs(own.part_bands.true, step, route) for own in trial.batches):
                message = (
                    f"the route '{route}' does not give the value of '{step.name}'. Correct "
                    "it, or list it under 'also' if it is another right answer."
                )
                yield Finding("marking", step.place, message)


def too_few_variants(trial: Trial) -> Iterator[Finding]:
    # Only draws that have repeated several times over show that there are no more to find.
    count = len(trial.variants)
    if is_random(trial.exercise.recipe) and count < min(FEWEST_VARIANTS, len(trial.drawn) / 3):
        message = (
            f"{len(trial.drawn):,} draws gave only {counted(count, 'distinct variant')}, so "
            "classmates will share their answers. Widen the ranges, or fix the data."
        )
        yield Finding("variety", trial.origin.place("given"), message)


def refused_keys(trial: Trial) -> Iterator[Finding]:
    exercise = trial.exercise
    forms = {part.name: exercise.form(part) for part in exercise.parts if part.mode != "manual"}
    keys = [presenter.answers(row) for presenter, row in trial.solved]
    scripts = [
        Script(
            {exercise.id: given},
            {exercise.id: {name: as_typed(forms[name], answers[name]) for name in forms}},
        )
        for given, answers in zip(trial.variants, keys, strict=False)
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
            yield Finding("key", trial.origin.part_place(name), message.strip())


def print_pages(trial: Trial) -> None:
    """Every problem is laid out, as any draw can break a table; whole pages cost far more."""
    exercise, problem_set = trial.exercise, replace(trial.problem_set, exercises=(trial.exercise,))
    writer = IssuedPages(Assignment(FORMAT, "lint", problem_set, {}))
    for at, (presenter, row) in enumerate(trial.places):
        problem = presenter.problem(row)
        solution = presenter.solution(row) if at < SOLUTIONS else None
        if solution and at < _PAGES:
            variants = {exercise.id: Variant(problem.given)}
            enrolment = Enrolment(Student("lint"), "lint", variants)
            hand = Hand(enrolment, [(presenter, row)])
            writer.sheet(hand, [problem])
            writer.solution(hand, [problem])
            if at == 0 and not missing_for("pdf"):
                _typeset(problem_set, hand)
