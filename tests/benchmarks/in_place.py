"""`game_of_life` beside the usual answers to the exercise: python -m tests.benchmarks.in_place"""

import numpy as np

from lifeboard import game_of_life
from tests.benchmarks.peers import row, seconds, soup, table

AROUND = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def plain(board):
    rows, columns = len(board), len(board[0])
    for r in range(rows):
        for c in range(columns):
            count = 0
            for dr, dc in AROUND:
                if 0 <= r + dr < rows and 0 <= c + dc < columns:
                    count += board[r + dr][c + dc] & 1
            if count == 3 or (count == 2 and board[r][c]):
                board[r][c] |= 2
    for r in range(rows):
        for c in range(columns):
            board[r][c] >>= 1


def slices(board):
    p = np.zeros((board.shape[0] + 2, board.shape[1] + 2), board.dtype)
    p[1:-1, 1:-1] = board
    count = p[:-2, :-2] + p[:-2, 1:-1] + p[:-2, 2:] + p[1:-1, :-2] + p[1:-1, 2:] + p[2:, :-2] + p[2:, 1:-1] + p[2:, 2:]
    board[...] = (count == 3) | ((count == 2) & (board == 1))


def best(function, make, tries):
    boards = [make() for _ in range(tries)]
    return min(seconds(lambda board=board: function(board)) for board in boards), np.array(boards[-1]).tolist()


if __name__ == "__main__":
    table("board", "Lifeboard", "peer", "faster by")
    for side, tries in (25, 300), (1000, 4):
        cells = soup(side)
        for name, peer, make in [
            ("lists, beside a plain answer", plain, cells.tolist),
            ("default integers, beside slices", slices, lambda cells=cells: cells.astype(int)),
            ("bytes, beside slices", slices, cells.copy),
        ]:
            (ours, result), (theirs, expected) = (best(one, make, tries) for one in (game_of_life, peer))
            assert result == expected
            row(
                f"{side} × {side} of {name}",
                f"{ours * 1e6:,.0f} µs",
                f"{theirs * 1e6:,.0f} µs",
                f"{theirs / ours:.1f}×",
            )
