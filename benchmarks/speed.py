"""Whole-process CPU time of byhand's commands, beside R/exams on the same homework.

usage: python benchmarks/speed.py [--peer FOLDER] [--large] [--repeats N]

FOLDER holds `homework/` and `large/` for R/exams, and a `run.R` that takes a function's name, a
number of sets and one of those folders. Without it, or without Rscript, only byhand is timed.
Needs Linux or macOS.
"""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

HOMEWORK = ("sums-of-squares", "f-ratio", "cooks-distance", "ridge", "pcr")
LARGE = """
title: A large data set
uses: [multiple]
by: software
given:
  x1: &column normals(2000, 50, 10, places=1)
  x2: *column
  x3: *column
  x4: *column
  x5: *column
  y: normal(20 + 0.8 * x1 - 0.5 * x2 + 0.3 * x3 + 0.2 * x4 - 0.4 * x5, 8, places=1)
text: '{{ file(x1, x2, x3, x4, x5, y) }}'
steps:
  x: {formula: 'columns(x1, x2, x3, x4, x5)', quiet: true}
  top_distance: max(cooks_d)
ask: [coefficients, r_squared, top_distance]
"""
R_FIT = "fit <- lm(y ~ ., read.csv(commandArgs(TRUE))); summary(fit); x <- influence.measures(fit)"
BYHAND = (sys.executable, "-m", "byhand.grader")


class Cost(NamedTuple):
    """CPU seconds include worker processes; `megabytes` is the largest single process."""

    cpu: float
    wall: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s CPU, {self.wall:.2f} s wall, {self.megabytes:.0f} MB"


def cost_of(*command: object) -> Cost:
    started = time.perf_counter()
    quiet: Any = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    process = subprocess.Popen(list(map(str, command)), **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"failed: {command}")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, kilobytes / 1024)


def _typed(value: Any, factor: float) -> Any:
    if isinstance(value, list):
        return [_typed(entry, factor) for entry in value]
    return value if isinstance(value, str) else f"{value * factor:.4g}"


def write_submissions(folder: Path, target: Path) -> None:
    """Simulated students who get 15% of parts wrong and leave 3% blank."""
    key = subprocess.run([*BYHAND, "key", folder, "--json"], capture_output=True, check=True)
    chance = Random(0)
    target.mkdir()
    for student, exercises in json.loads(key.stdout)["students"].items():
        lines = [f"student: {student}", "answers:"]
        for exercise, entry in exercises.items():
            lines.append(f"  {exercise}:")
            for name, part in entry["parts"].items():
                factor = chance.uniform(1.05, 1.5) if chance.random() < 0.15 else 1
                if chance.random() > 0.03:
                    lines.append(f"    {name}: {json.dumps(_typed(part['value'], factor))}")
        (target / f"{student}.yaml").write_text("\n".join(lines) + "\n", encoding="utf-8")


def write_data(path: Path, rows: int, predictors: int = 5) -> None:
    chance, lines = Random(0), [",".join([*(f"x{at}" for at in range(predictors)), "y"])]
    for _ in range(rows):
        x = [chance.gauss(50, 10) for _ in range(predictors)]
        lines.append(",".join(f"{value:.2f}" for value in (*x, sum(x) + chance.gauss(0, 20))))
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


class Bench:
    def __init__(self, scratch: Path, peer: Path | None, repeats: int) -> None:
        self.scratch, self.peer, self.repeats = scratch, peer, repeats
        self.folder = scratch / "out"
        # An installed copy has its bytecode, which a checkout may lack.
        for layer in ("solutions", "exercises", "grader"):
            compileall.compile_dir(Path(__file__).parents[1] / layer, quiet=1)
        # The exercises are copied out of the library, to be timed as an instructor's own files.
        for name in HOMEWORK:
            cost_of(*BYHAND, "new", scratch / name, "--from", name)
        files = ", ".join(f"{name}.yaml" for name in HOMEWORK)
        (scratch / "five.yaml").write_text(f"exercises: [{files}]", encoding="utf-8")
        (scratch / "large.yaml").write_text(LARGE, encoding="utf-8")

    def median(self, *command: object, fresh: bool = False, repeats: int = 0) -> Cost:
        costs = []
        for _ in range(repeats or self.repeats):
            if fresh:
                shutil.rmtree(self.folder, ignore_errors=True)
            costs.append(cost_of(*command))
        return sorted(costs)[len(costs) // 2]

    def generate(self, students: int, *options: str, repeats: int = 0, work: str = "five") -> Cost:
        arguments = (self.scratch / f"{work}.yaml", "--variants", students, "--out", self.folder)
        return self.median(*BYHAND, "generate", *arguments, *options, fresh=True, repeats=repeats)

    def against(self, job: str, cost: Cost, function: str, sets: int, *folder: str) -> None:
        line = f"{job}: {cost}"
        if self.peer:
            command = "Rscript", self.peer / "run.R", function, sets, *folder
            peer = self.median(*command, repeats=3 * self.repeats if sets == 1 else 1)
            line += f"; {function} {peer.cpu:.2f} s; {peer.cpu / cost.cpu:.3g} times faster"
        print(line, flush=True)

    def beside_the_peer(self) -> None:
        quiz = self.scratch / "five.yaml", "--variants", 300, "--out", self.scratch / "q.xml"
        self.against("generate 300", self.generate(300), "exams2html", 300)
        export = self.median(*BYHAND, "export", "moodle", *quiz)
        self.against("export moodle 300", export, "exams2moodle", 300)
        self.against("generate 100 with --pdf", self.generate(100, "--pdf"), "exams2pdf", 100)
        self.against("generate 1", self.generate(1, repeats=3 * self.repeats), "exams2html", 1)
        large = self.generate(100, work="large")
        self.against("generate 100 on large data", large, "exams2html", 100, "large")

    def check(self) -> None:
        self.generate(1, repeats=1)
        write_submissions(self.folder, answers := self.scratch / "one")
        sheet = self.folder / "students" / "v001" / "sheet.html"
        check = self.median(*BYHAND, "check", answers / "v001.yaml", "--sheet", sheet, repeats=9)
        bare = self.median(sys.executable, "-c", "import numpy, yaml, click", repeats=9)
        print(f"check: {check}\nimport numpy, yaml, click: {bare}", flush=True)

    def whole_class(self, students: int) -> None:
        print(f"generate {students}: {self.generate(students, repeats=1)}", flush=True)
        write_submissions(self.folder, answers := self.scratch / f"class{students}")
        print(f"grade {students}: {cost_of(*BYHAND, 'grade', self.folder, answers)}", flush=True)

    def solve(self, rows: int, predictors: int) -> None:
        write_data(path := self.scratch / "data.csv", rows, predictors)
        for options in ((), ("--json",)):
            cost = self.median(*BYHAND, "solve", path, "--response", "y", *options)
            print("solve", *options, f"{rows} by {predictors}: {cost}", flush=True)
        if self.peer:
            print(f"R's lm and influence.measures: {self.median('Rscript', '-e', R_FIT, path)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path)
    parser.add_argument("--large", action="store_true", help="add 10,000 students (2 GB of disk)")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        peer = options.peer if shutil.which("Rscript") else None
        bench = Bench(Path(scratch), peer, options.repeats)
        bench.beside_the_peer()
        bench.check()
        for students in (1000, 10_000) if options.large else (1000,):
            bench.whole_class(students)
        bench.solve(10_000, 5)
        bench.solve(1000, 20)


if __name__ == "__main__":
    main()
