"""A rule as a decision tree: each level asks the state of one cell of the block, and the last gives the next state.

Equal nodes are shared, which keeps most trees within a few kilobytes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeboard.errors import PatternError
from lifeboard.message import say

MAX_BRANCHES = 2_000_000

Offset = tuple[int, int]


class Tree(NamedTuple):
    cells: tuple[Offset, ...]
    """The five or nine cells that are asked, in order, by their offsets from the centre."""
    branches: NDArray[np.uint32]
    """Each node has an entry for each state: the index of the next node or, at the last level, the cell's next state.

    """
    states: int

    @property
    def root(self) -> int:
        return len(self.branches) - self.states

    def outcomes(self) -> NDArray[np.uint32]:
        """The next state for every way of filling the block, with an axis for each cell in reading order."""
        found = np.array(self.root, np.uint32)
        for _ in self.cells:
            found = self.branches[found[..., None] + np.arange(self.states)]
        return found.transpose(sorted(range(len(self.cells)), key=lambda level: self.cells[level][::-1]))

    def of_nothing(self) -> int:
        """The next state where all the cells are in state 0."""
        found = self.root
        for _ in self.cells:
            found = int(self.branches[found])
        return found


class TreeBuilder:
    """Add each node after those that it leads to, and the root last."""

    def __init__(self, cells: Sequence[Offset], states: int) -> None:
        self._cells, self._states = tuple(cells), states
        self._starts: dict[tuple[int, bytes], int] = {}

    def node(self, level: int, branches: Sequence[int]) -> int:
        """Add a node unless an equal one exists, and return its index among the branches. The root's level is 0."""
        if len(self._starts) * self._states >= MAX_BRANCHES:
            raise PatternError(say("Its decision tree is past the limit of {most} branches.", most=MAX_BRANCHES))
        key = level, np.array(branches, np.uint32).tobytes()
        return self._starts.setdefault(key, len(self._starts) * self._states)

    def tree(self) -> Tree:
        branches = np.frombuffer(bytearray().join(row for _, row in self._starts), np.uint32)
        return Tree(self._cells, branches, self._states)
