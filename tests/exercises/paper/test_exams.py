"""Homework and exams on paper: the cover, room, formula sheet, tables, keys and large print."""

import json
import re
from pathlib import Path

import pytest
from byhand.exercises import Student, issue, load_set
from byhand.exercises.handouts.hands import hands
from byhand.exercises.paper.printout import printout
from byhand.solutions.errors import ByhandError
from pypdf import PdfReader
from scipy import stats

ROSTER = "id,name,email\ns1,Ann Lee,\ns2,Bob Ray,\ns3,Cy Young,\n"
SHEET = "hw/students/s1/sheet.pdf"


@pytest.fixture
def generate(byhand, write):
    write("roster.csv", ROSTER)

    def generate(*options, status=0, **keys):
        write("set.yaml", json.dumps({"title": "Midterm", "exercises": ["f-ratio"], **keys}))
        arguments = "--roster", "roster.csv", "--out", "hw", "--secret", "test"
        run = byhand("generate", "set.yaml", *arguments, *options)
        assert run.status == status, run.err
        return run

    return generate


@pytest.fixture
def paper(write):
    """What one student's paper holds, for a set of library ids and exercises written out."""

    def paper(*exercises, **keys):
        entries = list(exercises)
        for at, own in enumerate(exercises):
            if "ask" in own and "use" not in own:
                entries[at] = write(f"e{at}.yaml", json.dumps({"title": "T", **own})).name
        problem_set = load_set(write("set.yaml", json.dumps({"exercises": entries, **keys})))
        assignment = issue(problem_set, [Student("s1")], secret="test").assignment
        return printout(assignment.problem_set, next(hands(assignment)))

    return paper


@pytest.mark.parametrize("size", ["a4", "letter"])
def test_core_as_homework_takes_at_most_four_pages(byhand, size):
    byhand("generate", "core", "--variants", 3, "--out", "hw", "--pdf", "--paper", size)
    assert len(PdfReader("hw/instructor/class.pdf").pages) <= 3 * 4


def test_each_student_is_told_their_own_due_time(generate, pages):
    times = {"due": "2027-03-01 17:00", "time_zone": "America/Chicago"}
    generate("--pdf", **times, extensions={"s2": "2027-03-04 09:30"})
    assert "Due:Mon1Mar2027,17:00CST" in pages(SHEET)[0]
    assert "Due:Thu4Mar2027,09:30CST" in pages("hw/students/s2/sheet.pdf")[0]
    generate(**times)
    assert sorted(own.parent.name for own in Path("hw").rglob("sheet.pdf")) == ["s1", "s3"]


def test_the_cover_has_the_time_and_total_and_no_question(generate, pages):
    exercises = ["f-ratio", {"use": "ridge", "points": 14}]
    generate("--pdf", exam={"minutes": 90}, instructions="No **notes**.", exercises=exercises)
    cover, first, *_ = pages(SHEET)
    for said in ("AnnLee", "Timeallowed:90minutes", "Total:20points", "Nonotes.", "Total20"):
        assert said in cover
    assert "1(a)" not in cover
    assert "1(a)" in first


def test_an_exam_has_no_check_button_unless_it_asks(paper):
    assert not paper("f-ratio", exam=True).problem_set.self_check
    assert paper("f-ratio", exam=True, self_check=True).problem_set.self_check
    limited = paper("f-ratio", exam=True, checks=2).problem_set
    assert (limited.self_check, limited.has_offline_check) == (True, False)


def test_room_is_the_authors_or_else_a_share_of_the_usual(paper):
    def rooms(entry="f-ratio", **keys):
        return [part.room for part in paper(entry, **keys).exercises[0].parts]

    usual = rooms(exam=True)
    assert min(usual[:5]) > 0
    assert rooms() == rooms(exam=True, room="0%") == [0] * 6
    assert rooms(room="200%") == pytest.approx([2 * room for room in usual])
    assert rooms({"use": "f-ratio", "room": "40mm"}) == [4] * 6
    assert rooms({"use": "f-ratio", "room": {"df_model": "2 in"}}, exam=True) == [5.1, *usual[1:]]
    assert rooms({"use": "f-ratio", "ask": [{"f_ratio": {"room": "7,5 cm"}}]}) == [7.5]


def test_room_is_left_on_the_page(generate):
    def height_of_second_part(room):
        generate("--pdf", exercises=[{"use": "f-ratio", "room": room}])
        found = []
        PdfReader(SHEET).pages[0].extract_text(
            visitor_text=lambda text, at, *_: found.append(at[5]) if "1(b)" in text else None
        )
        return found[0] / 72 * 2.54

    assert height_of_second_part("2 cm") - height_of_second_part("7 cm") == pytest.approx(
        5, abs=0.05
    )


@pytest.mark.parametrize(
    "entry, keys, message",
    [
        ("f-ratio", {"room": "5 cm"}, "a share of the usual room"),
        ({"use": "f-ratio", "room": 5}, {}, "a length with its unit"),
        ({"use": "f-ratio", "room": "30 cm"}, {}, "at most 20 cm"),
        ({"use": "f-ratio", "room": {"f_ration": "3 cm"}}, {}, "f_ratio"),
        ("f-ratio", {"exam": {"minutes": "2 hours"}}, "minutes"),
        ("f-ratio", {"exam": {"leave_out": ["f_ration"]}}, "Did you mean 'f_ratio'"),
    ],
)
def test_bad_settings_are_named(paper, entry, keys, message):
    with pytest.raises(ByhandError, match=message):
        paper(entry, **keys)


def formulas(paper, *exercises, **keys):
    found = paper(*exercises, exam={"formula_sheet": True, **keys}).formulas
    return {own.title: own.latex for own in found}


def test_the_formula_sheet_has_each_method_once_and_no_answer(paper):
    exercises = "sums-of-squares", "cooks-distance", "f-ratio", "pcr"
    found = formulas(paper, *exercises, leave_out="intercept")
    assert found["Slope"] == r"b_1 = \frac{S_{xy}}{S_{xx}}"
    whole = paper(*exercises, exam={"formula_sheet": True}).formulas
    assert [own.title for own in whole].count("Slope") == 1
    for start in ("Intercept", "Decision", "Model degrees", "Unit eigenvector", "Number of coef"):
        assert [title for title in found if title.startswith(start)] == []
    assert not re.search(r"\d\.\d", "".join(found.values()))
    assert paper(*exercises, exam=True).formulas == ()


def test_the_formula_sheet_leaves_out_a_formula_that_a_part_asks_for(paper):
    steps = {"se": "sqrt(mse / sxx)", "t": "b / se", "twice": "2 * t"}
    worked = {"given": {"mse": 4, "sxx": 25, "b": 3}, "steps": steps, "ask": ["twice"]}
    asked = {
        "text": "Recall.",
        "ask": [{"q": {"answer": "sqrt(v) / sqrt(w)"}}, {"r": {"answer": "v/w"}}],
    }
    assert list(formulas(paper, worked)) == ["Se", "T", "Twice"]
    assert list(formulas(paper, worked, asked)) == ["T", "Twice"]
    assert list(formulas(paper, worked | {"ask": ["twice", {"r": {"answer": "v/w"}}]})) == [
        "Se",
        "Twice",
    ]


def test_the_formula_sheet_shows_no_word_and_no_value_from_a_label(paper):
    steps = {
        "double": {"formula": "2 * b", "label": "Twice {{ b }} is {{ double }}"},
        "trend": 'where(double > 0, "rises", "falls")',
    }
    found = formulas(paper, {"given": {"b": 3}, "steps": steps, "ask": ["trend"]})
    assert list(found) == ["Double"]


def looks_up(formula, df):
    return {"given": {"n": df + 2}, "steps": {"df": "n - 2", "c": formula}, "ask": ["df", "c"]}


def cells(table):
    _, *columns = table.grid.header
    for name, *values in table.grid.rows:
        yield from (
            (name, float(column), float(v)) for column, v in zip(columns, values, strict=True)
        )


def test_tables_agree_with_scipy(paper):
    calls = "t_quantile(0.98, df)", "chi2_quantile(0.95, df)", "f_quantile(0.9, 12, df)"
    calls += "normal_quantile(0.975)", "normal_tail(df / 20)"
    found = paper(*(looks_up(call, 37) for call in calls), exam=True).tables
    points, areas, t, chi2, *f = found
    assert (len(f), ("37", 0.02) in [cell[:2] for cell in cells(t)]) == (3, True)
    for _, area, value in cells(points):
        assert value == pytest.approx(stats.norm.isf(area), abs=5.01e-4)
    for z, more, value in cells(areas):
        assert value == pytest.approx(stats.norm.sf(float(z) + more), abs=5.01e-5)
    for table, law in (t, stats.t), (chi2, stats.chi2):
        for df, area, value in cells(table):
            assert value == pytest.approx(law.isf(area, float(df.replace("∞", "1e9"))), abs=5.01e-4)
    for table, area in zip(f, (0.1, 0.05, 0.01), strict=True):
        assert f"area of {area} " in table.title
        assert ("37", 12) in [cell[:2] for cell in cells(table)]
        for df, top, value in cells(table):
            exact = stats.f.isf(area, top, int(df))
            assert value == pytest.approx(exact, abs=0.5 if exact >= 1000 else 5.01e-3)


@pytest.mark.parametrize("one, other", [(3, 28), (32, 39), (191, 198)])
def test_a_table_does_not_show_whose_row_is_needed(paper, one, other):
    tables = [paper(looks_up("t_quantile(0.975, df)", df), exam=True).tables for df in (one, other)]
    assert tables[0] == tables[1]
    assert {str(one), str(other)} <= {row[0] for row in tables[0][0].grid.rows}


def test_only_an_exam_that_looks_something_up_has_tables(paper):
    exercise = looks_up("t_quantile(0.975, df)", 9)
    assert not paper(exercise).tables
    assert not paper(exercise, exam={"tables": False}).tables
    assert not paper("f-ratio", exam=True).tables


def test_an_exam_that_asks_for_a_p_value_is_warned_of(generate, pages):
    said = generate("--pdf", exam={"formula_sheet": True}, exercises=["f-test"]).err
    assert "only a range for f_p_value" in said
    text = "".join(pages(SHEET))
    assert text.index("1(a)") < text.index("Formulas") < text.index("CriticalvaluesofF")


def test_each_version_has_a_key_of_one_page(generate, byhand, pages):
    generate(
        "--pdf", "--variants", 2, exam=True, exercises=[e.id for e in load_set("core").exercises]
    )
    keys, students = (
        pages("hw/instructor/keys.pdf"),
        byhand("key", "hw", "--json").json()["students"],
    )
    for text, letter, name in zip(keys, "AB", ("s1", "s2"), strict=True):
        given = students[name]["f-ratio"]["given"]
        assert f"version{letter}" in text
        assert f"version{letter}" in pages(f"hw/students/{name}/sheet.pdf")[0]
        assert f"[1point]{given['n'] - given['k'] - 1}2(c)" in text
        assert "7(d)" in text
        assert "AnnLee" not in text


def sizes(path):
    """The size of type of each run of words, leaving out mathematics and its small scripts."""
    found = set()

    def visit(text, at, own, font, size):
        if re.search("[a-z]{5}", text):
            found.add(round(size * abs(at[0] * own[0])))

    for page in PdfReader(path).pages:
        page.extract_text(visitor_text=visit)
    return found


def test_paper_and_large_print_are_remembered_until_undone(generate):
    def large_after(*options):
        generate("--pdf", *options, exercises=["f-ratio"])
        assert round(PdfReader(SHEET).pages[0].mediabox.width) == 612
        return [n for n in ("s1", "s2") if min(sizes(f"hw/students/{n}/sheet.pdf")) >= 16]

    assert large_after("--paper", "letter", "--large-print", "s2") == large_after() == ["s2"]
    assert large_after("--large-print", "s1") == ["s1", "s2"]
    assert large_after("--no-large-print") == []
    assert large_after("--large-print", "--no-large-print", "S2") == large_after() == ["s1"]


def test_large_print_is_for_those_named_or_else_for_all(generate):
    exam = {"exam": {"formula_sheet": True}, "exercises": ["f-test", "sums-of-squares"]}
    generate("--pdf", "--large-print", "S2", **exam)
    assert min(sizes(SHEET)) < 12
    assert min(sizes("hw/students/s2/sheet.pdf")) >= 16
    generate("--large-print", "--pdf", **exam)
    assert min(sizes(SHEET)) >= 16
    assert "no student 's9'" in generate("--pdf", "--large-print", "s9", **exam, status=2).err
    assert "goes with --pdf or --docx" in generate("--large-print", **exam, status=2).err
