"""What keeps one guest, or one stranger, from spoiling a lesson."""

import gzip
import json
import select
import socket
import subprocess
import sys
from types import SimpleNamespace

import gevent
import pytest

from lifeboard.errors import RefusedError
from lifeboard.life.memory import MB, Budget, GuestAccount
from lifeboard.life.quota import Quota
from lifeboard.rooms.classroom.guest_limits import MAX_PAGES_A_GUEST, STROKES_AT_ONCE
from lifeboard.web.access import join_throttle
from lifeboard.web.access.policy import parse_origin
from lifeboard.web.runtime import scheduler
from lifeboard.web.runtime.network import networks
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.sockets import limiter
from tests.support.classroom import Classroom, dot
from tests.support.crowd import CUT_OFF
from tests.support.wire import Client, Server, new_cookie

needs_network = pytest.mark.skipif(not networks(), reason="this computer has no address but loopback")


@pytest.fixture
def clock(monkeypatch):
    """Sleeping only moves it on."""
    now = [1000.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    monkeypatch.setattr("gevent.sleep", lambda seconds: now.__setitem__(0, now[0] + seconds))
    return now


def test_guessing_is_slowed_but_a_class_at_one_address_is_not(clock):
    throttle = join_throttle.JoinThrottle()
    for number in range(200):
        throttle.wait("school", None if number % 10 else f"typo {number}")
        throttle.wait("school", "a deleted room")
    assert clock == [1000]
    for number in range(1000):
        throttle.wait("school", f"guess {number}")
    assert 480 < clock[0] - 1000 < 500
    before = clock[0]
    throttle.wait("another school", "typo")
    throttle.wait("school", None)
    assert 0 < clock[0] - before <= 1 / join_throttle.GUESSES_A_SECOND


def test_guesses_made_all_at_once_are_refused_but_those_in_a_room_carry_on():
    with Server() as server, Classroom(server) as classroom:
        guest, lines = classroom.join(), [socket.create_connection(("127.0.0.1", server.port)) for _ in range(80)]
        for number, line in enumerate(lines):
            line.sendall(f"GET /r/wrong{number:03} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        unread, statuses = set(lines), set()
        while b"429" not in statuses:
            assert unread
            ready = select.select(unread, [], [], 20)[0]
            statuses |= {line.recv(99).split()[1] for line in ready}
            unread -= set(ready)
        assert classroom.join(guest.cookie).frames
        for line in lines:
            line.close()


def test_a_fast_talker_waits_and_a_host_has_more(clock):
    for is_host, seconds in (False, 20), (True, 2):
        connection, start = limiter.ConnectionLimiter(), clock[0]
        connection.is_host = is_host
        assert all(connection.admits(50) for _ in range(20 * limiter.GUEST_MESSAGES_A_SECOND))
        assert clock[0] - start == pytest.approx(seconds - limiter.BURST_SECONDS, abs=0.1)


@pytest.mark.parametrize(
    "message", ["42" + " " * limiter.GUEST_MESSAGE_BYTES, '451-["command",{}]', "42[", "42{}"], ids=len
)
def test_a_guest_s_oversized_or_senseless_message_ends_only_that_connection(server, message):
    with Classroom(server) as classroom:
        guest = classroom.join()
        guest.socket.send(message)
        with pytest.raises(ConnectionError):
            guest.until(lambda: False)
        assert classroom.host.ask("step")["generation"] == "1"


def test_a_guest_s_strokes_and_tabs_are_limited(server):
    with Classroom(server) as classroom:
        guest = classroom.join()
        classroom.arrange(guest, guests_draw=True)
        for number in range(2 * STROKES_AT_ONCE):
            guest.emit("command", {"type": "paint", **dot(number % 96, 50 + number // 96)})
        guest.until(lambda: any("too fast" in reply.get("error", "") for reply in guest.replies))
        tabs = [classroom.join(guest.cookie) for _ in range(MAX_PAGES_A_GUEST)]
        assert [bool(tab.refusal) for tab in tabs] == [False] * (MAX_PAGES_A_GUEST - 1) + [True]


def test_a_guest_s_memory_and_files_are_limited_and_the_host_s_are_not():
    with Server("--board-memory", 16) as server, Classroom(server) as classroom:
        guest = classroom.join()
        classroom.arrange(guest, own_boards=True)
        large = {"edges": "wrap", "size": [4000, 4000]}
        assert "guest's share of memory" in guest.ask("reshape", **large)["error"]
        assert classroom.host.ask("reshape", **large)["size"] == [4000, 4000]
        for body, cause in (gzip.compress(b" " * 3 * MB), b"limit of 2 MB"), (b"2000000o!", b"a guest's limit"):
            assert cause in classroom.request(guest, "open", body).body
        classroom.arrange(kind="handout")
        assert "could not be copied" in classroom.join().frames[0]["notice"]


def test_guests_together_leave_half_the_memory_and_give_back_what_they_drop():
    budget, claims = Budget(80 * MB, 100 * MB), []

    def claim_as_a_new_guest():
        claims.append(budget.claim(8 * MB, GuestAccount()))

    for _ in range(6):
        claim_as_a_new_guest()
    with pytest.raises(RefusedError, match="guest's share"):
        claim_as_a_new_guest()
    assert budget.claim(40 * MB, None).size == 40 * MB
    del claims[0]
    claim_as_a_new_guest()


def test_a_guest_s_board_rests_in_proportion_to_its_work(monkeypatch):
    spent, rests, workers = [0.0], [], WorkScheduler()

    def work():
        spent[0] += 0.4

    monkeypatch.setattr("time.thread_time", lambda: spent[0])
    monkeypatch.setattr("time.perf_counter", lambda: 0.0)
    monkeypatch.setattr(scheduler, "gevent", SimpleNamespace(sleep=rests.append))
    for quota, expected in (Quota(), 0), (Quota(GuestAccount()), 3 * 0.4 / scheduler.GUEST_CORES - 2):
        for call in work, work, work, list:
            workers.run_turn(call, quota)
        assert max(rests, default=0) == pytest.approx(expected)


def test_a_guest_has_one_file_worked_on_at_a_time():
    def request(member):
        try:
            return workers.run_file_job(lambda: "done", Quota(workers.account_of(member)))
        except RefusedError:
            return "refused"

    workers = WorkScheduler()
    jobs = [gevent.spawn(request, member) for member in ("ann", "ann", "bob")]
    assert [job.get() for job in jobs] + [request("ann")] == ["done", "refused", "done", "done"]


@needs_network
def test_the_button_listens_on_the_network_for_a_local_host_alone():
    address = networks()[0].address
    with Server() as server, Classroom(server) as classroom:
        path = f"/api/rooms/{classroom.code}/listen"
        for headers in {"X-Forwarded-For": "10.0.0.9"}, {"Via": "1.1 proxy"}, {"Cookie": classroom.join().cookie}:
            assert server.request(path, "", **headers).status == 403
        with pytest.raises(ConnectionRefusedError):
            server.request("/", at=address)
        link = json.loads(server.request(path, "").body)["links"][0]["url"]
        assert link == f"http://{address}:{server.port}/r/{classroom.code}"
        assert server.request(path, "", at=address, Host="localhost").status == 403
        with Client(server, classroom.code, new_cookie(), at=address) as phone:
            assert phone.frames[0]["cells"] == classroom.host.ask("pause")["cells"]


@needs_network
def test_a_local_host_alone_can_stop_sharing_and_then_other_computers_are_cut_off():
    address = networks()[0].address
    with Server("--share") as server, Classroom(server) as classroom:
        path = f"/api/rooms/{classroom.code}/stop-listening"
        with Client(server, classroom.code, new_cookie(), at=address) as phone:
            assert server.request(path, "", at=address, Host="localhost").status == 403
            assert server.request(path, "", Via="1.1 proxy").status == 403
            assert json.loads(server.request(path, "").body)["reach"] == "local"
            with pytest.raises(CUT_OFF):
                phone.until(lambda: False)
        with pytest.raises(ConnectionRefusedError):
            server.request("/", at=address)
        assert classroom.host.ask("step")["generation"] == "1"
        server.request(f"/api/rooms/{classroom.code}/listen", "")
        with Client(server, classroom.code, phone.cookie, at=address) as again:
            assert again.seat["name"] == phone.seat["name"]
    with Server("--host", "0.0.0.0") as server:
        assert server.request(f"/api/rooms/{server.new_room()}/stop-listening", "").status == 403


@needs_network
def test_share_prints_the_address_and_a_visitor_s_own_room_has_a_guest_s_limits():
    address = networks()[0].address
    with Server("--share") as server:
        assert f"Others reach it at http://{address}:{server.port}/" in server.process.stdout.readline()
        for at, megabytes in (address, 2), ("127.0.0.1", 64):
            with Client(server, server.new_room(at=at), at=at) as page:
                assert page.seat["max_file_bytes"] == megabytes * MB
        assert server.request("/", at=address, Origin="http://evil.example").status == 403


@pytest.mark.parametrize(
    ("url", "origin"),
    [("HTTPS://Life.Example.org:443/", "https://life.example.org"), ("http://[::1]:81", "http://[::1]:81")],
)
def test_a_public_url_is_read_as_a_browser_would_write_it(url, origin):
    assert parse_origin(url) == origin


@pytest.mark.parametrize("url", ["life.example.org", "https://example.org/life", "https://a:b", "ftp://a", "https://"])
def test_a_bad_public_url_is_refused(url, tmp_path):
    command = [sys.executable, "-m", "lifeboard", "--public-url", url, "--data", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr.count("\n"), url in result.stderr) == (2, 1, True)
