"""Where things are in a course's folder. Each issued assignment is a folder of its own there."""

import re
import textwrap
import unicodedata
from collections.abc import Callable
from itertools import count
from pathlib import Path

from ....exercises.io.files import read_text, safe_name, write_file
from ....exercises.store import is_assignment
from ....solutions.errors import ByhandError
from ....solutions.yamlfile.parser import read_document
from .yaml_text import editable, new_document

LONGEST_TITLE = 200
_LONGEST_NAME = 40


def check_can_be_course(folder: Path) -> None:
    """Refuse to start a course in a file, or in what is left of an assignment."""
    if folder.is_file():
        raise ByhandError("this is a file; name a folder, which may be a new one.", str(folder))
    if (folder / "students").exists() or any(map(is_assignment, folder.resolve().parents)):
        message = "there is no assignment here; name the folder that `byhand generate` wrote."
        raise ByhandError(f"{message} To start a course, name a new folder.", str(folder))


def sets_folder(course: Path) -> Path:
    return course / "sets"


def set_path(course: Path, name: str) -> Path:
    """The set that is issued into the folder of this name."""
    return sets_folder(course) / f"{name}.yaml"


def set_names(course: Path) -> list[str]:
    return sorted(path.stem for path in sets_folder(course).glob("[!.]*.yaml"))


def draft_names(course: Path) -> list[str]:
    return [name for name in set_names(course) if not is_assignment(course / name)]


def own_exercise_path(course: Path, name: str) -> Path:
    """Each has a folder to itself, since an exercise may read any file in its folder."""
    return sets_folder(course) / "exercises" / name / f"{name}.yaml"


def own_exercise_names(course: Path) -> list[str]:
    names = (folder.name for folder in sets_folder(course).glob("exercises/[!.]*"))
    return sorted(name for name in names if own_exercise_path(course, name).is_file())


def unused_name(words: str, fallback: str, is_taken: Callable[[str], bool]) -> str:
    """A name that is fit for a file and for an id, made from a title up to any colon."""
    letters = unicodedata.normalize("NFKD", words.casefold()).encode("ascii", "ignore").decode()
    opening = " ".join(re.findall(r"[a-z0-9]+", letters.partition(":")[0]))
    stem = textwrap.shorten(opening, _LONGEST_NAME, placeholder="").replace(" ", "-")
    stem = stem if safe_name(stem) == stem else fallback
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if not is_taken(name))


def _stated_title(path: Path) -> str:
    return read_document(read_text(path), str(path)).required("title").one_line()


def title_in(path: Path, fallback: str) -> str:
    """The title in a YAML file. One that cannot be read is still listed, under its fallback."""
    try:
        return _stated_title(path) or fallback
    except ByhandError:
        return fallback


def _course_path(course: Path) -> Path:
    return course / "course.yaml"


def course_title(course: Path) -> str:
    """A fault in the file must shut nobody out, so `course_fault` reports it apart from this."""
    return title_in(_course_path(course), course.resolve().name)


def course_fault(course: Path) -> str:
    """Why the course's file cannot be read, if it has one."""
    try:
        if (path := _course_path(course)).exists():
            _stated_title(path)
    except ByhandError as error:
        return f"{error} Until you mend or delete this file, the course has its folder's name."
    return ""


def rename_course(course: Path, title: str) -> None:
    """Whatever else someone wrote in the file stays."""
    title, path = " ".join(title.split()), _course_path(course)
    if not 0 < len(title) <= LONGEST_TITLE or not title.isprintable():
        raise ByhandError(f"give the course a name of at most {LONGEST_TITLE} characters.")
    if course_fault(course):
        raise ByhandError(f"the course was not renamed, since {path.name} cannot be read.")
    document = editable(read_text(path)) if path.exists() else {}
    document["title"] = title
    write_file(path, new_document(document), durable=True)
