"""The lessons that teachers have written, as JSON."""

import secrets
import sqlite3
import time
from collections.abc import Callable
from typing import NamedTuple

from lifeboard.errors import RefusedError
from lifeboard.message import say
from lifeboard.store.browsers import HELD

MAX_LESSONS_A_BROWSER = 200
DELETED_KEPT_SECONDS = 30 * 24 * 3600


class LessonContents(NamedTuple):
    title: str
    steps: int
    text: str


class LessonListing(NamedTuple):
    id: str
    owner: str
    title: str
    steps: int
    changed_at: float
    deleted_at: float | None


class LessonTable:
    def __init__(
        self,
        connection: sqlite3.Connection,
        check_space: Callable[[int], None],
        erase_with: Callable[[Callable[[], object]], None],
    ) -> None:
        """`check_space` raises if there is no room for that many more bytes. `erase_with` runs a deletion for good."""
        self._run, self._check_space, self._erase_with = connection.execute, check_space, erase_with

    def listings(self, owner: str | None = None) -> list[LessonListing]:
        """One owner's lessons or everyone's, the latest first. The deleted are among them."""
        where, values = f"WHERE owner IN {HELD}" if owner else "", {"person": owner}
        query = f"SELECT {', '.join(LessonListing._fields)} FROM lessons {where} ORDER BY changed_at DESC"
        return [LessonListing(*row) for row in self._run(query, values)]

    def latest(self, lesson_id: str, owner: str) -> tuple[int, str] | None:
        """The lesson's revision and text."""
        query = f"SELECT revision, lesson FROM lessons WHERE id = :id AND owner IN {HELD} AND deleted_at IS NULL"
        return (row[0], row[1]) if (row := self._run(query, {"id": lesson_id, "person": owner}).fetchone()) else None

    def text(self, lesson_id: str) -> str:
        """The text of a lesson that was listed, even a deleted one. It is empty if that has since been erased."""
        row = self._run("SELECT lesson FROM lessons WHERE id = ?", [lesson_id]).fetchone()
        return str(row[0]) if row else ""

    def add(self, owner: str, contents: LessonContents, unless_there: bool = True) -> str:
        """Returns the lesson's id. With `unless_there`, that may be the id of an identical one."""
        query = f"SELECT id FROM lessons WHERE owner IN {HELD} AND deleted_at IS NULL AND lesson = :text"
        if unless_there and (same := self._run(query, {"person": owner, "text": contents.text}).fetchone()):
            return str(same[0])
        self._check_room(owner)
        self._check_space(len(contents.text))
        lesson_id = secrets.token_hex(8)
        self._run("INSERT INTO lessons VALUES (?, ?, 1, ?, NULL, ?, ?, ?)", [lesson_id, owner, time.time(), *contents])
        return lesson_id

    def update(self, lesson_id: str, owner: str, revision: int, contents: LessonContents) -> None:
        """Does nothing unless the stored lesson is still at `revision`."""
        self._run(
            "UPDATE lessons SET revision = revision + 1, changed_at = :now, title = :title, steps = :steps, "
            f"lesson = :text WHERE id = :id AND owner IN {HELD} AND revision = :revision AND deleted_at IS NULL",
            {"now": time.time(), "id": lesson_id, "person": owner, "revision": revision, **contents._asdict()},
        )

    def set_deleted(self, lesson_id: str, owner: str, deleted: bool) -> bool:
        """Returns whether the owner has such a lesson."""
        if not deleted:
            self._check_room(owner)
        query = f"UPDATE lessons SET deleted_at = :at WHERE id = :id AND owner IN {HELD}"
        return bool(
            self._run(query, {"at": time.time() if deleted else None, "id": lesson_id, "person": owner}).rowcount
        )

    def purge(self, owner: str) -> None:
        """Erase the owner's lessons that were deleted long ago, or that many have been deleted since."""
        deleted = sorted(((one.deleted_at, one.id) for one in self.listings(owner) if one.deleted_at), reverse=True)
        since = time.time() - DELETED_KEPT_SECONDS
        self._erase([one for place, (at, one) in enumerate(deleted) if place >= MAX_LESSONS_A_BROWSER or at < since])

    def purge_old(self) -> None:
        """Erase everyone's lessons that were deleted long ago."""
        old = self._run("SELECT id FROM lessons WHERE deleted_at < ?", [time.time() - DELETED_KEPT_SECONDS])
        self._erase([lesson_id for (lesson_id,) in old])

    def _erase(self, lesson_ids: list[str]) -> None:
        def delete() -> None:
            for lesson_id in lesson_ids:
                self._run("DELETE FROM lessons WHERE id = ?", [lesson_id])

        if lesson_ids:
            self._erase_with(delete)

    def _check_room(self, owner: str) -> None:
        if sum(not one.deleted_at for one in self.listings(owner)) >= MAX_LESSONS_A_BROWSER:
            raise RefusedError(
                say("This browser is at its limit of {most} lessons. Delete some.", most=MAX_LESSONS_A_BROWSER)
            )
