"""The Patterns drawer's search and thumbnails."""

from functools import lru_cache

from flask import Blueprint, Response, request

from lifeboard.board import board_of
from lifeboard.formats.pictures import thumbnail
from lifeboard.library.catalogue import Entry
from lifeboard.web.routes.context import entry_at, services

PAGE_LENGTH = 40
MAX_QUERY_CHARACTERS = 200

patterns = Blueprint("patterns", __name__, url_prefix="/api/patterns")


@patterns.get("")
def search() -> dict[str, object]:
    catalogue = services().catalogue()
    found = catalogue.search(request.args.get("query", "")[:MAX_QUERY_CHARACTERS], request.args.get("category", ""))
    start = max(request.args.get("start", 0, type=int), 0)
    entries = [
        {"id": entry.id, "name": entry.name, "text": entry.text, "credit": entry.credit, "category": entry.category}
        for entry in found[start : start + PAGE_LENGTH]
    ]
    return {"categories": catalogue.categories, "problems": catalogue.problems, "total": len(found), "entries": entries}


@patterns.get("/<entry_id>.png")
def picture(entry_id: str) -> Response:
    entry = entry_at(entry_id)
    data = services().crew.thumbnails.run(lambda: _thumbnail(entry))
    return Response(data, mimetype="image/png", headers={"Cache-Control": "private, max-age=600"})


@lru_cache(maxsize=2000)
def _thumbnail(entry: Entry) -> bytes:
    return thumbnail(board_of(entry.read()))
