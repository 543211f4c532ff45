"""What a first visit shows: patterns that move, blink and rest, laid out for the size of the screen."""

from typing import NamedTuple

import numpy as np

from lifeboard.formats.pattern import About, Pattern
from lifeboard.languages import ENGLISH, Language
from lifeboard.library.scenes import Scene, scenes
from lifeboard.life.geometry import Cells, Rect, Size
from lifeboard.message import say_in

SMILE = Scene(id="smile", name="", text="", cells="OO.....OO OO.....OO . . .O.....O. ..OOOOO..")
"""It becomes a pulsar at generation 41. It stays within a square of 15 × 15 cells, where it starts at (3, 5)."""


class Greeting(NamedTuple):
    size: Size
    """Its cells never leave a rectangle of this size."""
    parts: dict[str, tuple[int, int]]
    """The id of each scene, and where its corner is in that rectangle."""


GREETINGS = [
    Greeting(
        (76, 35),
        {
            "gun-and-eater": (0, 0),
            "smile": (7, 23),
            "pulsar": (50, 3),
            "pentadecathlon": (63, 27),
            "beehive": (27, 29),
            "loaf": (71, 8),
        },
    ),
    Greeting((49, 35), {"gun-and-eater": (0, 0), "smile": (7, 23), "beehive": (27, 29)}),
    Greeting(
        (32, 38),
        {
            "smile": (3, 5),
            "pulsar": (18, 1),
            "queen-bee-shuttle": (5, 19),
            "pentadecathlon": (11, 32),
            "beehive": (1, 31),
            "loaf": (28, 31),
        },
    ),
    Greeting((52, 15), {"smile": (3, 5), "pentadecathlon": (21, 6), "pulsar": (38, 1)}),
    Greeting((15, 15), {"smile": (3, 5)}),
    Greeting((22, 7), {"queen-bee-shuttle": (0, 0)}),
    Greeting((3, 3), {"blinker": (0, 1)}),
]
"""The largest come first."""


def greeting_pattern(size: Size, free: Rect, language: Language = ENGLISH) -> Pattern:
    """A board of `size`, with the first greeting that fits in the middle of `free`. It is empty if none does."""
    pattern = Pattern(
        "rle", edges="dead", rect=Rect(0, 0, *size), about=About(language.words(say_in("name of a board", "Welcome")))
    )
    for (width, height), parts in GREETINGS:
        if width <= free.width and height <= free.height:
            corner = free.x + (free.width - width) // 2, free.y + (free.height - height) // 2
            pattern.cells = np.concatenate([_cells(name) + place for name, place in parts.items()]) + corner
            break
    return pattern


def _cells(name: str) -> Cells:
    return np.asarray((SMILE if name == SMILE.id else scenes()[name]).pattern().cells)
