"""One board and its pages, with no sockets, threads or store, and a clock that the test moves."""

import numpy as np

from lifeboard import loads
from lifeboard.languages import ENGLISH
from lifeboard.rooms.commands import parse_command
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import InitialBoard
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.runner import Acknowledged, GameRunner, Joined
from tests.support.wire import decoded

TORUS = "#CXRLE Pos=-10,-10\nx = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!"
BLINKER = "[[0,0,0,0,0],[0,0,0,0,0],[0,1,1,1,0],[0,0,0,0,0],[0,0,0,0,0]]"
PLANE = "bo$2bo$3o!"


class FakeRoom:
    def __init__(self, board=TORUS, pages=("ann",), guests=()):
        """Guests are pages too, named by their numbers."""
        board = loads(board) if isinstance(board, str) else board
        self.runner = GameRunner(LiveBoard(Game(InitialBoard(board), random=np.random.default_rng(1))))
        self.now, self.frames, self.stalled = 100.0, {page: [] for page in (*pages, *guests)}, set()
        self.take(*((page, Joined()) for page in pages), *((guest, Joined(guest)) for guest in guests))

    @property
    def game(self):
        return self.runner.live.game

    @property
    def board(self):
        return self.game.board

    @property
    def last(self):
        return self.frames["ann"][-1]

    def take(self, *events):
        acks = [(page, Acknowledged(len(seen))) for page, seen in self.frames.items() if page not in self.stalled]
        self.turn = self.runner.turn([*events, *acks], self.now)
        for page, data in self.turn.frames:
            self.frames[page].append(decoded(data))

    def ask(self, kind, page="ann", **fields):
        self.take((page, parse_command({"type": kind, "id": 1, **fields})))
        return ENGLISH.builtins(self.turn.replies[0][1])

    def wait(self, seconds, turn_takes=0.001, frame_takes=0):
        end = self.now + seconds
        while self.turn.wake_at is not None:
            self.now = max(self.turn.wake_at, self.now + turn_takes + frame_takes * len(self.turn.frames))
            if self.now > end:
                break
            self.take()
        self.now = end

    def generations(self, page="ann"):
        return sorted({int(frame["generation"]) for frame in self.frames[page]})
