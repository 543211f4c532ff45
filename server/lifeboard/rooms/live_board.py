"""A board that is open in a room: its game, the activities that are running on it, and what is saved beside it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from lifeboard.errors import PatternError
from lifeboard.life.analysis.settling import Ending
from lifeboard.life.geometry import Rect, Size
from lifeboard.life.quota import Quota
from lifeboard.rooms.activities.activity import Activity
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import MakeBoard, Template, screen_board
from lifeboard.rooms.game.strokes import HOST
from lifeboard.rooms.game.timeline import Checkpoint, Presentation
from lifeboard.rooms.stroke_dedup import Receipts

Kind = TypeVar("Kind", bound=Activity)


class LiveBoard:
    def __init__(self, game: Game, template: Template | None = None) -> None:
        self.saved_game = game
        self.template = template
        """Until the board is first changed, it can be made again from this to fit a screen."""
        self.activities: list[Activity] = []
        """At most one of each kind, the newest last."""
        self.id = game.random.bytes(6).hex()
        """Tells a page that reconnects whether this is still the board that it left."""
        self.save_problem: str | None = None
        self.receipts: Receipts = {}
        self.handout_number = 0
        """On a guest's own board, the number of the last handout that it received."""
        self.ending: tuple[Checkpoint, Ending] | None = None
        """An edit, and how the board that it left settles or dies out."""

    @property
    def quota(self) -> Quota:
        return self.saved_game.board.engine.quota

    @property
    def hides_future(self) -> bool:
        return any(activity.hides_future for activity in self.activities)

    @property
    def game(self) -> Game:
        """The game that is shown. This is the gate that keeps a prediction secret: commands and routes all pass it."""
        if self.hides_future:
            raise PatternError("That has to wait until the prediction has been revealed.")
        return self.unguarded_game

    @property
    def unguarded_game(self) -> Game:
        """The game that is shown, for work that cannot give its next generation away."""
        return self.activities[-1].game if self.activities else self.saved_game

    @contextmanager
    def changing_game(self, author: int) -> Iterator[Game]:
        """The game, if the activities let this author change it. A change ends those that held it still."""
        game, holding = self.game, [activity for activity in self.activities if activity.holds_game]
        if holding and author != HOST:
            raise PatternError("The host is still showing the prediction.")
        yield game
        self.template = None
        self.activities = [activity for activity in self.activities if activity not in holding]

    def start(self, activity: Activity) -> None:
        """Pause the game that is shown, and begin an activity in place of any other of its kind."""
        self.unguarded_game.stop()
        self.end(type(activity))
        self.activities.append(activity)

    def end(self, kind: type[Activity]) -> None:
        self.activities = [activity for activity in self.activities if not isinstance(activity, kind)]

    def running(self, kind: type[Kind]) -> Kind | None:
        return next((activity for activity in self.activities if isinstance(activity, kind)), None)

    def open(self, make_board: MakeBoard) -> None:
        """Replace the saved game's board, as a step of Undo, and end every activity."""
        self.saved_game.open(make_board(self.quota))
        self.activities, self.template = [], None

    def fit_screen(self, size: Size, free: Rect) -> None:
        """Make an unchanged board again at this size. It is not a step of Undo."""
        if self.template and not self.activities:
            game = Game(screen_board(self.template, size, free, self.quota))
            # The same size gets the same placement, so strokes that were made before a restart still land after it.
            game.resume(Presentation(placement=size[0] << 16 | size[1], fills_screen=True))
            game.speed, self.saved_game = self.saved_game.speed, game

    def rename(self, name: str) -> None:
        self.saved_game.edit_about(self.saved_game.board.about.named(name))
        self.template = None
