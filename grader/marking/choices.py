"""Marking a choice."""

import re
from collections.abc import Collection, Sequence
from functools import cache

import numpy as np

from ...exercises.records import Exercise
from ...solutions.errors import ByhandError
from ...solutions.language.functions import FUNCTIONS
from ...solutions.language.syntax import Call, Name, Node, formula
from ...solutions.language.value import Array, Value
from ...solutions.rounding.arithmetic import Rounded, Rounding, agree
from ...solutions.rounding.working import Working
from ...solutions.steps.step import Option
from ...solutions.translation import spoken
from ..reading.choices import MAX_CHOICE_LENGTH
from .judge import Judge
from .marks import Verdict
from .notes import Note


def option_verdict(option: Option, holds: object, hint: str) -> tuple[Verdict, list[Note]]:
    """What picking this option earns, leaving follow-through aside. Exports use this too."""
    if holds != 0:
        return "correct", []
    if option.say:
        return "mistake", [Note("mistake", (option.say, ""))]
    return "incorrect", [Note("hint", (hint,))] if hint else []


def in_another_language(exercise: Exercise, typed: str, options: Sequence[Option]) -> int | None:
    """The option that was given in its author's words, or in a translation issued earlier."""
    was_translated = exercise.words or exercise.former_words or spoken().code != "en"
    if not was_translated or typed in (option.text for option in options):
        return None

    def as_written(text: str) -> str:
        shown = exercise.former_words | {own: word for word, own in exercise.words.items()}
        for own in sorted(shown, key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(own)}(?!\w)", shown[own].replace("\\", r"\\"), text)
        return re.sub("(?<=[0-9]),(?=[0-9])", ".", text).casefold()

    wanted = as_written(typed[:MAX_CHOICE_LENGTH].strip())
    fits = [at for at, o in enumerate(options) if wanted in map(as_written, (o.text, *o.former))]
    return fits[0] if len(fits) == 1 else None


def tick_weights(are_right: Sequence[bool]) -> list[float]:
    """What ticking each option adds to the share earned, which is never taken below 0.

    The right options add up to 1 and the wrong ones to -1, so ticking everything earns nothing.
    """
    right = sum(are_right)
    return [1 / right if own else -1 / (len(are_right) - right) for own in are_right]


def ticks_follow(judge: Judge, name: str, row: int, places: Collection[int]) -> bool:
    """Whether the student's own answers lead to just these options."""
    for way in judge.ways(name):
        holds, in_doubt = way.cells[:, row] > 0.5, way.radius()[:, row] > 0.5
        ticked = np.isin(np.arange(len(holds)), list(places))
        if ((ticked == holds) | in_doubt).all() and not ticked.all():
            return True
    return False


def options_that_follow(judge: Judge, name: str) -> Array:
    """For each option and student, whether the student's own answers lead to it."""
    follows = np.zeros(judge.part_bands.true[name].cells.shape, dtype=bool)
    for way in judge.ways(name):
        follows |= _holding(way.cells + way.radius(), way.cells)
    return follows


def _holding(could_hold: Array, holds: Array) -> Array:
    # Answers that make every option right, such as equal hat values, decide nothing.
    return (could_hold > 0.5) & ~(holds > 0.5).all(axis=0)


def follows_by_value(judge: Judge, name: str, row: int, place: int) -> list[str]:
    """The student's wrong answers that lead to this option, though its formula does not name them.

    An author may ask for the Cook's distances of three cases, and then let the choice compare those
    of all the cases. So wherever the formula computes a number that is some box's key, the number
    that the student typed in that box takes its place.
    """
    typed: dict[float, tuple[str, float]] = {}
    for part in (part for part, wrong in judge.answers.wrong.items() if wrong[row]):
        keys, own = judge.keys[part].centre[..., row], judge.own.used(part).cells[..., row]
        is_wrong = ~judge.correct[part][..., row] & judge.typed[part].is_given[..., row]
        # Whole numbers are equal too often by chance to be recognized by their value.
        for key, value in zip(keys[is_wrong].flat, own[is_wrong].flat, strict=True):
            typed |= {} if float(key).is_integer() else {key: (part, value)}
    if not typed:
        return []
    graph, used = judge.part_bands.graph, {}
    exact = Working(graph, [judge.part_bands.variants[row]], Rounding(None))

    @cache
    def own_value(node: Node) -> tuple[Value, bool]:
        """The node's value, and whether any typed number went into it."""
        if isinstance(node, Name) and graph[node.name].routes and not graph[node.name].each:
            if (inner := own_value(formula(graph[node.name].routes[0])))[1]:
                return inner
        elif isinstance(node, Call):
            arguments = [own_value(argument) for argument in node.arguments]
            if any(changed for _, changed in arguments):
                return FUNCTIONS[node.function](*(value for value, _ in arguments)), True
        value = exact.compute(node)
        is_computed = isinstance(node, Call) or (isinstance(node, Name) and graph[node.name].routes)
        if not (is_computed and isinstance(value, Rounded)):
            return value, False
        cells = value.cells
        for key, (part, number) in typed.items():
            if (same := agree(value.cells, np.array(key))).any():
                cells, used[part] = np.where(same, number, cells), True
        return Rounded(exact.rounding, cells), cells is not value.cells

    try:
        holds = own_value(Name(name))[0].cells
    except ByhandError:
        # A wrong answer can leave the formula without meaning, and then nothing follows.
        return []
    is_known = holds.shape[:-1] == judge.part_bands.true[name].shape
    return list(used) if is_known and _holding(holds, holds)[place, 0] else []
