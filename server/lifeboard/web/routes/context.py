"""What the routes share: the server's services, and who is asking about which room and board."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, cast

import msgspec
from flask import Response, abort, current_app, g, jsonify, request

from lifeboard.errors import NoRoomError, NotAllowedError, RefusedError
from lifeboard.formats.parsing.packing import check_file_size
from lifeboard.formats.pattern import Pattern
from lifeboard.languages import Language
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.library.catalogue import Catalogue, Entry
from lifeboard.life.quota import Quota
from lifeboard.message import say
from lifeboard.rooms.classroom.seats import Seat
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import MakeBoard
from lifeboard.rooms.live_board import HIDDEN
from lifeboard.rooms.protocol.fields import Parsed, Right
from lifeboard.rooms.protocol.responses import ExportProgress, Opened
from lifeboard.web.access.identity import Caller
from lifeboard.web.access.language import language_of
from lifeboard.web.access.policy import AccessPolicy
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.runtime.workers import Result
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions.board_session import BoardSession, NoCopyError
from lifeboard.web.sessions.registry import Registry
from lifeboard.web.sessions.room_session import RoomSession


@dataclass
class Services:
    policy: AccessPolicy
    scheduler: WorkScheduler
    repository: BoardRepository
    registry: Registry
    catalogue: Callable[[], Catalogue]
    """Waits if the catalogue is still being made."""
    home_lesson: Lesson | None = None
    """The lesson that was named on the command line, until the owner has been given it."""
    exports: dict[tuple[str, str], ExportProgress] = field(default_factory=dict)
    """The exports that are being written, by browser and by the id that its page gave."""


class BoardAccess(NamedTuple):
    """The board that the caller sees in a room, and the limits on work that is done for the caller."""

    room: RoomSession
    seat: Seat
    session: BoardSession
    quota: Quota

    def read(self, read: Callable[[Game], Result]) -> Result:
        return self.session.loop.read(lambda live: read(live.game))

    def run(self, work: Callable[[], Result], size: int = 0) -> Result:
        return services().scheduler.run_file_job(work, self.quota, size)

    def open(self, make_board: MakeBoard) -> Opened:
        """Replace the board. If its work cannot be copied first, this is a 409 until it is asked for with `anyway`."""
        try:
            kept = self.session.keep_copy()
        except NoCopyError as error:
            kept = None if "anyway" in request.args else abort(409, error.message)
        self.session.replace(lambda live: live.open(make_board), kept)
        return Opened(kept.title, kept.is_automatic) if kept else Opened(None)

    def check_may_use_ready_made(self) -> None:
        """Patterns from the library and from files would do a `make` step's work."""
        if self.seat.run and self.seat.run.step(self.seat.board_owner).is_drawn:
            raise NotAllowedError(say("At this step, you draw the pattern yourself."))

    def read_upload(self, use: Callable[[Pattern], Result]) -> Result:
        """The request's body is a pattern, whose rule may be one of the board's recent tables."""
        check_file_size(request.content_length or 0, self.quota.max_file_bytes)
        request.max_content_length = self.quota.max_file_bytes + 1
        data = request.get_data(cache=False)
        tables = self.session.loop.read(lambda live: live.game.tables)
        return services().scheduler.read_file(data, self.quota, use, tables.find)


def services() -> Services:
    return cast(Services, current_app.extensions["lifeboard"])


def caller() -> Caller:
    """Once this has been called, the response sets the browser's cookie, or renews it."""
    if "caller" not in g:
        g.caller = services().registry.caller_of(request.environ, services().policy)
    return cast(Caller, g.caller)


def language() -> Language:
    return language_of(request.environ)


def room_at(code: str, start: MakeBoard | None = None) -> RoomSession:
    if room := services().registry.find(code, caller(), start):
        return room
    raise NoRoomError(say("There is no board with this code. Check it, or ask for the link again."))


def seat_in(code: str, right: Right | None) -> tuple[RoomSession, Seat]:
    """The room and the caller's seat in it, which must have this right."""
    room = room_at(code)
    seat = room.seat_of(room.member_among(caller().ids))
    if seat is None:
        raise NotAllowedError(say("You are not in this room."))
    seat.check(right)
    return room, seat


def board_in(code: str, right: Right | None, uses_board: bool = True) -> BoardAccess:
    """The board of a prediction is refused until the reveal. Work that only runs within its limits may go ahead."""
    room, seat = seat_in(code, right)
    if uses_board and seat.board.hides_future:
        raise RefusedError(HIDDEN)
    session = room.board_at(seat.board)
    if right == "edit":
        room.note_used(seat)
    return BoardAccess(room, seat, session, session.loop.quota if seat.is_host else quota_of_caller())


def quota_of_caller() -> Quota:
    """A guest's limits, charged to the caller."""
    return Quota(services().scheduler.account_of(caller().person))


def json_body(kind: type[Parsed], most_bytes: int) -> Parsed:
    request.max_content_length = most_bytes
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RefusedError(say("Bad request: {cause}.", cause=str(error)[:200])) from None


def query_as(kind: type[Parsed]) -> Parsed:
    try:
        return msgspec.convert(request.args.to_dict(), kind, strict=False)
    except msgspec.ValidationError as error:
        raise RefusedError(say("Bad request: {cause}.", cause=str(error)[:200])) from None


def as_json(answer: object) -> Response:
    return jsonify(language().builtins(answer))


def entry_at(entry_id: str) -> Entry:
    return services().catalogue().entries.get(entry_id) or abort(404, say("There is no such pattern in the library."))
