"""Between the tree of a many-state macrocell file and the cells of a pattern or an engine."""

import numpy as np

from lifeboard.errors import PatternError
from lifeboard.formats.pattern import Pattern
from lifeboard.life.geometry import Pixels
from lifeboard.life.quadtree import SQUARE_SIDE, Indexes, Squares, distinct, distinct_fours
from lifeboard.life.state_quadtree import StateQuadtree
from lifeboard.message import say


def take_cells(pattern: Pattern, leaves: Pixels, levels: list[Indexes]) -> None:
    if leaves.max() >= pattern.rule.states:
        raise PatternError(
            say(
                "The file has state {state}, which the rule {rule} does not.",
                state=int(leaves.max()),
                rule=str(pattern.rule),
            )
        )
    pattern.cells = StateQuadtree(leaves, levels)


def tree_of(squares: Squares | StateQuadtree) -> StateQuadtree:
    if isinstance(squares, StateQuadtree):
        return squares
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
    return StateQuadtree(leaves.view(np.uint8).reshape(-1, 4), [*levels, root])


def _fours_of(squares: np.ndarray) -> np.ndarray:
    """Each 2 × 2 part of the squares, in reading order, as a row."""
    half = squares.shape[1] // 2
    return np.ascontiguousarray(squares.reshape(-1, half, 2, half, 2).swapaxes(2, 3)).reshape(-1, 4)
