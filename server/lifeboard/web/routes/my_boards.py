"""My boards: the rooms that this browser's person owns."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Annotated

import msgspec
from flask import Blueprint, Response, abort, request

from lifeboard.board import Board
from lifeboard.formats.pattern import MAX_TITLE_CHARACTERS, one_line
from lifeboard.message import Message, in_turn, say, say_count
from lifeboard.rooms.people.roster import Roster, stored_roster
from lifeboard.rooms.protocol.responses import Duplicate, SavedBoard
from lifeboard.store import codec
from lifeboard.store.database import Database, Listing
from lifeboard.web.routes.context import BoardAccess, as_json, caller, json_body, language, services

my_boards = Blueprint("my_boards", __name__, url_prefix="/api/boards")


class Changes(msgspec.Struct, forbid_unknown_fields=True):
    title: Annotated[str, msgspec.Meta(max_length=MAX_TITLE_CHARACTERS)] | None = None
    deleted: bool | None = None


@my_boards.get("")
def list_boards() -> Response:
    owner = caller().person
    services().registry.save(request.args.get("room", ""))
    return as_json(
        services().repository.run(lambda database: [_card(database, one) for one in database.listings(owner)])
    )


@my_boards.get("/<code>.png")
def picture(code: str) -> Response:
    my_board(code)
    return Response(services().repository.run(lambda database: database.thumbnail(code)), mimetype="image/png")


@my_boards.post("/<code>/copy")
def duplicate(code: str) -> Response:
    repository, owner = services().repository, caller().person

    def copy_of(name: str, number: int) -> Message:
        return (
            say("Copy {number} of {name}", number=number, name=name) if number > 1 else say("Copy of {name}", name=name)
        )

    name = (reader := language()).words(my_board(code).label)
    name = reader.name_within(name, copy_of("", 2), copy_of("", 1)) or name
    taken = {one.label for one in repository.listings(owner) if not one.deleted_at}
    titles = (reader.words(copy_of(name, number)) for number in count(1))
    title = next(title for title in titles if title[:MAX_TITLE_CHARACTERS] not in taken)
    return as_json(Duplicate(repository.duplicate(code, owner, title)))


@my_boards.post("/<code>")
def change(code: str) -> dict[str, str]:
    """A blank title changes nothing. A deletion that needs a warning is a 409 until it is asked for with `anyway`."""
    changes = json_body(Changes, 4096)
    my_board(code)
    repository, registry = services().repository, services().registry
    if title := one_line(changes.title or "").strip():
        if room := registry.in_memory(code):
            room.shared.rename(title)
        else:
            repository.run(lambda database: database.rename(code, title))
    if (deleted := changes.deleted) is not None:
        if deleted and "anyway" not in request.args and (warning := repository.run(partial(_warning, code=code))):
            abort(409, warning)
        repository.run(lambda database: database.set_deleted(code, deleted))
        if deleted:
            registry.unload(code, deleted=True)
    return {}


@my_boards.post("/<code>/erase")
def erase(code: str) -> dict[str, str]:
    if not my_board(code).deleted_at:
        abort(400, say("Only a board in Recently deleted can be deleted for good."))
    services().registry.unload_copies(code)
    services().repository.run(lambda database: database.erase(code))
    return {}


def _warning(database: Database, code: str) -> Message:
    """What someone should know before deleting this board, if anything."""
    warnings = []
    if guests := len(_roster(database, code).students()):
        warnings.append(
            say_count(
                "Its {count} guest will be sent away, and their own boards go with it.",
                "Its {count} guests will be sent away, and their own boards go with it.",
                guests,
            )
        )
    if database.is_short_of_space():
        warnings.append(say("Storage is nearly full, so you may not be able to restore it."))
    return in_turn(warnings)


def _card(database: Database, listing: Listing) -> SavedBoard:
    """A class goes by its own name, whatever pattern is on its board."""
    roster = _roster(database, listing.code)
    guests = len(roster.students())
    title = roster.name if guests and roster.name and not listing.title else listing.label
    return SavedBoard(listing.code, title, listing.changed_at, listing.deleted_at, bool(listing.is_automatic), guests)


def _roster(database: Database, code: str) -> Roster:
    with suppress(msgspec.DecodeError):
        return stored_roster(database.people(code)[0])
    return Roster()


def copy_of_my_board(code: str, access: BoardAccess) -> Board:
    listing, stored = my_board(code), services().repository.run(lambda database: database.contents(code))
    board = access.run(lambda: codec.unpacked(stored.board if stored else b"", access.quota))
    board.about = replace(board.about, name=listing.title or board.name, edited=frozenset())
    return board


def my_board(code: str) -> Listing:
    """The stored room, brought up to date, if this browser owns it."""
    services().registry.save(code)
    listing = services().repository.listing(code)
    return listing if listing and listing.owner in caller().ids else abort(404, say("That is not one of your boards."))
