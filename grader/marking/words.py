"""Marking a word or short phrase."""

import re
import unicodedata

from ...exercises.part_bands import PartBands
from ...solutions.language.syntax import formula
from ...solutions.translation import tr
from ..reading.characters import tidy, without_remark
from .judge import Judge
from .marks import Verdict
from .notes import Note, mistake_notes

# One wrong letter is forgiven in a word this long. In a shorter one it may make another word.
_LONG_WORD = 7


def _spelling(text: str) -> list[str]:
    """The words, less their case, accents, punctuation and any article in front."""
    plain = unicodedata.normalize("NFKD", tidy(text).casefold())
    plain = "".join(letter for letter in plain if not unicodedata.combining(letter))
    words = re.findall(r"(?<!\w)-?[0-9.]*[0-9]|[^\W\d_]+|[0-9]+|[<>=+]", plain)
    articles = tr("the an a").split()  # Each catalogue lists its language's articles.
    return words[1:] if words[1:] and words[0] in ("the", "an", "a", *articles) else words


def _one_slip_apart(typed: str, right: str) -> bool:
    """Whether one letter is added, dropped or changed, or two are swapped. The first must stand."""
    if len(right) < _LONG_WORD or typed[:1] != right[:1] or not right.isalpha():
        return typed == right
    at = next(
        (at for at, (a, b) in enumerate(zip(typed, right, strict=False)) if a != b), len(right)
    )
    at = min(at, len(typed))
    rests = (
        typed[at + 1 :],
        typed[at:],
        typed[at + 1 : at + 2] + typed[at : at + 1] + typed[at + 2 :],
    )
    return (
        rests[0] in (right[at:], right[at + 1 :])
        or rests[1] == right[at + 1 :]
        or rests[2] == right[at:]
    )


def _matches(typed: list[str], text: str, forgiving: bool) -> bool:
    right = _spelling(text)
    if not forgiving:
        return "".join(typed) == "".join(right)
    return len(typed) == len(right) and all(map(_one_slip_apart, typed, right))


def _word(part_bands: PartBands, text: str, row: int) -> str:
    cells = part_bands.true.compute(formula(text)).cells
    return str(cells[row if len(cells) > 1 else 0])


def word_verdict(judge: Judge, name: str, typed: str, row: int) -> tuple[Verdict, list[Note]]:
    part_bands, words = judge.part_bands, _spelling(without_remark(typed))
    step, exercise = part_bands.graph[name], part_bands.exercise

    def is_typed(word: str, forgiving: bool) -> bool:
        """A word is taken as the author wrote it, and in any translation that was issued."""
        former = (shown for shown, own in exercise.former_words.items() if own == word)
        spellings = word, exercise.words.get(word, word), *former
        return any(_matches(words, text, forgiving) for text in spellings)

    right = [_word(part_bands, text, row) for text in (name, *step.also)]
    followed = [str(way.cells[row if way.batch > 1 else 0]) for way in judge.ways(name)]
    # An exact match with anything known comes before a forgiven slip.
    for forgiving in (False, True):
        if any(is_typed(text, forgiving) for text in right):
            return "correct", []
        if any(is_typed(text, forgiving) for text in followed):
            return "follow_through", []
        made = (m for m in step.mistakes if is_typed(_word(part_bands, m.formula, row), forgiving))
        if notes := mistake_notes(made):
            return "mistake", notes
    return "incorrect", []
