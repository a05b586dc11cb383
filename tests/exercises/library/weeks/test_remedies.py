"""The exercises on logarithms, weights and robust errors, against statsmodels and scipy."""

import numpy as np
from pytest import approx
from scipy import stats
from statsmodels.api import OLS, WLS, add_constant

from .fixed_data import fixed_key


def percent(new, old):
    return 100 * (new / old - 1)


def test_log_response(class_of):
    for given, key in class_of("log-response", 8).variants():
        b = [given["intercept"], given["slope"], given["group_slope"]]
        start, later, other = np.exp(
            np.array([[1, 2, 0], [1, 2 + given["x_change"], 0], [1, 2, 1]]) @ b
        )
        assert key["percent_change"] == approx(percent(later, start))
        assert key["group_percent"] == approx(percent(other, start))
        assert key["reverse_percent"] == approx(percent(start, other))


def test_elasticity(class_of):
    for given, key in class_of("elasticity", 8).variants():
        logs = np.log(7 * np.array([1, 2, 1 + given["rise"] / 100]))
        y = np.exp(given["intercept"] + given["slope"] * logs)
        z = given["level_intercept"] + given["level_slope"] * logs
        assert key["doubling_factor"] == approx(y[1] / y[0])
        assert key["power_percent"] == approx(percent(y[2], y[0]))
        assert key["level_change"] == approx(z[2] - z[0])


def test_back_transforming(class_of):
    for given, key in class_of("back-transforming", 8).variants():
        centre = given["intercept"] + given["slope"] * given["x_new"]
        response = stats.lognorm(given["residual_sd"], scale=np.exp(centre))
        ends = stats.t.interval(0.95, given["n"] - 2, centre, given["prediction_se"])
        assert key["median_prediction"] == approx(response.median())
        assert key["mean_prediction"] == approx(response.mean())
        assert key["original_interval"] == approx(np.exp(ends), rel=1e-3)


def test_straightening_keys_the_plot_with_the_highest_correlation(class_of):
    for given, key in class_of("straightening", 12).variants():
        x, y = np.array(given["x"]), np.array(given["y"])
        fits = [stats.linregress(a, b) for a in (x, np.log(x)) for b in (y, np.log(y))]
        best = np.argmax([fit.rvalue for fit in fits])
        assert best + 1 == given["form"]
        across = np.log(given["x_new"]) if best >= 2 else given["x_new"]
        height = fits[best].intercept + fits[best].slope * across
        assert key["prediction"] == approx(np.exp(height) if best % 2 else height, rel=0.025)


def test_weighted_line(class_of):
    for given, key in class_of("weighted-line", 8).variants():
        fit = WLS(given["y"], add_constant(given["x"]), given["w"]).fit()
        assert [key["intercept"], key["slope"]] == approx(fit.params)
        assert key["x_mean"] == approx(np.average(given["x"], weights=given["w"]))
        assert key["sxx"] == approx(1 / fit.normalized_cov_params[1, 1])


def test_weighted_line_takes_fixed_data(issued):
    x, y, w = (
        [0.5, 2, 3, 4.5, 7, 8, 11],
        [2.1, 2.9, 5, 4.2, 9, 8.5, 15],
        [4, 2, 1, 1, 0.5, 0.25, 0.1],
    )
    key = fixed_key(issued, "weighted-line", x=x, y=y, w=w)
    assert [key["intercept"], key["slope"]] == approx(WLS(y, add_constant(x), w).fit().params)


def test_choosing_weights(class_of):
    for given, key in class_of("choosing-weights", 8).variants():
        m = np.array(given["m"])
        of_mean, of_total, of_scaled = (stats.norm(scale=s).var() for s in (m**-0.5, m**0.5, m))
        variance = [of_mean, of_total, of_scaled][int(given["story"]) - 1]
        assert key["others"] == approx(variance[0] / variance[1:])


def test_robust_standard_error(class_of):
    for given, key in class_of("robust-standard-error", 8).variants():
        x = np.array(given["x"])
        fit = OLS(given["slope"] * x + given["residuals"], add_constant(x)).fit()
        assert fit.resid == approx(given["residuals"], abs=1e-9)
        assert key["slope_se"] == approx(fit.bse[1])
        assert [key["hc0_se"], key["hc1_se"]] == approx([fit.HC0_se[1], fit.HC1_se[1]])


def test_doctor_visits(class_of):
    for given, key in class_of("doctor-visits", 8).variants():
        x = add_constant(np.column_stack([given["disease"], given["limited"]]))
        fit = OLS(given["visits"], x).fit()
        assert key["slopes"] == approx(fit.params[1:])
        assert key["usual_se"] == approx(fit.bse[1:])
        assert key["robust_se"] == approx(fit.HC3_se[1:])
        assert key["robust_t"] == approx(fit.get_robustcov_results("HC3").tvalues[1])
