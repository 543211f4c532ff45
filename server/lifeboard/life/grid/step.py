"""Life on a bounded board, 512 cells at a time. `layout` explains the words, and the ring of spare cells around them.

Between calls the ring is zeros. With dead edges a mask keeps it so. On a torus it is filled
with DEPTH cells of the far side; errors creep in from its rim at one cell a generation,
so DEPTH generations can pass before it is filled again.

A large board does not fit the processor's cache, so those DEPTH generations are run on one
band of words before the next. Each generation's band trails the last one's by more than a
row, which is why two buffers are enough: nothing is overwritten that is still to be read.
"""

from lifeboard.life.grid.layout import BAND_WORDS, DEPTH, LANES, TOP, Words
from lifeboard.life.grid.ring import clear_ring, fill_ring
from lifeboard.life.kernels.adders import LIFE_MASK, Sum, add, fate
from lifeboard.life.kernels.jit import Word, kernel, piece
from lifeboard.life.kernels.vectors import load, store, window

LAST_LANE = LANES - 1


@piece
def sum_down(words: Words, at: int, stride: int) -> Sum:
    return add(load(words, at - stride, LANES), load(words, at, LANES), load(words, at + stride, LANES))


@piece
def from_west(previous: Word, here: Word) -> Word:
    return (here << 1) | (window(previous, here, LAST_LANE, LANES) >> 63)


@piece
def from_east(here: Word, following: Word) -> Word:
    return (here >> 1) | (window(here, following, 1, LANES) << 63)


@piece
def step_words(old: Words, new: Words, mask: Words, stride: int, start: int, stop: int, rule: int) -> None:
    column = start % stride
    previous, here = sum_down(old, start - LANES, stride), sum_down(old, start, stride)
    for at in range(start, stop, LANES):
        following = sum_down(old, at + LANES, stride)
        west = from_west(previous[0], here[0]), from_west(previous[1], here[1])
        east = from_east(here[0], following[0]), from_east(here[1], following[1])
        alive = fate(load(old, at, LANES), west, here, east, rule)
        store(new, at, alive & load(mask, column + at - start, LANES))
        previous, here = here, following


@kernel("void(u8[::1], u8[::1], u8[::1], i8, i8, i8, b1, i8, i8)")
def advance(
    old: Words,
    new: Words,
    mask: Words,
    stride: int,
    width: int,
    height: int,
    wrap: bool,
    rule: int,
    count: int,
) -> None:
    """Run `count` generations. The result is in `old` if that is even, and in `new` if it is odd.

    `mask` has the bits that may live in a row, repeated for a band and a row.
    """
    first, last = TOP * stride, (TOP + height) * stride
    lag = (stride + LANES) & -LANES
    while count > 0:
        depth = min(count, DEPTH, width, height)
        margin = depth * stride if wrap else 0
        if wrap:
            fill_ring(old, stride, width, height, depth)
        low, high = (first - margin) & -LANES, last + margin
        for band in range(low, high + depth * lag, BAND_WORDS):
            source, target = old, new
            for generation in range(depth):
                start = max(band - generation * lag, low)
                stop = min(band - generation * lag + BAND_WORDS, high)
                if start < stop and rule == LIFE_MASK:
                    step_words(source, target, mask, stride, start, stop, LIFE_MASK)
                elif start < stop:
                    step_words(source, target, mask, stride, start, stop, rule)
                if not wrap and stop == high:
                    for at in range(last, last + LANES):  # The last vector ran past the bottom edge.
                        target[at] = 0
                source, target = target, source
        if depth & 1:
            old, new = new, old
        count -= depth
    if wrap:
        clear_ring(old, stride, width, height)
