"""The kinds of command, and what their handlers are given. A handler refuses by raising PatternError."""

import inspect
from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar, NamedTuple, Protocol, TypeVar

import msgspec

from lifeboard.life.rules.lookup import FindTable
from lifeboard.rooms.classroom.permissions import Seat, StrokeLimiter, check_guest_may_change
from lifeboard.rooms.classroom.roster import Roster
from lifeboard.rooms.frames.scheduler import Viewer
from lifeboard.rooms.game.game import Game, Work
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.fields import Id, Right
from lifeboard.rooms.protocol.messages import Event, HostView, Reply
from lifeboard.rooms.teaching.open_runs import OpenRuns
from lifeboard.rooms.teaching.run import Run


class Page(Protocol):
    """The page that sent a command."""

    member: str
    seat: Seat

    def send(self, event: Event) -> None: ...

    def queue(self, command: "BoardCommand") -> None:
        """Have the board that the page sees apply this command in its next turn."""

    def keep_copy(self, drops: Callable[[Game, Work], bool]) -> None:
        """If `drops` is true of the work on the page's board, store a copy of it, or raise WouldLoseError."""


class Room(Protocol):
    """What the server does for a command. Copying the shared board waits for it, and may be refused."""

    roster: Roster
    runs: OpenRuns
    stroke_limiter: StrokeLimiter

    def copy_shared_board(self) -> None:
        """Take the copy that guests' own boards will start from."""

    def renew_own_boards(self) -> None:
        """Start unused boards afresh, and open any new handout on the others."""

    def keep_other_boards(self, student: str) -> None:
        """Of the own boards of a student's devices, one stands. Put the others in their My boards."""

    def end_run(self, run: Run) -> None: ...

    def save_class(self) -> str | None:
        """Wait until the roster and the runs are stored. Returns the reason if they could not be."""

    def note_used(self, member: str) -> None:
        """From now on this guest's own board is kept, and not replaced by each new copy of the shared board."""

    def queue_on_own_boards(self, command: "BoardCommand") -> None: ...

    def share_view(self, page: Page, view: HostView, claims: bool) -> None:
        """Pass a host's view on to the other pages, with its `calls` added to those so far."""

    def note_roster_change(self) -> None:
        """Move pages to their new seats, tell the hosts, and save."""

    def note_own_change(self, member: str) -> None:
        """The same, after a change that of all the guests concerns only this one."""


class Command(msgspec.Struct, kw_only=True, tag=str.lower, forbid_unknown_fields=True):
    right: ClassVar[Right | None]
    id: Id | None = None

    def execute(self, room: Room, page: Page, now: float) -> None:
        page.seat.check(self.right)
        self.run(room, page, now)

    @abstractmethod
    def run(self, room: Room, page: Page, now: float) -> None:
        """Called as the command arrives, once its sender is known to have the right."""


class RosterCommand(Command):
    """Changes who may do what. It takes effect as it arrives."""

    def run(self, room: Room, page: Page, now: float) -> None:
        self.apply(room)
        room.note_roster_change()
        if self.id is not None:
            page.send(Reply(self.id))

    @abstractmethod
    def apply(self, room: Room) -> None: ...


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

    def run(self, room: Room, page: Page, now: float) -> None:
        if self.is_rate_limited and "edit" not in page.seat.rights:
            room.stroke_limiter.count(page.member, now)
        page.queue(self)
        if page.seat.board_owner and self.changes_board:
            room.note_used(page.seat.board_owner)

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

    def run(self, room: Room, page: Page, now: float) -> None:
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
