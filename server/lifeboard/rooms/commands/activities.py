"""Commands that start, answer and end a prediction or the tour.

Both are for the whole class, so a host who starts one brings the guests back from their own boards, where they could
simply look ahead.
"""

from typing import Annotated

from msgspec import Meta

from lifeboard.errors import PatternError
from lifeboard.learn.prediction import MAX_SIDE, Prediction
from lifeboard.life.geometry import Rect
from lifeboard.rooms.activities.prediction import PredictionActivity
from lifeboard.rooms.activities.tour import TourActivity
from lifeboard.rooms.commands.base import BoardCommand, Context, GameCommand, Page, Room, command
from lifeboard.rooms.commands.hosting import Arrange
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.protocol.fields import Id, Offset, Selection


@command("edit")
class Tour(GameCommand):
    stop: Id | None
    """Counted from 0. None ends the tour."""

    def run(self, room: Room, page: Page, now: float) -> None:
        if self.stop == 0 and page.seat.is_host and room.roster.own_boards:
            Arrange(own_boards=False).run(room, page, now)
        super().run(room, page, now)

    def change(self, game: Game, context: Context) -> None:
        if self.stop is None:
            context.live.end(TourActivity)
        else:
            context.live.start(TourActivity(game, self.stop, context.now))


@command("edit")
class Predict(BoardCommand):
    selection: Selection | None = None
    """Without one, the prediction is of the whole pattern."""

    def run(self, room: Room, page: Page, now: float) -> None:
        if page.seat.is_host and room.roster.own_boards:
            # If the prediction is going to be refused, the guests should stay where they are.
            room.read_shared_board(lambda game: Prediction(game.board, self._rect))
            Arrange(own_boards=False).run(room, page, now)
        super().run(room, page, now)

    def apply(self, context: Context) -> None:
        context.live.start(PredictionActivity(context.live.unguarded_game, self._rect))

    @property
    def _rect(self) -> Rect | None:
        return self.selection.rect if self.selection else None


@command(None)
class Answer(BoardCommand):
    is_rate_limited = True
    marks: Annotated[list[tuple[Offset, Offset]], Meta(max_length=MAX_SIDE**2)]
    """The cells that will be alive, counted from the corner of the prediction's rectangle."""
    hand_in: bool = True
    """False for a draft, which is judged for its author but not counted for the class."""

    @property
    def changes_board(self) -> bool:
        return self.hand_in

    def apply(self, context: Context) -> None:
        _prediction(context).answer(context.viewer.author, self.marks, self.hand_in and context.viewer.is_guest)


@command("edit")
class Reveal(BoardCommand):
    def apply(self, context: Context) -> None:
        _prediction(context).is_revealed = True


@command("edit")
class Dismiss(BoardCommand):
    """End the prediction."""

    def apply(self, context: Context) -> None:
        context.live.end(PredictionActivity)


def _prediction(context: Context) -> Prediction:
    if activity := context.live.running(PredictionActivity):
        return activity.prediction
    raise PatternError("That prediction is over.")
