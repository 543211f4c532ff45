"""The kinds of command, and what their handlers are given. A handler refuses by raising RefusedError."""

import inspect
from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

import msgspec

from lifeboard.life.rules.lookup import FindTable
from lifeboard.rooms.classroom.guest_limits import check_guest_may_change
from lifeboard.rooms.classroom.room import Room, SeatedPage
from lifeboard.rooms.frames.scheduler import Viewer
from lifeboard.rooms.game.game import Game, Work
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.fields import Id, Right
from lifeboard.rooms.protocol.messages import Event, Reply

AnyRoom = Room[Any]


class Page(SeatedPage, Protocol):
    """The page that sent a command."""

    def send(self, event: Event) -> None: ...

    def queue(self, command: "BoardCommand") -> None:
        """Have the board that the page sees apply this command in its next turn."""

    def keep_copy(self, drops: Callable[[Game, Work], bool]) -> None:
        """If `drops` is true of the work on the page's board, store a copy of it, or raise WouldLoseError."""


class Command(msgspec.Struct, kw_only=True, tag=str.lower, forbid_unknown_fields=True):
    right: ClassVar[Right | None]
    id: Id | None = None

    def execute(self, room: AnyRoom, page: Page, now: float) -> None:
        page.seat.check(self.right)
        self.run(room, page, now)

    @abstractmethod
    def run(self, room: AnyRoom, page: Page, now: float) -> None:
        """Called as the command arrives, once its sender is known to have the right."""

    def confirm(self, page: Page) -> None:
        if self.id is not None:
            page.send(Reply(self.id))


class RosterCommand(Command):
    """Changes who may do what. It takes effect as it arrives."""

    def run(self, room: AnyRoom, page: Page, now: float) -> None:
        with room.changing():
            self.apply(room)
        self.confirm(page)

    @abstractmethod
    def apply(self, room: AnyRoom) -> None: ...


class Context(NamedTuple):
    live: LiveBoard
    viewer: Viewer
    now: float
    find_table: FindTable
    """Looks among the server's own rule files."""


class BoardCommand(Command):
    """Waits in a queue, and takes effect in a turn of the board that its sender sees."""

    is_rate_limited: ClassVar[bool] = False
    """Whether it counts against a guest's strokes on the shared board."""
    keeps_future_hidden: ClassVar[bool] = False
    """Whether it may be applied to the board of a prediction that has not been revealed."""

    @property
    def is_light(self) -> bool:
        """Whether it is always quick enough to apply on the event loop, given a small board."""
        return False

    @property
    def changes_board(self) -> bool:
        """Whether other pages may need a new frame after it."""
        return True

    @property
    def needs_saving(self) -> bool:
        return self.changes_board

    def run(self, room: AnyRoom, page: Page, now: float) -> None:
        if self.is_rate_limited and "edit" not in page.seat.rights:
            room.stroke_limiter.count(page.member, now)
        page.queue(self)
        if self.changes_board:
            room.note_used(page.seat)

    @abstractmethod
    def apply(self, context: Context) -> None: ...


class GameCommand(BoardCommand):
    """Changes the game's cells or generation."""

    def apply(self, context: Context) -> None:
        game = context.live.game
        if context.viewer.is_guest:
            check_guest_may_change(game)
        notice = game.notice
        self.change(game, context)
        context.live.template = None
        if game.notice is notice:  # It was about the board as it stood before.
            game.notice = None

    @abstractmethod
    def change(self, game: Game, context: Context) -> None: ...


class ReplacingCommand(GameCommand, kw_only=True):
    """May drop a person's work. If so, it waits until a copy is stored, and is refused if none can be."""

    anyway: bool = False
    """Whether to go ahead even if no copy can be kept."""

    def run(self, room: AnyRoom, page: Page, now: float) -> None:
        if not self.anyway:
            page.keep_copy(self.drops)
        super().run(room, page, now)

    @abstractmethod
    def drops(self, game: Game, work: Work) -> bool:
        """Whether any of the game's work would go."""


COMMANDS: list[type[Command]] = []
Declared = TypeVar("Declared", bound=type[Command])


def command(right: Right | None) -> Callable[[Declared], Declared]:
    """Let pages that have `right` send this command. One with no handler stops the program as it is imported."""

    def declare(kind: Declared) -> Declared:
        for name, _ in inspect.getmembers(kind, lambda member: getattr(member, "__isabstractmethod__", False)):
            raise TypeError(f"The command {kind.__name__} has no {name} method.")
        kind.right = right
        COMMANDS.append(kind)
        return kind

    return declare
