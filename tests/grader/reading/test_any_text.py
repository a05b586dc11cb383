"""Whatever is typed gives a result or a ByhandError."""

from math import isfinite, prod

from byhand.grader.reading import align, read_cells, read_choice, read_submission
from byhand.solutions.errors import ByhandError
from hypothesis import given
from hypothesis import strategies as st

PIECES = [*"0129.,;:-+*/^%()[]{}<>=#|'\"\\ \n\te√½²−", "sqrt", "pi", "a: ", "\n  - ", " &id001 "]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
RAWS = st.recursive(TEXTS, lambda inner: st.lists(inner, max_size=4), max_leaves=6)


@given(RAWS, st.sampled_from([(), (1,), (2,), (3,), (2, 2), (1, 2)]))
def test_any_answer_fills_its_shape(raw, shape):
    cells = read_cells(raw, shape)
    assert len(cells) == prod(shape)
    for cell in cells:
        assert len(cell.readings) <= (0 if cell.problem else 2)
        assert all(isfinite(reading.value) for reading in cell.readings)
    assert read_choice(raw, ["Yes", "No"])[0] in (0, 1, None)


@given(TEXTS, TEXTS)
def test_any_file_is_read_or_refused_with_its_name(before, after):
    try:
        submission = read_submission(f"{before}\nanswers:\n  e:\n    a: {after}", "a.yaml")
    except ByhandError as error:
        assert error.place.startswith("a.yaml")
    else:
        assert set(align(submission, {"e": ["a"]})[0]) <= {"e"}


@given(TEXTS.filter(lambda text: "\n" not in text and "\r" not in text and "\0" not in text))
def test_one_answer_never_costs_another(typed):
    submission = read_submission(f"answers:\n  e:\n    a: {typed}\n    b: 2\n", "a.yaml")
    assert align(submission, {"e": ["a", "b"]})[0]["e"]["b"] == "2"
