"""The lessons that teachers have written, as JSON."""

import sqlite3


class LessonTable:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute

    def text(self, lesson_id: str, owner: str) -> str | None:
        query = "SELECT lesson FROM lessons WHERE id = ? AND owner = ? AND deleted_at IS NULL"
        return row[0] if (row := self._run(query, [lesson_id, owner]).fetchone()) else None

    def transfer(self, owner: str, new_owner: str) -> int:
        return self._run("UPDATE lessons SET owner = ? WHERE owner = ?", [new_owner, owner]).rowcount
