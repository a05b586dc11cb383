"""Dealing a few versions to a class, so that a marker needs only a few keys.

A version is issued as if it were a student. Those who are dealt it share its data and its variant
code, so a key that is shown to one of them counts as shown to all.
"""

from collections.abc import Collection, Sequence
from string import ascii_uppercase

from msgspec.structs import replace

from ...solutions.errors import ByhandError, counted
from ..records import Assignment, Enrolment, ProblemSet
from ..students import Student
from .issue import Issued, Progress, check_names, issue, no_progress


def issue_versions(
    problem_set: ProblemSet,
    students: Sequence[Student],
    *,
    count: int | None = None,
    secret: str | None = None,
    previous: Assignment | None = None,
    redraw: Collection[str] = (),
    avoid: Collection[str] = (),
    shown: Collection[str] = (),
    progress: Progress = no_progress,
) -> Issued:
    """Like `issue`, but each new student gets one of `count` versions, or of those in `previous`.

    A student who is redrawn gets data of their own. So does a new one, once the key of every
    version has been given out; `shown` has the letters of those versions.
    """
    letters = _letters(count, previous)
    before = previous.students if previous else {}
    people = {name: own.student for name, own in before.items()} | {s.id: s for s in students}
    check_names([*people, *map(_id, letters)], redraw, problem_set)
    old = previous.versions if previous else {}
    spent = {letter for letter in shown if _id(letter) not in redraw}
    dealt = _deal(people, before, [letter for letter in letters if letter not in spent], redraw)

    stand_ins = [Student(_id(letter)) for letter in letters]
    alone = [student for name, student in people.items() if name not in dealt]
    held = {_id(letter): own for letter, own in old.items()}
    held |= {name: own for name, own in before.items() if name not in dealt}
    issued = issue(
        problem_set,
        stand_ins + alone,
        secret=secret,
        previous=previous and replace(previous, students=held),
        redraw=redraw,
        avoid=avoid,
        progress=progress,
    )

    fresh = issued.assignment.students
    versions = {letter: replace(fresh[_id(letter)], version=letter) for letter in letters}
    everyone = {
        name: replace(versions[dealt[name]], student=student).following(before.get(name))
        if name in dealt
        else fresh[name]
        for name, student in people.items()
    }
    drawn = [n for n in people if n not in before or everyone[n].variants != before[n].variants]
    assignment = replace(issued.assignment, students=everyone, versions=versions)
    return Issued(assignment, drawn, issued.warnings)


def _id(letter: str) -> str:
    """What messages and `--redraw` call a version."""
    return f"version {letter}"


def _letters(count: int | None, previous: Assignment | None) -> list[str]:
    had = len(previous.versions) if previous else 0
    if previous and not had:
        raise ByhandError(
            "each student here already has data of their own. Deal versions into a new folder."
        )
    if (count := had if count is None else count) < max(had, 1):
        raise ByhandError(f"this assignment needs at least {counted(max(had, 1), 'version')}.")
    return [*ascii_uppercase[:count], *map(str, range(len(ascii_uppercase) + 1, count + 1))]


def _deal(
    names: Collection[str],
    before: dict[str, Enrolment],
    letters: Sequence[str],
    redraw: Collection[str],
) -> dict[str, str]:
    """Each new student gets the version that fewest have, so neighbours on the roster differ."""
    dealt = {name: own.version for name, own in before.items() if own.version}
    holders = dict.fromkeys(letters, 0)
    for letter in filter(holders.__contains__, dealt.values()):
        holders[letter] += 1
    for name in names if letters else ():
        if name not in before:
            dealt[name] = letter = min(holders, key=holders.__getitem__)
            holders[letter] += 1
    return {name: letter for name, letter in dealt.items() if name not in redraw}
