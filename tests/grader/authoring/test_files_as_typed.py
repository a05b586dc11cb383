"""Sets and catalogues as authors type and save them: read as meant, or refused with the cause."""

import pytest
from byhand.exercises import load_set
from byhand.solutions import ByhandError

OWN = "title: The $\\beta \\times \\nu$ law\ngiven: {a: 3}\nsteps: {b: a / 7}\nask: [b]"
ENGLISH = r'msgid "The $\\beta \\times \\nu$ law"'


@pytest.fixture
def title_from(write):
    def title_from(entry):
        write("own.yaml", OWN)
        write("fr.po", f"{ENGLISH}\n{entry}\n")
        return load_set(write("work.yaml", "language: fr\nexercises: [own]")).exercises[0].title

    return title_from


@pytest.mark.parametrize(
    ("entry", "title"),
    [
        (r'msgstr "Loi $\\beta \\times \\nu$"', r"Loi $\beta \times \nu$"),
        ("msgstr “La loi”", "La loi"),
        ('msgstr ""\n  "La "\n  "loi"', "La loi"),
        ('msgstr "La "loi" dite"', 'La "loi" dite'),
    ],
)
def test_a_translation_is_read_as_meant(title_from, entry, title):
    assert title_from(entry) == title


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (r'msgstr "Loi $\beta$"', "line 1: type each backslash"),
        (r'msgstr "Loi $a \times b$"', "line 1: type each backslash"),
        (r'msgstr "Loi $\nu$"', "line 1: type each backslash"),
        ('msgstr "La "\n"loi', "line 3: .* between double quotes"),
        ('msgstr "" "La loi"', "line 2: .* between double quotes"),
        ('msgstr ""La loi""', "line 2: .* between double quotes"),
        ("  msgstr La loi", "line 2: .* between double quotes"),
    ],
)
def test_a_translation_that_would_be_garbled_is_refused(title_from, entry, message):
    with pytest.raises(ByhandError, match=message):
        title_from(entry)


def test_a_set_from_windows_with_an_empty_title(write):
    write("week/own.yaml", OWN)
    problem_set = load_set(write("work.yaml", "title:\nexercises:\n- week\\own.yaml"))
    assert (problem_set.title, problem_set.exercises[0].id) == ("work", "own")


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ("[own.yaml]", "Did you mean 'own.yaml.txt'"),
        ("f-ratio, ridge", "a line of its own"),
        ("\n  – f-ratio\n  – ridge", "a hyphen and a space"),
    ],
)
def test_an_entry_that_is_not_found_says_why(write, entries, message):
    write("own.yaml.txt", OWN)
    with pytest.raises(ByhandError, match=message):
        load_set(write("work.yaml", f"exercises: {entries}"))
