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
    """`drawn` are variants that a class could be issued. `faults` has each one's by its `repr`.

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
        self.faults: dict[str, list[Fault]] = {}
        wanted = affordable(len(inherited) if inherited else draws, exercise, inherited)
        if is_random(exercise.recipe):
            self._search(wanted, draws * _ATTEMPTS_PER_VARIANT, followers)
        else:
            # Data that are fixed, or taken whole from another exercise, are never thrown away.
            self.drawn = draw(exercise, [""] * wanted, inherited and inherited[:wanted])
            self._screen(self.drawn)

    @property
    def kept(self) -> float:
        return sum(self.fair) / self.attempts if self.attempts else 1.0

    def _screen(self, variants: Sequence[Given]) -> list[list[Fault]]:
        """Each variant's faults. Data that were drawn before are not screened again."""
        texts = list(map(repr, variants))
        new = {t: own for t, own in zip(texts, variants, strict=True) if t not in self.faults}
        listed: list[list[Fault]] = [[] for _ in new]
        for fault, rows in faults(self.exercise, list(new.values())).items():
            for row in np.flatnonzero(rows):
                listed[row].append(fault)
        self.faults.update(zip(new, listed, strict=True))
        return [self.faults[text] for text in texts]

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
        del self.drawn[wanted:]

    def _try(self, count: int, followers: Sequence[Exercise]) -> None:
        exercise, inherited = self.exercise, self.inherited
        numbers = range(self.attempts, self.attempts + count)
        taken = inherited and [inherited[number % len(inherited)] for number in numbers]
        outcomes = attempt(exercise, [f"lint {number}" for number in numbers], taken)
        self.discarded.update(own.say for own in outcomes if isinstance(own, Remark))
        candidates = [own for own in outcomes if not isinstance(own, Remark)]
        barring = [
            [f for f in own if f.key not in exercise.tolerated] for own in self._screen(candidates)
        ]
        self.discarded.update(own[0].explanation for own in barring if own)
        kept = [given for given, own in zip(candidates, barring, strict=True) if not own]
        self.drawn += [kept[at] for at in suit_followers(exercise, kept, followers)]
        self.attempts += count
        self.candidates += candidates
        self.fair += [not own for own in barring]
