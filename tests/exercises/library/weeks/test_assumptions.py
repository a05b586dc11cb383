"""The exercises on checking assumptions agree with statsmodels and scipy."""

import numpy as np
from pytest import approx
from scipy import optimize, stats
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.stattools import durbin_watson
from statsmodels.tsa.stattools import acf

from .samples import ols, unit_columns


def test_the_panels_named_are_those_that_formal_tests_pick(class_of):
    for g, key in class_of("residual-plots", 8).variants():
        x = np.array(g["fitted"])
        panels = np.transpose(g["residuals"])[np.array(g["place"]) - 1]
        bend = [ols(e, x, x**2).f_pvalue for e in panels]
        funnel = [ols(abs(e), x).f_pvalue for e in panels]
        assert key["curved"] == "ABCD"[np.argmin(bend)]
        assert key["unequal"] == "ABCD"[np.argmin(funnel)]
        sound = "ABCD".index(key["sound"])
        assert min(bend[sound], funnel[sound]) > 0.05
        assert ols(panels[sound], x).outlier_test()[:, 2].min() > 0.05


def test_qq_plots(class_of):
    for g, key in class_of("qq-plots", 8).variants():
        for part, place in zip(["first", "second", "third"], g["place"], strict=True):
            e = np.transpose(g["residuals"])[place - 1]
            if abs(stats.skew(e)) > 0.8:
                shape = "right" if stats.skew(e) > 0 else "left"
            elif abs(stats.kurtosis(e)) > 0.8:
                shape = "heavy" if stats.kurtosis(e) > 0 else "light"
            else:
                shape = "normal"
            assert shape in key[part]
        assert key["score"] == approx(stats.norm.ppf((g["rank"] - 0.5) / g["n"]))


def squares_with(total, spread, n):
    """Squared residuals with this sum, and this sum of squares about their mean."""

    def squares(power):
        shape = np.linspace(0.01, 1, n) ** power
        return total * shape / shape.sum()

    return squares(optimize.brentq(lambda power: n * squares(power).var() - spread, 0, 50))


def test_breusch_pagan(class_of):
    for g, key in class_of("breusch-pagan", 8).variants():
        spread = g["aux_model"] + g["aux_residual"]
        squares = squares_with(g["ss_residual"], spread, g["n"])
        x = unit_columns(g["k"], squares)
        x[0] += (squares - squares.mean()) * np.sqrt(g["aux_model"] / g["aux_residual"] / spread)
        design = np.column_stack([np.ones(g["n"]), *x])
        statistic, p, *_ = het_breuschpagan(np.sqrt(squares), design)
        original = het_breuschpagan(np.sqrt(squares), design, robust=False)[0]
        assert key["aux_r_squared"] == approx(ols(squares, *x).rsquared)
        assert [key["koenker"], key["breusch_pagan"]] == approx([statistic, original])
        assert stats.chi2.sf(statistic, key["df_test"]) == approx(p)
        assert ("in doubt" in key["decision"]) == (p < 0.05)


def test_durbin_watson(class_of):
    for g, key in class_of("durbin-watson", 8).variants():
        e = g["residuals"]
        assert sum(e) == 0
        assert key["durbin_watson"] == approx(durbin_watson(e))
        assert key["lag_correlation"] == approx(acf(e)[1], abs=1e-9)
        assert ("positive" in key["decision"]) == (durbin_watson(e) < 0.879)


def test_outlier_test(class_of):
    for g, key in class_of("outlier-test", 8).variants():
        others, k = g["n"] - 1, g["k"]
        *x, error = unit_columns(k + 1, np.ones(others))
        y = g["predicted"] + np.sqrt(g["ms_deleted"] * (others - k - 1)) * error
        # The case lies just far enough out for its fitted mean to have the stated error.
        case = np.eye(k)[0] * np.sqrt(g["predicted_se"] ** 2 / g["ms_deleted"] - 1 / others)
        fit = ols([*y, g["observed"]], *np.column_stack([x, case]))
        t, _, corrected_p = fit.outlier_test()[-1]
        assert key["outlier_t"] == approx(t)
        assert key["df_deleted"] == fit.df_resid - 1
        tails = 2 * stats.t.sf(key["outlier_critical"], fit.df_resid - 1)
        assert g["n"] * tails == approx(g["alpha"])
        assert ("its record" in key["decision"]) == (corrected_p < g["alpha"])


def test_consumption_and_income(class_of):
    for g, key in class_of("consumption-and-income", 8).variants():
        levels = ols(g["consumption"], g["income"])
        changes = ols(np.diff(g["consumption"]), np.diff(g["income"]))
        assert [key["slope"], key["change_slope"]] == approx([levels.params[1], changes.params[1]])
        assert key["durbin_watson"] == approx(durbin_watson(levels.resid))
        assert key["change_d"] == approx(durbin_watson(changes.resid))
