"""An assignment's class: progress, closing, the report, links and grades."""

import time
from functools import partial
from typing import Any

from flask import abort, redirect, request, url_for
from sqlalchemy import func, select

from ....classwork.cache import read_cache
from ....classwork.deadlines import as_moment
from ....classwork.ledger import fingerprint
from ....classwork.reports.report import class_report
from ....classwork.summary import stamps_of
from ... import reopening
from ...course.column_files import grades_file, links_file
from ...course.marking_jobs import make_grades, make_report
from ...key_guard import with_unused_extension
from ...lti import scores
from ...replies import page
from ...results import class_record, results
from ...site import current_site
from ...storage.tables import checks
from ...students.caller import personal_link
from ...summaries import Allowance, class_summary, for_a_page, server_saves
from ..blueprint import routes
from ..jobs import start_job
from ..lms_accounts import account_counts
from ..roles import Role, open_to, signed_in
from .downloads import FORMS, asked_form, table_download

# The report for a larger class takes too long for a page, so a job makes it.
_MOST_REPORTED_AT_ONCE = 200


@routes.get("/a/<key>")
@open_to(Role.ASSISTANT)
def progress(key: str) -> str:
    served = current_site().assignment(key)
    summary, edition = for_a_page([served])[served], served.edition()
    record = class_record(served, summary.students)
    schedule = edition.assignment.problem_set.schedule
    people = [enrolment.student for enrolment in record.assignment.students.values()]
    names = {name.casefold() for student in people for name in (student.id, student.email)}
    handed_in = [name for name, own in summary.students.items() if own.handed_in]
    used = select(checks.c.student, func.sum(checks.c.used).label("used")).filter_by(assignment=key)
    return page(
        "instructor/marking/progress",
        key=key,
        set=edition.assignment.problem_set,
        summary=summary,
        people=people,
        now=time.time(),
        checks={row.student: row.used for row in served.database.rows(used.group_by("student"))},
        passed_back=scores.states(served),
        accounts=account_counts(served),
        strangers=[name for name in schedule.extensions if name not in names],
        extended=with_unused_extension(served, handed_in),
        record=record,
        closed_at=edition.deadlines.closed_at,
        kinds=FORMS,
        written=lambda seconds: schedule.written(as_moment(seconds)),
    )


@routes.post("/a/<key>/<any(close, reopen, resend):action>")
def change_class(key: str, action: str) -> Any:
    served = current_site().assignment(key)
    if action == "resend":
        scores.send_again(served)
    elif action == "reopen":
        reopening.reopen_class(served, signed_in().name)
    else:
        reopening.close_class(served, signed_in().name)
    return redirect(url_for(".progress", key=key), 303)


@routes.get("/a/<key>/report")
@open_to(Role.ASSISTANT)
def report(key: str) -> Any:
    served = current_site().assignment(key)
    if len(everyone := served.everyone().students) <= _MOST_REPORTED_AT_ONCE:
        standings = {name: own.standing for name, own in results(served).items()}
        return class_report(served.only(list(standings)), standings)
    stamp = fingerprint(len(everyone), stamps_of(served.folder), server_saves(served))
    # A busy class changes faster than its report is made, so the job leads to the one it made.
    stored = read_cache(served.folder, "report", tuple[str, str])
    if stored and stored[0] in (stamp, request.args.get("made")):
        return stored[1]
    if "made" in request.args:
        abort(404, "This report has been replaced. Open it again from the class's page.")
    return start_job(
        "Making the class report",
        make_report,
        then=url_for(".report", key=key, made=stamp),
        back=url_for(".progress", key=key),
        name=current_site().name_of(served),
        stamp=stamp,
    )


@routes.get("/a/<key>/grades")
def grades(key: str) -> Any:
    site, form = current_site(), asked_form()
    summary = class_summary(served := site.assignment(key), Allowance())
    if summary.pending:
        then, name = url_for(".progress", key=key), site.name_of(served)
        return start_job("Working out the grades", make_grades, then=then, name=name, form=form)
    assignment, title = (
        served.only(list(summary.students)),
        class_record(served).ledger.settings.column,
    )
    return table_download(partial(grades_file, form, assignment, summary.students, title))


@routes.get("/a/<key>/links")
def links(key: str) -> Any:
    served = current_site().assignment(key)
    found = {name: personal_link(served, token) for name, token in served.tokens().items()}
    return table_download(partial(links_file, asked_form(), served.everyone(), found))
