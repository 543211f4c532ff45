"""The true generations of a person's drawing, for the page to show beside what their program makes of it."""

import numpy as np

from lifeboard.board import Board
from lifeboard.learn.marking.messages import Preview
from lifeboard.learn.marking.task import Task
from lifeboard.learn.parts import on_board, pixels_in
from lifeboard.learn.trace_in_place import EXERCISE
from lifeboard.life.geometry import Pixels, Rect
from lifeboard.life.selection import tight_bounds
from lifeboard.message import Message, in_turn, say

GENERATIONS = 100
MAX_PREVIEW_SIDE, MARGIN = 48, 7


def cells_to_preview(board: Board, task: Task) -> tuple[Pixels, Message]:
    """A small board whole, or else the drawing with room around it; and a note on the choice."""
    life = tight_bounds(board.engine)
    if life:
        is_small = board.size and max(board.size) <= MAX_PREVIEW_SIDE
        rect = Rect(0, 0, *board.size) if board.size and is_small else on_board(board, _around(life))
        if min(rect.width, rect.height) >= task.shortest_side and (cells := pixels_in(board, rect)).any():
            notes = [say("This is the middle of the pattern on your board.")] if cells.sum() < board.population else []
            has_same_edges = task.board_edges == ("dead" if board.edges == "infinite" else board.edges)
            if str(board.rule) != str(task.counts) or not has_same_edges:
                notes.append(say("Here {setting}.", setting=task.in_words))
            elif task.edges == "wrap" and not is_small:
                notes.append(say("This torus is smaller than your board."))
            if task.takes_set:
                notes.append(say("Cells that leave this window are dropped."))
            return cells, in_turn(notes)
    glider = np.pad(np.array(EXERCISE, np.uint8), ((1, 11), (1, 12)))
    return (
        glider,
        say(
            "This is a glider. To see your own pattern, draw one of up to {width} × {height} cells.",
            width=str(MAX_PREVIEW_SIDE),
            height=str(MAX_PREVIEW_SIDE),
        ),
    )


def preview(cells: Pixels, note: Message, task: Task) -> Preview:
    generations, right = [cells], task.right_program
    while len(generations) <= GENERATIONS:
        generations.append(right.step(generations[-1])[0])
    return Preview([one.tolist() for one in generations], note)


def _around(life: Rect) -> Rect:
    width, height = (min(side + 2 * MARGIN, MAX_PREVIEW_SIDE) for side in (life.width, life.height))
    return Rect(life.x + (life.width - width) // 2, life.y + (life.height - height) // 2, width, height)
