"""Which of the pages that watch a board are sent a frame now.

The frames that a page has not acknowledged may weigh WINDOW in all. Past that it is sent nothing, so a stalled
page queues little; and since frames are whole, it needs only the newest when it comes back.

The host's pages get every frame. Guests get equal parts of what one process and one Wi-Fi network can carry, so a
large class skips frames, and a guest who asks for costly ones skips more. The parts shrink as play falls behind its
pace, so that on a slow computer too it is the guests' frames that give way. During play, a guest whose frames are
too long to come smoothly is sent a coarser view.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec import UNSET

from lifeboard.errors import RefusedError
from lifeboard.languages import ENGLISH, Language
from lifeboard.life.geometry import View
from lifeboard.message import in_english
from lifeboard.rooms.frames.encoding import encode_frame
from lifeboard.rooms.frames.views import ViewRequest, view_for
from lifeboard.rooms.game.strokes import HOST
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.messages import About, Status
from lifeboard.rooms.token_bucket import TokenBucket

# Small frames weigh less, since an acknowledgement costs more than several of them. net/connection.js has these too.
WINDOW, HEAVIEST_FRAME, BYTES_A_WEIGHT = 32, 4, 2048
MOST_EXPLAINED_CELLS = 400_000

# These limits are for all of a board's guests together. Effort is the work of rendering, counted in pixels.
FRAMES_A_SECOND, BYTES_A_SECOND, EFFORT_A_SECOND = 6200, 7_500_000, 200_000_000
# A hall of hundreds has more than one access point, so each guest has at least this much a second.
LEAST_FRAMES_EACH, LEAST_BYTES_EACH = 31, 40_000
SMOOTH_FRAMES_A_SECOND, FEWEST_PIXELS_TO_COARSEN = 20, 100_000
FINER_COSTS_AT_MOST = 5
EFFORT_A_TURN = 4_000_000
EFFORT_A_FRAME, EFFORT_A_FAR_PIXEL = 50_000, 6
BURST_SECONDS = 0.05
LAG_TO_HALVE_SECONDS = 0.1


@dataclass
class Viewer:
    """One page: what it is looking at, and what it has been sent."""

    author: int = HOST
    language: Language = ENGLISH
    request: ViewRequest = field(default_factory=ViewRequest)
    sent: int = 0
    unacknowledged: deque[int] = field(default_factory=deque)
    """The weight of each frame that it has not acknowledged."""
    weight: int = 0
    last_frame: tuple[int, View, bool] | None = None
    """The revision and view of its last frame, and whether that was explained."""
    coarser: int = 0
    """How many times the detail of its view is halved during play."""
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
        return self.weight >= WINDOW

    @property
    def watching(self) -> bool:
        return self.request.view is not None and not self.stalled

    def adjust_detail(self, view: View, share: float) -> None:
        """`share` is the size of its last frame, as a share of the most that would play smoothly."""
        if share > 1 and view.columns * view.rows > FEWEST_PIXELS_TO_COARSEN and not self.request.explain:
            self.coarser += 1
        elif self.coarser and share * FINER_COSTS_AT_MOST < 1:
            self.coarser -= 1

    def note_sent(self, frame: bytes) -> None:
        self.unacknowledged.append(weight := min(HEAVIEST_FRAME, 1 + len(frame) // BYTES_A_WEIGHT))
        self.sent, self.weight = self.sent + 1, self.weight + weight

    def acknowledge(self, count: int) -> None:
        if count > self.sent:
            raise RefusedError(in_english(f"Bad ack: only {self.sent} frames have been sent."))
        while len(self.unacknowledged) > self.sent - count:
            self.weight -= self.unacknowledged.popleft()


def frames_due(
    watching: dict[str, Viewer], live: LiveBoard, status: Status, about: About, now: float
) -> Iterator[tuple[str, bytes]]:
    """A frame for each page that is behind and can take one. Pages of one view and language get the same bytes."""
    board, pace = live.game.board, live.game.pace
    groups: dict[tuple[ViewRequest, bool, int], list[tuple[str, Viewer]]] = defaultdict(list)
    for page, viewer in watching.items():
        groups[viewer.request, viewer.is_guest, viewer.coarser if pace else 0].append((page, viewer))
    views = {key: view_for(key[0], board.engine, *key[1:]) for key in groups}
    guest_count = sum(len(group) for (_, is_guest, _), group in groups.items() if is_guest)
    guest_view_count = len({view for (_, is_guest, _), view in views.items() if is_guest})
    bytes_a_second = max(BYTES_A_SECOND / max(guest_count, 1), LEAST_BYTES_EACH)
    smooth_bytes = bytes_a_second / min(SMOOTH_FRAMES_A_SECOND, status.speed or SMOOTH_FRAMES_A_SECOND)
    slowdown = 1 + (max(0, now - pace.wake_at) / LAG_TO_HALVE_SECONDS if pace else 0)
    least_seconds = slowdown * min(guest_count / FRAMES_A_SECOND, 1 / LEAST_FRAMES_EACH)
    made: dict[tuple[View, bool, bool, Language], bytes] = {}
    effort = 0
    # The host is served first, and then the views whose guests have waited longest.
    for key in sorted(groups, key=lambda key: (key[1], min(viewer.due_at or now for _, viewer in groups[key]))):
        view, (request, is_guest, _) = views[key], key
        explain = request.explain and _can_explain(view) and not live.hides_future
        wanted, view_effort = (status.revision, view, explain), _effort(view, explain)
        view_seconds = max(least_seconds, guest_view_count * view_effort / EFFORT_A_SECOND)
        for page, viewer in groups[key]:
            if viewer.last_frame == wanted:
                viewer.due_at = None
                continue
            if is_guest and (wait := viewer.allowance.wait(now)):
                viewer.due_at = viewer.due_at or now + wait
                continue
            needs_about = viewer.last_about != about
            if (frame := made.get(kind := (view, needs_about, explain, viewer.language))) is None:
                if is_guest and effort > EFFORT_A_TURN:
                    viewer.due_at = viewer.due_at or now
                    continue
                frame = made[kind] = encode_frame(
                    board, view, status, about if needs_about else UNSET, explain, viewer.language
                )
                effort += is_guest * view_effort
            if is_guest:
                viewer.allowance.spend(max(view_seconds, len(frame) / bytes_a_second), now)
                if pace and not needs_about:
                    viewer.adjust_detail(view, len(frame) / smooth_bytes)
            viewer.note_sent(frame)
            viewer.last_frame, viewer.last_about, viewer.due_at = wanted, about, None
            yield page, frame


def _can_explain(view: View) -> bool:
    return not view.log2_scale and view.columns * view.rows <= MOST_EXPLAINED_CELLS


def _effort(view: View, explain: bool) -> int:
    return EFFORT_A_FRAME + view.columns * view.rows * (EFFORT_A_FAR_PIXEL if view.log2_scale or explain else 1)
