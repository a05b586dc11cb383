"""The exercises on logistic regression and its diagnostics, against statsmodels and scipy."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.special import expit, logit
from statsmodels.api import GLM, OLS, add_constant, families
from statsmodels.stats.contingency_tables import Table2x2
from statsmodels.tools.eval_measures import aic

from .fixed_data import fixed_key

BINOMIAL = families.Binomial()


def fit_of(y, *predictors):
    return GLM(np.array(y), add_constant(np.column_stack(predictors)), BINOMIAL).fit(tol=1e-12)


def test_logit_to_probability(class_of):
    for given, key in class_of("logit-to-probability", 8).variants():
        line = np.poly1d([given["slope"], given["intercept"]])
        assert key["probability"] == approx(expit(line(given["x_new"])))
        assert [key["logit"], np.log(key["odds"])] == approx([logit(key["probability"])] * 2)
        assert expit(line(key["x_at_target"])) == approx(given["target"])


def test_logistic_curve(class_of):
    for given, key in class_of("logistic-curve", 8).variants():
        slope = given["slope"]
        curve = stats.logistic(-given["intercept"] / slope, 1 / abs(slope))
        rates = np.sign(slope) * curve.pdf(curve.ppf([given["probability"], 0.5]))
        assert key["midpoint"] == approx(curve.median())
        assert [key["marginal_effect"], key["steepest"]] == approx(rates)


def test_odds_and_risk(class_of):
    for given, key in class_of("odds-and-risk", 8).variants():
        table = Table2x2([[risk, 1 - risk] for risk in (key["new_risk"], given["base_risk"])])
        assert table.oddsratio == approx(given["odds_ratio"])
        assert key["risk_ratio"] == approx(table.riskratio)


def assert_odds_ratio(key, counts, level):
    table = Table2x2(counts)
    assert key["odds_ratio"] == approx(table.oddsratio)
    assert key["log_odds_ratio_se"] == approx(table.log_oddsratio_se)
    assert key["odds_ratio_interval"] == approx(table.oddsratio_confint(1 - level))


def test_odds_ratio(class_of):
    for given, key in class_of("odds-ratio", 8).variants():
        assert_odds_ratio(key, given["counts"], given["level"])


@pytest.mark.parametrize(
    ("counts", "level"), [([[189, 10845], [104, 10933]], 0.95), ([[3, 1], [2, 7]], 0.8)]
)
def test_odds_ratio_takes_fixed_data(issued, counts, level):
    assert_odds_ratio(fixed_key(issued, "odds-ratio", counts=counts, level=level), counts, level)


def test_logistic_output(class_of):
    for given, key in class_of("logistic-output", 8).variants():
        change = given["x_change"] * stats.norm(given["slope"], given["slope_se"]).ppf(
            [0.5, 0.025, 0.975]
        )
        assert [key["change_ratio"], *key["change_interval"]] == approx(np.exp(change), rel=1e-4)
        assert key["wald_z"] == approx(given["slope"] / given["slope_se"])
        assert key["flag_percent"] == approx(100 * np.expm1(given["flag_slope"]))


def test_likelihood_ratio_test(class_of):
    for given, key in class_of("likelihood-ratio-test", 8).variants():
        full, reduced = given["log_likelihood"], given["log_likelihood_reduced"]
        assert key["df_added"] == given["categories"] - 1
        assert key["lr_change"] == approx(2 * (full - reduced))
        assert key["aic"] == approx(aic(full, given["n"], 3 + key["df_added"]))
        significant = stats.chi2.sf(key["lr_change"], key["df_added"]) < 0.05
        assert ("Reject" in str(key["verdict"])) == significant


def test_classification_table(class_of):
    for given, key in class_of("classification-table", 8).variants():
        counts = np.array([*given["band_ones"], *given["band_zeros"]], dtype=int)
        y = np.repeat([1] * 5 + [0] * 5, counts)
        predicted = np.repeat([0.1, 0.3, 0.5, 0.7, 0.9] * 2, counts) > given["cutoff"]
        table = stats.contingency.crosstab(y, predicted, levels=([1, 0], [True, False])).count
        assert key["classification"] == table.tolist()
        assert key["sensitivity"] == approx(predicted[y == 1].mean())
        assert key["specificity"] == approx(1 - predicted[y == 0].mean())
        assert key["accuracy"] == approx((y == predicted).mean())


def assert_fit(key, x, y):
    fit = fit_of(y, x)
    assert key["coefficients"] == approx(fit.params)
    assert key["se"] == approx(fit.bse, rel=1e-5)
    assert key["deviance"] == approx(fit.deviance)
    assert key["lr_statistic"] == approx(fit.null_deviance - fit.deviance)


def test_logistic_fit(class_of):
    for given, key in class_of("logistic-fit", 8).variants():
        assert_fit(key, given["x"], given["y"])


def test_logistic_fit_takes_fixed_data(issued):
    x, y = [0.5, 1, 2, 3, 4, 5.5, 6, 7, 8], [1, 1, 0, 1, 1, 0, 1, 0, 0]
    assert_fit(fixed_key(issued, "logistic-fit", x=x, y=y), x, y)


def test_logistic_residuals(class_of):
    for given, key in class_of("logistic-residuals", 8).variants():
        y, fitted = np.array(given["y"]), np.array(given["fitted"])
        assert key["pearson_residuals"] == approx((y - fitted) / stats.bernoulli(fitted).std())
        assert key["deviance_residuals"] == approx(BINOMIAL.resid_dev(y, fitted))


def test_logistic_cooks_distance_of_a_case_in_a_real_fit(issued):
    fit = fit_of([0, 0, 1, 0, 0, 1, 1, 0, 1, 1], np.arange(10))
    influence = fit.get_influence()
    logit_se = np.sqrt([1, 2] @ fit.cov_params() @ [1, 2])
    case = {"fitted": float(fit.mu[2].round(7)), "logit_se": float(logit_se.round(7))}
    key = fixed_key(issued, "logistic-cooks-distance", n=10, k=1, y=1, **case)
    assert key["hat"] == approx(influence.hat_matrix_diag[2], rel=1e-4)
    assert key["standardized_pearson"] == approx(influence.resid_studentized[2], rel=1e-4)
    assert key["cooks_d"] == approx(influence.cooks_distance[0][2], rel=1e-4)


def test_logistic_cooks_distance(class_of):
    for given, key in class_of("logistic-cooks-distance", 8).variants():
        response = stats.bernoulli(given["fitted"])
        hat = response.var() * given["logit_se"] ** 2
        pearson = (given["y"] - response.mean()) / response.std()
        assert [key["hat"], key["pearson_residuals"]] == approx([hat, pearson])
        assert key["cooks_d"] == approx((pearson / (1 - hat)) ** 2 * hat / (given["k"] + 1))


def test_logistic_influence_plot(class_of):
    for given, key in class_of("logistic-influence-plot", 8).variants():
        hat, residuals = np.array(given["hat"]), np.array(given["standardized_pearson"])
        distances = residuals**2 * hat / (3 * (1 - hat))
        assert key["top_distance"] == approx(distances.max())
        assert len({distances.argmax(), hat.argmax(), abs(residuals).argmax()}) == 3


def test_logistic_ridge(class_of):
    for given, key in class_of("logistic-ridge", 8).variants():
        information = np.array(given["information"])
        x = np.linalg.cholesky(information).T
        ridge = OLS(x @ given["slopes"], x).fit_regularized(alpha=given["delta"] / 2, L1_wt=0)
        assert key["ridge_slopes"] == approx(ridge.params)
        assert key["vif"] == approx(np.linalg.inv(information)[0, 0] * information[0, 0])


def test_logistic_components_give_the_same_log_odds_as_the_scores(class_of):
    for given, key in class_of("logistic-components", 8).variants():
        z = np.array([[0, 0, 0], [given["rise"] / given["first_sd"], 0, 0], [1, -2, 3], [0, 1, 0]])
        logits = z @ given["kept_vectors"] @ given["component_slopes"]
        assert z @ key["standardized_slopes"] == approx(logits)
        risks = expit(logits[[1, 0]])
        assert key["rise_ratio"] == approx(Table2x2(np.column_stack([risks, 1 - risks])).oddsratio)
        assert key["kept_share"] == approx(sum(given["eigenvalues"][:2]) / 3)


def test_election_analysis(class_of):
    for given, key in class_of("election-analysis", 8).variants():
        data = np.array([given[name] for name in ("dole", "views", "years", "band")])
        full, reduced = fit_of(*data), fit_of(*data[:2])
        distances = full.get_influence().cooks_distance[0]
        assert key["coefficients"] == approx(full.params)
        assert key["views_interval"] == approx(np.exp(full.conf_int()[1]), rel=1e-5)
        assert key["lr_change"] == approx(reduced.deviance - full.deviance)
        assert key["top_case"] == distances.argmax() + 1
        assert key["top_distance"] == approx(distances.max(), rel=1e-5)
