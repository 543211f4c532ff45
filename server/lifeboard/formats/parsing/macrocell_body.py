"""A kernel for the squares of a macrocell file, of which there can be millions.

Square n is row n of two arrays. One has its level. The other has its quarters' numbers or, for a block of 8 × 8, a byte
for each row of cells. With many states there are no blocks, and the quarters of level 1 are states.
Row 0 is the empty square.
"""

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.kernels.jit import int64, kernel, piece
from lifeboard.life.quadtree import BLOCK_LEVEL
from lifeboard.life.rules.rule import MAX_STATES

Bytes = NDArray[np.uint8]
SquareRows = NDArray[np.uint32]

NEWLINE, SPACE, TAB, ZERO, NINE, DEAD, ALIVE, NEW_ROW = b"\n \t09.*$"
MOST_DIGITS = 18


@piece
def _past_blanks(text: Bytes, at: int) -> int:
    while text[at] == SPACE or text[at] == TAB:
        at += 1
    return at


@piece
def _number(text: Bytes, at: int) -> tuple[int, int]:
    """Read a number. Returns its value, or -1 if there is none, and the offset of the next word."""
    start, value = at, 0
    while ZERO <= text[at] <= NINE:
        at, value = at + 1, 10 * value + int64(text[at]) - ZERO
    return value if 0 < at - start <= MOST_DIGITS else -1, _past_blanks(text, at)


@piece
def _take_node(
    text: Bytes, at: int, levels: Bytes, squares: SquareRows, row: int, least_level: int, most_level: int
) -> int:
    """Read a node into `row`. Returns the offset of its end, or -1 if it is malformed."""
    level, at = _number(text, at)
    if not least_level <= level <= most_level:
        return -1
    for which in range(4):
        quarter, at = _number(text, at)
        if not 0 <= quarter < (row if level > 1 else MAX_STATES):
            return -1
        if level > 1 and quarter and levels[quarter] != level - 1:
            return -1
        squares[row, which] = quarter
    levels[row] = level
    return at


@piece
def _take_block(text: Bytes, at: int, levels: Bytes, squares: SquareRows, row: int) -> int:
    """Read a block of 8 × 8 cells into `row`. Returns the offset of its end, or -1 if it is malformed."""
    x = y = 0
    while text[at] == DEAD or text[at] == ALIVE or text[at] == NEW_ROW:
        if y == 8 or (x == 8 and text[at] != NEW_ROW):
            return -1
        if text[at] == ALIVE:
            squares[row, y >> 2] |= 1 << 8 * (y & 3) + x
        x, y = (0, y + 1) if text[at] == NEW_ROW else (x + 1, y)
        at += 1
    levels[row] = BLOCK_LEVEL
    return _past_blanks(text, at)


@kernel("UniTuple(i8, 2)(Array(u1, 1, 'C', readonly=True), u1[::1], u4[:, ::1], i8, i8, i8)")
def scan(
    text: Bytes, levels: Bytes, squares: SquareRows, row: int, least_level: int, most_level: int
) -> tuple[int, int]:
    """Fill rows from `row` on. `text` must end in a newline.

    Returns the next free row, and the offset of the first line that is malformed or does not fit, or else -1.
    """
    start = 0
    while start < len(text):
        at = _past_blanks(text, start)
        if text[at] != NEWLINE:
            if row == len(levels):
                return row, start
            if ZERO <= text[at] <= NINE or least_level == 1:
                at = _take_node(text, at, levels, squares, row, least_level, most_level)
            else:
                at = _take_block(text, at, levels, squares, row)
            if at < 0 or text[at] != NEWLINE:
                return row, start
            row += 1
        start = at + 1
    return row, -1
