"""Each stop of the tour is a game of its own. It is shown in place of the room's game, and is never saved."""

from lifeboard.board import board_of
from lifeboard.errors import PatternError
from lifeboard.learn.tour import stops
from lifeboard.rooms.activities.activity import Activity
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import InitialBoard
from lifeboard.rooms.game.playback import play
from lifeboard.rooms.protocol.messages import About, Status, TourStatus


class TourActivity(Activity):
    def __init__(self, replaced: Game, number: int, now: float) -> None:
        if number >= len(stops()):
            raise PatternError(f"The tour has only {len(stops())} stops.")
        stop = stops()[number]
        board = board_of(stop.pattern(), replaced.board.engine.quota)
        self.game = Game(InitialBoard(board, stop.shown_scene), placement=replaced.new_id())
        self._status = TourStatus(number, len(stops()), stop.title, stop.text, stop.steps, stop.overlay)
        if stop.plays:
            play(self.game, now)

    def describe(self, status: Status, about: About) -> None:
        about.tour = self._status
