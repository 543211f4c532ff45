"""Writing a room's board as a file, off the board's own thread."""

import io
import re
from collections.abc import Callable
from operator import attrgetter

from flask import Response, send_file

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.rooms.game.game import Game
from lifeboard.web.routes.context import board_in
from lifeboard.web.runtime.scheduler import LARGE_FILE
from lifeboard.web.runtime.workers import Result

ChooseBoard = Callable[[Game], Board]
PRESENT_BOARD: ChooseBoard = attrgetter("board")


def download(
    code: str, write: Callable[[Board], bytes], extension: str, mimetype: str, choose: ChooseBoard = PRESENT_BOARD
) -> Response:
    data, title = with_board(code, lambda board: (write(board), board.name), choose)
    stem = re.sub(r"\W+", "-", title.lower()).strip("-")[:60] or "pattern"
    return send_file(io.BytesIO(data), mimetype, as_attachment=True, download_name=f"{stem}.{extension}")


def with_board(code: str, work: Callable[[Board], Result], choose: ChooseBoard = PRESENT_BOARD) -> Result:
    """Work on a copy, so that the room plays on. If there is no memory for one, the room waits instead."""
    access = board_in(code, "run")
    try:
        board, population = access.read(lambda game: ((board := choose(game)).detached(access.quota), board.population))
    except PatternError:
        return access.read(lambda game: work((board := choose(game)).with_engine(board.engine)))
    return access.run(lambda: work(board), population > LARGE_FILE)
