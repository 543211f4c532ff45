"""What readers give and what writers take."""

import re
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Cells, Edges, Pixels, Rect, View, cells_of
from lifeboard.life.limits import check_size
from lifeboard.life.quadtree import Quadtree
from lifeboard.life.quota import Quota
from lifeboard.life.rule import LIFE, Rule

MAX_TITLE_CHARACTERS = 200
MAX_COMMENT_CHARACTERS = 100_000


@dataclass
class About:
    """What a file says of its pattern. Each string is one line of plain text."""

    name: str = ""
    author: str = ""
    comments: list[str] = field(default_factory=list)


@dataclass
class Pattern:
    format: str
    cells: Cells | Quadtree = field(default_factory=lambda: np.empty((0, 2), np.int64))
    rule: Rule = LIFE
    edges: Edges = "infinite"
    rect: Rect | None = None
    """With edges, where the board lies among the cells. Without, the file's own rectangle, if it has one."""
    generation: int = 0
    about: About = field(default_factory=About)
    warnings: list[str] = field(default_factory=list)
    _comment_characters: int = 0
    _in_script: bool = False

    def name(self, text: str) -> None:
        self.about.name = self.about.name or _title(text)

    def credit(self, text: str) -> None:
        self.about.author = self.about.author or _title(text)

    def comment(self, text: str) -> None:
        """Keep a comment, less any viewer's script: that stands between [[ and ]], perhaps over several lines."""
        if self._comment_characters > MAX_COMMENT_CHARACTERS:
            return
        self._comment_characters += len(text) + 1
        if self._comment_characters > MAX_COMMENT_CHARACTERS:
            self.warnings.append(f"Comments past the limit of {MAX_COMMENT_CHARACTERS:,} characters were dropped.")
            return
        prose = ""
        for part in re.split(r"((?<!\S)\[\[(?!\S)|(?<!\S)\]\](?!\S))", text):
            if part in ("[[", "]]"):
                self._in_script = part == "[["
            elif not self._in_script:
                prose += part
        if prose.strip() or (not text.strip() and self.about.comments):
            self.about.comments.append(one_line(prose))

    def note(self, text: str) -> None:
        """A comment in a format that has nothing else, where "Name:" and "Author:" are the custom."""
        label, colon, rest = text.strip().partition(":")
        take = {"name": self.name, "author": self.credit}.get(label.lower()) if colon else None
        (take or self.comment)(rest if take else text)


class WritableBoard(Protocol):
    """A board, as far as a writer needs one."""

    engine: Engine
    about: About

    @property
    def rule(self) -> Rule: ...

    @property
    def generation(self) -> int: ...


def one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", " ", text).strip()


def _title(text: str) -> str:
    return one_line(text.strip()[:MAX_TITLE_CHARACTERS])


def bounded_pattern(format_name: str, rows: list[bytes], quota: Quota) -> Pattern:
    """The board with dead edges that has these rows of the bytes 0 and 1, all of one length."""
    width, height = len(rows[0]) if rows else 0, len(rows)
    check_size(width, height)
    pixels = np.frombuffer(b"".join(rows), np.uint8).reshape(height, width)
    quota.check_listable(int(np.count_nonzero(pixels)))
    return Pattern(format_name, cells_of(pixels), edges="dead", rect=Rect(0, 0, width, height))


def extent_of(engine: Engine) -> Rect:
    """The whole of a bounded board, or the part of the plane that has life."""
    return Rect(0, 0, *engine.size) if engine.size else engine.bounds or Rect(0, 0, 1, 1)


def every_cell(engine: Engine) -> Pixels:
    """The extent as 0 and 1, for formats that spell out the dead cells too."""
    rect = extent_of(engine)
    engine.quota.check_listable(rect.width * rect.height)
    return engine.render(View(*rect)).clip(0, 1)


def spelt(pixels: Pixels, dead: str, alive: str, between: str = "") -> list[str]:
    letters = {0: dead + between, 1: alive + between}
    return [row.tobytes().decode().translate(letters).removesuffix(between) for row in pixels]


def notes_of(about: About) -> list[str]:
    """The lines that `Pattern.note` reads back."""
    labelled = (("Name", about.name), ("Author", about.author))
    return [f"{label}: {text}" for label, text in labelled if text] + about.comments


def name_from_file(path: str) -> str:
    """What to call a pattern that does not name itself."""
    return re.sub(r"(?i)(?<=.)(\.[a-z0-9]{1,5})?(\.gz)?$", "", re.split(r"[/\\]", path)[-1], count=1)
