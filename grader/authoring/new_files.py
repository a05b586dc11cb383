"""A new exercise or set file: a commented start, or a copy from the library."""

import json
import re
from importlib.resources import files
from pathlib import Path

from ...exercises.io.files import write_file
from ...exercises.load.library import is_ready_made_set, packaged_names, packaged_text
from ...solutions.errors import ByhandError, suggestion
from .json_schema import json_schema

SCHEMA_FILE = "byhand.schema.json"


def schema_text() -> str:
    return json.dumps(json_schema(), indent=2) + "\n"


def _starting_text(copy_of: str | None, as_set: bool) -> str:
    if copy_of is None:
        starter = (
            files(__package__ or "") / "templates" / ("set.yaml" if as_set else "exercise.yaml")
        )
        return starter.read_text(encoding="utf-8")
    if (text := packaged_text(copy_of)) is None:
        advice = suggestion(copy_of, packaged_names()) or " `byhand list` shows what is."
        raise ByhandError(f"'{copy_of}' is not in the library.{advice}")
    if as_set and not is_ready_made_set(copy_of):
        raise ByhandError(f"'{copy_of}' is an exercise, not a set; leave out --set or --from.")
    return text if is_ready_made_set(copy_of) else f"notation: byhand\n{text}"


def start(name: str, copy_of: str | None = None, *, as_set: bool = False) -> Path:
    """Write NAME.yaml, and beside it the schema that its first line points editors at."""
    path = Path(name if name.endswith((".yaml", ".yml")) else f"{name}.yaml")
    if not re.match(r"\w", path.stem):
        raise ByhandError(f"'{name}' cannot name a file; start it with a letter or a digit.")
    text = _starting_text(copy_of, as_set)
    if path.exists() or path.is_symlink():
        raise ByhandError("this file is already there; choose another name.", str(path))
    write_file(path, f"# yaml-language-server: $schema={SCHEMA_FILE}\n{text}")
    if not (schema := path.with_name(SCHEMA_FILE)).exists():
        write_file(schema, schema_text())
    return path
