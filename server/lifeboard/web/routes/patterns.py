"""The Patterns drawer's search and thumbnails."""

from collections.abc import Callable
from functools import lru_cache

from flask import Blueprint, Response, abort, request

from lifeboard.board import board_of
from lifeboard.formats.colours.themes import Palette
from lifeboard.formats.pictures import thumbnail
from lifeboard.library.catalogue import Entry
from lifeboard.library.presets import presets, sample_of
from lifeboard.life.quota import Quota
from lifeboard.message import say
from lifeboard.rooms.protocol.responses import LibraryEntry, LibraryPage
from lifeboard.web.routes.context import as_json, entry_at, language, services
from lifeboard.web.routes.pictures import picture_query

PAGE_LENGTH = 40
MAX_QUERY_CHARACTERS = 200
LEAST_THUMBNAIL_GENERATIONS = 16

patterns = Blueprint("patterns", __name__, url_prefix="/api/patterns")


@patterns.get("")
def search() -> Response:
    catalogue = services().catalogue()
    found = catalogue.search(
        request.args.get("query", "")[:MAX_QUERY_CHARACTERS], request.args.get("category", ""), language()
    )
    start = max(request.args.get("start", 0, type=int), 0)
    entries = [
        LibraryEntry(entry.id, entry.name, entry.text, entry.credit, entry.category)
        for entry in found[start : start + PAGE_LENGTH]
    ]
    return as_json(LibraryPage(catalogue.categories, catalogue.problems, len(found), entries))


@patterns.get("/<entry_id>.png")
def picture(entry_id: str) -> Response:
    entry, palette = entry_at(entry_id), picture_query().palette
    return _png(lambda: _thumbnail(entry, palette))


@patterns.get("/rules/<name>.png")
def rule_picture(name: str) -> Response:
    if name not in presets():
        abort(404, say("There is no such rule."))
    palette = picture_query().palette
    return _png(lambda: _rule_thumbnail(name, palette))


def _png(draw: Callable[[], bytes]) -> Response:
    data = services().scheduler.jobs.run(draw)
    return Response(data, mimetype="image/png", headers={"Cache-Control": "private, max-age=600"})


@lru_cache(maxsize=400)
def _rule_thumbnail(name: str, palette: Palette | None) -> bytes:
    return thumbnail(board_of(sample_of(name), Quota()), palette, presets()[name].after)


@lru_cache(maxsize=2000)
def _thumbnail(entry: Entry, palette: Palette | None) -> bytes:
    """In colour, a pattern with a period is run for whole periods first, so that it shows what moves and what rests."""
    period = entry.scene.period if entry.scene and palette else None
    after = period * -(-LEAST_THUMBNAIL_GENERATIONS // period) if period else 0
    return thumbnail(board_of(entry.read(Quota()), Quota()), palette, after)
