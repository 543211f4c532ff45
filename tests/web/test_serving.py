import os
import signal
import subprocess
import sys
import time

import pytest

from tests.support.classroom import dot, on_disk
from tests.support.oracle import live
from tests.support.wire import Client, Server, running_first

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals, or runs a shell script")

NEVER_AUTOSAVE = """
from lifeboard.web.saving import autosave

autosave.AFTER_COMMAND_SECONDS = 3600
"""
FULL_DISK = """
import sqlite3
from lifeboard.store.database import Database

def put(*_, **__):
    raise sqlite3.OperationalError("database or disk is full")

Database.put = put
"""


@posix_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("busy", [False, True])
def test_it_ends_cleanly_whether_warming_up_or_playing(number, busy):
    with Server() as server:
        page = Client(server, server.new_room()) if busy else None
        if page:
            page.ask("speed", speed=None)
            page.ask("play")
        server.process.send_signal(number)
        assert server.process.wait(20) == 0
        assert server.process.stdout.read().endswith("Press Ctrl-C to stop.\nStopped.\n")


def test_it_finds_a_free_port_on_loopback_but_will_not_swap_a_given_one(tmp_path):
    with Server(port=None) as first, Server(port=None) as second:
        assert first.port != second.port
        assert second.url.startswith("http://127.0.0.1:")
        command = [sys.executable, "-m", "lifeboard", "--no-browser", "--port", str(first.port), "--data", tmp_path]
        third = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (third.returncode, third.stderr.count("\n")) == (2, 1)
    assert f"Cannot listen on 127.0.0.1, port {first.port}" in third.stderr


@posix_only
def test_it_opens_the_browser_at_its_address(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.part && mv {opened}.part {opened}\n')
    browser.chmod(0o755)
    with Server(opens_browser=True, env=os.environ | {"BROWSER": str(browser)}) as server:
        deadline = time.monotonic() + 30
        while not opened.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert opened.read_text() == f"{server.owners_link}\n"


def test_it_opens_a_file(tmp_path):
    (tmp_path / "row.json").write_text("[[1, 0, 1]]")
    with Server(tmp_path / "row.json") as server, Client(server, server.new_room()) as page:
        assert (page.frames[0]["cells"], page.frames[0]["about"]["name"]) == ({(0, 0), (2, 0)}, "row")


def edited(server):
    """The code of a room with one stroke more than the default board, and its cells."""
    with Client(server, code := server.new_room()) as page:
        return code, page.ask("paint", **dot(0))["cells"]


@posix_only
def test_closing_the_terminal_saves_the_last_edit(tmp_path):
    with Server(data=tmp_path, **running_first(tmp_path, NEVER_AUTOSAVE)) as server:
        code, cells = edited(server)
        assert on_disk(tmp_path, code) is None
        server.process.stdout.close()
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(20) == 0
    assert (0, 0) in live(on_disk(tmp_path, code)) == cells


@posix_only
def test_stopping_with_a_board_that_cannot_be_saved_says_so_and_fails(tmp_path):
    with Server(**running_first(tmp_path, FULL_DISK)) as server:
        edited(server)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 1
        assert server.take_errors() == "lifeboard: A board was not saved: database or disk is full.\n"
