"""The limits of docs/reference/limits.md, from both sides; and the worst inputs, from outside and within 2 GB."""

import gzip
import json
import subprocess
import sys

import pytest

from lifeboard import PatternError, loads
from lifeboard.formats import pictures
from lifeboard.life.generations import parse_generations
from tests.support.wire import Server

MB = 2**20
VAST = ("[M2]\n" + "********$" * 8 + "\n" + "".join(f"{k}{f' {k - 3}' * 4}\n" for k in range(4, 41))).encode()
"""2^80 live cells."""
HOSTILE = {
    "gzip bomb": gzip.compress(gzip.compress(b" " * MB) * 5000),
    "deep nesting": b"[" * MB,
    "vast header": b"x = 1, y = 1, rule = B3/S23:T1000000000000,1000000000000\no!",
    "vast run": b"1000000000000o!",
    "vast picture": b"P5 100000 100000 255 ",
    "empty members": gzip.compress(b"") * 200_000,
    "tiny members": gzip.compress(b" " * 40) * 200_000,
    "packed empty members": gzip.compress(gzip.compress(b"") * 3_000_000, 1),
    "endless gzip name": b"\x1f\x8b\x08\x08" + b"a" * 2 * MB,
    "endless GIF comment": gzip.compress(b"GIF89a\1\0\1\0\0\0\0!\xfe" + b"\1a" * 10 * MB, 1),
    "zip of nothing but names": b"PK\3\4" + b"PK\1\2" * 100_000,
    "endless terminal codes": gzip.compress(b"\x1b[H" * 5 * MB, 1),
    "a cursor sent far away": b"\x1b[99999999999;1H",
    "endless lines": gzip.compress(b"#Life 1.06" + b"\n" * 60 * MB, 1),
}


def within_2_gb():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))


CAPPED = {"preexec_fn": within_2_gb} if sys.platform == "linux" else {}


def zipped(layers):
    return gzip.compress(zipped(layers - 1)) if layers else b"o!"


@pytest.mark.parametrize(
    ("most", "attempt"),
    [
        (64 * MB, lambda size: loads(b"o!".ljust(size))),
        (64 * MB, lambda size: loads(gzip.compress(b"o!".ljust(size), 1))),
        (2, lambda layers: loads(zipped(layers))),
        (10_000, lambda count: loads(gzip.compress(b" ") * (count - 1) + gzip.compress(b"o!") + bytes(9))),
        (500_000, lambda count: loads(".O" + "\n" * count)),
        (50_000_000, lambda count: loads(f"o{count - 2}bo!").dumps("cells")),
        (8192, lambda side: loads(f"x = 1, y = 1, rule = B3/S23:P{side},{side}\no!")),
        (8192, lambda side: loads("1," * (side - 1) + "0")),
        (8192, lambda side: loads("x\n" + " x\n" * (side - 1))),
        (8192, lambda side: loads(f"P5 {side} 1 255 ".encode() + bytes(side))),
        (10_000, lambda count: loads("-X\nX-\n\n" * count)),
        (2**62, lambda x: loads(f"#Life 1.06\n0 0\n1 1\n{x} 0\n")),
        (10**100, lambda generation: loads(f"#CXRLE Gen={generation}\no!")),
        (10**100, lambda count: parse_generations(str(count))),
        (101, lambda digits: loads(f"x = {'9' * digits}, y = 1\no!")),
        (1000, lambda length: loads(f"#R {'B3/S2'.ljust(length, '3')}\no!")),
        (2, lambda depth: loads("[" * depth + "1" + "]" * depth)),
        (128, lambda level: loads(f"[M2]\n{level} 0 0 0 0")),
        (3_000_000, lambda count: loads("[M2]\n" + "*\n" * (count - 1) + "4 1 1 1 1")),
        (1_000_000, lambda length: loads("xs1_" + "1".rjust(length, "0"))),
        (500_000, lambda count: pictures.svg(loads("1000o$" * 499 + f"{count - 499_000}o!"))),
    ],
)
def test_a_limit_can_be_reached_but_not_passed(most, attempt):
    attempt(most)
    with pytest.raises(PatternError, match="limit"):
        attempt(most + 1)


@pytest.mark.parametrize("data", [HOSTILE["gzip bomb"], HOSTILE["deep nesting"], VAST], ids=["bomb", "deep", "vast"])
def test_the_command_refuses_in_one_line(data):
    command = [sys.executable, "-m", "lifeboard", "run", "-", "--to", "life106"]
    result = subprocess.run(command, input=data, capture_output=True, timeout=90, **CAPPED)
    assert (result.returncode, result.stdout, result.stderr.count(b"\n")) == (2, b"", 1)
    assert b"limit" in result.stderr


def test_the_server_refuses_and_carries_on():
    with Server(**CAPPED) as server:
        room = f"/api/rooms/{server.new_room()}"
        refusals = [server.request(f"{room}/open", data) for data in HOSTILE.values()]
        assert server.request(f"{room}/open", VAST).status == 200
        for path in "export/rle", "export/life106", "export/json", "export/svg", "census":
            refusals.append(server.request(f"{room}/{path}"))
        for refusal in refusals:
            assert (refusal.status, "limit" in json.loads(refusal.body)["error"]) == (400, True)
        assert server.request(f"{room}/link").status == 400
        assert loads(server.request(f"{room}/export/mc").body).population == 2**80
