"""The migration to format 6, which puts a run's records in order and gives every stored drawing a draft.

It works on plain JSON, so that it goes on meaning the same when the structs in rooms/teaching/records.py change.
"""

import json
import sqlite3
from itertools import count
from typing import Any

TABLES = (
    "CREATE TABLE programs (owner TEXT PRIMARY KEY, program TEXT NOT NULL)",
    "ALTER TABLE copies ADD COLUMN source TEXT",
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


def upgrade_records(connection: sqlite3.Connection) -> None:
    for statement in *TABLES, SOURCES_OF_COPIES:
        connection.execute(statement)
    for run_id, lesson in connection.execute("SELECT run, lesson FROM runs").fetchall():
        try:
            records, progress = _upgraded(connection, run_id, json.loads(lesson)["step"])
        except (ValueError, LookupError, TypeError):
            continue  # A damaged run is left as it is, and says so when it is opened.
        connection.execute("DELETE FROM attempts WHERE run = ?", [run_id])
        connection.executemany("INSERT INTO attempts VALUES (?, ?)", [(run_id, json.dumps(one)) for one in records])
        rows = [(run_id, member, json.dumps(one)) for member, one in progress.items()]
        connection.executemany("REPLACE INTO progress VALUES (?, ?, ?)", rows)


def _upgraded(connection: sqlite3.Connection, run_id: str, steps: list[Any]) -> tuple[list[Any], dict[str, Any]]:
    orders, records, tried = count(1), list[Any](), {}
    for (text,) in connection.execute("SELECT attempt FROM attempts WHERE run = ? ORDER BY rowid", [run_id]):
        old = json.loads(text)
        step, is_ruling = steps[old["step"]], old.pop("is_hosts_marking", False)
        ruling = {"type": "Ruling"} | {key: old[key] for key in ("step", "answer", "is_right", "verdict") if key in old}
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
