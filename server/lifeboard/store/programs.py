"""The program that each person has written outside a lesson."""

import sqlite3
from collections.abc import Callable

from lifeboard.store.browsers import HELD


class ProgramTable:
    def __init__(self, connection: sqlite3.Connection, check_space: Callable[[int], None]) -> None:
        """`check_space` raises if there is no room for that many more bytes."""
        self._run, self._check_space = connection.execute, check_space

    def get(self, owner: str) -> str | None:
        query = f"SELECT program FROM programs WHERE owner IN {HELD} ORDER BY owner = :person DESC, rowid DESC"
        row = self._run(query, {"person": owner}).fetchone()
        return str(row[0]) if row else None

    def put(self, owner: str, program: str) -> None:
        if self.get(owner) is None:
            self._check_space(len(program))
        self._run("REPLACE INTO programs VALUES (?, ?)", [owner, program])
