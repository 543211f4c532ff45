"""A step's board as SVG for paper, measured in millimetres. The worksheet's stylesheet gives it its colours."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lifeboard.board import Board
from lifeboard.formats.colours.states import states_of
from lifeboard.formats.overlay import vector
from lifeboard.formats.overlay.layout import layout_of, with_annotations
from lifeboard.formats.pattern import Annotation
from lifeboard.formats.pictures import outline
from lifeboard.learn.lessons.boards import given_cells, step_board
from lifeboard.learn.lessons.model import StepSetup
from lifeboard.life.analysis.census import Cell
from lifeboard.life.analysis.reasons import blocks_in, fates_under
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota
from lifeboard.life.rules.rule import MAX_STATES
from lifeboard.life.rules.two_state import two_state
from lifeboard.life.selection import cells_and_states_in
from lifeboard.message import Message, Words, listed, say

PIXELS_A_MM = 96 / 25.4
# These are in millimetres. The spaces are widths and heights, and the widest fits both A4 and Letter.
PENCIL_CELL, SMALLEST_PENCIL_CELL, SHOWN_CELL, SMALLEST_RULED_CELL, SMALLEST_MARKED_CELL = 6, 5, 5, 1.5, 3
DRAWING_SPACE, HALF_SPACE, SHOWING_SPACE, SMALL_SPACE = (170, 170), (80, 120), (96, 62), (80, 50)
PENCIL_SIDE = DRAWING_SPACE[0] // SMALLEST_PENCIL_CELL
MOST_NUMBERED_CELLS = 2000


class Grid(NamedTuple):
    """An <svg> element, in parts, since its label has yet to be put into the reader's language."""

    attributes: str
    label: Message
    contents: str


Figure = tuple[Words, Grid]
"""A caption, and its picture."""


def figures_of(step: StepSetup) -> list[Figure]:
    """The step's board, to be looked at. There is no figure of one that is blank."""
    board = step_board(step, Quota.scratch())
    if not board.population and not board.about.annotations:
        return []
    area = _shown_area(step, board)
    cell = min(SHOWN_CELL, max(fitting(area, SMALL_SPACE), min(2, fitting(area, SHOWING_SPACE))))
    marks = _overlay(step, board, area) if step.overlay and cell >= SMALLEST_MARKED_CELL else ""
    caption, cells = _in_states(board, area) if board.rule.states > 2 else ("", filled(given_cells(step), area))
    return [(caption, grid_svg(area, cell, cells + marks, board.about.annotations))]


def _in_states(board: Board, area: Rect) -> tuple[Words, str]:
    """A key and the cells. For a printer with no colours, each state but the commonest also has its number."""
    (cells, states), key, paths, texts = cells_and_states_in(board.engine, area), dict[int, Message](), [], []
    for state, count in Counter(states.tolist()).most_common():
        name, colour, _ = states_of(board.rule)[state - 1]
        those = cells[states == state] - (area.x, area.y)
        paths.append(
            f'<path fill="{colour}" fill-opacity="{1 if key else 0.55}" d="{outline(those[np.lexsort(those.T)])}"/>'
        )
        if key and count <= MOST_NUMBERED_CELLS:
            texts += [f'<text class="on-alive" x="{x + 0.5}" y="{y + 0.74}">{state}</text>' for x, y in those.tolist()]
        # Translators: The key to a printed board, as in "1 is electron head, unnumbered is wire".
        key[state if key else MAX_STATES] = (
            say("{number} is {state}", number=state, state=name) if key else say("unnumbered is {state}", state=name)
        )
    return listed(key[state] for state in sorted(key)), "".join(paths + texts)


def _shown_area(step: StepSetup, board: Board) -> Rect:
    """A small bounded board whole. Otherwise the cells that are in view, with the labels near them."""
    if step.size and max(step.size) <= PENCIL_SIDE:
        return Rect(0, 0, *step.size)
    bounds = board.bounds or Rect(*board.about.annotations[0].points[0], 1, 1)
    seen = bounds & Rect(*step.view) if step.view else bounds
    return within_board(step, with_annotations((seen if seen.width else bounds).grown(1), board.about.annotations))


def within_board(step: StepSetup, area: Rect) -> Rect:
    part = area & Rect(0, 0, *step.size) if step.size else area
    return part if part.width else area


def fitting(area: Rect, space: tuple[int, int]) -> float:
    return min(space[0] / area.width, space[1] / area.height)


def filled(cells: Iterable[Cell], area: Rect, style: str = "alive") -> str:
    places = ((y - area.y, x - area.x) for x, y in cells)
    inside = sorted((y, x) for y, x in places if 0 <= x < area.width and 0 <= y < area.height)
    return f'<path class="{style}" d="{outline(np.array(inside)[:, ::-1])}"/>' if inside else ""


def _overlay(step: StepSetup, board: Board, area: Rect) -> str:
    """The counts of neighbours, and the signs for birth and death."""
    alive, texts = given_cells(step), []
    for (y, x), block in np.ndenumerate(blocks_in(board.engine, area)):
        count, lives, _ = fates_under(two_state(board.rule, "overlay"))[block]
        is_alive = (area.x + x, area.y + y) in alive
        changes = step.overlay != "counts" and lives != is_alive
        sign = ("×" if is_alive else "+") * changes
        number = str(count) if step.overlay != "fates" and (count or is_alive) else ""
        if number or sign:
            style = ("on-alive" if is_alive else "on-dead") + " pair" * bool(number and sign)
            texts.append(f'<text class="{style}" x="{x + 0.5}" y="{y + 0.74}">{number}{sign}</text>')
    return "".join(texts)


def grid_svg(
    area: Rect, cell: float, marks: str, annotations: tuple[Annotation, ...] = (), frame: Rect | None = None
) -> Grid:
    """`cell` is a cell's side in millimetres. The marks are measured in cells from the area's corner."""
    width, height, pitch = area.width, area.height, cell * PIXELS_A_MM
    lines = f"M0 0h{width}v{height}H0z"
    if cell >= SMALLEST_RULED_CELL:
        lines += "".join(f"M{x} 0v{height}" for x in range(1, width))
        lines += "".join(f"M0 {y}h{width}" for y in range(1, height))
    marks += f'<path class="lines" d="{lines}"/>'
    if frame:
        x, y, across, down = frame & area
        marks += f'<path class="frame" d="M{x - area.x} {y - area.y}h{across}v{down}h-{across}z"/>'
    layout = layout_of(annotations, area, pitch, vector.estimated_width)
    box = layout.frame.grown(2)
    return Grid(
        f'viewBox="{" ".join(f"{pixels / pitch:g}" for pixels in box)}" width="{box.width}" height="{box.height}" '
        f'class="{"large" if cell >= SMALLEST_MARKED_CELL else "small"}"',
        say("A grid of {width} by {height} cells", width=width, height=height),
        marks + vector.elements(layout, pitch, "#fff"),
    )
