import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeboard import loads
from lifeboard.errors import RefusedError
from lifeboard.life.quota import Quota
from lifeboard.message import as_is
from lifeboard.rooms.people.roster import Roster
from lifeboard.store import codec, schema
from lifeboard.store.database import Database
from tests.formats.test_writing import board_of, essence
from tests.support.app import App
from tests.support.classroom import settle
from tests.support.lessons import BOAT_GIVEN, MAKE, PREDICT, WRITE, LessonClass, run_of
from tests.support.oracle import GLIDER, drawn, live, soup
from tests.support.people import Visitor, owner_of
from tests.support.strategies import rules, seeds
from tests.support.wire import Client

VERSION_1 = Path(__file__).with_name("version-1.sqlite3")
ITS_BROWSER = {"Cookie": "lifeboard=" + "1" * 32}


@pytest.fixture
def stored(tmp_path):
    return Path(shutil.copy(VERSION_1, tmp_path / "boards.sqlite3"))


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@given(
    seeds,
    rules,
    st.sampled_from(["", ":P67,41", ":T64,40"]),
    st.sampled_from([0, 0.01, 0.5]),
    st.sampled_from([0, 10**99]),
)
def test_a_board_is_packed_whole(seed, rule, grid, density, generation):
    board = board_of(soup(seed, 64, 40, (0, 0) if grid else (-(2**61), 77), density), f"{rule}{grid}", generation)
    board.about.name, board.about.comments, board.warning_messages = "Ω", ["one", "two"], [as_is("careful")]
    again = codec.unpacked(codec.packed(codec.parts_of(board)), Quota())
    assert (essence(again), again.about, again.warnings) == (essence(board), board.about, board.warnings)


def test_version_1_opens_whole(stored):
    with App(data=stored.parent) as server:
        far, lesson = json.loads(server.request("/api/boards", **ITS_BROWSER).body)
        assert (far["title"], lesson["title"]) == ("Far", "Lesson one")
        assert server.request(f"/api/boards/{far['code']}.png", **ITS_BROWSER).body.startswith(b"\x89PNG")
        with Client(server, lesson["code"], ITS_BROWSER["Cookie"]) as page:
            first = page.frames[0]
            assert [first[key] for key in ("generation", "rule", "edges", "size", "speed")] == [
                "4",
                "B36/S23",
                "wrap",
                [9, 7],
                30,
            ]
            assert [first["about"][key] for key in ("name", "author", "comments")] == [
                "Lesson one",
                "Richard Guy",
                ["It flies."],
            ]
            assert first["cells"] == drawn(GLIDER, (1, 1))
            assert page.ask("paint", x="0", y="0", cells=[[0, 0]], alive=True, serial=["page", 3])["population"] == "5"
            assert page.ask("reset")["cells"] == drawn(GLIDER)
        with Client(server, far["code"], ITS_BROWSER["Cookie"]) as page:
            assert (page.frames[0]["generation"], page.frames[0]["cells"]) == (
                str(10**21 + 4),
                drawn(GLIDER, (1 - 2**60, 6)),
            )
            assert "cut short" in page.frames[0]["about"]["warnings"][0]
            assert page.ask("reset")["generation"] == str(10**21)


def test_version_2_opens_whole(tmp_path):
    shutil.copy(VERSION_1.with_name("version-2.sqlite3"), tmp_path / "boards.sqlite3")
    with App(data=tmp_path) as server, ExitStack() as stack:
        host, worker, idler, tablet, removed, newcomer = (
            stack.enter_context(Client(server, "a3xjqyq2", "lifeboard=" + digit * 32)) for digit in "123456"
        )
        row = {(0, 1), (1, 1), (2, 1)}
        assert [page.frames[0]["cells"] for page in (worker, idler)] == [row | {(0, 0)}, row]
        assert [page.frames[0]["generation"] for page in (host, tablet)] == ["1", "1"]
        assert (worker.seat["name"], "removed" in removed.refusal, "closed" in newcomer.refusal) == (
            "Starry Turtle",
            True,
            True,
        )
        host.until(lambda: host.people)
        assert (host.people["pen"], worker.ask("pause")["can_undo"]) == (2, False)
    with closing(Database(tmp_path / "boards.sqlite3")) as database:
        assert msgspec.json.decode(database.people("a3xjqyq2")[0], type=Roster).handouts == 1


def test_version_2_with_labels_and_boards_made_for_a_screen_opens_whole(tmp_path):
    shutil.copy(VERSION_1.with_name("version-2-labels.sqlite3"), tmp_path / "boards.sqlite3")
    with App(data=tmp_path) as server, ExitStack() as stack:
        listings = json.loads(server.request("/api/boards", **ITS_BROWSER).body)
        pages = {
            one["title"]: stack.enter_context(Client(server, one["code"], ITS_BROWSER["Cookie"])) for one in listings
        }
        screens = [
            [pages[title].frames[0][key] for key in ("size", "fills_screen", "fits_screens", "population")]
            for title in ("Fitted", "Untitled")
        ]
        assert screens == [[[20, 30], True, False, "4"], [[24, 16], True, True, "0"]]
        page = pages["Labelled"]
        assert page.frames[0]["about"]["annotations"] == [
            {"points": [["4", "4"]], "text": "日本語\nblock"},
            {"points": [["0", "-1"], ["3", "3"]], "text": ""},
        ]
        page.ask("reshape", edges="infinite")
        page.ask("reset")
        assert page.frames[-1]["about"]["annotations"][0]["points"] == [["100", "100"]]
        about = page.ask("clear")["about"]
        assert [about[key] for key in ("name", "author", "comments")] == ["Labelled", "", ["It rests."]]


def test_version_3_opens_whole(tmp_path):
    shutil.copy(VERSION_1.with_name("version-3.sqlite3"), tmp_path / "boards.sqlite3")
    with App(data=tmp_path) as server:
        listings = {one["title"]: one for one in json.loads(server.request("/api/boards", **ITS_BROWSER).body)}
        kinds = {title: (one["is_automatic"], bool(one["deleted_at"])) for title, one in listings.items()}
        assert kinds == {"Edited": (False, False), "Drawing": (True, False), "Deleted": (False, True)}
        with Client(server, listings["Drawing"]["code"], ITS_BROWSER["Cookie"]) as page:
            assert page.frames[0]["cells"] == {(1, 1), (2, 1)}
        with Client(server, listings["Edited"]["code"], ITS_BROWSER["Cookie"]) as page:
            frames = [page.frames[0], *(page.ask("back") for _ in range(3))]
        assert [(frame["generation"], frame["population"], frame["rule"]) for frame in frames] == [
            ("3", "5", "B36/S23"),
            ("2", "5", "B36/S23"),
            ("1", "6", "B3/S23"),
            ("0", "5", "B3/S23"),
        ]


def test_a_challenge_that_was_set_in_version_2_is_a_lesson_with_its_solvers_and_their_drawings(tmp_path):
    shutil.copy(VERSION_1.with_name("version-2-challenge.sqlite3"), tmp_path / "boards.sqlite3")
    for _ in range(2):
        with App(data=tmp_path) as server, LessonClass(server, "a3xjqyq2", ITS_BROWSER["Cookie"]) as room:
            solver, trier, absentee = (room.join("lifeboard=" + digit * 32) for digit in "234")
            assert [page.frames[0]["cells"] for page in (solver, trier, absentee)] == [
                drawn("###", (2, 2)),
                {(5, 5)},
                set(),
            ]
            assert (run_of(solver)["step"]["id"], len(room.get(room.host, "runs"))) == ("blink", 1)
            assert [name for name, cells in room.table().items() if cells[1][0] == "right"] == ["Starry Turtle"]


def test_version_4_opens_whole(tmp_path):
    shutil.copy(VERSION_1.with_name("version-4.sqlite3"), tmp_path / "boards.sqlite3")
    with App(data=tmp_path) as server, LessonClass(server, "a3xjqyq2", ITS_BROWSER["Cookie"]) as room:
        bo, ada_s_laptop = (room.join("lifeboard=" + digit * 32) for digit in "34")
        assert (ada_s_laptop.seat["name"], ada_s_laptop.frames[0]["cells"]) == ("Ada", BOAT_GIVEN | {(1, 2)})
        assert (run_of(bo)["step"]["index"], run_of(bo)["work"]["text"]) == (WRITE, "blo")
        latest, earlier = (room.table(run["id"]) for run in room.get(room.host, "runs"))
        assert (latest["Ada"][MAKE], earlier["Ada"][PREDICT], earlier["Bo"][PREDICT]) == (
            ("right", 2),
            ("right", 1),
            ("wrong", 1),
        )
        assert "Things that <last>" in str(json.loads(server.request("/api/lessons", **ITS_BROWSER).body))


def test_version_5_opens_whole(tmp_path):
    shutil.copy(VERSION_1.with_name("version-5.sqlite3"), tmp_path / "boards.sqlite3")
    found = {}
    with App(data=tmp_path) as server:
        for listing in json.loads(server.request("/api/boards", **ITS_BROWSER).body):
            with Client(server, listing["code"], ITS_BROWSER["Cookie"]) as page:
                now = page.frames[0]
                found[listing["title"]] = now["rule"], now["edges"], now["states"], page.ask("reset")["states"]
    block = dict.fromkeys([(1, 1), (2, 1), (1, 2), (2, 2)], 1)
    assert found == {
        "Pile": ("Sand", "infinite", {(-70, 6): 1, (-70, 8): 2}, {(-70, 5): 1, (-70, 8): 2}),
        "Bottle": ("/2/200", "klein+1", {(0, 0): 2, (1, 0): 3, (3, 1): 50}, {(0, 0): 1, (1, 0): 2, (3, 1): 49}),
        "Ball": ("B3/S23", "sphere", block, block),
    }


def test_version_5_s_class_opens_whole_and_shows_the_drawings_that_were_never_checked(tmp_path):
    shutil.copy(VERSION_1.with_name("version-5-class.sqlite3"), tmp_path / "boards.sqlite3")
    with App(data=tmp_path) as server, LessonClass(server, "a3xjqyq2", ITS_BROWSER["Cookie"]) as room:
        programs, lesson = (run["id"] for run in room.get(room.host, "runs"))
        assert {name: (cells[MAKE], cells[WRITE]) for name, cells in room.table(lesson).items()} == {
            "Ada": (("right", 1), ("right", 2)),
            "Bo": (("started", 0), ("started", 0)),
            "Cy": (("started", 0), (None, 0)),
        }
        assert [one["text"] for one in room.work_at(WRITE, run_id=lesson)] == ["block", "blo"]
        bos = room.work_at(MAKE, run_id=lesson)[1]
        room.call(room.host, f"runs/{lesson}/{MAKE}/{bos['guest']}/{bos['order']}/show")
        assert settle(room.host)["cells"] == BOAT_GIVEN | {(6, 6)}
        # The second step shows a torus. Ada's program was right for the dead edges that were asked for then.
        table = room.table(programs)
        assert (table["Ada"], table["Bo"][0]) == ([("right", 1)] * 2, ("wrong", 1))
        assert room.notes(programs) == {"Ada": ["unconfirmed"], "Bo": [], "Cy": []}

        def copies():
            return [len(json.loads(server.request("/api/boards", Cookie="lifeboard=" + one * 32).body)) for one in "24"]

        assert copies() == [1, 1]
        room.request(room.host, "erase-class", "")
        assert copies() == [0, 0]


def test_version_6_opens_whole(tmp_path):
    shutil.copy(VERSION_1.with_name("version-6.sqlite3"), tmp_path / "boards.sqlite3")
    with App(data=tmp_path) as server, LessonClass(server, "83fn434e", ITS_BROWSER["Cookie"]) as room:
        assert {name: [outcome for outcome, _ in cells[MAKE:]] for name, cells in room.table().items()} == {
            "Ada": ["right", None, "right"],
            "Bo": ["started", "right", "right"],
            "Cy": [None, None, "right"],
        }
        assert room.notes() == {"Ada": ["overruled"], "Bo": ["late", "overruled"], "Cy": ["overruled"]}
        assert [one["text"] for one in room.work_at(WRITE, room.join("lifeboard=" + "5" * 32))] == ["square", "blo"]
        assert set(map(tuple, room.work_at(MAKE)[1]["cells"])) == BOAT_GIVEN | {(6, 6)}
        assert b"# Mine" in server.request("/api/program", Cookie="lifeboard=" + "2" * 32).body


def test_version_7_opens_whole(tmp_path):
    shutil.copy(VERSION_1.with_name("version-7.sqlite3"), tmp_path / "boards.sqlite3")
    with App(data=tmp_path) as server:
        first, added, removed = (Visitor(server, "lifeboard=" + digit * 32) for digit in "123")
        assert (first.titles(), added.titles(), owner_of(server).titles()) == (["Year 8"],) * 3
        assert (removed.titles(), added.lessons()) == ([], ["Things that <last>"])


def test_a_name_given_to_a_stored_board_is_its_name_until_it_is_given_another(stored):
    with App(data=stored.parent) as server:
        code = json.loads(server.request("/api/boards", **ITS_BROWSER).body)[0]["code"]
        server.request(f"/api/boards/{code}", '{"title": "First"}', **ITS_BROWSER)
        assert loads(server.request(f"/api/rooms/{code}/export/mc", **ITS_BROWSER).body).name == "First"
        with Client(server, code, ITS_BROWSER["Cookie"]) as page:
            page.ask("describe", part="name", text="Second")
        assert json.loads(server.request(f"/api/boards?room={code}", **ITS_BROWSER).body)[0]["title"] == "Second"


def test_a_long_deleted_room_takes_its_guests_boards_with_it(tmp_path):
    path = shutil.copy(VERSION_1.with_name("version-2.sqlite3"), tmp_path / "boards.sqlite3")
    run_sql(path, "UPDATE rooms SET deleted_at = 1 WHERE parent IS NULL")
    with closing(Database(path)) as database:
        assert database.own_boards("a3xjqyq2")
        database.set_deleted("another", True)
        assert [read("a3xjqyq2") for read in (database.own_boards, database.people, database.handout)] == [
            set(),
            ("{}", "[]"),
            b"",
        ]


def test_a_migration_runs_once_and_one_that_fails_changes_nothing(stored, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "DELETE FROM rooms; no such statement"])
    with pytest.raises(sqlite3.OperationalError):
        Database(stored)
    schema.MIGRATIONS[-1] = "UPDATE rooms SET title = title || '!'"
    for _ in range(2):
        with closing(Database(stored)) as database:
            assert [listing.title for listing in database.listings()] == ["!", "Lesson one!"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "from a newer Lifeboard"),
        (lambda path: run_sql(path, "PRAGMA application_id = 5"), "not Lifeboard's"),
        (lambda path: Path(f"{path}-wal").write_bytes(b"?" * 9000), "damaged"),
        (lambda path: (path.write_bytes(b""), Path(f"{path}-wal").write_bytes(schema.LOG_MARK * 9000)), "damaged"),
        (lambda path: path.write_bytes(b"Dear diary" * 500), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"\xff")), "damaged"),
    ],
)
def test_a_newer_or_damaged_database_is_refused_and_left_alone(stored, spoil, cause):
    spoil(stored)
    before = stored.read_bytes()
    command = [sys.executable, "-m", "lifeboard", "--no-browser", "--port", "0", "--data", stored.parent]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr.count("\n"), cause in result.stderr) == (2, 1, True)
    assert stored.read_bytes() == before


def test_one_damaged_board_says_so_and_is_not_overwritten(stored):
    run_sql(stored, "UPDATE rooms SET board = substr(board, 1, 30) WHERE name = 'Glider'")
    with App(data=stored.parent) as server:
        far, lesson = (listing["code"] for listing in json.loads(server.request("/api/boards", **ITS_BROWSER).body))
        with Client(server, lesson, ITS_BROWSER["Cookie"]) as page:
            assert "stored copy is damaged" in page.frames[0]["notice"]
            page.ask("clear")
            page.until(lambda: page.frames[-1]["unsaved"])
        assert len(live(loads(server.request(f"/api/rooms/{far}/export/rle", **ITS_BROWSER).body))) == 5
    with closing(Database(stored)) as database, pytest.raises(RefusedError):
        codec.unpacked(database.contents(lesson).board, Quota())
