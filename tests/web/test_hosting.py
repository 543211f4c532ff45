"""The commands and the nginx configuration of docs/guides/hosting.md, run as they stand but for ports and paths."""

import http.client
import json
import os
import random
import re
import shutil
import socket
import sqlite3
import ssl
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
import websocket

from lifeboard import loads
from lifeboard.formats import link
from tests.support.classroom import dot, settle
from tests.support.oracle import live
from tests.support.waiting import eventually
from tests.support.wire import MAKERS, PATIENCE, Client, Server, new_cookie

MANUAL = (Path(__file__).parents[2] / "docs/guides/hosting.md").read_text("utf-8")
NAME = "life.example.org"  # Never looked up: every connection is made to 127.0.0.1.
NGINX, OPENSSL = shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), shutil.which("openssl")
SOCKET = "/socket.io/?EIO=4&transport=websocket"


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class School(ExitStack):
    """nginx and the processes behind it. To a test it looks like one Server."""

    is_in_process = False

    new_room = Server.new_room

    def __init__(self, folder):
        super().__init__()
        self.folder, self.data, self.processes = folder, folder / "data", {}
        self.port, self.plain_port, *self.ports = free_ports(4)
        self.url = f"https://{NAME}:{self.port}"

    def from_manual(self, language):
        (text,) = re.findall(rf"(?s)```{language}\n(.*?)```", MANUAL)
        ours = {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "8301": self.ports[0],
            "8302": self.ports[1],
            f"https://{NAME}": self.url,
            "/etc/ssl/lifeboard": self.folder,
        }
        return re.sub("|".join(map(re.escape, ours)), lambda found: str(ours[found[0]]), text)

    def start_nginx(self):
        command = f"req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out fullchain.pem -subj /CN={NAME}"
        subprocess.run([OPENSSL, *command.split()], cwd=self.folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        site = self.from_manual("nginx")
        assert all(place.startswith("127.0.0.1:") for place in re.findall(r"\blisten (\S+)", site))
        paths = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        main = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
        (self.folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths}\n{site} }}")
        nginx = self.enter_context(subprocess.Popen([NGINX, "-p", self.folder, "-c", self.folder / "nginx.conf"]))
        self.callback(nginx.kill)
        eventually(lambda: nginx.poll() is not None or is_listening(self.port))
        assert nginx.poll() is None, "nginx would not start."

    def start(self):
        """Every process that is not running, at the same moment."""

        def launch(port, url):
            self.processes[port] = self.enter_context(Server("--public-url", url, port=port, data=self.data))

        commands = re.findall(r"(?m)^lifeboard --port (\d+) --data \S+ --public-url (\S+)$", self.from_manual("sh"))
        with ThreadPoolExecutor() as pool:
            starts = [pool.submit(launch, int(port), url) for port, url in commands if int(port) not in self.processes]
        for start in starts:
            start.result()
        assert sorted(self.processes) == sorted(self.ports)

    def kill(self, port):
        self.processes.pop(port).stop()

    def connect(self):
        return self.tls.wrap_socket(socket.create_connection(("127.0.0.1", self.port), PATIENCE), server_hostname=NAME)

    def request(self, path, body=None, **headers):
        with closing(http.client.HTTPConnection(NAME, self.port)) as connection:
            connection.sock = self.connect()
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            response.body = response.read()
        return response

    def api(self, path, cookie, body=None):
        response = self.request(f"/api/{path}", body, Cookie=cookie, Origin=self.url)
        assert response.status == 200, response.body
        return json.loads(response.body)

    def page(self, code, cookie=None, origin=None):
        return Client(self, code, cookie, at=NAME, socket=self.connect(), origin=origin or self.url)

    def holders(self, code):
        """The ports of the processes that have this room in memory. A stranger's question cannot make it."""
        with closing(sqlite3.connect(self.data / "boards.sqlite3")) as database:
            assert not database.execute("SELECT 1 FROM rooms WHERE code = ?", [code]).fetchall(), "Any could load it."
        # Each question comes from an address of its own, so as not to be slowed as guessing.
        headers = {"Cookie": new_cookie(), "X-Forwarded-For": code}
        return [port for port, one in self.processes.items() if one.request(f"/r/{code}", **headers).status == 200]

    def a_room_on_each(self, path="/new", cookie=None):
        """In the order of `ports`."""
        rooms = {}
        for _ in range(60):
            code = self.new_room(path, cookie)
            (port,) = self.holders(code)
            rooms[port] = code
            if len(rooms) == len(self.ports):
                return [rooms[port] for port in self.ports]
        raise AssertionError("Every room went to one process.")


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    if sys.platform == "win32" or not (NGINX and OPENSSL):
        reason = "docs/guides/hosting.md WAS NOT TESTED: that takes nginx and openssl, on Linux or macOS."
        if os.environ.get("LIFEBOARD_REQUIRE_BROWSER"):
            pytest.fail(reason)
        warnings.warn(reason, stacklevel=1)
        pytest.skip(reason)
    with School(tmp_path_factory.mktemp("school")) as school:
        school.start_nginx()
        school.start()
        yield school


def lifeboard(*arguments):
    command = [sys.executable, "-m", "lifeboard", "--no-browser", "--port", "0", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)


def test_a_newcomer_gets_a_room_a_secure_cookie_and_the_public_link(school):
    with closing(http.client.HTTPConnection("127.0.0.1", school.plain_port, timeout=PATIENCE)) as plain:
        plain.request("GET", "/join", headers={"Host": NAME})
        assert plain.getresponse().headers["Location"] == f"{school.url}/join"
    arrival = school.request("/")
    cookie, *attributes = arrival.headers["Set-Cookie"].split("; ")
    assert {"Secure", "HttpOnly"} <= set(attributes)
    code = school.new_room(arrival.headers["Location"], cookie)
    links = [{"url": f"{school.url}/r/{code}", "network": ""}]
    joining = {"links": links, "reach": "public", "may_listen": False, "may_stop": False}
    assert school.api(f"rooms/{code}/share", cookie, "") == joining


def test_a_guest_joins_by_a_typed_code_on_either_process(school):
    for code in school.a_room_on_each():
        cookie = new_cookie()
        path = school.request(f"/join?code={code[:4].upper()}+{code[4:].upper()}").headers["Location"]
        assert (path, school.request(path, Cookie=cookie).status) == (f"/r/{code}", 200)
        with school.page(code) as host, school.page(code, cookie) as guest:
            host.ask("paint", **dot(3))
            assert (guest.seat["rights"], settle(guest)["cells"]) == ([], {(3, 0)})


def test_my_boards_span_the_processes(school):
    def titles():
        listed = school.api(f"boards?room={codes[0]}", cookie)
        return {board["code"]: board["title"] for board in listed if not board["deleted_at"]}

    cookie = new_cookie()
    codes = school.a_room_on_each(cookie=cookie)
    copies = {}
    for x, code in enumerate(codes):
        with school.page(code) as host:
            host.ask("paint", **dot(x))
            school.api(f"boards/{code}", cookie, json.dumps({"title": f"Board {x}"}))
        copy = school.api(f"boards/{code}/copy", cookie, "")["code"]
        copies[copy] = f"Copy of Board {x}"
        assert school.request(f"/api/boards/{copy}.png", Cookie=cookie).body.startswith(b"\x89PNG")
        with school.page(copy, cookie) as host:
            assert settle(host)["cells"] == {(x, 0)}
    assert titles() == {codes[0]: "Board 0", codes[1]: "Board 1"} | copies
    for code in codes:
        with school.page(code) as host:
            school.api(f"boards/{code}", cookie, '{"deleted": true}')
            host.until(lambda: host.replies and host.replies[-1].get("rejoin"))
        assert school.request(f"/r/{code}", Cookie=cookie).status == 404
    assert titles() == copies


def test_the_longest_link_and_a_large_file_get_through(school):
    soup = random.Random(1)
    board = loads("\n".join("".join(soup.choices(".O", k=120)) for _ in range(113)))
    packed = link.packed(board)
    assert len(packed) > link.MAX_CHARACTERS - 300
    code = school.new_room(f"/p/{packed}")
    export = f"/api/rooms/{code}/export/rle"
    assert loads(school.request(export, Cookie=MAKERS[code]).body).population == board.population
    school.api(f"rooms/{code}/open", MAKERS[code], "x = 3, y = 1\n3o!" + " " * 2**21)
    assert loads(school.request(export, Cookie=MAKERS[code]).body).population == 3


def test_other_hosts_and_origins_and_listening_are_refused(school):
    code = school.new_room()
    for headers in {"Host": "other.test"}, {"Host": NAME}, {"Origin": "https://other.test"}:
        assert school.request("/", **headers).status == 403
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        school.page(code, origin="https://other.test")
    for headers in {}, {"Host": "127.0.0.1"}:
        response = school.request(f"/api/rooms/{code}/listen", "", Cookie=MAKERS[code], **headers)
        assert (response.status, b"not through a proxy" in response.body) == (403, True)


@pytest.mark.parametrize(
    "address",
    [
        "/socket.io/../r/{other}?EIO=4&transport=polling&room={code}",
        "/socket.io/%2e%2e%2fr/{other}?EIO=4&transport=polling&room={code}",
        "/socket.io/?EIO=4&transport=polling&room={other}&room={code}",
        "/socket.io/?EIO=4&transport=polling&room={code}&room={other}",
        "/socket.io/?EIO=4&transport=polling&ROOM={other}&room={code}",
        "/socket.io/?EIO=4&transport=polling&%72oom={code}&room={other}",
        "/socket.io/?EIO=4&transport=polling&x=#&room={code}",
        "/socket.io/%3Froom={code}&?EIO=4&transport=polling&room={other}",
        "/r/{code}?room={other}",
        "/r/{escaped}?room={other}",
        "/%72/{code}?room={other}",
        "//r//{code}?room={other}",
        "/r/{other}/../{code}",
        "/api/rooms/{code}/clips/..?room={other}",
        "/api/rooms/{escaped}/formats?room={other}",
    ],
)
def test_no_spelling_opens_a_room_in_the_wrong_process(school, address):
    code, other = school.a_room_on_each("/")
    for _ in school.ports:  # With no code, requests go to each in turn.
        path = address.format(code=code, other=other, escaped=f"%{ord(code[0]):x}{code[1:]}")
        # Its maker's request would make the room afresh in any process that it reached.
        if session := re.search(rb'"sid":"(.*?)"', school.request(path, Cookie=MAKERS[code]).body):
            for process in school.processes.values():
                process.request(f"/socket.io/?EIO=4&transport=polling&sid={session[1].decode()}", "40\x1e41")
    assert (school.holders(code), school.holders(other)) == ([school.ports[0]], [school.ports[1]])


def test_rooms_wait_for_their_own_process_and_outlive_a_kill(school):
    def stored(code, cookie):
        school.api(f"boards?room={code}", cookie)  # Listing saves the room that it is asked from.

    codes, guests = school.a_room_on_each(), {}
    for code in codes:
        with school.page(code) as host, school.page(code, new_cookie()) as guest:
            host.ask("paint", **dot(1))
            host.emit("command", {"type": "arrange", "own_boards": True})
            guest.until(lambda: guest.seat["whose"])
            settle(guest)
            guest.ask("paint", **dot(2))
            guests[code] = guest.cookie, guest.seat["name"]
            stored(code, host.cookie)

    school.kill(school.ports[0])
    try:
        for path in [f"/r/{codes[0]}", f"/api/boards/{codes[0]}.png", f"{SOCKET}&room={codes[0]}"] * 2:
            assert school.request(path, Cookie=MAKERS[codes[0]]).status == 502
        with school.page(codes[1]) as host:
            assert settle(host)["cells"] == {(1, 0)}
        school.kill(school.ports[1])
    finally:
        school.start()

    for code, (cookie, name) in guests.items():
        assert [board["code"] for board in school.api("boards", MAKERS[code])] == [code]
        assert live(loads(school.request(f"/api/rooms/{code}/export/rle", Cookie=MAKERS[code]).body)) == {(1, 0)}
        with school.page(code, cookie) as guest:
            assert (guest.seat["name"], settle(guest)["cells"]) == (name, {(1, 0), (2, 0)})


def test_a_plain_server_and_these_keep_off_each_other_s_folders(school):
    plain = lifeboard("--data", school.data)
    assert plain.stdout == f"Lifeboard is already running at {school.url}/\n"
    with Server() as server:
        hosted = lifeboard("--data", server.folder.name, "--public-url", school.url)
    assert (hosted.returncode, "started without --public-url" in hosted.stderr) == (2, True)
