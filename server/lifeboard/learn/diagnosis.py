"""Finding the simplest wrong program that prints a student's output, and what a start would fail to show.

Programs with one mistake or two are tried, the cheapest first. For one generation the rule is not searched for: it is
read off the output, as what became of each state and count.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import combinations, groupby
from typing import Any, NamedTuple, cast

import numpy as np

from lifeboard.board import Board
from lifeboard.learn.mistakes import BEYOND, CLASSIC, RARE, Mistake, Mutation, changes_to, fates_of, wrong_rule
from lifeboard.learn.programs import Program
from lifeboard.life.analysis.census import Shape
from lifeboard.life.geometry import Pixels, Rect, Size, View, cells_of
from lifeboard.life.rules.rule import Counts
from lifeboard.message import Message, either, in_turn, say

MOST_GENERATIONS = 2000
# Effort is cells times generations. It is multiplied for programs that update in place, which are slow to run, and for
# rare mistakes, of which there are many.
MOST_EFFORT_A_PROGRAM, MOST_EFFORT_IN_ALL = 110_000_000, 1_500_000_000
EFFORT_A_STEP, EFFORT_IN_PLACE, RARE_EFFORT = 4000, 50, 12
MOST_EFFORT_FOR_GAPS = 200_000
MOST_COST, MOST_NAMED = 7, 5
FEWEST_CELLS_FOR_PAIRS = 20
"""On a smaller board some rare mistake or pair fits almost any output, so only classic ones are tried."""

TEST_BOARD = """[
[1,0,0,0,0,1,1,1,1,0,0,1],
[0,0,0,0,0,1,1,0,1,1,1,1],
[0,0,1,0,0,1,1,0,1,1,1,0],
[0,0,0,0,0,0,0,0,1,1,1,1],
[0,1,1,1,1,0,1,1,1,0,1,0],
[1,0,0,0,0,1,0,0,1,1,1,0],
[1,0,0,0,1,1,1,1,1,0,1,0],
[0,0,0,0,1,0,1,1,1,1,1,1],
[1,0,1,0,0,1,1,0,0,0,1,0]
]"""
"""A board that has every pair of state and count, and tests each edge and corner.

Each known mistake gives a different output on it.
"""

Mutations = tuple[Mutation, ...]


class Diagnosis(NamedTuple):
    mistakes: list[Mistake]
    notes: list[Message]


class Exercise:
    """A start, and how many generations it is run for. On the plane, `rect` is the part that its file shows."""

    def __init__(
        self, start: Board, counts: Counts, rect: Rect, generations: int, more: Iterable[Mutation] = ()
    ) -> None:
        self._start, self._rect, self._generations = start, rect, generations
        self._right = Program(fates_of(counts), "wrap" if start.edges == "wrap" else "dead" if start.size else "plane")
        self._changes = [*changes_to(self._right), *more]
        self._is_too_large = generations > MOST_GENERATIONS or self._effort(self._right) > MOST_EFFORT_A_PROGRAM
        self._cells = start.engine.states_in(View(*(Rect(0, 0, 1, 1) if self._is_too_large else rect)))

    def diagnose(
        self,
        matches: Callable[[Shape, Size | None], bool],
        output: Pixels | None,
        confirms: Callable[[Program], bool] = lambda _: True,
    ) -> Diagnosis:
        """Name the mistakes whose result `matches` accepts.

        `output` is the student's board, if it has the start's size.
        A wrong program that matches is named only if `confirms` accepts it too.
        """
        if self._is_too_large:
            return Diagnosis(
                [], [say("This is too large to try mistakes on. Use a smaller board, or fewer generations.")]
            )
        most_cost = MOST_COST
        if self._cells.size < FEWEST_CELLS_FOR_PAIRS:
            most_cost = CLASSIC if self._right.edge == "dead" else RARE
        found: list[Mutations] = []
        spare, is_complete = MOST_EFFORT_IN_ALL, True
        for cost, candidates in groupby(self._candidates(), _cost):
            for changes in candidates if cost <= min([most_cost, *map(_cost, found)]) else ():
                program = self._with(changes)
                effort = self._effort(program) * (1 if cost <= CLASSIC else RARE_EFFORT)
                if effort > min(spare, MOST_EFFORT_A_PROGRAM):
                    is_complete = False
                    continue
                spare -= effort
                if changes and matches(*self._printed_by(program)):
                    found += [changes] if confirms(program) else []
                elif len(changes) < 2 and output is not None and (rule := self._rule_read_off(program, output)):
                    both = (*changes, rule)
                    found += [both] if _cost(both) <= most_cost and confirms(self._with(both)) else []
        least = min(map(_cost, found), default=0)
        named = {mistake.name: mistake for mistake in (_combined(one) for one in found if _cost(one) == least)}
        notes = []
        if len(named) > 1:
            notes.append(
                say("This start is too simple to tell these mistakes apart. Run your program on the test board.")
            )
        if not named:
            untried = None if is_complete else say("Some were too slow to try.")
            notes.append(in_turn([say("No known mistake gives exactly this output."), untried]))
        return Diagnosis(list(named.values())[:MOST_NAMED], notes)

    def gaps(self) -> list[Message]:
        """Sentences on what this start does not test, so that a right output may still come from a wrong program."""
        if not self._generations or self._is_too_large or self._effort(self._right) > MOST_EFFORT_FOR_GAPS:
            return []
        met, cells = set[tuple[int, int]](), np.pad(self._cells, self._right.margin(self._generations))
        for _ in range(self._generations):
            before, (cells, counts) = cells, self._right.step(cells)
            met |= set(zip(before.ravel().tolist(), counts.ravel().tolist(), strict=True))
        dead, live = ([count for count in range(9) if (state, count) not in met] for state in (0, 1))
        right = self._printed_by(self._right)
        unseen = dict.fromkeys(
            change.mistake.name
            for change in self._changes
            if change.cost == CLASSIC
            and change.part != "fates"
            and (change.mistake != BEYOND or self._generations > 1)  # This mistake shows only after two.
            and self._printed_by(self._with((change,))) == right
        )
        notes = [_never_met(dead, live)] if dead or live else []
        if unseen:
            names = reduce(lambda first, second: say("{first}; {second}", first=first, second=second), unseen)
            notes.append(say("These mistakes would pass too: {mistakes}.", mistakes=names))
        return [in_turn([*notes, say("The test board covers every case.")])] if notes else []

    def _candidates(self) -> list[Mutations]:
        pairs = (pair for pair in combinations(self._changes, 2) if pair[0].part != pair[1].part)
        return sorted([(), *((change,) for change in self._changes), *pairs], key=_cost)

    def _with(self, changes: Mutations) -> Program:
        return self._right._replace(**cast(dict[str, Any], {change.part: change.value for change in changes}))

    def _effort(self, program: Program) -> int:
        width, height = (side + 2 * program.margin(self._generations) for side in self._rect[2:])
        a_cell = 1 if program.order == "copy" else EFFORT_IN_PLACE
        return (EFFORT_A_STEP + width * height * a_cell) * (self._generations + 1)

    def _printed_by(self, program: Program) -> tuple[Shape, Size | None]:
        output, margin = program.run(self._cells, self._generations), program.margin(self._generations)
        if self._start.size:
            output, margin = output[margin : len(output) - margin, margin : output.shape[1] - margin], 0
        corner = np.array(self._rect[1::-1] if program.is_transposed else self._rect[:2]) - margin
        size = (output.shape[1], output.shape[0]) if self._start.size else None
        return frozenset(map(tuple, (cells_of(output) + corner).tolist())), size

    def _rule_read_off(self, program: Program, output: Pixels) -> Mutation | None:
        right = self._right
        is_plain_step = self._generations == 1 and not (program.extra_generations or program.is_transposed)
        if not is_plain_step or program.margin(1) or program.fates != right.fates:
            return None
        seen = program.fates_read_off(self._cells, output) or {}
        used = frozenset(fate for fate in right.fates | seen.keys() if seen.get(fate, 1))
        return wrong_rule(right.fates, used) if used != right.fates else None


def _cost(changes: Mutations) -> int:
    return sum(change.cost for change in changes)


def _never_met(dead: list[int], live: list[int]) -> Message:
    """The counts of neighbours that no dead cell has, and those that no live one has."""
    if not live:
        return say("This start never has a dead cell with {counts} neighbours.", counts=either(dead))
    if not dead:
        return say("This start never has a live cell with {counts} neighbours.", counts=either(live))
    return say(
        "This start never has a dead cell with {dead} neighbours or a live cell with {live} neighbours.",
        dead=either(dead),
        live=either(live),
    )


def _combined(changes: Mutations) -> Mistake:
    names, advice = zip(*((change.mistake.name, change.mistake.advice) for change in changes), strict=True)
    # Translators: The names of two mistakes that one program has.
    name = reduce(lambda first, second: say("{first}, together with {second}", first=first, second=second), names)
    return Mistake(name, in_turn(advice))
