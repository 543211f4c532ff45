"""Each person's longest-lasting drawings, and the objects that their drawings have left behind."""

import sqlite3
from collections.abc import Callable, Iterable

from lifeboard.store.browsers import HELD

ROW_BYTES = 100


class AlbumTables:
    def __init__(self, connection: sqlite3.Connection, check_space: Callable[[int], None]) -> None:
        """`check_space` raises if there is no room for that many more bytes."""
        self._run, self._check_space = connection.execute, check_space

    def records(self, person: str) -> list[tuple[int, int]]:
        """Pairs of cells and generations, the fewest cells first. Each lasted longer than all before it."""
        query = f"SELECT cells, generations FROM records WHERE owner IN {HELD} ORDER BY cells, generations DESC"
        records = [(0, 0)]
        for cells, generations in self._run(query, {"person": person}):
            if generations > records[-1][1]:
                records.append((cells, generations))
        return records[1:]

    def best(self, person: str, cells: int) -> int:
        """The longest that a drawing of at most this many cells has lasted."""
        query = f"SELECT max(generations) FROM records WHERE owner IN {HELD} AND cells <= :cells"
        return int(self._run(query, {"person": person, "cells": cells}).fetchone()[0] or 0)

    def finds(self, person: str) -> set[str]:
        return {name for (name,) in self._run(f"SELECT name FROM finds WHERE owner IN {HELD}", {"person": person})}

    def add_record(self, person: str, cells: int, generations: int) -> int:
        """Keep this if it beats the person's best with so few cells. Returns that earlier best, or 0."""
        if generations > (best := self.best(person, cells)):
            self._check_space(ROW_BYTES)
            self._run("REPLACE INTO records VALUES (?, ?, ?)", [person, cells, generations])
        return best

    def add_finds(self, person: str, names: Iterable[str]) -> list[str]:
        """Returns those that are new to the person."""
        for name in (new := sorted(set(names) - self.finds(person))):
            self._check_space(ROW_BYTES)
            self._run("INSERT INTO finds VALUES (?, ?)", [person, name])
        return new
