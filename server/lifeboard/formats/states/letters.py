"""How scenes and lessons keep their cells: rows of `.` and `O` or, with more states, of RLE's letters."""

import re
from string import ascii_uppercase

from lifeboard.errors import PatternError, quoted
from lifeboard.life.geometry import Pixels

_LETTERS = [".", *(prefix + letter for prefix in ("", *"pqrstuvwxy") for letter in ascii_uppercase[:24])]
_CELL = re.compile("[p-y]?.")


def rows_in(picture: str, states: int) -> list[list[int]]:
    """Each row's states. The rows may differ in length."""
    state_of = {letter: state for state, letter in enumerate(_letters(states))}
    try:
        return [[state_of[letter] for letter in _CELL.findall(row)] for row in picture.split()]
    except KeyError as error:
        alive = "O for alive" if states == 2 else f"A to {_LETTERS[states - 1]} for the rule's states"
        raise PatternError(f"{quoted(error.args[0])} is not a cell. Write {alive}, and a dot for dead.") from None


def picture_of(pixels: Pixels, states: int) -> str:
    letters = _letters(states)
    return "".join("".join(letters[state] for state in row) + "\n" for row in pixels.tolist())


def _letters(states: int) -> list[str]:
    return [".", "O"] if states == 2 else _LETTERS[:states]
