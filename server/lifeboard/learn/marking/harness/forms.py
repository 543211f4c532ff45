"""The forms in which a function may take a board: lists, a NumPy array, or a set of live cells."""

from typing import Any, NamedTuple

Rows = list[list[Any]]

MAX_RESULT_SIDE = 70
NEAR_CORNER, FAR_CORNER = (-2, -2), (-1000, 1000)
"""Where a board's top left cell is put on the infinite board."""


class Sizes(NamedTuple):
    """The globals in which a script keeps the size of its own board, such as ROWS and COLS."""

    namespace: dict[str, Any]
    heights: list[str]
    widths: list[str]


class Lists:
    sizes: Sizes | None = None

    def __init__(self, sizes: Sizes | None = None) -> None:
        self.sizes = sizes

    def set_sizes(self, board: Rows) -> None:
        if self.sizes:
            namespace, heights, widths = self.sizes
            namespace.update(dict.fromkeys(heights, len(board)) | dict.fromkeys(widths, len(board[0])))

    def argument_for(self, board: Rows) -> Any:
        self.set_sizes(board)
        return [list(row) for row in board]

    def result(self, board: Rows, argument: Any, returned: Any) -> dict[str, Any]:
        return {"written": cells_of(argument), "returned": None if returned is argument else cells_of(returned)}


class Array(Lists):
    def argument_for(self, board: Rows) -> Any:
        import numpy

        return numpy.array(super().argument_for(board))


class CellSet(Lists):
    def __init__(self, corner: tuple[int, int]) -> None:
        self._top, self._left = corner

    def argument_for(self, board: Rows) -> Any:
        rows = enumerate(board, self._top)
        return {(y, x) for y, row in rows for x, cell in enumerate(row, self._left) if cell}

    def result(self, board: Rows, argument: Any, returned: Any) -> dict[str, Any]:
        """The set is drawn on a board of the same size. `has_strays` says whether any of it is off that board."""
        try:
            cells = {(y, x) for y, x in (argument if returned is None else returned)}
        except (TypeError, ValueError):
            return {"written": None, "returned": None}
        ys, xs = range(self._top, self._top + len(board)), range(self._left, self._left + len(board[0]))
        drawn = [[int((y, x) in cells) for x in xs] for y in ys]
        return {"written": drawn, "returned": None, "has_strays": sum(map(sum, drawn)) < len(cells)}


def cells_of(board: Any) -> Rows | None:
    """The board's rows for JSON, or None if it is not a table. Rows that are text are read as characters."""
    if not isinstance(board := _plain(board), list | tuple) or not 0 < len(board) <= MAX_RESULT_SIDE:
        return None
    rows = list(map(_plain, board))
    if not all(isinstance(row, list | tuple | str) and 0 < len(row) <= MAX_RESULT_SIDE for row in rows):
        return None
    return [[cell if type(cell) is int and -999 < cell < 9999 else _odd_cell(cell) for cell in row] for row in rows]


def _odd_cell(cell: object) -> int | str:
    """True and 1.0 equal 1, so they are accepted as 1, and False and 0.0 as 0. Anything else becomes its repr."""
    cell = _plain(cell)
    return int(cell) if isinstance(cell, int | float) and cell in range(-998, 9999) else ascii(cell)[:8]


def _plain(value: Any) -> Any:
    """NumPy's arrays and numbers become Python's."""
    return value.tolist() if hasattr(value, "tolist") else value
