"""Which data an export holds: those that nobody has, or those that were issued."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from math import ceil
from typing import Literal

from msgspec.structs import replace

from ...exercises.io.parallel import CHUNK
from ...exercises.load.text import formulas_in
from ...exercises.records import Assignment, Exercise, Given, Part
from ...exercises.variants.attempt import is_random
from ...exercises.variants.draw import draw
from ...exercises.variants.exported import likeness
from ...exercises.variants.issue import all_issued, digest
from ...solutions.errors import ByhandError, counted, listed
from ...solutions.language.syntax import names_in
from ...solutions.steps.graph import upstream
from .items import Pool

_ROUNDS = 6
_LEAST_DRAWN = 16

Purpose = Literal["quiz", "practice"]
_Chosen = tuple[list[Pool], list[str]]
"""The pools, and a sentence for whatever is left out."""


class _Unissued:
    """Draws data that are like no student's, in any exercise of the set.

    Each `purpose` has its own draws, so that a practice page does not publish a quiz's keys.
    """

    def __init__(self, assignment: Assignment, purpose: Purpose) -> None:
        self.secret, self.purpose = assignment.secret, purpose
        # A version that nobody has yet is the next to be dealt.
        self.holders = [*assignment.students.values(), *assignment.versions.values()]
        self.exercises = {e.id: e for e in assignment.problem_set.exercises}
        self._drawn: dict[tuple[str, range], list[Given]] = {}

    @cached_property
    def taken(self) -> set[str]:
        return {
            likeness(exercise, given)
            for name, exercise in self.exercises.items()
            for given in all_issued(self.holders, name)
        }

    def drawn(self, exercise: Exercise, numbers: range) -> list[Given]:
        """Kept, since every exercise that shares these data asks for them again."""
        if (exercise.id, numbers) not in self._drawn:
            leader = self.exercises.get(exercise.recipe.leader)
            seeds = [digest(self.secret, self.purpose, exercise.id, at, "") for at in numbers]
            inherited = self.drawn(leader, numbers) if leader else None
            everyone = list(self.exercises.values())
            self._drawn[exercise.id, numbers] = draw(exercise, seeds, inherited, everyone)
        return self._drawn[exercise.id, numbers]

    def variants(self, exercise: Exercise, count: int) -> list[Given]:
        """`count` of them, or as many as a fair search finds."""
        found: dict[str, Given] = {}
        start, size = 0, min(max(count, _LEAST_DRAWN), CHUNK)
        while len(found) < count and start < _ROUNDS * max(count, _LEAST_DRAWN):
            before = len(found)
            for given in self.drawn(exercise, range(start, start + size)):
                if (alike := likeness(exercise, given)) not in self.taken:
                    found.setdefault(alike, given)
            # Draw what the last round's yield says is still needed, and a little more.
            needed = 1.2 * (count - len(found)) * size / max(len(found) - before, 1)
            start, size = start + size, min(max(ceil(needed), _LEAST_DRAWN), CHUNK)
        return list(found.values())[:count]


def _varies(exercise: Exercise, exercises: Sequence[Exercise]) -> bool:
    leaders = (other for other in exercises if other.id == exercise.recipe.leader)
    return is_random(exercise.recipe) or any(_varies(leader, exercises) for leader in leaders)


def issued_pools(assignment: Assignment, count: int) -> list[Pool]:
    """The issued data in the roster's order, and new data where they are fewer than `count`."""
    pools, exercises, unissued = [], assignment.problem_set.exercises, _Unissued(assignment, "quiz")
    for exercise in exercises:
        wanted = count if _varies(exercise, exercises) else 1
        variants = list(assignment.issued(exercise).values())[:wanted]
        if len(variants) < wanted:
            variants += unissued.variants(exercise, wanted - len(variants))
        pools.append(Pool(exercise, variants or unissued.drawn(exercise, range(1))))
    return pools


def _few_variants(exercise: Exercise, found: int, count: int) -> Iterator[str]:
    if not found:
        yield f"{exercise.id} is left out: students have all of its variants."
    elif found < count:
        yield f"{exercise.id} has only {counted(found, 'unissued variant')}."


def whole_pools(assignment: Assignment, count: int, purpose: Purpose) -> _Chosen:
    """Whole exercises, on data that no student has unless the set itself fixes them."""
    pools, notes, fixed, unissued = [], [], [], _Unissued(assignment, purpose)
    exercises = assignment.problem_set.exercises
    for exercise in exercises:
        if not _varies(exercise, exercises):
            fixed.append(exercise.id)
            pools.append(Pool(exercise, unissued.drawn(exercise, range(1))))
            continue
        if variants := unissued.variants(exercise, count):
            pools.append(Pool(exercise, variants))
        notes += _few_variants(exercise, len(variants), count)
    if not pools:
        raise ByhandError(f"{' '.join(notes)} Use --issued, or export the set, not the folder.")
    if fixed:
        notes.append(
            f"The set fixes the data of {listed(fixed)}, so any sheet has the same answers. "
            "--fresh leaves out all that students share."
        )
    return pools, notes


def _inputs(exercise: Exercise, part: Part) -> set[str]:
    """The steps and givens that a part's answer comes from."""
    if part.mode == "formula":
        return set()
    formulas = [part.name] if part.mode == "step" else formulas_in(part.answer)
    names = [name for text in formulas for name in names_in(text)]
    return {*names, *upstream(exercise.graph, names, main_only=True)}


def _without_shared_keys(exercise: Exercise, varying: Collection[str]) -> Exercise | None:
    """The exercise less the parts whose answer is the same for everyone; None if none can stay."""
    inputs = {part.name: _inputs(exercise, part) for part in exercise.parts}
    shared = [
        part
        for part in exercise.parts
        if inputs[part.name].isdisjoint(varying) and (part.mode != "manual" or part.answer)
    ]
    if not shared:
        return exercise
    kept = tuple(part for part in exercise.parts if part not in shared)
    # The worked solution of a later part would print a shared number all the same.
    printed = {name for part in kept for name in inputs[part.name]}
    graph = exercise.graph
    if not any(part.mode == "step" for part in kept) or any(
        part.mode == "step" and part.name in printed and graph[part.name].kind != "count"
        for part in shared
    ):
        return None
    return replace(exercise, parts=kept, conclusion="")


def fresh_pools(assignment: Assignment, count: int) -> _Chosen:
    """Variants whose keys students may read."""
    pools, notes, unissued = [], [], _Unissued(assignment, "practice")
    exercises = assignment.problem_set.exercises
    for exercise in exercises:
        if not _varies(exercise, exercises):
            notes.append(f"{exercise.id} is left out: its data are fixed, so everyone has them.")
            continue
        variants = unissued.variants(exercise, count)
        notes += _few_variants(exercise, len(variants), count)
        if not variants:
            continue
        seen = [
            *(variants if count >= _LEAST_DRAWN else unissued.drawn(exercise, range(_LEAST_DRAWN))),
            *assignment.issued(exercise).values(),
        ]
        varying = {name for given in seen for name in given if given[name] != variants[0][name]}
        safe = _without_shared_keys(exercise, varying)
        if safe is None:
            notes.append(
                f"{exercise.id} is left out: some of its data are fixed, so its solution would "
                "show answers that every student has to give."
            )
            continue
        if dropped := [part.name for part in exercise.parts if part not in safe.parts]:
            notes.append(
                f"{exercise.id} is without {listed(dropped)}: every student has the same answer."
            )
        pools.append(Pool(safe, variants))
    if not pools:
        raise ByhandError(f"nothing can be shown without giving keys away. {' '.join(notes)}")
    return pools, notes
