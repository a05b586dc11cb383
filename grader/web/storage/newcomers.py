"""Students whom the roster lacks. Their data are in the database, where `generate` cannot reach."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from ....exercises.records import Assignment, Enrolment, ProblemSet, Recipe
from ....exercises.variants.issue import enrol, variant_code


class Newcomer(msgspec.Struct):
    """`recipes` is what `recipes_of` gave for the set that these data were drawn from."""

    enrolment: Enrolment
    recipes: msgspec.Raw

    def as_json(self) -> str:
        return msgspec.json.encode(self).decode()


def recipes_of(problem_set: ProblemSet) -> msgspec.Raw:
    """Each exercise's recipe, left as JSON because it is nearly always just compared."""
    recipes = {e.id: replace(e.recipe, places={}) for e in problem_set.exercises}
    return msgspec.Raw(msgspec.json.encode(recipes))


def _still_valid(newcomer: Newcomer, problem_set: ProblemSet) -> Enrolment:
    old, recipes = newcomer.enrolment, msgspec.json.decode(newcomer.recipes, type=dict[str, Recipe])
    variants = {
        e.id: old.variants[e.id]
        for e in problem_set.exercises
        if e.id in old.variants and e.recipe.fingerprint == recipes[e.id].fingerprint
    }
    return replace(old, variants=variants)


def caught_up(assignment: Assignment, behind: Sequence[Newcomer]) -> dict[str, Enrolment]:
    """Draw for exercises that `generate` has added, or redrawn from another recipe."""
    kept = {own.enrolment.student.id: _still_valid(own, assignment.problem_set) for own in behind}
    before = replace(assignment, students=assignment.students | kept)
    drawn, found = enrol(before, [enrolment.student for enrolment in kept.values()]), {}
    for newcomer, new in zip(behind, drawn, strict=True):
        name, old = new.student.id, newcomer.enrolment
        if kept[name].variants != old.variants:
            new = replace(new, code=variant_code(old.code, repr(new.variants)))
        found[name] = new
    return found
