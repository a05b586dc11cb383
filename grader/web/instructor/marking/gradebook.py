"""The term's gradebook: the class, one student, and the mistakes that persist."""

from collections import Counter
from functools import partial
from typing import Any

from flask import abort, request

from ....classwork.term.course import term_of
from ....classwork.term.files import term_file
from ....classwork.term.mistakes import mistakes_of, persistent_mistakes
from ....classwork.term.totals import Term
from ...replies import page
from ...site import current_site
from ...summaries import for_a_page
from ..blueprint import routes
from ..roles import Role, open_to
from .downloads import FORMS, asked_form, table_download
from .paging import paged

_ON_A_PAGE = 100
_MOST_NAMED = 50
_LONGEST_HEADING = 20
_MOST_MISTAKES = 30


def served_term() -> tuple[Term, dict[str, str]]:
    """The term, and each assignment's key by the name of its folder."""
    site = current_site()
    found = for_a_page(site.assignments())
    term = term_of(site.folder, {served.folder: summary for served, summary in found.items()})
    keys = {id(summary): served.key for served, summary in found.items()}
    return term, {column.name: keys[id(column.summary)] for column in term.columns}


def _headings(term: Term) -> dict[str, str]:
    """Each title up to any colon, or the folder's name where that is long or is shared."""
    short = {own.name: own.summary.title.partition(":")[0].strip() for own in term.columns}
    uses = Counter(short.values())
    return {
        name: words if uses[words] == 1 and 0 < len(words) <= _LONGEST_HEADING else name
        for name, words in short.items()
    }


def _term_page(template: str, term: Term, keys: dict[str, str], **values: object) -> str:
    broken = current_site().broken
    return page(f"instructor/marking/{template}", term=term, keys=keys, broken=broken, **values)


@routes.get("/gradebook")
@open_to(Role.ASSISTANT)
def gradebook() -> str:
    (term, keys), find = served_term(), request.args.get("find", "").strip()
    words = find.casefold().split()
    rows = [
        row
        for name, row in term.rows.items()
        if all(w in f"{name} {row.student.name} {row.student.email}".casefold() for w in words)
    ]
    shown = paged(rows, _ON_A_PAGE)
    return _term_page(
        "gradebook", term, keys, headings=_headings(term), shown=shown, find=find, kinds=FORMS
    )


@routes.get("/gradebook/student")
@open_to(Role.ASSISTANT)
def term_student() -> str:
    term, keys = served_term()
    row = term.row_of(request.args.get("id", "")) or abort(404, "There is no such student.")
    repeated = {text: at for text, at in mistakes_of(term, row).items() if len(at) > 1}
    return _term_page("term_student", term, keys, row=row, repeated=repeated)


@routes.get("/gradebook/mistakes")
@open_to(Role.ASSISTANT)
def term_mistakes() -> str:
    term, keys = served_term()
    shown = paged(persistent_mistakes(term), _MOST_MISTAKES)
    return _term_page("term_mistakes", term, keys, shown=shown, most=_MOST_NAMED)


@routes.get("/gradebook/file")
def gradebook_download() -> Any:
    form, (term, _) = asked_form("mistakes"), served_term()
    for folder, cause in current_site().broken.items():
        if folder not in current_site().backups:
            abort(409, f"The totals would leave out {folder.name}: {cause}")
    if any(column.summary.pending for column in term.columns):
        abort(409, "Some work is still being marked. Go back, and try again in a minute.")
    return table_download(partial(term_file, term, form))
