"""One generation of Life, in place: the classic exercise.

Every cell must be judged by the *old* board, yet we keep no copy of it. So the first pass
writes marks that hold the old state and the new one at once:

    0  dead, stays dead        2  dead, comes alive
    1  alive, stays alive      3  alive, dies

The old state is still there as `value % 2`. The second pass settles the marks.
"""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import Any, cast

import numpy as np

DEAD, ALIVE, BORN, DYING = 0, 1, 2, 3

Rows = list[list[int]]


def game_of_life(rows: Rows | np.ndarray) -> None:
    """Advance an m×n board of 0 and 1 by one generation, in place. Nothing lives beyond its edges.

    Raises ValueError, and leaves the board untouched, if it is not such a board.
    """
    if isinstance(rows, np.ndarray) and is_plain_array(rows):
        from lifeboard.life.in_place_array import advance_array

        advance_array(rows)
    else:
        mark_and_settle(checked(rows))


def mark_and_settle(board: Rows) -> None:
    """One generation, in two passes."""
    for y, row in enumerate(board):
        for x, neighbours in enumerate(live_neighbours(board, y)):
            if neighbours == 3 and row[x] == DEAD:
                row[x] = BORN
            elif neighbours not in (2, 3) and row[x] == ALIVE:
                row[x] = DYING

    for row in board:
        for x, value in enumerate(row):
            if value == BORN:
                row[x] = ALIVE
            elif value == DYING:
                row[x] = DEAD


def live_neighbours(board: Rows, y: int) -> Iterator[int]:
    """For each cell of a row in turn, how many of the eight around it were alive before any was marked.

    A window of three columns slides along the row, so each column is added up once, and not three times.
    """
    above = board[y - 1] if y > 0 else repeat(DEAD)
    below = board[y + 1] if y + 1 < len(board) else repeat(DEAD)
    columns = (a % 2 + b + c for a, b, c in zip(above, board[y], below))  # noqa: B905
    left, middle = 0, next(columns, 0)
    for value, right in zip(board[y], chain(columns, [0])):  # noqa: B905
        yield left + middle + right - value
        left, middle = middle, right


def is_plain_array(cells: np.ndarray) -> bool:
    """Whether it is a board of integers or booleans, in which each cell has memory of its own."""
    kind = cells.dtype
    if type(cells) is not np.ndarray or cells.ndim != 2 or not cells.size or kind.kind not in "biu":
        return False
    is_usable = kind.isnative and cells.flags.writeable and 0 not in cells.strides
    return bool(is_usable and cells.view(f"u{kind.itemsize}").max() <= ALIVE)


def checked(rows: Any) -> Rows:
    """The caller's own rows, not copies, once they are known to be a board that can hold the marks."""
    if not isinstance(rows, list | tuple | np.ndarray) or getattr(rows, "ndim", 1) == 0:
        raise ValueError(f"A board is a list of rows, not {type(rows).__name__}.")
    is_lists = all(isinstance(row, list) for row in rows)
    board: Any = rows if is_lists else [writable(row, y) for y, row in enumerate(rows)]
    for y, row in enumerate(board):
        if len(row) != len(board[0]):
            raise ValueError(f"Row {y} has {len(row)} cells, but row 0 has {len(board[0])}.")
        try:
            if {DEAD, ALIVE}.issuperset(row):
                continue
        except TypeError:
            pass  # One of the cells is a list, or the like.
        x = next(x for x, value in enumerate(row) if not np.isscalar(value) or value not in (DEAD, ALIVE))
        raise ValueError(f"Row {y}, column {x} holds {row[x]!r}; a cell is 0 or 1.")
    if len(board) and len(board[0]) and (y := first_repeated_row(board)):
        raise ValueError(
            f"Row {y} is the same list as an earlier one, as [[0] * n] * m makes it. Write [[0] * n for _ in range(m)]."
        )
    return cast(Rows, board)


def first_repeated_row(board: Rows) -> int:
    """0 if there is none. A mark in each row's first cell shows that it has been seen, and needs no extra space."""
    seen = 0
    while seen < len(board) and board[seen][0] <= ALIVE:
        board[seen][0] += 2
        seen += 1
    for y in range(seen):
        board[y][0] -= 2
    return seen % len(board)


def writable(row: Any, y: int) -> Any:
    if isinstance(row, np.ndarray) and row.ndim == 1 and row.flags.writeable:
        # A boolean would turn the marks 2 and 3 into True, so we write to its byte instead.
        return row.view(np.uint8) if row.dtype == bool else row
    if not isinstance(row, list):
        raise ValueError(f"Row {y} must be a list or a writable array of cells, not {type(row).__name__}.")
    return row
