"""Commands that start and end a tour or a prediction, and how those two stand in the way of the others."""

import random

from lifeboard.errors import PatternError
from lifeboard.learn.prediction import Prediction
from lifeboard.learn.tour import stops
from lifeboard.rooms.commands import base as commands
from lifeboard.rooms.commands.playback import carry_out
from lifeboard.rooms.game.game import Game, InitialBoard
from lifeboard.rooms.game.initial_boards import OWN_PLACEMENT, new_game
from lifeboard.rooms.game.strokes import HOST

WAITING = "That has to wait until the prediction has been revealed."


def apply(game: Game, command: commands.Command, now: float, author: int = HOST) -> None:
    """`game` is the one in view. Afterwards another may be."""
    match command:
        case commands.Predict():
            game.prediction = prediction_for(game, command)
            game.stop()
        case commands.Answer() | commands.Reveal():
            if not game.prediction:
                raise PatternError("That prediction is over.")
            if isinstance(command, commands.Answer):
                game.prediction.answer(author, command.marks, command.hand_in)
                game.revision += command.hand_in
            else:
                game.prediction.is_revealed, game.revision = True, game.revision + 1
        case commands.Dismiss():
            game.prediction, game.revision = None, game.revision + 1
        case commands.Pause() | commands.Speed():
            carry_out(game, command, now, author)
        case _:
            check_no_secret(game)
            if game.prediction and author != HOST:
                raise PatternError("The host is still showing the prediction.")
            if isinstance(command, commands.Tour):
                go_to_stop(game, command.stop, now)
            else:
                carry_out(game, command, now, author)
            game.prediction = None


def prediction_for(game: Game, command: commands.Predict) -> Prediction:
    return Prediction(game.board, command.selection.rect if command.selection else None, game.revision)


def check_no_secret(game: Game) -> None:
    """Refuse whatever would give the next generation away."""
    if game.has_secret:
        raise PatternError(WAITING)


def go_to_stop(game: Game, number: int | None, now: float = 0) -> None:
    """Each stop of the tour is a game of its own, shown in place of the real one. None goes back to that."""
    if number is not None and number >= len(stops()):
        raise PatternError(f"The tour has only {len(stops())} stops.")
    kept, revision = game.kept, game.revision
    shown = kept if number is None else _game_at(number, kept, now)
    if kept is game and shown is not kept:
        kept.stop()
    kept.detour = None if shown is kept else shown
    shown.revision = revision + 2


def _game_at(number: int, kept: Game, now: float) -> Game:
    stop = stops()[number]
    game = new_game(InitialBoard.of(stop.pattern(), stop.staged), placement=random.randrange(OWN_PLACEMENT + 1, 2**53))
    game.id, game.receipts, game.home, game.stop_number = kept.id, kept.receipts, kept, number
    if stop.plays:
        carry_out(game, commands.Play(), now)
    return game
