"""Registering an LMS."""

from typing import Any

from flask import redirect, request, url_for

from ....solutions.errors import ByhandError
from ..lti import platforms, registration
from ..replies import page
from ..site import current_site
from .blueprint import routes


@routes.route("/lms", methods=["GET", "POST"])
def lms() -> Any:
    site, problem = current_site(), ""
    if request.method == "POST":
        try:
            if "remove" in request.form:
                platforms.remove(site, request.form["remove"])
            else:
                platforms.register(site, platforms.from_form(request.form))
            return redirect(url_for(".lms"), 303)
        except ByhandError as error:
            problem = error.message
    html = page(
        "instructor/lms",
        url=site.url,
        code=registration.new_code(site),
        platforms=platforms.registered(site),
        fields=platforms.FIELDS,
        typed=request.form,
        problem=problem,
    )
    return html, 400 if problem else 200
