"""The F distribution, which also serves for t, since t² is F with one numerator df."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import exp, isfinite, lgamma, log, log1p, nan
from typing import Any

from .numbers import BITS, OUT_OF_RANGE, Long, Scalar, Undefined, gmpy2, long_decimal, tidied

_MAX_DF = 10_000_000
_DIGITS = 45


@cache
def _long_context() -> Any:
    import mpmath

    context: Any = mpmath.mp.clone()
    context.dps = _DIGITS
    return context


def _in_range(df1: float, df2: float) -> bool:
    return 0 < df1 <= _MAX_DF and 0 < df2 <= _MAX_DF


def _tail(context: Any, f: Any, df1: Any, df2: Any) -> Any:
    """The regularized incomplete beta function, as a series of positive terms.

    mpmath's `betainc` sums an alternating series, which stalls on thousands of cases.
    """
    if f <= 0:
        return context.one
    a, b, x = df2 / 2, df1 / 2, df2 / (df2 + df1 * f)
    mirrored = x > (a + 1) / (a + b + 2)
    if mirrored:
        a, b, x = b, a, df1 * f / (df2 + df1 * f)
    series = context.hypsum(2, 1, ("R", "R", "R"), [a + b, context.one, a + 1], x, maxterms=10**8)
    log_beta = context.loggamma(a) + context.loggamma(b) - context.loggamma(a + b)
    part = context.exp(a * context.ln(x) + b * context.ln(1 - x) - log_beta) / a * series if x else x
    return 1 - part if mirrored else part


@lru_cache(maxsize=65536)
def f_tail(f: float, df1: float, df2: float) -> float:
    if not (_in_range(df1, df2) and isfinite(f)):
        return nan
    from mpmath import fp

    return _tail(fp, float(f), float(df1), float(df2)).real


def f_density(f: float, df1: float, df2: float) -> float:
    if not (_in_range(df1, df2) and isfinite(f) and f > 0):
        return 0.0
    a, b = df1 / 2, df2 / 2
    log_beta = lgamma(a) + lgamma(b) - lgamma(a + b)
    scaled = log(df1 / df2) + log(f)
    return exp(min(a * scaled - (a + b) * log1p(df1 * f / df2) - log_beta - log(f), 700))


def _newton(tail: Callable[[Any], Any], wanted: Any, f: Any, df1: float, df2: float) -> Any:
    return f + (tail(f) - wanted) / f_density(float(f), df1, df2)


@lru_cache(maxsize=4096)
def f_quantile(probability: float, df1: float, df2: float) -> float:
    """The value that F stays below with this probability."""
    if not (_in_range(df1, df2) and 1e-9 <= probability <= 1 - 1e-9):
        return nan
    wanted, low, high, f = 1 - probability, 1e-100, 1e100, 3.0
    for _ in range(200):
        low, high = (f, high) if f_tail(f, df1, df2) > wanted else (low, f)
        steep = f_density(f, df1, df2) > 0
        better = _newton(lambda at: f_tail(at, df1, df2), wanted, f, df1, df2) if steep else low
        if abs(better - f) <= 1e-9 * f and steep:
            return better
        f = better if low < better < high else (low * high) ** 0.5
    return f


def _exactly(function: Callable[..., Any], *numbers: Scalar) -> Scalar:
    for number in numbers:
        if isinstance(number, Undefined):
            return number
    if not _in_range(float(numbers[1]), float(numbers[2])):
        return OUT_OF_RANGE
    context = _long_context()
    result = function(context, *(context.mpf(str(long_decimal(number))) for number in numbers))
    return OUT_OF_RANGE if result is None else tidied(Long(gmpy2.mpfr(str(result), BITS)))


def _quantile(context: Any, probability: Any, df1: Any, df2: Any) -> Any:
    degrees = float(df1), float(df2)
    f = context.mpf(f_quantile(float(probability), *degrees))
    if context.isnan(f):
        return None
    # The slope is known to float precision, so each pass adds about 13 digits.
    for _ in range(2):
        f = _newton(lambda at: _tail(context, at, df1, df2), 1 - probability, f, *degrees)
    return f


def exact_f_tail(f: Scalar, df1: Scalar, df2: Scalar) -> Scalar:
    return _exactly(_tail, f, df1, df2)


@lru_cache(maxsize=4096)
def exact_f_quantile(probability: Scalar, df1: Scalar, df2: Scalar) -> Scalar:
    return _exactly(_quantile, probability, df1, df2)
