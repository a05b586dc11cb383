"""A class whose exercises are simple enough for a test to work out the key."""

from zipfile import ZipFile

from byhand.exercises.store import open_assignment
from byhand.grader import grade
from byhand.grader.posted.class_page import post

from ..test_closing import SOLUTION, hence
from ..views import downloaded

EXERCISES = {
    "sum": """\
title: Sum
given: {a: 'integer(1000, 9000)', b: 'integer(100, 900)'}
text: Take {{ a }} and {{ b }}.
steps: {total: {formula: a + b, kind: count}, gap: {formula: a - b, kind: count}}
ask: [total, gap]
""",
    "twice": """\
title: Twice
given: {a: 'integer(1000, 9000)'}
text: Take {{ a }}.
steps: {double: {formula: 2 * a, kind: count}}
ask: [double]
""",
    "fixed": """\
title: Fixed
given: {x: [3, 5]}
text: Square each.
steps: {squares: {formula: x * x, kind: count}}
ask: [squares]
""",
    "essay": """\
title: Essay
given: {a: 'integer(1000, 9000)'}
text: Take {{ a }}.
ask:
  - say: {manual: "It is {{ a }}.", points: 3}
""",
    "facts": """\
title: Facts
given: {a: 'integer(1000, 9000)'}
text: Take {{ a }}.
steps:
  next: {formula: a + 1, kind: count}
  sign: {options: [{text: positive, when: true}, negative]}
ask:
  - next
  - sign
  - why: {manual: It is above zero., points: 2}
  - how: {manual: "Add 1 to {{ a }}.", points: 0}
""",
}


class Course:
    """Changes the set with `byhand generate`, and works out right answers from the givens."""

    def __init__(self, room, byhand, write):
        self.room, self.byhand, self.write, self.folder = room, byhand, write, room.folder
        for name, text in EXERCISES.items():
            write(f"{name}.yaml", text)
        write("class.csv", "id\ns1\ns2\n")
        self.due = f"due: {hence(hours=1)}\n"
        self.solved = self.due + "solutions: after_due\n"

    def generate(self, more, *options):
        files = ", ".join(f"{name}.yaml" for name in self.names)
        self.write("hw1.yaml", f"title: Homework\nexercises: [{files}]\n{more}")
        return self.byhand(
            "generate", "hw1.yaml", "--roster", "class.csv", "--out", "hw1", *options
        )

    def start(self, more, *options, names=("sum", "twice"), served=True):
        self.names = names
        assert self.generate(more, *options).status == 0
        return self.room.start() if served else None

    def enrolment(self, name="s1"):
        return open_assignment(self.folder).students[name]

    def key(self, name="s1"):
        formulas = {
            "sum": lambda a, b: {"total": str(int(a) + int(b)), "gap": str(int(a) - int(b))},
            "twice": lambda a: {"double": str(2 * int(a))},
            "fixed": lambda x: {"squares": ["9", "25"]},
            "essay": lambda a: {"say": f"It is {a}."},
            "facts": lambda a: {"next": str(int(a) + 1), "sign": "positive"},
        }
        return {e: formulas[e](**own.given) for e, own in self.enrolment(name).variants.items()}

    def type(self, answers, name="s1"):
        student = self.room.student(name)
        for exercise, parts in answers.items():
            student.save(exercise, **parts)
        return student

    def send(self, answers, file="a"):
        self.write(f"in/{file}.yaml", f"student: s1\nanswers: {answers}")
        return grade(self.folder, self.room.root / "in")

    def read_solutions(self, name="s1"):
        assert SOLUTION in self.room.student(name).sheet()["html"]
        return self.key(name)

    def score(self, name="s1"):
        shown, graded = downloaded(self.room.instructor())[name], grade(self.folder)
        assert not graded.attention
        assert graded.standings[name].score == (float(shown) if shown else None)
        return graded.standings[name].score

    def solutions_given(self):
        """To whom, by `handback`. The posted page has as many."""
        run = self.byhand("handback", "hw1", "--out", "back.zip", "--solutions")
        if "nobody has final marks" in " ".join(run.err.split()):
            return []
        with ZipFile("back.zip") as archive:
            pages = {name[:2]: archive.read(name).decode() for name in archive.namelist()}
        solved = sorted(name for name, page in pages.items() if SOLUTION in page)
        assert post(self.folder, feedback=True, solutions=True).with_solutions == len(solved)
        return solved


def only(key, *names):
    return {e: {p: a for p, a in own.items() if p in names} for e, own in key.items()}


def next_week():
    return f"due: {hence(days=7)}\nsolutions: after_due\n"
