"""The blueprint that holds every instructor's route, and the checks that come before each."""

from typing import Any

from flask import Blueprint, abort, g, redirect, request, url_for
from flask_wtf.csrf import generate_csrf, validate_csrf
from wtforms import ValidationError

from ....solutions.errors import ByhandError
from ..replies import MAX_UPLOAD_BYTES, limit_rate, message_page
from .navigation import Navigation
from .roles import Role, least_role
from .sessions import person_of_session

routes = Blueprint("instructor", __name__, url_prefix="/instructor")


@routes.errorhandler(ByhandError)
def _say_the_cause(error: ByhandError) -> Any:
    """Students are told only that the server is unavailable, but the instructor can mend it."""
    return message_page("This needs mending", str(error)), 503


@routes.before_request
def _guard() -> Any:
    needed, person = least_role(request.endpoint or ""), person_of_session()
    g.page_values = {"csrf": generate_csrf()}
    if needed > Role.VISITOR:
        if person is None:
            return redirect(url_for("instructor.sign_in"))
        g.person = person
        g.page_values |= {"me": person, "navigation": Navigation(person)}
        limit_rate("600/minute", "instructor", person.name)
        if person.role < needed:
            abort(403, "Only the instructor can do this.")
        # The body is read only below, so nobody else can make the server take in a large one.
        request.max_content_length = MAX_UPLOAD_BYTES
    if request.method not in ("GET", "HEAD"):
        try:
            validate_csrf(request.headers.get("X-CSRF-Token") or request.form.get("csrf"))
        except ValidationError:
            abort(400, "This form has expired. Go back, reload the page and try again.")
    return None
