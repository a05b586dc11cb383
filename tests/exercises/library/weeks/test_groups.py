"""The exercises on groups agree with statsmodels and scipy, on data that have their summaries."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm

from .samples import unit_columns


def cases(means, sizes, ss_residual=1):
    group = np.repeat(range(len(sizes)), sizes)
    (error,) = unit_columns(1, *np.eye(len(sizes))[group].T)
    return pd.DataFrame(
        {"group": group, "y": np.array(means)[group] + np.sqrt(ss_residual) * error}
    )


def with_reference(data, position):
    return ols(f"y ~ C(group, Treatment({position - 1}))", data).fit()


def test_dummy_coding(class_of):
    for g, key in class_of("dummy-coding", 8).variants():
        data = cases(g["means"], g["sizes"])
        fit = with_reference(data, g["reference"])
        assert [key["dummy_intercept"], *key["dummy_slopes"]] == approx(list(fit.params))
        data["second"] = np.arange(sum(g["sizes"])) % g["second_levels"]
        larger = ols("y ~ C(group) + C(second)", data).fit()
        assert (key["k"], key["df_residual"]) == (larger.df_model, larger.df_resid)


def test_changing_reference(class_of):
    for g, key in class_of("changing-reference", 8).variants():
        means = g["old_intercept"] + np.array([0, *g["old_slopes"]])
        data = cases(means, g["sizes"], g["residual_sd"] ** 2 * (sum(g["sizes"]) - 3))
        fit = with_reference(data, g["reference"])
        assert [key["dummy_intercept"], *key["dummy_slopes"]] == approx(list(fit.params))
        assert [key["gap_se"], key["gap_t"]] == approx([fit.bse.iloc[2], fit.tvalues.iloc[2]])


def test_effect_coding(class_of):
    for g, key in class_of("effect-coding", 8).variants():
        data = cases(key["means"], g["sizes"])
        fit = ols("y ~ C(group, Sum)", data).fit()
        assert list(fit.params) == approx([g["effect_intercept"], *g["effect_slopes"]])
        assert key["last_effect"] == approx(fit.fittedvalues.iloc[-1] - fit.params.iloc[0])
        assert key["y_mean"] == approx(data["y"].mean())
        assert key["dummy_slope"] == approx(with_reference(data, 4).params.iloc[g["asked"]])


def assert_one_way(g, key):
    group, y = np.array(g["group"]), np.array(g["y"])
    fit = ols("y ~ group", pd.DataFrame({"group": group, "y": y})).fit()
    samples = [y[group == level] for level in np.unique(group)]
    f, p = stats.f_oneway(*samples)
    assert key["means"] == approx([sample.mean() for sample in samples])
    assert [key["ss_between"], key["ss_within"], key["f_ratio"]] == approx([fit.ess, fit.ssr, f])
    assert ("not all equal" in key["decision"]) == (p < 0.05)


def test_one_way_anova(class_of):
    for g, key in class_of("one-way-anova", 8).variants():
        assert_one_way(g, key)


@pytest.mark.parametrize(
    "given",
    [
        {"group": list("aabbb"), "y": [1, 2, 4, 7, 9]},
        {"group": list("dcbadcbadce"), "y": [3.5, 8, 1, 4, 2.25, 9, 2, 6, 4, 7, 12]},
    ],
)
def test_one_way_anova_takes_any_groups(class_of, tmp_path, given):
    file = tmp_path / "fixed.yaml"
    file.write_text(f"exercises: [{{use: one-way-anova, given: {given}}}]")
    assert_one_way(given, class_of(str(file), 1).variants("one-way-anova")[0][1])


def test_two_way_anova(class_of):
    for g, key in class_of("two-way-anova", 8).variants():
        data = cases(np.ravel(g["cells"]), [g["per_cell"]] * 6, g["ss_residual"])
        data["row"], data["column"] = data["group"] // 3, data["group"] % 3
        fit = ols("y ~ C(row) * C(column)", data).fit()
        table = anova_lm(fit)
        sums = [key["ss_rows"], key["ss_columns"], key["ss_interaction"]]
        assert sums == approx(list(table["sum_sq"])[:3])
        assert key["f_interaction"] == approx(table["F"].iloc[2])
        assert key["decision"].startswith("Yes") == (table["PR(>F)"].iloc[2] < 0.05)
        assert key["product"] == approx(fit.params.iloc[4], abs=1e-9)


def test_adjusted_means(class_of):
    for g, key in class_of("adjusted-means", 8).variants():
        x, y = [], []
        for j, size in enumerate(g["sizes"]):
            along, error = unit_columns(2, np.ones(size))
            spread = np.sqrt(g["sxx_within"][j])
            x.extend(g["x_means"][j] + spread * along)
            y.extend(g["y_means"][j] + g["sxy_within"][j] / spread * along + error)
        data = pd.DataFrame({"x": x, "y": y, "group": np.repeat([0, 1, 2], g["sizes"])})
        fit = ols("y ~ C(group) + x", data).fit()
        assert [key["common_slope"], key["x_mean"]] == approx([fit.params["x"], np.mean(x)])
        at_mean = fit.predict(pd.DataFrame({"group": [0, 1, 2], "x": np.mean(x)}))
        assert key["adjusted_means"] == approx(list(at_mean))
        assert key["gap"] == approx(fit.params.iloc[1], abs=1e-9)
