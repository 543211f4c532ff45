"""Between a pool's tree and a Quadtree, which belongs to no pool. Neither is ever expanded."""

import numpy as np

from lifeboard.life.plane.nodes import LEAF_LEVEL, LEAF_ROWS, LEAF_SIDE, Ids
from lifeboard.life.plane.pool import Pool, Root
from lifeboard.life.plane.tree import LOWEST_ROOT, SQUARES_AT_ONCE, painted, squares_of_pixels, trimmed
from lifeboard.life.quadtree import ANCHOR, Quadtree, distinct, distinct_fours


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
    pool.reserve(LEAF_ROWS * len(leaves) + sum(map(len, upper)))
    halves = _assembled(tree.blocks, sixteens)
    parts = np.array_split(leaves, len(leaves) // SQUARES_AT_ONCE + 1)
    nodes = np.concatenate([pool.keep_leaves(_assembled(halves, part).view(np.uint32)) for part in parts])
    for fours in upper:
        nodes = pool.join_many(nodes[fours])
    return trimmed(pool, pool.pin(int(nodes[-1]), tree.level))


def quadtree_of(pool: Pool, root: Root) -> Quadtree:
    nodes, levels = np.array([0, root.node]), []
    for _ in range(LEAF_LEVEL, root.level):
        nodes, _, fours = distinct(pool.rows[nodes, :4])
        levels.append(fours.reshape(-1, 4))
    # A leaf's bytes, as [leaf, y of 16, y of 8, row, x of 16, x of 8], become sixteen blocks of a word each.
    parts = pool.leaf_bits(nodes).view(np.uint8).reshape(-1, 2, 2, LEAF_SIDE // 4, 2, 2)
    words = np.ascontiguousarray(parts.transpose(0, 1, 4, 2, 5, 3)).view(np.uint64)
    blocks, _, block_index = distinct(words)
    sixteens, sixteen_index = distinct_fours(block_index.reshape(-1, 4))
    return Quadtree(blocks.view(np.uint8).reshape(-1, 8), [sixteens, sixteen_index.reshape(-1, 4), *levels[::-1]])


def _assembled(squares: np.ndarray, fours: Ids) -> np.ndarray:
    """Squares of twice the side. Each square is its rows' bytes, end to end."""
    row_bytes = int((squares.shape[1] // 8) ** 0.5)
    quarters = squares[fours].reshape(len(fours), 2, 2, 8 * row_bytes, row_bytes)
    return np.ascontiguousarray(quarters.transpose(0, 1, 3, 2, 4)).reshape(len(fours), 4 * squares.shape[1])
