"""The ways in which an assignment reaches students: links, paper, a posted page, or an export."""

from collections.abc import Collection
from typing import Any

from flask import abort, url_for

from .....exercises.extras import missing_for
from .....exercises.paper.folder import print_choice
from .....exercises.pdf import PAPERS
from ....exports.export import WRITERS
from ....lms.gradebooks import GRADEBOOKS
from ....posted.class_page import post_choice
from ...course.downloads import (
    make_codes,
    make_export,
    make_feedback,
    make_paper,
    make_posted,
    make_table,
)
from ...replies import page
from ...site import current_site
from ...students.course_links import is_shown
from ..blueprint import routes
from ..jobs import start_job
from .course_folder import typed


def _one_of(field: str, choices: Collection[str]) -> str:
    return (
        typed(field) if typed(field) in choices else abort(400, "That is not one of the choices.")
    )


@routes.get("/a/<key>/hand-out")
def hand_out(key: str) -> str:
    site = current_site()
    assignment = site.assignment(key).edition().assignment
    return page(
        "instructor/setup/hand_out",
        key=key,
        set=assignment.problem_set,
        count=len(assignment.students),
        is_local=site.is_local,
        is_shown=is_shown(site.assignment(key)),
        gradebooks=GRADEBOOKS,
        papers=PAPERS,
        printed=print_choice(site.assignment(key).folder),
        posted=post_choice(site.assignment(key).folder),
        lacks={extra: bool(missing_for(extra)) for extra in ("pdf", "docx")},
    )


@routes.post("/a/<key>/hand-out/<any(paper, posted, feedback, export):way>")
def make_handout(key: str, way: str) -> Any:
    site = current_site()
    name = site.name_of(site.assignment(key))
    common: dict[str, Any] = {"then": url_for(".hand_out", key=key), "name": name}
    if way == "paper" and typed("form") == "table":
        return start_job("A table for answers", make_table, **common)
    if way == "paper":
        form, paper = _one_of("form", ("class", "pdf", "word")), _one_of("paper", PAPERS)
        large = [own.strip() for own in typed("large_print").split(",") if own.strip()]
        common |= {"form": form, "paper": paper, "large_print": bool(typed("all_large")) or large}
        return start_job("Sheets for paper", make_paper, **common)
    if way == "export":
        return start_job("An export", make_export, form=_one_of("form", WRITERS), **common)
    release = _one_of("release", ("", "feedback", "solutions"))
    if way == "feedback":
        return start_job("Feedback", make_feedback, solutions=release == "solutions", **common)
    if _one_of("form", ("page", "codes")) == "codes":
        return start_job("The lists of codes", make_codes, **common)
    return start_job("The posted page", make_posted, release=release, **common)
