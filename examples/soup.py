"""From a NumPy array to a board and back. Run it as a script, or open it as a notebook: each `# %%` starts a cell."""

# %% A random soup, on a board whose edges wrap. In a notebook, a board shows as its picture.
from pathlib import Path

import numpy as np

import lifeboard

soup = np.random.default_rng(1).random((64, 64)) < 0.35
board = lifeboard.from_array(soup, edges="wrap")
Path("soup.gif").write_bytes(board.dumps("gif"))
board  # noqa: B018

# %% What is left of it?
board.advance(5000)
print(board.census())

# %% Its cells are an array again, so NumPy can measure them.
print(f"{np.asarray(board).mean():.1%} of the cells are alive.")
