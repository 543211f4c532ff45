"""A board's population through time, and the generation at which it settles."""

from codecs import BOM_UTF8
from itertools import islice, pairwise

from flask import Blueprint, Response

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.formats.spreadsheet import gradebook_csv
from lifeboard.life.analysis.endings import Ending, EndingDetector
from lifeboard.life.analysis.identify import effort_of
from lifeboard.life.analysis.job import Job
from lifeboard.life.analysis.recording import recorder_for
from lifeboard.message import say, say_count, say_in
from lifeboard.rooms.protocol.messages import decimals
from lifeboard.rooms.protocol.responses import Settling
from lifeboard.web.routes.context import as_json, board_in, language, services
from lifeboard.web.routes.downloads import attachment
from lifeboard.web.sessions.settle_watcher import copy_to_search

LONGEST_SEARCH, MOST_SEARCH_SLICES = 50_000, 4000
MOST_LISTED, MOST_LISTING_EFFORT = 20_000, 20_000_000

population = Blueprint("population", __name__, url_prefix="/api/rooms/<code>")


@population.get("/populations")
def samples(code: str) -> Response:
    return as_json([decimals(one) for one in board_in(code, "run").read(lambda game: game.history.timeline.samples)])


@population.get("/populations.csv")
def table(code: str) -> Response:
    """Every generation, by running the board again. If that would take too long, it has only the chart's samples."""
    access = board_in(code, "run")
    timeline = access.read(lambda game: game.history.timeline)
    rows, length = dict(timeline.samples), timeline.end - timeline.earliest
    spans = pairwise([*(edit.generation for edit in timeline.edits), timeline.end + 1])
    if length <= MOST_LISTED and length * max(rows.values()) <= MOST_LISTING_EFFORT:
        for edit, (first, end) in zip(timeline.edits, spans, strict=True):
            try:
                board = copy_to_search(access.session.loop, edit)
            except RefusedError:
                break
            if length * effort_of(board.engine) <= MOST_LISTING_EFFORT:
                rows |= enumerate(services().scheduler.analyse(_populations(board, end - first), access.quota), first)
    reader, name = language(), say_in("name of a file", "population")
    data = gradebook_csv(
        [(say_in("heading", "generation"), say_in("heading", "population")), *sorted(rows.items())], reader
    )
    plain = data.removeprefix(BOM_UTF8)
    return attachment(plain if plain.isascii() else data, name, "csv", "text/csv")


@population.get("/settling")
def settling(code: str) -> Response:
    """Where the board will settle after its last edit. A `play` command can then be told to stop there."""
    access = board_in(code, "run")
    loop, edit = access.session.loop, access.read(lambda game: game.history.timeline.edits[-1])
    board = copy_to_search(loop, edit)
    ending = services().scheduler.analyse(_ending_of(board), access.quota)
    loop.update(lambda live: setattr(live, "ending", (edit, ending)))
    words = ending.described(board.edges == "wrap", edit.generation)
    return as_json(Settling(str(edit.generation + ending.generation), edit.id, words))


def _populations(board: Board, count: int) -> Job[list[int]]:
    populations, record = [], recorder_for(board.engine, board.rule_now)
    for one in islice(record(board.engine, 0) if record else (), count):
        populations.append(one.population)
        if one.ends_slice:
            yield
    return populations


def _ending_of(board: Board) -> Job[Ending]:
    detector = EndingDetector(board.engine, board.rule_now)
    detector.goal = LONGEST_SEARCH
    search = detector.searching(LONGEST_SEARCH)
    try:
        for _ in range(MOST_SEARCH_SLICES):
            yield next(search)
    except StopIteration as end:
        if isinstance(end.value, Ending):
            return end.value
    if not detector.generation:
        raise RefusedError(say("This board is too large to tell when it settles."))
    raise RefusedError(
        say_count(
            "It was not seen to settle in the next {count} generation. It may go on changing for ever.",
            "It was not seen to settle in the next {count} generations. It may go on changing for ever.",
            min(detector.generation, LONGEST_SEARCH),
        )
    )
