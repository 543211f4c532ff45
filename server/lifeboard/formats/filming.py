"""Which generations a GIF shows."""

from collections.abc import Generator, Iterator
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from lifeboard.formats.pattern import WritableBoard
from lifeboard.languages import ENGLISH, Language
from lifeboard.life.analysis.endings import Ending, EndingDetector
from lifeboard.life.analysis.job import advancing, finished
from lifeboard.life.engine import Engine
from lifeboard.life.generations import parse_generations
from lifeboard.life.geometry import Rect, bounds_of
from lifeboard.life.rules.rule import Rule
from lifeboard.message import Message, say

Length = Literal["settled", "cycle"] | int
"""Until the board settles, one cycle of what it settles into, or this many generations."""

USUAL_GENERATIONS, LATEST_ENDING = 119, 20_000
LONGEST_LOOP, MOST_COMPARED_CELLS = 300, 500_000
MOST_SLICES = 1000
"""The search for an ending gives up after this much work, which is a few seconds."""
AFTER_SETTLING, OF_A_SPACESHIP = 10, 40

COMMON_PERIOD = 120 * 1009
"""A multiple of the common periods, after which no spaceship is where another was."""


class Span(NamedTuple):
    first: int
    """Counted from the board's own generation."""
    generations: int
    """How many pass from the first to the last."""
    is_loop: bool = False
    """Whether the generation after the last is the first again."""
    note: Message | None = None
    sheds_spaceships: bool = False
    """Whether it ends with spaceships flying off from what stays."""


def parse_length(text: str, language: Language = ENGLISH) -> Length:
    return "settled" if text == "settled" else "cycle" if text == "cycle" else parse_generations(text, language)


def span_of(board: WritableBoard, length: Length) -> Generator[float, None, Span]:
    """While it works, this yields how far it has got, from 0 to 1."""
    if isinstance(length, int):
        return Span(0, length)
    if period := (yield from _period(board)):
        return Span(0, period - 1, is_loop=True)
    if not (ending := (yield from _ending(board))):
        return Span(
            0,
            USUAL_GENERATIONS,
            note=say("It does not settle soon, so this shows {count} generations.", count=USUAL_GENERATIONS + 1),
        )
    period = ending.identity.period if ending.identity else 0
    moves = bool(ending.identity and ending.identity.kind == "spaceship")
    if length == "cycle" and period:
        return Span(ending.generation, period - 1, is_loop=not moves)
    note = say("It has no cycle, so this shows it until it settles.") if length == "cycle" else None
    return Span(
        0,
        ending.generation + max(OF_A_SPACESHIP if moves else AFTER_SETTLING, period or 0),
        False,
        note,
        not ending.identity,
    )


def film(board: WritableBoard, generations: int, stride: int = 1, first: int = 0) -> Iterator[Engine]:
    """Yield one copy of the board's engine again and again, advanced by `stride` generations each time."""
    engine, rule = board.engine.snapshot(), board.rule.after(board.generation)
    finished(advancing(engine, rule, first))
    yield engine
    for passed in range(0, generations, stride):
        finished(advancing(engine, rule.after(first + passed), min(stride, generations - passed)))
        yield engine


def what_stays(engine: Engine, rule: Rule) -> Rect | None:
    """The bounds of a settled board's cells, leaving out its spaceships, which are elsewhere some periods later."""
    finished(advancing(later := engine.snapshot(), rule, COMMON_PERIOD))
    staying = {*map(tuple, engine.cells().tolist())} & {*map(tuple, later.cells().tolist())}
    return bounds_of(np.array(sorted(staying), np.int64).reshape(-1, 2))


def _period(board: WritableBoard) -> Generator[float, None, int | None]:
    """When every cell is first just as it is now. Unlike an ending, this follows a spaceship all round a torus."""
    start = board.engine
    if start.population <= MOST_COMPARED_CELLS:
        for period, engine in enumerate(islice(film(board, LONGEST_LOOP), 1, None), 1):
            yield period / LONGEST_LOOP / 2
            alike = (engine.population, engine.bounds) == (start.population, start.bounds)
            alike = alike and np.array_equal(engine.cells(), start.cells())
            if alike and np.array_equal(engine.states(), start.states()) and not period % board.rule.turns:
                return period
    return None


def _ending(board: WritableBoard) -> Generator[float, None, Ending | None]:
    search = EndingDetector(board.engine.snapshot(), board.rule.after(board.generation)).searching(LATEST_ENDING)
    try:
        for count in range(MOST_SLICES):
            next(search)
            yield 0.5 + count / MOST_SLICES / 2
    except StopIteration as end:
        ending: Ending | None = end.value
        return ending
    return None
