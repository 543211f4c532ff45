"""Edits as steps of a game's history, with a record of who drew what. `edits` has what they do to the cells."""

from contextlib import suppress
from dataclasses import replace

from lifeboard.board import Board
from lifeboard.errors import PatternError, WouldCutError
from lifeboard.rooms.commands import base as commands
from lifeboard.rooms.game import cell_edits as edits
from lifeboard.rooms.game import strokes
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.moving import moved


def make(game: Game, edit: commands.Edit, author: int) -> None:
    starts_anew = isinstance(edit, commands.Clear | commands.Random)
    is_drawing = isinstance(edit, commands.Paint | commands.Fill | commands.Move)
    is_drawn = is_drawing or (game.presentation.is_drawn and not starts_anew)
    presentation = replace(game.presentation, is_drawn=is_drawn, strokes=_strokes_after(game, edit, author))
    outline, lifted = edits.outline(game.board), game.lifted

    def change(board: Board) -> Board | None:
        nonlocal lifted
        if isinstance(edit, commands.Move):
            board, lifted = moved(board, edit, lifted)
            return board
        board, lifted = edits.edited(board, edit, game.random), None
        return None if edits.changes_nothing(edit, outline, edits.outline(board)) else board

    game.change(change, starts_anew, presentation, author)
    game.lifted = lifted
    if isinstance(edit, commands.Clear) or (game.seek and (starts_anew or game.seek.board)):
        game.stop()


def _strokes_after(game: Game, edit: commands.Edit, author: int) -> strokes.Strokes:
    if isinstance(edit, commands.Fill | commands.Move):
        return strokes.with_area(game.presentation.strokes, game.board, edit.selection.rect)
    if not isinstance(edit, commands.Paint):
        return game.presentation.strokes if isinstance(edit, commands.SetRule) else ()
    if edit.placement not in (None, game.presentation.placement):
        raise PatternError("That stroke was not drawn: the board was replaced or resized before it arrived.")
    cells = edits.placed(game.board, edit.cells, int(edit.x), int(edit.y))
    return strokes.with_stroke(game.presentation.strokes, author, game.board, cells)


def take_back(game: Game, command: commands.TakeBack, author: int) -> None:
    board = game.board.copy()
    left = strokes.taken_back(game.presentation.strokes, command.guest, command.last, board)
    game.change(
        lambda _: board, starts_anew=False, presentation=replace(game.presentation, strokes=left), author=author
    )
    if game.seek:
        game.stop()


def reset(game: Game) -> None:
    """The cells and generation go back. The rule stays as last chosen; so do size and edges, if the cells fit."""

    def at_start(board: Board) -> Board:
        start = game.history.timeline.start.board()
        with suppress(WouldCutError):
            start = edits.with_shape(start, commands.Reshape(board.edges, board.size))
        start.rule = board.rule
        return start

    game.change(at_start, starts_anew=True, presentation=replace(game.presentation, strokes=()))
    game.stop()
