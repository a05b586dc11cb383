"""Fuzzes byhand's parsers with atheris. Every input must give a result or a `ByhandError`.

usage: python benchmarks/fuzz.py TARGET CORPUS_FOLDER [libFuzzer options]

TARGET is formulas, answers, yaml, rosters, tables, catalogues, answer_tables or decisions.
A run lasts ten minutes, under the caps in `LIMITS`; an option of the same name replaces one.
"""

import sys
import tempfile
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import atheris
import numpy as np

with atheris.instrument_imports(include=["byhand"]):
    from byhand.exercises import Student, issue, library, load_set
    from byhand.exercises.io.datasets import read_used_columns
    from byhand.exercises.io.files import decode
    from byhand.exercises.load.library import packaged_text
    from byhand.exercises.load.translated import catalogue_path
    from byhand.exercises.present.problem import Presenter
    from byhand.exercises.variants.calibration import calibrated, sample
    from byhand.grader import Script, mark, read_roster
    from byhand.grader.classwork.decisions.file import rows_of
    from byhand.grader.classwork.decisions.parse import Placed, Rulings
    from byhand.grader.classwork.submissions.answer_tables import table_submissions
    from byhand.grader.classwork.submissions.examine import Examiner
    from byhand.grader.reading import align, read_cells, read_submission
    from byhand.grader.reading.formulas import read_formula_answer
    from byhand.solutions import ByhandError
    from byhand.solutions.exact.key import EXACT
    from byhand.solutions.language.budget import Budget
    from byhand.solutions.language.equivalence import equivalent, points_for
    from byhand.solutions.language.evaluate import compute
    from byhand.solutions.language.functions import check_calls
    from byhand.solutions.language.syntax import parse
    from byhand.solutions.rounding.arithmetic import Rounded, Rounding
    from byhand.solutions.steps.formula_sheets import sheet_names, sheet_steps

# Under atheris, the process grows by some kilobytes for each formula, though not without it.
LIMITS = [
    "-max_total_time=600",
    "-rss_limit_mb=4000",
    "-malloc_limit_mb=500",
    "-timeout=60",
    "-max_len=3000",
]
# Drawing and screening cost hundreds of times what loading does.
DRAW_ONE_IN = 100

SCRATCH = Path(tempfile.mkdtemp())
[PCR] = load_set("pcr").exercises
PCR_DATA = {"r_xx": [["1", "0.8"], ["0.8", "1"]], "r_xy": ["0.7", "0.5"]}
VIF = "1/(1 - r^2)"
SETS = [
    "title: T\nanswers: {decimals: 2}\ncredit: {mistake: 25%}\nself_check: no\nexercises: [pcr]\n",
    "exercises:\n- {use: f-ratio, given: {n: 20}, ask: [f_ratio], points: {f_ratio: 2}}\n",
    "exercises:\n- hat-values\n- pick: 1\n  from: [{use: hat-values, id: b, data: hat-values}]\n",
    "due: 2030-03-01 5:00 PM +01:00\nextensions: {s1: 2030-03-02 09:00Z}\nchecks: 3\n"
    "solutions: after_due\nexercises: [pcr]\n",
    "due: 2030-03-01\ntime_zone: America/Chicago\nexercises: [pcr]\n",
    "language: de\nnotation: kutner\nexercises: [f-ratio]\n",
    "language: es-MX\nnotation: {like: fox, symbols: {k: p}, terms: {hat value: leverage}}\n"
    "exercises: [hat-values]\n",
]
TABLE = 'x,kind,y (kg)\n1,A,2.5\n2,"B, b",NA\n4,A,1e1\n7,C,3\n'
EXERCISE = """title: Weights
notation: byhand
data: table.csv
stories: [{thing: yield, size: 2}, {thing: time, size: 3}]
given: {a: 'size * integer(2, 90) + sum(x)', group: kind}
text: The {{ thing }} is {{ a }}.
steps:
  half: {formula: a / 2, also: [a / 3]}
  name: {word: [spread, unequal variance], mistakes: [{word: bias, say: Not that.}]}
  which: {tick: all, options: [{text: Big, when: a > 50}, {text: A, when: true}, {text: B}]}
ask: [half, name, which]
"""
CATALOGUE = r"""msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\nPlural-Forms: nplurals=2; plural=n != 1;\n"

#, python-brace-format
msgid "The {{ thing }} is {{ a }}."
msgstr "{{ thing }}: {{ a }}"

#: own.yaml:4
msgctxt "own"
msgid "yield"
msgstr "Ertrag"

msgid "Due: {time}"
msgstr "Bis {time}"

msgid "{count} point"
msgid_plural "{count} points"
msgstr[0] "ein Punkt"
msgstr[1] "{count} Punkte"
"""


def formulas(data: bytes) -> None:
    check_calls(tree := parse(data.decode("utf-8", "replace")))
    for unit in (EXACT, Rounded(Rounding(3), np.ones(1))):
        matrix = compute(parse("[[1, 0.5], [0.5, 1]]"), {}.__getitem__, unit)
        values = [unit.number("0.3"), matrix.total(), matrix]
        with Budget(1e6, "fuzz"):
            compute(tree, lambda name, values=values: values[len(name) % 3], unit).floats()


def answers(data: bytes) -> None:
    text = decode(data, "fuzz")
    for shape in ((), (3,), (2, 2)):
        read_cells(text, shape)
    with suppress(ByhandError):
        for tree in read_formula_answer(text, ("r",)):
            equivalent(tree, parse(VIF), points_for(VIF, ("r",)))
    aligned, _ = align(read_submission(text, "fuzz"), {"pcr": PCR.asked})
    if aligned:
        mark([PCR], [Script({"pcr": PCR_DATA}, aligned)])[0].as_json()


def yaml(data: bytes) -> None:
    (SCRATCH / "input.yaml").write_bytes(data)
    load_and_draw("input.yaml", data)


def tables(data: bytes) -> None:
    (SCRATCH / "table.csv").write_bytes(data)
    read_used_columns(SCRATCH / "table.csv", ("x", "kind", "y_kg"))
    load_and_draw("own.yaml", data)


def catalogues(data: bytes) -> None:
    catalogue_path(SCRATCH, "de").write_bytes(data)
    load_and_draw("german.yaml", data)


def load_and_draw(name: str, data: bytes) -> None:
    exercise = load_set(SCRATCH / name).exercises[0]
    # The input's own bytes decide, so that a saved crash happens again.
    if zlib.crc32(data) % DRAW_ONE_IN == 0:
        variants = sample(exercise)
        presenter = Presenter(calibrated(exercise, variants), variants[:1])
        presenter.problem(0)
        presenter.solution(0)


def rosters(data: bytes) -> None:
    (SCRATCH / "roster.csv").write_bytes(data)
    read_roster(SCRATCH / "roster.csv")


@cache
def examiner() -> Examiner:
    (path := SCRATCH / "due.yaml").write_text("due: 2030-03-01 17:00Z\nexercises: [pcr]", "utf-8")
    return Examiner(issue(load_set(path), [Student("s1"), Student("002")], secret="s").assignment)


def answer_tables(data: bytes) -> None:
    own = examiner()
    own.known.clear()
    for received in table_submissions(data, "fuzz", own.assignment, own.directory):
        own.examine(received)


def decisions(data: bytes) -> None:
    lines = [Placed(row.place, row.line) for row in rows_of(data)]
    Rulings(lines, examiner().assignment, examiner().directory, ["f1"])


def seeds(target: str) -> list[str]:
    steps = [step for name in sheet_names() for step in sheet_steps(name).values()]
    return {
        "formulas": list({route for step in steps for route in step.routes}),
        "answers": [
            "student: s1\nanswers:\n  pcr:\n    eigenvalues: [1.8, 0,2]\n    pcr: (1, 1)/3\n",
            "F(1, 3) = 2(1 - 0.2)e-3 %",
            "1 1/2; sqrt(2)/2; p < .001",
        ],
        "yaml": [*SETS, EXERCISE, *(packaged_text(name) or "" for name in library())],
        "tables": [TABLE, TABLE.replace(",", ";").replace(".", ","), TABLE.replace(",", "\t")],
        "catalogues": [CATALOGUE],
        "answer_tables": [
            "Timestamp,id,eigenvalues[1],pcr/pcr\n2030/03/01 5:08:44 PM GMT+1,s1,1.8,1 2\n",
            "id;variant;pcr points;points\n2;;1,5;2\n",
        ],
        "decisions": [
            "student,part,decision,reason,item\ns1,pcr/pcr,0.5,r,\n2,,deduct 10%,r,\n"
            "s1,,use,,f1\n2,,join s1,,\ns1,,keep 2,,\n"
        ],
        "rosters": [
            "id,name,email\n00123,A B,a@example.edu\n",
            'Student;ID;SIS Login ID;Section\n  Points Possible;;;\n"B, A";7;ab;1\n',
        ],
    }[target]


def main() -> None:
    target, corpus = sys.argv[1], Path(sys.argv[2])
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(seeds(target)):
        (corpus / f"seed{number}").write_text(seed, encoding="utf-8")
    (SCRATCH / "table.csv").write_text(TABLE, encoding="utf-8")
    (SCRATCH / "own.yaml").write_text(EXERCISE, encoding="utf-8")
    (SCRATCH / "german.yaml").write_text("language: de\nexercises: [own.yaml]\n", encoding="utf-8")
    catalogue_path(SCRATCH, "de").write_text(CATALOGUE, encoding="utf-8")
    # A fault in these files would stop every input at the same place.
    load_set(SCRATCH / "german.yaml")
    readers = formulas, answers, yaml, rosters, tables, catalogues, answer_tables, decisions
    read = {reader.__name__: reader for reader in readers}[target]

    def try_one(data: bytes) -> None:
        with suppress(ByhandError):
            read(data)

    atheris.Setup([sys.argv[0], *LIMITS, *sys.argv[2:]], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
