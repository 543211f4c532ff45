"""What each of the server's speed-ups is worth: python -m tests.benchmarks.tuning [NAME...]

Each is switched off in turn, for a class of 30 on their own boards at speed 60, and for a hall of 500 who watch at 30.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import psutil

from tests.benchmarks.classroom import lesson_of
from tests.benchmarks.peers import ms, row, table
from tests.support.wire import running_first

WITHOUT = {
    "nothing": "",
    "light turns": "from lifeboard.rooms.runner import GameRunner\nGameRunner.is_light = lambda *_: False",
    "the shared timer": (
        "from lifeboard.web.sessions.game_loop import GameLoop\nGameLoop._can_share_timer = lambda _: False"
    ),
    "direct writes": (
        "from lifeboard.web.sockets.limited_socket import LimitedSocket\nLimitedSocket.try_send = lambda *_: False"
    ),
    "the short switch interval": "import sys\nsys.setswitchinterval = lambda _: None",
    "frozen imports": "import gc\ngc.freeze = lambda: None",
}


def loaded(script, guests, speed, is_apart):
    with tempfile.TemporaryDirectory() as folder, lesson_of(guests, **running_first(Path(folder), script)) as lesson:
        if is_apart:
            lesson.give_own_boards()
        lesson.play(lesson.guests if is_apart else [lesson.host], speed)
        (watched := lesson.guests[0] if is_apart else lesson.host).arrivals = []
        load, gaps = lesson.measure(), np.diff([at for at, _ in watched.arrivals])
        memory = psutil.Process(lesson.server.process.pid).memory_info().rss
        return f"{load.rates[1:].mean():.0f}", f"{load.cpu:.0%}", ms(gaps.max()), f"{memory / 1e6:.0f} MB"


if __name__ == "__main__":
    figures = "frames a second", "CPU", "longest gap", "memory"
    table("without", *(f"{who}: {figure}" for who in ("class", "hall") for figure in figures))
    for name in sys.argv[1:] or WITHOUT:
        row(name, *loaded(WITHOUT[name], 30, 60, is_apart=True), *loaded(WITHOUT[name], 500, 30, is_apart=False))
