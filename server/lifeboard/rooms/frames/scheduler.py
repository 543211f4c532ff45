"""The pages that watch a game: what each is looking at, what it has been sent, and whether it may be sent more.

A page may have WINDOW frames that it has not acknowledged. Past that it is sent nothing, so a stalled
page queues nothing; and since frames are whole, it needs only the newest when it comes back.

The host's pages get every frame. Guests get equal parts of what one process and one Wi-Fi network can carry, so a
large class skips frames, and a guest who asks for costly ones skips more. The parts shrink as play falls behind its
pace, so that on a slow computer too it is the guests' frames that give way.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lifeboard.errors import PatternError
from lifeboard.life.engine import Engine
from lifeboard.life.geometry import View
from lifeboard.life.limits import SHARE
from lifeboard.rooms.commands.base import Area, Watch
from lifeboard.rooms.frames import encoding as frames
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.strokes import HOST
from lifeboard.rooms.token_bucket import TokenBucket

WINDOW = 8
EVERYTHING = Watch(Area("0", "0", 1, 1), follow=True)

# For all of a game's guests together. Effort is counted in the pixels of a close view.
FRAMES_A_SECOND, BYTES_A_SECOND, EFFORT_A_SECOND = 6200, 7_500_000, 200_000_000
EFFORT_A_TURN = 4_000_000
EFFORT_A_FRAME, EFFORT_A_FAR_PIXEL = 50_000, 6
BURST_SECONDS = 0.05
LAG_TO_HALVE_SECONDS = 0.1
GUEST_PIXELS = 2_500_000


@dataclass
class Viewer:
    author: int = HOST
    watch: Watch = EVERYTHING
    sent: int = 0
    acknowledged: int = 0
    shown: tuple[int, View, bool] | None = None
    """The revision and view of its last frame, and whether that was explained."""
    about: dict[str, object] = field(default_factory=dict)
    ration: TokenBucket = field(default_factory=lambda: TokenBucket(1, BURST_SECONDS))
    due_at: float | None = None
    """When it may have the frame that it is being kept waiting for."""

    @property
    def stalled(self) -> bool:
        return self.sent - self.acknowledged >= WINDOW

    @property
    def watching(self) -> bool:
        return self.watch.view is not None and not self.stalled

    def acknowledge(self, count: int) -> None:
        if count > self.sent:
            raise PatternError(f"Bad ack: only {self.sent} frames have been sent.")
        self.acknowledged = max(self.acknowledged, count)


def frames_due(viewers: dict[str, Viewer], game: Game, now: float) -> Iterator[tuple[str, bytes]]:
    """A frame for each page that is behind and can take one. Pages with the same view get the same bytes."""
    engine, about = game.board.engine, frames.about_of(game)
    watching = {page: viewer for page, viewer in viewers.items() if viewer.watching}
    wishes = {(viewer.watch, viewer.author != HOST) for viewer in watching.values()}
    views = {(watch, is_guest): _view(watch, engine, is_guest) for watch, is_guest in wishes}
    guests = sum(viewer.author != HOST for viewer in watching.values())
    guests_views = len({view for (_, is_guest), view in views.items() if is_guest})
    status: dict[str, object] = {}
    made: dict[tuple[View, bool, bool], bytes] = {}
    effort, thrift = 0, 1 + (max(0, now - game.pace.wake_at) / LAG_TO_HALVE_SECONDS if game.pace else 0)
    # The host first, and then those who have waited longest.
    for page, viewer in sorted(watching.items(), key=lambda pair: (pair[1].author != HOST, pair[1].due_at or now)):
        is_guest = viewer.author != HOST
        view, has_news = views[viewer.watch, is_guest], viewer.about != about
        explained = viewer.watch.explain and frames.may_explain(game, view)
        if viewer.shown == (shown := (game.revision, view, explained)):
            viewer.due_at = None
            continue
        is_new = (kind := (view, has_news, explained)) not in made
        if is_guest and ((wait := viewer.ration.wait(now)) or (is_new and effort > EFFORT_A_TURN)):
            viewer.due_at = viewer.due_at or now + wait
            continue
        if is_new:
            status = status or frames.status_of(game)
            header = status | {"about": about} if has_news else status
            made[kind] = frames.rendered(header, view, game.board, explained)
            effort += is_guest * _effort(view, explained)
        frame = made[kind]
        if is_guest:
            seconds = guests * max(thrift / FRAMES_A_SECOND, len(frame) / BYTES_A_SECOND)
            viewer.ration.spend(max(seconds, guests_views * _effort(view, explained) / EFFORT_A_SECOND), now)
        viewer.sent, viewer.shown, viewer.about, viewer.due_at = viewer.sent + 1, shown, about, None
        yield page, frame


def _view(watch: Watch, engine: Engine, is_guest: bool) -> View:
    view, coarser = frames.view_for(watch, engine), 0
    while (is_guest or SHARE.get()) and view.columns * view.rows > GUEST_PIXELS:
        view = frames.view_for(watch, engine, coarser := coarser + 1)
    return view


def _effort(view: View, explained: bool) -> int:
    return EFFORT_A_FRAME + view.columns * view.rows * (EFFORT_A_FAR_PIXEL if view.log2_scale or explained else 1)
