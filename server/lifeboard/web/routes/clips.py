"""Patterns for the page to place by hand, and what is in a selection."""

import numpy as np
from flask import Blueprint, Response, request

from lifeboard.board import Board, board_of
from lifeboard.life.factory import new_engine
from lifeboard.life.quota import Quota
from lifeboard.life.selection import cells_and_states_in, cells_in
from lifeboard.message import say
from lifeboard.rooms.game.strokes import GUEST_STROKE_CELLS, MAX_STROKE_CELLS
from lifeboard.rooms.protocol.fields import Selection, parse
from lifeboard.rooms.protocol.responses import Clip
from lifeboard.web.routes.context import as_json, board_in, entry_at, language
from lifeboard.web.routes.my_boards import copy_of_my_board

MAX_CLIP_SIDE = 2**30

clips = Blueprint("clips", __name__, url_prefix="/api/rooms/<code>")


@clips.post("/clips")
def from_text(code: str) -> Response:
    return _uploaded_clip(code, 0)


@clips.post("/clips/next")
def next_generation(code: str) -> Response:
    """The pattern in the body, one generation later on an empty plane."""
    return _uploaded_clip(code, 1)


@clips.get("/clips/<entry_id>")
def from_library(code: str, entry_id: str) -> Response:
    access, entry = board_in(code, "edit"), entry_at(entry_id)
    access.check_may_use_ready_made()
    reader = language()
    return as_json(
        access.run(lambda: _clip_of(board_of(entry.pattern(access.quota, reader), access.quota), access.quota))
    )


@clips.get("/clips/saved/<other>")
def from_my_boards(code: str, other: str) -> Response:
    (access := board_in(code, "edit")).check_may_use_ready_made()
    board = copy_of_my_board(other, access)
    return as_json(access.run(lambda: _clip_of(board, access.quota)))


@clips.get("/selection")
def selected(code: str) -> Response:
    rect, access = parse(request.args.to_dict(), Selection).rect, board_in(code, "edit")
    (cells, states), rule = access.read(lambda game: (cells_and_states_in(game.board.engine, rect), game.board.rule))

    def written() -> str:
        board = Board(new_engine("infinite", None, access.quota, rule), rule)
        board.set_cells(cells, states)
        return board.dumps("rle")

    return Response(access.run(written, len(cells)), mimetype="text/plain")


@clips.get("/population")
def population(code: str) -> Response:
    rect = parse(request.args.to_dict(), Selection).rect
    return as_json(str(board_in(code, "edit").read(lambda game: len(cells_in(game.board.engine, rect)))))


def _uploaded_clip(code: str, generations: int) -> Response:
    access = board_in(code, "edit")
    rule = access.session.loop.read(lambda live: live.game.board.rule)
    return as_json(
        access.read_upload(
            lambda pattern: _clip_of(
                board_of(pattern, access.quota, keeps_marks=pattern.rule == rule), access.quota, generations
            )
        )
    )


def _clip_of(board: Board, quota: Quota, generations: int = 0) -> Clip:
    board.advance(generations)
    x, y, width, height = board.bounds or (0, 0, 0, 0)
    most_cells = GUEST_STROKE_CELLS if quota.guest else MAX_STROKE_CELLS
    fits = board.population <= most_cells and max(width, height) <= MAX_CLIP_SIDE
    warnings = board.warning_messages + [say("Its labels and arrows come only with Open as board.")] * bool(
        board.about.annotations
    )
    cells = board.cells() - (x, y) if fits else None
    if cells is not None and board.rule.states > 2:
        cells = np.column_stack((cells, board.states()))
    return Clip(board.name, str(board.rule), warnings, None if cells is None else cells.tolist())
