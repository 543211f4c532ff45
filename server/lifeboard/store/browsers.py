"""Which person each browser is, and the keys and codes by which a browser joins a person.

A browser that has no row here is a person by itself, and its id is the person's. Joining rewrites no board, lesson or
mark: the person *holds* the ids that its browsers had before, and so has all that is stored under any of them.
"""

import hashlib
import secrets
import sqlite3
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from lifeboard.errors import RefusedError
from lifeboard.message import say
from lifeboard.store.codes import letters

OWNER = "4c1029697ee358715d3a14a2add817c4"
"""The person who can start Lifeboard on this data folder. It is no secret: no request can name a person."""
HELD = "(SELECT :person UNION SELECT held FROM holdings WHERE person = :person)"
"""SQL for all of a person's ids."""
KEY_SECONDS, INVITATION_SECONDS = 24 * 3600, 600
INVITATION_LENGTH = 6
MAX_BROWSERS = 100


class Browser(NamedTuple):
    id: str
    name: str
    added_at: float


class Invitation(NamedTuple):
    """A browser shows its code, and joins the person who types that."""

    code: str
    person: str | None
    """None until someone has typed the code."""


class BrowserTables:
    def __init__(self, connection: sqlite3.Connection, transaction: Callable[[], AbstractContextManager[None]]) -> None:
        self._run, self._transaction = connection.execute, transaction

    def person_of(self, browser: str) -> str:
        """For a browser that has been removed, the person whose it was."""
        row = self._run("SELECT person FROM browsers WHERE browser = ?", [browser]).fetchone()
        return str(row[0]) if row else browser

    def removed(self) -> set[str]:
        return {browser for (browser,) in self._run("SELECT browser FROM browsers WHERE is_removed")}

    def ids_of_browser(self, browser: str) -> tuple[str, ...]:
        """Its person's id, and then those that the person holds. A browser that has been removed has none."""
        row = self._run("SELECT person, is_removed FROM browsers WHERE browser = ?", [browser]).fetchone()
        person, is_removed = row or (browser, False)
        return () if is_removed else self.ids_of(person)

    def ids_of(self, person: str) -> tuple[str, ...]:
        rows = self._run("SELECT held FROM holdings WHERE person = ? AND held != person ORDER BY rowid", [person])
        return person, *(held for (held,) in rows)

    def of_person(self, person: str) -> list[Browser]:
        query = "SELECT browser, name, added_at FROM browsers WHERE person = ? AND NOT is_removed ORDER BY rowid DESC"
        return [Browser(*row) for row in self._run(query, [person])]

    def is_alone(self, browser: str) -> bool:
        """Whether no other browser, now or later, is the same person as this one."""
        person = self.person_of(browser)
        return person != OWNER and all(one.id == browser for one in self.of_person(person))

    def has_work(self, browser: str) -> bool:
        """Whether its person has a board, a lesson, a program, or a place in a class."""
        places = ("rooms", "owner"), ("lessons", "owner"), ("programs", "owner"), ("members", "member")
        query = " UNION ALL ".join(f"SELECT 1 FROM {table} WHERE {column} IN {HELD}" for table, column in places)
        return bool(self._run(f"{query} LIMIT 1", {"person": self.person_of(browser)}).fetchone())

    def remove(self, browser: str) -> None:
        self._run("UPDATE browsers SET is_removed = 1 WHERE browser = ?", [browser])

    def new_key(self, person: str) -> str:
        """A key that gives one browser what this person has."""
        key = secrets.token_hex(16)
        with self._transaction():
            self._run("DELETE FROM keys WHERE expires_at < ?", [time.time()])
            self._run("INSERT INTO keys VALUES (?, ?, ?)", [_digest(key), person, time.time() + KEY_SECONDS])
        return key

    def use_key(self, key: str, browser: str, name: str, may_be_owner: bool = True) -> bool:
        """Returns whether the key was good."""
        query = "SELECT person FROM keys WHERE digest = ? AND expires_at > ?"
        with self._transaction():
            (person,) = self._run(query, [_digest(key), time.time()]).fetchone() or (None,)
            if not person or (person == OWNER and not may_be_owner):
                return False
            self._run("DELETE FROM keys WHERE digest = ?", [_digest(key)])
            if person == OWNER or (self.is_alone(browser) and not self.has_work(browser)):
                self._join(browser, name, person)
            else:  # A teacher who recovers a student's boards must not give that student their own.
                self._hold(self.person_of(browser), person)
        return True

    def invitation(self, browser: str) -> Invitation | None:
        query = "SELECT code, person FROM invitations WHERE browser = ? AND expires_at > ?"
        return Invitation(*row) if (row := self._run(query, [browser, time.time()]).fetchone()) else None

    def new_invitation(self, browser: str) -> Invitation:
        code, now = letters(secrets.token_hex(16), INVITATION_LENGTH), time.time()
        with self._transaction():
            self._run("DELETE FROM invitations WHERE expires_at < ?", [now])
            self._run("REPLACE INTO invitations VALUES (?, ?, NULL, ?)", [browser, code, now + INVITATION_SECONDS])
        return Invitation(code, None)

    def invite(self, code: str, browser: str, name: str) -> None:
        """This browser's person lets the browser that shows `code` join them."""
        person, now = self.person_of(browser), time.time()
        if person != OWNER and len(self.of_person(person)) >= MAX_BROWSERS:
            raise RefusedError(say("You are at the limit of {most} browsers. Remove some.", most=MAX_BROWSERS))
        query = """
            UPDATE invitations SET person = ?, expires_at = ?
            WHERE code = ? AND person IS NULL AND expires_at > ? AND browser != ?
        """
        with self._transaction():
            if not self._run(query, [person, now + INVITATION_SECONDS, code, now, browser]).rowcount:
                raise RefusedError(
                    say("No other browser is waiting with that code. Check it there, and type it again.")
                )
            self._run("INSERT OR IGNORE INTO browsers VALUES (?, ?, ?, ?, 0)", [browser, person, name, now])

    def answer_invitation(self, browser: str, name: str, accepts: bool) -> None:
        with self._transaction():
            if accepts and (invitation := self.invitation(browser)) and invitation.person and self.is_alone(browser):
                self._join(browser, name, invitation.person)
            self._run("DELETE FROM invitations WHERE browser = ?", [browser])

    def _join(self, browser: str, name: str, person: str) -> None:
        if (former := self.person_of(browser)) != person or not self.of_person(person):
            self._hold(person, former)
            self._run("REPLACE INTO browsers VALUES (?, ?, ?, ?, 0)", [browser, person, name, time.time()])

    def _hold(self, person: str, other: str) -> None:
        for held in self.ids_of(other):
            self._run("INSERT OR IGNORE INTO holdings VALUES (?, ?)", [person, held])


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
