"""What a sheet says about how to answer. It is made from the settings that marking uses."""

from ...solutions.errors import listed_aloud
from ...solutions.rounding.bands import Precision, Tolerance
from ...solutions.steps.step import Step
from ...solutions.translation import cached_by_language, tr
from ...solutions.translation.numbers import local_numbers
from ..records import Part


@cached_by_language(256)
def precision_rule(precision: Precision) -> str:
    """The rule for a whole exercise."""
    wholes = f" {tr('Do not round a whole number.')}" * precision.wholes_in_full
    if precision.software:
        return (
            tr("Use software, and round only your answers, to {digits}.", digits=_digits(precision))
            + wholes
        )
    rule = tr(
        "In your working, keep {count} decimal places and at least {figures} significant "
        "figures. Give answers exactly, or round them to {digits}.",
        count=precision.decimals,
        figures=precision.figures,
        digits=_digits(precision),
    )
    return rule + wholes


def part_rule(part: Part, step: Step, precision: Precision) -> str:
    """What stands by one part's boxes, if anything."""
    if part.mode == "formula":
        letters = ", ".join(part.variables)
        if part.values_used:
            return tr("a formula in {letters}, with your own numbers", letters=letters)
        return tr("a formula in {letters}", letters=letters)
    if step.kind in ("choice", "words"):
        return tr("tick all that apply") * (step.tick == "all")
    if part.tolerance:
        return _tolerance(part.tolerance)
    own = _digits(precision.of_step(step))
    return tr("to {digits}", digits=own) if own != _digits(precision) else ""


def _digits(precision: Precision) -> str:
    if precision.answer_decimals is None:
        return tr("at least {count} significant figures", count=precision.answer_figures)
    return tr("at least {count} decimal places", count=precision.answer_decimals)


def _tolerance(tolerance: Tolerance) -> str:
    limits = [f"±{tolerance.absolute:g}"] * bool(tolerance.absolute)
    limits += [f"±{tolerance.relative * 100:g}%"] * bool(tolerance.relative)
    within = listed_aloud(map(local_numbers, limits), "or")
    return tr("to within {limits}", limits=within) if limits else tr("exactly")
