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

from babel import Locale, UnknownLocaleError
from babel.dates import format_skeleton
from babel.messages import Catalog, Message
from babel.messages.plurals import get_plural
from babel.messages.pofile import PoFileError, read_po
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


def read_catalogue(text: str, code: str, source: str) -> Catalog:
    # Babel cuts off the first and last letters of a text, whether or not they are quotes.
    for number, line in enumerate(text.split("\n"), 1):
        if not _LINE.fullmatch(line.strip()):
            raise ByhandError(_BAD_LINE, line_place(source, number))
    try:
        catalogue = read_po(StringIO(text), locale_of(code), abort_invalid=True)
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


def translations_in(catalogue: Catalog) -> dict[str, Forms]:
    """As in gettext, an entry that is empty or marked as fuzzy is not used."""
    done = (
        m for m in catalogue if m.id and not m.fuzzy and all(map(str.strip, forms_of(m.string)))
    )
    return {key_of(message): forms_of(message.string) for message in done}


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
