"""Data sets built to have an exercise's summaries, so that statsmodels can check its key."""

import numpy as np
import statsmodels.api as sm


def ols(y, *predictors):
    return sm.OLS(y, np.column_stack([np.ones(len(y)), *predictors])).fit()


def unit_columns(count, *against):
    """Columns of length 1, uncorrelated with each other and with those in `against`."""
    known = np.column_stack([np.ones(len(against[0])), *against])
    noise = np.random.default_rng(0).normal(size=(len(known), count))
    return np.linalg.qr(noise - known @ np.linalg.lstsq(known, noise, rcond=None)[0])[0].T


def with_cross_products(matrix, n):
    """Centred columns of n cases whose sums of squares and cross-products are the matrix."""
    return np.linalg.cholesky(matrix) @ unit_columns(len(matrix), np.ones(n))
