"""HashLife's base case: four leaves, 64×64 cells, run by brute force to their 32×32 centre.

A tile is one vector with a word for each row, so it never leaves the registers. Its rim goes wrong at
one cell a generation, which leaves the centre right for 16. Hashing a smaller square would cost more
in cache misses than these few hundred nanoseconds of logic.
"""

from lifeboard.life.kernels.adders import LIFE_MASK, add, fate
from lifeboard.life.kernels.circuit import BlockRow, Circuit, fate_in_circuit, set_line
from lifeboard.life.kernels.jit import Word, piece
from lifeboard.life.kernels.vectors import load_halves, store_halves, window
from lifeboard.life.plane.nodes import ROW, NodeRows


@piece
def tile_of(rows: NodeRows, nw: int, ne: int, sw: int, se: int) -> Word:
    north = load_halves(rows, nw * ROW) | (load_halves(rows, ne * ROW) << 32)
    south = load_halves(rows, sw * ROW) | (load_halves(rows, se * ROW) << 32)
    return window(north, south, 0, 64)


@piece
def stepped(above: Word, here: Word, below: Word, rule: int) -> Word:
    ones, twos = add(above, here, below)
    return fate(here, (ones << 1, twos << 1), (ones, twos), (ones >> 1, twos >> 1), rule)


@piece
def run(tile: Word, generations: int, rule: int) -> Word:
    """The tile's middle 32 rows after `generations`. The last eight generations need only the middle 48 rows."""
    for _ in range(generations - 8):
        tile = stepped(window(tile, tile, 63, 64), tile, window(tile, tile, 1, 64), rule)
    upper, middle, lower = window(tile, tile, 8, 16), window(tile, tile, 24, 16), window(tile, tile, 40, 16)
    for _ in range(min(generations, 8)):
        upper, middle, lower = (
            stepped(window(upper, upper, 15, 16), upper, window(upper, middle, 1, 16), rule),
            stepped(window(upper, middle, 15, 16), middle, window(middle, lower, 1, 16), rule),
            stepped(window(middle, lower, 15, 16), lower, window(lower, lower, 1, 16), rule),
        )
    return window(window(upper, middle, 8, 16), window(middle, lower, 8, 16), 0, 32)


@piece
def line_of(words: Word) -> BlockRow:
    return words << 1, words, words >> 1


@piece
def fate_of_rows(circuit: Circuit, above: Word, here: Word, below: Word) -> Word:
    set_line(circuit, 0, line_of(above))
    set_line(circuit, 1, line_of(here))
    set_line(circuit, 2, line_of(below))
    return fate_in_circuit(circuit)


@piece
def run_in_circuit(tile: Word, generations: int, circuit: Circuit) -> Word:
    """Like `run`, for a rule that is not B/S. The circuit takes half of the tile at a time."""
    for _ in range(generations):
        north = fate_of_rows(circuit, window(tile, tile, 63, 32), window(tile, tile, 0, 32), window(tile, tile, 1, 32))
        south = fate_of_rows(
            circuit, window(tile, tile, 31, 32), window(tile, tile, 32, 32), window(tile, tile, 33, 32)
        )
        tile = window(north, south, 0, 64)
    return window(tile, tile, 16, 32)


@piece
def draft_centre(rows: NodeRows, tile: Word, generations: int, rule: int, circuit: Circuit | None, draft: int) -> None:
    """Write the tile's centre, after 0 to 16 generations, as a leaf at the row `draft`.

    Numba knows from the type whether there is a circuit, and compiles only that branch.
    """
    if circuit is None:
        band = run(tile, generations, LIFE_MASK) if rule == LIFE_MASK else run(tile, generations, rule)
    else:
        band = run_in_circuit(tile, generations, circuit)
    store_halves(rows, draft * ROW, band >> 16)
