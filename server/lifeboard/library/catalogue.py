"""Everything in the Patterns drawer, built in or added, under one search."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from lifeboard.errors import PatternError
from lifeboard.formats import detect
from lifeboard.formats.pattern import Pattern, name_from_file
from lifeboard.library.collection import Collection
from lifeboard.library.scenes import Scene, categories
from lifeboard.life.quota import Quota


@dataclass(eq=False)
class Entry:
    id: str
    name: str
    text: str
    credit: str
    category: str
    read: Callable[[Quota], Pattern]
    scene: Scene | None = None
    name_key: str = field(init=False)
    key: str = field(init=False)

    def __post_init__(self) -> None:
        self.name_key, self.key = _key(self.name), _key(f"{self.name} {self.text} {self.credit} {self.category}")


class Catalogue:
    """Making one lists the collections' files, so do it off the path to the first page."""

    def __init__(self, collections: Sequence[Collection] = ()) -> None:
        self.problems: list[str] = []
        entries = [_built_in(scene, category.title) for category in categories() for scene in category.scenes]
        for number, collection in enumerate(collections):
            try:
                entries += _entries(collection, number)
            except PatternError as error:
                self.problems.append(str(error))
        self.entries = {entry.id: entry for entry in entries}
        self.categories = list(dict.fromkeys(entry.category for entry in entries))

    def search(self, query: str = "", category: str = "") -> list[Entry]:
        """Entries that have every word. Built-in ones come first, and of each kind those named for the words."""
        found = [entry for entry in self.entries.values() if category in ("", entry.category)]
        words = [_key(word) for word in query.split()]
        for word in set(words):
            found = [entry for entry in found if word in entry.key]
        whole = "".join(words)
        if whole:
            found.sort(key=lambda entry: (not entry.scene, whole != entry.name_key, whole not in entry.name_key))
        return found


def _built_in(scene: Scene, category: str) -> Entry:
    return Entry(scene.id, scene.name, scene.text, scene.credit, category, lambda _quota: scene.pattern(), scene)


def _entries(collection: Collection, number: int) -> Iterator[Entry]:
    for path in collection.names:
        # The id lasts as long as the file's place does, and tells a client nothing that it could change into a path.
        digest = hashlib.sha256(f"{number}/{path}".encode(errors="replace")).hexdigest()[:16]
        shown = path.encode(errors="replace").decode()
        yield Entry(digest, name_from_file(shown), shown, "", collection.title, partial(_read, collection, path))


def _read(collection: Collection, path: str, quota: Quota) -> Pattern:
    pattern = detect.read(collection.read(path), quota)
    pattern.name(name_from_file(path))
    return pattern


def _key(text: str) -> str:
    """Without case, accents, blanks or punctuation: "R pentomino" should find rpentomino.rle."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.casefold()))
