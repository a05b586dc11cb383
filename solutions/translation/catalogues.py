"""Gettext catalogues, and what Babel knows about a locale.

byhand has two for each of its languages: `pages`, with its own sentences, and `exercises`.
"""

import gettext
import re
from collections.abc import Callable
from datetime import datetime
from functools import cache
from importlib.resources import files
from io import StringIO
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.dates import format_skeleton
from babel.messages import Catalog, Message
from babel.messages.plurals import get_plural
from babel.messages.pofile import PoFileError, PoFileParser
from babel.numbers import get_decimal_symbol

from ..errors import ByhandError, line_place
from . import Forms, message_key

_FOLDER = files(__package__ or "") / "locales"
_LINE = re.compile(r"""#.*|(?:msg\S+ +)?(?:""|["“„](?!").+["”“])|""")
_BAD_LINE = "this line is not as a .po file has it; each text goes between double quotes."
_NAMES = {"english": "en", "german": "de", "deutsch": "de", "spanish": "es", "español": "es"}


@cache
def locale_of(code: str) -> Locale:
    return Locale.parse(code, sep="-")


def language_code(typed: str) -> str:
    """A language's code as pages state it, such as `de` or `es-MX`."""
    try:
        locale = locale_of(_NAMES.get(typed.lower(), typed.replace("_", "-")))
    except (ValueError, UnknownLocaleError):
        raise ByhandError(
            f"'{typed[:40]}' is not a language's code. byhand comes with en, de and es, and you "
            "can add another, such as fr or pt-BR."
        ) from None
    return str(locale).replace("_", "-")


def has_decimal_comma(code: str) -> bool:
    return get_decimal_symbol(locale_of(code)) == ","


def plural_rule(code: str) -> Callable[[int], int]:
    return gettext.c2py(get_plural(locale_of(code)).plural_expr)


def written_time(moment: datetime, code: str) -> str:
    """The clock is read as it stands, since Babel names only the zones of its own database."""
    day = format_skeleton("yMMMEd", moment.replace(tzinfo=None), locale=locale_of(code))
    return f"{day}, {moment:%H:%M %Z}"


class _OneEntryEach(Catalog):
    """Of two entries for one text, Babel keeps the first without a word, even if it is empty."""

    def __init__(self, code: str, source: str) -> None:
        super().__init__(locale_of(code))
        self._source = source
        self._kept: dict[str, Message] = {}

    def __setitem__(self, id: Any, message: Message) -> None:
        if id and (earlier := self._kept.get(key_of(message))):
            if not _is_used(message):
                return
            if _is_used(earlier) and forms_of(earlier.string) != forms_of(message.string):
                raise ByhandError(
                    f"this text has another translation on line {earlier.lineno}; keep only one.",
                    line_place(self._source, message.lineno or 1),
                )
            self.delete(earlier.id, earlier.context)
        self._kept[key_of(message)] = message
        super().__setitem__(id, message)


def read_catalogue(text: str, code: str, source: str) -> Catalog:
    # Babel cuts off the first and last letters of a text, whether or not they are quotes.
    for number, line in enumerate(text.split("\n"), 1):
        if not _LINE.fullmatch(line.strip()):
            raise ByhandError(_BAD_LINE, line_place(source, number))
    catalogue = _OneEntryEach(code, source)
    try:
        PoFileParser(catalogue, abort_invalid=True).parse(StringIO(text))
    except PoFileError as error:
        raise ByhandError(_BAD_LINE, line_place(source, error.lineno + 1)) from None
    except (ValueError, LookupError) as error:
        raise ByhandError(f"this .po file cannot be read ({error}).", source) from None
    catalogue.charset = "utf-8"
    return catalogue


def forms_of(texts: object) -> Forms:
    return tuple(texts) if isinstance(texts, list | tuple) else (str(texts or ""),)


def key_of(message: Message) -> str:
    return message_key(forms_of(message.id)[0], message.context or "")


def _is_used(message: Message) -> bool:
    """As in gettext, an entry that is empty or marked as fuzzy is not used."""
    return bool(message.id) and not message.fuzzy and all(map(str.strip, forms_of(message.string)))


def translations_in(catalogue: Catalog) -> dict[str, Forms]:
    return {key_of(message): forms_of(message.string) for message in filter(_is_used, catalogue)}


@cache
def packaged_catalogue(code: str, domain: str) -> Catalog:
    """A region, as in `de-AT`, has its language's catalogue. An unknown language's is empty."""
    file = _FOLDER / f"{locale_of(code).language}-{domain}.po"
    return read_catalogue(file.read_text("utf-8") if file.is_file() else "", code, file.name)


def own_sentences() -> list[Message]:
    """All that byhand itself says to students. A test keeps the German catalogue complete."""
    return [message for message in packaged_catalogue("de", "pages") if message.id]


@cache
def packaged(code: str, domain: str) -> dict[str, Forms]:
    return translations_in(packaged_catalogue(code, domain))
