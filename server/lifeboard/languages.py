"""The languages that a browser can be spoken to in. Each but English is one gettext catalogue, named by its code.

English needs no catalogue and no Babel, so neither is loaded until someone asks for another language.
"""

import gettext
import io
import json
import os
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from lifeboard.files import top_folder
from lifeboard.message import Message, Value

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Catalog
    from jinja2.runtime import Context

PLURAL_PERIOD = 100
"""From this count on, the plural form of any language depends only on the last two digits."""


class Language:
    def __init__(self, code: str, catalogue: Path | None = None) -> None:
        self.code, self.catalogue = code, catalogue

    def words(self, value: Value) -> str:
        """A message or a number in this language. A string is a user's own, and stays as it is."""
        if isinstance(value, str):
            return value
        if not isinstance(value, Message):
            return self._number(value) if self.catalogue else f"{value:,}"
        if not (self.catalogue and value):
            return str(value)
        if value.plural:
            sentence = self._translations.ngettext(value.id, value.plural, int(str(value.values["count"])))
        elif value.context:
            sentence = self._translations.pgettext(value.context, value.id)
        else:
            sentence = self._translations.gettext(value.id)
        return value.filled(sentence, self.words)

    def builtins(self, value: object) -> Any:
        """What a page is sent, as lists and dictionaries, with each message in this language."""
        return msgspec.to_builtins(value, enc_hook=self.words)

    def json(self, value: object) -> bytes:
        return msgspec.json.encode(value, enc_hook=self.words)

    def date_and_time(self, when: datetime) -> str:
        from babel.dates import format_datetime

        return format_datetime(when, "short", locale=self.locale)

    def script(self, is_wanted: Callable[[str], bool]) -> str:
        """The script that gives a page its words: those of the source files that `is_wanted` accepts."""
        if not self.catalogue:
            return ""
        sentences = {
            f"{one.context}|" * bool(one.context) + (one.id if isinstance(one.id, str) else one.id[0]): one.string
            for one in self._entries
            if one.string and all(one.string) and not one.fuzzy and any(is_wanted(path) for path, _ in one.locations)
        }
        form_of = gettext.c2py(self._entries.plural_expr)
        catalogue = {"sentences": sentences, "forms": [form_of(count) for count in range(2 * PLURAL_PERIOD)]}
        text = json.dumps(catalogue, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
        return f"globalThis.catalogue={text};"

    @cached_property
    def locale(self) -> "Locale":
        from babel import Locale

        return Locale.parse(self.code, sep="-")

    @property
    def name(self) -> str:
        """What the language calls itself."""
        name = self.locale.get_display_name() or self.code
        return name[0].upper() + name[1:]

    def _number(self, number: float) -> str:
        from babel.numbers import format_decimal

        return format_decimal(number, locale=self.locale, decimal_quantization=False)

    @cached_property
    def _entries(self) -> "Catalog":
        from babel.messages.pofile import read_po

        return read_po(io.BytesIO(self.catalogue.read_bytes() if self.catalogue else b""), ignore_obsolete=True)

    @cached_property
    def _translations(self) -> gettext.GNUTranslations:
        from babel.messages.mofile import write_mo

        write_mo(compiled := io.BytesIO(), self._entries)
        return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


ENGLISH = Language("en")


@cache
def languages() -> dict[str, Language]:
    """By code. A catalogue in the folder that LIFEBOARD_CATALOGUES names is added, or takes the place of ours."""
    folders = filter(None, [top_folder() / "catalogues", os.environ.get("LIFEBOARD_CATALOGUES")])
    paths = [path for folder in folders for path in sorted(Path(folder).glob("*.po"))]
    return {ENGLISH.code: ENGLISH} | {path.stem: Language(path.stem, path) for path in paths}


def in_template(context: "Context", value: object) -> object:
    """Jinja's `finalize`, which puts a message into the template's `language` before it is escaped."""
    return context["language"].words(value) if isinstance(value, Message) else value


def first_known(wanted: Iterable[str]) -> Language:
    """The first of these tags, such as fr-CA, for which there is a language."""
    codes: Collection[str] = languages()
    for tag in map(str.lower, wanted):
        same = [code for code in codes if code.lower() == tag]
        if found := same or [code for code in codes if code.lower().split("-")[0] == tag.split("-")[0]]:
            return languages()[found[0]]
    return ENGLISH
