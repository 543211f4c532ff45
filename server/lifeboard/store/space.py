"""How much of the disk the database takes: its budget, giving freed pages back, and a reserve for a full disk."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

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
        self._limit_to(self._pragma("page_count") * self._page_bytes + self.budget_bytes)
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

    def shrink(self) -> None:
        """Give freed pages back to the disk, and empty the write-ahead log, which still has what was erased."""
        with suppress(sqlite3.OperationalError):
            is_wasteful = 4 * self._pragma("freelist_count") > self._pragma("page_count")
            if is_wasteful and self._pragma("auto_vacuum") != INCREMENTAL:  # An older file must be rewritten.
                self._connection.executescript(f"PRAGMA auto_vacuum = {INCREMENTAL}; VACUUM")
            pages = PAGES_AT_ONCE
            while self._pragma("auto_vacuum") == INCREMENTAL and self._pragma("freelist_count"):
                self._connection.executescript(f"PRAGMA incremental_vacuum({pages}); PRAGMA wal_checkpoint(TRUNCATE)")
                pages *= 2  # Each round has made room for a larger one.
            self._pragma("wal_checkpoint(TRUNCATE)")
            self._limit_to(self.budget_bytes)
        self._keep_reserve()

    def _limit_to(self, size: int) -> None:
        """SQLite takes a limit below the file's present size to mean that size."""
        self._pragma(f"max_page_count = {size // self._page_bytes}")

    def _keep_reserve(self) -> None:
        with suppress(OSError):
            if self._reserve and not (self._reserve.exists() and self._reserve.stat().st_size == RESERVE_BYTES):
                self._reserve.write_bytes(bytes(RESERVE_BYTES))

    def _pragma(self, text: str) -> int:
        return int(self._connection.execute(f"PRAGMA {text}").fetchall()[0][0])
