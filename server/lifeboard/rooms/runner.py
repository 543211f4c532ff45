"""Runs one board for the pages that watch it. Each turn is handed their events and the time, and says what to send."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lifeboard.errors import RefusedError, WouldLoseError
from lifeboard.languages import ENGLISH, Language
from lifeboard.life.analysis.job import Result
from lifeboard.life.edges import PLAIN_EDGES
from lifeboard.life.rules.lookup import FindTable, no_tables
from lifeboard.rooms.commands.base import BoardCommand, Context
from lifeboard.rooms.frames.description import describe
from lifeboard.rooms.frames.scheduler import Viewer, frames_due
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.playback import run_slice
from lifeboard.rooms.game.strokes import HOST
from lifeboard.rooms.game.timeline import Checkpoint
from lifeboard.rooms.live_board import HIDDEN, LiveBoard
from lifeboard.rooms.protocol.messages import About, Reply, Status

LAGGING_FRAME_INTERVAL = 1 / 60
SEEK_FRAME_INTERVAL = 1 / 10
CATCH_UP_INTERVAL = 1 / 200
SLICES_BETWEEN_FRAMES = 3
IDLE_SECONDS = 30
LIGHT_SIDE, LIGHT_EVENTS = 256, 8
LIGHT_CELLS, LIGHT_GENERATIONS, LIGHT_PIXELS = 256, 1024, 512 * 512


class Joined(NamedTuple):
    author: int = HOST
    language: Language = ENGLISH


class Left(NamedTuple):
    pass


class Acknowledged(NamedTuple):
    frames: int


PageEvent = Joined | Left | Acknowledged | BoardCommand


@dataclass
class Turn:
    """The outcome of one turn."""

    replies: list[tuple[str, Reply]] = field(default_factory=list)
    frames: list[tuple[str, bytes]] = field(default_factory=list)
    wake_at: float | None = None
    """When to take the next turn, even if no event comes."""
    wants_acks: bool = False
    """Whether a page is stalled, so that an acknowledgement should start a turn."""
    was_commanded: bool = False
    """Whether a command changed something that is saved."""
    has_advanced: bool = False
    position: tuple[Checkpoint, int] | None = None
    """The game's last edit, and the generations since."""


class GameRunner:
    """Every change to the board goes through this class, which alone counts them."""

    def __init__(self, live: LiveBoard, find_table: FindTable = no_tables) -> None:
        self.live, self._find_table = live, find_table
        self._revision = 1
        self._description: tuple[Status, About] | None = None
        self._viewers: dict[str, Viewer] = {}
        self._framed_at = 0.0
        self._slices_since_frame = 0
        self._last_active_revision = 0
        self._tidy_at: float | None = None

    @property
    def revision(self) -> int:
        return self._revision

    def update(self, change: Callable[[LiveBoard], Result]) -> Result:
        """Make a change that comes from the server itself, and not from a page."""
        result = change(self.live)
        self._count_change()
        return result

    def is_light(self, events: Sequence[tuple[str, PageEvent]]) -> bool:
        """Whether a turn with these is at most a few light commands and one generation, on a small board."""
        size, pace = self._game.board.size, self._game.pace
        is_small = max(size) <= LIGHT_SIDE if size else self._is_small_plane()
        if not is_small or self._game.seek or (pace and pace.stride > 1):
            return False
        if not self._game.board.rule.counts or self._game.board.edges not in PLAIN_EDGES:
            return False  # Its kernel may still have to be compiled.
        return len(events) <= LIGHT_EVENTS and all(
            event.is_light for _, event in events if isinstance(event, BoardCommand)
        )

    def _is_small_plane(self) -> bool:
        """Whether it is a guest's few cells, not long played, in a small view. A guest's pool is small too."""
        board, edit = self._game.board, self._game.last_edit
        views = (viewer.request.view for viewer in self._viewers.values())
        return (
            board.engine.quota.guest is not None
            and edit.population <= LIGHT_CELLS
            and board.generation - edit.generation <= LIGHT_GENERATIONS
            and all(not view or view.columns * view.rows <= LIGHT_PIXELS for view in views)
        )

    def turn(self, events: Iterable[tuple[str, PageEvent]], now: float) -> Turn:
        """Take the events in order, do one slice of work, and make the frames that are due."""
        turn, was_asked = Turn(), False
        for page, event in events:
            was_asked |= not isinstance(event, Acknowledged)
            if reply := self._take(page, event, now, turn):
                turn.replies.append((page, reply))
        if self._should_run():
            turn.has_advanced = run_slice(self._game, now)
            self._slices_since_frame += 1
            if turn.has_advanced:
                self._count_change()
        if was_asked or self._is_time_for_frames(now):
            turn.frames = self._frames(now)
        game_at = self._game.wake_at if self._should_run() else None
        self._tidy_if_idle(now, is_running=game_at is not None)
        turn.wake_at = self._next_turn_at(self._tidy_at if game_at is None else game_at, now)
        turn.wants_acks = any(viewer.stalled for viewer in self._viewers.values())
        turn.position = (edit := self._game.last_edit), self._game.board.generation - edit.generation
        return turn

    @property
    def _game(self) -> Game:
        return self.live.game

    def _count_change(self) -> None:
        self._revision += 1
        self._description = None

    def _take(self, page: str, event: PageEvent, now: float, turn: Turn) -> Reply | None:
        command_id = event.id if isinstance(event, BoardCommand) else None
        # An ack can overtake its page's joining, and the server's own commands have no page.
        viewer = self._viewers.get(page) or Viewer()
        try:
            if isinstance(event, Joined):
                self._viewers[page] = Viewer(event.author, event.language)
            elif isinstance(event, Left):
                self._viewers.pop(page, None)
            elif isinstance(event, Acknowledged):
                viewer.acknowledge(event.frames)
            elif self.live.hides_future and not event.keeps_future_hidden:
                raise RefusedError(HIDDEN)
            else:
                event.apply(Context(self.live, viewer, now, self._find_table))
                turn.was_commanded |= event.needs_saving
                if event.changes_board:
                    self._count_change()
        except RefusedError as error:
            return Reply(command_id, error=error.message, would_lose=isinstance(error, WouldLoseError))
        return None if command_id is None else Reply(command_id, self._revision)

    def _should_run(self) -> bool:
        """Play waits while no page can be shown it. A seek goes on for a hidden page, which expects it to end."""
        is_seeking = self._game.seek is not None
        return any(is_seeking or viewer.watching for viewer in self._viewers.values())

    def _is_time_for_frames(self, now: float) -> bool:
        pace, waited = self._game.pace, now - self._framed_at
        if self._game.seek:
            return waited >= SEEK_FRAME_INTERVAL
        if pace and pace.remaining:  # The engine is behind, and a large frame can cost more than a slice.
            return waited >= LAGGING_FRAME_INTERVAL and self._slices_since_frame >= SLICES_BETWEEN_FRAMES
        return True

    def _frames(self, now: float) -> list[tuple[str, bytes]]:
        if not (watching := {page: viewer for page, viewer in self._viewers.items() if viewer.watching}):
            return []
        self._description = self._description or describe(self.live, self._revision)
        if frames := list(frames_due(watching, self.live, *self._description, now)):
            self._framed_at, self._slices_since_frame = now, 0
        return frames

    def _tidy_if_idle(self, now: float, is_running: bool) -> None:
        """An engine that has not changed for a while gives back the memory that only served its speed."""
        if is_running or self._last_active_revision != self._revision:
            self._last_active_revision, self._tidy_at = self._revision, now + IDLE_SECONDS
        elif self._tidy_at is not None and now >= self._tidy_at:
            self._game.board.engine.tidy()
            self._tidy_at = None

    def _next_turn_at(self, work_at: float | None, now: float) -> float | None:
        """At `work_at`, or sooner if a guest who was skipped may have a frame by then."""
        if skipped := [viewer.due_at for viewer in self._viewers.values() if viewer.due_at and viewer.watching]:
            due_at = max(min(skipped), now + CATCH_UP_INTERVAL)
            return due_at if work_at is None else min(due_at, work_at)
        return work_at
