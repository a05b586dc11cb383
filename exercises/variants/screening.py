"""Whether data can be marked fairly."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ...solutions.errors import ByhandError
from ...solutions.language.value import (
    Array,
    by_variant,
    in_any_cell,
    in_even_batches,
    in_every_cell,
)
from ...solutions.rounding.arithmetic import agree
from ...solutions.rounding.bands import Band, figure_unit, on_grid, orientation
from ...solutions.rounding.working import Working
from ..faults import Fault
from ..part_bands import FEWEST_FIGURES, PartBands
from ..records import Exercise, Given, Part
from .attempt import is_drawn

# Fixed data get more decimals until their bands are this narrow. Drawn data, which span
# easier and harder cases, are thrown away past the looser limit.
WIDEST_FIXED, WIDEST_DRAWN = 0.01, 0.04
# An interval's band is measured against its margin.
WIDEST_OF_MARGIN = 0.012
_SMALLEST_P = 0.001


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
def _part_faults(part_bands: PartBands, part: Part, reused: Working) -> list[tuple[Fault, Array]]:
    exercise, name = part_bands.exercise, part.name
    step, value = part_bands.graph[name], part_bands.true[name]
    if step.kind == "words":
        return [(Fault("undefined", name), value.cells == "")]
    found = [(Fault("undefined", name), ~np.isfinite(value.cells + value.radius()))]
    if step.kind == "choice":
        if len(value.shape) != 1:
            raise ByhandError(f"each option of '{name}' needs a single condition.", step.place)
        return [
            *found,
            (Fault("undefined", name), in_every_cell(value.cells == 0)),
            # If every option were right, ticking them all would earn the marks.
            (Fault("all", name), in_every_cell(value.cells != 0) & (step.tick == "all")),
            (Fault("doubtful", name), reused[name].radius() > 0),
        ]
    band = part_bands.band(name)
    accepted = part_bands.followed_band(name, reused[name])
    nonzero, drawn = band.centre != 0, is_drawn(exercise)
    # A p-value may rightly be given as .000.
    if step.kind != "probability":
        zero = np.zeros_like(band.centre)
        found.append((Fault("zero", name), nonzero & (accepted.accepts(zero) | band.accepts(zero))))
    if not band.strict:
        # Rough routes are left out here, since what they add to a band is capped.
        usual, size = part_bands.band(name, value), np.abs(band.centre)
        widest = WIDEST_FIXED * size
        if drawn:
            # A list such as the residuals always has some entries near 0, whose bands are wide in
            # proportion. They are measured against a fifth of the largest entry instead.
            widest = WIDEST_DRAWN * np.maximum(size, by_variant(size).max(axis=0) / 5)
        if step.kind == "probability":
            widest = np.maximum(widest, band.unit(size))
        if part_bands.has_margin(name) and (margin := part_bands.small_term(name)) is not None:
            widest = WIDEST_OF_MARGIN * margin
            found.append((Fault("coarse", name), band.unit(size) > WIDEST_OF_MARGIN * margin))
        found.append((Fault("wide", name), nonzero & (usual.radius > widest)))
    return [*found, *_mistake_faults(part_bands, name, accepted, drawn)]


def _mistake_faults(
    part_bands: PartBands, name: str, accepted: Band, drawn: bool
) -> Iterator[tuple[Fault, Array]]:
    step, key, boxes = part_bands.graph[name], part_bands.band(name), part_bands.box_axes(name)
    mistakes, wrong = part_bands.mistakes(name)
    centres = wrong.centre
    if step.kind == "direction":
        for centre in centres:
            centre *= orientation(centre, key.centre)
    same = agree(centres, key.centre)
    slack = wrong.radius + (0 if step.kind == "count" else 1.5 * wrong.unit(centres))
    close = accepted.near(centres, slack) | key.accepts(centres)
    if drawn and not key.strict:
        # The key with too few figures earns part of the marks, so no mistake may look like it.
        coarse = figure_unit(key.centre, FEWEST_FIGURES)
        ends = key._replace(radius=0 * key.radius).rounded_ends(lambda _: coarse)
        roundings = np.stack(ends)[:, None]
        is_rounding = on_grid(roundings, coarse) & (coarse > 1.5 * key.unit(key.centre))
        close |= (wrong.accepts(roundings) & is_rounding).any(axis=0)
    close &= ~same
    if step.kind == "probability":
        # Below .001 every answer is the same, and throwing those away would leave weak effects.
        close, same = (flags & (key.centre >= _SMALLEST_P) for flags in (close, same))
    if not drawn:
        # Fixed data cannot do better than to show the mistake in some box.
        close &= (close | same).all(axis=boxes, keepdims=True)
    for mistake, near, agrees in zip(mistakes, close, same, strict=True):
        # Three decimals are all that a p-value needs, even where they hide a mistake.
        is_faint = mistake.made_in or step.kind == "probability"
        yield Fault("faint" if is_faint else "close", name, mistake.formula), near
        yield Fault("equal", name, mistake.formula), in_every_cell(agrees)


def _batch_faults(exercise: Exercise, variants: Sequence[Given]) -> Iterator[tuple[Fault, Array]]:
    part_bands = PartBands(exercise, variants)
    reused = part_bands.reused()
    for part in exercise.parts:
        if part.mode == "step":
            yield from _part_faults(part_bands, part, reused)


def passes(exercise: Exercise, variants: Sequence[Given]) -> Array:
    """Which variants have no fault beyond those that the exercise tolerates."""
    kept = np.ones(len(variants), dtype=bool)
    for fault, rows in faults(exercise, variants).items():
        if fault.key not in exercise.tolerated:
            kept &= ~rows
    return kept
