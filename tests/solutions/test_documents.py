import pytest
from byhand.solutions import ByhandError
from byhand.solutions.yamlfile.parser import read_document


def test_every_scalar_stays_text():
    text = "a: 1e-3\nb: 0123\nc: no\nd: 1.10\ne: 1:30\nf: !!python/name:os.system x"
    assert read_document(text, "x").plain() == dict(
        zip("abcdef", ["1e-3", "0123", "no", "1.10", "1:30", "x"], strict=True)
    )


ALIASES = "a0: &a0 [x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3", "x, line 3: 'a' is repeated; it is also on line 1"),
        ('a: 1\nb: "\\beta"', "line 2: a control character"),
        ('a: "2 \\times 3"', "single quotes"),
        ('a: "\\sqrt{2}"', "single quotes"),
        ("a:\n\tb: 1", "line 2: .* spaces, not tabs"),
        ("a: 1\nb: [1, 2\nc: 3\n", "line 2: not valid YAML"),
        ("a:\xa01\n\n# Note\nb: 2", "line 1: .* no-break space"),
        ("{\\rtf1\\ansi\n\\f0 title: T\\\nask: [a]\\\n}", "save it as plain text"),
        ("a: *nothing", "refers to nothing"),
        ("a: 1\n---\nb: 2", "second document"),
        ("[" * 40 + "]" * 40, "nested more than"),
        ("[" * 5000, "nest"),
        (ALIASES, "counting aliases"),
    ],
)
def test_faults_name_their_line_and_cause(text, message):
    with pytest.raises(ByhandError, match=message):
        read_document(text, "x")
