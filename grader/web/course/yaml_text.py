"""Changing a YAML file from a form, so that its comments and its way of writing numbers stay."""

from collections.abc import Mapping
from io import StringIO
from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.resolver import VersionedResolver

from ....solutions.errors import ByhandError


class _AllText(VersionedResolver):
    """Every scalar is text, as it is to byhand's own parser, so `0.10` stays `0.10`."""

    @property
    def versioned_resolver(self) -> Any:
        return {}


def _yaml() -> YAML:
    yaml = YAML()
    yaml.Resolver, yaml.preserve_quotes, yaml.width = _AllText, True, 100_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def new_document(content: Mapping[str, Any]) -> str:
    _yaml().dump(content, written := StringIO())
    return written.getvalue()


def editable(text: str) -> Any:
    """Mappings and lists that `new_document` writes back with their comments."""
    try:
        return _yaml().load(text)
    except YAMLError:
        # This parser refuses a little that byhand's own accepts, such as a tab after a colon.
        message = "a form cannot change this file as it is written. Put spaces for any tabs in it."
        raise ByhandError(message) from None
