"""Kernels for the body of an RLE file, which can run to tens of megabytes.

Positions are unsigned, because the plane is wider than an int64 can count.
"""

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.geometry import Cells
from lifeboard.life.kernels.jit import Word, int64, kernel, piece, uint64
from lifeboard.life.limits import MAX_COORDINATE, MAX_LISTED_CELLS

Bytes = NDArray[np.uint8]

STRANGE, BLANK, DIGIT, DEAD, ALIVE, PREFIX, NEW_ROW, END, COMMENT = range(9)
CLOSED, UNCLOSED, BAD_LETTER, TOO_FAR, TOO_MANY = range(5)

SPAN = uint64(2 * MAX_COORDINATE + 1)
LINE_LENGTH = 70
NEWLINE, ZERO, STATE_A, STATE_X = b"\n0AX"
DEAD_TAG, ALIVE_TAG, ROW_TAG, STATE_0_TAG = b"bo$."
LETTERS = 24
"""States 1 to 24 are A to X. The next 24 are pA to pX, and so on to yO."""


def meanings(states: int) -> Bytes:
    """What each byte means."""
    letters = {
        BLANK: b" \t\n",
        DIGIT: b"0123456789",
        DEAD: b"b.",
        ALIVE: b"o" + bytes(range(STATE_A, STATE_A + min(states - 1, LETTERS))),
        PREFIX: b"pqrstuvwxy",
        NEW_ROW: b"$",
        END: b"!",
        COMMENT: b"#",
    }
    table = np.zeros(256, np.uint8)
    for meaning, these in letters.items():
        table[list(these)] = meaning
    return table


@kernel("Tuple((i8, i8, i8, u8, u8))(Array(u1, 1, 'C', readonly=True), u1[::1], i8, i8, i8, i8[:, ::1], u1[::1])")
def scan(
    body: Bytes, meaning_of: Bytes, count_of_states: int, left: int, top: int, cells: Cells, states: Bytes
) -> tuple[int, int, int, Word, Word]:
    """Returns how and where the body ended, the population, and the width and height of the live cells.

    Call it with no `cells` to learn how many there are, and again to have them listed, and their `states` if wanted.
    """
    x = y = width = height = count = uint64(0)
    population = at = 0
    outcome, counted = UNCLOSED, False
    while at < len(body):
        meaning = meaning_of[body[uint64(at)]]
        run = count if counted else uint64(1)
        if meaning == DIGIT:
            if count > SPAN // uint64(10):
                return TOO_FAR, at, population, width, height
            count, counted = count * uint64(10) + uint64(body[uint64(at)] - ZERO), True
        elif DEAD <= meaning <= NEW_ROW:
            if run > SPAN - (y if meaning == NEW_ROW else x):
                return TOO_FAR, at, population, width, height
            state = 1
            if meaning == PREFIX and at + 1 < len(body) and STATE_A <= body[at + 1] <= STATE_X:
                state, at = LETTERS * (body[at] - ALIVE_TAG) + body[at + 1] - STATE_A + 1, at + 1
            elif count_of_states > 2 and meaning == PREFIX:
                state = count_of_states
            elif count_of_states > 2 and STATE_A <= body[at] <= STATE_X:
                state = body[at] - STATE_A + 1
            if state >= count_of_states:
                return BAD_LETTER, at, population, width, height
            if meaning == NEW_ROW:
                x, y = uint64(0), y + run
            else:
                if meaning != DEAD and run:
                    if run > uint64(MAX_LISTED_CELLS - population):
                        return TOO_MANY, at, population, width, height
                    for index in range(population, min(population + int64(run), len(cells))):
                        cells[uint64(index), 0] = left + int64(x) + index - population
                        cells[uint64(index), 1] = top + int64(y)
                    for index in range(population, min(population + int64(run), len(states))):
                        states[uint64(index)] = state
                    population += int64(run)
                    width, height = max(width, x + run), y + uint64(1)
                x += run
            count, counted = uint64(0), False
        elif meaning == COMMENT:
            while at + 1 < len(body) and body[at + 1] != NEWLINE:
                at += 1
        elif meaning != BLANK:
            outcome = CLOSED if meaning == END else BAD_LETTER
            break
        at += 1
    return outcome, at, population, width, height


@piece
def put(body: Bytes, at: int, column: int, run: Word, tag: int, prefix: int) -> tuple[int, int]:
    """Append a run, on a new line if it would not fit. Returns the new length and column."""
    if run == 0:
        return at, column
    digits, rest = 0, run if run > uint64(1) else uint64(0)
    while rest:
        digits, rest = digits + 1, rest // uint64(10)
    length = digits + 1 + (prefix > 0)
    if column + length > LINE_LENGTH:
        if len(body):
            body[at] = NEWLINE
        at, column = at + 1, 0
    if len(body):
        for place in range(digits - 1, -1, -1):
            body[at + place], run = uint64(ZERO) + run % uint64(10), run // uint64(10)
        body[at + digits] = prefix
        body[at + length - 1] = tag
    return at + length, column + length


@kernel("UniTuple(i8, 4)(i8[:, ::1], u1[::1], i8, i8, i8, i8, u1[::1])")
def spell(
    cells: Cells, states: Bytes, left: int, x: int, y: int, column: int, body: Bytes
) -> tuple[int, int, int, int]:
    """Write cells that are in reading order, carrying on from the cell (x, y) and from a column of the text.

    Returns the length, and the next x, y and column. With no `body`, it only measures. With no `states`, the letters
    are those for two states.
    """
    at = start = 0
    while start < len(cells):
        stop = start + 1
        while stop < len(cells) and cells[stop, 1] == cells[start, 1] and cells[stop, 0] == cells[stop - 1, 0] + 1:
            if len(states) and states[stop] != states[start]:
                break
            stop += 1
        dead, alive, prefix = DEAD_TAG, ALIVE_TAG, 0
        if len(states):
            group, letter = divmod(states[start] - 1, LETTERS)
            dead, alive, prefix = STATE_0_TAG, STATE_A + letter, ALIVE_TAG + group if group else 0
        if cells[start, 1] != y:
            at, column = put(body, at, column, uint64(cells[start, 1]) - uint64(y), ROW_TAG, 0)
            x, y = left, cells[start, 1]
        at, column = put(body, at, column, uint64(cells[start, 0]) - uint64(x), dead, 0)
        at, column = put(body, at, column, uint64(stop - start), alive, prefix)
        x, start = cells[stop - 1, 0] + 1, stop
    return at, x, y, column
