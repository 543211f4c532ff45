"""The stored rooms. One thread at a time may use a Database."""

import sqlite3
import time
from pathlib import Path
from typing import NamedTuple

from lifeboard.store.schema import connect

DELETED_KEPT_SECONDS = 30 * 24 * 3600


class Listing(NamedTuple):
    code: str
    owner: str
    title: str
    """A name that was given while the board was not in memory, if any. It replaces `name` when the board is loaded."""
    name: str
    """The name in the stored board."""
    changed_at: float
    deleted_at: float | None

    @property
    def label(self) -> str:
        return self.title or self.name or "Untitled"


class Contents(NamedTuple):
    name: str
    thumbnail: bytes
    play: str
    """JSON, with the speed and what an open page needs to carry on."""
    start: bytes
    board: bytes


def own_board_code(code: str, member: str) -> str:
    """Where a guest's own board is stored. No address leads to it."""
    return f"{code}.{member}"


_LISTING, _CONTENTS = ", ".join(Listing._fields), ", ".join(Contents._fields)


class Database:
    def __init__(self, path: Path | None, problem: str | None = None, alone: bool = False) -> None:
        self.problem = problem
        """Why the boards are kept only in memory, if they are."""
        self._run = (connection := connect(path, alone)).execute
        self.close = connection.close

    def listing(self, code: str) -> Listing | None:
        row = self._run(f"SELECT {_LISTING} FROM rooms WHERE code = ? AND parent IS NULL", [code]).fetchone()
        return Listing(*row) if row else None

    def listings(self, owner: str | None = None) -> list[Listing]:
        """One owner's rooms or everyone's, the latest first, without the deleted."""
        where, values = ("AND owner = ?", [owner]) if owner else ("", [])
        query = f"SELECT {_LISTING} FROM rooms WHERE deleted_at IS NULL AND +parent IS NULL {where}"
        return [Listing(*row) for row in self._run(f"{query} ORDER BY changed_at DESC", values)]

    def contents(self, code: str) -> Contents | None:
        row = self._run(f"SELECT {_CONTENTS} FROM rooms WHERE code = ?", [code]).fetchone()
        return Contents(*row) if row else None

    def thumbnail(self, code: str) -> bytes:
        return bytes((self._run("SELECT thumbnail FROM rooms WHERE code = ?", [code]).fetchone() or [b""])[0])

    def put(self, code: str, owner: str, contents: Contents) -> None:
        """A room that is already there keeps its owner. Its title is cleared, since `contents` has the name now."""
        updates = ", ".join(f"{column} = excluded.{column}" for column in ("changed_at", *Contents._fields))
        self._run(
            f"INSERT INTO rooms (code, parent, owner, changed_at, {_CONTENTS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) "
            f"ON CONFLICT (code) DO UPDATE SET title = '', {updates}",
            [code, code.rpartition(".")[0] or None, owner, time.time(), *contents],
        )

    def own_boards(self, code: str) -> set[str]:
        """The guests who have a board of their own in this room."""
        rows = self._run("SELECT code FROM rooms WHERE parent = ?", [code])
        return {own_code.rpartition(".")[2] for (own_code,) in rows}

    def people(self, code: str) -> str:
        """The room's roster, as JSON."""
        return str((self._run("SELECT people FROM classes WHERE code = ?", [code]).fetchone() or ["{}"])[0])

    def put_people(self, code: str, people: str) -> None:
        self._run("REPLACE INTO classes VALUES (?, ?)", [code, people])

    def handout(self, code: str) -> bytes:
        return bytes((self._run("SELECT board FROM handouts WHERE code = ?", [code]).fetchone() or [b""])[0])

    def put_handout(self, code: str, board: bytes) -> None:
        self._run("REPLACE INTO handouts VALUES (?, ?)", [code, board])

    def rename(self, code: str, title: str) -> None:
        self._run("UPDATE rooms SET title = ? WHERE code = ?", [title, code])

    def set_deleted(self, code: str, deleted: bool) -> None:
        now = time.time()
        self._run("UPDATE rooms SET deleted_at = ? WHERE code = ?", [now if deleted else None, code])
        for table, column in ("classes", "code"), ("handouts", "code"), ("rooms", "parent"), ("rooms", "code"):
            expired = "SELECT code FROM rooms WHERE deleted_at < ?"
            self._run(f"DELETE FROM {table} WHERE {column} IN ({expired})", [now - DELETED_KEPT_SECONDS])

    def transfer(self, owner: str, new_owner: str) -> int:
        return self._run("UPDATE rooms SET owner = ? WHERE owner = ? AND +parent IS NULL", [new_owner, owner]).rowcount


StoreError = sqlite3.Error
