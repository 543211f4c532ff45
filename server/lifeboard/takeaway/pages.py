"""One HTML file that plays a board, a lesson or a gallery, and makes no request."""

import base64
import gzip
from collections import Counter
from collections.abc import Iterable
from functools import cache
from hashlib import blake2b

import msgspec
from jinja2 import Environment, FileSystemLoader, Template
from markupsafe import Markup

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.files import top_folder
from lifeboard.formats.colours.stylesheet import stylesheet
from lifeboard.formats.embedded import word_for
from lifeboard.languages import ENGLISH, Language, prepare
from lifeboard.learn.lessons.boards import step_board, step_scene
from lifeboard.learn.lessons.built_in import built_in_lessons, built_in_lessons_in
from lifeboard.learn.lessons.files import tables_of
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota
from lifeboard.message import listed, say
from lifeboard.rooms.protocol.messages import decimals
from lifeboard.takeaway.boards import TOO_LARGE, BoardPacker
from lifeboard.takeaway.contents import Appearance, PageContents, StepData

POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
MAX_GALLERY_TILES = 40_000
SEEN_BY_STUDENTS = (
    "kind",
    "title",
    "text",
    "rule",
    "table",
    "edges",
    "size",
    "corner",
    "cells",
    "frame",
    "choices",
    "goal",
    "exercise",
)
"""The keys of a step that its `key` is made from. Hand-ins hold that, so add only keys that are new to the format."""


def board_page(
    board: Board,
    appearance: Appearance | None = None,
    view: Rect | None = None,
    speed: float | None = 10,
    keep_in_view: bool = False,
    language: Language = ENGLISH,
) -> bytes:
    data = (packer := BoardPacker(language)).pack(board)
    data.view, data.speed, data.keep_in_view = view and decimals(view), speed, keep_in_view
    if (word := word_for(board)).endswith(":"):
        raise PatternError(TOO_LARGE)
    return _written(PageContents("board", board.name, appearance or Appearance(), packer.rules, [data]), language, word)


def lesson_page(
    lesson: Lesson, lesson_id: str, appearance: Appearance, is_practice: bool, language: Language = ENGLISH
) -> bytes:
    """Only a practice copy has any answers. A ready-made lesson has the same keys in every language."""
    lesson.check()
    keys, lesson = (
        step_keys(lesson),
        built_in_lessons_in(language)[lesson_id] if lesson is built_in_lessons().get(lesson_id) else lesson,
    )
    packer, boards, steps = BoardPacker(language, explains=True), [], []
    for index, (step, key) in enumerate(zip(lesson.steps, keys, strict=True)):
        boards.append(data := packer.pack(step_board(step, Quota.scratch())))
        view = step_scene(step).view
        data.view, data.speed, data.keep_in_view, data.plays = (
            view and decimals(view),
            step.speed,
            step.keep_in_view,
            step.plays,
        )
        is_revealed = is_practice and not step.hides_future
        steps.append(StepData(key, step.for_page(index, is_revealed), sorted(step.solution_cells) * is_practice))
    return _written(
        PageContents("lesson", lesson.title, appearance, packer.rules, boards, steps, lesson_id, is_practice), language
    )


def step_keys(lesson: Lesson) -> list[str]:
    """A hash of what each step asks. It leaves out the answer, which could otherwise be found by trying each one."""
    keys, seen = [], Counter[bytes]()
    for table in tables_of(lesson)["step"]:
        asked = msgspec.json.encode({key: table[key] for key in SEEN_BY_STUDENTS if key in table}, order="sorted")
        seen[asked] += 1
        keys.append(blake2b(asked + str(seen[asked]).encode(), digest_size=8).hexdigest())
    return keys


def gallery_page(title: str, drawings: Iterable[Board], appearance: Appearance, language: Language = ENGLISH) -> bytes:
    """Each drawing is shown under its board's name. The page says which were too large for it."""
    packer, boards, left_out, tiles = BoardPacker(language), [], [], 0
    for board in drawings:
        try:
            data = packer.pack(board)
        except PatternError:
            data = None
        if data and tiles + len(data.tiles) <= MAX_GALLERY_TILES:
            tiles, data.speed = tiles + len(data.tiles), 5
            boards.append(data)
        else:
            left_out.append(board.name)
    note = say("Too large to show here: {names}.", names=listed(left_out)) if left_out else ""
    return _written(PageContents("gallery", title, appearance, packer.rules, boards, note=note), language)


def _written(contents: PageContents, language: Language, pattern: str = "") -> bytes:
    """Apart from the title, which is escaped, whatever a user wrote is in base 64."""
    palettes = stylesheet(only=[contents.appearance.theme, "ink"])  # A page is printed in ink.
    contents.styles = _static("vendor/takeaway/takeaway.css") + palettes
    packed = base64.b64encode(gzip.compress(language.json(contents), 6, mtime=0)).decode()
    return _template(language).render(title=contents.title, packed=packed, pattern=pattern).encode()


@cache
def _static(name: str) -> str:
    return (top_folder() / "static" / name).read_text("utf-8")


@cache
def _template(language: Language) -> Template:
    bundle = {name: Markup(_static(f"vendor/takeaway/takeaway.{name}")) for name in ("js", "svg")}
    logo = base64.b64encode(_static("icon.svg").encode()).decode()
    shared = {
        "licences": Markup(_static("vendor/takeaway/LICENSE")),
        "policy": POLICY,
        "language": language,
    }
    bundle["words"] = Markup(language.script(msgspec.json.decode(_static("vendor/takeaway/modules.json")).__contains__))
    prepare(environment := Environment(loader=FileSystemLoader(top_folder() / "templates"), autoescape=True))
    return environment.get_template("takeaway.html", globals={"bundle": bundle, "logo": logo, **shared})
