"""The exercises on choosing a model, against statsmodels and scipy."""

import numpy as np
from pytest import approx
from scipy import stats
from statsmodels.api import OLS, add_constant

from .fixed_data import fixed_key


def orthonormal(n, count):
    """Columns of length 1 at right angles to each other, of which the first is constant."""
    return np.linalg.qr(add_constant(np.random.default_rng(0).normal(size=(n, count - 1))))[0]


def nested_fits(n, sizes, sums):
    """Real fits, to data built so that models of these rising sizes leave these sums of squares."""
    n, sizes = int(n), [int(k) for k in sizes]
    basis = orthonormal(n, sizes[-1] + 2)
    y = basis[:, [*sizes[1:], -1]] @ np.sqrt(-np.diff([*sums, 0]))
    return [OLS(y, basis[:, : k + 1]).fit() for k in sizes]


def gaussian_constant(n):
    """What statsmodels includes in AIC and BIC, and the exercises leave out."""
    return n * (1 + np.log(2 * np.pi))


def test_information_criteria(class_of):
    for given, key in class_of("information-criteria", 8).variants():
        fits = nested_fits(given["n"], given["k"], given["ss_residual"])
        constant = gaussian_constant(given["n"])
        assert key["aic"] == approx([fit.aic - constant for fit in fits])
        assert key["bic"] == approx([fit.bic - constant for fit in fits])


def test_mallows_cp_follows_from_the_partial_f(class_of):
    for given, key in class_of("mallows-cp", 8).variants():
        sizes, sums = [*given["k"], given["k_full"]], [*given["ss_residual"], given["ss_full"]]
        *subsets, full = nested_fits(given["n"], sizes, sums)
        assert key["ms_full"] == approx(full.mse_resid)
        for cp, subset in zip(key["cp"], subsets, strict=True):
            f, _, left_out = full.compare_f_test(subset)
            assert cp == approx(left_out * (f - 1) + len(subset.params))


def test_press(class_of):
    for given, key in class_of("press", 8).variants():
        deleted = np.array(given["residuals"]) / (1 - np.array(given["hat"]))
        assert key["deleted_residuals"] == approx(deleted)
        assert key["predicted_r_squared"] == approx(1 - deleted @ deleted / given["ss_total"])


def test_press_of_a_real_fit(issued):
    x, y = [1, 2, 3, 4, 6, 9, 10, 15], [0.4, 1, 0.8, 1.6, 1.5, 2.7, 2.2, 3.9]
    fit = OLS(y, add_constant(x)).fit()
    influence = fit.get_influence()
    residuals, hat = fit.resid.round(7).tolist(), influence.hat_matrix_diag.round(7).tolist()
    key = fixed_key(issued, "press", residuals=residuals, hat=hat)
    assert key["press"] == approx(influence.ess_press, rel=1e-5)


def test_stepwise_step(class_of):
    for given, key in class_of("stepwise-step", 8).variants():
        for i in range(2):
            sums = [given["ss_dropped"][i], given["ss_residual"], given["ss_added"][i]]
            smaller, current, larger = nested_fits(given["n"], [1, 2, 3], sums)
            assert key["f_to_remove"][i] == approx(current.compare_f_test(smaller)[0])
            assert key["f_to_enter"][i] == approx(larger.compare_f_test(current)[0])


def test_cross_validation(class_of):
    for given, key in class_of("cross-validation", 8).variants():
        errors = np.array(given["fold_errors"])
        assert key["cv_error"] == approx(errors.mean(axis=0))
        assert key["cv_se"] == approx(stats.sem(errors)[errors.mean(axis=0).argmin()])


def penalized(ols, delta, lasso_share):
    x = orthonormal(12, 5)[:, 1:]
    # statsmodels divides the residual sum of squares by n, so the penalty is divided too.
    return OLS(x @ ols, x).fit_regularized(alpha=delta / 12, L1_wt=lasso_share).params


def test_lasso_orthogonal(class_of):
    for given, key in class_of("lasso-orthogonal", 8).variants():
        assert key["lasso"] == approx(penalized(given["ols"], given["delta"], 1), abs=1e-5)
        assert key["orthogonal_ridge"] == approx(penalized(given["ols"], given["delta"], 0))
        below, above = (penalized(given["ols"], key["threshold"] + d, 1) for d in (-0.005, 0.005))
        assert np.count_nonzero(below) > np.count_nonzero(above) == given["wanted"]


def test_stack_loss(class_of):
    for given, key in class_of("stack-loss", 8).variants():
        x = add_constant(np.column_stack([given["air"], given["water"], given["acid"]]))
        fits = [OLS(given["loss"], x[:, :p]).fit() for p in (2, 3, 4)]
        assert key["ss_residual"] == approx([fit.ssr for fit in fits])
        assert key["press"] == approx([fit.get_influence().ess_press for fit in fits])
        assert key["bic"] == approx([fit.bic - gaussian_constant(len(x)) for fit in fits])
