"""Simulated students for the demo: they round, slip, carry their slips on, and skip parts."""

import json
from collections.abc import Callable
from random import Random

import numpy as np

from ..exercises.handouts.hands import Hand
from ..exercises.part_bands import PartBands
from ..exercises.records import Exercise, Given, ProblemSet
from ..solutions.rounding.arithmetic import Rounded
from ..solutions.rounding.follow_through import OwnWorking
from ..solutions.rounding.mistakes import MistakenWorking
from .reading import Raw


def _typed(cells: np.ndarray, figures: int) -> Raw:
    return [_typed(row, figures) for row in cells] if cells.ndim else f"{cells + 0.0:.{figures}g}"


@np.errstate(all="ignore")
def _work(exercise: Exercise, given: Given, chance: Random, care: float) -> dict[str, Raw]:
    part_bands = PartBands(exercise, [given])
    results: dict[str, Rounded] = {}

    def carry(name: str, computed: Callable[[], Rounded]) -> Rounded:
        return results.get(name) or computed()

    own, answers = OwnWorking(part_bands.true, part_bands.parts, carry, most_ways=1), {}
    for name in (name for name in part_bands.graph if name in part_bands.parts):
        step, value = part_bands.graph[name], own.ways(name)[0]
        luck = (
            "fine"
            if chance.random() < care
            else chance.choice(("known",) * 4 + ("slip", "rough", "skip"))
        )
        if step.kind == "words":
            answers[name] = str(value.cells[0]) if luck == "fine" else "not sure"
            continue
        if step.kind == "choice":
            shown = part_bands.options(name, 0)
            right: list[Raw] = [own.text for place, own in shown if value.cells[place, 0] > 0]
            if not right or luck != "fine":
                right = [chance.choice(shown)[1].text]
            answers[name] = right if step.tick == "all" else right[0]
            continue
        slips = (
            MistakenWorking(part_bands.true, part_bands.parts, own).at(name)
            if luck == "known"
            else ()
        )
        if known := [wrong for _, wrong in slips]:
            # The first mistakes listed are the likeliest, as in a real class.
            value = known[int(len(known) * chance.random() ** 2)]
        elif luck == "slip" and step.kind != "count":
            value = Rounded(value.rounding, value.cells * chance.uniform(1.05, 1.2))
        if luck != "skip" and np.isfinite(value.cells).all():
            results[name] = value
            answers[name] = _typed(value.cells[..., 0], 2 if luck == "rough" else 4)
    return {part.name: answers[part.name] for part in exercise.parts if part.name in answers}


def simulated_answers_file(problem_set: ProblemSet, hand: Hand) -> str:
    enrolment = hand.enrolment
    chance = Random(enrolment.code)
    care = chance.uniform(0.7, 1)
    lines = [
        "# The answers of a simulated student.",
        f"student: {json.dumps(enrolment.student.id)}",
        f"assignment: {json.dumps(problem_set.id)}",
        f"variant: {json.dumps(enrolment.code)}",
        "answers:",
    ]
    for presenter, row in hand.places:
        answers = _work(presenter.exercise, presenter.variants[row], chance, care)
        lines.append(f"  {presenter.exercise.id}:")
        lines += (f"    {name}: {json.dumps(raw)}" for name, raw in answers.items())
    return "\n".join(lines) + "\n"
