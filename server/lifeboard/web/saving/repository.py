"""The database as the server uses it: every query runs on one thread, off the event loop."""

from collections import Counter
from collections.abc import Callable

from lifeboard.errors import RefusedError
from lifeboard.formats.pattern import MAX_TITLE_CHARACTERS
from lifeboard.message import say
from lifeboard.store.codes import random_code
from lifeboard.store.database import MAX_BOARDS, Copy, Database, Listing
from lifeboard.web.runtime.workers import Result, Workers

MOST_PRUNABLE_COPIES = 100


class BoardRepository:
    def __init__(self, database: Database) -> None:
        self.problem = database.problem
        self.compressors = Workers(2)
        """Boards are compressed on these threads, so as to hold up neither a room nor a query."""
        self._database, self._thread = database, Workers(1)

    def run(self, query: Callable[[Database], Result]) -> Result:
        return self._thread.run(lambda: query(self._database))

    def ids_of_browser(self, browser: str) -> tuple[str, ...]:
        return self.run(lambda database: database.browsers.ids_of_browser(browser))

    def listing(self, code: str) -> Listing | None:
        return self.run(lambda database: database.listing(code))

    def listings(self, owner: str) -> list[Listing]:
        return self.run(lambda database: database.listings(owner))

    def unused_code(self, owner: str, secret: str = "") -> str:
        _check_count(sum(listing.is_ordinary for listing in self.listings(owner)))
        return self.run(lambda database: _unused_code(database, secret))

    def keep(self, copy: Copy, owner: str, original: str, source: str | None = None) -> None:
        """Store a copy of the board whose code is `original`, unless the owner has the same one already."""

        def put(database: Database) -> None:
            boards = [one for one in database.listings(owner) if not one.deleted_at]
            alike = [
                one
                for one in boards
                if (bool(one.is_automatic), bool(one.is_prunable)) == (copy.is_automatic, copy.is_prunable)
            ]
            if same := [one.code for one in alike if one.fingerprint == copy.fingerprint and one.code != original]:
                return database.touch(same[0])
            if not copy.is_prunable:
                _check_count(len(alike), copy.is_automatic)
            pruned = []
            if copy.is_prunable and len(alike) >= MOST_PRUNABLE_COPIES:
                # The oldest with the commonest name goes, so that many tries at one task push out only each other.
                counts = Counter(one.name for one in alike)
                pruned.append(max(reversed(alike), key=lambda one: counts[one.name]).code)
            return database.put_copy(_unused_code(database), owner, copy, pruned, source)

        self.run(put)

    def duplicate(self, code: str, owner: str, title: str) -> str:
        """Store a copy of a stored board, as a room with no guests. Returns its code."""
        new_code = self.unused_code(owner)

        def copy(database: Database) -> None:
            if not (contents := database.contents(code)):
                raise RefusedError(say("That board has not been stored."))
            database.put(new_code, owner, contents, title=title[:MAX_TITLE_CHARACTERS])

        self.run(copy)
        return new_code


def _check_count(count: int, are_automatic: bool = False) -> None:
    if count >= MAX_BOARDS:
        raise RefusedError(
            say(
                "This browser is at its limit of {most} automatic copies of named boards. Delete some.", most=MAX_BOARDS
            )
            if are_automatic
            else say("This browser is at its limit of {most} boards. Delete some.", most=MAX_BOARDS)
        )


def _unused_code(database: Database, secret: str = "") -> str:
    while database.listing(code := random_code(secret)):
        pass
    return code
