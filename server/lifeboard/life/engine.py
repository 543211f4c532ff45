"""What every engine offers: a few bulk calls, made by one thread at a time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol, Self

from lifeboard.life.edges import Edges
from lifeboard.life.geometry import Cells, Pixels, Rect, Size, States, View
from lifeboard.life.memory import Claim
from lifeboard.life.quota import Quota
from lifeboard.life.rules.rule import Rule


class Frozen(NamedTuple):
    """An engine's cells in a compact form, from which `thaw` makes an engine again."""

    size: int
    """An upper bound on the bytes that the cells take."""
    thaw: Callable[[], "Engine"]
    claim: Claim | None = None
    """Keeps the cells' memory charged to their quota."""


class Engine(Protocol):
    quota: Quota
    """The memory limits, which snapshots and engines that are made from this one share."""

    @property
    def edges(self) -> Edges: ...

    @property
    def size(self) -> Size | None: ...

    @property
    def anchor(self) -> tuple[int, int]:
        """The origin of the squares of cells that each become one pixel in a zoomed-out view."""

    @property
    def population(self) -> int: ...

    @property
    def bounds(self) -> Rect | None:
        """The smallest rectangle around the live cells."""

    def advance(self, rule: Rule, generations: int) -> int:
        """Work towards `generations` for one slice of a few milliseconds. Returns how many passed.

        That can be none: the work is kept, and calling again carries it on. An engine does not know its generation, so
        the next call must be given `rule.after` those that passed.
        """

    def paint(self, cells: Cells, states: States | int) -> None:
        """Give each cell its state, or give them all one. If it raises PatternError, no cell has changed."""

    def paste(self, pixels: Pixels, x: int, y: int) -> None:
        """Set the cells that are not 0 in an image of states, whose corner is at (x, y)."""

    def render(self, view: View) -> Pixels:
        """The shade of each pixel. The view's corner must be a whole number of its pixels from the anchor."""

    def states_in(self, view: View) -> Pixels:
        """Like `render`, but with states. A pixel that covers many cells has the state of one of the live ones."""

    def cells(self) -> Cells:
        """The live cells, in reading order."""

    def states(self) -> States:
        """The state of each of `cells()`."""

    def snapshot(self) -> Self:
        """A copy that can be changed on its own. It may share memory with this engine, so use both on one thread."""

    def detached(self, quota: Quota) -> Self:
        """A copy that shares nothing with this engine, so that another thread may use it."""

    def freeze(self) -> Frozen: ...

    def tidy(self, unless_shared_with: "Engine | None" = None) -> None:
        """Free the caches, unless the other engine uses them too."""


class BoundedEngine(Engine, Protocol):
    """An engine that has a size."""

    def fingerprint(self) -> int:
        """A hash of all its cells."""


def by_life(cells: Cells, states: States | int) -> Iterator[tuple[Cells, bool]]:
    """For an engine of two states: the cells that are to be dead, and those that are to be alive."""
    if isinstance(states, int):
        yield cells, bool(states)
    else:
        yield from ((cells[states.astype(bool) == alive], alive) for alive in (False, True))
