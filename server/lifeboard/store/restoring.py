"""Adding a backup's things to the store, in one transaction. Nothing that is stored is overwritten.

What is missing goes back where it was, so that a class keeps its link. What differs from the stored one is added beside
it. Such a copy's code is a hash of what it holds, so restoring again finds it there and adds nothing.

A backup may have been forged. So each row that is written belongs to a room, run or lesson that is new here or is the
person's own, and its key is made here and not taken from the file.
"""

import json
import re
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, NamedTuple

from lifeboard.errors import RefusedError
from lifeboard.formats.pattern import MAX_TITLE_CHARACTERS
from lifeboard.languages import ENGLISH, Language
from lifeboard.learn.story import MOST_RECORD_CELLS
from lifeboard.library.objects import known_objects
from lifeboard.message import Message, in_turn, listed, say, say_count
from lifeboard.store.backup import DAMAGED, OpenBackup
from lifeboard.store.browsers import OWNER, BrowserTables
from lifeboard.store.codes import CODE_LENGTH, is_code, letters
from lifeboard.store.database import MAX_BOARDS, Database
from lifeboard.store.lessons import MAX_LESSONS_A_BROWSER
from lifeboard.store.runs import RunTables, StoredRun, drafts_code

Row = dict[str, Any]


@dataclass
class Restored:
    """How many things were added."""

    boards: int = 0
    automatic_copies: int = 0
    lessons: int = 0
    results: int = 0
    programs: int = 0
    album: int = 0
    copies: int = 0
    """How many of the boards and lessons were put beside one that differs."""

    @property
    def summary(self) -> Message:
        counts = [
            say_count("{count} board", "{count} boards", self.boards),
            say_count("{count} automatic copy", "{count} automatic copies", self.automatic_copies),
            say_count("{count} lesson", "{count} lessons", self.lessons),
            say_count("{count} set of results", "{count} sets of results", self.results),
            say_count("{count} program", "{count} programs", self.programs),
            say_count("{count} album entry", "{count} album entries", self.album),
        ]
        if not (added := [one for one in counts if one.values["count"]]):
            return say("Everything in this backup is here already.")
        note = say("What differs from yours has “(restored)” after its name.") if self.copies else None
        # Translators: {things} is like "2 boards, 1 lesson".
        return in_turn([say("Restored {things}.", things=listed(added)), note])


class Place(NamedTuple):
    """A room in the store that is taking rows from one in the backup."""

    code: str
    owner: str
    former_owner: str

    def renamed(self, text: str) -> str:
        """A host's own work is recorded under the id of the room's owner."""
        return text.replace(self.former_owner, self.owner)


def restore(
    database: Database,
    backup: OpenBackup,
    person: str,
    is_in_use: Callable[[str], bool] = lambda _code: False,
    language: Language = ENGLISH,
) -> Restored:
    """One person's backup becomes `person`'s. `is_in_use` says whether a room that is not stored has a code."""
    if backup.is_whole_folder and person != OWNER:
        raise RefusedError(
            say("This is a backup of a whole data folder. Restore it with the command: lifeboard restore")
        )
    restoration = _Restoration(database, backup, person, is_in_use, language)
    try:
        with database.transaction():
            restoration.add_all()
    except sqlite3.IntegrityError:
        raise RefusedError(DAMAGED) from None
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_FULL:
            raise
        raise RefusedError(_NO_SPACE) from None
    return restoration.added


_NO_SPACE = say("There is no space for this backup. Free some, or raise --store-size. Nothing has been changed.")


class _Restoration:
    def __init__(
        self, database: Database, backup: OpenBackup, person: str, is_in_use: Callable[[str], bool], language: Language
    ) -> None:
        self._database, self._store, self._backup = database, database.connection, backup.connection
        self._runs, self._browsers = RunTables(self._backup), BrowserTables(self._backup, database.transaction)
        self._person, self._is_in_use = None if backup.is_whole_folder else person, is_in_use
        self._sources: dict[str, str] = {}
        """Where each of the backup's rooms, and each run's drawings, are in the store."""
        self.added, self._language = Restored(), language

    def add_all(self) -> None:
        if not self._person:
            self._add_people()
        rooms = "parent IS NULL ORDER BY code IN (SELECT code FROM copies)"  # A copy comes after its source.
        for add, table, which in (self._add_room, "rooms", rooms), (self._add_lesson, "lessons", "1"):
            for row in _rows(self._backup, table, which):
                add(row | {"owner": _checked(row["owner"], "[0-9a-f]{32}")})
        for row in _rows(self._backup, "programs", "1"):
            if self._database.programs.get(self._person_of(row["owner"])) is None:
                self.added.programs += self._insert("programs", row | {"owner": self._person or row["owner"]})
        self._add_albums()
        if self.added != Restored():
            self._check_limits()

    def _add_albums(self) -> None:
        album = self._database.album
        for row in _rows(self._backup, "records", "cells BETWEEN 1 AND ? ORDER BY cells", str(MOST_RECORD_CELLS)):
            if row["generations"] > album.best(self._person_of(row["owner"]), row["cells"]):
                values = self._person or row["owner"], row["cells"], row["generations"]
                self.added.album += self._store.execute("REPLACE INTO records VALUES (?, ?, ?)", values).rowcount
        for row in _rows(self._backup, "finds", "1"):
            if row["name"] in known_objects() and row["name"] not in album.finds(self._person_of(row["owner"])):
                self.added.album += self._insert("finds", row | {"owner": self._person or row["owner"]})

    def _check_limits(self) -> None:
        if self._database.is_over_budget():
            raise RefusedError(_NO_SPACE)
        if self._person not in (None, OWNER):
            boards = sum(not one.is_prunable and not one.deleted_at for one in self._database.listings(self._person))
            lessons = sum(not one.deleted_at for one in self._database.lessons.listings(self._person))
            if ((self.added.boards or self.added.automatic_copies) and boards > 2 * MAX_BOARDS) or (
                self.added.lessons and lessons > MAX_LESSONS_A_BROWSER
            ):
                raise RefusedError(
                    say("With this backup you would have too many boards or lessons. Delete some first.")
                )

    def _add_people(self) -> None:
        """No browser in a backup gains what was here before it, so the owner's browsers have to be added again."""
        here = "SELECT owner FROM rooms UNION SELECT owner FROM lessons UNION SELECT owner FROM programs"
        here += " UNION SELECT member FROM members UNION SELECT person FROM browsers UNION SELECT held FROM holdings"
        here += " UNION SELECT owner FROM records UNION SELECT owner FROM finds"
        known = {OWNER, *(one for (one,) in self._store.execute(here))}
        for row in _rows(self._backup, "browsers", "1"):
            if row["browser"] not in known:
                self._insert("browsers", row | {"is_removed": row["is_removed"] or row["person"] in known})
        for row in _rows(self._backup, "holdings", "1"):
            if row["held"] not in known:
                self._insert("holdings", row)

    def _person_of(self, owner: str) -> str:
        """Who here has the things that the backup has under this id."""
        return self._person or self._database.browsers.person_of(self._browsers.person_of(owner))

    def _is_theirs(self, stored: Row, row: Row) -> bool:
        ids = self._database.browsers.ids_of(self._person_of(row["owner"]))
        return stored["owner"] in ids or (not self._person and stored["owner"] == row["owner"])

    def _free_or_theirs(self, table: str, column: str, keys: Iterable[str], row: Row) -> tuple[str, Row | None]:
        for key in keys:
            stored = next(_rows(self._store, table, f"{column} = ?", key), None)
            if self._is_theirs(stored, row) if stored else not self._is_in_use(key):
                return key, stored
        raise RefusedError(say("This backup clashes with someone else's boards. Nothing has been changed."))

    def _add_room(self, room: Row) -> None:
        code, person = _checked(room["code"], ".+"), self._person_of(room["owner"])
        codes = [code] * is_code(code) + [_new_code(person, code)]
        found, stored = self._free_or_theirs("rooms", "code", codes, room)
        if not stored:
            return self._copy_room(room, found, list(self._runs.states(code)), has_class=True)
        self.added.boards += self._store.execute("DELETE FROM deletions WHERE code = ?", [found]).rowcount
        place, known = Place(found, stored["owner"], room["owner"]), _members(self._store, found)
        self._sources[code] = found
        strays = [run_id for run_id in self._runs.states(code) if not self._put_run_back(code, run_id, place, known)]
        has_class = bool(strays or _members(self._backup, code) - known) or not self._has_boards(code, found, place)
        if not known:  # A class that has no students may still have hand-ins that wait.
            has_class |= bool(_in_roster(self._backup, code, "hand_ins") - _in_roster(self._store, found, "hand_ins"))
        if has_class or not self._has_drawing(room, stored):
            runs = [self._runs.get(code, run_id) for run_id in strays]
            boards = self._backup.execute("SELECT code, changed_at FROM rooms WHERE parent = ?", [code]).fetchall()
            held = room["changed_at"], has_class and (sorted(_members(self._backup, code)), runs, boards)
            copy, stored = self._free_or_theirs("rooms", "code", [_new_code(person, code, held)], room)
            if stored:
                self.added.boards += self._store.execute("DELETE FROM deletions WHERE code = ?", [copy]).rowcount
            else:
                self._copy_room(
                    room | {"title": _marked(room["title"] or room["name"], self._language)}, copy, strays, has_class
                )
                self.added.copies += 1
        return None

    def _copy_room(self, room: Row, code: str, run_ids: list[str], has_class: bool) -> None:
        old, place = room["code"], Place(code, self._person or room["owner"], room["owner"])
        self._copy_board(room | {"owner": place.owner}, code)
        self._sources[old] = code
        for row in _rows(self._backup, "copies", "code = ?", old):
            self._insert("copies", row | {"code": code, "source": self._sources.get(row["source"], row["source"])})
        if (listing := self._database.listing(code)) and listing.is_automatic:
            self.added.automatic_copies += 1
        else:
            self.added.boards += 1
        if not has_class:
            return
        new_ids = {run_id: self._copy_run(old, run_id, place) for run_id in run_ids}
        self._copy_boards_in(old, code, place)
        for row in _rows(self._backup, "classes", "code = ?", old):
            activities = re.sub("[0-9a-f]{16,}", lambda found: new_ids.get(found[0], found[0]), row["activities"])
            if not isinstance(stack := _parsed(activities), list) or not all(isinstance(one, dict) for one in stack):
                raise RefusedError(DAMAGED)
            texts = {"people": place.renamed(row["people"]), "activities": place.renamed(activities)}
            self._insert("classes", row | texts | {"code": code})
        for row in _rows(self._backup, "handouts", "code = ?", old):
            self._insert("handouts", row | {"code": code})
        if code == old:  # Students should not find a second class in their list.
            for row in _rows(self._backup, "members", "code = ? ORDER BY rowid", old):
                self._insert("members", row)

    def _put_run_back(self, code: str, run_id: str, place: Place, known: set[str]) -> bool:
        """Returns whether the stored class now has all that the backup has of this run."""
        run = self._run_for(code, run_id, place)
        for stored_id in run_id, _new_id(place.code, run_id):
            if stored := self._database.runs.get(place.code, stored_id):
                self._sources[drafts_code(run_id)] = drafts_code(stored_id)
                return (
                    stored.records[: len(run.records)] == run.records
                    and all(_is_as_late(stored.progress.get(member), text) for member, text in run.progress.items())
                    and self._has_boards(drafts_code(run_id), drafts_code(stored_id), place)
                )
        return run.progress.keys() <= {*known, place.owner} and bool(self._copy_run(code, run_id, place))

    def _run_for(self, code: str, run_id: str, place: Place) -> StoredRun:
        if not (run := self._runs.get(code, _checked(run_id, "[0-9a-f]{16}"))):
            raise RefusedError(DAMAGED)
        progress = {place.renamed(member): place.renamed(text) for member, text in run.progress.items()}
        return StoredRun(run_id, place.renamed(run.state), run.lesson, [*map(place.renamed, run.records)], progress)

    def _copy_run(self, code: str, run_id: str, place: Place) -> str:
        run, is_taken = self._run_for(code, run_id, place), self._database.runs.exists
        if is_taken(new_id := _new_id(place.code, run_id) if is_taken(run_id) else run_id):
            raise RefusedError(DAMAGED)
        self._database.runs.add(place.code, run._replace(id=new_id))
        self._copy_boards_in(drafts_code(run_id), drafts_code(new_id), place)
        self._sources[drafts_code(run_id)] = drafts_code(new_id)
        self.added.results += not self._runs.is_blank(run_id)
        return new_id

    def _copy_boards_in(self, old_parent: str, parent: str, place: Place) -> None:
        for board in _rows(self._backup, "rooms", "parent = ?", old_parent):
            changes = {"parent": parent, "owner": place.renamed(board["owner"])}
            self._copy_board(board | changes, _code_within(parent, board, place))

    def _copy_board(self, board: Row, code: str) -> None:
        self._insert("rooms", board | {"code": code, "changed_at": _past(board["changed_at"]), "deleted_at": None})
        edits = self._backup.execute("SELECT ?, details, board FROM edits WHERE code = ?", [code, board["code"]])
        self._store.executemany("INSERT OR IGNORE INTO edits VALUES (?, ?, ?)", edits)

    def _has_boards(self, old_parent: str, parent: str, place: Place) -> bool:
        """Whether the store has each of these guests' boards, or a later one."""
        query = "SELECT 1 FROM rooms WHERE code = ? AND (changed_at >= ? OR board = ?)"
        return all(
            self._store.execute(query, [_code_within(parent, one, place), one["changed_at"], one["board"]]).fetchone()
            for one in _rows(self._backup, "rooms", "parent = ?", old_parent)
        )

    def _has_drawing(self, room: Row, stored: Row) -> bool:
        """Whether the stored board is the same, or has only gone on from it."""
        query = "SELECT details FROM edits WHERE code = ?"
        edits, stored_edits = self._backup.execute(query, [room["code"]]), self._store.execute(query, [stored["code"]])
        is_as_late = stored["board"] == room["board"] or stored["changed_at"] >= room["changed_at"]
        return bool(is_as_late and stored["start"] == room["start"] and {*edits} <= {*stored_edits})

    def _add_lesson(self, lesson: Row) -> None:
        person, old_id = self._person_of(lesson["owner"]), _checked(lesson["id"], "[0-9a-f]{16}")
        new_id, stored = self._free_or_theirs("lessons", "id", [old_id, _new_id(person, old_id)], lesson)
        if is_copy := bool(stored and stored["lesson"] != lesson["lesson"]):
            new_id, stored = self._free_or_theirs("lessons", "id", [_new_id(person, lesson["lesson"])], lesson)
            if isinstance(tables := _parsed(lesson["lesson"]), dict):
                title = _marked(lesson["title"], self._language)
                lesson |= {"title": title, "lesson": json.dumps(tables | {"title": title})}
        if stored:
            query = "UPDATE lessons SET deleted_at = NULL WHERE id = ? AND deleted_at IS NOT NULL"
            self.added.lessons += self._store.execute(query, [new_id]).rowcount
        else:
            changes = {"id": new_id, "owner": self._person or lesson["owner"], "deleted_at": None}
            self.added.lessons += self._insert(
                "lessons", lesson | changes | {"changed_at": _past(lesson["changed_at"])}
            )
            self.added.copies += is_copy

    def _insert(self, table: str, row: Row) -> int:
        query = f"INSERT OR IGNORE INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self._store.execute(query, [*row.values()]).rowcount


def _rows(connection: sqlite3.Connection, table: str, condition: str, *values: str) -> Iterator[Row]:
    cursor = connection.execute(f"SELECT * FROM {table} WHERE {condition}", values)
    names = [column[0] for column in cursor.description]
    return (dict(zip(names, row, strict=True)) for row in cursor)


def _members(connection: sqlite3.Connection, code: str) -> set[str]:
    """All who are in a room's roster, with their devices."""
    return _in_roster(connection, code, "guests") | _in_roster(connection, code, "devices")


def _in_roster(connection: sqlite3.Connection, code: str, part: str) -> set[str]:
    """The keys of one part of a room's roster."""
    query = """
        SELECT one.key FROM classes, json_each(CASE WHEN json_valid(people) THEN people END) AS part,
            json_each(CASE WHEN part.type = 'object' THEN part.value END) AS one
        WHERE code = ? AND part.key = ?
    """
    return {key for (key,) in connection.execute(query, [code, part])}


def _is_as_late(stored_progress: str | None, progress: str) -> bool:
    match _parsed(stored_progress or ""), _parsed(progress):
        case {"order": int(stored_order)}, {"order": int(order)} if stored_progress != progress:
            return stored_order > order
        case dict(), dict(old):
            return stored_progress == progress or "order" not in old
    return stored_progress == progress


def _code_within(parent: str, board: Row, place: Place) -> str:
    return f"{parent}.{place.renamed(_checked(board['code'], r'[0-9a-z-]+[.][0-9a-z-]+').partition('.')[2])}"


def _checked(text: object, pattern: str) -> str:
    if not isinstance(text, str) or not re.fullmatch(pattern, text):
        raise RefusedError(DAMAGED)
    return text


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _new_id(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def _new_code(*parts: object) -> str:
    return letters(repr(parts), CODE_LENGTH)


def _marked(title: str, language: Language) -> str:
    def marked(name: str) -> str:
        return language.words(say("{name} (restored)", name=name))

    return marked((title or language.words(say("Untitled")))[: MAX_TITLE_CHARACTERS - len(marked(""))])


def _past(moment: float) -> float:
    return min(max(moment, 0), time.time())
