"""Building HashLife's tree of many states from tiles. Each tile is a whole node of that tree."""

import numpy as np

from lifeboard.life.geometry import States
from lifeboard.life.kernels.jit import int64, kernel, piece
from lifeboard.life.plane import tree
from lifeboard.life.plane.nodes import LEAF_ROWS, ROW, STORE, Ids, NodeRows, Store, join
from lifeboard.life.plane.pool import Pool, Root
from lifeboard.life.plane.state_leaf import LEAF_CELLS, LEVELS_SHORT, state_leaf, word
from lifeboard.life.tiles.layout import LOG2_SIDE, SIDE, STRIDE, TILES, TileStore, row_start, slot_of

ACROSS = SIDE // LEAF_CELLS
"""The leaves along a tile's side."""
ROWS_A_TILE = ACROSS**2 * (LEAF_ROWS + 1)


def tree_of(tiles: TileStore, pool: Pool) -> Root:
    count, done = int(tiles.counts[TILES]), 1
    nodes, scratch = np.zeros(count, np.int64), np.empty(max(ACROSS**2, 6 * count), np.uint32)
    while (done := add_tiles(pool.store, tiles.cells, nodes, scratch, done)) < count:
        _extend(pool, ROWS_A_TILE)
    height = int(np.abs(tiles.places[:count]).max()).bit_length() + 1
    places = tiles.places[:count] + (1 << height - 1)
    for _ in range(height):
        _extend(pool, count)
        count = join_level(pool.store, places, nodes, scratch, count)
    return tree.trimmed(pool, pool.pin(int(nodes[count - 1]), LOG2_SIDE + LEVELS_SHORT + height))


def _extend(pool: Pool, count: int) -> None:
    """Unlike `reserve`, this never collects, which would drop the nodes that have no root yet."""
    if pool.used + count > pool.capacity and not pool.grow(count):
        raise pool.refusal(count)


@piece
def block_at(cells: States, at: int) -> int:
    return (
        word(cells, at) | word(cells, at + 1) << 8 | word(cells, at + STRIDE) << 16 | word(cells, at + STRIDE + 1) << 24
    )


@piece
def node_of(store: Store, cells: States, tile: int, grid: NodeRows) -> int:
    for place in range(ACROSS**2):
        north = row_start(tile, place // ACROSS * LEAF_CELLS) + place % ACROSS * LEAF_CELLS
        nw, ne, south = block_at(cells, north), block_at(cells, north + 2), north + 2 * STRIDE
        grid[place] = state_leaf(store, nw, ne, block_at(cells, south), block_at(cells, south + 2))
    side = ACROSS // 2
    while side:
        for y in range(side):
            for x in range(side):
                north, south = 2 * (y * ACROSS + x), 2 * (y * ACROSS + x) + ACROSS
                nw, ne = word(grid, north), word(grid, north + 1)
                grid[y * ACROSS + x] = join(store, nw, ne, word(grid, south), word(grid, south + 1))
        side //= 2
    return word(grid, 0)


@kernel(f"i8({STORE}, u1[::1], i8[::1], u4[::1], i8)")
def add_tiles(store: Store, cells: States, nodes: Ids, scratch: NodeRows, start: int) -> int:
    """Find the node of each tile from `start` on. Returns how far it got before the pool was full."""
    for tile in range(start, len(nodes)):
        if store[2][0] + ROWS_A_TILE > len(store[0]) // ROW:
            return tile
        nodes[tile] = node_of(store, cells, tile, scratch)
    return len(nodes)


@kernel(f"i8({STORE}, i8[:, ::1], i8[::1], u4[::1], i8)")
def join_level(store: Store, places: Ids, nodes: Ids, scratch: NodeRows, count: int) -> int:
    """Replace the nodes from 1 up to `count`, and their places, by their parents. Returns the new count."""
    for at in range(6 * count):
        scratch[at] = 0
    fours, slots, parents = scratch[: 4 * count], scratch[4 * count : 6 * count], 1
    for at in range(1, count):
        column, row = places[at, 0], places[at, 1]
        slot = slot_of(slots, places, column >> 1, row >> 1)
        if not slots[slot]:
            slots[slot], places[parents, 0], places[parents, 1] = parents, column >> 1, row >> 1
            parents += 1
        fours[4 * int64(slots[slot]) + (column & 1) + 2 * (row & 1)] = nodes[at]
    for at in range(4, 4 * parents, 4):
        nodes[at // 4] = join(store, word(fours, at), word(fours, at + 1), word(fours, at + 2), word(fours, at + 3))
    return parents
