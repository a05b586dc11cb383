"""Trying an exercise on a fixed sample: how many decimals it needs, and what it cannot avoid."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from ...solutions.errors import ByhandError
from ...solutions.exact.key import Key
from ...solutions.exact.scalars import Undefined
from ...solutions.language.budget import Budget
from ...solutions.language.value import Array, in_even_batches
from ...solutions.rounding.bands import MAX_DECIMALS, USUAL_FIGURES, Precision
from ...solutions.rounding.working import Working
from ...solutions.steps.graph import upstream
from ...solutions.steps.step import Remark
from ..faults import Fault
from ..load.text import formulas_in, names_held, wording_of
from ..records import Exercise, Given, ProblemSet
from .attempt import affordable, attempt, is_random
from .figures import with_figures
from .screening import faults

_SAMPLE = 48
# So many variants of the sample are stored with the exercise, if they differ and are small.
_KEPT_SAMPLE, _FEWEST_DISTINCT, _MOST_CELLS = 24, 10, 120
_MAX_SAMPLE_ATTEMPTS = 6000
# What the sample may cost, which also bounds the cost of each student.
_MAX_OPERATIONS = 8e6
_LEAST_KEPT = 0.2
# A mistake that gives the right answer on more draws than this does so by design, not by chance.
_BY_DESIGN = 0.15


def work_allowed(exercise: Exercise) -> Budget:
    return Budget(_MAX_OPERATIONS, exercise.place)


def sample(exercise: Exercise, inherited: Sequence[Given] | None = None) -> list[Given]:
    """Data that meet the exercise's conditions. They depend on no secret and on no student."""
    varies = is_random(exercise.recipe) or bool(inherited and len(inherited) > 1)
    drawn: list[Given] = []
    failures: Counter[Remark] = Counter()
    allowance = work_allowed(exercise)
    with allowance:
        tried, size = 0, affordable(_SAMPLE, exercise, inherited) if varies else 1
    while len(drawn) < size and tried < (_MAX_SAMPLE_ATTEMPTS if varies else 1):
        numbers = range(tried, tried + max(size, min(tried, 1024 * size // _SAMPLE)))
        taken = inherited and [inherited[number % len(inherited)] for number in numbers]
        with allowance:
            outcomes = attempt(exercise, [f"sample {number}" for number in numbers], taken)
        for outcome in outcomes:
            if isinstance(outcome, Remark):
                failures[outcome] += 1
            else:
                drawn.append(outcome)
        tried = numbers.stop
    if len(drawn) < min(size, 5):
        worst, count = failures.most_common(1)[0]
        if not varies:
            raise ByhandError(f"{worst.say.rstrip('.')}.", exercise.place)
        raise ByhandError(f"{worst.say.rstrip('.')} in {count:,} of {tried:,} draws.", worst.place)
    return drawn[:size]


def calibrated(exercise: Exercise, variants: Sequence[Given]) -> Exercise:
    """The exercise with the fewest digits that avoid all the faults that can be avoided."""
    with work_allowed(exercise):
        _check_arithmetics_agree(exercise, variants[:4])
        exercise = with_figures(exercise, variants)
    best, best_kept, start = exercise, -1.0, exercise.precision
    fair = np.ones(len(variants), dtype=bool)
    for precision in _ever_finer(start):
        candidate = replace(exercise, precision=precision)
        with work_allowed(exercise):
            unavoidable, passing = _unavoidable(candidate, variants)
        harms, kept = [fault for fault in unavoidable if not fault.is_harmless], passing.mean()
        spared = sum(not fault.is_harmless for fault in best.faults) - len(harms)
        # Throwing most draws away for their rounding would leave only the easy data.
        if best_kept < 0 or spared > 0 or (spared == 0 and kept > 2 * best_kept):
            best = replace(candidate, tolerated=tuple(fault.key for fault in unavoidable))
            best_kept, fair = kept, passing
        if start.software or (not harms and (kept >= 0.5 or precision != best.precision)):
            break
    likely_first = [variants[row] for row in np.argsort(~fair, kind="stable")]
    return replace(best, sample=_kept_sample(best, likely_first[:_KEPT_SAMPLE]))


def _ever_finer(start: Precision) -> Iterator[Precision]:
    """More decimals, and then more figures too, since decimals do nothing for very small data."""
    for decimals in range(start.decimals, max(start.decimals, MAX_DECIMALS) + 1):
        yield replace(start, decimals=decimals)
    for figures in range(USUAL_FIGURES + 1, MAX_DECIMALS + 1):
        yield replace(start, decimals=max(start.decimals, figures), figures=figures)


def _kept_sample(exercise: Exercise, variants: Sequence[Given]) -> tuple[Given, ...]:
    """The sample for marking, unless it is too large to store or too uniform to tell anything."""
    read = upstream(exercise.graph, exercise.numeric)
    numbers = {repr([given[name] for name in given if name in read]) for given in variants}
    if len(numbers) < _FEWEST_DISTINCT or sum(map(np.size, variants[0].values())) > _MOST_CELLS:
        return ()
    return tuple(variants)


def _unavoidable(exercise: Exercise, variants: Sequence[Given]) -> tuple[list[Fault], Array]:
    """The faults to put up with, and which variants have no other."""
    found = faults(exercise, variants)
    given_up = [f for f, rows in found.items() if f.kind == "equal" and rows.mean() > _BY_DESIGN]
    while True:
        rest = {fault: rows for fault, rows in found.items() if fault not in given_up}
        passing = ~np.any([np.zeros(len(variants), bool), *rest.values()], axis=0)
        soft = [fault for fault in rest if fault.kind != "undefined"]
        if passing.mean() >= _LEAST_KEPT or (passing.any() and not soft):
            return given_up, passing
        if not soft:
            fault = next(iter(rest))
            raise _no_answer(exercise, fault.part, variants[int(rest[fault].argmax())])
        given_up.append(max(soft, key=lambda fault: rest[fault].sum()))


def _no_answer(exercise: Exercise, part: str, given: Given) -> ByhandError:
    value, kind = Key.of(exercise.graph, [given])[part], exercise.graph[part].kind
    if kind not in ("choice", "words") and np.isfinite(value.floats()).all():
        return _ill_conditioned(exercise, part)
    other = "no option is right" if kind == "choice" else "it is too large"
    reason = next((cell.reason for cell in value.cells.flat if isinstance(cell, Undefined)), other)
    return ByhandError(f"'{part}' is undefined for these data: {reason}.", exercise.place)


def _ill_conditioned(exercise: Exercise, part: str) -> ByhandError:
    return ByhandError(
        f"'{part}' is too ill-conditioned on these data to be marked. Centre any predictor that "
        "lies far from 0, as in year - 2010.",
        exercise.place,
    )


def _check_arithmetics_agree(exercise: Exercise, variants: Sequence[Given]) -> None:
    """Marking works in floats, so an exercise on which they go astray must not be issued."""
    graph = exercise.graph
    texts = [exercise.text, exercise.conclusion]
    texts += [text for plot in exercise.plots.values() for text in plot.texts]
    texts += [text for p in exercise.parts for text in (p.label, p.answer * (p.mode == "manual"))]
    worded = [text for step in exercise.steps for text in wording_of(step)]
    texts += [text for text in worded if names_held(text, graph)]
    printed = [formula for text in texts for formula in formulas_in(text)]
    printed += [formula for plot in exercise.plots.values() for formula in plot.formulas]

    def work(rows: list[int]) -> None:
        batch = [variants[row] for row in rows]
        key, working = (
            Key.of(graph, batch),
            Working(graph, batch, Precision(software=True).rounding()),
        )
        # What only a text or plot uses is computed too, so that the budget covers it.
        for text in printed:
            try:
                key.compute(text)
            except ByhandError as error:
                raise ByhandError(
                    f"in '{text}': {error.message}", error.place or exercise.place
                ) from None
        for name in (name for name in exercise.asked if graph[name].kind != "words"):
            floats, exact = working[name].cells, key[name].floats()
            if np.any(np.abs(floats - exact) > 1e-6 * np.abs(exact) + 1e-9):
                raise _ill_conditioned(exercise, name)

    list(in_even_batches(work, len(variants)))


def prepared(problem_set: ProblemSet) -> ProblemSet:
    """The set with each exercise calibrated, which makes it ready to draw from."""
    samples: dict[str, list[Given]] = {}
    for exercise in problem_set.exercises:
        samples[exercise.id] = sample(exercise, samples.get(exercise.recipe.leader))
    exercises = (calibrated(exercise, samples[exercise.id]) for exercise in problem_set.exercises)
    return replace(problem_set, exercises=tuple(exercises))
