"""What the sections of a rule file have in common: numbered lines, and small numbers."""

from lifeboard.errors import PatternError, quoted
from lifeboard.life.rules.rule import MAX_STATES

Lines = list[tuple[int, str]]
"""A section's lines with their numbers, less comments and blank lines."""


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 10


def number_below(text: str, limit: int, what: str) -> int:
    if not is_number(text) or int(text) >= limit:
        raise PatternError(f"There is no {what} {quoted(text)}.")
    return int(text)


def count_of_states(text: str) -> int:
    if not is_number(text) or not 2 <= int(text) <= MAX_STATES:
        raise PatternError(f"A rule has from 2 to {MAX_STATES} states, not {quoted(text)}.")
    return int(text)
