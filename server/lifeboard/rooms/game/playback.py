"""Moving a game through time, a slice of work at a time: playing at its pace, or seeking a generation."""

from contextlib import suppress

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.life.limits import check_generation
from lifeboard.message import in_turn, say
from lifeboard.rooms.game.game import Game, Seek
from lifeboard.rooms.game.pace import Pace
from lifeboard.rooms.game.timeline import Checkpoint, Timeline

IMMEDIATE_SLICES = 12
"""A seek within the known history gets this many slices at once, so that Back and Step show no progress bar."""
LONGEST_CHARTED_SEEK, CHART_SAMPLES = 2**14, 128


def play(game: Game, now: float) -> None:
    if not game.pace:
        game.stop()
        game.pace = Pace(game.speed, now)


def play_until(game: Game, target: int, now: float) -> None:
    """Play to a generation after the last edit. What was played past it is dropped, so that the chart ends there."""
    timeline = game.history.timeline
    edit, has_arrived = timeline.edits[-1], game.board.generation >= target
    if target < edit.generation:
        raise RefusedError(say("The board was last edited after generation {generation}.", generation=target))
    check_generation(target)
    if timeline.end > target:
        # A board that is past the target is run again, since the chart may have kept few of those generations.
        if has_arrived:
            game.show_generation(edit.board(), edit.presentation, edit)
        game.history.timeline = timeline.ending_at(max(game.board.generation, edit.generation))
    if has_arrived:
        return seek_to(game, target, now)
    game.stop()
    game.pace, game.until = Pace(game.speed, now), (edit, target)
    return None


def seek_to(game: Game, target: int, now: float) -> None:
    check_generation(target)
    checkpoint = game.history.nearest(target)
    if checkpoint.generation <= game.board.generation <= target:
        seek = Seek(game.board.generation, target)
    else:
        seek = Seek(checkpoint.generation, target, (checkpoint.board(), checkpoint.presentation))
    if target > game.history.timeline.end + 1:
        seek.origin = Checkpoint(game.board, game.presentation), game.history.timeline
    game.stop()
    game.seek = seek
    for _ in range(IMMEDIATE_SLICES if target <= game.history.timeline.end + 1 else 0):
        run_slice(game, now)


def seek_by(game: Game, generations: int, now: float) -> None:
    """During a replay, this counts from the generation being sought, so that quick presses of Back add up."""
    seek_to(game, (game.seek.target if game.seek and game.seek.replay else game.board.generation) + generations, now)


def run_slice(game: Game, now: float) -> bool:
    """Do one slice of whatever is due. Returns whether the game changed."""
    seek, board = game.seek, running_board(game)
    due = _generations_to_seek(game, seek, board) if seek else game.pace.due(now) if game.pace else 0
    if game.until:
        edit, target = game.until
        if edit is not game.history.timeline.edits[-1]:
            game.stop(say("Paused, because the board was changed before it settled."))
            return True
        due = min(due, target - board.generation, _charted_stride(target - edit.generation))
    try:
        passed = _advance(game, board, due) if due else 0
    except RefusedError as error:
        is_back = seek and seek.origin and _go_back(game, *seek.origin)
        outcome = (
            say("That generation is out of reach.")
            if is_back
            else say("Paused at generation {generation}.", generation=game.board.generation)
        )
        game.stop(in_turn([outcome, error.message]))
        return True
    if game.until and board.generation >= game.until[1]:
        game.stop()
    elif game.pace:
        game.pace.remaining -= passed
    elif seek and board.generation == seek.target:
        if seek.replay:
            game.show_generation(*seek.replay)
        game.stop()
        return True
    return passed > 0


def running_board(game: Game) -> Board:
    """The board that slices advance: a replay's, or else the one that is shown."""
    return game.seek.replay[0] if game.seek and game.seek.replay else game.board


def _go_back(game: Game, checkpoint: Checkpoint, timeline: Timeline) -> bool:
    """Undo a seek that failed. Returns False if an edit was made during it, or there is no memory."""
    if game.history.timeline.edits == timeline.edits:
        with suppress(RefusedError):
            game.show_generation(checkpoint.board(), checkpoint.presentation, checkpoint)
            game.history.timeline = timeline
            return True
    return False


def _advance(game: Game, board: Board, due: int) -> int:
    """A board that is run again through generations that were edited takes on those edits as it reaches them."""
    edit = game.history.timeline.edit_after(board.generation)
    passed = board.advance_slice(min(due, edit.generation - board.generation) if edit else due)
    if passed and board is game.board:
        game.note_advance()
    if edit and board.generation == edit.generation:
        game.show_generation(edit.board(), edit.presentation, edit)
    else:
        game.history.note_slice(
            board, game.seek.replay[1] if game.seek and game.seek.replay else game.presentation, passed
        )
    return passed


def _generations_to_seek(game: Game, seek: Seek, board: Board) -> int:
    """A short seek into new generations goes in small steps, so that the population chart gets its samples."""
    left, distance = seek.target - board.generation, seek.target - seek.start
    if distance <= LONGEST_CHARTED_SEEK and board.generation >= game.history.timeline.end:
        return min(left, _charted_stride(distance))
    return left


def _charted_stride(distance: int) -> int:
    return 1 << (distance // (2 * CHART_SAMPLES)).bit_length()
