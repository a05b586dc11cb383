"""Whether two formulas in named variables are the same function, in bounded time.

sympy's simplifier has no time limit, so the two are compared at fixed points instead, to 25
digits. Formulas that differ anywhere on an interval agree at such points only by design.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random

import numpy as np

from ..errors import ByhandError
from ..exact.arrays import Exact
from ..exact.key import EXACT
from ..exact.scalar_functions import through_long
from ..exact.scalars import CONTEXT
from .evaluate import compute
from .function_record import Function
from .functions import FUNCTIONS
from .syntax import Node, formula
from .value import Arithmetics, Array, Value

Range = tuple[str, float, float]
"""A variable, with the least and the greatest value that it can have."""

_POINTS, _FEWEST_DEFINED = 48, 3
_AGREEMENT = 1e-25

# A variable with no stated range gets the one that its name has in regression. So `s/sqrt(n)`
# equals `sqrt(s^2/n)`, since s cannot be negative, while `z` does not equal `abs(z)`.
_ANY = ((0.05, 0.95), (1.5, 9.0), (-0.95, -0.05), (-9.0, -1.5))
_USUAL = {
    r"n|df": ((12.0, 60.0),),
    r"k|q": ((1.5, 9.0),),
    r"h|r2|r_?squared|alpha|pi": ((0.05, 0.95),),
    r"r|rho": ((0.05, 0.95), (-0.95, -0.05)),
    r"p|f|s|se|sd|sigma|var|lambda|delta|w|vif|m?ss?[emrt]?|[emrt]ss|sxx|syy|odds": _ANY[:2],
}

# A student's powers are taken to 120 digits, since an exact one can have millions.
_LONG_POWER = Arithmetics(
    lambda *pair: through_long(CONTEXT.pow, *pair), np.power, lambda y, x, p: p * y / x
)
_FUNCTIONS = FUNCTIONS | {"^": Function(lambda base, power: base.applied(_LONG_POWER, power))}


def _usual(name: str) -> Sequence[tuple[float, float]]:
    if re.fullmatch(r"s_?xy", name.lower()):
        return _ANY
    fits = (pattern for pattern in _USUAL if re.fullmatch(rf"({pattern})(_\w*|\d*)", name.lower()))
    return _USUAL.get(next(fits, ""), _ANY)


@lru_cache(maxsize=1024)
def _points(
    variables: tuple[str, ...], ranges: tuple[Range, ...], by_name: bool
) -> dict[str, Exact]:
    stream, stated = Random(0), {name: [(low, high)] for name, low, high in ranges}

    def values(name: str) -> Array:
        stretches = stated.get(name) or (_usual(name) if by_name else _ANY)
        chosen = [stretches[int(stream.random() * len(stretches))] for _ in range(_POINTS)]
        return np.array([repr(a + (b - a) * stream.random()) for a, b in chosen], dtype=object)

    return {name: Exact.read(values(name)) for name in variables}


def value_at(tree: Node, points: Mapping[str, Value]) -> Value:
    def lookup(name: str) -> Value:
        if name not in points:
            raise ByhandError(f"'{name}' is not one of the variables.")
        return points[name]

    value = compute(tree, lookup, EXACT, functions=_FUNCTIONS)
    if value.shape:
        raise ByhandError("a formula answer must be a single number, not a list.")
    return value


def _defined(value: Value) -> Array:
    return np.broadcast_to(np.isfinite(value.floats()), _POINTS)


@lru_cache(maxsize=1024)
def points_for(
    key: str, variables: tuple[str, ...], ranges: tuple[Range, ...] = ()
) -> dict[str, Exact]:
    """The values at which answers are compared with this key."""
    # An author may use a letter in another sense than the usual one, as in sqrt(r - 1).
    for by_name in (True, False):
        points = _points(variables, ranges, by_name)
        if _defined(value_at(formula(key), points)).sum() >= _FEWEST_DEFINED:
            return points
    raise ByhandError(f"'{key}' is undefined for most values of its variables.")


def equivalent(
    answer: Node, key: Node, points: Mapping[str, Value], slack: Array | float = 0
) -> bool:
    """Whether the two agree, to within `slack`, at the points where both are defined."""
    typed, right = value_at(answer, points), value_at(key, points)
    gap, both = (typed - right).floats(), _defined(typed) & _defined(right)
    agrees = np.abs(gap) <= _AGREEMENT * (np.abs(right.floats()) + 1e-15) + slack
    return bool(both.sum() >= _FEWEST_DEFINED and (agrees | ~both).all())
