"""Copies of drawings that are replaced, deleted boards, and timelines that outlast a restart."""

import json
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from lifeboard.errors import RefusedError
from lifeboard.life.quota import Quota
from lifeboard.rooms.commands import parse_command
from lifeboard.rooms.commands.base import ReplacingCommand
from lifeboard.rooms.runner import GameRunner, Joined
from lifeboard.store import codec
from lifeboard.store.database import Contents, Copy, Database
from lifeboard.web.saving import repository, serialization
from lifeboard.web.saving.serialization import Serializer, restored
from tests.support.app import App
from tests.support.classroom import Classroom, dot, settle
from tests.support.fake_room import BLINKER, PLANE, FakeRoom
from tests.support.oracle import live
from tests.support.wire import MAKERS, Client, Server

PAIR = {"x": "1", "y": "1", "cells": [[0, 0], [1, 0]], "alive": True}
"""Two cells, which die at once."""
STEPS = {
    "draw": ("paint", dot(0)),
    "more": ("paint", dot(4, 4)),
    "rule": ("rule", {"rule": "HighLife"}),
    "grow": ("reshape", {"edges": "wrap", "size": [20, 20]}),
    "random": ("random", {"density": 0.5}),
    "wipe": ("fill", {"selection": {"x": "0", "y": "0", "width": "5", "height": "5"}, "density": 0}),
    "name": ("describe", {"part": "name", "text": "Mine"}),
    "label": ("annotate", {"new": {"points": [["1", "1"]], "text": "Here"}}),
}


def do(room, steps):
    for step in steps.split():
        kind, fields = STEPS.get(step, (step, {}))
        assert "error" not in room.ask(kind, **fields)
    return room


def restarted(room, serializer=None):
    room.runner = GameRunner(restored((serializer or Serializer()).capture(room.runner.live)(), Quota()))
    room.frames["ann"].clear()
    room.take(("ann", Joined()))
    return room


def listed(server, code, cookie=None):
    return json.loads(server.request(f"/api/boards?room={code}", Cookie=cookie or MAKERS[code]).body)


def post(server, code, path, body=""):
    response = server.request(path, body, Cookie=MAKERS[code])
    return response.status, json.loads(response.body)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    ("before", "edit", "generations"),
    [
        ("draw step", "clear", [0]),
        ("draw step rule step", "random", [0]),
        ("draw", "wipe", [0]),
        ("label", "clear", [0]),
        ("draw step more step", "reset", [1]),
        ("draw step more back", "more", [1]),
        ("step draw rule", "reset", [1]),
        ("draw step", "reset", []),
        ("draw step rule step grow", "reset", []),
        ("draw step", "more", []),
        ("step draw reset", "clear", []),
        ("random step", "clear", []),
        ("random name step", "clear", [0]),
        ("random name step", "random", [0]),
        ("random name step rule step", "reset", []),
        ("random name step rule back", "draw", []),
    ],
)
def test_an_edit_that_drops_a_drawing_sets_it_aside(before, edit, generations, restarts):
    room = do(FakeRoom(BLINKER), before)
    room.game.replaced.clear()
    game = (restarted(room) if restarts else room).game
    kind, fields = STEPS.get(edit, (edit, {}))
    if isinstance(command := parse_command({"type": kind, **fields}), ReplacingCommand):
        assert bool(game.work and command.drops(game, game.work)) == bool(generations)
    do(room, edit)
    assert [work.shown.generation for work in room.game.replaced] == generations


def test_only_a_new_board_s_own_pattern_is_a_greeting():
    def is_greeting(steps):
        room = FakeRoom()
        room.runner.live.template = "greeting"
        room.ask("fitscreen", size=[40, 30], free=[0, 0, 40, 30])
        return restarted(do(room, steps)).last["is_greeting"]

    assert [is_greeting(steps) for steps in ("", "step rule", "step reset", "random undo")] == [True] * 4
    assert [is_greeting(steps) for steps in ("random", "random name step", "draw", "label", "clear")] == [False] * 5


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_an_edit_that_would_drop_a_drawing_is_refused_if_no_copy_can_be_kept():
    with Server() as server, Classroom(server) as classroom:
        ann = classroom.join()
        classroom.arrange(ann, own_boards=True)
        psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))
        for page in classroom.host, ann:
            page.ask("step")
            drawing = page.ask("paint", **PAIR)["cells"]
            whole = {"selection": {"x": "0", "y": "0", "width": "96", "height": "54"}, "density": 0}
            for kind, fields in ("clear", {}), ("random", {"density": 0.5}), ("reset", {}), ("fill", whole):
                reply = page.ask(kind, **fields)
                assert (reply["would_lose"], "No copy" in reply["error"]) == (True, True)
            assert settle(page)["cells"] == drawing
            assert page.ask("clear", anyway=True)["population"] == "0"


@pytest.mark.parametrize("pattern", [BLINKER, PLANE])
def test_every_generation_is_the_same_after_a_restart(pattern):
    def walk():
        boards = []
        for generation in range(7):
            room.ask("goto", generation=str(generation))
            boards.append((live(room.board), room.board.size, room.board.rule, room.last["placement"]))
        return boards

    room = do(FakeRoom(pattern), "step draw step step rule step grow step more step")
    expected, samples = walk(), room.game.history.timeline.samples
    restarted(do(room, "back back back"))
    assert (walk(), room.game.history.timeline.samples) == (expected, samples)


def test_edits_are_packed_once_and_the_oldest_give_way_to_the_budget(monkeypatch):
    room, serializer, packed, packings = FakeRoom("3o!"), Serializer(), codec.packed, []
    monkeypatch.setattr(codec, "packed", lambda parts: packings.append(parts.generation) or packed(parts))
    monkeypatch.setattr(serialization, "MOST_STORED_EDITS", 3)
    for number in range(1, 6):
        do(room, "step").ask("paint", **dot(9 * number))
        serializer.capture(room.runner.live)()
    assert packings == ["1", "0", "2", "3", "4", "5"]
    assert restarted(room, serializer).last["timeline"] == ["0", "3", "5"]
    monkeypatch.setattr(serialization, "MOST_EDIT_BYTES", 0)
    assert restarted(room).last["timeline"] == ["0", "5", "5"]
    assert live(do(room, "reset").board) == {(0, 0), (1, 0), (2, 0)}


def test_a_drawing_that_died_out_is_copied_once_and_is_ordinary_when_changed(app):
    with Client(app, code := app.new_room()) as page:
        for _ in range(3):
            app.request(f"/api/rooms/{code}/open", "x = 0, y = 0\n!", Cookie=page.cookie)
            drawing = settle(page) and page.ask("paint", **PAIR)["cells"]
            picture = app.request(f"/api/boards/{code}.png", Cookie=page.cookie).body
            assert page.ask("step")["population"] == "0"
        page.ask("paint", **dot(7))
        (copy,) = (board for board in listed(app, code) if board["is_automatic"])
    assert app.request(f"/api/boards/{copy['code']}.png", Cookie=page.cookie).body == picture
    with Client(app, copy["code"], page.cookie) as opened:
        assert (opened.frames[0]["generation"], opened.frames[0]["cells"]) == ("0", drawing)
        opened.ask("step")
        assert sum(board["is_automatic"] for board in listed(app, copy["code"], page.cookie)) == 1
        assert app.new_room(cookie=page.cookie) == code
        opened.ask("rule", rule="HighLife")
        assert not any(board["is_automatic"] for board in listed(app, copy["code"], page.cookie))


def test_only_unnamed_automatic_copies_are_pruned_and_none_counts_as_a_board(monkeypatch):
    def keep(name, is_automatic=True, is_prunable=True):
        boards.keep(Copy(Contents(name, b"", "", b"", b"", {"edit": b""}), name, is_automatic, is_prunable), "ann", "")

    monkeypatch.setattr(repository, "MOST_PRUNABLE_COPIES", 2)
    monkeypatch.setattr(repository, "MAX_BOARDS", 1)
    boards = repository.BoardRepository(Database(None))
    keep("named", is_prunable=False)
    for name in "abac":
        keep(name)
    assert {listing.name for listing in boards.listings("ann")} == {"named", "a", "c"}
    assert boards.unused_code("ann")
    keep("board", False, False)
    with pytest.raises(RefusedError, match="limit of 1 boards"):
        keep("another", False, False)


def test_many_tries_at_one_task_do_not_push_out_an_older_drawing(monkeypatch):
    monkeypatch.setattr(repository, "MOST_PRUNABLE_COPIES", 3)
    boards = repository.BoardRepository(Database(None))
    for at, name in enumerate(["Drawing", *["Try"] * 5]):
        boards.keep(Copy(Contents(name, b"", "", b"", b"", {}), str(at), True, True), "ann", "")
    assert sorted(listing.fingerprint for listing in boards.listings("ann")) == ["0", "4", "5"]


def test_at_the_limit_a_named_board_is_replaced_only_by_choice_and_deleting_for_good_leaves_nothing(tmp_path):
    def rows():
        with closing(sqlite3.connect(tmp_path / "boards.sqlite3")) as connection:
            tables = "rooms", "edits", "classes"
            return [connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables]

    with App(data=tmp_path) as server, Classroom(server) as classroom:
        code, page = classroom.code, classroom.host
        page.ask("describe", part="name", text="Mine")
        listed(server, code)
        with closing(Database(tmp_path / "boards.sqlite3")) as database:
            database._run("PRAGMA synchronous = OFF")
            for number in range(repository.MAX_BOARDS - 1):
                database.put(str(number), database.listing(code).owner, Contents("", b"", "", b"", b"", {}))
        status, refusal = post(server, code, f"/api/rooms/{code}/open/block")
        assert (status, "limit of 500" in refusal["error"], settle(page)["population"]) == (409, True, "36")
        assert post(server, code, f"/api/rooms/{code}/open/block?anyway")[1]["kept"] is None

        classroom.join()
        page.ask("step")
        page.ask("paint", **dot(9))
        assert post(server, code, f"/api/boards/{code}/erase")[0] == 400
        assert post(server, code, f"/api/boards/{code}", '{"deleted": true}')[0] == 409
        post(server, code, f"/api/boards/{code}?anyway", '{"deleted": true}')
        assert server.request(f"/api/boards/{code}/erase", "").status == 404
        server.request(f"/r/{code}/restore", "", Cookie="")
        assert rows() == [500, 1, 1]
        post(server, code, f"/api/boards/{code}/erase")
        assert rows() == [499, 0, 0]


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_on_a_full_disk_a_handout_goes_ahead_says_so_and_stores_the_copy_later():
    with Server() as server, Classroom(server) as classroom:
        ann, process = classroom.join(), psutil.Process(server.process.pid)
        classroom.arrange(ann, own_boards=True)
        ann.ask("paint", **PAIR)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))
        classroom.arrange(kind="handout")
        ann.until(lambda: "No copy" in (ann.frames[-1]["notice"] or "") and ann.frames[-1]["unsaved"])
        classroom.host.until(lambda: any("warning" in reply for reply in classroom.host.replies))
        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
        ann.until(lambda: not ann.frames[-1]["unsaved"])
        assert [board["is_automatic"] for board in listed(server, classroom.code, ann.cookie)] == [True]
