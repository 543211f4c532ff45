"""A goal for a drawing, and its judge, which runs the drawing under its step's rule and edges and says why it fails."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, field

from lifeboard.board import Board
from lifeboard.learn.lessons.model import MAX_JUDGED_GENERATIONS, MAX_STEP_COORDINATE, Box, CellCount, FileTable, Title
from lifeboard.library.objects import guide, with_count
from lifeboard.life.analysis.census import Shape, counting
from lifeboard.life.analysis.endings import LONGEST_POPULATION_PERIOD, STRETCH, Ending, EndingDetector
from lifeboard.life.analysis.identify import Identity, identifying
from lifeboard.life.analysis.job import Job, advancing
from lifeboard.life.geometry import Rect
from lifeboard.life.rules.two_state import LIFE
from lifeboard.message import Message, in_turn, listed, say, say_count

Repeating = Literal["still life", "oscillator", "spaceship"]

FEW_CELLS, SMALL_BOARD, SHORT_PERIOD = 40, 24, 200
"""In Life, so few cells are not known to have a longer period than this, unless a smaller board cramps them."""
WIDEST_TRY = 4 * MAX_STEP_COORDINATE
AS_DRAWN = {
    "still life": say("It should not change at all."),
    "oscillator": say("It should change, and come back to what you drew."),
    "spaceship": say("What you drew should come back whole, somewhere else."),
}
IN_THE_END = {
    "empty": say("Nothing should be left."),
    "still life": say("It should end as something that never changes."),
    "oscillator": say("It should end as something that repeats in one place."),
    "spaceship": say("It should end as a spaceship, with nothing left behind."),
}


class Goal(FileTable, frozen=True):
    """What a try at a `make` step must do. It has to meet every key that is given."""

    is_: Repeating | None = field(default=None, name="is")
    becomes: Repeating | Literal["empty"] | None = None
    period: Annotated[int, Meta(ge=1, le=1000)] | None = None
    leaves: Annotated[dict[Title, Annotated[int, Meta(ge=1, le=1000)]], Meta(min_length=1, max_length=20)] | None = None
    """Exactly the objects that are left at the end, by the census's names."""
    lasts_at_least: Annotated[int, Meta(ge=1, le=MAX_JUDGED_GENERATIONS - 1000)] | None = None
    """The generations before it dies out or starts to repeat."""
    cells_at_least: CellCount | None = None
    cells_at_most: CellCount | None = None
    keep_given: bool = False
    add_at_most: CellCount | None = None
    draw_in: Box | None = None
    """Cells outside this must be as they were given."""
    nothing_flies_off: bool = False


def judging(goal: Goal, board: Board) -> Job[tuple[bool, Message]]:
    """Whether the board goes on to meet the goal, and a sentence or two on why. `fault_as_drawn` checks the rest."""
    ending, detector = None, EndingDetector(board.engine, board.rule, MAX_JUDGED_GENERATIONS)
    if goal.is_ == "spaceship" and board.edges == "dead":  # Any spaceship hits the edge in the end.
        identity = yield from identifying(board.engine, board.rule, goal.period or LONGEST_POPULATION_PERIOD)
        ending = Ending(0, identity) if identity.kind == "spaceship" else None
    ending = ending or (yield from detector.searching(MAX_JUDGED_GENERATIONS, _generations_needed(goal, board)))
    fault = _fault_in_ending(goal, ending)
    if goal.leaves and not fault:
        yield from advancing(board.engine, board.rule, detector.generation)
        fault = yield from _fault_in_remains(goal.leaves, board)
    return not fault, in_turn([_outcome(ending, detector.generation, board.edges == "wrap"), fault])


def fault_as_drawn(goal: Goal, cells: Shape, given: Shape) -> Message | None:
    if any(max(axis) - min(axis) > WIDEST_TRY for axis in zip(*cells, strict=True)):
        return say("Its cells must be within {most} of each other.", most=WIDEST_TRY)
    if goal.keep_given and not given <= cells:
        return say("The cells that you were given must stay as they were. Start over, and draw before you play.")
    if goal.draw_in and not all(Rect(*goal.draw_in).holds(Rect(x, y, 1, 1)) for x, y in cells ^ given):
        return say("You may only change cells inside the frame. Draw before you play.")
    if (most := goal.add_at_most) is not None and len(cells - given) > most:
        return say_count(
            "You added {count} cell, which is more than {most}.",
            "You added {count} cells, which is more than {most}.",
            len(cells - given),
            most=most,
        )
    if (most := goal.cells_at_most) is not None and len(cells) > most:
        return say_count(
            "It starts from {count} cell, which is more than {most}.",
            "It starts from {count} cells, which is more than {most}.",
            len(cells),
            most=most,
        )
    if (least := goal.cells_at_least) is not None and len(cells) < least:
        return say_count(
            "It starts from {count} cell, which is fewer than {least}.",
            "It starts from {count} cells, which is fewer than {least}.",
            len(cells),
            least=least,
        )
    return None


def census_in_words(objects: Mapping[str, int]) -> Message:
    return listed(with_count(name, count) for name, count in objects.items())


def _generations_needed(goal: Goal, board: Board) -> int:
    """How long to watch a try that does not end, before its verdict is certain."""
    if goal.is_ == "still life" or (goal.is_ and goal.period):
        return max(SHORT_PERIOD, goal.period or 1)
    if not goal.is_ and (goal.becomes or goal.period or goal.leaves or goal.nothing_flies_off):
        return MAX_JUDGED_GENERATIONS
    has_room = min(board.size or (SMALL_BOARD,)) >= SMALL_BOARD
    is_simple = board.rule == LIFE and board.population <= FEW_CELLS and has_room
    return (goal.lasts_at_least or 0) + (SHORT_PERIOD if is_simple else STRETCH)


def _fault_in_remains(wanted: Mapping[str, int], board: Board) -> Job[Message | None]:
    """A census is slow, so a large heap that cannot be right is only counted in cells."""
    left = say_count("That leaves {count} cell.", "That leaves {count} cells.", board.population)
    if board.population <= max(FEW_CELLS, sum(_most_cells(name) * count for name, count in wanted.items())):
        found = Counter(one.name for one in (yield from counting(board.engine, board.rule, guide())))
        if found == wanted:
            return None
        objects = census_in_words(dict(found.most_common(5)))
        left = say("That leaves {objects}.", objects=objects) if found else say("That leaves nothing.")
    return in_turn([left, say("It should leave {objects}.", objects=census_in_words(wanted))])


@cache
def _most_cells(name: str) -> int:
    return max((len(one.cells) for known in guide().values() for one in known if one.name == name), default=0)


def _fault_in_ending(goal: Goal, ending: Ending | None) -> Message | None:
    identity = ending.identity if ending else None
    kind = identity.kind if identity else None
    if goal.is_ and (kind != goal.is_ or (ending and ending.generation)):
        return AS_DRAWN[goal.is_]
    if goal.becomes and kind != goal.becomes:
        return IN_THE_END[goal.becomes]
    if goal.period and (not identity or identity.period != goal.period):
        return say("Its period should be {period}.", period=goal.period)
    if goal.nothing_flies_off and kind in (None, "spaceship"):
        return say("Nothing should get away.")
    if goal.lasts_at_least and ending and ending.generation < goal.lasts_at_least:
        return say("It should go on changing until generation {least} at least.", least=goal.lasts_at_least)
    if goal.leaves and not ending:
        return say("It should settle, and leave {objects}.", objects=census_in_words(goal.leaves))
    return None


def _outcome(ending: Ending | None, watched: int, wraps: bool) -> Message:
    if ending is None:
        return say_count(
            "It is still changing after {count} generation.", "It is still changing after {count} generations.", watched
        )
    at, identity = ending
    if identity is None and wraps:
        return say("It settles at generation {at}, with spaceships flying round.", at=at)
    if identity is None:
        return say("It settles at generation {at}, with spaceships flying off.", at=at)
    if identity.kind == "empty":
        return say("It dies out at generation {at}.", at=at)
    if at:
        return _became(identity, at)
    return _is_as_drawn(identity)


def _is_as_drawn(identity: Identity) -> Message:
    period = identity.period or 0
    if identity.kind == "spaceship":
        return say("It is a spaceship, period {period}, moving {way}.", period=period, way=identity.way)
    if identity.kind == "oscillator":
        return say("It is an oscillator, period {period}.", period=period)
    return say("It is a still life.")


def _became(identity: Identity, at: int) -> Message:
    period = identity.period or 0
    if identity.kind == "spaceship":
        return say(
            "It changes, and at generation {at} becomes a spaceship, period {period}, moving {way}.",
            at=at,
            period=period,
            way=identity.way,
        )
    if identity.kind == "oscillator":
        return say("It changes, and at generation {at} becomes an oscillator, period {period}.", at=at, period=period)
    return say("It changes, and at generation {at} becomes a still life.", at=at)
