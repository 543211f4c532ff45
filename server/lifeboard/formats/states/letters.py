"""How scenes and lessons keep their cells: rows of `.` and `O` or, with more states, of RLE's letters."""

import re
from string import ascii_uppercase

from lifeboard.errors import PatternError, quoted
from lifeboard.life.geometry import Pixels
from lifeboard.message import say

_LETTERS = [".", *(prefix + letter for prefix in ("", *"pqrstuvwxy") for letter in ascii_uppercase[:24])]
_CELL = re.compile("[p-y]?.")


def rows_in(picture: str, states: int) -> list[list[int]]:
    """Each row's states. The rows may differ in length."""
    state_of = {letter: state for state, letter in enumerate(_letters(states))}
    try:
        return [[state_of[letter] for letter in _CELL.findall(row)] for row in picture.split()]
    except KeyError as error:
        letter, last = quoted(error.args[0]), _LETTERS[states - 1]
        raise PatternError(
            say("{letter} is not a cell. Write O for alive, and a dot for dead.", letter=letter)
            if states == 2
            else say(
                "{letter} is not a cell. Write A to {last} for the rule's states, and a dot for dead.",
                letter=letter,
                last=last,
            )
        ) from None


def picture_of(pixels: Pixels, states: int) -> str:
    letters = _letters(states)
    return "".join("".join(letters[state] for state in row) + "\n" for row in pixels.tolist())


def _letters(states: int) -> list[str]:
    return [".", "O"] if states == 2 else _LETTERS[:states]
