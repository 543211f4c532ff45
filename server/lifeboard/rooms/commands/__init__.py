"""What a page may ask of its room. Each command is one class, with its fields, the right that it needs and its handler.

To add one, declare it with `@command` in the file for its subject, and run `npm run types`.
"""

import operator
from functools import reduce

import msgspec

from lifeboard.rooms.commands import annotating, editing, hosting, lessons, naming, playback, rules, viewing
from lifeboard.rooms.commands.base import COMMANDS, Command
from lifeboard.rooms.protocol.fields import parse

__all__ = ["annotating", "editing", "hosting", "lessons", "naming", "playback", "rules", "viewing"]

AnyCommand = reduce(operator.or_, COMMANDS)
# msgspec remembers how to check a struct, but would work out a bare union afresh for every message.
_Envelope = msgspec.defstruct("_Envelope", [("command", AnyCommand)])


def parse_command(data: object) -> Command:
    command: Command = parse({"command": data}, _Envelope).command  # type: ignore[attr-defined]
    return command


def id_of(data: object) -> int | None:
    """The id to answer a message under, even when the rest of it is bad."""
    found = data.get("id") if isinstance(data, dict) else None
    return found if type(found) is int and 0 <= found < 2**53 else None
