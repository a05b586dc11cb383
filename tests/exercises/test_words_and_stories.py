"""Words among the values: stories, groups, hidden givens, and values in any wording."""

import base64
import re
import zlib
from textwrap import dedent

import pytest
from byhand.exercises import Student, issue, key_json, load_set
from byhand.exercises.present.plaintext import plain
from byhand.exercises.present.problem import Presenter
from byhand.exercises.variants.attempt import attempt
from byhand.solutions.errors import ByhandError
from byhand.solutions.worked.notation import Math, indexed

STORIES = """
title: Stories
stories:
  - {thing: rent, unit: euros, typical: 800, kinds: [Flat, House]}
  - {thing: yield, unit: kg, typical: 40, kinds: [Clay, Loam]}
given:
  y: {formula: 'typical + integers(4, 1, 9)', label: '{{ capital(thing) }}'}
  g: repeat(kinds, 2)
text: The {{ thing }} is in {{ unit }}. {{ table(g, y) }}
steps:
  means:
    formula: group_means(y, g)
    rows: '{{ kinds }}'
    label: Mean {{ thing }}
    hint: Use {{ unit }}.
ask: [means]
"""


def problem_of(student):
    given = student.assignment.students["s1"].variants[student.exercise.id].given
    return Presenter(student.exercise, [given]).problem(0)


def test_a_storys_words_and_numbers_go_together(write):
    people = [Student(f"s{number}") for number in range(30)]
    assignment = issue(load_set(write("work.yaml", STORIES)), people, secret="test").assignment
    [exercise], seen = assignment.problem_set.exercises, set()
    for given in assignment.issued(exercise).values():
        problem = Presenter(exercise, [given]).problem(0)
        [question], said = problem.questions, plain(problem.statement[0]).strip()
        rows = tuple(map(plain, question.rows))
        seen.add((said, plain(question.label), question.hint, rows, float(given["y"][0]) > 100))
    assert seen == {
        ("The rent is in euros.", "Mean rent", "Use euros.", ("Flat", "House"), True),
        ("The yield is in kg.", "Mean yield", "Use kg.", ("Clay", "Loam"), False),
    }
    given = key_json(assignment)["students"]["s0"]["work"]["given"]
    assert given["g"] in (["Flat", "Flat", "House", "House"], ["Clay", "Clay", "Loam", "Loam"])


def test_a_set_fixes_words_as_plain_yaml(write, issued):
    write("own.yaml", STORIES)
    student = issued("exercises: [{use: own.yaml, given: {y: [1, 3, 10, 20], g: [a, a, b, b]}}]")
    assert student.verdicts(means=["2", "15"]) == ["correct"]


def test_stories_need_the_same_names(write):
    with pytest.raises(ByhandError, match="only some have 'unit'"):
        load_set(write("work.yaml", STORIES.replace("unit: kg, ", "")))


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("$y = {{ a }} + {{ b }} x$", "y=3.1−1.5x"),
        ("${{ a }} - {{ b }}$", "3.1+1.5"),
        ("${{ b }}^2$", "(−1.5)^2"),
        (r"${{ a }} \times {{ b }}$", "3.1×(−1.5)"),
        ("$b = {{ b }}$", "b=−1.5"),
    ],
)
def test_signs_and_brackets(issued, text, printed):
    student = issued(
        f"title: T\ngiven: {{a: 3.1, b: -1.5}}\ntext: '{text}'\nsteps: {{s: a * b}}\nask: [s]"
    )
    shown = plain(problem_of(student).statement[0])
    assert shown.replace(" ", "").replace("-", "−") == printed


HIDDEN = """
title: A hidden draw
given:
  secret_bend: {formula: 'choice(0, 77.125)', show: false}
  x: {formula: 'normals(30, 0, 1)', show: false}
  y: {formula: 'round(x + secret_bend * x^2, 2)', show: false}
  a: integer(11, 99)
text: Halve {{ a }}. {{ plot(cloud) }}
plots:
  cloud: {kind: scatter, x: x, y: y, alt: Thirty points.}
steps:
  half: a / 2
  shape:
    options: [{text: Straight, when: secret_bend == 0}, {text: Bent, when: secret_bend > 0}]
ask: [half, shape]
"""


def test_a_hidden_draw_is_nowhere_in_a_sheet(byhand, write):
    write("work.yaml", HIDDEN)
    assert byhand("generate", "work.yaml", "--variants", 6, "--out", "out").status == 0
    for path in write("x", "").parent.glob("out/students/*/*"):
        text = path.read_text(encoding="utf-8")
        for packed in re.findall(r'(?<=")eJ[A-Za-z0-9+/]{40,}=*(?=")', text):
            text += zlib.decompress(base64.b64decode(packed)).decode()
        assert "secret_bend" not in text
        assert "77.125" not in text
        assert '<table class="numbers"' not in text


def test_a_data_file_may_have_words_and_unused_gaps(write, issued):
    write("homes.csv", "town,rent,note\nAby,500,\nAby,700,new\nBo,900,\nBo,,old\nBo,1000,\n")
    student = issued(
        "title: T\ndata: homes.csv\ngiven: {g: town, y: rent}\n"
        "steps: {means: 'group_means(y, g)'}\nask: [means]"
    )
    assert student.key()["given"]["y"] == [500, 700, 900, 1000]
    assert student.verdicts(means=["600", "950"]) == ["correct"]
    assert any("left out" in warning for warning in student.issued.warnings)


@pytest.mark.parametrize("text", ["None of the above", "Something else, last: true"])
def test_an_option_stays_last(write, text):
    work = (
        "title: T\ngiven: {a: 'integer(1, 99)'}\nask: [way]\nsteps: {way: {options: "
        f"[{{text: Rises, when: true}}, {{text: {text}}}, {{text: Falls}}, {{text: Is flat}}]}}}}"
    )
    [exercise] = load_set(write("work.yaml", work)).exercises
    presenter = Presenter(exercise, [{"a": str(a)} for a in range(30)])
    orders = {presenter.problem(row).questions[0].options for row in range(30)}
    assert len(orders) > 3
    assert {order[-1] for order in orders} == {text.partition(",")[0]}


def stories_in(write, entries, exercise):
    people = [Student(f"s{number}") for number in range(12)]
    work = load_set(write("work.yaml", f"exercises: {entries}"))
    students = key_json(issue(work, people, secret="test").assignment)["students"].values()
    return [own[exercise]["given"]["story"] for own in students]


def test_a_sets_own_text_goes_with_the_first_story(write):
    write("own.yaml", STORIES)
    assert set(stories_in(write, "[{use: own.yaml, text: Rents.}]", "own")) == {1}
    assert set(stories_in(write, "[{use: own.yaml, text: 'The {{ thing }}.'}]", "own")) == {1, 2}


def test_shared_data_bring_their_story_if_there_are_as_many(write):
    write("own.yaml", STORIES)
    write("short.yaml", re.sub(".*thing: yield.*", "", STORIES))
    entries = "[own, {use: own.yaml, id: again, data: own}, {use: short.yaml, data: own}]"
    assert stories_in(write, entries, "again") == stories_in(write, entries, "own")
    assert set(stories_in(write, entries, "short")) == {1}


def test_a_solution_does_not_reason_from_a_hidden_draw(byhand, write):
    shown = byhand("practice", write("work.yaml", HIDDEN), input="").out
    assert "Worked solution" in shown
    assert "secret" not in shown


def test_an_interval_is_worked_with_plus_or_minus(byhand, write):
    work = (
        "title: T\ngiven: {m: 10, t: 2, s: 1.5}\nsteps: {ends: 'm + [-1, 1] * t * s'}\nask: [ends]"
    )
    shown = byhand("practice", write("work.yaml", work), input="").out
    assert "ends = m ± t * s = 10 ± 2 * 1.5 = 10 ± 3 = (7, 13)" in shown


def test_a_plot_takes_its_names_from_a_list(issued):
    box = "{kind: box, y: y, group: 'repeat([1, 2], 2)', names: '{{ kinds }}', alt: Two boxes.}"
    problem = problem_of(issued(f"{STORIES}plots: {{boxes: {box}}}"))
    assert problem.statement[-1].panels[0].names in (["Flat", "House"], ["Clay", "Loam"])


DOSES = """
title: T
uses: [one-way]
given: {group: 'repeat(["Low", "Medium", "High"], 2)', y: [1, 3, 5, 7, 10, 14]}
ask: [means]
"""


def test_boxes_by_group_are_named_after_their_groups(issued):
    student = issued(DOSES)
    [question] = problem_of(student).questions
    key = dict(
        zip(map(plain, question.rows), student.key()["parts"]["means"]["value"], strict=True)
    )
    assert key == {"Low": 2, "Medium": 6, "High": 12}


def test_rows_that_would_mislabel_the_groups_are_refused(byhand, write):
    work = write("work.yaml", DOSES + "steps: {means: {rows: [Low, Medium, High]}}")
    run = byhand("generate", work, "--variants", 1, "--out", "out")
    assert run.status == 2
    assert "in the order High, Low and Medium" in run.err


def test_a_given_that_an_option_prints_is_not_printed_again(issued):
    options = "[{text: 'Above {{ bar }}', when: true}, {text: Below}]"
    work = f"title: T\ngiven: {{bar: 11.4}}\nsteps: {{f: {{options: {options}}}}}\nask: [f]"
    assert problem_of(issued(work)).statement == []


def test_asking_for_a_p_value_keeps_strong_effects(write):
    work = (
        "title: T\ngiven: {t: 'decimal(1, 5)'}\nask: [p]\n"
        "steps: {p: {formula: '2 * t_tail(t, 30)', "
        "mistakes: [{formula: p / 2, say: That is one tail.}]}}"
    )
    people = [Student(f"s{number}") for number in range(100)]
    assignment = issue(load_set(write("work.yaml", work)), people, secret="test").assignment
    drawn = assignment.issued(assignment.problem_set.exercises[0]).values()
    # By a table, p is below .001 beyond 3.646, which is a third of the range.
    assert sum(float(given["t"]) > 3.646 for given in drawn) > 20


def test_a_solution_shows_the_side_of_an_or_that_holds(byhand, write):
    options = "[{text: Outside, when: a < 2 or a > 7}, {text: Inside, when: 2 <= a <= 7}]"
    work = f"title: T\ngiven: {{a: 9}}\nsteps: {{w: {{options: {options}}}}}\nask: [w]"
    shown = byhand("practice", write("work.yaml", work), input="").out
    assert "9 > 7" in shown
    assert "9 < 2" not in shown


def test_a_setting_may_have_a_capital(issued):
    work = "title: T\nask: [t]\nsteps: {t: {tick: All, options: [{text: A, when: true}, B]}}"
    assert issued(work).key()["parts"]["t"]["value"] == ["A"]


@pytest.mark.parametrize(("symbol", "first"), [("h_i", "h_{1}"), ("d_2", "(d_2)_{1}")])
def test_a_cases_number_takes_the_place_of_its_index(symbol, first):
    assert indexed(Math(symbol, "h"), Math("1", "1")).latex == first


def test_a_worked_table_names_its_rows_as_the_boxes_do(write):
    text = """
    title: Groups
    given: {g: "['Rye', 'Oat', 'Rye', 'Hay', 'Oat', 'Hay', 'Pea']", y: '[1, 2, 3, 4, 6, 8, 5]'}
    text: '{{ table(g, y) }}'
    steps: {totals: 'group_sums(y, g)', means: 'totals / group_sizes(g)'}
    ask: [means]
    """
    [exercise] = load_set(write("groups.yaml", dedent(text))).exercises
    [given] = attempt(exercise, [""])
    table = Presenter(exercise, [given]).solution(0).steps[-1].table
    named = [(row[0], row[-1]) for row in table.rows]
    assert named == [("1: Hay", "6"), ("2: Oat", "4"), ("3: Pea", "5"), ("4: Rye", "2")]
