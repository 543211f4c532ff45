"""200 students hand in within five seconds: python -m tests.benchmarks.handing_in

The host's board plays at 60 meanwhile. The server is killed as soon as the last verdict has come, and the attempts
are then counted in its store.
"""

import json
import random
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import product
from pathlib import Path

import numpy as np
import psutil

from tests.benchmarks.classroom import Classroom
from tests.benchmarks.peers import ms, row, table
from tests.support.crowd import Crowd
from tests.support.wire import Server

STUDENTS, SECONDS = 200, 5
R_PENTOMINO = [[1, 0], [2, 0], [0, 1], [1, 1], [1, 2]]
STEPS = {
    "a choice": 'kind = "ask"\ntext = "Which?"\nchoices = ["a", "b"]\nanswer = "a"',
    "a still life": 'kind = "make"\ngoal = { is = "still life" }',
    "outlive 100 generations": 'kind = "make"\ngoal = { cells_at_most = 6, lasts_at_least = 101 }',
    "leave four blinkers": 'kind = "make"\ngoal = { leaves = { blinker = 4 } }',
}


def drawing(chance):
    """One in five is the R-pentomino, which lasts 1,103 generations. The rest are six cells at random."""
    return R_PENTOMINO if chance.random() < 0.2 else chance.sample(list(product(range(4), range(3))), 6)


def host_s_frames(room, work):
    """Frames a second while `work` runs, and the longest gap between two."""
    room.host.arrivals = []
    work()
    times = [at for at, _ in room.host.arrivals]
    return (len(times) - 1) / (times[-1] - times[0]), max(np.diff(times))


def measure(name, folder):
    with Server(data=folder) as server, Crowd(server.port) as crowd, ThreadPoolExecutor(STUDENTS) as threads:
        while psutil.Process(server.process.pid).cpu_percent(0.2) > 10:
            pass  # It is still loading or compiling its engines.
        room, chance = Classroom(server, crowd, STUDENTS), random.Random(1)

        def post(page, path, body):
            response = server.request(path.replace("ROOM", f"/api/rooms/{room.code}"), body, Cookie=page.cookie)
            assert response.status == 200, response.body
            return json.loads(response.body)

        lesson = f'format = 1\ntitle = ""\n[[step]]\n{STEPS[name]}\ncells = "OOO"'
        start = json.dumps({"lesson": post(room.host, "/api/lessons/open", lesson)["id"]})
        boards, began = [page.seat["board"] for page in crowd.pages], time.perf_counter()
        threads.submit(post, room.host, "ROOM/lesson/start", start)
        crowd.until(
            lambda: all(one.seat["board"] != old and one.newest for one, old in zip(crowd.pages, boards, strict=True))
        )
        moving = time.perf_counter() - began
        work = {"run_id": post(room.host, "ROOM/runs", None)[0]["id"], "step": 0}
        if "make" in STEPS[name]:
            crowd.ask(room.guests, "clear")
            for guest in room.guests:
                crowd.ask([guest], "paint", x="0", y="0", cells=drawing(chance), alive=True)
        room.order("speed", speed=60)
        room.order("play")
        crowd.run(2)
        quiet = host_s_frames(room, lambda: crowd.run(SECONDS))

        def hand_in(guest, at):
            time.sleep(max(0, at - time.perf_counter()))
            post(guest, "ROOM/lesson/work", json.dumps(work | {"text": "a", "hands_in": True}))
            return time.perf_counter() - at

        began = time.perf_counter()
        waits = [threads.submit(hand_in, guest, began + chance.uniform(0, SECONDS)) for guest in room.guests]
        busy = host_s_frames(room, lambda: crowd.until(lambda: all(wait.done() for wait in waits)))
        server.stop()
    with closing(sqlite3.connect(folder / "boards.sqlite3")) as store:
        (stored,) = store.execute("SELECT count(*) FROM attempts").fetchone()
    delays = map(ms, np.percentile([wait.result() for wait in waits], [50, 100]))
    row(name, ms(moving), *delays, STUDENTS - stored, f"{busy[0] / quiet[0]:.2f}", f"{ms(busy[1])} / {ms(quiet[1])}")


if __name__ == "__main__":
    frames = "host's frame rate, to that before", "longest gap, during / before"
    table("step", "all see it after", "a verdict after, median", "longest", "lost", *frames)
    for step in STEPS:
        with tempfile.TemporaryDirectory() as data:
            measure(step, Path(data))
