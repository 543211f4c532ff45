"""The Learn drawer's questions. While a prediction is open, none that could tell the next generation is answered."""

from typing import Annotated

import msgspec
import numpy as np
from flask import Blueprint, request

from lifeboard.errors import PatternError
from lifeboard.learn import checking
from lifeboard.learn.challenges import challenge_named, drawing_on, judging
from lifeboard.learn.mistakes import overwritten
from lifeboard.learn.prediction import surroundings
from lifeboard.learn.trace_in_place import walk
from lifeboard.life.generations import parse_generations
from lifeboard.life.geometry import Edges, Rect, View
from lifeboard.life.in_place import Rows, game_of_life
from lifeboard.life.rule import LIFE
from lifeboard.rooms.activities.activity import check_no_secret
from lifeboard.rooms.commands.base import Selection, ShortText, parse
from lifeboard.rooms.game.game import Game
from lifeboard.web.routes.context import desk_at, json_body, seated, services

MAX_WALK_SIDE = 12
EXERCISE = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
MAX_CHECKED_CHARACTERS, MAX_CHECKED_GENERATIONS = 200_000, 1000
WIDEST_PICTURE = 64

learning = Blueprint("learning", __name__, url_prefix="/api/rooms/<code>")


class Submission(msgspec.Struct, forbid_unknown_fields=True):
    start: Annotated[str, msgspec.Meta(max_length=MAX_CHECKED_CHARACTERS)]
    answer: Annotated[str, msgspec.Meta(max_length=MAX_CHECKED_CHARACTERS)]
    generations: ShortText = "1"
    edges: Edges | None = None


@learning.get("/census")
def census(code: str) -> dict[str, object]:
    return desk_at(code, None).census.take()


@learning.get("/prediction")
def prediction(code: str) -> dict[str, object]:
    author = seated(code, None)[1].author
    return desk_at(code, None).loop.call(lambda game: game.prediction.told_to(author) if game.prediction else {})


@learning.get("/walk")
def in_place(code: str) -> dict[str, object]:
    selection = parse(request.args.to_dict(), Selection).rect if request.args else None
    rows, note = desk_at(code, None).loop.call(lambda game: _rows_to_walk(game, selection))

    def walked() -> dict[str, object]:
        (source, steps), result = walk(rows), [list(row) for row in rows]
        game_of_life(result)
        naive, counts = overwritten(np.array(rows, np.uint8), LIFE, wraps=False)
        wrong = np.argwhere(naive != result).tolist()
        return {
            "note": note,
            "rows": rows,
            "source": source,
            "steps": [step._asdict() for step in steps],
            "naive": {"rows": naive.tolist(), "counts": counts.tolist(), "wrong": [cell[::-1] for cell in wrong]},
        }

    return services().crew.errand(walked)


@learning.post("/challenges/<name>/open")
def open_challenge(code: str, name: str) -> dict[str, str | None]:
    return {"kept": desk_at(code, "edit").open(challenge_named(name).opening)}


@learning.post("/challenges/<name>/judge")
def judge(code: str, name: str) -> dict[str, object]:
    """It is the drawing that is judged, however far it has been played since."""
    (room, seat), challenge = seated(code, "edit"), challenge_named(name)
    desk = desk_at(code, "edit")
    desk.loop.call(check_no_secret)
    is_solved, text = services().crew.analyse(
        judging(challenge, desk.loop.call(lambda game: drawing_on(game.last_edit.board())))
    )
    if is_solved and seat.desk and seat.guest:
        room.note_solved(name, seat.guest.number)
    return {"solved": is_solved, "text": text}


@learning.post("/check")
def check(code: str) -> dict[str, object]:
    desk_at(code, None).loop.call(check_no_secret)
    sent = json_body(Submission, 6 * MAX_CHECKED_CHARACTERS)
    if (generations := parse_generations(sent.generations)) > MAX_CHECKED_GENERATIONS:
        raise PatternError(f"The page checks at most {MAX_CHECKED_GENERATIONS:,} generations. Use lifeboard check.")
    report = services().crew.errand(
        lambda: checking.check(sent.start, sent.answer, generations, sent.edges), is_large=True
    )
    return {
        "right": report.is_right,
        "summary": report.summary,
        "rows": report.picture(WIDEST_PICTURE) or None,
        "differences": report.differences,
        "mistakes": [mistake._asdict() for mistake in report.mistakes],
        "notes": report.notes,
    }


def _rows_to_walk(game: Game, selection: Rect | None) -> tuple[Rows, str]:
    """The selection, a small board, or a small pattern; and otherwise the exercise's own example."""
    check_no_secret(game)
    board, most = game.board, f"{MAX_WALK_SIDE} × {MAX_WALK_SIDE}"
    whole = Rect(0, 0, *board.size) if board.size else None
    choices = [selection & whole if whole else selection] if selection else [whole, surroundings(board)]
    for rect in choices:
        if rect and rect.width and max(rect.width, rect.height) <= MAX_WALK_SIDE:
            differs = board.rule != LIFE or selection or board.edges == "wrap"
            note = "The function knows only Life's rule, and nothing beyond these cells." if differs else ""
            return (board.engine.render(View(*rect)) & 1).tolist(), note
    if selection:
        raise PatternError(f"Select at most {most} cells to walk through.")
    return (
        EXERCISE,
        f"This is the classic example. To walk through your own cells, select at most {most} of them first.",
    )
