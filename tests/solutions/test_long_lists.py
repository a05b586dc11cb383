"""Long lists are held as machine integers while they fit. They must never overflow."""

from fractions import Fraction

import numpy as np
from byhand.solutions.exact.arrays import Exact
from byhand.solutions.exact.scalars import exact_text
from hypothesis import given, settings
from hypothesis import strategies as st

DECIMALS = st.builds(
    lambda digits, places: (
        f"{digits}e-{places}" if places > 6 else f"{digits / 10**places:.{places}f}"
    ),
    st.integers(0, 13).flatmap(lambda size: st.integers(-(10**size), 10**size)),
    st.sampled_from([0, 1, 2, 9]),
)
COLUMN = st.lists(DECIMALS, min_size=1, max_size=3).map(lambda texts: (texts * 120)[:120])


def fractions(value):
    return [Fraction(int(cell.numerator), int(cell.denominator)) for cell in value.cells.flat]


@settings(max_examples=150)
@given(COLUMN, COLUMN)
def test_sums_and_products_agree_with_fractions(first, second):
    x, y = (Exact.read(np.array(own, dtype=object)[:, None]) for own in (first, second))
    pairs = list(zip(map(Fraction, first), map(Fraction, second), strict=True))
    value = (x * y + x + -y) * x
    expected = [(a * b + a - b) * a for a, b in pairs]
    assert fractions(value) == expected
    assert value.floats().ravel().tolist() == list(map(float, expected))
    across, down = x.arranged(lambda cells: cells[None]), y.arranged(lambda cells: cells[:, None])
    assert fractions(across.product(down)) == [sum(a * b for a, b in pairs)]
    assert fractions((x * y).total(0)) == [sum(a * b for a, b in pairs)]


def test_a_total_may_outgrow_its_terms():
    x = Exact.read(np.array([["2000000000"]] * 120, dtype=object))
    assert fractions((x * x).total(0)) == [120 * 4 * 10**18]


def test_a_sum_of_many_unlike_fractions_is_a_long_decimal_and_not_a_longer_fraction():
    x = Exact.read(np.array([[f"1/{at}"] for at in range(1, 2001)], dtype=object))
    across, down = x.arranged(lambda cells: cells[None]), x.arranged(lambda cells: cells[:, None])
    for found, power in (x.total(0), 1), (across.product(down), 2):
        [text] = map(exact_text, found.cells.flat)
        assert len(text) < 40
        assert abs(Fraction(text) - sum(Fraction(1, at**power) for at in range(1, 2001))) < 1e-30
