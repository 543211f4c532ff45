"""Running a few live cells, and keeping only a record of each generation.

The engines leap well, but looking at every generation through them costs far more in Python than the step itself.
Here a cell is one number, y * ROW_STRIDE + x. Each live cell adds its bit to nine totals in a hash table, so
that a total is a cell's block, and the index of its fate. The table is left empty after each step.
"""

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.kernels.jit import int64, kernel, piece, uint64

Numbers = NDArray[np.int64]
Totals = NDArray[np.uint16]
BlockTable = NDArray[np.uint8]

ROW_STRIDE = 2**32
CAPACITY, SLOTS = 6000, 2**16
"""The most live cells, and the size of the hash table, which needs nine slots for each of them."""
SLICE_CELLS = 25_000
GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@piece
def stepped(
    cells: Numbers, count: int, table: Numbers, totals: Totals, width: int, height: int, wrap: bool, fates: BlockTable
) -> int:
    """Replace the first `count` cells with the next generation, and return its count."""
    keys, used, used_count, mask = table[0], table[1], 0, 1023
    while mask < 64 * count and mask < SLOTS - 1:
        mask = 2 * mask + 1
    for cell in cells[:count]:
        x, y = cell & (ROW_STRIDE - 1), cell >> 32
        west, east = -1 + width * (wrap and x == 0), 1 - width * (wrap and x == width - 1)
        north, south = -1 + height * (wrap and y == 0), 1 - height * (wrap and y == height - 1)
        above, below = cell + north * ROW_STRIDE, cell + south * ROW_STRIDE
        block = above + west, above, above + east, cell + west, cell, cell + east, below + west, below, below + east
        weight = 1  # In its north-west neighbour's block, this cell is the lowest bit.
        for key in block:
            slot = uint64(key) * GOLDEN >> uint64(48) & uint64(mask)
            while (totals[slot] != 0) & (keys[slot] != key):
                slot = slot + uint64(1) & uint64(mask)
            keys[slot], used[uint64(used_count)] = key, slot
            used_count += totals[slot] == 0
            totals[slot] += weight
            weight *= 2
    count = 0
    for slot in used[:used_count]:
        cells[uint64(count)] = key = keys[uint64(slot)]
        is_on_board = (width == 0) | ((key >= 0) & (key & (ROW_STRIDE - 1) < width) & (key >> 32 < height))
        count += fates[totals[uint64(slot)]] & is_on_board
        totals[uint64(slot)] = 0
    return count


@piece
def unwrapped(cell: int, near: int, width: int, height: int) -> int:
    """The copy of `cell` that is nearest to `near`, if the torus is repeated across the plane."""
    across, down = (cell & (ROW_STRIDE - 1)) - (near & (ROW_STRIDE - 1)), (cell >> 32) - (near >> 32)
    columns, rows = int64(2 * across < -width) - (2 * across > width), int64(2 * down < -height) - (2 * down > height)
    return cell + columns * width + rows * height * ROW_STRIDE


@piece
def is_compact(cells: Numbers, width: int, height: int) -> bool:
    """Whether the cells span less than half of a torus, so that they unwrap alike around any one of them."""
    left = right = top = bottom = 0
    for cell in cells:
        offset = unwrapped(cell, cells[0], width, height) - cells[0]
        y = offset + ROW_STRIDE // 2 >> 32
        x = offset - y * ROW_STRIDE
        left, right, top, bottom = min(left, x), max(right, x), min(top, y), max(bottom, y)
        if 2 * (right - left) >= width or 2 * (bottom - top) >= height:
            return False
    return True


@piece
def fingerprint(cells: Numbers, width: int, height: int, wrap: bool) -> tuple[int, int]:
    """A hash of the cells, and the place that it is relative to.

    That is their first cell where a spaceship can fly for ever, so that a moved pattern has the same hash.
    """
    may_move = len(cells) > 0 and (width == 0 or (wrap and is_compact(cells, width, height)))
    if not may_move:
        width = height = 0
    place, total = cells[0] if may_move else 0, uint64(may_move)
    for cell in cells[: len(cells) * may_move]:
        place = min(place, unwrapped(cell, cells[0], width, height))
    for cell in cells:
        mixed = uint64(unwrapped(cell, cells[0], width, height) - place + 1) * GOLDEN
        mixed = (mixed ^ mixed >> uint64(32)) * GOLDEN
        total += mixed ^ mixed >> uint64(29)
    return int64(total), place


@kernel("UniTuple(i8, 2)(i8[::1], i8, i8[:, ::1], u2[::1], i8, i8, b1, u1[::1], i8[:, ::1])")
def run(
    cells: Numbers,
    count: int,
    table: Numbers,
    totals: Totals,
    width: int,
    height: int,
    wrap: bool,
    fates: BlockTable,
    records: Numbers,
) -> tuple[int, int]:
    """Fill rows of `records` with population, hash and place, for about a millisecond. The plane's width is 0.

    Returns how many were filled, which is none once there are too many cells, and the count of cells.
    """
    filled = effort = 0
    while filled < len(records) and effort < SLICE_CELLS and count <= CAPACITY:
        records[filled, 0] = count
        records[filled, 1], records[filled, 2] = fingerprint(cells[:count], width, height, wrap)
        filled, effort = filled + 1, effort + count
        count = stepped(cells, count, table, totals, width, height, wrap, fates)
    return filled, count
