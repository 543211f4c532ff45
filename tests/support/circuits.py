"""Reads Wireworld circuits. A circuit is a dict from each cell to its state, and runs from left to right."""

from tests.support.oracle import AROUND, moved
from tests.support.states import board_with, states_of

HEAD, TAIL, WIRE = 1, 2, 3


def touching(circuit, cell):
    return moved(AROUND, *cell) & circuit.keys()


def outputs(circuit):
    """The cells of the rightmost column, from the top."""
    right = max(circuit)[0]
    return sorted(cell for cell in circuit if cell[0] == right)


def pulses(circuit, cells, generations):
    """For each of these cells, the generations at which it is a head."""
    board, found = board_with(circuit, "WireWorld"), [[] for _ in cells]
    for generation in range(generations):
        states = states_of(board)
        for cell, times in zip(cells, found, strict=True):
            if states[cell] == HEAD:
                times.append(generation)
        board.advance()
    return found


def clock_loops(circuit):
    """The cells of each clock, from the top. A clock is a loop three cells high, with nothing to its left."""
    loops = []
    for x, y in sorted(circuit, key=lambda cell: cell[::-1]):
        if touching(circuit, (x, y)) == {(x + 1, y - 1), (x + 1, y + 1)} and (x, y) == min(
            cell for cell in circuit if cell[1] == y
        ):
            right = min(other for other, row in circuit if row == y and other > x)
            loops.append([(x, y), *((along, y + dy) for along in range(x + 1, right) for dy in (-1, 1)), (right, y)])
    return loops


def inputs(circuit):
    """For each clock, from the top: 1 if it has an electron, otherwise 0."""
    return tuple(int(any(circuit[cell] == HEAD for cell in loop)) for loop in clock_loops(circuit))


def with_inputs(circuit, bits):
    """The same wires, with an electron about to leave each clock whose bit is 1."""
    changed = dict.fromkeys(circuit, WIRE)
    for loop, bit in zip(clock_loops(circuit), bits, strict=True):
        x, y = loop[-1]
        if bit:
            changed |= {(x, y): HEAD, (x - 1, y - 1): TAIL}
    return changed
