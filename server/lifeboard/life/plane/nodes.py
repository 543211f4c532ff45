"""The quadtree's nodes, each stored once.

A node of level k is a square 2**k cells a side, and is named by its row in one array. A row is
eight uint32: the four quarters (nw, ne, sw, se), the cached result and its tag, and the
population as a float64, or 0 if it has not been counted.

A leaf is a node of level 5. It takes four rows: 32 uint32, one for each row of its cells, with
the lowest bit on the left. No row says what it is; whoever walks the tree knows the level.

Node 0 is empty space at every level, so code never asks how large an empty square is.

A hash table with linear probing finds a node by its content. A slot has the hash in its high half
and the node in its low half, so a miss reads no row and growing the table hashes nothing.
"""

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.kernels.jit import Word, int64, kernel, piece, uint64
from lifeboard.life.kernels.vectors import load, load_halves, store_halves, sum_of_lanes, union_of_lanes

NodeRows = NDArray[np.uint32]
Slots = NDArray[np.uint64]
Ids = NDArray[np.int64]
Store = tuple[NodeRows, Slots, Ids]
"""The rows, flat; the hash table; and the number of rows in use, in an array of one."""
STORE = "Tuple((u4[::1], u8[::1], i8[::1]))"

ROW = 8
NW, NE, SW, SE, RESULT, TAG = range(6)
LEAF_LEVEL = 5
LEAF_SIDE = 32
LEAF_ROWS = 4

FACTORS = np.random.default_rng(289).integers(0, 2**64, LEAF_SIDE, np.uint64) | uint64(1)
HALF, LOW_HALF = uint64(32), uint64(0xFFFFFFFF)


@piece
def field(rows: NodeRows, node: int, which: int) -> Word:
    return int64(rows[uint64(node * ROW + which)])


@piece
def quarters(rows: NodeRows, node: int) -> tuple[int, int, int, int]:
    return field(rows, node, NW), field(rows, node, NE), field(rows, node, SW), field(rows, node, SE)


@piece
def mixed(total: Word, is_leaf: int) -> Word:
    """A 32-bit hash whose lowest bit tells leaves from other nodes."""
    return ((total ^ (total >> HALF)) * FACTORS[4] >> uint64(33) << uint64(1)) | uint64(is_leaf)


@piece
def hash_four(nw: int, ne: int, sw: int, se: int, is_leaf: int) -> Word:
    """For a leaf in which only the first four words are used, this is the same as `hash_leaf`."""
    north = uint64(nw) * FACTORS[0] + uint64(ne) * FACTORS[1]
    return mixed(north + uint64(sw) * FACTORS[2] + uint64(se) * FACTORS[3], is_leaf)


@piece
def hash_node(nw: int, ne: int, sw: int, se: int) -> Word:
    return hash_four(nw, ne, sw, se, 0)


@piece
def hash_leaf(rows: NodeRows, leaf: int) -> Word:
    return mixed(sum_of_lanes(load_halves(rows, leaf * ROW) * load(FACTORS, 0, LEAF_SIDE)), 1)


@piece
def first_slot(slots: Slots, hashed: Word) -> Word:
    return hashed * uint64(len(slots)) >> HALF


@piece
def next_slot(slots: Slots, slot: Word) -> Word:
    return slot + uint64(1) if slot + uint64(1) < uint64(len(slots)) else uint64(0)


@piece
def enter(slots: Slots, hashed: Word, node: int) -> None:
    """Add a node that is known not to be in the table."""
    slot = first_slot(slots, hashed)
    while slots[slot]:
        slot = next_slot(slots, slot)
    slots[slot] = hashed << HALF | uint64(node)


@piece
def join(store: Store, nw: int, ne: int, sw: int, se: int) -> int:
    """The node with these quarters. The caller has made sure of a free row."""
    return find_or_add(store, nw, ne, sw, se, 0)


@piece
def find_or_add(store: Store, nw: int, ne: int, sw: int, se: int, is_leaf: int) -> int:
    """The node, or the leaf, that starts with these four words. The rest of a new one is zeros."""
    rows, slots, used = store
    if nw | ne | sw | se == 0:
        return 0
    hashed = hash_four(nw, ne, sw, se, is_leaf)
    slot = first_slot(slots, hashed)
    while slots[slot]:
        if slots[slot] >> HALF == hashed:
            node = int64(slots[slot] & LOW_HALF)
            a, b, c, d = quarters(rows, node)
            if (a ^ nw) | (b ^ ne) | (c ^ sw) | (d ^ se) == 0:
                return node
        slot = next_slot(slots, slot)
    node = int64(used[0])
    used[0] += LEAF_ROWS if is_leaf else 1
    slots[slot] = hashed << HALF | uint64(node)
    for which, value in enumerate((nw, ne, sw, se, 0, 0, 0, 0)):
        rows[uint64(node * ROW + which)] = value
    for which in range(ROW, LEAF_SIDE if is_leaf else ROW):
        rows[uint64(node * ROW + which)] = 0
    return node


@piece
def differ(rows: NodeRows, leaf: int, other: int) -> bool:
    return bool(union_of_lanes(load(rows, leaf * ROW, 16) ^ load(rows, other * ROW, 16)))


@piece
def keep_leaf(store: Store, draft: int, hashed: Word) -> int:
    """The leaf with the cells that were written at `draft`, a place among the free rows."""
    rows, slots, used = store
    if hashed == mixed(uint64(0), 1) and not differ(rows, draft, 0):
        return 0
    slot = first_slot(slots, hashed)
    while slots[slot]:
        if slots[slot] >> HALF == hashed and not differ(rows, draft, int64(slots[slot] & LOW_HALF)):
            return int64(slots[slot] & LOW_HALF)
        slot = next_slot(slots, slot)
    leaf = int64(used[0])
    used[0] += LEAF_ROWS
    slots[slot] = hashed << HALF | uint64(leaf)
    if draft != leaf:
        store_halves(rows, leaf * ROW, load_halves(rows, draft * ROW))
    return leaf


@kernel(f"i8({STORE}, i8, i8)")
def pad(store: Store, node: int, levels: int) -> int:
    """The node that is `levels` higher, with this one at its centre. Each level needs five free rows."""
    for _ in range(levels):
        nw, ne, sw, se = quarters(store[0], node)
        nw, ne = join(store, 0, 0, 0, nw), join(store, 0, 0, ne, 0)
        node = join(store, nw, ne, join(store, 0, sw, 0, 0), join(store, se, 0, 0, 0))
    return node


@kernel(f"UniTuple(i8, 2)({STORE}, i8, i8)")
def trim(store: Store, node: int, level: int) -> tuple[int, int]:
    """The smallest centre of the node that has all its life and is not a leaf, and its level. It needs a free row."""
    rows = store[0]
    four = quarters(rows, node)
    while level > LEAF_LEVEL + 1:
        outer = 0
        for which in range(4):
            for part in range(4):
                outer |= field(rows, four[which], part) if part != 3 - which else 0
        if outer:
            break
        nw, ne, sw, se = four
        four, level = (field(rows, nw, SE), field(rows, ne, SW), field(rows, sw, NE), field(rows, se, NW)), level - 1
    return join(store, four[0], four[1], four[2], four[3]), level


@kernel(f"void({STORE}, i8[:, ::1], i8[::1])")
def join_many(store: Store, fours: Ids, nodes: Ids) -> None:
    for index in range(len(nodes)):
        nodes[index] = join(store, fours[index, NW], fours[index, NE], fours[index, SW], fours[index, SE])


@kernel(f"void({STORE}, u4[:, ::1], i8[::1])")
def keep_leaves(store: Store, bits: NodeRows, leaves: Ids) -> None:
    rows, _, used = store
    for index in range(len(leaves)):
        store_halves(rows, used[0] * ROW, load_halves(bits, index * LEAF_SIDE))
        leaves[index] = keep_leaf(store, used[0], hash_leaf(rows, used[0]))


@kernel("void(u8[::1], u8[::1])")
def rehash(old: Slots, new: Slots) -> None:
    for entry in old:
        if entry:
            enter(new, entry >> HALF, entry & LOW_HALF)
