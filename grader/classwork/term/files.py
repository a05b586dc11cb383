"""The term's gradebook as tables, and as the file that each LMS imports."""

from ....exercises.io.spreadsheets import SheetValue, csv_bytes, xlsx_bytes
from ....exercises.present.plaintext import plain
from ...lms.gradebooks import gradebook
from .mistakes import persistent_mistakes
from .totals import Term, TermCell

TOTAL_COLUMN = "Term total"

_Rows = list[list[SheetValue]]


def _value(cell: TermCell) -> SheetValue:
    """A score that counts, or the word for why there is none."""
    return cell.score if cell.state == "marked" else cell.state


def _titles(term: Term) -> list[str]:
    """Each assignment's title, with its folder's name where two have the same."""
    titles = [column.summary.title for column in term.columns]
    return [
        title if titles.count(title) == 1 else f"{title} [{column.name}]"
        for title, column in zip(titles, term.columns, strict=True)
    ]


def _score_rows(term: Term) -> _Rows:
    titles = _titles(term)
    headings = (f"{titles[at]} (of {own.summary.points:g})" for at, own in enumerate(term.columns))
    return [
        ["id", "name", "email", "percent", *headings, "dropped"],
        *(
            [
                *(name, row.student.name, row.student.email, row.percent),
                *map(_value, row.cells),
                "; ".join(titles[at] for at in sorted(row.dropped)),
            ]
            for name, row in term.rows.items()
        ),
    ]


def _mistake_rows(term: Term) -> _Rows:
    places = range(len(term.columns))
    return [
        ["mistake", "repeated by", *_titles(term), "students"],
        *(
            [plain(sentence), len(names), *map(counts.get, places), " ".join(names)]
            for sentence, counts, names in persistent_mistakes(term)
        ),
    ]


def term_file(term: Term, form: str, column: str = "") -> tuple[str, bytes]:
    """A file's name and content. `form` is `csv`, `xlsx`, `mistakes` or the name of an LMS.

    An LMS gets the total alone, and only where every score is settled. A table of all the
    assignments would have gaps, and importing a gap erases a mark.
    """
    if form == "csv":
        return "term.csv", csv_bytes(_score_rows(term))
    if form == "xlsx":
        return "term.xlsx", xlsx_bytes(_score_rows(term))
    if form == "mistakes":
        return "term-mistakes.csv", csv_bytes(_mistake_rows(term))
    students = [row.student for row in term.rows.values()]
    totals = {name: row.percent for name, row in term.rows.items() if row.is_settled}
    return f"term-{form}.csv", gradebook(form, column or TOTAL_COLUMN, students, totals, 100)
