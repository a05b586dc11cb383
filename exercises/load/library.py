"""The exercises and sets that come with byhand."""

from functools import cache
from importlib.resources import files

from ...solutions.yamlfile.fields import Field
from ...solutions.yamlfile.parser import read_document, yaml_names

_PACKAGE = files((__package__ or "").rpartition(".")[0])
_FOLDERS = ("library", "sets")


@cache
def _names(folder: str) -> list[str]:
    return yaml_names(_PACKAGE / folder)


def packaged_names() -> list[str]:
    return [name for folder in _FOLDERS for name in _names(folder)]


def packaged_text(name: str) -> str | None:
    """The YAML of a library exercise or ready-made set."""
    for folder in _FOLDERS:
        if name in _names(folder):
            return (_PACKAGE / folder / f"{name}.yaml").read_text(encoding="utf-8")
    return None


@cache
def packaged_document(name: str) -> Field:
    return read_document(packaged_text(name) or "", name)


def _titles(folder: str) -> dict[str, str]:
    return {name: packaged_document(name).required("title").text() for name in _names(folder)}


def is_ready_made_set(name: str) -> bool:
    return name in _names("sets")


def library() -> dict[str, str]:
    """Each built-in exercise's id and title."""
    return _titles("library")


def ready_made_sets() -> dict[str, str]:
    return _titles("sets")
