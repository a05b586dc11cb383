"""Reading an analysis's statistics from the formula sheets."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..errors import ByhandError, listed
from ..exact.arrays import Exact
from ..exact.deferred import as_floats
from ..exact.key import Key
from ..language.value import Array
from ..steps.formula_sheets import sheet_steps
from ..steps.graph import computable, resolve
from ..steps.step import Step
from ..worked.numbers import Numerals
from ..worked.steps import worked_steps
from .results import MANY_CASES, Analysis, Extras

COLLINEARITY = (
    *("means", "sd_population", "z_scores", "r_xx", "r_xy", "determinant", "r_xx_inverse", "vif"),
    *("ols", "eigenvalues", "eigenvectors", "variance_share", "condition_number"),
    *("condition_indices", "sum_of_vifs"),
)
_REUSED = (
    *("means", "sd_population", "y_mean", "y_sd", "r_xx", "r_xy", "ols", "eigenvalues"),
    *("eigenvectors", "ridge", "ridge_bias"),
)
_REDUCED = ("r_reduced", "r_reduced_pseudoinverse", "pcr_bias")
_CASE_ERROR = 1e-10
_REPORTED_AS = {"r_xx": "correlation_matrix", "ols": "standardized_coefficients"}


def read_exact(texts: Any) -> Exact:
    try:
        return Exact.read(np.array(texts, dtype=object)[..., None])
    except (ValueError, TypeError, ZeroDivisionError):
        raise ByhandError("every value must be a number, and every column of one length.") from None


class Solver:
    def __init__(
        self,
        analysis: Analysis,
        extras: Extras,
        steps: Mapping[str, Step],
        givens: dict[str, Exact],
    ) -> None:
        self.analysis, self.extras, self.steps, self.known = analysis, extras, steps, givens
        self.count = len(analysis.predictors)
        for name, texts in (
            ("deltas", extras.ridge),
            ("true_standardized", extras.true_standardized),
        ):
            if texts:
                givens[name] = read_exact(list(texts))
        if extras.ridge and (givens["deltas"].floats() < 0).any():
            raise ByhandError("a ridge constant cannot be negative.")
        if len(extras.true_standardized) not in (0, self.count):
            raise ByhandError(f"give one true coefficient for each of the {self.count} predictors.")
        if not all(1 <= kept <= self.count for kept in extras.components):
            raise ByhandError(f"the number of components kept must be from 1 to {self.count}.")
        if (extras.ridge or extras.components or extras.omit) and not analysis.response:
            raise ByhandError("ridge, components and omitted-variable bias need a response.")

    def key(self, wanted: Sequence[str], **more: Exact) -> Key:
        """The key to those of the wanted steps that the inputs allow, with their working."""
        givens = {**self.known, **more}
        possible = computable(self.steps, givens)
        wanted = [name for name in wanted if name in possible]
        key = Key(resolve(self.steps, givens, wanted), givens, traced=self.extras.steps)
        if self.extras.steps:
            self.analysis.working.extend(worked_steps(key, wanted, Numerals(4, batch=1))[0])
        return key

    def solved(self, names: Sequence[str], **more: Exact) -> dict[str, Exact]:
        key = self.key(names, **more)
        return {name: key[name] for name in names if name in key.graph}

    def report(self, key: Key, names: Sequence[str]) -> None:
        """Add the named steps to the analysis, as far as the key has them."""
        for name in (name for name in names if name in key.graph):
            value = key[name]
            is_many = max(value.shape, default=0) > MANY_CASES
            cells = as_floats(value, _CASE_ERROR)[..., 0] if is_many else value.variant(0)
            self.analysis.values[_REPORTED_AS.get(name, name)] = cells

    def least_squares_key(self, fit: Sequence[str]) -> Key:
        return self.key([*fit, *COLLINEARITY, "y_mean", "y_sd", "ridge", "ridge_bias"])

    def report_least_squares(self, key: Key, fit: Sequence[str]) -> None:
        values = self.analysis.values
        self.report(key, [*fit, *COLLINEARITY])
        main = {name: key[name] for name in _REUSED if name in key.graph}
        self.known.update(main)
        for row, delta in enumerate(self.extras.ridge):
            entry = self.estimator(Exact(main["ridge"].cells[row]))
            if "ridge_bias" in main:
                entry["bias"] = main["ridge_bias"].variant(0)[row]
            values.setdefault("ridge", {})[delta] = entry
        self.add_components()
        if self.extras.omit:
            self.add_omitted_bias()

    def estimator(self, standardized: Exact) -> dict[str, Array]:
        entry = {"standardized": standardized.variant(0)}
        if raw := self.solved(["raw_slopes", "raw_intercept"], standardized=standardized):
            entry["unstandardized"] = np.append(raw["raw_intercept"].cells, raw["raw_slopes"].cells)
        return entry

    def add_components(self) -> None:
        """The top-level reduced matrices drop the last component, unless others are asked for."""
        asked, values = self.extras.components, self.analysis.values
        reducing = [kept for kept in asked if kept < self.count]
        usual = max(reducing, default=self.count - 1)
        for kept in dict.fromkeys([*asked, usual] if usual else asked):
            names = (*_REDUCED, "pcr") if kept in asked else _REDUCED
            found = self.solved(names, kept=read_exact(str(kept)))
            matrices = {name: found[name].variant(0) for name in _REDUCED if name in found}
            if kept in asked:
                entry = self.estimator(found["pcr"])
                entry |= {name.removeprefix("pcr_"): cells for name, cells in matrices.items()}
                values.setdefault("pcr", {})[str(kept)] = entry
            if kept == usual:
                values.update(matrices)

    def add_omitted_bias(self) -> None:
        """The other coefficients without some predictors, taking the full fit as true."""
        names = list(self.analysis.predictors)
        if unknown := [name for name in self.extras.omit if name not in names]:
            raise ByhandError(f"'{unknown[0]}' is not one of the predictors, {listed(names)}.")
        out = np.isin(names, list(self.extras.omit))
        if out.all():
            raise ByhandError("at least one predictor must stay in the model.")
        r_xx, beta = self.known["r_xx"].cells[~out], self.known["ols"].cells
        self.steps, self.known = sheet_steps("omitted"), {"r_xx": Exact(r_xx[:, ~out])}
        found = self.solved(
            ["bias", "expected_coefficients"],
            r_included_omitted=Exact(r_xx[:, out]),
            beta_included=Exact(beta[~out]),
            beta_omitted=Exact(beta[out]),
        )
        self.analysis.values.update({name: value.variant(0) for name, value in found.items()})
