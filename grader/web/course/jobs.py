"""Work that runs in a process of its own, so that it can neither stall nor exhaust the server.

Each job has a folder, in which any of the server's processes can read how far it has got.
"""

import os
import re
import secrets
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

import msgspec
from filelock import FileLock, Timeout

from ....exercises.io.files import read_bytes, replacing, write_file
from ....solutions.errors import ByhandError, counted
from ...classwork.folder import server_folder

_KEPT_SECONDS = 86_400
_INTERRUPTED = "this work was interrupted before it was finished. Start it again."


class Lane(NamedTuple):
    """Jobs in one lane take turns, and each is stopped after `seconds`."""

    name: str
    seconds: int


# A preview or a form must not wait behind the PDFs of a large class.
QUICK, LONG = Lane("quick", 120), Lane("long", 3600)


class Outcome(msgspec.Struct):
    """What a job did, in sentences, and the path of any file that it made to be downloaded."""

    said: list[str] = []
    warnings: list[str] = []
    file: str = ""


class Order(msgspec.Struct):
    """`function` is `module:name`. `uploads` has the paths of each argument that is files."""

    title: str
    by: str
    then: str
    back: str
    course: str
    function: str
    arguments: dict[str, Any]
    uploads: dict[str, str | list[str]]


class JobState(msgspec.Struct):
    task: str = "Waiting to start"
    done: int = 0
    total: int = 0
    outcome: Outcome | None = None
    failure: str = ""

    @property
    def has_ended(self) -> bool:
        return self.outcome is not None or bool(self.failure)


def _jobs_folder(course: Path) -> Path:
    return server_folder(course).absolute() / "jobs"


class Job:
    def __init__(self, folder: Path) -> None:
        self.folder, self.id = folder, folder.name
        # The server holds this while it watches the job, and loses it if it is killed.
        self._watched = FileLock(folder / ".lock", thread_local=False)
        self._ended = threading.Event()

    @staticmethod
    def new(course: Path) -> "Job":
        for old in _jobs_folder(course).glob("*/"):
            with suppress(OSError):
                if old.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    shutil.rmtree(old)
        (folder := _jobs_folder(course) / secrets.token_hex(12)).mkdir(parents=True)
        return Job(folder)

    @staticmethod
    def find(course: Path, job_id: str) -> "Job | None":
        folder = _jobs_folder(course) / job_id
        is_id = re.fullmatch(r"[0-9a-f]{24}", job_id)
        return Job(folder) if is_id and (folder / "order.json").exists() else None

    def keep_upload(self, name: str, stream: IO[bytes]) -> str:
        """Each file has a folder to itself, so that it keeps its name and replaces no other."""
        path = self.folder / "uploads" / secrets.token_hex(4) / name
        with replacing(path) as file:
            shutil.copyfileobj(stream, file)
        return str(path)

    @property
    def order(self) -> Order:
        return msgspec.json.decode(read_bytes(self.folder / "order.json"), type=Order)

    def note(self, state: JobState) -> None:
        write_file(self.folder / "state.json", msgspec.json.encode(state))

    def _noted(self) -> JobState:
        return msgspec.json.decode(read_bytes(self.folder / "state.json"), type=JobState)

    def state(self) -> JobState:
        with suppress(Timeout), FileLock(self._watched.lock_file, timeout=0):
            state = self._noted()
            return state if state.has_ended else JobState(failure=_INTERRUPTED)
        return self._noted()

    def start(self, order: Order, lane: Lane, database_url: str | None) -> None:
        """The database's URL may hold a password, so it is passed on and not stored."""
        environment = os.environ | ({"BYHAND_DATABASE": database_url} if database_url else {})
        self._watched.acquire()
        self.note(JobState())
        write_file(self.folder / "order.json", msgspec.json.encode(order))
        threading.Thread(target=self._watch, args=[lane, environment], daemon=True).start()

    def _watch(self, lane: Lane, environment: dict[str, str]) -> None:
        command = [sys.executable, "-m", f"{__package__}.worker"]
        try:
            with (
                FileLock(self.folder.parent / f".{lane.name}"),
                # The worker ends when this pipe closes, so it cannot outlive the server.
                subprocess.Popen(
                    command, stdin=subprocess.PIPE, cwd=self.folder, env=environment
                ) as process,
            ):
                try:
                    process.wait(lane.seconds)
                except subprocess.TimeoutExpired:
                    process.kill()
                    process.wait()
                    if not self._noted().has_ended:
                        limit = counted(lane.seconds, "second")
                        self.note(JobState(failure=f"this was stopped at its limit of {limit}."))
        finally:
            for spent in ("uploads", "scratch"):
                shutil.rmtree(self.folder / spent, ignore_errors=True)
            self._watched.release()
            self._ended.set()

    def result(self) -> Outcome:
        """Wait for the job, which this object started, to end. What it refused is raised here."""
        self._ended.wait()
        if (state := self.state()).outcome is None:
            raise ByhandError(state.failure)
        return state.outcome


def function_name(function: Callable[..., Outcome]) -> str:
    return f"{function.__module__}:{function.__name__}"


def paths_of(uploads: Mapping[str, str | list[str]]) -> dict[str, Path | list[Path]]:
    return {
        name: Path(own) if isinstance(own, str) else list(map(Path, own))
        for name, own in uploads.items()
    }
