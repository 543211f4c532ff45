"""How the cells lie in memory: a byte each, in tiles of 32 × 32 that exist only where they are needed.

A tile is stored with a rim one cell wide, which a step fills from the tiles around it. So a cell's neighbours lie at
fixed distances from it. Tile 0 is always empty, and stands in for any tile that does not exist.

The tile in column c and row r starts at the cell (32 * c, 32 * r + 1), which is where a macrocell file's squares start.
"""

from typing import NamedTuple, cast

import numpy as np
from numba import typeof
from numpy.typing import NDArray

from lifeboard.life.kernels.byte_rows import mask_equal
from lifeboard.life.kernels.jit import Word, int64, piece, uint64
from lifeboard.life.quadtree import ANCHOR, SQUARE_LEVEL, SQUARE_SIDE

SIDE: int = SQUARE_SIDE
LOG2_SIDE, FIRST_Y = SQUARE_LEVEL, ANCHOR[1]
STRIDE = SIDE + 2
TILE_BYTES = STRIDE * STRIDE
WHOLE_ROW = uint64(2**SIDE - 1)
NORTH_WEST, NORTH, NORTH_EAST, WEST, ITSELF, EAST, SOUTH_WEST, SOUTH, SOUTH_EAST = range(9)
TILES, BUSY = range(2)
SLOTS_A_TILE = 2


class TileStore(NamedTuple):
    cells: NDArray[np.uint8]
    places: NDArray[np.int64]
    """Each tile's column and row."""
    around: NDArray[np.uint32]
    """For each tile, the 3 × 3 tiles that it is the middle of."""
    slots: NDArray[np.uint32]
    """A hash table of the tiles, by their places."""
    changed: NDArray[np.uint32]
    """For each row of each tile, the mask of the cells that changed in the last generation."""
    due: NDArray[np.uint32]
    """For each row of each tile, the mask of the cells that may change in the next generation."""
    busy: NDArray[np.uint32]
    """A list of the tiles in which something changed."""
    wakes: NDArray[np.uint16]
    """For a busy tile, a bit for each tile around it that its changes can reach. For any other, 0."""
    awake: NDArray[np.uint32]
    """A list of the tiles that a generation looks at."""
    is_awake: NDArray[np.uint8]
    counts: NDArray[np.int64]
    """How many tiles there are, tile 0 included; and how many are busy."""

    @property
    def by_tile(self) -> list[NDArray[np.generic]]:
        """The arrays whose lengths are proportional to the number of tiles."""
        return cast(list[NDArray[np.generic]], list(self[:-1]))


def new_store(capacity: int) -> TileStore:
    return TileStore(
        np.zeros(capacity * TILE_BYTES, np.uint8),
        np.zeros((capacity, 2), np.int64),
        np.zeros((capacity, 9), np.uint32),
        np.zeros(capacity * SLOTS_A_TILE, np.uint32),
        np.zeros((capacity, SIDE), np.uint32),
        np.zeros((capacity, SIDE), np.uint32),
        np.zeros(capacity, np.uint32),
        np.zeros(capacity, np.uint16),
        np.zeros(capacity, np.uint32),
        np.zeros(capacity, np.uint8),
        np.array([1, 0], np.int64),
    )


TILE_STORE = typeof(new_store(1))
BYTES_A_TILE = sum(array.nbytes for array in new_store(1).by_tile)


@piece
def row_start(tile: int, y: int) -> int:
    return int64(tile) * TILE_BYTES + (y + 1) * STRIDE + 1


@piece
def live_in_row(cells: NDArray[np.uint8], tile: int, y: int) -> Word:
    return mask_equal(cells, row_start(tile, y), 0) ^ WHOLE_ROW


@piece
def slot_of(slots: NDArray[np.uint32], places: NDArray[np.int64], column: int, row: int) -> int:
    """The slot that has this tile, or else the empty one where it would go."""
    mixed = (uint64(column) * uint64(0x9E3779B97F4A7C15) + uint64(row)) * uint64(0xD6E8FEB86659FD93)
    slot = int64((mixed >> uint64(32)) * uint64(len(slots)) >> uint64(32))
    while slots[slot] and (places[slots[slot], 0] != column or places[slots[slot], 1] != row):
        slot = slot + 1 if slot + 1 < len(slots) else 0
    return slot


@piece
def added(store: TileStore, column: int, row: int) -> int:
    """Add a tile, without clearing its cells. Returns its number, or 0 if there is no room for it."""
    tile = store.counts[TILES]
    if tile == len(store.places):
        return 0
    store.counts[TILES] += 1
    store.places[tile, 0], store.places[tile, 1] = column, row
    store.slots[slot_of(store.slots, store.places, column, row)] = tile
    for way in range(9):
        other = store.slots[slot_of(store.slots, store.places, column + way % 3 - 1, row + way // 3 - 1)]
        store.around[tile, way] = other
        if other:
            store.around[other, 8 - way] = tile
    return int64(tile)
