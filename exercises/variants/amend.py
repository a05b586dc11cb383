"""Changes to a set that has been issued: which are safe, and what they must keep."""

import time
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from ...solutions.errors import ByhandError, counted, listed
from ...solutions.steps.step import Step
from ..records import Assignment, Exercise, Part, ProblemSet
from ..schedule import Schedule
from .screening import faults

_NAMED = 5


def _staying(previous: Assignment, redraw: Collection[str]) -> dict[str, Exercise]:
    return {e.id: e for e in previous.problem_set.exercises if e.id not in redraw}


def as_issued(problem_set: ProblemSet, previous: Assignment, redraw: Collection[str]) -> ProblemSet:
    """Refuse a change that would alter issued data, and keep what students were told."""
    if problem_set.id != (issued_id := previous.problem_set.id):
        raise ByhandError(
            f"this folder holds '{issued_id}', not '{problem_set.id}'. "
            f"Use another folder or, if the set was renamed, add 'id: {issued_id}'."
        )
    current = {exercise.id for exercise in problem_set.exercises}
    if dropped := [e.id for e in previous.problem_set.exercises if e.id not in current]:
        raise ByhandError(
            f"{listed(dropped)} was issued, so it cannot leave the set; give it 'points: 0'."
        )
    for pick in problem_set.picks:
        if any(
            len(e.variants.keys() & pick.among) > pick.count for e in previous.students.values()
        ):
            names = listed(pick.among)
            raise ByhandError(f"students already have more than {pick.count} of {names}.")
    staying = _staying(previous, redraw)
    exercises = (_kept(e, staying[e.id]) if e.id in staying else e for e in problem_set.exercises)
    schedule = _keeping_solutions_open(problem_set.schedule, previous.problem_set.schedule)
    return replace(problem_set, exercises=tuple(exercises), schedule=schedule)


def _keeping_solutions_open(schedule: Schedule, old: Schedule) -> Schedule:
    """Once the class has its solutions, an extension for someone else does not take them away."""
    are_open = old.solutions is not None and old.solutions.timestamp() < time.time()
    waits_for_everyone = schedule.solutions and schedule.solutions == schedule.last_closing
    if are_open and waits_for_everyone and schedule.due == old.due:
        return replace(schedule, solutions=old.solutions)
    return schedule


def _refusal(exercise: Exercise, change: str) -> ByhandError:
    return ByhandError(
        f"{change} changed since it was issued. Undo the change, or give every student new data "
        f"for it with --redraw {exercise.id}.",
        exercise.place,
    )


def _kept(exercise: Exercise, old: Exercise) -> Exercise:
    if old.recipe.fingerprint != exercise.recipe.fingerprint:
        raise _refusal(exercise, f"the data recipe of '{exercise.id}' has")
    choices = {name: old.graph[name] for name in old.asked if old.graph[name].options}
    steps = (
        _reworded(exercise, s, choices[s.name]) if s.name in choices else s for s in exercise.steps
    )
    exercise = replace(exercise, steps=tuple(steps), parts=tuple(_as_asked(exercise, old)))
    former = {shown: word for word, shown in old.words.items() if exercise.words.get(word) != shown}
    exercise = replace(exercise, former_words=old.former_words | former)
    told = old.precision
    added = (own for own in exercise.precision.part_figures if own[0] not in old.asked)
    precision = replace(
        exercise.precision,
        decimals=told.decimals,
        figures=told.figures,
        part_figures=tuple(sorted([*told.part_figures, *added])),
        wholes_in_full=told.wholes_in_full,
    )
    if precision == exercise.precision:
        return exercise
    return replace(exercise, precision=precision, tolerated=old.tolerated)


def _as_asked(exercise: Exercise, old: Exercise) -> Iterator[Part]:
    """Letters that a sheet asked for in a formula stay letters."""
    told = {part.name: part.variables for part in old.parts}
    for part in exercise.parts:
        kept = [name for name in told.get(part.name, ()) if name in part.values_used]
        yield replace(part, variables=(*part.variables, *kept))


def _reworded(exercise: Exercise, step: Step, old: Step) -> Step:
    """Students answer by an option's letter or its words, and both must go on meaning the same."""
    places = {text: at for at, own in enumerate(old.options) for text in (*own.former, own.text)}
    moved = any(places.get(option.text, at) != at for at, option in enumerate(step.options))
    if moved or len(step.options) != len(old.options):
        raise _refusal(exercise, f"the order or number of the options of '{step.name}' has")
    options = (
        replace(
            new,
            former=was.former if new.text == was.text else (*was.former, was.text),
            last=was.last,
        )
        for new, was in zip(step.options, old.options, strict=True)
    )
    return replace(step, options=tuple(options))


def unheeded(
    problem_set: ProblemSet, previous: Assignment, redraw: Collection[str]
) -> Iterator[str]:
    """Warnings for a set, as written, that asks for more decimals than students were told."""
    staying = _staying(previous, redraw)
    for exercise in (exercise for exercise in problem_set.exercises if exercise.id in staying):
        if exercise.precision.decimals > (told := staying[exercise.id].precision.decimals):
            yield f"{exercise.id}: students were told to keep {told} decimals, and that stays."


def screen_again(assignment: Assignment, previous: Assignment) -> Iterator[str]:
    """Data were screened for the old set. A part with no answer is refused; the rest warns."""
    for exercise in assignment.problem_set.exercises:
        if exercise in previous.problem_set.exercises:
            continue
        holders = assignment.issued(exercise)
        for fault, rows in faults(exercise, list(holders.values())).items():
            if fault.key in exercise.tolerated or fault.is_harmless:
                continue
            names = [name for name, has_it in zip(holders, rows, strict=True) if has_it]
            more = [counted(len(names) - _NAMED, "other")] * (len(names) > _NAMED)
            said = f"on the data issued to {listed(names[:_NAMED] + more)}, {fault.explanation}."
            if fault.kind == "undefined":
                raise ByhandError(f"{said} Undo the change, or --redraw them.", exercise.place)
            yield f"{exercise.id}: {said}"
