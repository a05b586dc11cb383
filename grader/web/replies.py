"""What every route shares: reading a request, limiting its rate, and writing a page."""

import threading
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from typing import TypeVar

import msgspec
from flask import Response, abort, current_app, g, request, send_file, url_for
from limits import parse

from ...exercises.html.assets import boxes_script
from ...exercises.html.pages import render
from ...exercises.io.files import MEGABYTE
from ...solutions.translation import Language, speaking, tr
from .site import current_site

# What someone who is signed in may send at once. Each kind of file has its own limit too.
MAX_UPLOAD_BYTES = 200 * MEGABYTE

_Body = TypeVar("_Body")
_counting = threading.Lock()


def page(template: str, **values: object) -> str:
    """An instructor's page is also given `csrf`, `me` and `navigation`."""
    return render(
        f"grader/web/{template}.html", **(g.get("page_values", {}) | {"url_for": url_for} | values)
    )


def message_page(title: str, message: str) -> str:
    return page("instructor/message" if "person" in g else "message", title=title, message=message)


def script_reply(name: str) -> Response:
    own = (f"grader/web/{file}.js" for file in ("requests", "keeper", name))
    return Response(boxes_script(*own), mimetype="text/javascript")


def json_reply(value: object) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")


def json_body(kind: type[_Body]) -> _Body:
    # Another site's form cannot send this type, and its scripts are stopped by the browser.
    if not request.is_json:
        abort(415, "Send JSON.")
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        abort(400, tr("The server could not read what this page sent."))


def limit_rate(rate: str, action: str, who: str | None = None) -> None:
    """Count an action of someone, or else of the caller's address, and refuse too many."""
    who = request.remote_addr or "" if who is None else who
    # Two threads in the limiter at once can both start its timer, which fails a request.
    with _counting:
        is_allowed = current_app.extensions["limiter"].hit(parse(rate), action, who)
    if not is_allowed:
        abort(429, tr("Too many tries. Wait a minute, then try again."))


def gave_password() -> bool:
    """Whether the form holds the instructor's password. Guessing is slow, wherever it is tried."""
    limit_rate("10/minute", "password")
    return current_site().is_password(request.form.get("password", ""))


def answer_in(language: Language) -> None:
    """Speak this language for the rest of the request."""
    g.speech = ExitStack()
    g.speech.enter_context(speaking(language))


def stop_speaking(_: BaseException | None) -> None:
    if speech := g.pop("speech", None):
        speech.close()


def download(name: str, source: Path | bytes) -> Response:
    """A file for the browser to save. It may hold keys or marks, so no cache may keep it."""
    file = BytesIO(source) if isinstance(source, bytes) else source.absolute()
    response = send_file(file, as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response


def allow_framing() -> None:
    """For pages that an LMS shows in a frame. They carry no cookie's authority to be misused."""
    g.frame_ancestors = "*"
