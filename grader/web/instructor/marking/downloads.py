"""Sending a table in the kind of file that the request asks for."""

from collections.abc import Callable

from flask import Response, abort, request

from .....solutions.errors import ByhandError
from ....lms.gradebooks import GRADEBOOKS
from ...replies import download

FORMS = ("csv", "xlsx", *GRADEBOOKS)


def asked_form(*others: str) -> str:
    if (form := request.args.get("form", "csv")) not in (*FORMS, *others):
        abort(404, "There is no such kind of file.")
    return form


def table_download(make: Callable[[], tuple[str, bytes]]) -> Response:
    """`make` gives the file's name and content. It may refuse, as for a roster from another LMS."""
    try:
        return download(*make())
    except ByhandError as error:
        abort(409, error.message)
