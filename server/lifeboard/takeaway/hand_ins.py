"""Finding hand-ins in whatever they were sent in, and reading them.

A hand-in is base 64 between two markers. An email or a form may wrap it, quote it or mark it up, so everything
that is not base 64 is dropped. Gzip's checksum then says whether what is left is what the student sent.
"""

import base64
import email
import html
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from lifeboard.errors import PatternError, RefusedError
from lifeboard.formats.parsing.packing import ZIP, check_file_size, member_of
from lifeboard.formats.pattern import one_line
from lifeboard.learn.lessons.model import MAX_PROGRAM_CHARACTERS, MAX_STEPS, Title
from lifeboard.message import as_is, in_turn, say
from lifeboard.rooms.commands.naming import MAX_NAME_CHARACTERS
from lifeboard.rooms.people.roster import WaitingHandIn, name_key
from lifeboard.rooms.protocol.fields import Id, Offset, ShortText

VERSION = 1
MAX_HAND_INS = 2000
MAX_HAND_IN_BYTES, MAX_WAITING_BYTES = 2**20, 16 * 2**20
"""Unpacked: of one hand-in, and of all that a class has yet to take."""
MAX_FILE_BYTES, MAX_DROP_BYTES = 10 * 2**20, 64 * 2**20
MAX_PARTS, MAX_DEPTH = 10_000, 3
"""Of the attachments and zipped files in one drop."""

DAMAGED = say("This hand-in is damaged or cut short. Ask for it again.")
NEWER = say("This hand-in is from a newer Lifeboard. Upgrade, and drop it in again.")
TOO_MANY = say(
    "That is past the limit of {most} hand-ins, or {megabytes} MB of them, at a time.",
    most=MAX_HAND_INS,
    megabytes=MAX_WAITING_BYTES >> 20,
)

_GAP = r"[\s>]{0,40}+"
_START, _END = (
    rf"\[Lifeboard{_GAP}hand\W?{_GAP}in{_GAP}(\d{{1,9}})\](?![\"'`])",  # An exported page's script has it in quotes.
    rf"\[End{_GAP}of{_GAP}hand\W?{_GAP}in\]",
)
_BLOCK = re.compile(rf"{_START}([^\[]*+)(?:{_END})?|(?<![\"'`]){_END}")
_LINE_BREAK = re.compile(r"<br ?/?>|</(?:p|div|w:p|si)>|\\(?:par\b|line\b|[rn])|_x000[AD]_")
_TAG = re.compile(r"</?[a-zA-Z][^<>\[]*+>")
_EMAIL = re.compile(rb"(?im)^content-(?:type|transfer-encoding):")


class HandedAnswer(Struct):
    step: Id
    cells: list[tuple[Offset, Offset]] = []
    text: Annotated[str, Meta(max_length=MAX_PROGRAM_CHARACTERS)] = ""


class HandIn(Struct):
    """docs/reference/homework.md describes this. Every later release must read it."""

    lesson: ShortText
    title: Title
    is_practice: bool
    keys: Annotated[tuple[ShortText, ...], Meta(max_length=MAX_STEPS)]
    name: Annotated[str, Meta(max_length=MAX_NAME_CHARACTERS)]
    browser: ShortText
    count: Id
    answers: Annotated[list[HandedAnswer], Meta(max_length=MAX_STEPS)]

    @property
    def sender(self) -> str:
        """The same for each hand-in of one saved piece of work under one name."""
        return f"{name_key(self.name)} {self.browser}"


def hand_in_from(packed: bytes) -> HandIn:
    try:
        hand_in = msgspec.json.decode(_unpacked(packed)[0], type=HandIn)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise PatternError(DAMAGED) from None
    hand_in.name, steps = _one_line(hand_in.name), [answer.step for answer in hand_in.answers]
    if len(set(steps)) < len(steps) or max(steps, default=-1) >= len(hand_in.keys):
        raise PatternError(DAMAGED)
    if not hand_in.name:
        raise PatternError(say("This hand-in has no name in it. Ask for it again."))
    return hand_in


def hand_ins_in(files: Iterable[tuple[str, bytes]], unread: Iterable[tuple[str, str]] = ()) -> dict[str, WaitingHandIn]:
    """Each hand-in in these named files, by a hash of what it holds. What cannot be read comes with its `fault`.

    `unread` has the name of each file that the page could not send, and the reason.
    """
    reader = _Reader()
    for name, data in files:
        reader.add(_one_line(name)[-200:], data)
    for name, fault in unread:
        reader.keep(name.encode(), WaitingHandIn(_one_line(name)[-200:], fault=as_is(_one_line(fault))))
    return reader.found


def check_room_for(waiting: dict[str, WaitingHandIn]) -> None:
    if len(waiting) > MAX_HAND_INS or sum(one.size for one in waiting.values()) > MAX_WAITING_BYTES:
        raise RefusedError(
            in_turn([TOO_MANY, say("None has been taken. Drop fewer, or settle those that are waiting.")])
        )


class _Reader:
    """A PatternError spoils only one file or hand-in. Any other refusal stops the reading."""

    def __init__(self) -> None:
        self.found: dict[str, WaitingHandIn] = {}
        self._bytes = self._parts = self._blocks = 0

    def add(self, name: str, data: bytes) -> None:
        blocks = self._blocks
        try:
            for text in self._texts(data, 0):
                self._add_text(name, text)
            if blocks == self._blocks:
                raise PatternError(say("There is no hand-in in this file."))
        except PatternError as error:
            self.keep(name.encode() + data, WaitingHandIn(name, fault=error.message))

    def _texts(self, data: bytes, depth: int) -> Iterator[str]:
        """The file's text, or that of each part of an email, a zip or an Office document."""
        self._bytes, self._parts = self._bytes + len(data), self._parts + 1
        if self._bytes > MAX_DROP_BYTES or self._parts + data.count(b"PK\x01\x02") > MAX_PARTS:
            raise RefusedError(
                say(
                    "That is past the limit of {most} MB or {files} files at a time.",
                    most=MAX_DROP_BYTES >> 20,
                    files=MAX_PARTS,
                )
            )
        check_file_size(len(data), MAX_FILE_BYTES)
        if depth < MAX_DEPTH and (data.startswith(ZIP) or _EMAIL.search(data, 0, 100_000)):
            for part in _zipped(data) if data.startswith(ZIP) else _attached(data):
                yield from self._texts(part, depth + 1)
        else:
            yield data.decode(json.detect_encoding(data), "replace").replace("\0", "")

    def _add_text(self, name: str, text: str) -> None:
        text = html.unescape(re.sub(r"&#\d{8,}", "", _TAG.sub("", _LINE_BREAK.sub("\n", text))))
        for block in _BLOCK.finditer(text):
            self._blocks += 1
            if self._blocks > MAX_PARTS:
                raise RefusedError(TOO_MANY)
            try:
                contents, packed = _unpacked(_packed_in(block))
                hand_in_from(packed)
                self.keep(contents, WaitingHandIn(name, packed, len(contents)))
            except PatternError as error:
                above = text[max(0, block.start() - 100) : block.start()].rstrip("> \t\r\n").rpartition("\n")[2]
                heading = _one_line(above).strip('>" ') if block[1] else ""
                self.keep((heading + block[0]).encode(), WaitingHandIn(name, fault=error.message, heading=heading))

    def keep(self, contents: bytes, one: WaitingHandIn) -> None:
        self.found.setdefault(blake2b(contents, digest_size=8).hexdigest(), one)
        check_room_for(self.found)


def _packed_in(block: re.Match[str]) -> bytes:
    if int(block[1] or 0) > VERSION:
        raise PatternError(NEWER)
    if int(block[1] or 0) != VERSION:
        raise PatternError(DAMAGED)
    code = re.sub(r"[^A-Za-z0-9+/]+", "", block[2])
    return base64.b64decode(code[: len(code) - (len(code) % 4 == 1)] + "==")


def _unpacked(packed: bytes) -> tuple[bytes, bytes]:
    """The contents, and the gzip without whatever follows it."""
    stream = zlib.decompressobj(zlib.MAX_WBITS | 16)
    try:
        contents = stream.decompress(packed[:MAX_HAND_IN_BYTES], MAX_HAND_IN_BYTES + 1)
    except zlib.error:
        raise PatternError(DAMAGED) from None
    if len(contents) > MAX_HAND_IN_BYTES:
        raise PatternError(say("This hand-in is past the limit of {most} MB.", most=MAX_HAND_IN_BYTES >> 20))
    if not stream.eof:
        raise PatternError(DAMAGED)
    return contents, packed[: min(len(packed), MAX_HAND_IN_BYTES) - len(stream.unused_data)]


def _zipped(data: bytes) -> Iterator[bytes]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, OverflowError, NotImplementedError):
        raise PatternError(say("This file is damaged or cut short.")) from None
    return (member_of(archive, name, MAX_FILE_BYTES) for name in archive.namelist())


def _attached(data: bytes) -> Iterator[bytes]:
    """The bodies and attachments of an email, or of each one in a mailbox."""
    if data.count(b"\nFrom ") + data.count(b"\n--") > MAX_PARTS:
        raise PatternError(say("This email is past the limit of {most} parts.", most=MAX_PARTS))
    try:
        for message in data.split(b"\nFrom ") if data.startswith(b"From ") else [data]:
            whole = message if message is data else message.partition(b"\n")[2]
            for part in email.message_from_bytes(whole).walk():
                if isinstance(body := part.get_payload(decode=True), bytes):
                    yield body
    except RecursionError:
        raise PatternError(say("This email is damaged.")) from None


def _one_line(text: str) -> str:
    return " ".join(one_line(text).split())
