"""The boards that a program is tested on, and the smaller ones that a failing board is shrunk to."""

import json
import random
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product

import numpy as np

from lifeboard.learn.diagnosis import TEST_BOARD
from lifeboard.learn.marking.messages import Brief
from lifeboard.learn.marking.task import Task
from lifeboard.life.in_place import Rows

SEED = 289
SHAPES = (1, 9), (9, 1), (2, 7), (7, 2), (4, 30), (30, 4)
TRIED_SHAPES = (6, 6), (5, 7)
RANDOM_BOARDS = 12
MEASURED_SIDES = 8, 64
MOST_CELLS_IN_CANDIDATES = 8000
DIAGNOSED_BOARD: Rows = json.loads(TEST_BOARD)
EXAMPLES: dict[str, Rows] = {
    "dead": [[0, 1, 0], [0, 1, 0], [0, 1, 0]],
    "wrap": [[0, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]],
}
"""For each kind of edges, the board that is shown with the task."""


@cache
def tested_boards(shortest_side: int) -> list[Rows]:
    """Every board of up to 3 × 3 cells, then long and random ones. The smallest come first."""
    chance = random.Random(SEED)
    boards = [
        [list(cells[y * width : (y + 1) * width]) for y in range(height)]
        for height, width in product(range(shortest_side, 4), repeat=2)
        for cells in product((0, 1), repeat=height * width)
    ]
    boards += [[[cell] * 6 for _ in range(5)] for cell in (0, 1)]
    shapes = [(max(height, shortest_side), max(width, shortest_side)) for height, width in SHAPES]
    shapes += [(chance.randint(4, 12), chance.randint(4, 12)) for _ in range(RANDOM_BOARDS)]
    boards += [_random_board(chance, shape, chance.uniform(0.3, 0.6)) for shape in shapes]
    return sorted([*boards, DIAGNOSED_BOARD], key=size_of)


@cache
def measured_boards() -> list[Rows]:
    """A small square, a wide board, a tall one and a large square, all with the same two lengths of side."""
    chance = random.Random(SEED)
    return [_random_board(chance, shape, 0.4) for shape in product(MEASURED_SIDES, repeat=2)]


def framed(board: Rows, task: Task) -> Rows:
    """For the infinite board, the pattern with a dead border, in which cells can be born."""
    with_border: Rows = np.pad(board, 1).tolist() if task.takes_set else board
    return with_border


@lru_cache(maxsize=64)
def brief_of(task: Task) -> Brief:
    chance = random.Random(SEED)
    starts = [framed(_random_board(chance, shape, 0.4), task) for shape in TRIED_SHAPES]
    return Brief([(start, next_generation(start, task)) for start in starts], task.takes_set, task.needs_in_place)


def size_of(board: Rows) -> tuple[int, int]:
    """Boards are compared by their area, and then by their live cells."""
    return len(board) * len(board[0]), sum(map(sum, board))


def next_generation(board: Rows, task: Task) -> Rows:
    """The right next generation. It is cached, so do not change it."""
    return _next_generation(tuple(map(tuple, board)), task)


def smaller_boards(board: Rows, shortest_side: int) -> list[Rows]:
    """Parts of the board, and the board with fewer live cells. The smallest come first."""
    transposed = (_transposed(other) for other in _with_less(_transposed(board), shortest_side))
    distinct = {str(other): other for other in [*_with_less(board, shortest_side), *transposed] if other != board}
    chosen, cells = [], 0
    for other in sorted(distinct.values(), key=size_of):
        if (cells := cells + size_of(other)[0]) <= MOST_CELLS_IN_CANDIDATES:
            chosen.append(other)
    return chosen


def _with_less(board: Rows, fewest_rows: int) -> Iterator[Rows]:
    height, blank = len(board), [0] * len(board[0])
    for count in {1, height // 4, height // 2, 3 * height // 4} - {0}:
        for top in range(0, height - count + 1, max(count // 2, 1)):
            if height - count >= fewest_rows:
                yield board[:top] + board[top + count :]
            yield board[:top] + [blank] * count + board[top + count :]
    if size_of(board)[0] <= 100:
        for y, x in product(range(height), range(len(blank))):
            yield [*board[:y], [*board[y][:x], 0, *board[y][x + 1 :]], *board[y + 1 :]]


def _transposed(board: Rows) -> Rows:
    return [list(column) for column in zip(*board, strict=True)]


def _random_board(chance: random.Random, shape: tuple[int, ...], density: float) -> Rows:
    height, width = shape
    return [[int(chance.random() < density) for _ in range(width)] for _ in range(height)]


@lru_cache(maxsize=4096)
def _next_generation(cells: tuple[tuple[int, ...], ...], task: Task) -> Rows:
    board: Rows = task.right_program.run(np.array(cells, np.uint8), 1).tolist()
    return board
