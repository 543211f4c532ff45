"""What the routes share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

import msgspec
from flask import abort, current_app, g, request

from lifeboard.errors import NoRoomError, NotAllowedError, PatternError
from lifeboard.formats.parsing.text import check_file_size
from lifeboard.library.catalogue import Catalogue, Entry
from lifeboard.life.limits import SHARE, file_limit
from lifeboard.rooms.classroom.roster import Right, Seat
from lifeboard.rooms.commands.base import Parsed
from lifeboard.web.access.identity import Caller
from lifeboard.web.access.policy import AccessPolicy
from lifeboard.web.runtime.scheduler import WorkScheduler, share_of
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.registry import MakeOpening, Registry
from lifeboard.web.sessions.room_session import RoomSession


@dataclass(frozen=True)
class Services:
    site: AccessPolicy
    crew: WorkScheduler
    repository: BoardRepository
    registry: Registry
    catalogue: Callable[[], Catalogue]
    """Waits, if it is still being made."""


def services() -> Services:
    return cast(Services, current_app.extensions["lifeboard"])


def caller() -> Caller:
    """Once this has been called, the response sets the browser's cookie, or renews it."""
    if "caller" not in g:
        g.caller = Caller.of(request.environ, services().site)
    return cast(Caller, g.caller)


def room_at(code: str, opening: MakeOpening | None = None) -> RoomSession:
    if room := services().registry.find(code, caller(), opening):
        return room
    raise NoRoomError("There is no board with this code. Check it, or ask for the link again.")


def seated(code: str, right: Right | None) -> tuple[RoomSession, Seat]:
    """The room and the caller's seat in it, which must have this right."""
    room = room_at(code)
    seat = room.seat_of(caller().member)
    if seat is None:
        raise NotAllowedError("You are not in this room.")
    seat.check(right)
    return room, seat


def desk_at(code: str, right: Right | None) -> BoardSession:
    """The board that the caller sees in that room. For a guest, the rest of the request has a guest's limits."""
    room, seat = seated(code, right)
    desk = room.desk_at(seat)
    if seat.desk and right == "edit":
        room.note_use(seat.desk)
    SHARE.set(desk.loop.share if "host" in seat.rights else share_of(caller().member))
    return desk


def uploaded() -> bytes:
    check_file_size(request.content_length or 0, file_limit())
    request.max_content_length = file_limit() + 1
    return request.get_data(cache=False)


def json_body(kind: type[Parsed], most_bytes: int) -> Parsed:
    request.max_content_length = most_bytes
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise PatternError(f"Bad request: {str(error)[:200]}.") from None


def entry_at(entry_id: str) -> Entry:
    return services().catalogue().entries.get(entry_id) or abort(404, "There is no such pattern in the library.")
