"""Functions of exact scalars, each of which gives its result in the tidiest form."""

from collections.abc import Callable
from typing import Any

from ..translation import translatable
from .scalars import (
    CONTEXT,
    DIVISION_BY_ZERO,
    ONE,
    OUT_OF_RANGE,
    ZERO,
    Long,
    Rational,
    Scalar,
    Surd,
    Undefined,
    check_size,
    from_long,
    gmpy2,
    long_decimal,
    nearest_rational,
    scaled_to_whole,
    sign,
)

_TENTH = Rational(1, 10)


def rounded(number: Scalar, places: Scalar) -> Scalar:
    if isinstance(number, Undefined):
        return number
    if not isinstance(places, Rational) or abs(digits := int(places)) > 100:
        return OUT_OF_RANGE
    return scaled_to_whole(number, digits) * _TENTH**digits


def size(number: Scalar) -> Scalar:
    return abs(number) if type(number) is Rational else number * sign(number)


def floor(number: Scalar) -> Scalar:
    return number if isinstance(number, Undefined) else Rational(nearest_rational(number) // 1)


def divide(top: Scalar, bottom: Scalar) -> Scalar:
    if bottom == 0:
        return top if isinstance(top, Undefined) else DIVISION_BY_ZERO
    return top / bottom


def square_root(number: Scalar) -> Scalar:
    if isinstance(number, Undefined):
        return number
    if sign(number) < 0:
        return Undefined(translatable("it takes the square root of a negative number"))
    if not isinstance(number, Rational):
        return Long(CONTEXT.sqrt(number.long()))
    radicand = number.numerator * number.denominator
    root, rest = gmpy2.isqrt_rem(radicand)
    if rest:
        return Surd(ZERO, ONE / number.denominator, radicand)
    return Rational(root, number.denominator)


def power(base: Scalar, exponent: Scalar) -> Scalar:
    if isinstance(exponent, Rational) and exponent.denominator <= 2:
        base = square_root(base) if exponent.denominator == 2 else base
        times = abs(int(exponent.numerator))
        check_size(base, times)
        result = base**times if isinstance(base, Rational) else _by_squaring(base, times)
        return divide(ONE, result) if exponent < 0 else result
    return through_long(CONTEXT.pow, base, exponent)


def _by_squaring(base: Scalar, times: int) -> Scalar:
    result = ONE
    for bit in f"{times:b}":
        result = result * result * (base if bit == "1" else ONE)
    return result


def through_long(function: Callable[..., Any], *numbers: Scalar) -> Scalar:
    """Apply a function of long decimals, and return the result in its tidiest form."""
    for number in numbers:
        if isinstance(number, Undefined):
            return number
    return tidied(from_long(function(*map(long_decimal, numbers))))


def transcendental(function: Callable[[Any], Any], number: Scalar) -> Scalar:
    """`exp` or `log`. Of a fraction or root they are never tidy, except as 0 and 1."""
    if isinstance(number, Undefined):
        return number
    result = from_long(function(long_decimal(number)))
    # Of a long decimal they can be, as in exp(log(3)).
    return tidied(result, 20) if isinstance(number, Long) or number == 0 else result


def tidied(number: Scalar, digits: int = 50) -> Scalar:
    """A long decimal as the fraction, or root of one, that it matches to 90 digits.

    The fraction may have so many `digits` in all. The time taken grows with them.
    """
    if isinstance(number, Long) and 1e-12 < abs(number.digits) < 1e12:
        size = CONTEXT.abs(number.digits)
        if simple := _short_fraction(size, digits):
            return simple * sign(number)
        if simple := _short_fraction(CONTEXT.square(size), digits):
            return square_root(simple) * sign(number)
    return number


def _short_fraction(size: Any, digits: int) -> Any:
    """Euclid's algorithm, stopped early, finds what a long decimal's two halves nearly share."""
    top, bottom = shared, rest = size.as_integer_ratio()
    least = gmpy2.isqrt(top * bottom // 10**digits)
    while rest > least:
        shared, rest = rest, shared % rest
    if rest << 100 > shared:
        return None
    top, bottom = (top + shared // 2) // shared, (bottom + shared // 2) // shared
    is_short = 0 < top * bottom < 10**digits
    is_near = is_short and abs(CONTEXT.sub(size, Rational(top, bottom))) <= size * 1e-90
    return Rational(top, bottom) if is_near else None
