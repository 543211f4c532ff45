"""Running until a board settles, its data, and the records that drawings set."""

import json

import pytest

from lifeboard import loads
from tests.support.app import App
from tests.support.classroom import Classroom, dot, settle
from tests.support.people import Visitor

R_PENTOMINO = [[1, 0], [2, 0], [0, 1], [1, 1], [1, 2]]
T_TETROMINO = [[0, 0], [1, 0], [2, 0], [1, 1]]
PLANE = "x = 0, y = 0\n!"


def get(room, path, body=None, page=None):
    return json.loads(room.request(page or room.host, path, body).body)


def album(room, page=None):
    found = json.loads(room.server.request("/api/album", Cookie=(page or room.host).cookie).body)
    return found["records"], {entry["name"] for entry in found["entries"] if entry["is_found"]}


def run_until_settled(room, speed=None):
    host, found = room.host, get(room, "settling")
    host.ask("speed", speed=speed)
    host.ask("playuntil", generation=found["generation"], drawing=found["drawing"])
    host.until(lambda: not host.frames[-1]["playing"] and not host.frames[-1]["seek"])
    return settle(host)


def draw(room, cells, **more):
    room.request(room.host, "open", PLANE)
    room.host.ask("paint", **dot(0) | {"cells": cells} | more)


def story(room):
    run_until_settled(room)
    return get(room, "story", "{}")


@pytest.mark.parametrize("speed", [None, 16000, 2000])
@pytest.mark.parametrize("played_to", ["0", "500", "10^7"])
def test_it_stops_where_it_settles_with_a_full_chart(app, speed, played_to):
    with Classroom(app) as room:
        room.request(room.host, "open/r-pentomino", "")
        room.host.ask("goto", generation=played_to)
        room.host.until(lambda: not room.host.frames[-1]["seek"])
        frame, samples = run_until_settled(room, speed), get(room, "populations")
        assert (frame["generation"], frame["timeline"][2], samples[-1]) == ("1103", "1103", ["1103", "116"])
        assert len(samples) > 100


def test_a_gun_is_said_not_to_settle_and_an_edit_ends_the_run(app):
    with Classroom(app) as room:
        room.request(room.host, "open/gosper-glider-gun", "")
        assert "not seen to settle" in get(room, "settling")["error"]
        draw(room, R_PENTOMINO)
        found = get(room, "settling")
        room.host.ask("playuntil", generation=found["generation"], drawing=found["drawing"])
        room.host.ask("paint", **dot(50))
        assert "changed before it settled" in settle(room.host)["notice"]


def test_the_data_has_every_generation_through_an_edit(app):
    with Classroom(app) as room:
        draw(room, R_PENTOMINO)
        board, expected = loads("b2o$2o$bo!"), []
        for generation in range(1001):
            if generation == 20:
                board.paint([(x + 90, y) for x, y in T_TETROMINO])
            expected.append(f"{generation},{board.population}")
            board.advance()
        for generation in "20", "1000":
            room.host.ask("goto", generation=generation)
            room.host.until(lambda generation=generation: room.host.frames[-1]["generation"] == generation)
            if generation == "20":
                room.host.ask("paint", **dot(90) | {"cells": T_TETROMINO})
        assert room.request(room.host, "populations.csv").body.decode().split()[1:] == expected


def test_records_are_for_so_few_cells_and_come_back_from_a_backup(app):
    with Classroom(app) as room, App() as other, Classroom(other) as new:
        draw(room, T_TETROMINO)
        assert story(room)["text"] == (
            "Your 4 cells kept changing for 9 steps. Left behind: blinker × 4. A record to beat! "
            "New in your album: blinker."
        )
        draw(room, R_PENTOMINO)
        assert "A new record for so few cells! It was 9. 6 are new" in story(room)["text"]
        draw(room, [[x, 0] for x in range(6)])
        assert story(room)["text"] == "Your 6 cells died out after 12 steps. Your record for so few cells is 1,103."
        kept = [[4, 9], [5, 1103]], {"blinker", "block", "glider", "beehive", "boat", "ship", "loaf"}
        assert (album(room), album(room, room.join())) == (kept, ([], set()))
        backup = app.request("/api/backup", Cookie=room.host.cookie).body
        for said in b"9 album entries", b"here already":
            assert said in other.request("/api/backup", backup, Cookie=new.host.cookie).body
        assert album(new) == kept


def test_only_a_drawing_sets_a_record(app):
    with Classroom(app) as room:
        host = room.host
        draw(room, R_PENTOMINO, is_stamp=True)
        assert not story(room)["has_counted"]
        for path, body in ("open/r-pentomino", ""), ("open", "b2o$2o$bo!"):
            room.request(host, path, body)
            host.ask("paint", **dot(500))
            assert not story(room)["has_counted"]
        host.ask("fill", selection={"x": "-900", "y": "-900", "width": "2000", "height": "2000"}, density=0)
        host.ask("paint", **dot(0))
        host.ask("reset")
        assert not story(room)["has_counted"]
        draw(room, R_PENTOMINO)
        host.ask("rule", rule="HighLife")
        assert not story(room)["has_counted"]
        assert album(room) == ([], set())
        room.request(host, "lesson/start", '{"lesson": "tour"}')
        assert "lesson is over" in get(room, "story", "{}")["error"]


def test_a_drawing_still_counts_after_a_restart_and_the_album_follows_its_person(tmp_path):
    with App(tmp_path) as app, Classroom(app) as room:
        draw(room, T_TETROMINO)
        app.services.registry.save(room.code)
        code, cookie = room.code, room.host.cookie
    with App(tmp_path) as app, Classroom(app, code, cookie) as room:
        assert story(room)["has_counted"]
        tablet = Visitor(app)
        tablet.add(laptop := Visitor(app, cookie))
        assert tablet.json("/api/album")["records"] == laptop.json("/api/album")["records"] == [[4, 9]]
