import json
import re

from flask import Flask

from lifeboard.web.routes.album import album
from lifeboard.web.routes.clips import clips
from lifeboard.web.routes.import_export import import_export
from lifeboard.web.routes.learning import learning
from lifeboard.web.routes.pictures import pictures
from lifeboard.web.routes.population import population
from tests.support.classroom import Classroom, dot
from tests.support.fake_room import BLINKER

SUBMISSION = json.dumps({"start": BLINKER, "answer": BLINKER})


def test_the_end_is_told_only_once_it_has_come_and_exactly_at_any_speed(app):
    with Classroom(app) as classroom:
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


def test_no_route_that_reads_a_board_is_answered_while_a_prediction_is_open(app):
    """The routes are listed from the app, so that one that is added later is tried too."""
    listing = Flask(__name__)
    for blueprint in clips, import_export, learning, pictures, population, album:
        listing.register_blueprint(blueprint)
    with Classroom(app) as classroom:
        classroom.request(classroom.host, "lesson/predict", "{}")
        answered = set()
        for rule in listing.url_map.iter_rules():
            filled = (
                re.sub(r"<any\((\w+).*?>", r"\1", rule.rule)
                .replace("<other>", classroom.code)
                .replace("<entry_id>", "block")
            )
            path = filled.partition("/api/rooms/<code>/")[2]
            if path and path != "open":  # Its body is not a pattern.
                body = SUBMISSION if "POST" in rule.methods else None
                response = classroom.request(classroom.host, f"{path}?x=0&y=0&width=3&height=3", body)
                if b"until the prediction has been revealed" not in response.body:
                    answered.add(path)
        assert answered == {"exports/<job>"}
