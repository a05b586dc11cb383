"""The functions of single numbers, such as `sqrt`. A new one needs only an entry here."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from ..lazy_imports import LazyModule
from .function_record import Function
from .syntax import ATOM
from .value import SAME, Arithmetics, Array

if TYPE_CHECKING:
    from ..exact import distributions, scalar_functions, scalars
else:
    # Marking works in floats, so `byhand check` seldom has to wait for gmpy2 to load.
    distributions = LazyModule("..exact.distributions", __package__)
    scalar_functions = LazyModule("..exact.scalar_functions", __package__)
    scalars = LazyModule("..exact.scalars", __package__)


def _of_one(arithmetics: Arithmetics, latex: str = "", binding: int = ATOM) -> Function:
    """A smooth function is shown case by case in a worked table; one with jumps is not."""
    worked = "by_cell" if arithmetics.derivative else "whole"
    return Function(lambda value: value.applied(arithmetics), latex, binding, worked)


def _long(name: str) -> Callable[[Any], Any]:
    """The function that gmpy2 has under this name, to 120 digits."""
    return lambda x: scalar_functions.transcendental(getattr(scalars.CONTEXT, name), x)


def _each(function: Callable[..., float], law: str, *arguments: Array) -> Array:
    return np.vectorize(partial(function, getattr(distributions, law)), otypes=[float])(*arguments)


def _tail(law: str) -> Arithmetics:
    """The area to the right, under the distribution of this name."""
    return Arithmetics(
        lambda *at: distributions.exact_tail(getattr(distributions, law), *at),
        lambda *at: _each(distributions.tail, law, *at),
        lambda _, *at: -_each(distributions.density, law, *at),
    )


def _quantile(law: str) -> Arithmetics:
    return Arithmetics(
        lambda *at: distributions.exact_quantile(getattr(distributions, law), *at),
        lambda *at: _each(distributions.quantile, law, *at),
        lambda point, _, *dfs: 1 / _each(distributions.density, law, point, *dfs),
    )


def _round_floats(cells: Array, places: Array) -> Array:
    scale = 10.0**places
    return np.sign(cells) * np.floor(np.abs(cells) * scale * (1 + SAME) + 0.5) / scale


_SQRT = Arithmetics(lambda x: scalar_functions.square_root(x), np.sqrt, lambda root, _: 0.5 / root)
_ABS = Arithmetics(
    lambda x: scalar_functions.size(x), np.abs, lambda _, x: 1.0 - 2 * (x < 0), False
)
_FLOOR = Arithmetics(
    lambda x: scalar_functions.floor(x), lambda x: np.floor(x + np.abs(x) * SAME), None
)
_ROUND = Arithmetics(
    lambda x, places: scalar_functions.rounded(x, places),
    _round_floats,
    None,
    scaled=lambda x, places: x.rounded(places),
)
_F_TAIL, _CHI2_TAIL = _tail("F"), _tail("CHI2")
_NORMAL_QUANTILE, _CHI2_QUANTILE = _quantile("NORMAL"), _quantile("CHI2")
# The probability is a stated level, such as 0.95, which nobody rounds.
F_QUANTILE = _quantile("F")._replace(derivative=lambda f, *_: np.zeros_like(f))
_LOG = _of_one(Arithmetics(_long("log"), np.log, lambda _, x: 1 / x), r"\ln\left({0}\right)")

NUMBER_FUNCTIONS = {
    "sqrt": _of_one(_SQRT, r"\sqrt{{{0}}}", ATOM - 1),
    "abs": _of_one(_ABS, r"\left|{0}\right|"),
    "log": _LOG,
    "ln": _LOG,
    "exp": _of_one(Arithmetics(_long("exp"), np.exp, lambda result, _: result)),
    "sign": _of_one(Arithmetics(lambda x: scalars.sign(x), np.sign, None)),
    "floor": _of_one(_FLOOR),
    "round": Function(lambda value, places=None: value.applied(_ROUND, places or value.count(0))),
    "normal_tail": _of_one(_tail("NORMAL"), r"P\left(Z > {0}\right)"),
    "normal_quantile": Function(
        lambda probability: probability.applied(_NORMAL_QUANTILE).from_table(3),
        r"\Phi^{{-1}}\left({0}\right)",
        worked="by_cell",
    ),
    "chi2_tail": Function(
        lambda x, df: x.applied(_CHI2_TAIL, df),
        r"P\left(\chi^2_{{{1}}} > {0}\right)",
        worked="by_cell",
    ),
    "chi2_quantile": Function(
        lambda probability, df: probability.applied(_CHI2_QUANTILE, df).from_table(3),
        r"\chi^2_{{{0};\,{1}}}",
        ATOM - 1,
    ),
    "f_tail": Function(
        lambda f, df1, df2: f.applied(_F_TAIL, df1, df2), r"P\left(F_{{{1},\,{2}}} > {0}\right)"
    ),
    "f_quantile": Function(
        lambda probability, df1, df2: probability.applied(F_QUANTILE, df1, df2).from_table(2),
        r"F_{{{0};\,{1},\,{2}}}",
    ),
}
