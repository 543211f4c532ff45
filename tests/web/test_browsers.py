"""One person in many browsers: the owner's link, adding by a code, removing, and `lifeboard recover`."""

import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from lifeboard.errors import RefusedError
from lifeboard.store import browsers
from lifeboard.store.folder import Folder
from tests.support.app import App
from tests.support.classroom import dot, settle
from tests.support.lessons import CHOOSE, LESSON, LessonClass
from tests.support.people import Visitor, owner_of
from tests.support.wire import Server

VERSION_5 = Path(__file__).parents[1] / "store/version-5-class.sqlite3"


def command(folder, *arguments):
    line = [sys.executable, "-m", "lifeboard", *arguments, "--data", folder]
    return subprocess.run(line, capture_output=True, text=True, timeout=60, check=True).stdout


def key_for(app, visitor):
    """A link such as `lifeboard recover` prints for this browser's person."""
    person = app.services.registry.caller_of({"HTTP_COOKIE": visitor.cookie}, app.services.policy).person
    return f"/recover/{app.services.repository.run(lambda database: database.browsers.new_key(person))}"


def test_the_owner_has_everything_in_any_browser_and_the_plain_address_has_nothing(app):
    first, stranger = owner_of(app), Visitor(app)
    code = first.make_board("Year 8")
    first.request("/api/lessons/open", LESSON.encode())
    first.json("/api/program", {"text": "# Mine"})
    second = owner_of(app)
    assert (second.path, second.titles(), second.lessons()) == (f"/r/{code}", ["Year 8"], ["Things that <last>"])
    assert (second.json("/api/program"), second.hosts(code), first.hosts(code)) == ({"text": "# Mine"}, True, True)
    stranger.open("/")
    assert (stranger.titles(), stranger.lessons(), stranger.hosts(code)) == ([], [], False)
    assert stranger.json("/api/browsers")["browsers"] == []


def test_a_link_works_once_and_for_a_day(app, monkeypatch):
    link, stale, first, second = app.owners_link, app.owners_link, Visitor(app), Visitor(app)
    first.open(link)
    first.make_board("Mine")
    second.open(link)
    assert (second.titles(), second.path.endswith("#used-key"), "key=" in second.path) == ([], True, False)
    first.open(link)
    assert "#" not in first.path
    later = time.time() + browsers.KEY_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    second.open(stale)
    assert second.titles() == []


def test_what_a_browser_had_before_comes_with_it(tmp_path):
    shutil.copy(VERSION_5, tmp_path / "boards.sqlite3")
    with App(tmp_path) as app:
        old = Visitor(app, "lifeboard=" + "1" * 32)
        had = old.titles(), old.lessons()
        old.open(app.owners_link)
    with App(tmp_path) as app:
        new = owner_of(app)
        assert (new.titles(), new.lessons()) == had != ([], [])
        with LessonClass(app, "a3xjqyq2", new.cookie) as room:
            assert list(room.table()) == ["Ada", "Bo", "Cy"]
        lesson = next(one["id"] for one in new.json("/api/lessons") if one.get("changed_at"))
        saved = new.json(f"/api/lessons/{lesson}")
        new.json(
            f"/api/lessons/{lesson}", {"revision": saved["revision"], "lesson": saved["lesson"] | {"title": "New"}}
        )
        assert "New" in Visitor(app, old.cookie).lessons()


def test_a_code_adds_a_browser_and_removing_it_ends_its_open_page(app):
    laptop, tablet = Visitor(app), Visitor(app)
    code = laptop.make_board("Year 8")
    laptop.add(tablet)
    tablet.make_board("Made on the tablet")
    assert laptop.titles() == tablet.titles() == ["Made on the tablet", "Year 8"]
    listed = laptop.json("/api/browsers")["browsers"]
    assert [(one["name"], one["is_this"]) for one in listed] == [
        ("Firefox, Windows", False),
        ("Firefox, Windows", True),
    ]

    assert Visitor(app).json(f"/api/browsers/{listed[1]['id']}/remove", {}) == {}
    with laptop.enter(code) as page:
        assert "host" in page.seat["rights"]
        tablet.json(f"/api/browsers/{listed[1]['id']}/remove", {})
        page.until(lambda: page.replies and page.replies[-1].get("is_browser_removed"))
    assert not laptop.hosts(code)
    assert (laptop.titles(), tablet.titles()) == ([], ["Made on the tablet", "Year 8"])
    assert "only browser" in tablet.json(f"/api/browsers/{listed[0]['id']}/remove", {})["error"]
    tablet.add(laptop)
    assert laptop.hosts(code)


def test_a_code_works_once_and_for_ten_minutes_and_cannot_be_guessed_at(app, monkeypatch):
    teacher, pest, tablet, slow = (Visitor(app) for _ in range(4))
    code, stale = tablet.code_to_add(), slow.code_to_add()
    assert "No other browser" in tablet.json("/api/browsers", {"code": code})["error"]
    assert "error" not in teacher.json("/api/browsers", {"code": f" {code[:3]} {code[3:]}"})
    statuses = [pest.request("/api/browsers", f'{{"code": "{code}"}}').status for _ in range(31)]
    assert statuses == [400] * 30 + [429]
    later = time.time() + browsers.INVITATION_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert "error" in teacher.json("/api/browsers", {"code": stale})
    assert slow.code_to_add() != stale


def test_someone_who_types_a_code_from_the_projector_gains_nothing(app):
    classroom_computer, pest = Visitor(app), Visitor(app)
    classroom_computer.make_board("Marks")
    pest.make_board("Pest's <board>")
    pest.json("/api/browsers", {"code": classroom_computer.code_to_add()})
    assert b"Pest&#39;s &lt;board&gt;" in classroom_computer.open("/add").body
    assert pest.titles() == ["Pest's <board>"]
    classroom_computer.open("/add", "cancel=", **{"Content-Type": "application/x-www-form-urlencoded"})
    classroom_computer.open("/add", "")
    assert (pest.titles(), classroom_computer.titles()) == (["Pest's <board>"], ["Marks"])
    assert b"data-code" not in owner_of(app).open("/add").body


def test_a_student_who_adds_a_browser_keeps_their_work_in_every_class(app):
    with LessonClass(app) as room:
        (phone,) = room.students("Ada")
        room.start(phone, step=CHOOSE)
        room.hand_in(phone, text="It dies")
        (home := Visitor(app)).add(Visitor(app, phone.cookie))
        assert room.join(home.cookie).seat["name"] == "Ada"
        assert {name: cells[CHOOSE] for name, cells in room.table().items()} == {"Ada": ("right", 1)}


def test_recovering_a_students_boards_gives_the_student_nothing(app):
    teacher, student = owner_of(app), Visitor(app)
    teacher.make_board("Marks")
    student.make_board("Doodle")
    teacher.open(key_for(app, student))
    assert (teacher.titles(), student.titles()) == (["Doodle", "Marks"], ["Doodle"])


def test_recover_adds_and_a_second_start_gives_a_fresh_link(tmp_path):
    with Server(data=tmp_path) as server:
        first, second, lost, finder = owner_of(server), Visitor(server), Visitor(server), Visitor(server)
        first.make_board("The owner's")
        again = re.fullmatch(r"Lifeboard is already running at (\S+)\n", command(tmp_path, "--no-browser"))[1]
        second.open(again)
        assert second.titles() == ["The owner's"]

        with lost.enter(code := lost.make_board("Lost")) as page:
            link = re.search(rf"{code}  Lost\nTo take these, open (\S+)", command(tmp_path, "recover"))[1]
            finder.open(link)
            assert (finder.path, finder.hosts(code), lost.titles()) == (f"/r/{code}#boards", True, ["Lost"])
            assert "error" not in page.ask("paint", **dot(1))
        assert Visitor(server).open(link).status == 404
        stored = b"".join(file.read_bytes() for file in tmp_path.iterdir() if file.suffix != ".lock")
        assert not [one for one in (server.owners_link, again, link) if one[-32:].encode() in stored]


def test_no_command_upgrades_the_store_under_an_older_server(tmp_path):
    shutil.copy(VERSION_5, tmp_path / "boards.sqlite3")
    (server := Folder(tmp_path)).claim()
    server.announce("http://127.0.0.1:1/")
    with pytest.raises(RefusedError, match="older Lifeboard is running"), Folder(tmp_path).for_command():
        pass
    with closing(sqlite3.connect(tmp_path / "boards.sqlite3")) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (5,)


def test_a_new_class_keeps_the_last_choice_about_names(app):
    def switches(visitor):
        with visitor.enter(visitor.make_board("New")) as page:
            page.until(lambda: page.people)
            return page.people["asks_names"], page.people["hides_names"]

    teacher = owner_of(app)
    codes = [teacher.make_board(title) for title in ("Year 7", "Year 8")]
    for code, choice in zip(codes, ({"asks_names": True, "hides_names": True}, {"asks_names": True}), strict=True):
        with teacher.enter(code) as page:
            page.ask("arrange", **choice)
        teacher.request(f"/api/boards?room={code}")
    with LessonClass(app, codes[0], teacher.cookie) as room:
        settle(room.join())
    assert (switches(owner_of(app)), switches(Visitor(app))) == ((True, False), (False, False))
