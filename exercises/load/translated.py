"""A set in another language, from byhand's catalogues and the instructor's own beside the set."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from babel.messages import Catalog, Message
from msgspec.structs import replace

from ...solutions.errors import ByhandError, line_place, listed
from ...solutions.language.syntax import Word, formula, walk
from ...solutions.steps.step import Step
from ...solutions.translation import FIELD, Forms, Language, message_key
from ...solutions.translation.catalogues import (
    forms_of,
    key_of,
    language_code,
    own_sentences,
    packaged,
    read_catalogue,
    translations_in,
)
from ...solutions.translation.numbers import IN_A_FORMULA
from ...solutions.yamlfile.fields import Field
from ...solutions.yamlfile.wording import Keys
from ..io.files import read_text
from ..records import Exercise
from .text import HOLE

_GAP = re.compile(HOLE.pattern + r"|\{i\}")


@dataclass(frozen=True)
class Translation:
    """Called on a text, it gives the translation if there is one.

    `stamp` changes with the instructor's catalogue, and not with byhand's.
    """

    code: str
    stamp: str
    own: Mapping[str, Forms] = field(repr=False, compare=False)

    def find(self, text: str, context: str = "") -> str | None:
        """A word's translation for one exercise comes before one that is for all."""
        keys = message_key(text, context), message_key(text)
        tables = self.own, packaged(self.code, "exercises")
        return next((table[key][0] for table in tables for key in keys if key in table), None)

    def __call__(self, text: str, keys: Keys) -> str:
        # A symbol stays as it is, for the set's notation to find. Its words change when shown.
        return text if keys[-1] == "symbol" else self.find(text) or text

    def language(self, exercises: Iterable[Exercise]) -> Language:
        """All that is needed once the exercises themselves have been translated."""
        sentences = set(map(key_of, own_sentences()))
        kept = {
            message_key(word, IN_A_FORMULA): (exercise.words[word],)
            for exercise in exercises
            for word in _shown_in_working(exercise)
            if word in exercise.words
        }
        library = packaged(self.code, "exercises")
        kept |= {key: library[key] for key in library if key.startswith(IN_A_FORMULA)}
        for key, forms in self.own.items():
            kept |= {key: forms} if key in sentences or key.startswith(IN_A_FORMULA) else {}
        return Language(self.code, tuple(sorted(kept.items())))


def catalogue_path(folder: Path | None, code: str) -> Path:
    return (folder or Path()) / f"{code}.po"


def read_translation(stated: Field, folder: Path | None) -> Translation:
    """From a set's `language`."""
    try:
        code = language_code(stated.one_line())
    except ByhandError as error:
        raise error.at(stated.place) from None
    path = catalogue_path(folder, code)
    return _translation(code, read_text(path) if folder and path.is_file() else "", str(path))


@lru_cache(maxsize=16)
def _translation(code: str, text: str, source: str) -> Translation:
    own = translations_in(catalogue := read_catalogue(text, code, source))
    check_catalogue(catalogue, source)
    return Translation(code, sha256(repr(sorted(own.items())).encode()).hexdigest()[:12], own)


def check_catalogue(catalogue: Catalog, source: str) -> None:
    """A translation that lost a value would leave out data, and one that gained one, show a key."""
    sentences, done = set(map(key_of, own_sentences())), translations_in(catalogue)
    for message in catalogue:
        if key_of(message) in done:
            for fault in _faults(message, FIELD if key_of(message) in sentences else _GAP):
                raise ByhandError(fault, line_place(source, message.lineno or 1))


def _faults(message: Message, gap: re.Pattern[str]) -> Iterator[str]:
    def gaps(text: str) -> dict[str, str]:
        return {"".join(found[0].split()): found[0] for found in gap.finditer(text)}

    english, translated = (" ".join(forms_of(own)) for own in (message.id, message.string))
    # A .po file reads the start of a command such as \nu or \times as a control character.
    broken = ["\n" + rest for rest in re.findall(r"\\n([a-z]+)", english)]
    if re.search(r"[\a\b\f\r\v]|\t[a-z]", translated) or any(own in translated for own in broken):
        yield "type each backslash of LaTeX twice here, as the English has it."
    wanted = gaps(forms_of(message.id)[-1])
    for own in map(gaps, forms_of(message.string)):
        if added := [own[name] for name in own if name not in wanted]:
            yield f"this translation has {listed(added)}, which the English has not."
        # A plural form may say "one" in words.
        spared = ["{count}"] * message.pluralizable
        if lost := [wanted[name] for name in wanted if name not in (*own, *spared)]:
            yield f"this translation needs {listed(lost)}, just as the English has it."


def _words_in(formulas: Iterable[str]) -> list[str]:
    nodes = (
        node for text in formulas if '"' in text or "'" in text for node in walk(formula(text))
    )
    return list(dict.fromkeys(node.text for node in nodes if isinstance(node, Word)))


def _shown_in_working(exercise: Exercise) -> list[str]:
    return _words_in(text for step in exercise.steps if not step.quiet for text in step.routes[:1])


def value_words(exercise: Exercise) -> list[str]:
    """The words of its stories, data and formulas."""
    recipe = exercise.recipe
    formulas = [text for step in exercise.steps for text in step.formulas]
    words = _words_in([*formulas, *recipe.given.values(), *recipe.hidden.values()])
    return [word for word in words if re.search(r"[^\W\d]{2}", word)]


def with_translated_words(
    exercise: Exercise, original: Exercise, name: str, translation: Translation
) -> Exercise:
    """Add what ties a translated exercise to the `original`, so that both are marked alike."""
    words = {w: own for w in value_words(original) if (own := translation.find(w, name))}

    def tied(step: Step, old: Step) -> Step:
        if step.kind == "choice":
            words.update(zip(old.rows, step.rows, strict=True))
        # Options are shuffled by their first wording, so each keeps its letter in every language.
        options = (
            new if new.text == was.text else replace(new, former=(was.text,))
            for new, was in zip(step.options, old.options, strict=True)
        )
        return replace(step, options=tuple(options))

    steps = tuple(tied(step, original.graph.get(step.name, step)) for step in exercise.steps)
    return replace(exercise, steps=steps, words={a: b for a, b in words.items() if a != b})
