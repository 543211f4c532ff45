"""One room's faults and load must not reach another. Steps are made to fail by breaking a server as it starts."""

import gc
from weakref import WeakSet

import gevent
import pytest
from gevent.event import Event

from lifeboard import Board, loads
from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.life.quota import Quota
from lifeboard.rooms.classroom.activities import Level
from lifeboard.rooms.commands.editing import Clear
from lifeboard.rooms.commands.playback import Play, Speed, StepForward
from lifeboard.rooms.game.strokes import HOST
from lifeboard.rooms.teaching.records import RunState
from lifeboard.store.codes import code_for
from lifeboard.store.database import Database
from lifeboard.web.access.identity import Caller
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.saving.autosave import Autosaver
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions import game_loop
from lifeboard.web.sessions.registry import Registry
from tests.support.oracle import live
from tests.support.waiting import eventually
from tests.support.wire import PATIENCE, Client, Server, decoded, running_first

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
    with Server(**running_first(tmp_path_factory.mktemp("sabotage"), SABOTAGE)) as server:
        yield server


def glider_room(server, rule):
    code = server.new_room()
    assert server.request(f"/api/rooms/{code}/open", f"#N {code}\nx = 3, y = 3, rule = {rule}\n{GLIDER}").status == 200
    return code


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
        errors = broken.take_errors()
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
    board = registry.find(registry.home(Caller("a" * 32)), Caller("a" * 32)).shared
    monkeypatch.setattr(Board, "advance_slice", lambda *_: 1 / 0)
    board.loop.queue("", Clear())
    board.loop.queue("", StepForward())
    while not board.loop.read(lambda live: live.game.notice):
        pass
    board.autosaver.save()
    assert repository.listing(board.code)


def test_a_closed_room_gives_its_memory_back_without_the_collector():
    registry = Registry(None, WorkScheduler(), BoardRepository(Database(None)))
    room = registry.find(registry.home(Caller("a" * 32)), Caller("a" * 32))
    room.activities.start(room.store.new(built_in_lessons()["tour"], RunState(0)), Level.LESSON, 0)
    boards = (board := room.shared), room.board_at(room.board_of(None))
    engines = WeakSet(one.loop.read(lambda live: live.game.board.engine) for one in boards)
    assert len(engines) == 2
    gc.disable()
    try:
        with pytest.raises(ZeroDivisionError):
            board.loop.read(lambda live: 1 / 0)
        registry.unload(board.code)
        del room, board, boards
        eventually(lambda: gevent.sleep(0.01) or not engines)
    finally:
        gc.enable()


def test_a_class_s_background_analysis_does_not_crowd_out_other_analysis(monkeypatch):
    scheduler, turns = WorkScheduler(), []
    monkeypatch.setattr("lifeboard.web.runtime.scheduler.ANALYSIS_SECONDS", 60)

    def noting(name):
        yield turns.append(name)

    searches = [gevent.spawn(scheduler.analyse_in_background, noting("search")) for _ in range(30)]
    gevent.joinall([*searches, gevent.spawn(scheduler.analyse, noting("census"), Quota())], raise_error=True)
    assert turns.index("census") <= 2


def test_a_host_s_small_board_plays_with_no_thread_and_never_joins_the_event_loop_s_queue(monkeypatch):
    """On a busy server, either would make it wait behind other rooms. Its only wait must be the timer of its pace."""

    def acknowledge(frame):
        frames.append(frame)
        loop.acknowledge("ann", len(frames))
        if len(frames) == 3:
            scheduler._turns = None
            monkeypatch.setattr(game_loop, "gevent", None)
        if len(frames) == 10:
            done.set()

    scheduler, frames, done = WorkScheduler(), [], Event()
    loop = (
        Registry(None, scheduler, BoardRepository(Database(None)))
        .find(code_for("a" * 32), Caller("a" * 32))
        .shared.loop
    )
    loop.on_change = lambda turn: None
    loop.join("ann", HOST, acknowledge)
    loop.queue("ann", Speed(speed=60))
    loop.queue("ann", Play())
    assert done.wait(PATIENCE)
    loop.close()
    assert [decoded(frame)["generation"] for frame in frames[:10]] == [str(number) for number in range(1, 11)]


def test_callers_that_wait_for_one_save_share_the_next_and_none_returns_before_its_change_is_stored():
    changes, stored = [], []

    def write():
        captured = list(changes)
        gevent.sleep(0)
        saver.note_change()  # In a busy class, something has always changed meanwhile.
        stored.append(captured)

    def change(number):
        changes.append(number)
        saver.note_change()
        saver.save()
        assert number in stored[-1]

    saver = Autosaver(write)
    gevent.joinall([gevent.spawn(change, number) for number in range(5)], raise_error=True)
    saver.close()
    assert stored == [[0], [0, 1, 2, 3, 4]]
