"""The maximum likelihood fit of a logistic regression, in floats, for a batch of data sets."""

from typing import NamedTuple

import numpy as np

from .budget import spend
from .value import Array

_MAX_STEPS = 100
_SETTLED = 1e-9
# With orthonormal columns the information lies between 0 and 1/4. Less than this is lost in
# rounding, which happens only as some fitted probabilities run off to 0 or 1.
_LEAST_INFORMATION = 1e-14

_DEPENDENT = "a predictor is constant, or is an exact combination of the others"
_SEPARATED = (
    "the predictors separate the ones from the zeros, wholly or in part, so the likelihood keeps "
    "rising as a coefficient grows and there is no best fit"
)


class LogisticFits(NamedTuple):
    """Each field has the batch axis first.

    `residuals` are y minus the fitted probabilities, and `variances` are those of y. Where there
    is no fit, `reasons` says why and the coefficients are NaN. The covariance is kept as a `root`,
    since with nearly collinear predictors its own entries lose twice as many digits.
    """

    reasons: Array
    coefficients: Array
    root: Array
    residuals: Array
    variances: Array

    @property
    def covariance(self) -> Array:
        return self.root @ self.root.swapaxes(1, 2)


@np.errstate(all="ignore")
def fit_in_floats(designs: Array, responses: Array) -> LogisticFits:
    batch, cases, terms = designs.shape
    finite = np.asarray(np.isfinite(designs).all(axis=(1, 2)))
    # Orthonormal columns make the search the same whatever units the predictors have.
    bases, triangles = np.linalg.qr(np.where(finite[:, None, None], designs, 0))
    pivots = np.abs(triangles.diagonal(axis1=1, axis2=2))
    sizes = np.abs(triangles).max(axis=1)[:, :cases]
    faults = {
        "the response must be 0 or 1 in every case": ((responses != 0) & (responses != 1)).any(1),
        "the response does not vary": np.ptp(responses, axis=1) == 0,
        "a predictor is too large": ~finite,
        _DEPENDENT: (pivots <= 1e-11 * sizes).any(axis=1) | (cases < terms),
    }
    fits = LogisticFits(
        np.select(list(faults.values()), list(faults), _SEPARATED).astype(object),
        np.full((batch, terms), np.nan),
        np.zeros((batch, terms, terms)),
        *np.zeros((2, batch, cases)),
    )
    # Newton's method. A data set leaves `rows` when it has settled or can go no further.
    rows, signs = np.flatnonzero(fits.reasons == _SEPARATED), 2 * responses - 1
    signed = bases[rows] * signs[rows, :, None]
    position, losses = np.zeros((len(rows), terms, 1)), np.full((len(rows), cases, 1), np.log(2))
    for _ in range(_MAX_STEPS):
        if not len(rows):
            break
        spend(50 + signed.size / 20)
        missed, across = -np.expm1(-losses), signed.swapaxes(1, 2)
        variances = missed * np.exp(-losses)
        information = across @ (signed * variances)
        usable = np.linalg.eigvalsh(information)[:, 0] >= _LEAST_INFORMATION
        information[~usable] = np.eye(terms)
        step = np.linalg.solve(information, across @ missed)
        small = np.abs(step).max(axis=(1, 2)) < _SETTLED * (1 + np.abs(position).max(axis=(1, 2)))
        if (settled := usable & small).any():
            done = rows[settled]
            back = np.linalg.inv(triangles[done])
            spreads, axes = np.linalg.eigh(information[settled])
            root = back @ axes / np.sqrt(spreads)[:, None]
            found = (back @ (position + step)[settled])[..., 0]
            is_noise = np.abs(found) < 1e-12 * np.linalg.norm(root, axis=2)
            fits.reasons[done], fits.coefficients[done] = "", np.where(is_noise, 0.0, found)
            fits.root[done], fits.variances[done] = root, variances[settled, :, 0]
            fits.residuals[done] = signs[done] * missed[settled, :, 0]
        going = usable & ~small
        rows, signed, loss = rows[going], signed[going], losses[going].sum(axis=(1, 2))
        position, losses = _moved(signed, position[going], step[going], loss)
    return fits


def _moved(signed: Array, position: Array, step: Array, loss: Array) -> tuple[Array, Array]:
    """The next position, and minus each case's log-likelihood there.

    A full step can overshoot when a case has high leverage, and is then halved.
    """
    while True:
        losses = np.logaddexp(0, -(signed @ (position + step)))
        if not (worse := losses.sum(axis=(1, 2)) > loss * (1 + 1e-12)).any():
            return position + step, losses
        step[worse] /= 2
