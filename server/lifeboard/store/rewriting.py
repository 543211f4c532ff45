"""Writing the database anew, so that nothing that was erased stays in it.

`secure_delete` wipes a row where it is, but not the stale copies that SQLite left when it moved the row between pages.
Only VACUUM removes those. It keeps the order of rowids, though not their values.

An empty file beside the database says that nothing has been erased since the last rewrite. Erasing removes it, which
works on a full disk, outlasts a crash, and is seen by other processes. A rewrite makes it under another name before it
starts, and renames it at the end. Erasing removes that one too, so an erasure in between is not forgotten.
"""

import shutil
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

QUICK_BYTES = 64 * 2**20
"""A larger file takes so long to rewrite that no request may cause it."""
TIME_SHARE, BURST_SECONDS = 0.02, 2
"""Quick rewrites take this share of the time at most, once they have taken so many seconds together."""


class Rewriter:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._run, self._path = connection.execute, path
        self._begun, self._done = path.with_name("rewriting"), path.with_name("rewritten")
        self._has_erased = False
        """Remembers an erasure in this process, in case the marker files cannot be removed."""
        self._rested_at = 0.0

    def note_erasure(self) -> None:
        """Call this inside the transaction, so that a rewrite which begins afterwards has to wait for its end."""
        for marker in self._begun, self._done:
            try:
                marker.unlink(missing_ok=True)
            except OSError:
                self._has_erased = True

    def rewrite(self, only_if_quick: bool) -> None:
        """Does nothing unless something has been erased. If it cannot be done now, it stays due."""
        with suppress(OSError, sqlite3.OperationalError):
            size, began = self._path.stat().st_size, time.monotonic()
            is_quick = size <= QUICK_BYTES and (self._rested_at - began) * TIME_SHARE < BURST_SECONDS
            is_due = self._has_erased or not self._done.exists()
            # The disk must hold a temporary copy, and another in the log.
            if is_due and (is_quick or not only_if_quick) and shutil.disk_usage(self._path.parent).free > 2.1 * size:
                try:
                    self._vacuum()
                finally:
                    self._rested_at = max(self._rested_at, began) + (time.monotonic() - began) / TIME_SHARE

    def _vacuum(self) -> None:
        self._begun.touch()
        # The system's temporary folder may be small, read-only, or no place for children's work.
        folder = str(self._path.parent).replace("'", "''")
        self._run(f"PRAGMA temp_store_directory = '{folder}'")
        try:
            self._run("PRAGMA auto_vacuum = INCREMENTAL")  # The oldest files were made without it.
            self._run("VACUUM")
        finally:
            self._run("PRAGMA temp_store_directory = ''")
            is_log_in_use, _, _ = self._run("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if not is_log_in_use:
            self._begun.replace(self._done)
            self._has_erased = False
