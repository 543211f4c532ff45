"""The rooms that are in memory, by code. They come from the store when wanted, and leave when idle and saved.

Several processes may share the store, so a room is brought into memory only by a request that names its code.
"""

import time
from collections.abc import Callable
from itertools import count

import gevent
import msgspec

from lifeboard.errors import PatternError
from lifeboard.rooms.classroom.roster import Roster
from lifeboard.rooms.game.game import Game, InitialBoard
from lifeboard.rooms.game.initial_boards import new_game, usual_opening
from lifeboard.store.database import Listing
from lifeboard.web.access.codes import code_for, is_code, is_maker, owner_of, random_code
from lifeboard.web.access.identity import Caller
from lifeboard.web.access.join_throttle import JoinThrottle
from lifeboard.web.runtime.scheduler import WorkScheduler, share_of
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.saving.serialization import restored
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.game_loop import GameLoop, Prepare
from lifeboard.web.sessions.own_boards import OwnBoards
from lifeboard.web.sessions.room_session import RoomSession

MAX_ROOMS = 1000
MAX_ROOMS_FOR_VISITORS = 500
IDLE_SECONDS = 1800.0  # Undo goes with the room, and should outlast a break.
SWEEP_SECONDS = 60.0

MakeOpening = Callable[[], InitialBoard]


class Registry:
    def __init__(self, opening: MakeOpening | None, crew: WorkScheduler, repository: BoardRepository) -> None:
        """Given an `opening`, each browser's home is a new room that shows it, and not its latest board."""
        self._opening, self._crew, self._repository = opening, crew, repository
        self._occasion = random_code("") if opening else ""
        self._rooms: dict[str, RoomSession] = {}
        self._guesses = JoinThrottle()
        gevent.spawn(self._sweep)

    def home(self, secret: str) -> str:
        owner = owner_of(secret)
        if latest := [] if self._opening else self._repository.listings(owner):
            return latest[0].code

        def is_usable(listing: Listing | None) -> bool:
            return not listing or (listing.owner == owner and not listing.deleted_at)

        codes = (code_for(secret, self._occasion + " " * attempt) for attempt in count())
        return next(code for code in codes if is_usable(self._repository.listing(code)))

    def find(self, code: str, caller: Caller, opening: MakeOpening | None = None) -> RoomSession | None:
        """The room at `code`: from memory, from the store, or made now from `opening` if the caller is its maker."""
        room = self._find(code, caller, opening) if is_code(code) else None
        if not (room and room.seat_of(caller.member)):
            self._guesses.wait(caller.address, None if room else code[:40])
            room = room and self._find(code, caller, opening)
        if room and caller.is_visitor and caller.member == room.shared.owner:
            room.shared.loop.share = share_of(caller.member)
        return room

    def check_owner(self, room: RoomSession) -> None:
        """`lifeboard recover` changes owners in the store, perhaps by way of another process."""
        listing = self._repository.listing(room.shared.code)
        if listing and listing.owner != room.shared.owner:
            room.change_owner(listing.owner)

    def in_memory(self, code: str) -> RoomSession | None:
        return self._rooms.get(code)

    def save(self, code: str) -> None:
        """Bring the store up to date with this room, if it is in memory."""
        if room := self.in_memory(code):
            room.save()

    def save_all(self) -> list[str]:
        """Returns the reasons why any could not be saved."""
        return sorted({problem for room in list(self._rooms.values()) for problem in room.save()})

    def evict(self, code: str) -> None:
        if room := self._rooms.pop(code, None):
            room.close()

    def _find(self, code: str, caller: Caller, opening: MakeOpening | None) -> RoomSession | None:
        listing = None if code in self._rooms else self._repository.listing(code)
        if listing and not listing.deleted_at:
            self._load(listing)
        elif not listing and code not in self._rooms and is_maker(caller.secret, code):
            opening = opening or (self._opening if code == code_for(caller.secret, self._occasion) else None)
            self._make_space(MAX_ROOMS_FOR_VISITORS if caller.is_visitor else MAX_ROOMS)
            made = self._add(
                code, caller.member, lambda: lambda: new_game((opening or usual_opening)()), Roster(), set()
            )
            made.keep_on_join = opening is not None
        if room := self._rooms.get(code):
            room.shared.wanted_at = time.monotonic()
        return room

    def _load(self, listing: Listing) -> None:
        code = listing.code

        def prepare() -> Callable[[], Game]:
            if not (contents := self._repository.run(lambda database: database.contents(code))):
                raise PatternError("Its stored copy is gone.")
            return lambda: restored(contents, listing.title)

        people, used = self._repository.run(lambda database: (database.people(code), database.own_boards(code)))
        try:
            roll = msgspec.json.decode(people, type=Roster)
        except msgspec.DecodeError:
            roll = Roster(closed=True)  # Who was removed is no longer known.
        if code not in self._rooms:  # It may have come while we asked.
            self._make_space(MAX_ROOMS)
            self._add(code, listing.owner, prepare, roll, used).is_stored = True

    def _make_space(self, limit: int) -> None:
        if len(self._rooms) >= limit:
            spare = [code for code, room in self._rooms.items() if room.could_leave]
            if not spare:
                raise PatternError(f"This server is at its limit of {limit:,} open boards.")
            self.evict(min(spare, key=lambda code: self._rooms[code].shared.wanted_at))

    def _add(self, code: str, owner: str, prepare: Prepare, roll: Roster, used: set[str]) -> RoomSession:
        shared = BoardSession(code, owner, GameLoop(prepare, self._crew), self._repository)
        self._rooms[code] = RoomSession(
            shared, roll, OwnBoards(code, roll, used, self._repository, self._crew), self._repository
        )
        return self._rooms[code]

    def _sweep(self) -> None:
        while True:
            gevent.sleep(SWEEP_SECONDS)
            for code, room in list(self._rooms.items()):
                for member, desk in list(room.own.desks.items()):
                    if _has_idled(desk, desk.could_leave):
                        room.own.desks.pop(member).close()
                if _has_idled(room.shared, room.could_leave):
                    self.evict(code)


def _has_idled(desk: BoardSession, could_leave: bool) -> bool:
    if not could_leave:
        desk.wanted_at = time.monotonic()
    return could_leave and time.monotonic() - desk.wanted_at > IDLE_SECONDS
