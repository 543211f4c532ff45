"""The runs of lessons: each one's state, its copy of the lesson, and its attempts and progress, all as JSON."""

import sqlite3
from typing import NamedTuple

from lifeboard.store.browsers import HELD


class StoredRun(NamedTuple):
    id: str
    state: str
    lesson: str
    records: list[str]
    """Attempts and rulings, in the order in which they were made."""
    progress: dict[str, str]
    """By member."""


def drafts_code(run_id: str) -> str:
    """Drafts of drawings are stored like guests' own boards, as if in a room of this code."""
    return f"run-{run_id}"


def draft_code(run_id: str, step: int, member: str | None) -> str:
    """With no member, the board that the whole class sees."""
    return f"{drafts_code(run_id)}.{step}-{member or 'shared'}"


class RunTables:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute

    def states(self, code: str) -> dict[str, str]:
        """The states of one room's runs, by id, the oldest first."""
        return dict(self._run("SELECT run, state FROM runs WHERE code = ? ORDER BY rowid", [code]))

    def get(self, code: str, run_id: str) -> StoredRun | None:
        if not (
            row := self._run("SELECT state, lesson FROM runs WHERE code = ? AND run = ?", [code, run_id]).fetchone()
        ):
            return None
        attempts = self._run("SELECT attempt FROM attempts WHERE run = ? ORDER BY rowid", [run_id])
        progress = self._run("SELECT member, progress FROM progress WHERE run = ?", [run_id])
        return StoredRun(run_id, row[0], row[1], [attempt for (attempt,) in attempts], dict(progress))

    def exists(self, run_id: str) -> bool:
        return bool(self._run("SELECT 1 FROM runs WHERE run = ?", [run_id]).fetchone())

    def title(self, run_id: str) -> str:
        return str(self._run("SELECT json_extract(lesson, '$.title') FROM runs WHERE run = ?", [run_id]).fetchone()[0])

    def members(self, run_id: str) -> set[str]:
        return {member for (member,) in self._run("SELECT member FROM progress WHERE run = ?", [run_id])}

    def is_blank(self, run_id: str) -> bool:
        """Whether nothing was handed in, drafted or drawn."""
        query = """
            SELECT 1 FROM attempts WHERE run = :run UNION ALL SELECT 1 FROM rooms WHERE parent = :drafts
            UNION ALL SELECT 1 FROM progress WHERE run = :run AND json_array_length(progress, '$.drafts') LIMIT 1
        """
        return not self._run(query, {"run": run_id, "drafts": drafts_code(run_id)}).fetchone()

    def running_class(self, owner: str) -> str | None:
        """The code of the owner's room in which guests are in a lesson. One that is not homework comes first."""
        query = f"""
            SELECT code FROM rooms JOIN classes USING (code) JOIN runs USING (code), json_each(activities)
            WHERE owner IN {HELD} AND code IN (SELECT code FROM members) AND code NOT IN (SELECT code FROM deletions)
                AND run = json_extract(value, '$.run_id') AND json_extract(value, '$.student') IS NULL
            ORDER BY CASE WHEN json_valid(state) THEN json_extract(state, '$.own_pace') END,
                json_extract(value, '$.started_at') DESC
        """
        return str(row[0]) if (row := self._run(query, {"person": owner}).fetchone()) else None

    def add(self, code: str, changes: StoredRun) -> None:
        """Store a run's state, its new attempts and its changed progress. Its lesson is stored only the first time."""
        if not self._run("UPDATE runs SET state = ? WHERE run = ?", [changes.state, changes.id]).rowcount:
            self._run("INSERT INTO runs VALUES (?, ?, ?, ?)", [code, *changes[:3]])
        for record in changes.records:
            self._run("INSERT INTO attempts VALUES (?, ?)", [changes.id, record])
        for member, progress in changes.progress.items():
            self._run("REPLACE INTO progress VALUES (?, ?, ?)", [changes.id, member, progress])

    def remove(self, run_id: str) -> None:
        for table in "runs", "attempts", "progress":
            self._run(f"DELETE FROM {table} WHERE run = ?", [run_id])
