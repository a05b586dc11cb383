"""What to compute for one regression, and what came out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

import msgspec

from ..exact.arrays import nested
from ..exact.scalars import Undefined, exact_text, json_number
from ..language.value import Array
from ..worked.steps import WorkedStep

MANY_CASES = 200


@dataclass(frozen=True)
class Extras:
    """What to compute besides least squares. Numbers are decimals, as text."""

    ridge: Sequence[str] = ()
    components: Sequence[int] = ()
    omit: Sequence[str] = ()
    true_standardized: Sequence[str] = ()
    steps: bool = False


@dataclass(frozen=True)
class Analysis:
    """`values` holds arrays of exact numbers; under `ridge` and `pcr`, dictionaries of them.

    With more than 200 cases, each case's own statistics are floats.
    `cases` names the rows that were used, and `levels` has the groups of each column of words.
    """

    response: str | None
    predictors: Sequence[str]
    values: dict[str, Any] = field(default_factory=dict)
    omitted: Sequence[str] = ()
    warnings: list[str] = field(default_factory=list)
    working: list[WorkedStep] = field(default_factory=list)
    cases: Sequence[str] = ()
    left_out: int = 0
    model: Literal["ordinary", "weighted", "logistic"] = "ordinary"
    levels: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def undefined(self) -> dict[str, list[str]]:
        """For each statistic that is undefined somewhere, the reasons."""
        found = {
            name: sorted({cell.reason for cell in cells.flat if isinstance(cell, Undefined)})
            for name, cells in _flattened(self.values)
            if cells.dtype == object
        }
        return {name: reasons for name, reasons in found.items() if reasons}

    def as_json(self) -> dict[str, Any]:
        """Each statistic as floats, None where undefined, and again as text under `exact`."""
        return msgspec.json.decode(msgspec.json.encode(self.for_encoding()))

    def for_encoding(self) -> dict[str, Any]:
        """The same, with the floats of many cases encoded already, which takes far less memory."""
        numbers = _converted(self.values, _numbers)
        encoded = {name: own for name, own in numbers.items() if isinstance(own, msgspec.Raw)}
        texts = _converted(
            {n: v for n, v in self.values.items() if n not in encoded}, partial(nested, exact_text)
        )
        return {
            "response": self.response,
            "predictors": list(self.predictors),
            "model": self.model,
            "levels": self.levels,
            "cases": list(self.cases),
            "left_out": self.left_out,
            **numbers,
            "exact": {n: _quoted(encoded[n]) if n in encoded else texts[n] for n in numbers},
            "undefined": self.undefined(),
            "warnings": self.warnings,
            **({"steps": list(map(_step_json, self.working))} if self.working else {}),
        }


def _step_json(work: WorkedStep) -> dict[str, Any]:
    return {
        "name": work.step.name,
        "lines": [" ".join(m.plain for m in line) for line in work.lines],
    }


def _flattened(values: Mapping[str, Any], prefix: str = "") -> Iterable[tuple[str, Array]]:
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name} ")
        else:
            yield prefix + name, value


def _converted(values: Mapping[str, Any], convert: Callable[[Array], Any]) -> dict[str, Any]:
    return {
        name: _converted(value, convert) if isinstance(value, dict) else convert(value)
        for name, value in values.items()
    }


def _numbers(cells: Array) -> Any:
    if cells.dtype == float:
        return msgspec.Raw(msgspec.json.encode(cells.tolist()))
    return nested(json_number, cells)


def _quoted(numbers: msgspec.Raw) -> msgspec.Raw:
    """An encoded list or matrix, with each of its numbers as a string."""
    text = bytes(numbers).replace(b",", b'","').replace(b']","[', b'"],["')
    depth = 2 if text.startswith(b"[[") else 1
    return msgspec.Raw(b'%s"%s"%s' % (text[:depth], text[depth:-depth], text[-depth:]))
