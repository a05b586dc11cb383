"""Floats decide what need not be computed exactly. They must never change a result."""

import operator
from fractions import Fraction
from random import Random
from statistics import median

import numpy as np
import pytest
import sympy
from byhand.solutions.exact.arrays import Exact
from byhand.solutions.exact.key import EXACT
from byhand.solutions.exact.linear_algebra import inverse_and_determinant
from byhand.solutions.exact.scalars import Rational, Undefined
from byhand.solutions.language.evaluate import compute
from byhand.solutions.language.syntax import formula
from hypothesis import given, settings
from hypothesis import strategies as st

CASES = 300


def value(text, **lists):
    names = {
        n: Exact.read(np.array(own, dtype=object).astype(str).astype(object).T)
        for n, own in lists.items()
    }
    return compute(formula(text), names.__getitem__, EXACT)


def columns(seed, low=1, high=400):
    chance = Random(seed)
    return [[chance.randint(low, high) for _ in range(CASES)] for _ in range(3)]


X, Y = columns(1), columns(2)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("max(x / y)", lambda x, y: max(map(Fraction, x, y))),
        (
            "min(x / y - y / x)",
            lambda x, y: min(Fraction(a * a - b * b, a * b) for a, b in zip(x, y, strict=True)),
        ),
        ("sum(x / y * y == x)", lambda x, y: CASES),
        ("sum(sqrt(x) * sqrt(x) <= x)", lambda x, y: CASES),
        ("sum(x / y * y + 1e-25 > x)", lambda x, y: CASES),
        ("sum(floor(exp(ln(x))))", lambda x, y: sum(x)),
        (
            "sum(round(x / y, 1))",
            lambda x, y: sum(
                Fraction((20 * a + b) // (2 * b), 10) for a, b in zip(x, y, strict=True)
            ),
        ),
        ("sum(round(x / y * y / 2))", lambda x, y: sum((a + 1) // 2 for a in x)),
        (
            "argmax(floor(x / 100) / y * y)",
            lambda x, y: x.index(max(x, key=lambda a: a // 100)) + 1,
        ),
        (
            "sum(where(x > y, x / y, y / x) >= 2)",
            lambda x, y: sum(a >= 2 * b or b >= 2 * a for a, b in zip(x, y, strict=True)),
        ),
        ("sum(normal_tail((x - y) / y) <= 0.5)", lambda x, y: sum(map(operator.ge, x, y))),
        ("sum(floor(x / 200) / y * 1e-200 * 1e-200 > 0)", lambda x, y: sum(a >= 200 for a in x)),
        ("median(x / y)", lambda x, y: median(map(Fraction, x, y))),
        (
            "sum(order(x / y * y) * x)",
            lambda x, y: sum(
                (at + 1) * a for at, a in zip(np.argsort(x, kind="stable"), x, strict=True)
            ),
        ),
        ("max((x / y + 1e15) - 1e15)", lambda x, y: max(map(Fraction, x, y))),
        (
            "max(row_sums(columns(x, y) @ [[1/3, 1e-30], [1/7, 2]]))",
            lambda x, y: max(
                a * (Fraction(1, 3) + Fraction(1, 10**30)) + b * Fraction(15, 7)
                for a, b in zip(x, y, strict=True)
            ),
        ),
        ("((x - 200) / y)[7]^3", lambda x, y: Fraction(x[6] - 200, y[6]) ** 3),
        (
            "min(((x - 200) / y)^3)",
            lambda x, y: min(Fraction(a - 200, b) for a, b in zip(x, y, strict=True)) ** 3,
        ),
    ],
)
def test_results_are_those_of_fractions(text, expected):
    found = value(text, x=X, y=Y).cells.tolist()
    assert list(map(str, found)) == [str(expected(x, y)) for x, y in zip(X, Y, strict=True)]


def test_a_case_that_does_not_exist_stays_undefined():
    cells = value("1 / (x / 3 * 3 / y - 1 / y) > 0", x=[range(1, 301)], y=Y[:1]).cells[:, 0]
    assert isinstance(cells[0], Undefined)
    assert cells[1:].tolist() == [1] * 299


def test_a_long_chain_of_steps_does_not_overflow_the_stack():
    total = step = value("x / y", x=X, y=Y)
    for _ in range(400):
        total = (total + step).shared()
    assert total.cells[0, 0] == Rational(401 * X[0][0], Y[0][0])


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(["0", "0", "0", "1", "-2", "3/7", "0.25"]), min_size=16, max_size=16)
)
def test_an_inverse_agrees_with_sympy(texts):
    matrix = sympy.Matrix(4, 4, list(map(sympy.Rational, texts)))
    inverse, determinant = inverse_and_determinant(
        np.array(list(map(Rational, texts))).reshape(4, 4)
    )
    assert str(determinant) == str(matrix.det())
    if determinant:
        assert list(map(str, inverse.flat)) == list(map(str, matrix.inv()))


@pytest.mark.parametrize("shift", [0, 10**3, 10**7])
@pytest.mark.parametrize("overlap", [400, 15])
def test_a_logistic_fit_lies_within_its_estimates_bounds(shift, overlap):
    text = f"logistic_fit(columns(1, x + {shift}), x + y * {overlap} / 400 > 200)"
    fit = value(text, x=X, y=Y)
    low, high = fit.estimate().ends()
    assert ((low < fit.floats()) & (fit.floats() < high)).all()
