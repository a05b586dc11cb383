"""The normal, chi-squared and F distributions. F also serves for t, since t² is F with one df.

The libraries' incomplete beta and gamma functions sum series that take seconds on thousands of
cases, so the continued fractions (DLMF 8.17.22, 8.9.1 and 8.9.2) are used, which need about √df
terms.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import count
from math import exp, isfinite, lgamma, log, log1p, nan, pi, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

from ..language.budget import spend
from .scalars import OUT_OF_RANGE, Scalar, Undefined, from_long, gmpy2, long_decimal

_MAX_DF = 10_000_000
_LEAST_AREA = 1e-9
# These are more bits than the results need, since subtracting large log-gammas loses some.
_FLOAT_BITS, _EXACT_BITS = 90, 160


def _continued_fraction(term: Callable[..., Any], *parameters: Any) -> Any:
    """1 + t₁/(1 + t₂/(1 + ...)), to the precision in force, by Lentz's method.

    `term` takes the depth and the parameters.
    """
    fraction, upper, lower = 1, 1, 0
    bits = gmpy2.get_context().precision
    if bits <= _FLOAT_BITS:
        # Nothing cancels here, so floats will do.
        parameters = tuple(map(float, parameters))
    settled = 2.0 ** (40 - bits)
    for depth in count(1):
        top = term(depth, *parameters)
        upper, lower = 1 + top / upper, 1 / (1 + top * lower)
        fraction *= (change := upper * lower)
        if not abs(change - 1) > settled:
            break
    return fraction


def _beta_term(depth: int, a: Any, b: Any, x: Any) -> Any:
    m, below = depth // 2, a + depth
    top = -(a + m) * (a + b + m) if depth % 2 else m * (b - m)
    return top * x / ((below - 1) * below)


@lru_cache(maxsize=1024)
def _log_gamma(x: Any) -> Any:
    """Kept, since a class has few degrees of freedom between them."""
    with gmpy2.context(precision=_EXACT_BITS):
        return gmpy2.lngamma(x)


def _incomplete_beta(a: Any, b: Any, x: Any) -> Any:
    """The regularized function, for an x below the distribution's middle."""
    log_beta = _log_gamma(a) + _log_gamma(b) - _log_gamma(a + b)
    front = gmpy2.exp(a * gmpy2.log(x) + b * gmpy2.log1p(-x) - log_beta)
    return front / (a * _continued_fraction(_beta_term, a, b, x))


def _f_tail(f: Any, df1: Any, df2: Any) -> Any:
    if f <= 0:
        return gmpy2.mpfr(1)
    a, b = df2 / 2, df1 / 2
    if (x := a / (a + b * f)) < (a + 1) / (a + b + 2):
        return _incomplete_beta(a, b, x)
    return 1 - _incomplete_beta(b, a, b * f / (a + b * f))


def _f_density(f: float, df1: float, df2: float) -> float:
    if f <= 0:
        return 0.0
    a, b = df1 / 2, df2 / 2
    log_beta = lgamma(a) + lgamma(b) - lgamma(a + b)
    scaled = log(df1) - log(df2) + log(f)
    return exp(min(a * scaled - (a + b) * log1p(df1 * f / df2) - log_beta - log(f), 700))


def _upper_gamma_term(depth: int, a: Any, x: Any) -> Any:
    return ((depth + 1) // 2 - a * (depth % 2)) / x


def _lower_gamma_term(depth: int, a: Any, x: Any) -> Any:
    top = -(a + depth // 2) if depth % 2 else depth // 2
    return top * x / ((a + depth - 1) * (a + depth))


def _chi2_tail(statistic: Any, df: Any) -> Any:
    if statistic <= 0:
        return gmpy2.mpfr(1)
    a, x = df / 2, statistic / 2
    front = gmpy2.exp(a * gmpy2.log(x) - x - _log_gamma(a))
    if x > a + 0.5:
        return front / (x * _continued_fraction(_upper_gamma_term, a, x))
    return 1 - front / (a * _continued_fraction(_lower_gamma_term, a, x))


def _chi2_density(statistic: float, df: float) -> float:
    if statistic <= 0:
        return 0.0
    a, x = df / 2, statistic / 2
    return exp(min((a - 1) * (log(statistic) - log(2)) - x - lgamma(a), 700)) / 2


class Distribution(NamedTuple):
    """Both functions take a point and then the degrees of freedom.

    `long_tail` is the area to the right, in long decimals of the precision in force. With no
    `float_quantile`, the distribution lies above 0 and its quantiles are searched for.
    """

    long_tail: Callable[..., Any]
    float_density: Callable[..., float]
    float_quantile: Callable[[float], float] | None = None


NORMAL = Distribution(
    lambda z: gmpy2.erfc(z / gmpy2.sqrt(2)) / 2,
    lambda z: exp(-z * z / 2) / sqrt(2 * pi),
    NormalDist().inv_cdf,
)
CHI2 = Distribution(_chi2_tail, _chi2_density)
F = Distribution(_f_tail, _f_density)


def _in_range(point: float, *dfs: float) -> bool:
    return isfinite(point) and all(0 < df <= _MAX_DF for df in dfs)


def _tail_to(bits: int, law: Distribution, point: Any, *dfs: Any) -> Any:
    spend(300 + float(min(dfs)) ** 0.5 * 30 if dfs else 20)
    with gmpy2.context(precision=bits):
        return law.long_tail(*map(gmpy2.mpfr, (point, *dfs)))


@lru_cache(maxsize=65536)
def tail(law: Distribution, *at: float) -> float:
    return float(_tail_to(_FLOAT_BITS, law, *at)) if _in_range(*at) else nan


def density(law: Distribution, *at: float) -> float:
    return law.float_density(*at) if _in_range(*at) else 0.0


@lru_cache(maxsize=4096)
def quantile(law: Distribution, probability: float, *dfs: float) -> float:
    """The point with this area to its left: Newton's method, kept in a bracket."""
    if not (_in_range(probability, *dfs) and _LEAST_AREA <= probability <= 1 - _LEAST_AREA):
        return 0.0 if probability == 0 and dfs and _in_range(0, *dfs) else nan
    if law.float_quantile:
        return law.float_quantile(probability)
    low, high, point = 1e-100, 1e100, 3.0
    for _ in range(200):
        excess, slope = tail(law, point, *dfs) - (1 - probability), density(law, point, *dfs)
        low, high = (point, high) if excess > 0 else (low, point)
        better = point + excess / slope if slope else low
        if slope and abs(better - point) <= 1e-8 * point:
            return better
        point = better if low < better < high else (low * high) ** 0.5
    return point


def _unusable(point: Scalar, *dfs: Scalar) -> Undefined | None:
    undefined = next((number for number in (point, *dfs) if isinstance(number, Undefined)), None)
    return undefined or (None if _in_range(0, *map(float, dfs)) else OUT_OF_RANGE)


def exact_tail(law: Distribution, *at: Scalar) -> Scalar:
    return _unusable(*at) or from_long(_tail_to(_EXACT_BITS, law, *map(long_decimal, at)))


@lru_cache(maxsize=4096)
def exact_quantile(law: Distribution, probability: Scalar, *dfs: Scalar) -> Scalar:
    if unusable := _unusable(probability, *dfs):
        return unusable
    degrees = tuple(map(float, dfs))
    point = from_long(gmpy2.mpfr(quantile(law, float(long_decimal(probability)), *degrees)))
    # The slope is known to float precision, so each pass adds ten digits or more.
    for _ in range(2 if point != 0 or not dfs else 0):
        slope = from_long(gmpy2.mpfr(density(law, float(point), *degrees))) or OUT_OF_RANGE
        point = point + (exact_tail(law, point, *dfs) + probability - 1) / slope
    return point
