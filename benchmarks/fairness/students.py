"""How simulated students work each core exercise: right, by other routes, and wrong.

Positional routes are ones that the formula sheets list; `unlisted` ones are valid but not listed.
"""

from collections.abc import Callable, Mapping

import numpy as np
from pencil import Pencil, Written, listing

Given = Mapping[str, np.ndarray]


def _mean(pen: Pencil, name: str, values: Written, n: int) -> Written:
    return pen.step(
        name,
        values.sum() / n,
        unlisted=[values[0] + (values - values[0]).sum() / n],
        known={"A mean divides": values.sum() / (n - 1)} if name in pen.asked else {},
        unforeseen=[(values[0] + values[-1]) / 2, values.sum() / (n + 1)]
        if name in pen.asked
        else [],
    )


def _sxx(pen: Pencil, x: Written, x_mean: Written, n: int) -> Written:
    squares = ((x - x_mean) ** 2).sum()
    return pen.step(
        "sxx",
        squares,
        (x**2).sum() - x.sum() ** 2 / n,
        unlisted=[((squares / (n - 1)) ** 0.5) ** 2 * (n - 1), (x * (x - x_mean)).sum()],
        known={"subtract the mean from each": (x**2).sum(), "variance of": squares / (n - 1)},
        unforeseen=[squares / n, squares**0.5, ((x - x_mean) ** 2)[1:].sum()],
    )


def _line(pen: Pencil, x: Written, y: Written) -> tuple[Written, ...]:
    n = len(x.values)
    x_mean, y_mean = _mean(pen, "x_mean", x, n), _mean(pen, "y_mean", y, n)
    sxx, syy = _sxx(pen, x, x_mean, n), ((y - y_mean) ** 2).sum()
    sxy = pen.step(
        "sxy", ((x - x_mean) * (y - y_mean)).sum(), known={"before multiplying": (x * y).sum()}
    )
    r = sxy / (sxx * syy) ** 0.5
    slope = pen.step(
        "slope",
        sxy / sxx,
        unlisted=[r * (syy / (n - 1)) ** 0.5 / (sxx / (n - 1)) ** 0.5, r * (syy / sxx) ** 0.5],
        known={"slope of x on y": sxy / syy, "upside down": sxx / sxy, "correlation": r},
        unforeseen=[y_mean / x_mean, syy / sxy, sxy / sxx**0.5, (y[-1] - y[0]) / (x[-1] - x[0])],
    )
    intercept = pen.step(
        "intercept",
        y_mean - slope * x_mean,
        unlisted=[(y - slope * x).sum() / n],
        known={
            "Check the sign": y_mean + slope * x_mean,
            "changed places": x_mean - slope * y_mean,
        },
        unforeseen=[y_mean - slope, y_mean - x_mean, slope * x_mean - y_mean, y[0] - slope * x[0]],
    )
    return x_mean, y_mean, sxx, sxy, slope, intercept


def sums_of_squares(pen: Pencil, given: Given) -> None:
    x, y, n = pen.given(given["x"]), pen.given(given["y"]), len(given["x"])
    x_mean, y_mean, sxx, sxy, slope, intercept = _line(pen, x, y)
    fitted = pen.step(
        "fitted",
        intercept + slope * x,
        y_mean + slope * (x - x_mean),
        known={"intercept is missing": slope * x, "changed places": slope + intercept * x},
        unforeseen=[intercept + slope * y, intercept - slope * x, y_mean + slope * x],
    )
    e = pen.step(
        "residuals",
        y - fitted,
        known={"wrong way round": fitted - y, "deviations from the mean": y - y_mean},
        unforeseen=[(y - fitted) ** 2, fitted - y_mean],
    )
    squares = ((y - y_mean) ** 2).sum()
    total = pen.step(
        "ss_total",
        squares,
        (y**2).sum() - y.sum() ** 2 / n,
        unlisted=[((squares / (n - 1)) ** 0.5) ** 2 * (n - 1)],
        known={
            "always cancel": (y - y_mean).sum(),
            "sizes of the deviations": abs(y - y_mean).sum(),
            "before squaring": (y**2).sum(),
            "shortcut": (y**2).sum() - y_mean**2,
            "sample variance": squares / (n - 1),
        },
        unforeseen=[squares**0.5, sxx, ((y - x_mean) ** 2).sum()],
    )
    r_squared, explained = (sxy / (sxx * total) ** 0.5) ** 2, ((fitted - y_mean) ** 2).sum()
    left = pen.step(
        "ss_residual",
        (e**2).sum(),
        total - slope * sxy,
        unlisted=[total * (1 - r_squared), total - sxy**2 / sxx],
        known={"model explains": explained, "sizes of the residuals": abs(e).sum()},
        unforeseen=[(e**2).sum() / (n - 2), (e**2)[1:].sum(), abs(e).sum() ** 2],
    )
    pen.step(
        "ss_model",
        explained,
        total - left,
        slope**2 * sxx,
        unlisted=[total * r_squared, sxy**2 / sxx],
        known={"slope is squared": slope * sxx, "subtract rather": total + left},
        unforeseen=[abs(fitted - y_mean).sum(), explained / n, slope**2 * total],
    )


def f_ratio(pen: Pencil, given: Given) -> None:
    n, k, ssm, sse = (pen.given(given[name]) for name in ("n", "k", "ss_model", "ss_residual"))
    df1 = pen.step(
        "df_model", k, known={"does not count": k + 1}, unforeseen=[n - k, n - 1], count=True
    )
    df2 = pen.step(
        "df_residual",
        n - k - 1,
        known={"estimated too": n - k, "total degrees": n - 1, "twice": n - k - 2},
        unforeseen=[n - k + 1, k, n + k],
        count=True,
    )
    msm = pen.step(
        "ms_model",
        ssm / df1,
        unlisted=[ssm * (1 / df1)],
        known={"counted the intercept": ssm / (k + 1), "still the sum": ssm},
        unforeseen=[ssm / n, ssm * k, (ssm + sse) / k],
    )
    mse = pen.step(
        "ms_residual",
        sse / df2,
        unlisted=[sse * (1 / df2)],
        known={"n itself": sse / n, "total degrees": sse / (n - 1), "estimated too": sse / (n - k)},
        unforeseen=[sse / k, (ssm + sse) / df2, sse / (n + 1)],
    )
    r_squared = ssm / (ssm + sse)
    pen.step(
        "f_ratio",
        msm / mse,
        (r_squared / df1) / ((1 - r_squared) / df2),
        unlisted=[r_squared / (1 - r_squared) * (df2 / df1), msm * (1 / mse)],
        known={
            "compares sums": ssm / sse,
            "counted the intercept": ssm / (k + 1) / mse,
            "upside down": mse / msm,
            "total mean square": msm / ((ssm + sse) / (n - 1)),
        },
        unforeseen=[(msm / mse) ** 0.5, msm - mse, msm / sse, ssm / mse],
    )


def adjusted_r_squared(pen: Pencil, given: Given) -> None:
    n, k, sst, sse = (pen.given(given[name]) for name in ("n", "k", "ss_total", "ss_residual"))
    share = 1 - sse / sst
    r2 = pen.step(
        "r_squared",
        share,
        (sst - sse) / sst,
        unlisted=[1 - (sse / (n - 1)) / (sst / (n - 1))],
        known={"left unexplained": sse / sst, "multiple correlation": share**0.5},
        unforeseen=[sst / (sst + sse), sst / sse, 1 - (sse / sst) ** 2],
    )
    df = n - k - 1
    pen.step(
        "adj_r_squared",
        1 - (1 - r2) * (n - 1) / df,
        1 - (sse / df) / (sst / (n - 1)),
        unlisted=[((n - 1) * r2 - k) / df, (r2 - k / (n - 1)) * ((n - 1) / df)],
        known={
            "estimated too": 1 - (1 - r2) * (n - 1) / (n - k),
            "upside down": 1 - (1 - r2) * df / (n - 1),
            "subtract it from 1": (1 - r2) * (n - 1) / df,
        },
        unforeseen=[
            1 - (1 - r2) * n / df,
            r2 * df / (n - 1),
            1 - (1 - r2**2) * (n - 1) / df,
            r2 - k / n,
        ],
    )


def _leverage(
    pen: Pencil, name: str, at: Written, x: Written, x_mean: Written, sxx: Written
) -> Written:
    n, gap = len(x.values), at - x_mean
    share = 1 / pen.given(n)
    return pen.step(
        name,
        share + gap**2 / sxx,
        unlisted=[
            share + (gap / (sxx / (n - 1)) ** 0.5) ** 2 / (n - 1),
            (sxx + n * gap**2) / (n * sxx),
        ],
        known={
            "is missing": gap**2 / sxx,
            "must be squared": share + gap / sxx,
            "variance of": share + gap**2 / (sxx / (n - 1)),
            "through the origin": at**2 / (x**2).sum(),
        },
        unforeseen=[
            1 / pen.given(n - 1) + gap**2 / sxx,
            share + gap**2 / sxx**2,
            2 * share + gap**2 / sxx,
        ],
    )


def hat_values(pen: Pencil, given: Given) -> None:
    x, n = pen.given(given["x"]), len(given["x"])
    x_mean = _mean(pen, "x_mean", x, n)
    _leverage(pen, "hat", x, x, x_mean, _sxx(pen, x, x_mean, n))


def cooks_distance(pen: Pencil, given: Given) -> None:
    x, y, n = pen.given(given["x"]), pen.given(given["y"]), len(given["x"])
    case = given["case"].astype(int) - 1, np.arange(len(given["case"]))
    x_mean, y_mean, sxx, sxy, slope, intercept = _line(pen, x, y)
    errors, syy = y - (intercept + slope * x), ((y - y_mean) ** 2).sum()
    sse = pen.step(
        "ss_residual", (errors**2).sum(), syy - slope * sxy, unlisted=[syy - sxy**2 / sxx]
    )
    mse = pen.step(
        "ms_residual",
        sse / (n - 2),
        known={
            "n itself": sse / n,
            "total degrees": sse / (n - 1),
            "standard deviation": (sse / (n - 2)) ** 0.5,
        },
        unforeseen=[syy / (n - 2), sse / 2, (sse - errors[case] ** 2) / (n - 2)],
    )
    e = pen.step(
        "residual",
        errors[case],
        known={"wrong way round": -errors[case], "deviation from the mean": y[case] - y_mean},
        unforeseen=[errors[case] ** 2, y[case] - slope * x[case]],
    )
    h = _leverage(pen, "leverage", x[case], x, x_mean, sxx)
    s2 = pen.step(
        "ms_deleted",
        (sse - e**2 / (1 - h)) / (n - 3),
        ((n - 2) * mse - e**2 / (1 - h)) / (n - 3),
        unlisted=[
            mse * (n - 2 - e**2 / (mse * (1 - h))) / (n - 3),
            (sse - e * (e / (1 - h))) / (n - 3),
        ],
        known={
            "the fit moves too": (sse - e**2) / (n - 3),
            "one residual degree": (sse - e**2 / (1 - h)) / (n - 2),
        },
    )
    r = e / (mse * (1 - h)) ** 0.5
    t = pen.step(
        "rstudent",
        e / (s2 * (1 - h)) ** 0.5,
        e / (s2**0.5 * (1 - h) ** 0.5),
        unlisted=[(e / (1 - h)) / (s2 / (1 - h)) ** 0.5, r * (mse / s2) ** 0.5],
        known={
            "full fit": r,
            "also has the factor": e / s2**0.5,
            "under the square": e / (s2**0.5 * (1 - h)),
        },
        unforeseen=[e / mse**0.5, e / (s2 * (1 + h)) ** 0.5, e / (s2 * h) ** 0.5, e / (1 - h)],
    )
    pen.step(
        "dffits",
        t * (h / (1 - h)) ** 0.5,
        unlisted=[e * h**0.5 / (s2**0.5 * (1 - h)), t / (1 / h - 1) ** 0.5],
        known={"under a square root": t * h / (1 - h), "upside down": t * ((1 - h) / h) ** 0.5},
        unforeseen=[t * h**0.5, t / (1 - h) ** 0.5, e * (h / (1 - h)) ** 0.5, h * e / (1 - h)],
    )
    gap = x[case] - x_mean
    change = gap * e / (sxx * (1 - h))
    pen.step(
        "dfbetas",
        change / (s2 / sxx) ** 0.5,
        t * gap / (sxx * (1 - h)) ** 0.5,
        unlisted=[
            gap / sxx * (e / (1 - h)) * sxx**0.5 / s2**0.5,
            gap / sxx**0.5 * t / (1 - h) ** 0.5,
        ],
        known={"raw change": change, "without the case": change / (mse / sxx) ** 0.5},
        unforeseen=[change / s2**0.5, change / (s2 / sxx), change * (1 - h) / (s2 / sxx) ** 0.5],
    )
    d = e**2 * h / (2 * mse * (1 - h) ** 2)
    pen.step(
        "cooks_d",
        d,
        r**2 / 2 * (h / (1 - h)),
        unlisted=[
            (e / (1 - h)) ** 2 * h / (2 * mse),
            (e / mse**0.5) ** 2 / 2 * h / (1 - h) / (1 - h),
        ],
        known={
            "includes the intercept": 2 * d,
            "is squared": e**2 * h / (2 * mse * (1 - h)),
            "are mixed": r**2 * h / (2 * (1 - h) ** 2),
            "not the deleted": t**2 * h / (2 * (1 - h)),
            "n itself": e**2 * h / (2 * (sse / n) * (1 - h) ** 2),
        },
        unforeseen=[
            d * 2 / 3,
            d * h,
            d**0.5,
            e**2 * h / (2 * mse**0.5 * (1 - h) ** 2),
            d * (n - 1) / (n - 2),
        ],
    )


def _solutions(diagonal: Written, off: Written, r1: Written, r2: Written) -> list[Written]:
    """One 2 × 2 system solved four ways; the sheets list the first two."""
    det = diagonal**2 - off**2
    near, far = diagonal / det, off / det
    first = (diagonal * r1 - off * r2) / det
    return [
        listing(near * r1 - far * r2, near * r2 - far * r1),
        listing(first, (diagonal * r2 - off * r1) / det),
        listing(first, (r2 - off * first) / diagonal),
        (1 / det) * listing(diagonal * r1 - off * r2, diagonal * r2 - off * r1),
    ]


def ridge(pen: Pencil, given: Given) -> None:
    r, r_xy = pen.given(given["r_xx"][0, 1]), pen.given(given["r_xy"])
    r1, r2, one = r_xy[0], r_xy[1], pen.given(given["r_xx"][0, 0])
    deltas = [pen.given(delta) for delta in given["deltas"]]
    ways = _solutions(one, r, r1, r2)
    ols = pen.step(
        "ols",
        *ways[:2],
        unlisted=ways[2:],
        known={"inverted first": listing(r1 + r * r2, r2 + r * r1), "uncorrelated": r_xy},
        unforeseen=[_solutions(one, -r, r1, r2)[0], ways[0] * (1 + r), ways[0][::-1]],
    )

    def rows(solve: Callable[[Written], Written]) -> Written:
        return listing(*map(solve, deltas))

    ways = [rows(lambda d, way=way: _solutions(one + d, r, r1, r2)[way]) for way in range(4)]
    pen.step(
        "ridge",
        *ways[:2],
        unlisted=ways[2:],
        known={
            "diagonal only": rows(lambda d: _solutions(one + d, r + d, r1, r2)[1]),
            "before inverting": rows(lambda d: ols + d * r_xy),
            "Dividing by": rows(lambda d: ols / (1 + d)),
        },
        unforeseen=[
            rows(lambda d: _solutions(one + d**2, r, r1, r2)[0]),
            rows(lambda d: _solutions(one + d, -r, r1, r2)[0]),
            rows(lambda d: _solutions(one + d, r, r1 + d, r2 + d)[0]),
            rows(lambda d: _solutions(one + 2 * d, r, r1, r2)[0]),
        ],
    )


def pcr(pen: Pencil, given: Given) -> None:
    r, r_xy = pen.given(given["r_xx"][0, 1]), pen.given(given["r_xy"])
    one, root = pen.given(given["r_xx"][0, 0]), (4 - 4 * (1 - r**2)) ** 0.5
    values = pen.step(
        "eigenvalues",
        listing(1 + r, 1 - r),
        unlisted=[listing((2 + root) / 2, (2 - root) / 2)],
        known={"wrong order": listing(1 - r, 1 + r), "both sides": listing(1 + r**2, 1 - r**2)},
        unforeseen=[listing(r, -r), listing(1 + r, 1 - r) / 2, listing(2 + r, 2 - r)],
    )
    entry, largest = one / (2 * one) ** 0.5, values[0]
    u = pen.step(
        "first_eigenvector",
        listing(entry, entry),
        -listing(entry, entry),
        unlisted=[listing(*[(2 * one) ** 0.5 / 2] * 2)],
        known={"has to be scaled": listing(one, one), "smaller eigenvalue": listing(entry, -entry)},
        unforeseen=[listing(one, r), listing(one, one) / largest**0.5],
    )
    outer = listing(u[0] * u, u[1] * u)
    inverse = pen.step(
        "r_reduced_pseudoinverse",
        outer / largest,
        (1 / largest) * outer,
        unlisted=[listing(u[0] / largest * u, u[1] / largest * u), outer * largest / largest**2],
        known={
            "multiplied by the eigenvalue": outer * largest,
            "square root": outer / largest**0.5,
        },
        unforeseen=[outer, outer / largest**2, outer / values[1], outer / 2],
    )
    score = (u * r_xy).sum()
    pen.step(
        "pcr",
        listing((inverse[0] * r_xy).sum(), (inverse[1] * r_xy).sum()),
        u * (score / largest),
        unlisted=[u * score / largest],
        known={
            "multiplied by the eigenvalue": u * score * largest,
            "square root": u * score / largest**0.5,
            "length 1": 2 * u * score / largest,
            "smallest component": listing(one, -one) * (r_xy[0] - r_xy[1]) / (2 * values[1]),
        },
        unforeseen=[u * score, r_xy / largest, inverse[0] * r_xy, u * score / 2],
    )


STUDENTS: dict[str, Callable[[Pencil, Given], None]] = {
    "sums-of-squares": sums_of_squares,
    "f-ratio": f_ratio,
    "adjusted-r-squared": adjusted_r_squared,
    "hat-values": hat_values,
    "cooks-distance": cooks_distance,
    "ridge": ridge,
    "pcr": pcr,
}
