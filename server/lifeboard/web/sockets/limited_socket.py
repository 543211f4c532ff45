"""The socket under a WebSocket, wrapped so that reading is paced and a write need not wait for its turn."""

import time
from typing import Any

import gevent

from lifeboard.web.sockets.limiter import LONGEST_WAIT_SECONDS, ConnectionLimiter

UNREAD_MESSAGES = 32


class LimitedSocket:
    def __init__(self, websocket: Any, limiter: ConnectionLimiter) -> None:
        self._socket, self._unread, self._limiter = websocket.sock, websocket.input_buffer, limiter
        self._websocket = websocket
        self._last_size = 0
        self._writers = 0
        self.unsent = b""
        """What `try_send` had no room for. The next `sendall` writes it first."""

    def try_send(self, data: bytes) -> bool:
        """Write whole messages without waiting. Returns False if none of the data was taken."""
        if self._writers or self.unsent or not self._websocket.connected:
            return False
        try:
            self.unsent = data[self._socket.send(data, timeout=0.0) :]
        except OSError:
            return False
        return True

    def sendall(self, data: bytes) -> None:
        data, self.unsent = self.unsent + data, b""
        self._writers += 1
        try:
            self._socket.sendall(data)
        except OSError as error:  # The WebSocket library expects only this one error when it says goodbye.
            raise BrokenPipeError from error
        finally:
            self._writers -= 1

    def recv(self, size: int) -> bytes:
        """The WebSocket library would otherwise read and buffer all that comes, without pause."""
        if self._last_size:
            self._limiter.pace(self._last_size)
        deadline = time.monotonic() + LONGEST_WAIT_SECONDS
        while len(self._unread) > UNREAD_MESSAGES:
            if time.monotonic() > deadline:
                raise TimeoutError
            gevent.sleep(0.02)
        data: bytes = self._socket.recv(size)
        self._last_size = len(data)
        return data if self._websocket.connected else b""  # A client may ignore our closing, and send on.

    def close(self) -> None:
        """The WebSocket library calls this when it has stopped reading."""
        self._socket.close()
