"""Whether a program works in place, from the extra memory that it took on four boards.

The boards are a small square, a wide one, a tall one and a large square. In large − wide − tall + small, whatever is
constant, or grows with only the width or only the height, cancels out. What is left grows with the area.
"""

from collections.abc import Sequence

from lifeboard.learn.marking.boards import MEASURED_SIDES
from lifeboard.learn.marking.messages import Marking, MemoryUse
from lifeboard.message import say

NOISE_BYTES = 200
"""In Pyodide, that sum is under 30 for a program that uses marks, and about 1,500 for a copy at one bit a cell."""


def judge_memory(extra_bytes: Sequence[int]) -> Marking:
    """The verdict on a program whose cells are all right."""
    small, wide, tall, large = extra_bytes
    memory = list(map(MemoryUse, MEASURED_SIDES, (small, large)))
    if large - wide - tall + small > NOISE_BYTES and large > max(wide, tall) + NOISE_BYTES:
        advice = say(
            "Keep no copy, and no list of the cells that change. Let a cell hold its old and new state at once."
        )
        summary = say("The cells are right, but the extra memory grows with the board's area.")
        return Marking("Not in place", summary, memory=memory, notes=[advice])
    notes = [
        say(
            "The extra memory grows with one side of the board, as a spare row does. That is fine, but marks need none."
        )
    ]
    has_buffer = large - small > NOISE_BYTES
    return Marking(
        "Right", say("It passes every test board, in place."), memory=memory, notes=notes if has_buffer else []
    )
