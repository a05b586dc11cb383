"""Exact inverses and eigen-decompositions of one matrix."""

from itertools import combinations
from typing import Any

import numpy as np

from ..language.value import Array, batch_product
from ..translation import translatable
from .scalar_functions import square_root, tidied
from .scalars import (
    BITS,
    DIVISION_BY_ZERO,
    NOISE,
    ONE,
    ZERO,
    Long,
    Rational,
    Scalar,
    Undefined,
    from_long,
    gmpy2,
    long_decimals,
    sign,
)
from .scaled import Scaled

_as_wholes: Any = np.frompyfunc(gmpy2.mpz, 1, 1)
_exact_quotients: Any = np.frompyfunc(gmpy2.divexact, 2, 1)


def _undefined_cell(matrix: Array) -> Undefined | None:
    return next((cell for cell in matrix.flat if isinstance(cell, Undefined)), None)


def _filled(matrix: Array, cell: Undefined) -> Array:
    return np.full(matrix.shape, np.array(cell))


def long_product(left: Array, right: Array) -> Array:
    """A batch's matrix products in long decimals, several times faster than term by term."""
    left, right = long_decimals(left), long_decimals(right)
    with gmpy2.context(precision=BITS):
        sums = batch_product(left, right)
    noise = batch_product(np.abs(left.astype(float)), np.abs(right.astype(float))) * NOISE
    return np.where(np.abs(sums) < noise, np.array(ZERO), np.frompyfunc(from_long, 1, 1)(sums))


def inverse_and_determinant(matrix: Array) -> tuple[Array, Scalar]:
    """By Gauss-Jordan elimination in Bareiss's form, in which whole numbers stay whole."""
    if undefined := _undefined_cell(matrix):
        return _filled(matrix, undefined), undefined
    order, rows, scale, divided = len(matrix), matrix.copy(), ONE, np.true_divide
    if scaled := Scaled.of(matrix[..., None]):
        rows, scale = _as_wholes(scaled.tops[..., 0].astype(object)), Rational(scaled.bottom[0])
        divided = _exact_quotients
    pivot, sources, parity = np.array([1 if scaled else ONE], dtype=object), np.arange(order), ONE
    for place in range(order):
        usable = next((row for row in range(place, order) if rows[row, place] != 0), None)
        if usable is None:
            return _filled(matrix, DIVISION_BY_ZERO), ZERO
        if usable != place:
            pair, swapped = [place, usable], [usable, place]
            rows[pair], sources[pair], parity = rows[swapped], sources[swapped], -parity
        # The column that is cleared makes room for a column of the inverse.
        row, column = rows[place].copy(), rows[:, place].copy()
        earlier, pivot = pivot, column[place : place + 1]
        rows = divided(rows * pivot - np.outer(column, row), earlier)
        rows[place], rows[:, place] = row, -column
        rows[place, place] = earlier[0]
    inverse = rows[:, np.argsort(sources)] * (scale / pivot)
    return np.frompyfunc(tidied, 1, 1)(inverse), tidied(pivot[0] * parity / scale**order)


def eigen_decomposition(matrix: Array) -> tuple[Array, Array]:
    """Eigenvalues in descending order, and unit eigenvectors whose first nonzero entry is > 0."""
    undefined = _undefined_cell(matrix)
    if undefined is None and any(cell != 0 for cell in (matrix - matrix.T).flat):
        undefined = Undefined(translatable("the matrix is not symmetric"))
    if undefined:
        return _filled(matrix[0], undefined), _filled(matrix, undefined)
    values, vectors = _two_by_two(matrix) if len(matrix) == 2 else _by_iteration(matrix)
    signed = [
        [cell * sign(next(entry for entry in vector if entry != 0)) for cell in vector]
        for vector in vectors
    ]
    return np.array(values, dtype=object), np.array(signed, dtype=object).T


def _two_by_two(matrix: Array) -> tuple[list[Scalar], list[list[Scalar]]]:
    (first, off), (_, last) = matrix
    middle, half_gap = (first + last) / Rational(2), (first - last) / Rational(2)
    spread = square_root(half_gap * half_gap + off * off) if half_gap != 0 else off * sign(off)
    if off == 0:
        along, across = (ONE, ZERO) if sign(half_gap) >= 0 else (ZERO, ONE)
    else:
        across = (spread - half_gap) / off
        along = ONE / square_root(ONE + across * across)
        across = across * along
    return [middle + spread, middle - spread], [[along, across], [across, -along]]


def _by_iteration(matrix: Array) -> tuple[list[Scalar], list[list[Scalar]]]:
    """Jacobi's rotations, from the eigenvectors in floats, so that about three sweeps suffice."""
    order = len(matrix)
    with gmpy2.context(precision=BITS):
        entries = long_decimals(matrix)
        size = np.abs(entries).max() or 1
        vectors = long_decimals(np.linalg.eigh((entries / size).astype(float))[1].T)
        # Each pass doubles the digits to which the rows are orthonormal.
        for _ in range(4):
            vectors = (3 * vectors - vectors @ vectors.T @ vectors) / 2
        turned, small = vectors @ entries @ vectors.T, size * 2.0 ** (20 - BITS)
        while pairs := [at for at in combinations(range(order), 2) if abs(turned[at]) > small]:
            for one, other in pairs:
                _rotate(turned, vectors, one, other)
        descending = np.argsort(-turned.diagonal(), kind="stable")

    def restored(numbers: Array) -> list[Scalar]:
        floor = max(map(abs, numbers)) * NOISE
        return [tidied(Long(number)) if abs(number) > floor else ZERO for number in numbers]

    return restored(turned.diagonal()[descending]), list(map(restored, vectors[descending]))


def _rotate(matrix: Array, vectors: Array, one: int, other: int) -> None:
    """Turn two axes of a symmetric matrix so that the entry that joins them becomes 0."""
    if not (joint := matrix[one, other]):
        return
    spread = (matrix[other, other] - matrix[one, one]) / (2 * joint)
    tangent = (1 if spread >= 0 else -1) / (abs(spread) + gmpy2.hypot(spread, 1))
    cosine = 1 / gmpy2.hypot(tangent, 1)
    turn, pair = np.array([[cosine, -tangent * cosine], [tangent * cosine, cosine]]), [one, other]
    vectors[pair], matrix[pair] = turn @ vectors[pair], turn @ matrix[pair]
    matrix[np.ix_(pair, pair)] = np.diag((matrix[np.ix_(pair, pair)] @ turn.T).diagonal())
    matrix[:, pair] = matrix[pair].T
