"""Opening the database: making it, bringing it up to date, or refusing it without changing a byte."""

import re
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from lifeboard.errors import RefusedError
from lifeboard.message import in_english
from lifeboard.store.format_6 import upgrade_to_format_6

APPLICATION_ID = int.from_bytes(b"Life")
LOG_BYTES = 8 * 2**20
"""The log is cut back to this after a large write."""
LOG_MARK = b"\x37\x7f\x06"

# The format's version is the number of these that have been run. Add to the end; never change one.
MIGRATIONS: list[str | Callable[[sqlite3.Connection], None]] = [
    """
    CREATE TABLE rooms (
        code TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        title TEXT NOT NULL DEFAULT '',
        changed_at REAL NOT NULL,
        deleted_at REAL,
        name TEXT NOT NULL,
        thumbnail BLOB NOT NULL,
        play TEXT NOT NULL,
        start BLOB NOT NULL,
        board BLOB NOT NULL
    );
    CREATE INDEX rooms_by_owner ON rooms (owner, changed_at);
    """,
    """
    ALTER TABLE rooms ADD COLUMN parent TEXT;
    CREATE INDEX rooms_by_parent ON rooms (parent);
    CREATE TABLE classes (code TEXT PRIMARY KEY, people TEXT NOT NULL);
    CREATE TABLE handouts (code TEXT PRIMARY KEY, board BLOB NOT NULL);
    """,
    """
    CREATE TABLE edits (code TEXT NOT NULL, details TEXT NOT NULL, board BLOB NOT NULL, PRIMARY KEY (code, details));
    CREATE TABLE copies (
        code TEXT PRIMARY KEY,
        fingerprint TEXT NOT NULL,
        is_automatic INTEGER NOT NULL,
        is_prunable INTEGER NOT NULL
    );
    """,
    """
    CREATE TABLE lessons (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        revision INTEGER NOT NULL,
        changed_at REAL NOT NULL,
        deleted_at REAL,
        title TEXT NOT NULL,
        steps INTEGER NOT NULL,
        lesson TEXT NOT NULL
    );
    CREATE INDEX lessons_by_owner ON lessons (owner, changed_at);
    CREATE TABLE runs (code TEXT NOT NULL, run TEXT PRIMARY KEY, state TEXT NOT NULL, lesson TEXT NOT NULL);
    CREATE INDEX runs_by_room ON runs (code);
    CREATE TABLE attempts (run TEXT NOT NULL, attempt TEXT NOT NULL);
    CREATE INDEX attempts_by_run ON attempts (run);
    CREATE TABLE progress (run TEXT NOT NULL, member TEXT NOT NULL, progress TEXT NOT NULL, PRIMARY KEY (run, member));
    CREATE TABLE members (member TEXT NOT NULL, code TEXT NOT NULL, PRIMARY KEY (member, code));
    CREATE INDEX members_by_room ON members (code);
    """,
    """
    CREATE TABLE deletions (code TEXT PRIMARY KEY, at REAL NOT NULL);
    INSERT INTO deletions SELECT code, deleted_at FROM rooms WHERE deleted_at IS NOT NULL;
    """,
    upgrade_to_format_6,
    """
    CREATE TABLE browsers (
        browser TEXT PRIMARY KEY,
        person TEXT NOT NULL,
        name TEXT NOT NULL,
        added_at REAL NOT NULL,
        is_removed INTEGER NOT NULL
    );
    CREATE INDEX browsers_by_person ON browsers (person);
    CREATE TABLE holdings (person TEXT NOT NULL, held TEXT NOT NULL, PRIMARY KEY (person, held));
    CREATE TABLE keys (digest TEXT PRIMARY KEY, person TEXT NOT NULL, expires_at REAL NOT NULL);
    CREATE TABLE invitations (
        browser TEXT PRIMARY KEY,
        code TEXT NOT NULL UNIQUE,
        person TEXT,
        expires_at REAL NOT NULL
    );
    CREATE TABLE records (
        owner TEXT NOT NULL, cells INTEGER NOT NULL, generations INTEGER NOT NULL, PRIMARY KEY (owner, cells)
    );
    CREATE TABLE finds (owner TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (owner, name));
    """,
]


def connect(path: Path | None, alone: bool = False, is_shared: bool = False) -> sqlite3.Connection:
    """With no path, in memory. A bad disk raises OperationalError, and a bad file RefusedError.

    With `alone`, it locks other processes out, and so needs no shared-memory file: that works on a full disk.
    `is_shared` says that other processes write to it too.
    """
    version = _checked_version(path, alone) if path and path.exists() else 0
    connection = sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)
    try:
        connection.execute(f"PRAGMA locking_mode = {'EXCLUSIVE' if alone else 'NORMAL'}")
        if not version:
            connection.execute("PRAGMA auto_vacuum = INCREMENTAL")
        is_log_safe = not is_shared or can_share_log(sqlite3.sqlite_version_info)
        connection.execute(f"PRAGMA journal_mode = {'WAL' if is_log_safe else 'DELETE'}")
        connection.execute(f"PRAGMA journal_size_limit = {LOG_BYTES}")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync leaves the data in the drive's cache.
        connection.execute("PRAGMA secure_delete = ON")  # What is erased about a child must not stay in the file.
        migrate(connection)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def migrate(connection: sqlite3.Connection, up_to: int | None = None) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    for number, migration in enumerate(MIGRATIONS[version:up_to], version + 1):
        _migrate(connection, number, migration)


def _migrate(
    connection: sqlite3.Connection, number: int, migration: str | Callable[[sqlite3.Connection], None]
) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if connection.execute("PRAGMA user_version").fetchone()[0] >= number:
            return  # Another process that shares the file has just done it.
        if callable(migration):
            migration(connection)
        else:
            for statement in migration.split(";"):
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {number}")
    connection.execute("PRAGMA wal_checkpoint")


def can_share_log(version: tuple[int, ...]) -> bool:
    """In other versions, a write by one process while another checkpoints can corrupt the file: the WAL-reset bug."""
    return version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)


def stored_version(path: Path) -> int:
    with closing(sqlite3.connect(path)) as connection:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _checked_version(path: Path, alone: bool) -> int:
    advice = "It has been left as it is. Move it away, or choose another folder with --data."
    damaged = RefusedError(in_english(f"The database {path} is damaged. {advice}"))
    if _would_lose_log(path):
        raise damaged
    queries = "PRAGMA application_id", "PRAGMA user_version", "SELECT count(*) FROM sqlite_master", "PRAGMA quick_check"
    uri = re.sub(r"^file://(?!/)", "file:////", path.resolve().as_uri())  # As SQLite wants a Windows network share.
    try:
        with closing(sqlite3.connect(f"{uri}?mode={'rw' if alone else 'ro'}", uri=True)) as connection:
            connection.execute(f"PRAGMA locking_mode = {'EXCLUSIVE' if alone else 'NORMAL'}")
            application, version, tables, check = (connection.execute(query).fetchone()[0] for query in queries)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        raise damaged from None
    if version > len(MIGRATIONS):
        raise RefusedError(
            in_english(f"The database {path} is from a newer Lifeboard. Upgrade to open it. It has been left as it is.")
        )
    if check != "ok":
        raise damaged
    if application != APPLICATION_ID and (tables or version):
        raise RefusedError(in_english(f"The database {path} is not Lifeboard's. {advice}"))
    return int(version)


def _would_lose_log(path: Path) -> bool:
    """After a crash the latest boards are in the log. SQLite silently drops one with a bad start, or no database."""
    try:
        with path.with_name(f"{path.name}-wal").open("rb") as log:
            start = log.read(4096)
    except OSError:
        return False
    return len(start) == 4096 and (not start.startswith(LOG_MARK) or not path.stat().st_size)
