"""A room in memory. It puts each page on the board that its seat gives it, and keeps its class saved.

It is the `Room` that commands act on; rooms/commands/base.py describes those methods.
"""

import time
from contextlib import suppress
from hashlib import blake2b
from typing import cast

import gevent

from lifeboard.errors import NotAllowedError, PatternError
from lifeboard.rooms.classroom.permissions import Seat, StrokeLimiter, check_may_open_page, seat_of
from lifeboard.rooms.classroom.roster import Roster
from lifeboard.rooms.commands.base import BoardCommand, Command, Page
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.messages import Event, HostView, Reply
from lifeboard.rooms.teaching.run import Run
from lifeboard.store.database import own_board_code
from lifeboard.web.saving.autosave import Autosaver
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.game_loop import CLOSED
from lifeboard.web.sessions.own_boards import OwnBoards
from lifeboard.web.sessions.page_connection import PageConnection
from lifeboard.web.sessions.presence import PresenceBroadcaster
from lifeboard.web.sessions.room_lessons import RoomLessons
from lifeboard.web.sessions.step_boards import BoardKey, carry_drawing
from lifeboard.web.sessions.wall import TileSource, Wall

REMOVED = "You are no longer in this room."
NO_COPY = "No copy could be kept of some guests' drawings. Undo on their own boards brings them back."


class RoomSession:
    def __init__(
        self, shared: BoardSession, roster: Roster, own: OwnBoards, lessons: RoomLessons, repository: BoardRepository
    ) -> None:
        self.shared, self.roster, self.own, self.lessons, self.runs = shared, roster, own, lessons, lessons.runs
        self.wall, self.stroke_limiter = Wall(repository), StrokeLimiter()
        self.is_stored = False
        self.store_on_join = False
        """Whether it has a custom starting board, which its address alone could not bring back."""
        self._class_saver = Autosaver(self._write_class, self._report_save_problem)
        self._pages: set[PageConnection] = set()
        self._presence = PresenceBroadcaster(self._pages, self._news_for_host)
        self._repository, self._save_problem = repository, repository.problem
        own.on_no_copy, lessons.boards.on_work = lambda: self._warn(NO_COPY), self.note_work
        own.save_class = self._class_saver.save

    @property
    def can_unload(self) -> bool:
        return self._class_saver.is_saved and all(board.can_unload for board in self._boards)

    def seat_of(self, member: str) -> Seat | None:
        return seat_of(member, self.roster, self.shared.owner)

    def worker_at(self, seat: Seat, member: str) -> str:
        """The member under which this browser's work is recorded. All the hosts' counts as the owner's."""
        return self.shared.owner if seat.is_host else member

    def board_at(self, seat: Seat) -> BoardSession:
        usual = self.own.holder_of(seat.board_owner) if seat.board_owner else None
        return self.lessons.board_at(seat) or (self.own.board_of(usual) if usual else self.shared)

    def class_name(self) -> str:
        def title(live: LiveBoard) -> str:
            about = live.unguarded_game.board.about
            return about.name if "name" in about.edited else ""

        if (name := self.shared.loop.read_briefly(title)) and name != self.roster.name:
            self.roster.name = name
            self._class_saver.note_change()
        return self.roster.name or f"Class {self.shared.code.upper()}"

    def present_guests(self) -> set[str]:
        return {self.roster.person_of(page.member) for page in self._pages} - {self.shared.owner}

    def tile_sources(self) -> dict[int, TileSource]:
        def source(member: str) -> TileSource:
            if key := self.lessons.key_of(member):
                return TileSource(key.code, self.lessons.boards.loaded.get(key))
            holder = self.own.holder_of(member)
            return TileSource(own_board_code(self.shared.code, holder), self.own.loaded.get(holder))

        return {guest.number: source(member) for member, guest in self.roster.students().items()}

    def check_may_join(self, member: str) -> None:
        if member != self.shared.owner:
            self.roster.check_may_join(self.roster.person_of(member), self.present_guests())

    def join(self, page: PageConnection) -> None:
        is_owner = page.member == self.shared.owner
        check_may_open_page(sum(other.member == page.member for other in self._pages), is_owner)
        if not is_owner:
            is_new = (person := self.roster.person_of(page.member)) not in self.roster.guests
            self.roster.admit(person, self.present_guests(), self.own.used)
            self._class_saver.note_change(by_command=is_new)
        if self.store_on_join or not is_owner:
            self.store()
        self._pages.add(page)
        self._deal_teams()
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

    def copy_shared_board(self) -> None:
        self.own.copy_from(self.shared)

    def renew_own_boards(self) -> None:
        unused = self.own.renew()
        self._reseat()
        for board in unused:
            board.close()

    def keep_other_boards(self, student: str) -> None:
        gevent.spawn(self.own.keep_others, student)

    def end_run(self, run: Run) -> None:
        """Someone who finishes a lesson with no class goes on with its last drawing, if that displaces nothing."""
        last = self.lessons.boards.loaded.get(BoardKey.now(run, None))
        is_alone = not (run.state.solo or run.progress.keys() - {self.shared.owner} or self.runs.interrupts(run))
        if last and is_alone and run.state.step + 1 == len(run.lesson.steps):
            carry_drawing(last, self.shared)
        if run.state.opened_at:
            self.runs.end(run)
        self.note_roster_change()

    def note_used(self, member: str) -> None:
        if (holder := self.own.holder_of(member)) not in self.own.used and not self.runs.on_board(member):
            self.own.used.add(holder)
            self._presence.note_people_change()

    def queue_on_own_boards(self, command: BoardCommand) -> None:
        boards = [self.own.loaded[member] for member in self.own.loaded.keys() & self.own.used]
        for board in [*boards, *(board for key, board in self.lessons.boards.loaded.items() if key.member)]:
            with suppress(PatternError):
                board.loop.queue("", command)

    def share_view(self, page: Page, view: HostView, claims: bool) -> None:
        self._presence.share_view(cast(PageConnection, page), view, claims)

    def note_roster_change(self) -> None:
        self._deal_teams()
        self._reseat()
        self.store()
        self._class_saver.note_change()
        self._presence.send_people()

    def note_own_change(self, member: str) -> None:
        self._reseat_student(member)
        self._class_saver.note_change()

    def note_work(self, run: Run, member: str) -> None:
        """The same as `note_own_change`, for a change to this run."""
        self.runs.unsaved.add(run)
        self.note_own_change(member)

    def save_class(self) -> str | None:
        """Those who call this together share one write."""
        return self._class_saver.save()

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
        savers = [self._class_saver, *(board.autosaver for board in self._boards)]
        return [problem for saver in savers if (problem := saver.save())]

    def close(self, deleted: bool = False) -> None:
        for page in list(self._pages):
            self.leave(page)
            page.send(Reply(None, error=CLOSED, rejoin=True, deleted=deleted))
        self._class_saver.close()
        self._presence.close()
        self.own.on_no_copy, self.lessons.boards.on_work = lambda: None, lambda run, member: None
        for board in self._boards:
            board.close()

    @property
    def _boards(self) -> list[BoardSession]:
        return [self.shared, *self.own.loaded.values(), *self.lessons.sessions]

    def _news_for_host(self, page: PageConnection) -> list[Event]:
        present, with_boards = self.present_guests(), set(map(self.roster.person_of, self.own.used))
        unsaved = self._save_problem if self.roster.guests else None
        people = self.roster.describe(self.shared.owner, present, with_boards, len(self._pages), unsaved)
        return [people, self.lessons.status(page.seat, self.shared.owner, present)]

    def _deal_teams(self) -> None:
        for member in self.roster.deal_teams(self.present_guests()):
            self.note_own_change(member)

    def _reseat_student(self, member: str) -> None:
        person = self.roster.person_of(member)
        for page in [one for one in self._pages if person in self._people_at(one)]:
            board = page.board
            self._seat(page)
            if board and page.board is not board:
                gevent.spawn(self.lessons.close_unused)
        self._presence.note_people_change()

    def _people_at(self, page: PageConnection) -> tuple[str, str | None]:
        """Those whose work the page shows."""
        return self.roster.person_of(self.worker_at(page.seat, page.member)), page.seat.board_owner

    def _reseat(self) -> None:
        for page in list(self._pages):
            self._seat(page)
        self.lessons.close_unused()
        self._presence.note_people_change()

    def _seat(self, page: PageConnection) -> None:
        if seat := self.seat_of(page.member):
            worker, shown = self.worker_at(seat, page.member), self.lessons.shown_try(seat)
            if self.lessons.enrol(seat, worker) and seat.guest:
                seat.guest.has_results = True
                self._class_saver.note_change()
            page.take_seat(seat, board := self.board_at(seat))
            if seat.board_owner and not seat.is_host:
                board.owner = page.member  # Copies go to the My boards of the device that is in use.
            page.send_if_new(self.lessons.status(seat, worker, self.present_guests() if seat.is_host else ()))
            name = blake2b(board.code.encode(), digest_size=6).hexdigest()  # The code has a member in it.
            page.send_if_new(
                seat.describe(self.roster, board.loop.quota, page.subscription, name, shown and shown.label)
            )
        else:
            self.leave(page)
            page.send(Reply(None, error=REMOVED, rejoin=True, barred=True))

    def _warn(self, text: str) -> None:
        for page in self._pages:
            if page.seat.is_host:
                page.send(Reply(None, warning=text))

    def _report_save_problem(self, problem: str | None) -> None:
        self._save_problem = problem
        self._presence.note_people_change()

    def _write_class(self) -> str | None:
        self.own.save_copy()
        for member in self.lessons.store.save(self.runs.unsaved):
            self._reseat_student(member)  # Only now are they told that their answer is in.
        return self._repository.problem
