"""Kernels that find, tidy and read tiles. `layout` explains them."""

import numpy as np
from numba import types
from numpy.typing import NDArray

from lifeboard.life.geometry import Cells, Pixels, States
from lifeboard.life.kernels.jit import count_ones, int64, kernel, lowest_one, uint64
from lifeboard.life.tiles.layout import (
    FIRST_Y,
    LOG2_SIDE,
    SIDE,
    TILE_BYTES,
    TILE_STORE,
    TILES,
    TileStore,
    added,
    live_in_row,
    row_start,
    slot_of,
)

Numbers = NDArray[np.int64]
i8, u1 = types.int64, types.uint8


@kernel(i8(TILE_STORE, i8[:, ::1], i8[::1], i8))
def locate(store: TileStore, cells: Cells, addresses: Numbers, start: int) -> int:
    """Find where each cell from `start` on is kept, adding tiles. Returns how far it got before they ran out."""
    for at in range(start, len(cells)):
        x, y = cells[at, 0], cells[at, 1] - FIRST_Y
        tile = int64(store.slots[slot_of(store.slots, store.places, x >> LOG2_SIDE, y >> LOG2_SIDE)])
        if not tile:
            tile = added(store, x >> LOG2_SIDE, y >> LOG2_SIDE)
        if not tile:
            return at
        addresses[at] = row_start(tile, y & SIDE - 1) + (x & SIDE - 1)
    return len(cells)


@kernel(types.void(TILE_STORE, types.boolean))
def reindex(store: TileStore, drops_empty: bool) -> None:
    """Fill the hash table afresh, as is needed when its size has changed. Empty tiles may be dropped on the way."""
    cells, count = store.cells, store.counts[TILES]
    for slot in range(len(store.slots)):
        store.slots[slot] = 0
    store.counts[TILES] = 1
    for tile in range(1, count):
        live = uint64(not drops_empty)
        for y in range(SIDE):
            live |= live_in_row(cells, tile, y)
        moved = added(store, store.places[tile, 0], store.places[tile, 1]) if live else tile
        if moved != tile:
            for at in range(TILE_BYTES):
                cells[uint64(moved * TILE_BYTES + at)] = cells[uint64(tile * TILE_BYTES + at)]
    for at in range(store.counts[TILES] * TILE_BYTES, count * TILE_BYTES):
        cells[uint64(at)] = 0


@kernel(types.UniTuple(i8, 4)(TILE_STORE, i8[::1]))
def survey(store: TileStore, populations: Numbers) -> tuple[int, int, int, int]:
    """Count each tile's live cells. Returns the least x and y of them all, and then the greatest."""
    left = top = 2**63 - 1
    right = bottom = -left
    for tile in range(1, store.counts[TILES]):
        columns, rows, population = uint64(0), uint64(0), 0
        for y in range(SIDE):
            live = live_in_row(store.cells, tile, y)
            columns, rows = columns | live, rows | uint64(live != 0) << uint64(y)
            population += count_ones(live)
        populations[tile] = population
        if population:
            x, y = store.places[tile, 0] * SIDE, store.places[tile, 1] * SIDE + FIRST_Y
            left, top = min(left, x + lowest_one(columns)), min(top, y + lowest_one(rows))
            for at in range(SIDE):
                right = max(right, x + at) if columns >> uint64(at) & uint64(1) else right
                bottom = max(bottom, y + at) if rows >> uint64(at) & uint64(1) else bottom
    return left, top, right, bottom


@kernel(types.void(TILE_STORE, i8[::1], i8[:, ::1], u1[::1]))
def list_cells(store: TileStore, tiles: Numbers, cells: Cells, states: States) -> None:
    """List the live cells in reading order. `tiles` must be in that order too."""
    count = first = 0
    while first < len(tiles):
        stop, row = first, store.places[tiles[first], 1]
        while stop < len(tiles) and store.places[tiles[stop], 1] == row:
            stop += 1
        for y in range(SIDE):
            for at in range(first, stop):
                live = live_in_row(store.cells, tiles[at], y)
                while live:
                    x, live = lowest_one(live), live & live - uint64(1)
                    cells[count, 0], cells[count, 1] = store.places[tiles[at], 0] * SIDE + x, row * SIDE + FIRST_Y + y
                    states[count] = store.cells[row_start(tiles[at], y) + x]
                    count += 1
        first = stop


@kernel(types.void(TILE_STORE, i8[::1], i8, i8, i8, i8, u1[:, ::1], types.float32[:, ::1]))
def draw(
    store: TileStore,
    tiles: Numbers,
    anchor_y: int,
    left: int,
    top: int,
    log2_scale: int,
    states: Pixels,
    counts: NDArray[np.float32],
) -> None:
    """Give each pixel the state of a live cell under it and, unless `counts` is empty, the count of them.

    `left` and `top` are in pixels from the cell (0, anchor_y).
    """
    for tile in tiles:
        first_x, first_y = store.places[tile, 0] * SIDE, store.places[tile, 1] * SIDE + FIRST_Y - anchor_y
        for y in range(SIDE):
            row = uint64(((first_y + y) >> log2_scale) - top)
            live = live_in_row(store.cells, tile, y) if row < uint64(states.shape[0]) else uint64(0)
            while live:
                x, live = lowest_one(live), live & live - uint64(1)
                column = uint64(((first_x + x) >> log2_scale) - left)
                if column < uint64(states.shape[1]):
                    states[row, column] = store.cells[uint64(row_start(tile, y) + x)]
                    if len(counts):
                        counts[row, column] += 1
