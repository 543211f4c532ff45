"""Many WebSocket clients in one thread, cheap enough to share a machine with the server that they load.

Time passes for them only inside `Crowd.run` and `Crowd.until`. Frames are counted, and inflated only on request.
"""

import json
import selectors
import time
import zlib

import websocket

from lifeboard.rooms.frames.scheduler import BYTES_A_WEIGHT, HEAVIEST_FRAME, WINDOW
from tests.support.wire import PATIENCE, new_cookie

TEXT, BINARY = 1, 2
LENGTH_BYTES = {126: 2, 127: 8}
CUT_OFF = ConnectionError, websocket.WebSocketConnectionClosedException


def header_of(frame):
    return json.loads(zlib.decompress(frame, -15).partition(b"\n")[0])["status"]


class Page:
    def __init__(self, port, room, cookie):
        address = f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket&room={room}"
        self.cookie = cookie
        self.socket = websocket.create_connection(address, timeout=PATIENCE, cookie=cookie)
        self.socket.recv()
        self.socket.send("40")
        self.frames = self.frame_bytes = 0
        self.newest = None
        """The last frame at this subscription, still deflated."""
        self.arrivals = None
        """Make this a list, and it is given the time and bytes of each frame."""
        self.seat, self.replies = {}, {}
        self._unread, self._frames_at_subscription, self._weight, self._last_id = b"", 0, 0, 0

    def send(self, kind, **fields):
        """Returns the id under which `replies` will have the answer."""
        self._last_id += 1
        self._emit("command", {"type": kind, "id": self._last_id, **fields})
        return self._last_id

    def read(self):
        """Take what has come. A server's messages are whole and unmasked, which leaves little to parse."""
        if not (data := self.socket.sock.recv(2**16)):
            raise ConnectionResetError("The server closed a page's connection.")
        data = self._unread + data
        while len(data) >= 2:
            start = 2 + LENGTH_BYTES.get(data[1], 0)
            end = start + (int.from_bytes(data[2:start], "big") if start > 2 else data[1])
            if len(data) < end:
                break
            if data[0] & 15 == BINARY:
                self._take_frame(data[start:end])
            elif data[0] & 15 == TEXT:
                self._take_text(data[start:end].decode())
            data = data[end:]
        self._unread = data

    def _take_frame(self, frame):
        self.frames, self.frame_bytes, self.newest = self.frames + 1, self.frame_bytes + len(frame), frame
        if self.arrivals is not None:
            self.arrivals.append((time.perf_counter(), frame))
        self._frames_at_subscription += 1
        self._weight += min(HEAVIEST_FRAME, 1 + len(frame) // BYTES_A_WEIGHT)
        if self._weight >= WINDOW // 2:
            self._weight = 0
            self._emit("ack", self._frames_at_subscription)

    def _take_text(self, text):
        if text == "2":
            self.socket.send("3")
        elif text.startswith("44"):
            raise ConnectionRefusedError(text[2:])
        elif text.startswith("42"):
            event, news = json.loads(text[2:])
            if event == "reply":
                self.replies[news["id"]] = news
            elif event == "seat":
                if news["subscription"] != self.seat.get("subscription"):
                    self._frames_at_subscription, self._weight, self.newest = 0, 0, None
                self.seat = news

    def _emit(self, *event):
        self.socket.send("42" + json.dumps(event))


class Crowd:
    def __init__(self, port, may_be_cut_off=False):
        """If its pages `may_be_cut_off`, one that is leaves `pages`. Otherwise that is an error."""
        self.port, self.pages, self._may_be_cut_off = port, [], may_be_cut_off
        self._selector = selectors.DefaultSelector()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for page in self.pages:
            page.socket.shutdown()
        self._selector.close()

    def join(self, room, cookie=None):
        page = Page(self.port, room, cookie or new_cookie())
        self.pages.append(page)
        self.resume(page)
        self._read(0)
        return page

    def leave(self, page):
        if page.socket.sock in self._selector.get_map():
            self.stall(page)
        self.pages.remove(page)
        page.socket.shutdown()

    def stall(self, page):
        """It stops reading, like a phone gone to sleep, and so answers neither frames nor pings."""
        self._selector.unregister(page.socket.sock)

    def resume(self, page):
        self._selector.register(page.socket.sock, selectors.EVENT_READ, page)

    def run(self, seconds):
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self._read(left)

    def until(self, condition):
        end = time.perf_counter() + PATIENCE
        while not condition():
            assert time.perf_counter() < end, "It never happened."
            self._read(0.1)

    def ask(self, pages, kind, **fields):
        """Have each of the pages send a command, and wait until all are carried out."""
        asked = {page: page.send(kind, **fields) for page in pages}
        self.until(lambda: all(number in page.replies for page, number in asked.items()))
        for page, number in asked.items():
            reply = page.replies.pop(number)
            assert "error" not in reply, reply

    def _read(self, timeout):
        for key, _ in self._selector.select(timeout):
            try:
                key.data.read()
            except CUT_OFF:
                if not self._may_be_cut_off:
                    raise
                self.leave(key.data)
