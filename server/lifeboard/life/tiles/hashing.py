"""Handing a long run under a rule table to HashLife, which is far faster on regular patterns, and slower on others.

Nothing tells the two kinds apart but trying. So the tiles run first, which shows what a generation costs them. Hashing
may then lose a share of what the whole run would cost the tiles, and every step that it finishes earns back what the
tiles would have spent on it. The choice changes only how long a run takes.

The tiles always hold the board. The tree runs ahead of them, and is copied back now and then.
"""

from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING, Protocol

from lifeboard.errors import PatternError
from lifeboard.life.kernels.jit import compile_kernels
from lifeboard.life.quadtree import Squares
from lifeboard.life.quota import Quota
from lifeboard.life.rules.tree import Tree
from lifeboard.life.tiles import scan, step
from lifeboard.life.tiles.layout import BYTES_A_TILE

if TYPE_CHECKING:
    from lifeboard.life.plane.state_leaps import StateLeaps

SHARE_AT_RISK = 0.3
FIRST_GENERATIONS, LEAST_GENERATIONS = 32, 256
LEAST_SECONDS, SECONDS_A_TILE = 0.005, 2e-5
"""What it costs to try at all, and to copy a tile there and back. A shorter run is left to the tiles."""
SECONDS_BETWEEN_COPIES = 0.5


class Holder(Protocol):
    quota: Quota

    @property
    def tile_count(self) -> int: ...

    def squares(self) -> Squares: ...

    def replant(self, squares: Squares) -> None: ...


class Hashing:
    def __init__(self) -> None:
        self.leaps: StateLeaps | None = None
        """Whoever changes the tiles' cells must drop this."""
        self._ahead = 0
        """The generations by which the tree is ahead of the tiles."""
        # The rest are in seconds.
        self._a_generation = self._in_tiles = self._since_copy = 0.0
        self._lost = 0.0
        """What hashing has cost, less what it has saved."""

    def advance(self, tiles: Holder, rule: Tree, generations: int, step_tiles: Callable[[int], int]) -> int:
        """One slice of work, as in `Engine.advance`."""
        if not self.leaps or self._ahead > generations:
            self.leaps, self._ahead = None, 0
        if self._ahead == generations or (self._ahead and self._since_copy > SECONDS_BETWEEN_COPIES):
            return self._copy_back(tiles, generations)
        if self._is_worth_it(generations, tiles.tile_count):
            self._leap(tiles, rule, generations - self._ahead)
            return 0
        if self._ahead:
            return self._copy_back(tiles, generations)
        self.leaps = None
        if not self._in_tiles:
            for module in scan, step:
                compile_kernels(module)  # Compiling must not be timed.
            self._in_tiles = 1e-9
            return step_tiles(1)  # Nor is the first generation, which looks at every cell.
        start = perf_counter()
        passed = step_tiles(generations if self._a_generation else min(generations, FIRST_GENERATIONS))
        self._in_tiles += (seconds := perf_counter() - start)
        self._a_generation = seconds / min(passed, 2**64) if passed else self._a_generation
        return passed

    def _is_worth_it(self, generations: int, tile_count: int) -> bool:
        """A new try needs as much again to risk as has been lost so far."""
        ahead = self._a_generation * min(generations, 2**64)
        if not self.leaps and (generations < LEAST_GENERATIONS or ahead < LEAST_SECONDS + SECONDS_A_TILE * tile_count):
            return False
        return self._lost * (1 if self.leaps else 2) < SHARE_AT_RISK * (self._in_tiles + ahead)

    def _leap(self, tiles: Holder, rule: Tree, generations: int) -> None:
        from lifeboard.life.plane.state_leaps import StateLeaps, compile_all

        compile_all()
        start = perf_counter()
        try:
            self.leaps = self.leaps or StateLeaps(tiles.squares(), rule, tiles.quota)
            passed = self.leaps.advance(generations)
        except PatternError:  # There is no memory for hashing, but there may be enough for the tiles.
            self.leaps, self._lost = None, float("inf")
            return
        self._ahead += passed
        self._since_copy += (seconds := perf_counter() - start)
        self._lost += seconds - min(passed, 2**64) * self._a_generation

    def _copy_back(self, tiles: Holder, generations: int) -> int:
        leaps, passed, quota = self.leaps, self._ahead, tiles.quota
        # What was saved on this stretch is not spent on a later one, where the pattern may be quite different.
        self.leaps, self._ahead, self._since_copy, self._lost = None, 0, 0, max(self._lost, 0)
        if not leaps or not (squares := leaps.squares(quota.max_board_bytes // BYTES_A_TILE)):
            raise quota.budget.refusal(quota.max_board_bytes + 1, quota.guest)
        try:
            tiles.replant(squares)
        except PatternError:  # The tree may be what has taken the memory.
            leaps = None
            tiles.replant(squares)
        self.leaps = leaps if passed < generations else None
        return passed
