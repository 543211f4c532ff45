"""What a cell may be written as, and which of two signs is the dead one."""

import re
from collections.abc import Sequence

BLANK = ""
ALIVE = frozenset("1xXoO*")
WHOLE_NUMBER = re.compile(r"-?[1-9]?[0-9]")

_FALSE = "false dead falsch faux falso onwaar fałsz falskt usann epätosi nepravda hamis yanliş ложь"
_TRUE = "true alive live wahr vrai verdadero vero verdadeiro waar prawda sant sann tosi pravda igaz doğru истина"
_WORDS = dict.fromkeys(_FALSE.split(), "0") | dict.fromkeys(_TRUE.split(), "1")
_DECIMAL = re.compile(r"(-?[0-9])[.,]0*(?:e\+00)?")
_FAINTEST_FIRST = {BLANK}, set(".·∙⋅・-–—_~"), set("0FfDd□▢◻◽▫⬜☐○◯◦⚪░")


def sign_of(word: str) -> str | None:
    """The standard spelling of a cell, such as "1" for "true" or "1.0". None if the word is not a cell."""
    word = word.strip()
    if len(word) > 1 and word[0] == word[-1] in "\"'":
        word = word[1:-1].strip()
    if len(word) < 2 or WHOLE_NUMBER.fullmatch(word):
        return word
    if number := _DECIMAL.fullmatch(word.lower()):
        return number[1]
    return word[0] if word == word[0] * 2 and not word.isalnum() else _WORDS.get(word.lower())


def dead_among(signs: Sequence[str]) -> int | None:
    """The index of the sign that means dead, which is the one with less ink: "." beside "#", or "0" beside "1".

    It is len(signs) if all cells are alive, and None if either sign could mean dead.
    """
    for faint in _FAINTEST_FIRST:
        if found := faint.intersection(signs):
            return signs.index(found.pop()) if len(found) == 1 else None
    is_alive = len(signs) == 1 and signs[0] in ALIVE.union("#@+█■●")
    return len(signs) if is_alive or all(map(WHOLE_NUMBER.fullmatch, signs)) else None


def is_faint(sign: str) -> bool:
    return any(sign in faint for faint in _FAINTEST_FIRST)
