"""A game as the store keeps it, and back."""

from collections.abc import Callable

import msgspec

from lifeboard.errors import PatternError
from lifeboard.formats.pictures import thumbnail
from lifeboard.rooms.game.game import Game, InitialBoard
from lifeboard.rooms.game.initial_boards import new_game
from lifeboard.rooms.game.timeline import Checkpoint, Presentation
from lifeboard.rooms.stroke_dedup import Receipts
from lifeboard.store import codec
from lifeboard.store.database import Contents


class Play(msgspec.Struct):
    """What a page needs to carry on after a restart as if nothing had happened."""

    game: str
    placement: int
    speed: float | None
    receipts: Receipts
    is_drawn: bool = False
    handout: int = 0


def restored(contents: Contents, title: str = "") -> Game:
    try:
        play = msgspec.json.decode(contents.play, type=Play)
    except msgspec.DecodeError:
        raise PatternError("Its stored copy is damaged.") from None
    game = new_game(InitialBoard(codec.unpacked(contents.board)))
    game.resume(codec.unpacked(contents.start), Presentation(play.placement, is_drawn=play.is_drawn))
    game.id, game.speed, game.receipts, game.handout = play.game, play.speed, play.receipts, play.handout
    game.title = title
    return game


class Packer:
    """It remembers the start, which rarely changes."""

    def __init__(self) -> None:
        self._start: Checkpoint | None = None
        self._start_bytes = b""

    def take_apart(self, game: Game) -> Callable[[], Contents]:
        """On the game's thread, so it does no more than it must. What it returns does the rest."""
        start, board = game.history.timeline.start, codec.parts_of(game.board)
        at_start = start.generation == game.board.generation  # Then the two are one board, packed once.
        start_parts = None if at_start or self._start is start else codec.parts_of(start.board())
        play = Play(
            game.id, game.presentation.placement, game.speed, game.receipts, game.presentation.is_drawn, game.handout
        )
        play_text, picture = msgspec.json.encode(play).decode(), thumbnail(game.board)

        def pack() -> Contents:
            board_bytes = codec.packed(board)
            if at_start or start_parts:
                self._start, self._start_bytes = start, codec.packed(start_parts) if start_parts else board_bytes
            return Contents(board.name, picture, play_text, self._start_bytes, board_bytes)

        return pack
