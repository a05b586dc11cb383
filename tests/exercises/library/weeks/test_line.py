"""The exercises on the line and on inference for it, against statsmodels and scipy."""

import numpy as np
import pytest
from byhand.exercises import issue, key_json, load_set, numbered_students
from pytest import approx
from scipy import stats
from statsmodels.api import OLS, add_constant, datasets

from .samples import ols, unit_columns


@pytest.fixture
def drawn(class_of):
    return lambda name: class_of(name, 8).variants()


def line(x, y):
    return ols(y, x)


def data_with_line(n, x_mean, sxx, intercept, slope, residual_sd):
    along, across = unit_columns(2, np.ones(n))
    x = x_mean + np.sqrt(sxx) * along
    return x, intercept + slope * x + residual_sd * np.sqrt(n - 2) * across


def data_with_moments(n, means, sds, r):
    along, across = unit_columns(2, np.ones(n)) * np.sqrt(n - 1)
    return means[0] + sds[0] * along, means[1] + sds[1] * (r * along + np.sqrt(1 - r**2) * across)


def fit_from(given):
    names = ("n", "x_mean", "sxx", "intercept", "slope", "residual_sd")
    return line(*data_with_line(*(given[name] for name in names)))


def fit_with_error(df, prediction, mean_se, residual_sd):
    """A fit that has this fitted mean and standard error at x = 1."""
    n = df + 2
    sxx = 1 / ((mean_se / residual_sd) ** 2 - 1 / n)
    return line(*data_with_line(n, 0, sxx, prediction - 1, 1, residual_sd))


def agree(key, **expected):
    for part, value in expected.items():
        assert np.array(key[part]) == approx(np.array(value)), part


def test_covariance_and_correlation(drawn):
    for given, key in drawn("covariance-and-correlation"):
        x, y = given["x"], given["y"]
        agree(key, covariance=np.cov(x, y)[0, 1], sxy=np.cov(x, y)[0, 1] * (len(x) - 1))
        agree(key, sd_x=stats.tstd(x), sd_y=stats.tstd(y), correlation=stats.pearsonr(x, y)[0])
        largest = np.argmax(abs(stats.zscore(x) * stats.zscore(y)))
        assert key["weightiest"] == f"Case {largest + 1}"


def test_line_from_summaries(drawn):
    for given, key in drawn("line-from-summaries"):
        means, sds = (given["x_mean"], given["y_mean"]), (given["sd_x"], given["sd_y"])
        x, y = data_with_moments(20, means, sds, given["correlation"])
        fit = line(x, y)
        agree(key, intercept=fit.params[0], slope=fit.params[1], r_squared=fit.rsquared)
        agree(key, prediction=fit.predict([1, given["x_new"]])[0])
        agree(key, reverse_slope=line(y, x).params[1])


def test_reading_a_slope(drawn):
    for given, key in drawn("reading-a-slope"):
        fit = line(*data_with_line(9, 5, 40, given["intercept"], given["slope"], 1))
        here, beyond = fit.predict([[1, given["x_new"]], [1, given["x_new"] + given["x_gap"]]])
        agree(key, prediction=here, y_gap=beyond - here, new_residual=given["y_new"] - here)
        assert ("higher on average" in key["slope_meaning"]) == (beyond > here)


def test_changing_units(drawn):
    for given, key in drawn("changing-units"):
        x, y = data_with_line(9, 5, 40, given["intercept"], given["slope"], given["residual_sd"])
        fit = line(given["x_shift"] + given["x_factor"] * x, given["y_factor"] * y)
        agree(key, new_intercept=fit.params[0], new_slope=fit.params[1])
        agree(key, new_residual_sd=np.sqrt(fit.scale))


def test_regression_to_the_mean(drawn):
    for given, key in drawn("regression-to-the-mean"):
        mean, sd = given["x_mean"], given["sd_x"]
        fit = line(*data_with_moments(20, [mean] * 2, [sd] * 2, given["correlation"]))
        [expected] = fit.predict([1, given["x_new"]])
        agree(key, prediction=expected, z_predicted=(expected - mean) / sd)


def test_correlation_by_eye(drawn):
    for given, key in drawn("correlation-by-eye"):
        clouds = [given[name] for name in ("tight", "loose", "opposed", "arched")]
        shown = [stats.pearsonr(given["x"], clouds[panel - 1])[0] for panel in given["place"]]
        r = dict(zip("ABCD", shown, strict=True))
        way = np.sign(stats.pearsonr(given["x"], given["tight"])[0])
        assert abs(r[key["near_zero"]]) < 0.15
        assert 0.4 < way * r[key["moderate"]] < 0.7
        assert way * r[key["contrary"]] < -0.65


def test_line_by_eye(drawn):
    for given, key in drawn("line-by-eye"):
        x, y, stray = given["x"], given["y"], given["stray"] - 1
        fit, rest = line(x, y), line(np.delete(x, stray), np.delete(y, stray))
        offered = float(key["steepness"].replace("−", "-"))
        assert offered == approx(fit.params[1], abs=0.0051)
        assert (key["stray_residual"] == "Positive") == (fit.resid[stray] > 0)
        steeper = abs(rest.params[1]) > abs(fit.params[1])
        assert key["without_stray"].startswith("Steeper") == steeper
        assert rest.rsquared > fit.rsquared


def test_engel_food(drawn):
    households = set(map(tuple, datasets.engel.load_pandas().data.round().to_numpy()))
    for given, key in drawn("engel-food"):
        assert set(zip(given["income"], given["food"], strict=True)) <= households
        fit = line(given["income"], given["food"])
        [food] = fit.predict([1, given["x_new"]])
        agree(key, intercept=fit.params[0], slope=fit.params[1], correlation=fit.rsquared**0.5)
        agree(key, prediction=food, food_share=food / given["x_new"])
        agree(key, y_gap=fit.params[1] * given["x_gap"])


def check_slope_test(given, key):
    fit = line(given["x"], given["y"])
    agree(key, slope=fit.params[1], slope_se=fit.bse[1], t=fit.tvalues[1], p_value=fit.pvalues[1])
    agree(key, ss_residual=fit.ssr, df_residual=fit.df_resid, residual_sd=np.sqrt(fit.scale))
    assert key["t_decision"].startswith("Reject") == (fit.pvalues[1] <= given["alpha"])


def check_prediction_interval(given, key):
    new = line(given["x"], given["y"]).get_prediction([1, given["x_new"]])
    alpha = 1 - given["level"]
    agree(key, prediction=new.predicted_mean[0], mean_se=new.se_mean[0])
    agree(key, mean_interval=new.conf_int(alpha=alpha)[0], prediction_se=new.se_obs[0])
    agree(key, prediction_interval=new.conf_int(obs=True, alpha=alpha)[0])


def test_slope_test(drawn):
    for given, key in drawn("slope-test"):
        check_slope_test(given, key)


def test_prediction_interval(drawn):
    for given, key in drawn("prediction-interval"):
        check_prediction_interval(given, key)


@pytest.mark.parametrize("n", [3, 5, 40])
@pytest.mark.parametrize(
    ("name", "more", "check"),
    [
        ("slope-test", {}, check_slope_test),
        ("prediction-interval", {"x_new": 31.5, "level": 0.99}, check_prediction_interval),
    ],
)
def test_a_set_may_fix_data_of_any_length(tmp_path, name, more, check, n):
    random = np.random.default_rng(n)
    x = random.uniform(-5, 25, n).round(1)
    y = (3 - 0.4 * x + random.normal(0, 2, n)).round(2)
    given = {"x": x.tolist(), "y": y.tolist(), **more}
    (tmp_path / "set.yaml").write_text(f"exercises: [{{use: {name}, given: {given}}}]")
    issued = issue(load_set(str(tmp_path / "set.yaml")), numbered_students(1), secret="fixed")
    [student] = key_json(issued.assignment)["students"].values()
    key = {part: entry["value"] for part, entry in student[name]["parts"].items()}
    check({**student[name]["given"], **given}, key)


def test_coefficient_intervals(drawn):
    for given, key in drawn("coefficient-intervals"):
        fit, alpha = fit_from(given), 1 - given["level"]
        agree(key, intercept_se=fit.bse[0], slope_se=fit.bse[1])
        agree(key, intercept_interval=fit.conf_int(alpha)[0], interval=fit.conf_int(alpha)[1])
        rejected = fit.t_test(([0, 1], given["null_value"])).pvalue < alpha
        assert key["claim"].startswith("rejects") == rejected


def test_one_sided_slope_test(drawn):
    for given, key in drawn("one-sided-slope-test"):
        x, y = data_with_line(given["df_residual"] + 2, 0, 1, 0, given["slope"], given["slope_se"])
        p = stats.linregress(x, y, "greater" if given["side"] > 0 else "less").pvalue
        claimed = line(x, y).t_test(([0, 1], given["null_value"]))
        agree(key, t=line(x, y).tvalues[1], p_one_sided=p, t_against=claimed.tvalue.item())
        assert key["t_decision"].startswith("Reject") == (p <= 0.05)


def test_correlation_test(drawn):
    for given, key in drawn("correlation-test"):
        x, y = data_with_moments(given["n"], [0, 0], [1, 1], given["correlation"])
        test = stats.pearsonr(x, y)
        agree(key, t=line(x, y).tvalues[1], fisher_z=np.arctanh(test.statistic))
        assert key["correlation_interval"] == approx(list(test.confidence_interval()), abs=2e-5)
        assert ("is not zero" in key["t_decision"]) == (test.pvalue < 0.05)


def test_t_squared_is_f(drawn):
    for given, key in drawn("t-squared-is-f"):
        df, slope = given["df_residual"], given["slope"]
        sxx, s = given["ss_model"] / slope**2, np.sqrt(given["ss_residual"] / df)
        x, y = data_with_line(df + 2, 0, sxx, 0, slope, s)
        fit = line(x, y)
        agree(key, ms_residual=fit.scale, f_ratio=fit.fvalue, t=fit.tvalues[1])
        agree(key, slope_se=fit.bse[1], correlation=stats.pearsonr(x, y)[0])


def test_slope_precision(drawn):
    def error(x, sd):
        return sd * np.sqrt(line(x, np.arange(len(x))).normalized_cov_params[1, 1])

    for given, key in drawn("slope-precision"):
        plan, sd = given["plan_a"], given["residual_sd"]
        agree(key, se_a=error(plan, sd), se_b=error(given["plan_b"], sd))
        runs = key["repeats"]
        assert error(plan * runs, sd) <= given["target"] < error(plan * (runs - 1), sd)


def test_intervals_from_predict(drawn):
    for given, key in drawn("intervals-from-predict"):
        names = ("df_residual", "prediction", "mean_se", "residual_sd")
        fit, alpha = fit_with_error(*(given[name] for name in names)), 1 - given["level"]
        new, batch = fit.get_prediction([1, 1]), fit.get_prediction([1, 1], weights=given["batch"])
        agree(key, mean_interval=new.conf_int(alpha=alpha)[0], batch_se=batch.se_obs[0])
        agree(key, prediction_interval=new.conf_int(obs=True, alpha=alpha)[0])


def test_which_interval(drawn):
    for given, key in drawn("which-interval"):
        df = min(range(3, 40), key=lambda df: abs(stats.t.ppf(0.975, df) - given["t_critical"]))
        fit = fit_with_error(df, given["prediction"], key["mean_se"], key["residual_sd"])
        new = fit.get_prediction([1, 1])
        uppers = np.array([new.conf_int(obs=obs)[0, 1] for obs in (False, True)])
        printed = np.array([given["mean_upper"], given["case_upper"]])
        assert uppers - given["prediction"] == approx(printed - given["prediction"], rel=3e-4)
        assert key["quoted"].endswith("new case") == given["about_one"]
        assert key["quoted"].startswith("A") == (given["about_one"] == given["wide_first"])


def test_reading_bands(drawn):
    for given, key in drawn("reading-bands"):
        places = [10, 20, 30]
        errors = line(given["x"], given["y"]).get_prediction(add_constant(places)).se_mean
        assert key["narrowest"] == str(places[np.argmin(errors)])
        agree(key, outside=stats.binom.mean(given["batch"], 1 - given["level"]))


def test_extrapolation(drawn):
    for given, key in drawn("extrapolation"):
        new = fit_from(given).get_prediction([[1, given["x_mean"]], [1, given["x_new"]]])
        agree(key, prediction=new.predicted_mean[1])
        agree(key, centre_se=new.se_mean[0], mean_se=new.se_mean[1])


def test_bonferroni_intervals(drawn):
    for given, key in drawn("bonferroni-intervals"):
        df, each = given["n"] - 2, 1 - (1 - given["level"]) / given["family_size"]
        agree(key, bonferroni_t=stats.t.interval(each, df)[1])
        interval = stats.t.interval(each, df, given["prediction"], given["mean_se"])
        agree(key, bonferroni_interval=interval)
        whole_line = np.sqrt(2 * stats.f.ppf(given["level"], 2, df))
        assert key["working_hotelling"] == approx(whole_line, abs=5e-4)
        assert key["tighter"].startswith("Bonferroni") == (key["bonferroni_t"] < whole_line)


def test_lack_of_fit(drawn):
    for given, key in drawn("lack-of-fit"):
        straight = line(given["x"], given["y"])
        means = OLS(given["y"], np.equal.outer(given["x"], np.unique(given["x"])) * 1.0).fit()
        f, p, df = means.compare_f_test(straight)
        agree(key, level_means=means.params, ss_pure=means.ssr, df_pure=means.df_resid, df_lack=df)
        # The sheet prints the line's residual sum of squares to two decimals.
        assert key["ss_lack"] == approx(straight.ssr - means.ssr, abs=0.0051)
        assert key["f_lack"] == approx(f, rel=2e-3)
        assert ("not on a line" in key["adequacy"]) == (p < 0.05)
