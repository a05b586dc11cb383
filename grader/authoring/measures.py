"""Figures about an exercise's draws: how many there are, and how their answers vary."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...exercises.present.plaintext import plain
from ...exercises.present.problem import Answer
from ...exercises.records import Given
from .findings import Spread


def variety(variants: Sequence[Given]) -> tuple[int, int]:
    """How many of these differ, and an estimate of how many exist that errs on the low side.

    The estimate is Chao's, from the counts of variants seen once and seen twice.
    """
    seen = Counter(map(repr, variants))
    often = Counter(seen.values())
    return len(seen), len(seen) + often[1] * (often[1] - 1) // (2 * (often[2] + 1))


def spread(answers: Sequence[Answer]) -> Spread:
    cells = np.concatenate([np.ravel(answer.exact).astype(float) for answer in answers])  # type: ignore[arg-type]
    return Spread(float(cells.min()), float(np.median(cells)), float(cells.max()))


def right_options(answers: Sequence[Answer]) -> dict[str, float]:
    right = Counter(plain(option) for answer in answers for option in answer.shown)
    return {option: count / len(answers) for option, count in right.most_common()}
