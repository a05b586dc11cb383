"""Exact scalars: fractions, square roots, long decimals for the rest, and 'undefined'.

All four mix freely under Python's operators, so numpy can hold them in object arrays.
"""

from collections.abc import Hashable
from functools import lru_cache
from importlib import import_module
from typing import Any

import numpy as np

from ..errors import ByhandError
from ..translation import translatable

# gmpy2 ships no type information.
gmpy2: Any = import_module("gmpy2")
Rational: Any = gmpy2.mpq
Scalar = Any

ZERO, ONE = Rational(0), Rational(1)

# About 120 digits, so that 30 survive the cancellation in a badly conditioned problem.
BITS = 400
CONTEXT = gmpy2.context(precision=BITS)
MAX_BITS = 2_000_000

# A long decimal this small beside those that it came from is noise: the true one is 0.
NOISE = 2.0 ** (60 - BITS)

_LONG_NOISE, _LONG_ZERO = gmpy2.mpfr(NOISE), gmpy2.mpfr(0)
_SMALL_PRIMES = gmpy2.primorial(2000)


class Undefined:
    """A quantity that does not exist. Whatever is computed from it keeps its reason."""

    __slots__ = ("reason",)

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def _absorb(self, *_: Scalar) -> "Undefined":
        return self

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _absorb
    __truediv__ = __rtruediv__ = __neg__ = _absorb

    def __float__(self) -> float:
        return float("nan")

    def __repr__(self) -> str:
        return f"undefined ({self.reason})"


DIVISION_BY_ZERO = Undefined(translatable("it divides by zero"))
OUT_OF_RANGE = Undefined(translatable("a function is used outside its range"))


class _Irrational:
    """What roots and long decimals share: the fall back to long decimals, and the mirror ops."""

    __slots__ = ()

    def long(self) -> Any:
        raise NotImplementedError

    def __add__(self, other: Scalar) -> Scalar:
        if isinstance(other, Undefined):
            return other
        left = self.long()
        total = CONTEXT.add(left, _operand(other))
        # What is left after all the digits cancel is noise, and the true result is 0.
        return ZERO if abs(total) <= abs(left) * _LONG_NOISE else Long(total)

    def __mul__(self, other: Scalar) -> Scalar:
        if isinstance(other, Undefined):
            return other
        return ZERO if other == 0 else Long(CONTEXT.mul(self.long(), _operand(other)))

    def reciprocal(self) -> Scalar:
        return Long(CONTEXT.div(1, self.long()))

    def __radd__(self, other: Scalar) -> Scalar:
        return self + other

    def __rmul__(self, other: Scalar) -> Scalar:
        return self * other

    def __neg__(self) -> Scalar:
        return self * -ONE

    def __sub__(self, other: Scalar) -> Scalar:
        return self + -other

    def __rsub__(self, other: Scalar) -> Scalar:
        return -self + other

    def __truediv__(self, other: Scalar) -> Scalar:
        return self * (other.reciprocal() if isinstance(other, _Irrational) else ONE / other)

    def __rtruediv__(self, other: Scalar) -> Scalar:
        return self.reciprocal() * other

    def __float__(self) -> float:
        return float(self.long())

    def __repr__(self) -> str:
        return exact_text(self)


class Long(_Irrational):
    """A number with no tidy closed form, such as a p-value."""

    __slots__ = ("digits",)

    def __init__(self, digits: Any) -> None:
        self.digits = digits

    def long(self) -> Any:
        return self.digits


class Surd(_Irrational):
    """`plain + factor × √radicand`, the radicand a whole number that is not a square."""

    __slots__ = ("factor", "plain", "radicand")

    def __init__(self, plain: Any, factor: Any, radicand: Any) -> None:
        self.plain, self.factor, self.radicand = plain, factor, radicand

    def long(self) -> Any:
        term = CONTEXT.mul(CONTEXT.sqrt(self.radicand), self.factor)
        return CONTEXT.add(term, self.plain) if self.plain else term

    def _like_factor(self, other: "Surd") -> Any:
        """The other's factor over this radicand, or None if the two roots are unlike."""
        if other.radicand == self.radicand:
            return other.factor
        root, rest = gmpy2.isqrt_rem(self.radicand * other.radicand)
        return None if rest else other.factor * root / self.radicand

    def _with(self, plain: Any, factor: Any) -> Scalar:
        return Surd(plain, factor, self.radicand) if factor else plain

    def __add__(self, other: Scalar) -> Scalar:
        if isinstance(other, Rational):
            return self._with(self.plain + other, self.factor)
        if isinstance(other, Surd) and (like := self._like_factor(other)) is not None:
            return self._with(self.plain + other.plain, self.factor + like)
        return super().__add__(other)

    def __mul__(self, other: Scalar) -> Scalar:
        if isinstance(other, Rational):
            return self._with(self.plain * other, self.factor * other)
        if isinstance(other, Surd):
            if (like := self._like_factor(other)) is not None:
                plain = self.plain * other.plain + self.factor * like * self.radicand
                return self._with(plain, self.plain * like + self.factor * other.plain)
            if not self.plain and not other.plain:
                shared = gmpy2.gcd(self.radicand, other.radicand)
                radicand = (self.radicand // shared) * (other.radicand // shared)
                return Surd(ZERO, self.factor * other.factor * shared, radicand)
        return super().__mul__(other)

    def reciprocal(self) -> Scalar:
        if not self.plain:
            return Surd(ZERO, ONE / (self.factor * self.radicand), self.radicand)
        norm = self.plain**2 - self.factor**2 * self.radicand
        return self._with(self.plain / norm, -self.factor / norm)

    def simplified(self) -> "Surd":
        """Square factors moved out of the root. Huge ones stay: finding them means factoring."""
        outside, radicand = _small_squares_out(self.radicand)
        return Surd(self.plain, self.factor * outside, radicand)


@lru_cache(maxsize=1024)
def _small_squares_out(radicand: Any) -> tuple[Any, Any]:
    outside, primes = 1, gmpy2.gcd(radicand, _SMALL_PRIMES)
    while (primes := gmpy2.gcd(radicand // primes, primes)) > 1:
        outside, radicand = outside * primes, radicand // primes**2
        primes = gmpy2.gcd(radicand, primes)
    return outside, radicand


def _operand(number: Scalar) -> Any:
    """gmpy2 takes a fraction as it is, which is quicker than making it a long decimal first."""
    return number.long() if isinstance(number, _Irrational) else number


def long_decimal(number: Scalar) -> Any:
    return number.long() if isinstance(number, _Irrational) else CONTEXT.add(_LONG_ZERO, number)


long_decimals: Any = np.frompyfunc(long_decimal, 1, 1)


def from_long(digits: Any) -> Scalar:
    if not gmpy2.is_finite(digits) or abs(gmpy2.get_exp(digits)) > MAX_BITS:
        return OUT_OF_RANGE
    return Long(digits) if digits else ZERO


def nearest_rational(number: Scalar) -> Any:
    return number if isinstance(number, Rational) else Rational(number.long())


def identity_of(number: Scalar) -> Hashable:
    """A key for a cache. A fraction's own hash takes a modular inverse, which is slow."""
    return (number.numerator, number.denominator) if type(number) is Rational else number


def sign(number: Scalar) -> Scalar:
    if isinstance(number, Undefined):
        return number
    value = number if isinstance(number, Rational) else number.long()
    return ONE if value > 0 else -ONE if value < 0 else ZERO


def scaled_to_whole(number: Scalar, places: int) -> int:
    """The number times 10^places, rounded half away from zero."""
    top, bottom = _operand(number).as_integer_ratio()
    top, bottom = (top * 10**places, bottom) if places >= 0 else (top, bottom * 10**-places)
    size = (2 * abs(top) + bottom) // (2 * bottom)
    return int(-size if top < 0 else size)


def check_size(number: Scalar, times: int = 1) -> None:
    """Refuse a number that, raised to this power, would be too long to work with."""
    if isinstance(number, Surd):
        for piece in (number.plain, number.factor, Rational(number.radicand)):
            check_size(piece, times)
        return
    if isinstance(number, Rational):
        bits = number.numerator.bit_length() + number.denominator.bit_length()
    else:
        bits = abs(gmpy2.get_exp(number.digits)) + 1 if isinstance(number, Long) else 1
    if bits * times > MAX_BITS:
        raise ByhandError("a number here grows too long to compute exactly.")


def exact_text(number: Scalar) -> str:
    """`49/17`, `21*sqrt(23)/115`, 30 digits, or `undefined` with the reason."""
    if isinstance(number, Undefined):
        return f"undefined: {number.reason}"
    if isinstance(number, Long):
        return format(number.digits, ".32g")
    if not isinstance(number, Surd):
        return str(number)
    number = number.simplified()
    top, bottom = abs(number.factor.numerator), number.factor.denominator
    root = f"sqrt({number.radicand})"
    term = (root if top == 1 else f"{top}*{root}") + ("" if bottom == 1 else f"/{bottom}")
    if number.plain:
        return f"{number.plain} {'-' if number.factor < 0 else '+'} {term}"
    return f"-{term}" if number.factor < 0 else term


def json_number(number: Scalar) -> float | int | str | None:
    """The nearest float, or None for what is undefined or beyond a float's range. Words stay."""
    if isinstance(number, str):
        return number
    try:
        nearest = float(number)
    except OverflowError:
        return None
    if not abs(nearest) <= 1e308:
        return None
    return int(number) if type(number) is Rational and number.denominator == 1 else nearest
