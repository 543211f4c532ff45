"""The database as the server uses it: every query runs on one thread, off the event loop."""

from collections.abc import Callable

from lifeboard.errors import PatternError
from lifeboard.formats.pattern import MAX_TITLE_CHARACTERS
from lifeboard.store.database import Database, Listing
from lifeboard.web.access.codes import random_code
from lifeboard.web.runtime.workers import Result, Workers

MAX_BOARDS_A_BROWSER = 500


class BoardRepository:
    def __init__(self, database: Database) -> None:
        self.problem = database.problem
        self.compressors = Workers(2)
        """Boards are compressed on these threads, so as to hold up neither a room nor a query."""
        self._database, self._thread = database, Workers(1)

    def run(self, query: Callable[[Database], Result]) -> Result:
        return self._thread.run(lambda: query(self._database))

    def listing(self, code: str) -> Listing | None:
        return self.run(lambda database: database.listing(code))

    def listings(self, owner: str) -> list[Listing]:
        return self.run(lambda database: database.listings(owner))

    def unused_code(self, owner: str, secret: str = "") -> str:
        if len(self.listings(owner)) >= MAX_BOARDS_A_BROWSER:
            raise PatternError(f"This browser is at its limit of {MAX_BOARDS_A_BROWSER} boards. Delete some.")
        while self.listing(code := random_code(secret)):
            pass
        return code

    def duplicate(self, code: str, owner: str, title: str) -> str:
        """Store a copy of a stored board, as a room with no guests. Returns its code."""
        new_code = self.unused_code(owner)

        def copy(database: Database) -> None:
            if not (contents := database.contents(code)):
                raise PatternError("That board has not been stored.")
            database.put(new_code, owner, contents)
            database.rename(new_code, title[:MAX_TITLE_CHARACTERS])

        self.run(copy)
        return new_code
