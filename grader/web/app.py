"""The Flask application, and the defences that every route gets."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, current_app, g, request
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException, InternalServerError
from werkzeug.middleware.proxy_fix import ProxyFix

from ...exercises.io.files import MEGABYTE
from ...solutions.errors import ByhandError
from ...solutions.translation import ENGLISH, Language, tr, translatable
from .instructor import all_routes as instructor
from .lti import deep_links, launch, registration
from .practice import routes as practice
from .replies import MAX_UPLOAD_BYTES, answer_in, json_reply, message_page, stop_speaking
from .site import LOOPBACK_NAMES, Site
from .students import all_routes as student

MAX_REQUEST_BYTES = 256_000
_FAILED = translatable("Something went wrong")

# The pages that are also written to files carry their styles inline. No page has inline script.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; font-src data:; connect-src 'self'; base-uri 'none'"
)


def create_app(
    site: Site | None = None,
    *,
    url: str | None = None,
    host: str = "127.0.0.1",
    proxies: int = 0,
    language: Language = ENGLISH,
) -> Flask:
    """Practice on the library, in that `language`; or, given a site, its assignments.

    Never both: an exercise with fixed data has the same worked solution in practice.
    """
    app = Flask(__name__)
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        PERMANENT_SESSION_LIFETIME=timedelta(hours=12),
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=bool(url and url.startswith("https:")),
        SESSION_COOKIE_PATH="/instructor",
        PRACTICE_LANGUAGE=language,
        WTF_CSRF_TIME_LIMIT=None,
    )
    if url or host in LOOPBACK_NAMES:
        # A page elsewhere could otherwise point its own name at this machine and read from it.
        public = urlsplit(url or "").hostname or "localhost"
        names = (public, *LOOPBACK_NAMES)
        app.config["TRUSTED_HOSTS"] = [f"[{name}]" if ":" in name else name for name in names]
    app.extensions["limiter"] = FixedWindowRateLimiter(MemoryStorage())
    if proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=0)
    app.add_url_rule("/health", "health", lambda: "ok")
    if site is None:
        app.register_blueprint(practice.routes)
    else:
        app.extensions["site"] = site
        # Changing the password signs everyone out.
        app.secret_key = site.password_mac
        app.config["SESSION_COOKIE_NAME"] = f"byhand-{site.mac('cookie', 'name')[:8]}"
        for module in (student, instructor, launch, deep_links, registration):
            app.register_blueprint(module.routes)
    app.after_request(_protect)
    app.teardown_request(stop_speaking)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(InternalServerError, _internal_fault)
    for failure in (ByhandError, OperationalError, OSError):
        app.register_error_handler(failure, _unavailable)
    return app


def _protect(response: Response) -> Response:
    forms = "" if g.get("posts_to_platform") else "; form-action 'self'"
    framers = g.get("frame_ancestors", "'none'")
    response.headers["Content-Security-Policy"] = f"{_POLICY}{forms}; frame-ancestors {framers}"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers.setdefault("Cache-Control", "no-store")
    if current_app.config["SESSION_COOKIE_SECURE"]:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response


def _refusal(error: HTTPException) -> Any:
    message, status = error.description or "", error.code or 500
    if status == 400 and request.url_rule is None:
        return "This server does not answer to that name. Start it with --url.", status
    if status == 413 and "person" in g:
        message = f"This is too large. One upload may be {MAX_UPLOAD_BYTES // MEGABYTE} MB in all."
    if status == 404 and request.url_rule is None:
        message = translatable("There is no page at this address. Check that your link is whole.")
    return _error_page(translatable("This cannot be done"), message, status)


def _unavailable(error: Exception) -> Any:
    # The cause can quote a formula or a path, so it goes to the log and not to a student.
    current_app.logger.error("%s", error)
    message = translatable(
        "The server cannot do this just now. Try again; if it lasts, tell your instructor."
    )
    return _error_page(_FAILED, message, 503)


def _internal_fault(_: InternalServerError) -> Any:
    """Flask has already logged the cause."""
    message = translatable(
        "byhand itself failed, through no fault of yours. Answers that were saved are safe. "
        "Try again in a minute; if it lasts, tell your instructor."
    )
    # Without the person, the page has no tabs, whose making may be what failed.
    if g.pop("person", None):
        message = (
            "byhand itself failed. Students' saved work and your earlier changes are safe. Go back "
            "and reload the page to see whether your last change was made. If this lasts, please "
            "report it with the lines that the server has printed."
        )
    return _error_page(_FAILED, message, 500)


def _error_page(title: str, message: str, status: int) -> Any:
    """Students are answered in their course's language, and the staff in English."""
    if request.blueprint in (None, "student", "launching") and "speech" not in g:
        site = current_app.extensions.get("site")
        answer_in(site.language if site else current_app.config["PRACTICE_LANGUAGE"])
    if request.accept_mimetypes.best == "application/json":
        return json_reply({"error": tr(message)}), status
    return message_page(tr(title), tr(message)), status
