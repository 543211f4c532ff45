"""Commands that say what a page is looking at."""

from typing import Annotated

from msgspec import Meta

from lifeboard.life.geometry import Rect, View
from lifeboard.rooms.commands.base import AnyRoom, BoardCommand, Command, Context, Page, command
from lifeboard.rooms.frames.views import ViewRequest
from lifeboard.rooms.protocol.fields import Area, Coordinate, Id, Selection
from lifeboard.rooms.protocol.messages import HostView

MAX_LOG2_SCALE = 62
MAX_SCREEN_CELLS = 256

Side = Annotated[int, Meta(ge=1, le=MAX_SCREEN_CELLS)]
Cells = Annotated[int, Meta(ge=0, le=MAX_SCREEN_CELLS)]


@command(None)
class Watch(BoardCommand):
    """Say which cells this page's frames should have. `ViewRequest` describes the fields."""

    view: Area | None
    """Its width and height are in pixels, each a square of 2**log2_scale cells a side."""
    log2_scale: Annotated[int, Meta(ge=0, le=MAX_LOG2_SCALE)] = 0
    follow: bool = False
    explain: bool = False

    keeps_future_hidden = True

    @property
    def is_light(self) -> bool:
        return True

    @property
    def changes_board(self) -> bool:
        return False

    def apply(self, context: Context) -> None:
        view = View(*self.view.rect, self.log2_scale) if self.view else None
        context.viewer.request, context.viewer.coarser = ViewRequest(view, self.follow, self.explain), 0


@command("edit")
class FitScreen(BoardCommand):
    """Make a new room's board the size of this page's screen. Once anyone has changed the board, it does nothing."""

    size: tuple[Side, Side]
    free: tuple[Cells, Cells, Cells, Cells]
    """The x, y, width and height of the part of that board that no control covers."""

    keeps_future_hidden = True

    @property
    def needs_saving(self) -> bool:
        return False

    def apply(self, context: Context) -> None:
        context.live.fit_screen(self.size, Rect(*self.free), context.viewer.language)


@command("host")
class Lead(Command):
    """Tell the other pages where this host is looking and pointing."""

    placement: Id
    view: Selection | None
    """None while the host's view follows the pattern."""
    pointer: tuple[Coordinate, Coordinate] | None = None
    recall: bool = False
    """Whether guests who have panned away come back."""
    claims: bool = True
    """False from a page that no one has touched, which must not take the lead from another host's."""

    def run(self, room: AnyRoom, page: Page, now: float) -> None:
        room.share_view(page, HostView(self.placement, self.view, self.pointer, calls=int(self.recall)), self.claims)
        self.confirm(page)
