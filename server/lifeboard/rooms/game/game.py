"""A board in play: paused, playing at a pace, or on its way to a generation, with its history.

`orders` says what commands do to it, `playing` moves it through time, and `editing` changes its cells.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lifeboard.board import Board, board_of
from lifeboard.formats.pattern import Pattern
from lifeboard.learn.prediction import Prediction
from lifeboard.library.scenes import Scene
from lifeboard.life.analysis.settling import Ending
from lifeboard.rooms.game import strokes
from lifeboard.rooms.game.history import History
from lifeboard.rooms.game.moving import Lifted
from lifeboard.rooms.game.pace import Pace
from lifeboard.rooms.game.timeline import Checkpoint, Presentation
from lifeboard.rooms.stroke_dedup import Receipts

FIRST_SPEED = 10


@dataclass(frozen=True)
class InitialBoard:
    """A board to start from and, if it is from the library, how to show it."""

    board: Board
    scene: Scene | None = None
    caption: bool = True
    """Whether pages should show what is said about it without being asked."""

    @classmethod
    def of(cls, pattern: Pattern, scene: Scene | None = None) -> "InitialBoard":
        return cls(board_of(pattern), scene)


@dataclass
class Seek:
    start: int
    target: int
    board: Board | None = None
    """A replay from a checkpoint runs on this board, out of sight, until it arrives."""
    presentation: Presentation | None = None


class Game:
    def __init__(self, opening: InitialBoard, random: np.random.Generator, placement: int = 0) -> None:
        self.random = random
        self.id = random.bytes(6).hex()
        """Tells a page that returns whether this is still the game that it left."""
        self.title = ""
        self.speed: float | None = opening.scene.speed if opening.scene else FIRST_SPEED
        self.revision = 0
        """Counts every change that a page could show."""
        self.unsaved: str | None = None
        """Why it is not being saved."""
        self.receipts: Receipts = {}
        self.handout = 0
        """For a guest's own board, the count of the room's handouts when it last had one."""
        self.prediction: Prediction | None = None
        self.ending: tuple[Checkpoint, Ending] | None = None
        """What becomes of the board as an edit left it, once that is known."""
        self.detour: Game | None = None
        """The stop of the tour that is shown instead of this game. That has this as its `home`."""
        self.home: Game | None = None
        self.stop_number: int | None = None
        self.board, self.presentation = opening.board, Presentation(placement, opening.scene, opening.caption)
        self._here: Checkpoint | None = None
        """The board as it is now, if a checkpoint of that has been made."""
        self.lifted: Lifted | None = None
        self.history = History(self._checkpoint())
        self.stop()

    @property
    def kept(self) -> "Game":
        """The one that is saved: never a stop of the tour."""
        return self.home or self

    @property
    def has_secret(self) -> bool:
        return self.prediction is not None and not self.prediction.is_revealed

    @property
    def last_edit(self) -> Checkpoint:
        """The board from which the present one has come by the rule alone."""
        timeline = self.history.timeline
        return timeline.edit_before(self.board.generation) or timeline.start

    def resume(self, start: Board, presentation: Presentation) -> None:
        """Carry on from an earlier run of the server, of which only the start and the present were kept."""
        self.presentation, self._here = presentation, None
        self.history = History(Checkpoint(start, self.presentation), self._checkpoint())

    def open(self, opening: InitialBoard) -> None:
        presentation = Presentation(self._new_placement(), opening.scene, opening.caption)
        self.change(lambda _: opening.board, starts_anew=True, presentation=presentation)
        self.speed = opening.scene.speed if opening.scene else self.speed
        self.prediction = None
        self.stop()

    def stop(self, notice: str | None = None) -> None:
        self.pace: Pace | None = None
        self.seek: Seek | None = None
        self.notice = notice
        """Why the board stopped by itself."""
        self.revision += 1

    @property
    def wake_at(self) -> float | None:
        return 0 if self.seek else self.pace.wake_at if self.pace else None

    def note_advance(self) -> None:
        """The board has moved on from any checkpoint of it."""
        self._here = self.lifted = None

    def change(
        self,
        change: Callable[[Board], Board | None],
        starts_anew: bool,
        presentation: Presentation,
        author: int = strokes.HOST,
    ) -> None:
        """Make one step of Undo, unless `change` returns None to say that it came to nothing."""
        before, size = self._checkpoint(), self.board.size
        try:
            board = change(self.board)
            if board is None:
                return
            if board.size not in (None, size) and presentation.placement == self.presentation.placement:
                presentation = Presentation(self._new_placement(), is_drawn=presentation.is_drawn)
            after = Checkpoint(board, presentation)
        except Exception:
            self.board = before.board()
            raise
        self.show(board, presentation, after)
        self.history.record(before, after, starts_anew, by_guest=author != strokes.HOST)

    def show(self, board: Board, presentation: Presentation, checkpoint: Checkpoint | None = None) -> None:
        self.board.engine.tidy(unless_shared_with=board.engine)  # History may hold on to its pool.
        self.board, self.presentation, self._here, self.lifted = board, presentation, checkpoint, None

    def _checkpoint(self) -> Checkpoint:
        self._here = self._here or Checkpoint(self.board, self.presentation)
        return self._here

    def _new_placement(self) -> int:
        return int(self.random.integers(2**53))
