"""A room in memory. It puts each page on the board that its seat gives it, and keeps the roster saved.

It is the `Room` that commands act on; rooms/commands/base.py describes those methods.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import cast

import msgspec

from lifeboard.errors import NotAllowedError, PatternError
from lifeboard.rooms.classroom.permissions import Seat, StrokeLimiter, check_may_open_page, seat_of
from lifeboard.rooms.classroom.roster import Roster
from lifeboard.rooms.commands.base import BoardCommand, Command, Page
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.protocol.messages import HostView, People, Reply
from lifeboard.web.saving.autosave import Autosaver
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.game_loop import CLOSED
from lifeboard.web.sessions.own_boards import OwnBoards
from lifeboard.web.sessions.page_connection import PageConnection
from lifeboard.web.sessions.presence import PresenceBroadcaster
from lifeboard.web.sessions.wall import Wall

REMOVED = "You are no longer in this room."
NO_COPY = "No copy could be kept of some guests' drawings. Undo on their own boards brings them back."


class RoomSession:
    def __init__(self, shared: BoardSession, roster: Roster, own: OwnBoards, repository: BoardRepository) -> None:
        self.shared, self.roster, self.own = shared, roster, own
        self.wall, self.stroke_limiter = Wall(roster, own, repository, shared.code), StrokeLimiter()
        self.is_stored = False
        self.store_on_join = False
        """Whether it has a custom starting board, which its address alone could not bring back."""
        self._repository, self._roster_saver = repository, Autosaver(self._write_roster)
        self._pages: set[PageConnection] = set()
        self._presence = PresenceBroadcaster(self._pages, self._people)
        own.on_no_copy = self._warn_of_no_copy

    @property
    def can_unload(self) -> bool:
        return self._roster_saver.is_saved and all(board.can_unload for board in self._boards)

    def seat_of(self, member: str) -> Seat | None:
        return seat_of(member, self.roster, self.shared.owner)

    def board_at(self, seat: Seat) -> BoardSession:
        return self.own.board_of(seat.board_owner) if seat.board_owner else self.shared

    def check_may_join(self, member: str) -> None:
        if member != self.shared.owner:
            self.roster.check_may_join(member, self._present_guests())

    def join(self, page: PageConnection) -> None:
        is_owner = page.member == self.shared.owner
        check_may_open_page(sum(other.member == page.member for other in self._pages), is_owner)
        if not is_owner:
            is_new = page.member not in self.roster.guests
            self.roster.admit(page.member, self._present_guests(), self.own.used)
            self._roster_saver.note_change(by_command=is_new)
        if self.store_on_join or not is_owner:
            self.store()
        self._pages.add(page)
        self._seat(page)
        self._presence.note_people_change()

    def leave(self, page: PageConnection) -> None:
        self._pages.discard(page)
        page.unsubscribe()
        self._presence.note_people_change()

    def execute(self, page: PageConnection, command: Command) -> None:
        if page not in self._pages:
            raise NotAllowedError(REMOVED)
        command.execute(self, page, time.monotonic())

    def read_shared_board(self, read: Callable[[Game], object]) -> None:
        self.shared.loop.read(lambda live: read(live.game))

    def copy_shared_board(self) -> None:
        self.own.copy_from(self.shared)

    def renew_own_boards(self) -> None:
        unused = self.own.renew()
        self._reseat()
        for board in unused:
            board.close()

    def note_used(self, member: str) -> None:
        if member not in self.own.used:
            self.own.used.add(member)
            self._presence.note_people_change()

    def queue_on_own_boards(self, command: BoardCommand) -> None:
        for member in self.own.loaded.keys() & self.own.used:
            with suppress(PatternError):
                self.own.loaded[member].loop.queue("", command)

    def share_view(self, page: Page, view: HostView, claims: bool) -> None:
        self._presence.share_view(cast(PageConnection, page), view, claims)

    def note_roster_change(self) -> None:
        self._reseat()
        self.store()
        self._roster_saver.note_change()
        self._presence.send_people()

    def note_solved(self, seat: Seat, challenge: str) -> None:
        if seat.board_owner and self.roster.record_solution(seat.board_owner, challenge):
            self._roster_saver.note_change()
            self._presence.note_people_change()

    def store(self) -> None:
        """Save the room even if no one has changed it, so that its address goes on working for others."""
        if not self.is_stored:
            self.is_stored = True
            self.shared.autosaver.note_change()

    def change_owner(self, owner: str) -> None:
        self.shared.owner = owner
        self._reseat()

    def save(self) -> list[str]:
        """Returns the reasons why any part could not be saved."""
        savers = [self._roster_saver, *(board.autosaver for board in self._boards)]
        return [problem for saver in savers if (problem := saver.save())]

    def close(self, deleted: bool = False) -> None:
        for page in list(self._pages):
            self.leave(page)
            page.send(Reply(None, error=CLOSED, rejoin=True, deleted=deleted))
        self._roster_saver.close()
        for board in self._boards:
            board.close()

    @property
    def _boards(self) -> list[BoardSession]:
        return [self.shared, *self.own.loaded.values()]

    def _present_guests(self) -> set[str]:
        return {page.member for page in self._pages} - {self.shared.owner}

    def _people(self) -> People:
        return self.roster.describe(self.shared.owner, self._present_guests(), self.own.used, len(self._pages))

    def _reseat(self) -> None:
        for page in list(self._pages):
            self._seat(page)
        self._presence.note_people_change()

    def _seat(self, page: PageConnection) -> None:
        if seat := self.seat_of(page.member):
            page.take_seat(seat, board := self.board_at(seat))
            page.send_if_new(seat.describe(self.roster, board.loop.quota, page.subscription))
        else:
            self.leave(page)
            page.send(Reply(None, error=REMOVED, rejoin=True, barred=True))

    def _warn_of_no_copy(self) -> None:
        for page in self._pages:
            if page.seat.is_host:
                page.send(Reply(None, warning=NO_COPY))

    def _write_roster(self) -> None:
        people = msgspec.json.encode(self.roster).decode()
        self.own.save_copy()
        self._repository.run(lambda database: database.put_people(self.shared.code, people))
