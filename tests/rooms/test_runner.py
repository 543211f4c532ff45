from itertools import pairwise

import pytest

from lifeboard.board import Board
from lifeboard.life.memory import MB, Budget
from lifeboard.life.plane.engine import Plane
from lifeboard.life.quota import Quota
from lifeboard.rooms.commands import parse_command
from lifeboard.rooms.frames.scheduler import WINDOW
from lifeboard.rooms.game.pace import Pace
from lifeboard.rooms.protocol.messages import Reply
from lifeboard.rooms.runner import IDLE_SECONDS, Acknowledged, Joined, Left
from tests.support.english import english
from tests.support.fake_room import PLANE, TORUS, FakeRoom
from tests.support.oracle import GLIDER, drawn, live, moved, oracle, soup


def test_a_newcomer_is_sent_the_board_and_later_frames_leave_out_what_it_knows():
    room = FakeRoom("#N Glider\n" + PLANE)
    assert (room.last["cells"], room.last["about"]["name"], room.last["playing"]) == (drawn(GLIDER), "Glider", False)
    room.ask("step")
    assert room.last["cells"] == oracle(drawn(GLIDER))
    assert "about" not in room.last


@pytest.mark.parametrize("speed", [0.5, 10, 60])
def test_up_to_sixty_a_second_every_generation_is_sent(speed):
    room = FakeRoom()
    room.ask("speed", speed=speed)
    room.ask("play")
    room.wait(4.001)
    assert room.generations() == list(range(int(4 * speed) + 2))


@pytest.mark.parametrize("board", [TORUS, PLANE])
@pytest.mark.parametrize("speed", [120, 1000, 16_000])
def test_above_that_frames_skip_and_the_speed_holds(board, speed):
    room = FakeRoom(board)
    room.ask("speed", speed=speed)
    room.ask("play")
    room.wait(2)
    assert room.board.generation == pytest.approx(2 * speed, rel=0.02)
    assert len(room.frames["ann"]) < 2 * 66


def test_at_full_speed_the_stride_grows_while_frames_flow():
    room = FakeRoom(PLANE)
    room.ask("speed", speed=None)
    room.ask("play")
    room.wait(10)
    strides = [later - earlier for earlier, later in pairwise(room.generations())]
    assert strides == sorted(strides)
    assert (strides[-1] > 2**24, len(strides) > 600) == (True, True)


def test_at_full_speed_a_slow_stride_shrinks():
    pace = Pace(None, 0)
    for tick in range(1280):
        pace.due(tick / 64)
        pace.remaining = 0
    assert pace.stride > 2**40
    for tick in range(300):
        pace.due(20 + tick / 100)
    assert pace.remaining == pace.stride == 1


def test_a_change_of_speed_takes_effect_at_once():
    room = FakeRoom()
    room.ask("speed", speed=0.5)
    room.ask("play")
    room.ask("speed", speed=10)
    room.wait(0.35)
    assert room.board.generation == 4


def test_a_stalled_page_is_sent_nothing_more_and_then_only_the_newest():
    room = FakeRoom(pages=("ann", "bob"))
    room.stalled = {"bob"}
    room.ask("play")
    room.wait(5.01)
    room.ask("pause")
    assert (room.generations("ann"), len(room.frames["bob"])) == (list(range(52)), WINDOW)
    assert room.turn.wants_acks
    room.stalled = set()
    room.take()
    assert [frame["generation"] for frame in room.frames["bob"][WINDOW:]] == ["51"]


def test_pages_with_much_the_same_view_share_one_frame():
    room = FakeRoom(PLANE, ("ann", "bob"))
    room.ask("watch", "ann", view={"x": "-9", "y": "-9", "width": 50, "height": 50})
    room.ask("watch", "bob", view={"x": "-12", "y": "-7", "width": 55, "height": 48})
    room.ask("step")
    (_, first), (_, second) = room.turn.frames
    assert first is second


@pytest.mark.parametrize("how", ["left", "hidden", "stalled"])
def test_a_room_that_no_one_watches_sleeps_and_does_not_catch_up(how):
    room = FakeRoom()
    room.ask("play")
    room.stalled = {"ann"}
    if how == "left":
        room.take(("ann", Left()))
    elif how == "hidden":
        room.ask("watch", view=None)
    room.wait(2 * IDLE_SECONDS)
    asleep_at = room.board.generation
    assert (room.turn.wake_at, asleep_at <= WINDOW + 1) == (None, True)
    room.frames["bob"] = []
    room.take(("bob", Joined()))
    room.wait(0.05)
    assert room.board.generation == asleep_at + 1


def test_an_idle_plane_gives_its_memory_back():
    budget = Budget()
    room = FakeRoom(Board(Plane(Quota(budget=budget))))
    room.board.paint(sorted(soup(1, 400, 400)))
    room.ask("goto", generation="2000")
    room.wait(1)
    claim = room.board.engine._pool._claim
    assert claim.size > 2 * MB
    room.wait(2 * IDLE_SECONDS)
    assert claim.size < 2 * MB


@pytest.mark.parametrize("board", [TORUS, PLANE])
def test_reset_returns_to_where_play_began(board):
    room, block = FakeRoom(board), [[0, 0], [0, 1], [1, 0], [1, 1]]
    room.ask("paint", x="12", y="3", cells=block, alive=True)
    start = live(room.board)
    for command in ("play", "pause", "step", "play"):
        room.ask(command)
    room.ask("paint", x="12", y="15", cells=block, alive=True)
    room.ask("rule", rule="Seeds")
    room.ask("reset")
    assert (live(room.board), room.last["generation"], room.last["playing"]) == (start, "0", False)
    assert room.last["rule"] == "B2/S"


def test_reset_restores_the_start_s_size_rather_than_cut_it():
    room = FakeRoom()
    room.ask("step")
    room.ask("reshape", edges="dead", size=[2, 2], cut=True)
    room.ask("reset")
    assert (live(room.board), room.board.size) == (drawn(GLIDER), (20, 20))


def test_random_and_clear():
    room = FakeRoom("x = 1, y = 1, rule = B36/S23:T300,300\no!")
    room.ask("step")
    room.ask("random", density=0.2)
    assert (room.board.generation, room.board.population) == (0, pytest.approx(18_000, rel=0.03))
    room.ask("clear")
    assert (room.board.population, room.board.size, room.last["rule"]) == (0, (300, 300), "B36/S23")
    room.ask("reshape", edges="infinite")
    room.ask("random", density=1, area={"x": str(2**60), "y": "-2", "width": 3, "height": 2})
    assert live(room.board) == drawn("### / ###", (2**60, -2))


def test_cells_are_cut_off_only_once_that_has_been_agreed():
    room = FakeRoom(PLANE + "\n")
    room.ask("paint", x="500", y="0", cells=[[0, 0]], alive=True)
    reply = room.ask("reshape", edges="wrap", size=[500, 9])
    assert (reply["would_lose"], reply["error"], room.board.edges) == (
        True,
        "1 live cell would be cut off.",
        "infinite",
    )
    room.ask("paint", x="501", y="0", cells=[[0, 0], [1, 0]], alive=True)
    assert room.ask("reshape", edges="wrap", size=[500, 9], cut="1")["error"] == "3 live cells would be cut off."
    room.ask("reshape", edges="wrap", size=[500, 9], cut="3")
    assert (room.board.population, room.board.size) == (5, (500, 9))


def test_going_to_a_generation_past_what_a_float_can_count():
    room, target = FakeRoom(PLANE), 2**60 + 4
    room.ask("goto", generation=str(target))
    room.wait(1)
    assert (room.last["generation"], room.last["seek"]) == (str(target), None)
    assert room.last["cells"] == moved(drawn(GLIDER), target // 4, target // 4)


@pytest.mark.parametrize("board", [TORUS, "x = 3, y = 3, rule = Seeds\nbo$2bo$3o!"])
def test_a_long_seek_shows_progress_and_pause_cancels_it(board):
    room = FakeRoom(board)
    room.ask("goto", generation="10^15")
    room.wait(3, turn_takes=0.05)
    assert room.last["seek"] == ["0", room.last["generation"], str(10**15)]
    assert len(room.generations()) > 1
    room.ask("pause")
    reached = room.board.generation
    room.wait(1)
    assert (room.last["seek"], room.board.generation) == (None, reached)


def test_a_pattern_that_outgrows_its_memory_pauses_and_says_so():
    room = FakeRoom(Board(Plane(Quota(budget=Budget(MB // 4)))))
    room.board.paint(sorted(soup(1, 9, 9)))
    room.ask("rule", rule="Seeds")
    room.ask("speed", speed=None)
    room.ask("play")
    room.wait(60)
    assert not room.last["playing"]
    assert room.last["notice"].startswith(f"Paused at generation {room.board.generation:,}. This pattern needs more")
    assert int(room.last["population"]) > 1000


def test_a_far_view_is_sent_as_shades_and_costs_only_its_pixels():
    room = FakeRoom(PLANE)
    room.ask("paint", x=str(2**50), y="1", cells=[[0, 0]], alive=True)
    room.ask("watch", view={"x": str(-(2**48)), "y": str(-(2**48)), "width": 800, "height": 600}, log2_scale=42)
    assert room.last["cells"] == {(0, 1 - 2**42), (0, 1), (2**50, 1)}
    assert room.last["pixels"].size < 900 * 700


def test_an_ack_that_overtakes_its_page_s_joining_is_refused_like_any_early_one():
    room = FakeRoom()
    room.take(("bob", Acknowledged(1)))
    assert english(room.turn.replies) == [("bob", Reply(None, error="Bad ack: only 0 frames have been sent."))]


def test_only_a_little_work_on_a_small_board_is_light():
    def is_light(room, kind="paint", count=1, **fields):
        fields = fields or ({"x": "0", "y": "0", "cells": [[0, 0]], "alive": True} if kind == "paint" else {})
        return room.runner.is_light([("ann", parse_command({"type": kind, **fields}))] * count)

    room = FakeRoom()
    assert is_light(room)
    assert not is_light(room, count=9)
    assert not is_light(room, x="0", y="0", cells=[[0, 0]] * 257, alive=True)
    assert not is_light(room, "goto", generation="10^9")
    assert not is_light(FakeRoom(PLANE))
    assert not is_light(FakeRoom("x = 1, y = 1, rule = B3/S23:T20,257\no!"))
    room.ask("play")
    for speed, expected in (60, True), (1000, False), (None, False):
        room.ask("speed", speed=speed)
        assert is_light(room) == expected
    room.ask("goto", generation="10^9")
    assert not is_light(room)
