"""The Grid engine beside bgolly and NumPy, on a soup on a torus: python -m tests.benchmarks.grid"""

import tempfile
from pathlib import Path

import numpy as np

from lifeboard import load
from tests.benchmarks.peers import (
    check_equal,
    golly_run,
    lifeboard_run,
    ms,
    row,
    seconds,
    soup,
    soup_board,
    table,
)
from tests.support.strategies import FAMILIES, random_rule

GENERATIONS = 1000
OTHER_RULES = {"B2-a/S12": "B2-a/S12", "B3/S2-i34q": "B3/S2-i34q"} | {
    f"a random {family} rule": str(random_rule(feature, 1)) for family, feature in FAMILIES.items()
}


def numpy_run(cells):
    """A byte a cell, with separable sums and no allocation but the temporaries."""
    padded = np.pad(cells, 1)

    def run():
        for _ in range(GENERATIONS):
            padded[0], padded[-1] = padded[-2], padded[1]
            padded[:, 0], padded[:, -1] = padded[:, -2], padded[:, 1]
            down = padded[:-2] + padded[1:-1] + padded[2:]
            total, inside = down[:, :-2] + down[:, 1:-1] + down[:, 2:], padded[1:-1, 1:-1]
            inside[:] = ((total - inside) | inside) == 3

    return seconds(run), int(padded[1:-1, 1:-1].sum())


def main(folder):
    paths = {side: folder / f"{side}.rle" for side in (1024, 4096)}
    for side, path in paths.items():
        path.write_text(soup_board(side, f":T{side},{side}").dumps("rle"))
    ours, population = lifeboard_run(paths[1024], GENERATIONS, repeats=20)
    peers = {
        "bgolly, QuickLife": golly_run(paths[1024], GENERATIONS, "-a", "QuickLife", "-i", GENERATIONS),
        "NumPy on bytes": min(numpy_run(soup(1024)) for _ in range(3)),
    }
    table("1024 × 1024 torus, 1,000 generations", "time", "Lifeboard is faster by")
    row("Lifeboard", ms(ours), "")
    for name, (theirs, their_population) in peers.items():
        check_equal(population, their_population)
        row(name, ms(theirs), f"{theirs / ours:.0f}×")
    large, _ = lifeboard_run(paths[4096], GENERATIONS)
    print(f"\n{1024**2 * GENERATIONS / ours / 1e9:.0f} billion cells a second.")
    print(f"A cell of 4096 × 4096 costs {large / 16 / ours:.2f} times one of 1024 × 1024.")
    table("the same soup, under", "Lifeboard", "bgolly, QuickLife", "faster by")
    for name, rule in OTHER_RULES.items():
        paths[1024].write_text(paths[1024].read_text().replace(str(load(paths[1024]).rule), rule, 1))
        ours, population = lifeboard_run(paths[1024], GENERATIONS)
        theirs, their_population = golly_run(paths[1024], GENERATIONS, "-a", "QuickLife", "-i", GENERATIONS, repeats=2)
        check_equal(population, their_population)
        row(name, ms(ours), ms(theirs), f"{theirs / ours:.0f}×")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
