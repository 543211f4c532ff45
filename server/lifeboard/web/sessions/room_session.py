"""A room in memory: it seats each page at the board that the room's rules give it, and keeps its roll saved."""

import time

import msgspec

from lifeboard.errors import PatternError
from lifeboard.life.limits import GUEST_FILE_BYTES, MAX_FILE_BYTES
from lifeboard.rooms.classroom.roster import Roster, Seat
from lifeboard.rooms.commands import base as commands
from lifeboard.rooms.game.strokes import GUEST_STROKE_CELLS
from lifeboard.rooms.token_bucket import TokenBucket
from lifeboard.web.saving.autosave import Autosaver
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.game_loop import CLOSED
from lifeboard.web.sessions.own_boards import OwnBoards
from lifeboard.web.sessions.page_connection import PageConnection
from lifeboard.web.sessions.presence import PresenceBroadcaster
from lifeboard.web.sessions.wall import Wall

MAX_PAGES_A_GUEST, MAX_PAGES_A_HOST = 6, 30
STROKES_A_SECOND, STROKES_AT_ONCE = 10, 50


class RoomSession:
    def __init__(self, shared: BoardSession, room: Roster, own: OwnBoards, repository: BoardRepository) -> None:
        self.shared, self.room, self.own = shared, room, own
        self.wall = Wall(room, own, repository, shared.code)
        self.is_stored = False
        self.keep_on_join = False
        """Whether its address alone could not bring it back."""
        self._repository = repository
        self._visits: set[PageConnection] = set()
        self._strokes: dict[str, TokenBucket] = {}
        self.herald = PresenceBroadcaster(self._visits, self._people)
        self._autosaver = Autosaver(self._write)

    @property
    def could_leave(self) -> bool:
        return self._autosaver.is_saved and all(desk.could_leave for desk in self._desks)

    def seat_of(self, member: str) -> Seat | None:
        return self.room.seat(member, self.shared.owner)

    def desk_at(self, seat: Seat) -> BoardSession:
        return self.own.desk_of(seat.desk) if seat.desk else self.shared

    def check_door(self, member: str) -> None:
        if member != self.shared.owner:
            self.room.check_door(member, self._present())

    def join(self, visit: PageConnection) -> None:
        is_owner = visit.member == self.shared.owner
        most = MAX_PAGES_A_HOST if is_owner else MAX_PAGES_A_GUEST
        if sum(other.member == visit.member for other in self._visits) >= most:
            raise PatternError(f"This browser has this board open {most} times. Close one of those tabs.")
        if not is_owner:
            is_new = visit.member not in self.room.guests
            self.room.admit(visit.member, self._present(), self.own.used)
            self._autosaver.note_change(by_command=is_new)
        if self.keep_on_join or not is_owner:
            self.store()
        self._visits.add(visit)
        self._seat(visit)
        self.herald.note_people()

    def leave(self, visit: PageConnection) -> None:
        self._visits.discard(visit)
        visit.stand()
        self.herald.note_people()

    def count_stroke(self, member: str) -> None:
        """By a guest, on the shared board."""
        strokes = self._strokes.setdefault(member, TokenBucket(STROKES_A_SECOND, STROKES_AT_ONCE))
        if strokes.wait(time.monotonic()):
            raise PatternError("That was not done: your changes are coming too fast.")
        strokes.spend(1, time.monotonic())

    def note_arrangement(self) -> None:
        """A host has changed the room's rules."""
        self._reseat()
        self.store()
        self._autosaver.note_change()
        self.herald.tell_hosts()

    def note_use(self, member: str) -> None:
        if member not in self.own.used:
            self.own.used.add(member)
            self.herald.note_people()

    def note_solved(self, challenge: str, guest: int) -> None:
        if challenge == self.room.challenge:
            self.room.solved.add(guest)
            self._autosaver.note_change()
            self.herald.note_people()

    def store(self) -> None:
        """Once it has been shared or joined, the address must go on working for others than its maker."""
        if not self.is_stored:
            self.is_stored = True
            self.shared.autosaver.note_change()

    def change_owner(self, owner: str) -> None:
        self.shared.owner = owner
        self._reseat()

    def save(self) -> list[str]:
        """Returns the reasons why any of it could not be."""
        keepers = [self._autosaver, *(desk.autosaver for desk in self._desks)]
        return [problem for autosaver in keepers if (problem := autosaver.save())]

    def close(self) -> None:
        """Send its pages away, to find out for themselves what has become of the room."""
        for visit in list(self._visits):
            self._send_away(visit, CLOSED)
        self._autosaver.close()
        for desk in self._desks:
            desk.close()

    @property
    def _desks(self) -> list[BoardSession]:
        return [self.shared, *self.own.desks.values()]

    def _present(self) -> set[str]:
        return {visit.member for visit in self._visits} - {self.shared.owner}

    def _reseat(self) -> None:
        for visit in list(self._visits):
            self._seat(visit)
        self.herald.note_people()

    def _seat(self, visit: PageConnection) -> None:
        seat = self.seat_of(visit.member)
        if seat is None:
            self._send_away(visit, "You are no longer in this room.", barred=True)
            return
        desk = self.desk_at(seat)
        is_full_size = "host" in seat.rights and not desk.loop.share
        described: dict[str, object] = {
            "rights": seat.rights,
            "number": seat.guest and seat.guest.number,
            "name": seat.guest and seat.guest.name,
            "whose": self.room.guests[seat.desk].name if seat.desk else None,
            "challenge": self.room.challenge if seat.desk == visit.member else None,
            "max_stroke_cells": commands.MAX_STROKE_CELLS if is_full_size else GUEST_STROKE_CELLS,
            "max_file_bytes": MAX_FILE_BYTES if is_full_size else GUEST_FILE_BYTES,
        }
        visit.sit(seat, desk, described)

    def _send_away(self, visit: PageConnection, text: str, barred: bool = False) -> None:
        self.leave(visit)
        visit.emit("reply", {"id": None, "error": text, "rejoin": True, "barred": barred})

    def _people(self) -> dict[str, object]:
        present = self._present()
        guests = [
            msgspec.structs.asdict(guest) | {"present": member in present, "has_board": member in self.own.used}
            for member, guest in sorted(self.room.guests.items(), key=lambda pair: pair[1].name)
            if member != self.shared.owner
        ]
        return msgspec.structs.asdict(self.room) | {
            "guests": guests,
            "solved": sorted(self.room.solved),
            "pages": len(self._visits),
        }

    def _write(self) -> None:
        people = msgspec.json.encode(self.room).decode()
        self.own.save_handout()
        self._repository.run(lambda database: database.put_people(self.shared.code, people))
