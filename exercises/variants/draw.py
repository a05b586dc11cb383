"""Drawing again and again until each seed has data that can be marked fairly."""

from collections.abc import Sequence
from itertools import count

from ...solutions.errors import ByhandError
from ...solutions.steps.step import Remark
from ..records import Exercise, Given
from .attempt import affordable, attempt, is_random
from .screening import passes

MAX_ATTEMPTS = 50_000
_BATCH = 128


def draw(
    exercise: Exercise,
    seeds: Sequence[str],
    inherited: Sequence[Given] | None = None,
    followers: Sequence[Exercise] = (),
) -> list[Given]:
    """For each seed, the first of its attempts that passes screening, here and in `followers`.

    The result for one seed does not depend on the others. Exercises must be `prepared`.
    """
    if not is_random(exercise.recipe):
        return _settled(exercise, len(seeds), inherited)
    found: dict[int, Given] = {}
    candidates = _Candidates(exercise, seeds, inherited)
    batch = affordable(_BATCH, exercise, inherited)
    for round_number in count():
        if not (waiting := [row for row in range(len(seeds)) if row not in found]):
            break
        # Screening dozens of draws costs about as much as screening one. So when few seeds are
        # left, each offers several attempts at a time.
        each = max(1, min(2 ** (round_number + 1), batch // len(waiting)))
        rows, offered = candidates.next(waiting, each)
        for position in _usable(exercise, offered, followers):
            found.setdefault(rows[position], offered[position])
    return [found[row] for row in range(len(seeds))]


class _Candidates:
    """Each seed's attempts that meet the exercise's conditions, in order."""

    def __init__(
        self, exercise: Exercise, seeds: Sequence[str], inherited: Sequence[Given] | None
    ) -> None:
        self.exercise, self.seeds, self.inherited = exercise, seeds, inherited
        self.tried = [0] * len(seeds)

    def next(self, rows: Sequence[int], each: int) -> tuple[list[int], list[Given]]:
        """At least one more for each row, making `each` attempts at a time; and whose they are."""
        whose: list[int] = []
        offered: list[Given] = []
        while rows:
            if max(self.tried[row] for row in rows) >= MAX_ATTEMPTS:
                message = f"none of {MAX_ATTEMPTS:,} draws can be marked fairly."
                raise ByhandError(message, self.exercise.place)
            trials = [(row, self.tried[row] + number) for row in rows for number in range(each)]
            outcomes = attempt(
                self.exercise,
                [f"{self.seeds[row]} {number}" for row, number in trials],
                self.inherited and [self.inherited[row] for row, _ in trials],
            )
            for (row, _), outcome in zip(trials, outcomes, strict=True):
                self.tried[row] += 1
                if not isinstance(outcome, Remark):
                    whose.append(row)
                    offered.append(outcome)
            rows = sorted(set(rows).difference(whose))
            each = max(1, min(2 * each, 2 * _BATCH // (len(rows) or 1)))
        return whose, offered


def draw_chunk(
    exercise: Exercise, followers: Sequence[Exercise], tasks: Sequence[tuple[str, Given]]
) -> list[Given]:
    seeds, inherited = zip(*tasks, strict=True)
    return draw(exercise, seeds, inherited if exercise.recipe.leader else None, followers)


def _usable(
    exercise: Exercise, outcomes: Sequence[Given | Remark], followers: Sequence[Exercise] = ()
) -> list[int]:
    """The positions of the outcomes that can be issued."""
    drawn = {at: given for at, given in enumerate(outcomes) if not isinstance(given, Remark)}
    fair = passes(exercise, list(drawn.values()))
    kept = [at for at, is_fair in zip(drawn, fair, strict=True) if is_fair]
    return [kept[at] for at in suit_followers(exercise, [drawn[at] for at in kept], followers)]


def suit_followers(
    exercise: Exercise, variants: Sequence[Given], followers: Sequence[Exercise]
) -> list[int]:
    """The positions of the variants that the exercises which share them can use too."""
    kept = list(range(len(variants)))
    for follower in followers:
        if follower.recipe.leader == exercise.id:
            shared = [variants[at] for at in kept]
            theirs = attempt(follower, list(map(repr, shared)), shared)
            kept = [kept[at] for at in _usable(follower, theirs, followers)]
    return kept


def _settled(exercise: Exercise, students: int, inherited: Sequence[Given] | None) -> list[Given]:
    """Data that this exercise does not draw at random."""
    outcomes = (
        attempt(exercise, [""] * students, inherited)
        if inherited
        else attempt(exercise, [""]) * students
    )
    for outcome in outcomes:
        if isinstance(outcome, Remark):
            raise ByhandError(f"{outcome.say.rstrip('.')}.", exercise.place)
    return outcomes  # type: ignore[return-value]
