"""`byhand gradebook`."""

from collections import Counter
from pathlib import Path

import click

from ....exercises.io.parallel import all_cores
from ....exercises.present.formatting import short_number
from ....exercises.present.plaintext import plain
from ....exercises.store import private_folder
from ....solutions.errors import counted
from ...classwork.term.course import read_term
from ...classwork.term.files import TOTAL_COLUMN
from ...classwork.term.mistakes import persistent_mistakes
from ...classwork.term.outputs import write_term
from ...classwork.term.totals import UNSETTLED, Term, TermRow
from ..console import (
    NEEDS_A_PERSON,
    PATH,
    columns,
    json_option,
    progress_bars,
    say,
    say_json,
    warn,
    wrapped,
)
from ..gradebook_option import gradebook_option

_MOST_STUDENTS = 50
_MOST_MISTAKES = 5


@click.command("gradebook")
@click.argument("course", type=PATH)
@gradebook_option
@click.option("--column", metavar="TITLE", help=f"The column in the LMS; at first, {TOTAL_COLUMN}.")
@click.option("--database", metavar="URL", help="The server's database, if not in the folders.")
@json_option
def command(
    course: Path,
    gradebooks: tuple[str, ...],
    column: str | None,
    database: str | None,
    as_json: bool,
) -> None:
    """Add up the term: every assignment in the folders under COURSE.

    Each counts by its points, unless COURSE/gradebook.yaml gives weights or drops the lowest.
    The tables and the LMS's import file are written in COURSE/instructor. --gradebook and
    --column are remembered.
    """
    with all_cores(), progress_bars() as progress:
        term = read_term(course, progress, database)
    warn(term.warnings)
    written, copies, faults = write_term(course, term, gradebooks, column)
    if as_json:
        say_json(term.as_json())
    else:
        _say_scores(term)
        _say_mistakes(term)
        say(f"\nIn {private_folder(course)}: {', '.join(path.name for path in written)}")
    warn(
        f"a file had been edited, and is written afresh. The edits are in {own}." for own in copies
    )
    warn(map(str, faults))
    unsettled = Counter(
        own.name
        for row in term.rows.values()
        for own, cell in zip(term.columns, row.cells, strict=True)
        if cell.state in UNSETTLED
    )
    for name, count in unsettled.items():
        say(
            f"{name}: {counted(count, 'mark')} not settled, and left out of the totals. "
            "`byhand grade` on that folder says why.",
            error=True,
        )
    if unsettled or faults:
        raise SystemExit(NEEDS_A_PERSON)


def _cells(row: TermRow) -> list[str]:
    texts = [short_number(c.score or 0) if c.state == "marked" else c.state for c in row.cells]
    return [f"({text})" if at in row.dropped else text for at, text in enumerate(texts)]


def _say_scores(term: Term) -> None:
    rows = [
        ["student", "percent", *(column.name for column in term.columns)],
        ["out of", "100", *(short_number(column.summary.points) for column in term.columns)],
    ]
    shown = list(term.rows.items())[:_MOST_STUDENTS]
    rows += ([n, "" if r.percent is None else f"{r.percent:.1f}", *_cells(r)] for n, r in shown)
    say(columns(rows, indent=0))
    if len(term.rows) > len(shown):
        say(f"and {len(term.rows) - len(shown)} more, in term.csv")
    if any(row.dropped for _, row in shown):
        say("Scores in brackets are dropped.")


def _say_mistakes(term: Term) -> None:
    if mistakes := persistent_mistakes(term)[:_MOST_MISTAKES]:
        say("\nMistakes made again in another assignment:", bold=True)
    for sentence, _, repeaters in mistakes:
        say(wrapped(f"{counted(len(repeaters), 'student')}: {plain(sentence)}", 2))
