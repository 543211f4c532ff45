"""The server's side of a room, for commands to act on, with no sockets, threads or store."""

import numpy as np

from lifeboard import PatternError
from lifeboard.board import board_of
from lifeboard.formats import detect
from lifeboard.life.quota import Quota
from lifeboard.rooms.classroom.handouts import Handout
from lifeboard.rooms.classroom.permissions import StrokeLimiter, seat_of
from lifeboard.rooms.classroom.roster import Roster
from lifeboard.rooms.commands import id_of, parse_command
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import InitialBoard
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.messages import Reply
from lifeboard.rooms.runner import Acknowledged, GameRunner, Joined, Left
from lifeboard.rooms.teaching.open_runs import OpenRuns
from lifeboard.rooms.teaching.records import RunState
from lifeboard.rooms.teaching.run import Run

OWNER = "owner"


class FakePage:
    def __init__(self, room, member):
        self.room, self.member, self.seat, self.runner = room, member, None, None
        self.events, self.frames = [], []

    def send(self, event):
        self.events.append(event)

    def queue(self, event):
        self.room.take_turn(self.runner, self.member, event)

    def keep_copy(self, drops):
        pass


class FakeClassroom:
    def __init__(self, start="[[0,0,0],[1,1,1],[0,0,0]]", guests=("ann", "bob"), **switches):
        self.roster, self.stroke_limiter, self.now = Roster(**switches), StrokeLimiter(), 100.0
        self.runs = OpenRuns(self.roster, [])
        initial = InitialBoard(board_of(detect.read(start, Quota()), Quota()))
        self.shared = GameRunner(LiveBoard(Game(initial, random=np.random.default_rng(1))))
        self.own, self.used, self.copy = {}, set(), initial.board.detached(Quota())
        self.pages = {member: FakePage(self, member) for member in (OWNER, *guests)}
        for guest in guests:
            self.roster.admit(guest, (), ())
        self.note_roster_change()

    def take(self, member, message):
        """Returns the reply, if there is one."""
        page = self.pages[member]
        page.events.clear()
        try:
            if page.seat:
                parse_command(message).execute(self, page, self.now)
        except PatternError as error:
            page.send(Reply(id_of(message), error=str(error)))
        return page.events[-1] if page.events else None

    def ask(self, member, kind, **fields):
        """Returns the refusal, if there is one."""
        return self.take(member, {"type": kind, "id": 1, **fields}).error or None

    def wait(self, seconds):
        self.now += seconds
        for page in self.pages.values():
            if page.seat:
                page.queue(Acknowledged(len(page.frames)))

    def take_turn(self, runner, member, event):
        try:
            turn = runner.turn([(member, event)], self.now)
        except PatternError as error:
            raise AssertionError("A refusal belongs in a reply.") from error
        for name, reply in turn.replies:
            self.pages[name].send(reply)
        for name, frame in turn.frames:
            self.pages[name].frames.append(frame)

    def start_lesson(self, lesson, **state):
        """Its steps get no boards of their own here."""
        self.runs.open(Run("run", lesson, RunState(self.now, **state), self.roster), self.now)
        self.note_roster_change()

    def note_own_change(self, member):
        self.note_roster_change()

    def end_run(self, run):
        self.runs.end(run)
        self.note_roster_change()

    def save_class(self):
        """There is no store."""

    def keep_other_boards(self, student):
        """There is no My boards."""

    def copy_shared_board(self):
        self.copy = self.shared.live.game.board.detached(Quota())

    def renew_own_boards(self):
        self.own = {member: runner for member, runner in self.own.items() if member in self.used}
        for runner in self.own.values():
            if self.handout().is_new_to(runner.live):
                runner.update(self.handout().open_on)

    def note_used(self, member):
        self.used.add(member)

    def queue_on_own_boards(self, command):
        for member in self.used:
            self.take_turn(self.own[member], "", command)

    def share_view(self, page, view, claims):
        self.view = view

    def note_roster_change(self):
        self.roster.deal_teams(self.pages)
        for member, page in self.pages.items():
            seat = seat_of(member, self.roster, OWNER)
            runner = seat and self.runner_at(seat)
            if (runner, seat and seat.author) != (page.runner, page.seat and page.seat.author):
                if page.runner:
                    page.queue(Left())
                page.runner, page.frames = runner, []
                if runner:
                    page.queue(Joined(seat.author))
            page.seat = seat

    def runner_at(self, seat):
        if seat.board_owner and seat.board_owner not in self.own:
            live = self.handout().new_board(Quota.scratch())
            live.game.random = np.random.default_rng(1)
            self.own[seat.board_owner] = GameRunner(live)
        return self.own.get(seat.board_owner, self.shared)

    def handout(self):
        return Handout(self.roster, self.copy.detached)
