"""The textbook set gives the published figures, and those that R computes from the same data."""

import numpy as np
import pytest
from byhand.exercises import Student, issue, key_json, load_set
from byhand.grader import mark_class

ROOT = np.sqrt
SAME, OPPOSED = np.array([[1, 1], [1, 1]]), np.array([[1, -1], [-1, 1]])
CASES_AT_EACH_X = [1, 2, 3, 2, 1]
STRONGER = "It keeps its sign and looks stronger than it is"

FIGURES = {
    "five-points": {
        "slope": 0.7,
        "intercept": 4.9,
        "fitted": [5.6, 6.3, 7, 7.7, 8.4],
        "residuals": [-0.6, 0.7, 1, -1.7, 0.6],
        "ss_total": 10,
        "ss_residual": 5.1,
        "ss_model": 4.9,
        "ms_residual": 1.7,
        "f_ratio": 49 / 17,
        "f_p_value": 0.188120404374,
        "r_squared": 0.49,
        "adj_r_squared": 8 / 25,
    },
    "recall": {
        "ss_model": 2418.896,
        "df_model": 2,
        "df_residual": 17,
        "f_ratio": 12.9242629303,
        "f_p_value": 0.000386688099762,
        "r_squared": 0.603253562204,
        "adj_r_squared": 0.556577510699,
    },
    "demaris-6-1": {
        "sd_population": [ROOT(115) / 4, ROOT(5) / 2],
        "z_scores": np.transpose([[-11, -7, 1, 17] / ROOT(115), [-1, -3, 1, 3] / ROOT(5)]),
        "r_xx": [[1, 0.875760539040], [0.875760539040, 1]],
    },
    "demaris-6-5": {
        "r_xx_inverse": np.array([[1600, -1080], [-1080, 1600]]) / 871,
        "vif": [1.83696900115] * 2,
    },
    "demaris-6-9": {
        "slope": 179 / 3256,
        "intercept": 1545 / 296,
        "ms_residual": 535127 / 45584,
        "hat": np.repeat([773 / 1628, 67 / 407, 181 / 1628, 64 / 407, 223 / 407], CASES_AT_EACH_X),
        "residual": -1646 / 407,
        "slope_rest": 91 / 184,
        "ms_deleted": 16927 / 2208,
        "rstudent": -2.17236727660,
        "dffits": -2.39153517110,
        "dfbetas_deleted_se": -1.52282867283,
        "dfbetas": -2.13532053832,
        "cooks_d": 1.86749755459,
    },
    "demaris-6-9-plus": {
        "slope": -77 / 2344,
        "intercept": 13527 / 2344,
        "ms_residual": 387143 / 32816,
        "hat": np.repeat([317 / 1172, 61 / 293, 133 / 1172, 46 / 293, 193 / 293], CASES_AT_EACH_X),
        "residual": -1921 / 586,
        "slope_rest": 59 / 100,
        "ms_deleted": 10219 / 1200,
        "rstudent": -1.92287025992,
        "dffits": -2.67133673849,
        "dfbetas_deleted_se": -1.50922772736,
        "dfbetas": -2.43563566256,
        "cooks_d": 2.57554215936,
    },
    "demaris-6-10": {
        "r_included_omitted": [[0.16, 0.12], [0.2, 0.15]],
        "bias": [0, 0.0975],
        "expected_coefficients": [0.25, 0.1075],
        "distortion": STRONGER,
    },
    "demaris-6-11": {
        "r_included_omitted": [[0.17, 0.085], [0.18, 0.09], [0.2, 0.1]],
        "bias": [0, 0, 0.1],
        "expected_coefficients": [0.25, 0.15, 0.2],
        "distortion": STRONGER,
    },
    "demaris-r995": {
        "eigenvalues": [1.995, 0.005],
        "r_reduced": 0.9975 * SAME,
        "r_reduced_pseudoinverse": 100 / 399 * SAME,
        "small_term": 100 * OPPOSED,
        "r_xx_inverse": 100 / 399 * SAME + 100 * OPPOSED,
        "vif": [40000 / 399] * 2,
        "reduced_product": SAME / 2,
        "ols": [2.25, -1.85],
        "pcr": [0.2, 0.2],
    },
    "demaris-r995-bias": {"pcr_bias": [-0.05, 0.05]},
    "demaris-r995-ridge": {"ridge": [[407 / 1756, 1157 / 8780]]},
    "demaris-6-12": {
        "ols": [213179 / 29955, -192212 / 29955],
        "ridge": [
            [0.724445, -0.041592],
            [0.530373, 0.136198],
            [0.458204, 0.192844],
            [0.418116, 0.218116],
            [0.391274, 0.230800],
        ],
    },
    "demaris-6-13": {"eigenvalues": [1.997, 0.003], "pcr": [6989 / 19970] * 2},
    "demaris-6-14": {"condition_number": 3192.057164, "sum_of_vifs": 1105.108853},
    "body-fat": {
        "coefficients": [117.084695, 4.334092, -2.856848, -2.186060],
        "r_squared": 0.801359,
        "f_ratio": 21.515712,
        "vif": [708.842914, 564.343386, 104.606005],
        "eigenvalues": [2.066473, 0.932801, 0.000726619],
        "ridge": [[0.546334, 0.377404, -0.136872]],
        "pcr": [0.415598, 0.504209, -0.089428],
        "raw_slopes": [[0.555353, 0.368144, -0.191627], [0.422459, 0.491838, -0.125203]],
        "raw_intercept": [-7.403425, -12.204575],
    },
    "body-fat-case-3": {
        "case_leverage": 0.371933,
        "case_dffits": -1.273067,
        "case_cooks_d": 0.490157,
    },
}


@pytest.fixture(scope="module")
def assignment():
    issued = issue(load_set("textbook"), [Student("s1")], secret="textbook")
    assert issued.warnings == []
    return issued.assignment


@pytest.fixture(scope="module")
def key(assignment):
    return key_json(assignment)["students"]["s1"]


@pytest.mark.parametrize("name", FIGURES)
def test_the_key_has_the_known_figures(key, name):
    for part, figure in FIGURES[name].items():
        value = key[name]["parts"][part]["value"]
        if isinstance(figure, str):
            assert value == figure
        else:
            # Most figures are known to six decimals; the p-value is smaller than that allows.
            slack = 1e-9 if part == "f_p_value" else 5e-7
            np.testing.assert_allclose(value, figure, rtol=0, atol=slack, err_msg=part)


def test_the_known_figures_are_marked_correct(assignment):
    answers = {
        name: {part: np.array(figure).astype(str).tolist() for part, figure in figures.items()}
        for name, figures in FIGURES.items()
    }
    marked = mark_class(assignment, {"s1": answers})["s1"].exercises
    assert {marked[name][part].verdict for name in answers for part in answers[name]} == {"correct"}


@pytest.mark.parametrize(
    ("name", "part", "printed"),
    [
        ("five-points", "f_ratio", "2.88"),
        ("recall", "f_ratio", "12.9"),
        ("recall", "f_p_value", "0.000387"),
        ("recall", "r_squared", "0.603"),
        ("recall", "adj_r_squared", "0.557"),
        ("demaris-6-1", "sd_population", ["2.681", "1.118"]),
        ("demaris-r995", "r_reduced_pseudoinverse", [[".2506", ".2506"], [".2506", ".2506"]]),
    ],
)
def test_figures_as_the_sources_round_them_are_correct(assignment, name, part, printed):
    marked = mark_class(assignment, {"s1": {name: {part: printed}}})["s1"]
    assert marked.exercises[name][part].verdict == "correct"


def test_every_example_is_checked_and_credited_and_doubt_is_marked(assignment):
    sources = {exercise.id: exercise.source for exercise in assignment.problem_set.exercises}
    assert list(sources) == list(FIGURES)
    authors = ("DeMaris", "Edinburgh", "Kutner")
    assert all(any(name in source for name in authors) for source in sources.values())
    uncertain = [name for name, source in sources.items() if "Uncertain reading" in source]
    assert uncertain == ["demaris-6-9", "demaris-6-9-plus", "demaris-6-10", "demaris-6-11"]
