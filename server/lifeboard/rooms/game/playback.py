"""Moving a game through time, a slice at a time: at its pace, or on a seek to a generation."""

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.life.limits import check_generation
from lifeboard.rooms.game.game import Game, Seek

SLICES_AT_ONCE = 12
"""A seek that ends within these is never seen as one."""
CHARTED_SEEK, CHARTED_STOPS = 2**14, 128


def work(game: Game, now: float) -> None:
    """Do one slice of whatever is due."""
    seek = game.seek
    board = seek.board if seek and seek.board else game.board
    due = _next_leg(game, seek, board) if seek else game.pace.due(now) if game.pace else 0
    try:
        passed = _advance(game, board, due) if due else 0
    except PatternError as error:
        game.stop(f"Paused at generation {game.board.generation:,}. {error}")
        return
    game.revision += bool(passed)
    if game.pace:
        game.pace.owed -= passed
    elif seek and board.generation == seek.target:
        if seek.board and seek.presentation:
            game.show(seek.board, seek.presentation)
        game.stop()


def _advance(game: Game, board: Board, due: int) -> int:
    """Going over old ground, the board meets the edits that were made there."""
    edit = game.history.timeline.edit_after(board.generation)
    passed = board.advance_slice(min(due, edit.generation - board.generation) if edit else due)
    if passed and board is game.board:
        game.note_advance()
    if edit and board.generation == edit.generation:
        game.show(edit.board(), edit.presentation, edit)
    else:
        game.history.note_slice(board, (game.seek and game.seek.presentation) or game.presentation, passed)
    return passed


def _next_leg(game: Game, seek: Seek, board: Board) -> int:
    """A short seek over new ground stops often enough to draw the chart."""
    left, distance = seek.target - board.generation, seek.target - seek.start
    if distance <= CHARTED_SEEK and board.generation >= game.history.timeline.end:
        return min(left, 1 << (distance // (2 * CHARTED_STOPS)).bit_length())
    return left


def travel(game: Game, target: int, now: float) -> None:
    check_generation(target)
    checkpoint = game.history.nearest(target)
    if checkpoint.generation <= game.board.generation <= target:
        seek = Seek(game.board.generation, target)
    else:
        seek = Seek(checkpoint.generation, target, checkpoint.board(), checkpoint.presentation)
    game.stop()
    game.seek = seek
    for _ in range(SLICES_AT_ONCE if target <= game.history.timeline.end + 1 else 0):
        work(game, now)
