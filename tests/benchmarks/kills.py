"""Kills at random moments: python -m tests.benchmarks.kills [count]

Hosts and guests add blocks, which stay put while a board plays: to a paused board, to a playing one, and to boards of
their own. In a fourth room, students hand in answers to a lesson. After each kill the server is started again, and
every block ever confirmed is looked for. An edit's age is the time from its confirmation to the kill. A data folder
lasts for a hundred kills, and then every answer that was confirmed is looked for in it.

Each server is forked from this process, which has loaded its code. So this does not run on Windows.
"""

import http.client
import importlib
import itertools
import json
import multiprocessing
import os
import re
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from lifeboard.cli.serve import serve
from lifeboard.web.runtime import warm_up
from tests.benchmarks.peers import ms, row, table
from tests.support.crowd import Crowd
from tests.support.wire import MAKERS, Server, decoded, new_cookie

KILLS, KILLS_A_FOLDER, GUESTS = 1000, 100, 4
LIFE_SECONDS, EDITS_A_SECOND = (0.1, 1), 40
OLDEST_SECONDS = 0.2
LESSON = 'format = 1\ntitle = ""\n[[step]]\nkind = "ask"\ntext = "Why?"'
TRIES_EACH, ANSWER_SECONDS = 90, 0.05
SIDE, PITCH = 512, 4
BLOCK = [[0, 0], [1, 0], [0, 1], [1, 1]]
WHOLE = {"x": "0", "y": "0", "width": SIDE, "height": SIDE}


class ForkedServer(Server):
    """It starts in a tenth of the time that a new Python needs."""

    def __init__(self, data):
        reading, writing = os.pipe()

        def run():
            os.dup2(writing, sys.stdout.fileno())
            serve.main(["--data", data, "--port", "0", "--no-browser"])

        self.process = multiprocessing.get_context("fork").Process(target=run)
        self.process.start()
        os.close(writing)
        self._output = os.fdopen(reading)
        self.port = urlsplit(self._output.readline().split()[-1]).port

    def __exit__(self, *_):
        self.stop()
        self._output.close()

    def stop(self):
        self.process.kill()
        self.process.join()


@dataclass
class Canvas:
    """One board, who draws on it, and what should be there."""

    code: str
    cookies: list[str]
    speed: int = 0
    pages: list = field(default_factory=list)
    blocks: int = 0
    confirmed: dict = field(default_factory=dict)
    """The time for each block's corner."""

    def join(self, crowd):
        self.pages = [crowd.join(self.code, cookie) for cookie in self.cookies]
        crowd.ask(self.pages[:1], "watch", view=WHOLE)
        crowd.until(lambda: self.pages[0].newest)

    def take_lost(self):
        """When each block that is no longer there was confirmed."""
        cells = decoded(self.pages[0].newest)["cells"]
        lost = [(x, y) for x, y in self.confirmed if any((x + dx, y + dy) not in cells for dx, dy in BLOCK)]
        return [self.confirmed.pop(corner) for corner in lost]

    def draw(self, page):
        y, x = (PITCH * place for place in divmod(self.blocks, SIDE // PITCH))
        self.blocks += 1
        return (x, y), page.send("paint", x=str(x), y=str(y), cells=BLOCK, alive=True)


def set_up(server, crowd):
    paused, playing, own = codes = [server.new_room() for _ in range(3)]
    hosts = [crowd.join(code, MAKERS[code]) for code in codes]
    crowd.ask(hosts, "clear")
    crowd.ask(hosts, "reshape", edges="wrap", size=[SIDE, SIDE])
    crowd.ask(hosts[1:2], "reshape", edges="infinite")
    crowd.ask(hosts, "arrange", guests_draw=True)
    crowd.ask(hosts[2:], "arrange", own_boards=True)
    crowd.run(5 * OLDEST_SECONDS)
    return [
        Canvas(paused, [MAKERS[paused], *(new_cookie() for _ in range(GUESTS))]),
        Canvas(playing, [MAKERS[playing], *(new_cookie() for _ in range(GUESTS))], speed=60),
        *(Canvas(own, [new_cookie()], speed=10 * (number % 2)) for number in range(GUESTS)),
    ]


class Quiz:
    """Students who hand in one answer after another, each of them different."""

    def __init__(self, server):
        self.path, self.confirmed, self._numbers = f"/api/rooms/{server.new_room()}", set(), itertools.count()
        self.code = self.path.rpartition("/")[2]
        lesson = json.loads(server.request("/api/lessons/open", LESSON, Cookie=MAKERS[self.code]).body)["id"]
        server.request(f"{self.path}/lesson/start", json.dumps({"lesson": lesson}))
        self.run_id = json.loads(server.request(f"{self.path}/runs").body)[0]["id"]

    def seat_student(self, crowd):
        self.cookie = f"lifeboard={len(self.confirmed) // TRIES_EACH:032x}"
        student = crowd.join(self.code, self.cookie)
        crowd.until(lambda: student.newest)

    def answer_until_killed(self, server):
        with suppress(OSError, http.client.HTTPException):
            for _ in range(TRIES_EACH - len(self.confirmed) % TRIES_EACH):
                work = {"run_id": self.run_id, "step": 0, "text": f"answer {next(self._numbers)}"}
                response = server.request(
                    f"{self.path}/lesson/work", json.dumps(work | {"hands_in": True}), Cookie=self.cookie
                )
                assert json.loads(response.body)["is_saved"]
                self.confirmed.add(work["text"])
                time.sleep(ANSWER_SECONDS)

    def lost(self, folder):
        with closing(sqlite3.connect(Path(folder, "boards.sqlite3"))) as store:
            stored = " ".join(attempt for (attempt,) in store.execute("SELECT attempt FROM attempts"))
        return len(self.confirmed - set(re.findall(r"answer \d+", stored)))


def edit(crowd, canvases, random):
    """Until the moment for a kill. Returns how many edits were confirmed."""
    for canvas in canvases:
        if canvas.speed:
            crowd.ask(canvas.pages[:1], "speed", speed=canvas.speed)
            crowd.ask(canvas.pages[:1], "play")
    artists, waiting, count = [(canvas, page) for canvas in canvases for page in canvas.pages], [], 0
    next_edit = time.perf_counter()
    end = next_edit + random.uniform(*LIFE_SECONDS)
    moments = Random(random.random())  # So that the kills come at the same moments, however many edits fit.
    while (now := time.perf_counter()) < end:
        if now >= next_edit:
            canvas, page = moments.choice(artists)
            waiting.append((canvas, page, *canvas.draw(page)))
            next_edit += moments.expovariate(EDITS_A_SECOND)
        crowd.run(0.002)
        for canvas, page, corner, number in list(waiting):
            if reply := page.replies.pop(number, None):
                assert "error" not in reply, reply
                waiting.remove((canvas, page, corner, number))
                canvas.confirmed[corner], count = time.perf_counter(), count + 1
    return count


def kill_on_one_folder(kills, random):
    """Returns the edits confirmed, the ages of those lost, the answers confirmed, and how many were lost."""
    canvases, killed_at, edits, ages = [], None, 0, []
    with tempfile.TemporaryDirectory() as folder:
        for life in range(kills + 1):
            with ThreadPoolExecutor(1) as thread, ForkedServer(folder) as server, Crowd(server.port) as crowd:
                if not life:
                    canvases, quiz = set_up(server, crowd), Quiz(server)
                for canvas in canvases:
                    canvas.join(crowd)
                    ages += [killed_at - confirmed_at for confirmed_at in canvas.take_lost()]
                quiz.seat_student(crowd)
                answering = thread.submit(quiz.answer_until_killed, server)
                if life < kills:
                    edits += edit(crowd, canvases, random)
                killed_at = time.perf_counter()
                server.stop()
                answering.result()
        return edits, ages, len(quiz.confirmed), quiz.lost(folder)


def main(kills=KILLS):
    importlib.import_module("lifeboard.web.app")
    for name in (*warm_up.FOR_LIGHT_TURNS, *warm_up.OTHERS):
        warm_up.compile_module(name)
    random, kills = Random(0), int(kills)
    counts = [min(KILLS_A_FOLDER, kills - done) for done in range(0, kills, KILLS_A_FOLDER)]
    edits, ages, answers, lost_answers = zip(*(kill_on_one_folder(count, random) for count in counts), strict=True)
    ages = list(itertools.chain(*ages))
    too_old = sum(age > OLDEST_SECONDS for age in ages)
    table("kills", "edits confirmed", "lost", f"older than {ms(OLDEST_SECONDS)}", "oldest", "answers confirmed", "lost")
    row(kills, f"{sum(edits):,}", len(ages), too_old, ms(max(ages, default=0)), f"{sum(answers):,}", sum(lost_answers))
    if too_old or any(lost_answers):
        sys.exit("Answers, or edits that should have been saved, were lost.")


if __name__ == "__main__":
    main(*sys.argv[1:])
