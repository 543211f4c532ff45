"""What every engine offers: a few bulk calls, made by one thread at a time."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, Self

from lifeboard.life.geometry import Cells, Edges, Pixels, Rect, Size, View
from lifeboard.life.memory import Claim
from lifeboard.life.quota import Quota
from lifeboard.life.rule import Rule


class Frozen(NamedTuple):
    """An engine's cells at rest, in as little memory as they quickly go into."""

    size: int
    """In bytes, at most."""
    thaw: Callable[[], "Engine"]
    claim: Claim | None = None
    """Keeps the cells' memory charged to their quota."""


class Engine(Protocol):
    quota: Quota
    """Its snapshots, and the engines that are made from it, share this."""

    @property
    def edges(self) -> Edges: ...

    @property
    def size(self) -> Size | None: ...

    @property
    def anchor(self) -> tuple[int, int]:
        """The cell from which this engine counts off squares of cells, to draw each as one pixel."""

    @property
    def population(self) -> int: ...

    @property
    def bounds(self) -> Rect | None:
        """The smallest rectangle around the live cells."""

    def advance(self, rule: Rule, generations: int) -> int:
        """Work towards `generations` for one slice of a few milliseconds. Returns how many passed.

        That can be none: the work is kept, and calling again carries it on.
        """

    def paint(self, cells: Cells, alive: bool) -> None:
        """Set cells alive or dead: all of them or, with a PatternError, none."""

    def paste(self, pixels: Pixels, x: int, y: int) -> None:
        """Bring to life the nonzero pixels of an image whose corner is at (x, y)."""

    def render(self, view: View) -> Pixels:
        """The view's corner must be a whole number of its pixels from the anchor."""

    def cells(self) -> Cells:
        """The live cells, in reading order."""

    def snapshot(self) -> Self:
        """An engine with the same cells and a future of its own."""

    def detached(self, quota: Quota) -> Self:
        """A copy that shares nothing with this engine, so that another thread may use it."""

    def freeze(self) -> Frozen: ...

    def tidy(self, unless_shared_with: "Engine | None" = None) -> None:
        """Give back the memory that only served speed."""
