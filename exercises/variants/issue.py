"""Deciding each student's data. What has been issued is never drawn again unless asked."""

import hashlib
import json
import secrets
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ...solutions.errors import ByhandError, counted
from ..io.parallel import in_chunks
from ..records import FORMAT, Assignment, Enrolment, Exercise, Given, ProblemSet, Variant
from ..students import Student, as_enrolled
from .amend import as_issued, screen_again, unheeded
from .attempt import is_random
from .calibration import prepared
from .draw import draw_chunk
from .exported import ExportedData
from .library_changes import held_notice, with_issued_exercises

_MAX_CLASH_ROUNDS = 80

Progress = Callable[[str, int, int], None]
"""Told what is being done, how much of it is finished, and how much there is."""


def no_progress(task: str, done: int, total: int) -> None:
    pass


class Issued(NamedTuple):
    """`drawn` lists the students who got any new data."""

    assignment: Assignment
    drawn: list[str]
    warnings: list[str]


def digest(*pieces: object) -> str:
    return hashlib.sha256(json.dumps(pieces).encode()).hexdigest()


def variant_code(*pieces: object) -> str:
    code = digest(*pieces)
    return f"{code[:4]}-{code[4:8]}"


def screening_warnings(exercise: Exercise) -> list[str]:
    faults = (f"{fault.explanation}." for fault in exercise.faults if not fault.is_harmless)
    return [f"{exercise.id}: {said}" for said in (*exercise.recipe.warnings, *faults)]


def issue(
    problem_set: ProblemSet,
    students: Sequence[Student],
    *,
    secret: str | None = None,
    previous: Assignment | None = None,
    redraw: Collection[str] = (),
    avoid: Collection[str] = (),
    progress: Progress = no_progress,
) -> Issued:
    """Give each student data. Everyone in `previous` stays, with the data that they have.

    `redraw` names students, or exercises, to be given new data. `avoid` adds to the assignment's
    `exported` the data whose keys are out elsewhere.
    """
    if previous and secret not in (None, previous.secret):
        raise ByhandError("this assignment was issued with another secret; leave out --secret.")
    secret = previous.secret if previous else secret or secrets.token_hex(16)
    before = previous.students if previous else {}
    people = {name: enrolment.student for name, enrolment in before.items()}
    students, warnings = as_enrolled(students, people.values())
    people |= {student.id: student for student in students}
    check_names(people, redraw, problem_set)
    warnings += unheeded(problem_set, previous, redraw) if previous else ()
    problem_set = prepared(problem_set)
    if previous:
        problem_set, held = with_issued_exercises(problem_set, previous.problem_set, redraw)
        warnings += [held_notice(held)] if held else []
        problem_set = as_issued(problem_set, previous, redraw)
    exported = tuple(sorted({*avoid, *(previous.exported if previous else ())}))
    assignment = Assignment(FORMAT, secret, problem_set, before, exported=exported)
    dealer = _Dealer(assignment, redraw, sorted(people))
    for done, exercise in enumerate(problem_set.exercises):
        progress("Drawing data", done, len(problem_set.exercises))
        dealer.deal(exercise)
    enrolments = {name: dealer.enrolment(student) for name, student in people.items()}
    drawn = [n for n in people if n not in before or enrolments[n].variants != before[n].variants]
    assignment = replace(assignment, students=enrolments)
    warnings += (
        line for exercise in problem_set.exercises for line in screening_warnings(exercise)
    )
    warnings += screen_again(assignment, previous) if previous else ()
    return Issued(assignment, drawn, warnings + dealer.warnings)


def enrol(assignment: Assignment, newcomers: Sequence[Student]) -> list[Enrolment]:
    """Data for people who are not on the roster: what `issue` would give them, but not stored."""
    people = sorted({*assignment.students, *(student.id for student in newcomers)})
    dealer = _Dealer(assignment, (), people)
    for exercise in assignment.problem_set.exercises:
        dealer.deal(exercise)
    return [dealer.enrolment(student) for student in newcomers]


def redrawn(assignment: Assignment, names: Collection[str]) -> Assignment:
    """The assignment with new data for these students."""
    before = assignment.students
    dealer = _Dealer(assignment, names, sorted(before))
    for exercise in assignment.problem_set.exercises:
        dealer.deal(exercise)
    fresh = {name: dealer.enrolment(before[name].student) for name in names}
    return replace(assignment, students=before | fresh)


def all_issued(enrolments: Iterable[Enrolment], exercise_id: str) -> Iterator[Given]:
    """The data that these students have for an exercise, in any of their attempts."""
    for enrolment in enrolments:
        for attempt in (*enrolment.earlier, enrolment):
            if variant := attempt.variants.get(exercise_id):
                yield variant.given


def check_names(people: Collection[str], redraw: Collection[str], problem_set: ProblemSet) -> None:
    spellings: dict[str, str] = {}
    for name in people:
        if (other := spellings.setdefault(name.casefold(), name)) != name:
            raise ByhandError(f"the ids '{other}' and '{name}' differ only in letter case.")
    known = {*people, *(exercise.id for exercise in problem_set.exercises)}
    for name in redraw:
        if name not in known:
            raise ByhandError(f"cannot redraw '{name}': no student or exercise has that id.")


class _Dealer:
    def __init__(
        self, assignment: Assignment, redraw: Collection[str], names: Sequence[str]
    ) -> None:
        self.problem_set, self.secret = assignment.problem_set, assignment.secret
        self.before, self.redraw = assignment.students, redraw
        self.exported = ExportedData(assignment.exported, self.problem_set.exercises)
        self.hands: dict[str, dict[str, Variant]] = {name: {} for name in names}
        self.warnings: list[str] = []

    def had(self, name: str, exercise_id: str) -> Variant | None:
        return self.before[name].variants.get(exercise_id) if name in self.before else None

    def gets(self, name: str, exercise: Exercise) -> bool:
        def preference(option: str) -> tuple[bool, str]:
            return self.had(name, option) is None, digest(self.secret, name, option, "pick")

        for pick in self.problem_set.picks:
            if exercise.id in pick.among and not self.had(name, exercise.id):
                return exercise.id in sorted(pick.among, key=preference)[: pick.count]
        return True

    def deal(self, exercise: Exercise) -> None:
        leader, counters = exercise.recipe.leader, {}
        for name, hand in self.hands.items():
            old = self.had(name, exercise.id)
            moved = bool(leader) and hand[leader] != self.had(name, leader)
            if old and not (moved or name in self.redraw or exercise.id in self.redraw):
                hand[exercise.id] = old
            elif self.gets(name, exercise):
                counters[name] = old.redraw + 1 if old else 0
        taken = set(map(msgspec.json.encode, all_issued(self.before.values(), exercise.id)))
        for _ in range(_MAX_CLASH_ROUNDS):
            clashes = self.draw_round(exercise, counters, taken)
            # When hardly one draw in many is new, the exercise has run out of data sets.
            if not clashes or len(clashes) > max(50, 0.95 * len(counters)):
                break
            counters = {name: counters[name] + 1 for name in clashes}
        else:
            clashes = list(counters)
        # Where nothing new is left, a classmate's data are better than those whose key is out.
        for _ in range(_MAX_CLASH_ROUNDS):
            if not (exposed := self.exposed(exercise, clashes)):
                break
            counters = {name: self.hands[name][exercise.id].redraw + 1 for name in exposed}
            self.draw_round(exercise, counters, taken)
        exposed = self.exposed(exercise, clashes)
        for count, data in (
            (len(clashes) - len(exposed), "the same data as a classmate"),
            (len(exposed), "data whose key is in an export or in practice"),
        ):
            if count:
                self.warnings.append(
                    f"{exercise.id}: it has too few variants, so {counted(count, 'student')} "
                    f"will have {data}."
                )

    def exposed(self, exercise: Exercise, names: Iterable[str]) -> list[str]:
        return [n for n in names if self.exported.has(exercise, self.hands[n][exercise.id].given)]

    def draw_round(
        self, exercise: Exercise, counters: Mapping[str, int], taken: set[bytes]
    ) -> list[str]:
        """Draw for these students. Return those whose data are a classmate's, or have a key out."""
        leader = exercise.recipe.leader
        seeds = [
            digest(self.secret, name, exercise.id, number) for name, number in counters.items()
        ]
        inherited = [self.hands[name][leader].given for name in counters] if leader else None
        followers = [other for other in self.problem_set.exercises if other.recipe.leader]
        tasks = list(zip(seeds, inherited or [{}] * len(seeds), strict=True))
        chunks = in_chunks(partial(draw_chunk, exercise, followers), tasks)
        drawn = [given for chunk in chunks for given in chunk]
        clashes = []
        for (name, number), given in zip(counters.items(), drawn, strict=True):
            self.hands[name][exercise.id] = Variant(given, number)
            if (data := msgspec.json.encode(given)) in taken or self.exported.has(exercise, given):
                clashes.append(name)
            taken.add(data)
        return clashes if is_random(exercise.recipe) else []

    def enrolment(self, student: Student) -> Enrolment:
        """The code changes only with data already issued, so saved answers outlive other edits."""
        hand, old = self.hands[student.id], self.before.get(student.id)
        if old and all(hand[name].given == old.variants[name].given for name in old.variants):
            return Enrolment(student, old.code, hand).following(old)
        data = sorted((name, variant.given) for name, variant in hand.items())
        code = variant_code(self.secret, self.problem_set.id, student.id, data)
        return Enrolment(student, code, hand).following(old)
