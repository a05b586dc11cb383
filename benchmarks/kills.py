"""Kill `generate` and `grade` at random moments, and check that nothing issued or marked is lost.

Run as `python benchmarks/kills.py [KILLS]`. Each trial starts from a marked class, then either
adds late students or marks an appeal. Most of a short run is start-up, so the kill comes at a
random time after the command first touches the folder.
"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from byhand.exercises.handouts.hands import hands
from byhand.exercises.store import open_assignment
from byhand.grader.classwork.ledger import Ledger
from byhand.grader.classwork.ledger_file import open_ledger
from byhand.grader.demo_students import simulated_answers_file

EARLY, EVERYONE = 8, 16
# These hold the time of day.
_DATED = ("ledger.json", "changes.csv")


def start(*arguments: object) -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-m", "byhand.grader", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL)


def run(*arguments: object) -> None:
    if start(*arguments).wait():
        raise SystemExit(f"failed: byhand {' '.join(map(str, arguments))}")


def contents(folder: Path) -> dict[Path, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.name[0] != ".")
    return {p.relative_to(folder): p.read_bytes() for p in files if p.name not in _DATED}


def ledger_of(folder: Path) -> Ledger:
    return open_ledger(folder, open_assignment(folder))


def first_write(process: "subprocess.Popen[bytes]", folder: Path, untouched: int) -> None:
    while process.poll() is None and (folder / "instructor").stat().st_mtime_ns == untouched:
        time.sleep(0.001)


def prepare(work: Path) -> dict[str, list[object]]:
    """A marked class in `work/base`, and the commands to interrupt on a copy in `work/trial`."""
    for count in (EARLY, EVERYONE):
        (work / f"{count}.csv").write_text("id\n" + "".join(f"s{n}\n" for n in range(count)))
    generate = ["generate", "sums-of-squares", "--secret", "kills", "--roster"]
    run(*generate, work / f"{EARLY}.csv", "--out", work / "base")
    assignment = open_assignment(work / "base")
    for name in ("first", "appeals"):
        (work / name).mkdir()
    for hand in hands(assignment):
        text, name = simulated_answers_file(assignment.problem_set, hand), hand.enrolment.student.id
        (work / "appeals" / f"{name}.yaml").write_text(text, encoding="utf-8")
        fewer = "".join(text.splitlines(keepends=True)[:-3])
        (work / "first" / f"{name}.yaml").write_text(fewer, encoding="utf-8")
    run("grade", work / "base", work / "first")
    return {
        "generate": [*generate, work / f"{EVERYONE}.csv", "--out", work / "trial"],
        "grade": ["grade", work / "trial", work / "appeals"],
    }


def attempt(work: Path, command: list[object], delay: float | None) -> tuple[bool, float]:
    """Run on a fresh copy: whether it was killed, and how long it ran after its first write."""
    trial = work / "trial"
    shutil.rmtree(trial, ignore_errors=True)
    shutil.copytree(work / "base", trial)
    untouched = (trial / "instructor").stat().st_mtime_ns
    process = start(*command)
    first_write(process, trial, untouched)
    began = time.monotonic()
    try:
        process.wait(delay)
    except subprocess.TimeoutExpired:
        process.kill()
    return process.wait() != 0, time.monotonic() - began


def main(kills: int) -> None:
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        commands, base, trial = prepare(work), work / "base", work / "trial"
        before, issued, marked = contents(base), open_assignment(base), ledger_of(base)
        for label, command in commands.items():
            _, span = attempt(work, command, None)
            after, remarked = contents(trial), ledger_of(trial)
            done = midway = 0
            while done < kills // len(commands):
                killed, took = attempt(work, command, chance.uniform(0, span))
                if not killed:
                    span = took
                    continue
                left = contents(trial)
                assert issued.students.items() <= open_assignment(trial).students.items()
                assert ledger_of(trial).standings in (marked.standings, remarked.standings)
                assert marked.received.keys() <= ledger_of(trial).received.keys()
                assert before.keys() <= left.keys()
                assert all(data in (before.get(p), after.get(p)) for p, data in left.items())
                run(*command)
                assert contents(trial) == after
                done, midway = done + 1, midway + (left not in (before, after))
            print(f"{label}: {done} kills, {midway} with only some files written; nothing lost")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
