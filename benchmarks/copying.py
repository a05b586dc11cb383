"""How many copiers the report finds in simulated classes, and how many honest students it names.

    python benchmarks/copying.py [--students 1000] [--copiers 20] [--seeds 3] [SET...]

A SET is a built-in set, or built-in exercises joined by `+`. The exit status is 1 if an honest
student is named, or if fewer than 95% of the copiers of `core` are.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from byhand.exercises import Student, issue, load_set
from byhand.exercises.handouts import hands
from byhand.exercises.records import Assignment, Given, ProblemSet
from byhand.grader import mark_class
from byhand.grader.classwork.copying import resemblances
from byhand.grader.marking import Answers
from byhand.grader.reading import Raw, read_submission
from byhand.grader.simulation import simulated_answers_file
from byhand.solutions.errors import ByhandError
from msgspec.structs import replace

SETS = ("core", "f-ratio+adjusted-r-squared", "sums-of-squares", "ridge", "adjusted-r-squared")


def _set_of(names: str) -> ProblemSet:
    if "+" not in names:
        return load_set(names)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "short.yaml"
        path.write_text(f"title: Short\nexercises: {names.split('+')}\n", encoding="utf-8")
        return load_set(path)


def _misread(given: Given, chance: Random) -> Given:
    """The data with the last digit of one number copied wrongly."""

    def slip(value: object) -> object:
        if isinstance(value, list | tuple):
            at = chance.randrange(len(value))
            return type(value)([*value[:at], slip(value[at]), *value[at + 1 :]])
        text = str(value)
        return text[:-1] + chance.choice([digit for digit in "123456789" if digit != text[-1]])

    name = chance.choice(list(given))
    return {**given, name: slip(given[name])}


def _worked(assignment: Assignment, names: list[str]) -> dict[str, Answers]:
    """The demo's students, who round, slip, make known mistakes and carry them on."""
    files = (simulated_answers_file(assignment.problem_set, h) for h in hands(assignment, names))
    return {
        name: read_submission(text, "").answers for name, text in zip(names, files, strict=True)
    }


def _worked_from_misread_data(assignment: Assignment, name: str, chance: Random) -> Answers:
    own = assignment.students[name]
    while True:
        variants = {e: replace(v, given=_misread(v.given, chance)) for e, v in own.variants.items()}
        misread = replace(assignment, students={name: replace(own, variants=variants)})
        try:
            return _worked(misread, [name])[name]
        except ByhandError:
            # Some misreadings, such as a case that is not in the table, cannot be worked at all.
            continue


def _retyped(answers: Answers, change: Callable[[float], str]) -> Answers:
    def visit(raw: Raw) -> Raw:
        if isinstance(raw, list):
            return list(map(visit, raw))
        try:
            return change(float(raw))
        except ValueError:
            return raw

    return {e: {name: visit(raw) for name, raw in parts.items()} for e, parts in answers.items()}


def simulated_class(
    problem_set: ProblemSet, size: int, copiers: int, seed: int
) -> tuple[Assignment, dict[str, Answers], dict[str, str]]:
    """The assignment, what was handed in, and each copier's source.

    Of the honest, a tenth misread their data, a tenth get every number wrong by up to 30%, and
    one in twenty types 1 everywhere. Half the copiers round what they copy to three figures, and
    a quarter copy from someone who hands nothing in.
    """
    chance, names = Random(seed), [f"s{number:05}" for number in range(size)]
    assignment = issue(problem_set, list(map(Student, names)), secret=f"seed {seed}").assignment
    answers = _worked(assignment, names)
    chance.shuffle(names)
    sources = dict(zip(names[:copiers], names[copiers:], strict=False))
    for at, (copier, source) in enumerate(sources.items()):
        copy = answers.pop(source) if at % 4 == 3 else answers[source]
        answers[copier] = _retyped(copy, "{:.3g}".format) if at % 2 else copy
    for at, name in enumerate(names[2 * copiers :]):
        if at % 10 == 0:
            answers[name] = _worked_from_misread_data(assignment, name, chance)
        elif at % 10 == 1:
            answers[name] = _retyped(answers[name], lambda x: f"{x * chance.uniform(0.7, 1.3):.3g}")
        elif at % 20 == 2:
            answers[name] = _retyped(answers[name], lambda x: "1")
    return assignment, answers, sources


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--copiers", type=int, default=20)
    parser.add_argument("--seeds", type=int, default=3)
    options, failed = parser.parse_args(), False
    print(f"{'set':28} seed  copiers named  right source  honest named  ms a student")
    for name in options.sets:
        for seed in range(options.seeds):
            assignment, answers, sources = simulated_class(
                _set_of(name), options.students, options.copiers, seed
            )
            marks, start = mark_class(assignment, answers), time.process_time()
            named = {found.student: found.classmate for found in resemblances(assignment, marks)}
            each = 1000 * (time.process_time() - start) / options.students
            caught, honest = len(named.keys() & sources), len(named.keys() - sources)
            right = len(named.items() & sources.items())
            print(f"{name:28} {seed:4} {caught:14} {right:13} {honest:13} {each:13.2f}", flush=True)
            failed |= honest > 0 or (name == "core" and caught < 0.95 * options.copiers)
    return int(failed)


if __name__ == "__main__":
    raise SystemExit(main())
