"""Patterns that float under the pointer, and selections on their way to the clipboard."""

from flask import Blueprint, Response, request

from lifeboard.board import Board, board_of
from lifeboard.formats.pattern import Pattern
from lifeboard.life.factory import new_engine
from lifeboard.life.limits import SHARE
from lifeboard.life.selection import cells_in
from lifeboard.rooms.commands.base import MAX_STROKE_CELLS, Selection, parse
from lifeboard.rooms.game.strokes import GUEST_STROKE_CELLS
from lifeboard.web.routes.context import desk_at, entry_at, services, uploaded
from lifeboard.web.runtime.scheduler import LARGE

MAX_CLIP_SIDE = 2**30

clips = Blueprint("clips", __name__, url_prefix="/api/rooms/<code>")


@clips.post("/clips")
def from_text(code: str) -> dict[str, object]:
    desk_at(code, "edit")
    return services().crew.read(uploaded(), _clip_of)


@clips.get("/clips/<entry_id>")
def from_library(code: str, entry_id: str) -> dict[str, object]:
    desk_at(code, "edit")
    entry = entry_at(entry_id)
    return services().crew.errand(lambda: _clip_of(entry.read()))


@clips.get("/selection")
def selected(code: str) -> Response:
    rect = parse(request.args.to_dict(), Selection).rect
    cells, rule = desk_at(code, "edit").loop.call(lambda game: (cells_in(game.board.engine, rect), game.board.rule))

    def written() -> str:
        board = Board(new_engine("infinite", None), rule)
        board.paint(cells)
        return board.dumps("rle")

    return Response(services().crew.errand(written, len(cells) > LARGE), mimetype="text/plain")


def _clip_of(pattern: Pattern) -> dict[str, object]:
    """`cells` is null for one too large to be a stroke."""
    board = board_of(pattern)
    x, y, width, height = board.bounds or (0, 0, 0, 0)
    fits = (
        board.population <= (GUEST_STROKE_CELLS if SHARE.get() else MAX_STROKE_CELLS)
        and max(width, height) <= MAX_CLIP_SIDE
    )
    cells = (board.cells() - (x, y)).tolist() if fits else None
    return {"name": board.name, "rule": str(board.rule), "warnings": board.warnings, "cells": cells}
