"""How many checks a second `byhand serve` answers when a whole class checks at once.

    python benchmarks/server_load.py [--students 200] [--rounds 10] [--exercise cooks-distance]
                                     [--workers N] [--database URL]

Each simulated student has a connection of their own, and checks again as soon as they are
answered. The load is then run again and the server killed in the middle of it. The exit status
is 1 if a check fails, an acknowledged answer is lost, or the rate is under 100 a second.
It reads the server's CPU time from /proc, so it needs Linux.
"""

import argparse
import asyncio
import itertools
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from byhand.exercises import load_set
from byhand.exercises.handouts.folder import generate, numbered_students
from byhand.exercises.handouts.hands import hands
from byhand.grader.demo_students import simulated_answers_file
from byhand.grader.reading import read_submission
from byhand.grader.web.site import Site
from byhand.grader.web.storage.for_grade import held_work

TARGET = 100


@dataclass
class Pupil:
    """`sent` counts requests, and is written into an answer so that a lost one would show."""

    path: str
    token: str
    body: dict[str, Any]
    sent: int = 0
    acknowledged: int = 0
    waits: list[float] = field(default_factory=list)

    def next_request(self) -> bytes:
        self.sent += 1
        exercise, answers = self.body["exercise"], dict(self.body["answers"])
        counted = counted_part(answers)
        answers[counted] = f"{answers[counted]}{' ' * self.sent}"
        # A page sends only what has changed. The spaces make the server mark the answers afresh.
        edits = [
            {"exercise": exercise, "part": part, "value": typed, "version": self.sent}
            for part, typed in answers.items()
            if part == counted or self.sent == 1
        ]
        fields = {"variant": self.body["variant"], "exercise": exercise, "edits": edits}
        body = json.dumps(fields).encode()
        head = (
            f"POST {self.path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self.token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        return head.encode() + body


def counted_part(answers: dict[str, Any]) -> str:
    return min(name for name, typed in answers.items() if isinstance(typed, str) and typed)


def make_class(folder: Path, options: argparse.Namespace) -> dict[str, Pupil]:
    problem_set = load_set(options.exercise)
    assignment = generate(problem_set, numbered_students(options.students), folder).assignment
    site = Site(folder, options.database)
    [served], pupils = site.assignments(), {}
    tokens = served.tokens()
    site.close()
    for hand in hands(assignment):
        name, typed = hand.enrolment.student.id, simulated_answers_file(problem_set, hand)
        [(exercise, answers)] = read_submission(typed, name).answers.items()
        body = {"variant": hand.enrolment.code, "exercise": exercise, "answers": answers}
        pupils[name] = Pupil(f"/a/{served.key}/check", tokens[name], body)
    return pupils


@contextmanager
def serving(folder: Path, options: argparse.Namespace) -> Iterator[tuple[int, int]]:
    """The server's process group and port."""
    command = [sys.executable, "-m", "byhand.grader", "serve", str(folder), "--port=0"]
    command += [f"--{n}={v}" for n in ("workers", "database") if (v := getattr(options, n))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as server:
        try:
            line = next(line for line in server.stdout or () if line.startswith(b"Listening"))
            yield server.pid, int(line.split(b":")[2].split(b".")[0])
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


def cpu_seconds(server: int) -> float:
    workers = Path(f"/proc/{server}/task/{server}/children").read_text().split()
    stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2] for pid in (server, *workers))
    ticks = sum(int(count) for stat in stats for count in stat.split()[11:13])
    return ticks / os.sysconf("SC_CLK_TCK")


async def keep_checking(pupil: Pupil, port: int, rounds: int, answered: Callable[[], None]) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        for _ in range(rounds):
            began = time.perf_counter()
            writer.write(pupil.next_request())
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            body = await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
            if not head.startswith(b"http/1.1 200") or not json.loads(body)["verdicts"]:
                raise RuntimeError(head.splitlines()[0])
            pupil.acknowledged = pupil.sent
            pupil.waits.append(time.perf_counter() - began)
            answered()
    finally:
        writer.close()


def load(
    pupils: dict[str, Pupil], port: int, rounds: int, answered: Callable[[], None] = lambda: None
) -> list[BaseException]:
    async def everyone() -> list[Any]:
        checking = (keep_checking(pupil, port, rounds, answered) for pupil in pupils.values())
        return await asyncio.gather(*checking, return_exceptions=True)

    return list(filter(None, asyncio.run(everyone())))


def measure(label: str, pupils: dict[str, Pupil], server: int, port: int, rounds: int) -> bool:
    for pupil in pupils.values():
        pupil.waits.clear()
    cpu, began = cpu_seconds(server), time.perf_counter()
    errors = load(pupils, port, rounds)
    seconds, cpu = time.perf_counter() - began, cpu_seconds(server) - cpu
    waits = [wait for pupil in pupils.values() for wait in pupil.waits]
    if not waits:
        raise errors[0]
    print(
        f"{label}: {len(waits)} checks, {len(waits) / seconds:.0f} a second, "
        f"{1000 * cpu / len(waits):.1f} ms of the server's CPU each; median wait "
        f"{statistics.median(waits):.2f} s, longest {max(waits):.2f} s; {len(errors)} errors"
    )
    for error in errors[:3]:
        print(f"  {error!r}")
    return not errors and len(waits) / seconds >= TARGET


def lost_in_a_kill(
    pupils: dict[str, Pupil], server: int, port: int, folder: Path, database: str | None
) -> int:
    countdown = itertools.count(2 * len(pupils), -1)

    def kill_in_time() -> None:
        if next(countdown) == 0:
            os.killpg(server, signal.SIGKILL)

    cut_off = len(load(pupils, port, 10, kill_in_time))
    held, lost = held_work(folder, database) or {}, 0
    for name, pupil in pupils.items():
        part = counted_part(pupil.body["answers"])
        typed = held[name].answers[pupil.body["exercise"]][part]
        lost += len(typed) - len(pupil.body["answers"][part]) < pupil.acknowledged
    print(f"kill -9 with {cut_off} students cut off: {lost} acknowledged answers lost")
    return lost


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    # With the other phases, more would pass the limit of 30 checks a minute for a student.
    parser.add_argument("--rounds", type=int, default=10, choices=range(1, 19), metavar="1..18")
    parser.add_argument("--exercise", default="cooks-distance")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--database")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "assignment"
        pupils = make_class(folder, options)
        with serving(folder, options) as (server, port):
            measure("Just started", pupils, server, port, 1)
            passed = measure("Sustained", pupils, server, port, options.rounds)
            lost = lost_in_a_kill(pupils, server, port, folder, options.database)
    return 0 if passed and not lost else 1


if __name__ == "__main__":
    sys.exit(main())
