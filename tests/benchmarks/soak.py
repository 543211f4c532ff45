"""A bad day at school, on loopback: python -m tests.benchmarks.soak [minutes]

A hundred guests come, draw, stall and go in six rooms, of which one runs lessons. One more floods a room with strokes,
and one host runs Seeds on the plane at full speed. Memory, descriptors and threads are the server's, at their most
since the row above; CPU is a share of one core. Then come the frames a second of a host who plays at 60, and the
generations a second that reach the guests of that room, of the flooded room, and of the room where each has a board.

The class on its own boards keeps its browsers. Each newcomer there would leave a board and its history in memory for
half an hour.

Each guest and host is a generator, which yields the seconds until it next does something.
"""

import json
import select
import socket
import struct
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from random import Random
from threading import Event

import numpy as np
import psutil
from websocket import ABNF

from lifeboard.rooms.game.game import FIRST_SPEED
from tests.benchmarks.classroom import HEIGHT, PHONES, WALL_SECONDS, WIDTH
from tests.benchmarks.peers import ms, row, table
from tests.support.crowd import CUT_OFF, Crowd, Page, header_of
from tests.support.wire import MAKERS, Server, new_cookie

MINUTES, ROWS = 60, 6
GUESTS = {"reference": 15, "flooded": 20, "paused": 10, "own": 30, "seeds": 5, "lesson": 20}
LESSON = 'format = 1\ntitle = ""\n' + 3 * '[[step]]\nkind = "make"\ngoal = { is = "still life" }\n'
LESSON_STEPS, STEP_SECONDS = 3, 60
SPEEDS = {"reference": 60, "flooded": 30, "own": FIRST_SPEED}
CENSUS_TAKERS, CENSUS_SECONDS = 3, 2
SPARKS, SPARKS_APART = 2000, 1000
"""Seeds fills a board's memory far sooner from many places than from one."""
NEWCOMERS, STALLS = 0.1, 0.02
"""The share of visits that are from a new browser, and of strokes that are followed by a stall."""
STALL_SECONDS = 2, 5, 10, 30, 70
"""The last two outlast a ping's timeout, and the last a socket's as well."""
GOODBYE = b"\x88\x02\x03\xe8"  # A WebSocket's closing frame.


def stroke(random):
    cells = [[random.randrange(5), random.randrange(5)] for _ in range(8)]
    return {
        "x": str(random.randrange(WIDTH - 5)),
        "y": str(random.randrange(HEIGHT - 5)),
        "cells": cells,
        "alive": True,
    }


class School:
    def __init__(self, server, crowd):
        self.server, self.crowd = server, crowd
        self.codes = {name: server.new_room() for name in GUESTS}
        self.hosts = {name: crowd.join(code, MAKERS[code]) for name, code in self.codes.items()}
        self.tally, self.is_over = Counter(), Event()
        self.run_id, self.step, self.handing_in = "", 0, SimpleQueue()
        self.own_cookies, self.seen, self.watched = {}, Counter(), Counter()
        everyone = self.hosts.values()
        crowd.ask(everyone, "reshape", edges="wrap", size=[WIDTH, HEIGHT], cut=True)
        crowd.ask(everyone, "random", density=0.35)
        self.order("own", "arrange", own_boards=True)
        self.order("seeds", "reshape", edges="infinite")
        self.order("seeds", "rule", rule="B2/S")
        for spark in range(SPARKS):
            y, x = (str(SPARKS_APART * place) for place in divmod(spark, 50))
            self.hosts["seeds"].send("paint", **stroke(Random(spark)) | {"x": x, "y": y})
            if spark % 100 == 0:
                self.order("seeds", "pause")  # Only so many commands may wait.
        for name in "flooded", "paused":
            self.order(name, "arrange", guests_draw=True)
        for name, speed in ("reference", SPEEDS["reference"]), ("flooded", SPEEDS["flooded"]), ("seeds", None):
            self.order(name, "speed", speed=speed)
            self.order(name, "play")
        crowd.leave(self.hosts.pop("reference"))  # It comes back in a thread, where no other page holds it up.

    def order(self, room, kind, **fields):
        self.crowd.ask([self.hosts[room]], kind, **fields)

    def guest(self, room, number):
        random, cookie = Random(f"{room} {number}"), None
        while True:
            yield random.uniform(0, 4)
            if not cookie or (random.random() < NEWCOMERS and room != "own"):
                cookie = f"lifeboard={random.randbytes(16).hex()}"
                self.tally["browsers"] += 1
            page = self.crowd.join(self.codes[room], cookie)
            self.tally["visits"] += 1
            with suppress(*CUT_OFF):
                yield from self.visit(page, random, room, number)
                self.go(page, random.choice(["goodbye", "close", "reset"]))
            if page in self.crowd.pages:
                self.crowd.leave(page)

    def visit(self, page, random, room, number):
        width, height = random.choice(PHONES)
        page.send("watch", view={"x": "-50", "y": "-50", "width": width, "height": height}, follow=True)
        if room == "own":
            page.send("play")
            yield 1
            self.own_cookies[number] = page.cookie
        for _ in range(random.randrange(5, 60)):
            yield from self.watch(page, room, random.expovariate(1))
            assert page in self.crowd.pages, "A page that was reading was cut off."
            page.replies.clear()
            if "draw" in page.seat.get("rights", ()):
                page.send("paint", **stroke(random))
                self.tally["strokes"] += 1
                if room == "lesson" and random.random() < 0.2:
                    self.handing_in.put(page.cookie)
            if random.random() < STALLS:
                self.crowd.stall(page)
                self.tally["stalls"] += 1
                yield (seconds := random.choice(STALL_SECONDS))
                self.crowd.resume(page)
                if seconds in STALL_SECONDS[-2:]:
                    yield 1
                    self.tally["stalled pages dropped"] += page not in self.crowd.pages
                    return

    def watch(self, page, room, seconds):
        """A frame that only shows a stroke does not count, nor does a generation that no frame shows."""
        first, began = page.newest, time.perf_counter()
        page.arrivals = []
        yield seconds
        if first and room in SPEEDS:
            shown = [first, *(frame for _, frame in page.arrivals)]
            self.seen[room] += len({header_of(frame)["generation"] for frame in shown}) - 1
            self.watched[room] += time.perf_counter() - began

    def go(self, page, manner):
        if page in self.crowd.pages and manner == "goodbye":
            page.socket.send("41")
            page.socket.send_close()
        elif page in self.crowd.pages and manner == "reset":
            page.socket.sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))

    def seeds_host(self):
        host = self.hosts["seeds"]
        while True:
            yield 1
            if not header_of(host.newest)["playing"]:
                self.order("seeds", "reset")
                self.order("seeds", "play")
                self.tally["restarts of Seeds"] += 1

    def paused_host(self):
        """There is a limit to what guests may draw in one generation."""
        while True:
            yield 30
            self.hosts["paused"].send("step")

    def teacher(self):
        path, cookie = f"/api/rooms/{self.codes['lesson']}", MAKERS[self.codes["lesson"]]
        lesson = json.loads(self.server.request("/api/lessons/open", LESSON, Cookie=cookie).body)["id"]
        while True:
            assert self.server.request(f"{path}/lesson/start", json.dumps({"lesson": lesson})).status == 200
            self.run_id = json.loads(self.server.request(f"{path}/runs").body)[0]["id"]
            self.tally["lessons"] += 1
            for self.step in range(LESSON_STEPS):
                self.order("lesson", "gotostep", run_id=self.run_id, step=self.step)
                yield STEP_SECONDS

    def hand_in(self):
        """A drawing is refused if its board is empty."""
        while not self.is_over.is_set():
            with suppress(Empty):
                cookie, path = self.handing_in.get(timeout=1), f"/api/rooms/{self.codes['lesson']}/lesson/work"
                work = json.dumps({"run_id": self.run_id, "step": self.step, "hands_in": True})
                status = self.server.request(path, work, Cookie=cookie).status
                assert status < 500
                self.tally["drawings judged" if status == 200 else "drawings refused"] += 1

    def watch_reference(self, arrivals):
        with Crowd(self.server.port) as crowd:
            host = crowd.join(self.codes["reference"], MAKERS[self.codes["reference"]])
            while not self.is_over.is_set():
                host.arrivals = []
                crowd.run(0.1)
                arrivals += [at for at, _ in host.arrivals]

    def watch_wall(self):
        since = 0
        while not self.is_over.wait(WALL_SECONDS):
            since = json.loads(self.server.request(f"/api/rooms/{self.codes['own']}/wall?since={since}").body)["now"]

    def take_censuses(self, number):
        while not self.is_over.wait(CENSUS_SECONDS):
            if cookie := self.own_cookies.get(number):
                try:
                    response = self.server.request(f"/api/rooms/{self.codes['own']}/census", Cookie=cookie)
                    assert response.status == 200, response.body
                    self.tally["censuses"] += 1
                except TimeoutError:
                    self.tally["censuses given up on"] += 1

    def flood(self):
        random, cookie = Random("flood"), new_cookie()
        messages = ("42" + json.dumps(["command", {"type": "paint", "id": 1, **stroke(random)}]) for _ in range(500))
        burst = b"".join(ABNF.create_frame(message, ABNF.OPCODE_TEXT).format() for message in messages)
        while not self.is_over.wait(0.1):
            self.tally["connections by the flooder"] += 1
            with Page(self.server.port, self.codes["flooded"], cookie).socket.sock as line, suppress(*CUT_OFF):
                unsent = burst
                while not self.is_over.is_set():
                    readable, writable, _ = select.select([line], [line], [], 1)
                    if readable and line.recv(2**16)[-len(GOODBYE) :] in (b"", GOODBYE):
                        break
                    if writable:
                        unsent = unsent[line.send(unsent) :] or burst


def act(crowd, due, seconds):
    """`due` has the time at which each generator goes on."""
    end = time.perf_counter() + seconds
    while due[actor := min(due, key=due.get)] < end:
        crowd.run(max(due[actor] - time.perf_counter(), 0.001))
        due[actor] = next(actor) + time.perf_counter()
    crowd.run(end - time.perf_counter())


def soak(school, minutes, threads):
    process, arrivals = psutil.Process(school.server.process.pid), []
    jobs = [
        threads.submit(school.watch_reference, arrivals),
        *map(threads.submit, (school.watch_wall, school.flood, school.hand_in)),
    ]
    jobs += [threads.submit(school.take_censuses, number) for number in range(CENSUS_TAKERS)]
    guests = [school.guest(room, number) for room, count in GUESTS.items() for number in range(count)]
    due = dict.fromkeys([school.teacher(), school.seeds_host(), school.paused_host(), *guests], 0)
    rates = "host at 60", "its longest gap", "guests at 60", "flooded room at 30", "own boards at 10"
    table("minute", "resident memory", "descriptors", "threads", "CPU", *rates)
    start = time.perf_counter()
    for minute in np.linspace(0, minutes, ROWS + 1)[1:]:
        began, samples = time.perf_counter(), []
        process.cpu_percent()
        while time.perf_counter() < start + 60 * minute:
            act(school.crowd, due, 1)
            samples.append((process.memory_info().rss, process.num_fds(), process.num_threads()))
            for job in jobs:
                assert not job.done(), job.result()
        assert all(host in school.crowd.pages for host in school.hosts.values()), "A host was cut off."
        gaps = np.diff([began, *(at for at in arrivals if at > began)])
        memory, *counts = np.max(samples, axis=0)
        load = f"{process.cpu_percent():.0f}%", f"{1 / gaps.mean():.1f}", ms(gaps.max())
        guests_rates = (f"{school.seen.pop(room) / school.watched.pop(room):.1f}" for room in SPEEDS)
        row(f"{minute:g}", f"{memory / 1e6:,.0f} MB", *counts, *load, *guests_rates)
    print("\n" + ", ".join(f"{count:,} {name}" for name, count in sorted(school.tally.items())))


def main(minutes=MINUTES):
    with Server() as server, Crowd(server.port, may_be_cut_off=True) as crowd, ThreadPoolExecutor(8) as threads:
        school = School(server, crowd)
        try:
            soak(school, float(minutes), threads)
        finally:
            school.is_over.set()
            server.stop()  # Or a thread would wait for its census.


if __name__ == "__main__":
    main(*sys.argv[1:])
