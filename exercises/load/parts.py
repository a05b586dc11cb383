"""Reading `ask`: the parts of an exercise, with their points and tolerances."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import reduce

from msgspec.structs import replace

from ...solutions.errors import ByhandError, suggestion
from ...solutions.language.equivalence import Range, points_for
from ...solutions.language.syntax import names_in
from ...solutions.rounding.bands import Tolerance
from ...solutions.steps.step import MISTAKE_KEYS, Step, check_name, read_formula, read_remarks
from ...solutions.yamlfile.fields import Field
from ..paper.settings import read_room
from ..records import Part

PART_KEYS = {
    "points": "What the part is worth; 1 by default.",
    "label": "The question, if the step's own label will not do.",
    "hint": "Help for a student who is stuck.",
    "tolerance": "Replaces the band: {absolute: 0.01}, {relative: 1%} or both.",
    "answer": "Asks for a formula, equivalent to this one.",
    "variables": "The letters that stay letters in a formula answer, as a list or with ranges, "
    "such as {r: [-1, 1]}. Other names take the student's own values.",
    "mistakes": "Known wrong formula answers, as 'formula' and 'say'.",
    "fact": "true says that the answer is meant to be the same for nearly everyone.",
    "manual": "Asks for free text, which a person scores. Give a model answer, or true.",
    "room": "Room to work on paper, such as 6 cm or 2.5 in.",
}
TOLERANCE_KEYS = {"absolute": "In the answer's own units.", "relative": "A share of the key."}
MAX_POINTS = 1000


def read_parts(
    asks: Field,
    steps: Mapping[str, Step],
    givens: Collection[str],
    points: Sequence[Field] = (),
    defaults: Field | None = None,
) -> tuple[tuple[Part, ...], list[tuple[str, str]]]:
    """The parts, and where each step is asked for.

    A set may list the parts anew; a part then keeps the settings that it has in `defaults`.
    """
    known = _settings(defaults) if defaults else {}
    parts, asked_at = [], []
    for name, field in _settings(asks).items():
        settings = {**known.get(name, field).mapping(PART_KEYS), **field.mapping(PART_KEYS)}
        parts.append(part := _read_part(name, settings, field, steps, givens))
        if part.mode == "step":
            if name in givens:
                raise field.error(f"'{name}' is given, so it cannot be asked for.")
            if name not in steps:
                raise field.error(f"there is no step '{name}'.{suggestion(name, steps)}")
            asked_at.append((name, field.place))
    return reduce(_with_points, points, tuple(parts)), asked_at


def _settings(asks: Field) -> dict[str, Field]:
    found: dict[str, Field] = {}
    for item in asks.items():
        bare = isinstance(item.content, str)
        named = {item.text(): Field("", item.source, item.line)} if bare else item.mapping()
        for name, field in named.items():
            check_name(name, field)
            if name in PART_KEYS and len(named) > 1:
                raise field.error(f"indent '{name}' further, under the part that it belongs to.")
            if name.lower() in map(str.lower, found):
                raise field.error(f"'{name}' is asked for twice; letter case does not count.")
            found[name] = field
    if not found:
        raise asks.error("'ask' needs at least one part.")
    return found


def _read_part(
    name: str,
    settings: Mapping[str, Field],
    field: Field,
    steps: Collection[str],
    givens: Collection[str],
) -> Part:
    def text(key: str) -> str:
        return settings[key].one_line() if key in settings else ""

    part = Part(
        name,
        points=settings["points"].number(0, MAX_POINTS) if "points" in settings else 1,
        label=text("label"),
        hint=text("hint"),
        fact="fact" in settings and settings["fact"].flag(),
        tolerance=_read_tolerance(settings["tolerance"]) if "tolerance" in settings else None,
        room=read_room(settings["room"]) if "room" in settings else None,
    )
    if "manual" in settings and text("manual").lower() != "false":
        model = "" if text("manual").lower() == "true" else text("manual")
        return replace(part, mode="manual", answer=model)
    if "answer" in settings:
        return _as_formula_part(part, settings, steps, givens)
    for key in ("mistakes", "variables"):
        if key in settings:
            raise field.error(f"'{key}' goes with 'answer'; a step's mistakes go under 'steps'.")
    return part


def _as_formula_part(
    part: Part, settings: Mapping[str, Field], steps: Collection[str], givens: Collection[str]
) -> Part:
    answer = read_formula(settings["answer"])
    mistakes = read_remarks(settings["mistakes"], MISTAKE_KEYS) if "mistakes" in settings else ()
    names, stated, ranges = names_in(answer), [], ()
    if field := settings.get("variables"):
        by_name = field.content if isinstance(field.content, dict) else {}
        stated = list(by_name) or [item.text() for item in field.items()]
        ranges = tuple(_read_range(own) for own in by_name.values() if own.content)
    # A formula that held nothing but givens would be a number, so then they are meant as letters.
    valued = steps if stated else () if set(names) <= set(givens) else givens
    variables = tuple(dict.fromkeys([*stated, *(name for name in names if name not in valued)]))
    part = replace(
        part, mode="formula", answer=answer, variables=variables, mistakes=mistakes, ranges=ranges
    )
    known = (*variables, *(name for name in part.values_used if name in valued))
    for text, place in {
        answer: settings["answer"].place,
        **{m.formula: m.place for m in mistakes},
    }.items():
        try:
            points_for(text, known, ranges)
        except ByhandError as error:
            raise error.at(place) from None
    return part


def _read_range(field: Field) -> Range:
    ends = [item.number(-1e12, 1e12) for item in field.items()]
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise field.error(f"'{field.name}' needs its least and greatest value, as in [-1, 1].")
    return field.name, ends[0], ends[1]


def _read_tolerance(field: Field) -> Tolerance:
    if isinstance(field.content, str):
        if re.fullmatch(r"[\d.]+ ?%", field.content):
            return Tolerance(relative=field.number(0, 1))
        raise field.error(
            "is this tolerance absolute or relative? "
            f"Write {{absolute: {field.content}}} or {{relative: {field.content}}}."
        )
    fields = field.mapping(TOLERANCE_KEYS)
    if not fields or ("absolute" in fields and "%" in fields["absolute"].text()):
        raise field.error("a tolerance needs 'absolute' as a number, or 'relative'.")
    return Tolerance(
        absolute=fields["absolute"].number(0, 1e12) if "absolute" in fields else 0,
        relative=fields["relative"].number(0, 0.99) if "relative" in fields else 0,
    )


def _with_points(parts: tuple[Part, ...], points: Field) -> tuple[Part, ...]:
    """A set's `points` are the exercise's total, shared out in proportion, or each part's own."""
    if isinstance(points.content, dict):
        own = points.mapping([part.name for part in parts])
        return tuple(
            replace(part, points=own[part.name].number(0, MAX_POINTS)) if part.name in own else part
            for part in parts
        )
    scale = points.number(0, MAX_POINTS) / (sum(part.points for part in parts) or 1)
    return tuple(replace(part, points=part.points * scale) for part in parts)
