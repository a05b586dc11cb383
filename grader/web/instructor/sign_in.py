"""Signing in and out."""

import secrets
from typing import Any

from flask import abort, redirect, request, url_for

from ..course.assistants import assistant_from_lms
from ..lti import platforms
from ..lti.messages import MEMBERSHIP, Launch
from ..replies import gave_password, page
from ..site import Site, current_site
from .blueprint import routes
from .roles import Role, open_to
from .sessions import begin_session, end_session, person_of_session

_TICKET, _TICKET_SECONDS = "staff launch", 600
# Only roles in the course count. Those in the institution, and observers and designers, do not.
_STAFF_ROLES = {
    "Instructor",
    f"{MEMBERSHIP}#Instructor",
    f"{MEMBERSHIP}/Instructor#TeachingAssistant",
}


@routes.route("/sign-in", methods=["GET", "POST"])
@open_to(Role.VISITOR)
def sign_in() -> Any:
    if request.method != "POST":
        return page("instructor/sign_in", failed=False)
    if gave_password():
        begin_session()
    elif assistant := current_site().assistant_with_code(request.form.get("password", "")):
        begin_session(assistant.id)
    else:
        return page("instructor/sign_in", failed=True), 403
    return redirect(url_for(".index"), 303)


@routes.route("/from-lms", methods=["GET", "POST"])
@open_to(Role.VISITOR)
def from_lms() -> Any:
    """Sign in an LMS course's staff as assistants. A form asks first, so a link alone cannot."""
    site, ticket = current_site(), request.args.get("ticket", "")
    expired = "This link has been used or has expired. Open byhand again from your LMS."
    person, name, key, nonce = site.signed(_TICKET, ticket, _TICKET_SECONDS) or abort(403, expired)
    onward = redirect(url_for(".progress", key=key), 303)
    if (already := person_of_session()) and already.is_instructor:
        return onward
    if request.method != "POST":
        return page("instructor/sign_in", from_lms=name)
    if not platforms.spend(site, nonce, _TICKET_SECONDS):
        abort(403, expired)
    if (assistant := assistant_from_lms(site.folder, person, name)).barred:
        abort(403, "The instructor has removed you from this course's assistants.")
    begin_session(assistant.id)
    return onward


def link_for_staff(site: Site, launch: Launch, key: str) -> str:
    """The way in from an LMS course that the instructor has connected to this assignment.

    It is empty for someone who does not teach there.
    """
    if _STAFF_ROLES.isdisjoint(launch.roles):
        return ""
    who = [launch.person, launch.name or "", key, f"staff {secrets.token_urlsafe(18)}"]
    return url_for("instructor.from_lms", ticket=site.sign(_TICKET, who))


@routes.post("/sign-out")
@open_to(Role.ASSISTANT)
def sign_out() -> Any:
    end_session()
    return redirect(url_for(".sign_in"), 303)
