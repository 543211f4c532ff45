"""What readers give and what writers take."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Protocol

import numpy as np

from lifeboard.errors import PatternError
from lifeboard.life.edges import Edges
from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Cells, Rect, States
from lifeboard.life.limits import check_coordinates
from lifeboard.life.quadtree import Quadtree
from lifeboard.life.rules.rule import Rule
from lifeboard.life.rules.two_state import LIFE
from lifeboard.life.state_quadtree import StateQuadtree
from lifeboard.message import Message, say

MAX_TITLE_CHARACTERS = 200
MAX_COMMENT_CHARACTERS = 100_000
MAX_ANNOTATIONS = 200
MAX_LABEL_CHARACTERS = 200
LONGEST_WRITTEN_LINE = 2000
"""Golly reads a very long line as several, of which only the first would be a comment."""

SEPARATOR = "\u2063"
"""An invisible character. Writers put it into text that would otherwise be read as syntax, and readers remove it."""
# The places in a comment that need SEPARATOR, because they would be read as a script, a name, an author, a rule or
# another format's header.
_NEEDS_SEPARATOR = re.compile(
    r"(?<=\[)(?=\[(?![^\s,{}]))|(?<=\])(?=\](?![^\s,{}]))(?<![^\s,{}]\])|^(?=(?:name|author):|rule\s*[=:])|(?<=#)(?=\s*life)",
    re.IGNORECASE,
)

Point = tuple[int, int]
Part = Literal["name", "author", "comments", "annotations"]


class Annotation(NamedTuple):
    """A label is centred on one cell, and has text. An arrow goes from one cell to another, and has none."""

    points: tuple[Point, ...]
    text: str = ""

    def shifted(self, across: int, down: int) -> "Annotation":
        return Annotation(tuple((x + across, y + down) for x, y in self.points), self.text)


@dataclass
class About:
    """A pattern's name, author, comments and labels.

    Copies of a board share one About, so replace it to change it. Only a label's text may have several lines.
    """

    name: str = ""
    author: str = ""
    comments: list[str] = field(default_factory=list)
    annotations: tuple[Annotation, ...] = ()
    edited: frozenset[Part] = frozenset()
    """The parts that a user has changed, as against those that came with the pattern."""

    def shifted(self, across: int, down: int) -> "About":
        return replace(self, annotations=tuple(one.shifted(across, down) for one in self.annotations))

    def named(self, name: str) -> "About":
        return replace(self, name=_title(name), edited=self.edited | {"name"})

    def for_new_cells(self, name: str = "") -> "About":
        """The About for a board whose cells are all replaced. It keeps only the parts that a user wrote."""
        return About(
            self.name if "name" in self.edited else name,
            self.author if "author" in self.edited else "",
            self.comments if "comments" in self.edited else [],
            self.annotations if "annotations" in self.edited else (),
            self.edited,
        )


@dataclass
class Pattern:
    format: str
    cells: Cells | Quadtree | StateQuadtree = field(default_factory=lambda: np.empty((0, 2), np.int64))
    rule: Rule = LIFE
    edges: Edges = "infinite"
    rect: Rect | None = None
    """For a bounded board, its rectangle in the coordinates of `cells`.

    On the plane, the file's own rectangle, if any.
    """
    generation: int = 0
    about: About = field(default_factory=About)
    warnings: list[Message] = field(default_factory=list)
    states: States | None = None
    """The state of each cell, if `cells` is a list. None means that all are in state 1."""
    script: list[str] = field(default_factory=list)
    """The words and blanks of any viewer's script in the comments, until a reader has made use of them."""
    _comment_characters: int = 0
    _in_script: bool = False
    _in_string: bool = False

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
            self.warnings.append(
                say("Comments past the limit of {most} characters were dropped.", most=MAX_COMMENT_CHARACTERS)
            )
            return
        prose = ""
        for word in re.findall(r"\s+|\S+", text + " "):
            if word in ("[[", "]]") and not self._in_string:
                self._in_script = word == "[["
            elif self._in_script:
                self.script.append(word)
                self._in_string = (self._in_string or word[0] == '"') and not word.rstrip(",{}").endswith('"')
            else:
                prose += word
        if prose.strip() or (not text.strip() and self.about.comments):
            self.about.comments.append(one_line(prose))

    def note(self, text: str) -> None:
        """Keep a comment, but take one that starts with "Name:" or "Author:" as the name or the author."""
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


def annotation_of(points: tuple[Point, ...], text: str) -> Annotation:
    """A label or an arrow from a file or a user, with its text tidied. Raises PatternError if it is not valid."""
    check_coordinates(*(number for point in points for number in point))
    text = "\n".join(filter(None, (" ".join(one_line(line).split()) for line in text.split("\n"))))
    if len(text) > MAX_LABEL_CHARACTERS:
        raise PatternError(say("That label is past the limit of {most} characters.", most=MAX_LABEL_CHARACTERS))
    if len(points) == 1 and not text:
        raise PatternError(say("A label needs some text."))
    if len(points) == 2 and (text or points[0] == points[1]):
        raise PatternError(say("An arrow needs two different ends, and has no text."))
    return Annotation(points, text)


def one_line(text: str) -> str:
    text = text.replace(SEPARATOR, "")
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]", " ", text).strip()


def _title(text: str) -> str:
    return one_line(text.strip())[:MAX_TITLE_CHARACTERS].strip()


def take_rows(pattern: Pattern, rows: list[list[int]], corner: Point = (0, 0)) -> None:
    """Give the pattern the cells of these rows of states."""
    placed = [(x, y, state) for y, row in enumerate(rows, corner[1]) for x, state in enumerate(row, corner[0]) if state]
    columns = np.array(placed, np.int64).reshape(-1, 3)
    pattern.cells, pattern.states = columns[:, :2].copy(), columns[:, 2].astype(np.uint8)


def notes_of(about: About) -> list[str]:
    """The lines that `Pattern.note` reads back."""
    labelled = (("Name", about.name), ("Author", about.author))
    lines = (
        comment[start : start + LONGEST_WRITTEN_LINE]
        for comment in about.comments
        for start in range(0, len(comment) or 1, LONGEST_WRITTEN_LINE)
    )
    return [f"{label}: {as_prose(text)}" for label, text in labelled if text] + [as_prose(line) for line in lines]


def as_prose(line: str) -> str:
    """The line, written so that in a comment it is read as nothing but text."""
    return _NEEDS_SEPARATOR.sub(SEPARATOR, line)


def name_from_file(path: str) -> str:
    """What to call a pattern that does not name itself."""
    return re.sub(r"(?i)(?<=.)(\.[a-z0-9]{1,5})?(\.gz)?$", "", re.split(r"[/\\]", path)[-1], count=1)
