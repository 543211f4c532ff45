"""The leaves of a tree of many states, and the future of four of them under a decision tree.

A leaf is a square of LEAF_CELLS a side, a byte to a cell, at the start of a leaf's rows. It is smaller than a leaf of
two states, so the tree's levels, and the log2 of its steps, count LEVELS_SHORT more than they really are.
"""

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.kernels.jit import piece, uint64
from lifeboard.life.plane.nodes import LEAF_LEVEL, LEAF_SIDE, ROW, NodeRows

LEVELS_SHORT = 3
LEAF_CELLS = 1 << LEAF_LEVEL - LEVELS_SHORT
SIDE, LEAF_WORDS = 2 * LEAF_CELLS, LEAF_CELLS // 4

StateRule = tuple[NDArray[np.uint32], NDArray[np.int64], int, NDArray[np.uint32], NDArray[np.uint8]]
"""A tree's branches; the distances to the cells that it asks, in a square of SIDE; its root; and room for two such
squares, both as words and as bytes."""
STATE_RULE = "Tuple((u4[::1], i8[::1], i8, u4[::1], u1[::1]))"


@piece
def branch(rule: StateRule, node: int, at: int) -> int:
    return uint64(rule[0][uint64(node) + uint64(rule[4][uint64(at)])])  # type: ignore[no-any-return]


@piece
def draft_states(
    rows: NodeRows, four: tuple[int, int, int, int], generations: int, rule: StateRule, draft: int
) -> None:
    """Write the centre of four leaves, some generations later, at `draft`."""
    _, to, root, words, cells = rule
    for which in range(4):
        start = ((which >> 1) * LEAF_CELLS * 2 + (which & 1)) * LEAF_WORDS
        for y in range(LEAF_CELLS):
            for x in range(LEAF_WORDS):
                words[uint64(start + y * 2 * LEAF_WORDS + x)] = rows[uint64(four[which] * ROW + y * LEAF_WORDS + x)]
    old, new = 0, SIDE * SIDE
    first, second, third, fourth, fifth = to[0], to[1], to[2], to[3], to[4]
    sixth, seventh, eighth, ninth = to[-4], to[-3], to[-2], to[-1]
    for margin in range(LEAF_CELLS // 2 - generations + 1, LEAF_CELLS // 2 + 1):
        for y in range(margin, SIDE - margin):
            for place in range(y * SIDE + margin, (y + 1) * SIDE - margin):
                at = old + place
                found = branch(rule, branch(rule, branch(rule, root, at + first), at + second), at + third)
                found = branch(rule, branch(rule, found, at + fourth), at + fifth)
                if len(to) == 9:
                    found = branch(rule, branch(rule, found, at + sixth), at + seventh)
                    found = branch(rule, branch(rule, found, at + eighth), at + ninth)
                cells[uint64(new + place)] = found
        old, new = new, old
    for word in range(LEAF_SIDE):
        rows[uint64(draft * ROW + word)] = 0
    for word in range(LEAF_CELLS * LEAF_WORDS):
        at = old + (word // LEAF_WORDS + LEAF_CELLS // 2) * SIDE + LEAF_CELLS // 2 + word % LEAF_WORDS * 4
        rows[uint64(draft * ROW + word)] = cells[at] | cells[at + 1] << 8 | cells[at + 2] << 16 | cells[at + 3] << 24
