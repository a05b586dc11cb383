"""Markup that is made once for a class, with gaps for what differs from student to student."""

import re
from collections.abc import Mapping, Sequence

from markupsafe import Markup

GAP = "<!--gap-->"
_NAMED_GAP = re.compile("<!--gap (.+?)-->")


def interleaved(between_gaps: Sequence[str], fillings: Sequence[str]) -> str:
    """Put markup in the gaps, in order. There must be a filling for each."""
    pieces = [""] * (2 * len(fillings) + 1)
    pieces[::2], pieces[1::2] = between_gaps, fillings
    return "".join(pieces)


def named_gap(*words: object) -> Markup:
    return Markup("<!--gap {}-->").format(" ".join(map(str, words)))


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "replace")


class Frame:
    """A whole page with named gaps.

    It is held as bytes, since one rare sign makes Python keep every letter of a text in four.
    """

    def __init__(self, page: str) -> None:
        pieces = _NAMED_GAP.split(page)
        self._pieces, self._names = list(map(_encoded, pieces)), pieces[1::2]

    def filled(self, markup: Mapping[str, str | bytes]) -> bytes:
        pieces = self._pieces.copy()
        fillings = map(markup.__getitem__, self._names)
        pieces[1::2] = [own if isinstance(own, bytes) else _encoded(own) for own in fillings]
        return b"".join(pieces)
