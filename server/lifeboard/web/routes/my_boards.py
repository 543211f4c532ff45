"""My boards: the rooms that this browser owns."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, abort, request

from lifeboard.formats.pattern import MAX_TITLE_CHARACTERS, one_line
from lifeboard.rooms.protocol.responses import Duplicate, SavedBoard
from lifeboard.store.database import Listing
from lifeboard.web.routes.context import as_json, caller, json_body, services

my_boards = Blueprint("my_boards", __name__, url_prefix="/api/boards")


class Changes(msgspec.Struct, forbid_unknown_fields=True):
    title: Annotated[str, msgspec.Meta(max_length=MAX_TITLE_CHARACTERS)] | None = None
    deleted: bool | None = None


@my_boards.get("")
def list_boards() -> Response:
    services().registry.save(request.args.get("room", ""))
    listings = services().repository.listings(caller().member)
    return as_json([SavedBoard(one.code, one.label, one.changed_at) for one in listings])


@my_boards.get("/<code>.png")
def picture(code: str) -> Response:
    _mine(code)
    return Response(services().repository.run(lambda database: database.thumbnail(code)), mimetype="image/png")


@my_boards.post("/<code>/copy")
def duplicate(code: str) -> Response:
    return as_json(Duplicate(services().repository.duplicate(code, caller().member, f"Copy of {_mine(code).label}")))


@my_boards.post("/<code>")
def change(code: str) -> dict[str, str]:
    changes = json_body(Changes, 4096)
    _mine(code)
    repository, registry = services().repository, services().registry
    if changes.title is not None:
        title = one_line(changes.title)
        if room := registry.in_memory(code):
            room.shared.rename(title)
        else:
            repository.run(lambda database: database.rename(code, title))
    if (deleted := changes.deleted) is not None:
        repository.run(lambda database: database.set_deleted(code, deleted))
        if deleted:
            registry.unload(code)
    return {}


def _mine(code: str) -> Listing:
    """The stored room, brought up to date, if this browser owns it."""
    services().registry.save(code)
    listing = services().repository.listing(code)
    return listing if listing and listing.owner == caller().member else abort(404, "That is not one of your boards.")
