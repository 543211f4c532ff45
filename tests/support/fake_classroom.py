"""A room whose boards take each turn at once, with no sockets, threads or store."""

import numpy as np

from lifeboard.board import board_of
from lifeboard.errors import RefusedError
from lifeboard.formats import detect
from lifeboard.languages import ENGLISH
from lifeboard.life.quota import Quota
from lifeboard.rooms.classroom.activities import Activities, Level
from lifeboard.rooms.classroom.handouts import Handout
from lifeboard.rooms.classroom.room import Room
from lifeboard.rooms.classroom.seats import SHARED, Seat
from lifeboard.rooms.commands import id_of, parse_command
from lifeboard.rooms.commands.playback import Pause
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import InitialBoard
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.people.roster import Roster
from lifeboard.rooms.protocol.messages import Reply
from lifeboard.rooms.runner import Acknowledged, GameRunner, Joined, Left
from lifeboard.rooms.teaching.records import RunState
from lifeboard.rooms.teaching.run import Run
from lifeboard.web.sessions.board_pool import new_step_board

OWNER = "owner"


class FakePage:
    def __init__(self, room, member):
        self.room, self.member, self.seat, self.runner = room, member, Seat(()), None
        self.events, self.frames, self.language = [], [], ENGLISH

    def send(self, event):
        self.events.append(event)

    def queue(self, event):
        self.room.take_turn(self.runner, self.member, event)

    def keep_copy(self, drops):
        pass


class FakeClassroom(Room):
    def __init__(self, start="[[0,0,0],[1,1,1],[0,0,0]]", guests=("ann", "bob"), **switches):
        super().__init__(OWNER, roster := Roster(), Activities(roster, [], []), set())
        initial, self.now = InitialBoard(board_of(detect.read(start, Quota()), Quota())), 100.0
        self.shared = GameRunner(LiveBoard(Game(initial, random=np.random.default_rng(1))))
        self.runners, self.page_of = {SHARED: self.shared}, {one: FakePage(self, one) for one in (OWNER, *guests)}
        self.copy_shared_board()
        for page in self.page_of.values():
            self.join(page)
        self.ask(OWNER, "arrange", **switches)

    def take(self, member, message):
        """Returns the reply, if there is one."""
        page = self.page_of[member]
        page.events.clear()
        try:
            if page in self.pages:
                parse_command(message).execute(self, page, self.now)
        except RefusedError as error:
            page.send(Reply(id_of(message), error=str(error)))
        return page.events[-1] if page.events else None

    def ask(self, member, kind, **fields):
        """Returns the refusal, if there is one."""
        return str(self.take(member, {"type": kind, "id": 1, **fields}).error or "") or None

    def wait(self, seconds):
        self.now += seconds
        for page in self.pages:
            page.queue(Acknowledged(len(page.frames)))

    def take_turn(self, runner, member, event):
        try:
            turn = runner.turn([(member, event)], self.now)
        except RefusedError as error:
            raise AssertionError("A refusal belongs in a reply.") from error
        for name, reply in turn.replies:
            self.page_of[name].send(reply)
        for name, frame in turn.frames:
            self.page_of[name].frames.append(frame)

    def start_lesson(self, lesson, **state):
        with self.changing():
            self.activities.start(Run("run", lesson, RunState(self.now, **state), self.roster), Level.LESSON, self.now)

    def place(self, page, seat):
        if seat and (key := seat.board) not in self.runners:
            live = new_step_board(key, "", Quota.scratch()) if key.run else self.handout().new_board(Quota.scratch())
            live.game.random = np.random.default_rng(1)
            self.runners[key] = GameRunner(live)
        runner = seat and self.runners[seat.board]
        if (runner, seat and seat.author) != (page.runner, page.seat.author):
            if page.runner:
                page.queue(Left())
            page.runner, page.frames = runner, []
            page.queue(Joined(seat.author)) if runner else self.pages.remove(page)
        page.seat = seat or Seat(())

    def save_soon(self):
        """There is no store."""

    def copy_shared_board(self):
        self.copy = self.shared.live.game.board.detached(Quota())

    def renew_own_boards(self):
        for key in [key for key in self.runners if key.member and not key.run]:
            if key.member not in self.with_boards:
                del self.runners[key]
            elif self.handout().is_new_to(self.runners[key].live):
                self.runners[key].update(self.handout().open_on)

    def pause_guests_boards(self):
        for runner in [runner for key, runner in self.runners.items() if key.member]:
            self.take_turn(runner, "", Pause())

    def handout(self):
        return Handout(self.roster, self.copy.detached)
