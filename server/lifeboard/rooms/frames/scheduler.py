"""Which of the pages that watch a board are sent a frame now.

A page may have WINDOW frames that it has not acknowledged. Past that it is sent nothing, so a stalled
page queues nothing; and since frames are whole, it needs only the newest when it comes back.

The host's pages get every frame. Guests get equal parts of what one process and one Wi-Fi network can carry, so a
large class skips frames, and a guest who asks for costly ones skips more. The parts shrink as play falls behind its
pace, so that on a slow computer too it is the guests' frames that give way.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec import UNSET

from lifeboard.errors import PatternError
from lifeboard.life.geometry import View
from lifeboard.rooms.frames.encoding import encode_frame
from lifeboard.rooms.frames.views import ViewRequest, view_for
from lifeboard.rooms.game.strokes import HOST
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.messages import About, Status
from lifeboard.rooms.token_bucket import TokenBucket

WINDOW = 8
MOST_EXPLAINED_CELLS = 400_000

# These limits are for all of a board's guests together. Effort is the work of rendering, counted in pixels.
FRAMES_A_SECOND, BYTES_A_SECOND, EFFORT_A_SECOND = 6200, 7_500_000, 200_000_000
EFFORT_A_TURN = 4_000_000
EFFORT_A_FRAME, EFFORT_A_FAR_PIXEL = 50_000, 6
BURST_SECONDS = 0.05
LAG_TO_HALVE_SECONDS = 0.1


@dataclass
class Viewer:
    """One page: what it is looking at, and what it has been sent."""

    author: int = HOST
    request: ViewRequest = field(default_factory=ViewRequest)
    sent: int = 0
    acknowledged: int = 0
    last_frame: tuple[int, View, bool] | None = None
    """The revision and view of its last frame, and whether that was explained."""
    last_about: About | None = None
    allowance: TokenBucket = field(default_factory=lambda: TokenBucket(1, BURST_SECONDS))
    """A guest's frames are charged to this, each as the seconds that should pass before the next."""
    due_at: float | None = None
    """When a guest who was skipped may have their next frame."""

    @property
    def is_guest(self) -> bool:
        return self.author != HOST

    @property
    def stalled(self) -> bool:
        return self.sent - self.acknowledged >= WINDOW

    @property
    def watching(self) -> bool:
        return self.request.view is not None and not self.stalled

    def acknowledge(self, count: int) -> None:
        if count > self.sent:
            raise PatternError(f"Bad ack: only {self.sent} frames have been sent.")
        self.acknowledged = max(self.acknowledged, count)


def frames_due(
    watching: dict[str, Viewer], live: LiveBoard, status: Status, about: About, now: float
) -> Iterator[tuple[str, bytes]]:
    """A frame for each page that is behind and can take one. Pages with the same view get the same bytes."""
    board, pace = live.unguarded_game.board, live.unguarded_game.pace
    requests = {(viewer.request, viewer.is_guest) for viewer in watching.values()}
    views = {(request, is_guest): view_for(request, board.engine, is_guest) for request, is_guest in requests}
    guest_count = sum(viewer.is_guest for viewer in watching.values())
    guest_view_count = len({view for (_, is_guest), view in views.items() if is_guest})
    made: dict[tuple[View, bool, bool], bytes] = {}
    effort, slowdown = 0, 1 + (max(0, now - pace.wake_at) / LAG_TO_HALVE_SECONDS if pace else 0)
    # The host is served first, and then the guests who have waited longest.
    for page, viewer in sorted(watching.items(), key=lambda pair: (pair[1].is_guest, pair[1].due_at or now)):
        is_guest = viewer.is_guest
        view, needs_about = views[viewer.request, is_guest], viewer.last_about != about
        explain = viewer.request.explain and _can_explain(view) and not live.hides_future
        if viewer.last_frame == (wanted := (status.revision, view, explain)):
            viewer.due_at = None
            continue
        is_new = (kind := (view, needs_about, explain)) not in made
        if is_guest and ((wait := viewer.allowance.wait(now)) or (is_new and effort > EFFORT_A_TURN)):
            viewer.due_at = viewer.due_at or now + wait
            continue
        if is_new:
            made[kind] = encode_frame(board, view, status, about if needs_about else UNSET, explain)
            effort += is_guest * _effort(view, explain)
        frame = made[kind]
        if is_guest:
            seconds = guest_count * max(slowdown / FRAMES_A_SECOND, len(frame) / BYTES_A_SECOND)
            viewer.allowance.spend(max(seconds, guest_view_count * _effort(view, explain) / EFFORT_A_SECOND), now)
        viewer.sent, viewer.last_frame, viewer.last_about, viewer.due_at = viewer.sent + 1, wanted, about, None
        yield page, frame


def _can_explain(view: View) -> bool:
    return not view.log2_scale and view.columns * view.rows <= MOST_EXPLAINED_CELLS


def _effort(view: View, explain: bool) -> int:
    return EFFORT_A_FRAME + view.columns * view.rows * (EFFORT_A_FAR_PIXEL if view.log2_scale or explain else 1)
