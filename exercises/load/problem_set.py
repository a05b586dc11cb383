"""Reading a problem set, and finding exercises and sets in the library or beside it."""

import os
import re
from collections.abc import Mapping
from math import isclose
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from ...solutions.errors import ByhandError, suggestion
from ...solutions.rounding.bands import MAX_DECIMALS
from ...solutions.steps.textbooks import Notation, read_notation
from ...solutions.translation import ENGLISH
from ...solutions.yamlfile.fields import Field
from ...solutions.yamlfile.parser import read_document
from ...solutions.yamlfile.wording import Reword
from ..io.files import read_text
from ..name_matching import folded
from ..paper.room import with_room
from ..paper.settings import PAPER_KEYS, read_paper_settings
from ..records import Credit, Exercise, LibraryEntry, Pick, ProblemSet
from ..schedule import SCHEDULE_KEYS, read_schedule
from .exercise import check_id, read_exercise
from .library import packaged_names, packaged_text

if TYPE_CHECKING:
    from .translated import Translation

SET_KEYS = {
    "id": "What answers files call the assignment. By default, the file's name.",
    "title": "The heading.",
    "instructions": "Markdown for the top of each sheet.",
    "exercises": "Library ids, files, entries with 'use', or groups with 'pick' and 'from'.",
    "answers": "The style of answer: {figures: 3}, or {decimals: 2} as in APA style.",
    "notation": "A textbook whose symbols and terms are used, or ones of your own.",
    "language": "What students read: en, de, es, or another that a catalogue beside the set gives.",
    "credit": "The share of the points that each verdict earns.",
    "self_check": "false leaves the Check button, and what `byhand check` needs, off the sheets. "
    "true keeps them there even if 'checks' sets a limit.",
    **SCHEDULE_KEYS,
    **PAPER_KEYS,
}
ENTRY_KEYS = {
    "use": "A library id, or an exercise file.",
    "id": "Another id, for an exercise that is used twice.",
    "title": "Another heading.",
    "text": "Another text.",
    "source": "Another credit line.",
    "conclusion": "Another closing paragraph for the worked solution.",
    "given": "Fixed values, or other recipes, for some givens.",
    "data": "The id of an earlier exercise, whose givens of the same names are used.",
    "ask": "Which parts to ask, in which order.",
    "points": "The exercise's total, or points for each part.",
    "shares": "Points for each part, in whose proportions a total in 'points' is shared out.",
    "decimals": "How many decimals students carry.",
    "answers": "This exercise's own style of answer.",
    "room": "Room to work on paper, such as 6 cm: for every part, or for each by name.",
}
PICK_KEYS = {"pick": "How many of them each student gets.", "from": "The exercises."}
ANSWER_KEYS = {"figures": "Significant figures.", "decimals": "Decimal places."}
MAX_EXERCISES = 200


class Source(NamedTuple):
    """An exercise or set before it is parsed. `name` is for messages; the library has no folder."""

    text: str
    name: str
    default_id: str
    folder: Path | None


def is_set(document: Field) -> bool:
    return isinstance(document.content, dict) and "exercises" in document.content


def _open(name: str, folder: Path | None) -> tuple[Field, str, Path | None]:
    source = find_source(name, folder)
    return read_document(source.text, source.name), source.default_id, source.folder


def find_source(name: str, folder: Path | None) -> Source:
    """A name with no ending is looked for in the library first."""
    if (text := packaged_text(name)) is not None:
        return Source(text, f"library {name}", name, None)
    # A set that was written on Windows may name a file in a folder with a backslash.
    stem = name.replace("\\", "/")
    paths = [folder / f"{stem}{ending}" for ending in ("", ".yaml", ".yml")] if folder else []
    for path in paths:
        if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on too long a name)
            default_id = re.sub(r"[^\w.+-]+", "-", path.stem).strip("-.")[:60]
            return Source(read_text(path), str(path), default_id, path.parent)
    # Notepad may have added .txt to the name.
    nearby = [path.name for path in folder.glob("*.y*ml*")] if folder else []
    advice = suggestion(name, [*packaged_names(), *nearby])
    if re.search(r", |\A[-–—•]", name):
        advice = " In a set, put each exercise on a line of its own, after a hyphen and a space."
    advice = advice or " `byhand list` shows the library."
    raise ByhandError(f"'{name}' is neither a file nor in the library.{advice}")


def load_set(name: str | Path, *, as_written: bool = False) -> ProblemSet:
    """A set file or ready-made set. An exercise's file or library id gives a set of one.

    `as_written` leaves out its language and notation, for a translator to work from.
    """
    return read_set(*_open(str(name), Path()), as_written=as_written)


def read_set(
    document: Field, default_id: str, folder: Path | None, *, as_written: bool = False
) -> ProblemSet:
    """A set that has been parsed. The files that it names are in `folder`."""
    if not document.content:
        raise document.error("this file is empty.")
    if not {"ask", "given", "steps"}.isdisjoint(document.mapping()):
        exercise = read_exercise(document, default_id, folder)
        entries = {} if folder else {exercise.id: LibraryEntry(default_id)}
        return ProblemSet(exercise.id, exercise.title, (exercise,), from_library=entries)
    fields = document.mapping(SET_KEYS)
    if as_written:
        fields = {key: fields[key] for key in fields if key not in ("language", "notation")}
    translation = _translation(fields, folder)
    notation = read_notation(fields["notation"]) if "notation" in fields else Notation()
    reader = _EntryReader(
        folder, fields.get("answers"), notation if any(notation) else None, translation
    )
    for item in document.required("exercises").items():
        reader.read(item)
    shares = fields["credit"].mapping(Credit.__struct_fields__) if "credit" in fields else {}
    set_id = check_id(
        fields["id"].text() if "id" in fields else default_id, fields.get("id", document)
    )
    paper = read_paper_settings(fields, {n for e in reader.exercises.values() for n in e.graph})
    title = (fields["title"].one_line() if "title" in fields else "") or set_id
    instructions = fields["instructions"].text() if "instructions" in fields else ""
    if translation:
        title, instructions = (translation.find(text) or text for text in (title, instructions))
    schedule = read_schedule(fields)
    self_check = fields["self_check"].flag() if "self_check" in fields else None
    return ProblemSet(
        id=set_id,
        title=title,
        exercises=tuple(reader.exercises.values()),
        instructions=instructions,
        picks=tuple(reader.picks),
        credit=Credit(**{verdict: share.number(0, 1) for verdict, share in shares.items()}),
        self_check=bool(schedule.checks or not paper.exam) if self_check is None else self_check,
        free_offline_checks=bool(self_check) and schedule.checks is not None,
        schedule=schedule,
        paper=paper,
        from_library=reader.from_library,
        language=translation.language(reader.exercises.values()) if translation else ENGLISH,
    )


def _translation(fields: Mapping[str, Field], folder: Path | None) -> "Translation | None":
    if "language" not in fields or fields["language"].one_line().lower() in ("en", "english"):
        return None
    # This loads Babel, which is slow.
    from .translated import read_translation

    return read_translation(fields["language"], folder)


def _in_style(exercise: Exercise, field: Field) -> Exercise:
    style = field.mapping(ANSWER_KEYS)
    if len(style) != 1:
        raise field.error("'answers' needs either 'figures' or 'decimals'.")
    precision = exercise.precision
    if "figures" in style:
        digits = style["figures"].whole(2, MAX_DECIMALS - 2)
        precision = replace(precision, answer_figures=digits)
    else:
        digits = style["decimals"].whole(0, MAX_DECIMALS - 2)
        precision = replace(precision, answer_decimals=digits)
    # The working must be finer than the answers that it leads to.
    precision = replace(precision, decimals=max(precision.decimals, digits + 1))
    return replace(exercise, precision=precision)


class _EntryReader:
    def __init__(
        self,
        folder: Path | None,
        style: Field | None,
        reword: Reword | None,
        translation: "Translation | None",
    ) -> None:
        self.translation = translation
        self.folder, self.style, self.reword = folder, style, reword
        self.exercises: dict[str, Exercise] = {}
        self.picks: list[Pick] = []
        self.from_library: dict[str, LibraryEntry] = {}

    def read(self, item: Field) -> None:
        if not (
            isinstance(item.content, dict) and ("pick" in item.content or "from" in item.content)
        ):
            self.add(item)
            return
        item.mapping(PICK_KEYS)
        among = [self.add(entry) for entry in item.required("from").items()]
        if not all(isclose(exercise.points, among[0].points) for exercise in among):
            totals = ", ".join(f"{exercise.id} has {exercise.points:g}" for exercise in among)
            raise item.error(f"exercises to pick from need equal 'points' ({totals}).")
        count = item.required("pick").whole(1, len(among))
        self.picks.append(Pick(count, tuple(exercise.id for exercise in among)))

    def add(self, item: Field) -> Exercise:
        entry = item.mapping(ENTRY_KEYS) if isinstance(item.content, dict) else {"use": item}
        use = entry.get("use") or item.required("use")
        try:
            document, default_id, folder = _open(use.text(), self.folder)
            if is_set(document):
                raise ByhandError(f"'{use.text()}' is a set; a set can hold only exercises.")
            leader = self.leader(entry)
            exercise = read_exercise(document, default_id, folder, entry, leader, self.reword)
            if self.translation:
                from .translated import with_translated_words

                own = read_exercise(
                    document, default_id, folder, entry, leader, self.reword, self.translation
                )
                name = exercise.id if folder else default_id
                exercise = with_translated_words(own, exercise, name, self.translation)
        except ByhandError as error:
            raise error.at(use.place) from None
        if exercise.recipe.leader and not exercise.recipe.inherited:
            raise entry["data"].error("these two exercises have no given of the same name.")
        if folded(exercise.id) in map(folded, self.exercises):
            raise item.error(f"'{exercise.id}' is in the set twice; give this one its own 'id'.")
        if len(self.exercises) == MAX_EXERCISES:
            raise item.error(f"a set may have at most {MAX_EXERCISES} exercises.")
        if style := entry.get("answers", self.style):
            exercise = _in_style(exercise, style)
        if "room" in entry:
            exercise = with_room(exercise, entry["room"])
        if folder is None:
            # A ready-made set's entries are the library's too, and not the instructor's.
            keys = {key: str(field.plain()) for key, field in entry.items() if self.folder}
            wording = "".join(repr(own) for own in (self.reword, self.translation) if own)
            self.from_library[exercise.id] = LibraryEntry(default_id, keys, wording)
        self.exercises[exercise.id] = exercise
        return exercise

    def leader(self, entry: Mapping[str, Field]) -> Exercise | None:
        if "data" not in entry:
            return None
        name = entry["data"].text()
        if name not in self.exercises:
            advice = suggestion(name, self.exercises)
            raise entry["data"].error(f"no earlier exercise has the id '{name}'.{advice}")
        if any(name in pick.among for pick in self.picks):
            raise entry["data"].error(f"not every student gets '{name}', so it cannot share data.")
        return self.exercises[name]
