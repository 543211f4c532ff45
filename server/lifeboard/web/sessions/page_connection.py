"""One open page: where it sits, and what it has been told."""

from collections.abc import Callable
from itertools import count

from lifeboard.rooms.classroom.roster import Seat
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.game_loop import Emit
from lifeboard.web.sockets.limiter import ConnectionLimiter

_subscriptions = count(1)


class PageConnection:
    def __init__(self, member: str, meter: ConnectionLimiter, emit: Emit, is_behind: Callable[[], bool]) -> None:
        self.member, self.meter, self.emit, self.is_behind = member, meter, emit, is_behind
        self.seat = Seat(())
        self.desk: BoardSession | None = None
        self.subscription = ""
        """What its desk's loop knows it by. It is new at each move, so that nothing meant for the last can reach it."""
        self._told: dict[str, object] = {}

    @property
    def is_host(self) -> bool:
        return "host" in self.seat.rights

    def sit(self, seat: Seat, desk: BoardSession, described: dict[str, object]) -> None:
        if (desk, seat.author) != (self.desk, self.seat.author):
            self.stand()
            self.desk, self.subscription = desk, str(next(_subscriptions))
            desk.loop.join(self.subscription, seat.author, self.emit)
        self.seat = seat
        self.meter.is_host = self.is_host and not desk.loop.share
        self.tell("seat", described | {"subscription": self.subscription})

    def stand(self) -> None:
        if self.desk:
            self.desk.loop.leave(self.subscription)
        self.desk, self.seat, self._told = None, Seat(()), {}

    def tell(self, event: str, news: object) -> None:
        """Unless it has been told that already."""
        if self._told.get(event) != news:
            self._told[event] = news
            self.emit(event, news)
