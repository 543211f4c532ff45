"""The story of a drawing that has settled, and the records and the album that such stories add to."""

from collections import Counter
from contextlib import suppress

from flask import Blueprint, Response

from lifeboard.board import Board
from lifeboard.errors import PatternError, RefusedError
from lifeboard.learn.story import MOST_RECORD_CELLS, against_the_best, how_it_ended, what_is_left
from lifeboard.library.objects import COMMON, guide, known_objects, name_of
from lifeboard.life.analysis.census import UNKNOWN, counting
from lifeboard.life.analysis.endings import Ending
from lifeboard.life.analysis.job import Job, advancing
from lifeboard.life.quota import Quota
from lifeboard.life.rules.two_state import LIFE
from lifeboard.message import Message, in_turn, say, say_count
from lifeboard.rooms.game.timeline import Checkpoint
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.responses import Album, AlbumEntry, Story
from lifeboard.store.database import Database, StoreError
from lifeboard.web.routes.context import as_json, board_in, caller, services

MOST_CELLS_NAMED = 3000

album = Blueprint("album", __name__, url_prefix="/api")


@album.get("/album")
def show() -> Response:
    person = caller().person
    records, finds = services().repository.run(lambda store: (store.album.records(person), store.album.finds(person)))
    names = [*COMMON, *(name for name in known_objects() if name in finds and name not in COMMON)]
    return as_json(
        Album(records, [AlbumEntry(name_of(name), name in finds, sorted(known_objects()[name])) for name in names])
    )


@album.post("/rooms/<code>/story")
def story(code: str) -> Response:
    """Only a drawing that the caller made by hand, under Life's rule and outside a lesson, adds to their album."""
    access, person = board_in(code, "edit"), caller().person
    if access.seat.run:
        raise RefusedError(say("Records wait until the lesson is over."))
    edit, ending, board = access.session.loop.read(_settled)
    is_life, seat = board.rule == LIFE, access.seat
    objects = services().scheduler.analyse(_left_by(board, ending), access.quota)
    sentences = [how_it_ended(edit.population, ending), what_is_left(objects) if ending.generation else None]
    is_own_board = bool(seat.board_owner) != seat.is_host  # A host may be looking at a student's board.
    if not (is_life and is_own_board):
        return as_json(Story(in_turn(sentences), has_counted=False))
    if not edit.presentation.is_by_hand:
        sentences.append(say("To set a record, press Clear and draw every cell yourself."))
        return as_json(Story(in_turn(sentences), has_counted=False))

    def add(database: Database) -> list[Message | None]:
        news: list[Message | None] = []
        if ending.generation > 1 and edit.population <= MOST_RECORD_CELLS:
            best = database.album.add_record(person, edit.population, ending.generation)
            news.append(against_the_best(ending.generation, best))
        if new := database.album.add_finds(person, objects.keys() - {UNKNOWN}):
            news.append(
                say_count(
                    "New in your album: {name}.", "{count} are new in your album.", len(new), name=name_of(new[0])
                )
            )
        return news

    try:
        sentences += services().repository.run(add)
    except (RefusedError, StoreError):
        sentences.append(say("It could not be saved in your album."))
    return as_json(Story(in_turn(sentences), has_counted=True))


def _settled(live: LiveBoard) -> tuple[Checkpoint, Ending, Board]:
    if not (ending := live.reached_ending):
        raise RefusedError(say("This board has not settled."))
    return (edit := live.game.last_edit), ending, edit.board().detached(Quota.scratch())


def _left_by(board: Board, ending: Ending) -> Job[Counter[str]]:
    yield from advancing(board.engine, board.rule_now, ending.generation)
    with suppress(PatternError):  # A census refuses some rules and edges, and too many cells.
        return Counter(
            sorted(one.name for one in (yield from counting(board.engine, board.rule, guide(), MOST_CELLS_NAMED)))
        )
    return Counter()
