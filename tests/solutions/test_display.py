import pytest
from byhand.solutions.exact.decimals import fixed, rounded_text
from byhand.solutions.exact.scalar_functions import square_root
from byhand.solutions.exact.scalars import Rational


@pytest.mark.parametrize(
    ("number", "places", "text"),
    [("107/40", 2, "2.68"), ("-107/40", 2, "-2.68"), ("-1/1000", 2, "0.00"), ("5/2", 0, "3")],
)
def test_halves_round_away_from_zero(number, places, text):
    assert fixed(Rational(number), places) == text


def test_small_numbers_keep_four_figures():
    assert rounded_text(Rational("0.00041237"), 4) == ("0.0004124", False)


def test_a_root_beyond_the_range_of_floats_is_written():
    text, exact = rounded_text(square_root(Rational(2 * 10**800)), 4)
    assert (text[:10], text.index("."), exact) == ("1414213562", 401, False)
