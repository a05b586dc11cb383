"""Whether one fixed answer would be right too often, and whether screening favours an option."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from ...exercises.part_bands import PartBands
from ...exercises.records import Exercise, Form, Given
from ...solutions.language.value import Array, in_even_batches
from ...solutions.steps.graph import upstream
from .findings import Finding
from .trial import Trial

# One answer may be right this often: among two options, and among more or for a number.
_MOST_OF_TWO, _MOST = 0.7, 0.6
# Screening may move an option's share by this much.
_MOST_SHIFT = 0.1
_CANDIDATES = 50
# A share is reported only if it is past its limit by this many standard errors.
_SURE = 3


def _is_past(share: float, limit: float, count: int) -> bool:
    return share > limit + _SURE * (limit * (1 - limit) / count) ** 0.5


def _best_number(bands: Sequence[Array]) -> tuple[str, float]:
    """The key that is also right on the most other draws, and the share of them."""
    shape = Counter(own.shape for own in bands).most_common(1)[0][0]
    keys, radii = np.stack([own for own in bands if own.shape == shape], axis=1)
    counts = (np.abs(keys[:_CANDIDATES, None] - keys) <= radii).all(axis=2).sum(axis=1)
    text = ", ".join(f"{cell + 0.0:.6g}" for cell in keys[counts.argmax(), :4])
    return text, counts.max() / len(bands)


def _best_text(answers: Sequence[Sequence[str]], form: Form) -> tuple[str, float]:
    texts = (["; ".join(sorted(own))] if form is Form.TICKS else own for own in answers)
    [(text, count)] = Counter(text for own in texts for text in own).most_common(1)
    return text, count / len(answers)


def guessable(trial: Trial) -> Iterator[Finding]:
    """A count, or an answer that no drawn value enters, is plainly meant to be the same for all."""
    exercise, graph = trial.exercise, trial.exercise.graph
    varying = {n for n, first in trial.drawn[0].items() if any(g[n] != first for g in trial.drawn)}
    for part in exercise.parts:
        if part.mode != "step" or part.fact or graph[part.name].kind == "count":
            continue
        if varying.isdisjoint([part.name, *upstream(graph, [part.name])]):
            continue
        name, form = part.name, exercise.form(part)
        if form is Form.NUMBER:
            text, share = _best_number(trial.bands[name])
        else:
            text, share = _best_text(trial.texts[name], form)
        is_one_of_two = form is Form.CHOICE and trial.batches[0].key[name].shape == (2,)
        if _is_past(share, _MOST_OF_TWO if is_one_of_two else _MOST, len(trial.drawn)):
            message = (
                f"the answer '{text[:60]}' to '{part.name}' is right on {share:.0%} of the "
                "variants, so it can be passed round. Vary the data, or give the part 'fact: true'."
            )
            yield Finding("guess", trial.origin.part_place(part.name), message)


def _holding(exercise: Exercise, variants: Sequence[Given], names: Sequence[str]) -> list[Array]:
    """For each choice, a row for each variant that says which options are right."""
    found = [np.zeros((len(variants), len(exercise.graph[name].options)), bool) for name in names]

    def work(rows: list[int]) -> list[Array]:
        true = PartBands(exercise, [variants[row] for row in rows]).true
        return [true[name].cells.T > 0.5 for name in names]

    for rows, batch in in_even_batches(work, len(variants)):
        for whole, own in zip(found, batch, strict=True):
            whole[rows] = own
    return found


def skewed(trial: Trial) -> Iterator[Finding]:
    """The author's `require` is meant. What byhand throws away on top of it is not."""
    exercise = trial.exercise
    names = [part.name for part in exercise.parts_of(Form.CHOICE, Form.TICKS)]
    names = [name for name in names if exercise.graph[name].options]
    drawn, kept = trial.survey.candidates, np.array(trial.survey.fair, dtype=bool)
    if not names or len(trial.variants) == 1 or kept.all():
        return
    for name, holds in zip(names, _holding(exercise, drawn, names), strict=True):
        # A draw that makes no option right has no share to lose.
        before, after = holds[holds.any(axis=1)].mean(axis=0), holds[kept].mean(axis=0)
        place = int((after - before).argmax())
        doubt = (0.25 * (1 / kept.sum() - 1 / len(kept))) ** 0.5
        if after[place] - before[place] > _MOST_SHIFT + _SURE * doubt:
            message = (
                f"'{exercise.graph[name].options[place].text[:60]}' is right on "
                f"{before[place]:.0%} of the draws, but on {after[place]:.0%} of those that can be "
                "marked fairly. Mend what throws the others away, or rule it out with 'require'."
            )
            yield Finding("guess", trial.origin.part_place(name), message)
