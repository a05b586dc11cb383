"""The exercises on model fit, against statsmodels and scipy."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from statsmodels.api import OLS, add_constant
from statsmodels.formula.api import ols


def fit_with(n, k, r_squared, ss_total=1.0):
    """A real fit, to data built to have these summary figures."""
    columns = add_constant(np.random.default_rng(0).normal(size=(n, k + 1)))
    basis = np.linalg.qr(columns)[0]
    y = np.sqrt(ss_total) * basis[:, [1, -1]] @ np.sqrt([r_squared, 1 - r_squared])
    return OLS(y, basis[:, :-1] * np.sqrt(n)).fit()


def test_fit_chain(variants):
    for given, key in variants("fit-chain"):
        fit = OLS(given["y"], add_constant(given["x"])).fit()
        assert key == approx(
            {
                "intercept": fit.params[0],
                "slope": fit.params[1],
                "ss_total": fit.centered_tss,
                "ss_residual": fit.ssr,
                "ss_model": fit.ess,
                "ms_residual": fit.mse_resid,
                "f_ratio": fit.fvalue,
                "r_squared": fit.rsquared,
                "adj_r_squared": fit.rsquared_adj,
            }
        )
        assert 10 * key["slope"] == approx(round(10 * key["slope"]))


def test_anova_table(variants):
    for given, key in variants("anova-table"):
        fit = fit_with(key["n"], given["df_model"], key["r_squared"], given["ss_total"])
        assert fit.mse_resid == approx(given["ms_residual"])
        assert key == approx(
            {
                "n": given["df_total"] + 1,
                "df_residual": fit.df_resid,
                "ss_residual": fit.ssr,
                "ss_model": fit.ess,
                "ms_model": fit.mse_model,
                "f_ratio": fit.fvalue,
                "r_squared": fit.rsquared,
            }
        )


def test_f_from_r_squared(variants):
    for given, key in variants("f-from-r-squared"):
        fit = fit_with(given["n"], given["k"], given["r_squared"])
        assert key.pop("decision").startswith("Reject" if fit.f_pvalue < 0.05 else "Do not")
        assert key == approx(
            {"df_model": fit.df_model, "df_residual": fit.df_resid, "f_ratio": fit.fvalue}
        )


def test_regression_summary(variants):
    for given, key in variants("regression-summary"):
        fit = fit_with(key["n"], 2, given["r_squared"])
        estimates = [given[name] for name in ("intercept", "slope_1", "slope_2")]
        assert key == approx(
            {
                "n": given["df_residual"] + 3,
                "t_distance": given["slope_2"] / given["se_2"],
                "ms_residual": given["residual_sd"] ** 2,
                "adj_r_squared": fit.rsquared_adj,
                "f_ratio": fit.fvalue,
                "prediction": np.dot(estimates, [1, given["area"], given["distance"]]),
            }
        )
        # In real output, the sum of squares of two predictors is at least that of either one.
        largest_t = max(given["slope_1"] / given["se_1"], -key["t_distance"])
        assert 2 * key["f_ratio"] > 0.99 * largest_t**2


def test_compare_models(variants):
    verdicts = set()
    for given, key in variants("compare-models", 30):
        n, total = given["n"], given["ss_total"]
        full = fit_with(n, given["k"], 1 - given["ss_residual"] / total, total)
        reduced = fit_with(n, given["k_reduced"], 1 - given["ss_reduced"] / total, total)
        f_change, p_value, added = full.compare_f_test(reduced)
        verdicts.add(verdict := key.pop("verdict"))
        assert ("full model" in verdict) == (full.rsquared_adj > reduced.rsquared_adj)
        assert ("are significant" in verdict) == (p_value < 0.05)
        assert key == approx(
            {
                "df_residual": full.df_resid,
                "adj_r_squared_reduced": reduced.rsquared_adj,
                "adj_r_squared": full.rsquared_adj,
                "df_added": added,
                "f_change": f_change,
            }
        )
    assert len(verdicts) == 3


def test_f_test(variants):
    for given, key in variants("f-test"):
        degrees = given["k"], given["n"] - given["k"] - 1
        p_value = stats.f.sf(given["f_ratio"], *degrees)
        assert (key["df_model"], key["df_residual"]) == degrees
        assert key["f_p_value"] == approx(p_value)
        assert key["decision"].startswith("Reject" if p_value < given["alpha"] else "Do not")
        assert key["null_hypothesis"] == "Every slope is zero in the population"
        assert key["alternative"].startswith("At least one slope is not zero")


def test_interpret_fit_prints_figures_that_agree(variants):
    for given, key in variants("interpret-fit"):
        fit = fit_with(given["n"], given["k"], given["r_squared"])
        assert given["adj_r_squared"] == approx(fit.rsquared_adj, abs=0.00051)
        assert given["f_ratio"] == approx(fit.fvalue, abs=0.0051)
        assert given["f_p_value"] == approx(fit.f_pvalue, rel=0.02, abs=0.0001)
        assert fit.f_pvalue < 0.05
        assert key["f_meaning"].startswith("At least one")
        assert "% of the variation" in key["report"]


@pytest.mark.parametrize(
    ("name", "part", "wrong", "lesson"),
    [
        ("anova-table", "n", lambda g: g["df_total"], "one fewer than the cases"),
        ("regression-summary", "ms_residual", lambda g: g["residual_sd"], "its square"),
        ("compare-models", "df_added", lambda g: g["k"], "added ones alone"),
        (
            "f-from-r-squared",
            "f_ratio",
            lambda g: g["r_squared"] / (1 - g["r_squared"]),
            "degrees of freedom",
        ),
        (
            "f-test",
            "alternative",
            lambda g: "Every slope differs from zero in the population",
            "too much",
        ),
    ],
)
def test_a_known_mistake_is_named(issued, name, part, wrong, lesson):
    work = issued(f"exercises: [{name}]")
    mark = work.marks(**{part: str(wrong(work.key()["given"]))})[part]
    assert mark.score == 0
    assert lesson in mark.feedback


def test_software_regression_is_marked_on_the_file_that_the_student_gets(byhand, tmp_path):
    run = byhand("generate", "software-regression", "--variants", 3, "--out", "hw", "--secret", "a")
    assert (run.status, run.err) == (0, "")
    for student, entry in byhand("key", "hw", "--json").json()["students"].items():
        cars = pd.read_csv(tmp_path / "hw" / "students" / student / "software-regression.csv")
        fit = ols("price ~ age + mileage + power", cars).fit()
        distances = fit.get_influence().cooks_distance[0]
        key = {name: part["value"] for name, part in entry["software-regression"]["parts"].items()}
        assert len(cars) == 60
        assert key.pop("coefficients") == approx(list(fit.params))
        assert key == approx(
            {
                "residual_sd": fit.mse_resid**0.5,
                "r_squared": fit.rsquared,
                "f_ratio": fit.fvalue,
                "top_case": distances.argmax() + 1,
                "top_distance": distances.max(),
            }
        )


SAMPLED = """
title: Trees
uses: [line]
by: software
data: trees.csv
draw:
  rows: distinct(25, 1, len(girth))
given:
  x: girth[rows]
  y: volume[rows]
text: Regress $y$ on $x$. {{ file(x, y) }}
ask: [slope, r_squared]
"""


def test_each_student_gets_a_sample_of_an_instructors_file(byhand, write, tmp_path):
    girth = np.arange(100, 300) / 10
    volume = np.round(2 * girth + np.random.default_rng(1).normal(0, 6, len(girth)), 1)
    write("trees.csv", pd.DataFrame({"girth": girth, "volume": volume}).to_csv(index=False))
    write("trees.yaml", SAMPLED)
    assert (
        byhand("generate", "trees.yaml", "--variants", 4, "--out", "hw", "--secret", "a").status
        == 0
    )
    samples = set()
    for student, entry in byhand("key", "hw", "--json").json()["students"].items():
        sample = pd.read_csv(tmp_path / "hw" / "students" / student / "trees.csv")
        rows = frozenset(sample.itertuples(index=False, name=None))
        assert len(rows) == len(sample) == 25
        assert rows <= set(zip(girth, volume, strict=True))
        line, parts = stats.linregress(sample.x, sample.y), entry["trees"]["parts"]
        assert parts["slope"]["value"] == approx(line.slope)
        assert parts["r_squared"]["value"] == approx(line.rvalue**2)
        samples.add(rows)
    assert len(samples) == 4


def test_the_model_fit_set_is_issued_without_warnings(class_of):
    assert [len(student) for student in class_of("model-fit", 3).keys] == [7] * 3
