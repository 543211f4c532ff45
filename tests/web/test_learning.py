import json

from tests.browser.page import eventually
from tests.rooms.test_activities import BLINKER
from tests.support.oracle import live
from tests.support.wire import Server
from tests.web.test_classroom import Lesson, settle
from tests.web.test_saving import dot, on_disk

SUBMISSION = json.dumps({"start": BLINKER, "answer": BLINKER})


def test_before_the_reveal_no_route_gives_the_answer_away(server):
    with Lesson(server) as lesson:
        guest, questions = lesson.join(), [("census", None), ("walk", None), ("check", SUBMISSION)]
        lesson.request(lesson.host, "open", BLINKER)
        lesson.host.ask("step")
        guest.until(lambda: guest.frames[-1]["ending"] == "An oscillator, period 2")
        assert [lesson.request(guest, *question).status for question in questions] == [200] * 3
        lesson.arrange(guest, own_boards=True)
        lesson.host.ask("predict")
        assert (settle(guest)["ending"], guest.seat["whose"]) == (None, None)
        for question in questions:
            assert b"until the prediction has been revealed" in lesson.request(guest, *question).body
        for kind, fields in ("handout", {}), ("arrange", {"own_boards": True}):
            assert "revealed" in lesson.host.ask(kind, **fields)["error"]
        assert guest.ask("reveal")["error"] == "Only the host can do that."
        guest.ask("answer", marks=[[0, 0]])
        assert "cells" not in json.loads(lesson.request(guest, "quiz").body)
        lesson.host.ask("reveal")
        assert len(json.loads(lesson.request(guest, "quiz").body)["cells"]) == 4


def test_the_end_is_told_only_once_it_has_come_and_exactly_at_any_speed(server):
    with Lesson(server) as lesson:
        host = lesson.host
        lesson.request(host, "open/diehard", "")
        host.ask("speed", speed=None)
        host.ask("play")
        host.until(lambda: host.frames[-1]["ending"])
        assert host.frames[-1]["ending"] == "Died out at generation 130"
        for generation, is_told in ("129", False), ("130", True):
            host.ask("goto", generation=generation)
            host.until(lambda generation=generation: host.frames[-1]["generation"] == generation)
            assert bool(host.frames[-1]["ending"]) == is_told
        assert host.ask("paint", **dot(0))["ending"] is None


def test_only_a_solution_of_the_set_challenge_counts_on_the_wall(server):
    with Lesson(server) as lesson:
        ann, bob, host = lesson.join(), lesson.join(), lesson.host
        assert lesson.request(ann, "challenges/stay/judge", "").status == 403
        assert "no challenge" in host.ask("challenge", challenge="fly")["error"]
        lesson.arrange(ann, bob, kind="challenge", challenge="blink")
        assert (ann.seat["challenge"], ann.frames[-1]["population"]) == ("blink", "0")
        ann.ask("paint", x="0", y="0", cells=[[0, 0], [1, 0], [2, 0]], alive=True)
        ann.ask("step")
        bob.ask("paint", x="0", y="0", cells=[[0, 0], [1, 0], [0, 1], [1, 1]], alive=True)
        assert "too much" in host.ask("predict", selection={"x": "0", "y": "0", "width": "90", "height": "9"})["error"]
        lesson.arrange(ann, kind="challenge", challenge="blink")
        tries = (bob, "blink"), (bob, "stay"), (ann, "blink")
        verdicts = [
            json.loads(lesson.request(page, f"challenges/{name}/judge", "").body)["solved"] for page, name in tries
        ]
        host.until(lambda: host.people["solved"])
        assert (verdicts, host.people["solved"]) == ([False, True, True], [ann.seat["number"]])


def test_the_tour_is_never_saved_over_the_board(tmp_path):
    with Server(data=tmp_path) as server, Lesson(server) as lesson:
        lesson.host.emit("command", {"type": "paint", **dot(0)})
        lesson.host.ask("tour", stop=3)
        lesson.host.ask("clear")
        eventually(lambda: on_disk(tmp_path, lesson.code))
        assert len(live(on_disk(tmp_path, lesson.code))) == 37
        assert json.loads(lesson.request(lesson.host, "open/block", "").body)["kept"] == "Drawing on Gosper glider gun"
        assert settle(lesson.host)["population"] == lesson.host.ask("tour", stop=None)["population"] == "4"
