"""`byhand solve`."""

import re
from pathlib import Path

import click

from ....solutions.analysis import Extras
from ...solve_file import solve
from ..console import PATH, json_option, say_json, warn
from ..solve_text import print_analysis


def _split(ctx: click.Context, option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [word.strip() for value in values for word in value.split(",") if word.strip()]


def _decimals(ctx: click.Context, option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    for value in values:
        if not re.fullmatch(r"-?(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE]-?\d\d?)?", value):
            raise click.BadParameter(f"'{value}' is not one number with a decimal point.")
    return list(values)


@click.command("solve")
@click.argument("data", type=PATH, required=False)
@click.option(
    "--correlations",
    type=PATH,
    metavar="FILE",
    help="A correlation matrix, or a column headed 'eigenvalue', in place of DATA.",
)
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")
@click.option(
    "--response",
    metavar="Y",
    help="The column to predict. Without it, only the predictors are described.",
)
@click.option(
    "--predictors",
    multiple=True,
    callback=_split,
    metavar="A,B",
    help="By default, all other columns.",
)
@click.option(
    "--factors",
    multiple=True,
    callback=_split,
    metavar="A,B",
    help="Predictors whose numbers stand for groups. A column of words always does.",
)
@click.option("--weights", metavar="COLUMN", help="Fit by weighted least squares.")
@click.option("--logistic", is_flag=True, help="Fit the log odds of a response with two values.")
@click.option(
    "--ridge",
    multiple=True,
    callback=_decimals,
    metavar="DELTA",
    help="Add a ridge fit; can be repeated.",
)
@click.option(
    "--components",
    multiple=True,
    type=int,
    metavar="M",
    help="Add a fit that keeps M principal components; can be repeated.",
)
@click.option(
    "--omit",
    multiple=True,
    callback=_split,
    metavar="A,B",
    help="Add the bias from leaving these predictors out.",
)
@click.option(
    "--true-beta",
    multiple=True,
    callback=_decimals,
    metavar="B",
    help="Each predictor's true standardized coefficient, in turn. Adds the estimators' bias.",
)
@click.option(
    "--cases",
    type=int,
    metavar="N",
    help="The sample size behind --correlations. Adds F and adjusted R².",
)
@click.option("--steps", is_flag=True, help="Show the working.")
@json_option
def command(
    data: Path | None,
    correlations: Path | None,
    sheet: str | None,
    response: str | None,
    predictors: list[str],
    factors: list[str],
    weights: str | None,
    logistic: bool,
    ridge: list[str],
    components: tuple[int, ...],
    omit: list[str],
    true_beta: list[str],
    cases: int | None,
    steps: bool,
    as_json: bool,
) -> None:
    """Compute fit, influence and collinearity exactly, for any table."""
    path = data or correlations
    if path is None or (data and correlations):
        raise click.UsageError("Give either a data file or --correlations FILE.")
    if data and cases is not None:
        raise click.UsageError("--cases goes with --correlations.")
    extras = Extras(ridge, components, omit, true_beta, steps)
    analysis = solve(
        path,
        response,
        predictors,
        extras,
        correlations=data is None,
        cases=cases,
        factors=factors,
        sheet=sheet,
        weights=weights,
        logistic=logistic,
    )
    if as_json:
        say_json(analysis.for_encoding())
    else:
        print_analysis(analysis)
    warn(analysis.warnings)
