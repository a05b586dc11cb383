"""Each kind draws the right numbers, and says what it cannot draw."""

import numpy as np
import pytest
from byhand.solutions.errors import ByhandError
from scipy.stats import norm


def bars(plot):
    return [(round(x, 9), height) for x, height in plot.lines[0][1::4]]


def test_a_value_on_an_edge_counts_in_the_bar_to_its_right(drawn):
    plot = drawn("histogram", x=[-0.1, 0.1, 0.15, 0.3], bin_width=0.1)
    assert bars(plot) == [(-0.1, 1), (0, 0), (0.1, 2), (0.2, 0), (0.3, 1)]
    assert plot.y_ticks == ["0", "1", "2"]


def test_bars_are_round_and_ticks_are_on_their_edges(drawn):
    assert bars(drawn("histogram", x=[3, 12, 18, 41])) == [
        (0, 1),
        (10, 2),
        (20, 0),
        (30, 0),
        (40, 1),
    ]
    assert drawn("histogram", x=[1, 7], bin_width=2.5).x_ticks == ["0.0", "2.5", "5.0", "7.5"]


def test_a_box_has_quartiles_whiskers_and_outliers(drawn):
    # The quartiles are 3 and 7, so the fences are at -3 and 13.
    plot = drawn("box", y=[-3, 2, 3, 4, 5, 6, 7, 8, 14, float("nan")])
    whiskers, box, median, outliers = ({y for _, y in line} for line in plot.lines)
    assert (whiskers, box, median, outliers) == ({-3, 8}, {3, 7}, {5}, {14})


@pytest.mark.parametrize(
    ("keys", "names", "medians"),
    [
        ({"group": ["b", "C", "a"]}, ["a", "b", "C"], [3, 1, 2]),
        ({"group": ["Nord", "Île", "Ain"]}, ["Ain", "Île", "Nord"], [3, 2, 1]),
        ({"group": ["1.10", "1.1", "07"]}, ["07", "1.1", "1.10"], [3, 2, 1]),
        ({"group": [10, 9, 0.5]}, ["0.5", "9", "10"], [3, 2, 1]),
        ({"group": ["b", "c", "a"], "levels": ["c", "z", "a", "b"]}, list("czab"), [2, 3, 1]),
        ({"group": [1, 0, 1], "names": ["No", "Yes"]}, ["No", "Yes"], [2, 2]),
        ({"y": [[1, 5], [3, 7]], "names": ["Before"]}, ["Before", "2"], [2, 6]),
    ],
)
def test_groups_are_in_order_under_their_names(drawn, keys, names, medians):
    plot = drawn("box", **{"y": [1, 2, 3], **keys})
    assert (plot.x_ticks, [line[0][1] for line in plot.lines[2::4]]) == (names, medians)


@pytest.mark.parametrize(("count", "offset"), [(10, 3 / 8), (11, 1 / 2)])
def test_a_normal_plot_has_the_positions_and_line_that_r_documents(drawn, count, offset):
    y = np.arange(count, 0, -1) ** 2
    line, points = map(np.array, drawn("qq", y=y).lines)
    shares = (np.arange(count, 0, -1) - offset) / (count + 1 - 2 * offset)
    assert points == pytest.approx(np.column_stack([norm.ppf(shares), y]))
    at_quartiles = np.interp(norm.ppf([0.25, 0.75]), *line.T)
    assert at_quartiles == pytest.approx(np.quantile(y, [0.25, 0.75]))


GROUPS = {"x": [2, 0, 0, 2], "y": [1, 2, 3, 4], "group": ["b", "a", "b", "a"]}


@pytest.mark.parametrize(
    "fit",
    [
        {"line": [[1, 2], [7, -1]]},
        {"curve": [5, 1, 7, 5]},
        {"x_grid": [0, 2], "curve": [[1, 7], [5, 5]]},
    ],
)
def test_each_group_has_its_own_points_and_line_even_in_black(drawn, fit):
    plot = drawn("scatter", **GROUPS, **fit)
    assert plot.lines == [[[0, 1], [2, 5]], [[0, 7], [2, 5]], [[0, 2], [2, 4]], [[2, 1], [0, 3]]]
    a_line, b_line, a, b = (shape.look for shape in plot.drawing.shapes)
    assert a.marker != b.marker and a_line.dashes != b_line.dashes
    shown = [(look.marker, look.dashes, look.width) for _, look in plot.drawing.legend]
    assert shown == [(a.marker, (), 2), (b.marker, b_line.dashes, 2)]


def test_panels_are_lettered_and_described_in_the_order_shown(drawn):
    panels = [
        {"kind": "cases", "y": [1], "y_label": name, "alt": f"{name}."} for name in ("p", "q", "r")
    ]
    plot = drawn("panels", panels=panels, order=[3, 1], alt="Two.")
    assert [text for text in plot.texts if text in "ABCpqr"] == ["r", "A", "p", "B"]
    assert plot.figure.alt == "Two. Panel A: r. Panel B: p."


TWO = [{"kind": "cases", "y": [1]}] * 2


@pytest.mark.parametrize(
    ("kind", "keys", "message"),
    [
        ("scatter", {"x": [1], "y": [1, 2]}, "'x' and 'y' must be of one length"),
        ("scatter", {"x": [1], "y": [[1, 2]]}, "'y' must be a list"),
        ("scatter", {"x": [1], "y": ["a"]}, "'y' must be numbers"),
        ("scatter", {"x": ["2024-02-30"], "y": [1]}, "'x' must be numbers, or dates"),
        ("scatter", GROUPS | {"group": "a"}, "'group' and 'y' must be of one length"),
        ("scatter", GROUPS | {"levels": ["a", "B"]}, "'levels' lacks the group 'b'"),
        ("scatter", GROUPS | {"names": ["A"]}, "one name for each of a and b"),
        ("scatter", GROUPS | {"line": [1, 2, 3]}, r"\[intercept, slope\]"),
        ("scatter", GROUPS | {"line": [[1, 2]] * 3}, "a row for each of the 2 groups"),
        ("scatter", GROUPS | {"curve": 3}, "a fitted value for each case"),
        ("scatter", GROUPS | {"curve": [[1]] * 4}, "a column for each of the 2 groups"),
        ("scatter", dict.fromkeys(GROUPS, range(9)), "9 groups, and at most 8"),
        ("box", {"y": [[1, 2]], "group": [1]}, "with no 'group' a matrix"),
        ("qq", {"y": [1, 2], "mark": 3}, "'mark' must be the number of a case"),
        ("qq", {"y": [float("nan")]}, "'y' is undefined"),
        ("histogram", {"x": 3}, "'x' must be a list"),
        ("histogram", {"x": [1], "bin_width": 0}, "one number above 0"),
        ("histogram", {"x": [0, 1], "bin_width": 1e-9}, "more than 200 bars"),
        ("panels", {"panels": TWO, "order": [1, 1]}, "different numbers from 1 to 2"),
        ("panels", {"panels": TWO, "order": [1, 3]}, "different numbers from 1 to 2"),
        ("panels", {"panels": [*TWO, {"kind": "qq", "y": 1}]}, "in panel 3, 'y' must be a list"),
    ],
)
def test_values_that_cannot_be_drawn_are_refused(drawn, kind, keys, message):
    with pytest.raises(ByhandError, match=message):
        drawn(kind, **keys)
