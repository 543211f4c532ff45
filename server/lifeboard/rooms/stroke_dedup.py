"""Which strokes have been handled, so that one sent again after a dropped connection is not drawn twice."""

from collections.abc import Callable

from lifeboard.errors import RefusedError
from lifeboard.message import say

MOST_SENDERS = 500
MOST_REFUSALS = 50

Receipts = dict[str, tuple[int, list[int]]]
"""For each page that has drawn: the number of its last stroke, and the numbers of its latest refused ones."""


def draw_once(receipts: Receipts, sender: str, number: int, draw: Callable[[], None]) -> None:
    last, refused = receipts.get(sender, (-1, []))
    if number in refused:
        raise RefusedError(say("That stroke could not be drawn."))
    if number <= last:
        return
    try:
        draw()
    except RefusedError:
        refused = [*refused, number][-MOST_REFUSALS:]
        raise
    finally:
        receipts.pop(sender, None)
        receipts[sender] = number, refused
        if len(receipts) > MOST_SENDERS:
            del receipts[next(iter(receipts))]
