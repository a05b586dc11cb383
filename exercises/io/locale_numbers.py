"""Numbers as any locale writes them, turned into plain decimal text, and a table's notation."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ...solutions.errors import ByhandError
from ...solutions.signs import AS_HYPHENS

MAX_LENGTH = 500

_FULL_WIDTH = dict(zip("０１２３４５６７８９．，", "0123456789.,", strict=True))
_SIGNS = str.maketrans(AS_HYPHENS | _FULL_WIDTH | dict.fromkeys("\u00a0\u202f\u2009’'", " "))
_NUMBER = re.compile(r"([-+]?)([0-9., ]+)(?:[eE]([-+]?[0-9]{1,3}))?")
_WHOLE = "-?(?:0|[1-9][0-9]{0,99})"
is_plain = re.compile(rf"{_WHOLE}(?:\.[0-9]{{1,99}})?").fullmatch
"""Whether a cell is a decimal that needs no change, where the decimal mark is a point."""
shows_a_point = re.compile(
    rf"{_WHOLE}\.(?:[0-9]{{1,2}}|[0-9]{{4,99}})|-?(?:0|[1-9][0-9]{{3,99}})\.[0-9]{{3}}"
).fullmatch
"""Whether a cell is plain, and has a point that cannot be one between thousands."""
_GAPS = {"", "na", "<na>", "n/a", "#n/a", "nan", "null", "#null!", ".", "?"}
# Among words these can be a group's name, as in a dose of none, low or high.
_GAPS_AMONG_NUMBERS = {*_GAPS, "none", "-", "--"}


def _in_a_table(mark: str, grouping: str) -> re.Pattern[str]:
    """Digits with this decimal mark, grouped in threes or in the Indian way, or not at all."""
    grouped = (
        rf"[1-9]\d{{0,2}}(?:(?:[{grouping} ]\d{{3}})+|(?:[{grouping}]\d\d)+[{grouping}]\d{{3}})"
    )
    return re.compile(rf"(?=.?\d)(?:{grouped}|\d*)(?:[{mark}]\d*)?")


_PATTERNS = {".": _in_a_table(".", ","), ",": _in_a_table(",", ".")}


def plain_numerals(digits: str, patterns: Mapping[str, re.Pattern[str]]) -> dict[str, str]:
    """The digits ungrouped and with a point, under each decimal mark whose pattern they fit."""
    return {
        mark: re.sub(f"[^0-9{mark}]", "", digits).replace(mark, ".")
        for mark, pattern in patterns.items()
        if pattern.fullmatch(digits)
    }


def is_missing(cell: str) -> bool:
    """Whether a cell marks a gap where a number should be."""
    return cell.translate(_SIGNS).lower() in _GAPS_AMONG_NUMBERS


def is_missing_word(cell: str) -> bool:
    return cell.lower() in _GAPS


def readings(cell: str) -> dict[str, str]:
    """The cell's plain form under each decimal mark that fits it; nothing if it is no number."""
    number = _NUMBER.fullmatch(cell.translate(_SIGNS)) if len(cell) <= MAX_LENGTH else None
    if not number:
        return {}
    sign, digits, exponent = number.groups()
    power = f"e{int(exponent)}" if exponent else ""
    found = {}
    for mark, plain in plain_numerals(digits, _PATTERNS).items():
        # Nobody groups thousands in front of an exponent.
        if not exponent or len(plain) == len(digits):
            whole, _, fraction = plain.partition(".")
            shortest = f"{whole.lstrip('0') or 0}.{fraction}".removesuffix(".")
            found[mark] = f"{sign.strip('+')}{shortest}{power}"
    return found


class NumberStyle(NamedTuple):
    """What a file shows of how it writes numbers, which settles cells such as 1,234."""

    marks: frozenset[str]
    groups_with_points: bool
    separator: str

    @classmethod
    def of(cls, cells: dict[str, dict[str, str]], separator: str) -> "NumberStyle":
        """From each distinct cell and its `readings`."""
        telling = {cell: next(iter(found)) for cell, found in cells.items() if len(found) == 1}
        return cls(
            frozenset(telling.values()),
            any(mark == "," and "." in cell for cell, mark in telling.items()),
            separator,
        )

    def choose(self, cell: str, found: dict[str, str]) -> str:
        values = set(found.values())
        if len(values) == 1:
            return values.pop()
        mark = self.mark_for(cell)
        if mark is None:
            decimal, whole = sorted(values, key=len, reverse=True)
            fix = f"Write it as {decimal}0 or as {whole}."
            if not self.separator:
                fix = "Convert the cells that hold numbers as text to numbers."
            raise ByhandError(f"'{cell}' could mean {decimal} or {whole}. {fix}")
        return found[mark]

    def mark_for(self, cell: str) -> str | None:
        if "," in cell:
            # A workbook's own numbers come with points, whatever its text cells use.
            settled = len(self.marks) == 1 and (self.separator or "," in self.marks)
            return next(iter(self.marks)) if settled else None
        if self.marks == {"."}:
            return "."
        if self.marks == {","} and self.groups_with_points and self.separator:
            return ","
        # Semicolons are the separator of the locales where 1.234 is over a thousand.
        return None if self.marks or self.separator == ";" else "."
