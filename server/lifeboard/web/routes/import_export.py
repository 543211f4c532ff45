"""Opening patterns in a room, and exporting its board. Files are read and written off the board's own thread."""

from flask import Blueprint, Response, request, url_for

from lifeboard.board import Board, board_of
from lifeboard.errors import RefusedError
from lifeboard.formats import link
from lifeboard.formats.parsing.parts import Parts
from lifeboard.formats.pattern import Pattern, name_from_file
from lifeboard.formats.writers import FORMATS
from lifeboard.message import say
from lifeboard.rooms.game.initial_boards import InitialBoard
from lifeboard.rooms.protocol.responses import ExportFormat, ExportProgress, PatternLink
from lifeboard.web.routes.context import BoardAccess, as_json, board_in, caller, entry_at, language, services
from lifeboard.web.routes.downloads import download, with_board
from lifeboard.web.routes.my_boards import copy_of_my_board

import_export = Blueprint("import_export", __name__, url_prefix="/api/rooms/<code>")


@import_export.post("/open")
def open_file(code: str) -> Response:
    access, file_name = board_in(code, "edit"), request.args.get("name", "")

    def named_board(pattern: Pattern) -> InitialBoard:
        pattern.name(name_from_file(file_name))
        return InitialBoard(board_of(pattern, access.quota))

    return _open(code, access, access.read_upload(named_board))


@import_export.post("/open/<entry_id>")
def open_entry(code: str, entry_id: str) -> Response:
    access, entry = board_in(code, "edit"), entry_at(entry_id)
    reader = language()
    board = access.run(lambda: board_of(entry.pattern(access.quota, reader), access.quota))
    return _open(code, access, InitialBoard(board, entry.scene))


@import_export.post("/open-saved/<other>")
def open_saved(code: str, other: str) -> Response:
    """Open a copy of another of the caller's boards here, where the class is."""
    access = board_in(code, "edit")
    board = copy_of_my_board(other, access)
    return _open(code, access, InitialBoard(board))


@import_export.get("/formats")
def formats(code: str) -> Response:
    def listed(board: Board) -> list[ExportFormat]:
        return [
            ExportFormat(name, kind.title, kind.caveat(board), kind.refusal(board), kind.golly_reads)
            for name, kind in FORMATS.items()
        ]

    return as_json(board_in(code, "run").read(lambda game: listed(game.board)))


@import_export.get(f"/export/<any({', '.join(FORMATS)}):kind>")
def export(code: str, kind: str) -> Response:
    def write(board: Board) -> Parts[bytes]:
        return ((done, text.encode()) for done, text in FORMATS[kind].parts(board))

    return download(code, write, FORMATS[kind].extension, "text/plain")


@import_export.route("/exports/<job>", methods=["GET", "POST"])
def export_progress(code: str, job: str) -> Response:
    """How far the caller's export of this id has got. A POST cancels it."""
    progress = services().exports.get((caller().person, job), ExportProgress())
    progress.is_cancelled |= request.method == "POST"
    return as_json(progress)


@import_export.get("/link")
def pattern_link(code: str) -> Response:
    return as_json(PatternLink(url_for("pages.pattern_link", packed=with_board(code, link.packed))))


def _open(code: str, access: BoardAccess, initial: InitialBoard) -> Response:
    if board_in(code, "edit").session is not access.session:
        raise RefusedError(say("The board in view changed meanwhile."))
    access.check_may_use_ready_made()
    return as_json(access.open(lambda _: initial))
