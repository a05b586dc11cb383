"""`byhand grade`."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import click

from ....exercises.io.parallel import all_cores
from ....exercises.present.formatting import short_number
from ....exercises.store import private_folder, require_assignment
from ....solutions.errors import ByhandError, counted, listed
from ...classwork.decisions.file import decisions_path
from ...classwork.folder import server_folder
from ...classwork.grade import Graded, grade
from ...classwork.ledger import Status
from ..console import NEEDS_A_PERSON, PATH, json_option, progress_bars, say, say_json
from ..gradebook_option import gradebook_option

_MAX_LINES = 50
_MAX_MISSING_NAMED = 10
_NOT_MARKED: dict[Status, str] = {
    "waiting": "waiting for a score",
    "attention": "held for attention",
    "excused": "excused",
    "missing": "not submitted",
}

_Item = TypeVar("_Item")


@click.command("grade")
@click.argument("folder", metavar="DIR", type=PATH)
@click.argument("submissions", type=PATH, required=False)
@click.option(
    "--server", is_flag=True, help="Fail if DIR was never served. Served answers always count."
)
@click.option("--database", metavar="URL", help="The server's database, if not the one in DIR.")
@gradebook_option
@click.option("--column", metavar="TITLE", help="The gradebook column; by default the set's title.")
@click.option(
    "--never-lower/--allow-lower",
    default=None,
    help="Whether a student keeps an earlier total that was higher.",
)
@click.option("--remark", is_flag=True, help="Replace the marks that an earlier byhand gave.")
@click.option(
    "--by", default="", metavar="NAME", help="Who made the new decisions; by default you."
)
@json_option
def command(
    folder: Path,
    submissions: Path | None,
    server: bool,
    database: str | None,
    gradebooks: tuple[str, ...],
    column: str | None,
    never_lower: bool | None,
    remark: bool,
    by: str,
    as_json: bool,
) -> None:
    """Mark submissions, and write the grades and a feedback page for each student.

    SUBMISSIONS is an answers file, a folder, an LMS's zip, or a table with a row per student.
    They join those of earlier runs, and those on the server. It may also be a marker's copy of
    decisions.csv, whose rows are added. Leave it out to mark those again, after mending an exercise
    or typing in DIR/instructor/decisions.csv. --gradebook, --column and --never-lower are
    remembered.
    """
    require_assignment(folder)
    if server:
        database = database or os.environ.get("BYHAND_DATABASE")
        if not (database or server_folder(folder).is_dir()):
            advice = "name its database with --database"
            raise ByhandError(
                f"this assignment has not been served from here; {advice}.", str(folder)
            )
    with all_cores(), progress_bars() as progress:
        graded = grade(
            folder,
            submissions,
            progress,
            never_lower=never_lower,
            gradebooks=gradebooks,
            column=column,
            remark=remark,
            database=database,
            by=by,
        )
    if not as_json and (submissions or server or graded.new_submissions):
        say(f"Took in {counted(graded.new_submissions or 'no', 'new submission')}.")
    _say_changes(graded, error=as_json)
    _say_kept(graded, folder, error=as_json)
    if as_json:
        say_json(graded.as_json())
    else:
        _say_summary(graded, folder)
    if graded.attention:
        raise SystemExit(NEEDS_A_PERSON)


def _first(items: Sequence[_Item], rest: str, error: bool = False) -> Iterator[_Item]:
    yield from items[:_MAX_LINES]
    if len(items) > _MAX_LINES:
        say(f"  and {len(items) - _MAX_LINES} more, in {rest}", error=error)


def _score(score: float | None) -> str:
    return "blank" if score is None else short_number(score)


def _say_changes(graded: Graded, error: bool) -> None:
    if not graded.changes:
        return
    say(f"Changed for {counted(len(graded.changes), 'student')}:", error=error, bold=True)
    for change in _first(graded.changes, "changes.csv", error):
        scores = f"{_score(change.before)} → {_score(change.after)}"
        say(f"  {change.student}: {scores}: {change.why}", error=error)
    say(error=error)


def _say_kept(graded: Graded, folder: Path, error: bool) -> None:
    if not graded.kept:
        return
    lower = sum(now < then for then, now in graded.kept.values())
    say(
        f"This version of byhand would change {counted(len(graded.kept), 'mark')}, and lower "
        f"{lower or 'none'}. The recorded marks stand:",
        error=error,
        bold=True,
    )
    for name, (then, now) in list(graded.kept.items())[:_MAX_LINES]:
        say(f"  {name}: {_score(then)} would be {_score(now)}, before any decision", error=error)
    say(
        f"To apply it, run `byhand grade {folder} --remark`. "
        "With --never-lower too, marks can only rise.\n",
        error=error,
    )


def _say_summary(graded: Graded, folder: Path) -> None:
    counts = Counter(own.status for own in graded.standings.values())
    marked = counts["marked"] + counts["overridden"]
    others = [
        f"{counts[status]} {words}" for status, words in _NOT_MARKED.items() if counts[status]
    ]
    blank = f" Left blank: {listed(others)}." if others else ""
    say(f"Marked {marked} of {counted(len(graded.standings), 'student')}.{blank}")
    if 0 < counts["missing"] <= _MAX_MISSING_NAMED:
        missing = (name for name, own in graded.standings.items() if own.status == "missing")
        say(f"Not submitted: {listed(missing)}.")
    if late := sum(bool(own.late) for own in graded.standings.values()):
        say(f"Late: {counted(late, 'student')}; see the last column of grades.csv.")
    if graded.never_lower:
        say("No total is lowered, until you pass --allow-lower.")
    say(f"In {private_folder(folder)}: {', '.join(path.name for path in graded.written)}")
    if graded.attention:
        say(f"\nNeeds attention ({len(graded.attention)}):", bold=True, fg="yellow")
        for item in _first(graded.attention, "decisions.csv"):
            say(f"  {item.file}: {item.reason}")
        table = decisions_path(folder)
        if any(item.item for item in graded.attention):
            advice = "To settle a file, type use, ignore, excuse, or a total and a reason, in its"
            say(f"\n{advice} row of {table}.")
        else:
            say(f"\nDecisions are typed in {table}.")
        say(f"Then run: byhand grade {folder}")
