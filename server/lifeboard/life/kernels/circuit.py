"""Any rule as logic on whole words, for those that `adders` cannot express.

The rule's table is made into a binary decision diagram: a list of gates, each of which lets one cell of the block
choose between two earlier values. Equal gates are shared, which leaves at most 141. A kernel goes down the list with
WORDS words at a time, so that reading a gate costs little beside the logic. No code is compiled for one rule.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.kernels.adders import choose
from lifeboard.life.kernels.jit import Word, piece
from lifeboard.life.kernels.vectors import load, store
from lifeboard.life.memory import aligned_zeros
from lifeboard.life.rules.blocks import BIT_AT, BLOCKS
from lifeboard.life.rules.two_state import TwoStateRule

WORDS = 32
RELATIVE_COST = 10
"""About how many times as long a generation takes as under a B/S rule."""
# The values are all dead, all alive, the block's nine cells in reading order, and then one for each gate.
ALIVE, FIRST_CELL, FIRST_GATE = 1, 2, 11
ORDERS = (
    (0, 1, 2, 3, 4, 5, 6, 7, 8),
    (0, 2, 6, 8, 1, 3, 5, 7, 4),
    (1, 3, 5, 7, 0, 2, 6, 8, 4),
    (0, 1, 2, 5, 8, 7, 6, 3, 4),
)
"""The number of gates depends on the order in which the cells are asked, so each of these is tried."""

Gates = NDArray[np.uint32]
"""A row has where three values start: the cell that chooses, and what it chooses when dead and when alive."""
Circuit = tuple[Gates, NDArray[np.uint64]]
"""The gates, and room for the values."""
CIRCUIT = "Tuple((u4[:, ::1], u8[::1]))"
Line = tuple[Word, Word, Word]
"""Three cells of a block, from west to east."""


def new_circuit(rule: TwoStateRule) -> Circuit:
    """One thread at a time may use it."""
    gates = _gates(rule)
    values = aligned_zeros((FIRST_GATE + len(gates)) * WORDS)
    values[ALIVE * WORDS : FIRST_CELL * WORDS] = ~np.uint64(0)
    return gates, values


@lru_cache(maxsize=256)
def _gates(rule: TwoStateRule) -> Gates:
    return np.array(min((_diagram(rule, order) for order in ORDERS), key=len), np.uint32) * np.uint32(WORDS)


def _diagram(rule: TwoStateRule, order: tuple[int, ...]) -> list[tuple[int, int, int]]:
    """Each round decides one cell, and halves the blocks that are left. The last gate gives the fate."""
    gates: dict[tuple[int, int, int], int] = {}
    values, bits = dict(zip(BLOCKS, rule.table, strict=True)), list(BIT_AT.values())

    def gate(cell: int, if_dead: int, if_alive: int) -> int:
        if if_dead == if_alive:
            return if_dead
        return gates.setdefault((FIRST_CELL + cell, if_dead, if_alive), FIRST_GATE + len(gates))

    for cell in order:
        bit = bits[cell]
        values = {block: gate(cell, value, values[block | bit]) for block, value in values.items() if not block & bit}
    return list(gates)


@piece
def store_line(values: NDArray[np.uint64], first: int, line: Line) -> None:
    store(values, first * WORDS, line[0])
    store(values, (first + 1) * WORDS, line[1])
    store(values, (first + 2) * WORDS, line[2])


@piece
def fate_in_circuit(circuit: Circuit, above: Line, middle: Line, below: Line) -> Word:
    gates, values = circuit
    store_line(values, FIRST_CELL, above)
    store_line(values, FIRST_CELL + 3, middle)
    store_line(values, FIRST_CELL + 6, below)
    at = 0
    while at < len(gates):
        cell = gates[at, 0]
        which = load(values, cell, WORDS)
        while at < len(gates) and gates[at, 0] == cell:  # Gates with the same cell are together, and share its load.
            if_dead, if_alive = load(values, gates[at, 1], WORDS), load(values, gates[at, 2], WORDS)
            store(values, (FIRST_GATE + at) * WORDS, choose(which, if_dead, if_alive))
            at += 1
    return load(values, len(values) - WORDS, WORDS)
