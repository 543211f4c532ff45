"""Between a board in memory and its row in the store."""

from collections.abc import Callable

import msgspec

from lifeboard.errors import PatternError
from lifeboard.formats.pictures import thumbnail
from lifeboard.life.quota import Quota
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import InitialBoard, Template
from lifeboard.rooms.game.timeline import Checkpoint, Presentation
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.stroke_dedup import Receipts
from lifeboard.store import codec
from lifeboard.store.database import Contents


class Play(msgspec.Struct):
    """The `play` column, which lets an open page carry on after a restart. Add fields with defaults; change none."""

    game: str
    placement: int
    speed: float | None
    receipts: Receipts
    is_drawn: bool = False
    handout: int = 0
    fills_screen: bool = False
    template: Template | None = None


def restored(contents: Contents, quota: Quota, title: str = "") -> LiveBoard:
    try:
        play = msgspec.json.decode(contents.play, type=Play)
    except msgspec.DecodeError:
        raise PatternError("Its stored copy is damaged.") from None
    board = codec.unpacked(contents.board, quota)
    if title:
        board.about = board.about.named(title)
    live = LiveBoard(game := Game(InitialBoard(board)), None if title else play.template)
    game.resume(
        codec.unpacked(contents.start, quota),
        Presentation(play.placement, is_drawn=play.is_drawn, fills_screen=play.fills_screen),
    )
    game.speed = play.speed
    live.id, live.receipts, live.handout_number = play.game, play.receipts, play.handout
    return live


class Serializer:
    """Serializes one board, time after time. It keeps the bytes of the board's start, which rarely changes."""

    def __init__(self) -> None:
        self._start: Checkpoint | None = None
        self._start_bytes = b""

    def capture(self, live: LiveBoard) -> Callable[[], Contents]:
        """Copy what is to be saved, on the board's thread. The function that it returns compresses that, on any."""
        game = live.saved_game
        start, board, presentation = game.history.timeline.start, codec.parts_of(game.board), game.presentation
        at_start = start.generation == game.board.generation  # Then the two are one board, packed once.
        start_parts = None if at_start or self._start is start else codec.parts_of(start.board())
        play = Play(
            live.id,
            presentation.placement,
            game.speed,
            live.receipts,
            presentation.is_drawn,
            live.handout_number,
            presentation.fills_screen,
            live.template,
        )
        play_text, picture = msgspec.json.encode(play).decode(), thumbnail(game.board)

        def pack() -> Contents:
            board_bytes = codec.packed(board)
            if at_start or start_parts:
                self._start, self._start_bytes = start, codec.packed(start_parts) if start_parts else board_bytes
            return Contents(board.name, picture, play_text, self._start_bytes, board_bytes)

        return pack
