"""Starting up, and the page's own speed, in a headless browser: python -m tests.benchmarks.page"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

import lifeboard
from tests.benchmarks.peers import REPEATS, ms, row, seconds, soup_board, table
from tests.browser.page import BoardPage, launched
from tests.support.wire import PATIENCE, Server

IMPORTS = "click, filelock, flask, flask_socketio, gevent.pywsgi, ifaddr, msgspec, numba, numpy, PIL.Image, segno"
SCREEN = {"width": 1920, "height": 1080}
SECONDS = 3
PHONE = {"width": 360, "height": 640}
SHARED_WIFI = {"offline": False, "latency": 80, "downloadThroughput": 5e6 / 8, "uploadThroughput": 5e6 / 8}

# Moves a pointer at every frame of the display, and returns the times of those frames.
DRAG = """async ([button, seconds]) => {
    const board = document.getElementById("board"), times = [];
    const send = (type, at) => board.dispatchEvent(new PointerEvent(type, {
        button, isPrimary: true, clientX: 960 + 300 * Math.cos(at / 30), clientY: 540 + 200 * Math.sin(at / 19),
    }));
    if (button !== null) send("pointerdown", 0);
    while (!times.length || times.at(-1) - times[0] < 1000 * seconds) {
        times.push(await new Promise(requestAnimationFrame));
        if (button !== null) send("pointermove", times.length);
    }
    send("pointerup", times.length);
    return times;
}"""


def start(tab, port=0, **environment):
    """Seconds from the command to the page with its message or board, and to the board; and the port."""
    tab.goto("about:blank")
    time.sleep(0.5)
    began, times = time.perf_counter(), []
    with Server("--no-browser", port=port, env=os.environ | environment) as server:
        tab.goto(server.url, wait_until="commit")
        for sign in "#messages *, #generation *", "#generation *":
            tab.wait_for_function("sign => document.querySelector(sign)", arg=sign, timeout=1000 * PATIENCE)
            times.append(time.perf_counter() - began)
    tab.goto("about:blank")
    return *times, server.port


def starting(browser):
    compileall.compile_dir(Path(lifeboard.__file__).parent, quiet=1)  # As installing does.
    imports = min(seconds(lambda: subprocess.run([sys.executable, "-c", f"import {IMPORTS}"])) for _ in range(REPEATS))
    tab = browser.new_page()
    with tempfile.TemporaryDirectory() as empty:
        page, board, port = start(tab, NUMBA_CACHE_DIR=empty)
    times = {
        "Python has imported the dependencies": imports,
        "the board is on screen": min(start(tab, port)[1] for _ in range(REPEATS)),
        "the same, with the page's files not yet cached": min(start(tab)[1] for _ in range(REPEATS)),
        "first run ever: the page": page,
        "first run ever: the board": board,
    }
    table("from the command until", "time", "beside the imports")
    for name, took in times.items():
        row(name, ms(took), f"{took / imports:.1f}×")


def first_visit(browser):
    """A phone that has never been here, on its share of a class's Wi-Fi."""
    times = []
    with Server() as server:
        for _ in range(REPEATS):
            tab, sizes = browser.new_context(viewport=PHONE).new_page(), []
            devtools = tab.context.new_cdp_session(tab)
            devtools.send("Network.enable")
            devtools.send("Network.emulateNetworkConditions", SHARED_WIFI)
            devtools.on("Network.loadingFinished", lambda event, sizes=sizes: sizes.append(event["encodedDataLength"]))
            tab.goto(server.url, wait_until="commit")
            is_drawn = "() => document.querySelector('#generation *') && performance.now()"
            times.append(tab.wait_for_function(is_drawn).json_value() / 1000)
            tab.wait_for_timeout(500)
            tab.context.close()
    table("a phone's first visit, at 5 Mbit/s and 80 ms", "requests", "first frame")
    row(f"{sum(sizes) / 1000:.0f} kB", len(sizes), ms(min(times)))


def dragging(browser):
    table("a soup that fills 1920 × 1080", "CPU", "drawing: frames a second", "panning", "longest gap")
    with Server() as server:
        page = BoardPage(browser.new_page(viewport=SCREEN), server.url)
        page.show(soup_board(2048).dumps("rle"))
        for name, zooms in ("about 2 pixels a cell", 4), ("about 10 pixels a cell", 4):
            page.click(*["Zoom in"] * zooms)
            for is_playing in False, True:
                page.click(*["Play"] * is_playing)
                for slowdown in 1, 4:
                    page.devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
                    gaps = [np.diff(page.tab.evaluate(DRAG, [button, SECONDS])) / 1000 for button in (0, 2)]
                    rates = [f"{1 / some.mean():.0f}" for some in gaps]
                    cpu = "full" if slowdown == 1 else "a quarter"
                    row(name + ", playing" * is_playing, cpu, *rates, ms(max(map(max, gaps))))
                page.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
                page.click(*["Pause"] * is_playing)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = launched(playwright) or sys.exit("This benchmark needs Chrome, Chromium or Edge.")
        for part in starting, first_visit, dragging:
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(chromium)
