"""Socket.IO's events: a page joining its room, leaving, sending a command, or acknowledging frames."""

import logging
import re
from wsgiref.types import WSGIEnvironment

from flask_socketio import ConnectionRefusedError as Refusal
from flask_socketio import SocketIO

from lifeboard.errors import NotAllowedError, RefusedError, WouldLoseError, cause_of, quoted
from lifeboard.languages import ENGLISH
from lifeboard.message import Message, in_english, say
from lifeboard.rooms.commands import id_of, parse_command
from lifeboard.rooms.protocol.messages import Reply
from lifeboard.store.database import StoreError
from lifeboard.web.access.language import language_of
from lifeboard.web.access.policy import AccessPolicy
from lifeboard.web.sessions.game_loop import FAULT
from lifeboard.web.sessions.page_connection import PageConnection
from lifeboard.web.sessions.registry import Registry
from lifeboard.web.sessions.room_session import RoomSession
from lifeboard.web.sockets.transport import PageSocket, emit

# The query is read undecoded, just as the proxy of docs/guides/hosting.md reads it to choose a process.
ROOM_IN_QUERY = re.compile(r"(?:^|&)room=([a-z0-9]+)")


def handle_sockets(socketio: SocketIO, registry: Registry, policy: AccessPolicy) -> None:
    """Handlers go on the server itself: a Flask request context for each message would double the CPU."""
    server = socketio.server
    pages: dict[str, tuple[RoomSession, PageConnection]] = {}

    def refuse(sid: str, text: Message, command_id: int | None = None, would_lose: bool = False) -> None:
        emit(
            server,
            sid,
            Reply(command_id, error=text, would_lose=would_lose),
            pages[sid][1].language if sid in pages else ENGLISH,
        )

    def connect(sid: str, environ: WSGIEnvironment, _auth: object = None) -> None:
        if server.get_environ(sid) is not environ or sid in pages:
            unknown("connect", sid)  # The client sent an event of this name, with an environ of its own making.
            return
        code = ROOM_IN_QUERY.search(environ.get("QUERY_STRING", ""))
        language = language_of(environ)
        try:
            caller = registry.caller_of(environ, policy)
            if code and registry.restorable(code[1], caller):
                raise Refusal(language.words(say("This board has been deleted.")), {"gone": True, "restorable": True})
            room = registry.find(code[1] if code else "", caller)
            if room is None:
                raise Refusal(
                    language.words(say("This board is not on the server. It may have been deleted.")), {"gone": True}
                )
            if server.get_environ(sid) is environ:  # The page may have disconnected while its room was loading.
                page = PageConnection(
                    room.member_among(caller.ids), caller.browser, PageSocket(server, sid, environ, language), language
                )
                room.join(page)
                pages[sid] = room, page
        except (RefusedError, StoreError) as error:
            raise Refusal(language.words(cause_of(error)), {"barred": isinstance(error, NotAllowedError)}) from None

    def disconnect(sid: str, _reason: object = None) -> None:
        if sid in pages:
            room, page = pages.pop(sid)
            room.leave(page)

    def command(sid: str, *arguments: object) -> None:
        data = arguments[0] if len(arguments) == 1 else arguments
        room, page = pages[sid]
        try:
            room.execute(page, parse_command(data))
        except RefusedError as error:
            refuse(sid, error.message, id_of(data), isinstance(error, WouldLoseError))
        except Exception:
            logging.getLogger(__name__).exception("A command failed.")
            refuse(sid, FAULT, id_of(data))

    def ack(sid: str, *arguments: object) -> None:
        _, page = pages[sid]
        if len(arguments) != 1 or type(arguments[0]) is not int or arguments[0] < 0:
            refuse(sid, in_english("Bad ack: it takes the count of frames received."))
        elif page.board:
            page.board.loop.acknowledge(page.subscription, arguments[0])

    def unknown(event: object, sid: str, *_arguments: object) -> None:
        refuse(sid, in_english(f"Unknown event {quoted(str(event))}. Send 'command' or 'ack'."))

    for handler in connect, disconnect, command, ack:
        server.on(handler.__name__, handler)
    server.on("*", unknown)
