"""A board that is open in a room: its game, and what is saved beside it."""

from lifeboard.languages import ENGLISH, Language
from lifeboard.life.analysis.endings import Ending
from lifeboard.life.geometry import Rect, Size
from lifeboard.life.quota import Quota
from lifeboard.message import Message, say
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import MakeBoard, Template, screen_board
from lifeboard.rooms.game.timeline import Checkpoint, Presentation
from lifeboard.rooms.stroke_dedup import Receipts

HIDDEN = say("That has to wait until the prediction has been revealed.")


class LiveBoard:
    def __init__(self, game: Game, template: Template | None = None, hides_future: bool = False) -> None:
        self.game = game
        self.template = template
        """Until the board is first changed, it can be made again from this to fit a screen."""
        self.hides_future = hides_future
        """Whether this is the board of a prediction that has not been revealed."""
        self.id = game.random.bytes(6).hex()
        """Tells a page that reconnects whether this is still the board that it left."""
        self.save_problem: Message | None = None
        self.receipts: Receipts = {}
        self.handout_number = 0
        """On a guest's own board, the number of the last handout that it received."""
        self.ending: tuple[Checkpoint, Ending] | None = None
        """An edit, and how the board that it left settles or dies out."""

    @property
    def quota(self) -> Quota:
        return self.game.board.engine.quota

    @property
    def reached_ending(self) -> Ending | None:
        """The ending is found ahead of the game, but told only once the game has reached it."""
        if not self.ending or self.hides_future:
            return None
        (edit, ending), game = self.ending, self.game
        is_reached = edit is game.last_edit and game.board.generation - edit.generation >= max(ending.generation, 1)
        return ending if is_reached else None

    def open(self, make_board: MakeBoard) -> None:
        """Replace the board, as a step of Undo."""
        self.game.open(make_board(self.quota))
        self.template = None

    def fit_screen(self, size: Size, free: Rect, language: Language = ENGLISH) -> None:
        """Make an unchanged board again at this size. It is not a step of Undo."""
        if self.template:
            game = Game(screen_board(self.template, size, free, self.quota, language))
            # The same size gets the same placement, so strokes that were made before a restart still land after it.
            game.resume(
                Presentation(
                    placement=size[0] << 16 | size[1], fills_screen=True, is_greeting=self.template == "greeting"
                )
            )
            game.speed, self.game = self.game.speed, game

    def rename(self, name: str) -> None:
        self.game.edit_about(self.game.board.about.named(name))
        self.template = None
