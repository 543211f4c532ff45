"""Changing a tree's shape: padding and trimming its root, and writing leaves into it.

A root is always centred on the anchor. Bulk work goes a level at a time, in NumPy.
"""

from collections.abc import Iterator

import numpy as np

from lifeboard.life.geometry import Cells, Pixels, States
from lifeboard.life.plane import nodes as node_kernels
from lifeboard.life.plane.nodes import LEAF_LEVEL, LEAF_ROWS, LEAF_SIDE, Ids, NodeRows
from lifeboard.life.plane.pool import Pool, Root
from lifeboard.life.plane.state_leaf import BYTE_OF_CELL, LEAF_CELLS
from lifeboard.life.quadtree import ANCHOR

LOWEST_ROOT = LEAF_LEVEL + 1
CELLS_AT_ONCE = 2**18
SQUARES_AT_ONCE = 2**14

LooseLeaves = tuple[Ids, Ids, NodeRows]
"""Leaves that are in no pool: their columns and rows, counted in leaves from the anchor, and their bits."""


def padded(pool: Pool, root: Root, level: int) -> Root:
    """The same cells under a root of at least `level`."""
    pool.reserve(5 * (levels := max(level - root.level, 0)))
    return pool.pin(node_kernels.pad(pool.store, root.node, levels), root.level + levels)


def trimmed(pool: Pool, root: Root) -> Root:
    """The same cells under the lowest root that holds them."""
    pool.reserve(1)
    return pool.pin(*node_kernels.trim(pool.store, root.node, root.level))


def _distinct_places(xs: Ids, ys: Ids) -> tuple[Ids, Ids, Ids]:
    """The distinct places among those given, and for each given one its index among them."""
    order = np.lexsort((xs, ys))
    xs, ys = xs[order], ys[order]
    is_first = _changes(xs, ys)
    index = np.empty_like(order)
    index[order] = np.cumsum(is_first) - 1
    return xs[is_first], ys[is_first], index


def _changes(xs: Ids, ys: Ids) -> np.ndarray:
    return np.concatenate(([True], (xs[1:] != xs[:-1]) | (ys[1:] != ys[:-1])))


def squares_of_cells(cells: Cells) -> Iterator[LooseLeaves]:
    for start in range(0, len(cells), CELLS_AT_ONCE):
        part = cells[start : start + CELLS_AT_ONCE]
        xs, ys = part[:, 0] - ANCHOR[0], part[:, 1] - ANCHOR[1]
        # Cells mostly come in runs along a row. Merging each run first leaves far less to sort.
        runs = np.flatnonzero(_changes(xs >> LEAF_LEVEL, ys))
        run_bits = np.bitwise_or.reduceat(np.uint32(1) << (xs & 31).astype(np.uint32), runs)
        columns, rows, index = _distinct_places(xs[runs] >> LEAF_LEVEL, ys[runs] >> LEAF_LEVEL)
        bits = np.zeros((len(columns), LEAF_SIDE), np.uint32)
        np.bitwise_or.at(bits.reshape(-1), index * LEAF_SIDE + (ys[runs] & 31), run_bits)
        yield from _in_parts(columns, rows, bits)


def squares_of_states(cells: Cells, states: States | int) -> Iterator[LooseLeaves]:
    """Leaves of states, as `state_leaf` lays them out. A cell that is given twice takes its later state."""
    if len(cells):
        (columns, xs), (rows, ys) = (divmod(cells[:, axis] - ANCHOR[axis], LEAF_CELLS) for axis in range(2))
        columns, rows, index = _distinct_places(columns, rows)
        contents = np.zeros((len(columns), LEAF_CELLS**2), np.uint8)
        contents[index, BYTE_OF_CELL[ys, xs]] = states
        for some_columns, some_rows, blocks in _in_parts(columns, rows, contents.view(np.uint32)):
            yield some_columns, some_rows, as_leaves(blocks)


def as_leaves(blocks: NodeRows) -> NodeRows:
    """Leaves of states from their four blocks, with the zeros that fill them out."""
    return np.pad(blocks, ((0, 0), (0, LEAF_SIDE - 4)))


def squares_of_pixels(pixels: Pixels, x: int, y: int) -> Iterator[LooseLeaves]:
    (column, left), (row, top) = divmod(x - ANCHOR[0], LEAF_SIDE), divmod(y - ANCHOR[1], LEAF_SIDE)
    height, width = pixels.shape
    aligned = np.pad(pixels, ((top, -(top + height) % LEAF_SIDE), (left, -(left + width) % LEAF_SIDE)))
    words = np.ascontiguousarray(np.packbits(aligned, axis=1, bitorder="little")).view(np.uint32)
    bits = words.reshape(-1, LEAF_SIDE, words.shape[1]).transpose(0, 2, 1)
    rows, columns = np.nonzero(bits.any(axis=2))
    return _in_parts(columns + column, rows + row, bits[rows, columns])


def _in_parts(columns: Ids, rows: Ids, bits: NodeRows) -> Iterator[LooseLeaves]:
    """Split the leaves into batches.

    The pool reserves rows as if no two were alike, which is too much for all at once.
    """
    for start in range(0, len(columns), SQUARES_AT_ONCE):
        part = slice(start, start + SQUARES_AT_ONCE)
        yield columns[part], rows[part], bits[part]


def painted(pool: Pool, root: Root, squares: LooseLeaves, alive: bool) -> Root:
    """A tree in which the squares' cells are alive, or dead."""
    columns, rows, bits = squares
    reach = max(int(max(~places.min(), places.max())) for places in (columns, rows))
    root = padded(pool, root, LOWEST_ROOT + reach.bit_length())
    half = 1 << root.level - LOWEST_ROOT
    columns, rows = columns + half, rows + half

    # Go up from the leaves, noting which quarter of its parent each changed node is.
    paths = []
    for _ in range(LEAF_LEVEL, root.level):
        which = (columns & 1) + 2 * (rows & 1)
        columns, rows, parent = _distinct_places(columns >> 1, rows >> 1)
        paths.append((parent, which))
    pool.reserve(LEAF_ROWS * len(bits) + sum(len(parent) for parent, _ in paths[1:]) + 1)

    # Go down from the root, finding the nodes that are in those places now.
    nodes, old_quarters = np.array([root.node]), []
    for parent, which in reversed(paths):
        old_quarters.append(pool.rows[nodes, :4].astype(np.int64))
        nodes = old_quarters[-1][parent, which]

    # Go up again, building their replacements.
    old_bits = pool.leaf_bits(nodes)
    nodes = pool.keep_leaves(old_bits | bits if alive else old_bits & ~bits)
    for (parent, which), fours in zip(paths, reversed(old_quarters), strict=True):
        fours[parent, which] = nodes
        nodes = pool.join_many(fours)
    return trimmed(pool, pool.pin(int(nodes[0]), root.level))


def placed_leaves(pool: Pool, root: Root) -> tuple[Ids, Ids, Ids]:
    """Every leaf with life, once for each place that it stands in, with its first cell's x and y."""
    nodes, columns, rows = np.array([root.node]), np.array([0]), np.array([0])
    for _ in range(LEAF_LEVEL, root.level):
        fours = pool.rows[nodes, :4]
        parent, which = np.nonzero(fours)
        nodes = fours[parent, which].astype(np.int64)
        columns, rows = 2 * columns[parent] + (which & 1), 2 * rows[parent] + (which >> 1)
    order, half = np.lexsort((columns, rows)), 1 << root.level - LOWEST_ROOT
    side = LEAF_SIDE >> pool.levels_short
    xs, ys = (columns[order] - half) * side + ANCHOR[0], (rows[order] - half) * side + ANCHOR[1]
    return nodes[order], xs, ys
