"""The exercises on comparing models agree with statsmodels, on data that have their summaries."""

import numpy as np
from pytest import approx
from scipy import stats

from .samples import ols, unit_columns, with_cross_products


def test_extra_sums_of_squares(class_of):
    for g, key in class_of("extra-sums-of-squares", 8).variants():
        a, b, c, error = unit_columns(4, np.ones(g["n"]))
        left = [g[name] for name in ("ss_total", "ss_reduced", "ss_both", "ss_residual")]
        sizes = np.sqrt(-np.diff([*left, 0]))
        y = sizes @ [a, b, c, error]
        # The second predictor is turned away from the first until it explains as much as stated.
        turn = np.arctan2(sizes[1], sizes[0]) + np.arccos(
            np.sqrt(g["ss_total"] - g["ss_second"]) / np.hypot(*sizes[:2])
        )
        second = np.cos(turn) * a + np.sin(turn) * b
        reduced, full = ols(y, a), ols(y, a, second, c)
        f, p, _ = full.compare_f_test(reduced)
        assert key["second_alone"] == approx(ols(y, second).ess)
        assert key["second_after"] == approx(ols(y, a, second).ess - reduced.ess)
        assert key["ss_extra"] == approx(full.ess - reduced.ess)
        assert key["partial_r_squared"] == approx(ols(reduced.resid, a, second, c).rsquared)
        assert key["f_change"] == approx(f)
        assert ("at least one" in key["decision"]) == (p < 0.05)


def test_sequential_anova(class_of):
    for g, key in class_of("sequential-anova", 8).variants():
        a, b, c, error = unit_columns(4, np.ones(g["n"]))
        y = np.sqrt([*g["sequential"], g["ss_residual"]]) @ [a, b, c, error]
        x = np.array([a, a + 2 * b, a - b + c])
        reduced, full = ols(y, a), ols(y, *x)
        assert key["r_squared"] == approx(full.rsquared)
        assert key["ss_reduced"] == approx(reduced.ssr)
        assert key["f_alone"] == approx(reduced.fvalue)
        assert key["f_change"] == approx(full.compare_f_test(reduced)[0])
        assert key["last_t"] == approx(abs(full.tvalues[3]))
        order = [[1, 0, 2], [0, 2, 1], [2, 1, 0]][g["swapped"] - 1]
        again = np.diff([0, *(ols(y, *x[order[:count]]).ess for count in (1, 2, 3))])
        same = np.isclose(again, np.array(g["sequential"])[order]).sum()
        assert len(key["unchanged"]) == same + 1


def test_partial_correlation(class_of):
    for g, key in class_of("partial-correlation", 8).variants():
        a, b, c = g["r_y1"], g["r_y2"], g["r_12"]
        y, first, second = with_cross_products([[1, a, b], [a, 1, c], [b, c, 1]], g["n"])
        own, full = ols(second, first).resid, ols(y, first, second)
        assert key["partial"] == approx(stats.pearsonr(ols(y, first).resid, own)[0])
        assert key["semipartial"] == approx(stats.pearsonr(y, own)[0])
        assert key["r_squared"] == approx(full.rsquared)
        assert key["partial_t"] == approx(full.tvalues[2])


def test_added_variable_plot(class_of):
    for g, key in class_of("added-variable-plot", 8).variants():
        (first,) = unit_columns(1, g["e_x"], g["e_y"])
        y, second = 9 + 4 * first + g["e_y"], 2 - 7 * first + g["e_x"]
        full = ols(y, first, second)
        assert key["added_slope"] == approx(full.params[2])
        assert key["ss_reduced"] == approx(ols(y, first).ssr)
        assert key["ss_residual"] == approx(full.ssr)
        assert key["partial"] == approx(stats.pearsonr(g["e_x"], g["e_y"])[0])


def test_mediation(class_of):
    for g, key in class_of("mediation", 8).variants():
        x, own, error = unit_columns(3, np.ones(50))
        m = g["path_a"] * x + own
        y = g["direct"] * x + g["path_b"] * m + error
        total = ols(y, x).params[1]
        indirect = total - ols(y, x, m).params[1]
        se = abs(indirect) * np.hypot(g["se_a"] / g["path_a"], g["se_b"] / g["path_b"])
        names = ["total", "indirect", "share_mediated", "sobel_se", "sobel_z"]
        assert [key[n] for n in names] == approx(
            [total, indirect, indirect / total, se, indirect / se]
        )


def test_penguin_bills(class_of):
    for g, key in class_of("penguin-bills", 8).variants():
        depth, length, gentoo = g["depth"], g["length"], g["gentoo"]
        assert sum(gentoo) == 20
        assert key["crude"] == approx(ols(depth, length).params[1])
        assert [key["adjusted"], key["species_gap"]] == approx(
            ols(depth, length, gentoo).params[1:]
        )
        assert key["link"] == approx(ols(gentoo, length).params[1])
        assert key["species_gap"] < 0 < key["link"]
