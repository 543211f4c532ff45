"""What each command does to a game."""

from lifeboard.errors import PatternError
from lifeboard.life.generations import parse_generations
from lifeboard.rooms.commands import base as commands
from lifeboard.rooms.commands import editing
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.pace import Pace
from lifeboard.rooms.game.playback import travel
from lifeboard.rooms.game.strokes import HOST
from lifeboard.rooms.stroke_dedup import once


def carry_out(game: Game, command: commands.Command, now: float, author: int = HOST) -> None:
    """Raises PatternError, with nothing changed, if the command cannot be carried out."""
    if author != HOST and game.seek:
        raise PatternError("The board is on its way to another generation.")
    if author != HOST and game.history.timeline.edit_after(game.board.generation):
        raise PatternError("The host has gone back in time, and drawing here would undo what came later.")
    bound_for = game.seek.target if game.seek and game.seek.board else game.board.generation
    match command:
        case commands.Play() if not game.pace:
            game.stop()
            game.pace = Pace(game.speed, now)
        case commands.Pause():
            game.stop()
        case commands.Step():
            travel(game, bound_for + 1, now)
        case commands.Back():
            travel(game, bound_for - 1, now)
        case commands.GoTo():
            travel(game, parse_generations(command.generation), now)
        case commands.Speed():
            game.speed = command.speed
            game.pace = game.pace and Pace(game.speed, now, beat_at_once=False)
        case commands.Reset():
            editing.reset(game)
        case commands.Undo() | commands.Redo():
            board, checkpoint = game.history.undo() if isinstance(command, commands.Undo) else game.history.redo()
            game.show(board, checkpoint.presentation, checkpoint)
            game.stop()
        case commands.Paint(serial=serial) if serial:
            sender = serial[0] if author == HOST else f"{author}\n{serial[0]}"
            once(game.receipts, (sender, serial[1]), lambda: editing.make(game, command, author))
        case commands.TakeBack():
            editing.take_back(game, command, author)
        case _ if isinstance(command, commands.Edit):
            editing.make(game, command, author)
    game.revision += 1
