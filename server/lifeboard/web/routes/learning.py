"""The Learn drawer's requests."""

from functools import partial
from typing import Annotated

import msgspec
from flask import Blueprint, Response, request

from lifeboard.errors import PatternError
from lifeboard.learn import checking
from lifeboard.learn.challenges import challenge_named, challenge_scene, drawing_on, judging
from lifeboard.learn.prediction import PredictionResult
from lifeboard.learn.trace_in_place import rows_to_trace, trace
from lifeboard.life.generations import parse_generations
from lifeboard.life.geometry import Edges
from lifeboard.rooms.activities.prediction import PredictionActivity
from lifeboard.rooms.game.initial_boards import scene_board
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.fields import Selection, ShortText, parse
from lifeboard.rooms.protocol.responses import CheckReport, Verdict
from lifeboard.web.routes.context import as_json, board_in, json_body, services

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


@learning.get("/prediction")
def prediction(code: str) -> Response:
    def result(live: LiveBoard) -> PredictionResult:
        activity = live.running(PredictionActivity)
        return activity.prediction.result_for(access.seat.author) if activity else PredictionResult(None, False)

    access = board_in(code, None)
    return as_json(access.session.loop.read(result))


@learning.get("/walk")
def trace_in_place(code: str) -> Response:
    selection, access = parse(request.args.to_dict(), Selection).rect if request.args else None, board_in(code, None)
    rows, note = access.read(lambda game: rows_to_trace(game.board, selection))
    return as_json(access.run(lambda: trace(rows, note)))


@learning.post("/challenges/<name>/open")
def open_challenge(code: str, name: str) -> Response:
    return as_json(board_in(code, "edit").open(partial(scene_board, challenge_scene(name))))


@learning.post("/challenges/<name>/judge")
def judge(code: str, name: str) -> Response:
    """It is the drawing that is judged, however far it has been played since."""
    access, challenge = board_in(code, "edit"), challenge_named(name)
    cells = access.read(lambda game: drawing_on(game.last_edit.board()))
    verdict = Verdict(*services().scheduler.analyse(judging(challenge, cells, access.quota), access.quota))
    if verdict.solved:
        access.room.note_solved(access.seat, name)
    return as_json(verdict)


@learning.post("/check")
def check(code: str) -> Response:
    access, sent = board_in(code, None), json_body(Submission, 6 * MAX_CHECKED_CHARACTERS)
    if (generations := parse_generations(sent.generations)) > MAX_CHECKED_GENERATIONS:
        raise PatternError(f"The page checks at most {MAX_CHECKED_GENERATIONS:,} generations. Use lifeboard check.")
    access.read(lambda _: None)  # Reading is refused while a prediction is open, whose answer a check could give.
    report = access.run(
        lambda: checking.check(sent.start, sent.answer, generations, sent.edges, access.quota), is_large=True
    )
    rows = report.picture(WIDEST_PICTURE) or None
    return as_json(
        CheckReport(report.is_right, report.summary, rows, report.differences, report.mistakes, report.notes)
    )
