"""Moving a game through time, a slice at a time: at its pace, or on a journey to a generation."""

from lifeboard.board import Board
from lifeboard.life.limits import PatternError, check_generation
from lifeboard.rooms.game.game import Game, Journey

SLICES_AT_ONCE = 12
"""A journey that ends within these is never seen as one."""
CHARTED_JOURNEY, CHARTED_STOPS = 2**14, 128


def work(game: Game, now: float) -> None:
    """Do one slice of whatever is due."""
    journey = game.journey
    board = journey.board if journey and journey.board else game.board
    due = _next_leg(game, journey, board) if journey else game.pace.due(now) if game.pace else 0
    try:
        passed = _advance(game, board, due) if due else 0
    except PatternError as error:
        game.stop(f"Paused at generation {game.board.generation:,}. {error}")
        return
    game.revision += bool(passed)
    if game.pace:
        game.pace.owed -= passed
    elif journey and board.generation == journey.target:
        if journey.board and journey.staging:
            game.show(journey.board, journey.staging)
        game.stop()


def _advance(game: Game, board: Board, due: int) -> int:
    """Going over old ground, the board meets the edits that were made there."""
    edit = game.history.timeline.edit_after(board.generation)
    passed = board.advance_slice(min(due, edit.generation - board.generation) if edit else due)
    if passed and board is game.board:
        game.note_advance()
    if edit and board.generation == edit.generation:
        game.show(edit.board(), edit.staging, edit)
    else:
        game.history.note_slice(board, (game.journey and game.journey.staging) or game.staging, passed)
    return passed


def _next_leg(game: Game, journey: Journey, board: Board) -> int:
    """A short journey over new ground stops often enough to draw the chart."""
    left, distance = journey.target - board.generation, journey.target - journey.start
    if distance <= CHARTED_JOURNEY and board.generation >= game.history.timeline.end:
        return min(left, 1 << (distance // (2 * CHARTED_STOPS)).bit_length())
    return left


def travel(game: Game, target: int, now: float) -> None:
    check_generation(target)
    checkpoint = game.history.nearest(target)
    if checkpoint.generation <= game.board.generation <= target:
        journey = Journey(game.board.generation, target)
    else:
        journey = Journey(checkpoint.generation, target, checkpoint.board(), checkpoint.staging)
    game.stop()
    game.journey = journey
    for _ in range(SLICES_AT_ONCE if target <= game.history.timeline.end + 1 else 0):
        work(game, now)
