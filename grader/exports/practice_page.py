"""One static page of practice: variants, the tables that answers are looked up in, solutions."""

from collections.abc import Iterator, Sequence
from typing import IO

from ...exercises.handouts.check_table import PartFacts, earlier_parts
from ...exercises.html.markup import html
from ...exercises.html.pages import environment
from ...exercises.io.parallel import CHUNK
from ...exercises.present.problem import Presenter, Problem, Solution, presenters
from ...exercises.present.questions import Question
from ...exercises.records import Exercise, Form, ProblemSet
from ...exercises.variants.issue import digest
from .items import Pool, choices, known_words
from .notes import written_parts


class _Drill:
    """An exercise on the page. It asks all that the sheet asks, and solves what its pool has."""

    def __init__(self, whole: Exercise, pool: Pool, family: str) -> None:
        self.whole, self.pool, self.family = whole, pool, family
        self.withholds = whole.parts != pool.exercise.parts
        self.facts: list[object] = []

    def variants(self) -> Iterator[tuple[Problem, Problem, Solution, dict[str, object]]]:
        """Each as it is asked and as it is solved, with its solution and table. Fills `facts`."""
        exercise, variants = self.pool
        listed = [part.name for part in exercise.parts_of(Form.CHOICE, Form.TICKS, Form.WORD)]
        for start in range(0, len(variants), CHUNK):
            chunk = variants[start : start + CHUNK]
            solvers = presenters(exercise, chunk)
            askers = presenters(self.whole, chunk) if self.withholds else solvers
            for (solver, row), (asker, asked_row) in zip(solvers, askers, strict=True):
                facts = solver.lookups.facts | {
                    name: PartFacts(earlier_parts(solver.part_bands, name), []) for name in listed
                }
                # Variants of another shape can have other known mistakes.
                if facts not in self.facts:
                    self.facts.append(facts)
                table = solver.lookups.table(row, exercise.id) | {"facts": self.facts.index(facts)}
                problem = solver.problem(row)
                table["options"] = {
                    question.part.name: _options(solver, question, row)
                    for question in problem.questions
                    if question.part.name in listed
                }
                yield asker.problem(asked_row), problem, solver.solution(row), table


def _options(presenter: Presenter, question: Question, row: int) -> list[dict[str, str]]:
    """Options or known words. The page has the hint already, so only a mistake has a sentence."""
    known = (
        known_words(presenter, question.part.name, row)
        if question.form is Form.WORD
        else choices(presenter, question, row)
    )
    return [
        {
            "text": text,
            "finding": "right" if verdict == "correct" else "wrong",
            "say": str(html(say)) if verdict == "mistake" else "",
        }
        for text, verdict, say in known
    ]


def _family(exercise: Exercise, exercises: dict[str, Exercise]) -> str:
    """The exercise from which this one's shared data come in the end, or else itself."""
    leader = exercises.get(exercise.recipe.leader)
    return _family(leader, exercises) if leader else exercise.id


def _in_step(family: Sequence[Pool]) -> list[Pool]:
    """The pools, cut down and ordered so that the variants at each place have the same shared data.

    Each pool has lost its own variants to the students, so their places do not match by themselves.
    """
    rows = [[given] for given in family[0].variants]
    for count, (exercise, variants) in enumerate(family[1:], 1):
        shared = [
            (at, name)
            for at, (earlier, _) in enumerate(family[:count])
            for name in exercise.recipe.inherited
            if earlier.id == exercise.recipe.leader or name in earlier.recipe.inherited
        ]
        spare, matched = list(variants), []
        for row in rows:
            fitting = (own for own in spare if all(own[n] == row[at].get(n) for at, n in shared))
            if (found := next(fitting, None)) is not None:
                spare.remove(found)
                matched.append([*row, found])
        rows = matched
    if not rows:
        return [family[0]]
    columns = zip(*rows, strict=True)
    return [Pool(pool.exercise, own) for pool, own in zip(family, columns, strict=True)]


def write(file: IO[bytes], problem_set: ProblemSet, pools: Sequence[Pool]) -> list[str]:
    """`pools` must be fresh, since anyone can read the page's keys."""
    exercises = {exercise.id: exercise for exercise in problem_set.exercises}
    families: dict[str, list[Pool]] = {}
    for pool in pools:
        families.setdefault(_family(pool.exercise, exercises), []).append(pool)
    found = {
        pool.exercise.id: _Drill(exercises[pool.exercise.id], pool, family)
        for family, members in families.items()
        for pool in _in_step(members)
    }
    drills = [found[name] for name in exercises if name in found]
    # A browser keeps answers under this name, so that no other page's turn up here.
    name = digest([(drill.whole.id, drill.pool.variants) for drill in drills])[:12]
    template = environment().get_template("grader/exports/practice.html")
    for piece in template.generate(set=problem_set, drills=drills, name=name):
        file.write(piece.encode("utf-8", "replace"))
    notes = ["The page checks each answer against the key, with no follow-through and no score."]
    notes += [
        f"{pool.exercise.id} is left out: no unissued variant has the data that it shares."
        for pool in pools
        if pool.exercise.id not in found
    ]
    if parts := written_parts(pools):
        notes.append(f"It cannot check {parts}: students compare theirs with the solution.")
    return notes
