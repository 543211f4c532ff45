"""HashLife (Gosper, 1984): the future of a square's centre depends on that square alone, so cache it.

The *result* of a node of level k is its centre, of level k - 1, some generations later: 2**(k - 2) of them
at most, since nothing outruns one cell a generation. To find it:

1. Cut the node into nine overlapping squares of half its side, and take their results.
2. Join those into four overlapping squares, and take their results.
3. Join these four.

For a smaller step, 1 takes the nine's centres as they are, and all the time passes in 2.

A result is tagged with its rule and step, so changing either clears nothing. The recursion is a loop over
a stack, one frame a level, so that it can stop at any point. To carry on, start again from the top:
what was finished is in the cache.
"""

from lifeboard.life.kernels.circuit import CIRCUIT, Circuit
from lifeboard.life.kernels.jit import Word, int64, kernel, piece, uint64
from lifeboard.life.kernels.vectors import prefetch
from lifeboard.life.plane.nodes import (
    LEAF_LEVEL,
    LEAF_ROWS,
    NE,
    NW,
    RESULT,
    ROW,
    SE,
    STORE,
    SW,
    TAG,
    Ids,
    NodeRows,
    Store,
    field,
    first_slot,
    hash_leaf,
    hash_node,
    join,
    keep_leaf,
    quarters,
)
from lifeboard.life.plane.state_leaf import LEVELS_SHORT, STATE_RULE, StateRule, future_of_leaves, state_leaf
from lifeboard.life.plane.tile import draft_centre, tile_of

OUT_OF_EFFORT, OUT_OF_ROWS = -1, -2
TILE_LEVEL = LEAF_LEVEL + 1
ROWS_PER_TURN = 9 * LEAF_ROWS + 9
SIGNATURE = f"UniTuple(i8, 2)({STORE}, i8[::1], i8, i8, i8, i8, {{circuit}}, {{states}}, i8)"

Four = tuple[Word, Word, Word, Word]

# The layout of a frame of the stack. Its first 13 places hold the nine squares and then the four, each later replaced
# by its result. These are the offsets of the rest, and the frame's length.
NODE, CURSOR, SIXTEEN, HASHES, FRAME = 13, 14, 16, 32, 48


@piece
def tag_for(level: int, log2_step: int, rule: int) -> int:
    return rule << 10 | (min(log2_step, level - 2) + 1)


@piece
def remember(rows: NodeRows, node: int, result: int, tag: int) -> None:
    rows[uint64(node * ROW + RESULT)] = result
    rows[uint64(node * ROW + TAG)] = tag


@piece
def get(stack: Ids, at: int) -> int:
    """Numba tests a signed index for being negative, which slows the loops here."""
    return int64(stack[uint64(at)])


@piece
def put(stack: Ids, at: int, value: int) -> None:
    stack[uint64(at)] = value


@piece
def four_at(stack: Ids, at: int, width: int) -> Four:
    """A 2×2 part of a table of nodes that is `width` wide."""
    return get(stack, at), get(stack, at + 1), get(stack, at + width), get(stack, at + width + 1)


@piece
def ninth(stack: Ids, frame: int, index: int) -> Four:
    return four_at(stack, frame + SIXTEEN + index + index // 3, 4)


@piece
def expect(store: Store, four: Four) -> None:
    """Prefetch the hash slot of a node that will be looked up soon, so that the waits for several slots overlap."""
    prefetch(store[1], first_slot(store[1], hash_node(four[0], four[1], four[2], four[3])))


@piece
def join_four(store: Store, four: Four) -> int:
    return join(store, four[0], four[1], four[2], four[3])


@piece
def centre_of_tile(store: Store, four: Four, states: StateRule | None) -> int:
    """The leaf at the centre of four leaves."""
    (nw, ne, sw, se), rows, draft = four, store[0], store[2][0]
    if states is not None:
        return state_leaf(store, field(rows, nw, SE), field(rows, ne, SW), field(rows, sw, NE), field(rows, se, NW))
    draft_centre(rows, tile_of(rows, nw, ne, sw, se), 0, 0, None, draft)
    return keep_leaf(store, draft, hash_leaf(rows, draft))


@piece
def cut_into_nine(store: Store, stack: Ids, frame: int, level: int, log2_step: int, states: StateRule | None) -> int:
    """Make the nine overlapping squares. Returns the index of the first square that still needs its result."""
    rows = store[0]
    corners = quarters(rows, get(stack, frame + NODE))
    for which in range(4):
        put(stack, frame + (which & 1) * 2 + (which >> 1) * 6, corners[which])
        at = frame + SIXTEEN + (which & 1) * 2 + (which >> 1) * 8
        for part in range(4):
            put(stack, at + (part & 1) + (part >> 1) * 4, field(rows, corners[which], part))
    if log2_step >= level - 2:
        # These are written out, since LLVM does not unroll a loop of them, and would work out each hash twice.
        north, west, middle = ninth(stack, frame, 1), ninth(stack, frame, 3), ninth(stack, frame, 4)
        east, south = ninth(stack, frame, 5), ninth(stack, frame, 7)
        expect(store, north), expect(store, west), expect(store, middle), expect(store, east), expect(store, south)
        put(stack, frame + 1, join_four(store, north))
        put(stack, frame + 3, join_four(store, west))
        put(stack, frame + 4, join_four(store, middle))
        put(stack, frame + 5, join_four(store, east))
        put(stack, frame + 7, join_four(store, south))
        return 0
    for index in range(9):
        nw, ne, sw, se = ninth(stack, frame, index)
        if nw | ne | sw | se == 0:
            centre = 0
        elif level - 1 == TILE_LEVEL:
            centre = centre_of_tile(store, (nw, ne, sw, se), states)
        else:
            centre = join(store, field(rows, nw, SE), field(rows, ne, SW), field(rows, sw, NE), field(rows, se, NW))
        stack[frame + index] = centre
    return 9


@piece
def join_into_four(store: Store, stack: Ids, frame: int) -> None:
    """Join the nine results into four overlapping squares."""
    nw, ne = four_at(stack, frame, 3), four_at(stack, frame + 1, 3)
    sw, se = four_at(stack, frame + 3, 3), four_at(stack, frame + 4, 3)
    expect(store, nw), expect(store, ne), expect(store, sw), expect(store, se)
    put(stack, frame + 9, join_four(store, nw))
    put(stack, frame + 10, join_four(store, ne))
    put(stack, frame + 11, join_four(store, sw))
    put(stack, frame + 12, join_four(store, se))


@piece
def run_tiles(
    store: Store, stack: Ids, frame: int, start: int, stop: int, log2_step: int, rule: int, circuit: Circuit | None
) -> int:
    """Replace the frame's squares, which are tiles, by their results. Returns how many were not cached."""
    rows, slots, used = store
    tag, first_draft, count = tag_for(TILE_LEVEL, log2_step, rule), used[0], 0
    for index in range(start, stop):
        node = stack[frame + index]
        stack[frame + HASHES + index] = 0
        if node and field(rows, node, TAG) != tag:
            draft = first_draft + count * LEAF_ROWS
            nw, ne, sw, se = quarters(rows, node)
            draft_centre(rows, tile_of(rows, nw, ne, sw, se), 1 << min(log2_step, 4), rule, circuit, draft)
            hashed = hash_leaf(rows, draft)
            prefetch(slots, first_slot(slots, hashed))
            stack[frame + HASHES + index] = hashed
            count += 1
    draft = first_draft
    for index in range(start, stop):
        node = stack[frame + index]
        if stack[frame + HASHES + index]:
            remember(rows, node, keep_leaf(store, draft, uint64(stack[frame + HASHES + index])), tag)
            draft += LEAF_ROWS
        stack[frame + index] = field(rows, node, RESULT)
    return count


@piece
def run_state_tiles(
    store: Store, stack: Ids, frame: int, start: int, stop: int, log2_step: int, rule: int, states: StateRule
) -> int:
    """Like `run_tiles`, for the leaves of `state_leaf`."""
    rows, tag, count = store[0], tag_for(TILE_LEVEL, log2_step, rule), 0
    for at in range(frame + start, frame + stop):
        node = get(stack, at)
        if node and field(rows, node, TAG) != tag:
            remember(rows, node, future_of_leaves(store, quarters(rows, node), log2_step > LEVELS_SHORT, states), tag)
            count += 1
        put(stack, at, field(rows, node, RESULT))
    return count


def find_result(
    store: Store,
    stack: Ids,
    root: int,
    level: int,
    log2_step: int,
    rule: int,
    circuit: Circuit | None,
    states: StateRule | None,
    effort: int,
) -> tuple[int, int]:
    """The result of `root`, of level 7 or more, or the reason for stopping; and the effort that is left.

    A unit of effort is one result that was not in the cache. `rule` is a B/S rule's mask or, for another rule, any
    number that stands for it in tags. With `states`, the leaves are those of `state_leaf`.
    """
    rows, _, used = store
    if root == 0 or field(rows, root, TAG) == tag_for(level, log2_step, rule):
        return field(rows, root, RESULT), effort
    frame = 0
    stack[NODE], stack[CURSOR] = root, -1
    while True:
        if used[0] + 2 * ROWS_PER_TURN > len(rows) // ROW:
            return OUT_OF_ROWS, effort
        cursor = get(stack, frame + CURSOR)
        if cursor < 0:
            cursor = cut_into_nine(store, stack, frame, level, log2_step, states)
        if cursor == 9:
            join_into_four(store, stack, frame)
        stop = 9 if cursor < 9 else 13
        if level - 1 == TILE_LEVEL:
            if states is None:
                effort -= run_tiles(store, stack, frame, cursor, stop, log2_step, rule, circuit)
            if states is not None:
                effort -= run_state_tiles(store, stack, frame, cursor, stop, log2_step, rule, states)
            cursor = stop
        tag = tag_for(level - 1, log2_step, rule)
        while cursor < stop:
            node = get(stack, frame + cursor)
            if (node != 0) & (field(rows, node, TAG) != tag):
                break
            put(stack, frame + cursor, field(rows, node, RESULT))
            cursor += 1
        put(stack, frame + CURSOR, cursor)
        if cursor < stop:
            put(stack, frame + FRAME + NODE, get(stack, frame + cursor))
            put(stack, frame + FRAME + CURSOR, -1)
            frame, level = frame + FRAME, level - 1
        elif cursor == 13:
            result = join_four(store, four_at(stack, frame + 9, 2))
            remember(rows, get(stack, frame + NODE), result, tag_for(level, log2_step, rule))
            effort -= 1
            if frame == 0:
                return result, effort
            if effort <= 0:
                return OUT_OF_EFFORT, effort
            frame, level = frame - FRAME, level + 1
            cursor = get(stack, frame + CURSOR)
            put(stack, frame + cursor, result)
            put(stack, frame + CURSOR, cursor + 1)


result_of = kernel(SIGNATURE.format(circuit="none", states="none"))(find_result)
result_in_circuit = kernel(SIGNATURE.format(circuit=CIRCUIT, states="none"))(find_result)
result_in_tree = kernel(SIGNATURE.format(circuit="none", states=STATE_RULE))(find_result)
