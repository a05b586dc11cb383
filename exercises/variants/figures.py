"""How many figures each part must have, so that its answer resolves what the step is about.

An interval of 1523.4 ± 1.6 is about its margin, which three figures would round away.
"""

from collections.abc import Iterable, Sequence
from math import ceil, log10

import numpy as np
from msgspec.structs import replace

from ...solutions.language.syntax import Name, walk
from ...solutions.language.value import Array, by_variant, in_even_batches
from ...solutions.rounding.bands import figure_unit
from ...solutions.steps.graph import upstream
from ...solutions.steps.meaning import two_terms
from ..part_bands import PartBands
from ..records import Exercise, Given

MOST_FIGURES = 12
# The figures suit this share of the draws, and screening throws the rest away.
_SUITED = 0.9
# A sum may be so many times smaller than its terms before they need more figures.
_MOST_SHRUNK = 8


def with_figures(exercise: Exercise, variants: Sequence[Given]) -> Exercise:
    graph = exercise.graph
    names = [
        part.name
        for part in exercise.parts
        if part.name in exercise.numeric
        and graph[part.name].kind in ("number", "interval")
        and not part.tolerance
    ]
    bands = in_even_batches(lambda rows: _solved(exercise, variants, rows, names), len(variants))
    batches = [own for _, own in bands]
    figures = {name: count for name in names if (count := _figures_for(name, batches))}
    # The two ends of an interval are judged together, which shows a wrong margin. A single end is
    # not, so the answers that its centre is computed from have to be as precise as it is.
    for name, count in list(figures.items()):
        if graph[name].kind != "interval" and batches[0].has_margin(name):
            centre = {n.name for n in walk(two_terms(graph[name])[0]) if isinstance(n, Name)}
            for source in (centre | upstream(graph, centre, stop=names)).intersection(names):
                figures[source] = max(count, figures.get(source, 0))
    for name in names:
        if lost := _figures_lost(name, batches):
            count = min(exercise.precision.answer_figures + lost, MOST_FIGURES)
            for source in upstream(graph, [name], stop=names, main_only=True).intersection(names):
                figures[source] = max(count, figures.get(source, 0))
    precision = replace(exercise.precision, part_figures=tuple(sorted(figures.items())))
    return replace(exercise, precision=precision)


@np.errstate(all="ignore")
def _figures_lost(name: str, batches: Sequence[PartBands]) -> int:
    """How many figures cancel, if an answer is the small difference of terms that were rounded.

    A forecast for 2024 is such a difference, of the intercept and the slope's term. From three
    figures of each, follow-through would pay for the forecast of any year near it.
    """
    if (terms := _smaller_terms(name, batches)) is None:
        return 0
    size = _sizes(name, batches)
    if not (shrunk := np.median(terms / size)) > _MOST_SHRUNK:
        return 0
    # Earlier answers that are short, as those on tidy data are, lose nothing by being rounded.
    moved = [own.reused()[name].radius() - own.true[name].radius() for own in batches]
    units = _largest(moved) / batches[0].exercise.precision.unit(size)
    return ceil(log10(min(shrunk, 10.0**MOST_FIGURES))) if np.median(units) > 1 else 0


def _largest(batches: Iterable[Array]) -> Array:
    return np.concatenate([by_variant(np.abs(cells)).max(axis=0) for cells in batches])


def _sizes(name: str, batches: Sequence[PartBands]) -> Array:
    return _largest(own.true[name].cells for own in batches)


def _smaller_terms(name: str, batches: Sequence[PartBands]) -> Array | None:
    terms = [term for own in batches if (term := own.smaller_term(name)) is not None]
    return np.concatenate(terms) if terms else None


def _solved(
    exercise: Exercise, variants: Sequence[Given], rows: list[int], names: Sequence[str]
) -> PartBands:
    part_bands = PartBands(exercise, [variants[row] for row in rows])
    for name in names:
        part_bands.band(name)
    return part_bands


@np.errstate(all="ignore")
def _figures_for(name: str, batches: Sequence[PartBands]) -> int:
    """The figures that resolve the smaller term to three of its own; 0 if the usual ones do."""
    if (term := _smaller_terms(name, batches)) is None:
        return 0
    size = _sizes(name, batches)
    usable = (term > 0) & (size > 0) & np.isfinite(term + size)
    if not usable.any():
        return 0
    term, size = term[usable], size[usable]
    # A margin needs its three figures. Any other term needs more only if it would have under two.
    enough = figure_unit(term, 3 if batches[0].has_margin(name) else 2)
    lacking = (batches[0].exercise.precision.unit(size) > 1.5 * enough).mean()
    if lacking <= (1 - _SUITED if batches[0].has_margin(name) else 0.5):
        return 0
    needed = np.rint(np.log10(figure_unit(size, 1) / figure_unit(term, 3))) + 1
    return int(np.clip(np.quantile(needed, _SUITED, method="higher"), 3, MOST_FIGURES))
