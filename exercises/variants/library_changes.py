"""An issued library exercise stays as it was, though a later byhand has rewritten it.

What the instructor's own entry for it says can still be changed.
"""

import re
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from ...solutions.errors import ByhandError, listed
from ...solutions.language.syntax import formula
from ..load.stories import STORY
from ..records import Exercise, LibraryEntry, Part, ProblemSet

_LIBRARY_PLACE = re.compile(r"library ([\w-]+)(?:, line [0-9]+)?")
_TEXTS = ("title", "text", "source", "conclusion")


def with_issued_exercises(
    problem_set: ProblemSet, issued: ProblemSet, redraw: Collection[str]
) -> tuple[ProblemSet, list[str]]:
    """The set with issued exercises in place of the library's changes, and the ids concerned."""
    before, held, exercises = {e.id: e for e in issued.exercises}, [], []
    for written in problem_set.exercises:
        leader = next((e for e in exercises if e.id == written.recipe.leader), None)
        new = _following(written, leader) if leader else written
        old, entry = before.get(new.id), problem_set.from_library.get(new.id)
        earlier = issued.from_library.get(new.id)
        if old and entry and new.id not in redraw and _is_same_entry(old, earlier, new, entry):
            old = _with_own_changes(old, earlier, new, entry)
            if _question(old) != _question(new):
                _require_steps(old, new)
                held.append(new.id)
        exercises.append(old if old and new.id in held else new)
    problem_set = replace(problem_set, exercises=tuple(exercises))
    if all(_library_file(e.place) for e in (*exercises, *issued.exercises)):
        # A ready-made set may also have gained or lost exercises.
        now = {exercise.id: exercise for exercise in exercises}
        wanted = [*before, *(name for name in now if name in redraw and name not in before)]
        if problem_set.id == issued.id and list(now) != wanted:
            held += sorted(now.keys() ^ wanted)
            ordered = tuple(now.get(name) or before[name] for name in wanted)
            problem_set = replace(problem_set, exercises=ordered, picks=issued.picks)
    return problem_set, held


def _following(exercise: Exercise, leader: Exercise) -> Exercise:
    """Data that were issued with no story belong to the first one."""
    recipe = exercise.recipe
    if STORY not in recipe.inherited or STORY in leader.recipe.given:
        return exercise
    inherited = tuple(name for name in recipe.inherited if name != STORY)
    given = {**recipe.given, STORY: "1"}
    return replace(exercise, recipe=replace(recipe, given=given, inherited=inherited))


def held_notice(held: Collection[str]) -> str:
    return (
        f"the library has changed {listed(held)} since this was issued, and the class keeps what "
        "it had. To take a new exercise, with new data for everyone, add --redraw and its id."
    )


def _library_file(place: str) -> str:
    """The library's exercise or set that a place is in, if it is not in the instructor's files."""
    return found[1] if (found := _LIBRARY_PLACE.fullmatch(place)) else ""


def _own_givens(exercise: Exercise) -> dict[str, object]:
    """Those that the instructor's set has fixed, or given another recipe."""
    recipe = exercise.recipe
    own = (name for name, place in recipe.places.items() if not _library_file(place))
    return {name: formula(recipe.given[name]) for name in own if name in recipe.given}


def _is_same_entry(
    old: Exercise, earlier: LibraryEntry | None, new: Exercise, entry: LibraryEntry
) -> bool:
    """Whether the set names the same library exercise as before, with the same data of its own."""
    if entry.wording != (earlier.wording if earlier else ""):
        return False
    if _library_file(new.place):
        return bool(_library_file(old.place))
    # The first stored format has no entries, but its places name the library's files.
    names = {earlier.name} if earlier else set(map(_library_file, old.recipe.places.values()))
    has_same_data = (_own_givens(old), old.recipe.leader) == (_own_givens(new), new.recipe.leader)
    return names <= {entry.name, ""} and has_same_data


def _with_own_changes(
    old: Exercise, earlier: LibraryEntry | None, new: Exercise, entry: LibraryEntry
) -> Exercise:
    before = earlier.keys if earlier else {}
    changed = {key for key in (*before, *entry.keys) if before.get(key) != entry.keys.get(key)}
    if earlier is None and [p.name for p in old.parts] == [p.name for p in new.parts]:
        changed.discard("ask")
    parts = new.parts if "ask" in changed else old.parts
    if changed & {"points", "shares"}:
        parts = _worth(parts, new)
    rooms = {part.name: part.room for part in new.parts}
    style = {name: getattr(new.precision, name) for name in ("answer_figures", "answer_decimals")}
    return replace(
        old,
        parts=tuple(replace(part, room=rooms.get(part.name, part.room)) for part in parts),
        precision=replace(old.precision, **style),
        **{key: getattr(new, key) for key in _TEXTS if key in changed},
    )


def _worth(parts: Collection[Part], new: Exercise) -> list[Part]:
    """The new points, or where the parts differ, the new total shared as the old one was."""
    points = {part.name: part.points for part in new.parts}
    if points.keys() == {part.name for part in parts}:
        return [replace(part, points=points[part.name]) for part in parts]
    total = sum(part.points for part in parts)
    shares = (part.points / total if total else 1 / len(parts) for part in parts)
    return [replace(p, points=new.points * share) for p, share in zip(parts, shares, strict=True)]


def _question(exercise: Exercise) -> object:
    """All that a student's data come from, and all that their sheet shows."""
    recipe, graph = exercise.recipe, exercise.graph

    def asked() -> Iterator[object]:
        for part in exercise.parts:
            options = graph[part.name].options if part.name in graph else ()
            yield part.name, part.mode, part.label, part.points, [own.text for own in options]

    shown = exercise.title, exercise.text, exercise.plots, list(asked())
    return recipe.fingerprint, recipe.inherited, shown


def _require_steps(held: Exercise, new: Exercise) -> None:
    if lacking := [name for name in held.asked if name not in held.graph]:
        raise ByhandError(
            f"the library has changed '{new.id}' since it was issued, and the issued one has no "
            f"'{lacking[0]}'. Undo the change to 'ask', or add --redraw {new.id}.",
            new.place,
        )
