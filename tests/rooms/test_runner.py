from itertools import pairwise

import pytest

from lifeboard.board import Board
from lifeboard.life.memory import MB, Budget
from lifeboard.life.plane.engine import Plane
from lifeboard.rooms.commands.base import parse_command
from lifeboard.rooms.frames.scheduler import WINDOW
from lifeboard.rooms.game.pace import Pace
from lifeboard.rooms.runner import IDLE_SECONDS, Acknowledged, Joined, Left
from tests.support.fake_room import PLANE, TORUS, Table
from tests.support.oracle import GLIDER, drawn, live, moved, oracle, soup


def test_a_newcomer_is_sent_the_board_and_later_frames_leave_out_what_it_knows():
    table = Table("#N Glider\n" + PLANE)
    assert (table.last["cells"], table.last["about"]["name"], table.last["playing"]) == (drawn(GLIDER), "Glider", False)
    table.ask("step")
    assert table.last["cells"] == oracle(drawn(GLIDER))
    assert "about" not in table.last


@pytest.mark.parametrize("speed", [0.5, 10, 60])
def test_up_to_sixty_a_second_every_generation_is_sent(speed):
    table = Table()
    table.ask("speed", speed=speed)
    table.ask("play")
    table.wait(4.001)
    assert table.generations() == list(range(int(4 * speed) + 2))


@pytest.mark.parametrize("board", [TORUS, PLANE])
@pytest.mark.parametrize("speed", [120, 1000, 16_000])
def test_above_that_frames_skip_and_the_speed_holds(board, speed):
    table = Table(board)
    table.ask("speed", speed=speed)
    table.ask("play")
    table.wait(2)
    assert table.board.generation == pytest.approx(2 * speed, rel=0.02)
    assert len(table.frames["ann"]) < 2 * 66


def test_at_full_speed_the_stride_grows_while_frames_flow():
    table = Table(PLANE)
    table.ask("speed", speed=None)
    table.ask("play")
    table.wait(10)
    strides = [later - earlier for earlier, later in pairwise(table.generations())]
    assert strides == sorted(strides)
    assert (strides[-1] > 2**24, len(strides) > 600) == (True, True)


def test_at_full_speed_a_dragging_stride_shrinks():
    pace = Pace(None, 0)
    for tick in range(1280):
        pace.due(tick / 64)
        pace.owed = 0
    assert pace.stride > 2**40
    for tick in range(300):
        pace.due(20 + tick / 100)
    assert pace.owed == pace.stride == 1


def test_a_change_of_speed_takes_effect_at_once():
    table = Table()
    table.ask("speed", speed=0.5)
    table.ask("play")
    table.ask("speed", speed=10)
    table.wait(0.35)
    assert table.board.generation == 4


def test_a_stalled_page_is_sent_nothing_more_and_then_only_the_newest():
    table = Table(pages=("ann", "bob"))
    table.stalled = {"bob"}
    table.ask("play")
    table.wait(5.01)
    table.ask("pause")
    assert (table.generations("ann"), len(table.frames["bob"])) == (list(range(52)), WINDOW)
    assert table.turn.wants_acks
    table.stalled = set()
    table.take()
    assert [frame["generation"] for frame in table.frames["bob"][WINDOW:]] == ["51"]


def test_pages_with_much_the_same_view_share_one_frame():
    table = Table(PLANE, ("ann", "bob"))
    table.ask("watch", "ann", view={"x": "-9", "y": "-9", "width": 50, "height": 50})
    table.ask("watch", "bob", view={"x": "-12", "y": "-7", "width": 55, "height": 48})
    table.ask("step")
    (_, first), (_, second) = table.turn.frames
    assert first is second


@pytest.mark.parametrize("how", ["left", "hidden", "stalled"])
def test_a_room_that_no_one_watches_sleeps_and_does_not_catch_up(how):
    table = Table()
    table.ask("play")
    table.stalled = {"ann"}
    if how == "left":
        table.take(("ann", Left()))
    elif how == "hidden":
        table.ask("watch", view=None)
    table.wait(2 * IDLE_SECONDS)
    asleep_at = table.board.generation
    assert (table.turn.wake_at, asleep_at <= WINDOW + 1) == (None, True)
    table.frames["bob"] = []
    table.take(("bob", Joined()))
    table.wait(0.05)
    assert table.board.generation == asleep_at + 1


def test_an_idle_plane_gives_its_memory_back():
    budget = Budget()
    table = Table(Board(Plane(budget)))
    table.board.paint(sorted(soup(1, 400, 400)))
    table.ask("goto", generation="2000")
    table.wait(1)
    claim = table.board.engine._pool._claim
    assert claim.size > 2 * MB
    table.wait(2 * IDLE_SECONDS)
    assert claim.size < 2 * MB


@pytest.mark.parametrize("board", [TORUS, PLANE])
def test_reset_returns_to_where_play_began(board):
    table, block = Table(board), [[0, 0], [0, 1], [1, 0], [1, 1]]
    table.ask("paint", x="12", y="3", cells=block, alive=True)
    start = live(table.board)
    for command in ("play", "pause", "step", "play"):
        table.ask(command)
    table.ask("paint", x="12", y="15", cells=block, alive=True)
    table.ask("rule", rule="Seeds")
    table.ask("reset")
    assert (live(table.board), table.last["generation"], table.last["playing"]) == (start, "0", False)
    assert table.last["rule"] == "B2/S"


def test_reset_restores_the_start_s_size_rather_than_cut_it():
    table = Table()
    table.ask("step")
    table.ask("reshape", edges="dead", size=[2, 2], cut=True)
    table.ask("reset")
    assert (live(table.board), table.board.size) == (drawn(GLIDER), (20, 20))


def test_random_and_clear():
    table = Table("x = 1, y = 1, rule = B36/S23:T300,300\no!")
    table.ask("step")
    table.ask("random", density=0.2)
    assert (table.board.generation, table.board.population) == (0, pytest.approx(18_000, rel=0.03))
    table.ask("clear")
    assert (table.board.population, table.board.size, table.last["rule"]) == (0, (300, 300), "B36/S23")
    table.ask("reshape", edges="infinite")
    table.ask("random", density=1, area={"x": str(2**60), "y": "-2", "width": 3, "height": 2})
    assert live(table.board) == drawn("### / ###", (2**60, -2))


def test_cells_are_cut_off_only_once_that_has_been_agreed():
    table = Table(PLANE + "\n")
    table.ask("paint", x="500", y="0", cells=[[0, 0]], alive=True)
    reply = table.ask("reshape", edges="wrap", size=[500, 9])
    assert (reply["would_cut"], reply["error"], table.board.edges) == (
        True,
        "1 live cell would be cut off.",
        "infinite",
    )
    table.ask("reshape", edges="wrap", size=[500, 9], cut=True)
    assert (table.board.population, table.board.size) == (5, (500, 9))


def test_going_to_a_generation_past_what_a_float_can_count():
    table, target = Table(PLANE), 2**60 + 4
    table.ask("goto", generation=str(target))
    table.wait(1)
    assert (table.last["generation"], table.last["journey"]) == (str(target), None)
    assert table.last["cells"] == moved(drawn(GLIDER), target // 4, target // 4)


@pytest.mark.parametrize("board", [TORUS, "x = 3, y = 3, rule = Seeds\nbo$2bo$3o!"])
def test_a_long_journey_shows_progress_and_pause_cancels_it(board):
    table = Table(board)
    table.ask("goto", generation="10^15")
    table.wait(3, turn_takes=0.05)
    assert table.last["journey"] == ["0", table.last["generation"], str(10**15)]
    assert len(table.generations()) > 1
    table.ask("pause")
    reached = table.board.generation
    table.wait(1)
    assert (table.last["journey"], table.board.generation) == (None, reached)


def test_a_pattern_that_outgrows_its_memory_pauses_and_says_so():
    table = Table(Board(Plane(Budget(MB // 4))))
    table.board.paint(sorted(soup(1, 9, 9)))
    table.ask("rule", rule="Seeds")
    table.ask("speed", speed=None)
    table.ask("play")
    table.wait(60)
    assert not table.last["playing"]
    assert table.last["notice"].startswith(f"Paused at generation {table.board.generation:,}. This pattern needs more")
    assert int(table.last["population"]) > 1000


def test_a_far_view_is_sent_as_shades_and_costs_only_its_pixels():
    table = Table(PLANE)
    table.ask("paint", x=str(2**50), y="1", cells=[[0, 0]], alive=True)
    table.ask("watch", view={"x": str(-(2**48)), "y": str(-(2**48)), "width": 800, "height": 600}, log2_scale=42)
    assert table.last["cells"] == {(0, 1 - 2**42), (0, 1), (2**50, 1)}
    assert table.last["pixels"].size < 900 * 700


def test_an_ack_that_overtakes_its_page_s_joining_is_refused_like_any_early_one():
    table = Table()
    table.take(("bob", Acknowledged(1)))
    assert table.turn.replies == [
        ("bob", {"id": None, "error": "Bad ack: only 0 frames have been sent.", "would_cut": False})
    ]


def test_only_a_little_work_on_a_small_board_is_light():
    def is_light(table, kind="paint", count=1, **fields):
        fields = fields or ({"x": "0", "y": "0", "cells": [[0, 0]], "alive": True} if kind == "paint" else {})
        return table.showing.is_light([("ann", parse_command({"type": kind, **fields}))] * count)

    table = Table()
    assert is_light(table)
    assert not is_light(table, count=9)
    assert not is_light(table, x="0", y="0", cells=[[0, 0]] * 257, alive=True)
    assert not is_light(table, "goto", generation="10^9")
    assert not is_light(Table(PLANE))
    assert not is_light(Table("x = 1, y = 1, rule = B3/S23:T20,257\no!"))
    table.ask("play")
    for speed, expected in (60, True), (1000, False), (None, False):
        table.ask("speed", speed=speed)
        assert is_light(table) == expected
    table.ask("goto", generation="10^9")
    assert not is_light(table)
