"""A B/S rule as logic on whole words, so that every bit is a cell and all are judged at once.

A number is spread over several words, one for each binary digit. We add up the whole 3×3
block around each cell, the cell included: first three in a line, then three such sums.
"""

from lifeboard.life.kernels.jit import Word, piece, uint64
from lifeboard.life.rules.two_state import LIFE_COUNTS

LIFE_MASK = LIFE_COUNTS.mask

Sum = tuple[Word, Word]
"""A count from 0 to 3, as its ones and its twos."""


@piece
def add(a: Word, b: Word, c: Word) -> Sum:
    return a ^ b ^ c, (a & b) | (c & (a | b))


@piece
def choose(which: Word, if_clear: Word, if_set: Word) -> Word:
    return if_clear ^ (which & (if_clear ^ if_set))


@piece
def fate_in_life(alive: Word, before: Sum, middle: Sum, after: Sum) -> Word:
    """B3/S23: the block holds three, or four with the cell alive."""
    ones, carry = add(before[0], middle[0], after[0])
    pairs, quads = add(before[1], middle[1], after[1])
    twos, fours = pairs ^ carry, quads ^ (pairs & carry)
    return (ones ^ fours) & ~(ones ^ twos) & (ones | alive)


@piece
def fate_at(total: int, alive: Word, rule: int) -> Word:
    """The fate of cells whose block holds `total`. The rule's bits are stretched to whole words."""
    born = uint64(-((rule >> total) & 1)) if total < 9 else uint64(0)
    survives = uint64(-((rule >> (8 + total)) & 1)) if total > 0 else uint64(0)
    return (alive & (born ^ survives)) ^ born


@piece
def fate_from(total: int, ones: Word, alive: Word, rule: int) -> Word:
    return choose(ones, fate_at(total, alive, rule), fate_at(total + 1, alive, rule))


@piece
def fate_in_rule(alive: Word, before: Sum, middle: Sum, after: Sum, rule: int) -> Word:
    """Any B/S rule: the binary digits of the block's total pick one of ten fates."""
    ones, carry = add(before[0], middle[0], after[0])
    pairs, quads = add(before[1], middle[1], after[1])
    twos, carry = pairs ^ carry, pairs & carry
    fours, eights = quads ^ carry, quads & carry
    under_four = choose(twos, fate_from(0, ones, alive, rule), fate_from(2, ones, alive, rule))
    under_eight = choose(twos, fate_from(4, ones, alive, rule), fate_from(6, ones, alive, rule))
    return choose(eights, choose(fours, under_four, under_eight), fate_from(8, ones, alive, rule))


@piece
def fate(alive: Word, before: Sum, middle: Sum, after: Sum, rule: int) -> Word:
    """The next generation. Callers pass LIFE_MASK as a constant, so that its loop has no branch."""
    if rule == LIFE_MASK:
        return fate_in_life(alive, before, middle, after)
    return fate_in_rule(alive, before, middle, after, rule)
