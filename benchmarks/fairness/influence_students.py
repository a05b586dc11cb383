"""How simulated students work the exercises on influence."""

import numpy as np
from fit_students import fit_line, mean_of, sxx_of
from pencil import Given, Pencil, Written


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
    x_mean = mean_of(pen, "x_mean", x, n)
    _leverage(pen, "hat", x, x, x_mean, sxx_of(pen, x, x_mean, n))


def cooks_distance(pen: Pencil, given: Given) -> None:
    x, y, n = pen.given(given["x"]), pen.given(given["y"]), len(given["x"])
    case = given["case"].astype(int) - 1, np.arange(len(given["case"]))
    x_mean, y_mean, sxx, sxy, slope, intercept = fit_line(pen, x, y)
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
