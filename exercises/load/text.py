"""An author's Markdown, with `{{ formula }}` holes and `{{ table(x, y) }}` blocks."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...solutions.errors import ByhandError
from ...solutions.language.functions import check_calls
from ...solutions.language.syntax import Call, Name, formula, names_in
from ...solutions.steps.step import Step
from ...solutions.translation.numbers import local_numbers
from ...solutions.worked.notation import Math

# Private-use characters stand for the holes, so a text is converted once for all students.
FIRST_MARK, MAX_HOLES = 0xE000, 1000
MARK = re.compile("[\ue000-\ue3e7]")

HOLE = re.compile(r"\{\{(?!\{)([^{}]*)\}\}")
_LAYOUT = re.compile(r"(.*?)(?::\s*(\d{0,2})(?:\.(\d))?)?\s*", re.DOTALL)
BLOCKS = ("table", "file", "plot")


class Text(NamedTuple):
    """Markdown with `$` mathematics. Its nth mark stands for its nth fill."""

    source: str
    fills: tuple[Math, ...] = ()

    def plain(self) -> str:
        if not self.fills:
            return self.source
        return MARK.sub(lambda mark: self.fills[ord(mark[0]) - FIRST_MARK].plain, self.source)

    def printed(self) -> str:
        """The same, with the spoken language's decimal mark."""
        fills = (fill._replace(plain=local_numbers(fill.plain)) for fill in self.fills)
        return Text(self.source, tuple(fills)).plain()


class Hole(NamedTuple):
    """`{{ formula : 8.3 }}` is 8 characters wide, with 3 decimals."""

    formula: str
    width: int = 0
    places: int | None = None


class Passage(NamedTuple):
    source: str
    holes: tuple[Hole, ...]


class BlockCall(NamedTuple):
    """A table or data file of the named givens or steps, or the named plot."""

    kind: str
    names: tuple[str, ...]


@lru_cache(maxsize=4096)
def pieces(text: str) -> tuple[Passage | BlockCall, ...]:
    found: list[Passage | BlockCall] = []
    source, holes = "", []
    for position, piece in enumerate(HOLE.split(MARK.sub("", text))):
        if position % 2 == 0:
            source += piece
        elif isinstance(hole := _read_hole(piece), BlockCall):
            found += [Passage(source, tuple(holes)), hole]
            source, holes = "", []
        elif len(holes) < MAX_HOLES:
            source += chr(FIRST_MARK + len(holes))
            holes.append(hole)
        else:
            raise ByhandError(f"a text may have at most {MAX_HOLES:,} holes.")
    found.append(Passage(source, tuple(holes)))
    return tuple(piece for piece in found if isinstance(piece, BlockCall) or piece.source.strip())


def _read_hole(inside: str) -> Hole | BlockCall:
    layout = _LAYOUT.fullmatch(" ".join(inside.split()))
    assert layout is not None
    text, width, places = layout.groups()
    try:
        tree = formula(text)
        if isinstance(tree, Call) and tree.function in BLOCKS:
            if not tree.arguments or not all(isinstance(item, Name) for item in tree.arguments):
                raise ByhandError(f"{tree.function} needs names between its brackets")
            return BlockCall(tree.function, names_in(text))
        check_calls(tree)
    except ByhandError as error:
        raise ByhandError(f"in '{{{{ {text.strip()[:60]} }}}}': {error.message}") from None
    return Hole(text.strip(), int(width or 0), None if places is None else int(places))


def formulas_in(text: str) -> Iterator[str]:
    """The formulas whose values a reader of this text sees."""
    for piece in pieces(text):
        if isinstance(piece, Passage):
            yield from (hole.formula for hole in piece.holes)
        elif piece.kind != "plot":
            yield from piece.names


def names_used(text: str) -> Iterator[str]:
    return (name for used in formulas_in(text) for name in names_in(used))


def plots_shown(text: str) -> list[str]:
    calls = (piece for piece in pieces(text) if isinstance(piece, BlockCall))
    return [name for call in calls if call.kind == "plot" for name in call.names]


def names_held(text: str, known: Collection[str]) -> list[str]:
    """The names whose values stand in a label, hint or option.

    Doubled braces are LaTeX too, so there they count as a hole only around known names.
    """
    try:
        names = list(names_used(text)) if "{{" in text else []
    except ByhandError:
        return []
    return names if all(name in known for name in names) else []


def wording_of(step: Step) -> list[str]:
    """The texts of a step that may hold values."""
    options = (option.text for option in step.options)
    return [step.label, step.hint, step.explain, *step.rows, *step.columns, *options]


def numbered(names: Sequence[str], count: int, default: str) -> list[str]:
    """Labels from a step's `rows` or `columns`: `Case` gives Case 1, and `$b_{i}$` gives b₁."""
    if len(names) == count and (count > 1 or "{i}" not in names[0]):
        return list(names)
    pattern = names[0] if len(names) == 1 else default
    pattern = pattern if "{i}" in pattern else pattern + " {i}"
    return [
        pattern.replace("_{i}", f"_{{{place}}}").replace("{i}", str(place))
        for place in range(1, count + 1)
    ]


def inert(text: str) -> str:
    """Text from data or from a student, written so that Markdown shows it as it is."""
    return re.sub(r"([\\`*_\[\]<>&$])", r"\\\1", " ".join(text.split()))
