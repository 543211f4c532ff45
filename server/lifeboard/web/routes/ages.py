"""The ages and trails of a paused board's cells, for a page that has not seen every generation that led to them."""

import zlib

import numpy as np
from flask import Blueprint, Response, request

from lifeboard.board import Board
from lifeboard.formats.colours.ageing import DIED, DRAWN, aged, edited
from lifeboard.formats.colours.themes import AGES
from lifeboard.life.geometry import Pixels, Rect, View
from lifeboard.life.limits import check_coordinates
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.protocol.fields import Selection, parse
from lifeboard.web.routes.context import board_in, services
from lifeboard.web.routes.pictures import MOST_REPLAYED_CELLS, MOST_REPLAYED_GENERATIONS

MOST_CELLS_IN_VIEW = 2**20
LONGEST_SIDE = 4096

ages = Blueprint("ages", __name__, url_prefix="/api/rooms/<code>")


@ages.get("/ages/<drawing>/<generation>")
def ages_in_view(code: str, drawing: str, generation: str) -> Response:
    """A byte for each cell of a rectangle: 0 if it is blank, and then the trails, the ages, and one for "just drawn".

    There is no content if the board has left that drawing and generation, or if the replay would take long.
    """
    access, view = board_in(code, None), View(*parse(request.args.to_dict(), Selection).rect)
    check_coordinates(view.x, view.y)

    def recent_past(game: Game) -> tuple[list[Board], int]:
        """Copies of a board from before the oldest age and of each edit since, and the present generation."""
        present, size, timeline = game.board.generation, game.board.size, game.history.timeline
        first = game.history.nearest(max(timeline.earliest, present - AGES))
        past = [first, *timeline.edits[timeline.edits_up_to(first.generation) : timeline.edits_up_to(present)]]
        past = [one for one in past if one.presentation.placement == game.presentation.placement]
        if (
            (drawing, generation) != (str(game.last_edit.id), str(present))
            or not past
            or present - past[0].generation > MOST_REPLAYED_GENERATIONS
            or sum(one.population for one in past) + game.board.population > MOST_REPLAYED_CELLS
            or view.columns * view.rows > MOST_CELLS_IN_VIEW
            or (size and (max(size) > LONGEST_SIDE or not Rect(0, 0, *size).holds(view.rect)))
        ):
            return [], present
        return [one.board().detached(access.quota) for one in past], present

    boards, present = access.read(recent_past)
    if not boards:
        return Response(status=204)
    data = services().scheduler.jobs.run(lambda: _packed(_replayed(boards, present, view)))
    return Response(data, mimetype="application/octet-stream", headers={"Content-Encoding": "deflate"})


def _replayed(boards: list[Board], present: int, view: View) -> Pixels:
    """Each cell's index in the palette of ages, as a page that had seen every generation would have it."""
    board, edits = boards[0], {edit.generation: edit for edit in boards[1:]}
    while board.generation < present - AGES:
        board.advance_slice(present - AGES - board.generation)
    places = aged(board.engine.render(view), view, None)
    while board.generation < present:
        generation = board.generation + 1
        while board.generation < generation:
            board.advance_slice(1)
        places = aged(board.engine.render(view), view, places)
        if generation in edits:
            board = edits[generation]
            places = edited(board.engine.render(view), places)
    return places


def _packed(places: Pixels) -> bytes:
    return zlib.compress((np.clip(places, DIED - 1, DRAWN) - (DIED - 1)).astype(np.uint8).tobytes(), 1)
