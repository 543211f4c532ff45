"""The garbage collector: mark what the roots reach, then slide it to the front. That renumbers the nodes."""

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.kernels.jit import int64, kernel
from lifeboard.life.plane.nodes import (
    LEAF_LEVEL,
    LEAF_ROWS,
    RESULT,
    ROW,
    STORE,
    TAG,
    Ids,
    NodeRows,
    Store,
    enter,
    field,
    hash_leaf,
    hash_node,
    quarters,
)

Sizes = NDArray[np.uint8]
"""For each row, how many rows the live node that starts there takes: 0, 1 or LEAF_ROWS."""


@kernel("i8(u4[::1], u1[::1], i8[:, ::1], i8, i8, b1)")
def mark(rows: NodeRows, sizes: Sizes, stack: Ids, root: int, level: int, with_results: bool) -> int:
    """Mark every node that `root` reaches, by setting its size. Returns how many rows that is."""
    stack[0, 0], stack[0, 1] = root, level
    depth, marked = 1, 0
    while depth:
        depth -= 1
        node, level = stack[depth, 0], stack[depth, 1]
        if node and not sizes[node]:
            sizes[node] = LEAF_ROWS if level == LEAF_LEVEL else 1
            marked += sizes[node]
            if level > LEAF_LEVEL:
                for which in range(RESULT + 1 if with_results else RESULT):
                    stack[depth, 0], stack[depth, 1] = field(rows, node, which), level - 1
                    depth += 1
    return marked


@kernel(f"void({STORE}, u1[::1], i8[::1])")
def compact(store: Store, sizes: Sizes, roots: Ids) -> None:
    """Keep only the marked nodes, and rename `roots` to match. A result that was not marked is forgotten."""
    rows, slots, used = store
    new_names = slots  # The table is rebuilt below, so until then it is free scratch space.
    new_names[0], used[0] = 0, LEAF_ROWS
    for node in range(LEAF_ROWS, len(sizes)):
        new_names[node] = used[0] if sizes[node] else 0
        used[0] += sizes[node]
    for node in range(len(sizes)):
        if sizes[node] == 1:
            result = field(rows, node, RESULT)
            if result and not sizes[result]:
                rows[node * ROW + TAG] = 0
            for which in range(RESULT + 1):
                rows[node * ROW + which] = new_names[field(rows, node, which)]
        for offset in range(sizes[node] * ROW):
            rows[int64(new_names[node]) * ROW + offset] = rows[node * ROW + offset]
    for index in range(len(roots)):
        roots[index] = new_names[roots[index]]

    for slot in range(len(slots)):
        slots[slot] = 0
    node = LEAF_ROWS
    for size in sizes:
        if size:
            nw, ne, sw, se = quarters(rows, node)
            enter(slots, hash_node(nw, ne, sw, se) if size == 1 else hash_leaf(rows, node), node)
            node += size
