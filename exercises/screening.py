"""Whether data can be marked fairly, and how many decimals an exercise needs for that."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ..solutions.bands import Precision
from ..solutions.budget import Budget
from ..solutions.errors import ByhandError
from ..solutions.key import Key
from ..solutions.numbers import Undefined
from ..solutions.readings import Working
from ..solutions.rounded import agree
from ..solutions.steps import Remark
from ..solutions.value import Array, by_variant, in_any_cell, in_even_batches, in_every_cell
from .drawing import attempt, is_random
from .papers import Papers
from .prose import formulas_in
from .records import Exercise, Given, Part

MAX_DECIMALS = 8
# Fixed data get more decimals until their bands are this narrow. Drawn data, which span
# easier and harder cases, are thrown away past the looser limit.
WIDEST_FIXED, WIDEST_DRAWN = 0.01, 0.04

_SAMPLE = 48
_MAX_SAMPLE_ATTEMPTS = 6000
# What the sample may cost, which also bounds the cost of each student.
_MAX_OPERATIONS = 8e6
_LEAST_KEPT = 0.2
# A mistake that gives the right answer on more draws than this does so by design, not by chance.
_BY_DESIGN = 0.15


class Fault(NamedTuple):
    """`kind` is undefined, doubtful, zero or wide; or, naming a mistake, close, faint or equal.

    A faint mistake is made in an earlier step that is not asked, and hardly moves the answer.
    """

    kind: str
    part: str
    mistake: str = ""

    @property
    def key(self) -> str:
        return " ".join(filter(None, self))


_EXPLANATIONS = {
    "undefined": "'{part}' has no answer",
    "doubtful": "rounding can change which option of '{part}' is right",
    "zero": "0 would pass as an answer to '{part}'",
    "wide": "rounding can move '{part}' by more than a few percent",
    "close": "the mistake '{mistake}' is too close to the answer to '{part}' to be told from it",
    "faint": "an earlier step's mistake '{mistake}' hardly moves the answer to '{part}'",
    "equal": "the mistake '{mistake}' gives the right answer to '{part}'",
}


def is_harmless(fault_key: str) -> bool:
    """Whether nobody need hear of a fault that the data cannot avoid."""
    return fault_key.startswith(("equal ", "faint "))


def explain(fault_key: str) -> str:
    kind, part, mistake = (*fault_key.split(" ", 2), "")[:3]
    return _EXPLANATIONS[kind].format(part=part, mistake=mistake)


def work_allowed(exercise: Exercise) -> Budget:
    return Budget(_MAX_OPERATIONS, exercise.place)


def _is_drawn(exercise: Exercise) -> bool:
    return is_random(exercise.recipe) or bool(exercise.recipe.leader)


def faults(exercise: Exercise, variants: Sequence[Given]) -> dict[Fault, Array]:
    """For each fault that occurs, the variants that have it."""
    found: dict[Fault, Array] = defaultdict(lambda: np.zeros(len(variants), dtype=bool))

    def work(rows: list[int]) -> list[tuple[Fault, Array]]:
        return list(_batch_faults(exercise, [variants[row] for row in rows]))

    for rows, batch in in_even_batches(work, len(variants)):
        for fault, cells in batch:
            if cells.any():
                found[fault][rows] |= in_any_cell(cells)
    return dict(found)


@np.errstate(all="ignore")
def _part_faults(papers: Papers, part: Part, reused: Working) -> list[tuple[Fault, Array]]:
    exercise, name, precision = papers.exercise, part.name, papers.exercise.precision
    step, value = papers.graph[name], papers.true[name]
    found = [(Fault("undefined", name), ~np.isfinite(value.cells + value.radius()))]
    if step.kind == "choice":
        if len(value.shape) != 1:
            raise ByhandError(f"each option of '{name}' needs a single condition.", step.place)
        return [
            *found,
            (Fault("undefined", name), in_every_cell(value.cells == 0)),
            (Fault("doubtful", name), reused[name].radius() > 0),
        ]
    band = papers.band(name)
    accepted = papers.followed_band(name, reused[name])
    nonzero, drawn = band.centre != 0, _is_drawn(exercise)
    found.append((Fault("zero", name), nonzero & accepted.accepts(np.zeros_like(band.centre))))
    if not band.strict:
        size = np.abs(band.centre)
        widest = WIDEST_FIXED * size
        if drawn:
            # Among residuals some are always small, and need be no sharper than the rest.
            widest = WIDEST_DRAWN * np.maximum(size, by_variant(size).max(axis=0) / 5)
        found.append((Fault("wide", name), nonzero & (band.radius > widest)))
    for mistake, wrong in papers.mistakes(name):
        if step.kind == "direction":
            wrong = wrong.flipped_towards(band.centre)
        same = agree(wrong.centre, band.centre)
        last_digit = 0 if step.kind == "count" else precision.unit(wrong.centre)
        close = ~same & accepted.near(wrong.centre, wrong.radius + 1.5 * last_digit)
        if not drawn:
            # Fixed data cannot do better than to show the mistake in some box.
            close &= in_every_cell(close | same)
        equal = in_every_cell(same)
        found.append(
            (Fault("close" if mistake in step.mistakes else "faint", name, mistake.formula), close)
        )
        found.append((Fault("equal", name, mistake.formula), equal))
    return found


def _batch_faults(exercise: Exercise, variants: Sequence[Given]) -> Iterator[tuple[Fault, Array]]:
    papers = Papers(exercise, variants)
    reused = papers.reused()
    for part in exercise.parts:
        if part.mode == "step":
            yield from _part_faults(papers, part, reused)


def passes(exercise: Exercise, variants: Sequence[Given]) -> Array:
    """Which variants have no fault beyond those that the exercise tolerates."""
    kept = np.ones(len(variants), dtype=bool)
    for fault, rows in faults(exercise, variants).items():
        if fault.key not in exercise.tolerated:
            kept &= ~rows
    return kept


def sample(exercise: Exercise, inherited: Sequence[Given] | None = None) -> list[Given]:
    """Data that meet the exercise's conditions. They depend on no secret and on no student."""
    varies = is_random(exercise.recipe) or bool(inherited and len(inherited) > 1)
    drawn: list[Given] = []
    failures: Counter[Remark] = Counter()
    tried, size = 0, _SAMPLE if varies else 1
    allowance = work_allowed(exercise)
    while len(drawn) < size and tried < (_MAX_SAMPLE_ATTEMPTS if varies else 1):
        numbers = range(tried, tried + max(size, min(tried, 1024)))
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
    """The exercise with the fewest decimals that avoid all the faults that can be avoided."""
    best, best_kept, start = exercise, -1.0, exercise.precision
    with work_allowed(exercise):
        _check_arithmetics_agree(exercise, variants[:4])
    for decimals in range(start.decimals, max(start.decimals, MAX_DECIMALS) + 1):
        candidate = replace(exercise, precision=replace(start, decimals=decimals))
        with work_allowed(exercise):
            unavoidable, kept = _unavoidable(candidate, variants)
        harms = [fault for fault in unavoidable if not is_harmless(fault.key)]
        fewer_faults = len(harms) < sum(not is_harmless(key) for key in best.tolerated)
        # Throwing most draws away for their rounding would leave only the easy data.
        if best_kept < 0 or fewer_faults or kept > 2 * best_kept:
            best = replace(candidate, tolerated=tuple(fault.key for fault in unavoidable))
            best_kept = kept
        if start.software or (not harms and (kept >= 0.5 or decimals > best.precision.decimals)):
            break
    return best


def _unavoidable(exercise: Exercise, variants: Sequence[Given]) -> tuple[list[Fault], float]:
    """The faults to put up with, and the share of the variants that have no other."""
    found = faults(exercise, variants)
    given_up = [f for f, rows in found.items() if f.kind == "equal" and rows.mean() > _BY_DESIGN]
    while True:
        rest = {fault: rows for fault, rows in found.items() if fault not in given_up}
        kept = 1 - float(np.any([np.zeros(len(variants), bool), *rest.values()], axis=0).mean())
        if kept >= _LEAST_KEPT:
            return given_up, kept
        soft = [fault for fault in rest if fault.kind != "undefined"]
        if not soft:
            if kept:
                return given_up, kept
            fault = next(iter(rest))
            raise _no_answer(exercise, fault.part, variants[int(rest[fault].argmax())])
        given_up.append(max(soft, key=lambda fault: rest[fault].sum()))


def _no_answer(exercise: Exercise, part: str, given: Given) -> ByhandError:
    cells = Key.of(exercise.graph, [given])[part].cells.flat
    other = "no option is right" if exercise.graph[part].kind == "choice" else "it is too large"
    reason = next((cell.reason for cell in cells if isinstance(cell, Undefined)), other)
    return ByhandError(f"'{part}' is undefined for these data: {reason}.", exercise.place)


def _check_arithmetics_agree(exercise: Exercise, variants: Sequence[Given]) -> None:
    """Marking works in floats, so an exercise on which they go astray must not be issued."""
    graph = exercise.graph
    texts = [exercise.text, exercise.conclusion, *(plot.alt for plot in exercise.plots.values())]
    texts += [text for p in exercise.parts for text in (p.label, p.answer * (p.mode == "manual"))]
    printed = [formula for text in texts for formula in formulas_in(text)]
    printed += [formula for plot in exercise.plots.values() for formula in plot.series.values()]

    def work(rows: list[int]) -> None:
        batch = [variants[row] for row in rows]
        key, working = Key.of(graph, batch), Working(graph, batch, Precision(software=True).paper())
        # What only a text or plot uses is computed too, so that the budget covers it.
        for text in printed:
            try:
                key.compute(text)
            except ByhandError as error:
                raise ByhandError(
                    f"in '{text}': {error.message}", error.place or exercise.place
                ) from None
        for name in exercise.asked:
            floats, exact = working[name].cells, key[name].floats()
            if np.any(np.abs(floats - exact) > 1e-6 * np.abs(exact) + 1e-9):
                message = f"'{name}' is too ill-conditioned on these data to be marked."
                raise ByhandError(message, exercise.place)

    list(in_even_batches(work, len(variants)))
