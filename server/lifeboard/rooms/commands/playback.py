"""Commands that move a board through time."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.life.generations import parse_generations
from lifeboard.message import Message, in_turn, say
from lifeboard.rooms.commands.base import BoardCommand, Context, GameCommand, ReplacingCommand, command
from lifeboard.rooms.game.cell_edits import with_settings_of
from lifeboard.rooms.game.game import Game, Work
from lifeboard.rooms.game.pace import Pace
from lifeboard.rooms.game.playback import play, play_until, seek_by, seek_to
from lifeboard.rooms.protocol.fields import Id, ShortText


@command("run")
class Play(GameCommand):
    def change(self, game: Game, context: Context) -> None:
        play(game, context.now)


@command("run")
class PlayUntil(GameCommand):
    """Play at the present speed, and pause at a generation."""

    generation: ShortText
    drawing: Id | None = None
    """The last edit, for which that generation was chosen."""

    def change(self, game: Game, context: Context) -> None:
        if self.drawing not in (None, game.history.timeline.edits[-1].id):
            raise RefusedError(say("The board was changed meanwhile. Try again."))
        play_until(game, parse_generations(self.generation, context.viewer.language), context.now)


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
        seek_to(game, parse_generations(self.generation, context.viewer.language), context.now)


@command("run")
class Reset(ReplacingCommand):
    """Go back to the start. The name and labels stay as they are; so do the rule, size and edges, if the cells fit."""

    def drops(self, game: Game, work: Work) -> bool:
        return work.shown.is_drawing and work.shown is not work.timeline.start

    def change(self, game: Game, context: Context) -> None:
        def at_start(board: Board) -> Board | None:
            timeline = game.history.timeline
            if timeline.end == timeline.start.generation:
                return None
            return with_settings_of(timeline.start.board(), board)

        before = game.board
        is_by_hand = game.history.timeline.start.presentation.is_by_hand
        game.edit(at_start, replace(game.presentation, strokes=(), is_by_hand=is_by_hand), starts_anew=True)
        game.stop(_settings_brought_back(before, game.board))


def _settings_brought_back(before: Board, start: Board) -> Message | None:
    sentences = []
    if start.rule != before.rule:
        sentences.append(
            say(
                "The rule is {rule} again, because the start has states that {other_rule} lacks.",
                rule=str(start.rule),
                other_rule=str(before.rule),
            )
        )
    if (start.edges, start.size) != (before.edges, before.size):
        sentences.append(say("The board has its first size and edges again, because the start would not fit."))
    return in_turn(sentences) or None
