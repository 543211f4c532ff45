"""Writing a room's board as a file, off the board's own thread."""

import io
import re
import unicodedata
from collections.abc import Callable
from operator import attrgetter
from urllib.parse import quote

from flask import Response, send_file

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.rooms.game.game import Game
from lifeboard.web.routes.context import board_in
from lifeboard.web.runtime.scheduler import LARGE_FILE
from lifeboard.web.runtime.workers import Result

ChooseBoard = Callable[[Game], Board]
PRESENT_BOARD: ChooseBoard = attrgetter("board")

MAX_STEM_CHARACTERS = 60
"""At four bytes each, these and an extension fit the 255 bytes that file systems allow."""
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9¹²³]")


def download(
    code: str, write: Callable[[Board], bytes], extension: str, mimetype: str, choose: ChooseBoard = PRESENT_BOARD
) -> Response:
    data, title = with_board(code, lambda board: (write(board), board.name), choose)
    return attachment(data, title, extension, mimetype)


def attachment(data: bytes, title: str, extension: str, mimetype: str) -> Response:
    response = send_file(io.BytesIO(data), mimetype)
    stem, plain = _stem(title), _ascii_stem(title)
    names = {"filename": f"{plain}.{extension}"}
    if stem != plain:
        names["filename*"] = f"UTF-8''{quote(stem)}.{extension}"
    response.headers.set("Content-Disposition", "attachment", **names)
    return response


def with_board(code: str, work: Callable[[Board], Result], choose: ChooseBoard = PRESENT_BOARD) -> Result:
    """Work on a copy, so that the room plays on. If there is no memory for one, the room waits instead."""

    def chosen(game: Game) -> Board:
        board = (board := choose(game)).with_engine(board.engine)
        board.take_about(game.board)
        return board

    access = board_in(code, "run")
    try:
        board, population = access.read(lambda game: ((board := chosen(game)).detached(access.quota), board.population))
    except PatternError:
        return access.read(lambda game: work(chosen(game)))
    return access.run(lambda: work(board), population > LARGE_FILE)


def _stem(title: str) -> str:
    """The title's words, in any script, joined by hyphens. Marks are kept because many scripts' vowels are marks."""
    letters = (one if unicodedata.category(one)[0] in "LMN" else " " for one in title.lower().replace("\ufe0f", ""))
    stem = "-".join("".join(letters).split())[:MAX_STEM_CHARACTERS].strip("-") or "pattern"
    return f"{stem}-pattern" if _WINDOWS_DEVICE.fullmatch(stem) else stem


def _ascii_stem(title: str) -> str:
    """For programs that take only ASCII names. Accents are dropped; a title in another script becomes "pattern"."""
    plain = unicodedata.normalize("NFKD", title.casefold()).encode("ascii", "ignore").decode()
    return _stem(plain if title.isascii() or re.search("[a-z]", plain) else "")
