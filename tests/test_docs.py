"""The manual: its examples run, and its references leave nothing out.

`make update` rewrites the tables that are made from the sheets and the library.
"""

import json
import os
import re
import runpy
import shlex
import zipfile
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
import yaml
from byhand.exercises import load_set
from byhand.exercises.load import parts
from byhand.exercises.load import problem_set as loading
from byhand.exercises.load import recipe as recipes
from byhand.exercises.load.catalogue import catalogue
from byhand.exercises.load.library import packaged_text, ready_made_sets
from byhand.exercises.plots.declaration import PLOT_KINDS
from byhand.exercises.present import questions
from byhand.exercises.present.plaintext import plain
from byhand.exercises.variants.random_functions import RANDOM_FUNCTIONS, RECIPE_FUNCTIONS
from byhand.grader.authoring.findings import Kind
from byhand.grader.authoring.json_schema import json_schema
from byhand.grader.authoring.lint import lint
from byhand.grader.authoring.origins import entries, origin_of
from byhand.solutions.errors import ByhandError
from byhand.solutions.exact.key import Key
from byhand.solutions.language import evaluate, lists, matrices, syntax
from byhand.solutions.steps import graph
from byhand.solutions.steps import step as steps
from byhand.solutions.steps.formula_sheets import sheet_names, sheet_steps
from byhand.solutions.yamlfile import parser as documents

ROOT = Path(__file__).parents[1]
GENERATED = re.compile(r"(?<=<!-- generated -->\n).*?(?=<!-- end -->)", re.DOTALL)


def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def table_rows(page):
    lines = GENERATED.sub("", read(page)).splitlines()
    return [[c.strip() for c in line.split("|")[1:-1]] for line in lines if line.startswith("| ")]


def fenced_blocks(page):
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)
    assert blocks
    return blocks


def commands(block):
    """Each command of a console block, and a pattern for its output, in which ... is any lines."""
    for example in re.split(r"^\$ byhand ", block, flags=re.MULTILINE)[1:]:
        call, _, shown = example.partition("\n")
        yield shlex.split(call), ".*".join(map(re.escape, shown.split("...\n")))


@pytest.mark.parametrize(
    "page",
    [
        "tutorial.md",
        "exercise-files.md",
        "library.md",
        "guide.md",
        "solve.md",
        "api.md",
        "plots.md",
    ],
)
def test_examples_run_in_order(page, byhand, write):
    if page == "guide.md":
        # The guide's reader downloads this from their LMS.
        with zipfile.ZipFile("submissions.zip", "w") as download:
            download.writestr("hw1-s001.yaml", "answers:\n  f-ratio:\n    df_model: 3\n")
    for language, block in fenced_blocks(page):
        if language == "console":
            for arguments, pattern in commands(block):
                run = byhand(*arguments)
                assert re.fullmatch(pattern, run.out, re.DOTALL), run
                assert run.status == ("finding" in pattern), run
        elif language == "sh":
            for line in block.splitlines():
                assert byhand(*shlex.split(line)[1:]).status == 0, line
        elif language == "python":
            runpy.run_path(write("example.py", block))
        else:
            heading, _, rest = block.partition("\n")
            path = write(heading.removeprefix("# "), block if language == "yaml" else rest)
            if language == "yaml" and path.name != "slip.yaml":
                assert lint(path, 20).findings == []


WORKED = [row[2:] for row in table_rows("formulas.md") if len(row) == 4 and row[3][0] == "`"]


@pytest.mark.parametrize(("example", "result"), WORKED)
def test_formula_examples_give_their_results(example, result):
    value = Key({}, {}).compute(example.strip("`")).floats()[..., 0]
    expected = np.array(json.loads(result.strip("`")))
    assert value.shape == expected.shape
    assert np.allclose(value, expected, rtol=0, atol=5e-5)


def test_random_examples_can_be_drawn(issued):
    examples = [r[2].strip("`") for r in table_rows("formulas.md") if len(r) == 3 and "`" in r[2]]
    assert {example.partition("(")[0] for example in examples} == RANDOM_FUNCTIONS
    givens = "".join(f"  g{at}: {example}\n" for at, example in enumerate(examples))
    student = issued(f"title: T\ngiven:\n{givens}steps: {{s: g0 + 1}}\nask: [s]")
    assert len(student.key()["given"]) == len(examples)


def test_every_function_and_operator_is_listed():
    listed = " ".join(row[0] for row in table_rows("formulas.md"))
    assert [f for f in RECIPE_FUNCTIONS if f"`{f}(" not in listed and f"`{f}`" not in listed] == []


def keys_in(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        schema = list(schema.values())
    for inner in schema if isinstance(schema, list) else ():
        yield from keys_in(inner)


def test_every_key_and_kind_is_listed():
    words = {*keys_in(json_schema()), *PLOT_KINDS, *get_args(Kind)}
    page = read("exercise-files.md") + read("plots.md")
    assert sorted(word for word in words if f"`{word}`" not in page) == []


@pytest.mark.parametrize(
    ("what", "limit"),
    [
        ("Exercises in a set", loading.MAX_EXERCISES),
        ("Steps and givens", graph.MAX_STEPS),
        ("Givens and hidden", recipes.MAX_VALUES),
        ("Boxes", questions.MAX_BOXES),
        ("Points for a part", parts.MAX_POINTS),
        ("Repeats", evaluate.MAX_EACH),
        ("Entries in a list", lists.MAX_LIST),
        ("Rows of a square", matrices.MAX_ORDER),
        ("Operations nested", syntax.MAX_DEPTH),
        ("Routes and mistakes", steps.MAX_FORMULAS),
        ("Characters", documents.MAX_TEXT),
        ("Digits", syntax.MAX_DIGITS),
        ("Values in a file", documents.MAX_VALUES),
    ],
)
def test_stated_limits_are_the_real_ones(what, limit):
    assert [r[1] for r in table_rows("exercise-files.md") if r[0].startswith(what)] == [
        f"{limit:,}"
    ]


def test_the_stated_limit_on_inverting_is_the_real_one(issued):
    [limit] = [int(r[1]) for r in table_rows("exercise-files.md") if "is inverted" in r[0]]
    text = "title: T\ngiven: {a: 2}\nsteps: {s: trace(inv(a * identity(%d)))}\nask: [s]"
    assert issued(text % limit).key()["parts"]["s"]["value"] == limit / 2
    with pytest.raises(ByhandError, match=f"at most {limit} rows"):
        issued(text % (limit + 1))


def table(header, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def step_row(step):
    if step.options:
        formula = "a choice"
    elif step.each:
        formula = f"{code(step.routes[:1])} for each `{' in '.join(step.each)}`"
    else:
        formula = code(step.routes[:1])
    return [code([step.name]), plain(step.label), formula]


def sheet_tables():
    for name in sheet_names():
        text = (ROOT / "solutions" / "formulas" / f"{name}.yaml").read_text(encoding="utf-8")
        sheet, known = yaml.safe_load(text), sheet_steps(name)
        also = f" It includes {code(sheet['uses'])}." if "uses" in sheet else ""
        rows = [step_row(known[step]) for step in sheet["steps"]]
        yield f"### `{name}`\n\n{sheet['title']}.{also}\n\n"
        yield table(["Step", "Meaning", "Formula"], rows) + "\n"


def set_entries(name):
    """The library ids that a ready-made set uses, each once."""
    written = entries(documents.read_document(packaged_text(name), name))
    return list(dict.fromkeys(origin_of(entry, None).source.default_id for entry in written))


def exercise_row(name, in_set):
    [exercise] = load_set(name).exercises
    parts = (part.name for part in exercise.parts)
    shown = f"**`{name}`**" if in_set else code([name])
    return [shown, plain(exercise.title), code(exercise.recipe.given), code(parts)]


def library_tables():
    weeks = catalogue()
    yield "The exercises in **bold** make up their week's set.\n\n"
    for week in weeks:
        in_set = set_entries(week.set_id)
        rows = [exercise_row(listed.id, listed.id in in_set) for listed in week.exercises]
        assert set(in_set) <= {listed.id for listed in week.exercises}
        yield f"## Week {week.number}: {week.topic}\n\n"
        yield table(["Id", "Title", "Givens", "Parts"], rows) + "\n"
    rows = [
        [code([name]), plain(title), code(set_entries(name))]
        for name, title in ready_made_sets().items()
        if name not in {week.set_id for week in weeks}
    ]
    yield "## Exams and other sets\n\n" + table(["Id", "Title", "Exercises"], rows) + "\n"


@pytest.mark.parametrize(
    ("page", "tables"), [("formulas.md", sheet_tables), ("library.md", library_tables)]
)
def test_generated_tables_are_up_to_date(page, tables):
    fresh = "\n" + "".join(tables())
    if os.environ.get("BYHAND_UPDATE"):
        updated = GENERATED.sub(lambda _: fresh, read(page))
        (ROOT / "docs" / page).write_text(updated, encoding="utf-8")
    advice = "run `make update`"
    assert GENERATED.findall(read(page)) == [fresh], advice


def test_the_way_in_leads_to_every_page():
    pages = {page.name for page in ROOT.glob("docs/*.md")} - {"README.md"}
    assert pages - set(re.findall(r"\]\(([\w.-]+)", read("README.md"))) == set()


def test_every_real_data_set_is_credited():
    credited = {row[0].strip("`") for row in table_rows("library.md")}
    names = [listed.id for week in catalogue() for listed in week.exercises]
    assert {name for name in names if re.search("^data:", packaged_text(name), re.M)} <= credited


def test_every_link_leads_to_a_page_and_heading():
    broken = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for file, anchor in re.findall(
            r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")
        ):
            target = page.parent / file if file else page
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M) if anchor else []
            anchors = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []
