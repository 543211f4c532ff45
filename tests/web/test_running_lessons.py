import json
import sqlite3
from contextlib import closing

from tests.support.app import App
from tests.support.classroom import dot, on_disk, settle
from tests.support.fake_room import BLINKER
from tests.support.lessons import (
    BOAT_GIVEN,
    CHOOSE,
    ELBOW_NEXT,
    MAKE,
    PREDICT,
    WRITE,
    LessonClass,
    place_of,
    run_of,
)
from tests.support.oracle import live
from tests.support.waiting import eventually
from tests.support.wire import Client


def outcomes(page):
    return [step["outcome"] for step in run_of(page)["steps"]]


def test_a_lesson_leaves_the_room_s_boards_and_their_history_untouched(app):
    with LessonClass(app) as room:
        host, guest = room.host, room.join()
        before = host.ask("paint", **dot(0))
        room.arrange(guest, own_boards=True)
        own = guest.ask("paint", **dot(1))["cells"]
        room.start(guest)
        assert (guest.seat["whose"], settle(guest)["cells"]) == (None, {(0, 0), (1, 0), (2, 0)})
        drawn = host.ask("paint", **dot(9))["cells"]
        room.go_to(MAKE, guest)
        assert guest.ask("clear")["population"] == "0"
        assert "lesson has ended" in host.ask("handout")["error"]
        room.go_to(0)
        assert settle(host)["cells"] == drawn
        room.end(guest)
        assert (run_of(guest), settle(host)["cells"], settle(host)["can_undo"]) == (None, before["cells"], True)
        room.arrange(guest, own_boards=True)
        assert settle(guest)["cells"] == own


def test_students_are_told_nothing_of_each_other_and_no_answer_before_the_reveal(app):
    with LessonClass(app) as room:
        ada, bo = room.students("Ada Unique", "Bo")
        room.start(ada, bo, step=PREDICT)
        room.hand_in(ada, cells=ELBOW_NEXT)
        assert (room.get(ada, "lesson/prediction"), outcomes(ada)[PREDICT]) == ([], "answered")
        room.go_to(WRITE, ada, bo)
        room.hand_in(ada, text="My secret guess")
        room.hand_in(bo, text=" A  Block. ")
        assert outcomes(bo)[WRITE] == "answered"
        assert "a block" not in "".join(bo.heard)
        for kind, fields in ("reveal", place_of(bo)), ("gotostep", place_of(bo)), ("endlesson", {"run_id": "x"}):
            assert "error" in bo.ask(kind, **fields)
        assert "host can end" in bo.ask("endlesson", run_id=run_of(bo)["id"])["error"]
        for path in (
            "runs",
            *(f"runs/{run_of(bo)['id']}/{part}" for part in ("table", "results.csv", "results.xlsx", WRITE)),
        ):
            assert room.request(bo, path).status == 403
        room.reveal(ada, bo)
        assert (run_of(bo)["step"]["right_answers"], outcomes(bo)[WRITE]) == (["block", "a block"], "right")
        assert "Step 5 had been revealed" in room.hand_in(ada, text="block")
        room.go_to(PREDICT, bo)
        room.reveal(bo)
        votes = [sum(cell["votes"] for cell in room.get(page, "lesson/prediction")) for page in (room.host, bo)]
        assert votes == [4, 0]
        heard = "".join(bo.heard) + app.request(f"/r/{room.code}", Cookie=bo.cookie).body.decode()
        assert [word for word in ("Unique", "secret guess", "teacher only") if word in heard] == []


def test_marks_that_were_not_handed_in_are_counted_at_the_reveal_and_their_maker_is_told(app):
    with LessonClass(app) as room:
        ada, bo, cy = room.students("Ada", "Bo", "Cy")
        room.start(ada, bo, cy, step=PREDICT)
        assert "outside the frame" in room.hand_in(ada, cells=[[4, 0]])
        for marks in [[0, 0]], ELBOW_NEXT, ELBOW_NEXT:
            room.hand_in(ada, cells=marks)
        room.draft(bo, cells=[[2, 2], [0, 0]])
        room.host.until(lambda: run_of(room.host)["tally"]["started"])
        assert [run_of(room.host)["tally"][key] for key in ("students", "handed_in", "started")] == [3, 1, 1]
        room.reveal(bo)
        bo.until(lambda: run_of(bo)["work"]["is_handed_in"])
        work = run_of(bo)["work"]
        assert [work[key] for key in ("cells", "is_handed_in", "was_collected")] == [[[0, 0], [2, 2]], True, True]
        verdicts = [(cell["x"], cell["y"], cell["verdict"]) for cell in room.get(bo, "lesson/prediction")]
        assert [one for one in verdicts if one[2]] == [
            (0, 0, "extra"),
            (1, 1, "missed"),
            (2, 1, "missed"),
            (1, 2, "missed"),
            (2, 2, "right"),
        ]
        assert [row[PREDICT] for row in room.table().values()] == [("right", 2), ("wrong", 1), (None, 0)]


def test_a_try_is_judged_against_the_step_and_ready_made_patterns_are_refused(app):
    with LessonClass(app) as room:
        ada, bo = room.students("Ada", "Bo")
        room.start(ada, bo, step=MAKE)
        for path, body in ("open/beehive", ""), ("open", BLINKER), ("clips/beehive", None):
            assert b"draw the pattern yourself" in room.request(ada, path, body).body
        ada.ask("clear")
        ada.ask("paint", x="0", y="0", cells=[[0, 0], [1, 0], [0, 1], [1, 1]], alive=True)
        assert "were given" in room.judge(ada)["text"]
        room.call(ada, "lesson/start-over", **place_of(ada))
        assert ada.ask("paint", **dot(1, 2))["cells"] == BOAT_GIVEN | {(1, 2)}
        ada.ask("step")
        room.arrange(ada, held=True)
        assert "paused" in room.judge(ada)["error"]
        room.arrange(ada, held=False)
        assert room.judge(ada) == {"solved": True, "text": "It is a still life."}
        assert "earlier step" in room.hand_in(bo, step=CHOOSE, text="It dies")
        room.host.until(lambda: [run_of(room.host)["tally"][key] for key in ("right", "students")] == [1, 2])
        assert room.table()["Ada"][MAKE] == ("right", 2)
        room.arrange(kind="appoint", guest=ada.seat["number"], standing="removed")
        assert [run_of(room.host)["tally"][key] for key in ("right", "students")] == [0, 1]


def test_at_their_own_pace_each_moves_alone_and_is_marked_at_once(app):
    with LessonClass(app) as room:
        ada, bo = room.students("Ada", "Bo")
        room.start(ada, bo, own_pace=True)

        def go(page, step):
            page.emit("command", {"type": "gotostep", "run_id": run_of(page)["id"], "step": step})
            return settle(page)

        go(ada, PREDICT), go(bo, PREDICT)
        room.hand_in(ada, cells=[[2, 2]])
        assert (ada.ask("step")["population"], outcomes(ada)[PREDICT]) == ("4", "wrong")
        assert "revealed" in bo.ask("step")["error"]
        go(ada, CHOOSE)
        assert "one of the answers" in room.hand_in(ada, text="Neither")
        for choice, outcome in ("It lives on", "wrong"), ("It dies", "right"):
            room.hand_in(ada, text=choice)
            assert (outcomes(ada)[CHOOSE], run_of(ada)["step"]["right_answers"]) == (outcome, [])
        rows = room.get(room.host, f"runs/{run_of(ada)['id']}/table")["rows"]
        assert [row["step"] for row in rows] == [CHOOSE, PREDICT]
        room.arrange(ada, kind="setpace", run_id=run_of(ada)["id"], own_pace=False)
        assert (run_of(ada)["step"]["index"], run_of(ada)["moves"], ada.seat["whose"]) == (0, False, None)


def test_the_step_drafts_and_answers_outlast_a_kill(tmp_path):
    with App(data=tmp_path) as server, LessonClass(server) as room:
        ada, bo = room.students("Ada", "Bo")
        room.start(ada, bo, step=MAKE)
        placement = ada.ask("paint", **dot(5, 5))["placement"]
        draft = f"run-{run_of(ada)['id']}.{MAKE}-"
        room.go_to(WRITE, ada, bo)
        eventually(lambda: any(code.startswith(draft) for code in stored_codes(tmp_path)))
        room.draft(bo, text="half a wo")
        room.request(ada, "lesson/work", json.dumps(place_of(ada) | {"text": "block", "hands_in": True}))
        server.stop()
    with App(data=tmp_path) as server, LessonClass(server, room.code) as room:
        ada, bo = room.join(ada.cookie), room.join(bo.cookie)
        assert [run_of(page)["work"]["text"] for page in (ada, bo)] == ["block", "half a wo"]
        assert [row[WRITE] for row in room.table().values()] == [("right", 1), ("started", 0)]
        room.go_to(MAKE, ada, bo)
        assert (settle(ada)["cells"], settle(ada)["placement"]) == (BOAT_GIVEN | {(5, 5)}, placement)
        assert ada.frames[0]["about"]["view"] == ["-5", "-4", "13", "10"]
        assert "not drawn" in bo.ask("paint", **dot(0, placement=placement))["error"]
        assert len(live(on_disk(tmp_path, room.code))) == 36


def stored_codes(folder):
    with closing(sqlite3.connect(folder / "boards.sqlite3")) as connection:
        return [code for (code,) in connection.execute("SELECT code FROM rooms")]


def test_a_quick_prediction_or_one_challenge_interrupts_a_lesson(app):
    with LessonClass(app) as room:
        host, guest = room.host, room.join()
        room.start(guest)
        lesson = run_of(host)["id"]
        host.ask("step")
        too_much = {"x": "0", "y": "0", "width": "90", "height": "9"}
        assert "too much" in room.call(host, "lesson/predict", selection=too_much)["error"]
        room.call(host, "lesson/predict")
        assert (settle(guest)["cells"], run_of(guest)["step"]["frame"]) == (
            {(1, -1), (1, 0), (1, 1)},
            [0, -2, 3, 5],
        )
        room.hand_in(guest, cells=[[0, 2], [1, 2], [2, 2]])
        question = run_of(host)["id"]
        room.reveal()
        room.end(guest, then_step=True)
        assert (run_of(guest)["id"], settle(host)["generation"]) == (lesson, "2")
        assert list(room.table(question).values()) == [[("right", 1)]]

        for step in 0, 2:
            room.call(host, "lesson/start", lesson="challenges", step=step, is_one_step=True, own_pace=True)
        settle(guest)
        assert (run_of(guest)["step"]["index"], run_of(guest)["moves"], run_of(host)["interrupts"]) == (2, False, True)
        room.end(guest)
        assert (run_of(guest)["id"], run_of(host)["interrupts"], guest.seat["whose"]) == (lesson, False, None)


def test_a_host_tries_a_lesson_as_a_student_and_a_guest_takes_one_alone(app):
    with LessonClass(app) as room:
        host, guest = room.host, room.join()
        assert room.request(guest, "lesson/start", '{"lesson": "tour"}').status == 403
        room.start(guest, as_student=True, step=CHOOSE)
        assert (host.seat["rights"], run_of(host)["tally"], run_of(guest)) == (["draw", "run", "edit"], None, None)
        room.hand_in(host, text="It dies")
        assert outcomes(host)[CHOOSE] == "right"
        room.end()
        assert ("host" in host.seat["rights"], room.get(host, "runs")) == (True, [])

        room.arrange(guest, own_boards=True)
        room.call(guest, "lesson/start", lesson="challenges", step=1, is_one_step=True)
        assert (run_of(guest)["step"]["id"], settle(host) and run_of(host)) == ("blink", None)
        room.start(guest)
        assert run_of(guest)["id"] == run_of(host)["id"]
        room.go_to(MAKE, guest)
        assert "has to wait" in room.call(guest, "lesson/start", lesson="tour")["error"]


def test_setting_one_challenge_after_another_keeps_who_solved_each(app):
    with LessonClass(app) as room:
        (ada,), absent = room.students("Ada"), room.join()
        room.call(room.host, "lesson/start", lesson="challenges", step=0, is_one_step=True)
        for page in ada, absent:
            settle(page)
            page.ask("paint", x="0", y="0", cells=[[0, 0], [1, 0], [0, 1], [1, 1]], alive=True)
        assert room.judge(ada)["solved"]
        number = str(absent.seat["number"])
        eventually(lambda: room.get(room.host, "wall")["tiles"][number].get("population") == "4")
        absent.socket.close(timeout=0)
        room.host.until(lambda: sum(guest["present"] for guest in room.host.people["guests"]) == 1)
        room.end()
        room.call(room.host, "lesson/start", lesson="challenges", step=1, is_one_step=True)
        assert room.table()["Ada"][:2] == [("right", 1), (None, 0)]
        assert room.get(room.host, "wall")["tiles"][number] == {"picture": None}

        settle(ada)
        ada.ask("paint", x="0", y="0", cells=[[0, 0], [1, 0]], alive=True)
        ada.ask("step")
        tile = str(ada.seat["number"])
        eventually(lambda: room.get(room.host, "wall")["tiles"][tile].get("population") == "2")


def test_another_saved_board_opens_where_the_class_is(app):
    with LessonClass(app) as room:
        guest, other = room.join(), app.new_room("/new", room.host.cookie)
        with Client(app, other) as page:
            page.ask("paint", **dot(3, 4))
        assert room.request(room.host, f"open-saved/{app.new_room()}", "").status == 404
        room.call(room.host, f"open-saved/{other}")
        assert settle(guest)["cells"] == {(3, 4)}
