"""Programs as students write them, by the verdict that each should get."""

COUNT = """
def around(board, r, c, alive=(1,)):
    total = 0
    for dr in (-1, 0, 1):
        for dc in (-1, 0, 1):
            y, x = r + dr, c + dc
            if (dr or dc) and 0 <= y < len(board) and 0 <= x < len(board[0]) and board[y][x] in alive:
                total += 1
    return total

def fate(board, r, c):
    n = around(board, r, c)
    return int(n == 3 or (n == 2 and board[r][c] == 1))
"""

MARKS = """\
def game_of_life(board):
    rows, columns = len(board), len(board[0])
    for r in range(rows):
        for c in range(columns):
            n = 0
            for y in range(r - 1, r + 2):
                for x in range(c - 1, c + 2):
                    if (y, x) != (r, c) and 0 <= y < rows and 0 <= x < columns:
                        n += board[y][x] in (1, 3)
            if board[r][c] == 1 and (n < 2 or n > 3):
                board[r][c] = 3
            if board[r][c] == 0 and n == 3:
                board[r][c] = 2
    for r in range(rows):
        for c in range(columns):
            board[r][c] = int(board[r][c] in (1, 2))
"""

ON_A_TORUS = MARKS.replace(" and 0 <= y < rows and 0 <= x < columns", "").replace("[y][x]", "[y % rows][x % columns]")
HIGHLIFE_ON_A_TORUS = ON_A_TORUS.replace("n == 3", "n in (3, 6)")

RIGHT = {
    "marks": MARKS,
    "leetcode": """\
class Solution:
    def gameOfLife(self, board: List[List[int]]) -> None:
        m, n = len(board), len(board[0])
        for i, j in product(range(m), range(n)):
            block = sum(board[y][x] & 1 for y in range(max(i - 1, 0), min(i + 2, m))
                        for x in range(max(j - 1, 0), min(j + 2, n)))
            if block == 3 or block - board[i][j] == 3:
                board[i][j] |= 2
        for i, j in product(range(m), range(n)):
            board[i][j] >>= 1

if __name__ == "__main__":
    raise SystemExit(input())
""",
    "letters": COUNT
    + """
def game_of_life(board):
    for r, row in enumerate(board):
        for c, cell in enumerate(row):
            n = around(board, r, c, (1, "dies"))
            if cell == 1 and n not in (2, 3):
                row[c] = "dies"
            elif cell == 0 and n == 3:
                row[c] = "born"
    for r, row in enumerate(board):
        board[r] = [cell in (1, "born") for cell in row]
    print("Now it is", board)
    return board
""",
    "counts in the cells": """\
def game_of_life(board):
    for r in range(len(board)):
        for c in range(len(board[0])):
            for y, x in [(r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]:
                try:
                    if min(y, x) >= 0:
                        board[y][x] += 10 * (board[r][c] % 10)
                except:
                    pass
    for row in board:
        row[:] = [1 if cell in (21, 30, 31) else 0 for cell in row]
""",
}

RIGHT["pasted below a starter"] = "def game_of_life(board):\n    pass\n\n" + RIGHT["leetcode"]

WITH_A_BUFFER = {
    "two rows": """\
def game_of_life(board):
    above = [0] * len(board[0])
    for r, row in enumerate(board):
        below = board[r + 1] if r + 1 < len(board) else [0] * len(row)
        sums = [0] + [a + b + c for a, b, c in zip(above, row, below)] + [0]
        board[r] = [int(sum(sums[c : c + 3]) in (3, 3 + cell)) for c, cell in enumerate(row)]
        above = row
""",
    "two columns": COUNT
    + """
def game_of_life(board):
    waiting = []
    for c in range(len(board[0]) + 1):
        column = [fate(board, r, c) for r in range(len(board))] if c < len(board[0]) else []
        for r, cell in enumerate(waiting):
            board[r][c - 1] = cell
        waiting = column
""",
}

NEW_BOARD = "[[fate(board, r, c) for c in range(len(board[0]))] for r in range(len(board))]"
NOT_IN_PLACE = {
    name: f"{COUNT}\ndef game_of_life(board):\n{body}\n"
    for name, body in {
        "returned": f"    return {NEW_BOARD}",
        "copied back": f"    board[:] = {NEW_BOARD}",
        "kept in a global": f"""\
    global new
    new = {NEW_BOARD}
    for row, new_row in zip(board, new):
        row[:] = new_row""",
        "a list of changes": """\
    cells = product(range(len(board)), range(len(board[0])))
    for r, c in [(r, c) for r, c in cells if fate(board, r, c) != board[r][c]]:
        board[r][c] ^= 1""",
        "a bit for each cell": """\
    bits = [sum(fate(board, r, c) << c for c in range(len(board[0]))) for r in range(len(board))]
    for r, row in enumerate(board):
        for c in range(len(row)):
            row[c] = bits[r] >> c & 1""",
    }.items()
}

NOT_IN_PLACE["a table that was made beforehand"] = f"""{COUNT}
NEW = [[0] * 200 for _ in range(200)]

def game_of_life(board):
    for r, c in product(range(len(board)), range(len(board[0]))):
        NEW[r][c] = fate(board, r, c)
    for r, c in product(range(len(board)), range(len(board[0]))):
        board[r][c] = NEW[r][c]
"""

WRONG = {
    "text in place of numbers": MARKS.replace("= int(board[r][c] in (1, 2))", "= '01'[board[r][c] in (1, 2)]"),
    "updating in place without keeping the old state": MARKS.replace("] = 3", "] = 0").replace("] = 2", "] = 1"),
    "not counting a neighbour that is marked to die": MARKS.replace("in (1, 3)", "== 1"),
    "counting a neighbour that is marked to be born": MARKS.replace("in (1, 3)", "> 0"),
    "index −1 wrapping two sides": MARKS.replace("0 <= ", ""),
    "counting the cell itself": MARKS.replace("(y, x) != (r, c) and ", ""),
    "survival on four": MARKS.replace("n > 3", "n > 4"),
    "no second pass": MARKS[: MARKS.rindex("    for r in")],
    "leaving the board as it was": f"{COUNT}\ndef game_of_life(board):\n    board = {NEW_BOARD}\n",
    "changing the board's shape": f"{MARKS}    board.append([0] * columns)\n",
}
"""By the name of the mistake."""

WITH_ARRAYS = """\
import numpy as np

def evolve(world):
    rimmed = np.zeros((world.shape[0] + 2, world.shape[1] + 2), int)
    rimmed[1:-1, 1:-1] = world
    for y, x in np.ndindex(world.shape):
        n = rimmed[y : y + 3, x : x + 3].sum() - rimmed[y + 1, x + 1]
        world[y, x] = n == 3 or (n == 2 and rimmed[y + 1, x + 1])
"""
ARRAY_IN_PLACE = "import numpy\n" + MARKS.replace("][", ", ")

ON_A_SET = """\
from collections import Counter

def around(cell):
    return [(cell[0] + dr, cell[1] + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]

def advance(cells):
    counts = Counter(near for cell in cells for near in around(cell))
    return {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in cells)}
"""
