"""Figures about an exercise's draws: how many there are, and how their answers vary."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...exercises.records import Given
from ...exercises.variants.attempt import is_random
from ...solutions.language.value import Array
from .findings import Measures, Spread
from .trial import Trial


def variety(variants: Sequence[Given]) -> tuple[int, int]:
    """How many of these differ, and an estimate of how many exist that errs on the low side.

    The estimate is Chao's, from the counts of variants seen once and seen twice.
    """
    seen = Counter(map(repr, variants))
    often = Counter(seen.values())
    return len(seen), len(seen) + often[1] * (often[1] - 1) // (2 * (often[2] + 1))


def _spread(bands: Sequence[Array]) -> Spread:
    cells = np.concatenate([keys for keys, _ in bands])
    return Spread(float(cells.min()), float(np.median(cells)), float(cells.max()))


def _right_options(answers: Sequence[Sequence[str]]) -> dict[str, float]:
    right = Counter(option for answer in answers for option in answer)
    return {option: count / len(answers) for option, count in right.most_common()}


def measures(trial: Trial) -> Measures:
    exercise, survey = trial.exercise, trial.survey
    distinct, variants = variety(trial.drawn)
    notes = list(trial.notes)
    if len(trial.solved) < distinct:
        first = f"the first {len(trial.solved):,} variants"
        notes.append(f"the working is long, so the printed key was checked on only {first}.")
    return Measures(
        id=exercise.id,
        random=is_random(exercise.recipe) or distinct > 1,
        draws=len(trial.drawn),
        distinct=distinct,
        variants=variants,
        kept=survey.kept,
        discarded={cause: n / survey.attempts for cause, n in survey.discarded.most_common()},
        decimals=exercise.precision.decimals,
        spread={name: _spread(bands) for name, bands in trial.bands.items()},
        choices={name: _right_options(texts) for name, texts in trial.texts.items()},
        notes=notes,
    )
