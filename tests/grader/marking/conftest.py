"""Library exercises on data whose answers are known, each issued to one student."""

import pytest


@pytest.fixture
def entry(issued):
    return lambda text, settings="": issued(f"{settings}\nexercises: [{{{text}}}]")


@pytest.fixture
def five_points(entry):
    """b = 0.7, a = 4.9, SST = 10 and SSE = 5.1."""
    return entry("use: sums-of-squares, given: {x: [1, 2, 3, 4, 5], y: [5, 7, 8, 6, 9]}")


@pytest.fixture
def summary(entry):
    """MSM = 40, MSE = 5 and F = 8, against 3.24."""
    return entry("use: f-ratio, given: {n: 20, k: 3, ss_model: 120, ss_residual: 80}")


@pytest.fixture
def last_case(entry):
    """b = 1.84, a = 4.64, MSE = 10.24, e = -1.04 and h = 0.92."""
    return entry(
        "use: cooks-distance, given: {x: [1, 2, 3, 4, 10], y: [4, 10, 8, 16, 22], case: 5}"
    )


@pytest.fixture
def correlations(entry):
    """The eigenvalues are 1.8 and 0.2."""
    return entry("use: pcr, given: {r_xx: [[1, 0.8], [0.8, 1]], r_xy: [0.7, 0.5]}")
