"""Setting up Socket.IO, with the limits that its libraries lack. Only this package uses their private parts."""

from functools import lru_cache
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIEnvironment

from engineio.packet import MESSAGE, NOOP, Packet  # type: ignore[import-untyped]
from flask import Flask
from flask_socketio import SocketIO
from wsproto.frame_protocol import FrameProtocol

from lifeboard.languages import Language
from lifeboard.rooms.protocol.messages import Event
from lifeboard.web.sockets.limited_socket import LimitedSocket
from lifeboard.web.sockets.limiter import MAX_MESSAGE_BYTES, ConnectionLimiter

PING_SECONDS, PONG_SECONDS = 5, 15
MOST_QUEUED_PACKETS = 32
CONNECT, DISCONNECT, EVENT = "012"
FRAME_FOLLOWS = Packet(MESSAGE, '51-["frame",{"_placeholder":true,"num":0}]')
"""The message by which Socket.IO announces a frame's bytes."""

_protocol = FrameProtocol(client=False, extensions=[])


def new_socketio(app: Flask) -> SocketIO:
    socketio = SocketIO(
        app,
        async_mode="gevent",
        async_handlers=False,  # Otherwise one page's commands can overtake each other.
        cors_allowed_origins=[],  # AccessPolicy has already checked the origin.
        http_compression=False,  # Frames come deflated.
        max_http_buffer_size=MAX_MESSAGE_BYTES,
        ping_interval=PING_SECONDS,
        ping_timeout=PONG_SECONDS,
    )
    _limit_websockets(socketio.server.eio)
    _limit_messages(socketio.server)
    _drop_bad_posts(socketio.server.eio)
    # A bad or stale request has had its answer. It need not be printed in the teacher's terminal.
    socketio.server.eio.logger.addFilter(lambda record: "further occurrences" not in record.getMessage())
    return socketio


def limiter_of(environ: WSGIEnvironment) -> ConnectionLimiter:
    """The limiter of the connection that this request began."""
    if "lifeboard.limiter" not in environ:
        environ["lifeboard.limiter"] = ConnectionLimiter()
    return cast(ConnectionLimiter, environ["lifeboard.limiter"])


class PageSocket:
    """The sending side of one page's connection."""

    def __init__(self, server: Any, sid: str, environ: WSGIEnvironment, language: Language) -> None:
        self._language = language
        self._server, self._sid, self._limiter = server, sid, limiter_of(environ)
        self._queue = server.eio.sockets[server.manager.eio_sid_from_sid(sid, "/")].queue
        self._websocket: LimitedSocket | None = environ.get("lifeboard.websocket")

    def send(self, message: bytes | Event) -> None:
        """A frame is written at once if nothing is ahead of it. The queue and its greenlet cost more than the write."""
        if not isinstance(message, bytes):
            emit(self._server, self._sid, message, self._language)
        elif not (self._websocket and self._queue.empty() and self._websocket.try_send(_websocket_messages(message))):
            self._queue.put(FRAME_FOLLOWS)
            self._queue.put(Packet(MESSAGE, message))
        elif self._websocket.unsent:
            self._queue.put(Packet(NOOP))  # The rest of the frame is written before this.

    def is_behind(self) -> bool:
        return bool(self._queue.qsize() > MOST_QUEUED_PACKETS)

    def use_host_limits(self, is_host: bool) -> None:
        self._limiter.is_host = is_host


def emit(server: Any, sid: str, event: Event, language: Language) -> None:
    server.emit(event.event, language.builtins(event), to=sid)


@lru_cache(maxsize=8)
def _websocket_messages(frame: bytes) -> bytes:
    """A server's messages are unmasked, and so the same for every page."""
    return bytes(_protocol.send_data(FRAME_FOLLOWS.encode()) + _protocol.send_data(frame))


def _limit_websockets(engineio: Any) -> None:
    """Engine.IO checks a message's size only once it has buffered all of it, and reads without pause."""
    plain = engineio._async["websocket"]

    def limited(handler: Any, server: Any) -> Any:
        def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Any:
            def handle(wrapper: Any) -> Any:
                wrapper.wait = _only_packets(wrapper.wait)
                if websocket := getattr(wrapper, "ws", None):  # gevent-websocket, if it is installed, has none.
                    websocket.max_message_size = MAX_MESSAGE_BYTES
                    websocket.sock = environ["lifeboard.websocket"] = LimitedSocket(websocket, limiter_of(environ))
                return handler(wrapper)

            return plain(handle, server)(environ, start_response)

        return serve

    engineio._async = engineio._async | {"websocket": limited}


def _limit_messages(server: Any) -> None:
    """Limit messages before they are parsed, and refuse binary attachments, which Socket.IO gathers without limit."""
    handle = server.eio.handlers["message"]

    def limited(connection: str, data: object) -> None:
        if (environ := server.environ.get(connection)) is None:
            return
        if isinstance(data, str) and data[:1] in (CONNECT, DISCONNECT, EVENT) and limiter_of(environ).admits(len(data)):
            try:
                if connection in server.environ:
                    handle(connection, data)
                return
            except (ValueError, TypeError, LookupError, RecursionError):
                pass  # It is not Socket.IO.
        if socket := server.eio.sockets.get(connection):
            socket.close(wait=False)

    server.eio.on("message", limited)


def _only_packets(wait: Any) -> Any:
    """Engine.IO raises on a WebSocket message that is not a packet. None tells it that the client has gone."""

    def checked() -> Any:
        try:
            Packet(encoded_packet=(message := wait()))
        except (ValueError, RecursionError):
            return None
        return message

    return checked


def _drop_bad_posts(engineio: Any) -> None:
    """Engine.IO prints a POST that it cannot parse. After others, it waits for ever for a goodbye to be fetched."""

    def is_our_fault(record: Any) -> bool:
        return record.msg != "post request handler error" or not issubclass(
            record.exc_info[0], (ValueError, RecursionError)
        )

    def disconnect(connection: str) -> None:
        if socket := engineio.sockets.get(connection):
            socket.close(wait=False)
            engineio.sockets.pop(connection, None)

    engineio.logger.addFilter(is_our_fault)
    engineio.disconnect = disconnect
