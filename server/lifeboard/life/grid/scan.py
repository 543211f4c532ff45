"""Kernels that read and write the cells of a bounded board.

Here `words` is the board without its ring's rows: bit b of words[y, 1 + w] is cell (64 * w + b, y).
"""

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.geometry import Cells, Pixels
from lifeboard.life.grid.layout import Words, low_bits
from lifeboard.life.kernels.jit import count_ones, kernel, lowest_one, uint64
from lifeboard.life.kernels.shades import shade


@kernel("void(u8[:, ::1], i8[:, ::1], b1)")
def paint(words: Words, cells: Cells, alive: bool) -> None:
    for index in range(len(cells)):
        x, y = cells[index, 0], cells[index, 1]
        bit = uint64(1) << uint64(x & 63)
        word = words[y, 1 + (x >> 6)]
        words[y, 1 + (x >> 6)] = word | bit if alive else word & ~bit


@kernel("UniTuple(i8, 3)(u8[:, ::1], u8[::1])")
def survey(words: Words, columns: Words) -> tuple[int, int, int]:
    """The population, and the first and last rows with live cells.

    It sets a bit in `columns` for each occupied column.
    """
    population, top, bottom = 0, -1, -1
    for y in range(words.shape[0]):
        in_row = 0
        for w in range(words.shape[1]):
            in_row += count_ones(words[y, w])
            columns[w] |= words[y, w]
        if in_row:
            population += in_row
            top, bottom = y if top < 0 else top, y
    return population, top, bottom


@kernel("void(u8[:, ::1], i8[:, ::1])")
def list_cells(words: Words, cells: Cells) -> None:
    count = 0
    for y in range(words.shape[0]):
        for w in range(1, words.shape[1]):
            word = words[y, w]
            while word:
                cells[count, 0], cells[count, 1] = 64 * (w - 1) + lowest_one(word), y
                word &= word - uint64(1)
                count += 1


@kernel("void(u8[:, ::1], i8, i8, i8, i4[::1], u1[:, ::1])")
def draw_shades(words: Words, x: int, y: int, log2_scale: int, counts: NDArray[np.int32], pixels: Pixels) -> None:
    """Fill `pixels`, whose corner is the cell (x, y). Each must start on the board, at a multiple of the scale."""
    scale = 1 << log2_scale
    run = min(scale, 64)
    run_bits = low_bits(run - 1) << uint64(1) | uint64(1)
    right = min(x + pixels.shape[1] * scale, 64 * (words.shape[1] - 1))
    for row in range(pixels.shape[0]):
        for column in range(len(counts)):
            counts[column] = 0
        for cell_y in range(y + row * scale, min(y + (row + 1) * scale, words.shape[0])):
            for index in range((right - x) // run):
                cell_x = uint64(x + index * run)
                bits = words[cell_y, uint64(1) + (cell_x >> uint64(6))] >> (cell_x & uint64(63))
                counts[uint64(index * run >> log2_scale)] += count_ones(bits & run_bits)
        for column in range(len(counts)):
            pixels[row, column] = shade(counts[column], 1.0 / (scale * scale))
