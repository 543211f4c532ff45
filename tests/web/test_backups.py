"""Back up and Restore, in the page's routes and as commands."""

import io
import json
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from lifeboard.errors import RefusedError
from lifeboard.store.backup import copy_rows, opened_backup, write_backup
from lifeboard.store.browsers import OWNER
from lifeboard.store.database import Database
from lifeboard.store.restoring import restore
from tests.support.app import App
from tests.support.classroom import dot, settle
from tests.support.lessons import BOAT_GIVEN, CHOOSE, MAKE, WRITE, LessonClass, run_of
from tests.support.people import Visitor, owner_of
from tests.support.wire import Server

FIXTURES = Path(__file__).parents[1] / "store"
FORMAT_1 = (FIXTURES / "backup-1.lifeboard").read_bytes()
NOTHING_NEW = "Everything in this backup is here already."


def teach(app, teacher):
    """A class with marks, an unchecked drawing and a running lesson. Returns its code, and Ada's cookie."""
    with LessonClass(app, code := teacher.make_board("Year 8"), teacher.cookie) as room:
        ada, bo = room.students("Ada", "Bo")
        room.start(ada, bo, step=CHOOSE)
        room.hand_in(ada, text="It dies")
        room.hand_in(bo, text="It lives on")
        room.go_to(MAKE, ada, bo)
        bo.ask("paint", **dot(6, 6))
        teacher.request(f"/api/boards?room={code}")  # This waits until the room is saved.
    teacher.json("/api/program", {"text": "# Mine"})
    return code, ada.cookie


def marks(app, teacher, code):
    with LessonClass(app, code, teacher.cookie) as room:
        return [room.table(run["id"]) for run in room.get(room.host, "runs")]


def code_of(teacher, title):
    return next(one["code"] for one in teacher.json("/api/boards") if one["title"] == title)


def dump(app):
    return app.services.repository.run(lambda database: list(database.connection.iterdump()))


def edited(backup, folder, *statements, manifest=None):
    with ZipFile(io.BytesIO(backup)) as archive:
        archive.extractall(folder)
    with closing(sqlite3.connect(folder / "boards.sqlite3", isolation_level=None)) as connection:
        for statement in statements:
            connection.execute(statement)
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("backup.json", json.dumps(manifest or {"format": 1}))
        archive.write(folder / "boards.sqlite3", "boards.sqlite3")
    return file.getvalue()


def test_a_class_moves_to_another_computer_whole_and_a_second_restore_changes_nothing(app):
    teacher, other = Visitor(app), Visitor(app)
    code, ada = teach(app, teacher)
    other.make_board("Someone else's secret")
    backup, before = teacher.request("/api/backup").body, marks(app, teacher, code)
    unpacked = ZipFile(io.BytesIO(backup)).read("boards.sqlite3")
    assert (b"Ada" in unpacked, b"secret" in unpacked, teacher.cookie[-32:].encode() in unpacked) == (
        True,
        False,
        False,
    )

    with App() as new:
        owner = owner_of(new)
        assert owner.json("/api/backup", backup) == "Restored 1 board, 1 lesson, 1 set of results, 1 program."
        once = dump(new)
        assert (owner.json("/api/backup", backup), dump(new)) == (NOTHING_NEW, once)
        assert (owner.titles(), owner.lessons()) == (["Year 8"], ["Things that <last>"])
        assert marks(new, owner, code) == before
        with LessonClass(new, code, owner.cookie) as room:
            assert (room.join(ada).seat["name"], run_of(room.host)["step"]["index"]) == ("Ada", MAKE)
            assert set(map(tuple, room.work_at(MAKE)[0]["cells"])) == BOAT_GIVEN | {(6, 6)}
            room.go_to(WRITE, student := room.join(ada))
            room.hand_in(student, text="block")
        assert owner.json("/api/backup", backup) == NOTHING_NEW


def test_what_was_deleted_comes_back_where_it_was(app):
    teacher = owner_of(app)
    code, _ = teach(app, teacher)
    backup, before = teacher.request("/api/backup").body, marks(app, teacher, code)
    with LessonClass(app, code, teacher.cookie) as room:
        run_id = run_of(room.host)["id"]
        room.end()
        assert room.call(room.host, f"runs/{run_id}/erase") == {}
        assert teacher.json("/api/backup", backup) == "Restored 1 set of results."
        assert room.table(run_id) == before[0]
    teacher.json(f"/api/boards/{code}?anyway", {"deleted": True})
    assert (teacher.json("/api/backup", backup), teacher.titles()) == ("Restored 1 board.", ["Year 8"])


def test_what_differs_is_added_beside_what_is_here(app):
    teacher = owner_of(app)
    code, ada = teach(app, teacher)
    with App() as school:
        (at_school := owner_of(school)).json("/api/backup", teacher.request("/api/backup").body)
        with LessonClass(school, code, at_school.cookie) as room:
            room.go_to(WRITE, student := room.join(ada))
            room.hand_in(student, text="block")
        lesson = next(one["id"] for one in at_school.json("/api/lessons") if one.get("changed_at"))
        saved = at_school.json(f"/api/lessons/{lesson}")
        at_school.json(f"/api/lessons/{lesson}", {"revision": 1, "lesson": saved["lesson"] | {"notes": "Changed."}})
        newer, newer_marks = at_school.request("/api/backup").body, marks(school, at_school, code)

    at_home = marks(app, teacher, code)
    assert "(restored)" in teacher.json("/api/backup", newer)
    assert teacher.json("/api/backup", newer) == NOTHING_NEW
    assert teacher.lessons() == ["Things that <last>", "Things that <last> (restored)"]
    assert marks(app, teacher, code) == at_home != newer_marks
    assert marks(app, teacher, code_of(teacher, "Year 8 (restored)")) == newer_marks


def test_a_drawing_that_has_changed_since_comes_back_beside_the_new_one(app):
    teacher = owner_of(app)
    with teacher.enter(code := teacher.make_board("Doodle")) as page:
        page.ask("paint", **dot(1))
        backup = teacher.request("/api/backup").body
        page.ask("paint", **dot(2))
        teacher.json("/api/backup", backup)
        with teacher.enter(code_of(teacher, "Doodle (restored)")) as old, teacher.enter(code) as new:
            assert (settle(old)["cells"], settle(new)["cells"]) == ({(1, 0)}, {(1, 0), (2, 0)})


def test_a_colleague_who_restores_it_gets_a_copy_and_touches_nothing(app):
    teacher, colleague = Visitor(app), Visitor(app)
    code, _ = teach(app, teacher)
    backup, before = teacher.request("/api/backup").body, marks(app, teacher, code)
    rows = set(dump(app))
    colleague.json("/api/backup", backup)
    assert rows < set(dump(app))
    assert colleague.json("/api/backup", backup) == NOTHING_NEW
    assert marks(app, colleague, code_of(colleague, "Year 8")) == marks(app, teacher, code) == before
    assert not colleague.hosts(code)


def test_a_forged_backup_reaches_no_one_elses_rows(app, tmp_path):
    victim, pest = owner_of(app), Visitor(app)
    code, _ = teach(app, victim)
    backup = victim.request("/api/backup").body
    before = marks(app, victim, code)
    mine = pest.make_board("Mine")
    for statements in (
        [f"UPDATE rooms SET code = '{mine}' WHERE code = '{code}'", f"UPDATE runs SET code = '{mine}'"],
        [f"UPDATE rooms SET parent = NULL, code = '{code}.x' WHERE parent IS NOT NULL AND code NOT LIKE '%shared'"],
        [f"INSERT INTO holdings VALUES ('{'a' * 32}', '{OWNER}')", "UPDATE attempts SET attempt = '{}'"],
    ):
        pest.request("/api/backup", edited(backup, tmp_path, *statements))
    whole = edited(backup, tmp_path, manifest={"format": 1, "is_whole_folder": True})
    assert "whole data folder" in pest.json("/api/backup", whole)["error"]
    assert (marks(app, victim, code), victim.titles(), pest.hosts(code)) == (before, ["Year 8"], False)


@pytest.mark.parametrize(
    ("statements", "manifest", "says"),
    [
        (["PRAGMA user_version = 99"], None, "newer Lifeboard"),
        ([], {"format": 2}, "newer Lifeboard"),
        (["CREATE VIEW more AS SELECT 1"], None, "damaged"),
        (["UPDATE lessons SET changed_at = 'soon'"], None, "damaged"),
        (["UPDATE lessons SET id = 'challenges'"], None, "damaged"),
        (["UPDATE classes SET activities = '['"], None, "damaged"),
    ],
)
def test_a_damaged_or_newer_backup_changes_nothing(app, tmp_path, statements, manifest, says):
    owner = owner_of(app)
    before = dump(app)
    assert says in owner.json("/api/backup", edited(FORMAT_1, tmp_path, *statements, manifest=manifest))["error"]
    assert dump(app) == before


def test_no_changed_or_missing_byte_is_restored_as_if_it_were_right():
    def restored(data):
        with closing(Database(None)) as database, opened_backup(io.BytesIO(data), 2**24) as backup:
            restore(database, backup, OWNER)
            return list(database.connection.iterdump())

    right, chance, refusals = restored(FORMAT_1), random.Random(1), 0
    size = len(FORMAT_1)
    for at in [*range(0, 120, 3), *range(size - 150, size, 2), *chance.sample(range(size), 20)]:
        for data in (
            FORMAT_1[:at],
            FORMAT_1[:at] + bytes([FORMAT_1[at] ^ 1 << chance.randrange(8)]) + FORMAT_1[at + 1 :],
        ):
            try:
                assert restored(data) == right
            except RefusedError:
                refusals += 1
    assert refusals > 150


def test_a_backup_that_does_not_fit_changes_nothing(tmp_path):
    large = edited(FORMAT_1, tmp_path, "UPDATE rooms SET thumbnail = zeroblob(1000000)")
    with pytest.raises(RefusedError, match="limit of 1 MB"), opened_backup(io.BytesIO(large), 2**20):
        pass
    with closing(Database(None, budget_mb=1)) as database, opened_backup(io.BytesIO(large), 2**24) as backup:
        with pytest.raises(RefusedError, match="no space"):
            restore(database, backup, OWNER)
        assert database.listings() == database.lessons.listings() == []


def test_format_1_opens_whole(app):
    teacher = owner_of(app)
    teacher.json("/api/backup", FORMAT_1)
    (table,) = marks(app, teacher, code_of(teacher, "Year 8"))
    assert {name: (cells[CHOOSE], cells[MAKE]) for name, cells in table.items()} == {
        "Ada": (("right", 1), (None, 0)),
        "Bo": (("wrong", 1), ("started", 0)),
    }
    assert (teacher.lessons(), teacher.json("/api/program")) == (["Things that <last>"], {"text": "# Mine"})


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*.sqlite3")), ids=lambda path: path.stem)
def test_a_backup_of_every_old_store_holds_all_of_it(fixture, tmp_path):
    def rows(database):
        tables = "rooms", "edits", "classes", "handouts", "members", "copies", "runs", "attempts", "progress", "lessons"
        run = database.connection.execute
        return {table: sorted(run(f"SELECT * FROM {table}").fetchall(), key=repr) for table in tables}

    with closing(Database(shutil.copy(fixture, tmp_path / "old"))) as old, closing(Database(None)) as new:
        old.erase(*(one.code for one in old.listings() if one.deleted_at))
        copy_rows(old, None, tmp_path)
        write_backup(tmp_path, file := io.BytesIO(), is_whole_folder=True)
        with opened_backup(file, 2**24) as backup:
            restore(new, backup, OWNER)
            assert str(restore(new, backup, OWNER).summary) == str(restore(old, backup, OWNER).summary) == NOTHING_NEW
        assert rows(new) == rows(old)
        assert rows(new)["rooms"]


def test_the_commands_move_a_whole_folder_while_lifeboard_runs(tmp_path):
    def command(*arguments):
        line = [sys.executable, "-m", "lifeboard", *arguments]
        return subprocess.run(line, capture_output=True, text=True, timeout=60)

    file = tmp_path / "all.lifeboard"
    with Server(data=tmp_path / "old") as old, App(tmp_path / "new") as new:
        (teacher := Visitor(old)).make_board("From before")
        teacher.open(old.owners_link)
        code, _ = teach(old, teacher)
        (student := Visitor(old)).make_board("A student's")
        student.add(phone := Visitor(old))
        before = marks(old, teacher, code)
        assert command("backup", file, "--data", tmp_path / "old").returncode == 0
        (owner := owner_of(new)).make_board("Already here")
        assert command("restore", file, "--data", tmp_path / "new").stdout.startswith("Restored 3 boards, 1 lesson")
        assert owner.json("/api/backup", file.read_bytes()) == NOTHING_NEW
        assert (owner.titles(), marks(new, owner, code)) == (["Already here", "From before", "Year 8"], before)
        assert Visitor(new, phone.cookie).titles() == ["A student's"]
        assert Visitor(new, teacher.cookie).titles() == []

    file.write_bytes(file.read_bytes()[:-30])
    refused = command("restore", file, "--data", tmp_path / "none")
    assert (refused.returncode, refused.stderr.count("\n"), (tmp_path / "none").exists()) == (2, 1, False)


def test_automatic_copies_are_not_counted_as_boards(app):
    teacher = Visitor(app)
    with teacher.enter(teacher.make_board("Year 8")) as page:
        page.ask("paint", **dot(6, 6))
        page.ask("clear")
    backup = teacher.request("/api/backup").body
    assert Visitor(app).json("/api/backup", backup) == "Restored 1 board, 1 automatic copy."
