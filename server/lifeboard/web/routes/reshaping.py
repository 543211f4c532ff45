"""What a board would lose to a new size, before anyone agrees to it."""

from flask import Blueprint, Response

from lifeboard.life.geometry import Rect
from lifeboard.life.reshape import reshaped
from lifeboard.rooms.commands.editing import Reshape
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.protocol.messages import Cut, decimals
from lifeboard.web.routes.context import as_json, board_in, json_body

reshaping = Blueprint("reshaping", __name__, url_prefix="/api/rooms/<code>")


@reshaping.post("/cut")
def preview(code: str) -> Response:
    wanted = json_body(Reshape, 1024)

    def cut(game: Game) -> Cut:
        engine, corner = reshaped(game.board.engine, game.board.rule, wanted.edges, wanted.size)
        return Cut(str(game.board.population - engine.population), decimals(Rect(*corner, *(engine.size or (0, 0)))))

    return as_json(board_in(code, "edit").read(cut))
