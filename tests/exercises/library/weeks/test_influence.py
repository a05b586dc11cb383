"""The exercises on leverage and influence, against statsmodels and real refits."""

import numpy as np
import pytest
from pytest import approx
from statsmodels.api import OLS, add_constant


def both_fits(x, y, case, story=1):
    design = add_constant(x)
    rest = OLS(np.delete(y, case - 1), np.delete(design, case - 1, axis=0))
    return OLS(y, design).fit(), rest.fit()


def test_hat_two_predictors(variants):
    for given, key in variants("hat-two-predictors"):
        x = np.column_stack([given["x1"], given["x2"]])
        hat = OLS(np.arange(len(x)), add_constant(x)).fit().get_influence().hat_matrix_diag
        products = np.cov(x.T) * (len(x) - 1)
        assert np.array(key["cross_products"]) == approx(products)
        assert np.array(key["cross_inverse"]) == approx(np.linalg.inv(products))
        assert key["hat"] == approx(hat)
        assert key["high_leverage"] == f"Case {hat.argmax() + 1}"
        assert hat.argmax() not in {*x.argmax(axis=0), *x.argmin(axis=0)}


def test_dfbetas_refit(variants):
    for given, key in variants("dfbetas-refit"):
        full, rest = both_fits(**given)
        assert given["x"][given["case"] - 1] == max(given["x"])
        assert key == approx(
            {
                "slope": full.params[1],
                "sxx_rest": 1 / rest.normalized_cov_params[1, 1],
                "slope_rest": rest.params[1],
                "ms_deleted": rest.mse_resid,
                "slope_se_rest": rest.bse[1],
                "dfbetas_deleted_se": (full.params[1] - rest.params[1]) / rest.bse[1],
            }
        )


@pytest.mark.parametrize("case", [1, 5, 9])
def test_dfbetas_refit_takes_any_case_of_fixed_data(issued, case):
    given = {
        "x": [-2, 3, 3, 6, 6, 6, 9, 9, 15],
        "y": [2, 3, 6, 4.5, 7, 12, 5.5, 8, 2],
        "case": case,
    }
    work = issued(f"exercises: [{{use: dfbetas-refit, given: {given}}}]")
    full, rest = both_fits(**given)
    expected = (full.params[1] - rest.params[1]) / rest.bse[1]
    assert work.key()["parts"]["dfbetas_deleted_se"]["value"] == approx(expected)


def test_each_dfbetas_exercise_names_the_other_denominator(issued):
    work = issued("exercises: [dfbetas-refit]")
    given = work.key()["given"]
    in_r = both_fits(**given)[0].get_influence().dfbetas[given["case"] - 1, 1]
    mark = work.marks(dfbetas_deleted_se=f"{in_r:.4f}")["dfbetas_deleted_se"]
    assert mark.verdict == "mistake"
    assert "all the cases" in mark.feedback

    work = issued("exercises: [dfbetas-from-output]")
    given = work.key()["given"]
    by_refit = (given["slope"] - given["slope_rest"]) / given["slope_se_rest"]
    mark = work.marks(dfbetas=f"{by_refit:.4f}")["dfbetas"]
    assert mark.verdict == "mistake"
    assert "refit's own standard error" in mark.feedback


def test_dfbetas_from_output(variants):
    verdicts = set()
    for given, key in variants("dfbetas-from-output"):
        change, n = given["slope"] - given["slope_rest"], given["n"]
        unscaled_se = given["slope_se"] / given["residual_sd"]
        dfbetas = change / (given["sd_rest"] * unscaled_se)
        verdicts.add(verdict := key.pop("flagged"))
        assert key == approx({"sxx": unscaled_se**-2, "slope_change": change, "dfbetas": dfbetas})
        direction = "steeper" if dfbetas > 0 else "flatter"
        assert verdict.endswith(direction if abs(dfbetas) > 2 / n**0.5 else "within the cutoff")

        # The two rows could come from real data: the h and t that they imply give this DFBETAS.
        h = 1 - (n - 1) / n * (unscaled_se * given["sd_rest"] / given["slope_se_rest"]) ** 2
        t_squared = (n - 2) * (given["residual_sd"] / given["sd_rest"]) ** 2 - (n - 3)
        assert dfbetas**2 == approx(t_squared * (h - 1 / n) / (1 - h), abs=0.08)
    assert len(verdicts) == 3


def data_with(n, k, ms_residual, leverage, residual, story=1):
    """A design and response whose first case has this leverage and residual."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(n, k))
    x[1:] -= x[1:].mean(axis=0)
    x[0] = 0
    distance = leverage / (1 - leverage) - 1 / (n - 1)
    x[0, 0] = np.sqrt(distance / np.linalg.inv(x.T @ x)[0, 0])
    design = add_constant(x)
    first = np.eye(n)[0]
    along = OLS(first, design).fit().resid * residual / (1 - leverage)
    across = OLS(rng.normal(size=n), np.column_stack([design, first])).fit().resid
    left = ms_residual * (n - k - 1) - along @ along
    return along + across * np.sqrt(left / (across @ across)), design


def test_cooks_from_summary(variants):
    for given, key in variants("cooks-from-summary"):
        fit = OLS(*data_with(**given)).fit()
        influence = fit.get_influence()
        distance = influence.cooks_distance[0][0]
        assert influence.hat_matrix_diag[0] == approx(given["leverage"])
        assert key.pop("influential").startswith("Yes" if distance > 1 else "No")
        assert key == approx(
            {
                "p": len(fit.params),
                "rstandard": influence.resid_studentized_internal[0],
                "cooks_d": distance,
            }
        )


def test_influential_case(variants):
    for given, key in variants("influential-case"):
        fit = OLS(given["y"], add_constant(given["x"])).fit()
        influence = fit.get_influence()
        hat, distances = influence.hat_matrix_diag, influence.cooks_distance[0]
        assert given["residual"] == approx(fit.resid, abs=0.0051)
        assert given["leverage"] == approx(hat, abs=0.00051)
        assert given["ms_residual"] == approx(fit.mse_resid, abs=0.07)
        rows = [case - 1 for case in given["suspects"]]
        assert rows == sorted([abs(fit.resid).argmax(), hat.argmax(), distances.argmax()])
        # The key follows the printed, rounded values.
        assert key["suspect_d"] == approx(distances[rows], rel=0.03)
        assert key["most_influential"] == f"Case {distances.argmax() + 1}"


def test_case_diagnostics(variants):
    for given, key in variants("case-diagnostics"):
        fit = OLS(given["y"], add_constant(list(zip(given["x1"], given["x2"], strict=True)))).fit()
        influence, row = fit.get_influence(), given["case"] - 1
        assert key["case_leverage"] == approx(influence.hat_matrix_diag[row])
        assert key["case_residual"] == approx(fit.resid[row])
        assert key["case_rstudent"] == approx(influence.resid_studentized_external[row])
        assert key["case_dffits"] == approx(influence.dffits[0][row])
        assert key["case_cooks_d"] == approx(influence.cooks_distance[0][row])


def test_interpret_influence(variants):
    descriptions = {
        (True, True): "High leverage, and an outlier",
        (True, False): "High leverage, but not an outlier",
        (False, True): "An outlier, but without high leverage",
        (False, False): "Neither high leverage nor an outlier",
    }
    seen = set()
    for given, key in variants("interpret-influence"):
        seen.add(kind := (given["leverage"] > 4 / given["n"], abs(given["rstudent"]) > 2))
        assert key["description"] == descriptions[kind]
        assert key["direction"] == ("It would fall" if given["dfbetas"] > 0 else "It would rise")
        assert key["leverage_meaning"].startswith("Nothing")
    assert len(seen) == 4


def test_the_influence_set_shows_both_denominators_on_the_same_data(class_of):
    influence = class_of("influence", 4)
    assert influence.decimals == {4, 5}
    pairs = zip(
        influence.variants("dfbetas-refit"), influence.variants("dfbetas-in-r"), strict=True
    )
    for (given, by_refit), (shared, in_r) in pairs:
        full, rest = both_fits(**given)
        assert shared == given
        assert in_r["dfbetas"] == approx(full.get_influence().dfbetas[given["case"] - 1, 1])
        assert by_refit["dfbetas_deleted_se"] == approx(
            (full.params[1] - rest.params[1]) / rest.bse[1]
        )
