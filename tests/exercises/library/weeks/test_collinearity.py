"""The collinearity and omitted-variable exercises, against numpy working from the printed data."""

import numpy as np
import pytest
from numpy.linalg import det, eigh, eigvalsh, inv, lstsq, pinv, solve


def typed(values, places=4):
    return np.char.mod(f"%.{places}f", values).tolist()


def fit(x, y):
    """The coefficients, intercept first, and R²."""
    design = np.column_stack([np.ones(len(y)), x])
    coefficients = lstsq(design, y, rcond=None)[0]
    return coefficients, 1 - np.var(y - design @ coefficients) / np.var(y)


def standardizing(x):
    return {
        "means": x.mean(axis=0),
        "sd_population": x.std(axis=0),
        "z_scores": (x - x.mean(axis=0)) / x.std(axis=0),
        "r_xx": np.corrcoef(x.T),
    }


def vif_from_inverse(r_xx):
    others = [np.delete(np.arange(3), j) for j in range(3)]
    explained = np.array(
        [r_xx[j, o] @ solve(r_xx[np.ix_(o, o)], r_xx[j, o]) for j, o in enumerate(others)]
    )
    return {
        "determinant": det(r_xx),
        "r_xx_inverse": inv(r_xx),
        "vif": 1 / (1 - explained),
        "explained_by_others": explained,
        "vif_formula": "1 / (1 - r^2)",
    }


def spectral_decomposition(r_xx, r_xy):
    values, vectors = eigh(r_xx)
    reduced = values[1] * np.outer(vectors[:, 1], vectors[:, 1])
    pseudoinverse = pinv(reduced, 1e-10)
    return {
        "eigenvalues": values[::-1],
        "r_reduced": reduced,
        "r_reduced_pseudoinverse": pseudoinverse,
        "small_term": inv(r_xx) - pseudoinverse,
        "r_xx_inverse": inv(r_xx),
        "reduced_product": reduced @ pseudoinverse,
        "ols": solve(r_xx, r_xy),
    }


def condition_number(eigenvalues, target):
    assert eigenvalues.sum() == pytest.approx(4)
    needed = np.searchsorted(eigenvalues.cumsum() / 4, target)
    return {
        "variance_share": eigenvalues / eigenvalues.sum(),
        "components_needed": ["One", "Two", "Three", "Four"][needed],
        "condition_number": np.linalg.cond(np.diag(eigenvalues)),
        "condition_indices": np.sqrt(eigenvalues.max() / eigenvalues),
        "sum_of_vifs": np.trace(inv(np.diag(eigenvalues))),
    }


def ridge_three_predictors(r_xx, r_xy, ridge_constant):
    raised = r_xx + ridge_constant * np.eye(3)
    return {"ridge_determinant": det(raised), "ridge": [solve(raised, r_xy)]}


def moves(path):
    """The largest change in a coefficient from each fit to the next."""
    return abs(np.diff(path, axis=0, append=path[-1:])).max(axis=1)


def first_steady(deltas, path):
    return deltas[(path > 0).all(axis=1) & (moves(path) <= 0.05)][0]


def ridge_trace(deltas, path):
    (negative,) = np.flatnonzero(path[0] < 0)
    return {
        "changes_sign": f"Predictor {negative + 1}",
        "first_settled": f"Fit {(path > 0).all(axis=1).argmax() + 1}",
        "chosen": f"δ = {first_steady(deltas, path):g}",
        "price": "It lowers their variance and raises their bias",
    }


def back_to_raw_units(standardized, means, sd_population, y_mean, y_sd, new_case):
    def predicted(x):
        return y_mean + y_sd * standardized @ ((x - means) / sd_population)

    origin = predicted(np.zeros(3))
    return {
        "raw_slopes": [predicted(unit) - origin for unit in np.eye(3)],
        "raw_intercept": origin,
        "prediction": predicted(new_case),
    }


def pcr_from_decomposition(eigenvalues, eigenvectors, r_xy, kept):
    r_xx = eigenvectors @ np.diag(eigenvalues) @ eigenvectors.T
    assert np.diag(r_xx) == pytest.approx(1, abs=0.005)
    assert r_xy @ solve(r_xx, r_xy) < 1
    pairs = list(zip(eigenvalues, eigenvectors.T, strict=True))[: int(kept)]
    pcr = sum(np.outer(u, u) / value for value, u in pairs) @ r_xy
    return {
        "covariances": [u @ r_xy for _, u in pairs],
        "component_slopes": [u @ r_xy / value for value, u in pairs],
        "pcr": pcr,
        "pcr_r_squared": pcr @ r_xy,
    }


def shrinkage_bias(r_xx, true_standardized, deltas):
    expected_r = r_xx @ true_standardized
    assert expected_r @ true_standardized < 1
    kept = eigh(r_xx)[1][:, 1]
    relation = "equal" if kept[0] * kept[1] > 0 else "equal and opposite"
    return {
        "expected_r": expected_r,
        "pcr_bias": kept * (kept @ true_standardized) - true_standardized,
        "ridge_bias": [solve(r_xx + d * np.eye(2), expected_r) - true_standardized for d in deltas],
        "unbiased_when": f"If the two true coefficients were {relation}",
    }


def omitted(r_xx, beta_included, beta_omitted, ties):
    """Every variable is written in independent parts, and the response is regressed on some."""
    k = len(r_xx)
    included = np.column_stack([np.linalg.cholesky(r_xx), np.zeros((k, 2))])
    left_out = np.outer(ties, included[-1]) + np.eye(k + 2)[k:] * np.sqrt(1 - ties**2)[:, None]
    response = beta_included @ included + beta_omitted @ left_out
    assert response @ response < 1
    expected = lstsq(included.T, response, rcond=None)[0]
    ratio = expected[-1] / beta_included[-1]
    kept_sign = f"It keeps its sign and looks {'stronger' if ratio > 1 else 'weaker'} than it is"
    return {
        "r_included_omitted": included @ left_out.T,
        "bias": expected - beta_included,
        "expected_coefficients": expected,
        "distortion": kept_sign if ratio > 0 else "It appears with the opposite sign",
    }


def reading_collinearity(n, r_squared, f_ratio, slopes, errors, vif):
    overlap = np.sqrt(1 - 1 / vif[0])
    assert slopes @ [[1, overlap], [overlap, 1]] @ slopes == pytest.approx(r_squared, abs=0.002)
    assert errors**2 == pytest.approx((1 - r_squared) / (n - 3) * vif, rel=0.02)
    # The story's claims: the upper tail of F(2, d) has a closed form, and no t reaches 1.96.
    assert (1 + 2 * f_ratio / (n - 3)) ** (-(n - 3) / 2) < 0.001
    assert (slopes / errors < 1.96).all()
    return {
        "se_factor": np.sqrt(vif[0]),
        "tests_disagree": "matters, but each",
        "estimates": "They stay unbiased, but vary widely between samples",
        "predictions": "about equally",
        "remedy": "differ in",
    }


def collinearity_from_data(x1, x2, x3, y, deltas, kept):
    x, n = np.column_stack([x1, x2, x3]), len(y)
    z, z_y = (x - x.mean(axis=0)) / x.std(axis=0), (y - y.mean()) / y.std()
    coefficients, r_squared = fit(x, y)
    _, singular, directions = np.linalg.svd(z)
    padded = np.vstack([z, np.sqrt(n * deltas[0]) * np.eye(3)])
    ridge = lstsq(padded, np.append(z_y, np.zeros(3)), rcond=None)[0]
    largest = directions[: int(kept)].T
    pcr = largest @ lstsq(z @ largest, z_y, rcond=None)[0]
    raw = np.array([fit(x, y.mean() + y.std() * z @ slopes)[0] for slopes in (ridge, pcr)])
    return {
        "coefficients": coefficients,
        "r_squared": r_squared,
        "f_ratio": r_squared / 3 / ((1 - r_squared) / (n - 4)),
        "vif": [1 / (1 - fit(np.delete(x, j, axis=1), x[:, j])[1]) for j in range(3)],
        "eigenvalues": singular**2 / n,
        "ridge": [ridge],
        "pcr": pcr,
        "raw_slopes": raw[:, 1:],
        "raw_intercept": raw[:, 0],
    }


SOLVERS = {
    "standardizing": standardizing,
    "vif-from-inverse": vif_from_inverse,
    "spectral-decomposition": spectral_decomposition,
    "condition-number": condition_number,
    "ridge-three-predictors": ridge_three_predictors,
    "ridge-trace": ridge_trace,
    "back-to-raw-units": back_to_raw_units,
    "pcr-from-decomposition": pcr_from_decomposition,
    "shrinkage-bias": shrinkage_bias,
    "omitted-quadratic": omitted,
    "omitted-product": omitted,
    "reading-collinearity": reading_collinearity,
    "collinearity-from-data": collinearity_from_data,
}
# Its options are worded for each story, so its solver gives only the words that they share.
WORDED = "reading-collinearity"


@pytest.mark.parametrize("name", SOLVERS)
def test_the_key_follows_from_the_printed_data(class_of, variants, name):
    for given, (_, key) in zip(class_of(name).arrays(), variants(name), strict=True):
        expected = SOLVERS[name](**given)
        assert list(key) == list(expected)
        for part, value in expected.items():
            if isinstance(value, str):
                assert key[part] == value or (name == WORDED and value in key[part])
            else:
                np.testing.assert_allclose(key[part], value, rtol=1e-7, atol=1e-10)


@pytest.mark.parametrize("name", [name for name in SOLVERS if name != WORDED])
def test_independent_answers_to_four_figures_are_correct(class_of, name):
    def shown(value):
        return (
            value if isinstance(value, str) else np.char.mod("%.4g", np.round(value, 10)).tolist()
        )

    solved = [SOLVERS[name](**given) for given in class_of(name).arrays()]
    marks = class_of(name).marks([{p: shown(value) for p, value in own.items()} for own in solved])
    assert {mark.verdict for own in marks for mark in own.values()} == {"correct"}


@pytest.mark.parametrize("name", SOLVERS)
def test_a_class_gets_distinct_and_possible_data(class_of, name):
    data = class_of(name).arrays()
    assert len(set(map(repr, data))) == len(data)
    for given in data:
        if "r_xx" in given:
            assert eigvalsh(given["r_xx"]).min() > 0
            if "r_xy" in given:
                assert given["r_xy"] @ solve(given["r_xx"], given["r_xy"]) < 1


def jot(number):
    return np.round(number, 4)


def cofactors_on_paper(matrix):
    def cofactor(i, j):
        (a, b), (c, d) = np.delete(np.delete(matrix, i, axis=0), j, axis=1)
        return (-1) ** (i + j) * (jot(a * d) - jot(b * c))

    cofactors = np.array([[cofactor(i, j) for j in range(3)] for i in range(3)])
    return cofactors, jot(matrix[0] * cofactors[0]).sum()


def by_the_inverse(matrix, right):
    cofactors, determinant = cofactors_on_paper(matrix)
    return determinant, jot(jot(cofactors / determinant) * right).sum(axis=1)


def by_dividing_last(matrix, right):
    cofactors, determinant = cofactors_on_paper(matrix)
    return determinant, jot(jot(cofactors * right).sum(axis=1) / determinant)


def by_elimination(matrix, right):
    rows = np.column_stack([matrix, right])
    for pivot, below in [(0, 1), (0, 2), (1, 2)]:
        rows[below] -= jot(jot(rows[below, pivot] / rows[pivot, pivot]) * rows[pivot])
    solution = np.zeros(3)
    for at in (2, 1, 0):
        solution[at] = jot((rows[at, 3] - jot(rows[at, :3] * solution).sum()) / rows[at, at])
    return jot(jot(rows[0, 0] * rows[1, 1]) * rows[2, 2]), solution


def by_gauss_jordan(matrix, right):
    rows, determinant = np.column_stack([matrix, right]), 1
    for pivot in range(3):
        determinant = jot(determinant * rows[pivot, pivot])
        rows[pivot] = jot(rows[pivot] / rows[pivot, pivot])
        for other in {0, 1, 2} - {pivot}:
            rows[other] -= jot(rows[other, pivot] * rows[pivot])
    return determinant, rows[:, 3]


@pytest.mark.parametrize(
    "method", [by_the_inverse, by_dividing_last, by_elimination, by_gauss_jordan]
)
def test_three_predictor_ridge_worked_to_four_decimals_earns_full_marks(class_of, method):
    students, answers = class_of("ridge-three-predictors", 300), []
    for given in students.arrays():
        raised = given["r_xx"] + given["ridge_constant"] * np.eye(3)
        determinant, ridge = method(raised, given["r_xy"])
        answers.append({"ridge_determinant": typed(determinant), "ridge": [typed(ridge)]})
    verdicts = {mark.verdict for own in students.marks(answers) for mark in own.values()}
    assert verdicts == {"correct"}


def test_ridge_follows_through_from_a_wrong_determinant(class_of):
    students = class_of("ridge-three-predictors")
    right = ridge_three_predictors(**students.arrays()[0])
    answers = {
        "ridge_determinant": typed(right["ridge_determinant"] * 1.25),
        "ridge": typed(np.array(right["ridge"]) / 1.25),
    }
    (own,) = students.marks([answers])
    assert own["ridge"].verdict == "follow_through"


@pytest.mark.parametrize("fit_number", range(8))
def test_a_ridge_constant_is_accepted_just_when_it_meets_the_rule(class_of, fit_number):
    students = class_of("ridge-trace", 40)
    answers = [{"chosen": f"δ = {given['deltas'][fit_number]:g}"} for given in students.arrays()]
    accepted = []
    for given, own in zip(students.arrays(), students.marks(answers), strict=True):
        smallest = first_steady(**given)
        accepted.append(1 <= round(given["deltas"][fit_number] / smallest, 6) <= 3)
        assert not accepted[-1] or moves(given["path"])[fit_number] <= 0.05
        assert own["chosen"].verdict == ("correct" if accepted[-1] else "mistake")
    assert np.mean(accepted) < 0.7, "one constant suits nearly everybody"


@pytest.mark.parametrize(
    ("name", "part", "wrong", "lesson"),
    [
        ("standardizing", "sd_population", lambda x: x.std(axis=0, ddof=1), "divides by $n$"),
        ("standardizing", "r_xx", lambda x: np.cov(x.T, ddof=0), "covariance matrix"),
        ("vif-from-inverse", "vif", lambda r_xx: 1 / np.diag(inv(r_xx)), "tolerance"),
        ("spectral-decomposition", "reduced_product", lambda **_: np.eye(2), "singular"),
        (
            "pcr-from-decomposition",
            "covariances",
            lambda eigenvectors, r_xy, **_: eigenvectors[:2] @ r_xy,
            "not its rows",
        ),
        (
            "omitted-product",
            "bias",
            lambda r_xx, ties, beta_omitted, **_: r_xx[2] * (ties @ beta_omitted),
            "ignores the correlation",
        ),
    ],
)
def test_a_known_mistake_is_named(class_of, name, part, wrong, lesson):
    answers = [{part: typed(wrong(**given))} for given in class_of(name).arrays()]
    for own in class_of(name).marks(answers):
        assert own[part].verdict == "mistake"
        assert lesson in own[part].feedback


def test_the_set_gives_each_student_one_omitted_variable_exercise_and_two_proofs(class_of):
    hands = [tuple(student) for student in class_of("collinearity", 6).keys]
    assert len(set(hands)) > 1
    for hand in hands:
        assert sum(name.startswith("omitted-") for name in hand) == 1
        assert sum(name.startswith("proof-") for name in hand) == 2
