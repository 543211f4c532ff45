"""A room in memory, with real boards, pages and a store."""

import time
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from hashlib import blake2b

import gevent
from gevent.lock import Semaphore

from lifeboard.errors import NotAllowedError, RefusedError
from lifeboard.learn.lessons.kinds.base import Answer
from lifeboard.message import Message, Words, say
from lifeboard.rooms.classroom.room import Room
from lifeboard.rooms.classroom.seats import SHARED, BoardKey, Seat
from lifeboard.rooms.classroom.views import lesson_view, people_view, seat_view
from lifeboard.rooms.commands.base import Command
from lifeboard.rooms.commands.playback import Pause
from lifeboard.rooms.game.initial_boards import InitialBoard
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.messages import Event, HostView, Reply
from lifeboard.store import codec
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.saving.autosave import Autosaver
from lifeboard.web.saving.class_store import ClassStore
from lifeboard.web.sessions.board_pool import BoardPool
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.game_loop import CLOSED, BuildBoard
from lifeboard.web.sessions.handing_out import HandingOut
from lifeboard.web.sessions.page_connection import PageConnection
from lifeboard.web.sessions.presence import PresenceBroadcaster
from lifeboard.web.sessions.wall import TileSource, Wall

REMOVED = say("You are no longer in this room.")
NO_COPY = say("No copy could be kept of some guests' drawings. Undo on their own boards brings them back.")
OTHER_KEPT = say("The drawing from your other device is in My boards.")


class RoomSession(Room[PageConnection]):
    def __init__(self, owner: str, store: ClassStore, scheduler: WorkScheduler, build: BuildBoard | None) -> None:
        """A room that has not been stored needs `build`, which makes its first board."""
        super().__init__(owner, store.roster, store.activities, store.with_boards)
        self.code, self.store, repository = store.code, store, store.repository
        self.boards, self.wall = BoardPool(self, repository, scheduler), Wall(repository)
        self.shared = self.boards.get(SHARED)
        self.shared.note_name = self.class_name
        self.stores_on_join = False
        """Whether it has a custom starting board, which its address alone could not bring back."""
        self.taking_hand_ins = Semaphore()
        """Held by the one request that may change the waiting hand-ins."""
        self._build = build
        self._is_kept = self._is_in_store = not build
        self._class_saver = Autosaver(self._write_class, self._report_save_problem)
        self._handing_out = HandingOut(self.code, self.roster, repository, self._class_saver)
        self._presence = PresenceBroadcaster(self.pages, self._news_for_host)
        self._save_problem = repository.problem

    @property
    def can_unload(self) -> bool:
        return self._class_saver.is_saved and all(board.can_unload for board in self.boards.sessions)

    def board_at(self, key: BoardKey) -> BoardSession:
        is_new, board = key not in self.boards.loaded, self.boards.get(key)
        if is_new and not key.run and key.member in self.with_boards:
            gevent.spawn(self._hand_out_to, board)
        return board

    def class_name(self) -> Words:
        def title(live: LiveBoard) -> str:
            return live.game.board.name if "name" in live.game.board.about.edited else ""

        if (name := self.shared.loop.read_briefly(title)) and name != self.roster.name:
            with self.changing():
                self.roster.name = name
        return self.roster.name or say("Class {code}", code=self.code.upper())

    def tile_sources(self) -> dict[int, TileSource]:
        keys = {guest.number: self.board_of(member) for member, guest in self.roster.students().items()}
        return {at: TileSource(self.boards.code_of(key), self.boards.loaded.get(key)) for at, key in keys.items()}

    def check_may_join(self, member: str) -> None:
        if member != self.owner:
            self.roster.check_may_join(self.roster.person_of(member), self.present_guests())

    def join(self, page: PageConnection) -> None:
        super().join(page)
        if self.stores_on_join:
            self.keep_stored()

    def leave(self, page: PageConnection) -> None:
        self.pages.discard(page)
        page.unsubscribe()
        self._presence.note_people_change()

    def execute(self, page: PageConnection, command: Command) -> None:
        if page not in self.pages:
            raise NotAllowedError(REMOVED)
        command.execute(self, page, time.monotonic())

    def reseat(self, member: str | None = None) -> None:
        super().reseat(member)
        self._presence.note_people_change()
        if not member:
            self._presence.send_people()
            self.boards.close_unused()

    def place(self, page: PageConnection, seat: Seat | None) -> None:
        if not seat:
            self.leave(page)
            return page.send(Reply(None, error=REMOVED, rejoin=True, barred=True))
        left, board = page.seat.board, self.board_at(seat.board)
        page.take_seat(seat, board)
        self.boards.close_if_unused(left)
        if seat.board_owner and not seat.is_host:
            board.owner = page.member  # Copies go to the My boards of the device that is in use.
        if bool(seat.board_owner) != seat.is_host:
            board.language = page.language
        page.send_if_new(lesson_view(self, seat))
        name = blake2b(board.code.encode(), digest_size=6).hexdigest()  # The code has a member in it.
        return page.send_if_new(seat_view(self, seat, board.loop.quota, page.subscription, name))

    def save_soon(self) -> None:
        self.keep_stored()
        self._class_saver.note_change()

    def save_class(self) -> Message | None:
        """Wait until the people and the runs are stored. Returns the reason if they could not be."""
        return self._class_saver.save()

    def save(self) -> list[Message]:
        """Returns the reasons why any part could not be saved."""
        savers = [*(board.autosaver for board in self.boards.sessions), self._class_saver]
        return [problem for saver in savers if (problem := saver.save())]

    def keep_stored(self) -> None:
        """Save the room even if no one has changed it, so that its address goes on working for others."""
        if not self._is_kept:
            self._is_kept = True
            self.shared.autosaver.note_change()

    def send_away(self, browsers: Collection[str]) -> None:
        for page in [page for page in self.pages if page.browser in browsers]:
            self.leave(page)
            page.send(Reply(None, error=REMOVED, is_browser_removed=True))

    def close(self, deleted: bool = False) -> None:
        for page in list(self.pages):
            self.leave(page)
            page.send(Reply(None, error=CLOSED, rejoin=True, deleted=deleted))
        self._class_saver.close()
        for board in self.boards.sessions:
            board.close()

    def board_builder(self, key: BoardKey) -> BuildBoard:
        if key.member:
            return self._handing_out.latest().new_board
        if not self._build:
            raise RefusedError(say("Its stored copy is gone."))
        return self._build

    def note_drawing(self, key: BoardKey, answer: Answer, is_late: bool) -> None:
        if key.run and key.member and not key.run.has_drawing(key.member, key.step, answer):
            with self.changing(key.member):
                key.run.keep_drawing(key.member, key.step, answer, is_late)

    def copy_shared_board(self) -> None:
        self._handing_out.copy_from(self.shared)

    def renew_own_boards(self) -> None:
        for key, board in list(self.boards.loaded.items()):
            if key.run or not key.member:
                continue
            if key.member in self.with_boards:
                gevent.spawn(self._hand_out_to, board)
            else:
                self.boards.close(key)

    def pause_guests_boards(self) -> None:
        for key, board in self.boards.loaded.items():
            if key.member and (key.run or key.member in self.with_boards):
                with suppress(RefusedError):
                    board.loop.queue("", Pause())

    def keep_other_boards(self, student: str) -> None:
        def keep() -> None:
            devices, holder = self.roster.devices_of(student), self.board_holder(student)
            for member in self.with_boards.intersection(devices) - {holder}:
                (other := self.board_at(BoardKey(member))).owner = devices[-1]
                with suppress(RefusedError):
                    if other.keep_copy():
                        self.board_at(BoardKey(holder)).tell(OTHER_KEPT)

        gevent.spawn(keep)

    def carry_drawing(self, key: BoardKey) -> None:
        def drawn(live: LiveBoard) -> bytes | None:
            if not (work := live.game.work):
                return None
            board = work.shown.board()
            board.about = live.game.step_words.translated(board.about, board.shift, self.shared.language)
            return codec.packed(codec.parts_of(board))

        def open_if_unused(data: bytes, live: LiveBoard) -> None:
            if not live.game.work:
                live.open(lambda quota: InitialBoard(codec.unpacked(data, quota), caption=False))

        with suppress(RefusedError):  # The drawing is kept in My boards in any case.
            if data := self.board_at(key).loop.read(drawn):
                self.shared.replace(partial(open_if_unused, data), kept=None)

    def share_view(self, page: PageConnection, view: HostView, claims: bool) -> None:
        self._presence.share_view(page, view, claims)

    def _hand_out_to(self, board: BoardSession) -> None:
        if not self._handing_out.open_on(board):
            for page in [page for page in self.pages if page.seat.is_host]:
                page.send(Reply(None, warning=NO_COPY))

    def _news_for_host(self, page: PageConnection) -> list[Event]:
        return [people_view(self, self._save_problem), lesson_view(self, self.seat_of(page.member) or page.seat)]

    def _report_save_problem(self, problem: Message | None) -> None:
        self._save_problem = problem
        self._presence.note_people_change()

    def _write_class(self) -> Message | None:
        if not self._is_in_store:  # After a restart, a class is found only through its room's board.
            if (problem := self.shared.autosaver.save()) and not self.store.repository.problem:
                raise RefusedError(problem)
            self._is_in_store = True
        self._handing_out.save_copy()
        for member in self.store.save():
            self.reseat(member)  # Only now are they told that their answer is in.
        return self.store.repository.problem
