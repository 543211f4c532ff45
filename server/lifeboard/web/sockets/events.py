"""The Socket.IO side: who joins which room, and the checking of every message. See docs/protocol.md."""

import logging
import re
from wsgiref.types import WSGIEnvironment

from flask_socketio import ConnectionRefusedError as Refusal
from flask_socketio import SocketIO

from lifeboard.errors import NotAllowedError, PatternError, quoted
from lifeboard.rooms.commands.base import id_of, parse_command
from lifeboard.store.database import StoreError
from lifeboard.web.access.identity import Caller
from lifeboard.web.access.policy import AccessPolicy
from lifeboard.web.sessions.dispatch import dispatch
from lifeboard.web.sessions.game_loop import FAULT
from lifeboard.web.sessions.page_connection import PageConnection
from lifeboard.web.sessions.registry import Registry
from lifeboard.web.sessions.room_session import RoomSession
from lifeboard.web.sockets.transport import backlog_test, emitter, meter_of

# Read undecoded, just as the proxy of docs/hosting.md reads it to choose a process.
ROOM_IN_QUERY = re.compile(r"(?:^|&)room=([a-z0-9]+)")


def handle_sockets(socketio: SocketIO, registry: Registry, site: AccessPolicy) -> None:
    """Handlers go on the server itself: a Flask request context for each message would double the CPU."""
    server = socketio.server
    visits: dict[str, tuple[RoomSession, PageConnection]] = {}

    def refuse(page: str, text: str, asked_id: int | None = None) -> None:
        server.emit("reply", {"id": asked_id, "error": text}, to=page)

    def connect(page: str, environ: WSGIEnvironment, _auth: object = None) -> None:
        if server.get_environ(page) is not environ or page in visits:
            unknown("connect", page)  # An event of that name, with an environ of the client's own making.
            return
        code, caller = ROOM_IN_QUERY.search(environ.get("QUERY_STRING", "")), Caller.of(environ, site)
        is_behind = backlog_test(server, page)
        visit = PageConnection(caller.member, meter_of(environ), emitter(server, page), is_behind)
        try:
            room = registry.find(code[1] if code else "", caller)
            if room is None:
                raise Refusal("This board is not on the server. It may have been deleted.")
            if server.get_environ(page) is environ:  # It may have gone while we looked.
                room.join(visit)
                visits[page] = room, visit
        except (PatternError, StoreError) as error:
            raise Refusal(str(error), {"barred": isinstance(error, NotAllowedError)}) from None

    def disconnect(page: str, _reason: object = None) -> None:
        if page in visits:
            room, visit = visits.pop(page)
            room.leave(visit)

    def command(page: str, *arguments: object) -> None:
        data = arguments[0] if len(arguments) == 1 else arguments
        room, visit = visits[page]
        try:
            dispatch(room, visit, parse_command(data))
        except PatternError as error:
            refuse(page, str(error), id_of(data))
        except Exception:
            logging.getLogger(__name__).exception("A command failed.")
            refuse(page, FAULT, id_of(data))

    def ack(page: str, *arguments: object) -> None:
        _, visit = visits[page]
        if len(arguments) != 1 or type(arguments[0]) is not int or arguments[0] < 0:
            refuse(page, "Bad ack: it takes the count of frames received.")
        elif visit.desk:
            visit.desk.loop.acknowledge(visit.subscription, arguments[0])

    def unknown(event: object, page: str, *_arguments: object) -> None:
        refuse(page, f"Unknown event {quoted(str(event))}. Send 'command' or 'ack'.")

    for event, handler in {
        "connect": connect,
        "disconnect": disconnect,
        "command": command,
        "ack": ack,
        "*": unknown,
    }.items():
        server.on(event, handler)
