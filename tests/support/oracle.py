"""Life the slow and obvious way, on sets of cells, to judge the engines by."""

from collections import Counter
from itertools import product

import numpy as np

from lifeboard.life.rules.two_state import LIFE

GLIDER = ".#. / ..# / ###"
R_PENTOMINO = ".## / ##. / .#."
AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def drawn(picture, at=(0, 0)):
    rows = picture.replace("/", " ").split()
    return {(at[0] + x, at[1] + y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def oracle(cells, generations=1, rule=LIFE, edges="infinite", size=None):
    def placed(cells):
        if edges == "wrap":
            return ((x % size[0], y % size[1]) for x, y in cells)
        return cells if edges == "infinite" else ((x, y) for x, y in cells if 0 <= x < size[0] and 0 <= y < size[1])

    for _ in range(generations):
        if rule.counts:
            counts = Counter(placed((x + dx, y + dy) for x, y in cells for dx, dy in AROUND))
            born = {cell for cell, count in counts.items() if count in rule.counts.born and cell not in cells}
            cells = born | {cell for cell in cells if counts[cell] in rule.counts.survives}
        else:
            blocks = Counter()
            for at, (dy, dx) in enumerate(product((-1, 0, 1), repeat=2)):
                for cell in placed((x - dx, y - dy) for x, y in cells):
                    blocks[cell] += 256 >> at
            cells = {cell for cell, block in blocks.items() if rule.table[block]}
    return cells


def live(board_or_engine):
    return set(map(tuple, board_or_engine.cells().tolist()))


def as_array(cells):
    return np.array(sorted(cells), np.int64).reshape(-1, 2)


def soup(seed, width, height, at=(0, 0), density=0.4):
    alive = np.random.default_rng(seed).random((height, width)) < density
    return {(at[0] + x, at[1] + y) for y, x in np.argwhere(alive).tolist()}


def advance(engine, generations, rule=LIFE):
    while generations:
        generations -= engine.advance(rule, generations)
