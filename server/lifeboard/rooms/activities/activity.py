"""The one interface between a board and whatever a class is doing with it."""

from abc import ABC, abstractmethod

from lifeboard.rooms.game.game import Game
from lifeboard.rooms.protocol.messages import About, Status


class Activity(ABC):
    game: Game
    """The game that is shown while the activity runs: the one that it began on, or one of its own."""
    holds_game = False
    """Whether only a host may change the game, and ends the activity by doing so."""

    @property
    def hides_future(self) -> bool:
        """Whether the game is out of everyone's reach, so that no one can find out its next generation."""
        return False

    @abstractmethod
    def describe(self, status: Status, about: About) -> None:
        """Add what pages should know of the activity to what a frame says."""
