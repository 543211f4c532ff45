"""The small part of a board that a prediction or the in-place trace is about."""

import numpy as np

from lifeboard.board import Board
from lifeboard.life.geometry import Pixels, Rect
from lifeboard.life.selection import cells_in, tight_bounds


def surroundings(board: Board) -> Rect | None:
    """The live cells, and every place where one could be born."""
    life = tight_bounds(board.engine)
    return life and on_board(board, life.grown(1))


def on_board(board: Board, rect: Rect) -> Rect:
    """The part of `rect` that has cells, each only once. On a torus it may run past the right or the bottom edge."""
    if not board.size:
        return rect
    if board.edges != "wrap":
        return rect & Rect(0, 0, *board.size)
    width, height = board.size
    x, y = rect.x % width if rect.width < width else 0, rect.y % height if rect.height < height else 0
    return Rect(x, y, min(rect.width, width), min(rect.height, height))


def pixels_in(board: Board, rect: Rect) -> Pixels:
    """1 for each live cell of `rect` and 0 for each dead one, indexed [y, x]."""
    pixels = np.zeros((rect.height, rect.width), np.uint8)
    xs, ys = (cells_in(board.engine, rect) - (rect.x, rect.y)).T
    pixels[ys, xs] = 1
    return pixels
