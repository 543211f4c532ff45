"""What a second computer can and cannot do, tried between two network namespaces that the test makes."""

import ctypes
import os
import secrets
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.people import Visitor, owner_of
from tests.support.wire import PATIENCE, Server, Site

TEACHERS, STUDENTS = "192.168.77.1", "192.168.77.2"
CLONE_NEWNET = 0x40000000


def ip(line):
    subprocess.run(["ip", *line.split()], check=True, capture_output=True)


def enter(namespace):
    with Path("/run/netns", namespace).open() as file:
        assert ctypes.CDLL(None).setns(file.fileno(), CLONE_NEWNET) == 0


class SeenFrom(Site):
    is_in_process = True  # This makes clients take their sockets from `dial`.

    def __init__(self, namespace, server):
        self.namespace, self.port, self.owners_link = namespace, server.port, server.owners_link

    def dial(self, at):
        with ThreadPoolExecutor(1, initializer=enter, initargs=[self.namespace]) as thread:
            return thread.submit(socket.create_connection, (at, self.port), PATIENCE).result()


@pytest.fixture
def computers():
    if not shutil.which("ip") or os.geteuid():
        pytest.skip("Network namespaces need Linux's ip command, and root.")
    names = teachers, students = [f"lifeboard-{secrets.token_hex(4)}" for _ in range(2)]
    with ExitStack() as stack:
        for name in names:
            try:
                ip(f"netns add {name}")
            except subprocess.CalledProcessError as error:
                pytest.skip(f"No network namespace can be made here: {error.stderr}")
            stack.callback(ip, f"netns delete {name}")
        ip(f"-n {teachers} link add eth0 type veth peer name eth0 netns {students}")
        for name, address in zip(names, (TEACHERS, STUDENTS), strict=True):
            for line in f"address add {address}/24 dev eth0", "link set eth0 up", "link set lo up":
                ip(f"-n {name} {line}")
        server = stack.enter_context(Server("--share", preexec_fn=lambda: enter(teachers)))
        yield SeenFrom(teachers, server), SeenFrom(students, server)


def test_a_guest_and_another_user_gain_nothing_and_an_added_tablet_gains_all(computers):
    here, there = computers
    guest, other_user = Visitor(there, at=TEACHERS), Visitor(here)
    guest.open(here.owners_link)  # It has been read off the projector before the teacher could use it.
    teacher = owner_of(here)
    code = teacher.make_board("Year 8")
    assert "#" not in teacher.path

    for stranger in guest, other_user:
        stranger.open("/")
        stranger.open(here.owners_link, Host=f"127.0.0.1:{here.port}", **{"X-Forwarded-For": "127.0.0.1"})
        assert (stranger.titles(), stranger.hosts(code), stranger.json("/api/browsers")["browsers"]) == ([], False, [])
        assert stranger.request(f"/api/rooms/{code}/runs").status == 403
        assert Visitor(here).json("/api/backup", stranger.request("/api/backup").body).startswith("Everything")

    teacher.add(tablet := Visitor(there, at=TEACHERS))
    assert teacher.json("/api/browsers")["address"] == f"http://{TEACHERS}:{here.port}/add"
    with tablet.enter(code) as on_tablet, teacher.enter(code) as on_laptop:
        assert (on_tablet.seat["rights"], tablet.titles()) == (on_laptop.seat["rights"], ["Year 8"])
        assert on_tablet.seat["max_file_bytes"] == on_laptop.seat["max_file_bytes"] == 64 * 2**20
