import json
import random
import signal
import sys
import time

import gevent
import psutil
import pytest

from lifeboard import loads
from lifeboard.rooms.commands.playback import StepForward
from lifeboard.store import codec
from lifeboard.store.database import Database
from lifeboard.web.access.identity import Caller
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions.registry import IDLE_SECONDS, Registry
from tests.support.app import App
from tests.support.classroom import dot, on_disk
from tests.support.oracle import live
from tests.support.waiting import eventually
from tests.support.wire import Client, Server

SECRET = "a" * 32
ANN, BOB = {"Cookie": f"lifeboard={SECRET}"}, {"Cookie": "lifeboard=" + "b" * 32}


def home(server, browser=ANN):
    return server.new_room(cookie=browser["Cookie"])


def boards(server, browser=ANN):
    return {board["code"]: board["title"] for board in json.loads(server.request("/api/boards", **browser).body)}


def test_after_a_kill_the_address_has_the_running_board_and_its_start(tmp_path):
    with App(data=tmp_path) as server, Client(server, code := home(server), cookie=ANN["Cookie"]) as page:
        start = page.ask("random", density=0.3)["cells"]
        page.ask("play")
        page.until(lambda: (board := on_disk(tmp_path, code)) and board.generation > 15)
    with App(data=tmp_path) as server, Client(server, code) as page:
        seen = page.frames[0]
        assert (home(server), int(seen["generation"]) > 15, seen["playing"]) == (code, True, False)
        assert page.ask("goto", generation="0")["timeline"][1] == "0"
        assert page.ask("reset")["cells"] == start
        page.ask("goto", generation=seen["generation"])
        page.until(lambda: page.frames[-1]["generation"] == seen["generation"])
        assert page.frames[-1]["cells"] == seen["cells"]


def test_kills_in_the_midst_of_saving_leave_a_board_that_once_was(tmp_path):
    """Noise makes each save long. The kill comes while the log is being written, a little later each time."""
    log, drawn = tmp_path / "boards.sqlite3-wal", 0
    with Server(data=tmp_path) as server, Client(server, code := server.new_room()) as page:
        page.ask("reshape", edges="dead", size=[6000, 6000])
        page.ask("watch", view={"x": "0", "y": "0", "width": 64, "height": 1})
        page.ask("fill", selection={"x": "0", "y": "99", "width": "6000", "height": "5000"}, density=0.5)
        noise = int(page.frames[-1]["population"])
        eventually(lambda: (board := on_disk(tmp_path, code)) and board.population == noise)
    for delay in (0, 0.005, 0.1, None):
        with Server(data=tmp_path) as server, Client(server, code) as page:
            kept = int(page.frames[0]["population"]) - noise
            assert (kept in (drawn - 1, drawn), page.frames[0]["notice"]) == (True, None)
            if delay is None:
                break
            drawn, written_at = kept + 1, log.stat().st_mtime_ns
            page.ask("paint", **dot(kept))
            deadline = time.monotonic() + 20
            while log.stat().st_mtime_ns == written_at:
                assert time.monotonic() < deadline
            time.sleep(delay)
            server.stop()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_saves_what_is_not_yet_saved(tmp_path):
    with Server(data=tmp_path) as server, Client(server, code := server.new_room()) as page:
        cells = page.ask("paint", **dot(0))["cells"]
        server.process.send_signal(signal.SIGINT)
        server.process.wait(20)
    assert live(on_disk(tmp_path, code)) == cells


def test_a_room_is_stored_only_once_it_is_used_and_until_then_reopens_for_its_maker(tmp_path):
    with App(data=tmp_path) as server:
        looked_at, joined = home(server, ANN), home(server, BOB)
        with Client(server, looked_at, cookie=ANN["Cookie"]), Client(server, joined, cookie=ANN["Cookie"]):
            eventually(lambda: on_disk(tmp_path, joined))
        assert (boards(server, ANN), list(boards(server, BOB))) == ({}, [joined])
    with App(data=tmp_path) as server:
        assert [server.request(f"/r/{looked_at}", **browser).status for browser in (BOB, ANN)] == [404, 200]
        assert server.request(f"/r/{joined}").status == 200


def test_a_file_on_the_command_line_opens_on_a_new_board_beside_the_old(tmp_path):
    with Server(data=tmp_path) as server, Client(server, old := home(server)) as page:
        page.ask("clear")
        eventually(lambda: (board := on_disk(tmp_path, old)) and not board.population)
    (tmp_path / "row.cells").write_text("OOO")
    with Server(tmp_path / "row.cells", data=tmp_path) as server, Client(server, new := home(server)) as page:
        assert (page.frames[0]["population"], home(server)) == ("3", new)
        eventually(lambda: boards(server) == {new: "row", old: "Untitled"})


def test_an_idle_room_leaves_memory_and_comes_back():
    registry = Registry(None, WorkScheduler(), BoardRepository(Database(None)))
    room = registry.find(code := registry.home(Caller(SECRET)), Caller(SECRET))
    room.shared.loop.join("page", 0, lambda _: None)
    room.shared.loop.queue("page", StepForward())
    registry.unload_idle(later := time.monotonic() + 2 * IDLE_SECONDS)
    assert registry.in_memory(code)
    room.shared.loop.leave("page")
    eventually(lambda: gevent.sleep(0.01) or room.can_unload)
    registry.unload_idle(later + IDLE_SECONDS - 1)
    assert registry.in_memory(code)
    registry.unload_idle(later + IDLE_SECONDS + 1)
    assert not registry.in_memory(code)
    assert registry.find(code, Caller("other")).shared.loop.read(lambda live: live.game.board.generation) == 1


def test_only_its_owner_renames_copies_or_deletes_a_board(tmp_path):
    title = "<b>'); DROP TABLE rooms; --"
    with App(data=tmp_path) as server, Client(server, code := home(server)) as page:
        page.ask("step")
        for path, body in ((code, '{"deleted": true}'), (f"{code}/copy", ""), (f"{code}.png", None)):
            assert server.request(f"/api/boards/{path}", body, **BOB).status == 404
        assert server.request(f"/api/boards/{code}", '{"title": 5}', **ANN).status == 400
        server.request(f"/api/boards/{code}", json.dumps({"title": title}), **ANN)
        copy = json.loads(server.request(f"/api/boards/{code}/copy", "", **ANN).body)["code"]
        assert boards(server) == {copy: f"Copy of {title}", code: title}
        server.request(f"/api/boards/{code}", '{"deleted": true}', **ANN)
        page.until(lambda: page.replies[-1].get("rejoin"))
        assert (server.request(f"/r/{code}", **ANN).status, home(server)) == (404, copy)
        server.request(f"/api/boards/{code}", '{"deleted": false}', **ANN)
        assert loads(server.request(f"/api/rooms/{code}/export/rle").body).generation == 1


def test_opening_a_pattern_first_puts_aside_a_board_that_was_drawn_or_named(tmp_path):
    def open_block():
        return json.loads(server.request(f"/api/rooms/{code}/open/block", "", **ANN).body)["kept"]

    with App(data=tmp_path) as server, Client(server, code := home(server)) as page:
        drawing = page.ask("paint", **dot(0))["cells"]
        assert (open_block(), open_block()) == ("Drawing on Gosper glider gun", None)
        server.request(f"/api/boards/{code}", '{"title": "Lesson 1"}', **ANN)
        assert open_block() == "Lesson 1"
        codes = {title: code for code, title in boards(server).items()}
        assert (codes["Block"], len(codes)) == (code, 3)
        assert live(on_disk(tmp_path, codes["Drawing on Gosper glider gun"])) == drawing


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_starting_on_a_full_disk_still_shows_the_stored_boards(tmp_path):
    import resource

    with Server(data=tmp_path) as server, Client(server, code := home(server)) as page:
        cells = page.ask("paint", **dot(0))["cells"]
        server.process.send_signal(signal.SIGINT)
        server.process.wait(20)
    full = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, resource.RLIM_INFINITY))}
    with Server(data=tmp_path, **full) as server, Client(server, code) as page:
        assert page.frames[0]["cells"] == cells
        page.ask("step")
        page.until(lambda: page.frames[-1]["unsaved"])
        psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
        page.until(lambda: not page.frames[-1]["unsaved"])
    assert on_disk(tmp_path, code).generation == 1


def test_a_fault_while_saving_is_told_and_saving_goes_on(monkeypatch, caplog):
    registry = Registry(None, WorkScheduler(), BoardRepository(Database(None)))
    room = registry.find(registry.home(Caller(SECRET)), Caller(SECRET)).shared
    room.autosaver.note_change()
    with monkeypatch.context() as patch:
        patch.setattr(codec, "packed", lambda _: 1 / 0)
        assert "fault" in str(room.autosaver.save()) == str(room.loop.read(lambda live: live.save_problem))
    assert ("ZeroDivisionError" in caplog.text, room.autosaver.save(), room.autosaver.is_saved) == (True, None, True)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_when_the_disk_fills_the_board_says_so_works_on_and_is_saved_later(tmp_path):
    with Server(data=tmp_path) as server, Client(server, code := server.new_room()) as page:
        page.ask("reshape", edges="infinite")
        eventually(lambda: (board := on_disk(tmp_path, code)) and board.size is None)
        process = psutil.Process(server.process.pid)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))
        page.ask("step")
        page.until(lambda: page.frames[-1]["unsaved"])
        assert (page.ask("step")["generation"], on_disk(tmp_path, code).generation) == ("2", 0)
        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
        page.until(lambda: not page.frames[-1]["unsaved"])
        assert on_disk(tmp_path, code).generation == 2


@pytest.mark.parametrize("seed", range(3))
def test_clients_that_drop_and_return_end_on_one_board_with_every_stroke_once(app, seed):
    """Phase one is strokes alone, so Undo can count them. Phase two is anything."""
    chance, code = random.Random(seed), app.new_room()
    pages = [Client(app, code) for _ in range(3)]

    def reconnect(index):
        pages[index].socket.shutdown()
        pages[index] = Client(app, code)

    for number in range(30):
        index = chance.randrange(3)
        stroke = dot(number, 50, serial=[f"page {index}", number])
        if chance.random() < 0.4:
            pages[index].emit("command", {"type": "paint", **stroke})
            reconnect(index)
        pages[index].ask("paint", **stroke)
    assert [pages[0].ask("undo").get("population") for _ in range(31)] == [*map(str, range(65, 35, -1)), None]

    area = {"x": "10", "y": "5", "width": "20", "height": "9"}
    commands = [{"type": kind} for kind in ("play", "pause", "step", "back", "undo", "redo", "reset", "clear")] + [
        {"type": "paint", **dot(20, 9)},
        {"type": "random", "density": 0.3},
        {"type": "goto", "generation": "25"},
        {"type": "speed", "speed": 1000},
        {"type": "rule", "rule": "HighLife"},
        {"type": "fill", "selection": area, "density": 0.5},
        {"type": "move", "selection": area, "x": "15", "y": "9", "turn": "right"},
        {"type": "reshape", "edges": "infinite"},
        {"type": "reshape", "edges": "wrap", "size": [70, 60], "cut": True},
    ]
    for _ in range(150):
        index = chance.randrange(3)
        pages[index].emit("command", chance.choice(commands))
        if chance.random() < 0.1:
            reconnect(index)
    for page in pages:
        page.ask("pause")
    last = pages[0].ask("fill", selection=area, density=0.5)
    for page in pages:
        page.until(lambda page=page: page.frames[-1]["revision"] >= last["revision"])
        page.socket.shutdown()
    board = loads(app.request(f"/api/rooms/{code}/export/rle").body)
    assert [page.frames[-1]["cells"] for page in pages] == [live(board)] * 3 != [set()] * 3
