"""`generate --roster --variants`: a few versions, dealt to a class."""

from pathlib import Path

import pytest
from byhand.exercises.keys_shown import KeysShown
from byhand.exercises.store import open_assignment

SLOPE = """
title: A standard error
given: {mse: "decimal(2, 9, places=2)", sxx: "integer(20, 900)"}
steps: {se: sqrt(mse / sxx)}
ask: [se]
"""


@pytest.fixture
def deal(byhand, write):
    write("slope.yaml", SLOPE)

    def deal(size, *options, status=0):
        write("roster.csv", "id,name\n" + "".join(f"s{n},Name {n}\n" for n in range(1, size + 1)))
        arguments = "--roster", "roster.csv", "--out", "hw", "--secret", "test"
        run = byhand("generate", "slope.yaml", *arguments, *options)
        assert run.status == status, run.err
        return run

    return deal


def everyone():
    return open_assignment("hw").students


def letters():
    return "".join(own.version or "-" for own in everyone().values())


def data(name):
    return everyone()[name].variants["slope"].given


def test_versions_go_down_the_roster_in_turn(deal):
    run = deal(7, "--variants", 3)
    assert (run.out.splitlines()[0], run.err) == ("Dealt 3 versions to 7 students.", "")
    assert letters() == "ABCABCA"
    assert data("s1") == data("s4") == data("s7") != data("s2") != data("s3") != data("s1")
    assert sorted(path.name for path in Path("hw/students").iterdir()) == list(everyone())


def test_each_student_is_marked_on_the_version_dealt(deal, byhand, write):
    deal(4, "--variants", 2)
    answer = (float(data("s1")["mse"]) / float(data("s1")["sxx"])) ** 0.5
    rows = "".join(f"{name},{everyone()[name].code},{answer:.5f}\n" for name in ("s1", "s2", "s3"))
    write(
        "table.csv", "id,variant,slope.se\n" + rows + f"s4,{everyone()['s1'].code},{answer:.5f}\n"
    )
    result = byhand("grade", "hw", "table.csv", "--json").json()
    assert [result["students"][name]["score"] for name in ("s1", "s2", "s3")] == [1, 0, 1]
    assert ["variant" in item["reason"] for item in result["attention"]] == [True]


def test_late_students_even_out_the_versions_and_nobody_moves(deal):
    deal(4, "--variants", 3)
    before = everyone()
    deal(6)
    assert letters() == "ABCABC"
    deal(8, "--variants", 4)
    assert letters() == "ABCABCDD"
    assert {name: everyone()[name] for name in before} == before


def test_a_version_that_nobody_had_yet_is_kept_for_later(deal):
    deal(1, "--variants", 2)
    spare = open_assignment("hw").versions["B"]
    deal(2)
    assert everyone()["s2"].variants == spare.variants


def test_a_late_student_gets_no_version_whose_key_is_out(deal):
    deal(2, "--variants", 2)
    KeysShown(Path("hw"), open_assignment("hw")).note([everyone()["s1"]])
    deal(4)
    KeysShown(Path("hw"), open_assignment("hw")).note([everyone()["s2"]])
    deal(5)
    assert letters() == "ABBB-"
    assert data("s5") not in (data("s1"), data("s2"))


def test_redrawing_a_student_a_version_or_an_exercise(deal):
    deal(4, "--variants", 2)
    first, second = data("s1"), data("s2")
    deal(4, "--redraw", "s3")
    own = data("s3")
    assert (letters(), data("s1")) == ("AB-B", first)
    assert own not in (first, second)
    code = everyone()["s2"].code
    deal(4, "--redraw", "version B")
    assert (data("s1"), data("s3")) == (first, own)
    assert data("s2") == data("s4") != second
    assert everyone()["s2"].code != code
    deal(4, "--redraw", "slope")
    assert (letters(), data("s2")) == ("AB-B", data("s4"))
    assert data("s1") != first and data("s3") != own


def test_what_would_move_issued_data_is_refused(deal, byhand):
    deal(3, "--variants", 3)
    assert "at least 3 versions" in deal(3, "--variants", 2, status=2).err
    assert (
        "give --roster too" in byhand("generate", "slope.yaml", "--variants", 3, "--out", "hw").err
    )
    deal(3, "--out", "personal")
    assert "into a new folder" in deal(3, "--out", "personal", "--variants", 2, status=2).err
