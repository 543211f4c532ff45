import json

import pytest
import websocket

from lifeboard import loads
from lifeboard.rooms.game.strokes import MAX_STROKE_CELLS
from lifeboard.web.sockets.limiter import MAX_MESSAGE_BYTES
from tests.support.oracle import live, oracle
from tests.support.waiting import eventually
from tests.support.wire import Client

GUN = {"x": "0", "y": "0", "width": "60", "height": "20"}
STROKE = {"type": "paint", "x": "0", "y": "0", "cells": [[0, 0]], "alive": True}


def test_pages_in_a_room_get_every_generation_despite_a_stalled_one(server):
    room = server.new_room()
    with Client(server, room) as ann, Client(server, room), Client(server, server.new_room()) as elsewhere:
        start = ann.ask("speed", speed=60)
        assert (start["size"], start["edges"], start["population"]) == ([96, 54], "dead", "36")
        ann.ask("play")
        ann.until(lambda: int(ann.frames[-1]["generation"]) >= 60)
        by_generation = {int(frame["generation"]): frame["cells"] for frame in ann.frames}
        assert list(by_generation)[:61] == list(range(61))
        assert by_generation[60] == oracle(start["cells"], 60)
        assert elsewhere.ask("pause")["generation"] == "0"


def test_one_page_s_commands_keep_their_order(server):
    with Client(server, server.new_room()) as page:
        page.ask("clear")
        for index in range(200):
            page.emit("command", STROKE | {"x": str(index // 4), "alive": index % 4 != 2 and index < 196})
        assert page.ask("pause")["cells"] == {(x, 0) for x in range(49)}


@pytest.mark.parametrize(
    "event",
    [
        ["command"],
        ["command", "play"],
        ["command", {"type": "play"}, 2],
        ["command", {"type": "explode"}],
        ["command", {"type": "play", "extra": 1}],
        ["command", {"type": "play", "id": "one"}],
        ["command", {"type": "speed", "speed": 0}],
        ["command", {"type": "speed", "speed": float("nan")}],
        ["command", {"type": "speed", "speed": True}],
        ["command", {"type": "random", "density": 1.1}],
        ["command", {"type": "rule", "rule": "B0/S/3"}],
        ["command", {"type": "rule", "rule": "\ud800"}],
        ["command", {"type": "goto", "generation": "10^999"}],
        ["command", {"type": "reshape", "edges": "dead", "size": [10**9, 10**9]}],
        ["command", {"type": "reshape", "edges": "dead", "size": [10**40, 0]}],
        ["command", {"type": "reshape", "edges": "dead", "size": [2, 2]}],
        ["command", {"type": "watch", "view": {"x": "0", "y": "0", "width": 10**6, "height": 9}}],
        ["command", STROKE | {"cells": [[0, 0], [96, 0]]}],
        ["command", STROKE | {"cells": [[0, 0.5]]}],
        ["command", STROKE | {"cells": [[0, 0]] * 100_001}],
        ["command", STROKE | {"x": "9" * 24}],
        ["command", STROKE | {"x": 0}],
        ["command", STROKE | {"serial": ["\ud800", 0]}],
        ["command", {"type": "undo"}],
        ["command", {"type": "back"}],
        ["command", {"type": "fill", "selection": GUN | {"width": "0"}, "density": 0}],
        ["command", {"type": "move", "selection": GUN, "x": "90", "y": "0"}],
        ["command", {"type": "move", "selection": GUN | {"x": "9" * 24}, "x": "0", "y": "0"}],
        ["command", {"type": "move", "selection": GUN, "x": "0", "y": "0", "turn": "over"}],
        ["ack", 10**6],
        ["ack", "1"],
        ["frame", {}],
        ["connect", {"QUERY_STRING": "room=zzzzzzzz"}],
        ["command", {"type": "pen", "guest": 5}],
        ["command", {"type": "show", "guest": 0}],
        ["command", {"type": "takeback", "guest": 1}],
        ["command", {"type": "appoint", "guest": 1, "standing": "king"}],
    ],
    ids=lambda event: ascii(event)[:70],
)
def test_a_bad_message_gets_an_error_and_changes_nothing(server, event):
    with Client(server, room := server.new_room()) as page:
        page.emit(*event)
        page.emit("command", {"type": "watch", "view": None})
        page.until(lambda: page.replies)
        assert page.replies[0]["error"]
        page.emit("command", {"type": "watch", "view": None, "id": 7})
        page.until(lambda: page.replies[-1]["id"] == 7)
        assert page.replies[-1]["revision"] == page.frames[0]["revision"]
        assert live(loads(server.request(f"/api/rooms/{room}/export/rle").body)) == page.frames[0]["cells"]


def test_an_oversized_message_is_cut_off_before_it_is_all_received(server):
    with Client(server, server.new_room()) as page:
        unfinished = websocket.ABNF.create_frame("4" * (MAX_MESSAGE_BYTES + 1), websocket.ABNF.OPCODE_TEXT, fin=0)
        page.socket.send_frame(unfinished)
        while (frame := page.socket.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
            pass
        assert int.from_bytes(frame.data[:2]) == websocket.STATUS_MESSAGE_TOO_BIG
        assert page.socket.sock.recv(1) == b""


def test_the_longest_stroke_fits_in_a_message():
    stroke = STROKE | {"cells": [[1 - 2**31, 1 - 2**31]] * MAX_STROKE_CELLS}
    assert len(json.dumps(stroke)) < MAX_MESSAGE_BYTES


def test_an_unknown_room_is_refused(server):
    with Client(server, "zzzzzzzz") as page:
        assert "not on the server" in page.refusal


def test_long_polling_works_too(server):
    path = f"/socket.io/?EIO=4&transport=polling&room={server.new_room()}"
    path += "&sid=" + json.loads(server.request(path).body[1:])["sid"]
    server.request(path, "40")
    assert any(b'["frame"' in server.request(path).body for _ in range(3))


def test_a_heavy_room_does_not_hold_up_another_and_pauses_when_told(server):
    with Client(server, server.new_room()) as heavy, Client(server, server.new_room()) as light:
        heavy.ask("reshape", edges="infinite")
        heavy.ask("watch", view={"x": "0", "y": "0", "width": 9, "height": 9})
        heavy.ask("rule", rule="Seeds")
        heavy.ask("goto", generation="10^9")
        light.ask("play")
        light.until(lambda: int(light.frames[-1]["generation"]) >= 5)
        assert heavy.ask("speed", speed=1)["seek"]
        assert not heavy.ask("pause")["seek"]


def test_a_playing_room_stands_still_while_it_has_no_pages(server):
    room = server.new_room()

    def generation():
        return loads(server.request(f"/api/rooms/{room}/export/rle").body).generation

    def advances_while_another_room_plays():
        before = generation()
        with Client(server, server.new_room()) as other:
            other.ask("speed", speed=60)
            other.ask("play")
            other.until(lambda: int(other.frames[-1]["generation"]) >= 30)
        return generation() > before

    with Client(server, room) as page:
        page.ask("reshape", edges="wrap", size=[999, 999])
        page.ask("speed", speed=None)
        page.ask("play")
        eventually(lambda: generation() > 0)
    eventually(lambda: not advances_while_another_room_plays())
    assert not advances_while_another_room_plays()
    with Client(server, room) as page:  # It was never paused, so it plays on.
        page.until(lambda: int(page.frames[-1]["generation"]) > int(page.frames[0]["generation"]))


def test_frames_that_overflow_a_socket_arrive_whole_and_in_order_among_replies(server):
    with Client(server, server.new_room()) as page, Client(server, server.new_room()) as other:
        page.ask("reshape", edges="wrap", size=[4000, 4000])
        page.ask("watch", view={"x": "0", "y": "0", "width": 4000, "height": 4000})
        page.ask("random", density=0.5)
        before = len(page.frames)
        for number in range(4):  # Nothing is read meanwhile, and each frame has over a megabyte.
            page.emit("command", {"type": "step", "id": 100 + number})
            other.ask("clear")
        page.until(lambda: page.frames[-1]["generation"] == "4" and page.replies and page.replies[-1]["id"] == 103)
        for frame in page.frames[before:]:
            assert frame["pixels"].sum() == int(frame["population"])
        assert [reply["id"] for reply in page.replies[-4:]] == [100, 101, 102, 103]
