"""Everything in the Patterns drawer, built in or added, under one search."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from lifeboard.errors import PatternError
from lifeboard.formats import detect
from lifeboard.formats.pattern import Pattern, name_from_file
from lifeboard.languages import ENGLISH, Language
from lifeboard.library.collection import Collection
from lifeboard.library.scenes import Scene, categories
from lifeboard.life.quota import Quota
from lifeboard.life.rules.lookup import FindTable, no_tables
from lifeboard.message import Message, Words, from_data

# A period, as in "p30" or "period 30", or a speed, as in "c/2" or "2c/7".
MEASURE = re.compile(
    r"(?<![a-z])p(?:eriod)?[\s_-]*(\d{1,20})|(?<![a-z\d])(\d{0,20})c\s*/\s*([1-9]\d{0,20})", re.IGNORECASE
)


class SearchKeys(NamedTuple):
    names: list[str]
    everything: str


@dataclass(eq=False)
class Entry:
    id: str
    name: Words
    text: Words
    credit: str
    category: Words
    read: Callable[[Quota], Pattern]
    scene: Scene | None = None
    measures: set[str] = field(init=False)
    _keys: dict[Language, SearchKeys] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        scene = self.scene
        self.measures = _measures(f"p{scene.period or ''}, {scene.velocity}" if scene else str(self.text))
        self.keys(ENGLISH)

    def pattern(self, quota: Quota, language: Language) -> Pattern:
        return self.scene.pattern(language) if self.scene else self.read(quota)

    def keys(self, language: Language) -> SearchKeys:
        """A built-in entry is found by its English too. An added one has only its own words."""
        language = language if self.scene else ENGLISH
        if language not in self._keys:
            both = dict.fromkeys([language, ENGLISH])
            names = [*(one.words(self.name) for one in both), *(self.scene.aliases if self.scene else ())]
            parts = self.name, self.text, self.credit, self.category
            texts = [" ".join(map(one.words, parts)) for one in both]
            self._keys[language] = SearchKeys(list(map(_key, names)), " ".join(map(_key, names + texts)))
        return self._keys[language]


class Catalogue:
    """Making a catalogue lists every collection's files, which can be slow, so no page should wait for it."""

    def __init__(self, collections: Sequence[Collection] = (), find_table: FindTable = no_tables) -> None:
        self.problems: list[Message] = []
        entries = [_built_in(scene, category.title) for category in categories() for scene in category.scenes]
        for number, collection in enumerate(collections):
            try:
                entries += _entries(collection, number, find_table)
            except PatternError as error:
                self.problems.append(error.message)
        self.entries = {entry.id: entry for entry in entries}
        self.categories = list(dict.fromkeys(entry.category for entry in entries))

    def search(self, query: str = "", category: str = "", language: Language = ENGLISH) -> list[Entry]:
        """Entries that have every word, and exactly the period or speed that is asked for.

        Built-in entries come first. Within each kind, those whose names match come first.
        """
        measures, words = _measures(query), [_key(word) for word in MEASURE.sub(" ", query).split()]
        chosen = [one for one in self.categories if category in ("", str(one), language.words(one))]
        found = [one for one in self.entries.values() if one.category in chosen and measures <= one.measures]
        for word in set(words):
            found = [entry for entry in found if word in entry.keys(language).everything]

        def rank(entry: Entry) -> tuple[bool, bool, bool]:
            names = entry.keys(language).names
            return not entry.scene, whole not in names, whole not in " ".join(names)

        return sorted(found, key=rank) if (whole := _key(query)) else found


def _built_in(scene: Scene, category: str) -> Entry:
    name, text, title = (from_data("library", one) for one in (scene.name, scene.text, category))
    return Entry(scene.id, name, text, scene.credit, title, lambda _quota: scene.pattern(), scene)


def _entries(collection: Collection, number: int, find_table: FindTable) -> Iterator[Entry]:
    for path in collection.names:
        # The id is a hash of the path, so it stays the same between runs, and a client cannot use it to name another
        # file.
        digest = hashlib.sha256(f"{number}/{path}".encode(errors="replace")).hexdigest()[:16]
        shown = path.encode(errors="replace").decode()
        read = partial(_read, collection, path, find_table)
        yield Entry(digest, name_from_file(shown), shown, "", collection.title, read)


def _read(collection: Collection, path: str, find_table: FindTable, quota: Quota) -> Pattern:
    pattern = detect.read(collection.read(path), quota, find_table)
    pattern.name(name_from_file(path))
    return pattern


def _measures(text: str) -> set[str]:
    """The periods and speeds that a text names, each in one spelling: 2c/4 is c/2."""
    return {
        f"period {int(period)}" if period else f"speed {Fraction(int(cells or 1), int(generations))}"
        for period, cells, generations in MEASURE.findall(text)
    }


def _key(text: str) -> str:
    """The text without case, accents, spaces or punctuation, so that "R pentomino" finds rpentomino.rle."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe")))
