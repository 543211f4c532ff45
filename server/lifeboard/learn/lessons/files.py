"""A lesson as a TOML file."""

import re
import tomllib
from typing import Any

import msgspec
import tomlkit
from msgspec.structs import fields

from lifeboard.errors import PatternError
from lifeboard.formats.parsing.text import decoded
from lifeboard.learn.lessons.kinds import KINDS
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.learn.lessons.model import FORMAT, MAX_LESSON_BYTES, at_place
from lifeboard.message import Message, as_is, either, in_turn, say, say_in

MAX_KEY_PARTS = 3
"""The longest key that a lesson has a use for is step.goal.leaves."""

_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_KEY_PARTS}}}")
_PLAIN_LINES = re.compile(r"[ -~]+\n(?:[ -~]*\n)*")
_PLACE = re.compile(r"(.*?)(?: - at (?:`key` in )?`\$(?:\.step\[(\d+)\])?\.?(.*)`)?", re.DOTALL)
_STEP_TABLE = re.compile(rb"^[ \t]*\[\[step\]\]", re.MULTILINE)
_ESCAPE_OR_ODD = re.compile(r"\\.|[\x7f-\xa0\xad\u2000-\u200f\u2028-\u202f\u2060\u2212\u3000\ufeff]")
_DEFAULTS = {kind.__struct_config__.tag: {key.encode_name: key.default for key in fields(kind)} for kind in KINDS}
_EXPECTED = re.compile(r"Expected `([^`]*)`(?:( of length)? ([<>=]* ?[-+.e\d]+))?(?:, got `?([^`]*)`?)?")
_TYPES = {
    "str": say_in("kind of value", "text"),
    "int": say_in("kind of value", "a whole number"),
    "float": say_in("kind of value", "a number"),
    "bool": say_in("kind of value", "true or false"),
    "array": say_in("kind of value", "a list"),
    "object": say_in("kind of value", "a table"),
}


def is_lesson_file(name: str, data: bytes) -> bool:
    return name.lower().endswith(".toml") or bool(_STEP_TABLE.search(data, 0, MAX_LESSON_BYTES))


def read_lesson(data: bytes) -> Lesson:
    """A lesson that is not finished, such as one with a `make` step that has no goal yet, is refused."""
    text = decoded(data, MAX_LESSON_BYTES)
    # The time and memory that tomllib spends on a dotted key grow as the square of its parts.
    if _LONG_KEY.search(_STRING_OR_COMMENT.sub("", text)):
        raise PatternError(say("This lesson has a key that is past the limit of {most} parts.", most=MAX_KEY_PARTS))
    try:
        tables = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = str(error)[:200]
        raise PatternError(say("This lesson is not valid TOML: {cause}.", cause=cause)) from None
    lesson = lesson_from(tables)
    lesson.check()
    return lesson


def lesson_from(tables: object) -> Lesson:
    """Checks the keys, their types and their limits. `Lesson.check` checks the rest."""
    version = tables.get("format") if isinstance(tables, dict) else None
    if isinstance(version, int) and version != FORMAT and version.bit_length() < 64:
        advice = (
            say("Upgrade Lifeboard to open it.") if version > FORMAT else say("It should be {format}.", format=FORMAT)
        )
        raise PatternError(in_turn([say("This lesson's format is {format}.", format=str(version)), advice]))
    try:
        return msgspec.convert(_without_other_kinds_keys(tables), Lesson)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause, index, key = _PLACE.fullmatch(str(error)).groups()  # type: ignore[union-attr]
        raise PatternError(at_place(int(index) + 1 if index else None, key, _in_plain_words(cause[:200]))) from None


def _in_plain_words(cause: str) -> Message:
    """What msgspec found, to follow a colon."""
    if (key := cause.removeprefix("Object contains unknown field ")) != cause:
        return say("there is no key called {key}.", key=key)
    if (key := cause.removeprefix("Object missing required field ")) != cause:
        return say("it needs the key {key}.", key=key)
    if value := re.fullmatch("Invalid (?:enum )?value (.*)", cause, re.DOTALL):
        return say("it cannot be {value}.", value=value[1])
    if not (expected := _EXPECTED.fullmatch(cause)):
        return as_is(f"{cause[0].lower()}{cause[1:]}.")
    types, is_length, limit, given = expected.groups()
    wanted = either(_TYPES.get(one, one) for one in types.removesuffix(" | null").split(" | "))
    if is_length:
        return say("expected {kind} of length {limit}.", kind=wanted, limit=limit)
    if limit:
        # Translators: As in "expected a whole number >= 1."
        return say("expected {kind} {limit}.", kind=wanted, limit=limit)
    return say("expected {kind}, got {given}.", kind=wanted, given=_TYPES.get(given, given or "?"))


def tables_of(lesson: Lesson) -> dict[str, Any]:
    """Keys that have their default values are left out, so that equal lessons give the same text."""
    tables = msgspec.to_builtins(lesson)
    steps = [
        {key: value for key, value in step.items() if key == "kind" or value != _DEFAULTS[step["kind"]][key]}
        for step in tables.get("step", ())
    ]
    return {**tables, "step": steps}


def write_lesson(lesson: Lesson) -> str:
    tables: dict[str, Any] = {"format": lesson.format, "title": lesson.title} | tables_of(lesson)
    if lesson.picture:
        tables["picture"] = _item(lesson.picture)
    tables["step"] = [{key: _item(value) for key, value in step.items()} for step in tables["step"]]
    return _ESCAPE_OR_ODD.sub(_escaped, tomlkit.dumps(tables))


def _without_other_kinds_keys(tables: Any) -> Any:
    """The format lets a step have a key of another kind of step, as long as that is empty or only a position."""
    if not (isinstance(tables, dict) and isinstance(steps := tables.get("step"), list)):
        return tables
    for number, step in enumerate(steps, 1):
        own = _DEFAULTS.get(str(step.get("kind"))) if isinstance(step, dict) else None
        for kind, keys in _DEFAULTS.items() if own else ():
            for key in (keys.keys() - (own or {}).keys()) & step.keys():
                if step.pop(key) and not key.endswith("_corner"):
                    raise PatternError(
                        at_place(number, key, say("Only a step of the kind {kind} has this.", kind=str(kind)))
                    )
    return tables


def _escaped(match: re.Match[str]) -> str:
    """Reading a file tidies odd blanks and signs away unless they are escaped, and tomllib does not know `\\e`."""
    text = "\x1b" if match[0] == r"\e" else match[0]
    return text if text[0] == "\\" else f"\\u{ord(text):04x}"


def _item(value: object) -> object:
    """A table inside a step goes on one line, and a picture or a program on lines of its own."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _item(inner) for key, inner in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array.multiline(any(isinstance(inner, dict) for inner in value))
    if isinstance(value, str) and _PLAIN_LINES.fullmatch(value):
        escaped = tomlkit.string(value, multiline=True).as_string()[3:-3]
        return tomlkit.value(f'"""\n{escaped}"""')
    return value
