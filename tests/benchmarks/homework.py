"""Dropping a class's hand-ins: python -m tests.benchmarks.homework

The peer is as many written answers, handed in one request at a time by one student in a room.
"""

import json
import random
import tempfile
import time
from pathlib import Path

from tests.benchmarks.peers import ms, row, table
from tests.support.hand_ins import ALL_RIGHT, HomeworkClass
from tests.support.lessons import BOAT_GIVEN, MAKE, WRITE, place_of
from tests.support.wire import Server


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def measure(server, count):
    with HomeworkClass(server) as room:
        hand_in, chance = room.set_homework(), random.Random(1)

        def hand_ins(version):
            drawings = ([*BOAT_GIVEN, (chance.randrange(30), chance.randrange(2, 30))] for _ in range(count))
            answers = (ALL_RIGHT | {MAKE: drawing, WRITE: str(chance.random())} for drawing in drawings)
            return [hand_in(f"Student {at}", one, count=version) for at, one in enumerate(answers)]

        first, second = hand_ins(1), hand_ins(2)
        report, reading = timed(lambda: room.drop(*first))
        report, adding = timed(lambda: room.settle(report["unsettled"], "new"))
        newer, again = timed(lambda: room.drop(*second))
        repeated, repeating = timed(lambda: room.drop(*second))
        assert report["taken"] == newer["taken"] == repeated["repeats"] == count
        (student,) = room.students("In the room")
        room.start(student, step=WRITE)
        works = [json.dumps(place_of(student) | {"text": str(at), "hands_in": True}) for at in range(80)]
        _, peer = timed(lambda: [room.request(student, "lesson/work", work) for work in works])
        return (
            count,
            *map(ms, (reading, adding, again, repeating)),
            f"{peer / len(works) * len(ALL_RIGHT) * count / again:.1f}×",
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Server(data=Path(data)) as server:
        measure(server, 2)  # This loads the engines.
        table(
            "hand-ins", "new names", "adding them all", "newer ones", "repeats", "newer ones, faster than the peer by"
        )
        for count in 35, 500:
            row(*measure(server, count))
