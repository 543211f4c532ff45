"""Writing a room's board as a file, off the board's own thread."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain
from operator import attrgetter
from tempfile import SpooledTemporaryFile
from typing import IO
from urllib.parse import quote

import gevent
from flask import Response, request

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.formats.parsing.parts import Parts
from lifeboard.message import Words, say, say_in
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.protocol.responses import ExportProgress
from lifeboard.web.routes.context import board_in, caller, language, services
from lifeboard.web.runtime.scheduler import LARGE_JOB
from lifeboard.web.runtime.workers import Result

ChooseBoard = Callable[[Game], Board]
PRESENT_BOARD: ChooseBoard = attrgetter("board")

BYTES_IN_MEMORY, BLOCK_BYTES = 8 * 2**20, 2**19
MAX_STEM_CHARACTERS = 60
"""At four bytes each, these and an extension fit the 255 bytes that file systems allow."""
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9¹²³]")


def download(
    code: str,
    write: Callable[[Board], Parts[bytes]],
    extension: str,
    mimetype: str,
    choose: ChooseBoard = PRESENT_BOARD,
) -> Response:
    """With `job` in the query, the page can ask under that id how far it has got, and cancel it."""
    exports, key = services().exports, (caller().person, request.args.get("job", ""))
    progress = exports[key] = ExportProgress()

    def written(board: Board) -> str:
        for done, data in chain([(0.0, b"")], write(board)):
            if progress.is_cancelled:
                raise RefusedError(say("The export was cancelled."))
            file.write(data)
            progress.done = done
        return board.name

    with ExitStack() as stack:
        file = stack.enter_context(SpooledTemporaryFile(BYTES_IN_MEMORY))
        try:
            title = with_board(code, written, choose, is_slow=extension == "gif")
        except OSError as error:
            raise RefusedError(say("The file could not be written: {cause}.", cause=str(error.strerror))) from None
        finally:
            exports.pop(key, None)
        stack.pop_all()
    return file_attachment(file, title, extension, mimetype)


def file_attachment(file: IO[bytes], title: Words, extension: str, mimetype: str) -> Response:
    """Send a file that has just been written, and then close it."""
    response = attachment(_blocks_of(file), title, extension, mimetype)
    response.content_length = file.tell()
    response.call_on_close(file.close)
    return response


def _blocks_of(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    while block := file.read(BLOCK_BYTES):
        yield block
        gevent.sleep(0.001)  # A fast reader would never make the socket wait, and so would stop every room.


def attachment(data: bytes | Iterator[bytes], title: Words, extension: str, mimetype: str) -> Response:
    response = Response(data, mimetype=mimetype)
    text = language().words(title or say_in("name of a file", "pattern"))
    stem, plain = _stem(text), _ascii_stem(text)
    names = {"filename": f"{plain}.{extension}"}
    if stem != plain:
        names["filename*"] = f"UTF-8''{quote(stem)}.{extension}"
    response.headers.set("Content-Disposition", "attachment", **names)
    return response


def with_board(
    code: str, work: Callable[[Board], Result], choose: ChooseBoard = PRESENT_BOARD, is_slow: bool = False
) -> Result:
    """Work on a copy, so that the room plays on. If there is no memory for one, the room waits instead."""

    def chosen(game: Game) -> Board:
        return game.with_about_in(reader, choose(game))

    access, reader = board_in(code, "run"), language()
    try:
        board, population = access.read(lambda game: ((board := chosen(game)).detached(access.quota), board.population))
    except RefusedError:
        return access.read(lambda game: work(chosen(game)))
    return access.run(lambda: work(board), LARGE_JOB + 1 if is_slow else population)


def _stem(title: str) -> str:
    """The title's words, in any script, joined by hyphens. Marks are kept because many scripts' vowels are marks."""
    letters = (one if unicodedata.category(one)[0] in "LMN" else " " for one in title.lower().replace("\ufe0f", ""))
    stem = "-".join("".join(letters).split())[:MAX_STEM_CHARACTERS].strip("-") or "pattern"
    return f"{stem}-pattern" if _WINDOWS_DEVICE.fullmatch(stem) else stem


def _ascii_stem(title: str) -> str:
    """For programs that take only ASCII names. Accents are dropped; a title in another script becomes "pattern"."""
    plain = unicodedata.normalize("NFKD", title.casefold()).encode("ascii", "ignore").decode()
    return _stem(plain if title.isascii() or re.search("[a-z]", plain) else "")
