"""What a sheet carries so that `byhand check` can mark it with no assignment folder.

That is the student's own data and the steps to the numeric parts. The recipe, the choices'
conditions, any written answers and the hidden givens that no number needs stay behind.
"""

import base64
import re
import zlib
from collections.abc import Collection
from functools import lru_cache
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from ...solutions.errors import ByhandError
from ...solutions.record import Record
from ...solutions.steps.graph import Graph, resolve
from ...solutions.steps.step import Step
from ...solutions.translation import ENGLISH, Language
from ...solutions.translation.numbers import IN_A_FORMULA
from ..load.text import names_held
from ..records import FORMAT, Assignment, Credit, Enrolment, Exercise, Form, Given, Part, Recipe
from ..store import decode_stored

_MAX_UNPACKED = 5_000_000
_EMBEDDED = re.compile(r'<script[^>]*\bid="byhand-sheet"[^>]*>([^<]*)</script>')


class Portable(Record, frozen=True):
    """`exercises` are packed, and empty when the set does not allow self-checking.

    `places` says where a browser keeps each exercise's answers.
    """

    format: int
    assignment: str
    student: str
    variant: str
    credit: Credit = Credit()
    exercises: tuple[str, ...] = ()
    given: dict[str, Given] = {}
    places: dict[str, str] = {}
    language: Language = ENGLISH

    def unpacked(self, source: str) -> list[Exercise]:
        try:
            packs = (
                zlib.decompressobj().decompress(base64.b64decode(p), _MAX_UNPACKED)
                for p in self.exercises
            )
            return [msgspec.json.decode(pack, type=Exercise) for pack in packs]
        except (ValueError, zlib.error) as error:
            raise ByhandError(f"this sheet is damaged ({error}).", source) from None


def _public_steps(exercise: Exercise) -> Graph:
    """The steps to the numeric parts, with only the givens that those and their wording need."""
    graph, numeric = exercise.graph, exercise.numeric
    givens = [name for name in graph if not graph[name].routes]
    texts = [text for name in numeric for text in (graph[name].label, graph[name].hint)]
    texts += [part.hint for part in exercise.parts_of(Form.NUMBER)]
    worded = [name for text in texts for name in names_held(text, graph)]
    steps = resolve(graph, givens, [*numeric, *worded])
    formulas = ((step, text) for step in steps.values() for text in step.formulas)
    read = {name for step, text in formulas for name in step.inputs(text)}.union(worded)
    return {n: step for n, step in steps.items() if step.routes or step.show or n in read}


@lru_cache(maxsize=256)
def _carried_givens(packed: str) -> frozenset[str]:
    [exercise] = Portable(FORMAT, "", "", "", exercises=(packed,)).unpacked("")
    return frozenset(exercise.graph)


def _only(given: Given, names: Collection[str]) -> Given:
    return {name: value for name, value in given.items() if name in names}


def pack(exercise: Exercise) -> str:
    graph = exercise.graph
    steps = {name: _bare(step) for name, step in _public_steps(exercise).items()}
    for name in (name for name in exercise.asked if name not in exercise.numeric):
        step = graph[name]
        steps[name] = Step(name, kind=step.kind, label=step.title, tick=step.tick)
    parts = tuple(part if part.mode == "step" else _without_key(part) for part in exercise.parts)
    public = Exercise(
        exercise.id,
        exercise.title,
        "",
        tuple(steps.values()),
        parts,
        Recipe(),
        exercise.precision,
        tuple(fault.key for fault in exercise.faults if fault.kind == "wide"),
        sample=tuple(_only(given, steps) for given in exercise.sample),
    )
    # Read back once, an exercise packs to the same bytes whether it was just loaded or stored.
    public = msgspec.json.decode(msgspec.json.encode(public), type=Exercise)
    return base64.b64encode(zlib.compress(msgspec.json.encode(public))).decode()


def _without_key(part: Part) -> Part:
    """A formula part keeps its letters, so that a check can say if an answer is unreadable."""
    return Part(part.name, part.mode, part.points, variables=part.variables)


def _bare(step: Step) -> Step:
    mistakes, undefined = (
        tuple(replace(remark, place="") for remark in remarks)
        for remarks in (step.mistakes, step.undefined)
    )
    return replace(step, explain="", place="", mistakes=mistakes, undefined=undefined)


def answer_places(assignment: Assignment, enrolment: Enrolment) -> dict[str, str]:
    """For each exercise, STUDENT-DATA: two digests under which a browser keeps its answers.

    A place changes only when that exercise's own data do, and tells nobody whose it is.
    """

    def short(*pieces: object) -> str:
        signed = msgspec.json.encode([assignment.secret, *pieces], order="sorted")
        return sha256(signed).hexdigest()[:12]

    student = short("answers", assignment.problem_set.id, enrolment.student.id)
    return {
        name: f"{student}-{short(student, name, variant.given)}"
        for name, variant in enrolment.variants.items()
    }


@lru_cache(maxsize=16)
def _without_values(language: Language) -> Language:
    """The words of an exercise's formulas may be its answers, so their translations stay behind."""
    own = (entry for entry in language.own if not entry[0].startswith(IN_A_FORMULA))
    # A record leaves a field out only if it holds the default itself, and not an equal.
    return ENGLISH if language == ENGLISH else replace(language, own=tuple(own))


def portable(assignment: Assignment, enrolment: Enrolment, packs: dict[str, str]) -> Portable:
    """`packs` has each exercise, packed once for the whole class."""
    problem_set = assignment.problem_set
    places = answer_places(assignment, enrolment)
    stamp = Portable(
        FORMAT,
        problem_set.id,
        enrolment.student.id,
        enrolment.code,
        places=places,
        language=_without_values(problem_set.language),
    )
    if not problem_set.has_offline_check:
        return stamp
    return replace(
        stamp,
        credit=problem_set.credit,
        exercises=tuple(packs[exercise.id] for exercise in assignment.exercises_of(enrolment)),
        given={
            name: _only(variant.given, _carried_givens(packs[name]))
            for name, variant in enrolment.variants.items()
        },
    )


def read_portable(page: str, source: str) -> Portable:
    if not (found := _EMBEDDED.search(page)):
        raise ByhandError("this is not a byhand sheet.", source)
    return decode_stored(found[1].encode(), Portable, source)
