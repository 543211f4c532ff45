"""A room's board as a picture."""

from functools import partial
from typing import Literal
from urllib.parse import quote

import msgspec
from flask import Blueprint, Response

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.formats.colours.themes import AGES, Palette, Scheme, themes
from lifeboard.formats.filming import parse_length
from lifeboard.formats.parsing.parts import Parts
from lifeboard.formats.pictures import Framing, ScaleNote, gif_parts, png, svg
from lifeboard.message import Message, in_english, in_turn
from lifeboard.rooms.game.cell_edits import with_settings_of
from lifeboard.rooms.game.game import Game
from lifeboard.web.routes.context import language, query_as
from lifeboard.web.routes.downloads import PRESENT_BOARD, download

MIMETYPES = {"png": "image/png", "svg": "image/svg+xml", "gif": "image/gif"}
MOST_REPLAYED_GENERATIONS = 500
MOST_REPLAYED_CELLS = 100_000

pictures = Blueprint("pictures", __name__, url_prefix="/api/rooms/<code>")


class PictureQuery(msgspec.Struct):
    theme: str | None = None
    scheme: Scheme = "light"
    start: Literal["now", "drawing"] = "now"
    frame: str = "pattern"
    length: str = "settled"
    size: int | None = None

    @property
    def palette(self) -> Palette | None:
        return None if self.theme is None else themes()[self.theme].palette(self.scheme)


def picture_query() -> PictureQuery:
    query = query_as(PictureQuery)
    if query.theme is not None and query.theme not in themes():
        raise RefusedError(in_english(f"There is no such theme. The themes are {', '.join(themes())}."))
    return query


@pictures.get("/<any(export, preview):purpose>/<any(png, svg, gif):kind>")
def export(code: str, purpose: str, kind: str) -> Response:
    query, reader = picture_query(), language()
    framing, length = Framing.parse(query.frame, query.size), parse_length(query.length, reader)
    palette, from_drawing, replayed = query.palette, query.start == "drawing", 0
    notes: list[Message] = []

    def write(board: Board) -> Parts[bytes]:
        if kind == "gif":
            return gif_parts(board, length, palette, from_drawing, notes, framing)
        still = partial(png, notes=notes) if kind == "png" else partial(svg, language=reader)
        return iter([(1, still(board, palette, replayed, framing=framing))])

    def earlier_board(game: Game) -> Board:
        """A board from which the cells' ages can be worked out, or the present one if that would take long."""
        nonlocal replayed
        present, replayed = game.board, 0
        if not palette or present.population > MOST_REPLAYED_CELLS or present.generation == game.last_edit.generation:
            return present
        earlier = game.history.nearest(max(game.last_edit.generation, present.generation - AGES))
        if present.generation - earlier.generation > MOST_REPLAYED_GENERATIONS:
            return present
        replayed = present.generation - earlier.generation
        return _named_like(earlier.board(), present)

    start = earlier_board if kind != "gif" else _drawing if from_drawing else PRESENT_BOARD
    response = download(code, write, kind, MIMETYPES[kind], start)
    # A preview is small, so that it is scaled down says nothing of the picture itself.
    notes = [note for note in notes if purpose == "export" or not isinstance(note, ScaleNote)]
    if notes:
        # A header holds only ASCII.
        response.headers["Lifeboard-Note"] = quote(reader.words(in_turn(notes)), safe=" ,:")
    return response


def _drawing(game: Game) -> Board:
    return with_settings_of(game.history.timeline.drawing_before(game.board.generation).board(), game.board)


def _named_like(earlier: Board, present: Board) -> Board:
    earlier.about = present.about
    return earlier
