"""The @TABLE section of a rule file: transitions, of which the first that matches a block gives its next state.

Each transition is expanded into rows, one for each value of its repeated variables and each of its symmetries. A row
has a set of states for each cell. The tree is then built from the root down, by keeping the set of rows that still
match. Both kinds of set are the bits of an integer.
"""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice, product
from operator import and_

from lifeboard.errors import PatternError, on_line, quoted
from lifeboard.life.rules.lines import Lines, count_of_states, number_below
from lifeboard.life.rules.tree import Offset, Tree, TreeBuilder
from lifeboard.message import listed, say

MAX_TRANSITIONS = 100_000
MAX_COMPILING_EFFORT = 3_000_000
"""A unit of effort takes about a microsecond."""

# The neighbours, in the order in which a transition lists them.
NEIGHBOURS: dict[str, list[Offset]] = {
    "Moore": [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
    "vonNeumann": [(0, -1), (1, 0), (0, 1), (-1, 0)],
    "hexagonal": [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
    "oneDimensional": [(-1, 0), (1, 0)],
}
_SPARE_CELLS = {"oneDimensional": [(0, -1), (0, 1)], "hexagonal": [(1, -1), (-1, 1)]}
"""Cells that make no difference, but are asked so that every tree has five or nine levels."""
_SQUARE_SYMMETRIES = ["none", "permute", "reflect_horizontal", "rotate4", "rotate4reflect"]
SYMMETRIES = {
    "Moore": [*_SQUARE_SYMMETRIES, "rotate8", "rotate8reflect"],
    "vonNeumann": _SQUARE_SYMMETRIES,
    "hexagonal": ["none", "permute", "rotate2", "rotate3", "rotate6", "rotate6reflect"],
    "oneDimensional": ["none", "permute", "reflect"],
}
_DESCRIPTOR = re.compile(r"(n_states|neighborhood|symmetries)\s*:\s*(\S*).*", re.IGNORECASE)
_VARIABLE = re.compile(r"var\s++([^\s={},]++)(.*)", re.IGNORECASE)
_TERM = re.compile(r"\{[^{}]*\}|[^\s,]+")

TransitionRow = tuple[int, ...]
"""The set of states that match, as bits, for the centre and then for each neighbour."""


def table_tree(lines: Lines) -> Tree:
    """As in Golly, the last line of symmetries holds for every transition, even those above it."""
    descriptors = filter(None, (_DESCRIPTOR.fullmatch(line) for _, line in reversed(lines)))
    table = _Table(next((one[2] for one in descriptors if one[1].lower() == "symmetries"), ""))
    for number, line in lines:
        with on_line(number):
            table.take(line)
    table.check_described()
    return table.tree()


class _Table:
    def __init__(self, symmetry: str) -> None:
        self._states, self._neighbourhood, self._symmetry = 0, "", symmetry
        self._variables: dict[str, list[int]] = {}
        self._rows: dict[TransitionRow, int] = {}
        self._effort = 0

    def take(self, line: str) -> None:
        if descriptor := _DESCRIPTOR.fullmatch(line):
            self._describe(descriptor[1].lower(), descriptor[2])
            return
        self.check_described()
        if variable := _VARIABLE.fullmatch(line):
            self._variables[variable[1]] = self._values(f"{{{variable[2].replace('=', ' ')}}}")
        else:
            self._add_transition(self._terms_in(line))

    def check_described(self) -> None:
        if not (self._states and self._neighbourhood and self._symmetry):
            raise PatternError(say("A table must start with n_states, neighborhood and symmetries."))
        if self._symmetry not in (known := SYMMETRIES[self._neighbourhood]):
            raise PatternError(
                say(
                    "The symmetries {text} are not among {choices}.", text=quoted(self._symmetry), choices=listed(known)
                )
            )

    def _describe(self, key: str, value: str) -> None:
        if key == "symmetries":
            return
        if self._rows or self._variables:
            raise PatternError(say("{key} must come before the variables and transitions.", key=key))
        if key == "n_states":
            self._states = count_of_states(value)
        elif value not in NEIGHBOURS:
            raise PatternError(
                say("The neighborhood {text} is not among {choices}.", text=quoted(value), choices=listed(NEIGHBOURS))
            )
        else:
            self._neighbourhood = value

    def _values(self, term: str) -> list[int]:
        if term in self._variables:
            return self._variables[term]
        if term[0] == "{" and term[-1] == "}" and (parts := re.findall(r"[^\s,{}]+", term)):
            self._spend(len(parts) * self._states // 16)
            return list(dict.fromkeys(state for part in parts for state in self._values(part)))
        if not term.isdigit():
            raise PatternError(say("{text} is neither a state nor a variable.", text=quoted(term)))
        return [number_below(term, self._states, "state")]

    def _terms_in(self, line: str) -> list[str]:
        """A transition's entries. As in Golly, any text after the last entry is ignored."""
        needed = len(NEIGHBOURS[self._neighbourhood]) + 2
        digits = re.match("[0-9]{2,}+(?!,)", line) if self._states <= 10 else None
        terms = list(digits[0]) if digits else [term[0] for term in islice(_TERM.finditer(line), needed)]
        if len(terms) < needed:
            raise PatternError(
                say("A transition has {needed} entries, but this has {count}.", needed=needed, count=len(terms))
            )
        output = terms[needed - 1]
        state = None if output in self._variables else re.match("[0-9]+", output)
        return [*terms[: needed - 1], state[0] if state else output]

    def _add_transition(self, terms: list[str]) -> None:
        *inputs, output = terms
        values = {term: self._values(term) for term in terms}
        # A variable that is repeated has one value throughout. Golly varies the first in the alphabet fastest.
        bound = sorted((term for term in values if term in self._variables and terms.count(term) > 1), reverse=True)
        if output not in bound and len(values[output]) > 1:
            raise PatternError(
                say("The result {text} must be one state, or a variable that is used before it.", text=quoted(output))
            )
        sets = {term: sum(1 << state for state in states) for term, states in values.items()}
        for binding in product(*(values[term] for term in bound)):
            chosen = dict(zip(bound, binding, strict=True))
            centre, *around = (1 << chosen[term] if term in chosen else sets[term] for term in inputs)
            for variant in _variants(tuple(around), self._symmetry):
                self._spend(4)
                self._rows.setdefault((centre, *variant), chosen.get(output, values[output][0]))
                if len(self._rows) > MAX_TRANSITIONS:
                    raise PatternError(
                        say(
                            "With its symmetries, the table is past the limit of {most} transitions.",
                            most=MAX_TRANSITIONS,
                        )
                    )

    def tree(self) -> Tree:
        cells, rows, outputs = [(0, 0), *NEIGHBOURS[self._neighbourhood]], list(self._rows), list(self._rows.values())
        anything = (1 << self._states) - 1
        if spare := _SPARE_CELLS.get(self._neighbourhood):
            cells, rows = [*cells, *spare], [(*row, anything, anything) for row in rows]
        # The last rows leave the centre as it is, where no other matches.
        rows += [(1 << state, *[anything] * (len(cells) - 1)) for state in range(self._states)]
        outputs += range(self._states)
        matching = [self._rows_by_state(column) for column in zip(*rows, strict=True)]
        # For each level of the tree, the rows that accept every state in all the cells from that level on.
        sure = [(1 << len(rows)) - 1]
        for by_state in reversed(matching):
            sure.insert(0, reduce(and_, by_state, sure[0]))
        # If the neighbours' order never matters, only one order of each set need be worked out.
        is_unordered = self._symmetry == "permute" and not spare and self._rows
        builder, built = TreeBuilder(cells, self._states), dict[object, int]()

        def node(path: tuple[int, ...], left: int) -> int:
            level, settled = len(path), left & sure[len(path)]
            left &= settled ^ settled - 1  # No row after the first that is sure to match can matter.
            if level == len(cells):
                return outputs[left.bit_length() - 1]
            key = (path[:1], *sorted(path[1:])) if is_unordered else (level, left)
            if key not in built:
                self._spend(4 + self._states * (2 + len(rows) // 2000))
                below: dict[int, int] = {}
                for state, those in enumerate(matching[level]):
                    if (then := left & those) not in below:
                        below[then] = node((*path, state), then)
                built[key] = builder.node(level, [below[left & those] for those in matching[level]])
            return built[key]

        node((), sure[-1])
        return builder.tree()

    def _rows_by_state(self, column: Sequence[int]) -> list[int]:
        """For each state, the rows that match it in this cell."""
        rows_with: dict[int, bytearray] = {}
        for at, states in enumerate(column):
            if states not in rows_with:
                self._spend(self._states * (1 + len(column) // 20_000) // 4 + len(column) // 1000)
                rows_with[states] = bytearray(len(column) // 8 + 1)
            rows_with[states][at >> 3] |= 1 << (at & 7)
        sets = {states: int.from_bytes(bits, "little") for states, bits in rows_with.items()}
        return [sum(rows for states, rows in sets.items() if states >> state & 1) for state in range(self._states)]

    def _spend(self, effort: int) -> None:
        self._effort += effort
        if self._effort > MAX_COMPILING_EFFORT:
            raise PatternError(
                say("The table is past the limit of a few seconds to compile. A @TREE needs no compiling.")
            )


def _variants(around: TransitionRow, symmetry: str) -> Iterator[TransitionRow]:
    if symmetry == "permute":
        yield from _arrangements(around)
        return
    turns = int(symmetry[6]) if symmetry.startswith("rotate") else 1
    mirrored = around[::-1] if symmetry == "reflect" else around[:1] + around[:0:-1]
    for one in (around, mirrored) if "reflect" in symmetry else (around,):
        yield from (one[at:] + one[:at] for at in range(0, len(one), len(one) // turns))


def _arrangements(items: TransitionRow) -> Iterator[TransitionRow]:
    """Each order of the items, once, even if some are equal."""
    if len(set(items)) == 1:
        yield items
        return
    for at in map(items.index, set(items)):
        yield from ((items[at], *rest) for rest in _arrangements(items[:at] + items[at + 1 :]))
