"""A prediction holds the board still, and hides its next generation until the reveal."""

from lifeboard.learn.prediction import Prediction
from lifeboard.life.geometry import Rect
from lifeboard.rooms.activities.activity import Activity
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.protocol.messages import About, PredictionStatus, Status, decimals


class PredictionActivity(Activity):
    holds_game = True

    def __init__(self, game: Game, selection: Rect | None) -> None:
        self.game, self.prediction, self._number = game, Prediction(game.board, selection), game.new_id()

    @property
    def hides_future(self) -> bool:
        return not self.prediction.is_revealed

    def describe(self, status: Status, about: About) -> None:
        rect, answered = decimals(self.prediction.rect), len(self.prediction.handed_in)
        status.prediction = PredictionStatus(self._number, rect, answered, self.prediction.is_revealed)
