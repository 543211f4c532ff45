"""What the server would say to an English browser, for tests that call it directly."""

import dataclasses

import msgspec

from lifeboard.message import Message


def english(value):
    """The same value, with each message in it as a string."""
    if isinstance(value, Message):
        return str(value)
    if isinstance(value, msgspec.Struct):
        return msgspec.structs.replace(value, **english(msgspec.structs.asdict(value)))
    if dataclasses.is_dataclass(value):
        return dataclasses.replace(value, **english(vars(value)))
    if isinstance(value, dict):
        return {key: english(one) for key, one in value.items()}
    if isinstance(value, list | tuple):
        return getattr(value, "_make", type(value))(map(english, value))
    return value
