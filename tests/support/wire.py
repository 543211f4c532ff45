"""A server in its own process, and a client written from docs/contributing/protocol.md."""

import http.client
import json
import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
import time
import zlib
from urllib.parse import urlsplit

import numpy as np
import websocket

PATIENCE = 90  # The first run ever has to compile the engines.
MAKERS = {}
"""The cookie of each room's host. It is sent with whatever names that room, unless a test gives another."""

# By default websocket-client also sets options for TCP keep-alive, which Wine 8 refuses.
websocket.DEFAULT_SOCKET_OPTION[:] = [(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)]


def new_cookie():
    return f"lifeboard={secrets.token_hex(16)}"


def running_first(folder, script):
    """Options for a Server whose Python runs this script as it starts."""
    (folder / "sitecustomize.py").write_text(script)
    path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
    return {"env": os.environ | {"PYTHONPATH": path}}


class Frame(dict):
    """A frame's header and `pixels`. The `cells` at their corners, and `states`, are listed when first asked for."""

    def __missing__(self, key):
        if key not in ("cells", "states"):
            raise KeyError(key)
        left, top, scale = int(self["view"]["x"]), int(self["view"]["y"]), self["view"]["log2_scale"]
        places, pixels = np.argwhere(self["pixels"]).tolist(), self["pixels"]
        self["states"] = {(left + (x << scale), top + (y << scale)): int(pixels[y, x]) for y, x in places}
        self["cells"] = set(self["states"])
        return self[key]


def decoded(data):
    header, _, body = zlib.decompress(data, -15).partition(b"\n")
    frame, body = Frame(json.loads(header)), np.frombuffer(body, np.uint8)
    frame |= frame.pop("status")
    view = frame["view"]
    shape, count = (view["rows"], view["columns"]), view["rows"] * view["columns"]
    nibbles = np.column_stack((body & 15, body >> 4)).ravel()
    frame["pixels"] = {1: np.unpackbits(body, bitorder="little"), 4: nibbles, 8: body}[view["bits"]][:count].reshape(
        shape
    )
    if "fates" in frame:
        frame["counts"] = np.array([fate[0] for fate in frame["fates"]])[body[-count:].reshape(shape)]
    return frame


class Site:
    """Whatever serves Lifeboard at a port."""

    is_in_process = False

    def dial(self, at):
        return socket.create_connection((at, self.port), PATIENCE)

    def request(self, path, body=None, at="127.0.0.1", **headers):
        if (named := re.search(r"(?:/r/|/rooms/|room=)(\w+)", path)) and named[1] in MAKERS:
            headers.setdefault("Cookie", MAKERS[named[1]])
        connection = http.client.HTTPConnection(at, self.port, timeout=PATIENCE)
        connection.sock = self.dial(at)
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def new_owner(self):
        """The cookie of a browser that has opened the owner's link."""
        self.request(self.owners_link.removeprefix(self.url), Cookie=(cookie := new_cookie()))
        return cookie

    def new_room(self, path="/", cookie=None, **options):
        """Follow an address, as a browser would, to the room that it leads to."""
        cookie = cookie or new_cookie()
        while (response := self.request(path, Cookie=cookie, **options)).status == 302:
            path = response.headers["Location"]
        assert response.status == 200, response.body
        MAKERS[code := path.removeprefix("/r/")] = cookie
        return code


class Server(Site):
    def __init__(self, *arguments, port=0, data=None, opens_browser=False, **options):
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.errors = tempfile.TemporaryFile()  # noqa: SIM115
        command = [sys.executable, "-m", "lifeboard", *map(str, arguments), "--data", str(data or self.folder.name)]
        command += ["--no-browser"] * (not opens_browser) + ["--port", str(port)] * (port is not None)
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self.errors, text=True, **options)
        self.owners_link = self.process.stdout.readline().split()[-1]
        self.url = self.owners_link.rpartition("/")[0]
        self.port = urlsplit(self.url).port

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self.process.stdout.close()
        self.folder.cleanup()
        with self.errors:
            self.errors.seek(0)
            errors = self.errors.read().decode()
        assert not errors, errors

    def take_errors(self):
        """What it has printed as errors since this was last called. Any that are not taken fail the test."""
        self.errors.seek(0)
        errors = self.errors.read().decode(errors="replace")
        self.errors.seek(0)
        self.errors.truncate()
        return errors

    def stop(self):
        self.process.kill()
        self.process.wait()


class Client:
    def __init__(self, server, room, cookie=None, at="127.0.0.1", **options):
        address = f"ws://{at}:{server.port}/socket.io/?EIO=4&transport=websocket&room={room}"
        self.cookie = cookie or MAKERS.get(room) or new_cookie()
        options = options | {"socket": server.dial(at)} if server.is_in_process else options
        self.socket = websocket.create_connection(address, timeout=PATIENCE, cookie=self.cookie, **options)
        self.socket.recv()
        self.socket.send("40")
        self.frames, self.replies, self.refusal, self.next_id = [], [], None, 0
        self.seat, self.people, self.lead, self.lesson, self.heard = {}, {}, {}, {}, []
        self.until(lambda: self.frames or self.refusal)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close(timeout=0)

    def emit(self, *event):
        self.socket.send("42" + json.dumps(event))

    def receive(self):
        message = self.socket.recv()
        if message == "":
            raise ConnectionResetError
        if isinstance(message, bytes):
            self.frames.append(decoded(message))
            if len(self.frames) % 4 == 0:
                self.emit("ack", len(self.frames))
        elif message == "2":
            self.socket.send("3")
        elif message.startswith("44"):
            self.refusal = json.loads(message[2:])["message"]
        elif message.startswith("42"):
            self.heard.append(message)
            event, news = json.loads(message[2:])
            if event == "seat" and news["subscription"] != self.seat.get("subscription"):
                self.frames = []
            if event == "reply":
                self.replies.append(news)
            else:
                setattr(self, event, news)

    def until(self, condition):
        deadline = time.monotonic() + 2 * PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "It never happened."
            self.receive()

    def ask(self, kind, **fields):
        """Send a command. Returns its refusal, or else the first frame that shows it."""
        self.next_id += 1
        self.emit("command", {"type": kind, "id": self.next_id, **fields})
        self.until(lambda: self.replies and self.replies[-1]["id"] == self.next_id)
        reply = self.replies[-1]
        self.until(
            lambda: "error" in reply or (self.frames and self.frames[-1]["revision"] >= reply.get("revision", 0))
        )
        return reply if "error" in reply else self.frames[-1]
