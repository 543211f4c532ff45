"""What the sections of a rule file have in common: numbered lines, and small numbers."""

from typing import Literal

from lifeboard.errors import PatternError, quoted
from lifeboard.life.rules.rule import MAX_STATES
from lifeboard.message import say

Lines = list[tuple[int, str]]
"""A section's lines with their numbers, less comments and blank lines."""


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 10


def number_below(text: str, limit: int, what: Literal["state", "depth", "node"]) -> int:
    if is_number(text) and int(text) < limit:
        return int(text)
    if what == "state":
        raise PatternError(say("There is no state {state}.", state=quoted(text)))
    raise PatternError(
        say("There is no depth {depth}.", depth=quoted(text))
        if what == "depth"
        else say("There is no earlier node {node}.", node=str(quoted(text)))
    )


def count_of_states(text: str) -> int:
    if not is_number(text) or not 2 <= int(text) <= MAX_STATES:
        raise PatternError(say("A rule has from 2 to {most} states, not {text}.", most=MAX_STATES, text=quoted(text)))
    return int(text)
