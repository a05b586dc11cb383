"""Saving answers box by box, so that a page that is behind overwrites nothing newer.

A box's version is the time of its typing, in milliseconds by the server's clock, and the newest
typing wins whenever it arrives. Sending an edit twice therefore changes nothing.
"""

import time
from collections.abc import Mapping, Sequence
from itertools import groupby
from math import prod
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from sqlalchemy import Connection, bindparam, select

from ....exercises.present.questions import MAX_BOXES
from ....exercises.records import Enrolment, Exercise
from ....exercises.variants.issue import digest
from ..answer_check import BoxTexts, box_texts, is_blank, misfit, trimmed
from ..assignment import Served
from . import work
from .tables import answers

# A device whose clock jumps forward must not outrank all later typing.
_MOST_AHEAD = 5_000
_MOST_OTHERS = 5

_Time = Annotated[int, Meta(ge=0, le=2**53)]
_Size = Annotated[int, Meta(ge=1, le=MAX_BOXES)]

_WHOSE = [answers.c[name] == bindparam(name) for name in ("assignment", "student")]
_OWN_ROWS = select(*answers.c["exercise", "data", "part", "typed", "versions"]).where(*_WHOSE)


class Edit(msgspec.Struct, frozen=True):
    """A new value for the box `at` of a part of this `shape`. With no shape, the part is one box.

    `base` is the version that the page was showing, and `since` the version of the first keystroke
    that it has not heard back about. `discarded` are other values that the student has given up.
    """

    exercise: str
    part: str
    value: BoxTexts
    version: _Time
    at: Annotated[int, Meta(ge=0)] = 0
    shape: Annotated[tuple[_Size, ...], Meta(max_length=2)] = ()
    base: _Time = 0
    since: _Time = 0
    discarded: tuple[str, ...] = ()


class BoxHistory(msgspec.Struct, frozen=True, omit_defaults=True):
    """Of the edit that a box holds. `others` are written answers that another device lost to it.

    An answer that is `kept` comes from earlier work, and no edit changes it.
    """

    version: int = 0
    base: int = 0
    since: int = 0
    others: tuple[str, ...] = ()
    kept: bool = False


class SavedBoxes(msgspec.Struct):
    """One student's answers and their histories, by exercise and part. `answers` has no blanks."""

    answers: dict[str, dict[str, BoxTexts]]
    histories: dict[str, dict[str, list[BoxHistory]]]

    @property
    def stamp(self) -> str:
        """Something that changes whenever an answer does."""
        return digest(sorted((name, sorted(own.items())) for name, own in self.answers.items()))


def now_in_milliseconds() -> int:
    return round(time.time() * 1000)


def _read(connection: Connection, served: Served, enrolment: Enrolment) -> SavedBoxes:
    data = {name: work.place(served, enrolment, name)["data"] for name in enrolment.variants}
    whose = {"assignment": served.key, "student": enrolment.student.id}
    found = SavedBoxes({}, {})
    for row in connection.execute(_OWN_ROWS, whose):
        if data.get(row.exercise) == row.data:
            histories = msgspec.json.decode(row.versions, type=list[BoxHistory])
            found.histories.setdefault(row.exercise, {})[row.part] = histories
            if not is_blank(typed := msgspec.json.decode(row.typed)):
                found.answers.setdefault(row.exercise, {})[row.part] = typed
    found.answers = enrolment.with_kept(found.answers)
    for exercise, kept in enrolment.kept.items():
        found.histories.setdefault(exercise, {}).update((p, [BoxHistory(kept=True)]) for p in kept)
    return found


def read_boxes(served: Served, enrolment: Enrolment) -> SavedBoxes:
    with served.database.engine.connect() as connection:
        return _read(connection, served, enrolment)


def _merged(value: Any, held: BoxHistory, edit: Edit, is_written: bool) -> tuple[Any, BoxHistory]:
    """A box's value and history after an edit."""
    version = min(edit.version, now_in_milliseconds() + _MOST_AHEAD)
    follows = edit.base == held.version
    if follows or version > held.version:
        kept, lost = edit.value, value
        history = BoxHistory(max(version, held.version + 1), edit.base, edit.since)
    else:
        kept, lost, history = value, edit.value, held
    others = [text for text in held.others if text not in edit.discarded]
    one_saw_the_other = follows or edit.since == held.since != 0 or edit.version == held.base
    if is_written and (not one_saw_the_other or kept in edit.discarded):
        others.append("".join(box_texts(lost)))
    whole = "".join(box_texts(kept))
    others = [text for text in dict.fromkeys(others) if text.strip() not in whole]
    return kept, msgspec.structs.replace(history, others=tuple(others[-_MOST_OTHERS:]))


def _edited(
    exercise: Exercise, typed: BoxTexts, held: Sequence[BoxHistory], edits: Sequence[Edit]
) -> tuple[BoxTexts, list[BoxHistory], str]:
    """A part's answer and histories after its edits, and why they are refused, if they are."""
    name, shape = edits[0].part, edits[0].shape
    count = prod(shape)
    if count > MAX_BOXES or any(
        edit.at >= count or (shape and not isinstance(edit.value, str)) for edit in edits
    ):
        return typed, [], "The question has no such box."
    values: list[Any] = [*(box_texts(typed) if shape else [typed]), *[""] * count][:count]
    histories = [*held, *[BoxHistory()] * count][:count]
    is_written = any(part.name == name and part.mode != "step" for part in exercise.parts)
    for edit in edits:
        at = edit.at
        values[at], histories[at] = _merged(values[at], histories[at], edit, is_written)
    if len(shape) == 2:
        values = [values[start : start + shape[1]] for start in range(0, count, shape[1])]
    typed = values if shape else values[0]
    return typed, histories, misfit(exercise, {name: typed})


def save(
    served: Served, enrolment: Enrolment, exercises: Mapping[str, Exercise], edits: Sequence[Edit]
) -> list[str]:
    """Merge the edits, in one durable transaction. Gives each one's refusal, or an empty text."""

    def part_of(edit: Edit) -> tuple[str, str]:
        return edit.exercise, edit.part

    def write(connection: Connection) -> list[str]:
        work.lock_open(connection, served, enrolment)
        saved, rows, refusals = _read(connection, served, enrolment), [], {}
        has_changed = False
        for (exercise, part), own in groupby(sorted(edits, key=part_of), part_of):
            before = saved.answers.get(exercise, {}).get(part, "")
            held = saved.histories.get(exercise, {}).get(part, [])
            if any(box.kept for box in held):
                refusals[exercise, part] = ""
                continue
            typed, histories, refusal = _edited(exercises[exercise], before, held, list(own))
            refusals[exercise, part] = refusal
            if not refusal:
                row = {"part": part, "typed": as_json(typed), "versions": as_json(histories)}
                rows.append(work.place(served, enrolment, exercise) | row)
                has_changed |= trimmed(typed) != trimmed(before)
        if rows:
            connection.execute(served.database.insert(answers, "typed", "versions"), rows)
        if has_changed:
            work.note_change(connection, served, enrolment)
        return [refusals[part_of(edit)] for edit in edits]

    return served.database.commit(served.key + enrolment.student.id, write) if edits else []


def hand_in(served: Served, enrolment: Enrolment, seen: str) -> None:
    """Close the work, unless its answers are no longer those with the stamp `seen`."""

    def close(connection: Connection) -> None:
        work.lock_open(connection, served, enrolment)
        if _read(connection, served, enrolment).stamp == seen:
            work.close(connection, served, enrolment)

    served.database.commit(served.key + enrolment.student.id, close)


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
