"""A real server on loopback, with and without something heavy in it: python -m tests.benchmarks.serving"""

import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np

from tests.benchmarks.peers import REPEATS, ms, row, seconds, soup_board, table
from tests.learn.test_experiments import experiment
from tests.support.classroom import Classroom
from tests.support.wire import MAKERS, Client, Server

FILES = 10_000
SECONDS = 4


def watch(page):
    """Frames a second for a room that plays at 60, and the longest wait for one."""
    page.ask("play")
    times = [time.perf_counter()]
    while times[-1] - times[0] < SECONDS:
        count = len(page.frames)
        page.until(lambda count=count: len(page.frames) > count)
        times.append(time.perf_counter())
    page.ask("pause")
    return f"{(len(times) - 1) / (times[-1] - times[0]):.1f}", ms(np.diff(times).max())


def time_to_disk(server, page, x):
    with closing(sqlite3.connect(Path(server.folder.name) / "boards.sqlite3")) as database:
        time.sleep(0.5)
        start = time.time()
        page.ask("paint", x=str(x), y="0", cells=[[0, 0]], alive=True)
        before = database.execute("PRAGMA data_version").fetchone()
        while database.execute("PRAGMA data_version").fetchone() == before:
            time.sleep(0.002)
    return time.time() - start


def rooms(server):
    upload = soup_board(5120).dumps("rle").encode()
    with Client(server, server.new_room()) as page:
        page.ask("speed", speed=None)
        page.ask("play")
        page.until(lambda: int(page.frames[-1]["generation"]) > 20_000_000)
        start = int(page.frames[-1]["generation"])
        took = seconds(lambda: page.until(lambda: int(page.frames[-1]["generation"]) > 2 * start))
        print(f"\nThe opening board at full speed: {start / took:,.0f} generations a second.")
        print(f"Pause shows after {ms(seconds(lambda: page.ask('pause')))}.")
        print(
            f"Back shows after {ms(max(seconds(lambda: page.ask('back')) for _ in range(50)))} at worst, in 50 presses."
        )
        print(f"An edit is on disk after {ms(max(time_to_disk(server, page, x) for x in range(10)))} at worst, in 10.")
        page.ask("speed", speed=60)

        table("beside a room at 60 a second", "its frames a second", "its longest gap")
        row("nothing", *watch(page))
        with Client(server, server.new_room()) as heavy:
            heavy.ask("reshape", edges="infinite")
            heavy.ask("rule", rule="Seeds")
            heavy.ask("goto", generation="10^9")
            row("Seeds exploding on the plane", *watch(page))
        with Classroom(server) as room, ThreadPoolExecutor(1) as thread:
            conditions = [{"density": 0.35, "size": size} for size in (32, 64, 128, 256)]
            running = thread.submit(experiment, room, room.host, conditions, 200)
            row("an experiment", *watch(page))
            assert len(running.result()) == 800
        with Client(server, code := server.new_room()) as counted:
            server.request(f"/api/rooms/{code}/open", soup_board(640).dumps("rle").encode())
            counted.ask("goto", generation="4000")
            counted.until(lambda: not counted.frames[-1]["seek"])
            census = threading.Thread(target=lambda: server.request(f"/api/rooms/{code}/census"))
            census.start()
            row(f"a census of {int(counted.frames[-1]['population']):,} cells", *watch(page))
            census.join()
        path = f"/api/rooms/{server.new_room()}/open"
        uploads = threading.Thread(target=lambda: [server.request(path, upload) for _ in range(5)])
        uploads.start()
        row("uploads of a 20 MB RLE", *watch(page))
        uploads.join()
        exports(server, page)


def exports(server, page):
    large, medium, small = (server.new_room() for _ in range(3))
    for code, side in (large, 8192), (medium, 1620), (small, 256):
        server.request(f"/api/rooms/{code}/open", soup_board(side, f":T{side},{side}").dumps("rle").encode())

    def export(code, kind):
        began = time.perf_counter()
        assert (response := server.request(f"/api/rooms/{code}/export/{kind}")).status == 200, response.body
        return time.perf_counter() - began

    with ThreadPoolExecutor(8) as threads:
        films = [threads.submit(export, small, "gif") for _ in range(8)]
        row("eight GIFs at once", *watch(page))
        assert all(film.result() for film in films)
        # Another process fetches it, since reading so much would hold up this one's frames.
        fetch = "import sys, urllib.request as u; f = u.urlopen(u.Request(sys.argv[1], None, {'Cookie': sys.argv[2]}))"
        address = f"{server.url}/api/rooms/{large}/export/life106"
        with subprocess.Popen(
            [sys.executable, "-c", f"{fetch}\nwhile f.read(2**20): pass", address, MAKERS[large]]
        ) as job:
            waited = threads.submit(lambda: time.sleep(1) or export(medium, "rle"))
            row("an 8192 × 8192 soup exported as Life 1.06", *watch(page))
        assert job.returncode == 0
    print(f"\nMeanwhile a 2 MB export took {ms(waited.result())}, and alone {ms(export(medium, 'rle'))}.")


def first_frame(*arguments):
    start = time.perf_counter()
    with Server(*arguments) as server, Client(server, server.new_room()):
        return time.perf_counter() - start


def collections(folder):
    with zipfile.ZipFile(folder / "many.zip", "w") as archive:
        for number in range(FILES):
            archive.writestr(f"pattern-{number}.rle", f"{number + 1}o!")
    table("collection", "from start to first frame", "first search", "a later search")
    for name, arguments in {"none": (), f"{FILES:,} files": ("--patterns", folder / "many.zip")}.items():
        start_up = min(first_frame(*arguments) for _ in range(REPEATS))
        with Server(*arguments) as server, Client(server, server.new_room()) as page:
            page.ask("reshape", edges="infinite")
            searches = [seconds(lambda: server.request("/api/patterns?query=pat+7")) for _ in range(9)]
        row(name, ms(start_up), ms(searches[0]), ms(np.median(searches)))


if __name__ == "__main__":
    with Server() as running:
        rooms(running)
    with tempfile.TemporaryDirectory() as temporary:
        collections(Path(temporary))
