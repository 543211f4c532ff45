"""The program that a browser has written in Write it yourself, outside a lesson."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response

from lifeboard.errors import RefusedError
from lifeboard.rooms.protocol.lessons import Receipt
from lifeboard.rooms.protocol.responses import OwnProgram
from lifeboard.store.database import StoreError
from lifeboard.web.routes.context import as_json, caller, json_body, services

MAX_CHARACTERS = 200_000

own_program = Blueprint("own_program", __name__, url_prefix="/api/program")


class Changed(msgspec.Struct):
    text: Annotated[str, msgspec.Meta(max_length=MAX_CHARACTERS)]


@own_program.get("")
def load() -> Response:
    owner = caller().person
    return as_json(OwnProgram(services().repository.run(lambda database: database.programs.get(owner))))


@own_program.post("")
def save() -> Response:
    owner, text, repository = caller().person, json_body(Changed, 8 * MAX_CHARACTERS).text, services().repository
    try:
        repository.run(lambda database: database.programs.put(owner, text))
    except (RefusedError, StoreError):
        return as_json(Receipt(is_saved=False))
    return as_json(Receipt(is_saved=not repository.problem))
