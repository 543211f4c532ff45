"""The data folder: the database, and locks that keep a second server out and tell it where the first is.

Servers behind one proxy may share a folder, since the proxy gives each its own rooms. Each of those holds a lock of
its own, named for its port; a server that runs alone holds `server.lock`.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from lifeboard.errors import RefusedError
from lifeboard.message import in_english, say
from lifeboard.store.database import Database
from lifeboard.store.schema import MIGRATIONS, stored_version
from lifeboard.store.space import STORE_MB

ADDRESS_WAIT_SECONDS = 5


class Folder:
    def __init__(self, path: Path | None) -> None:
        self.path = path or user_data_path("Lifeboard", appauthor=False)
        self.database_path = self.path / "boards.sqlite3"
        self._address = self.path / "address.txt"
        self._lock: FileLock | None = None

    def claim(self, place: str | None = None) -> bool:
        """Lock the folder, or return False if another server has. The lock goes when the process ends in any way.

        Servers that each name their `place` can have it together.
        """
        name = f"server-{place}.lock" if place else "server.lock"
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with self._starting():
                for rival in self.path.glob("server.lock" if place else "server-*.lock"):
                    with FileLock(rival, timeout=0):
                        pass
                self._lock = FileLock(self.path / name, timeout=0)
                self._lock.acquire()
            self._address.unlink(missing_ok=True)
        except Timeout:
            return False
        except OSError:
            pass  # Opening the database will find the same, and say so.
        return True

    def announce(self, address: str) -> None:
        with suppress(OSError):
            self._address.write_text(address, "utf-8")

    def address(self) -> str | None:
        """The address of the server that has the folder. It waits a little, in case that one is still starting."""
        deadline = time.monotonic() + ADDRESS_WAIT_SECONDS
        while time.monotonic() < deadline:
            with suppress(OSError):
                if address := self._address.read_text("utf-8"):
                    return address
            time.sleep(0.1)
        return None

    def database(self, budget_mb: int = STORE_MB) -> Database:
        """A disk that is full or read-only must not stop a lesson: then the boards live in memory, and pages say so."""
        with suppress(sqlite3.OperationalError, OSError), self._starting():
            return Database(self.database_path, is_shared=self.is_hosted(), budget_mb=budget_mb)
        try:
            return Database(self.database_path, alone=True, budget_mb=budget_mb)
        except (sqlite3.OperationalError, OSError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            # Translators: This follows a colon, as in "This board is not being saved: …".
            return Database(None, say("the data folder, and any boards in it, cannot be used ({cause})", cause=cause))

    @contextmanager
    def for_command(self, budget_mb: int = STORE_MB, may_create: bool = False) -> Iterator[Database]:
        """The database, for a command that may run beside a server. Any problem with it is a RefusedError."""
        if may_create:
            self.path.mkdir(parents=True, exist_ok=True)
        elif not self.database_path.exists():
            raise RefusedError(in_english(f"There are no boards in {self.path}."))
        try:
            if self.is_in_use() and self.address() and stored_version(self.database_path) < len(MIGRATIONS):
                raise RefusedError(in_english("An older Lifeboard is running on this data folder. Stop it first."))
            with closing(self.database(budget_mb)) as database:
                if database.problem:
                    raise RefusedError(in_english(f"The boards in {self.path} cannot be read: {database.problem}."))
                yield database
        except sqlite3.Error as error:
            raise RefusedError(in_english(f"The boards in {self.path} cannot be reached: {error}.")) from None

    def is_in_use(self) -> bool:
        with self._starting():
            return self._is_locked("server*.lock")

    def is_hosted(self) -> bool:
        """Whether servers behind a proxy have the folder, be this process one of them or not."""
        return self._is_locked("server-*.lock")

    def _is_locked(self, pattern: str) -> bool:
        for path in self.path.glob(pattern):
            try:
                with FileLock(path, timeout=0):
                    pass
            except Timeout:
                return True
            except OSError:
                continue  # The folder is read-only.
        return False

    def _starting(self) -> ExitStack:
        """One process at a time looks at the locks, or migrates the database."""
        stack = ExitStack()
        with suppress(OSError):
            stack.enter_context(FileLock(self.path / "starting.lock"))
        return stack
