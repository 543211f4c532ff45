"""Setting up Socket.IO, with the limits that its libraries lack. All use of their private parts is here."""

from collections.abc import Callable
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIEnvironment

from engineio.packet import MESSAGE, Packet  # type: ignore[import-untyped]
from flask import Flask
from flask_socketio import SocketIO

from lifeboard.web.sockets.limiter import FRAME_FOLLOWS, MAX_MESSAGE_BYTES, ConnectionLimiter, MeteredSocket

PING_SECONDS, PONG_SECONDS = 5, 15
MOST_QUEUED_PACKETS = 32
CONNECT, DISCONNECT, EVENT = "012"


def new_socketio(app: Flask) -> SocketIO:
    socketio = SocketIO(
        app,
        async_mode="gevent",
        async_handlers=False,  # Otherwise one page's commands can overtake each other.
        cors_allowed_origins=[],  # The guard has already checked.
        http_compression=False,  # Frames come deflated.
        max_http_buffer_size=MAX_MESSAGE_BYTES,
        ping_interval=PING_SECONDS,
        ping_timeout=PONG_SECONDS,
    )
    _meter_websockets(socketio.server.eio)
    _meter_messages(socketio.server)
    # A bad or stale request has had its answer. It is no news for the teacher's terminal.
    socketio.server.eio.logger.addFilter(lambda record: "further occurrences" not in record.getMessage())
    return socketio


def meter_of(environ: WSGIEnvironment) -> ConnectionLimiter:
    """That of the connection that this request began."""
    if "lifeboard.meter" not in environ:
        environ["lifeboard.meter"] = ConnectionLimiter()
    return cast(ConnectionLimiter, environ["lifeboard.meter"])


def emitter(server: Any, page: str) -> Callable[[str, object], None]:
    """Frames go straight on the page's queue: Socket.IO would encode the same announcement afresh for each."""
    queue, announcement = _queue_of(server, page), Packet(MESSAGE, FRAME_FOLLOWS)

    def emit(event: str, news: object) -> None:
        if event == "frame":
            queue.put(announcement)
            queue.put(Packet(MESSAGE, news))
        else:
            server.emit(event, news, to=page)

    return emit


def backlog_test(server: Any, page: str) -> Callable[[], bool]:
    """Tells whether what was sent to the page is piling up."""
    queue = _queue_of(server, page)
    return lambda: bool(queue.qsize() > MOST_QUEUED_PACKETS)


def _queue_of(server: Any, page: str) -> Any:
    return server.eio.sockets[server.manager.eio_sid_from_sid(page, "/")].queue


def _meter_websockets(engineio: Any) -> None:
    """Engine.IO checks a message's size only once it has buffered all of it, and reads without pause."""
    plain = engineio._async["websocket"]

    def metered(handler: Any, server: Any) -> Any:
        def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Any:
            def handle(wrapper: Any) -> Any:
                if websocket := getattr(wrapper, "ws", None):  # gevent-websocket, if it is installed, has none.
                    websocket.max_message_size = MAX_MESSAGE_BYTES
                    websocket.sock = MeteredSocket(websocket, meter_of(environ))
                return handler(wrapper)

            return plain(handle, server)(environ, start_response)

        return serve

    engineio._async = engineio._async | {"websocket": metered}


def _meter_messages(server: Any) -> None:
    """Before they are parsed. Our page sends no binary attachments, which Socket.IO would gather without limit."""
    handle = server.eio.handlers["message"]

    def metered(connection: str, data: object) -> None:
        if (environ := server.environ.get(connection)) is None:
            return
        if isinstance(data, str) and data[:1] in (CONNECT, DISCONNECT, EVENT) and meter_of(environ).admits(len(data)):
            try:
                if connection in server.environ:
                    handle(connection, data)
                return
            except (ValueError, TypeError, LookupError, RecursionError):
                pass  # It is not Socket.IO.
        if socket := server.eio.sockets.get(connection):
            socket.close(wait=False)

    server.eio.on("message", metered)
