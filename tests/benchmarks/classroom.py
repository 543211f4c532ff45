"""A class on real WebSockets: python -m tests.benchmarks.classroom [frames] [strokes] [large] [own] [stalled]

The board is a soup on a torus. CPU is the server's, in all its threads, as a share of one core.
"""

import json
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import cycle
from typing import NamedTuple

import numpy as np
import psutil

from tests.benchmarks.peers import ms, row, table
from tests.support.crowd import Crowd, header_of
from tests.support.wire import MAKERS, Server, decoded

SECONDS, SETTLING_SECONDS = 5, 0.5
WIDTH, HEIGHT = 128, 72
PHONES = [(260, 420), (260, 480), (300, 560), (320, 170)]
"""The cells that each asks for when the whole board fits its screen, with a margin for panning."""
STROKES, STROKE_SECONDS = 60, 0.087  # Out of step with the frames.
WALL_SECONDS = 0.2


class Load(NamedTuple):
    rates: np.ndarray
    """Frames a second, for each page in the order of joining."""
    frame_bytes: int
    cpu: float

    @property
    def cpu_a_frame(self):
        return self.cpu / self.rates.sum()


def measure(crowd, process):
    def counts():
        frames, size = np.array([page.frames for page in crowd.pages]), sum(page.frame_bytes for page in crowd.pages)
        return frames, size, sum(psutil.Process(process.pid).cpu_times()[:2]), time.perf_counter()

    before = counts()
    crowd.run(SECONDS)
    frames, size, cpu, took = (end - start for start, end in zip(before, counts(), strict=True))
    return Load(frames / took, round(size / frames.sum()), cpu / took)


def measure_cpu(crowd, process):
    (watched := psutil.Process(process.pid)).cpu_percent()
    crowd.run(SETTLING_SECONDS)
    return watched.cpu_percent() / 100


def least_and_mean(rates):
    return f"{min(rates):.1f} / {np.mean(rates):.1f}"


class Classroom:
    def __init__(self, server, crowd, guests):
        self.server, self.crowd, self.code = server, crowd, server.new_room()
        self.host = crowd.join(self.code, MAKERS[self.code])
        self.order("reshape", edges="wrap", size=[WIDTH, HEIGHT], cut=True)
        self.order("random", density=0.35)
        self.guests = [crowd.join(self.code) for _ in range(guests)]
        self.look(crowd.pages)

    def order(self, kind, **fields):
        self.crowd.ask([self.host], kind, **fields)

    def look(self, pages):
        self.crowd.until(lambda: all(page.newest for page in pages))
        for page, (width, height) in zip(pages, cycle(PHONES)):
            view = {"x": str((WIDTH - width) // 2), "y": str((HEIGHT - height) // 2), "width": width, "height": height}
            page.send("watch", view=view)

    def give_own_boards(self):
        self.order("arrange", own_boards=True)
        self.order("watch", view=None)  # The wall covers the host's board.
        self.crowd.until(lambda: all("run" in guest.seat["rights"] for guest in self.guests))
        self.look(self.guests)

    def play(self, pages, speed):
        """From a fresh soup."""
        self.crowd.ask(pages, "random", density=0.35)
        self.crowd.ask(pages, "speed", speed=speed)
        self.crowd.ask(pages, "play")
        self.crowd.run(SETTLING_SECONDS)

    def measure(self):
        return measure(self.crowd, self.server.process)


@contextmanager
def lesson_of(guests, **options):
    with Server(**options) as server, Crowd(server.port) as crowd:
        lesson = Classroom(server, crowd, guests)
        while measure_cpu(crowd, server.process) > 0.25:
            pass  # It is still loading or compiling its engines.
        yield lesson


def bare_load(pages, frames_a_second, frame_bytes):
    command = [sys.executable, "-m", "tests.benchmarks.bare_server", str(frames_a_second), str(frame_bytes)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process, Crowd(int(process.stdout.readline())) as crowd:
        try:
            for _ in range(pages):
                crowd.join("")
            crowd.run(SETTLING_SECONDS)
            return measure(crowd, process)
        finally:
            process.kill()


def frames():
    rates = "host's frames a second", "guests', least / mean"
    table("guests", "speed", *rates, "bytes", "CPU", "bare server's frames", "its CPU", "ratio of CPU a frame")
    for guests, speed, guests_rate in (30, 60, 60), (200, 60, 60), (500, 30, 30):
        with lesson_of(guests) as lesson:
            lesson.play([lesson.host], speed)
            ours = lesson.measure()
        bare = bare_load(guests + 1, guests_rate, ours.frame_bytes)
        row(
            *(guests, speed, f"{ours.rates[0]:.1f}", least_and_mean(ours.rates[1:]), ours.frame_bytes),
            *(f"{ours.cpu:.0%}", least_and_mean(bare.rates), f"{bare.cpu:.0%}"),
            f"{ours.cpu_a_frame / bare.cpu_a_frame:.2f}",
        )


def stroke_delays(lesson):
    """Guests take turns to draw. For each stroke and each other page, the seconds until a frame showed it."""
    crowd, drawn, delays = lesson.crowd, [], []
    for page in crowd.pages:
        page.arrivals = []
    for y, artist in zip(range(STROKES), cycle(lesson.guests)):
        line = {"x": "9", "y": str(y), "cells": [[x, 0] for x in range(8)], "alive": True}
        drawn.append((artist, time.perf_counter(), artist.send("paint", **line)))
        crowd.run(STROKE_SECONDS)
    crowd.until(lambda: all(number in artist.replies for artist, _, number in drawn))
    revisions = [artist.replies[number]["revision"] for artist, _, number in drawn]
    revision_of = cache(lambda frame: header_of(frame)["revision"])
    crowd.until(lambda: min(revision_of(page.newest) for page in crowd.pages) >= max(revisions))
    for page in crowd.pages:
        shown = [revision_of(frame) for _, frame in page.arrivals]
        for (artist, sent_at, _), first in zip(drawn, np.searchsorted(shown, revisions), strict=True):
            if page is not artist:
                delays.append(page.arrivals[first][0] - sent_at)
    return delays


def strokes():
    table("guests", "board", "a stroke shows after, median", "95th percentile", "two frames")
    for guests, guests_rate, speeds in (30, 60, (0, 60)), (200, 30, (0, 30, 60)):
        with lesson_of(guests) as lesson:
            lesson.order("arrange", guests_draw=True)
            lesson.crowd.run(SETTLING_SECONDS)
            for speed in speeds:
                if speed:
                    lesson.play([lesson.host], speed)
                delays = map(ms, np.percentile(stroke_delays(lesson), [50, 95]))
                row(guests, f"playing at {speed}" if speed else "paused", *delays, ms(2 / guests_rate))


def large():
    table("30 guests see all of a 960 × 540 soup", "frames a second, least / mean", "bytes", "cells a pixel", "CPU")
    with lesson_of(30) as lesson:
        lesson.order("reshape", edges="wrap", size=[960, 540])
        lesson.crowd.ask(lesson.crowd.pages, "watch", view={"x": "0", "y": "0", "width": 960, "height": 540})
        lesson.order("watch", view=None)
        for speed in 5, 30:
            lesson.play([lesson.host], speed)
            load, scale = lesson.measure(), 2 ** decoded(lesson.guests[0].newest)["view"]["log2_scale"]
            row(
                f"at speed {speed}",
                least_and_mean(load.rates[1:]),
                f"{load.frame_bytes:,}",
                f"{scale} × {scale}",
                f"{load.cpu:.0%}",
            )


def watch_wall(lesson):
    """The wall's answers a second, and how often each guest's tile changed."""
    start, since, answers, tiles = time.perf_counter(), 0, 0, Counter()
    while (asked_at := time.perf_counter()) - start < SECONDS:
        answer = json.loads(lesson.server.request(f"/api/rooms/{lesson.code}/wall?since={since}").body)
        since, answers = answer["now"], answers + 1
        tiles.update(answer["tiles"].keys())
        time.sleep(max(0, asked_at + WALL_SECONDS - time.perf_counter()))
    took = asked_at - start
    return answers / took, [tiles[str(guest.seat["number"])] / took for guest in lesson.guests]


def own():
    wall = "wall's refreshes a second", "a tile's, least / mean"
    table("own boards", "speed", "guests' frames a second, least / mean", "CPU", *wall)
    for guests, speed in (30, 60), (100, 30):
        with lesson_of(guests) as lesson, ThreadPoolExecutor(1) as thread:
            lesson.give_own_boards()
            lesson.play(lesson.guests, speed)
            watching = thread.submit(watch_wall, lesson)
            load, (refreshes, tiles) = lesson.measure(), watching.result()
            row(
                guests,
                speed,
                least_and_mean(load.rates[1:]),
                f"{load.cpu:.0%}",
                f"{refreshes:.1f}",
                least_and_mean(tiles),
            )


def stalled():
    table("ten of 40 guests at 60 a second", "the others' frames a second, least / mean", "CPU", "resident memory")
    with lesson_of(40) as lesson:

        def report(name):
            load, memory = lesson.measure(), psutil.Process(lesson.server.process.pid).memory_info().rss
            row(name, least_and_mean(load.rates[1:-10]), f"{load.cpu:.0%}", f"{memory / 1e6:.1f} MB")

        lesson.play([lesson.host], 60)
        report("reading")
        for guest in lesson.guests[-10:]:
            lesson.crowd.stall(guest)
        for count in 1, 2, 3:
            report(f"stalled for {count * SECONDS} s")


if __name__ == "__main__":
    sections = {section.__name__: section for section in (frames, strokes, large, own, stalled)}
    if not sections.keys() >= set(sys.argv[1:]):
        sys.exit(__doc__)
    for name in sys.argv[1:] or sections:
        sections[name]()
