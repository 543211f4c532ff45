"""Kernels that read the tree: population, bounds, pixels and cells. None visits what it does not need.

`short` is the pool's `levels_short`: 0 for leaves of bits, and LEVELS_SHORT for the leaves of `state_leaf`.
"""

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.geometry import FULL, Cells, Pixels, States
from lifeboard.life.kernels.jit import Word, count_ones, int64, kernel, lowest_one, piece, uint64
from lifeboard.life.kernels.shades import shade
from lifeboard.life.kernels.vectors import load, store, sum_of_lanes
from lifeboard.life.plane.nodes import LEAF_LEVEL, LEAF_SIDE, ROW, TAG, Ids, NodeRows, field, quarters
from lifeboard.life.plane.state_leaf import LEAF_CELLS, LEVELS_SHORT, state_at

Populations = NDArray[np.float64]
"""The pool's rows viewed as float64. A node's population is the last of its four floats."""

SEEN = 1 << 31
STAMP = 16


@piece
def live_in_row(rows: NodeRows, leaf: int, y: int, short: int) -> int:
    """A bit for each live cell in one row of a leaf."""
    if not short:
        return int64(field(rows, leaf, y))
    bits = 0
    for x in range(LEAF_CELLS):
        bits |= (state_at(rows, leaf, x, y) != 0) << x
    return bits


@piece
def leaf_population(rows: NodeRows, leaf: int, short: int) -> int:
    total = 0
    for y in range(LEAF_SIDE >> short):
        total += count_ones(uint64(live_in_row(rows, leaf, y, short)))
    return total


@kernel("f8(u4[::1], f8[::1], i8[::1], i8, i8, i8)")
def count(rows: NodeRows, populations: Populations, stack: Ids, root: int, level: int, short: int) -> float:
    """The population of `root`, which is exact below 2**53. It is also cached in every node beneath."""
    depth, stack[0] = 0, root
    while depth >= 0 and root and not populations[4 * root + 3]:
        node, total, uncounted = stack[depth], 0.0, 0
        for which in range(4):
            quarter = field(rows, node, which)
            if level - depth - 1 == LEAF_LEVEL:
                # With a constant for `short`, each of the two loops is unrolled.
                total += leaf_population(rows, quarter, LEVELS_SHORT) if short else leaf_population(rows, quarter, 0)
            elif populations[4 * quarter + 3]:
                total += populations[4 * quarter + 3]
            elif quarter:
                uncounted = quarter
        if uncounted:
            depth += 1
            stack[depth] = uncounted
        else:
            populations[4 * node + 3] = total
            depth -= 1
    return float(populations[4 * root + 3])


@piece
def occupied_lines(rows: NodeRows, node: int, axis: int, short: int) -> Word:
    """For a node of four leaves, a bit for each of its columns (axis 0) or rows (axis 1) that has life."""
    lines = uint64(0)
    for which in range(4):
        leaf, half = field(rows, node, which), (which >> axis & 1) * LEAF_SIDE >> short
        for y in range(LEAF_SIDE >> short if leaf else 0):
            bits = live_in_row(rows, leaf, y, short)
            lines |= uint64((bits != 0) << y if axis else bits) << uint64(half)
    return lines


@kernel("UniTuple(u8, 2)(u4[::1], u4[::1], i8, i8, i8, i8, i8)")
def outermost(
    rows: NodeRows, queue: NodeRows, root: int, level: int, short: int, axis: int, side: int
) -> tuple[Word, Word]:
    """The strip, two leaves thick, that has the life nearest one side: where it starts, and its occupied lines.

    Side 0 is the low end of the axis. Only the distinct nodes along that strip are visited, a level at a time.
    """
    queue[0] = root
    start, stop, offset = 0, 1, uint64(0)
    for quarter_level in range(level - 1, LEAF_LEVEL, -1):
        end = stop
        for half in (side, 1 - side):
            for index in range(start, stop):
                for across in range(2):
                    quarter = field(rows, int64(queue[index]), half << axis | across << (1 - axis))
                    if quarter and not field(rows, quarter, TAG) & SEEN:
                        rows[quarter * ROW + TAG] ^= SEEN
                        queue[end] = quarter
                        end += 1
            if end > stop:
                offset |= uint64(half) << uint64(quarter_level - short)
                break
        start, stop = stop, end
    lines = uint64(0)
    for index in range(start, stop):
        node = int64(queue[index])
        lines |= occupied_lines(rows, node, axis, LEVELS_SHORT) if short else occupied_lines(rows, node, axis, 0)
    for index in range(1, stop):
        rows[int64(queue[index]) * ROW + TAG] ^= SEEN
    return offset, lines


@piece
def draw_leaf(
    rows: NodeRows, leaf: int, column: int, row: int, log2_scale: int, shades: Pixels, pixels: Pixels
) -> None:
    scale, side = 1 << min(log2_scale, LEAF_LEVEL), max(LEAF_SIDE >> log2_scale, 1)
    under_pixel = uint64((1 << scale) - 1) * uint64(1 << LEAF_SIDE | 1)  # The mask covers two rows at once.
    left, right = max(0, -column), min(side, pixels.shape[1] - column)
    for y in range(max(0, -row), min(side, pixels.shape[0] - row)):
        if log2_scale == 0:
            bits = field(rows, leaf, y)
            for x in range(left, right):
                pixels[uint64(row + y), uint64(column + x)] = FULL * (bits >> x & 1)
            continue
        first = two_rows(rows, leaf, y * scale)
        for x in range(left, right):
            mask = under_pixel << uint64(x * scale)
            population = count_ones(first & mask)
            if scale > 2:
                population += count_ones(two_rows(rows, leaf, y * scale + 2) & mask)
            for cell_y in range(y * scale + 4, (y + 1) * scale, 2):
                population += count_ones(two_rows(rows, leaf, cell_y) & mask)
            pixels[uint64(row + y), uint64(column + x)] = shades[uint64(population)]


@piece
def draw_state_leaf(
    rows: NodeRows,
    leaf: int,
    column: int,
    row: int,
    log2_scale: int,
    shows_states: bool,
    shades: Pixels,
    pixels: Pixels,
) -> None:
    """A pixel has the state of the last live cell under it, as with tiles, so that every state shows in its share."""
    scale, side = 1 << min(log2_scale, LEAF_LEVEL - LEVELS_SHORT), max(LEAF_CELLS >> min(log2_scale, LEAF_LEVEL), 1)
    for y in range(max(0, -row), min(side, pixels.shape[0] - row)):
        for x in range(max(0, -column), min(side, pixels.shape[1] - column)):
            population = last_state = 0
            for cell_y in range(y * scale, (y + 1) * scale):
                for cell_x in range(x * scale, (x + 1) * scale):
                    state = state_at(rows, leaf, cell_x, cell_y)
                    population, last_state = population + (state != 0), state or last_state
            pixels[uint64(row + y), uint64(column + x)] = last_state if shows_states else shades[uint64(population)]


@piece
def first_leaf(rows: NodeRows, node: int, levels: int) -> int:
    """A leaf with life, `levels` below the node."""
    for _ in range(levels):
        nw, ne, sw, se = quarters(rows, node)
        node = nw or ne or sw or se
    return node


@piece
def two_rows(rows: NodeRows, leaf: int, y: int) -> Word:
    return sum_of_lanes(load(rows, leaf * ROW + y, 1))


@piece
def copy_stamp(pixels: Pixels, from_column: int, from_row: int, column: int, row: int) -> None:
    for y in range(STAMP):
        at, to = (from_row + y) * pixels.shape[1] + from_column, (row + y) * pixels.shape[1] + column
        store(pixels, to, load(pixels, at, 2))


@kernel("void(u4[::1], f8[::1], i8[:, ::1], i8[:, ::1], i8, i8, b1, u1[::1], u1[:, ::1])")
def draw(
    rows: NodeRows,
    populations: Populations,
    stack: Ids,
    drawn: Ids,
    log2_scale: int,
    short: int,
    shows_states: bool,
    shades: Pixels,
    pixels: Pixels,
) -> None:
    """Draw the counted node that stack[0] gives as node, true level, column, row. Descent stops at one pixel.

    `drawn` remembers where nodes of STAMP pixels a side were drawn, so that their repeats are only copied.
    `shades` is scratch space, for the shade of each population that a leaf can put under a pixel.
    """
    height, width = pixels.shape
    share = 0.25**log2_scale
    for population in range(len(shades)):
        shades[population] = shade(min(population, 1 / share), share)
    depth = 1
    while depth:
        depth -= 1
        node, level, column, row = stack[depth, 0], stack[depth, 1], stack[depth, 2], stack[depth, 3]
        side = 1 << max(level - log2_scale, 0)
        if column >= width or row >= height or column + side <= 0 or row + side <= 0:
            continue
        if side == STAMP and 0 <= column <= width - STAMP and 0 <= row <= height - STAMP:
            note = node % len(drawn)
            if drawn[note, 0] == node:
                copy_stamp(pixels, drawn[note, 1], drawn[note, 2], column, row)
                continue
            drawn[note, 0], drawn[note, 1], drawn[note, 2] = node, column, row
        if short and (level + short == LEAF_LEVEL or (side == 1 and shows_states)):
            leaf = first_leaf(rows, node, level + short - LEAF_LEVEL)
            draw_state_leaf(rows, leaf, column, row, log2_scale, shows_states, shades, pixels)
        elif level + short == LEAF_LEVEL:
            draw_leaf(rows, node, column, row, log2_scale, shades, pixels)
        elif side == 1:
            pixels[row, column] = shade(populations[4 * node + 3], share)
        else:
            for which in range(4):
                if field(rows, node, which):
                    stack[depth, 0], stack[depth, 1] = field(rows, node, which), level - 1
                    stack[depth, 2] = column + (which & 1) * (side >> 1)
                    stack[depth, 3] = row + (which >> 1) * (side >> 1)
                    depth += 1


@kernel("void(u4[::1], i8[::1], i8[::1], i8[::1], i8, i8[:, ::1], u1[::1])")
def list_cells(rows: NodeRows, leaves: Ids, xs: Ids, ys: Ids, short: int, cells: Cells, states: States) -> None:
    """List, in reading order, the cells of leaves that are themselves in reading order, with any states."""
    listed = start = 0
    while start < len(leaves):
        stop = start
        while stop < len(leaves) and ys[stop] == ys[start]:
            stop += 1
        for y in range(LEAF_SIDE >> short):
            for index in range(start, stop):
                bits = live_in_row(rows, leaves[index], y, short)
                while bits:
                    x = lowest_one(uint64(bits))
                    cells[listed, 0], cells[listed, 1] = xs[index] + x, ys[index] + y
                    if short:
                        states[listed] = state_at(rows, leaves[index], x, y)
                    bits &= bits - 1
                    listed += 1
        start = stop
