"""The migration to format 6. It orders each run's records, gives each stored drawing a draft, and lists activities.

It works on plain JSON, so that it goes on meaning the same when the structs that read these rows change.
"""

import json
import secrets
import sqlite3
import time
from contextlib import suppress
from itertools import count
from typing import Any

import msgspec

from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.message import say, to_stored

DAMAGE = ValueError, LookupError, TypeError, AttributeError
"""A damaged row is left as it is, and says so when it is opened."""
LESSON, STEP, QUESTION = 1, 2, 3

TABLES = (
    "CREATE TABLE programs (owner TEXT PRIMARY KEY, program TEXT NOT NULL)",
    "ALTER TABLE copies ADD COLUMN source TEXT",
    "ALTER TABLE classes ADD COLUMN activities TEXT NOT NULL DEFAULT '[]'",
    "CREATE INDEX copies_by_source ON copies (source)",
)
# A copy has the id of the game that it was made from, and a step's board has its run's id for that.
SOURCES_OF_COPIES = """
    UPDATE copies SET source = (
        SELECT original.parent FROM rooms AS copy JOIN rooms AS original USING (owner)
        WHERE copy.code = copies.code AND original.parent IS NOT NULL AND original.code NOT LIKE '%-shared'
            AND CASE WHEN json_valid(copy.play) AND json_valid(original.play)
                THEN json_extract(copy.play, '$.game') = json_extract(original.play, '$.game') END
            AND original.parent NOT IN (
                SELECT 'run-' || run FROM runs WHERE CASE WHEN json_valid(state) THEN json_extract(state, '$.solo') END
                    IS NOT NULL
            )
    )
"""


def upgrade_to_format_6(connection: sqlite3.Connection) -> None:
    for statement in *TABLES, SOURCES_OF_COPIES:
        connection.execute(statement)
    for code, text in connection.execute("SELECT code, people FROM classes").fetchall():
        with suppress(*DAMAGE):
            _make_run_of_challenge(connection, code, people := json.loads(text))
            activities = json.dumps(_activities(connection, code, people))
            connection.execute("UPDATE classes SET activities = ? WHERE code = ?", [activities, code])
    connection.execute(
        "UPDATE runs SET state = json_set(state, '$.student', json_extract(state, '$.solo')) WHERE json_valid(state)"
    )
    for run_id, lesson in connection.execute("SELECT run, lesson FROM runs").fetchall():
        try:
            records, progress = _upgraded(connection, run_id, json.loads(lesson)["step"])
        except DAMAGE:
            continue
        connection.execute("DELETE FROM attempts WHERE run = ?", [run_id])
        connection.executemany("INSERT INTO attempts VALUES (?, ?)", [(run_id, json.dumps(one)) for one in records])
        rows = [(run_id, member, json.dumps(one)) for member, one in progress.items()]
        connection.executemany("REPLACE INTO progress VALUES (?, ?, ?)", rows)


def _make_run_of_challenge(connection: sqlite3.Connection, code: str, people: dict[str, Any]) -> None:
    """Format 2 kept a challenge, and who had solved it, in the roster. This stores that as format 5 stored a run."""
    if not people.get("challenge"):
        return
    lesson, run_id, now = built_in_lessons()["challenges"], secrets.token_hex(8), time.time()
    step = [one.id for one in lesson.steps].index(people["challenge"])
    state = json.dumps({"started_at": now, "opened_at": now, "step": step})
    connection.execute(
        "INSERT INTO runs VALUES (?, ?, ?, ?)", [code, run_id, state, msgspec.json.encode(lesson).decode()]
    )
    for member, guest in people["guests"].items():
        copied = connection.execute(
            """
            INSERT INTO rooms (code, parent, owner, changed_at, name, thumbnail, play, start, board)
            SELECT ?, ?, owner, changed_at, name, thumbnail, play, start, board FROM rooms
            WHERE code = ? AND CASE WHEN json_valid(play) THEN coalesce(json_extract(play, '$.handout'), 0) END = ?
            """,
            [draft := f"run-{run_id}.{step}-{member}", f"run-{run_id}", f"{code}.{member}", people.get("handouts", 0)],
        ).rowcount
        if copied:
            query = "INSERT INTO edits SELECT ?, details, board FROM edits WHERE code = ?"
            connection.execute(query, [draft, f"{code}.{member}"])
        if has_solved := guest["number"] in people.get("solved", ()):
            attempt = {"member": member, "step": step, "at": now, "answer": {"is_on_board": True}, "is_right": True}
            attempt["verdict"] = msgspec.to_builtins(say("Solved before tries were kept."), enc_hook=to_stored)
            connection.execute("INSERT INTO attempts VALUES (?, ?)", [run_id, json.dumps(attempt)])
        if copied or has_solved:
            connection.execute("INSERT INTO progress VALUES (?, ?, ?)", [run_id, member, json.dumps({"step": step})])


def _activities(connection: sqlite3.Connection, code: str, people: dict[str, Any]) -> list[dict[str, Any]]:
    """The roster used to hold the switches of the class's activity, and each run the time at which it was opened."""
    rows = connection.execute("SELECT run, state FROM runs WHERE code = ? AND json_valid(state)", [code])
    states = {run_id: state for run_id, text in rows if (state := json.loads(text)).get("opened_at")}
    stack: list[dict[str, Any]] = [{"level": 0, "student": None}]
    for run_id, state in sorted(states.items(), key=lambda pair: pair[1]["opened_at"]):
        student = state.get("solo")
        is_host = people.get("guests", {}).get(student, {}).get("standing") == "host"
        if not is_host or student in people.get("trying", ()):
            interrupts = any(one["student"] == student for one in stack[1:])
            level = QUESTION if state.get("is_quick") else STEP if interrupts else LESSON
            stack.append({"level": level, "run_id": run_id, "student": student, "started_at": state["opened_at"]})
    of_class = [one for one in stack if one["student"] is None][-1]
    of_class.update(is_apart=people.get("own_boards", False), is_paused=people.get("held", False))
    of_class.update(shown=people.get("shown"))
    return stack


def _upgraded(connection: sqlite3.Connection, run_id: str, steps: list[Any]) -> tuple[list[Any], dict[str, Any]]:
    orders, records, tried = count(1), list[Any](), {}
    for (text,) in connection.execute("SELECT attempt FROM attempts WHERE run = ? ORDER BY rowid", [run_id]):
        old = json.loads(text)
        if verdict := old.pop("verdict", ""):
            old["reason"] = {"id": "{text}", "values": {"text": verdict}}
        step, is_ruling = steps[old["step"]], old.pop("is_hosts_marking", False)
        ruling = {"type": "Ruling"} | {key: old[key] for key in ("step", "answer", "is_right", "reason") if key in old}
        # Programs used to be marked as Life with dead edges, whatever the step showed. Those that were right stay so,
        # and the rest will be marked again.
        had_other_task = step["kind"] == "code" and (step.get("edges") == "wrap" or "rule" in step)
        if not is_ruling:
            records.append(old | {"type": "Attempt", "order": next(orders)})
            tried[old["member"], old["step"]] = old
        elif had_other_task:  # It takes back the rulings that were made below from the students' own verdicts.
            same = "Ruling", old["step"], old["answer"]
            records = [one for one in records if (one["type"], one["step"], one["answer"]) != same]
        if old["is_right"] if had_other_task else is_ruling:
            records.append(ruling)

    rows = connection.execute("SELECT member, progress FROM progress WHERE run = ? ORDER BY rowid", [run_id])
    progress = {member: json.loads(text) for member, text in rows}
    for member, own in progress.items():
        own["drafts"] = [
            {"member": member, "step": int(step), "order": next(orders), "answer": answer}
            for step, answer in own.get("drafts", {}).items()
        ]
    for (code,) in connection.execute("SELECT code FROM rooms WHERE parent = ? ORDER BY changed_at", [f"run-{run_id}"]):
        step, member = code.partition(".")[2].split("-")
        if member in progress:
            last = tried.get((member, int(step)), {"answer": {"is_on_board": True}})
            draft = {"member": member, "step": int(step), "order": next(orders), "answer": last["answer"]}
            progress[member].setdefault("drawings", {})[step] = draft
    last_order = next(orders)
    return records, {member: own | {"order": last_order} for member, own in progress.items()}
