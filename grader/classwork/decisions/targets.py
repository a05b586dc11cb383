"""What a person can give points for: the whole assignment, one exercise, or one part."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ....exercises.io.spreadsheets import number_text
from ....exercises.records import Exercise, Part, ProblemSet
from ....solutions.errors import ByhandError
from ....solutions.steps.step import Step
from ...lms.rosters import heading_key


class Target(NamedTuple):
    """With no `part` it is the whole exercise, and with no `exercise` the total."""

    exercise: str
    part: str
    points: float
    manual: bool = False

    @property
    def name(self) -> str:
        return target_name(self.exercise, self.part)

    def covers(self, exercise: str, part: str) -> bool:
        return self.exercise in ("", exercise) and self.part in ("", part)


def target_name(exercise: str, part: str = "") -> str:
    return f"{exercise}/{part}" if part else exercise


def part_label(exercise: Exercise, part: Part) -> str:
    """A part's name in Markdown. A label that quotes one student's data will not do for all."""
    if part.label and "{{" not in part.label:
        return part.label
    return exercise.graph.get(part.name, Step(part.name)).title


def part_targets(exercises: Iterable[Exercise]) -> list[Target]:
    return [
        Target(exercise.id, part.name, part.points, part.mode == "manual")
        for exercise in exercises
        for part in exercise.parts
    ]


class Targets:
    def __init__(self, problem_set: ProblemSet) -> None:
        wholes = [Target(exercise.id, "", exercise.points) for exercise in problem_set.exercises]
        self.total = Target("", "", problem_set.points)
        every = [self.total, *wholes, *part_targets(problem_set.exercises)]
        self.named = {target.name: target for target in every}
        self._loose: dict[str, list[Target]] = defaultdict(list)
        for target in every:
            for spelling in {heading_key(target.name), heading_key(target.part or target.name)}:
                self._loose[spelling].append(target)
        self._loose.setdefault("total", [self.total])

    def fitting(self, typed: str) -> list[Target]:
        """What a name may mean, in any case and punctuation. A part may go without its exercise.

        A name that is both an exercise's and a part's, as `pcr` is, means the exercise.
        """
        fits, exact = self._loose.get(heading_key(typed), []), typed.casefold()
        by_full_name = [target for target in fits if target.name.casefold() == exact]
        if len(by_full_name) > 1:
            by_full_name = [target for target in fits if target.name == typed]
        return by_full_name or [target for target in fits if target.part == typed] or fits

    def parts_fitting(self, typed: str) -> list[Target]:
        """The same where only a part can be meant, as in the heading of a column of answers."""
        fits = self.fitting(typed) if "/" in typed else self._loose.get(heading_key(typed), [])
        return [target for target in fits if target.part]


def points_cell(points: float) -> str:
    return number_text(round(points, 4))


def read_number(text: str) -> float:
    # A fraction is refused: 8/10 could be 8 points or 0.8.
    if not re.fullmatch(r"[0-9]{1,9}(?:[.,][0-9]*)?|[.,][0-9]+", text):
        raise ByhandError(f"'{text[:40]}' is not a number of points, such as 2 or 1.5.")
    return float(text.replace(",", "."))


def read_points(text: str, target: Target, out_of: float | None = None, remedy: str = "") -> float:
    """The points as typed, when the target was worth `out_of`, if that is not what it is now.

    `remedy` says how to make a score out of today's points, and is followed by their number.
    """
    points, worth = read_number(text), target.points if out_of is None else out_of
    # A part worth 4/3 is shown as 1.33 or 1.3333, and whoever types that means full marks.
    if points in (round(worth, 2), round(worth, 4)):
        return worth
    if points > worth + 1e-9:
        what = f"'{target.name}'" if target.name else "the assignment"
        then, now = (number_text(round(own, 2)) for own in (worth, target.points))
        if then == now:
            raise ByhandError(f"{text} is more than {what} is worth, {now}.")
        raise ByhandError(
            f"{text} is more than {what} was worth when it was typed, {then}. Give a score out "
            f"of {then}, or {remedy} {now}."
        )
    return points
