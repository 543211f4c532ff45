"""The languages that a browser can be spoken to in. Each but English is one gettext catalogue, named by its code.

English needs no catalogue and no Babel, so neither is loaded until someone asks for another language.
"""

import decimal
import gettext
import io
import json
import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from lifeboard.files import top_folder
from lifeboard.message import Message, Value, say, say_count, say_in

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Catalog
    from jinja2 import Environment
    from jinja2.runtime import Context

PLURAL_PERIOD = 100
"""From this count on, the plural form of any language depends only on the last two digits."""

_PLAIN_MARKS = str.maketrans("\u00a0\u202f\u2009\u3000\uff0c\uff0e\u2019", "    ,.'")
_PLAIN_LETTERS = str.maketrans({"œ": "oe", "ł": "l", "đ": "d", "\u0131": "i"})


class Language:
    def __init__(self, code: str, catalogue: Path | None = None) -> None:
        self.code, self.catalogue = code, catalogue

    def words(self, value: Value) -> str:
        """A message or a number in this language. A string is a user's own, and stays as it is."""
        if isinstance(value, str):
            return value
        if not isinstance(value, Message):
            return self._number(value) if self.catalogue else f"{value:,}"
        return value.filled(self._sentence(value), self.words) if self.catalogue and value else str(value)

    def builtins(self, value: object) -> Any:
        """What a page is sent, as lists and dictionaries, with each message in this language."""
        return msgspec.to_builtins(value, enc_hook=self.words)

    def json(self, value: object) -> bytes:
        return msgspec.json.encode(value, enc_hook=self.words)

    def day(self, day: date) -> str:
        if not self.catalogue:
            return day.isoformat()
        from babel.dates import format_date

        return format_date(day, "long", locale=self.locale)

    def with_plain_numbers(self, text: str) -> str:
        """The text with each number that this language writes as 1.000,5 or 1 000,5 written as 1000.5.

        Digits and marks that are not a number in this language stay as they are.
        """
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), text).translate(_PLAIN_MARKS)
        group, point = (re.escape(mark.translate(_PLAIN_MARKS)) for mark in self._number_marks)
        number = re.compile(rf"([0-9]+|[1-9][0-9]{{0,2}}(?:[ {group}][0-9]{{3}})+)(?:{point}([0-9]+))?")

        def plain(run: re.Match[str]) -> str:
            if not (parts := number.fullmatch(run[0])):
                return run[0]
            return re.sub("[^0-9]", "", parts[1]) + (f".{parts[2]}" if parts[2] else "")

        return re.sub(rf"[0-9]+(?:[ .,{group}{point}][0-9]+)*", plain, text)

    def sort_key(self, name: str) -> tuple[list[tuple[int, int]], str]:
        """Case and accents count only between names that are otherwise the same."""
        letters, ranks = unicodedata.normalize("NFC", name.casefold()).translate(_PLAIN_LETTERS), []
        for letter in letters:
            base = letter if letter in self._alphabet else unicodedata.normalize("NFKD", letter)[0]
            if base in self._alphabet:
                ranks.append((1, self._alphabet.index(base)))
            else:  # GB 18030 has the common Chinese characters in the order of their pinyin.
                ranks.append((2 * base.isalpha(), int.from_bytes(base.encode("gb18030", "replace"))))
        return ranks, name

    def name_within(self, text: str, *forms: Message) -> str | None:
        """If the text was made from one of these messages, in this language or English, what stood for its {name}."""
        for sentence in [*map(self._sentence, forms if self.catalogue else ()), *(form.id for form in forms)]:
            pattern = re.escape(sentence).replace(r"\{name\}", "(.+)").replace(r"\{number\}", r"\d+")
            if (match := re.fullmatch(pattern, text)) and match.lastindex:
                return match[1]
        return None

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
        """A language that Babel does not know writes its numbers and dates as English does."""
        from babel import Locale, UnknownLocaleError

        try:
            return Locale.parse(self.code, sep="-")
        except (UnknownLocaleError, ValueError):
            return Locale("en")

    @property
    def name(self) -> str:
        """What the language calls itself."""
        is_known = self.code.startswith(self.locale.language)
        name = (is_known and self.locale.get_display_name()) or self.code
        return name[0].upper() + name[1:]

    def _sentence(self, message: Message) -> str:
        if message.plural and isinstance(count := message.values.get("count"), int):
            return self._translations.ngettext(message.id, message.plural, count)
        if message.context:
            return self._translations.pgettext(message.context, message.id)
        return self._translations.gettext(message.id)

    def _number(self, number: float) -> str:
        from babel.numbers import format_decimal

        with decimal.localcontext(prec=len(str(number)) + 30):  # A generation may have a hundred digits.
            return format_decimal(number, locale=self.locale, decimal_quantization=False)

    @cached_property
    def _number_marks(self) -> tuple[str, str]:
        """Those between thousands, and before a fraction."""
        if not self.catalogue:
            return ",", "."
        from babel.numbers import get_decimal_symbol, get_group_symbol

        return get_group_symbol(self.locale), get_decimal_symbol(self.locale)

    @cached_property
    def _alphabet(self) -> list[str]:
        # Translators: The small letters in the order by which names are sorted. Add any that your language counts as
        # a letter of its own, such as ñ. An accented letter that is not here is sorted with its plain one.
        return self.words(say_in("alphabet", "a b c d e f g h i j k l m n o p q r s t u v w x y z")).split()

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


def prepare(environment: "Environment") -> None:
    """Let its templates use messages. Each is put into the template's `language` before it is escaped."""
    from jinja2 import pass_context

    def finalize(context: "Context", value: object) -> object:
        return context["language"].words(value) if isinstance(value, Message) else value

    environment.finalize = pass_context(finalize)
    environment.globals |= {"say": say, "say_in": say_in, "say_count": say_count}


def first_known(wanted: Iterable[str]) -> Language:
    """The first of these tags, such as fr-CA, for which there is a language."""
    codes: Collection[str] = languages()
    for tag in map(str.lower, wanted):
        same = [code for code in codes if code.lower() == tag]
        if found := same or [code for code in codes if code.lower().split("-")[0] == tag.split("-")[0]]:
            return languages()[found[0]]
    return ENGLISH
