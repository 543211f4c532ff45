"""The plane under a rule of many states. Its cells are in tiles or, under a table, perhaps in HashLife's tree.

Hashing is far faster on regular patterns and slower on others, and nothing tells the two apart but trying. So on a long
run the tiles and a tree race from the same cells, and whichever is further on is the board. The tree runs on credit: it
may owe a share of what the rest of the run would cost the tiles, and a step that takes it ahead repays what they would
have spent. When the credit is used up the tiles run, and show what a generation now costs them. Tiles that are
overtaken are dropped, and are written out again only when the tree owes more than that would cost.

Costs are in the tiles' units of effort. The race decides only how long a run takes, and how much memory it needs.
"""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import Self, TypeVar, cast

from lifeboard.errors import PatternError
from lifeboard.life.edges import Edges
from lifeboard.life.engine import Engine, Frozen
from lifeboard.life.geometry import Cells, Pixels, Rect, States, View
from lifeboard.life.plane.state_plane import NoRoomToHashError, StatePlane
from lifeboard.life.quadtree import ANCHOR, Squares
from lifeboard.life.quota import Quota
from lifeboard.life.rules.rule import Rule
from lifeboard.life.rules.tree import Tree
from lifeboard.life.state_quadtree import StateQuadtree
from lifeboard.life.tiles.engine import Tiles
from lifeboard.life.tiles.layout import BYTES_A_TILE

SHARE_AT_RISK = 0.4
LEAST_GENERATIONS, LEAST_CREDIT = 256, 100_000
"""With less than these, a tree is not worth running."""
SLICE_EFFORT = 30_000
"""The most results that the tree works out in a slice."""
RESULT_COST, CELL_COST = 45, 15
"""What it costs the tree to work out a result, and to have a live cell written out as tiles."""
GENERATION_COST, COST_A_TILE = 12, 0.05
"""A low guess at what a generation costs tiles that have not run: so much, and so much more for each tile."""
MEMORY_GENERATIONS = 32
"""The weight of the cost so far against that of a new slice, so that a few busy generations do not mislead."""
FEW_TILES = 4096
"""Under a table, a pattern that comes as a tree stays one if it has more tiles than this."""

Result = TypeVar("Result")


class HybridPlane:
    edges: Edges = "infinite"
    size = None
    anchor = ANCHOR

    def __init__(self, board: Tiles | StatePlane) -> None:
        self.quota, self._board = board.quota, board
        self._tree, self._lag = board if isinstance(board, StatePlane) else None, 0
        """The tree, and how many generations it is behind the board."""
        self._rule: Rule | None = None
        self._is_table, self._generation_cost, self._debt = False, 0.0, 0.0

    @classmethod
    def of(cls, cells: Squares | StateQuadtree, rule: Rule, quota: Quota) -> Self:
        if isinstance(cells, StateQuadtree) and isinstance(rule.transitions(), Tree):
            if not (squares := cells.squares(min(FEW_TILES, _most_tiles(quota) // 2))):
                with suppress(PatternError):  # A pattern that never repeats takes less memory as tiles.
                    return cls(StatePlane.of(cells, quota))
            cells = squares or cells
        return cls(_tiles_of(cells, quota))

    @property
    def population(self) -> int:
        return self._board.population

    @property
    def bounds(self) -> Rect | None:
        return self._board.bounds

    def advance(self, rule: Rule, generations: int) -> int:
        if rule != self._rule:
            self._start_afresh()
            self._rule, self._is_table = rule, isinstance(rule.transitions(), Tree)
        if not self._is_table:
            self._leave_tree()
            return cast(Tiles, self._board).advance(rule, generations)
        credit = SHARE_AT_RISK * self._cost_in_tiles(generations) - self._debt
        if self._board is self._tree and -credit > LEAST_CREDIT and -credit > CELL_COST * self.population:
            self._try_tiles()
        if self._board is self._tree:
            return self._hash(rule, generations, inf)
        if generations >= LEAST_GENERATIONS and credit > LEAST_CREDIT:
            return self._hash(rule, generations, credit)
        return self._step(rule, generations)

    def paint(self, cells: Cells, states: States | int) -> None:
        self._start_afresh()
        self._board.paint(cells, states)

    def paste(self, pixels: Pixels, x: int, y: int) -> None:
        self._start_afresh()
        self._board.paste(pixels, x, y)

    def squares(self) -> Squares | StateQuadtree:
        """The cells, in whichever form they are held."""
        return self._board.squares() if isinstance(self._board, Tiles) else self._board.quadtree()

    def render(self, view: View) -> Pixels:
        return self._board.render(view)

    def states_in(self, view: View) -> Pixels:
        return self._board.states_in(view)

    def cells(self) -> Cells:
        return self._board.cells()

    def states(self) -> States:
        return self._board.states()

    def snapshot(self) -> Self:
        return type(self)(self._with_room(lambda: self._board.snapshot()))

    def detached(self, quota: Quota) -> Self:
        return type(self)(self._board.detached(quota))

    def freeze(self) -> Frozen:
        frozen = self._with_room(self._board.freeze)
        return frozen._replace(thaw=lambda: HybridPlane(cast(Tiles | StatePlane, frozen.thaw())))

    def tidy(self, unless_shared_with: Engine | None = None) -> None:
        if unless_shared_with is not self:
            self._drop_tree()
            other = unless_shared_with._board if isinstance(unless_shared_with, HybridPlane) else None
            self._board.tidy(cast(Engine | None, other))

    def _cost_in_tiles(self, generations: int) -> float:
        return self._generation_cost * generations

    def _step(self, rule: Rule, generations: int) -> int:
        # Beside a tree the slices start short, so that it soon hears if the tiles are slow.
        tiles, most = cast(Tiles, self._board), min(generations, 1 + 4 * self._lag) if self._tree else generations
        passed = self._with_room(lambda: tiles.advance(rule, most))
        if passed and tiles.knew_changes:
            self._generation_cost += (tiles.effort - self._cost_in_tiles(passed)) / (passed + MEMORY_GENERATIONS)
        self._lag, self._debt = self._lag + passed, max(self._debt - SHARE_AT_RISK * tiles.effort, 0)
        if self._lag > generations - passed:  # A new tree would have less far to go than this one has to catch up.
            self._drop_tree()
        return passed

    def _hash(self, rule: Rule, generations: int, credit: float) -> int:
        try:
            tree = self._tree or self._new_tree()
            passed = tree.advance(rule, generations + self._lag, int(min(credit / RESULT_COST, SLICE_EFFORT)))
        except NoRoomToHashError:  # There may still be enough for the tiles.
            self._leave_tree()
            self._debt = inf
            return 0
        gain, self._lag = max(passed - self._lag, 0), max(self._lag - passed, 0)
        self._debt = max(self._debt + RESULT_COST * tree.effort - self._cost_in_tiles(gain), 0)
        if gain:
            self._board = tree
        return gain

    def _new_tree(self) -> StatePlane:
        try:
            self._tree, self._lag = StatePlane.built(cast(Tiles, self._board).tree_in, self.quota), 0
        except PatternError as error:
            raise NoRoomToHashError(error.message) from None
        return self._tree

    def _try_tiles(self) -> None:
        """Make tiles the board, if they would have room to grow. The tree stays in the race."""
        with suppress(PatternError):
            if squares := cast(StatePlane, self._board).quadtree().squares(_most_tiles(self.quota) // 2):
                self._board = _tiles_of(squares, self.quota)
                return
        self._debt = 0

    def _leave_tree(self) -> None:
        if isinstance(self._board, StatePlane):
            self._board.tidy()
            self._board = _tiles_of(self._board.quadtree(), self.quota)
        self._drop_tree()

    def _start_afresh(self) -> None:
        self._drop_tree()
        tile_count = self._board.tile_count if isinstance(self._board, Tiles) else 0
        self._generation_cost, self._debt = GENERATION_COST + COST_A_TILE * tile_count, 0

    def _with_room(self, work: Callable[[], Result]) -> Result:
        """Do work that needs memory. If there is none, a tree that is not the board gives up its own."""
        try:
            return work()
        except PatternError:
            if self._tree in (None, self._board):
                raise
        self._drop_tree()
        return work()

    def _drop_tree(self) -> None:
        """Free the tree, unless it is the board."""
        if self._tree and self._tree is not self._board:
            self._tree.discard()
            self._tree = None


def _most_tiles(quota: Quota) -> int:
    return quota.max_board_bytes // BYTES_A_TILE


def _tiles_of(cells: Squares | StateQuadtree, quota: Quota) -> Tiles:
    if not (squares := cells if isinstance(cells, Squares) else cells.squares(_most_tiles(quota))):
        raise quota.budget.refusal(quota.max_board_bytes + 1, quota.guest)
    (tiles := Tiles(None, "infinite", quota)).plant(squares)
    return tiles
