"""Students' names, and what a teacher gets of their work."""

import csv
import io
import json
import re

from tests.support.classroom import dot, settle
from tests.support.lessons import BOAT_GIVEN, CHOOSE, MAKE, WRITE, LessonClass, place_of, run_of
from tests.support.waiting import eventually
from tests.support.wire import Server


def names(host):
    settle(host)
    return [guest["name"] for guest in host.people["guests"]]


def test_a_name_is_typed_once_if_it_is_asked_for_and_a_host_can_change_or_hide_it(server):
    with LessonClass(server) as room:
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
        assert b'"Ada"' in room.request(room.host, f"runs/{run_of(guest)['id']}/results.csv").body


def test_a_new_device_gets_a_student_s_work_only_once_a_host_agrees(server):
    with LessonClass(server) as room:
        (phone,) = room.students("Ada")
        room.start(phone, step=MAKE)
        drawing = phone.ask("paint", **dot(1, 2))["cells"]
        room.judge(phone)
        room.go_to(CHOOSE)
        (laptop,) = room.students("ada")
        room.hand_in(laptop, text="It dies")
        room.go_to(MAKE, laptop)
        old, new = phone.seat["number"], laptop.seat["number"]
        assert settle(laptop)["cells"] == BOAT_GIVEN
        assert [guest["same_as"] for guest in room.host.people["guests"] if guest["number"] == new] == [old]
        assert "Only the host" in laptop.ask("samestudent", guest=new, earlier=old)["error"]
        room.arrange(laptop, kind="samestudent", guest=new, earlier=old)
        assert (settle(laptop)["cells"], laptop.seat["name"]) == (drawing, "Ada")
        assert [row[MAKE : CHOOSE + 1] for row in room.table().values()] == [[("right", 1), ("right", 1)]]
        assert room.join(laptop.cookie).seat["number"] == old
        room.arrange(kind="removedevice", guest=old)
        assert room.table()["Ada"][CHOOSE] == (None, 0)
        assert room.join(laptop.cookie).seat["number"] not in (old, new)


def test_the_csv_opens_in_a_spreadsheet_with_its_text_still_text(server):
    with LessonClass(server) as room:
        pages = room.students("=1+1", 'Zoë "Z", 日本', "@cy")
        room.start(*pages, step=WRITE)
        for page, text in zip(pages, ("2-3", "Block", " -cmd|x"), strict=True):
            room.hand_in(page, text=text)
        response = room.request(room.host, f"runs/{run_of(room.host)['id']}/results.csv")
        assert re.search(r"-things-that-last-results\.csv$", response.headers["Content-Disposition"])
        assert response.body.startswith(b"\xef\xbb\xbf")
        heading, *rows = csv.reader(io.StringIO(response.body.decode("utf-8-sig")))
        assert heading[:4] + heading[-3:] == [
            *("Name", "Took part", "Right, of 4", "2. An elbow"),
            *("5. A name", "5. Tries", "5. Answer"),
        ]
        assert [row[:3] + row[-3:] for row in rows] == [
            ["'=1+1", "Yes", "0", "Wrong", "1", "'2-3"],
            ["'@cy", "Yes", "0", "Wrong", "1", "' -cmd|x"],
            ['Zoë "Z", 日本', "Yes", "1", "Right", "1", "Block"],
        ]


def test_a_try_is_replayed_as_drawn_after_its_lesson_has_ended_and_the_lesson_can_go_on(server):
    with LessonClass(server) as room:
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
        room.call(host, f"runs/{run_id}/{MAKE}/{ada.seat['number']}/1/show")
        assert (settle(host)["cells"], host.seat["shown_try"], run_of(host)) == (first, "try 1 at step 3", None)
        assert (host.ask("step")["generation"], settle(ada)["population"]) == ("1", "3")
        room.call(host, f"runs/{run_id}/continue")
        assert (settle(ada)["population"], place_of(ada)) == ("0", {"run_id": run_id, "step": MAKE})
        with LessonClass(server) as other:
            assert other.request(other.host, f"runs/{run_id}/table").status == 404


def test_a_student_finds_their_class_from_the_plain_address_until_they_are_removed(server):
    with LessonClass(server) as room:
        guest = room.join()

        def classes():
            room.get(room.host, "runs")  # This saves the roster.
            page = server.request(f"/r/{server.new_room(cookie=guest.cookie)}").body.decode()
            return [one["code"] for one in json.loads(re.search(r'id="settings">(.*?)</script>', page)[1])["classes"]]

        eventually(lambda: classes() == [room.code])
        room.arrange(kind="appoint", guest=guest.seat["number"], standing="removed")
        assert classes() == []


def test_deleted_records_are_gone_from_the_disk(tmp_path):
    def is_stored(text):
        return any(text.encode() in file.read_bytes() for file in tmp_path.glob("boards.sqlite3*"))

    with Server(data=tmp_path) as server, LessonClass(server) as room:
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
