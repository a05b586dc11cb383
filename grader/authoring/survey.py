"""One run of attempts at an exercise, from which every check of its draws takes its figures."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

import numpy as np

from ...exercises.faults import Fault
from ...exercises.records import Exercise, Given
from ...exercises.variants.attempt import affordable, attempt, is_random
from ...exercises.variants.draw import MAX_ATTEMPTS, draw, suit_followers
from ...exercises.variants.screening import faults
from ...solutions.errors import ByhandError
from ...solutions.steps.step import Remark

# However few variants are wanted, the share that is kept needs this many attempts.
_FEWEST_ATTEMPTS = 200
# Where few attempts are kept, fewer variants are drawn, so that lint still ends in good time.
_ATTEMPTS_PER_VARIANT = 50


class Survey:
    """`drawn` are variants that a class could be issued, and `faults` the tolerated ones of each.

    `candidates` are all the attempts that met the author's conditions, and `fair` says which of
    them screening kept. `discarded` counts the attempts that each cause threw away.
    """

    def __init__(
        self,
        exercise: Exercise,
        draws: int,
        inherited: Sequence[Given] | None,
        followers: Sequence[Exercise],
    ) -> None:
        self.exercise, self.inherited = exercise, inherited
        self.attempts = 0
        self.candidates: list[Given] = []
        self.fair: list[bool] = []
        self.discarded: Counter[str] = Counter()
        self.drawn: list[Given] = []
        self.faults: list[list[Fault]] = []
        wanted = affordable(len(inherited) if inherited else draws, exercise, inherited)
        if is_random(exercise.recipe):
            self._search(wanted, draws * _ATTEMPTS_PER_VARIANT, followers)
        else:
            self._settle(wanted)

    @property
    def kept(self) -> float:
        return sum(self.fair) / self.attempts if self.attempts else 1.0

    def _settle(self, wanted: int) -> None:
        """Data that are fixed, or taken whole from another exercise, are never thrown away."""
        inherited = self.inherited and self.inherited[:wanted]
        self.drawn = draw(self.exercise, [""] * wanted, inherited)
        found = faults(self.exercise, self.drawn if inherited else self.drawn[:1])
        self.faults = [
            [fault for fault, rows in found.items() if rows[row if inherited else 0]]
            for row in range(wanted)
        ]

    def _search(self, wanted: int, most_attempts: int, followers: Sequence[Exercise]) -> None:
        count = max(wanted, affordable(_FEWEST_ATTEMPTS, self.exercise, self.inherited))
        while True:
            self._try(count, followers)
            left = (most_attempts if self.drawn else MAX_ATTEMPTS) - self.attempts
            if len(self.drawn) >= wanted or left <= 0:
                break
            lacking = wanted - len(self.drawn)
            # Two standard errors to spare make it likely that the next round is the last.
            needed = (lacking + 2 * lacking**0.5) * self.attempts / (len(self.drawn) or 1)
            count = min(ceil(needed), 4 * self.attempts, left)
        if not self.drawn:
            message = f"none of {MAX_ATTEMPTS:,} draws can be marked fairly."
            raise ByhandError(message, self.exercise.place)
        del self.drawn[wanted:], self.faults[wanted:]

    def _try(self, count: int, followers: Sequence[Exercise]) -> None:
        exercise, inherited = self.exercise, self.inherited
        numbers = range(self.attempts, self.attempts + count)
        taken = inherited and [inherited[number % len(inherited)] for number in numbers]
        outcomes = attempt(exercise, [f"lint {number}" for number in numbers], taken)
        self.discarded.update(own.say for own in outcomes if isinstance(own, Remark))
        candidates = [own for own in outcomes if not isinstance(own, Remark)]
        found, fair = faults(exercise, candidates), np.ones(len(candidates), dtype=bool)
        for fault, rows in found.items():
            if fault.key not in exercise.tolerated:
                self.discarded.update({fault.explanation: int((fair & rows).sum())})
                fair &= ~rows
        kept = np.flatnonzero(fair)
        for row in kept[suit_followers(exercise, [candidates[at] for at in kept], followers)]:
            self.drawn.append(candidates[row])
            self.faults.append([fault for fault, rows in found.items() if rows[row]])
        self.attempts += count
        self.candidates += candidates
        self.fair += fair.tolist()
