"""A server on which the export of a board named "held" stops half way, for as long as a test wants."""

from contextlib import contextmanager

from tests.support.wire import Server, running_first

HELD = "#N held\nx = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!"
SCRIPT = """
import time
from pathlib import Path
from lifeboard.formats.writers import Format

hold, parts = Path(__file__).with_name("hold"), Format.parts

def held_parts(kind, board):  # A picture's preview passes only a moment of a board, which has no name.
    while getattr(board, "name", "") == "held" and hold.exists():
        yield 0.5, ""
        time.sleep(0.005)
    yield from parts(kind, board)

Format.parts = held_parts
"""


@contextmanager
def holding_exports(folder):
    """Gives the server, and a function that lets its exports finish."""
    (hold := folder / "hold").touch()
    with Server(**running_first(folder, SCRIPT)) as server:
        yield server, hold.unlink
