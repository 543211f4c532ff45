"""Students' names, and what a teacher gets of their work."""

import csv
import io
import json
import re

import pytest

from tests.support.app import App
from tests.support.classroom import dot, settle
from tests.support.lessons import MAKE, WRITE, LessonClass, place_of, run_of, sheet_rows
from tests.support.people import Visitor
from tests.support.waiting import eventually
from tests.support.wire import Client


def names(host):
    settle(host)
    return [guest["name"] for guest in host.people["guests"]]


def test_a_name_is_typed_once_if_it_is_asked_for_and_a_host_can_change_or_hide_it(app):
    with LessonClass(app) as room:
        guest = room.join()
        made_up = guest.seat["name"]
        assert "Only the host" in guest.ask("introduce", name="Ada")["error"]
        room.arrange(guest, asks_names=True)
        assert guest.seat["needs_name"]
        assert [guest.ask("introduce", name=name)["error"][:6] for name in (" \n", "a" * 41)] == ["Type a", "A name"]
        guest.ask("introduce", name=" Ada\n<b>L ")
        assert (guest.seat["name"], guest.seat["needs_name"]) == ("Ada <b>L", False)
        assert "Only the host" in guest.ask("introduce", name="Someone else")["error"]
        room.arrange(guest, kind="rename", guest=guest.seat["number"], name="Ada")
        assert (guest.seat["name"], names(room.host)) == ("Ada", ["Ada"])
        room.start(guest, step=MAKE)
        room.arrange(guest, hides_names=True)
        room.arrange(kind="show", guest=guest.seat["number"])
        assert {*names(room.host), *room.table(), room.host.seat["whose"]} == {made_up}
        assert b"Ada" in room.request(room.host, f"runs/{run_of(guest)['id']}/results.csv").body


def test_the_downloads_name_the_class_keep_text_as_text_and_leave_out_idle_phones(app):
    with LessonClass(app) as room:
        room.host.ask("describe", part="name", text="7B")
        pages = [*room.students("=1+1", 'Zoë "Z", 日本', "@cy"), room.join(), room.join()]
        room.start(*pages, step=WRITE)
        for page, text in zip(pages, ("2-3", "Block", "x;=1+1", "block"), strict=False):
            room.hand_in(page, text=text)
        path = f"runs/{run_of(room.host)['id']}"
        room.end()
        room.call(room.host, "open/beehive")
        room.students("Late")
        assert room.get(room.host, f"{path}/table")["class_name"] == "7B"
        response = room.request(room.host, f"{path}/results.xlsx")
        assert re.search(r"=7b-[-\d]+-things-that-last-results\.xlsx$", response.headers["Content-Disposition"])
        title, heading, *rows = sheet_rows(response.body)
        assert title[0].startswith("7B: Things that <last>, 20")
        assert heading[:5] + heading[-4:] == [
            *("Name", "Took part", "Right", "Out of", "2. An elbow"),
            *("5. A name", "5. Tries", "5. Answer", "Notes"),
        ]
        assert {row[0]: row[1:3] + row[-4:-1] for row in rows} == {
            "=1+1": ["Yes", 0, "Wrong", 1, "2-3"],
            "@cy": ["Yes", 0, "Wrong", 1, "x;=1+1"],
            'Zoë "Z", 日本': ["Yes", 1, "Right", 1, "Block"],
            pages[3].seat["name"]: ["Yes", 1, "Right", 1, "block"],
            "Late": ["No", 0, None, None, None],
        }
        scores = list(csv.reader(io.StringIO(room.request(room.host, f"{path}/results.csv").body.decode("utf-8-sig"))))
        assert scores[:2] == [["Name", "Score", "Out of"], ["'=1+1", "0", "4"]]
        assert ["Late", "", "4"] in scores


def test_a_teacher_overrules_a_mark_accepts_a_wording_and_can_take_either_back(app):
    with LessonClass(app) as room:
        ada, bo, cy, di = pages = room.students("Ada", "Bo", "Cy", "Di")
        room.start(*pages, step=WRITE, own_pace=True)
        for page, text in (ada, "Square"), (bo, "square."), (cy, "ｂｌｏｃｋ"):  # noqa: RUF001
            room.hand_in(page, text=text)

        def marks():
            return [cells[WRITE][0] for cells in room.table().values()]

        adas, bos, cys = room.work_at(WRITE)
        assert marks() == ["wrong", "wrong", "right", None]
        room.mark(WRITE, adas, True, for_everyone=True)
        room.hand_in(di, text="SQUARE")
        assert (marks(), run_of(di)["steps"][WRITE]["outcome"]) == (["right"] * 4, "right")
        for work in bos, cys:
            room.mark(WRITE, work, False)
        assert marks() == ["right", "wrong", "wrong", "right"]
        room.mark(WRITE, cys, None)
        room.mark(WRITE, adas, None, for_everyone=True)
        assert (marks(), room.notes()["Bo"]) == (["wrong", "wrong", "right", "wrong"], ["overruled"])
        path = f"runs/{run_of(ada)['id']}/{WRITE}/{adas['guest']}/{adas['order']}/mark"
        assert room.request(ada, path, '{"is_right": true}').status == 403


def test_being_removed_or_made_a_host_changes_no_record(app):
    with LessonClass(app) as room:
        ada, bo, tablet = *room.students("Ada", "Bo"), room.join()
        room.start(ada, bo, step=WRITE)
        for page in ada, bo:
            room.hand_in(page, text="block")
        for page, standing in (ada, "removed"), (bo, "host"), (tablet, "host"):
            room.arrange(kind="appoint", guest=page.seat["number"], standing=standing)
        settle(tablet)
        room.hand_in(tablet, text="boat")
        assert {name: cells[WRITE] for name, cells in room.table().items()} == dict.fromkeys(
            ["Ada", "Bo"], ("right", 1)
        )
        rows = sheet_rows(room.request(room.host, f"runs/{run_of(room.host)['id']}/results.xlsx").body)[2:]
        assert [(row[0], row[2], row[-1]) for row in rows] == [("Ada", 1, "Removed from the class."), ("Bo", 1, None)]


def test_a_try_is_replayed_as_drawn_after_its_lesson_has_ended_and_the_lesson_can_go_on(app):
    with LessonClass(app) as room:
        host, (ada,) = room.host, room.students("Ada")
        room.start(ada, step=MAKE)
        first, run_id = ada.ask("paint", **dot(8, 8))["cells"], run_of(ada)["id"]
        room.judge(ada)
        ada.ask("clear")
        room.end(ada)
        room.start(ada)
        assert [(run["is_open"], run["students"]) for run in room.get(host, "runs")] == [(True, 1), (False, 1)]
        (attempt,) = room.get(host, f"runs/{run_id}/{MAKE}?guest={ada.seat['number']}")["attempts"]
        assert (set(map(tuple, attempt["cells"])), attempt["is_right"]) == (first, False)
        room.call(host, f"runs/{run_id}/{MAKE}/{ada.seat['number']}/{attempt['order']}/show")
        assert (settle(host)["cells"], host.seat["shown_try"], run_of(host)) == (first, "try 1 at step 3", None)
        assert (host.ask("step")["generation"], settle(ada)["population"]) == ("1", "3")
        room.call(host, f"runs/{run_id}/continue")
        assert (settle(ada)["population"], place_of(ada)) == ("0", {"run_id": run_id, "step": MAKE})
        with LessonClass(app) as other:
            assert other.request(other.host, f"runs/{run_id}/table").status == 404


def test_a_student_finds_their_class_from_the_plain_address_until_they_are_removed(app):
    with LessonClass(app) as room:
        guest = room.join()

        def classes():
            room.get(room.host, "runs")  # This saves the roster.
            page = app.request(f"/r/{app.new_room(cookie=guest.cookie)}").body.decode()
            return [one["code"] for one in json.loads(re.search(r'id="settings">(.*?)</script>', page)[1])["classes"]]

        eventually(lambda: classes() == [room.code])
        room.arrange(kind="appoint", guest=guest.seat["number"], standing="removed")
        assert classes() == []


def test_deleted_records_are_gone_from_the_disk(tmp_path):
    def is_stored(text):
        return any(text.encode() in file.read_bytes() for file in tmp_path.glob("boards.sqlite3*"))

    with App(data=tmp_path) as server, LessonClass(server) as room:
        (ada,), runs = room.students("Adalovelace"), []
        for answer in "First answer", "Second answer":
            room.start(ada, step=WRITE)
            room.hand_in(ada, text=answer)
            runs.append(f"run-{run_of(ada)['id']}")
            room.go_to(MAKE, ada)
            ada.ask("paint", **dot(5))
            room.end(ada)
        assert room.request(ada, "erase-class", "").status == 403
        room.call(room.host, f"runs/{runs[0].removeprefix('run-')}/erase")
        words = "First answer", runs[0], "Second answer", runs[1], "Adalovelace"
        assert [is_stored(text) for text in words] == [False, False, True, True, True]
        room.request(room.host, "erase-class", "")
        assert not any(map(is_stored, words))
        assert (room.get(room.host, "runs"), room.join(ada.cookie).seat["needs_name"]) == ([], True)


@pytest.mark.parametrize("erased", ["run", "class", "board"])
def test_a_student_s_automatic_copies_of_class_work_are_erased_with_it(app, erased):
    def copies():
        return {one["title"]: one["code"] for one in json.loads(app.request("/api/boards", Cookie=ada.cookie).body)}

    with LessonClass(app) as room:
        (ada,) = room.students("Ada")
        with Client(app, app.new_room("/new", ada.cookie)) as home:
            home.ask("describe", part="name", text="Home")
            home.ask("paint", x="0", y="0", cells=[[0, 0], [0, 2]], alive=True)
            home.ask("clear")
        room.arrange(ada, own_boards=True)
        ada.ask("paint", **dot(0))
        ada.ask("clear")
        room.start(ada, step=MAKE)
        ada.ask("paint", **dot(5))
        run_id, at_home = run_of(ada)["id"], {"Home", "Drawing on Home"}
        room.end(ada)
        eventually(lambda: copies().keys() == at_home | {"Drawing on Gosper glider gun", "Drawing on Mend the boat"})
        with Client(app, copies()["Drawing on Mend the boat"], ada.cookie) as open_copy:
            open_copy.ask("step")
            if erased == "board":
                for path, body in ("?anyway", '{"deleted": true}'), ("/erase", ""):
                    app.request(f"/api/boards/{room.code}{path}", body, Cookie=room.host.cookie)
            else:
                room.request(room.host, f"runs/{run_id}/erase" if erased == "run" else "erase-class", "")
            open_copy.until(lambda: open_copy.replies[-1].get("deleted"))
        assert copies().keys() == at_home | ({"Drawing on Gosper glider gun"} if erased == "run" else set())


def test_my_boards_lists_a_class_by_its_name_after_a_pattern_is_opened_and_after_it_is_renamed(app):
    teacher = Visitor(app)
    with LessonClass(app, code := teacher.make_board("7B"), teacher.cookie) as room:

        def classes():
            return [one["title"] for one in teacher.json(f"/api/boards?room={code}") if one["guests"]]

        room.students("Ada")
        room.call(room.host, "open/beehive")
        assert classes() == ["7B"]
        room.host.ask("describe", part="name", text="8B")
        assert classes() == ["8B"]
        room.call(room.host, "open/glider")
        assert classes() == ["8B"]
