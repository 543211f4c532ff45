"""How much of the disk the database takes: its budget, giving freed pages back, and a reserve for a full disk."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lifeboard.store.rewriting import Rewriter

MB = 2**20
STORE_MB = 2048
NEARLY_FULL = 0.9
"""The last tenth of the budget is for what is stored already to grow into."""
RESERVE_BYTES = MB
PAGES_AT_ONCE = 64
"""Moving this many pages fits in the room that the reserve leaves."""
INCREMENTAL = 2


class Space:
    def __init__(self, connection: sqlite3.Connection, path: Path | None, budget_bytes: int) -> None:
        self.budget_bytes, self._connection = budget_bytes, connection
        self._reserve = path and path.with_name("reserve.bin")
        self._rewriter = path and Rewriter(connection, path)
        self._page_bytes = self._pragma("page_size")
        self._limit_to(budget_bytes)
        self._keep_reserve()

    def has_room_for(self, size: int) -> bool:
        used = (self._pragma("page_count") - self._pragma("freelist_count")) * self._page_bytes
        return self.could_ever_hold(used + size)

    def could_ever_hold(self, size: int) -> bool:
        return size <= NEARLY_FULL * self.budget_bytes

    def even_if_full(self, change: Callable[[], None]) -> None:
        """Make a change that frees space or needs next to none. It may pass the budget, and use the disk's reserve."""
        self._lift_limit()
        try:
            change()
        except sqlite3.OperationalError:
            if not self._reserve:
                raise
            with suppress(OSError):
                self._reserve.unlink()
            self._pragma("secure_delete = FAST")  # Wiping every freed page would write as much as it frees.
            try:
                change()
            finally:
                self._pragma("secure_delete = ON")
        finally:
            self._limit_to(self.budget_bytes)

    def note_erasure(self) -> None:
        if self._rewriter:
            self._rewriter.note_erasure()

    def shrink(self, may_take_long: bool = False) -> None:
        """Give freed pages back to the disk, empty the write-ahead log, and rewrite the file if that is due."""
        with suppress(sqlite3.OperationalError):
            pages = PAGES_AT_ONCE
            while self._pragma("auto_vacuum") == INCREMENTAL and self._pragma("freelist_count"):
                self._connection.executescript(f"PRAGMA incremental_vacuum({pages}); PRAGMA wal_checkpoint(TRUNCATE)")
                pages *= 2  # Each round has made room for a larger one.
            self._pragma("wal_checkpoint(TRUNCATE)")
            if self._rewriter:
                self._lift_limit()
                self._rewriter.rewrite(only_if_quick=not may_take_long)
        with suppress(sqlite3.OperationalError):
            self._limit_to(self.budget_bytes)
        self._keep_reserve()

    def _lift_limit(self) -> None:
        self._limit_to(self._pragma("page_count") * self._page_bytes + self.budget_bytes)

    def _limit_to(self, size: int) -> None:
        """SQLite takes a limit below the file's present size to mean that size."""
        self._pragma(f"max_page_count = {size // self._page_bytes}")

    def _keep_reserve(self) -> None:
        with suppress(OSError):
            if self._reserve and not (self._reserve.exists() and self._reserve.stat().st_size == RESERVE_BYTES):
                self._reserve.write_bytes(bytes(RESERVE_BYTES))

    def _pragma(self, text: str) -> int:
        return int(self._connection.execute(f"PRAGMA {text}").fetchall()[0][0])
