"""A logistic fit to as many digits as any other long decimal has."""

import numpy as np

from ..language.budget import spend
from ..language.logistic import fit_in_floats
from ..language.value import Array, in_any_cell
from .estimates import Estimate
from .scalars import BITS, NOISE, ZERO, Long, Undefined, gmpy2, long_decimals

_MAX_PASSES = 40
_SPARE_BITS = 60
_BITS_IN_A_PASS = 50
# A fit in floats is the exact fit to data that differ by far less than this share.
_DISTURBANCE = 1e-11


def _batch_first(design: Array, y: Array) -> list[Array]:
    batch = max(design.shape[-1], y.shape[-1])
    return [
        np.moveaxis(np.broadcast_to(own, (*own.shape[:-1], batch)), -1, 0) for own in (design, y)
    ]


def estimated_coefficients(design: Estimate, y: Estimate) -> Estimate:
    designs, responses = _batch_first(design.values, y.values)
    fits, sizes = fit_in_floats(designs, responses), np.abs(designs)
    # How far such a disturbance can move the likelihood equations, and so their solution.
    logits = sizes @ np.abs(fits.coefficients)[..., None]
    moved = sizes.swapaxes(1, 2) @ (1 + fits.variances[..., None] * logits)
    errors = _DISTURBANCE * (np.abs(fits.covariance) @ moved)[..., 0].T
    is_rough = in_any_cell(design.errors > _DISTURBANCE / 100 * np.abs(design.values).max(axis=0))
    return Estimate.of(fits.coefficients.T, np.where(is_rough, np.inf, errors))


def logistic_coefficients(design: Array, y: Array) -> Array:
    designs, responses = _batch_first(design, y)
    fits = fit_in_floats(designs.astype(float), responses.astype(float))
    found = np.empty(fits.coefficients.shape, dtype=object)
    for row, (design, y) in enumerate(zip(designs, responses, strict=True)):
        if reason := fits.reasons[row]:
            undefined = (cell for cell in (*design.flat, *y) if isinstance(cell, Undefined))
            found[row] = next(undefined, Undefined(reason))
        else:
            found[row] = _refined(design, y, fits.coefficients[row], fits.root[row])
    return found.T


def _refined(design: Array, y: Array, start: Array, root: Array) -> list[object]:
    """Each pass reuses the covariance of the fit in floats, and adds up to 14 digits."""
    noise, most_bits = np.linalg.norm(root, axis=1) * NOISE, BITS + _SPARE_BITS
    design, y, found, root = map(long_decimals, (design, y, start, root))
    for done in range(_MAX_PASSES):
        spend(design.size + 4 * len(y))
        bits = min(_SPARE_BITS + (done + 2) * _BITS_IN_A_PASS, most_bits)
        with gmpy2.context(precision=bits):
            residuals = y - 1 / (1 + np.frompyfunc(gmpy2.exp, 1, 1)(design @ -found))
            step = root @ (residuals @ design @ root)
            found = found + step
        if bits == most_bits and (np.abs(step) <= noise / 1000).all():
            pairs = zip(found, noise, strict=True)
            return [ZERO if abs(one) <= least else Long(one) for one, least in pairs]
    return [Undefined("the predictors are too nearly collinear for the fit to settle")] * len(found)
