"""What the points in a table of answers were out of when they were typed."""

from collections.abc import Iterator, Mapping

import msgspec
from msgspec.structs import replace

from ....exercises.records import ProblemSet
from ..decisions.parse import Score
from ..decisions.targets import Target, Targets, read_points
from ..ledger import SERVER, Keyed, Received


def table_score(text: str, target: Target, row: Received) -> Score:
    out_of = row.out_of.get(target.name)
    remedy = "end the column's heading with the words points out of"
    return Score(target, read_points(text, target, out_of, remedy), out_of)


def _rows_with_points(received: Mapping[str, Received]) -> Iterator[tuple[str, Received, Keyed]]:
    for item, own in received.items():
        is_row = own.form == "keyed" and own.origin != SERVER and not own.problem
        if is_row and (keyed := msgspec.json.decode(own.text, type=Keyed)).work.points:
            yield item, own, keyed


def _cells(row: Received, keyed: Keyed) -> Iterator[tuple[str, object]]:
    """Each column with points, and the signs by which to know that cell in an edited table."""
    for name, text in keyed.work.points.items():
        yield name, (row.file, keyed.student or keyed.variant or keyed.name, name, text)
        # The row's id may have been corrected.
        yield name, (row.file, row.line, keyed.work.as_json(), name)


def with_worth(
    received: Mapping[str, Received],
    problem_set: ProblemSet,
    before: Mapping[str, Received] | None = None,
) -> dict[str, Received]:
    """The submissions, with an `out_of` for every cell of points that lacks one.

    A row that is edited comes as a new submission. Its cells that are as they were `before` keep
    their meaning, and the rest are out of today's points.
    """
    known = {
        cell: row.out_of[name]
        for _, row, keyed in _rows_with_points(before or {})
        for name, cell in _cells(row, keyed)
        if name in row.out_of and not row.gone
    }
    result, targets = dict(received), Targets(problem_set).named
    for item, row, keyed in _rows_with_points(received):
        today = {name: targets[name].points for name in keyed.work.points if name in targets}
        kept = {name: known[cell] for name, cell in _cells(row, keyed) if cell in known}
        result[item] = replace(row, out_of=today | kept | row.out_of)
    return result
