"""Between a pool's tree and a Quadtree or StateQuadtree, which belongs to no pool. Neither is ever expanded."""

from collections.abc import Callable

import numpy as np

from lifeboard.life.plane.nodes import LEAF_LEVEL, LEAF_ROWS, LEAF_SIDE, Ids, NodeRows
from lifeboard.life.plane.pool import Pool, Root
from lifeboard.life.plane.tree import LOWEST_ROOT, SQUARES_AT_ONCE, as_leaves, painted, squares_of_pixels, trimmed
from lifeboard.life.quadtree import ANCHOR, Quadtree, distinct, distinct_fours
from lifeboard.life.state_quadtree import StateQuadtree


def planted(pool: Pool, tree: Quadtree) -> Root:
    if tree.level < LOWEST_ROOT:
        bits = tree.blocks
        for fours in tree.levels:
            bits = _assembled(bits, fours)
        pixels = np.unpackbits(bits[-1].reshape(1 << tree.level, -1), axis=1, bitorder="little")
        root, half = pool.pin(0, LOWEST_ROOT), 1 << tree.level - 1
        for squares in squares_of_pixels(pixels, ANCHOR[0] - half, ANCHOR[1] - half):
            root = painted(pool, root, squares, alive=True)
        return root

    sixteens, leaves, *upper = tree.levels
    halves = _assembled(tree.blocks, sixteens)
    return _joined(pool, leaves, upper, lambda fours: _assembled(halves, fours).view(np.uint32))


def planted_states(pool: Pool, tree: StateQuadtree) -> Root:
    blocks, (leaves, *upper) = tree.padded()
    return _joined(pool, leaves, upper, lambda fours: as_leaves(blocks.view(np.uint32)[fours, 0]))


def _joined(pool: Pool, leaves: Ids, upper: list[Ids], words_of: Callable[[Ids], NodeRows]) -> Root:
    """The root of the levels above the leaves. `words_of` makes some of the leaves from the rows of their quarters."""
    pool.reserve(LEAF_ROWS * len(leaves) + sum(map(len, upper)))
    parts = np.array_split(leaves, len(leaves) // SQUARES_AT_ONCE + 1)
    nodes = np.concatenate([pool.keep_leaves(words_of(part)) for part in parts])
    for fours in upper:
        nodes = pool.join_many(nodes[fours])
    return trimmed(pool, pool.pin(int(nodes[-1]), LEAF_LEVEL + len(upper)))


def _levels_of(pool: Pool, root: Root) -> tuple[Ids, list[Ids]]:
    """The distinct leaves, and the levels above them from the lowest up."""
    nodes, levels = np.array([0, root.node]), []
    for _ in range(LEAF_LEVEL, root.level):
        nodes, _, fours = distinct(pool.rows[nodes, :4])
        levels.append(fours.reshape(-1, 4))
    return nodes, levels[::-1]


def state_quadtree_of(pool: Pool, root: Root) -> StateQuadtree:
    nodes, levels = _levels_of(pool, root)
    blocks, _, index = distinct(pool.rows[nodes, :4])
    return StateQuadtree(blocks.view(np.uint8).reshape(-1, 4), [index.reshape(-1, 4), *levels])


def quadtree_of(pool: Pool, root: Root) -> Quadtree:
    nodes, levels = _levels_of(pool, root)
    # A leaf's bytes, as [leaf, y of 16, y of 8, row, x of 16, x of 8], become sixteen blocks of a word each.
    parts = pool.leaf_bits(nodes).view(np.uint8).reshape(-1, 2, 2, LEAF_SIDE // 4, 2, 2)
    words = np.ascontiguousarray(parts.transpose(0, 1, 4, 2, 5, 3)).view(np.uint64)
    blocks, _, block_index = distinct(words)
    sixteens, sixteen_index = distinct_fours(block_index.reshape(-1, 4))
    return Quadtree(blocks.view(np.uint8).reshape(-1, 8), [sixteens, sixteen_index.reshape(-1, 4), *levels])


def _assembled(squares: np.ndarray, fours: Ids) -> np.ndarray:
    """Squares of twice the side. Each square is its rows' bytes, end to end."""
    row_bytes = int((squares.shape[1] // 8) ** 0.5)
    quarters = squares[fours].reshape(len(fours), 2, 2, 8 * row_bytes, row_bytes)
    return np.ascontiguousarray(quarters.transpose(0, 1, 3, 2, 4)).reshape(len(fours), 4 * squares.shape[1])
