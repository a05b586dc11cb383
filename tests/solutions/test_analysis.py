"""`solve`, against R and NIST, against statsmodels, and on the published examples."""

import json

import numpy as np
import pytest
import statsmodels.api as sm
from byhand.solutions import Extras, analyse_data
from byhand.solutions.analysis import analyse_logistic
from statsmodels.stats.outliers_influence import variance_inflation_factor

FIVE_POINTS = "x,y\n1,5\n2,7\n3,8\n4,6\n5,9\n"


def assert_matches(found, expected, tolerance, where):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_matches(found[key], value, tolerance, f"{where} {key}")
    elif isinstance(expected, list):
        for one, other in zip(found, expected, strict=True):
            assert_matches(one, other, tolerance, where)
    elif expected is None:
        assert found is None, where
    elif found == 0:
        assert abs(expected) <= tolerance["absolute_where_exact_is_zero"], where
    else:
        assert found == pytest.approx(expected, rel=tolerance["relative"], abs=0), where


def test_every_reference_case(byhand, reference):
    compared = 0
    for path in sorted(reference.glob("*.json")):
        case = json.loads(path.read_text())
        expected, given = case["expected"], case.get("given", {})
        if "data" in case:
            arguments = [path.with_suffix(".csv"), "--predictors", ",".join(case["predictors"])]
            arguments += ["--response", case["response"]] if case["response"] else []
        elif "r_xy" in given:
            arguments = ["--correlations", path.with_suffix(".csv"), "--response", "r_xy"]
        elif "eigenvalues" in given:
            arguments = ["--correlations", path.with_suffix(".csv")]
        else:
            continue
        arguments += [f"--ridge={delta}" for delta in expected.get("ridge", ())]
        arguments += [f"--components={kept}" for kept in expected.get("pcr", ())]
        arguments += [f"--true-beta={beta}" for beta in given.get("true_standardized", ())]
        found = byhand("solve", *arguments, "--json").json()
        assert_matches(found, expected, case["tolerance"], path.stem)
        assert expected.keys() <= found["exact"].keys()
        compared += 1
    assert compared >= 20


@pytest.mark.parametrize("seed", range(12))
def test_random_data_agree_with_statsmodels(seed):
    chance = np.random.default_rng(seed)
    k = 1 + seed % 5
    x = chance.normal(5, 3, (int(chance.integers(k + 4, 30)), k)).round(2)
    y = (x @ chance.normal(size=k) + chance.normal(size=len(x))).round(3)
    columns = {f"x{place}": list(map(str, column)) for place, column in enumerate(x.T)}
    found = analyse_data(columns, ("y", list(map(str, y))), Extras(["0.1"], [1])).as_json()
    fit = sm.OLS(y, design := sm.add_constant(x)).fit()
    cases = fit.get_influence()
    r = np.corrcoef(np.column_stack([x, y]).T)
    values, vectors = np.linalg.eigh(r[:k, :k])
    first = vectors[:, -1]
    for ours, theirs in [
        (found["coefficients"], fit.params),
        (found["se"], fit.bse),
        (found["t_p_values"], fit.pvalues),
        ([found["f_ratio"], found["f_p_value"]], [fit.fvalue, fit.f_pvalue]),
        ([found["r_squared"], found["adj_r_squared"]], [fit.rsquared, fit.rsquared_adj]),
        (found["hat"], cases.hat_matrix_diag),
        (found["rstudent"], cases.resid_studentized_external),
        (found["cooks_d"], cases.cooks_distance[0]),
        (found["dffits"], cases.dffits[0]),
        (found["dfbetas"], cases.dfbetas),
        (found["covratio"], cases.cov_ratio),
        (found["vif"], [variance_inflation_factor(design, j + 1) for j in range(k)]),
        (found["eigenvalues"], values[::-1]),
        (
            found["ridge"]["0.1"]["standardized"],
            np.linalg.solve(r[:k, :k] + np.eye(k) / 10, r[k, :k]),
        ),
        (found["pcr"]["1"]["standardized"], first * (first @ r[k, :k]) / values[-1]),
    ]:
        np.testing.assert_allclose(ours, theirs, rtol=1e-7, atol=1e-11)


@pytest.mark.parametrize(
    ("table", "options", "coefficients"),
    [
        ("x,y\n1,5\n2,NA\n3,8\n4,6\n5,9\n", [], [4.4, 0.8]),
        ("x,g,y\n1,a,5\n2,b,7\n3,a,8\n4,b,6\n5,a,9\n", [], [5.233333, 0.7, -0.833333]),
        (
            "x,g,y\n1,2,5\n2,10,7\n3,2,8\n4,10,6\n5,2,9\n",
            ["--factors=g"],
            [5.233333, 0.7, -0.833333],
        ),
        ("who,x,y\nAnn,1,5\nBo,2,7\nCy,3,8\nDi,4,6\nEd,5,9\n", [], [4.9, 0.7]),
        ("x,age,y\n1,,5\n2,,7\n3,9,8\n4,,6\n5,,9\n", ["--predictors=x"], [4.9, 0.7]),
    ],
)
def test_gaps_words_and_names_give_the_fit_that_r_gives(
    byhand, write, table, options, coefficients
):
    found = byhand("solve", write("d.csv", table), "--response", "y", *options, "--json").json()
    assert found["coefficients"] == pytest.approx(coefficients, abs=1e-6)
    assert len(found["cases"]) + found["left_out"] == 5


def test_the_report_says_what_was_left_out_and_how_groups_were_coded(byhand, write):
    path = write("d.txt", "1 a 5\n2 b 7\n3 a 8\n4 b NA\n5 b 9\n6 a 9\n")
    run = byhand("solve", path, "--response", "V3")
    assert "V2b" in run.out
    assert "The groups of V2 are compared with a." in run.out
    assert "1 row was left out for gaps: 1 in 'V3'." in run.err


def test_a_matrix_with_no_names(byhand, write):
    path = write("r.txt", "1.0 0.6\n0.6 1.0\n")
    assert byhand("solve", "--correlations", path, "--json").json()["eigenvalues"] == [1.6, 0.4]


def test_eigenvalues_alone(byhand, write):
    found = byhand("solve", write("e.csv", "eigenvalue\n0.4\n1.6\n"), "--json").json()
    assert (found["determinant"], found["condition_indices"]) == (0.64, [1, 2])
    assert "Is one missing?" in byhand("solve", write("e.csv", "eigenvalue\n2.5\n0.4\n")).err


def test_five_points_exactly(byhand, write):
    exact = byhand("solve", write("d.csv", FIVE_POINTS), "--response", "Y", "--json").json()[
        "exact"
    ]
    names = ("ss_total", "ss_residual", "ss_model", "f_ratio", "adj_r_squared")
    assert [exact[name] for name in names] == ["10", "51/10", "49/10", "49/17", "8/25"]


def test_the_report_shows_its_working(byhand, write):
    out = byhand("solve", write("d.csv", FIVE_POINTS), "--response", "y", "--steps").out
    assert "ms_model / ms_residual = 4.9 / 1.7 = 49/17 ≈ 2.8824" in out
    assert "Adjusted R²" in out


def test_a_case_with_leverage_one_is_undefined_with_the_reason(byhand, write):
    path = write("d.csv", "x,y\n8,6.58\n8,5.76\n8,7.71\n8,8.84\n19,12.5\n")
    found = byhand("solve", path, "--response", "y", "--json").json()
    assert found["cooks_d"][4] is None
    assert found["cooks_d"][0] > 0
    assert found["exact"]["cooks_d"][4].startswith("undefined: the case has leverage 1")
    assert "undefined: the case has leverage 1" in " ".join(
        byhand("solve", path, "--response", "y").out.split()
    )


def test_omitting_a_predictor_gives_the_smaller_models_coefficient(byhand, write):
    path = write("r.csv", ",a,b,y\na,1,0.8,0.7\nb,0.8,1,0.5\ny,0.7,0.5,1\n")
    exact = byhand(
        "solve", "--correlations", path, "--response", "y", "--omit", "b", "--json"
    ).json()["exact"]
    assert exact["standardized_coefficients"] == ["5/6", "-1/6"]
    assert (exact["bias"], exact["expected_coefficients"]) == (["-2/15"], ["7/10"])


def test_impossible_correlations_are_called_so(byhand, write):
    path = write("r.csv", "a,b,c\n1,0.45,0.85\n0.45,1,0.9\n0.85,0.9,1\n")
    run = byhand("solve", "--correlations", path, "--json")
    assert run.json()["determinant"] == -0.0465
    assert "No data can have these correlations" in run.err


@pytest.mark.parametrize("options", [[], ["--logistic"]])
def test_columns_that_are_collinear_but_for_rounding_are_named(byhand, write, options):
    rng = np.random.default_rng(1)
    columns = np.column_stack([rng.dirichlet([2, 2, 2], 60), rng.random(60), rng.random(60) < 0.5])
    rows = "".join(",".join(f"{cell:.9g}" for cell in row) + "\n" for row in columns)
    run = byhand("solve", write("d.csv", "a,b,c,d,y\n" + rows), "--response", "y", *options)
    assert "'a', 'b' and 'c' are collinear" in run.err
    others = byhand("solve", "d.csv", "--response", "y", "--predictors", "a,b,d", *options)
    assert others.err == ""


def test_a_logistic_fit_is_the_same_on_raw_powers_of_the_year_as_on_centred_ones():
    rng = np.random.default_rng(2)
    year, y = rng.integers(2000, 2021, 80), rng.integers(0, 2, 80)
    powers = {f"x{power}": [str(own**power) for own in year] for power in (1, 2, 3)}
    found = analyse_logistic(powers, ("y", list(map(str, y))), Extras()).as_json()
    centred = sm.Logit(y, np.vander((year - 2010) / 10, 4)).fit(disp=False)
    assert found["deviance"] == pytest.approx(-2 * centred.llf, rel=1e-10)
    assert found["coefficients"][3] == pytest.approx(centred.params[0] / 1000, rel=1e-7)


def test_the_working_of_many_cases_tabulates_the_first_and_adds_them_all():
    x, y = [str(at) for at in range(500)], [str(at * at % 17) for at in range(500)]
    analysis = analyse_data({"x": x}, ("y", y), Extras(steps=True))
    [table] = [work.table for work in analysis.working if work.step.name == "ss_total"]
    assert [row[1] for row in table.rows] == y[:30] and table.rows_left_out == 470
    assert float(table.totals[-1]) == pytest.approx(500 * np.var(list(map(float, y))))


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("a,b,y\n1,2,1\n2,4,3\n3,6,2\n5,10,7\n", [], "'b' is an exact combination of a"),
        ("a,y\n1,2\n1,4\n1,5\n", [], "'a' is constant"),
        ("a,y\nu,2\nu,4\nu,5\n", [], "must make 2 to 41 groups, not 1"),
        ("a,y\n1,u\n2,v\n3,u\n", [], "line 2, column 'y': 'u' is not a number"),
        ("a,b,y\n1,2,3\n2,1,4\n", [], "too few"),
        (FIVE_POINTS, ["--components", "2"], "from 1 to 1"),
        (FIVE_POINTS, ["--ridge", "-1"], "cannot be negative"),
        (FIVE_POINTS, ["--predictors", "y"], "both the response and a predictor"),
    ],
)
def test_unsolvable_requests_say_why(byhand, write, table, options, message):
    run = byhand("solve", write("d.csv", table), "--response", "y", *options)
    assert run.status == 2
    assert message in run.err
