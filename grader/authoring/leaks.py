"""Whether a sheet prints a value that it goes on to ask for."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...exercises.load.text import formulas_in, names_held
from ...exercises.present.problem import Presenter
from ...exercises.records import Exercise
from ...solutions.language.syntax import Call, Name, Node, formula
from ...solutions.steps.step import Step
from .findings import Finding
from .origins import Origin
from .trial import Trial, as_on_the_sheet, batches_of

# A value is still given away after these, which only round it, sign it or pick from it.
_WRAPPERS = ("round", "floor", "abs", "negate", "index", "column", "transpose")
_LEAST_VALUES = 5


def _printed(exercise: Exercise, origin: Origin) -> Iterator[tuple[str, str]]:
    """Each formula whose value is on the sheet, with its place."""
    texts = [(exercise.text, origin.place("text"))]
    texts += [(part.label, origin.part_place(part.name)) for part in exercise.parts]
    for part in exercise.parts:
        # Options are left out, since one of them is there to be right.
        step = exercise.graph.get(part.name, Step(part.name))
        shown = [t for t in (part.hint, step.label, step.hint) if names_held(t, exercise.graph)]
        texts += [(text, origin.part_place(part.name)) for text in shown]
    texts += [
        (text, origin.place("plots"))
        for plot in as_on_the_sheet(exercise).plots.values()
        for text in plot.texts
    ]
    for text, place in texts:
        yield from ((shown, place) for shown in formulas_in(text))


def _unwrapped(node: Node) -> Node:
    while isinstance(node, Call) and node.function in _WRAPPERS and node.arguments:
        node = node.arguments[0]
    return node


def _always_equal(text: str, name: str, batches: Sequence[Presenter]) -> bool:
    """Equal on every draw, and over enough different values that it cannot be chance."""
    values: set[float] = set()
    for presenter in batches:
        shown, asked = presenter.key.compute(text), presenter.key[name]
        if isinstance(shown.cells.flat[0], str):
            return False
        if shown.shape != asked.shape or not np.allclose(shown.floats(), asked.floats(), 1e-9, 0):
            return False
        values.update(np.ravel(asked.floats()).tolist())
    return len(values) >= _LEAST_VALUES


def leaks(trial: Trial) -> Iterator[Finding]:
    """A given is there to be printed, even where an answer is read straight from it."""
    exercise, graph, batches = trial.exercise, trial.exercise.graph, batches_of(trial.solved)
    for text, place in dict.fromkeys(_printed(exercise, trial.origin)):
        core = _unwrapped(formula(text))
        if isinstance(core, Name) and core.name in exercise.recipe.given and graph[core.name].show:
            continue
        for name in exercise.asked:
            # A count such as the number of cases is part of the problem, whatever else it equals.
            by_value = graph[name].kind not in ("count", "choice", "words")
            if core == Name(name) or (
                by_value
                and (core in map(formula, graph[name].routes) or _always_equal(text, name, batches))
            ):
                message = (
                    f"the sheet prints {{{{ {text} }}}}, which gives away the answer to '{name}'. "
                    "Move it to 'conclusion', which only the solution shows."
                )
                yield Finding("leak", place, message)
                break
