"""Golly's History and Super forms of a rule of two states, such as LifeHistory.

Odd states are alive and even states are dead, and they live and die as under the plain rule. The extra states are
trails, marks and labels. The one that changes who lives is the boundary, which kills the live cells beside it.
History has the first 7 of Super's 26 states.

A cell's next state depends on the plain rule's verdict, and on which states are among its neighbours. So the decision
tree asks for the centre first, and then carries just those two things down through the neighbours.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from lifeboard.life.rules.blocks import BIT_AT, BLOCKS, CENTRE, SIDES
from lifeboard.life.rules.rule import Rule, RuleParts, StateStyle
from lifeboard.life.rules.tree import Tree, TreeBuilder
from lifeboard.life.rules.two_state import LIFE, TwoStateRule
from lifeboard.message import say, say_in

FORMS = {7: "History", 26: "Super"}
"""The name of each form, by its count of states."""
BOUNDARY = 6
STATE_NAMES = (
    say_in("state", "dead"),
    say_in("state", "alive"),
    say_in("state", "trail"),
    say_in("state", "marked, alive"),
    say_in("state", "marked, dead"),
    say_in("state", "alive from the start"),
    say_in("state", "boundary"),
    say_in("state", "trail stop, alive"),
    say_in("state", "trail stop, dead"),
    say_in("state", "alive, with trail {number}", number=2),
    say_in("state", "trail {number}", number=2),
    say_in("state", "alive, with trail {number}", number=3),
    say_in("state", "trail {number}", number=3),
    *(
        say_in("state", "label {number}", number=at // 2 + 1)
        if at % 2
        else say_in("state", "alive, with no trail {number}", number=at // 2 + 1)
        for at in range(13)
    ),
)
STATE_COLOURS = {1: "#00a844", 2: "#8fa8ff", 3: "#d060d0", 4: "#e03030", 5: "#d8a800", BOUNDARY: "#707070"}

_ALIVE = frozenset(range(1, 26, 2))
_WITHOUT_TRAIL = frozenset({7, *range(13, 26, 2)})
_BORN_ON = {4: 3, 8: 7}
_LEFT_AT_DEATH = {1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}
_LABEL_CHANGES = {16: (14, _ALIVE | {14}), 18: (22, {22}), 20: (18, {18}), 22: (20, {20}), 24: (18, _ALIVE | {14, 18})}
"""For each label state, if no cell is born there: the state that it changes to, and the neighbours that cause that."""

Neighbours = frozenset[int]
"""The states that are found around a cell."""


@dataclass(frozen=True, repr=False)
class HistoryRule(Rule):
    living: TwoStateRule
    states: int
    """A key of FORMS."""

    def __repr__(self) -> str:
        return f"{'Life' if self.living == LIFE else self.living.inner_text}{FORMS[self.states]}"

    def transitions(self) -> Tree:
        return _tree_of(self)

    @property
    def parts(self) -> RuleParts:
        return RuleParts.only(say("Cells leave trails, and boundary cells kill their neighbours"))

    @property
    def is_hexagonal(self) -> bool:
        return self.living.is_hexagonal

    @property
    def without_marks(self) -> TwoStateRule:
        return self.living

    @property
    def styles(self) -> tuple[StateStyle, ...]:
        return tuple(StateStyle(STATE_NAMES[state], STATE_COLOURS.get(state, "")) for state in range(self.states))


def parse(spelling: str, parse_living: Callable[[str], TwoStateRule]) -> Rule | None:
    for states, form in FORMS.items():
        if match := re.fullmatch(rf"(?i)(.+?)[_-]?{form}", spelling):
            return HistoryRule(parse_living(match[1]), states)
    return None


@lru_cache(maxsize=8)
def _tree_of(rule: HistoryRule) -> Tree:
    table = rule.living.table
    ignores_corners = not (rule.living.counts or rule.is_hexagonal) and all(
        table[one] == table[one & (SIDES | CENTRE)] for one in BLOCKS
    )
    cells = [(0, 0), *(cell for cell, bit in BIT_AT.items() if bit != CENTRE and (bit & SIDES or not ignores_corners))]
    unseen = {level for level, cell in enumerate(cells) if not BIT_AT[cell] & rule.living.mapped}
    blocks = np.array([0])
    for cell in cells:
        blocks = np.add.outer(blocks, (0, BIT_AT[cell])).ravel()
    builder, states = TreeBuilder(cells, rule.states), range(rule.states)

    def half(verdicts: bytes, state: int) -> bytes:
        return verdicts[len(verdicts) // 2 :] if state % 2 else verdicts[: len(verdicts) // 2]

    @cache
    def widened(centre: int, around: Neighbours) -> list[Neighbours]:
        return [_simplified(centre, around | {state}) for state in states]

    @cache
    def node(level: int, centre: int, around: Neighbours, verdicts: bytes) -> int:
        """`verdicts` has the plain rule's result for each way of filling the cells that are still to be asked."""
        if level == len(cells):
            return _next_state(centre, around, bool(verdicts[0]))
        halves = half(verdicts, 0), half(verdicts, 1)
        arounds = [around] * rule.states if level in unseen else widened(centre, around)
        below = [node(level + 1, centre, more, halves[state % 2]) for state, more in enumerate(arounds)]
        return builder.node(level, below)

    everything = bytes(table[block] for block in blocks)
    builder.node(0, [node(1, state, frozenset(), half(everything, state)) for state in states])
    return builder.tree()


def _next_state(state: int, around: Neighbours, lives: bool) -> int:
    if state == BOUNDARY:
        return state
    if BOUNDARY in around and (state in (7, 8) or state > 12):
        return 0
    if state in _ALIVE:
        return state if lives and BOUNDARY not in around else _LEFT_AT_DEATH.get(state, 0)
    if lives:
        return _BORN_ON.get(state) or _child_of(around & _ALIVE)
    changed, causes = _LABEL_CHANGES.get(state, (state, set()))
    return 0 if state == 14 else changed if around & causes else state


def _child_of(parents: Neighbours) -> int:
    """The state of a newborn cell.

    It inherits a state above 8 if its parents agree on it. Some marked parents are ignored.
    """
    colour = max(parents, default=1)
    if colour > 8 and parents <= {colour, 3 if colour > 12 else 7}:
        return colour
    return 13 if parents <= _WITHOUT_TRAIL else 1


def _simplified(state: int, around: Neighbours) -> Neighbours:
    """A smaller set of neighbours with the same effect on this state, whatever is added later.

    It keeps the tree small.
    """
    kept = around & {BOUNDARY} if state % 2 or state == 8 or state > 12 else frozenset()
    if kept or state in (*_ALIVE, *_BORN_ON, BOUNDARY):
        return kept
    parents = around & _ALIVE
    if len(parents) > 1 and parents <= _WITHOUT_TRAIL:
        parents = frozenset({7, 13})
    elif parents != {3} and _child_of(parents) == 1:
        parents = frozenset({1})
    return parents | (around - _ALIVE) & _LABEL_CHANGES.get(state, (state, set()))[1]
