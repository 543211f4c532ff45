"""One room's faults and load must not reach another. Steps are made to fail by breaking a server as it starts."""

import gc
import os
import time
from weakref import WeakSet

import gevent
import pytest

from lifeboard import Board, loads
from lifeboard.rooms.commands.base import Clear, Play, Speed, Step, Tour
from lifeboard.rooms.game.initial_boards import new_game, usual_opening
from lifeboard.rooms.game.strokes import HOST
from lifeboard.store.database import Database
from lifeboard.web.access.identity import Caller
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions.game_loop import GameLoop
from lifeboard.web.sessions.registry import Registry
from tests.support.oracle import live
from tests.support.waiting import eventually
from tests.support.wire import Client, Server

# A board that is given one of these rules raises that error once, when it first leaves generation 4.
SABOTAGE = """
from lifeboard.board import Board

ERRORS, advance_slice, spared = {"B38/S23": ZeroDivisionError, "B3/S238": MemoryError}, Board.advance_slice, set()

def failing(board, generations):
    if (error := ERRORS.get(str(board.rule))) and board.generation == 4 and board.name not in spared:
        spared.add(board.name)
        raise error
    return advance_slice(board, 1)

Board.advance_slice = failing
"""
RULES = {"ZeroDivisionError": "B38/S23", "MemoryError": "B3/S238"}
GLIDER = "bo$2bo$3o!"


def glider_at(generation):
    board = loads(GLIDER)
    board.advance(generation)
    return live(board)


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sabotage")
    (folder / "sitecustomize.py").write_text(SABOTAGE)
    path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
    with Server("--no-browser", env=os.environ | {"PYTHONPATH": path}) as server:
        yield server


def glider_room(server, rule):
    code = server.new_room()
    assert server.request(f"/api/rooms/{code}/open", f"#N {code}\nx = 3, y = 3, rule = {rule}\n{GLIDER}").status == 200
    return code


def take_errors(server):
    server.errors.seek(0)
    errors = server.errors.read().decode()
    server.errors.seek(0)
    server.errors.truncate()
    return errors


@pytest.mark.parametrize("error", RULES)
@pytest.mark.parametrize("command", [{"type": "play"}, {"type": "goto", "generation": "9"}], ids=["play", "goto"])
def test_a_fault_in_a_step_stops_only_that_room_and_its_host_carries_on(broken, error, command):
    code = glider_room(broken, RULES[error])
    with Client(broken, glider_room(broken, "B3/S23")) as neighbour:
        neighbour.ask("play")
        with Client(broken, code) as host:
            host.ask("speed", speed=60)
            host.emit("command", command)
            host.until(lambda: host.replies[-1].get("rejoin"))
            assert "fault" in host.replies[-1]["error"]
        errors = take_errors(broken)
        assert (errors.count("Traceback"), errors.split()[-1]) == (1, error)

        since = int(neighbour.ask("speed", speed=60)["generation"])
        neighbour.until(lambda: int(neighbour.frames[-1]["generation"]) > since + 4)
        assert all(frame["playing"] and not frame["notice"] for frame in neighbour.frames[1:])
        assert not any("error" in reply for reply in neighbour.replies)

    with Client(broken, code) as host:
        seen = host.frames[0]
        assert (seen["generation"], seen["playing"], seen["seek"]) == ("4", False, None)
        assert "fault" in seen["notice"]
        assert seen["cells"] == glider_at(4) != set()
        assert host.ask("play")["notice"] is None
        host.until(lambda: int(host.frames[-1]["generation"]) > 4)
        assert host.frames[-1]["cells"] == glider_at(int(host.frames[-1]["generation"]))
        assert host.ask("reset")["cells"] == glider_at(0)


def test_an_edit_in_the_same_turn_as_a_fault_is_saved(monkeypatch):
    registry = Registry(None, WorkScheduler(), repository := BoardRepository(Database(None)))
    desk = registry.find(registry.home("a" * 32), Caller("a" * 32)).shared
    monkeypatch.setattr(Board, "advance_slice", lambda *_: 1 / 0)
    desk.loop.send("", Clear())
    desk.loop.send("", Step())
    while not desk.loop.call(lambda game: game.notice):
        pass
    desk.autosaver.save()
    assert repository.listing(desk.code)


def test_a_closed_room_gives_its_memory_back_without_the_collector():
    registry = Registry(None, WorkScheduler(), BoardRepository(Database(None)))
    desk = registry.find(registry.home("a" * 32), Caller("a" * 32)).shared
    desk.loop.send("", Tour(stop=0))
    while not desk.loop.call(lambda game: game.home):
        pass
    engines = desk.loop.call(lambda game: WeakSet([game.board.engine, game.kept.board.engine]))
    gc.disable()
    try:
        registry.evict(desk.code)
        eventually(lambda: gevent.sleep(0.01) or not engines)
    finally:
        gc.enable()


def test_a_class_of_scouts_does_not_crowd_out_other_analysis(monkeypatch):
    crew, turns = WorkScheduler(), []
    monkeypatch.setattr("lifeboard.web.runtime.scheduler.ANALYSIS_SECONDS", 60)

    def noting(name):
        yield turns.append(name)

    scouts = [gevent.spawn(crew.scout_a_little, noting("scout")) for _ in range(30)]
    gevent.joinall([*scouts, gevent.spawn(crew.analyse, noting("census"))], raise_error=True)
    assert turns.index("census") <= 2


def test_a_host_s_small_board_plays_on_while_every_thread_is_taken_and_the_loop_has_a_queue():
    def acknowledge(event, frame):
        frames.append(frame)
        board.acknowledge("ann", len(frames))

    crew, frames = WorkScheduler(), []
    board = GameLoop(lambda: lambda: new_game(usual_opening()), crew)
    board.join("ann", HOST, acknowledge)
    board.send("ann", Speed(speed=60))
    board.send("ann", Play())
    eventually(lambda: gevent.sleep(0.01) or len(frames) > 2)
    crew._turns, before = None, len(frames)
    gevent.joinall([gevent.spawn(time.sleep, 0.0003) for _ in range(3000)])
    board.close()
    # Behind that queue it would have had a turn or two. gevent looks at its timers after 300 callbacks at most.
    assert len(frames) - before > 5
