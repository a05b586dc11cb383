"""Functions of a whole matrix in floats, with how each cell of a result moves with each entry.

Matrices come with the batch axis first. A derivative has the axes of its result, and then the row
and column of the entry.
"""

import numpy as np

from ..language.logistic import fit_in_floats
from ..language.value import SAME, Array

Result = tuple[Array, Array]
"""The cells, which are NaN where they do not exist, and their derivative."""


def inverse_and_determinant(matrices: Array) -> tuple[Result, Result]:
    determinant = np.linalg.det(matrices)
    singular = (determinant == 0)[:, None, None]
    inverse = np.linalg.inv(np.where(singular, np.eye(matrices.shape[1]), matrices))
    return (
        (np.where(singular, np.nan, inverse), -np.einsum("bri,bjc->brcij", inverse, inverse)),
        (determinant, np.einsum("b,bji->bij", determinant, inverse)),
    )


def eigen_decomposition(matrices: Array) -> tuple[Result, Result]:
    symmetric = np.asarray(np.isclose(matrices, matrices.transpose(0, 2, 1)).all(axis=(1, 2)))
    values, vectors = (part[..., ::-1] for part in np.linalg.eigh(matrices))
    values = np.where(np.abs(values) < np.abs(values[:, :1]) * 1e-14, 0.0, values)
    vectors = np.where(np.abs(vectors) < SAME, 0.0, vectors)
    leading = np.take_along_axis(vectors, (vectors != 0).argmax(axis=1)[:, None], axis=1)
    vectors = vectors * np.sign(leading)
    gaps = values[:, None, :] - values[:, :, None]
    pull = np.where(np.abs(gaps) > SAME, 1 / gaps, 0.0)
    stretching = np.einsum("bic,bjc->bcij", vectors, vectors)
    turning = np.einsum("brm,bmc,bim,bjc->brcij", vectors, pull, vectors, vectors)
    return (
        (np.where(symmetric[:, None], values, np.nan), stretching),
        (np.where(symmetric[:, None, None], vectors, np.nan), turning),
    )


def logistic_coefficients(designs: Array, responses: Array) -> Result:
    """The derivative is by the design alone, since nobody rounds a response of 0 or 1."""
    fits = fit_in_floats(designs, responses)
    # From differentiating the likelihood equations, X'(y - fitted) = 0.
    direct = fits.covariance[:, :, None] * fits.residuals[:, None, :, None]
    pull = fits.covariance @ designs.swapaxes(1, 2) * fits.variances[:, None]
    derivative = direct - pull[..., None] * fits.coefficients[:, None, None]
    return fits.coefficients, np.nan_to_num(derivative, copy=False)
