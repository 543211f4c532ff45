"""No work is lost: not to a new device, a step that has closed, a restart or a full disk."""

import json
import sys

import psutil
import pytest

from tests.support.app import App
from tests.support.classroom import dot, settle
from tests.support.lessons import (
    BOAT_GIVEN,
    CHOOSE,
    ELBOW_NEXT,
    LESSON,
    MAKE,
    PREDICT,
    WRITE,
    LessonClass,
    place_of,
    run_of,
)
from tests.support.waiting import eventually
from tests.support.wire import Client, Server, running_first


def confirm(room, new, old):
    room.arrange(new, old, kind="samestudent", guest=new.seat["number"], earlier=old.seat["number"])


def go_alone(page, step):
    page.emit("command", {"type": "gotostep", "run_id": run_of(page)["id"], "step": step})
    settle(page)


def titles(server, page):
    return [one["title"] for one in json.loads(server.request("/api/boards", Cookie=page.cookie).body)]


def test_a_new_device_gets_a_student_s_work_only_once_a_host_agrees_and_that_can_be_undone(app):
    with LessonClass(app) as room:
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
        confirm(room, laptop, phone)
        assert (settle(laptop)["cells"], laptop.seat["name"]) == (drawing, "Ada")
        assert [row[MAKE : CHOOSE + 1] for row in room.table().values()] == [[("right", 1), ("right", 1)]]
        assert room.join(laptop.cookie).seat["number"] == old
        room.arrange(laptop, kind="removedevice", guest=new)
        assert (laptop.seat["number"], laptop.seat["name"], settle(laptop)["cells"]) == (new, "ada", BOAT_GIVEN)
        assert [room.table()[name][CHOOSE] for name in ("Ada", "ada")] == [(None, 0), ("right", 1)]


def test_a_confirmed_device_keeps_its_place_and_its_drafts_and_the_other_draft_can_be_opened(app):
    with LessonClass(app) as room:
        (old,) = room.students("Ada")
        room.start(old, own_pace=True)
        room.draft(old, step=WRITE, text="blo")
        (new,) = room.students("Ada")
        room.draft(new, step=PREDICT, cells=ELBOW_NEXT)
        go_alone(new, WRITE)
        room.draft(new, text="a squ")
        confirm(room, new, old)
        work = run_of(new)["work"]
        assert (run_of(new)["step"]["index"], work["text"], work["has_other_draft"]) == (WRITE, "a squ", True)
        assert [one["text"] for one in room.work_at(WRITE, old)] == ["blo", "a squ"]
        for text in "blo", "a squ":
            new.ask("swapdrafts", **place_of(new))
            assert run_of(new)["work"]["text"] == text
        room.go_to(PREDICT)
        room.reveal()
        assert room.table()["Ada"][PREDICT] == ("right", 1)


def test_a_device_that_was_offline_does_not_write_over_what_another_has_done_since(app):
    with LessonClass(app) as room:
        phone, laptop = room.students("Ada", "Ada")
        room.start(phone, laptop, step=WRITE)
        confirm(room, laptop, phone)
        room.draft(phone, text="b")
        seen = run_of(phone)["work"]["order"]
        room.draft(laptop, text="block", seen=seen)
        assert [one["text"] for one in room.work_at(WRITE, phone)] == ["block"]
        room.draft(phone, text="bl", seen=seen)
        assert [one["text"] for one in room.work_at(WRITE, phone)] == ["block", "bl"]


def test_of_two_devices_boards_the_later_stands_and_the_other_can_be_opened(app):
    with LessonClass(app) as room:
        old, new = room.students("Ada", "Ada")
        room.host.ask("clear")
        room.arrange(old, new, own_boards=True)
        for page, x in (old, 1), (new, 2):
            page.ask("paint", **dot(x))
        room.start(old, new, step=MAKE)
        for page, x in (old, 7), (new, 8):
            page.ask("paint", **dot(x))
            eventually(lambda page=page: room.work_at(MAKE, page))
        confirm(room, new, old)
        assert settle(old)["cells"] == BOAT_GIVEN | {(8, 0)}
        new.emit("command", {"type": "swapdrafts", **place_of(new)})
        assert settle(new)["cells"] == BOAT_GIVEN | {(7, 0)}
        room.go_to(0)
        room.end()
        room.arrange(new, own_boards=True)
        assert settle(new)["cells"] == {(2, 0)}
        eventually(lambda: "Drawing" in titles(app, new))


def test_a_device_that_is_confirmed_after_the_lesson_has_taken_part_and_gets_no_second_go(app):
    with LessonClass(app) as room:
        absent, first = room.students("Ada", "Bo")
        absent.socket.close(timeout=0)
        room.host.until(lambda: sum(guest["present"] for guest in room.host.people["guests"]) == 1)
        room.start(first, step=PREDICT, own_pace=True)
        new, second = room.students("Ada", "Bo")
        room.hand_in(first, cells=[[0, 0]])
        for page in new, second:
            room.hand_in(page, cells=ELBOW_NEXT)
        run_id = run_of(new)["id"]
        room.end()
        for page, earlier in (new, absent), (second, first):
            room.arrange(kind="samestudent", guest=page.seat["number"], earlier=earlier.seat["number"])
        rows = room.get(room.host, f"runs/{run_id}/table")["rows"]
        assert [(row["step"], row["cells"][PREDICT]["outcome"]) for row in rows] == [(1, "right"), (1, "wrong")]
        assert room.get(room.host, "runs")[0]["students"] == 2


def test_work_that_comes_after_its_step_has_closed_is_kept_and_marked_as_late(app):
    with LessonClass(app) as room:
        ada, bo, cy = room.students("Ada", "Bo", "Cy")
        room.start(ada, bo, cy, step=MAKE)
        at_make, stroke = place_of(cy), dot(1, 2, type="paint", placement=settle(cy)["placement"], serial=["page", 0])
        room.go_to(CHOOSE, ada)
        room.reveal()
        room.go_to(WRITE, bo)
        at_choose, at_write = place_of(ada), place_of(bo)
        room.end()
        assert "revealed" in room.call(ada, "lesson/work", **at_choose, text="It dies", hands_in=True)["refusal"]
        room.call(bo, "lesson/work", **at_write, text="block", hands_in=True)
        assert room.call(cy, "lesson/work", **at_make, stroke=stroke)["is_saved"]
        run_id = at_make["run_id"]
        room.call(room.host, f"runs/{run_id}/marking")
        table = room.table(run_id)
        assert [table["Ada"][CHOOSE], table["Bo"][WRITE], table["Cy"][MAKE]] == [("started", 0), *[("right", 1)] * 2]
        assert room.notes(run_id) == {name: ["late"] for name in table}
        assert "not in this room" in room.call(room.join(), "lesson/work", **at_write, text="block")["error"]


def test_a_drawing_that_was_not_checked_is_in_the_results_and_counts_if_it_is_right(app):
    with LessonClass(app) as room:
        ada, bo, cy = pages = room.students("Ada", "Bo", "Cy")
        room.start(*pages, step=MAKE)
        room.judge(ada)
        assert room.table()["Ada"][MAKE] == ("wrong", 1)
        for page, cell in (ada, (1, 2)), (bo, (6, 6)):
            page.ask("paint", **dot(*cell))
        cy.ask("random", density=0.9)
        room.host.until(
            lambda: [one["outcome"] for one in run_of(room.host)["tally"]["places"].values()] == ["started"] * 3
        )
        assert set(map(tuple, room.work_at(MAKE, bo)[0]["cells"])) == BOAT_GIVEN | {(6, 6)}
        assert not run_of(room.host)["tally"]["has_unmarked"]
        room.go_to(CHOOSE)
        assert run_of(room.host)["tally"]["has_unmarked"]
        room.call(room.host, f"runs/{run_of(ada)['id']}/marking")
        assert [cells[MAKE] for cells in room.table().values()] == [("right", 2), ("started", 0), ("started", 0)]
        assert (room.notes()["Ada"], run_of(room.host)["tally"]["has_unmarked"]) == ([], False)
        room.mark(MAKE, room.work_at(MAKE, bo)[0], True)
        assert room.table()["Bo"][MAKE] == ("right", 1)


def test_the_last_drawing_of_a_lesson_taken_alone_stays_on_the_board_unless_that_has_its_own(app):
    for has_own in False, True:
        with LessonClass(app) as room:
            before = room.host.ask("paint", **dot(0)) if has_own else room.host.ask("step")
            room.start(step=WRITE)
            room.host.ask("paint", **dot(3, 4))
            room.end()
            assert settle(room.host)["cells"] == (before["cells"] if has_own else {(3, 4)})
            eventually(lambda room=room: "Drawing on A name" in titles(app, room.host))


def test_starting_a_lesson_that_is_open_goes_on_with_it_unless_it_is_started_afresh(server):
    with LessonClass(server) as room:
        (ada,) = room.students("Ada")
        room.start(ada, step=WRITE)
        room.hand_in(ada, text="block")
        place = place_of(ada)
        room.call(room.host, "lesson/start", lesson="challenges", is_one_step=True)
        assert room.start(ada) == {"was_open": True, "is_outdated": False}
        assert place_of(ada) == place
        assert not room.start(ada, afresh=True)["was_open"]
        assert [run["students"] for run in room.get(room.host, "runs")] == [1, 1]
        assert not room.start(ada, text=LESSON.replace("Crowds", "Throngs"))["was_open"]


def test_at_their_own_pace_a_latecomer_starts_at_the_first_step(app):
    with LessonClass(app) as room:
        (ada,) = room.students("Ada")
        room.start(ada)
        room.go_to(CHOOSE)
        room.arrange(ada, kind="setpace", run_id=run_of(ada)["id"], own_pace=True)
        room.go_to(WRITE, ada)
        assert [run_of(page)["step"]["index"] for page in (ada, room.join())] == [CHOOSE, 0]


def test_after_a_restart_with_the_clock_set_back_the_class_is_found_as_it_was(tmp_path):
    clock = "import itertools, time\nnow, steps = time.time, itertools.count()\ntime.time = lambda: now() - next(steps)"
    with Server(data=tmp_path, **running_first(tmp_path, clock)) as server, LessonClass(server) as room:
        (ada,) = room.students("Ada")
        room.start(ada, step=WRITE)
        for text in "boat", "block":
            room.hand_in(ada, text=text)
        lesson = run_of(ada)["id"]
        room.call(room.host, "lesson/start", lesson="challenges", is_one_step=True)
    with Server(data=tmp_path) as server:
        with Client(server, other := server.new_room("/new", room.host.cookie)) as page:
            page.ask("paint", **dot(0))
            server.request(f"/api/boards?room={other}")
        assert server.new_room(cookie=room.host.cookie) == room.code
        with LessonClass(server, room.code) as room:
            assert (run_of(room.host)["title"], room.table(lesson)["Ada"][WRITE]) == ("Challenges", ("right", 2))
            room.end(), room.end()
            room.get(room.host, "runs")
        assert server.new_room(cookie=room.host.cookie) == other


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's files.")
def test_on_a_full_disk_no_student_is_told_that_an_answer_is_in_and_the_teacher_stays_warned(tmp_path):
    with Server(data=tmp_path) as server, LessonClass(server) as room:
        (ada,), process = room.students("Ada"), psutil.Process(server.process.pid)
        room.start(ada, step=WRITE, own_pace=True)
        work = [{"text": text, "hands_in": True, "serial": ["page", at]} for at, text in enumerate(["boat", "block"])]

        def told():
            settle(ada)
            return run_of(ada)["work"]["is_handed_in"], run_of(ada)["steps"][WRITE]["outcome"]

        process.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))
        assert [room.draft(ada, **one)["is_saved"] for one in work * 2] == [False] * 4
        assert (told(), room.table()["Ada"][WRITE]) == ((False, "started"), ("right", 2))
        assert room.request(room.host, f"runs/{run_of(ada)['id']}/results.xlsx").status == 200
        second_tab = room.join(room.host.cookie)
        second_tab.until(lambda: second_tab.people.get("unsaved"))
        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
        eventually(lambda: told() == (True, "right"))
        second_tab.until(lambda: not second_tab.people["unsaved"])
        assert [room.draft(ada, **one)["is_saved"] for one in work] == [True] * 2
        assert room.table()["Ada"][WRITE] == ("right", 2)


def test_teams_are_even_and_a_guest_is_held_to_theirs_until_a_host_swaps_it(app):
    with LessonClass(app) as room:
        for command, fields in ("clear", {}), ("rule", {"rule": "Immigration"}):
            room.host.ask(command, **fields)
        first, tablet, *others = [room.join() for _ in range(5)]
        pages = [first, *others]
        room.arrange(kind="appoint", guest=tablet.seat["number"], standing="host")
        room.arrange(*pages, guests_draw=True)
        assert (sorted(page.seat["team"] for page in pages), settle(tablet) and tablet.seat["team"]) == (
            [1, 1, 2, 2],
            None,
        )
        team = first.seat["team"]
        assert first.ask("paint", **dot(0, states=3 - team, team=3 - team))["states"] == {(0, 0): team}
        room.arrange(*pages, kind="swapteam", guest=first.seat["number"])
        assert first.ask("paint", **dot(1))["states"][1, 0] == 3 - team
        assert [page.seat["team"] for page in pages].count(team) == 1
        room.arrange(*pages, kind="dealteams")
        assert sorted(page.seat["team"] for page in pages) == [1, 1, 2, 2]


def test_an_answer_in_a_room_that_was_made_a_moment_ago_outlasts_a_kill(tmp_path, monkeypatch):
    monkeypatch.setattr("lifeboard.web.saving.autosave.AFTER_COMMAND_SECONDS", 1000)
    with App(tmp_path) as app, LessonClass(app) as room:
        (ada,) = room.students("Ada")
        room.start(ada, step=WRITE)
        room.hand_in(ada, text="block")
    with App(tmp_path) as app, LessonClass(app, room.code) as room:
        assert room.table()["Ada"][WRITE] == ("right", 1)


def test_a_right_answer_that_was_not_handed_in_counts_when_the_class_goes_on_without_a_reveal(app):
    with LessonClass(app) as room:
        ada, bo = room.students("Ada", "Bo")
        room.start(ada, bo, step=CHOOSE)
        for page, text in (ada, "It dies"), (bo, "It lives on"):
            room.draft(page, text=text)
        for step, outcomes in (CHOOSE, ["started", "started"]), (WRITE, ["right", "started"]):
            room.go_to(step)
            room.call(room.host, f"runs/{run_of(ada)['id']}/marking", includes_open=True)
            assert [cells[CHOOSE][0] for cells in room.table().values()] == outcomes


def test_a_latecomer_may_answer_a_revealed_step_but_a_second_device_gives_no_second_go(app):
    with LessonClass(app) as room:
        (ada,) = room.students("Ada")
        room.start(ada, step=CHOOSE)
        room.hand_in(ada, text="It lives on")
        room.reveal()
        assert room.start(ada, own_pace=True)["was_open"]
        bo, again = room.students("Bo", "Ada")
        for page in bo, again:
            go_alone(page, CHOOSE)
        assert (run_of(bo)["is_revealed"], run_of(bo)["step"]["right_answers"]) == (False, [])
        assert [bool(room.hand_in(page, text="It dies")) for page in (ada, bo, again)] == [True, False, False]
        assert len([name for name in room.table() if name.startswith("Ada (")]) == 2
        confirm(room, again, ada)
        assert [cells[CHOOSE] for cells in room.table().values()] == [("wrong", 1), ("right", 1)]
        assert room.notes()["Bo"] == ["late"]


def test_marking_one_answer_to_an_open_question_changes_no_one_else_s_total(app):
    with LessonClass(app) as room:
        ada, bo = room.students("Ada", "Bo")
        room.start(ada, bo, text=LESSON.replace('answer = ["block", "a block"]', ""), step=WRITE)
        for page in ada, bo:
            room.hand_in(page, text="square")
        room.mark(WRITE, room.work_at(WRITE, ada)[0], True)
        scores = room.request(room.host, f"runs/{run_of(ada)['id']}/results.csv").body.decode().replace('"', "")
        assert scores.split()[-2:] == ["Ada,1,4", "Bo,0,3"]
