"""One generation of Life, in place: the classic exercise.

Every cell must be judged by the *old* board, yet we keep no copy of it. So the first pass
writes marks that hold the old state and the new one at once:

    0  dead, stays dead        2  dead, comes alive
    1  alive, stays alive      3  alive, dies

The old state is still there as `value % 2`. The second pass settles the marks.
"""

from typing import Any

import numpy as np

DEAD, ALIVE, BORN, DYING = 0, 1, 2, 3

Rows = list[list[int]]


def game_of_life(rows: Rows | np.ndarray) -> None:
    """Advance an m×n board of 0 and 1 by one generation, in place. Nothing lives beyond its edges.

    Raises ValueError, and leaves the board untouched, if it is not such a board.
    """
    board = checked(rows)

    for y, row in enumerate(board):
        for x, value in enumerate(row):
            neighbours = live_neighbours(board, x, y)
            if value == DEAD and neighbours == 3:
                row[x] = BORN
            elif value == ALIVE and neighbours not in (2, 3):
                row[x] = DYING

    for row in board:
        for x, value in enumerate(row):
            if value == BORN:
                row[x] = ALIVE
            elif value == DYING:
                row[x] = DEAD


def live_neighbours(board: Rows, x: int, y: int) -> int:
    """How many of the eight cells around (x, y) were alive before any was marked."""
    count = 0
    for row in board[max(y - 1, 0) : y + 2]:
        for value in row[max(x - 1, 0) : x + 2]:
            count += value % 2
    return count - board[y][x] % 2


def checked(rows: Any) -> Rows:
    """The caller's own rows, not copies, once they are known to be a board that can hold the marks."""
    if not isinstance(rows, list | tuple | np.ndarray) or getattr(rows, "ndim", 1) == 0:
        raise ValueError(f"A board is a list of rows, not {type(rows).__name__}.")
    board = [writable(row, y) for y, row in enumerate(rows)]
    first_use: dict[int, int] = {}
    for y, row in enumerate(board):
        if len(row) != len(board[0]):
            raise ValueError(f"Row {y} has {len(row)} cells, but row 0 has {len(board[0])}.")
        for x, value in enumerate(row):
            if not np.isscalar(value) or value not in (DEAD, ALIVE):
                raise ValueError(f"Row {y}, column {x} holds {value!r}; a cell is 0 or 1.")
        address = row.ctypes.data if isinstance(row, np.ndarray) else id(row)
        if len(row) and first_use.setdefault(address, y) != y:
            raise ValueError(
                f"Rows {first_use[address]} and {y} are the same list, as [[0] * n] * m makes them. "
                "Write [[0] * n for _ in range(m)]."
            )
    return board


def writable(row: Any, y: int) -> Any:
    if isinstance(row, np.ndarray) and row.ndim == 1 and row.flags.writeable:
        # A boolean would turn the marks 2 and 3 into True, so we write to its byte instead.
        return row.view(np.uint8) if row.dtype == bool else row
    if not isinstance(row, list):
        raise ValueError(f"Row {y} must be a list or a writable array of cells, not {type(row).__name__}.")
    return row
