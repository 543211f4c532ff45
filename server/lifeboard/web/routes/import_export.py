"""Patterns into a room and out of it. Files go over HTTP, and are read and written off the room's own thread."""

import io
import re
from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, Response, abort, request, send_file, url_for

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.formats import link
from lifeboard.formats.pattern import Pattern, name_from_file
from lifeboard.formats.pictures import PICTURES
from lifeboard.formats.writers import FORMATS
from lifeboard.life.reshape import detached
from lifeboard.rooms.game.game import InitialBoard
from lifeboard.web.routes.context import desk_at, entry_at, services, uploaded
from lifeboard.web.runtime.scheduler import LARGE
from lifeboard.web.runtime.workers import Result
from lifeboard.web.sessions.board_session import BoardSession

LINK_COMMENT_CHARACTERS = 400
PICTURE_TYPES = {"png": "image/png", "svg": "image/svg+xml", "gif": "image/gif"}

transfer = Blueprint("transfer", __name__, url_prefix="/api/rooms/<code>")


@transfer.post("/open")
def open_file(code: str) -> dict[str, str | None]:
    desk = desk_at(code, "edit")
    data, file_name = uploaded(), request.args.get("name", "")

    def opening(pattern: Pattern) -> InitialBoard:
        pattern.name(name_from_file(file_name))
        return InitialBoard.of(pattern)

    return _show(code, desk, services().crew.read(data, opening))


@transfer.post("/open/<entry_id>")
def open_entry(code: str, entry_id: str) -> dict[str, str | None]:
    desk = desk_at(code, "edit")
    entry = entry_at(entry_id)
    return _show(code, desk, services().crew.errand(lambda: InitialBoard.of(entry.read(), entry.scene)))


@transfer.get("/populations")
def populations(code: str) -> list[list[str]]:
    samples = desk_at(code, "run").loop.call(lambda game: game.history.timeline.samples)
    return [[str(generation), str(population)] for generation, population in samples]


@transfer.get("/formats")
def formats(code: str) -> list[dict[str, str | None]]:
    return desk_at(code, "run").loop.call(
        lambda game: [
            {"id": name, "title": kind.title, "caveat": kind.caveat(game.board)} for name, kind in FORMATS.items()
        ]
    )


@transfer.get("/export/<kind>")
def export(code: str, kind: str) -> Response:
    if kind not in FORMATS and kind not in PICTURES:
        abort(404, "There is no such format.")
    data, title = _with_board(
        code, lambda board: (PICTURES[kind](board) if kind in PICTURES else board.dumps(kind).encode(), board.name)
    )
    stem = re.sub(r"\W+", "-", title.lower()).strip("-")[:60] or "pattern"
    name = f"{stem}.{kind if kind in PICTURES else FORMATS[kind].extension}"
    return send_file(io.BytesIO(data), PICTURE_TYPES.get(kind, "text/plain"), as_attachment=True, download_name=name)


@transfer.get("/link")
def pattern_link(code: str) -> dict[str, str]:
    def packed(board: Board) -> str:
        if sum(map(len, board.comments)) > LINK_COMMENT_CHARACTERS:
            board.about = replace(board.about, comments=[])
        return link.packed(board)

    return {"path": url_for("pages.pattern_link", packed=_with_board(code, packed))}


def _show(code: str, desk: BoardSession, opening: InitialBoard) -> dict[str, str | None]:
    if desk_at(code, "edit") is not desk:
        raise PatternError("The board in view changed meanwhile.")
    return {"kept": desk.open(lambda: opening)}


def _with_board(code: str, work: Callable[[Board], Result]) -> Result:
    """Work on a copy, so that the room plays on. With no memory for one, the room waits instead."""
    loop = desk_at(code, "run").loop
    try:
        board, size = loop.call(
            lambda game: (game.board.with_engine(detached(game.board.engine)), game.board.population)
        )
    except PatternError:
        return loop.call(lambda game: work(game.board.with_engine(game.board.engine)))
    return services().crew.errand(lambda: work(board), size > LARGE)
