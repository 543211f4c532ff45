"""A room's board as a picture."""

from typing import Literal

import msgspec
from flask import Blueprint, Response, request

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.formats.colours.themes import AGES, Palette, Scheme, themes
from lifeboard.formats.pictures import gif_parts, png, svg
from lifeboard.rooms.game.game import Game
from lifeboard.web.routes.downloads import PRESENT_BOARD, download

MIMETYPES = {"png": "image/png", "svg": "image/svg+xml", "gif": "image/gif"}
MOST_REPLAYED_GENERATIONS = 500
MOST_REPLAYED_CELLS = 100_000

pictures = Blueprint("pictures", __name__, url_prefix="/api/rooms/<code>")


class PictureQuery(msgspec.Struct):
    theme: str | None = None
    scheme: Scheme = "light"
    start: Literal["now", "drawing"] = "now"

    @property
    def palette(self) -> Palette | None:
        return None if self.theme is None else themes()[self.theme].palette(self.scheme)


def picture_query() -> PictureQuery:
    try:
        query = msgspec.convert(request.args.to_dict(), PictureQuery)
    except msgspec.ValidationError as error:
        raise PatternError(f"Bad request: {str(error)[:200]}.") from None
    if query.theme is not None and query.theme not in themes():
        raise PatternError(f"There is no such theme. The themes are {', '.join(themes())}.")
    return query


@pictures.get("/export/<any(png, svg, gif):kind>")
def export(code: str, kind: str) -> Response:
    query = picture_query()
    palette, from_drawing, replayed = query.palette, query.start == "drawing", 0
    if kind == "gif":
        start = _drawing if from_drawing else PRESENT_BOARD
        return download(code, lambda board: gif_parts(board, None, palette, from_drawing), kind, MIMETYPES[kind], start)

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

    write = png if kind == "png" else svg
    return download(
        code, lambda board: iter([(1, write(board, palette, replayed))]), kind, MIMETYPES[kind], earlier_board
    )


def _drawing(game: Game) -> Board:
    """The board as it was last edited. After a restart, only the timeline's start is known to be a drawing."""
    timeline = game.history.timeline
    return _named_like((timeline.start if game.last_edit is timeline.edits[0] else game.last_edit).board(), game.board)


def _named_like(earlier: Board, present: Board) -> Board:
    earlier.about = present.about
    return earlier
