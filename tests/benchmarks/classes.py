"""Whole classes at work on one process: python -m tests.benchmarks.classes [CLASSES ...]

Each of a class's 30 students is at "leave four blinkers". Every seven seconds they clear their board, draw six cells in
six strokes, play at speed 5, and hand in. The host's wall is open. CPU is the server's, as a share of one core.
"""

import json
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil

from tests.benchmarks.classroom import WALL_SECONDS, Classroom, measure_cpu
from tests.benchmarks.handing_in import STEPS, drawing
from tests.benchmarks.peers import ms, row, table
from tests.support.crowd import Crowd
from tests.support.wire import Server

STUDENTS, ROUND_SECONDS, ROUNDS, STROKE_SECONDS = 30, 7, 3, 0.4
LESSON = f'format = 1\ntitle = ""\n[[step]]\n{STEPS["leave four blinkers"]}\ncells = "OOO"'


class Class(Classroom):
    def __init__(self, server, crowd, threads):
        super().__init__(server, crowd, STUDENTS)
        start = json.dumps({"lesson": self.request(self.host, "/api/lessons/open", LESSON)["id"]})
        boards = {guest: guest.seat["board"] for guest in self.guests}
        threads.submit(self.request, self.host, "ROOM/lesson/start", start)
        crowd.until(lambda: all(guest.seat["board"] != old and guest.newest for guest, old in boards.items()))
        self.work = {"run_id": self.request(self.host, "ROOM/runs")[0]["id"], "step": 0, "hands_in": True}
        self.order("watch", view=None)
        crowd.ask(self.guests, "speed", speed=5)

    def request(self, page, path, body=None):
        response = self.server.request(path.replace("ROOM", f"/api/rooms/{self.code}"), body, Cookie=page.cookie)
        assert response.status == 200, response.body
        return json.loads(response.body)

    def hand_in(self, guest, at):
        """One that is so late that the board has been cleared again is refused, and counts as the time that it took."""
        response = self.server.request(
            f"/api/rooms/{self.code}/lesson/work", json.dumps(self.work), Cookie=guest.cookie
        )
        assert response.status == 200 or time.perf_counter() - at > 1, response.body
        return time.perf_counter() - at

    def watch_wall(self, until):
        since = 0
        while time.perf_counter() < until:
            since = self.request(self.host, f"ROOM/wall?since={since}")["now"]
            time.sleep(WALL_SECONDS)


def timetable(classes, chance):
    """When, in which class, who, what command, and its fields."""
    for room in classes:
        for guest in room.guests:
            first = chance.uniform(0, ROUND_SECONDS)
            for start in first + ROUND_SECONDS * np.arange(ROUNDS):
                yield start, room, guest, "clear", {}
                for count, cell in enumerate(drawing(chance), 1):
                    stroke = {"x": "0", "y": "0", "cells": [cell], "alive": True}
                    yield start + count * STROKE_SECONDS, room, guest, "paint", stroke
                yield start + 3, room, guest, "play", {}
                yield start + 3.2, room, guest, "hand in", {}


def measure(count):
    with Server() as server, Crowd(server.port) as crowd, ThreadPoolExecutor(count * STUDENTS) as threads:
        while measure_cpu(crowd, server.process) > 0.25:
            pass  # It is still loading or compiling its engines.
        classes = [Class(server, crowd, threads) for _ in range(count)]
        events = sorted(timetable(classes, random.Random(1)), key=lambda event: event[0])
        (process := psutil.Process(server.process.pid)).cpu_percent()
        began, unanswered, strokes, verdicts = time.perf_counter(), {}, [], []
        walls = [threads.submit(room.watch_wall, began + events[-1][0]) for room in classes]

        def note_replies():
            for guest, number in [one for one in unanswered if one[1] in one[0].replies]:
                assert "error" not in guest.replies[number], guest.replies[number]
                strokes.append(time.perf_counter() - unanswered.pop((guest, number)))
            return not unanswered

        for after, room, guest, kind, fields in events:
            while (left := began + after - time.perf_counter()) > 0:
                crowd.run(min(left, 0.005))
                note_replies()
            if kind == "hand in":
                verdicts.append(threads.submit(room.hand_in, guest, began + after))
            elif (number := guest.send(kind, **fields)) and kind == "paint":
                unanswered[guest, number] = began + after
        cpu = process.cpu_percent()
        crowd.until(lambda: note_replies() and all(one.done() for one in (*verdicts, *walls)))
        for wall in walls:
            wall.result()
        waits = [verdict.result() for verdict in verdicts]
    row(count, *(ms(np.percentile(times, 95)) for times in (strokes, waits)), f"{cpu:.0f}%")


if __name__ == "__main__":
    table("classes of 30", "a stroke, at the 95th percentile", "a verdict", "CPU")
    for classes in map(int, sys.argv[1:] or (3, 6, 10)):
        measure(classes)
