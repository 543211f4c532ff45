"""A board or a plane of tiles, and their memory. `layout` explains the tiles, and `step` how they are run."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.edges import Edges, ring_of
from lifeboard.life.engine import Engine, Frozen
from lifeboard.life.geometry import FULL, Cells, Pixels, Rect, Size, States, View, bounds_of
from lifeboard.life.limits import check_inside, check_size
from lifeboard.life.plane.pool import Pool, Root
from lifeboard.life.quadtree import ANCHOR, Squares
from lifeboard.life.quota import Quota
from lifeboard.life.rules.rule import Rule
from lifeboard.life.tiles import scan, step, to_tree
from lifeboard.life.tiles.layout import (
    BYTES_A_TILE,
    FIRST_Y,
    LOG2_SIDE,
    SIDE,
    STRIDE,
    TILE_BYTES,
    TILES,
    new_store,
)
from lifeboard.life.tiles.programs import Program, program_of

FIRST_CAPACITY = 16
SLICE_GENERATIONS = 2**16
TILES_AT_ONCE = 4096


class Survey(NamedTuple):
    population: int
    bounds: Rect | None
    tiles: NDArray[np.int64]
    """The tiles that have live cells."""


class Tiles:
    def __init__(self, size: Size | None, edges: Edges, quota: Quota) -> None:
        if size:
            check_size(*size)
        self.size, self.edges, self.quota = size, edges, quota
        self.anchor = (0, 0) if size else ANCHOR
        self._claim, self._tree_claim = quota.claim(FIRST_CAPACITY * BYTES_A_TILE), quota.claim(0)
        self._store = new_store(FIRST_CAPACITY)
        self._survey: Survey | None = None
        self._ring: NDArray[np.int64] | None = None
        self._program: tuple[Rule, Program] | None = None
        self._knows_changes = False
        """Whether the store's masks of changes hold for the present cells and rule."""
        self._is_stuck = False
        """Whether empty tiles have been dropped to make room, and no generation has passed since."""
        self._reach: Rect | None = None
        """A rectangle that holds all the live cells, for staying within the limits of the plane."""
        self.effort = 0
        """The work that the last slice did, where one cell through a decision tree is 1."""
        self.knew_changes = False
        """Whether the last slice began by looking only near changes, and not at every cell."""

    @property
    def population(self) -> int:
        return self._surveyed().population

    @property
    def bounds(self) -> Rect | None:
        return self._surveyed().bounds

    @property
    def tile_count(self) -> int:
        return int(self._store.counts[TILES])

    def advance(self, rule: Rule, generations: int) -> int:
        program, ring, most = self._program_for(rule), self._ring_addresses(), min(generations, SLICE_GENERATIONS)
        self.effort, self.knew_changes = 0, self._knows_changes
        if not self._knows_changes:
            step.wake_all(self._store)
            self._store.is_awake[:] = 0
            program.restart()
            self._knows_changes, self._reach = True, None if self.size else self.bounds
        if program.is_still(self._store):
            return generations
        if self._reach:
            check_inside(self._reach.grown(most * rule.reach), None)
        passed, is_full, self.effort = program.run(self._store, ring, most)
        self._survey, self._is_stuck = None, self._is_stuck and not passed
        self._reach = self._reach and self._reach.grown(passed * rule.reach)
        if is_full:
            self._make_room()
        return passed

    def paint(self, cells: Cells, states: States | int) -> None:
        check_inside(bounds_of(cells), self.size)
        addresses = self._addresses(cells)
        self._store.cells[addresses] = states
        self._survey, self._knows_changes = None, False

    def paste(self, pixels: Pixels, x: int, y: int) -> None:
        check_inside(Rect(x, y, pixels.shape[1], pixels.shape[0]), self.size)
        (row, top), (column, left) = divmod(y - FIRST_Y, SIDE), divmod(x, SIDE)
        padded = np.pad(pixels, ((top, -(top + pixels.shape[0]) % SIDE), (left, -(left + pixels.shape[1]) % SIDE)))
        squares = padded.reshape(-1, SIDE, padded.shape[1] // SIDE, SIDE).swapaxes(1, 2)
        rows, columns = np.nonzero(squares.any(axis=(2, 3)))
        places = np.array([columns, rows], np.int64).T + np.array([column, row])
        self.plant(Squares(places, np.arange(len(places)), squares[rows, columns]))

    def plant(self, squares: Squares) -> None:
        """Set the cells that are not 0 in these squares."""
        needed = int(self._store.counts[TILES]) + len(squares.places)
        if needed > len(self._store.places) and not self.population:
            self._resize(needed, needed * 5 // 4)
        tiles = self._addresses(squares.places * SIDE + (0, FIRST_Y)) // TILE_BYTES
        for start in range(0, len(tiles), TILES_AT_ONCE):
            part = slice(start, start + TILES_AT_ONCE)
            new, old = squares.contents[squares.which[part]], self._insides[tiles[part]]
            self._insides[tiles[part]] = old * (new == 0) + new if old.any() else new
        self._survey, self._knows_changes = None, False

    def squares(self) -> Squares:
        """The tiles that have live cells. No two of them share their contents."""
        tiles = self._surveyed().tiles
        return Squares(self._store.places[tiles], np.arange(len(tiles)), self._insides[tiles])

    def tree_in(self, pool: Pool) -> Root:
        """The cells as a tree of many states."""
        return to_tree.tree_of(self._store, pool)

    def render(self, view: View) -> Pixels:
        counts = np.zeros((view.rows, view.columns), np.float32)
        self._draw(view, counts)
        # This is the formula of kernels/shades.py. Beyond a scale of 2^40 nothing changes, and a float32 would
        # underflow.
        shades: Pixels = np.ceil(FULL * np.sqrt(np.sqrt(counts * 0.25 ** min(view.log2_scale, 40)))).astype(np.uint8)
        return shades

    def states_in(self, view: View) -> Pixels:
        return self._draw(view, np.empty((0, 0), np.float32))

    def cells(self) -> Cells:
        return self._listed()[0]

    def states(self) -> States:
        return self._listed()[1]

    def fingerprint(self) -> int:
        return hash(self.states_in(View(0, 0, *self.size or (0, 0))).tobytes())

    def snapshot(self) -> Self:
        return self.detached(self.quota)

    def detached(self, quota: Quota) -> Self:
        twin = type(self)(self.size, self.edges, quota)
        twin._resize(count := int(self._store.counts[TILES]), max(count + count // 8, FIRST_CAPACITY))
        twin._store.cells[: count * TILE_BYTES] = self._store.cells[: count * TILE_BYTES]
        twin._store.places[:count], twin._store.counts[TILES] = self._store.places[:count], count
        twin._drop_empty()
        return twin

    def freeze(self) -> Frozen:
        claim = self.quota.claim(len(self._surveyed().tiles) * (SIDE * SIDE + 24))
        squares, size, edges, quota = self.squares(), self.size, self.edges, self.quota

        def thaw() -> Tiles:
            tiles = Tiles(size, edges, quota)
            tiles.plant(squares)
            return tiles

        return Frozen(claim.size, thaw, claim)

    def tidy(self, unless_shared_with: Engine | None = None) -> None:
        if unless_shared_with is not self:
            self._drop_empty()
            self._resize(count := int(self._store.counts[TILES]), count)

    @property
    def _insides(self) -> Pixels:
        """The tiles without their rims."""
        return self._store.cells.reshape(-1, STRIDE, STRIDE)[:, 1:-1, 1:-1]

    def _program_for(self, rule: Rule) -> Program:
        if not self._program or self._program[0] != rule:
            program = program_of(rule, self.size, self.edges)
            self._tree_claim = self.quota.claim(program.nbytes)
            self._program, self._knows_changes = (rule, program), False
        return self._program[1]

    def _ring_addresses(self) -> NDArray[np.int64]:
        if self._ring is None:
            ring = ring_of(self.edges, self.size) if self.size else (np.empty((0, 2), np.int64),) * 2
            self._ring = np.column_stack([self._addresses(cells) for cells in ring])
        return self._ring

    def _addresses(self, cells: Cells) -> NDArray[np.int64]:
        cells, addresses, done = np.ascontiguousarray(cells), np.empty(len(cells), np.int64), 0
        while (done := scan.locate(self._store, cells, addresses, done)) < len(cells):
            self._grow()
        return addresses

    def _make_room(self) -> None:
        self._drop_empty()
        capacity = len(self._store.places)
        if self._is_stuck:
            self._grow()
        elif 3 * self._store.counts[TILES] > capacity:
            self._resize(capacity, 2 * capacity)
        self._is_stuck = True

    def _grow(self) -> None:
        capacity = len(self._store.places)
        self._resize(capacity + capacity // 16 + 1, 2 * capacity)

    def _resize(self, at_least: int, at_most: int) -> None:
        """The arrays are resized where they are, so that the old and the new are never both in memory."""
        size = self.quota.budget.resize(self._claim, at_least * BYTES_A_TILE, at_most * BYTES_A_TILE)
        for array, for_one in zip(self._store.by_tile, new_store(1).by_tile, strict=True):
            array.resize((size // BYTES_A_TILE * len(for_one), *for_one.shape[1:]), refcheck=False)
        scan.reindex(self._store, False)

    def _drop_empty(self) -> None:
        scan.reindex(self._store, True)
        self._survey, self._ring, self._knows_changes = None, None, False

    def _surveyed(self) -> Survey:
        if self._survey is None:
            populations = np.zeros(self._store.counts[TILES], np.int64)
            left, top, right, bottom = scan.survey(self._store, populations)
            bounds = Rect(left, top, right - left + 1, bottom - top + 1) if left <= right else None
            self._survey = Survey(int(populations.sum()), bounds, np.flatnonzero(populations).astype(np.int64))
        return self._survey

    def _listed(self) -> tuple[Cells, States]:
        population, _, tiles = self._surveyed()
        self.quota.check_listable(population)
        cells, states = np.empty((population, 2), np.int64), np.empty(population, np.uint8)
        scan.list_cells(self._store, tiles[np.lexsort(self._store.places[tiles].T)], cells, states)
        return cells, states

    def _draw(self, view: View, counts: NDArray[np.float32]) -> Pixels:
        states, (_, bounds, tiles) = np.zeros((view.rows, view.columns), np.uint8), self._surveyed()
        if bounds and (seen := view.rect & bounds).width:
            places = self._store.places[tiles]
            first = seen.x >> LOG2_SIDE, seen.y - FIRST_Y >> LOG2_SIDE
            last = seen.right >> LOG2_SIDE, seen.bottom >> LOG2_SIDE
            tiles, scale = tiles[((places >= first) & (places <= last)).all(axis=1)], view.log2_scale
            left, top = view.x >> scale, view.y - self.anchor[1] >> scale
            scan.draw(self._store, tiles, self.anchor[1], left, top, min(scale, 63), states, counts)
        return states
