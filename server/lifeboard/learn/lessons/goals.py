"""The one judge of all goals. It runs a try under its step's rule and edges, and says why it fails."""

from collections import Counter
from collections.abc import Mapping

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.learn.lessons.boards import given_cells, step_board
from lifeboard.learn.lessons.model import MAX_JUDGED_GENERATIONS, MAX_TRY_CELLS, Goal, Step
from lifeboard.library.objects import guide
from lifeboard.life.analysis.census import Shape, counting
from lifeboard.life.analysis.settling import Ending, SettleDetector, described
from lifeboard.life.analysis.work import Work, advancing
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota
from lifeboard.life.rule import parse_rule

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
    if board.rule != parse_rule(step.rule):
        raise PatternError(f"This step is played under the rule {step.rule}, but this board has {board.rule}.")
    if (board.edges, board.size) != (step.edges, step.size):
        raise PatternError("This board's size or edges have been changed. Undo that, or start over.")
    if not board.population:
        raise PatternError("The board is empty. Draw something first.")
    if board.population > MAX_TRY_CELLS:
        raise PatternError(f"A try may have at most {MAX_TRY_CELLS:,} cells, and this has {board.population:,}.")
    return frozenset(map(tuple, board.cells().tolist()))


def judging(step: Step, cells: Shape, quota: Quota) -> Work[tuple[bool, str]]:
    """Whether the cells meet the step's goal, and a sentence or two on why."""
    goal = step.goal or Goal()
    if fault := _fault_as_drawn(goal, cells, given_cells(step)):
        return False, fault
    board = step_board(step, quota, cells)
    detector = SettleDetector(board.engine, board.rule)
    ending = yield from detector.searching(MAX_JUDGED_GENERATIONS)
    fault = _fault_in_ending(goal, ending)
    if goal.leaves and ending and not fault:
        yield from advancing(board.engine, board.rule, ending.generation)
        left = Counter(found.name for found in (yield from counting(board.engine, board.rule, guide())))
        if left != goal.leaves:
            fault = f"That leaves {listed(dict(left.most_common(5)))}. It should leave {listed(goal.leaves)}."
    return not fault, f"{_outcome(ending, detector.generation)} {fault}".strip()


def listed(objects: Mapping[str, int]) -> str:
    return ", ".join(f"{name} × {count}" for name, count in objects.items()) or "nothing"


def _fault_as_drawn(goal: Goal, cells: Shape, given: Shape) -> str:
    added = len(cells - given)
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


def _outcome(ending: Ending | None, watched: int) -> str:
    if ending is None:
        return f"It is still changing after {watched:,} generations."
    at = f"at generation {ending.generation:,}"
    if ending.identity is None:
        return f"It settles {at}, with spaceships flying off."
    if ending.identity.kind == "empty":
        return f"It dies out {at}."
    what = described(ending.identity)
    return f"It {f'changes, and {at} becomes' if ending.generation else 'is'} {what[0].lower()}{what[1:]}."


def _cells(count: int) -> str:
    return f"{count:,} {'cell' if count == 1 else 'cells'}"
