"""The exercises on multiple regression, against statsmodels and scipy."""

import numpy as np
from pytest import approx
from scipy import stats
from statsmodels.api import OLS, datasets

from .samples import ols, unit_columns


def fit_with_sums(n, given):
    first, second, noise = unit_columns(3, np.ones(n))
    y = np.sqrt(given["ss_model"]) * first + np.sqrt(given["ss_residual"]) * noise
    return ols(y, first, second)


def test_normal_equations(class_of):
    for given, key in class_of("normal-equations", 8).variants():
        fit = ols(given["y"], given["x_1"], given["x_2"])
        inverse = fit.normalized_cov_params
        assert np.array(given["cofactors"]) / given["divisor"] == approx(inverse)
        assert np.linalg.inv(key["xtx"]) == approx(inverse)
        assert inverse @ key["xty"] == approx(fit.params)
        assert key["coefficients"] == approx(fit.params)
        assert key["first_residual"] == approx(fit.resid[0])


def test_contrast_of_slopes(class_of):
    for given, key in class_of("contrast-of-slopes", 8).variants():
        *columns, noise = unit_columns(4, np.ones(given["n"]))
        design = np.column_stack(columns) @ np.linalg.inv(np.linalg.cholesky(given["covariance"]))
        fit = OLS(design @ given["coefficients"] + np.sqrt(given["n"] - 3) * noise, design).fit()
        test = fit.t_test([0, 1, -1])
        assert key["se"] == approx(fit.bse)
        assert key["estimate"] == approx(test.effect.item())
        assert key["estimate_se"] == approx(test.sd.item())
        assert key["interval"] == approx(test.conf_int()[0])
        assert key["differ"].startswith("either") == (test.pvalue > 0.05)


def test_standardized_slopes(class_of):
    for given, key in class_of("standardized-slopes", 8).variants():
        *columns, noise = unit_columns(4, np.ones(21)) * np.sqrt(20)
        x = np.column_stack(columns) * given["sd_x"]
        fitted = x @ given["slopes"]
        y = fitted + np.sqrt(given["sd_y"] ** 2 - stats.tvar(fitted)) * noise
        assert key["standardized"] == approx(ols(stats.zscore(y), stats.zscore(x)).params[1:])
        moved = [1, 0, given["moved"] * given["sd_x"][1], 0]
        assert key["raw_change"] == approx(ols(y, x).predict(moved)[0])


def test_spss_output(class_of):
    for given, key in class_of("spss-output", 8).variants():
        fit = fit_with_sums(key["n"], given)
        assert fit.df_model + fit.df_resid == given["df_total"]
        assert key["r_squared"] == approx(fit.rsquared)
        assert key["residual_sd"] == approx(np.sqrt(fit.scale))
        assert key["f_ratio"] == approx(fit.fvalue)
        assert key["prediction"] == approx(
            given["intercept"] + np.dot(given["slopes"], given["x_new"])
        )
        p = 2 * stats.t.sf(np.abs(given["slopes"]) / given["errors"][1:], fit.df_resid)
        assert key["significant"].startswith(["Neither", "Only", "Both"][sum(p < 0.05)])


def test_stata_output(class_of):
    for given, key in class_of("stata-output", 8).variants():
        fit = fit_with_sums(given["n"], given)
        assert key["residual_sd"] == approx(np.sqrt(fit.scale))
        assert key["adj_r_squared"] == approx(fit.rsquared_adj)
        first = stats.t.interval(0.95, fit.df_resid, given["estimate"], given["estimate_se"])
        second = stats.t.interval(0.95, fit.df_resid, given["slope_2"], key["se_2"])
        # The sheet prints the critical value to three decimals.
        assert key["interval"] == approx(first, abs=5e-4)
        assert [given["lower"], given["upper"]] == approx(second, abs=5e-4)


def test_state_crime(class_of):
    states = datasets.statecrime.load_pandas().data.rename(index=str.strip)
    for given, key in class_of("state-crime", 8).variants():
        own = states.loc[given["state"]]
        fit = ols(own.violent.to_numpy(), own.poverty, own.urban)
        z = own.apply(stats.zscore)
        assert key["coefficients"] == approx(fit.params)
        assert key["r_squared"] == approx(fit.rsquared)
        assert key["poverty_interval"] == approx(fit.conf_int(1 - given["level"])[1])
        assert key["poverty_standardized"] == approx(
            ols(z.violent.to_numpy(), z.poverty, z.urban).params[1]
        )
        assert key["slope_alone"] == approx(ols(own.violent.to_numpy(), own.poverty).params[1])
