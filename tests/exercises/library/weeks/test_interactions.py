"""The exercises on interactions and quadratics agree with statsmodels and scipy."""

import numpy as np
from pytest import approx
from scipy import optimize, stats
from statsmodels.api import OLS

from .samples import ols, unit_columns, with_cross_products


def test_separate_lines(class_of):
    for g, key in class_of("separate-lines", 8).variants():
        x, z = np.arange(g["n"]), np.arange(g["n"]) % 2
        y = np.dot(g["coefficients"], [x**0, x, z, x * z])
        first, second = (ols(y[z == side], x[z == side]).params for side in (0, 1))
        assert [key["second_intercept"], key["second_slope"]] == approx(second)
        assert key["gap"] == approx((second - first) @ [1, g["x_new"]])
        assert first @ [1, key["crossing"]] == approx(second @ [1, key["crossing"]])
        t = (second[1] - first[1]) / g["se"][3]
        assert key["slope_t"] == approx(t)
        assert key["decision"].startswith("Yes") == (stats.t.sf(abs(t), g["n"] - 4) < 0.025)


def assert_simple_slopes(g, key):
    design = with_cross_products(np.linalg.inv(g["covariance"]), 20).T
    (error,) = unit_columns(1, *design.T)
    fit = OLS(design @ g["coefficients"] + np.sqrt(20 - 4) * error, design).fit()
    test = fit.t_test([[0, 1, 0, z] for z in g["z"]])
    assert np.ravel(key["simple_slopes"]) == approx(np.ravel(test.effect))
    assert np.ravel(key["simple_se"]) == approx(np.ravel(test.sd))
    assert ("not" in key["finding"]) == (abs(np.ravel(test.tvalue)[-1]) < 1.96)


def test_simple_slopes(class_of):
    for g, key in class_of("simple-slopes", 8).variants():
        assert_simple_slopes(g, key)


def test_simple_slopes_takes_any_values_of_the_moderator(class_of, tmp_path):
    for number, z in enumerate([[-1, 0, 1], [2.5], [-2, -1, 1, 2, 30]]):
        given = {
            "coefficients": [2, 0.5, -1, 0.3],
            "covariance": [
                [1, 0, 0, 0],
                [0, 0.04, 0, -0.005],
                [0, 0, 0.2, 0],
                [0, -0.005, 0, 0.01],
            ],
            "z": z,
        }
        file = tmp_path / f"fixed-{number}.yaml"
        file.write_text(f"exercises: [{{use: simple-slopes, given: {given}}}]")
        assert_simple_slopes(given, class_of(str(file), 1).variants("simple-slopes")[0][1])


def test_centring(class_of):
    u, v = unit_columns(2, np.ones(12))
    for g, key in class_of("centring", 8).variants():
        x, z = u + g["x_mean"], v + g["z_mean"]
        fit = ols(np.dot(g["coefficients"], [x**0, x, z, x * z]), u, v, u * v)
        centred = [key["centred_intercept"], key["centred_x"], key["centred_z"]]
        assert [*centred, g["coefficients"][3]] == approx(fit.params)


def test_turning_point(class_of):
    for g, key in class_of("turning-point", 8).variants():
        curve = np.polynomial.Polynomial([g["b_0"], g["b_1"], g["b_2"]])
        turn = optimize.brentq(curve.deriv(), 0, 100)
        assert key["local_slope"] == approx(curve.deriv()(g["x_new"]))
        assert [key["turning_point"], key["turning_value"]] == approx([turn, curve(turn)])
        assert key["shape"].startswith("It rises") == (curve(3) > curve(2))
        assert ("throughout" in key["shape"]) == (turn > g["greatest"])


def test_the_signs_judged_by_eye_are_those_of_the_fit(class_of):
    for g, key in class_of("interaction-by-eye", 8).variants():
        x, z = np.array(g["x"]), np.array(g["z"])
        signs = np.sign(np.round(ols(g["y"], x, z, x * z).params[1:])).astype(int)
        words = [["Zero", "Positive", "Negative"][sign] for sign in signs]
        assert [key["of_x"], key["of_z"], key["of_product"]] == words
