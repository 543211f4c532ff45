"""Golly's .rule files: a name, and then sections that each start with a line such as @TABLE."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from lifeboard.errors import PatternError, on_line, quoted
from lifeboard.life.rules.lines import Lines, count_of_states, is_number, number_below
from lifeboard.life.rules.rule import Rule, RuleParts, StateStyle
from lifeboard.life.rules.table import NEIGHBOURS, table_tree
from lifeboard.life.rules.tree import Tree, TreeBuilder
from lifeboard.message import from_data, in_turn, listed, say, say_count

MAX_TABLE_CHARACTERS = 500_000
"""The limit does not count the sections that are dropped, such as @ICONS."""
MAX_STATE_NAME_CHARACTERS = 40
COME_WITH_GOLLY = "WireWorld", "Langtons-Ant"

NAME = re.compile(r"\s*+@RULE[ \t]++([A-Za-z0-9][\w+.-]{0,99})(?!\S)", re.ASCII)
_SECTION_START = re.compile(r"^(?=[ \t]*+@[A-Z])", re.MULTILINE)
_USED_SECTIONS = {"@RULE", "@TABLE", "@TREE", "@COLORS", "@NAMES"}
_TREE_CELLS = {
    "4": [(0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)],
    "8": [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)],
}
_TREE_KEYS = "num_states", "num_neighbors", "num_nodes"


@dataclass(frozen=True, repr=False)
class TableRule(Rule):
    name: str
    states: int
    source: str
    """The file, without the sections that Lifeboard does not use."""
    is_built_in: bool = False

    def __repr__(self) -> str:
        return self.name

    def transitions(self) -> Tree:
        return _compiled(self.source)

    @property
    def parts(self) -> RuleParts:
        return RuleParts.only(say("A rule from a file"))

    @cached_property
    def styles(self) -> tuple[StateStyle, ...]:
        sections = _sections(self.source)
        names, colours = _names(sections.get("@NAMES", [])), _colours(sections.get("@COLORS", []), self.states)
        worded = {state: from_data("state", name) if self.is_built_in else name for state, name in names.items()}
        return tuple(StateStyle(worded.get(state, ""), colours.get(state, "")) for state in range(self.states))

    @property
    def is_hexagonal(self) -> bool:
        """A table for hexagons asks for their six neighbours first."""
        return list(self.transitions().cells[1:7]) == NEIGHBOURS["hexagonal"]

    @property
    def last_live_state(self) -> int:
        """A file does not say which of its states are alive."""
        return self.states - 1

    @property
    def has_teams(self) -> bool:
        return self.is_built_in and self.name == "Immigration"

    @property
    def file_to_store(self) -> str:
        return "" if self.is_built_in else self.source

    @property
    def file_to_export(self) -> str:
        return "" if self.is_built_in and self.name in COME_WITH_GOLLY else self.source


def name_in(text: str) -> str:
    if not (match := NAME.match(text)):
        raise PatternError(
            say("A rule file starts with @RULE and a name, made of letters, digits, hyphens and underscores.")
        )
    return match[1]


def read_rule(text: str) -> TableRule:
    name = name_in(text)
    try:
        source = _used_part(text)
        return TableRule(name, _compiled(source).states, source)
    except PatternError as error:
        raise PatternError(
            in_turn([say("The rule {rule} cannot be used.", rule=quoted(name)), error.message])
        ) from None


@lru_cache(maxsize=8)
def _compiled(source: str) -> Tree:
    sections = _sections(source)
    if "@TABLE" not in sections and "@TREE" not in sections:
        raise PatternError(say("Its file has no @TABLE or @TREE."))
    tree = table_tree(sections["@TABLE"]) if "@TABLE" in sections else _listed_tree(sections["@TREE"])
    if tree.of_nothing():
        raise PatternError(say("It has B0, birth from nothing, which a table cannot have."))
    return tree


def _used_part(text: str) -> str:
    """The file with its unused sections blanked, which keeps the line numbers.

    Only the first section of each title is used, and only the first of @TABLE and @TREE.
    """
    parts, wanted = [], set(_USED_SECTIONS)
    for section in filter(None, _SECTION_START.split(text.strip(), maxsplit=100)):
        title = section.split(maxsplit=1)[0]
        parts.append(section if title in wanted else "\n" * section.count("\n"))
        wanted -= {"@TABLE", "@TREE"} if title in ("@TABLE", "@TREE") else {title}
    if len(source := "".join(parts).rstrip() + "\n") > MAX_TABLE_CHARACTERS:
        raise PatternError(say("Its file is past the limit of {most} characters.", most=MAX_TABLE_CHARACTERS))
    return source


def _sections(source: str) -> dict[str, Lines]:
    sections: dict[str, Lines] = {}
    lines: Lines = []
    for number, whole in enumerate(source.split("\n"), 1):
        if _SECTION_START.match(whole):
            lines = sections.setdefault(whole.split()[0], [])
        elif line := whole.partition("#")[0].strip():
            lines.append((number, line))
    return sections


def _listed_tree(lines: Lines) -> Tree:
    """A @TREE section has three settings, and then a line for each node: its height, and its branches."""
    settings = dict("".join(line.split()).partition("=")[::2] for _, line in lines[: len(_TREE_KEYS)])
    if set(settings) != set(_TREE_KEYS):
        raise PatternError(say("A tree must start with {keys}.", keys=listed(_TREE_KEYS)))
    states, cells, nodes = (
        count_of_states(settings["num_states"]),
        _TREE_CELLS.get(settings["num_neighbors"]),
        lines[3:],
    )
    if not cells:
        raise PatternError(say("A tree has 4 or 8 neighbours."))
    if settings["num_nodes"] != str(len(nodes)):
        raise PatternError(
            say_count(
                "The tree has {count} node, but num_nodes is {text}.",
                "The tree has {count} nodes, but num_nodes is {text}.",
                len(nodes),
                text=quoted(settings["num_nodes"]),
            )
        )
    builder, starts, heights = TreeBuilder(cells, states), list[int](), list[int]()
    for number, line in nodes:
        with on_line(number):
            first, *words = line.split()
            if len(words) != states:
                raise PatternError(
                    say(
                        "A node has a depth and {states} branches, but this has {count}.",
                        states=states,
                        count=len(words),
                    )
                )
            height = number_below(first, len(cells) + 1, "depth")
            branches = [
                number_below(word, states, "state") if height == 1 else number_below(word, len(starts), "node")
                for word in words
            ]
            if height != 1 and any(heights[node] != height - 1 for node in branches):
                raise PatternError(
                    say(
                        "A node of depth {depth} must lead to nodes of depth {other_depth}.",
                        depth=height,
                        other_depth=height - 1,
                    )
                )
            below = branches if height == 1 else [starts[node] for node in branches]
            starts.append(builder.node(len(cells) - height, below))
            heights.append(height)
    if len(cells) not in heights or heights.index(len(cells)) != len(heights) - 1:
        raise PatternError(say("The last node, and no other, must be the root, of depth {depth}.", depth=len(cells)))
    return builder.tree()


def _names(lines: Lines) -> dict[int, str]:
    pairs = (line.split(maxsplit=1) for _, line in lines)
    return {
        int(state): "".join(filter(str.isprintable, " ".join(name)))[:MAX_STATE_NAME_CHARACTERS]
        for state, *name in pairs
        if is_number(state)
    }


def _colours(lines: Lines, states: int) -> dict[int, str]:
    """A line is a state and its red, green and blue; or two colours, for a gradient over the live states."""
    colours: dict[int, bytes] = {}
    for _, line in lines:
        numbers = re.match(r"(?:[0-9]{1,3}(?![0-9])[\s,]*){4,6}", line)
        values = [min(int(word), 255) for word in re.findall("[0-9]+", numbers[0])] if numbers else []
        if len(values) == 6:
            colours |= enumerate(map(bytes, np.linspace(values[:3], values[3:], states - 1).astype(np.uint8)), 1)
        elif values:
            colours[values[0]] = bytes(values[1:4])
    return {state: f"#{colour.hex()}" for state, colour in colours.items()}
