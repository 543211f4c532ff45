"""Backing up and restoring a year's work, beside SQLite's own copy of the file: python -m tests.benchmarks.backups

One real lesson is run with 35 students, who answer and draw. Its rows are then copied to make 300 runs.
"""

import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.benchmarks.peers import ms, row, table
from tests.support.app import App
from tests.support.classroom import dot
from tests.support.lessons import CHOOSE, ELBOW_NEXT, MAKE, PREDICT, WRITE, LessonClass, run_of
from tests.support.people import Visitor, owner_of

RUNS, STUDENTS = 300, 35
COPIES = [
    "INSERT INTO runs SELECT code, :new, state, lesson FROM runs WHERE run = :old",
    "INSERT INTO attempts SELECT :new, attempt FROM attempts, (VALUES (1), (2), (3)) WHERE run = :old",
    "INSERT INTO progress SELECT :new, member, progress FROM progress WHERE run = :old",
    """INSERT INTO rooms SELECT replace(code, :old, :new), owner, title, changed_at, deleted_at, name, thumbnail, play,
        start, board, 'run-' || :new FROM rooms WHERE parent = 'run-' || :old""",
]


def make_year(folder):
    with App(folder) as app, LessonClass(app, (teacher := owner_of(app)).make_board("Year 8"), teacher.cookie) as room:
        students = room.students(*(f"Student {number}" for number in range(STUDENTS)))
        room.start(*students)
        for step, work in (
            (PREDICT, {"cells": ELBOW_NEXT}),
            (MAKE, {}),
            (CHOOSE, {"text": "It dies"}),
            (WRITE, {"text": "a"}),
        ):
            room.go_to(step, *students)
            for student in students:
                work or student.ask("paint", **dot(1, 2))
                room.hand_in(student, **work)
        old = run_of(room.host)["id"]
        app.services.registry.save_all()
    with closing(sqlite3.connect(folder / "boards.sqlite3")) as connection, connection:
        for number in range(1, RUNS):
            for statement in COPIES:
                connection.execute(statement, {"old": old, "new": f"{number:016x}"})
    return teacher.cookie


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        cookie = make_year(old := Path(name, "old"))
        with closing(sqlite3.connect(old / "boards.sqlite3")) as connection:
            _, peer = timed(lambda: connection.execute("VACUUM INTO ?", [f"{name}/copy"]))
            (attempts,) = connection.execute("SELECT count(*) FROM attempts").fetchone()
        with App(old) as app, App(Path(name, "new")) as new:
            backup, seconds = timed(lambda: Visitor(app, cookie).request("/api/backup").body)
            print(f"{attempts:,} answers; {len(backup) / 1e6:.0f} MB zipped")
            table("work", "time", "times SQLite's VACUUM INTO", "result")
            row("Back up", ms(seconds), f"{seconds / peer:.1f}", "")
            owner = owner_of(new)
            for work in "Restore", "Restore again":
                summary, seconds = timed(lambda: owner.json("/api/backup", backup))
                row(work, ms(seconds), f"{seconds / peer:.1f}", summary)
