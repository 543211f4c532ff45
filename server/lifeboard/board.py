"""The public Board: an engine with a rule and a generation, that can be loaded and saved."""

import copy
import operator
import os
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from lifeboard.errors import PatternError, quoted
from lifeboard.formats import detect
from lifeboard.formats.pattern import About, Pattern, Point
from lifeboard.formats.writers import DIALECTS, FORMATS
from lifeboard.library.objects import guide
from lifeboard.life.analysis.census import counting
from lifeboard.life.analysis.identify import Identity, identifying
from lifeboard.life.analysis.work import finished
from lifeboard.life.engine import Engine
from lifeboard.life.factory import new_engine, new_plane
from lifeboard.life.geometry import EDGES, Cells, Edges, Rect, Size, bounds_of
from lifeboard.life.limits import MAX_FILE_BYTES, check_coordinates, check_generation
from lifeboard.life.quadtree import Quadtree
from lifeboard.life.quota import Quota
from lifeboard.life.reshape import cropped, on_plane
from lifeboard.life.rule import LIFE, Rule
from lifeboard.life.rule_parsing import parse_rule

CELLS_AT_ONCE = 2**18


class Board:
    """A pattern living under a rule, at a generation, with edges. Get one from `load` or `loads`.

    One thread at a time may use a board and its copies. docs/reference.md says which members are public.
    """

    def __init__(self, engine: Engine, rule: Rule = LIFE, generation: int = 0) -> None:
        self.engine = engine
        self.generation = generation
        self.about = About()
        self.shift: Point = (0, 0)
        """How far changes of size have moved the cells' coordinates, in all."""
        self.warnings: list[str] = []
        self.source_format = DIALECTS["rle"]
        self._rule = rule

    def __repr__(self) -> str:
        return f"<Board {self.rule}, {self.edges} edges, generation {self.generation}, population {self.population}>"

    @property
    def rule(self) -> Rule:
        return self._rule

    @rule.setter
    def rule(self, rule: Rule | str) -> None:
        self._rule = rule if isinstance(rule, Rule) else parse_rule(rule)

    @property
    def edges(self) -> Edges:
        return self.engine.edges

    @property
    def size(self) -> Size | None:
        """Width and height, or None on the plane."""
        return self.engine.size

    @property
    def population(self) -> int:
        return self.engine.population

    @property
    def bounds(self) -> Rect | None:
        """The x, y, width and height of the smallest rectangle around the live cells; None if there are none."""
        return self.engine.bounds

    @property
    def name(self) -> str:
        return self.about.name

    @property
    def author(self) -> str:
        return self.about.author

    @property
    def comments(self) -> list[str]:
        return list(self.about.comments)

    def cells(self) -> Cells:
        """The live cells in reading order, as an (n, 2) array of x, y."""
        return self.engine.cells()

    def advance(self, generations: int = 1) -> None:
        """Run on, in place. After a PatternError or Ctrl-C, the board is at the last generation that it reached."""
        generations = operator.index(generations)
        if generations < 0:
            raise PatternError(f"A board cannot advance by {generations}: Life does not run backwards.")
        target = self.generation + generations
        check_generation(target)
        while self.generation < target:
            self.advance_slice(target - self.generation)

    def advance_slice(self, generations: int) -> int:
        """Work towards `generations` for a few milliseconds. Returns how many passed, which may be none yet."""
        check_generation(self.generation + generations)
        passed = self.engine.advance(self._rule, generations)
        self.generation += passed
        return passed

    def paint(self, cells: ArrayLike, alive: bool = True) -> None:
        """Set cells, given as pairs of x and y, alive or dead."""
        pairs = np.asarray(cells)
        if not pairs.size:
            return
        if pairs.ndim != 2 or pairs.shape[1] != 2 or pairs.dtype.kind not in "iu":
            raise PatternError("Cells must be pairs of whole numbers, x and y, within the limit of ±2^62.")
        check_coordinates(int(pairs.min()), int(pairs.max()))
        self.engine.paint(np.array(pairs, np.int64, order="C"), alive)

    def identify(self) -> Identity:
        """Whether it is a still life, oscillator or spaceship as it stands. docs/reference.md gives the budget."""
        return finished(identifying(self.engine, self._rule))

    def census(self) -> dict[str, int]:
        """How many there are of each object, the commonest first. Those with no name here are "unknown"."""
        found = finished(counting(self.engine, self._rule, guide()))
        return dict(Counter(sorted(one.name for one in found)).most_common())

    def copy(self) -> "Board":
        """A board with the same cells and a future of its own."""
        return self.with_engine(self.engine.snapshot())

    def detached(self, quota: Quota) -> "Board":
        """A copy that shares nothing with this board, so that another thread may use it."""
        return self.with_engine(self.engine.detached(quota))

    def with_engine(self, engine: Engine) -> "Board":
        """This board's rule, generation and name, with other cells."""
        twin = copy.copy(self)
        twin.engine, twin.warnings = engine, list(self.warnings)
        return twin

    def take_about(self, other: "Board") -> None:
        """Take the name, notes and labels of this board at another time, when it may have had another size."""
        self.about = other.about.shifted(self.shift[0] - other.shift[0], self.shift[1] - other.shift[1])

    def dumps(self, format: str | None = None) -> str:  # noqa: A002
        """The board as "rle", "cells", "life106", "mc", "json" or "grid"; by default, as it was loaded."""
        if format is not None and format not in FORMATS:
            raise PatternError(f"Unknown format {quoted(format)}. Choose from {', '.join(FORMATS)}.")
        return (FORMATS[format] if format else self.source_format).write(self)


def loads(data: str | bytes, *, rule: str | None = None, edges: Edges | None = None) -> Board:
    """The board that a text or a file's bytes hold, in any format. `rule` and `edges` replace its own."""
    if not isinstance(data, str | bytes | bytearray):
        raise TypeError(f"loads takes str or bytes, not {type(data).__name__}.")
    if edges is not None and edges not in EDGES:
        raise PatternError(f"Unknown edges {quoted(edges)}. Choose from {', '.join(EDGES)}.")
    board = board_of(detect.read(data, quota := Quota()), quota, edges)
    if rule is not None:
        board.rule = rule
    return board


def load(path: str | os.PathLike[str], *, rule: str | None = None, edges: Edges | None = None) -> Board:
    """Like `loads`, from a file."""
    with Path(path).open("rb") as file:
        return loads(file.read(MAX_FILE_BYTES + 1), rule=rule, edges=edges)


def board_of(pattern: Pattern, quota: Quota, edges: Edges | None = None) -> Board:
    edges, rect, warnings = edges or pattern.edges, pattern.rect, list(pattern.warnings)
    corner = 0, 0
    if pattern.edges != "infinite" and rect:
        corner = rect.x, rect.y
        engine, lost = _grid_of(pattern.cells, rect, pattern.edges if edges == "infinite" else edges, quota)
        if lost:
            warnings.append(f"Live cells outside the {rect.width} × {rect.height} grid were dropped: {lost:,}.")
        if edges == "infinite":
            engine = on_plane(engine)
    elif edges == "infinite":
        engine = _plane_of(pattern.cells, quota)
    else:
        bounds = (
            _plane_of(pattern.cells, quota).bounds if isinstance(pattern.cells, Quadtree) else bounds_of(pattern.cells)
        )
        bounds = bounds or rect or Rect(0, 0, 1, 1)
        rect = bounds | (rect or bounds)
        corner = rect.x, rect.y
        engine, _ = _grid_of(pattern.cells, rect, edges, quota)
    board = Board(engine, pattern.rule, pattern.generation)
    board.about = pattern.about.shifted(-corner[0], -corner[1])
    board.warnings, board.source_format = warnings, DIALECTS[pattern.format]
    return board


def _plane_of(cells: Cells | Quadtree, quota: Quota) -> Engine:
    plane = new_plane(quota)
    if isinstance(cells, Quadtree):
        plane.plant(cells)
    else:
        plane.paint(cells, alive=True)
    return plane


def _grid_of(cells: Cells | Quadtree, rect: Rect, edges: Edges, quota: Quota) -> tuple[Engine, int]:
    """A bounded board of the cells in `rect`, and the count of those outside it."""
    if isinstance(cells, Quadtree):
        plane = _plane_of(cells, quota)
        grid = cropped(plane, rect, edges)
        return grid, plane.population - grid.population
    grid, lost = new_engine(edges, (rect.width, rect.height), quota), 0
    for part in np.array_split(cells, len(cells) // CELLS_AT_ONCE + 1):
        moved = part - (rect.x, rect.y)
        xs, ys = moved.view(np.uint64).T  # Seen as unsigned, a negative number is too large as well.
        inside = (xs < rect.width) & (ys < rect.height)
        grid.paint(moved if inside.all() else moved[inside], alive=True)
        lost += len(part) - int(inside.sum())
    return grid, lost
