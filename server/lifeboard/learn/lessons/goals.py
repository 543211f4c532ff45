"""The one judge of all goals. It runs a try under its step's rule and edges, and says why it fails."""

from collections import Counter
from collections.abc import Mapping
from functools import cache

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.learn.lessons.boards import given_cells, rule_of, step_board
from lifeboard.learn.lessons.model import MAX_COORDINATE, MAX_JUDGED_GENERATIONS, MAX_TRY_CELLS, Goal, Step
from lifeboard.library.objects import guide
from lifeboard.life.analysis.census import Shape, counting
from lifeboard.life.analysis.identify import identifying
from lifeboard.life.analysis.endings import LONGEST_POPULATION_PERIOD, WATCH, Ending, described
from lifeboard.life.analysis.small_endings import finding_ending
from lifeboard.life.analysis.job import Job, advancing
from lifeboard.life.edges import Edges
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota
from lifeboard.life.rules.rule import two_state
from lifeboard.life.rules.two_state import LIFE

FEW_CELLS, SMALL_BOARD, SHORT_PERIOD = 40, 24, 200
"""In Life, so few cells are not known to have a longer period than this, unless a smaller board cramps them."""
WIDEST_TRY = 4 * MAX_COORDINATE
AS_DRAWN = {
    "still life": "It should not change at all.",
    "oscillator": "It should change, and come back to what you drew.",
    "spaceship": "What you drew should come back whole, somewhere else.",
}
IN_THE_END = {
    "empty": "Nothing should be left.",
    "still life": "It should end as something that never changes.",
    "oscillator": "It should end as something that repeats in one place.",
    "spaceship": "It should end as a spaceship, with nothing left behind.",
}


def drawing_on(board: Board, step: Step) -> Shape:
    """The board's cells, if they can be judged as a try at this step."""
    if board.rule != rule_of(step):
        raise PatternError(f"This step is played under the rule {step.rule}, but this board has {board.rule}.")
    two_state(board.rule, "A goal")
    if (board.edges, board.size) != (step.edges, step.size):
        raise PatternError("This board's size or edges have been changed. Undo that, or start over.")
    if not board.population:
        raise PatternError("The board is empty. Draw something first.")
    if board.population > MAX_TRY_CELLS:
        raise PatternError(f"A try may have at most {MAX_TRY_CELLS:,} cells, and this has {board.population:,}.")
    return frozenset(map(tuple, board.cells().tolist()))


def judging(step: Step, cells: Shape, quota: Quota) -> Job[tuple[bool, str]]:
    """Whether the cells meet the step's goal, and a sentence or two on why."""
    goal = step.goal or Goal()
    if fault := _fault_as_drawn(goal, cells, given_cells(step)):
        return False, fault
    board = step_board(step, quota, cells)
    if goal.is_ == "spaceship" and step.edges == "dead":  # Any spaceship hits the edge in the end.
        identity = yield from identifying(board.engine, board.rule, goal.period or LONGEST_POPULATION_PERIOD)
        if identity.kind == "spaceship":
            return (yield from _verdict(goal, board, Ending(0, identity), 0))
    enough = _generations_needed(goal, board)
    ending, watched = yield from finding_ending(
        board.engine, two_state(board.rule, "A goal"), enough, MAX_JUDGED_GENERATIONS
    )
    return (yield from _verdict(goal, board, ending, watched))


def limits_in_words(goal: Goal) -> str:
    """What a drawing may consist of, as students are told it."""
    sentences = [
        goal.keep_given and "Keep the given cells.",
        goal.add_at_most is not None
        and (f"Add at most {_cells(goal.add_at_most)}." if goal.add_at_most else "Add no cells."),
        _count_in_words(goal.cells_at_least, goal.cells_at_most),
        goal.draw_in and "Change only cells inside the frame.",
    ]
    return " ".join(sentence for sentence in sentences if isinstance(sentence, str))


def listed(objects: Mapping[str, int]) -> str:
    return ", ".join(f"{name} × {count}" for name, count in objects.items()) or "nothing"


def _count_in_words(least: int | None, most: int | None) -> str | None:
    if most is None:
        return f"Start from at least {_cells(least)}." if least else None
    if least == most:
        return f"Start from exactly {_cells(most)}."
    return f"Start from between {least:,} and {_cells(most)}." if least else f"Start from at most {_cells(most)}."


def _generations_needed(goal: Goal, board: Board) -> int:
    """How long to watch a try that does not end, before its verdict is certain."""
    if goal.is_ == "still life" or (goal.is_ and goal.period):
        return max(SHORT_PERIOD, goal.period or 1)
    if not goal.is_ and (goal.becomes or goal.period or goal.leaves or goal.nothing_flies_off):
        return MAX_JUDGED_GENERATIONS
    has_room = min(board.size or (SMALL_BOARD,)) >= SMALL_BOARD
    is_simple = board.rule == LIFE and board.population <= FEW_CELLS and has_room
    return (goal.lasts_at_least or 0) + (SHORT_PERIOD if is_simple else WATCH)


def _verdict(goal: Goal, board: Board, ending: Ending | None, watched: int) -> Job[tuple[bool, str]]:
    fault = _fault_in_ending(goal, ending)
    if goal.leaves and not fault:
        yield from advancing(board.engine, board.rule, watched)
        fault = yield from _fault_in_remains(goal.leaves, board)
    return not fault, f"{_outcome(ending, watched, board.edges)} {fault}".strip()


def _fault_in_remains(wanted: Mapping[str, int], board: Board) -> Job[str]:
    """A census is slow, so a large heap that cannot be right is only counted in cells."""
    if board.population > max(FEW_CELLS, sum(_most_cells(name) * count for name, count in wanted.items())):
        return f"That leaves {_cells(board.population)}. It should leave {listed(wanted)}."
    left = Counter(found.name for found in (yield from counting(board.engine, board.rule, guide())))
    if left != wanted:
        return f"That leaves {listed(dict(left.most_common(5)))}. It should leave {listed(wanted)}."
    return ""


@cache
def _most_cells(name: str) -> int:
    return max((len(one.cells) for known in guide().values() for one in known if one.name == name), default=0)


def _fault_as_drawn(goal: Goal, cells: Shape, given: Shape) -> str:
    added = len(cells - given)
    if any(max(axis) - min(axis) > WIDEST_TRY for axis in zip(*cells, strict=True)):
        return f"Its cells must be within {WIDEST_TRY:,} of each other."
    if goal.keep_given and not given <= cells:
        return "The cells that you were given must stay as they were. Start over, and draw before you play."
    if goal.draw_in and not all(Rect(*goal.draw_in).holds(Rect(x, y, 1, 1)) for x, y in cells ^ given):
        return "You may only change cells inside the frame. Draw before you play."
    if goal.add_at_most is not None and added > goal.add_at_most:
        return f"You added {_cells(added)}, which is more than {goal.add_at_most}."
    if goal.cells_at_most is not None and len(cells) > goal.cells_at_most:
        return f"It starts from {_cells(len(cells))}, which is more than {goal.cells_at_most}."
    if goal.cells_at_least is not None and len(cells) < goal.cells_at_least:
        return f"It starts from {_cells(len(cells))}, which is fewer than {goal.cells_at_least}."
    return ""


def _fault_in_ending(goal: Goal, ending: Ending | None) -> str:
    identity = ending.identity if ending else None
    kind = identity.kind if identity else None
    if goal.is_ and (kind != goal.is_ or (ending and ending.generation)):
        return AS_DRAWN[goal.is_]
    if goal.becomes and kind != goal.becomes:
        return IN_THE_END[goal.becomes]
    if goal.period and (not identity or identity.period != goal.period):
        return f"Its period should be {goal.period}."
    if goal.nothing_flies_off and kind in (None, "spaceship"):
        return "Nothing should get away."
    if goal.lasts_at_least and ending and ending.generation < goal.lasts_at_least:
        return f"It should go on changing until generation {goal.lasts_at_least:,} at least."
    if goal.leaves and not ending:
        return f"It should settle, and leave {listed(goal.leaves)}."
    return ""


def _outcome(ending: Ending | None, watched: int, edges: Edges) -> str:
    if ending is None:
        return f"It is still changing after {watched:,} generations."
    at = f"at generation {ending.generation:,}"
    if ending.identity is None:
        return f"It settles {at}, with spaceships flying {'round' if edges == 'wrap' else 'off'}."
    if ending.identity.kind == "empty":
        return f"It dies out {at}."
    what = described(ending.identity)
    return f"It {f'changes, and {at} becomes' if ending.generation else 'is'} {what[0].lower()}{what[1:]}."


def _cells(count: int) -> str:
    return f"{count:,} {'cell' if count == 1 else 'cells'}"
