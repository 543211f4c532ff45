"""The Learn drawer's requests."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, request

from lifeboard.errors import RefusedError
from lifeboard.learn import checking
from lifeboard.learn.trace_in_place import rows_to_trace, trace
from lifeboard.life.edges import Edges
from lifeboard.life.generations import parse_generations
from lifeboard.message import say
from lifeboard.rooms.protocol.fields import Selection, ShortText, parse
from lifeboard.rooms.protocol.responses import CheckReport
from lifeboard.web.routes.context import as_json, board_in, json_body, language

MAX_CHECKED_CHARACTERS, MAX_CHECKED_GENERATIONS = 200_000, 1000
WIDEST_PICTURE = 64

learning = Blueprint("learning", __name__, url_prefix="/api/rooms/<code>")


class Submission(msgspec.Struct, forbid_unknown_fields=True):
    start: Annotated[str, msgspec.Meta(max_length=MAX_CHECKED_CHARACTERS)]
    answer: Annotated[str, msgspec.Meta(max_length=MAX_CHECKED_CHARACTERS)]
    generations: ShortText = "1"
    edges: Edges | None = None


@learning.get("/census")
def census(code: str) -> Response:
    return as_json(board_in(code, None).session.census.get())


@learning.get("/walk")
def trace_in_place(code: str) -> Response:
    selection, access = parse(request.args.to_dict(), Selection).rect if request.args else None, board_in(code, None)
    rows, note = access.read(lambda game: rows_to_trace(game.board, selection))
    return as_json(access.run(lambda: trace(rows, note)))


@learning.post("/check")
def check(code: str) -> Response:
    """It does not use the board, but is refused during a prediction, whose answer a check could give."""
    access, sent = board_in(code, None), json_body(Submission, 6 * MAX_CHECKED_CHARACTERS)
    if (generations := parse_generations(sent.generations, language())) > MAX_CHECKED_GENERATIONS:
        raise RefusedError(
            say("The page checks at most {most} generations. Use lifeboard check.", most=MAX_CHECKED_GENERATIONS)
        )
    report = access.run(lambda: checking.check(sent.start, sent.answer, generations, sent.edges, access.quota))
    rows = report.picture(WIDEST_PICTURE) or None
    return as_json(
        CheckReport(report.is_right, report.summary, rows, report.differences, report.mistakes, report.notes)
    )
