"""Converting a formula's LaTeX once, and then putting each student's numbers into the result."""

import re
from collections.abc import Callable, Sequence
from operator import itemgetter

from ...solutions.errors import ByhandError
from ...solutions.translation import cached_by_language, spoken
from ...solutions.worked.numbers import Filled, Stencil

# The converter is given numbers that start with these digits, which are then found in its output.
_STAND_IN_START = "90909"
_STAND_IN = re.compile(_STAND_IN_START + "([0-9]{4})")
_MOST_KEPT = 8192

_Filler = Callable[[Sequence[str]], str]


class StencilConverter:
    """`with_comma` is how `convert` writes a number that has a decimal comma."""

    def __init__(self, convert: Callable[[str], str], with_comma: str = "{}") -> None:
        self._convert, self._with_comma = convert, with_comma
        self._fillers = cached_by_language(16)(lambda: dict[Stencil, _Filler]())

    def __call__(self, formulas: Sequence[Filled]) -> list[str]:
        known = self._fillers()
        return [(known.get(f.stencil) or self._learn(f))(f.digits) for f in formulas]

    def _learn(self, formula: Filled) -> _Filler:
        if len(known := self._fillers()) > _MOST_KEPT:
            known.clear()
        filler = known[formula.stencil] = self._filler(formula.stencil.latex, len(formula.digits))
        return filler

    def _filler(self, latex: str, count: int) -> _Filler:
        def afresh(digits: Sequence[str]) -> str:
            return self._convert(latex.format(*digits))

        try:
            marked = afresh([f"{_STAND_IN_START}{at:04}" for at in range(count)])
        except ByhandError:
            return afresh
        if not count:
            return lambda _: marked
        places = list(map(int, _STAND_IN.findall(marked)))
        if _STAND_IN_START in latex or len(places) != count:
            return afresh
        form, in_order = _STAND_IN.sub("%s", marked.replace("%", "%%")), itemgetter(*places)
        if spoken().has_decimal_comma:
            return lambda digits: form % in_order(list(map(self._local, digits)))
        return lambda digits: form % in_order(digits)

    def _local(self, number: str) -> str:
        return self._with_comma.format(number.replace(".", ",")) if "." in number else number
