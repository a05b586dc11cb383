"""Marking an answer that is a formula."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...exercises.records import Part
from ...solutions.errors import ByhandError, listed
from ...solutions.exact.arrays import Exact
from ...solutions.language.equivalence import equivalent, points_for, value_at
from ...solutions.language.syntax import Name, Node, formula, walk
from ...solutions.rounding.arithmetic import Rounded
from ...solutions.rounding.bands import Band
from .judge import Judge
from .marks import Verdict
from .notes import Note, mistake_notes

_Values = tuple[tuple[str, float, float], ...]
"""Each given or step in a formula: its name, its value, and how far rounding may move it."""


def formula_verdict(
    part: Part, trees: Sequence[Node], judge: Judge, row: int
) -> tuple[Verdict, list[Note]]:
    """`trees` are the ways to read what was typed. The notes leave out hints and follow-through."""
    letters = {node.name for node in walk(trees[0]) if isinstance(node, Name)}
    if unfilled := [name for name in part.values_used if name in letters]:
        return "incorrect", [Note("own_numbers", (listed(unfilled),))]
    trees = tuple(trees)
    true = tuple(_value(judge, name, judge.part_bands.true[name], row) for name in part.values_used)
    if _fits(part, part.answer, trees, true):
        return "correct", []
    own = tuple(_value(judge, name, judge.own.used(name), row) for name in part.values_used)
    if own != true and _fits(part, part.answer, trees, own):
        return "follow_through", []
    notes = mistake_notes(m for m in part.mistakes if _fits(part, m.formula, trees, true))
    return "mistake" if notes else "incorrect", notes


def _value(judge: Judge, name: str, value: Rounded, row: int) -> tuple[str, float, float]:
    step, precision = judge.part_bands.graph[name], judge.part_bands.exercise.precision
    band = Band.of(value.spread(len(judge.part_bands.variants)), step, precision, None)
    if value.shape:
        raise ByhandError(f"a formula answer cannot hold the list '{name}'.", step.place)
    centre, highest = float(band.centre[row]), float(band._replace(even=True).reach()[1][row])
    return name, centre, highest - centre


def _number(value: float) -> Exact:
    return Exact.read(np.array([f"{value if np.isfinite(value) else 0:.15g}"], dtype=object))


@lru_cache(maxsize=4096)
def _fits(part: Part, key: str, trees: tuple[Node, ...], values: _Values) -> bool:
    """Most of a class types one of a few formulas, so each is compared only once."""
    numbers = {name: _number(value) for name, value, _ in values}
    points, slack = points_for(key, (*part.variables, *numbers), part.ranges) | numbers, 0.0
    right = value_at(formula(key), points).floats() if values else 0
    for name, value, reach in values:
        moved = value_at(formula(key), points | {name: _number(value + reach)}).floats()
        slack = slack + np.nan_to_num(np.abs(moved - right)) * (1 + 1e-6)
    return any(equivalent(tree, formula(key), points, slack) for tree in trees)
