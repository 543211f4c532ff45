"""Between the tree of a many-state macrocell file and the squares that an engine holds. The tree is always expanded.

`leaves` has the squares of 2 × 2 states. `levels[i]` has those of level 2 + i, as the rows of their nw, ne, sw and se
quarters one level down. In every array row 0 is the empty square, and the root is the last row of the last.
"""

import numpy as np

from lifeboard.errors import PatternError
from lifeboard.formats.pattern import Pattern
from lifeboard.life.geometry import Pixels, cells_of
from lifeboard.life.limits import MAX_COORDINATE, check_coordinates
from lifeboard.life.quadtree import (
    ANCHOR,
    QUARTERS,
    SQUARE_LEVEL,
    SQUARE_SIDE,
    Indexes,
    Squares,
    distinct,
    distinct_fours,
    live_quarters,
)
from lifeboard.life.quota import Quota
from lifeboard.message import say


def take_cells(pattern: Pattern, leaves: Pixels, levels: list[Indexes], quota: Quota) -> None:
    if leaves.max() >= pattern.rule.states:
        raise PatternError(
            say(
                "The file has state {state}, which the rule {rule} does not.",
                state=int(leaves.max()),
                rule=str(pattern.rule),
            )
        )
    within, above = levels[: SQUARE_LEVEL - 1], levels[SQUARE_LEVEL - 1 :]
    contents = leaves.reshape(-1, 2, 2)
    for fours in within:
        side = 2 * contents.shape[1]
        _check_memory(2 * len(fours) * side * side, quota)
        contents = contents[fours].reshape(-1, 2, 2, side // 2, side // 2).swapaxes(2, 3).reshape(-1, side, side)
    if not above:
        root = contents[-1]
        pattern.cells, pattern.states = cells_of(root) + ANCHOR - len(root) // 2, root[root > 0]
        return
    nodes = above[-1][-1]
    places, nodes = (QUARTERS - 1)[nodes > 0], nodes[nodes > 0]
    for fours in reversed(above[:-1]):
        places, nodes = live_quarters(places, fours[nodes])
        _check_memory(len(nodes) * SQUARE_SIDE**2, quota)
        if len(nodes) and np.abs(places).max() > MAX_COORDINATE // SQUARE_SIDE:
            check_coordinates(2 * MAX_COORDINATE)
    pattern.cells = Squares(places.astype(np.int64), nodes, contents)


def _check_memory(size: int, quota: Quota) -> None:
    if size > quota.max_board_bytes:
        raise quota.budget.refusal(size, quota.guest)


def tree_of(squares: Squares) -> tuple[Pixels, list[Indexes]]:
    numbers = {bytes(SQUARE_SIDE**2): 0}
    nodes = np.array(
        [numbers.setdefault(squares.contents[at].tobytes(), len(numbers)) for at in squares.which], np.int64
    )
    contents = np.frombuffer(b"".join(numbers), np.uint8).reshape(-1, SQUARE_SIDE, SQUARE_SIDE)
    leaves, _, indexes = distinct(_fours_of(contents).view(np.uint32))
    levels, side = [], SQUARE_SIDE // 2
    while side > 1:
        fours, indexes = distinct_fours(_fours_of(indexes.reshape(-1, side, side)))
        levels.append(fours)
        side //= 2
    places, nodes = squares.places, indexes[nodes]
    while ((places < -1) | (places > 0)).any():
        parents, at = np.unique(places >> 1, axis=0, return_inverse=True)
        fours = np.zeros((len(parents) + 1, 4), np.int64)
        fours[at.ravel() + 1, (places & 1) @ (1, 2)] = nodes
        fours, indexes = distinct_fours(fours)
        levels.append(fours)
        places, nodes = parents, indexes[1:]
    root = np.zeros((2, 4), np.int64)
    root[1, (places + 1) @ (1, 2)] = nodes
    return leaves.view(np.uint8).reshape(-1, 4), [*levels, root]


def _fours_of(squares: np.ndarray) -> np.ndarray:
    """Each 2 × 2 part of the squares, in reading order, as a row."""
    half = squares.shape[1] // 2
    return np.ascontiguousarray(squares.reshape(-1, half, 2, half, 2).swapaxes(2, 3)).reshape(-1, 4)
