"""A backup is a zip of two files: `backup.json`, and a database in the store's own format.

So an old backup is brought up to date by the store's migrations, and the zip's checksums show any damage.
"""

import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from lifeboard.errors import RefusedError
from lifeboard.message import say
from lifeboard.store.browsers import HELD
from lifeboard.store.database import Database
from lifeboard.store.schema import MIGRATIONS, connect, migrate
from lifeboard.store.space import MB

FORMAT, EXTENSION = 1, "lifeboard"
MANIFEST, DATABASE = "backup.json", "boards.sqlite3"
DAMAGED = say("This backup is damaged. Nothing has been changed.")
NOT_A_BACKUP = say("This is not a Lifeboard backup, or it was cut short. Nothing has been changed.")
NEWER = say("This backup is from a newer Lifeboard. Upgrade to restore it. Nothing has been changed.")

_IN_ROOM, _IN_RUN = "code IN (SELECT code FROM backup.rooms)", "run IN (SELECT run FROM backup.runs)"
# What is copied from each table, in order. Deleted things, and keys, are left behind.
_COPIED = [
    ("rooms", "parent IS NULL AND code NOT IN (SELECT code FROM deletions) AND {is_wanted}"),
    *((table, _IN_ROOM) for table in ("classes", "handouts", "members", "copies", "runs")),
    *((table, _IN_RUN) for table in ("attempts", "progress")),
    ("rooms", "parent IN (SELECT code FROM backup.rooms UNION SELECT 'run-' || run FROM backup.runs)"),
    ("edits", _IN_ROOM),
    ("lessons", "deleted_at IS NULL AND {is_wanted}"),
    *((table, "{is_wanted}") for table in ("programs", "records", "finds")),
    *((table, ":person IS NULL") for table in ("browsers", "holdings")),
]


class Manifest(msgspec.Struct):
    format: int
    is_whole_folder: bool = False


class OpenBackup(NamedTuple):
    connection: sqlite3.Connection
    is_whole_folder: bool


def copy_rows(database: Database, person: str | None, folder: Path) -> None:
    """Copy one person's things, or with None everyone's, into a new database in `folder`, all as of one moment."""
    with closing(connect(folder / DATABASE)) as new:
        new.execute("PRAGMA journal_mode = DELETE")
    run, is_wanted = database.connection.execute, f"owner IN {HELD}" if person else "1"
    run("ATTACH ? AS backup", [str(folder / DATABASE)])
    try:
        run("PRAGMA backup.synchronous = OFF")
        with database.connection:
            run("BEGIN")
            for table, condition in _COPIED:
                rows = f"SELECT * FROM main.{table} WHERE {condition.format(is_wanted=is_wanted)} ORDER BY rowid"
                run(f"INSERT INTO backup.{table} {rows}", {"person": person})
    finally:
        run("DETACH backup")


def write_backup(folder: Path, file: IO[bytes], is_whole_folder: bool) -> None:
    """`folder` has been filled by `copy_rows`."""
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, msgspec.json.encode(Manifest(FORMAT, is_whole_folder)))
        archive.write(folder / DATABASE, DATABASE)


@contextmanager
def opened_backup(file: IO[bytes], max_bytes: int) -> Iterator[OpenBackup]:
    """Its database has our tables and no others, in today's format. Its rows are still not to be trusted."""
    with TemporaryDirectory(prefix="lifeboard-") as folder:
        manifest = _unpack(file, path := Path(folder, DATABASE), max_bytes)
        with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as connection:
            try:
                _check_and_migrate(connection)
            except sqlite3.DatabaseError:
                raise RefusedError(DAMAGED) from None
            yield OpenBackup(connection, manifest.is_whole_folder)


def _unpack(file: IO[bytes], path: Path, max_bytes: int) -> Manifest:
    problem = NOT_A_BACKUP
    try:
        with ZipFile(file) as archive:
            entries = archive.getinfo(MANIFEST), archive.getinfo(DATABASE)
            problem = DAMAGED
            if any(entry.compress_type > ZIP_DEFLATED for entry in entries):
                raise RefusedError(DAMAGED)  # Other methods are unpacked with no limit on memory.
            with archive.open(MANIFEST) as packed:
                manifest = msgspec.json.decode(packed.read(4096), type=Manifest)
            if manifest.format > FORMAT:
                raise RefusedError(NEWER)
            if entries[1].file_size > max_bytes:
                raise RefusedError(
                    say("This backup unpacks to more than the limit of {most} MB.", most=max_bytes // MB)
                )
            with archive.open(DATABASE) as packed, path.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked, MB)
    except RefusedError:
        raise
    except (BadZipFile, KeyError, zlib.error, EOFError, RuntimeError, ValueError, msgspec.DecodeError):
        raise RefusedError(problem) from None
    return manifest


def _check_and_migrate(connection: sqlite3.Connection) -> None:
    for pragma in "trusted_schema = OFF", "cell_size_check = ON", "synchronous = OFF":
        connection.execute(f"PRAGMA {pragma}")
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise RefusedError(NEWER)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as genuine:
        migrate(genuine, up_to=version)
        is_ours = version > 0 and _schema(connection) == _schema(genuine)
    if not is_ours or connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise RefusedError(DAMAGED)
    migrate(connection)
    for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        columns = connection.execute("SELECT name, lower(type) FROM pragma_table_info(?)", [table])
        is_wrong = " OR ".join(f"typeof({name}) NOT IN ('{kind}', 'null')" for name, kind in columns)
        if connection.execute(f"SELECT 1 FROM {table} WHERE {is_wrong}").fetchone():
            raise RefusedError(DAMAGED)


def _schema(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    return {
        (name, "".join(f"{sql}".split())) for name, sql in connection.execute("SELECT name, sql FROM sqlite_master")
    }
