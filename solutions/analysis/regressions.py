"""The kinds of analysis: of data, of correlations and of eigenvalues alone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..errors import ByhandError, listed
from ..exact.arrays import Exact
from ..exact.key import Key
from ..exact.scalars import Undefined, sign
from ..language.functions import FUNCTIONS
from ..steps.formula_sheets import sheet_steps
from ..steps.graph import resolve
from .results import Analysis, Extras
from .solver import COLLINEARITY, Solver, read_exact

MAX_PREDICTORS = 40
# R's `lm` drops a predictor if the others leave under 1e-7 of it, which is a VIF above this.
_GREATEST_VIF = 1e14

_FIT = (
    *("coefficients", "se", "t", "t_p_values", "fitted", "residuals"),
    *("ss_total", "ss_model", "ss_residual", "df_model", "df_residual", "ms_model", "ms_residual"),
    *("residual_sd", "f_ratio", "f_p_value", "r_squared", "adj_r_squared"),
    *("hat", "rstandard", "rstudent", "dffits", "dfbetas", "dfbetas_deleted_se", "cooks_d"),
    "covratio",
)
_LOGISTIC = (
    *("coefficients", "se", "z", "z_p_values", "odds_ratios", "deviance", "null_deviance"),
    *("log_likelihood", "df_model", "df_residual", "lr_statistic", "lr_p_value", "aic"),
    *("mcfadden_r_squared", "fitted", "residuals", "pearson_residuals", "deviance_residuals"),
    *("hat", "standardized_pearson", "rstandard", "cooks_d", "deviance_change", "vif"),
)

Columns = Mapping[str, Sequence[str]]
Response = tuple[str, Sequence[str]]


def analyse_data(
    predictors: Columns,
    response: Response | None,
    extras: Extras,
    weights: Sequence[str] | None = None,
) -> Analysis:
    """Analyse columns of decimals. Without a response, only the predictors are described.

    With `weights`, the means and correlations are weighted as the fit is.
    """
    analysis, givens = _started(predictors, response, extras)
    if weights is not None:
        analysis, givens["w"] = replace(analysis, model="weighted"), read_exact(weights)
        if not (givens["w"].floats() > 0).all():
            raise ByhandError("every weight must be above 0.")
    steps = sheet_steps("data-set" if weights is None else "weighted-data-set")
    solver, fit = Solver(analysis, extras, steps, givens), _FIT if response else ()
    key = solver.least_squares_key(fit)
    if response:
        _refuse_singular(list(predictors), key["cross_products"])
    solver.report_least_squares(key, fit)
    _warn_if_all_but_singular(analysis)
    return analysis


def analyse_logistic(predictors: Columns, response: Response, extras: Extras) -> Analysis:
    """Fit the log odds that the response, a column of zeros and ones, is 1."""
    if extras.ridge or extras.components or extras.omit or extras.true_standardized:
        raise ByhandError("ridge, components and bias are for least squares, not a logistic fit.")
    analysis, givens = _started(predictors, response, extras)
    analysis = replace(analysis, model="logistic")
    centred = Key(resolve(sheet_steps("standardize"), givens, ["cross_products"]), givens)
    _refuse_singular(list(predictors), centred["cross_products"])
    solver = Solver(analysis, extras, sheet_steps("logistic-data-set"), givens)
    key = solver.key(_LOGISTIC)
    if isinstance(first := key["coefficients"].cells.flat[0], Undefined):
        analysis.warnings.append(f"The coefficients are undefined: {first.reason}.")
        solver.report(key, _LOGISTIC[: _LOGISTIC.index("log_likelihood")])
    else:
        solver.report(key, _LOGISTIC)
        _warn_if_all_but_singular(analysis)
    return analysis


def _started(
    predictors: Columns, response: Response | None, extras: Extras
) -> tuple[Analysis, dict[str, Exact]]:
    """An analysis with nothing computed yet, and its data as exact numbers."""
    _check_count(len(predictors))
    x = read_exact(list(predictors.values())).arranged(lambda cells: cells.swapaxes(0, 1))
    if (cases := x.shape[0]) <= len(predictors):
        raise ByhandError(f"{cases} cases are too few for {len(predictors) + 1} coefficients.")
    analysis = Analysis(
        response[0] if response else None,
        list(predictors),
        omitted=extras.omit,
        cases=[str(case + 1) for case in range(cases)],
    )
    return analysis, {"x": x, "y": read_exact(response[1])} if response else {"x": x}


def analyse_correlations(
    predictors: Sequence[str],
    r_xx: Sequence[Sequence[str]],
    response: Response | None,
    extras: Extras,
    cases: int | None = None,
) -> Analysis:
    """Analyse a correlation matrix. With the number of `cases`, F and adjusted R² follow too."""
    _check_count(len(predictors))
    givens = {"r_xx": read_exact(r_xx)}
    if response:
        givens["r_xy"] = read_exact(response[1])
    if cases is not None:
        if cases <= len(predictors) + 1:
            raise ByhandError(f"{cases} cases are too few for {len(predictors) + 1} coefficients.")
        givens["n"] = read_exact(str(cases))
    analysis = Analysis(response[0] if response else None, list(predictors), omitted=extras.omit)
    fit = ("r_squared", "df_model", "df_residual", "f_ratio", "f_p_value", "adj_r_squared")
    fit = fit if cases else fit[:1]
    solver = Solver(analysis, extras, sheet_steps("fit", "shrinkage"), givens)
    solver.report_least_squares(solver.least_squares_key(fit), fit)
    if sign(analysis.values["eigenvalues"][-1]) < 0:
        analysis.warnings.append("No data can have these correlations: an eigenvalue is negative.")
    elif response and float(analysis.values["r_squared"][()]) > 1:
        analysis.warnings.append("No data can have these correlations: R² comes out above 1.")
    return analysis


def analyse_eigenvalues(eigenvalues: Sequence[str], extras: Extras) -> Analysis:
    """Describe collinearity from the eigenvalues of a correlation matrix, in any order."""
    _check_count(len(eigenvalues))
    values = read_exact(list(eigenvalues))
    if (values.floats() < 0).any():
        raise ByhandError("a correlation matrix has no negative eigenvalue.")
    givens = {"eigenvalues": Exact(np.sort(values.cells, axis=0)[::-1])}
    analysis = Analysis(None, [])
    solver = Solver(analysis, extras, sheet_steps("eigenvalues"), givens)
    names = ["eigenvalue_sum", *COLLINEARITY]
    solver.report(solver.key(names), names)
    if abs(float(analysis.values["eigenvalue_sum"][()]) / len(eigenvalues) - 1) > 0.02:
        analysis.warnings.append(
            f"A correlation matrix's {len(eigenvalues)} eigenvalues would add up to "
            f"{len(eigenvalues)}, and these do not. Is one missing?"
        )
    return analysis


def _check_count(predictors: int) -> None:
    if not 1 <= predictors <= MAX_PREDICTORS:
        raise ByhandError(f"there must be 1 to {MAX_PREDICTORS} predictors, not {predictors}.")


def _refuse_singular(names: list[str], products: Exact) -> None:
    if FUNCTIONS["det"](products).cells[0] != 0:
        return
    for last, name in enumerate(names):
        leading = products.arranged(lambda cells, size=last + 1: cells[:size, :size])
        if FUNCTIONS["det"](leading).cells[0] == 0:
            constant = products.cells[last, last, 0] == 0
            cause = (
                "is constant" if constant else f"is an exact combination of {listed(names[:last])}"
            )
            raise ByhandError(f"'{name}' {cause}, so the slopes are not unique. Leave it out.")


def _warn_if_all_but_singular(analysis: Analysis) -> None:
    """Shares that add up to 1 are saved to 15 digits, and so miss being refused as singular."""
    inflated = zip(analysis.predictors, analysis.values["vif"], strict=True)
    if names := [f"'{name}'" for name, vif in inflated if float(vif) > _GREATEST_VIF]:
        analysis.warnings.append(
            f"{listed(names)} are collinear but for their last digits. If those digits are only "
            "rounding, the coefficients mean nothing; leave one of these columns out."
        )
