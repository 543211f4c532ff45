"""A message is a sentence's English and its values. It is stored as that, and put into words for each reader.

The English is the id by which a catalogue has its translation, so it must be written out in the call to `say`.
`str(message)` gives English. A page is sent its own language: see `languages`.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import msgspec

Value: TypeAlias = "str | int | float | Message"
"""A number is written as the reader's language writes it. One that must not be grouped, like a year, is a str."""

DataKind = Literal["lesson", "library", "object", "rule", "state", "theme"]
"""The kinds of data file whose text `.ci/words.py` puts in the catalogue."""

PLACEHOLDER = re.compile(r"\{([a-z_0-9]+)\}")


class Message:
    """It is no Struct, so that msgspec hands it to a hook, which either stores it or translates it."""

    __slots__ = ("context", "id", "plural", "values")

    def __init__(self, english: str, values: Mapping[str, Value], plural: str = "", context: str = "") -> None:
        self.id, self.values = english, values
        self.plural = plural
        """The English to use when the value `count` is not 1."""
        self.context = context
        """Tells this message from another that has the same English."""

    def __str__(self) -> str:
        return self.filled(self.plural if self.plural and self.values.get("count") != 1 else self.id, _in_english)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Message)
            and (self.id, self.context) == (other.id, other.context)
            and self.values == other.values
        )

    def __hash__(self) -> int:
        return hash(self.id)

    def __bool__(self) -> bool:
        return bool(self.id)

    def filled(self, sentence: str, written: Callable[[Value], str]) -> str:
        """Braces round anything but the name of a value are left as they are."""
        if not (values := self.values):
            return sentence
        return PLACEHOLDER.sub(lambda name: written(values[name[1]]) if name[1] in values else name[0], sentence)


class Clause(Message):
    """A sentence without its full stop, to be quoted within another."""

    __slots__ = ()

    def __init__(self, sentence: Value) -> None:
        super().__init__("{text}", {"text": sentence})

    def filled(self, sentence: str, written: Callable[[Value], str]) -> str:
        return super().filled(sentence, written).rstrip(".。")


if TYPE_CHECKING:
    Words: TypeAlias = str | Message
    """A field of what a page is sent: a user's own text, or a message. Either arrives as a string."""
else:
    Words = str


def _in_english(value: Value) -> str:
    return f"{value:,}" if isinstance(value, int | float) else str(value)


def say(english: str, /, **values: Value) -> Message:
    """Users' text goes in the values, never in the English."""
    return Message(english, values)


def say_in(context: str, english: str, /, **values: Value) -> Message:
    """For a word or two whose translation depends on what they are used for, which `context` says."""
    return Message(english, values, context=context)


def say_count(singular: str, plural: str, count: int, /, **values: Value) -> Message:
    return Message(singular, {"count": count, **values}, plural)


def as_is(text: Value) -> Message:
    """Text that is not ours to translate, such as a library's error, where a message is needed."""
    return text if isinstance(text, Message) else Message("{text}", {"text": text})


def in_english(text: str) -> Message:
    """A sentence that only the command line or a Python caller can be given, and so is in no catalogue."""
    return as_is(text)


def from_data(context: DataKind, english: str) -> Message:
    """Text from one of Lifeboard's own data files. Never give it what a user wrote."""
    return Message(english, {}, context=context)


def in_turn(sentences: Iterable["Words | None"]) -> Message:
    """The sentences of a paragraph. Any that is None or empty is left out."""
    # Translators: Two sentences, one after the other. Leave out the space if your language has none there.
    return _joined(filter(None, sentences), lambda first, second: say("{first} {second}", first=first, second=second))


def listed(items: Iterable[Value]) -> Message:
    """As in "1, 2, 3"."""
    # Translators: Two items of a list.
    return _joined(items, lambda first, second: say("{first}, {second}", first=first, second=second))


def all_of(items: Iterable[Value]) -> Message:
    """As in "1, 2 and 3"."""
    *others, last = items
    # Translators: The end of a list, as in "1, 2 and 3".
    return say("{others} and {last}", others=listed(others), last=last) if others else as_is(last)


def either(items: Iterable[Value]) -> Message:
    """As in "1, 2 or 3"."""
    *others, last = items
    # Translators: The end of a list, as in "1, 2 or 3".
    return say("{others} or {last}", others=listed(others), last=last) if others else as_is(last)


def _joined(items: Iterable[Value], join: Callable[[Value, Value], Message]) -> Message:
    """Halves are joined, so that a long list is not a deep message."""
    if len(items := list(items)) > 2:
        items = [_joined(items[: len(items) // 2], join), _joined(items[len(items) // 2 :], join)]
    return as_is(reduce(join, items)) if items else Message("", {})


class _Stored(msgspec.Struct, omit_defaults=True):
    id: str
    values: "dict[str, str | int | float | _Stored]" = {}
    plural: str = ""
    context: str = ""


def to_stored(message: Message) -> Any:
    """The `enc_hook` with which msgspec stores messages."""
    values = {name: _storable(one) for name, one in message.values.items()}
    return _Stored(message.id, values, message.plural, message.context)


def _storable(value: Value) -> Any:
    if isinstance(value, Message):
        return to_stored(value)
    return value if isinstance(value, str) or abs(value) < 2**63 else f"{value:,}"  # MessagePack has no larger numbers.


def from_stored(_kind: type, data: Any) -> Message:
    """The `dec_hook` for what `to_stored` gave. A sentence that was stored as a string is shown as it is."""
    stored = msgspec.convert(data, _Stored) if isinstance(data, dict) else data
    if not isinstance(stored, _Stored):
        return as_is(msgspec.convert(stored, str))
    values = {name: from_stored(_kind, one) if isinstance(one, _Stored) else one for name, one in stored.values.items()}
    return Message(stored.id, values, stored.plural, stored.context)
