"""`byhand serve`."""

import sys
from pathlib import Path
from urllib.parse import urlsplit

import click

from ....exercises.extras import require
from ..console import PATH, say, warn


def _public_url(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    try:
        parts = urlsplit(text)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        raise click.BadParameter("give an address with no path, such as https://stats.example.edu.")
    return f"{parts.scheme}://{parts.netloc}"


@click.command("serve")
@click.argument("folder", metavar="[DIR]", type=PATH, required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, help="8000; 0 is any free one."
)
@click.option("--host", default="127.0.0.1", help="The address to listen on. By default, loopback.")
@click.option("--url", callback=_public_url, help="The address that students use, behind a proxy.")
@click.option(
    "--database",
    metavar="URL",
    envvar="BYHAND_DATABASE",
    show_envvar=True,
    help="A PostgreSQL database. By default work is kept in DIR, in SQLite.",
)
@click.option("--workers", type=click.IntRange(1, 64), help="How many processes to run.")
@click.option(
    "--proxies",
    type=click.IntRange(0, 5),
    help="How many proxies add to X-Forwarded-For: 1 with an https --url, otherwise 0.",
)
@click.option(
    "--lms-host",
    "lms_hosts",
    multiple=True,
    metavar="NAME",
    help="An LMS that may be reached on a private network, or without HTTPS.",
)
@click.option(
    "--language",
    type=click.Choice(["en", "de", "es"]),
    help="The language of practice on the library. An assignment has its set's.",
)
def command(
    folder: Path | None,
    port: int,
    host: str,
    url: str | None,
    database: str | None,
    workers: int | None,
    proxies: int | None,
    lms_hosts: tuple[str, ...],
    language: str | None,
) -> None:
    """Run a course from the browser or, with no DIR, serve practice on the library.

    DIR is a new folder, to start a course in; a course; or one assignment from `byhand generate`.
    """
    require("server")
    from ....exercises.store import assignment_folders
    from ....solutions.translation import Language
    from ...web.app import create_app
    from ...web.course.layout import course_fault
    from ...web.lti.scores import start_sending
    from ...web.server import default_workers, listen, run
    from ...web.site import LOOPBACK_NAMES, Site

    if sys.platform == "win32" and workers not in (None, 1):
        raise click.UsageError("Windows runs one process; leave out --workers.")
    if folder and language:
        raise click.UsageError(
            f"an assignment has its set's language; write 'language: {language}' there."
        )
    is_secure = bool(url and url.startswith("https:"))
    with listen(host, port) as listener:
        site = Site(folder, database, url, lms_hosts) if folder else None
        proxies = int(is_secure) if proxies is None else proxies
        app = create_app(
            site, url=url, host=host, proxies=proxies, language=Language(language or "en")
        )
        local = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        if site is None:
            say(f"Practise at {url or local}/")
        else:
            site.close()
            if fault := course_fault(site.folder):
                warn([fault])
            if not assignment_folders(site.folder):
                say(f"The course in {site.folder} has no assignments yet. Set it up in a browser.")
            say(f"Sign in at {url or local}/instructor/", bold=True)
            # Output that is not a terminal is probably a log.
            shown = f"{site.password}, kept " if sys.stdout.isatty() else ""
            say(f"The password is {shown}in {site.password_path}")
            if host not in LOOPBACK_NAMES and not is_secure:
                warn(["links and the password will cross the network unencrypted; use HTTPS."])
        say(f"Listening on {local}. Press Ctrl+C to stop.")
        workers = workers or (default_workers() if site else 1)
        run(app, listener, workers, lambda: start_sending(site) if site else None)
