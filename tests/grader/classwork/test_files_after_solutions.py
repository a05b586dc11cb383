"""Answers that come once the key is out. The area is worth 2 points and the sides 1."""

import pytest

SOLUTIONS = "handback", "hw", "--out", "back.zip", "--lms", "none", "--solutions"


def table(course, area, points=""):
    a, b = course.sides("001")
    return course.write(
        "t.csv", f'id,area,sides,area points\n001,{area},"{a + 1}, {b + 1}",{points}'
    )


@pytest.mark.parametrize("way", ["by itself", "folder", "zip", "table"])
def test_the_key_earns_nothing_until_it_is_chosen(course, way):
    course.grade(course.write("first.yaml", course.answers("001", right=False)))
    course.byhand(*SOLUTIONS)
    file, (a, b) = course.write("in/key.yaml", course.answers("001")), course.sides("001")
    given = {
        "by itself": file,
        "folder": "in",
        "zip": course.zip("in.zip", {"key.yaml": course.answers("001")}),
        "table": table(course, a * b),
    }[way]
    for _ in range(2):
        [(place, reason)] = course.attention(given).items()
        assert "after the solutions" in reason
        assert course.scores()["001"] == "1"
    course.decide(place, decision="use")
    assert not course.attention()
    assert course.scores()["001"] == "3"


def test_points_can_still_be_typed_beside_the_marked_answers(course):
    course.grade(table(course, 7))
    course.byhand(*SOLUTIONS)
    assert not course.attention(table(course, 7, points=1))
    assert course.scores()["001"] == "2"
    assert not course.attention(course.write("points.csv", "id,points\n001,3"))
    assert course.scores()["001"] == "3"


def test_a_file_that_was_marked_before_the_solutions_keeps_its_marks(course):
    file = course.write("a.yaml", course.answers("001"))
    course.grade(file)
    course.byhand(*SOLUTIONS)
    assert not course.attention(file)
    assert course.scores()["001"] == "3"


def test_one_who_shares_a_version_is_not_said_to_have_had_the_solutions(course):
    course.write("set.yaml", "title: Boxes\ndue: 2020-01-01 12:00Z\nexercises: [box.yaml]")
    course.byhand("generate", "set.yaml", "--roster", "class.csv", "--variants", "1", "--out", "v")
    for student in ("001", "002"):
        file = course.write(f"{student}.yaml", f"student: {student}\nanswers: {{box: {{area: 7}}}}")
        found = course.byhand("grade", "v", file, "--json").json()["attention"]
        course.byhand("post", "v", "--feedback", "--solutions")
    reason = "this came after the solutions for the data of '002' were given out."
    assert [item["reason"] for item in found] == [reason]
