import json
import re

from flask import Flask

from lifeboard.web.routes.clips import clips
from lifeboard.web.routes.import_export import import_export
from lifeboard.web.routes.learning import learning
from lifeboard.web.routes.pictures import pictures
from tests.support.classroom import Classroom, dot, on_disk, settle
from tests.support.fake_room import BLINKER
from tests.support.oracle import live
from tests.support.waiting import eventually
from tests.support.wire import Server

SUBMISSION = json.dumps({"start": BLINKER, "answer": BLINKER})


def test_before_the_reveal_no_route_gives_the_answer_away(server):
    with Classroom(server) as classroom:
        guest, questions = classroom.join(), [("census", None), ("walk", None), ("check", SUBMISSION)]
        classroom.request(classroom.host, "open", BLINKER)
        classroom.host.ask("step")
        guest.until(lambda: guest.frames[-1]["ending"] == "An oscillator, period 2")
        assert [classroom.request(guest, *question).status for question in questions] == [200] * 3
        classroom.arrange(guest, own_boards=True)
        classroom.host.ask("predict")
        assert (settle(guest)["ending"], guest.seat["whose"]) == (None, None)
        for question in questions:
            assert b"until the prediction has been revealed" in classroom.request(guest, *question).body
        for kind, fields in ("handout", {}), ("arrange", {"own_boards": True}):
            assert "revealed" in classroom.host.ask(kind, **fields)["error"]
        assert guest.ask("reveal")["error"] == "Only the host can do that."
        guest.ask("answer", marks=[[0, 0]])
        assert "cells" not in json.loads(classroom.request(guest, "prediction").body)
        classroom.host.ask("reveal")
        assert len(json.loads(classroom.request(guest, "prediction").body)["cells"]) == 5 * 3


def test_the_end_is_told_only_once_it_has_come_and_exactly_at_any_speed(server):
    with Classroom(server) as classroom:
        host = classroom.host
        classroom.request(host, "open/diehard", "")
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
    with Classroom(server) as classroom:
        ann, bob, host = classroom.join(), classroom.join(), classroom.host
        assert classroom.request(ann, "challenges/stay/judge", "").status == 403
        assert "no challenge" in host.ask("challenge", challenge="fly")["error"]
        classroom.arrange(ann, bob, kind="challenge", challenge="blink")
        assert (ann.seat["challenge"], ann.frames[-1]["population"]) == ("blink", "0")
        ann.ask("paint", x="0", y="0", cells=[[0, 0], [1, 0], [2, 0]], alive=True)
        ann.ask("step")
        bob.ask("paint", x="0", y="0", cells=[[0, 0], [1, 0], [0, 1], [1, 1]], alive=True)
        assert "too much" in host.ask("predict", selection={"x": "0", "y": "0", "width": "90", "height": "9"})["error"]
        classroom.arrange(ann, kind="challenge", challenge="blink")
        tries = (bob, "blink"), (bob, "stay"), (ann, "blink")
        verdicts = [
            json.loads(classroom.request(page, f"challenges/{name}/judge", "").body)["solved"] for page, name in tries
        ]
        host.until(lambda: host.people["solved"])
        assert (verdicts, host.people["solved"]) == ([False, True, True], [ann.seat["number"]])


def test_the_tour_is_never_saved_over_the_board(tmp_path):
    with Server(data=tmp_path) as server, Classroom(server) as classroom:
        classroom.host.emit("command", {"type": "paint", **dot(0)})
        classroom.host.ask("tour", stop=3)
        classroom.host.ask("clear")
        eventually(lambda: on_disk(tmp_path, classroom.code))
        assert len(live(on_disk(tmp_path, classroom.code))) == 37
        assert (
            json.loads(classroom.request(classroom.host, "open/block", "").body)["kept"]
            == "Drawing on Gosper glider gun"
        )
        assert settle(classroom.host)["population"] == classroom.host.ask("tour", stop=None)["population"] == "4"


def test_no_route_that_reads_a_board_is_answered_while_a_prediction_is_open(server):
    """The routes are listed from the app, so that one that is added later is tried too."""
    app = Flask(__name__)
    for blueprint in clips, import_export, learning, pictures:
        app.register_blueprint(blueprint)
    with Classroom(server) as classroom:
        classroom.host.ask("predict")
        answered = set()
        for rule in app.url_map.iter_rules():
            filled = (
                re.sub(r"<any\((\w+).*?>", r"\1", rule.rule).replace("<name>", "stay").replace("<entry_id>", "block")
            )
            path = filled.partition("/api/rooms/<code>/")[2]
            if path and "open" not in path:  # Opening another board ends the prediction.
                body = SUBMISSION if "POST" in rule.methods else None
                response = classroom.request(classroom.host, f"{path}?x=0&y=0&width=3&height=3", body)
                if b"until the prediction has been revealed" not in response.body:
                    answered.add(path)
        assert answered == {"prediction", "clips", "clips/block", "clips/next"}
