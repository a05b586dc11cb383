"""The instructor's page for saying which student an LMS account is."""

from typing import Any, NamedTuple

from flask import redirect, request, url_for

from ....exercises.students import Student, is_newcomer, is_stand_in
from ..assignment import Served
from ..lti.accounts import holders, join, known_accounts
from ..lti.match_student import Account
from ..replies import page
from ..site import current_site
from .blueprint import routes


class _Line(NamedTuple):
    """`student` is None while the account waits, and `likely` then has those whom it fits."""

    identity: str
    account: Account
    student: Student | None
    likely: list[Student]


def account_counts(served: Served) -> dict[str, int]:
    known = known_accounts(served).keys()
    return {"known": len(known), "waiting": len(known - holders(served).keys())}


def _lines(served: Served, everyone: dict[str, Student]) -> list[_Line]:
    """Those who wait come first, and then the newcomers."""
    held, lines = holders(served), []
    free = everyone.keys() - held.values()
    for identity, account in known_accounts(served).items():
        student = everyone.get(held.get(identity, ""))
        likely = [everyone[name] for name in account.likely if name in free]
        lines.append(_Line(identity, account, student, likely))
    lines.sort(key=lambda line: line.account.name)
    return sorted(lines, key=lambda line: bool(line.student and not is_newcomer(line.student)))


def _problem(wanted: dict[str, str], everyone: dict[str, Student]) -> str:
    names = list(filter(None, wanted.values()))
    if unknown := [name for name in names if name not in everyone]:
        return f"No student has the id {unknown[0]}, so nothing was changed."
    if len(set(names)) < len(names):
        return "Two accounts were given the same student, so nothing was changed."
    return ""


@routes.route("/a/<key>/accounts", methods=["GET", "POST"])
def lms_accounts(key: str) -> Any:
    served, problem = current_site().assignment(key), ""
    assignment = served.everyone()
    everyone = {name: enrolment.student for name, enrolment in assignment.students.items()}
    if request.method == "POST":
        known = known_accounts(served)
        wanted = {field: typed.strip() for field, typed in request.form.items() if field in known}
        if not (problem := _problem(wanted, everyone)):
            for identity, name in wanted.items():
                join(served, identity, name or None)
            return redirect(url_for(".lms_accounts", key=key), 303)
    html = page(
        "instructor/lms_accounts",
        key=key,
        title=assignment.problem_set.title,
        lines=_lines(served, everyone),
        students=[student for student in everyone.values() if not is_stand_in(student)],
        typed=request.form,
        problem=problem,
    )
    return html, 400 if problem else 200
