"""Submissions as one table with a row per student: a form's export, or a paper exam typed in."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from ....exercises.io.tables import Row, Table, column_list, parse_table
from ....exercises.records import Assignment
from ....solutions.errors import ByhandError, listed, suggestion
from ...lms.rosters import heading_key, identity_columns, is_identity_heading
from ...reading import Raw
from ..decisions.targets import Target, Targets, read_number
from ..ledger import Keyed, Received, Work
from .find_student import Directory
from .timestamps import sent_times

_VARIANT = {"variant", "variantcode", "version"}
# What forms and instructors add beside the answers.
_SENT = ("timestamp", "completiontime", "submitted")
_BYSTANDERS = {"", *_SENT, "starttime", "lastmodifiedtime", "date", "time"}
_BYSTANDERS |= {"section", "group", "note", "notes", "comment", "comments", "remarks"}
_POINTS = re.compile(r"(?i)(.*?)[\W_]*points(?:\W+(?:out )?of ([0-9]{1,9}(?:[.,][0-9]+)?))?\W*")
_UNCLEAR_TIME = (
    "it is not clear when '{}' is, so such rows are not counted as late. "
    "Format the column's times like 2027-03-01 17:00, and grade the table again."
)
_BOX = re.compile(r"(.+?)\s*\[([0-9]{1,3})\]")


class _Column(NamedTuple):
    """`box` counts from 1 along a list or matrix; 0 is the whole answer."""

    target: Target
    holds_points: bool = False
    box: int = 0


def _meanings(heading: str, targets: Targets) -> list[_Column]:
    if not heading_key(heading):
        return []
    if parts := targets.parts_fitting(heading):
        return [_Column(target) for target in parts]
    if box := _BOX.fullmatch(heading):
        return [_Column(t, box=int(box[2])) for t in targets.parts_fitting(box[1])]
    if points := _POINTS.fullmatch(heading):
        return [_Column(target, True) for target in targets.fitting(points[1])]
    return []


def _columns(table: Table, targets: Targets) -> dict[int, _Column]:
    found: dict[int, _Column] = {}
    for index, heading in enumerate(table.header):
        meanings = _meanings(heading, targets)
        if len(meanings) > 1:
            names = listed((f"'{meaning.target.name}'" for meaning in meanings), "or")
            message = f"the column '{heading}' could be {names}; give it its full name."
            raise ByhandError(message, table.place())
        if meanings and meanings[0] in found.values():
            message = f"two columns are for '{heading}'; delete or rename one."
            raise ByhandError(message, table.place())
        if meanings:
            found[index] = meanings[0]
    if not found:
        example = next(target.name for target in targets.named.values() if target.part)
        raise ByhandError(
            f"none of the columns {column_list(table.header)} is a part of this assignment. "
            f"Name each like '{example}', or 'points' for a total.",
            table.place(),
        )
    _refuse_scores([table.header[at] for at in found], targets, table.place())
    return found


def _refuse_scores(headings: Sequence[str], targets: Targets, place: str) -> None:
    """A table of scores, such as grades.csv, has a column for each exercise.

    An exercise may have a part of its own name, and its scores would then replace the answers.
    """
    wholes = {heading_key(t.name) for t in targets.named.values() if not t.part} | {"score"}
    if all(heading_key(heading) in wholes for heading in headings):
        heading, [column] = headings[-1], _meanings(headings[-1], targets)
        raise ByhandError(
            f"the column '{heading}' could hold scores or answers. Call it "
            f"'{column.target.exercise} points' or '{column.target.name}'. To change marks that "
            "have been given, use decisions.csv.",
            place,
        )


def _forms_own_points(table: Table, columns: dict[int, _Column]) -> list[int]:
    """A form that is set up as a quiz exports its own points, which know nothing of the key."""
    if all(column.holds_points for column in columns.values()):
        return []
    keys = [heading_key(heading) for heading in table.header]
    is_form = "timestamp" in keys or "completiontime" in keys
    return [
        at
        for at, column in columns.items()
        if column.holds_points and (is_form or keys[at] == "totalpoints")
    ]


def _work(row: Row, columns: dict[int, _Column]) -> Work:
    work = Work()
    boxes: dict[Target, dict[int, str]] = {}
    for index, (target, holds_points, box) in columns.items():
        text = row.cells[index]
        if box:
            boxes.setdefault(target, {})[box] = text
        elif text and holds_points:
            work.points[target.name] = text
        elif text:
            work.answers.setdefault(target.exercise, {})[target.part] = text
    for target, typed in boxes.items():
        if any(typed.values()):
            cells: list[Raw] = [typed.get(box, "") for box in range(1, max(typed) + 1)]
            work.answers.setdefault(target.exercise, {}).setdefault(target.part, cells)
    return work


def _out_of(table: Table, columns: dict[int, _Column]) -> dict[str, float]:
    """What the columns of points are out of, where their headings say."""
    return {
        column.target.name: read_number(heading[2])
        for at, column in columns.items()
        if column.holds_points and (heading := _POINTS.fullmatch(table.header[at])) and heading[2]
    }


def _first(row: Row, indexes: Sequence[int]) -> str:
    return next(filter(None, (row.cells[index] for index in indexes)), "")


def _unmarked_columns(
    table: Table, known: Collection[int], forms_own: Collection[int], targets: Targets
) -> Iterator[str]:
    """What is wrong with each column that has been typed in and is passed over."""
    for index, heading in enumerate(table.header):
        if not any(row.cells[index] for row in table.rows):
            continue
        if index in forms_own:
            yield (
                f"the column '{heading[:80]}' seems to hold a form's own points, so "
                "the answers are marked without it. To give points yourself, put them in a table "
                "with no timestamps, and call a total just 'points'."
            )
        elif not (
            index in known or is_identity_heading(heading) or heading_key(heading) in _BYSTANDERS
        ):
            advice = suggestion(heading, targets.named)
            yield f"the column '{heading[:80]}' names no part, so it is not marked.{advice}"


def table_submissions(
    data: bytes, source: str, assignment: Assignment, directory: Directory
) -> Iterator[Received]:
    """A submission for each row, and a fault for each thing in the table that is not read."""
    targets = Targets(assignment.problem_set)

    def is_marked(heading: str) -> bool:
        return bool(_meanings(heading, targets))

    table = parse_table(
        data, source, lambda cell: is_identity_heading(cell) or is_marked(cell), is_wanted=is_marked
    )
    columns = _columns(table, targets)
    ids, names = identity_columns(table)
    variants = [at for at, heading in enumerate(table.header) if heading_key(heading) in _VARIANT]
    if not ids and not variants:
        message = "no column says whose each row is; name one 'id', 'email' or 'variant'."
        raise ByhandError(message, table.place())
    sent = [at for at, heading in enumerate(table.header) if heading_key(heading) in _SENT]
    stamps = [_first(row, sent) for row in table.rows]
    times, unclear = sent_times(stamps, assignment.problem_set.schedule)
    forms_own = _forms_own_points(table, columns)
    problems = [
        *(() if table.separator else (own.replace(source, "it") for own in table.warnings)),
        *_unmarked_columns(table, {*columns, *variants}, forms_own, targets),
        *([_UNCLEAR_TIME.format(unclear[:40])] if unclear else ()),
    ]
    file = Path(source).name
    yield from (Received(file, "keyed", problem=own, line=table.header_line) for own in problems)
    columns = {at: column for at, column in columns.items() if at not in forms_own}
    stated = _out_of(table, columns)
    for row, sent_at in zip(table.rows, times, strict=True):
        name, student = " ".join(row.cells[index] for index in names).strip(), _first(row, ids)
        same = ("", directory.find(student))
        also = tuple(row.cells[at] for at in ids if directory.find(row.cells[at]) not in same)
        keyed = Keyed(student, _work(row, columns), _first(row, variants), name=name, also=also)
        text = msgspec.json.encode(keyed).decode()
        out_of = {name: worth for name, worth in stated.items() if name in keyed.work.points}
        yield Received(file, "keyed", text, line=row.line, sent_at=sent_at, out_of=out_of)
