"""Filling the ring of spare cells around a torus with its far side, and clearing it. `layout` explains the ring."""

from lifeboard.life.grid.layout import TOP, Words, low_bits
from lifeboard.life.kernels.jit import Word, piece, uint64


@piece
def bits_at(words: Words, row: int, x: int) -> Word:
    """The 64 cells from column x on, where `row` is the index of a row's first word of cells."""
    at, shift = row + (x >> 6), uint64(x & 63)
    return (words[at] >> shift) | (words[at + 1] << uint64(1) << (uint64(63) - shift))


@piece
def clear_past(words: Words, row: int, stride: int, width: int) -> None:
    words[row + (width >> 6)] &= low_bits(width & 63)
    if (width >> 6) + 2 < stride:
        words[row + (width >> 6) + 1] = 0


@piece
def fill_ring(words: Words, stride: int, width: int, height: int, depth: int) -> None:
    first, size = TOP * stride, height * stride
    for row in range(first + 1, first + size, stride):
        clear_past(words, row, stride, width)
        words[row - 1] = bits_at(words, row, width - depth) << uint64(64 - depth)
        west_side, shift = words[row] & low_bits(depth), width & 63
        words[row + (width >> 6)] |= west_side << uint64(shift)
        if shift + depth > 64:
            words[row + (width >> 6) + 1] = west_side >> uint64(64 - shift)
    for at in range(first, first + depth * stride):
        words[at + size] = words[at]
        words[at - depth * stride] = words[at - depth * stride + size]


@piece
def clear_ring(words: Words, stride: int, width: int, height: int) -> None:
    for at in range(TOP * stride):
        words[at] = words[at + (TOP + height) * stride] = 0
    for row in range(TOP * stride + 1, (TOP + height) * stride, stride):
        words[row - 1] = 0
        clear_past(words, row, stride, width)
