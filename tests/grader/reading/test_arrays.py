from math import prod, sqrt

import pytest
from byhand.grader.reading import read_cells

HALF_ROOT = sqrt(0.5)


def values(raw, shape):
    """Each cell's one value; None for a blank and '?' for a problem."""
    cells = read_cells(raw, shape)
    assert all(len(cell.readings) <= 1 for cell in cells)
    return [c.readings[0].value if c.readings else "?" if c.problem else None for c in cells]


@pytest.mark.parametrize(
    "raw",
    [
        ["0.5", "-0,7"],
        [["0.5"], ["-0.7"]],
        [["0.5", "-0.7"]],
        ["0.5 -0.7"],
        "0.5, -0.7",
        "0.5,-0.7",
        "0.5, -0.7,",
        "0.5 −0.7",
        "0.5\t-0.7",
        "0.5\n-0.7",
        "0,5; -0,7",
        "0,5 -0,7",
        "[0,5, -0,7]",
        "c(0.5, -0.7)",
        "np.array([0.5, -0.7])",
        "[1]  0.5 -0.7",
        "(0.5, -0.7).",
        "b = (0.5, -0.7)'",
        "b = [0.5 -0.7]^T",
        "b1 = 0.5, b2 = -0.7",
        "b1 = 0.5 b2 = -0.7",
        "0.5 and -0.7",
        "1 / 2  -7 / 10",
        "1 - 0.5 -0.7",
        "50 % -70 %",
        "0.5 kg, -0.7 kg",
        "-(-0.5, 0.7)",
        "0.1 * [5, -7]",
        "（0.5，-0.7）",
    ],
)
def test_ways_to_write_a_vector(raw):
    assert values(raw, (2,)) == pytest.approx([0.5, -0.7])


@pytest.mark.parametrize(
    "raw",
    [
        "(1,1)/sqrt(2)",
        "[1, 1] / √2",
        "±(1, 1)/√2",
        "1/sqrt(2) * [1, 1]",
        "1/sqrt(2) (1,1)",
        "(1/√2)[1 1]'",
        "(1/sqrt(2), 1/sqrt(2))",
        "sqrt(2)/2 sqrt(2)/2",
        "v = (1, 1)/√2 = (√2/2, √2/2)",
    ],
)
def test_a_factor_applies_to_every_cell(raw):
    assert values(raw, (2,)) == pytest.approx([HALF_ROOT, HALF_ROOT])


@pytest.mark.parametrize(
    ("raw", "shape", "expected"),
    [
        ("1 1/2", (2,), [1, 0.5]),
        ("1 1/2 2", (2,), [1.5, 2]),
        ("1 1/2 2", (3,), [1, 0.5, 2]),
        ("1 1/2,2", (2,), [1.5, 2]),
        ("12 500", (2,), [12, 500]),
        ("12 500; 3", (2,), [12500, 3]),
        ("[1,2, 3]", (3,), [1, 2, 3]),
        ("[1,2, 3]", (2,), [1.2, 3]),
        ("0,5 -0,7", (3,), ["?"] * 3),
        ("1 + [1, 2]", (2,), ["?"] * 2),
        (["1", "", "x"], (3,), [1, None, "?"]),
        ("[1, , 3]", (3,), [1, None, 3]),
        ("[1, 2, ]", (3,), [1, 2, None]),
        ([["1", "2"], ""], (2, 2), [1, 2, None, None]),
        ([["1", "2"], ["3"]], (2, 2), [1, 2, "?", "?"]),
        ("[[1, 2], [3, 4]]'", (2, 2), ["?"] * 4),
        (["", ""], (3,), [None] * 3),
        ("", (2, 2), [None] * 4),
        ("1, 2", (1, 2), [1, 2]),
        (["2.88"], (), [2.88]),
    ],
)
def test_the_shape_settles_the_reading(raw, shape, expected):
    assert values(raw, shape) == expected


@pytest.mark.parametrize(
    "raw",
    [
        [["1", "2"], ["3", "4"], ["5", "6.5"]],
        ["1", "2", "3", "4", "5", "6.5"],
        ["1 2", "[3,4]", "5; 6,5"],
        "1 2; 3 4; 5 6,5",
        "[1, 2; 3, 4; 5, 6.5]",
        "1 2, 3 4, 5 6.5",
        "1; 2\n3; 4\n5; 6,5",
        "1 2 3 4 5 6.5",
        "[[1,2],[3,4],[5,6.5]]",
        "(1, 2) (3, 4) (5, 6.5)",
        "1/2 * [[2, 4], [6, 8], [10, 13]]",
    ],
)
def test_ways_to_write_a_matrix(raw):
    assert values(raw, (3, 2)) == [1, 2, 3, 4, 5, 6.5]


@pytest.mark.parametrize(
    ("raw", "shape", "cause"),
    [
        ("1, 2", (3,), "expected 3 numbers but found 2 numbers"),
        ("[1 2 3]", (2,), "expected 2 numbers but found 3 numbers"),
        ("7", (2,), "expected 2 numbers but found 1 number"),
        (["2", "88"], (), "expected 1 number but found 2 numbers"),
        ("1 2 3; 4 5 6", (3, 2), "expected 3 rows of 2 but found 2 rows"),
        ("1 2 3", (2, 2), "expected 2 rows of 2 but found 3 numbers"),
        ("[1, 2", (2,), "bracket is missing"),
        ("1 " * 10_001, (2,), "at most 20,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_list_that_does_not_fit_is_unreadable_throughout(raw, shape, cause):
    cells = read_cells(raw, shape)
    assert len(cells) == prod(shape)
    assert all(cause in cell.problem and not cell.readings for cell in cells)


def test_a_flipped_vector_keeps_its_typed_precision():
    assert read_cells("-(0.707, 0.707)", (2,))[0].readings == ((-0.707, 0.001, 3, "="),)
