"""Everything that one server has: its assignments, its keys and its database."""

import hmac
import secrets
import threading
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock
from flask import abort, current_app, request
from itsdangerous import BadData, URLSafeTimedSerializer

from ...exercises.io.files import read_text, write_file
from ...exercises.store import assignment_folders, assignment_path, note_in_use, open_assignment
from ...solutions.errors import ByhandError
from ...solutions.translation import ENGLISH, translatable
from ..classwork.copies import find_copies
from .assignment import Served, key_of
from .course.assistants import Assistant, assistants
from .course.layout import check_can_be_course
from .key_guard import guard_keys, note_keys_of_first_release
from .storage.database import Database
from .storage.places import is_noted_as_served, last_served, make_server_folder, note_served

SHORTEST_PASSWORD = 12
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")

_NO_ASSIGNMENT = translatable("There is no such assignment on this server.")


def _new_signing_key() -> str:
    from pylti1p3.dynamic_registration import generate_key_pair

    return generate_key_pair(2048)[0]


def _is_unserved(folder: Path) -> bool:
    """Whether the folder has not been served under its present name."""
    with suppress(ByhandError):
        return (place := last_served(folder)) is None or place.name != folder.resolve().name
    return True


class Site:
    """`folder` is an assignment, or a course: a folder whose subfolders are assignments.

    `language` is that of most of its assignments, for the students' pages that belong to none.
    """

    def __init__(
        self,
        folder: Path,
        database_url: str | None = None,
        url: str | None = None,
        lms_hosts: Collection[str] = (),
    ) -> None:
        self.folder, self.lms_hosts, self._url = folder, {h.lower() for h in lms_hosts}, url
        if not assignment_folders(folder):
            check_can_be_course(folder)
        self._private = make_server_folder(folder)
        self.password_path = self._private / "password.txt"
        self._secret = self._kept("secret.txt", lambda: secrets.token_hex(32))
        self.signing_key = self._kept("lti-key.pem", _new_signing_key)
        self.password = self._kept(self.password_path.name, lambda: secrets.token_urlsafe(15))
        if len(self.password) < SHORTEST_PASSWORD:
            message = f"the password needs at least {SHORTEST_PASSWORD} characters."
            raise ByhandError(message, str(self.password_path))
        self.database_url, self.database = database_url, Database(database_url or folder)
        self._shared = bool(database_url) or assignment_path(folder).exists()
        self._served: dict[str, Served] = {}
        self.broken: dict[Path, str] = {}
        self.backups: set[Path] = set()
        self.language = ENGLISH
        self._scanning = threading.Lock()
        self.assignments()

    def _kept(self, name: str, make: Callable[[], str]) -> str:
        path = self._private / name
        with FileLock(self._private / ".lock"):
            if not path.exists() or not read_text(path).strip():
                write_file(path, make().strip() + "\n", durable=True)
        return read_text(path).strip()

    def assignments(self) -> list[Served]:
        """Those that are in the folder now, so that a new homework needs no restart.

        A folder that cannot be served is left out, and named in `broken` with the cause.
        """
        with self._scanning:
            known = {served.folder: served for served in self._served.values()}
            found: dict[str, Served] = {}
            languages = []
            copies = find_copies(folders := assignment_folders(self.folder))
            # A doubt must not shut students out of the copy that they have been working in.
            broken = {own: why for own, why in copies.in_doubt.items() if _is_unserved(own)}
            broken |= copies.backups
            for folder in sorted(
                set(folders) - broken.keys(), key=lambda f: (f not in known, _is_unserved(f), f)
            ):
                try:
                    served = self._opened(folder, known.get(folder), found)
                    guard_keys(served)
                    languages.append(served.edition().assignment.problem_set.language)
                    found[served.key] = served
                except (ByhandError, OSError) as error:
                    if folder == self.folder and not self._served and not self.broken:
                        raise
                    broken[folder] = str(error)
            for served in known.values():
                if served not in found.values() and served.database is not self.database:
                    served.database.close()
            self._served, self.broken, self.backups = found, broken, set(copies.backups)
            codes = [own.code for own in languages]
            self.language = max(languages, key=lambda own: codes.count(own.code), default=ENGLISH)
            return sorted(found.values(), key=lambda served: served.folder)

    def _opened(self, folder: Path, known: Served | None, others: Mapping[str, Served]) -> Served:
        # A folder that was deleted and made again has lost the note that it is being served.
        if known and is_noted_as_served(folder):
            with suppress(ByhandError):
                known.edition()
                return known
        if twin := others.get(key_of(open_assignment(folder))):
            message = f"this has the same set and secret as {twin.folder}; move one away."
            raise ByhandError(message, str(folder))
        served = Served(folder, self.database if self._shared else None)
        if not is_noted_as_served(folder) and served.has_saved_work():
            note_keys_of_first_release(served)
        note_in_use(folder)
        note_served(folder, served.database.address)
        return served

    def assignment(self, key: str) -> Served:
        if served := self._served.get(key):
            with suppress(ByhandError):
                if is_noted_as_served(served.folder):
                    guard_keys(served)
                    return served
        self.assignments()
        if key not in self._served and served and served.folder in self.broken:
            raise ByhandError(self.broken[served.folder])
        return self._served.get(key) or abort(404, _NO_ASSIGNMENT)

    def name_of(self, served: Served) -> str:
        """The assignment's folder, as a job that works in the course's folder names it."""
        return str(served.folder.relative_to(self.folder))

    @property
    def url(self) -> str:
        """The address that students and the LMS use, with no slash at its end."""
        return self._url or request.host_url.rstrip("/")

    @property
    def is_local(self) -> bool:
        """Whether the server's links open on this computer alone."""
        return urlsplit(self.url).hostname in LOOPBACK_NAMES

    def is_password(self, typed: str) -> bool:
        return hmac.compare_digest(self.mac("password", typed.strip()), self.password_mac)

    @property
    def password_mac(self) -> str:
        return self.mac("password", self.password)

    def code_of(self, assistant: Assistant) -> str:
        """An assistant's own password. It is made from the server's secret, and not stored."""
        return self.mac("assistant", assistant.id)[:24]

    def assistant_with_code(self, typed: str) -> Assistant | None:
        given = typed.strip().encode("utf-8", "replace")
        everyone = (own for own in assistants(self.folder) if not own.lms_person)
        fits = (own for own in everyone if hmac.compare_digest(self.code_of(own).encode(), given))
        return next(fits, None)

    def mac(self, purpose: str, text: str) -> str:
        message = f"{purpose}\n{text}".encode("utf-8", "replace")
        return hmac.new(self._secret.encode(), message, "sha256").hexdigest()

    def sign(self, purpose: str, value: object) -> str:
        """A token that any worker can read back, for this purpose only. It is not encrypted."""
        return URLSafeTimedSerializer(self._secret, purpose).dumps(value)

    def signed(self, purpose: str, token: str, seconds: int) -> Any:
        """The value of a token that is ours and young enough, or None."""
        try:
            return URLSafeTimedSerializer(self._secret, purpose).loads(token, max_age=seconds)
        except BadData:
            return None

    def close(self) -> None:
        for database in {self.database, *(served.database for served in self._served.values())}:
            database.close()


def current_site() -> Site:
    return current_app.extensions["site"]
