"""Jobs that take in the instructor's own exercises, check them, and preview them."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import msgspec

from ....exercises.io.files import read_bytes, read_text, write_file
from ....exercises.load.exercise import read_exercise
from ....exercises.load.problem_set import is_set, load_set
from ....exercises.variants.issue import Progress, digest
from ....solutions.errors import ByhandError
from ....solutions.yamlfile.parser import read_document
from ...authoring.findings import Report
from ...authoring.lint import lint
from ...authoring.preview import preview_page
from ...classwork.folder import server_folder
from .jobs import Outcome
from .layout import own_exercise_path

PREVIEW_VARIANTS = 2
YAML_ENDINGS = (".yaml", ".yml")


def files_of(course: Path, name: str) -> list[Path]:
    folder = own_exercise_path(course, name).parent
    return sorted(path for path in folder.glob("[!.]*") if path.is_file())


def exercise_version(course: Path, name: str) -> str:
    """Changes with any of the exercise's files, and is empty while it has none."""
    states = [(path.name, path.stat().st_mtime_ns) for path in files_of(course, name)]
    return digest(states) if states else ""


def _report_path(course: Path, name: str) -> Path:
    return server_folder(course) / "lint" / f"{name}.json"


def stored_report(course: Path, name: str) -> Report | None:
    """What lint found, if the exercise is still as it was then."""
    with suppress(ByhandError, msgspec.DecodeError):
        data = read_bytes(_report_path(course, name))
        version, report = msgspec.json.decode(data, type=tuple[str, Report])
        return report if version == exercise_version(course, name) else None
    return None


def save_exercise(
    course: Path, progress: Progress, name: str, version: str, text: str, files: list[Path]
) -> Outcome:
    """Save an exercise and its files, if it can be read. A YAML file among them replaces `text`."""
    if version != exercise_version(course, name):
        raise ByhandError("this exercise was changed somewhere else after this page was opened.")
    sources = [file for file in files if file.suffix.lower() in YAML_ENDINGS]
    if len(sources) > 1:
        raise ByhandError("choose one exercise file, with any data or pictures that it uses.")
    text = read_text(sources[0]) if sources else text
    path, trial = own_exercise_path(course, name), Path(tempfile.mkdtemp())
    others = [file for file in files if file not in sources]
    for file in (*files_of(course, name), *others):
        write_file(trial / file.name, read_bytes(file))
    write_file(trial / path.name, text)
    if is_set(document := read_document(text, path.name)):
        raise document.error("this is a set of exercises. Upload each of its exercises here.")
    read_exercise(document, name, trial)
    if version:
        for file_name in (*(file.name for file in others), path.name):
            write_file(path.with_name(file_name), read_bytes(trial / file_name), durable=True)
    else:
        path.parent.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(trial, path.parent)
    return Outcome()


def lint_exercise(course: Path, progress: Progress, name: str) -> Outcome:
    progress("Trying many variants", 0, 0)
    version, report = exercise_version(course, name), lint(own_exercise_path(course, name))
    write_file(_report_path(course, name), msgspec.json.encode((version, report)))
    return Outcome()


def make_preview(course: Path, progress: Progress, source: str) -> Outcome:
    """`source` is a library id, or the path of a set or an exercise."""
    path = Path(tempfile.gettempdir()) / "preview.html"
    write_file(path, preview_page(load_set(source), PREVIEW_VARIANTS))
    return Outcome(file=str(path))
