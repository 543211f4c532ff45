"""Between a step and a board."""

from collections.abc import Collection
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from lifeboard.board import Board, board_of
from lifeboard.errors import PatternError, quoted
from lifeboard.formats.pattern import About, Pattern, annotation_of, take_rows
from lifeboard.formats.states import letters
from lifeboard.learn.lessons.model import (
    MAX_BOARD_SIDE,
    MAX_PICTURE_CHARACTERS,
    MAX_STEP_COORDINATE,
    Arrow,
    Label,
    Position,
    StepSetup,
)
from lifeboard.library.scenes import Scene
from lifeboard.life.analysis.census import Cell, Shape
from lifeboard.life.geometry import Rect, View
from lifeboard.life.quota import Quota
from lifeboard.life.rules.lookup import name_key
from lifeboard.life.rules.parsing import stored_rule
from lifeboard.life.rules.rule import Rule
from lifeboard.life.rules.rule_file import name_in
from lifeboard.message import say

Setup = TypeVar("Setup", bound=StepSetup)

TOO_LARGE = say(
    "This board is too large for a step, which holds a picture of up to {most} cells, on the plane or within {width} "
    "× {height}.",
    most=MAX_PICTURE_CHARACTERS,
    width=str(MAX_BOARD_SIDE),
    height=str(MAX_BOARD_SIDE),
)


def rule_of(step: StepSetup) -> Rule:
    if step.table and name_key(name_in(step.table)) != name_key(step.rule):
        raise PatternError(say("The step's table is for the rule {rule}.", rule=quoted(name_in(step.table))))
    rule = stored_rule(step.rule, step.table)
    is_in_two_states = set("".join(step.cells.split())) <= set(".O")
    return rule.without_marks if rule.without_marks and is_in_two_states else rule


def given_cells(step: StepSetup) -> Shape:
    return cells_pictured(step, step.cells)


def cells_pictured(step: StepSetup, picture: str, corner: Position | None = None) -> Shape:
    """By default the picture's corner is that of the step's own cells."""
    left, top = corner or _corner_of(step)
    rows = enumerate(_rows_of(step, picture), top)
    return frozenset((x, y) for y, row in rows for x, state in enumerate(row, left) if state)


def step_board(step: StepSetup, quota: Quota, cells: Collection[Cell] | None = None) -> Board:
    """The step's board, with other `cells` than its own if they are given."""
    annotations = [annotation_of((label.at,), label.text) for label in step.labels]
    annotations += [annotation_of((arrow.start, arrow.end), "") for arrow in step.arrows]
    rect, about = Rect(0, 0, *step.size) if step.size else None, About(step.title, annotations=tuple(annotations))
    pattern = Pattern("rle", np.array(list(cells or ()), np.int64).reshape(-1, 2), rule_of(step), step.edges, rect)
    if cells is None:
        take_rows(pattern, _rows_of(step, step.cells), _corner_of(step))
    pattern.about = about
    return board_of(pattern, quota, keeps_marks=True)


def step_scene(step: StepSetup) -> Scene:
    """The view and speed at which the step's board is shown."""
    view = Rect(*step.view) if step.view else None if step.size else _around(given_cells(step))
    return Scene(id="", name=step.title, text="", cells="", view=view, keep_in_view=step.keep_in_view, speed=step.speed)


def with_board(step: Setup, board: Board) -> Setup:
    """The step with this board's cells, rule, edges and labels, at the same coordinates."""
    if max(board.size or (0,)) > MAX_BOARD_SIDE:
        raise PatternError(TOO_LARGE)
    corner, cells = picture_of(board)
    notes = board.about.annotations
    _check_near([point for note in notes for point in note.points])
    return replace(
        step,
        rule=str(board.rule),
        table=board.rule.file_to_store,
        edges=board.edges,
        size=board.size,
        labels=tuple(Label(at=note.points[0], text=note.text) for note in notes if note.text),
        arrows=tuple(Arrow(start=note.points[0], end=note.points[1]) for note in notes if not note.text),
        corner=corner if cells and (board.size or any(corner)) else None,
        cells=cells,
    )


def picture_of(board: Board) -> tuple[Position, str]:
    """The corner of the live cells, and their rows."""
    if not (bounds := board.bounds):
        return (0, 0), ""
    if (bounds.width + 1) * bounds.height > MAX_PICTURE_CHARACTERS:
        raise PatternError(TOO_LARGE)
    _check_near([(bounds.x, bounds.y), (bounds.right, bounds.bottom)])
    picture = letters.picture_of(board.engine.states_in(View(*bounds)), board.rule.states)
    if len(picture) > MAX_PICTURE_CHARACTERS:  # Some states take two letters.
        raise PatternError(TOO_LARGE)
    return (bounds.x, bounds.y), picture


def _check_near(points: list[Position]) -> None:
    if any(abs(number) > MAX_STEP_COORDINATE for point in points for number in point):
        raise PatternError(
            say("A step's cells and labels must be within {most} cells of (0, 0).", most=MAX_STEP_COORDINATE)
        )


def _corner_of(step: StepSetup) -> Position:
    if step.corner or not step.size:
        return step.corner or (0, 0)
    rows = _rows_of(step, step.cells)
    return (step.size[0] - max(map(len, rows), default=0)) // 2, (step.size[1] - len(rows)) // 2


def _rows_of(step: StepSetup, picture: str) -> list[list[int]]:
    return letters.rows_in(picture, rule_of(step).states)


def _around(cells: Shape) -> Rect:
    """The cells, with room to draw beside them."""
    xs, ys = zip(*cells or {(0, 0)}, strict=True)
    across, down = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    left, top = max(3, (14 - across) // 2), max(3, (10 - down) // 2)
    return Rect(min(xs) - left, min(ys) - top, across + 2 * left, down + 2 * top)
