"""The public Board: an engine with a rule and a generation, that can be loaded and saved."""

import copy
import operator
import os
from collections import Counter
from pathlib import Path
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from lifeboard.errors import PatternError, quoted
from lifeboard.formats import detect
from lifeboard.formats.parsing.parts import joined
from lifeboard.formats.pattern import About, Pattern, Point
from lifeboard.formats.states.history_marks import as_plain_rule
from lifeboard.formats.states.rule_files import RuleFolder
from lifeboard.formats.writers import DIALECTS, FORMATS
from lifeboard.library.objects import guide
from lifeboard.life.analysis.census import counting
from lifeboard.life.analysis.job import finished
from lifeboard.life.analysis.portrait import Identified
from lifeboard.life.edges import Edges, fitted, joining_of
from lifeboard.life.engine import Engine
from lifeboard.life.factory import new_engine
from lifeboard.life.geometry import Cells, Rect, Size, States, View, bounds_of
from lifeboard.life.limits import MAX_FILE_BYTES, MAX_SIDE, check_coordinates, check_generation, check_size
from lifeboard.life.quadtree import Quadtree
from lifeboard.life.quota import Quota
from lifeboard.life.reshape import cropped, on_plane, planted, refitted, state_counts
from lifeboard.life.rules.parsing import parse_rule
from lifeboard.life.rules.rule import Rule, successor
from lifeboard.life.rules.two_state import LIFE
from lifeboard.life.soups import sprinkle
from lifeboard.life.state_quadtree import StateQuadtree
from lifeboard.message import Message, in_english, in_turn, say, say_count

CELLS_AT_ONCE = 2**18
NOTEBOOK_PIXELS = 400

AnyPath = str | os.PathLike[str]


class Board:
    """A pattern living under a rule, at a generation, with edges. Get one from `load`, `loads`, `from_array` or `soup`.

    One thread at a time may use a board and its copies. docs/reference.md says which members are public.
    """

    def __init__(self, engine: Engine, rule: Rule = LIFE, generation: int = 0) -> None:
        self.engine = engine
        self.generation = generation
        self.about = About()
        self.shift: Point = (0, 0)
        """The total by which changes of size have moved the cells' coordinates."""
        self.warning_messages: list[Message] = []
        self.source_format = DIALECTS["rle"]
        self._rule = rule

    def __repr__(self) -> str:
        return f"<Board {self.rule}, {self.edges} edges, generation {self.generation}, population {self.population}>"

    @property
    def rule(self) -> Rule:
        return self._rule

    @rule.setter
    def rule(self, rule: Rule | str) -> None:
        rule = successor(self._rule, parse_rule(rule) if isinstance(rule, str) else rule)
        if loss := self.loss_under(rule):
            outcome = in_english("They were made alive." if rule.states == 2 else "They were given its last state.")
            self.warning_messages = [*self.warning_messages, in_turn([loss, outcome])]
        self.change_rule(rule)

    @property
    def rule_now(self) -> Rule:
        """The rule as it acts at this generation, for running the engine on its own."""
        return self._rule.after(self.generation)

    def change_rule(self, rule: Rule) -> None:
        """Cells in a state that the new rule lacks take its last state."""
        self.engine, self._rule = refitted(self.engine, self._rule, rule), rule

    def loss_under(self, rule: Rule) -> Message | None:
        """A sentence that counts the cells in states that `rule` lacks, if there are any."""
        count = sum(state_counts(self.engine)[rule.states :]) if rule.states < self._rule.states else 0
        if not count:
            return None
        return say_count(
            "{count} cell is in a state that the new rule does not have.",
            "{count} cells are in states that the new rule does not have.",
            count,
        )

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

    @property
    def warnings(self) -> list[str]:
        return list(map(str, self.warning_messages))

    def cells(self) -> Cells:
        """The live cells in reading order, as an (n, 2) array of x, y."""
        return self.engine.cells()

    def states(self) -> States:
        """The state of each of `cells()`, in the same order."""
        return self.engine.states()

    def advance(self, generations: int = 1) -> None:
        """Advance this board. After a PatternError or Ctrl-C, it stays at the last generation that it reached."""
        generations = operator.index(generations)
        if generations < 0:
            raise PatternError(in_english(f"A board cannot advance by {generations}: Life does not run backwards."))
        target = self.generation + generations
        check_generation(target)
        while self.generation < target:
            self.advance_slice(target - self.generation)

    def advance_slice(self, generations: int) -> int:
        """Work towards `generations` for a few milliseconds. Returns how many passed, which may be none yet."""
        check_generation(self.generation + generations)
        passed = self.engine.advance(self.rule_now, generations)
        self.generation += passed
        return passed

    def paint(self, cells: ArrayLike, alive: bool = True) -> None:
        """Set cells, given as pairs of x and y, alive or dead."""
        self.set_cells(cells, int(bool(alive)))

    def set_cells(self, cells: ArrayLike, states: States | int) -> None:
        """Give each cell its own state, or give them all the same one."""
        pairs = np.asarray(cells)
        if not pairs.size:
            return
        if pairs.ndim != 2 or pairs.shape[1] != 2 or pairs.dtype.kind not in "iu":
            raise PatternError(in_english("Cells must be pairs of whole numbers, x and y, within the limit of ±2^62."))
        check_coordinates(int(pairs.min()), int(pairs.max()))
        if (highest := np.max(states)) >= self._rule.states:
            raise PatternError(say("The rule {rule} has no state {state}.", rule=str(self._rule), state=int(highest)))
        self.engine.paint(np.array(pairs, np.int64, order="C"), states)

    def identify(self) -> Identified:
        """Whether it is a still life, oscillator or spaceship as it stands. docs/reference/limits.md has its limits."""
        return Identified.of(self.engine, self.rule_now)

    def census(self) -> dict[str, int]:
        """How many there are of each object, the commonest first. Those with no name here are "unknown"."""
        found = finished(counting(self.engine, self._rule, guide()))
        return dict(Counter(sorted(one.name for one in found)).most_common())

    def copy(self) -> "Board":
        """A copy that can be changed and advanced on its own."""
        return self.with_engine(self.engine.snapshot())

    def detached(self, quota: Quota) -> "Board":
        """A copy that shares nothing with this board, so that another thread may use it."""
        return self.with_engine(self.engine.detached(quota))

    def with_engine(self, engine: Engine) -> "Board":
        """This board's rule, generation and name, with other cells."""
        twin = copy.copy(self)
        twin.engine, twin.warning_messages = engine, list(self.warning_messages)
        return twin

    def take_about(self, other: "Board") -> None:
        """Take the name, notes and labels of `other`, this board at another time and perhaps of another size."""
        self.about = other.about.shifted(self.shift[0] - other.shift[0], self.shift[1] - other.shift[1])

    @overload
    def dumps(self, format: Literal["png", "gif"]) -> bytes: ...  # type: ignore[overload-overlap]

    @overload
    def dumps(self, format: str | None = None) -> str: ...

    def dumps(self, format: str | None = None) -> str | bytes:  # noqa: A002
        """The board in one of FORMATS, by default the one that it was loaded from; or as "svg", "png" or "gif"."""
        if format is None or format in FORMATS:
            return joined((FORMATS[format] if format else self.source_format).parts(self))
        from lifeboard.formats.pictures import PICTURES

        if format not in PICTURES:
            raise PatternError(
                in_english(f"Unknown format {quoted(format)}. Choose from {', '.join([*FORMATS, *PICTURES])}.")
            )
        picture = PICTURES[format](self)
        return picture.decode() if format == "svg" else picture

    def _repr_png_(self) -> bytes:
        """How a notebook shows it: all of a bounded board, or the pattern on the plane."""
        from lifeboard.formats.pictures import Framing, png

        return png(self, framing=Framing("board", NOTEBOOK_PIXELS))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """The states, row by row: of the whole board, or on the plane of its bounds."""
        if copy is False:
            raise ValueError("A board's cells are packed, so an array of them is always a copy.")
        rect = Rect(0, 0, *self.size) if self.size else self.bounds or Rect(0, 0, 0, 0)
        if rect.width * rect.height > MAX_SIDE**2:
            raise PatternError(
                in_english(
                    f"An array of {rect.width:,} × {rect.height:,} is past the limit of {MAX_SIDE**2:,} cells. "
                    f"Use cells()."
                )
            )
        return np.asarray(self.engine.states_in(View(*rect)) if rect.width else np.zeros((0, 0), np.uint8), dtype)


def from_array(rows: ArrayLike, *, rule: str | None = None, edges: Edges = "dead") -> Board:
    """A board of the states in a 2-D array or a list of rows. Its top left cell is (0, 0)."""
    chosen, is_plane = LIFE if rule is None else parse_rule(rule), joining_of(edges).kind == "infinite"
    try:
        states = np.asarray(rows)
    except ValueError:
        raise PatternError(in_english("The rows must all be as long as each other.")) from None
    if states.ndim != 2 or states.dtype.kind not in "biuf" or not (states.size or is_plane):
        raise PatternError(
            in_english(f"A board is rows of numbers, not an array of {states.dtype} with the shape {states.shape}.")
        )
    size = None if is_plane else (states.shape[1], states.shape[0])
    engine = new_engine(fitted(edges, size) if size else edges, size, Quota(), chosen)
    with np.errstate(invalid="ignore"):
        pixels = np.ascontiguousarray(states, np.uint8)
    if (is_bad := (pixels != states) | (pixels > chosen.states - 1)).any():
        y, x = np.unravel_index(is_bad.argmax(), is_bad.shape)
        raise PatternError(
            in_english(f"Row {y}, column {x} holds {states[y, x]}; under {chosen} a cell is 0 to {chosen.states - 1}.")
        )
    if pixels.size:
        engine.paste(pixels, 0, 0)
    return Board(engine, chosen)


def soup(
    width: int,
    height: int,
    *,
    density: float = 0.5,
    seed: int | None = None,
    rule: str | None = None,
    edges: Edges = "wrap",
) -> Board:
    """A board whose cells are each alive with this chance. The same seed gives the same board."""
    if seed is not None and operator.index(seed) < 0:
        raise PatternError(in_english(f"A seed is 0 or more, not {seed}."))
    size = operator.index(width), operator.index(height)
    return soup_of(size, density, seed, LIFE if rule is None else parse_rule(rule), edges, Quota())


def soup_of(size: Size, density: float, seed: int | None, rule: Rule, edges: Edges, quota: Quota) -> Board:
    if not 0 <= density <= 1:
        raise PatternError(in_english(f"A density is from 0 to 1, not {density}."))
    check_size(*size)
    joining_of(edges)
    engine = new_engine(edges, size, quota, rule)
    sprinkle(engine, rule, Rect(0, 0, *size), density, np.random.default_rng(seed))
    return Board(engine, rule)


def loads(
    data: str | bytes, *, rule: str | None = None, edges: Edges | None = None, rules: AnyPath | None = None
) -> Board:
    """The board that a text or a file's bytes hold, in any format. `rule` and `edges` replace its own.

    `rules` is a folder of Golly's .rule files.
    """
    if not isinstance(data, str | bytes | bytearray):
        raise TypeError(f"loads takes str or bytes, not {type(data).__name__}.")
    if edges is not None:
        joining_of(edges)
    folder = RuleFolder(None if rules is None else Path(rules))
    board = board_of(detect.read(data, quota := Quota(), folder.find), quota, edges)
    if rule is not None:
        board.rule = parse_rule(rule, folder.find)
    return board


def load(path: AnyPath, *, rule: str | None = None, edges: Edges | None = None, rules: AnyPath | None = None) -> Board:
    """Like `loads`, from a file."""
    with Path(path).open("rb") as file:
        return loads(file.read(MAX_FILE_BYTES + 1), rule=rule, edges=edges, rules=rules)


def board_of(pattern: Pattern, quota: Quota, edges: Edges | None = None, *, keeps_marks: bool = False) -> Board:
    """The pattern as a board.

    A History or Super rule with no boundary cells becomes its plain rule, unless `keeps_marks`.
    """
    pattern = pattern if keeps_marks else as_plain_rule(pattern)
    edges, rect, warnings = edges or pattern.edges, pattern.rect, list(pattern.warnings)
    corner = 0, 0
    if pattern.edges != "infinite" and rect:
        corner = rect.x, rect.y
        engine, lost = _grid_of(pattern, rect, pattern.edges if edges == "infinite" else edges, quota)
        if lost:
            warnings.append(
                say(
                    "Live cells outside the {width} × {height} grid were dropped: {lost}.",
                    width=str(rect.width),
                    height=str(rect.height),
                    lost=lost,
                )
            )
        if edges == "infinite":
            engine = on_plane(engine, pattern.rule)
    elif edges == "infinite":
        engine = _plane_of(pattern, quota)
    else:
        bounds = bounds_of(pattern.cells) if isinstance(pattern.cells, np.ndarray) else _plane_of(pattern, quota).bounds
        bounds = bounds or rect or Rect(0, 0, 1, 1)
        rect = bounds | (rect or bounds)
        corner = rect.x, rect.y
        engine, _ = _grid_of(pattern, rect, edges, quota)
    board = Board(engine, pattern.rule, pattern.generation)
    board.about = pattern.about.shifted(-corner[0], -corner[1])
    board.warning_messages, board.source_format = warnings, DIALECTS[pattern.format]
    return board


def _plane_of(pattern: Pattern, quota: Quota) -> Engine:
    if isinstance(pattern.cells, Quadtree | StateQuadtree):
        return planted(pattern.cells, pattern.rule, quota)
    plane = new_engine("infinite", None, quota, pattern.rule)
    plane.paint(pattern.cells, 1 if pattern.states is None else pattern.states)
    return plane


def _grid_of(pattern: Pattern, rect: Rect, edges: Edges, quota: Quota) -> tuple[Engine, int]:
    """A bounded board of the cells in `rect`, and the count of those outside it."""
    if isinstance(pattern.cells, Quadtree | StateQuadtree):
        plane = _plane_of(pattern, quota)
        grid = cropped(plane, pattern.rule, rect, edges)
        return grid, plane.population - grid.population
    grid, lost = new_engine(edges, (rect.width, rect.height), quota, pattern.rule), 0
    for start in range(0, len(pattern.cells), CELLS_AT_ONCE):
        part = slice(start, start + CELLS_AT_ONCE)
        moved = pattern.cells[part] - (rect.x, rect.y)
        xs, ys = moved.view(np.uint64).T  # Seen as unsigned, a negative number is too large as well.
        inside = (xs < rect.width) & (ys < rect.height)
        grid.paint(
            moved if inside.all() else moved[inside], 1 if pattern.states is None else pattern.states[part][inside]
        )
        lost += len(moved) - int(inside.sum())
    return grid, lost
