"""The stored rooms. One thread at a time may use a Database."""

import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from lifeboard.errors import RefusedError
from lifeboard.message import Message, Words, say
from lifeboard.store.album import AlbumTables
from lifeboard.store.browsers import HELD, BrowserTables
from lifeboard.store.lessons import DELETED_KEPT_SECONDS, LessonTable
from lifeboard.store.programs import ProgramTable
from lifeboard.store.runs import RunTables, StoredRun, drafts_code
from lifeboard.store.schema import connect
from lifeboard.store.space import MB, STORE_MB, Space


class Listing(NamedTuple):
    code: str
    owner: str
    title: str
    """A name that was given while the board was not in memory, if any. It replaces `name` when the board is loaded."""
    name: str
    """The name in the stored board."""
    changed_at: float
    deleted_at: float | None
    fingerprint: str | None
    """This and the next two are None unless the board is a `Copy` that no one has changed."""
    is_automatic: bool | None
    is_prunable: bool | None

    @property
    def is_ordinary(self) -> bool:
        return not (self.deleted_at or self.is_automatic)

    @property
    def label(self) -> Words:
        return self.title or self.name or say("Untitled")


class Contents(NamedTuple):
    name: str
    thumbnail: bytes
    play: str
    """JSON, with the speed and what an open page needs to carry on."""
    start: bytes
    board: bytes
    edits: dict[str, bytes]
    """The boards of its timeline's edits. Each key is JSON that describes one, and differs if the board does."""

    @property
    def size(self) -> int:
        return len(self.start) + len(self.board) + sum(map(len, self.edits.values()))


class Copy(NamedTuple):
    """What is stored of a board whose drawing or words are being replaced."""

    contents: Contents
    fingerprint: str
    """The same for copies of the same drawing."""
    is_automatic: bool
    """Whether it is listed apart from the boards that a person named or made."""
    is_prunable: bool


def own_board_code(code: str, member: str) -> str:
    """Where a guest's own board is stored. No address leads to it."""
    return f"{code}.{member}"


MAX_BOARDS = 500
"""For one person."""
MOST_DELETED = 500
DELETED_SHARE = 1 / 16
"""Of the budget, for one browser's deleted boards."""

_LISTING = ", ".join(Listing._fields).replace("deleted_at", "deletions.at")
_CONTENTS = ", ".join(Contents._fields[:-1])
_LISTINGS = (
    f"SELECT {_LISTING} FROM rooms LEFT JOIN copies USING (code) LEFT JOIN deletions USING (code) WHERE +parent IS NULL"
)
_DELETED = """
    SELECT code, owner, at,
        length(board) + length(start) + (SELECT total(length(board)) FROM edits WHERE code = rooms.code)
    FROM deletions JOIN rooms USING (code) ORDER BY at DESC
"""


class Database:
    def __init__(
        self,
        path: Path | None,
        problem: Message | None = None,
        alone: bool = False,
        is_shared: bool = False,
        budget_mb: int = STORE_MB,
    ) -> None:
        self.problem = problem
        """Why the boards are kept only in memory, if they are."""
        self.connection = connect(path, alone, is_shared)
        self._space = Space(self.connection, path, budget_mb * MB)
        self._run = self.connection.execute
        self.lessons = LessonTable(self.connection, self._check_room, self._erase_with)
        self.browsers = BrowserTables(self.connection, self.transaction)
        self.runs = RunTables(self.connection)
        self.album = AlbumTables(self.connection, self._check_room)
        self.programs = ProgramTable(self.connection, self._check_room)

    @property
    def budget_bytes(self) -> int:
        return self._space.budget_bytes

    def close(self) -> None:
        self.connection.close()

    def listing(self, code: str) -> Listing | None:
        row = self._run(f"{_LISTINGS} AND code = ?", [code]).fetchone()
        return Listing(*row) if row else None

    def listings(self, person: str | None = None) -> list[Listing]:
        """One person's rooms or everyone's, the latest first. The deleted are among them."""
        query = f"{_LISTINGS} {f'AND owner IN {HELD}' if person else ''} ORDER BY changed_at DESC"
        return [Listing(*row) for row in self._run(query, {"person": person})]

    def contents(self, code: str) -> Contents | None:
        row = self._run(f"SELECT {_CONTENTS} FROM rooms WHERE code = ?", [code]).fetchone()
        edits = dict(self._run("SELECT details, board FROM edits WHERE code = ?", [code]))
        return Contents._make((*row, edits)) if row else None

    def thumbnail(self, code: str) -> bytes:
        return bytes((self._run("SELECT thumbnail FROM rooms WHERE code = ?", [code]).fetchone() or [b""])[0])

    def put(self, code: str, owner: str, contents: Contents, is_edited: bool = True, title: str = "") -> None:
        """An automatic copy stays as it is while it is only played. Once edited, it is an ordinary board."""

        def write() -> None:
            if is_edited or not self._run("SELECT 1 FROM copies WHERE code = ? AND is_automatic", [code]).fetchone():
                self._write(code, owner, contents, title)
                self._make_ordinary(code)

        self._prepare_for(code, contents)
        self._rewrite(contents.size, write)

    def put_copy(self, code: str, owner: str, copy: Copy, pruned: list[str], source: str | None = None) -> None:
        """Store a copy under a new code, and erase the `pruned` ones.

        A copy of class work is erased with the guests of its `source`: a room, or a run's drafts.
        """
        self._prepare_for(code, copy.contents)
        with self.transaction():
            self._write(code, owner, copy.contents)
            self._run("INSERT INTO copies VALUES (?, ?, ?, ?, ?)", [code, *copy[1:], source])
            for old in pruned:
                self._space.note_erasure()
                self._erase(old)

    def touch(self, code: str) -> None:
        self._run("UPDATE rooms SET changed_at = ? WHERE code = ?", [time.time(), code])

    def own_boards(self, code: str) -> set[str]:
        """The guests who have a board of their own in this room."""
        rows = self._run("SELECT code FROM rooms WHERE parent = ?", [code])
        return {own_code.rpartition(".")[2] for (own_code,) in rows}

    def people(self, code: str) -> tuple[str, str]:
        """The room's roster and its activities, as JSON."""
        return self._run("SELECT people, activities FROM classes WHERE code = ?", [code]).fetchone() or ("{}", "[]")

    def put_class(self, code: str, people: tuple[str, str], members: set[str], runs: list[StoredRun]) -> None:
        """Store the roster and activities, the browsers that may come back to the room, and the changes to its runs."""
        with self.transaction():
            self._run("REPLACE INTO classes VALUES (?, ?, ?)", [code, *people])
            stored = {member for (member,) in self._run("SELECT member FROM members WHERE code = ?", [code])}
            for member in stored - members:
                self._run("DELETE FROM members WHERE member = ? AND code = ?", [member, code])
            for member in members - stored:
                self._run("INSERT INTO members VALUES (?, ?)", [member, code])
            for run in runs:
                self.runs.add(code, run)
            self._make_ordinary(code)

    def latest_roster(self, person: str) -> str:
        """The roster of the class in which this person last made a choice about names, as JSON."""
        query = f"""
            SELECT people, CASE WHEN json_valid(people) THEN json_extract(people, '$.names_chosen_at') END AS chosen_at
            FROM rooms JOIN classes USING (code) WHERE owner IN {HELD} AND chosen_at ORDER BY chosen_at DESC LIMIT 1
        """
        return str((self._run(query, {"person": person}).fetchone() or ["{}"])[0])

    def joined(self, person: str) -> list[Listing]:
        """The rooms in which this person is a guest, the last that they joined first."""
        query = f"SELECT code FROM members WHERE member IN {HELD} GROUP BY code ORDER BY max(rowid) DESC"
        codes = self._run(query, {"person": person}).fetchall()
        return [one for (code,) in codes if (one := self.listing(code)) and not one.deleted_at]

    def copies_of_work(self, code: str, run_id: str | None = None) -> list[str]:
        """The copies that go when this room's class is erased, or just this run of it."""
        sources = [drafts_code(run_id)] if run_id else [code, *map(drafts_code, self.runs.states(code))]
        return [copy for one in sources for (copy,) in self._run("SELECT code FROM copies WHERE source = ?", [one])]

    def erase_run(self, run_id: str) -> None:
        """Runs are also erased in passing, so the file is not rewritten until `shrink` or `purge`."""
        self._erase_with(lambda: self._erase_run(run_id), then_shrink=False)

    def erase_class(self, code: str, people: str) -> None:
        """Remove all that a room has of its guests, and leave it its board and this roster."""

        def delete() -> None:
            self._erase_guests(code)
            self._run("REPLACE INTO classes (code, people) VALUES (?, ?)", [code, people])

        self._erase_with(delete)

    def shrink(self) -> None:
        """Until this is called, the files may still hold what has been erased. A slow rewrite waits for `purge`."""
        self._space.shrink()

    def handout(self, code: str) -> bytes:
        return bytes((self._run("SELECT board FROM handouts WHERE code = ?", [code]).fetchone() or [b""])[0])

    def put_handout(self, code: str, board: bytes) -> None:
        self._run("REPLACE INTO handouts VALUES (?, ?)", [code, board])

    def rename(self, code: str, title: str) -> None:
        def write() -> None:
            self._run("UPDATE rooms SET title = ? WHERE code = ?", [title, code])
            self._make_ordinary(code)

        (size,) = self._run("SELECT total(length(start) + length(board)) FROM rooms WHERE code = ?", [code]).fetchone()
        self._rewrite(size, write)

    def set_deleted(self, code: str, deleted: bool) -> None:
        """Deletions have a table of their own, because changing a row of `rooms` writes its boards again."""

        def mark() -> None:
            if deleted:
                self._run("INSERT OR IGNORE INTO deletions VALUES (?, ?)", [code, time.time()])
            else:
                self._run("DELETE FROM deletions WHERE code = ?", [code])

        self._space.even_if_full(mark)
        self._erase_expired()

    def is_short_of_space(self) -> bool:
        """Whether a board that is deleted now may soon be erased to make room."""
        return not self._space.has_room_for(self._space.budget_bytes // 8)

    def is_over_budget(self) -> bool:
        return not self._space.has_room_for(0)

    def erase(self, *codes: str) -> None:
        """Remove rooms for good, with their classes and their boards."""

        def erase_all() -> None:
            for code in codes:
                self._erase(code)

        if codes:
            self._erase_with(erase_all)

    def purge(self) -> None:
        """The periodic sweep. It may take seconds, so no request calls it."""
        self._erase_expired()
        self._space.shrink(may_take_long=True)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.connection:
            self._run("BEGIN IMMEDIATE")
            yield

    def _erase_with(self, delete: Callable[[], object], then_shrink: bool = True) -> None:
        """Run a deletion as one transaction, even on a full disk, and see that it leaves no trace in the files."""

        def change() -> None:
            with self.transaction():
                self._space.note_erasure()
                delete()

        self._space.even_if_full(change)
        if then_shrink:
            self.shrink()

    def _erase_expired(self) -> None:
        """Erase what was deleted long ago, and what its browser has deleted much else since."""
        now, counts, sizes, old = time.time(), Counter[str](), Counter[str](), []
        for code, owner, deleted_at, size in self._run(_DELETED).fetchall():
            is_crowded = counts[owner] >= MOST_DELETED or sizes[owner] > DELETED_SHARE * self._space.budget_bytes
            old += [code] * (is_crowded or deleted_at < now - DELETED_KEPT_SECONDS)
            counts[owner], sizes[owner] = counts[owner] + 1, sizes[owner] + size
        with suppress(sqlite3.OperationalError):  # It is tried again every hour.
            self.erase(*old)
            self.lessons.purge_old()

    def _rewrite(self, size: int, write: Callable[[], None]) -> None:
        """Change a row of `rooms`. SQLite writes all of the new row before it frees the old one."""
        try:
            with self.transaction():
                write()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_FULL:
                raise
            self._check_room(size)  # If this passes, deleted boards have made room, or the disk itself is full.
            with self.transaction():
                write()

    def _prepare_for(self, code: str, contents: Contents) -> None:
        """A new room needs room in the budget. A stored one, and its class's boards, may use the last of it."""
        if "." in code or self._run("SELECT 1 FROM rooms WHERE code = ?", [code]).fetchone():
            self._make_room(0)
        else:
            self._check_room(contents.size)

    def _check_room(self, size: int) -> None:
        if not (self._space.could_ever_hold(size) and self._make_room(size)):
            raise RefusedError(
                say(
                    "The stored boards have filled their {most} MB. Delete some, or raise the limit with --store-size.",
                    most=self._space.budget_bytes // MB,
                )
            )

    def _make_room(self, size: int) -> bool:
        """Only boards that someone has deleted are erased for it, the longest deleted first."""
        while not self._space.has_room_for(size):
            if not (oldest := self._run("SELECT code FROM deletions ORDER BY at LIMIT 1").fetchone()):
                return False
            self.erase(*oldest)
        return True

    def _write(self, code: str, owner: str, contents: Contents, title: str = "") -> None:
        """A room that is already there keeps its owner. With no `title`, it goes by the name in `contents`."""
        updates = ", ".join(
            f"{column} = excluded.{column}" for column in ("title", "changed_at", *Contents._fields[:-1])
        )
        self._run(
            f"INSERT INTO rooms (code, parent, owner, title, changed_at, {_CONTENTS}) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, zeroblob(?)) "
            f"ON CONFLICT (code) DO UPDATE SET {updates}",
            [code, code.rpartition(".")[0] or None, owner, title, time.time(), *contents[:-2], len(contents.board)],
        )
        # Python holds the GIL while it binds a parameter, which for a huge board would stop every room.
        (row,) = self._run("SELECT rowid FROM rooms WHERE code = ?", [code]).fetchone()
        with self.connection.blobopen("rooms", "board", row) as blob:
            blob.write(contents.board)
        stored = {details for (details,) in self._run("SELECT details FROM edits WHERE code = ?", [code])}
        for details in stored - contents.edits.keys():
            self._run("DELETE FROM edits WHERE code = ? AND details = ?", [code, details])
        for details in contents.edits.keys() - stored:
            self._run("INSERT INTO edits VALUES (?, ?, ?)", [code, details, contents.edits[details]])

    def _make_ordinary(self, code: str) -> None:
        self._run("DELETE FROM copies WHERE code = ?", [code])

    def _erase(self, code: str) -> None:
        self._erase_guests(code)
        for table in "deletions", "classes", "handouts", "edits", "copies", "rooms":
            self._run(f"DELETE FROM {table} WHERE code = ?", [code])

    def _erase_guests(self, code: str) -> None:
        for member in self.own_boards(code):
            self._erase(own_board_code(code, member))
        for (copy,) in self._run("SELECT code FROM copies WHERE source = ?", [code]).fetchall():
            self._erase(copy)
        for run_id in self.runs.states(code):
            self._erase_run(run_id)
        self._run("DELETE FROM members WHERE code = ?", [code])

    def _erase_run(self, run_id: str) -> None:
        self._erase(drafts_code(run_id))
        self.runs.remove(run_id)


StoreError = sqlite3.Error
