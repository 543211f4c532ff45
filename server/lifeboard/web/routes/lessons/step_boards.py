"""The editor's requests about one step and the room's board. Each has the step as its body."""

import dataclasses

from flask import Blueprint, Response, request
from msgspec.structs import replace

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.learn.lessons.boards import picture_of, solution_cells, step_board, step_scene, with_board
from lifeboard.learn.lessons.goals import drawing_on, judging
from lifeboard.learn.lessons.model import MAX_FILE_BYTES, MAX_TRY_CELLS, Step
from lifeboard.learn.lessons.lesson import check_board, check_step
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
        drawing_on(board := _as_drawn(game), step)
        corner, picture = picture_of(board)
        return replace(step, solution=picture, solution_corner=corner)

    access, step = _asked(code)
    return as_json(access.read(with_solution))


@step_boards.post("/open")
def open_board(code: str) -> dict[str, str]:
    """Put the step's board in the room, or with `solution`, its example solution.

    A name that a person gave the room stays, since it may be a class's. Any drawing becomes an automatic copy.
    """

    def put(live: LiveBoard) -> None:
        if "name" in (about := live.unguarded_game.board.about).edited:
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
        except PatternError:
            return BoardComparison(None, is_played)
        if drawn == with_board(step, _board_of(step, access)):
            return BoardComparison("step", is_played)
        is_solution = step.solution and drawn == with_board(step, _board_of(step, access, is_solution=True))
        return BoardComparison("solution" if is_solution else None, is_played)

    access, step = _asked(code)
    return as_json(access.read(compared))


@step_boards.post("/judge")
def judge_solution(code: str) -> Response:
    access, step = _asked(code)
    access.run(lambda: check_step(step))
    if not 0 < step.solution.count("O") <= MAX_TRY_CELLS:
        raise PatternError(f"A solution must have from 1 to {MAX_TRY_CELLS:,} cells.")
    verdict = services().scheduler.analyse(judging(step, solution_cells(step), access.quota), access.quota)
    return as_json(SolutionVerdict(*verdict))


def _asked(code: str) -> tuple[BoardAccess, Step]:
    return board_in(code, "edit"), json_body(Step, MAX_FILE_BYTES)


def _board_of(step: Step, access: BoardAccess, is_solution: bool = False) -> Board:
    check_board(step if is_solution else replace(step, solution=""))
    return step_board(step, access.quota, solution_cells(step) if is_solution else None)


def _as_drawn(game: Game) -> Board:
    """The last drawing, however far it has been played since, with the labels that the board has now."""
    board = game.last_edit.board()
    board.take_about(game.board)
    return board
