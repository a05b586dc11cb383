"""Exact numbers as decimal text. Halves round away from zero, and `-0.00` is never printed."""

from functools import lru_cache
from math import floor, log10

from .scalars import Rational, Scalar, Undefined, gmpy2, nearest_rational, scaled_to_whole

WORKING_FIGURES = 4


def places_needed(number: Scalar) -> int | None:
    """How many decimals write this number in full, or None if it never ends."""
    return _places_for(number.denominator) if isinstance(number, Rational) else None


@lru_cache(maxsize=4096)
def _places_for(denominator: int) -> int | None:
    rest, twos = gmpy2.remove(denominator, 2)
    rest, fives = gmpy2.remove(rest, 5)
    return max(twos, fives) if rest == 1 else None


def fixed(number: Scalar, places: int) -> str:
    whole = scaled_to_whole(number, places)
    digits = str(abs(whole)).rjust(places + 1, "0")
    text = f"{digits[:-places]}.{digits[-places:]}" if places else digits
    return f"-{text}" if whole < 0 else text


def in_full(number: Scalar) -> str:
    """A fraction written without loss: as a decimal if it ends, and otherwise as `1/3`."""
    return _in_full(number.numerator, number.denominator)


@lru_cache(maxsize=16384)
def _in_full(top: int, bottom: int) -> str:
    """Kept, since drawn data repeat the same few numbers."""
    number, places = Rational(top, bottom), _places_for(bottom)
    return fixed(number, places) if places else str(number)


def rounded_text(number: Scalar, decimals: int) -> tuple[str, bool]:
    """The number to `decimals` decimals and at least 4 figures, and whether that is exact."""
    if isinstance(number, Undefined):
        return "undefined", True
    needed = places_needed(number)
    if needed == 0:
        return str(number), True
    size, number = abs(float(number)), nearest_rational(number)
    if size < 1e-7:
        return format(gmpy2.mpfr(number), f".{WORKING_FIGURES - 1}e"), False
    if size < 0.1:
        decimals = max(decimals, WORKING_FIGURES - 1 - floor(log10(size)))
    if needed is not None and needed <= decimals:
        return fixed(number, needed), True
    return fixed(number, decimals), False
