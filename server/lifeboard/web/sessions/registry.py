"""The rooms that are in memory, by code. They are loaded from the store when asked for, and unloaded when idle.

Several processes may share the store, so a room is loaded only by a request that names its code.
"""

import time
from contextlib import suppress
from itertools import count
from wsgiref.types import WSGIEnvironment

import gevent

from lifeboard.errors import RefusedError
from lifeboard.life.quota import Quota
from lifeboard.message import Message, say
from lifeboard.rooms.classroom.seats import SHARED
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import MakeBoard, default_board
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.store.codes import code_for, is_code, is_maker, random_code
from lifeboard.store.database import Database, Listing, StoreError
from lifeboard.web.access.identity import Caller
from lifeboard.web.access.join_throttle import JoinThrottle
from lifeboard.web.access.policy import AccessPolicy
from lifeboard.web.access.rate_limits import RateLimits
from lifeboard.web.runtime.network import is_loopback
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.saving.class_store import ClassStore
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.room_session import RoomSession

MAX_ROOMS = 1000
MAX_ROOMS_FOR_VISITORS = 500
IDLE_SECONDS = 1800.0  # Unloading a room loses its Undo, which should outlast a break.
SWEEP_SECONDS = 60.0
SWEEPS_A_PURGE = 60


class Registry:
    def __init__(self, home_board: MakeBoard | None, scheduler: WorkScheduler, repository: BoardRepository) -> None:
        """With a `home_board`, each browser's home is a new room that shows it, and not its latest board."""
        self._home_board, self._scheduler, self._repository = home_board, scheduler, repository
        self._home_salt = random_code("") if home_board else ""
        self._rooms: dict[str, RoomSession] = {}
        self._throttle, self.rate_limits = JoinThrottle(), RateLimits()
        self._sweeper = gevent.spawn(self._sweep)

    def home(self, caller: Caller) -> str:
        """The code of the room that this browser's plain address leads to."""
        owner = caller.person
        if not self._home_board and (code := self._repository.run(lambda database: database.runs.running_class(owner))):
            return code
        if latest := [] if self._home_board else [one for one in self._repository.listings(owner) if one.is_ordinary]:
            return latest[0].code

        def is_usable(listing: Listing | None) -> bool:
            return not listing or (listing.owner in caller.ids and not listing.deleted_at)

        codes = (code_for(caller.secret, self._home_salt + " " * attempt) for attempt in count())
        return next(code for code in codes if is_usable(self._repository.listing(code)))

    def find(self, code: str, caller: Caller, start: MakeBoard | None = None) -> RoomSession | None:
        """The room at `code`: from memory, from the store, or made now from `start` if the code is the caller's."""
        room = self._find(code, caller, start) if is_code(code) else None
        if not (room and room.seat_of(room.member_among(caller.ids))):
            self._throttle.wait(caller.address, None if room else code[:40])
            room = room and self._find(code, caller, start)  # It may have been unloaded during the wait.
        if room and caller.is_visitor and room.owner in caller.ids:
            room.shared.loop.quota.guest = self._scheduler.account_of(caller.person)
        return room

    def caller_of(self, environ: WSGIEnvironment, policy: AccessPolicy) -> Caller:
        return Caller.of(environ, policy, self._repository.ids_of_browser)

    def send_away_removed_browsers(self) -> None:
        """The sweep calls this too, since a browser may have been removed through another process."""
        if removed := self._repository.run(lambda database: database.browsers.removed()):
            for room in list(self._rooms.values()):
                room.send_away(removed)

    def restorable(self, code: str, caller: Caller) -> Listing | None:
        """The room at `code`, if it is the caller's and has been deleted."""
        listing = None if code in self._rooms else self._repository.listing(code)
        return listing if listing and listing.deleted_at and listing.owner in caller.ids else None

    def in_memory(self, code: str) -> RoomSession | None:
        return self._rooms.get(code)

    def save(self, code: str) -> None:
        """Bring the store up to date with this room, if it is in memory."""
        if room := self.in_memory(code):
            room.save()

    def save_rooms_of(self, caller: Caller) -> None:
        for room in [room for room in self._rooms.values() if room.owner in caller.ids]:
            room.save()

    def save_all(self) -> list[Message]:
        """Returns the reasons why any could not be saved."""
        return sorted({problem for room in list(self._rooms.values()) for problem in room.save()}, key=str)

    def close(self) -> None:
        """Nothing more is saved."""
        self._sweeper.kill()
        for code in list(self._rooms):
            self.unload(code)

    def unload(self, code: str, deleted: bool = False) -> None:
        if room := self._rooms.pop(code, None):
            room.close(deleted)

    def unload_copies(self, code: str, run_id: str | None = None) -> None:
        """Call this before erasing a class, or one of its runs. A copy that stayed open would be stored again."""
        for copy in self._repository.run(lambda database: database.copies_of_work(code, run_id)):
            self.unload(copy, deleted=True)

    def unload_idle(self, now: float) -> None:
        for code, room in list(self._rooms.items()):
            for key, board in list(room.boards.loaded.items()):
                if key != SHARED and _has_idled(board, board.can_unload, now):
                    room.boards.close(key)
            if _has_idled(room.shared, room.can_unload, now):
                self.unload(code)

    def _find(self, code: str, caller: Caller, start: MakeBoard | None) -> RoomSession | None:
        listing = None if code in self._rooms else self._repository.listing(code)
        if listing and not listing.deleted_at:
            self._load(listing)
        elif not listing and code not in self._rooms and is_maker(caller.secret, code):
            self._create(
                code, caller, start or (self._home_board if code == code_for(caller.secret, self._home_salt) else None)
            )
        if room := self._rooms.get(code):
            room.shared.used_at = time.monotonic()
        return room

    def _create(self, code: str, caller: Caller, start: MakeBoard | None) -> None:
        def build(quota: Quota) -> LiveBoard:
            initial = start(quota) if start else default_board(quota, caller.language)
            return LiveBoard(Game(initial), initial.template)

        if not is_loopback(caller.address):
            self.rate_limits.count("room", caller)
        self._make_space(MAX_ROOMS_FOR_VISITORS if caller.is_visitor else MAX_ROOMS)
        store = ClassStore(code, caller.person, self._repository, is_new=True)
        if code not in self._rooms:  # Another request may have made it during the store's query.
            self._rooms[code] = RoomSession(caller.person, store, self._scheduler, build)
            self._rooms[code].stores_on_join = start is not None

    def _load(self, listing: Listing) -> None:
        store = ClassStore(listing.code, listing.owner, self._repository, is_new=False)
        if listing.code not in self._rooms:  # Another request may have loaded it during the queries.
            self._make_space(MAX_ROOMS)
            self._rooms[listing.code] = RoomSession(listing.owner, store, self._scheduler, None)

    def _make_space(self, limit: int) -> None:
        if len(self._rooms) >= limit:
            spare = [code for code, room in self._rooms.items() if room.can_unload]
            if not spare:
                raise RefusedError(say("This server is at its limit of {most} open boards.", most=limit))
            self.unload(min(spare, key=lambda code: self._rooms[code].shared.used_at))

    def _sweep(self) -> None:
        for sweep in count():
            if sweep % SWEEPS_A_PURGE == 0:
                with suppress(StoreError):
                    self._repository.run(Database.purge)
            gevent.sleep(SWEEP_SECONDS)
            self.unload_idle(time.monotonic())
            with suppress(StoreError):
                self.send_away_removed_browsers()


def _has_idled(board: BoardSession, can_unload: bool, now: float) -> bool:
    if not can_unload:
        board.used_at = now
    return now - board.used_at > IDLE_SECONDS
