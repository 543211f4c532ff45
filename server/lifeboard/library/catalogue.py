"""Everything in the Patterns drawer, built in or added, under one search."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

from lifeboard.errors import PatternError
from lifeboard.formats import detect
from lifeboard.formats.pattern import Pattern, name_from_file
from lifeboard.library.collection import Collection
from lifeboard.library.scenes import Scene, categories
from lifeboard.life.quota import Quota
from lifeboard.life.rules.lookup import FindTable, no_tables

# A period, as in "p30" or "period 30", or a speed, as in "c/2" or "2c/7".
MEASURE = re.compile(
    r"(?<![a-z])p(?:eriod)?[\s_-]*(\d{1,20})|(?<![a-z\d])(\d{0,20})c\s*/\s*([1-9]\d{0,20})", re.IGNORECASE
)


@dataclass(eq=False)
class Entry:
    id: str
    name: str
    text: str
    credit: str
    category: str
    read: Callable[[Quota], Pattern]
    scene: Scene | None = None
    name_keys: list[str] = field(init=False)
    key: str = field(init=False)
    measures: set[str] = field(init=False)

    def __post_init__(self) -> None:
        scene = self.scene
        names = [self.name, *(scene.aliases if scene else ())]
        self.name_keys = [_key(name) for name in names]
        self.key = " ".join([*self.name_keys[1:], _key(f"{self.name} {self.text} {self.credit} {self.category}")])
        self.measures = _measures(f"p{scene.period or ''}, {scene.velocity}" if scene else self.text)


class Catalogue:
    """Making a catalogue lists every collection's files, which can be slow, so no page should wait for it."""

    def __init__(self, collections: Sequence[Collection] = (), find_table: FindTable = no_tables) -> None:
        self.problems: list[str] = []
        entries = [_built_in(scene, category.title) for category in categories() for scene in category.scenes]
        for number, collection in enumerate(collections):
            try:
                entries += _entries(collection, number, find_table)
            except PatternError as error:
                self.problems.append(str(error))
        self.entries = {entry.id: entry for entry in entries}
        self.categories = list(dict.fromkeys(entry.category for entry in entries))

    def search(self, query: str = "", category: str = "") -> list[Entry]:
        """Entries that have every word, and exactly the period or speed that is asked for.

        Built-in entries come first. Within each kind, those whose names match come first.
        """
        measures, words = _measures(query), [_key(word) for word in MEASURE.sub(" ", query).split()]
        found = [one for one in self.entries.values() if category in ("", one.category) and measures <= one.measures]
        for word in set(words):
            found = [entry for entry in found if word in entry.key]
        if whole := _key(query):
            found.sort(
                key=lambda one: (not one.scene, whole not in one.name_keys, whole not in " ".join(one.name_keys))
            )
        return found


def _built_in(scene: Scene, category: str) -> Entry:
    return Entry(scene.id, scene.name, scene.text, scene.credit, category, lambda _quota: scene.pattern(), scene)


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
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.casefold()))
