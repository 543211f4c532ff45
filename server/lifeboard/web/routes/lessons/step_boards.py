"""The editor's requests about one step and the room's board. Each has the step as its body."""

import dataclasses

from flask import Blueprint, Response, request
from msgspec.structs import replace

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.learn.lessons.boards import picture_of, step_board, step_scene, with_board
from lifeboard.learn.lessons.kinds import AnyStep
from lifeboard.learn.lessons.kinds.base import Answer, Step
from lifeboard.learn.lessons.kinds.make import MakeStep
from lifeboard.learn.lessons.model import MAX_LESSON_BYTES, MAX_TRY_CELLS
from lifeboard.message import say
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import InitialBoard
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.lesson_writing import BoardComparison, SolutionVerdict
from lifeboard.web.routes.context import BoardAccess, as_json, board_in, json_body, services

step_boards = Blueprint("step_boards", __name__, url_prefix="/api/rooms/<code>/step")


@step_boards.post("/take-board")
def take_board(code: str) -> Response:
    """The step with the board as it was drawn, or with `shown`, at the generation that is showing."""
    (access, step), is_as_shown = _asked(code), "shown" in request.args
    return as_json(access.read(lambda game: with_board(step, game.board if is_as_shown else _as_drawn(game))))


@step_boards.post("/take-solution")
def take_solution(code: str) -> Response:
    def with_solution(game: Game) -> Step:
        step.answer_on(board := _as_drawn(game))
        corner, picture = picture_of(board)
        return replace(step, solution=picture, solution_corner=corner)

    access, step = board_in(code, "edit"), json_body(MakeStep, MAX_LESSON_BYTES)
    return as_json(access.read(with_solution))


@step_boards.post("/open")
def open_board(code: str) -> dict[str, str]:
    """Put the step's board in the room, or with `solution`, its example solution.

    A name that a person gave the room stays, since it may be a class's. Any drawing becomes an automatic copy.
    """

    def put(live: LiveBoard) -> None:
        if "name" in (about := live.game.board.about).edited:
            board.about = dataclasses.replace(board.about, name=about.name, edited=about.edited & {"name"})
        live.open(lambda _: InitialBoard(board, step_scene(step), caption=False))

    (access, step), is_solution = _asked(code), "solution" in request.args
    board = access.run(lambda: _board_of(step, access, is_solution))
    access.session.replace(put, None)
    return {}


@step_boards.post("/compare")
def compare(code: str) -> Response:
    def compared(game: Game) -> BoardComparison:
        is_played = game.board.generation != game.last_edit.generation
        try:
            drawn = with_board(step, _as_drawn(game))
        except RefusedError:
            return BoardComparison(None, is_played)
        if drawn == with_board(step, _board_of(step, access)):
            return BoardComparison("step", is_played)
        has_solution = isinstance(step, MakeStep) and step.solution
        is_solution = has_solution and drawn == with_board(step, _board_of(step, access, is_solution=True))
        return BoardComparison("solution" if is_solution else None, is_played)

    access, step = _asked(code)
    return as_json(access.read(compared))


@step_boards.post("/judge")
def judge_solution(code: str) -> Response:
    access, step = board_in(code, "edit", uses_board=False), json_body(MakeStep, MAX_LESSON_BYTES)
    access.run(step.check)
    if not 0 < step.solution.count("O") <= MAX_TRY_CELLS:
        raise RefusedError(say("A solution must have from 1 to {most} cells.", most=MAX_TRY_CELLS))
    judging = step.judging(Answer(tuple(step.solution_cells)), [], access.quota)
    is_right, reason = services().scheduler.analyse(judging, access.quota)
    return as_json(SolutionVerdict(bool(is_right), reason or ""))


def _asked(code: str) -> tuple[BoardAccess, Step]:
    return board_in(code, "edit"), json_body(AnyStep, MAX_LESSON_BYTES)


def _board_of(step: Step, access: BoardAccess, is_solution: bool = False) -> Board:
    step.check_board()
    if not (is_solution and isinstance(step, MakeStep)):
        return step_board(step, access.quota)
    step.check_picture("solution", step.solution, step.solution_corner)
    return step_board(step, access.quota, step.solution_cells)


def _as_drawn(game: Game) -> Board:
    """The last drawing, however far it has been played since, with the labels that the board has now."""
    board = game.last_edit.board()
    board.take_about(game.board)
    return board
