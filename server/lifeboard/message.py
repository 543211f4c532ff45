"""A message is an id and its values. It is stored and compared as that, and put into words only for a reader."""

from collections.abc import Iterable
from functools import reduce

from msgspec import Struct


class Message(Struct, frozen=True, omit_defaults=True):
    id: str
    """Its English, with the name of each value in braces."""
    values: "dict[str, str | int | Message]" = {}
    plural: str = ""
    """The English to use when the value `count` is not 1."""

    def __str__(self) -> str:
        words = {name: f"{value:,}" if isinstance(value, int) else str(value) for name, value in self.values.items()}
        return (self.plural if self.plural and self.values["count"] != 1 else self.id).format_map(words)


def say(english: str, /, **values: str | int | Message) -> Message:
    """Users' text goes in the values, never in the English."""
    return Message(english, values)


def say_count(singular: str, plural: str, count: int, /, **values: str | int | Message) -> Message:
    return Message(singular, {"count": count, **values}, plural)


def in_turn(messages: Iterable[Message | None], joining: str = "{first} {second}") -> Message:
    """One message of several, such as the sentences of a paragraph. Any None is left out."""
    said = [message for message in messages if message]
    return reduce(lambda first, second: say(joining, first=first, second=second), said) if said else say("")
