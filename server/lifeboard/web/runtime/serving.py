"""Serving on gevent, without monkey patching."""

import contextlib
import socket as plain_socket
from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

import gevent
from gevent import pywsgi, socket
from gevent.lock import Semaphore

from lifeboard.web.runtime.network import is_loopback
from lifeboard.web.runtime.stopping import stop_requests

EVERYWHERE, LOOPBACK = "0.0.0.0", "127.0.0.1"
USUAL_PORT = 8289
PORTS_TO_TRY = 20
STOP_POLL_SECONDS = 0.1
TLS_HANDSHAKE = b"\x16"
IDLE_SECONDS = 60  # Longer than a ping and its pong may take.


class Handler(pywsgi.WSGIHandler):
    def get_environ(self) -> WSGIEnvironment:
        environ = super().get_environ()
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)  # Otherwise a frame is deflated again for each page.
        return environ

    def handle_one_request(self) -> Any:
        """A browser that tries https first falls back to http as soon as it is hung up on."""
        try:
            if self.rfile and not self.rfile.closed and self.rfile.peek(1).startswith(TLS_HANDSHAKE):
                return None
        except OSError:
            return None  # The connection has ended, at either end.
        return super().handle_one_request()

    def log_error(self, msg: str, *args: object) -> None:
        """gevent reports only clients' mistakes through this. They have been answered, and are not printed."""

    def process_result(self) -> None:
        # When a WebSocket ends, Engine.IO answers "200 OK", which must not be written into its stream.
        was_websocket = (self.environ or {}).get("HTTP_UPGRADE", "").lower() == "websocket" and self.code in (None, 200)
        if was_websocket:
            self.close_connection = True
        else:
            super().process_result()


class Server(pywsgi.WSGIServer):
    handler_class = Handler
    peers: dict[socket.socket, str]
    """The address at the far end of each open connection."""

    def handle(self, sock: Any, address: Any) -> None:
        self.peers[sock] = address[0]
        try:
            with contextlib.suppress(OSError):  # macOS refuses this on a connection that has been reset already.
                sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            sock.settimeout(IDLE_SECONDS)  # Frees the sockets of phones that vanished.
            super().handle(sock, address)
        except (TimeoutError, ConnectionError):
            pass
        finally:
            del self.peers[sock]


class Listener:
    """The listening socket, which can move between loopback and every network while the server runs."""

    def __init__(self, host: str, port: int | None) -> None:
        """With no `port`, it takes the usual one or the next that is free, so that addresses tend to last."""
        self._socket = _listening(host, port)
        self.host: str = self._socket.getsockname()[0]
        self.port: int = self._socket.getsockname()[1]
        self._server: Server | None = None
        self._peers: dict[socket.socket, str] = {}
        self._moving = Semaphore()

    def serve(self, app: WSGIApplication, on_ready: Callable[[], None]) -> None:
        """Serve until the process is asked to stop."""
        stop = stop_requests()
        self.start(app)
        on_ready()
        while not stop.is_set():  # Windows notices Ctrl-C only when the loop wakes.
            gevent.sleep(STOP_POLL_SECONDS)
        self.stop()

    def start(self, app: WSGIApplication) -> None:
        # Naming the server spares a DNS look-up, which can take seconds on a school's network.
        self._app, self._server = app, Server(self._socket, app, log=None, environ={"SERVER_NAME": "lifeboard"})
        self._server.peers = self._peers
        self._server.start()

    def stop(self) -> None:
        """Take no more connections."""
        if self._server:
            self._server.close()

    def listen_everywhere(self) -> None:
        """Listen on every network, at the same port. Connections that are open stay open."""
        self._move_to(EVERYWHERE)

    def listen_locally(self) -> None:
        """Listen to this computer alone, and hang up on the others."""
        self._move_to(LOOPBACK)
        for connection, peer in self._peers.items():
            if not is_loopback(peer):
                with contextlib.suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)

    def _move_to(self, host: str) -> None:
        with self._moving:
            if self.host == host:
                return
            self.stop()  # Linux will not give out the port for every address while it is held for one.
            gevent.sleep(0.02)  # The loop may be the one to close the socket.
            try:
                self._socket, self.host = _listening(host, self.port), host
            except OSError:
                self._socket = _listening(self.host, self.port)
                raise
            finally:
                self.start(self._app)


def _listening(host: str, port: int | None) -> socket.socket:
    if port is None:
        for candidate in range(USUAL_PORT, USUAL_PORT + PORTS_TO_TRY):
            with contextlib.suppress(OSError):
                return _listening(host, candidate)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if host == EVERYWHERE and port:
            # Windows and macOS would give us a port that another program has on loopback, and that would get our page.
            plain_socket.create_server((LOOPBACK, port)).close()
        bound = plain_socket.create_server((host, port or 0), family=family, backlog=1024)
    except OSError as error:
        raise OSError((error.strerror or str(error)).partition(" (while")[0]) from None
    return socket.socket(fileno=bound.detach())
