"""How fairly byhand marks simulated students, beside a 1% rule and a ±0.01 rule.

usage: python benchmarks/fairness/run.py [--variants N] [--json] [EXERCISE...]
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from typing import Any

import numpy as np
from byhand.exercises import issue, load_set, numbered_students
from byhand.exercises.present.plaintext import plain
from byhand.grader import PartMark, Script, mark
from fit_students import adjusted_r_squared, f_ratio, sums_of_squares
from influence_students import cooks_distance, hat_values
from pencil import Habit, Pencil, rounding
from shrinkage_students import pcr, ridge

STUDENTS = {
    "sums-of-squares": sums_of_squares,
    "f-ratio": f_ratio,
    "adjusted-r-squared": adjusted_r_squared,
    "hat-values": hat_values,
    "cooks-distance": cooks_distance,
    "ridge": ridge,
    "pcr": pcr,
}
RULES = ("byhand", "1%", "±0.01")
MEASURES = {
    "honest": "Honest work refused",
    "cut": "The same, with answers cut off at 3 figures",
    "unlisted": "The same, by routes that the sheets do not list",
    "fewer": "Honest work refused, with one decimal fewer",
    "bare": "The same, ignoring the rule on figures too",
    "known": "Known mistakes given credit",
    "known reused": "The same, with 3-figure answers reused",
    "named": "Known mistakes named rightly",
    "unforeseen": "Unlisted wrong formulas given credit",
    "unforeseen in full": "The same, counting full credit only",
    "two decimals": "Honest work at two decimals that earns nothing",
    "inverse": "A line fitted through a rounded (X'X)^-1 refused",
    "slip": "Later marks lost after one slip",
    "zero": "A guess of 0 given credit",
    "filler": "Marks earned by the best filler",
}
EXACTLY = Habit(rounding(None, 14), rounding(None, 14))
_CREDIT = {"correct": 1.0, "follow_through": 1.0, "imprecise": 0.5}


def _typed(values: np.ndarray, form: str) -> Any:
    return [_typed(row, form) for row in values] if values.ndim else format(values + 0.0, form)


class Trial:
    """One exercise, issued to a class, and the tallies of how its answers are marked."""

    def __init__(self, name: str, variants: int, seed: int) -> None:
        students = numbered_students(variants)
        assignment = issue(load_set(name), students, secret=f"fairness {seed}").assignment
        [self.exercise] = assignment.problem_set.exercises
        self.stored = [e.variants[name].given for e in assignment.students.values()]
        self.chance, self.everyone = np.random.default_rng(seed), np.arange(variants)
        self.tallies: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(RULES) + 1))
        self.details: dict[str, list[float]] = {}
        self.model = self.work(EXACTLY, self.everyone)

    @np.errstate(all="ignore")
    def work(self, habit: Habit, rows: np.ndarray) -> Pencil:
        given = {
            name: np.moveaxis(
                np.array([self.stored[row][name] for row in rows], dtype=float), 0, -1
            )
            for name in self.stored[0]
        }
        pen = Pencil(habit, self.exercise.asked, self.chance)
        STUDENTS[self.exercise.id](pen, given)
        return pen

    def marks(
        self, answers: dict[str, np.ndarray], rows: np.ndarray, form: str = ".10g"
    ) -> list[dict[str, PartMark]]:
        name = self.exercise.id
        scripts = [
            Script(
                {name: self.stored[row]},
                {name: {p: _typed(v[..., at], form) for p, v in answers.items()}},
            )
            for at, row in enumerate(rows)
        ]
        return [marks.exercises[name] for marks in mark([self.exercise], scripts)]

    def credit(
        self, part: str, typed: np.ndarray, marks: list[Any], rows: np.ndarray
    ) -> np.ndarray:
        """What each rule gives each box, with the rules on the first axis."""
        key = self.model.answers[part][..., rows]
        verdicts = [own[part].cells or (own[part].verdict,) for own in marks]
        ours = np.array([[_CREDIT.get(verdict, 0) for verdict in own] for own in verdicts]).T
        if part == "first_eigenvector":
            key = key * np.sign(typed[0] * key[0])
        gap = np.abs(typed - key)
        return np.stack(
            [ours.reshape(key.shape), gap <= 0.01 * np.abs(key) + 1e-9, gap <= 0.01 + 1e-9]
        )

    def count(self, measure: str, outcomes: np.ndarray, among: Any, detail: str) -> None:
        chosen = outcomes[:, np.broadcast_to(among, outcomes.shape[1:])]
        self.tallies[measure] += [*chosen.sum(axis=1), chosen.shape[1]]
        before = self.details.get(f"{measure}: {detail}", [0, 0])
        self.details[f"{measure}: {detail}"] = [
            before[0] + chosen[0].sum(),
            before[1] + chosen.shape[1],
        ]

    def habits(self, fewer: int = 0) -> Iterator[Habit]:
        """Answers at working precision, and at 3 figures reused never, always or half the time."""
        for cut in (False,) if fewer else (False, True):
            asked = self.exercise.precision
            working = rounding(asked.decimals - fewer, asked.figures - fewer, cut=cut)
            yield Habit(working, working)
            yield from (Habit(working, rounding(None, 3), reuse) for reuse in (0, 1, 0.5))

    def honest(self, measure: str, habit: Habit, least: float = 1, form: str = ".10g") -> None:
        answers = self.work(habit, self.everyone).answers
        marks = self.marks(answers, self.everyone, form)
        for part, typed in answers.items():
            self.count(measure, self.credit(part, typed, marks, self.everyone) < least, True, part)

    def shares(
        self, faults: list[Any], habits: list[Habit]
    ) -> Iterator[tuple[Any, Habit, np.ndarray]]:
        """Each habit meets every variant, with the faults shared out among the variants."""
        for habit in habits:
            order = self.chance.permutation(self.everyone)
            for fault, rows in zip(
                cycle(faults), np.array_split(order, min(len(faults), len(order)))
            ):
                yield fault, habit, rows

    def wrong(self, measure: str, fault: tuple[str, str], habit: Habit, rows: np.ndarray) -> None:
        """Only the first part that the formula spoils is counted, in the boxes that it changes."""
        unrounded = self.work(replace(EXACTLY, wrong=fault), rows).answers
        spoilt = {
            p: ~np.isclose(v, self.model.answers[p][..., rows], rtol=1e-7)
            for p, v in unrounded.items()
        }
        if "first_eigenvector" in spoilt and fault[0] != "first_eigenvector":
            del spoilt["first_eigenvector"]
        part = next((part for part, boxes in spoilt.items() if boxes.any()), None)
        if part is None:
            return
        answers = self.work(replace(habit, wrong=fault), rows).answers
        marks = self.marks(answers, rows)
        self.count(
            measure, self.credit(part, answers[part], marks, rows) > 0, spoilt[part], str(fault)
        )
        if measure == "unforeseen":
            in_full = self.credit(part, answers[part], marks, rows) == 1
            self.count("unforeseen in full", in_full, spoilt[part], str(fault))
        else:
            named = np.array(
                [[fault[1] in plain(own[part].feedback) for own in marks]]
                + [[False] * len(rows)] * 2
            )
            self.count("named", named, spoilt[part].reshape(-1, len(rows)).any(axis=0), str(fault))

    def slip(self, slipped: str, habit: Habit, rows: np.ndarray) -> None:
        answers = self.work(replace(habit, slip=slipped), rows).answers
        marks, parts = self.marks(answers, rows), list(answers)
        possible = np.ones(len(rows), dtype=bool)
        for part, typed in answers.items():
            if parts.index(part) > parts.index(slipped):
                lost = 1 - self.credit(part, typed, marks, rows)
                self.count("slip", lost, possible & np.isfinite(typed), f"{slipped} to {part}")
            possible &= self.is_possible(part, typed)

    def is_possible(self, part: str, typed: np.ndarray) -> np.ndarray:
        """By design nothing follows from an impossible value, so later parts are left out."""
        possible = np.isfinite(typed)
        if part in ("hat", "leverage"):
            possible &= (typed >= 1 / len(self.stored[0]["x"]) - 1e-3) & (typed < 1)
        elif part == "first_eigenvector":
            possible &= np.abs((typed**2).sum(axis=0) - 1) < 0.01
        elif part == "r_squared":
            possible &= (typed >= 0) & (typed <= 1)
        elif part.startswith(("ss", "ms", "sxx")):
            possible &= typed > 0
        return possible.reshape(-1, typed.shape[-1]).all(axis=0)

    def guesses(self) -> None:
        rows, keys = self.everyone, self.model.answers
        rounded = self.work(Habit(EXACTLY.working, rounding(None, 3)), rows).answers
        for part, key in keys.items():
            answers = {**rounded, part: np.zeros_like(key)}
            credit = self.credit(part, answers[part], self.marks(answers, rows), rows)
            self.count("zero", credit > 0, np.abs(key) > 1e-9, part)
        points = {part.name: part.points for part in self.exercise.parts}
        for filler in (0, 1, 0.0001):
            answers = {part: np.full_like(key, filler) for part, key in keys.items()}
            marks = self.marks(answers, rows)
            credits = {
                part: self.credit(part, typed, marks, rows) for part, typed in answers.items()
            }
            earned = sum(
                points[p] * c.reshape(len(RULES), -1).mean(axis=1) for p, c in credits.items()
            )
            best = [*earned / self.exercise.points, 1]
            self.tallies["filler"] = np.maximum(self.tallies["filler"], best)
            for part, credit in credits.items() if filler == 0 else ():
                self.count("zero", credit > 0, np.abs(keys[part]) > 1e-9, part)

    def run(self) -> dict[str, list[float]]:
        """Each measure in percent, for each rule."""
        habits = list(self.habits())
        for habit in habits:
            self.honest("honest", habit)
            self.honest("unlisted", replace(habit, unlisted_routes=True))
        for reuse in (0, 1):
            self.honest("cut", Habit(habits[-1].working, rounding(None, 3, cut=True), reuse))
        for habit in self.habits(fewer=1):
            self.honest("fewer", habit)
            bare = rounding(self.exercise.precision.decimals - 1, None)
            self.honest("bare", replace(habit, working=bare))
        self.honest("two decimals", Habit(rounding(2, None), rounding(2, None), 1), 0.5, ".2f")
        for habit in habits if "slope" in self.model.answers else ():
            self.honest("inverse", replace(habit, by_inverse=True))
        for fault, habit, rows in self.shares(self.model.known, habits):
            self.wrong("known reused" if habit.reuse else "known", fault, habit, rows)
        for fault, habit, rows in self.shares(self.model.unforeseen, habits[:4]):
            self.wrong("unforeseen", fault, habit, rows)
        for part, habit, rows in self.shares(list(self.model.answers)[:-1], habits):
            self.slip(part, habit, rows)
        self.guesses()
        return {
            name: (100 * self.tallies[name][:-1] / (self.tallies[name][-1] or 1)).tolist()
            for name in MEASURES
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercises", nargs="*", default=list(STUDENTS))
    parser.add_argument("--variants", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--details", action="store_true", help="show where byhand's figures arise")
    options = parser.parse_args()
    trials = {name: Trial(name, options.variants, options.seed) for name in options.exercises}
    results = {name: trial.run() for name, trial in trials.items()}
    if options.json:
        print(json.dumps(results))
        return
    print(f"In percent, for {' / '.join(RULES)}:\n")
    print(f"| | {' | '.join(results)} |\n|---|{'---|' * len(results)}")
    for measure, label in MEASURES.items():
        shown = 1 if measure == "named" else len(RULES)
        cells = (
            " / ".join(f"{round(share, 2):.3g}" for share in own[measure][:shown])
            for own in results.values()
        )
        print(f"| {label} | {' | '.join(cells)} |")
    for name, trial in trials.items() if options.details else ():
        for detail, (hits, total) in trial.details.items():
            if hits != (total if detail.startswith("named") else 0):
                print(f"{name}, {detail}: {hits:g} of {total}")


if __name__ == "__main__":
    main()
