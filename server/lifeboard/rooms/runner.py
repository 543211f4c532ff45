"""One game and the pages that watch it. It is handed what they said and the time, and says what to send."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from lifeboard.errors import PatternError, WouldCutError
from lifeboard.rooms.activities import activity as activities
from lifeboard.rooms.commands.base import Command, Paint, Watch
from lifeboard.rooms.frames.scheduler import Viewer, frames_due
from lifeboard.rooms.game import playback as playing
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.strokes import HOST
from lifeboard.rooms.game.timeline import Checkpoint

RACING_FRAME_INTERVAL = 1 / 60
SEEK_FRAME_INTERVAL = 1 / 10
CATCH_UP_INTERVAL = 1 / 200
SLICES_BETWEEN_FRAMES = 3
IDLE_SECONDS = 30
LIGHT_SIDE, LIGHT_EVENTS, LIGHT_CELLS = 256, 8, 256


class Joined(NamedTuple):
    author: int = HOST
    """A guest's number, on the shared board."""


class Left(NamedTuple):
    pass


class Acknowledged(NamedTuple):
    frames: int


Event = Joined | Left | Acknowledged | Command


@dataclass
class Turn:
    replies: list[tuple[str, dict[str, object]]] = field(default_factory=list)
    frames: list[tuple[str, bytes]] = field(default_factory=list)
    wake_at: float | None = None
    """When to call `turn` again, even if nothing is said. None for never."""
    was_commanded: bool = False
    has_advanced: bool = False
    is_all_tour: bool = False
    """Whether the game that is saved was out of view throughout."""
    position: tuple[Checkpoint, int] | None = None
    """The last edit, and the generations since."""
    wants_acks: bool = False
    """Whether an acknowledgement is reason enough."""


class GameRunner:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._viewers: dict[str, Viewer] = {}
        self._framed_at = 0.0
        self._slices_since_frame = 0
        self._revision = 0
        self._tidy_at: float | None = None

    @property
    def game(self) -> Game:
        """The one in view."""
        return self._game.detour or self._game

    def is_light(self, events: Sequence[tuple[str, Event]]) -> bool:
        """Whether a turn with these is at most a few short strokes and one generation, on a small board with edges."""
        size, pace = self.game.board.size, self.game.pace
        if not size or max(size) > LIGHT_SIDE or self.game.seek or (pace and pace.stride > 1):
            return False
        return len(events) <= LIGHT_EVENTS and all(
            isinstance(event, Joined | Left | Watch) or (isinstance(event, Paint) and len(event.cells) <= LIGHT_CELLS)
            for _, event in events
        )

    def turn(self, events: Iterable[tuple[str, Event]], now: float) -> Turn:
        """Take the events in order, do one slice of work, and make the frames that are due."""
        turn, asked = Turn(is_all_tour=bool(self._game.detour)), False
        for page, event in events:
            asked |= not isinstance(event, Acknowledged)
            revision = self.game.revision
            if reply := self._take(page, event, now):
                turn.replies.append((page, reply))
            turn.is_all_tour &= bool(self._game.detour)
            turn.was_commanded |= revision != self.game.revision
        if self._is_wanted():
            revision = self.game.revision
            playing.work(self.game, now)
            turn.has_advanced = revision != self.game.revision
            self._slices_since_frame += 1
        if asked or self._is_time_for_frames(now):
            turn.frames = list(frames_due(self._viewers, self.game, now))
        if turn.frames:
            self._framed_at, self._slices_since_frame = now, 0
        self._tidy_if_idle(now)
        game_wakes_at = self.game.wake_at if self._is_wanted() else None
        turn.wake_at = self._tidy_at if game_wakes_at is None else game_wakes_at
        if kept_waiting := [viewer.due_at for viewer in self._viewers.values() if viewer.due_at and viewer.watching]:
            due_at = max(min(kept_waiting), now + CATCH_UP_INTERVAL)
            turn.wake_at = due_at if turn.wake_at is None else min(due_at, turn.wake_at)
        turn.wants_acks = any(viewer.stalled for viewer in self._viewers.values())
        turn.position = (edit := self.game.last_edit), self.game.board.generation - edit.generation
        return turn

    def _take(self, page: str, event: Event, now: float) -> dict[str, object] | None:
        asked_id = getattr(event, "id", None)
        # Acks skip the queue, so one may come before its page has joined; and the server's own commands have no page.
        viewer = self._viewers.get(page) or Viewer()
        try:
            if isinstance(event, Joined):
                self._viewers[page] = Viewer(event.author)
            elif isinstance(event, Left):
                self._viewers.pop(page, None)
            elif isinstance(event, Acknowledged):
                viewer.acknowledge(event.frames)
            elif isinstance(event, Watch):
                self._viewers[page].watch = replace(event, id=None)
            else:
                activities.apply(self.game, event, now, viewer.author)
        except PatternError as error:
            return {"id": asked_id, "error": str(error), "would_cut": isinstance(error, WouldCutError)}
        return None if asked_id is None else {"id": asked_id, "revision": self.game.revision}

    def _is_wanted(self) -> bool:
        """Play waits while no page can be shown it. A seek goes on for a hidden page, which expects its end."""
        return any(self.game.seek or viewer.watching for viewer in self._viewers.values())

    def _is_time_for_frames(self, now: float) -> bool:
        pace, waited = self.game.pace, now - self._framed_at
        if self.game.seek:
            return waited >= SEEK_FRAME_INTERVAL
        if pace and pace.owed:  # The engine is behind, and a large frame can cost more than a slice.
            return waited >= RACING_FRAME_INTERVAL and self._slices_since_frame >= SLICES_BETWEEN_FRAMES
        return True

    def _tidy_if_idle(self, now: float) -> None:
        if self._revision != self.game.revision or (self.game.wake_at is not None and self._is_wanted()):
            self._revision, self._tidy_at = self.game.revision, now + IDLE_SECONDS
        elif self._tidy_at is not None and now >= self._tidy_at:
            self.game.board.engine.tidy()
            self._tidy_at = None
