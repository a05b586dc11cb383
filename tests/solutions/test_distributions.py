"""The distributions and the logistic fit, against mpmath and scipy."""

import mpmath
import numpy as np
import pytest
from byhand.solutions.exact.arrays import nested
from byhand.solutions.exact.key import EXACT
from byhand.solutions.exact.scalars import exact_text
from byhand.solutions.language.evaluate import compute
from byhand.solutions.language.logistic import fit_in_floats
from byhand.solutions.language.syntax import parse
from byhand.solutions.rounding.arithmetic import Rounded, Rounding
from scipy.optimize import linprog

mp = mpmath.mp.clone()
mp.dps = 60


def digits(text):
    return nested(lambda x: mp.mpf(exact_text(x)), compute(parse(text), None, EXACT).variant(0))


def assert_right(text, expected):
    assert abs(digits(text) / expected - 1) < 1e-30
    in_floats = compute(parse(text), None, Rounded(Rounding(None), np.ones(1))).cells[0]
    assert in_floats == pytest.approx(float(expected), rel=1e-7, abs=0)


def chi2_tail(x, df):
    return mp.gammainc(mp.mpf(df) / 2, mp.mpf(x) / 2, regularized=True)


@pytest.mark.parametrize("z", ["-6", "-1.96", "0", "0.001", "2.5", "30"])
def test_normal_tails(z):
    assert_right(f"normal_tail({z})", mp.ncdf(-mp.mpf(z)))


@pytest.mark.parametrize("p", ["1e-8", "0.025", "0.4999", "0.975", "0.999999"])
def test_normal_quantiles(p):
    assert_right(f"normal_quantile({p})", mp.sqrt(2) * mp.erfinv(2 * mp.mpf(p) - 1))


@pytest.mark.parametrize("df", [1, 2, 3, 10, 75, 4000])
@pytest.mark.parametrize("times_df", ["0.001", "0.5", "1", "1.05", "1.5", "3.1"])
def test_chi_squared_tails(df, times_df):
    assert_right(f"chi2_tail({times_df} * {df}, {df})", chi2_tail(mp.mpf(times_df) * df, df))


@pytest.mark.parametrize("df", [1, 2, 7, 300])
@pytest.mark.parametrize("p", ["0.001", "0.5", "0.95", "0.99999"])
def test_chi_squared_quantiles(p, df):
    text = f"chi2_quantile({p}, {df})"
    assert_right(text, mp.findroot(lambda x: chi2_tail(x, df) + mp.mpf(p) - 1, digits(text)))


@pytest.mark.parametrize("shift", [0, 2000])
def test_a_logistic_fit_solves_the_likelihood_equations_to_30_digits(shift):
    x, y = [shift + value for value in (1, 2, 3, 5, 8, 9, 12)], [0, 1, 0, 0, 1, 1, 1]
    found = digits(f"logistic_fit(columns(1, {x}), {y})")

    def scores(a, b):
        gaps = [event - 1 / (1 + mp.exp(-a - b * at)) for at, event in zip(x, y, strict=True)]
        return mp.fsum(gaps), mp.fdot(gaps, x)

    for ours, root in zip(found, mp.findroot(scores, found), strict=True):
        assert abs(ours / root - 1) < 1e-30


def test_separation_is_found_exactly_where_a_linear_program_finds_it():
    stream, verdicts = np.random.default_rng(3), []
    for trial in range(400):
        cases, k = int(stream.integers(5, 40)), int(stream.integers(1, 4))
        x = stream.integers(0, (2, 4, 100)[trial % 3], (cases, k))
        y = ((x - x.mean()) @ stream.normal(size=k) / x.std() * 3 > stream.logistic(size=cases)) * 1
        design = np.column_stack([np.ones(cases), x * 10.0 ** stream.integers(-2, 4, k)])
        if np.linalg.matrix_rank(design) <= k:
            continue
        # A fit exists just when some positive weights balance the signed rows.
        signed = np.column_stack([np.ones(cases), x]).T * (2 * y - 1)
        exists = linprog(np.zeros(cases), A_eq=signed, b_eq=np.zeros(k + 1), bounds=(1, None))
        assert exists.success != bool(fit_in_floats(design[None], y[None]).reasons[0])
        verdicts.append(exists.success)
    assert 100 < sum(verdicts) < len(verdicts) - 100
