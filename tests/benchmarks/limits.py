"""How long each stated limit takes to refuse, within 2 GB of addresses: python -m tests.benchmarks.limits

Each file is given to `lifeboard run`, and to the server as the page would send it. The rest are the server's alone.
"""

import gzip
import io
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import numpy as np
import psutil

from lifeboard.rooms.people.roster import MAX_GUESTS_PRESENT
from lifeboard.web.runtime.process import tune_process
from tests.benchmarks.peers import row, table
from tests.support.crowd import Crowd
from tests.support.wire import MAKERS, Client, Server, new_cookie, running_first
from tests.test_limits import CAPPED, HOSTILE, MB, VAST, zipped


def scattered():
    text = io.BytesIO()
    np.savetxt(text, np.random.default_rng(1).integers(2**40, size=(1_000_000, 2)), "%d")
    return b"#Life 1.06\n" + text.getvalue()


FILES = {
    "a file's size": lambda: b"o!".ljust(64 * MB + 1),
    "a gzip bomb": lambda: HOSTILE["gzip bomb"],
    "layers of gzip": lambda: zipped(3),
    "an endless gzip header": lambda: gzip.compress(b"\x1f\x8b\x08\x08".ljust(64 * MB, b"n")),
    "gzip's padding": lambda: gzip.compress(zipped(2).ljust(64 * MB, b"\0")),
    "empty gzip files": lambda: gzip.compress(gzip.compress(b"") * 3_350_000 + zipped(2)),
    "lines": lambda: HOSTILE["endless lines"],
    "squares of macrocell": lambda: gzip.compress(b"[M2]\n*$\n" + b"4 1 1 1 1\n" * 3_000_001, 1),
    "a bad last line of macrocell": lambda: gzip.compress(b"[M2]\n*$\n" + b"4 1 1 1 1\n" * 2_999_000 + b"4 z\n", 1),
    "levels of macrocell": lambda: b"[M2]\n129 0 0 0 0",
    "nested lists": lambda: HOSTILE["deep nesting"],
    "listed cells": lambda: HOSTILE["vast run"],
    "a bounded board": lambda: HOSTILE["vast header"],
    "a picture": lambda: HOSTILE["vast picture"],
    "a printed board": lambda: b"-X\n" * 400_000,
    "a coordinate": lambda: f"#Life 1.06\n0 0\n1 1\n{2**62 + 1} 0\n".encode(),
    "a generation": lambda: f"#CXRLE Gen={10**100 + 1}\no!".encode(),
    "digits": lambda: b"x = " + b"9" * 400_000 + b", y = 1\no!",
    "a rule": lambda: b"#R B3/S2" + b"3" * 400_000 + b"\no!",
    "an apgcode": lambda: b"xs1_" + b"1" * 60 * MB,
    "a board's memory": scattered,
}


def timed(attempt):
    """`attempt` returns the words of its refusal."""
    start = time.perf_counter()
    words = attempt()
    assert any(sign in words for sign in ("limit", "more than", "too large", "at most", "Line ", "damaged")), words
    return f"{time.perf_counter() - start:.2f} s"


def run(data, *arguments):
    command = [sys.executable, "-m", "lifeboard", *(arguments or ("run", "-", "--to", "stats"))]
    result = subprocess.run(command, input=data, capture_output=True, **CAPPED)
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1), result.stderr
    return result.stderr.decode()


def refused(response):
    assert response.status in (400, 403), response.status
    return response.body.decode()


def files(server):
    room = f"/api/rooms/{server.new_room()}"

    def upload(data):
        if len(data) > 64 * MB:  # The answer comes before the body is read.
            return refused(server.request(f"{room}/open", b"", **{"Content-Length": len(data)}))
        return refused(server.request(f"{room}/open", data))

    for name, make in FILES.items():
        data = make()
        row(name, timed(lambda data=data: run(data)), timed(lambda data=data: upload(data)))
    assert server.request(f"{room}/open", VAST).status == 200
    for name, kind in ("2^80 cells as a list", "life106"), ("an SVG", "svg"):
        by_command = timed(lambda kind=kind: run(VAST, "run", "-", "--to", kind))
        row(name, by_command, timed(lambda kind=kind: refused(server.request(f"{room}/export/{kind}"))))
    area = "x=0&y=0&width=8192&height=8192"
    paths = {"a link": "link", "a selection": f"selection?{area}", "a census": "census", "a walk": f"walk?{area}"}
    for name, path in paths.items():
        row(name, "", timed(lambda path=path: refused(server.request(f"{room}/{path}"))))
    with tempfile.TemporaryDirectory() as folder:
        (start := Path(folder, "start.rle")).write_text("500001o!")
        asked = json.dumps({"start": start.read_text(), "answer": "o!"})
        by_command = timed(lambda: run(b"o!", "check", start, "-"))
        row("a check", by_command, timed(lambda: refused(server.request(f"{room}/check", asked))))


def people(server):
    code = server.new_room()
    with Crowd(server.port) as crowd:
        for _ in range(MAX_GUESTS_PRESENT):
            crowd.join(code)
        crowd.until(lambda: all(page.newest for page in crowd.pages))
        row("guests in a room", "", timed(lambda: Client(server, code, new_cookie()).refusal))


def boards():
    """The rate limit on Duplicate is raised, or reaching the limit on boards would take a quarter of an hour."""
    script = "from lifeboard.web.access.rate_limits import *\nLIMITS['storing'] = EachMinute(500, 500)"
    with tempfile.TemporaryDirectory() as folder, Server(**running_first(Path(folder), script)) as server:
        with Client(server, code := server.new_room()) as host:
            host.ask("step")
        for _ in range(499):
            assert server.request(f"/api/boards/{code}/copy", "", Cookie=MAKERS[code]).status == 200
        row("boards for a browser", "", timed(lambda: refused(server.request("/new", Cookie=MAKERS[code]))))


def rooms(server):
    with Crowd(server.port) as crowd:
        for _ in range(1000):
            crowd.join(code := server.new_room(), MAKERS[code])
        crowd.until(lambda: all(page.newest for page in crowd.pages))
        home = server.request("/", Cookie=(cookie := new_cookie())).headers["Location"]
        row("rooms in memory", "", timed(lambda: refused(server.request(home, Cookie=cookie))))
        crowd.ask(crowd.pages, "step")
        print(f"\nWith 1,000 rooms open it holds {psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB.")


def collection():
    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(path := Path(folder, "many.zip"), "w") as archive:
            for number in range(200_001):
                archive.writestr(f"{number}.rle", "o!")
        with Server("--patterns", path, **CAPPED) as server:
            row("a collection", "", timed(lambda: json.loads(server.request("/api/patterns").body)["problems"][0]))


if __name__ == "__main__":
    tune_process()  # For its allowance of sockets.
    table("past the limit of", "the command refuses in", "the server in")
    with Server(**CAPPED) as capped:
        files(capped)
        people(capped)
        boards()
        collection()
        rooms(capped)
