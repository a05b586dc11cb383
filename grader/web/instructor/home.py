"""The course's list of assignments."""

from contextlib import suppress
from typing import Any, NamedTuple

from flask import redirect, url_for

from ....exercises.records import ProblemSet
from ....exercises.store import is_assignment
from ....solutions.errors import ByhandError
from ...classwork.summary import ClassSummary
from ...classwork.term.totals import natural_order
from ..assignment import Served
from ..course.layout import draft_names, set_path, title_in
from ..course.roster import roster_path
from ..replies import page
from ..site import current_site
from ..storage.work import has_passed
from ..summaries import for_a_page
from .blueprint import routes
from .roles import Role, open_to


class _Line(NamedTuple):
    key: str
    name: str
    set: ProblemSet
    summary: ClassSummary | None
    is_open: bool


def is_open(served: Served) -> bool:
    """Whether the class as a whole can still answer. Single students may differ."""
    edition = served.edition()
    schedule = edition.assignment.problem_set.schedule
    return not (edition.deadlines.closed_at or has_passed(schedule.closing(schedule.due)))


def _summaries(assignments: list[Served]) -> dict[Served, ClassSummary]:
    """A damaged record is named on its own assignment's page, and must not hide the list."""
    with suppress(ByhandError):
        return for_a_page(assignments)
    return {}


def _line(served: Served, summary: ClassSummary | None) -> _Line:
    problem_set = served.edition().assignment.problem_set
    return _Line(served.key, served.folder.name, problem_set, summary, is_open(served))


def _by_due_time(line: _Line) -> tuple[float, str]:
    due = line.set.schedule.due
    return due.timestamp() if due else float("inf"), natural_order(line.name)


@routes.get("/")
@open_to(Role.ASSISTANT)
def index() -> Any:
    site = current_site()
    course, assignments = site.folder, site.assignments()
    if assignments and is_assignment(course):
        return redirect(url_for(".progress", key=assignments[0].key))
    summaries = _summaries(assignments)
    drafts = draft_names(course)
    return page(
        "instructor/assignments",
        lines=sorted((_line(own, summaries.get(own)) for own in assignments), key=_by_due_time),
        drafts={n: title_in(set_path(course, n), n) for n in sorted(drafts, key=natural_order)},
        has_roster=roster_path(course) is not None,
        broken=site.broken,
    )
