"""The report that `byhand solve` prints."""

from collections.abc import Mapping, Sequence
from math import isfinite
from typing import Any

import numpy as np

from ...solutions.analysis import Analysis
from ...solutions.analysis.results import MANY_CASES
from ...solutions.exact.decimals import rounded_text
from ...solutions.exact.scalars import Long, Rational, Scalar, Undefined, exact_text
from ...solutions.language.value import Array
from .console import columns, say, wrapped

_SUMMARY = {
    "ss_model": "Model sum of squares",
    "ss_residual": "Residual sum of squares",
    "ss_total": "Total sum of squares",
    "df_model": "Model degrees of freedom",
    "df_residual": "Residual degrees of freedom",
    "ms_model": "Model mean square",
    "ms_residual": "Residual mean square",
    "residual_sd": "Residual standard deviation",
    "f_ratio": "F",
    "f_p_value": "p-value",
    "r_squared": "R²",
    "adj_r_squared": "Adjusted R²",
    "null_deviance": "Null deviance",
    "deviance": "Residual deviance",
    "lr_statistic": "Likelihood-ratio χ²",
    "lr_p_value": "p-value",
    "aic": "AIC",
    "mcfadden_r_squared": "McFadden's R²",
}
_TITLES = {
    "ordinary": "Regression of {}",
    "weighted": "Weighted regression of {}",
    "logistic": "Logistic regression of {}",
}
_COEFFICIENTS = {
    "coefficients": "estimate",
    "se": "std. error",
    "t": "t",
    "t_p_values": "p-value",
    "z": "z",
    "z_p_values": "p-value",
    "odds_ratios": "exp(estimate)",
}
_CASES = {
    **{name: name for name in ("fitted", "residuals")},
    "pearson_residuals": "Pearson",
    "deviance_residuals": "deviance",
    **{name: name for name in ("hat", "rstandard", "rstudent", "dffits", "cooks_d", "covratio")},
}
_MOST_INFLUENTIAL = 20
_PREDICTORS = {
    "means": "mean",
    "sd_population": "SD (divisor n)",
    "r_xy": "r with response",
    "standardized_coefficients": "standardized",
    "vif": "VIF",
}
_COMPONENTS = {
    "eigenvalues": "eigenvalue",
    "variance_share": "share",
    "condition_indices": "condition index",
}
_COLLINEARITY = {
    "determinant": "Determinant of R",
    "condition_number": "Condition number, largest over smallest eigenvalue",
    "sum_of_vifs": "Sum of the VIFs",
}
_SQUARE = {
    "correlation_matrix": "Correlations, R",
    "r_xx_inverse": "Inverse of R",
    "r_reduced": "Reduced matrix",
    "r_reduced_pseudoinverse": "Pseudoinverse of the reduced matrix",
}
_BY_CASE = {
    "dfbetas": "DFBETAS, as R computes it",
    "dfbetas_deleted_se": "DFBETAS, over the refit's own standard errors",
}


def _number(cell: Scalar) -> str:
    if isinstance(cell, float):
        return rounded_text(Rational(cell), 4)[0] if isfinite(cell) else str(cell)
    return rounded_text(cell, 4)[0]


def _table(
    title: str, rows: Sequence[str], named: Mapping[str, Array] | Sequence[tuple[str, Array]]
) -> None:
    pairs = list(named.items()) if isinstance(named, Mapping) else named
    if pairs:
        say(title, bold=True)
        body = zip(rows, *(map(_number, cells) for _, cells in pairs), strict=True)
        say(columns([["", *(name for name, _ in pairs)], *body]) + "\n")


def _scalars(title: str, labels: Mapping[str, str], values: Mapping[str, Any]) -> None:
    def row(label: str, cell: Scalar) -> list[str]:
        exact = "" if isinstance(cell, Long | Undefined) else exact_text(cell)
        worth_showing = 0 < len(exact) < 25 and not rounded_text(cell, 4)[1]
        return [label, _number(cell), f"= {exact}" if worth_showing else ""]

    if rows := [row(label, values[name][()]) for name, label in labels.items() if name in values]:
        say(title, bold=True)
        say(columns(rows, left=3) + "\n")


def print_analysis(analysis: Analysis) -> None:
    if analysis.working:
        from .solution_text import print_working

        print_working(analysis.working)
    values, names = analysis.values, list(analysis.predictors)
    terms = ["(intercept)", *names]

    def present(labels: Mapping[str, str]) -> dict[str, Array]:
        return {label: values[name] for name, label in labels.items() if name in values}

    def matrix(title: str, rows: Sequence[str], heads: Sequence[str], cells: Array) -> None:
        _table(title, rows, list(zip(heads, cells.T, strict=True)))

    _table(_TITLES[analysis.model].format(analysis.response), terms, present(_COEFFICIENTS))
    for name, levels in analysis.levels.items():
        say(wrapped(f"The groups of {name} are compared with {levels[0]}.") + "\n")
    _scalars("Fit", _SUMMARY, values)
    shown, which = _cases_to_show(analysis)
    cases = [analysis.cases[case] for case in shown]
    _table(f"Cases{which}", cases, {name: cells[shown] for name, cells in present(_CASES).items()})
    for title, cells in present(_BY_CASE).items():
        matrix(title, cases, terms, cells[shown])
    _table("Predictors", names, present(_PREDICTORS))
    if "z_scores" in values:
        matrix("z-scores, with divisor n", cases, names, values["z_scores"][shown])
    if len(names) != 1 and "eigenvalues" in values:
        components = [str(place + 1) for place in range(len(values["eigenvalues"]))]
        for title, cells in present(_SQUARE).items():
            matrix(title, names, names, cells)
        loadings = list(zip(names, values.get("eigenvectors", ()), strict=True))
        _table("Principal components", components, [*present(_COMPONENTS).items(), *loadings])
        _scalars("Collinearity", _COLLINEARITY, values)
    for method, title, head in (
        ("ridge", "Ridge", "δ = {}"),
        ("pcr", "Components regression", "{} kept"),
    ):
        fits = {head.format(setting): fit for setting, fit in values.get(method, {}).items()}
        for entry, rows in (("standardized", names), ("unstandardized", terms), ("bias", names)):
            _table(
                f"{title}, {entry}",
                rows,
                {h: fit[entry] for h, fit in fits.items() if entry in fit},
            )
    staying = [name for name in names if name not in analysis.omitted]
    bias = present({"bias": "bias", "expected_coefficients": "expected"})
    _table(f"Standardized coefficients without {', '.join(analysis.omitted)}", staying, bias)
    _print_undefined(analysis)


def _cases_to_show(analysis: Analysis) -> tuple[list[int], str]:
    """Every case of a small data set, or else the most influential, with words that say so."""
    count = len(analysis.cases)
    if count <= MANY_CASES or "cooks_d" not in analysis.values:
        return list(range(count)), ""
    # A case with no Cook's distance has leverage 1, so it belongs at the top.
    distances = np.nan_to_num(analysis.values["cooks_d"].astype(float), nan=np.inf)
    which = f": the {_MOST_INFLUENTIAL} of {count:,} with the largest Cook's D (--json has all)"
    return np.argsort(-distances, kind="stable")[:_MOST_INFLUENTIAL].tolist(), which


def _print_undefined(analysis: Analysis) -> None:
    by_reason: dict[str, list[str]] = {}
    for name, reasons in analysis.undefined().items():
        for reason in reasons:
            by_reason.setdefault(reason, []).append(name)
    for reason, names in by_reason.items():
        say(wrapped(f"Where {', '.join(names)} show as undefined: {reason}."))
