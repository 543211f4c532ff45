"""Generations of a rule that counts the live cells within a range. `layout` explains the tiles.

A generation wakes the tiles within range of the last changes. It takes them a square group at a time, and fills a
summed-area table for the group and a margin around it. The neighbourhood is a stack of rectangles, and each of those
costs four reads from that table. Only when every group has been decided do the cells change, so the work can stop after
any group and go on later.
"""

from itertools import groupby
from typing import NamedTuple

import numpy as np
from numba import typeof, types
from numpy.typing import NDArray

from lifeboard.life.geometry import Size
from lifeboard.life.kernels.byte_rows import count_up, mask_equal
from lifeboard.life.kernels.count_rows import load_counts, mask_between, running_counts, store_counts
from lifeboard.life.kernels.jit import count_ones, int64, kernel, lowest_one, piece, uint64
from lifeboard.life.rules.rule import Span, Sums
from lifeboard.life.tiles.layout import (
    BUSY,
    FIRST_Y,
    LOG2_SIDE,
    SIDE,
    TILE_STORE,
    TileStore,
    added,
    row_start,
    slot_of,
)

AWAKE, DECIDED, IS_FIRST = range(3)
ONE = uint64(1)


class WideRule(NamedTuple):
    corners: NDArray[np.int64]
    """For each rectangle, the distances in `table` from a cell to its four corners, in reading order."""
    table: NDArray[np.uint32]
    """Each entry counts the live cells above it and to its left."""
    progress: NDArray[np.int64]
    """How many tiles are awake, or 0 between generations; how many of those are done; and 1 before the first."""
    stride: int
    reach: int
    group: int
    """The tiles along a group's side, a power of two."""
    born: Span
    survives: Span
    states: int
    size: Size
    """(0, 0) on the plane."""
    wraps: bool


def wide_rule(sums: Sums, states: int, size: Size | None, wraps: bool) -> WideRule:
    reach = len(sums.half_widths) // 2
    group = 4 if reach <= 16 else 8 if reach <= 64 else 16
    stride, corners, top = (group + 1) * SIDE + 2 * reach + 1, [], 0
    for half, rows in groupby(sums.half_widths):
        bottom = top + len(list(rows))
        corners.append([y * stride + x for y in (top, bottom) for x in (reach - half, reach + half + 1)])
        top = bottom
    arrays = np.array(corners, np.int64), np.zeros(stride * stride, np.uint32), np.array([0, 0, 1], np.int64)
    return WideRule(*arrays, stride, reach, group, sums.born, sums.survives, states, size or (0, 0), wraps)


@piece
def tile_at(store: TileStore, column: int, row: int) -> int:
    return int64(store.slots[slot_of(store.slots, store.places, column, row)])


@piece
def piece_at(at: int, side: int, wraps: bool, first: int) -> tuple[int, int, int]:
    """Along one axis: a cell's tile, its place in that tile, and how many cells from there on lie together in it."""
    at = at % side if wraps else at
    inside = at - first & SIDE - 1
    return at - first >> LOG2_SIDE, inside, min(SIDE - inside, side - at) if wraps else SIDE - inside


@piece
def on_board(start: int, stop: int, side: int, wraps: bool) -> tuple[int, int]:
    if wraps:
        return start, min(stop, start + side)
    return (max(start, 0), min(stop, side)) if side else (start, stop)


@piece
def wake_area(store: TileStore, rule: WideRule, left: int, top: int, right: int, bottom: int) -> bool:
    """Wake the tiles of these cells, adding any that are missing. Returns whether there was room for them."""
    (width, height), progress = rule.size, rule.progress
    left, right = on_board(left, right, width, rule.wraps)
    y, bottom = on_board(top, bottom, height, rule.wraps)
    while y < bottom:
        (row, _, tall), x = piece_at(y, height, rule.wraps, FIRST_Y), left
        while x < right:
            column, _, wide = piece_at(x, width, rule.wraps, 0)
            tile = tile_at(store, column, row) or added(store, column, row)
            if not tile:
                return False
            if not store.is_awake[tile]:
                store.is_awake[tile], store.awake[progress[AWAKE]] = 1, tile
                progress[AWAKE] += 1
            x += wide
        y += tall
    return True


@piece
def wake(store: TileStore, rule: WideRule) -> bool:
    """Wake the tiles that the last changes can reach. Under birth from nothing, any tile can change at first."""
    reach, everywhere = rule.reach, rule.progress[IS_FIRST] and not rule.born[0]
    for at in range(1 if everywhere else store.counts[BUSY]):
        left, top, (right, bottom) = 0, 0, rule.size
        if not everywhere:
            tile, columns, rows = store.busy[at], uint64(0), uint64(0)
            for y in range(SIDE):
                columns |= uint64(store.changed[tile, y])
                rows |= uint64(store.changed[tile, y] != 0) << uint64(y)
            x, y = store.places[tile, 0] * SIDE, store.places[tile, 1] * SIDE + FIRST_Y
            left, right = x + lowest_one(columns) - reach, x + bit_length(columns) + reach
            top, bottom = y + lowest_one(rows) - reach, y + bit_length(rows) + reach
        if not wake_area(store, rule, left, top, right, bottom):
            return False
    return True


@piece
def bit_length(mask: int) -> int:
    for step in (1, 2, 4, 8, 16):
        mask |= mask >> uint64(step)
    return int64(count_ones(mask))


@piece
def fill_table(store: TileStore, rule: WideRule, left: int, top: int, columns: int, rows: int) -> None:
    """The first row and column stay 0. A store runs on past its piece of a tile, and the next piece overwrites that."""
    table, stride, y = rule.table, rule.stride, 0
    while y < rows:
        (row, down, tall), x = piece_at(top + y, rule.size[1], rule.wraps, FIRST_Y), 0
        tall = min(tall, rows - y)
        while x < columns:
            column, across, wide = piece_at(left + x, rule.size[0], rule.wraps, 0)
            tile, above = tile_at(store, column, row), y * stride + x
            sums = load_counts(table, above + 1)
            for line in range(down, down + tall):
                alive = mask_equal(store.cells, row_start(tile, line), 1) >> uint64(across)
                before = int64(table[uint64(above + stride)]) - int64(table[uint64(above)])
                sums, above = sums + running_counts(alive, before), above + stride
                store_counts(table, above + 1, sums)
            x += wide
        y += tall


@piece
def decide_tile(store: TileStore, rule: WideRule, tile: int, start: int) -> None:
    """Note which cells will change. `start` is the place in the table of the tile's first cell."""
    table, corners, (width, height) = rule.table, rule.corners, rule.size
    left, top = store.places[tile, 0] * SIDE, store.places[tile, 1] * SIDE + FIRST_Y
    columns = (ONE << uint64(min(width - left, SIDE) if width else SIDE)) - ONE
    for y in range(SIDE):
        at, counts = start + y * rule.stride, running_counts(uint64(0), 0)
        for one in range(len(corners)):
            counts = counts + load_counts(table, at + corners[one, 0]) + load_counts(table, at + corners[one, 3])
            counts = counts - load_counts(table, at + corners[one, 1]) - load_counts(table, at + corners[one, 2])
        dead, alive = mask_equal(store.cells, row_start(tile, y), 0), mask_equal(store.cells, row_start(tile, y), 1)
        is_born = mask_between(counts, rule.born[0], rule.born[1])
        stays = dead & ~is_born | alive & mask_between(counts, rule.survives[0], rule.survives[1])
        store.changed[tile, y] = ~stays & columns if not height or 0 <= top + y < height else uint64(0)


@piece
def decide_group(store: TileStore, rule: WideRule, member: int) -> int:
    """Decide the awake tiles in this tile's group, and mark them as asleep. Returns the effort."""
    first_column, first_row = store.places[member, 0] & -rule.group, store.places[member, 1] & -rule.group
    left = right = store.places[member, 0]
    top = bottom = store.places[member, 1]
    for row in range(first_row, first_row + rule.group):
        for column in range(first_column, first_column + rule.group):
            if store.is_awake[tile_at(store, column, row)]:
                left, top, right, bottom = min(left, column), min(top, row), max(right, column), max(bottom, row)
    columns, rows = (right - left + 1) * SIDE + 2 * rule.reach, (bottom - top + 1) * SIDE + 2 * rule.reach
    fill_table(store, rule, left * SIDE - rule.reach, top * SIDE + FIRST_Y - rule.reach, columns, rows)
    effort = columns * rows // 16
    for row in range(top, bottom + 1):
        for column in range(left, right + 1):
            tile = tile_at(store, column, row)
            if store.is_awake[tile]:
                decide_tile(store, rule, tile, ((row - top) * rule.stride + column - left) * SIDE)
                store.is_awake[tile], effort = 0, effort + SIDE * (4 + len(rule.corners))
    return int64(effort)


@piece
def change_cells(store: TileStore, rule: WideRule) -> None:
    """Being born, starting to die and each stage of dying all add 1 to a cell's state."""
    store.counts[BUSY] = 0
    for at in range(rule.progress[AWAKE]):
        tile, anywhere = int64(store.awake[at]), uint64(0)
        for y in range(SIDE):
            count_up(store.cells, row_start(tile, y), uint64(store.changed[tile, y]), rule.states)
            anywhere |= uint64(store.changed[tile, y])
        if anywhere:
            store.busy[store.counts[BUSY]] = tile
            store.counts[BUSY] += 1


WIDE_RULE = typeof(wide_rule(Sums((0,), (0, 0), (0, 0)), 2, None, False))


@kernel(types.Tuple((types.int64, types.boolean))(TILE_STORE, WIDE_RULE, types.int64, types.int64))
def advance(store: TileStore, rule: WideRule, generations: int, effort: int) -> tuple[int, bool]:
    """Work until the effort is spent. Returns how many generations passed, and whether the store needs more tiles."""
    passed, progress = 0, rule.progress
    while passed < generations and effort > 0:
        if not progress[AWAKE] and not wake(store, rule):
            return passed, True
        while progress[DECIDED] < progress[AWAKE] and effort > 0:
            tile = int64(store.awake[progress[DECIDED]])
            effort -= decide_group(store, rule, tile) if store.is_awake[tile] else 0
            progress[DECIDED] += 1
        if progress[DECIDED] == progress[AWAKE]:
            change_cells(store, rule)
            progress[AWAKE] = progress[DECIDED] = progress[IS_FIRST] = 0
            passed += 1
    return passed, False
