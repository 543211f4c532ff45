"""A rule made ready for one of the two kernels that run tiles: `step` for near neighbours, `wide_step` for far ones."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.edges import Edges
from lifeboard.life.geometry import Size
from lifeboard.life.rules.rule import Rule, Sums, Turns
from lifeboard.life.rules.tree import Tree
from lifeboard.life.rules.two_state import TwoStateRule
from lifeboard.life.tiles import step, wide_step
from lifeboard.life.tiles.layout import BUSY, SIDE, STRIDE, TileStore

NEAR_SLICE_EFFORT, WIDE_SLICE_EFFORT = 800_000, 1_000_000


class NearProgram:
    def __init__(self, rule: Rule, transitions: Tree | Turns, size: Size | None) -> None:
        if isinstance(transitions, Tree):
            distances = np.array([x + y * STRIDE for x, y in transitions.cells], np.int64)
            first = second = transitions.branches, distances, rule.states, -1
        else:
            first, second = _by_blocks(transitions[0], rule.states), _by_blocks(transitions[-1], rule.states)
        self._arguments, self._nexts = ((first, second), rule.turns > 1, size or (0, 0)), np.empty(SIDE**2, np.uint8)
        self.nbytes = first[0].nbytes

    def restart(self) -> None:
        """It keeps nothing between generations."""

    def is_still(self, store: TileStore) -> bool:
        return not store.counts[BUSY]

    def run(self, store: TileStore, ring: NDArray[np.int64], generations: int) -> tuple[int, bool, int]:
        """One slice of work. Returns how many generations passed, whether the store is full, and the effort."""
        passed, is_full, left = step.advance(store, *self._arguments, ring, self._nexts, generations, NEAR_SLICE_EFFORT)
        return passed, is_full, NEAR_SLICE_EFFORT - left


class WideProgram:
    def __init__(self, rule: wide_step.WideRule) -> None:
        self._rule, self.nbytes = rule, rule.table.nbytes

    def restart(self) -> None:
        """Forget any generation that is partly worked out."""
        self._rule.progress[:] = 0, 0, 1

    def is_still(self, store: TileStore) -> bool:
        """The first generation may fill an empty board."""
        return not store.counts[BUSY] and not self._rule.progress[wide_step.IS_FIRST]

    def run(self, store: TileStore, _ring: NDArray[np.int64], generations: int) -> tuple[int, bool, int]:
        return *wide_step.advance(store, self._rule, generations, WIDE_SLICE_EFFORT), WIDE_SLICE_EFFORT


Program = NearProgram | WideProgram


def program_of(rule: Rule, size: Size | None, edges: Edges) -> Program:
    if isinstance(transitions := rule.transitions(), Sums):
        return WideProgram(wide_step.wide_rule(transitions, rule.states, size, edges == "wrap"))
    return NearProgram(rule, transitions, size)


@lru_cache(maxsize=16)
def _by_blocks(table: bytes, states: int) -> step.KernelRule:
    living = TwoStateRule(table)
    fates = np.array(list(living.table), np.uint32).reshape([2] * 9).T.ravel()  # Reverses each block's bits.
    return fates, np.empty(0, np.int64), states, living.counts.mask if living.counts else -1
