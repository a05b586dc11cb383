"""The formula language, in both arithmetics. Expected values are worked by hand or by sympy."""

from fractions import Fraction

import numpy as np
import pytest
import sympy
from byhand.solutions import ByhandError
from byhand.solutions.exact.arrays import nested
from byhand.solutions.exact.key import EXACT
from byhand.solutions.exact.scalars import exact_text
from byhand.solutions.language.evaluate import compute
from byhand.solutions.language.functions import check_calls
from byhand.solutions.language.syntax import parse
from byhand.solutions.rounding.arithmetic import Rounded, Rounding
from hypothesis import given
from hypothesis import strategies as st


def evaluate(text, arithmetic=EXACT):
    check_calls(tree := parse(text))
    return compute(tree, {}.__getitem__, arithmetic)


def exactly(text):
    return nested(exact_text, evaluate(text).variant(0))


def in_floats(text):
    return evaluate(text, Rounded(Rounding(3), np.ones(1))).cells[..., 0]


EXAMPLES = {
    "2^3": "8",
    "2^3^2": "512",
    "-3^2": "-9",
    "(-3)^2": "9",
    "3/-4": "-3/4",
    "2^-1": "1/2",
    "0.1 + 0.2": "3/10",
    "1e-3": "1/1000",
    "010": "10",
    "1 - 2 - 3": "-4",
    "sqrt(3)^2": "3",
    "sqrt(8)": "2*sqrt(2)",
    "sqrt(9/4)": "3/2",
    "sqrt(2) + sqrt(8)": "3*sqrt(2)",
    "sqrt(2) * sqrt(3)": "sqrt(6)",
    "1/(1 + sqrt(2))": "-1 + sqrt(2)",
    "8^(1/3)": "2",
    "round(2.675, 2)": "67/25",
    "round(-2.5)": "-3",
    "floor(-0.5)": "-1",
    "1 < 2 <= 2": "1",
    "1 < 3 < 2": "0",
    "not 1 > 2 and (0 or 3 == 3)": "1",
    "where([1, -4] > 0, sqrt([1, -4]), 7)": ["1", "7"],
    "[any([0, 1]), all([0, 1])]": ["1", "0"],
    "sum([[1, 2], [3, 4]])": ["4", "6"],
    "row_sums([[1, 2], [3, 4]])": ["3", "7"],
    "mean([1, 2])": "3/2",
    "[[1, 2], [3, 4]][2, 1]": "3",
    "[5, 6, 7][[3, 1]]": ["7", "5"],
    "[max([1, 9, 3]), min(4, 2), argmax([1, 9, 3])]": ["9", "2", "2"],
    "sort([3, 1, 2]) + 10 * order([3, 1, 2])": ["21", "32", "13"],
    "without(join(seq(3), 9), 2)": ["1", "3", "9"],
    "columns(1, [2, 3])": [["1", "2"], ["1", "3"]],
    "column([[1, 2], [3, 4]], 2)": ["2", "4"],
    "[[1, 2], [3, 4]] / per_row([1, 2])": [["1", "2"], ["3/2", "2"]],
    "[[1, 2], [3, 4]] @ [1, 1]": ["3", "7"],
    "[1, 1] @ [[1, 2], [3, 4]]": ["4", "6"],
    "outer([1, 2], [3, 4])": [["3", "4"], ["6", "8"]],
    "diag([1, 2]) + identity(2)": [["2", "0"], ["0", "3"]],
    "trace([[1, 2], [3, 4]])": "5",
    "inv([[1, 0.675], [0.675, 1]])": [["1600/871", "-1080/871"], ["-1080/871", "1600/871"]],
    "eigenvalues([[1, 0.995], [0.995, 1]])": ["399/200", "1/200"],
    "column(eigenvectors([[1, -0.5], [-0.5, 1]]), 1)": ["sqrt(2)/2", "-sqrt(2)/2"],
    "eigenvalues([[1, 0.5, 0.5], [0.5, 1, 0.5], [0.5, 0.5, 1]])": ["2", "1/2", "1/2"],
    "sum(['b', 'a', 'b'] == \"b\")": "2",
    "levels(['b', 'C', 'a', 'b']) == ['a', 'b', 'C']": ["1", "1", "1"],
    "where(2 > 1, 'it''s', 'no') == \"it's\"": "1",
    "capital('école × 2') == 'École × 2'": "1",
    "dummies(['b', 'a', 'c'])": [["1", "0"], ["0", "0"], ["0", "1"]],
    "dummies(['b', 'a'], ['b', 'a'])": [["0"], ["1"]],
    "effects(['b', 'a', 'c'])": [["0", "1"], ["1", "0"], ["-1", "-1"]],
    "group_means([1, 2, 4, 7], repeat(['y', 'x'], [3, 1]))": ["7", "7/3"],
    "group_sizes([5, 3, 5])": ["1", "2"],
    "round(t_quantile(0.975, 10), 4)": "22281/10000",
    "round(t_tail(-2.2281, 10), 3)": "39/40",
    "round(f_quantile(0.95, 1, 3), 2)": "1013/100",
    "[t_quantile(0.5, 9), normal_quantile(0.5), chi2_quantile(0, 2)]": ["0", "0", "0"],
    "[exp(ln(12.5)), ln(exp(-2)), exp(0), ln(1)]": ["25/2", "-2", "1", "0"],
    "[median([9, 1, 4]), median([9, 1, 4, 2]), median([7])]": ["4", "3", "7"],
    "quantile([9, 1, 4, 2], [0, 0.25, 0.9, 1])": ["1", "7/4", "15/2", "9"],
    "quantile([[1, 10], [3, 50]], [0.25, 0.5, 1])": [["3/2", "20"], ["2", "30"], ["3", "50"]],
    "sd([[1, 2], [3, 4], [5, 9]])": ["2", "sqrt(13)"],
    "exp(logistic_fit(columns(1, [0, 0, 0, 1, 1, 1, 1]), [0, 0, 1, 0, 1, 1, 1]))": ["1/2", "6"],
    "logistic_fit(columns(1, [1, 2, 3, 4]), [0, 1, 1, 0])": ["0", "0"],
}


@pytest.mark.parametrize(("text", "expected"), EXAMPLES.items())
def test_both_arithmetics_give_the_known_value(text, expected):
    assert exactly(text) == expected
    as_floats = np.array(sympy.sympify(expected), dtype=float)
    np.testing.assert_allclose(in_floats(text), as_floats, atol=1e-12)


@pytest.mark.parametrize("order", [1, 2, 3, 4, 6])
def test_inverses_and_determinants_match_sympy(order):
    matrix = sympy.randMatrix(order, order, -9, 9, seed=order)
    right = list(range(1, order + 1))
    for text, expected in (
        (f"inv({matrix.tolist()})", matrix.inv().tolist()),
        (f"det({matrix.tolist()})", matrix.det()),
        (f"solve({matrix.tolist()}, {right})", list(matrix.solve(sympy.Matrix(right)))),
    ):
        assert sympy.sympify(exactly(text)) == expected
        np.testing.assert_allclose(in_floats(text), np.array(expected, dtype=float), atol=1e-9)


def test_what_has_no_closed_form_is_right_to_30_digits():
    matrix = sympy.Matrix([[10, 3, 2], [3, 10, 5], [2, 5, 10]])
    roots = reversed(matrix.charpoly().nroots(n=45))
    # With one numerator df and three residual, the tail has this elementary form.
    angle = sympy.atan(sympy.sqrt(sympy.Rational(49, 51)))
    tail = 1 - 2 * (angle + sympy.sin(angle) * sympy.cos(angle)) / sympy.pi
    pairs = [*zip(exactly(f"eigenvalues({matrix.tolist()})"), roots, strict=True)]
    pairs += [(exactly("f_tail(49/17, 1, 3)"), tail), (exactly("f_quantile(0.95, 2, 2)"), 19)]
    for text, expected in pairs:
        assert abs(sympy.Float(text, 45) / sympy.N(expected, 45) - 1) < 1e-30


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1/0 + 3", "divides by zero"),
        ("sqrt(-1)", "square root of a negative"),
        ("[1, 2][3]", "does not have"),
        ("inv([[1, 2], [2, 4]])[1, 1]", "divides by zero"),
        ("normal_quantile(1)", "outside its range"),
        ("chi2_tail(2, 0)", "outside its range"),
        ("quantile([1, 2], 1.01)", "between 0 and 1"),
        ("median([1, 2, 1/0])", "divides by zero"),
        ("sd([3])", "divides by zero"),
        ("logistic_fit(columns(1, [1, 2, 3, 4]), [0, 0, 1, 1])[2]", "separate the ones"),
        ("logistic_fit(columns(1, [1, 2, 2, 4]), [0, 0, 1, 1])[2]", "separate the ones"),
        ("logistic_fit(columns(1, [1, 2, 3, 4]), [0, 2, 1, 1])[2]", "must be 0 or 1"),
        ("logistic_fit(columns(1, [3, 3, 3, 3]), [0, 1, 0, 1])[2]", "is constant"),
        ("log(0)", "outside its range"),
        ("eigenvalues([[1, 2], [3, 4]])[1]", "not symmetric"),
    ],
)
def test_what_does_not_exist_is_undefined_with_a_reason(text, reason):
    assert reason in exactly(text)
    assert not np.isfinite(in_floats(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sqr(2)", "Did you mean 'sqrt'"),
        ("sqrt(1, 2)", "too many"),
        ("2 3", "operator is missing"),
        ("(1 + 2", "ends too early"),
        ("1 = 1", "write '=='"),
        ("sq¼rt(2)", "Did you mean 'sqrt'"),
        ("open('a')", "no function 'open'"),
        ("'a", "no meaning"),
        ("1 + 'a'", "needs numbers, not words"),
        ("[1, 'a']", "cannot be mixed"),
        ("'a' < 'b'", "compared with == or !="),
        ("[1, 2]['a']", "must be a number"),
        ("repeat([1, 2], [1, 2, 3])", "a count for each"),
        ("[1, 2] + [1, 2, 3]", "a list of 2 and a list of 3"),
        ("inv([1, 2])", "square matrix"),
        ("logistic_fit([1, 2], [0, 1])", "such as columns"),
        ("9^9^9", "too long"),
        ("1e999999999", "at most 400 digits"),
        ("(" * 500 + "1" + ")" * 500, "nested or chained"),
        ("+".join("1" * 500), "nested or chained"),
        ("outer(seq(90000), seq(90000))", "too large"),
    ],
)
def test_bad_formulas_say_what_is_wrong(text, message):
    with pytest.raises(ByhandError, match=message):
        evaluate(text)


@given(
    st.lists(st.sampled_from([*"0123.()[],+-*/^@<", "sqrt(", "inv(", "sum(", "max("]), max_size=14)
)
def test_any_text_gives_a_value_or_a_clear_error(tokens):
    try:
        exact = evaluate("".join(tokens))
    except ByhandError as error:
        assert error.message
    else:
        assert exact.shape == in_floats("".join(tokens)).shape


@given(
    st.fractions(0, 50, max_denominator=30), st.fractions(Fraction(1, 9), 50, max_denominator=30)
)
def test_roots_stay_exact(a, b):
    assert exactly(f"(sqrt({a}) * sqrt({b}))^2 / ({b})") == str(a)
    assert exactly(f"(1 + sqrt({b})) * (1 - sqrt({b}))") == str(1 - b)
