"""A bounded board under a rule that is not B/S.

Such a rule is limited by its logic and not by memory, so unlike `step` this runs one whole generation at a time.
"""

from lifeboard.life.grid.layout import TOP, Words
from lifeboard.life.grid.ring import clear_ring, fill_ring
from lifeboard.life.kernels.circuit import CIRCUIT, CIRCUIT_WORDS, BlockRow, Circuit, fate_in_circuit, set_line
from lifeboard.life.kernels.jit import kernel, piece
from lifeboard.life.kernels.vectors import load, store


@piece
def line_at(words: Words, at: int) -> BlockRow:
    here = load(words, at, CIRCUIT_WORDS)
    return (
        (here << 1) | (load(words, at - 1, CIRCUIT_WORDS) >> 63),
        here,
        (here >> 1) | (load(words, at + 1, CIRCUIT_WORDS) << 63),
    )


@kernel(f"void(u8[::1], u8[::1], u8[::1], i8, i8, i8, b1, {CIRCUIT}, i8)")
def advance(
    old: Words, new: Words, mask: Words, stride: int, width: int, height: int, wrap: bool, circuit: Circuit, count: int
) -> None:
    """The arguments and the result are those of `step.advance`."""
    first, last = TOP * stride, (TOP + height) * stride
    for _ in range(count):
        if wrap:
            fill_ring(old, stride, width, height, 1)
        for at in range(first, last, CIRCUIT_WORDS):
            for row in range(3):
                set_line(circuit, row, line_at(old, at + (row - 1) * stride))
            store(new, at, fate_in_circuit(circuit) & load(mask, at % stride, CIRCUIT_WORDS))
        for at in range(last, last + CIRCUIT_WORDS):  # The last vector ran past the bottom edge.
            new[at] = 0
        old, new = new, old
    if wrap:
        clear_ring(old, stride, width, height)
