"""Opening patterns in a room, and exporting its board. Files are read and written off the board's own thread."""

import io
import re
from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, Response, abort, request, send_file, url_for

from lifeboard.board import Board, board_of
from lifeboard.errors import PatternError
from lifeboard.formats import link
from lifeboard.formats.pattern import Pattern, name_from_file
from lifeboard.formats.pictures import PICTURES
from lifeboard.formats.writers import FORMATS
from lifeboard.rooms.game.initial_boards import InitialBoard
from lifeboard.rooms.protocol.messages import decimals
from lifeboard.rooms.protocol.responses import ExportFormat, Opened, PatternLink
from lifeboard.web.routes.context import BoardAccess, as_json, board_in, entry_at, services
from lifeboard.web.runtime.scheduler import LARGE_FILE
from lifeboard.web.runtime.workers import Result

LINK_COMMENT_CHARACTERS = 400
PICTURE_TYPES = {"png": "image/png", "svg": "image/svg+xml", "gif": "image/gif"}

import_export = Blueprint("import_export", __name__, url_prefix="/api/rooms/<code>")


@import_export.post("/open")
def open_file(code: str) -> Response:
    access, file_name = board_in(code, "edit"), request.args.get("name", "")

    def named_board(pattern: Pattern) -> InitialBoard:
        pattern.name(name_from_file(file_name))
        return InitialBoard(board_of(pattern, access.quota))

    return _open(code, access, services().scheduler.read_file(access.uploaded(), access.quota, named_board))


@import_export.post("/open/<entry_id>")
def open_entry(code: str, entry_id: str) -> Response:
    access, entry = board_in(code, "edit"), entry_at(entry_id)
    board = access.run(lambda: board_of(entry.read(access.quota), access.quota))
    return _open(code, access, InitialBoard(board, entry.scene))


@import_export.get("/populations")
def populations(code: str) -> Response:
    samples = board_in(code, "run").read(lambda game: game.history.timeline.samples)
    return as_json([decimals(sample) for sample in samples])


@import_export.get("/formats")
def formats(code: str) -> Response:
    caveats = board_in(code, "run").read(lambda game: {name: kind.caveat(game.board) for name, kind in FORMATS.items()})
    return as_json([ExportFormat(name, FORMATS[name].title, caveat) for name, caveat in caveats.items()])


@import_export.get("/export/<kind>")
def export(code: str, kind: str) -> Response:
    if kind not in FORMATS and kind not in PICTURES:
        abort(404, "There is no such format.")
    data, title = _with_board(
        code, lambda board: (PICTURES[kind](board) if kind in PICTURES else board.dumps(kind).encode(), board.name)
    )
    stem = re.sub(r"\W+", "-", title.lower()).strip("-")[:60] or "pattern"
    name = f"{stem}.{kind if kind in PICTURES else FORMATS[kind].extension}"
    return send_file(io.BytesIO(data), PICTURE_TYPES.get(kind, "text/plain"), as_attachment=True, download_name=name)


@import_export.get("/link")
def pattern_link(code: str) -> Response:
    def packed(board: Board) -> str:
        if sum(map(len, board.comments)) > LINK_COMMENT_CHARACTERS:
            board.about = replace(board.about, comments=[])
        return link.packed(board)

    return as_json(PatternLink(url_for("pages.pattern_link", packed=_with_board(code, packed))))


def _open(code: str, access: BoardAccess, initial: InitialBoard) -> Response:
    if board_in(code, "edit").session is not access.session:
        raise PatternError("The board in view changed meanwhile.")
    return as_json(Opened(access.session.replace(lambda live: live.open(lambda _: initial))))


def _with_board(code: str, work: Callable[[Board], Result]) -> Result:
    """Work on a copy, so that the room plays on. If there is no memory for one, the room waits instead."""
    access = board_in(code, "run")
    try:
        board, population = access.read(lambda game: (game.board.detached(access.quota), game.board.population))
    except PatternError:
        return access.read(lambda game: work(game.board.with_engine(game.board.engine)))
    return access.run(lambda: work(board), population > LARGE_FILE)
