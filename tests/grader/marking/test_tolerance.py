"""Which numbers pass. Most cases are kinds of fault that users of other graders have reported."""

import re

import numpy as np
import pytest
from byhand.exercises.present.rules import precision_rule
from byhand.solutions import ByhandError


@pytest.fixture
def single(issued):
    """An exercise whose one part, `a`, is this formula."""

    def make(formula, part="{}", step=""):
        return issued(
            f"title: T\nsteps:\n  a:\n    formula: {formula}\n    {step}\nask: [a: {part}]"
        )

    return make


@pytest.mark.parametrize(
    ("formula", "part", "verdicts"),
    [
        (
            "5/16",
            "{}",
            {"0.312": "correct", "0.313": "correct", "0.311": "imprecise", "0.319": "incorrect"},
        ),
        (
            "49/17",
            "{}",
            {
                "2.88": "correct",
                "2.8824": "correct",
                "49/17": "correct",
                "2.89": "imprecise",
                "2.87": "imprecise",
                "2.86": "incorrect",
            },
        ),
        (
            "49/17",
            "{}",
            {"2.9": "imprecise", "3": "incorrect", "2.90": "imprecise", "2.8": "incorrect"},
        ),
        (
            "0.8464",
            "{}",
            {"0.846": "correct", "0.8464": "correct", "0.85": "imprecise", "1": "incorrect"},
        ),
        ("2.8876", "{}", {"2.89": "correct", "2.88": "correct", "2.87": "incorrect"}),
        (
            "4.9",
            "{}",
            {"4.9": "correct", "4.89": "incorrect", "4.91": "incorrect", "-4.9": "incorrect"},
        ),
        ("0.3201", "{}", {"0.32": "correct"}),
        ("2.04", "{}", {"2.0": "imprecise", "2.001": "imprecise", "1.99": "incorrect"}),
        ("0.997", "{}", {"1.01": "incorrect", "1.0": "imprecise"}),
        ("1234.5", "{}", {"1230": "correct", "1,234.5": "correct", "1200": "imprecise"}),
        (
            "1",
            "{tolerance: {absolute: 0.1}}",
            {"0.9": "correct", "1.1": "correct", "1.1001": "incorrect"},
        ),
        ("20", "{tolerance: {relative: 10%}}", {"22": "correct", "22.1": "incorrect"}),
        ("-20", "{tolerance: {relative: 0.1}}", {"-22": "correct", "-22.1": "incorrect"}),
        ("0.0004", "{}", {"0": "incorrect", "0.00004": "incorrect", "4e-4": "correct"}),
        ("0.00041237", "{}", {"4.12e-4": "correct", "4.12E-04": "correct", "4.1e-4": "imprecise"}),
        (
            "sum([0.1, 0.2, 0.4] - 0.7/3)",
            "{}",
            {"0": "correct", "-0.00": "correct", "0.01": "incorrect"},
        ),
        (
            "3",
            "{}",
            {
                "sqrt(3)^2": "correct",
                "3/0": "unreadable",
                "nan": "unreadable",
                "9^9^9": "unreadable",
            },
        ),
        ("3", "{}", {"": "blank", "< 4": "unreadable", 'open("a")': "unreadable"}),
        ("1.25", "{}", {"1,250": "correct", "1 1/4": "correct"}),
        ("1250", "{}", {"1,250": "correct"}),
        ("0.85", "{}", {"85%": "correct", "85.0%": "correct", "0,85": "correct"}),
    ],
)
def test_tolerance(single, formula, part, verdicts):
    one = single(formula, part)
    assert {typed: one.verdicts(a=typed)[0] for typed in verdicts} == verdicts


def test_a_count_is_never_rounded(single):
    one = single("1234", step="kind: count")
    assert [one.verdicts(a=typed)[0] for typed in ("1234.0", "1230", "1200")] == [
        "correct",
        "incorrect",
        "incorrect",
    ]


def test_a_small_p_value_may_be_a_bound(single):
    small, large = (single(p, step="kind: probability") for p in ("0.00039", "0.03"))
    assert small.verdicts(a="p < .001") == ["correct"]
    assert large.verdicts(a="p < .001") == ["incorrect"]
    assert large.verdicts(a="p < .05") == ["imprecise"]
    assert large.verdicts(a="p < 1") == ["incorrect"]


def test_feedback_on_how_a_number_was_typed(single):
    assert "percentage" in single("0.85").marks(a="85")["a"].feedback
    assert "read as -9" in single("9").marks(a="-3^2")["a"].feedback
    assert "3 significant figures" in single("0.8464").marks(a="0.85")["a"].feedback


def test_the_printed_key_passes_however_tight_the_tolerance(byhand, single, tmp_path):
    one = single("1/3", "{tolerance: {absolute: 0.0000001}}")
    byhand("generate", "work.yaml", "--variants", 1, "--out", "out")
    assert one.verdicts(a=byhand("key", "out").out.split()[-1]) == ["correct"]
    assert "to within ±1e-07" in (tmp_path / "out/students/v001/sheet.html").read_text("utf-8")


def test_a_formula_that_amplifies_rounding_asks_for_more_decimals(issued):
    one = issued("title: T\nsteps: {h: 183/193, a: h/(1 - h)^2}\nask: [a]")
    decimals = one.key()["decimals"]
    assert one.key()["parts"]["a"]["value"] == pytest.approx(353.19)
    h = round(183 / 193, decimals)
    assert one.verdicts(a=f"{h / round((1 - h) ** 2, decimals + 2):.2f}") == ["correct"]
    assert one.verdicts(a="380") == ["incorrect"]


def test_a_hopeless_route_does_not_let_wrong_answers_through(entry):
    years = entry("use: sums-of-squares, given: {x: [2001, 2002, 2003, 2005], y: [2, 5, 6, 8]}")
    assert years.verdicts(residuals="-0.8 0.8 0.4 -0.4") == ["correct"]
    assert years.marks(residuals="-0.873 0.873 0.473 -0.327")["residuals"].score == 0


def test_years_as_the_predictor_leave_the_fit_statistics_narrow(issued):
    # Sxx = 28, Sxy = 65.3 and SST = 160.237, so R² = 0.9504 and adjusted R² = 0.9405.
    trend = issued(
        "title: T\nuses: [line]\nask: [slope, intercept, ss_residual, r_squared]\ngiven:\n"
        "  x: [2015, 2016, 2017, 2018, 2019, 2020, 2021]\n"
        "  y: [400.6, 401.4, 404.8, 408.9, 407.8, 412.6, 413.9]"
    )
    assert trend.key()["decimals"] < 8
    assert trend.verdicts(r_squared="0.950") == ["correct"]
    assert trend.verdicts(r_squared="0.940") != ["correct"]


def test_the_forecast_for_another_year_earns_nothing(issued):
    trend = issued(
        "title: T\nuses: [using-line]\nask: [slope, intercept, prediction]\ngiven:\n"
        "  x: 2014 + seq(7)\n  y: normal(300 + 7.3 * (x - 2015), 4, places=1)\n  x_new: 2024"
    )
    line = np.polyfit(range(2015, 2022), trend.key()["given"]["y"], 1)
    typed = {"slope": f"{line[0]:.5g}", "intercept": f"{line[1]:.5g}"}
    for year, score in (2023, 0), (2024, 1), (2025, 0):
        marks = trend.marks(**typed, prediction=f"{np.polyval(line, year):.4g}")
        assert [mark.score for mark in marks.values()] == [1, 1, score]


def test_very_small_data_are_worked_to_more_figures_since_decimals_do_not_help(issued):
    assay = issued(
        "title: T\nuses: [line]\nask: [slope, residual_sd]\ngiven:\n"
        "  x: '[1, 2, 4, 6, 8, 10] / 1000000'\n  y: [0.091, 0.158, 0.331, 0.482, 0.659, 0.810]"
    )
    [exercise] = assay.assignment.problem_set.exercises
    told = int(re.search(r"at least (\d) significant", precision_rule(exercise.precision))[1])
    x, y = np.array([1, 2, 4, 6, 8, 10]) / 1e6, np.array([91, 158, 331, 482, 659, 810]) / 1e3

    def written(value):
        return float(f"{value:.{told}g}")

    sxx, sxy, sst = (written(5 * np.cov(a, b)[0, 1]) for a, b in ((x, x), (x, y), (y, y)))
    by_shortcut = np.sqrt((sst - written(written(sxy / sxx) * sxy)) / 4)
    assert assay.verdicts(residual_sd=f"{by_shortcut:.3g}") == ["correct"]
    assert told > 4


def test_a_design_that_floats_cannot_fit_is_refused_with_the_remedy(issued):
    with pytest.raises(ByhandError, match="Centre any predictor"):
        issued(
            "title: T\nuses: [multiple]\nby: software\nask: [coefficients]\n"
            "given: {year: 2004 + seq(15), y: 'normals(15, 50, 5)'}\n"
            "steps: {x: 'columns(year, year^2)'}"
        )


def test_a_slip_between_groups_follows_through_to_their_share(issued):
    # The means are 2 and 6, so the sums of squares are 24 between and 4 within.
    groups = issued(
        "title: T\nuses: [one-way]\nask: [means, ss_between, ss_within, r_squared]\n"
        "given: {group: [A, A, A, B, B, B], y: [1, 2, 3, 5, 6, 7]}"
    )
    typed = {"means": "2 6", "ss_between": "17", "ss_within": "4", "r_squared": f"{17 / 21:.3f}"}
    assert groups.verdicts(**typed)[-1] == "follow_through"


def test_a_tiny_answer_shows_careful_work_as_any_other_does(issued):
    for size in ("", "e-10"):
        one = issued(f"title: T\nsteps: {{a: 1{size} * 22/7, b: 1{size} * 10/7}}\nask: [a, b]")
        assert one.verdicts(a=f"3.143{size}", b=f"1.48{size}") == ["correct", "incorrect"]


def test_rounding_too_early_is_called_that(issued):
    one = issued("title: T\nsteps: {h: 2/3, a: h/(1 - h)^2}\nask: [a]")
    mark = one.marks(a=f"{0.67 / 0.33**2:.3f}")["a"]
    assert (mark.score, "rounding too early" in mark.feedback) == (0.5, True)
    assert "rounding" not in one.marks(a="9.5")["a"].feedback


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        ("[0.7071, 0.7071]", 1),
        ("[-0.707, -0.707]", 1),
        ("(1, 1)/sqrt(2)", 1),
        ("[0.707, -0.707]", 0),
        ("[1, 1]", 0),
    ],
)
def test_an_eigenvector_may_be_flipped_only_as_a_whole(correlations, typed, score):
    assert correlations.marks(first_eigenvector=typed)["first_eigenvector"].score == score
