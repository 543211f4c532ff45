"""Rows of text that stand together, before they are split into cells."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from lifeboard.errors import PatternError
from lifeboard.formats.parsing.rows import Line
from lifeboard.life.geometry import Size
from lifeboard.message import say

MAX_BOARDS = 10_000

T = TypeVar("T")

_GENERATION = re.compile(
    r"\b(?:gen(?:eration)?|step|tick|turn|round|iteration|t(?= ?=)|after)[ :=#]{0,4}([0-9]{1,101})\b", re.IGNORECASE
)


@dataclass
class Block:
    rows: list[Line]
    heading: Line = (0, "")
    generation: int | None = None
    stated_size: Size | None = None
    is_list: bool = False
    is_framed: bool = False
    """Whether each row had marks at its ends, such as bars.

    Then every blank is a cell, and an empty line is not a row.
    """


def within_limit(boards: Iterable[T]) -> list[T]:
    if len(found := list(islice(boards, MAX_BOARDS + 1))) > MAX_BOARDS:
        raise PatternError(say("This text is past the limit of {most} boards.", most=MAX_BOARDS))
    return found


def generation_in(heading: str) -> int | None:
    numbers = _GENERATION.findall(heading[-500:])
    return int(numbers[-1]) if numbers else None
