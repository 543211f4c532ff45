"""One open page: its seat, the board that it is subscribed to, and what it has been told."""

from collections.abc import Callable
from itertools import count
from typing import Protocol

from lifeboard.errors import RefusedError
from lifeboard.languages import ENGLISH, Language
from lifeboard.message import say
from lifeboard.rooms.classroom.seats import Seat
from lifeboard.rooms.commands.base import BoardCommand
from lifeboard.rooms.game.game import Game, Work
from lifeboard.rooms.protocol.messages import Event
from lifeboard.web.sessions.board_session import BoardSession

_subscriptions = count(1)


class Socket(Protocol):
    def send(self, message: bytes | Event) -> None:
        """Bytes are a frame."""

    def is_behind(self) -> bool:
        """Whether what was sent is piling up."""

    def use_host_limits(self, is_host: bool) -> None: ...


class PageConnection:
    def __init__(self, member: str, browser: str, socket: Socket, language: Language = ENGLISH) -> None:
        self.member, self.browser, self.socket, self.language = member, browser, socket, language
        self.seat = Seat(())
        self.board: BoardSession | None = None
        """None once the page has left its room."""
        self.subscription = ""
        """Its id in the board's loop. It is renewed on each board switch, so that no old frame can reach the page."""
        self._last_sent: dict[str, Event] = {}

    def take_seat(self, seat: Seat, board: BoardSession) -> None:
        if (board, seat.author) != (self.board, self.seat.author):
            self.unsubscribe()
            self.board, self.subscription = board, str(next(_subscriptions))
            board.loop.join(self.subscription, seat.author, self.socket.send, self.language)
        self.seat = seat
        self.socket.use_host_limits(seat.has_host_limits(board.loop.quota))

    def unsubscribe(self) -> None:
        if self.board:
            self.board.loop.leave(self.subscription)
        self.board, self.seat, self._last_sent = None, Seat(()), {}

    def queue(self, command: BoardCommand) -> None:
        if self.board:
            self.board.loop.queue(self.subscription, command)

    def keep_copy(self, drops: Callable[[Game, Work], bool]) -> None:
        board, rights = self.board, self.seat.rights
        if board:
            board.keep_copy(drops)
        if (board, rights) != (self.board, self.seat.rights):
            raise RefusedError(say("That was not done: the board in view changed meanwhile."))

    def send(self, event: Event) -> None:
        self.socket.send(event)

    def send_if_new(self, event: Event) -> None:
        if self._last_sent.get(event.event) != event:
            self._last_sent[event.event] = event
            self.send(event)
