"""The blueprint that holds every student's route, and the language in which each answers."""

from flask import Blueprint, request

from ..replies import allow_framing, answer_in
from ..site import current_site

routes = Blueprint("student", __name__)


@routes.before_request
def _prepare() -> None:
    if request.endpoint in ("student.shell", "student.practice"):
        allow_framing()  # An LMS shows even the refusal of an unknown key in its frame.
    site, key = current_site(), (request.view_args or {}).get("key")
    served = site.assignment(key) if key else None
    answer_in(served.edition().assignment.problem_set.language if served else site.language)
