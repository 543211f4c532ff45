"""Commands that move a board through time."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from lifeboard.board import Board
from lifeboard.errors import WouldLoseError
from lifeboard.life.generations import parse_generations
from lifeboard.rooms.commands.base import BoardCommand, Context, GameCommand, command
from lifeboard.rooms.game.cell_edits import with_shape
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.pace import Pace
from lifeboard.rooms.game.playback import play, seek_by, seek_to
from lifeboard.rooms.protocol.fields import ShortText


@command("run")
class Play(GameCommand):
    def change(self, game: Game, context: Context) -> None:
        play(game, context.now)


@command("run")
class Pause(BoardCommand):
    """Stop playing, or cancel a `goto`."""

    keeps_future_hidden = True

    def apply(self, context: Context) -> None:
        context.live.game.stop()


@command("run")
class Speed(BoardCommand):
    speed: Annotated[float, Meta(ge=0.5, le=1_000_000)] | None
    """In generations a second. None is as fast as the engine goes."""

    keeps_future_hidden = True

    def apply(self, context: Context) -> None:
        game = context.live.game
        game.speed = self.speed
        game.pace = game.pace and Pace(self.speed, context.now, tick_at_once=False)


@command("run")
class StepForward(GameCommand, tag="step"):
    def change(self, game: Game, context: Context) -> None:
        seek_by(game, 1, context.now)


@command("run")
class Back(GameCommand):
    def change(self, game: Game, context: Context) -> None:
        seek_by(game, -1, context.now)


@command("run")
class GoTo(GameCommand):
    generation: ShortText

    def change(self, game: Game, context: Context) -> None:
        seek_to(game, parse_generations(self.generation), context.now)


@command("run")
class Reset(GameCommand):
    """Go back to the start. The rule, name and labels stay as they are; so do the size and edges, if the cells fit."""

    def change(self, game: Game, context: Context) -> None:
        def at_start(board: Board) -> Board | None:
            if game.history.timeline.end == game.history.timeline.start.generation:
                return None
            start = game.history.timeline.start.board()
            with suppress(WouldLoseError):
                start = with_shape(start, board.edges, board.size)
            start.change_rule(board.rule)
            start.take_about(board)
            return start

        game.edit(at_start, replace(game.presentation, strokes=()), starts_anew=True)
        game.stop()
