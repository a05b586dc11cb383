"""Whether one fixed answer would be right too often, and whether screening favours an option."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from ...exercises.part_bands import PartBands
from ...exercises.present.plaintext import plain
from ...exercises.present.problem import Answer
from ...exercises.records import Exercise, Form, Given
from ...solutions.language.value import Array, in_even_batches
from ...solutions.steps.graph import upstream
from .drawn_checks import Trial
from .findings import Finding

# One answer may be right this often: among two options, and among more or for a number.
_MOST_OF_TWO, _MOST = 0.7, 0.6
# Screening may move an option's share by this much.
_MOST_SHIFT = 0.1
_CANDIDATES = 50
# A share is reported only if it is past its limit by this many standard errors.
_SURE = 3


def _is_past(share: float, limit: float, count: int) -> bool:
    return share > limit + _SURE * (limit * (1 - limit) / count) ** 0.5


def _best_number(answers: Sequence[Answer]) -> tuple[str, float]:
    """The key that is also right on the most other draws, and the share of them."""
    size = Counter(len(answer.low) for answer in answers).most_common(1)[0][0]
    alike = [answer for answer in answers if len(answer.low) == size]
    low, high = (np.array([getattr(own, end) for own in alike]) for end in ("low", "high"))
    keys = (low + high)[:_CANDIDATES, None] / 2
    counts = ((low <= keys) & (keys <= high)).all(axis=2).sum(axis=1)
    best = alike[int(counts.argmax())]
    return ", ".join(text.source for text in best.shown[:4]), counts.max() / len(answers)


def _best_text(answers: Sequence[Answer], form: Form) -> tuple[str, float]:
    texts = ([plain(text) for text in answer.shown] for answer in answers)
    if form is Form.TICKS:
        texts = (["; ".join(sorted(own))] for own in texts)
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
        answers, form = trial.by_part[part.name], exercise.form(part)
        text, share = _best_number(answers) if form is Form.NUMBER else _best_text(answers, form)
        is_one_of_two = form is Form.CHOICE and trial.batches[0].key[part.name].shape == (2,)
        if _is_past(share, _MOST_OF_TWO if is_one_of_two else _MOST, len(answers)):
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
