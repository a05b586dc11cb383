"""What each decision's points were out of, and how it reads now that the set's points differ.

A decision is stored as it was typed, with its `out_of`. People see it in today's points, so that
whatever they type beside it means what they expect.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from ....solutions.errors import ByhandError
from ..submissions.find_student import Directory
from .file import Line
from .merge import meaning
from .parse import kind_of
from .targets import Target, Targets, points_cell, read_number, read_points

Edition = dict[str, float]
"""What the total, each exercise and each part were worth for a time, by `target_name`."""

_POINTS = re.compile(r"(?i)((?:add|deduct|keep) *)?([0-9.,]+)")
_ASKING = re.compile(r"^Score out of [0-9.]+")


class Editions:
    """The points that the set has had. `every` has the oldest first, and today's last."""

    def __init__(self, earlier: Sequence[Edition], directory: Directory) -> None:
        self._directory, targets = directory, Targets(directory.problem_set)
        today = {name: target.points for name, target in targets.named.items()}
        self.every = tuple(earlier) if earlier and earlier[-1] == today else (*earlier, today)
        # A class's decisions name the same few parts, and have the same few numbers.
        self._fitting, self._total = cache(targets.fitting), targets.total
        self._stated = cache(self._worth_stated)

    def _target(self, line: Line) -> Target | None:
        """What the row gives points for, or asks for them."""
        kind = kind_of(line)
        if kind in ("keep", "add", "deduct"):
            return self._total
        if kind == "score" or (kind == "comment" and line.item.startswith("m")):
            fits = self._fitting(line.part)
            return fits[0] if len(fits) == 1 else None
        return None

    def _worths(self, name: str, since: int = 0) -> list[float]:
        return [edition[name] for edition in self.every[since:] if name in edition]

    def _worth_stated(self, name: str, out_of: str) -> float | None:
        """Nothing if it was never worth that: the cell was copied with a row for another part."""
        with suppress(ByhandError):
            stated = read_number(out_of)
            nearest = min(self._worths(name), key=lambda worth: abs(worth - stated))
            return nearest if abs(nearest - stated) < 0.006 else None
        return None

    def _worth(self, line: Line, target: Target, edition: int) -> float:
        """What the row says that it is out of, or else the points of that edition."""
        stated = self._stated(target.name, line.out_of)
        return self._worths(target.name, edition)[0] if stated is None else stated

    def dated(self, line: Line, edition: int = -1) -> Line:
        """The row, saying what it is out of."""
        target = self._target(line)
        worth = points_cell(self._worth(line, target, edition)) if target else ""
        return line._replace(out_of=worth)

    def out_of(self, made: Line) -> float | None:
        """For a stored decision. An earlier release's says nothing until its points change."""
        if (target := self._target(made)) is None:
            return None
        worth = self._worth(made, target, 0)
        return worth if made.out_of or worth != target.points else None

    def shown(self, made: Line, edition: int = -1) -> Line:
        """A stored decision, or a dated row, in the points of that edition."""
        if (target := self._target(made)) is None:
            return made
        then, now = self._worth(made, target, 0), self._worths(target.name, edition)[0]
        decision = made.decision
        if then != now and (typed := _POINTS.fullmatch(decision)):
            if (number := _rescaled(typed[2], target._replace(points=then), now)) is None:
                return made._replace(out_of=points_cell(then))
            decision = (typed[1] or "") + number
        about = _ASKING.sub(f"Score out of {points_cell(now)}", made.about)
        return made._replace(decision=decision, about=about, out_of=points_cell(now))

    def recognised(
        self, rows: Sequence[Line], made: Sequence[Line], edition: int = -1
    ) -> list[Line]:
        """The rows dated. One that shows a decision already `made` gets that decision's points.

        A copy of the table may be older than a change of points, and its rows are then neither
        new nor out of today's points. Each decision accounts for one row only.
        """
        found = [self.dated(row, edition) for row in rows]
        if len(self.every) == 1:
            return found
        forms: dict[Line, list[Line]] = defaultdict(list)
        for line in made:
            shown = (self.shown(line, at) for at in range(len(self.every)))
            for form in {line._replace(out_of=""), *shown}:
                forms[meaning(form, self._directory)].append(line)
        spare = Counter(made)
        # Rows that say what they are out of go first, as there is no doubt about those.
        for at in sorted(range(len(rows)), key=lambda at: not rows[at].out_of):
            form = meaning(found[at] if rows[at].out_of else rows[at], self._directory)
            if line := next((line for line in forms.get(form, ()) if spare[line]), None):
                spare[line] -= 1
                own = self.dated(line, 0)
                found[at] = found[at]._replace(decision=own.decision, out_of=own.out_of)
        return found

    def of_copy(self, rows: Sequence[Line]) -> int:
        """The latest edition that a copy of the table can have been made in."""
        # A row that cannot be put into today's points is the same in a new copy as in an old.
        telling = [
            (target.name, worth)
            for row in rows
            if (target := self._target(row))
            and (worth := self._stated(target.name, row.out_of)) is not None
            and self.shown(row).out_of == points_cell(target.points)
        ]
        fitting = (
            at
            for at, edition in enumerate(self.every)
            if all(edition.get(name) == worth for name, worth in telling)
        )
        return max(fitting, default=-1)


def _rescaled(text: str, then: Target, now: float) -> str | None:
    """Nothing for a slip, which stays as typed, or where 0 points would hide the share."""
    try:
        points = read_points(text, then)
    except ByhandError:
        return None
    if not now:
        return None
    number = points_cell(points * now / then.points if then.points else 0)
    return number.replace(".", ",") if "," in text else number
