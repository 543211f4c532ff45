"""The leaves of a tree of many states, and the future of four of them under a decision tree.

A *block* is 2 × 2 cells in a uint32, a byte each in reading order. A leaf is 4 × 4 cells, and has its four blocks where
another node has its quarters. It is smaller than a leaf of two states, so the tree's levels, and the log2 of its steps,
count LEVELS_SHORT more than they really are.

A rule meets few kinds of 4 × 4 square, so a small table remembers the next generation of the centre of each.
"""

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.kernels.jit import int64, piece, uint64
from lifeboard.life.plane.nodes import LEAF_LEVEL, NodeRows, Store, field, find_or_add, hash_node
from lifeboard.life.rules.tree import Tree

LEVELS_SHORT = 3
LEAF_CELLS = 1 << LEAF_LEVEL - LEVELS_SHORT
LOG2_ENTRIES, ENTRY, GRID = 12, 5, 16
BYTE_OF_CELL = np.array([[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]])
"""Which of a leaf's bytes has each cell, indexed [y, x]."""
BYTES_BY_OFFSET = {(x - 1, y - 1): BYTE_OF_CELL[y : y + 2, x : x + 2].ravel() for x in range(3) for y in range(3)}
"""Where a leaf has the cells that lie at some offset from each of the four at its centre."""

StateRule = tuple[NDArray[np.uint32], int, NDArray[np.int64], NDArray[np.uint32], NDArray[np.uint8]]
"""A decision tree's branches and root; for each of its levels, the four bytes that it asks; and the table, both as
words and as bytes. The table starts with room for a GRID of blocks. Then each ENTRY is four blocks and their future."""
STATE_RULE = "Tuple((u4[::1], i8, i8[:, ::1], u4[::1], u1[::1]))"


def state_rule(tree: Tree) -> StateRule:
    """An entry of zeros is true from the start, since no rule on the plane fills empty space."""
    asked, table = [BYTES_BY_OFFSET[cell] for cell in tree.cells], np.zeros(GRID + (ENTRY << LOG2_ENTRIES), np.uint32)
    return tree.branches, tree.root, np.array(asked, np.int64), table, table.view(np.uint8)


@piece
def state_at(rows: NodeRows, leaf: int, x: int, y: int) -> int:
    return int64(field(rows, leaf, (x >> 1) + (y & 2)) >> 8 * (x & 1) + 16 * (y & 1) & 255)


@piece
def state_leaf(store: Store, nw: int, ne: int, sw: int, se: int) -> int:
    """The leaf with these blocks. The caller has made sure of a leaf's free rows."""
    return find_or_add(store, nw, ne, sw, se, 1)


@piece
def word(words: NDArray[np.unsignedinteger], at: int) -> int:
    return int64(words[uint64(at)])


@piece
def future_of_blocks(rule: StateRule, nw: int, ne: int, sw: int, se: int) -> int:
    """The block at the centre of these four, a generation later."""
    branches, root, asked, table, cells = rule
    at = GRID + ENTRY * int64(hash_node(nw, ne, sw, se) >> uint64(32 - LOG2_ENTRIES))
    if word(table, at) ^ nw | word(table, at + 1) ^ ne | word(table, at + 2) ^ sw | word(table, at + 3) ^ se:
        table[at], table[at + 1], table[at + 2], table[at + 3] = nw, ne, sw, se
        nw = ne = sw = se = root
        for level in range(len(asked)):
            nw = word(branches, nw + word(cells, 4 * at + asked[level, 0]))
            ne = word(branches, ne + word(cells, 4 * at + asked[level, 1]))
            sw = word(branches, sw + word(cells, 4 * at + asked[level, 2]))
            se = word(branches, se + word(cells, 4 * at + asked[level, 3]))
        table[at + 4] = nw | ne << 8 | sw << 16 | se << 24
    return word(table, at + 4)


@piece
def shrink_grid(rule: StateRule, side: int, passes_time: bool) -> None:
    """Replace the grid's blocks by the `side` × `side` that lie between them."""
    grid = rule[3]
    for y in range(side):
        for x in range(side):
            at = 4 * y + x
            nw, ne, sw, se = word(grid, at), word(grid, at + 1), word(grid, at + 4), word(grid, at + 5)
            centre = nw >> 24 | ne >> 8 & 0xFF00 | sw << 8 & 0xFF0000 | se << 24
            grid[uint64(at)] = future_of_blocks(rule, nw, ne, sw, se) if passes_time else centre


@piece
def future_of_leaves(store: Store, four: tuple[int, int, int, int], is_two_generations: bool, rule: StateRule) -> int:
    """The leaf at the centre of four leaves, one or two generations later."""
    grid = rule[3]
    for y in range(4):
        for x in range(4):
            grid[4 * y + x] = field(store[0], four[(x >> 1) + (y & 2)], (x & 1) + 2 * (y & 1))
    shrink_grid(rule, 3, True)
    shrink_grid(rule, 2, is_two_generations)
    return state_leaf(store, word(grid, 0), word(grid, 1), word(grid, 4), word(grid, 5))
