"""Splitting a settled board into objects, and naming them.

Every island of touching cells starts as a group of its own. The board is run for a few generations, with each cell
knowing its group, and groups are joined wherever a cell's fate is not what they would give it apart. So blinkers side
by side stay separate, and the two halves of an aircraft carrier do not. Groups are then matched against the known
objects. What is left is run for longer, since the parts of a slow oscillator may meet only once in a while.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from lifeboard.errors import PatternError
from lifeboard.life.analysis.identify import identifying
from lifeboard.life.analysis.job import Job, finished
from lifeboard.life.edges import PLAIN_EDGES, Edges, edges_in_words
from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Size
from lifeboard.life.rules.blocks import BIT_AT
from lifeboard.life.rules.rule import Rule
from lifeboard.life.rules.two_state import LIFE, TwoStateRule, two_state
from lifeboard.message import say

UNKNOWN = "unknown"
MOST_CENSUS_CELLS = 200_000
MOST_CELLS_LEFT_OVER = 500
BRIEFLY, AT_LENGTH = 4, 64
LONGEST_CENSUS_PERIOD = 500
NEAR, WITHIN_REACH = 3, 24
CELLS_BETWEEN_YIELDS = 300

Cell = tuple[int, int]
Shape = frozenset[Cell]


class Known(NamedTuple):
    name: str
    cells: Shape
    """The object's cells, placed so that the first cell of its largest island is at (0, 0)."""


class Found(NamedTuple):
    name: str
    cells: Shape


Guide = Mapping[Shape, list[Known]]
"""Each phase and orientation of the known objects, by the shape of its largest island. Larger objects come first."""


class World(NamedTuple):
    """A rule and edges, under which small sets of cells are run in plain Python."""

    rule: TwoStateRule = LIFE
    edges: Edges = "infinite"
    size: Size | None = None
    longest_period: int = AT_LENGTH

    def around(self, cell: Cell, reach: int = 1) -> list[Cell]:
        x, y = cell
        cells = [(x + across, y + down) for across, down in _OFFSETS[reach]]
        if self.size is None or (reach <= x < self.size[0] - reach and reach <= y < self.size[1] - reach):
            return cells
        return [(x, y) for x, y in map(self.wrapped, cells) if 0 <= x < self.size[0] and 0 <= y < self.size[1]]

    def seen_from(self, cell: Cell) -> list[tuple[Cell, int]]:
        """The nine cells whose 3 × 3 blocks contain this cell, each with this cell's bit in that block."""
        x, y = cell
        cells = [((x - across, y - down), bit) for (across, down), bit in BIT_AT.items()]
        if self.size is None or (0 < x < self.size[0] - 1 and 0 < y < self.size[1] - 1):
            return cells
        wrapped = ((self.wrapped(near), bit) for near, bit in cells)
        return [((x, y), bit) for (x, y), bit in wrapped if 0 <= x < self.size[0] and 0 <= y < self.size[1]]

    def wrapped(self, cell: Cell) -> Cell:
        return (cell[0] % self.size[0], cell[1] % self.size[1]) if self.size and self.edges == "wrap" else cell

    def moved(self, cells: Iterable[Cell], by: Cell) -> Shape:
        return frozenset(self.wrapped((x + by[0], y + by[1])) for x, y in cells)

    def unwrapped(self, cells: Shape) -> Shape:
        """The cells, moved so as to be in one piece if they lie across a torus's seam."""
        if not self.size or self.edges != "wrap":
            return cells
        (width, height), (from_x, from_y) = self.size, min(cells)
        left, top = from_x - width // 2, from_y - height // 2
        return frozenset((left + (x - left) % width, top + (y - top) % height) for x, y in cells)

    def next(self, cells: Shape) -> Shape:
        blocks: dict[Cell, int] = defaultdict(int)
        for cell in cells:
            for near, bit in self.seen_from(cell):
                blocks[near] += bit
        return frozenset(cell for cell, block in blocks.items() if self.rule.table[block])

    def phases(self, cells: Shape) -> Job[list[Shape] | None]:
        """Each phase of these cells when they are run alone, or None if they do not soon repeat."""
        phases, start = [cells], _at_origin(self.unwrapped(cells))
        while len(phases) <= self.longest_period and 0 < len(later := self.next(phases[-1])) < 4 * len(cells) + 40:
            if len(later) == len(cells) and _at_origin(self.unwrapped(later)) == start:
                return phases
            phases.append(later)
            yield
        return None


_OFFSETS = {
    reach: [offset for offset in product(range(-reach, reach + 1), repeat=2) if any(offset)] for reach in (1, NEAR)
}


def guide_to(objects: Iterable[tuple[str, Shape]]) -> Guide:
    """Build a Guide from one phase of each object, by running it under Life's rule."""
    guide: dict[Shape, set[Known]] = defaultdict(set)
    for name, cells in objects:
        phases = finished(World().phases(cells))
        if phases is None:
            raise ValueError(f"The {name} does not repeat.")
        for phase in phases:
            island = max(_joined(phase, World(), 1), key=len)
            for turned, turned_island in zip(_orientations(phase), _orientations(island), strict=True):
                x, y = min(turned_island)
                guide[_at_origin(turned_island)].add(Known(name, World().moved(turned, (-x, -y))))
    return {island: sorted(known, key=lambda one: -len(one.cells)) for island, known in guide.items()}


def world_of(engine: Engine, rule: Rule) -> World:
    if engine.edges not in PLAIN_EDGES:
        raise PatternError(
            say("A census cannot follow objects across these edges: {edges}.", edges=edges_in_words(engine.edges))
        )
    return World(two_state(rule, "census"), engine.edges, engine.size)


def counting(engine: Engine, rule: Rule, guide: Guide, most_cells: int = MOST_CENSUS_CELLS) -> Job[list[Found]]:
    if engine.population > most_cells:
        raise PatternError(say("That is past the limit of {most} live cells for a census.", most=most_cells))
    world, islands = world_of(engine, rule), []
    for island in _joined(frozenset(map(tuple, engine.cells().tolist())), world, 1):
        islands.append(island)
        yield
    groups = yield from _interacting(islands, world, BRIEFLY)
    named = yield from _naming(islands, groups, world, guide)
    claimed = {cell for found in named for cell in found.cells}
    left = [group for group in groups if not group <= claimed]
    if left and engine.population <= MOST_CELLS_LEFT_OVER:
        identity = yield from identifying(engine, rule, LONGEST_CENSUS_PERIOD)
        world = world._replace(longest_period=max(AT_LENGTH, identity.period or 0))
    return (yield from _with_the_rest(named, left, world))


def _interacting(groups: list[Shape], world: World, generations: int) -> Job[list[Shape]]:
    """The groups, joined wherever they affect each other within that many generations."""
    leaders = list(range(len(groups)))

    def leader(group: int) -> int:
        while leaders[group] != group:
            leaders[group] = group = leaders[leaders[group]]
        return group

    owners = {cell: group for group, cells in enumerate(groups) for cell in cells}
    most, fates = 4 * len(owners) + 100, world.rule.table
    for _ in range(generations):
        # For each cell, the bits of its 3 × 3 block that each group supplies.
        blocks: dict[Cell, dict[int, int]] = defaultdict(dict)
        for count, (cell, group) in enumerate(owners.items()):
            for near, bit in world.seen_from(cell):
                blocks[near][group] = blocks[near].get(group, 0) + bit
            if count % CELLS_BETWEEN_YIELDS == 0:
                yield
        later = {}
        for count, (cell, parts) in enumerate(blocks.items()):
            is_alive, involved = fates[sum(parts.values())], set(map(leader, parts))
            if len(involved) > 1:
                apart = {one for one in involved if fates[sum(parts[part] for part in parts if leader(part) == one)]}
                if len(apart) == is_alive:
                    involved = apart
                for group in involved:
                    leaders[group] = min(involved)
            if is_alive:
                later[cell] = min(involved)
            if count % CELLS_BETWEEN_YIELDS == 0:
                yield
        if len(owners := later) > most:
            break
    joined: dict[int, set[Cell]] = defaultdict(set)
    for group, cells in enumerate(groups):
        joined[leader(group)] |= cells
    return [frozenset(cells) for cells in joined.values()]


def _naming(islands: list[Shape], groups: list[Shape], world: World, guide: Guide) -> Job[list[Found]]:
    """The known objects.

    A match must be made of whole groups, and behave under this rule and these edges as in Life.
    """
    group_of = {cell: group for group in groups for cell in group}
    matches = []
    for island in map(world.unwrapped, islands):
        for known in guide.get(_at_origin(island), ()):
            if all(world.wrapped((x + min(island)[0], y + min(island)[1])) in group_of for x, y in known.cells):
                matches.append((known, world.moved(known.cells, min(island))))
        yield
    named, behaves = [], {}
    for known, cells in sorted(matches, key=lambda match: -len(match[1])):
        if not all(cell in group_of and group_of[cell] <= cells for cell in cells):
            continue
        is_near_an_edge = any(world.around(cell, NEAR) != World().around(cell, NEAR) for cell in cells if world.size)
        if (key := (known, is_near_an_edge and cells)) not in behaves:
            here, in_life = (yield from world.phases(cells)), (yield from World().phases(known.cells))
            behaves[key] = [*map(len, here or ())] == [*map(len, in_life or ())]
        if behaves[key]:
            named.append(Found(known.name, cells))
            for cell in cells:
                del group_of[cell]
        yield
    return named


def _with_the_rest(named: list[Found], left: list[Shape], world: World) -> Job[list[Found]]:
    """Add the unnamed groups to the named objects. Groups that repeat only together count as one object."""
    found = list(named)
    if sum(map(len, left)) <= MOST_CELLS_LEFT_OVER:
        for group in list(left):
            if (yield from world.phases(group)):
                found.append(Found(UNKNOWN, group))
                left.remove(group)
        squares = {_square(cell) for group in left for cell in group}
        squares |= {near for square in squares for near in World().around(square)}
        bystanders = [one.cells for one in found if _square(min(one.cells)) in squares]
        for group in (yield from _interacting(_gathered(left, world) + bystanders, world, world.longest_period)):
            if group not in bystanders and (yield from world.phases(group)):
                found = [*(one for one in found if not one.cells <= group), Found(UNKNOWN, group)]
                left = [piece for piece in left if not piece <= group]
    return found + [Found(UNKNOWN, cells) for cells in _gathered(left, world)]


def _square(cell: Cell) -> Cell:
    return cell[0] // WITHIN_REACH, cell[1] // WITHIN_REACH


def _gathered(groups: list[Shape], world: World) -> list[Shape]:
    """Join the groups that are near each other, such as a ship and its spark."""
    return list(_joined(frozenset().union(*groups), world, NEAR))


def _joined(cells: Shape, world: World, reach: int) -> Iterator[Shape]:
    unseen = set(cells)
    while unseen:
        part = [unseen.pop()]
        for cell in part:
            near = unseen.intersection(world.around(cell, reach))
            part += near
            unseen -= near
        yield frozenset(part)


def _orientations(cells: Shape) -> Iterator[Shape]:
    for across, down, swapped in product((1, -1), (1, -1), (False, True)):
        yield frozenset((down * y, across * x) if swapped else (across * x, down * y) for x, y in cells)


def _at_origin(cells: Shape) -> Shape:
    left, top = min(cells)
    return frozenset((x - left, y - top) for x, y in cells)
