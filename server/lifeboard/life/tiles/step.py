"""Generations of any rule, at a cost that follows the cells that change. `layout` explains the tiles.

A cell can change only if one in its block has just changed. So each tile keeps a mask of its changes, and a generation
has three passes: wake the tiles that those changes reach; mark the cells that are due, and fill the rims beside them;
and work out those cells, in place. All other tiles sleep. Under a table, each cell goes through the decision tree.
Other rules look only at which cells are in state 1, as masks; if they only count them, a whole row goes through the
adders at once.

A bounded board is a plane on which no cell outside the board is ever due. Joined edges are a ring of cells around the
board, which are copied from inside it after each generation. Between calls that ring is empty.
"""

import numpy as np
from numba import types
from numpy.typing import NDArray

from lifeboard.life.geometry import Size, States
from lifeboard.life.kernels.adders import Sum, add, fate_in_rule
from lifeboard.life.kernels.byte_rows import count_up, mask_equal
from lifeboard.life.kernels.jit import Word, count_ones, int64, kernel, lowest_one, piece, uint64
from lifeboard.life.kernels.vectors import load_halves, nonzero_halves, store_halves, union_of_lanes, window
from lifeboard.life.tiles.layout import (
    BUSY,
    EAST,
    FIRST_Y,
    NORTH,
    NORTH_EAST,
    NORTH_WEST,
    SIDE,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    STRIDE,
    TILE_BYTES,
    TILE_STORE,
    TILES,
    WEST,
    WHOLE_ROW,
    TileStore,
    added,
    live_in_row,
    row_start,
)

Numbers = NDArray[np.int64]
KernelRule = tuple[NDArray[np.uint32], Numbers, int, int]
"""For a table: its tree's branches, the distances to the cells that the tree asks, the count of states, and -1.

For any other rule: each block's fate, by its cells in reading order from the lowest bit; no distances; the count of
states; and the mask of the rule's counts, or -1 if it has none.
"""
TILE_EFFORT, ROWS_EFFORT = 20, 40
"""What it costs to wake a tile, and to run all its rows through the adders, where one cell through the tree costs 1."""
LAST, ONE, THREE_BITS = SIDE - 1, uint64(1), uint64(7)
i8, u4 = types.int64, types.uint32


@piece
def ways_in_row(changed: Word) -> Word:
    """Three bits, for whether a row's changes reach the tile to its west, its own, and the one to its east."""
    return changed & ONE | uint64(changed != 0) << ONE | changed >> uint64(LAST) << uint64(2)


@piece
def note_changes(store: TileStore, tile: int, top: Word, anywhere: Word, bottom: Word) -> None:
    if anywhere:
        if not store.wakes[tile]:
            store.busy[store.counts[BUSY]] = tile
            store.counts[BUSY] += 1
        store.wakes[tile] |= ways_in_row(top) | ways_in_row(anywhere) << uint64(3) | ways_in_row(bottom) << uint64(6)


@piece
def count_all_as_changed(store: TileStore) -> None:
    """Count every live cell as changed. No rule changes a cell whose whole block is dead."""
    store.counts[BUSY] = 0
    for tile in range(1, len(store.places)):
        store.wakes[tile], anywhere = 0, uint64(0)
        for y in range(SIDE):
            live = live_in_row(store.cells, tile, y) if tile < store.counts[TILES] else uint64(0)
            store.changed[tile, y], anywhere = live, anywhere | live
        note_changes(store, tile, uint64(store.changed[tile, 0]), anywhere, uint64(store.changed[tile, LAST]))


@kernel(types.void(TILE_STORE))
def wake_all(store: TileStore) -> None:
    count_all_as_changed(store)


@piece
def wake(store: TileStore) -> int:
    """List the tiles that the last changes can reach, adding any that are missing.

    Returns their count, or -1 if there was no room to add one. No cell is changed.
    """
    count, has_room = 0, True
    for at in range(store.counts[BUSY]):
        tile = store.busy[at]
        ways = uint64(store.wakes[tile])
        while ways:
            way, ways = lowest_one(ways), ways & ways - ONE
            other = int64(store.around[tile, way])
            if not other:
                other = added(store, store.places[tile, 0] + way % 3 - 1, store.places[tile, 1] + way // 3 - 1)
                has_room &= other != 0
            if other and not store.is_awake[other]:
                store.is_awake[other], store.awake[count] = 1, other
                count += 1
    for at in range(count):
        store.is_awake[store.awake[at]] = 0
    return count if has_room else -1


@piece
def masks_of(masks: NDArray[np.uint32], tile: int) -> Word:
    """A vector of the masks of all a tile's rows."""
    return load_halves(masks, int64(tile) * SIDE)


@piece
def fill_rim(store: TileStore, tile: int, due: Word) -> None:
    """Fill the parts of the rim that a due cell is beside. The rest is stale, and decides nothing."""
    cells, around, rows, columns = store.cells, store.around, nonzero_halves(due), union_of_lanes(due)
    if rows & ONE:
        fill_rim_row(
            cells, row_start(tile, -1), around[tile, NORTH_WEST], around[tile, NORTH], around[tile, NORTH_EAST], LAST
        )
    if rows >> uint64(LAST):
        fill_rim_row(
            cells, row_start(tile, SIDE), around[tile, SOUTH_WEST], around[tile, SOUTH], around[tile, SOUTH_EAST], 0
        )
    if columns & ONE:
        copy_column(cells, row_start(around[tile, WEST], 0) + LAST, row_start(tile, 0) - 1)
    if columns >> uint64(LAST):
        copy_column(cells, row_start(around[tile, EAST], 0), row_start(tile, 0) + SIDE)


@piece
def fill_rim_row(cells: States, to: int, west: int, middle: int, east: int, y: int) -> None:
    """Copy row y of the middle tile, and the cell at each end of it."""
    for x in range(SIDE):
        cells[uint64(to + x)] = cells[uint64(row_start(middle, y) + x)]
    cells[uint64(to - 1)] = cells[uint64(row_start(west, y) + LAST)]
    cells[uint64(to + SIDE)] = cells[uint64(row_start(east, y))]


@piece
def copy_column(cells: States, start: int, to: int) -> None:
    for y in range(SIDE):
        cells[uint64(to + y * STRIDE)] = cells[uint64(start + y * STRIDE)]


@piece
def widened(west: Word, row: Word, east: Word) -> Word:
    """The cells that are in a row's mask, or beside one that is. It takes one row of each tile, or vectors of them."""
    return (row | row << ONE | row >> ONE | west >> uint64(LAST) | east << uint64(LAST)) & WHOLE_ROW


@piece
def reach_of_row(changed: NDArray[np.uint32], west: int, tile: int, east: int, y: int, has_corners: bool) -> Word:
    """The cells of the row above or below that a row's changes reach."""
    row = uint64(changed[tile, y])
    return widened(uint64(changed[west, y]), row, uint64(changed[east, y])) if has_corners else row


@piece
def mark_due(store: TileStore, tile: int, size: Size, has_corners: bool) -> Word:
    """Returns the masks of the due cells. `has_corners` is whether the rule looks at a cell's diagonal neighbours."""
    changed, around, (width, height) = store.changed, store.around, size
    own = masks_of(changed, tile)
    beside = widened(masks_of(changed, around[tile, WEST]), own, masks_of(changed, around[tile, EAST]))
    reach, nothing = beside if has_corners else own, own & 0
    above = reach_of_row(
        changed, around[tile, NORTH_WEST], around[tile, NORTH], around[tile, NORTH_EAST], LAST, has_corners
    )
    below = reach_of_row(
        changed, around[tile, SOUTH_WEST], around[tile, SOUTH], around[tile, SOUTH_EAST], 0, has_corners
    )
    due = beside | window(nothing | above, reach, 31, 32) | window(reach, nothing | below, 1, 32)
    store_halves(store.due, int64(tile) * SIDE, due)
    if width:
        left, top = store.places[tile, 0] * SIDE, store.places[tile, 1] * SIDE + FIRST_Y
        columns = (ONE << uint64(min(width - left, SIDE))) - ONE if 0 <= left < width else uint64(0)
        for y in range(SIDE):
            store.due[tile, y] &= columns if 0 <= top + y < height else uint64(0)
        return masks_of(store.due, tile)
    return due


@piece
def branch(branches: NDArray[np.uint32], node: Word, cells: States, at: int) -> Word:
    return uint64(branches[node + uint64(cells[uint64(at)])])


@piece
def step_by_tree(store: TileStore, tile: int, program: KernelRule, nexts: States) -> tuple[int, Word]:
    """Run one tile for a generation through the decision tree. Returns the effort, and the columns that changed."""
    branches, to, states, _ = program
    cells, root, effort = store.cells, uint64(len(branches) - states), 0
    first, second, third, fourth, fifth = to[0], to[1], to[2], to[3], to[4]
    sixth, seventh, eighth, ninth = to[-4], to[-3], to[-2], to[-1]
    store_halves(store.changed, tile * SIDE, masks_of(store.due, tile))
    rows, changed_rows, anywhere = nonzero_halves(masks_of(store.due, tile)), uint64(0), uint64(0)
    while rows:
        y, rows = lowest_one(rows), rows & rows - ONE
        due, changed = uint64(store.due[uint64(tile), uint64(y)]), uint64(0)
        effort += count_ones(due)
        while due:
            x, due = lowest_one(due), due & due - ONE
            at = row_start(tile, y) + x
            found = branch(branches, branch(branches, root, cells, at + first), cells, at + second)
            found = branch(branches, branch(branches, found, cells, at + third), cells, at + fourth)
            found = branch(branches, found, cells, at + fifth)
            if len(to) == 9:
                found = branch(branches, branch(branches, found, cells, at + sixth), cells, at + seventh)
                found = branch(branches, branch(branches, found, cells, at + eighth), cells, at + ninth)
            nexts[uint64(y * SIDE + x)] = found
            changed |= uint64(found != uint64(cells[uint64(at)])) << uint64(x)
        store.changed[uint64(tile), uint64(y)] = changed
        changed_rows, anywhere = changed_rows | uint64(changed != 0) << uint64(y), anywhere | changed
    while changed_rows:
        y, changed_rows = lowest_one(changed_rows), changed_rows & changed_rows - ONE
        changed = uint64(store.changed[uint64(tile), uint64(y)])
        while changed:
            x, changed = lowest_one(changed), changed & changed - ONE
            cells[uint64(row_start(tile, y) + x)] = nexts[uint64(y * SIDE + x)]
    return effort, anywhere


@piece
def alive_along(cells: States, at: int) -> Word:
    """A mask of 34 bits: the cells in state 1 of a row, and of the rim at each end of it."""
    return mask_equal(cells, at - 1, 1) | mask_equal(cells, at + 1, 1) << uint64(2)


@piece
def sum_along(row: Word) -> Sum:
    return add(row, row >> ONE, row >> uint64(2))


@piece
def step_by_life(store: TileStore, tile: int, program: KernelRule) -> tuple[int, Word]:
    """Like `step_by_tree`, under a rule that has no tree.

    Being born, starting to die and each stage of dying all add 1 to a cell's state.
    """
    cells, (fates, _, states, counts), effort = store.cells, program, ROWS_EFFORT
    above, here = alive_along(cells, row_start(tile, -1)), alive_along(cells, row_start(tile, 0))
    for y in range(SIDE):
        at, below, due = row_start(tile, y), alive_along(cells, row_start(tile, y + 1)), uint64(store.due[tile, y])
        dead, alive, lives = mask_equal(cells, at, 0), here >> ONE, uint64(0)
        if counts >= 0:
            lives = fate_in_rule(alive, sum_along(above), sum_along(here), sum_along(below), counts)
        else:
            near = above | here | below
            asked = due & (dead | alive) & (near | near >> ONE | near >> uint64(2))
            effort += count_ones(asked) // 2
            while asked:
                x, asked = uint64(lowest_one(asked)), asked & asked - ONE
                block = (
                    above >> x & THREE_BITS
                    | (here >> x & THREE_BITS) << uint64(3)
                    | (below >> x & THREE_BITS) << uint64(6)
                )
                lives |= uint64(fates[block]) << x
        changed = ~(dead & ~lives | alive & lives) & due
        count_up(cells, at, changed, states)
        store.changed[tile, y] = changed
        above, here = here, below
    return effort, union_of_lanes(masks_of(store.changed, tile))


@piece
def copy_ring(store: TileStore, ring: Numbers) -> None:
    """Each row of `ring` has the address of a cell outside the board, and of the one that it is joined to."""
    for at in range(len(ring)):
        target, state = ring[at, 0], store.cells[ring[at, 1]]
        if store.cells[target] != state:
            store.cells[target] = state
            tile, place = divmod(target, TILE_BYTES)
            y, bit = place // STRIDE - 1, ONE << uint64(place % STRIDE - 1)
            store.changed[tile, y] |= bit
            note_changes(store, tile, bit * uint64(y == 0), bit, bit * uint64(y == LAST))


RULE = types.Tuple((u4[::1], i8[::1], i8, i8))


@kernel(
    types.Tuple((i8, types.boolean, i8))(
        TILE_STORE, types.UniTuple(RULE, 2), types.boolean, types.UniTuple(i8, 2), i8[:, ::1], types.uint8[::1], i8, i8
    )
)
def advance(
    store: TileStore,
    programs: tuple[KernelRule, KernelRule],
    takes_turns: bool,
    size: Size,
    ring: Numbers,
    nexts: States,
    generations: int,
    effort: int,
) -> tuple[int, bool, int]:
    """Run whole generations until the effort is spent. Returns how many, whether the store is full, and what is left.

    `size` is (0, 0) on the plane. `nexts` has room for the cells of one tile. If the two programs take turns, any cell
    that is near a live one can change at every generation.
    """
    passed, count = 0, 0
    copy_ring(store, ring)
    while passed < generations and effort > 0:
        count = wake(store)
        if count <= 0:
            break
        for at in range(count):
            fill_rim(store, store.awake[at], mark_due(store, store.awake[at], size, len(programs[0][1]) != 5))
        store.counts[BUSY], program = 0, programs[passed % 2]
        for at in range(count):
            tile = int64(store.awake[at])
            if len(program[1]):
                spent, anywhere = step_by_tree(store, tile, program, nexts)
            else:
                spent, anywhere = step_by_life(store, tile, program)
            store.wakes[tile], effort = 0, effort - spent
            note_changes(store, tile, uint64(store.changed[tile, 0]), anywhere, uint64(store.changed[tile, LAST]))
        copy_ring(store, ring)
        if takes_turns:
            count_all_as_changed(store)
        passed, effort = passed + 1, effort - count * TILE_EFFORT - len(ring) // 4
    for at in range(len(ring)):
        store.cells[ring[at, 0]] = 0
    return passed, count < 0, effort
