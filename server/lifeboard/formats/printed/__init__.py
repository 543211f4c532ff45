"""Boards as programs print them: rectangles in any two signs.

`lists` and `lines` find the blocks of rows in a text, `cells` splits the rows, `signs` says which cells are dead,
`boards` makes rectangles of them, and `opening` makes a pattern of the first.
"""

from lifeboard.errors import PatternError
from lifeboard.formats import apgcode, coordinates, life105, life106, macrocell, plaintext, rle
from lifeboard.formats.parsing.wrappers import candidates
from lifeboard.formats.pattern import Pattern
from lifeboard.formats.printed import lines, lists
from lifeboard.formats.printed.block import within_limit
from lifeboard.formats.printed.boards import PrintedBoard, Printout
from lifeboard.life.geometry import Size
from lifeboard.life.quota import Quota

__all__ = ["PrintedBoard", "printed_boards"]

_OTHER_READERS = rle.read, macrocell.read, life105.read, life106.read, apgcode.read, rle.read_bare


def printed_boards(text: str, quota: Quota, size: Size | None = None) -> list[PrintedBoard]:
    """Every board in the text, or none if it is in another format. The expected `size` settles what is unclear."""
    for part, _ in candidates(text):
        if any(read(part, quota) for read in _OTHER_READERS):
            return []
        if not (size and size[0] == 2) and coordinates.read(part, quota):
            return []
        notes, drawing = Pattern("json"), plaintext.read(part, quota)
        try:
            blocks = within_limit(lists.blocks_in(part)) or lines.blocks_in(part, notes, size)
            boards = Printout(blocks, notes.warnings, quota, size).boards if blocks else []
        except PatternError:
            if not drawing:
                raise
            return []
        if drawing and (part.lstrip().startswith("!") or not _fit(boards, drawing, size)):
            return []
        if boards:
            return boards
    return []


def _fit(boards: list[PrintedBoard], drawing: Pattern, size: Size | None) -> bool:
    """Whether a text that is also plaintext is whole boards, and not a shape that is cropped to its cells."""
    whole = drawing.rect and drawing.rect[2:]
    if len(boards) == 1 and "" in boards[0].signs:
        return False
    sizes = [board.rows.shape[::-1] for board in boards]
    is_growing_run = size and sizes[1:] and all(width >= size[0] and height >= size[1] for width, height in sizes)
    return bool(is_growing_run) or all(one in (size, whole) for one in sizes)
