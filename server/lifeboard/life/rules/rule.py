"""What every rule can say about itself.

Each family of rules is a subclass in a file of its own, and `parsing.FAMILIES` lists those that can be spelt. Code
outside this package uses these members, and never asks which class a rule has.
"""

from abc import ABC, abstractmethod
from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct

from lifeboard.life.edges import Edges
from lifeboard.life.rules.blocks import NEIGHBOURS
from lifeboard.life.rules.tree import Tree
from lifeboard.message import Message, Words, in_turn, say, say_count

MAX_STATES = 256

Turns = tuple[bytes, ...]
"""One table of the 512 blocks that says which cells live, or two that take turns, starting with the first."""
Span = tuple[int, int]
"""The least and the most."""


class Sums(NamedTuple):
    """A wide neighbourhood, with the counts of live cells in it, its middle included, that bring birth and survival."""

    half_widths: tuple[int, ...]
    """How far each row reaches to either side."""
    born: Span
    survives: Span


class Counts(NamedTuple):
    """The counts of live neighbours at which a dead cell is born, and at which a live one survives."""

    born: frozenset[int]
    survives: frozenset[int]

    def __str__(self) -> str:
        born, survives = ("".join(map(str, sorted(counts))) for counts in self)
        return f"B{born}/S{survives}"

    @property
    def mask(self) -> int:
        """The rule as kernels take it: bit n for birth with n neighbours, bit 9 + n for survival."""
        return sum(1 << count for count in self.born) | sum(1 << 9 + count for count in self.survives)


class StateStyle(NamedTuple):
    """A state's name and its colour, as #rrggbb. Where either is empty, one is made up."""

    name: Words = ""
    colour: str = ""


class RuleParts(Struct, frozen=True):
    """A rule as the page shows and edits it."""

    sentence: Words
    notes: tuple[Words, ...]
    born: tuple[str | None, ...]
    """For each count of neighbours: None if it brings no birth, "" if it always does, or letters such as "-a".

    It is empty for a rule that cannot be edited count by count.
    """
    survives: tuple[str | None, ...]
    """The same, for survival."""
    suffix: str
    """What follows "B…/S…" when a rule of this kind is written out."""
    neighbours: int
    """The cells around a cell that count, as a block. `blocks` explains its bits."""
    row_number: int | None = None
    """For one of Wolfram's rules for a row, its number. Bit n is the fate of a cell below three that spell n."""

    @classmethod
    def only(cls, sentence: Message) -> "RuleParts":
        return cls(sentence, (), (), (), "", NEIGHBOURS)


class Rule(ABC):
    """A rule is hashable, and its `repr` is the text by which a file names it."""

    states: int
    """How many states a cell can have, the dead one included."""
    is_two_state: ClassVar[bool] = False
    """Whether it is a table of the 512 blocks, as Life is. Only such a rule can run on the Grid and Plane engines."""

    @abstractmethod
    def transitions(self) -> Tree | Turns | Sums:
        """What the Tiles engine runs. Unless it is a tree, only state 1 is alive, and the states above it fade."""

    @property
    def oddity(self) -> Message:
        """What sets it apart from Life, if it has two states and yet is not `is_two_state`."""
        return say("The rule {rule} is a table.", rule=str(self))

    @property
    def turns(self) -> int:
        """After how many generations it acts in the same way again. A board's true period is a multiple of this."""
        return 1

    def after(self, generations: int) -> "Rule":
        """The rule to give an engine whose cells are this many generations further on."""
        return self

    @property
    def reach(self) -> int:
        """How far away a neighbour can be."""
        return 1

    @property
    def is_hexagonal(self) -> bool:
        """Whether cells are drawn as hexagons, with each row half a cell to the left of the one above."""
        return False

    @property
    def fills_empty_space(self) -> bool:
        """Whether cells can appear on an empty board."""
        return False

    def check_edges(self, edges: Edges) -> None:  # noqa: B027
        """Refuse edges that it cannot run with."""

    @property
    @abstractmethod
    def parts(self) -> RuleParts: ...

    @property
    def counts(self) -> Counts | None:
        """For a B/S rule, in which only the count of all eight neighbours matters."""
        return None

    @property
    def without_marks(self) -> "Rule | None":
        """If the extra states are only trails and marks, as in LifeHistory, the plain rule beneath them."""
        return None

    @property
    def styles(self) -> tuple[StateStyle, ...]:
        """One for each state, from 0 on."""
        return (StateStyle(),) * self.states

    @property
    def last_live_state(self) -> int:
        """States from 1 to this one may be alive, so a random fill chooses among them."""
        return 1

    @property
    def has_teams(self) -> bool:
        """Whether states 1 and 2 are two sides in a game."""
        return False

    @property
    def file_to_store(self) -> str:
        """The rule file that must be stored beside the rule's text for Lifeboard to read it back, if any."""
        return ""

    @property
    def file_to_export(self) -> str:
        """The rule file that Golly would need in order to run the rule, if any."""
        return ""


def successor(old: Rule, chosen: Rule) -> Rule:
    """The rule that a board takes when one is chosen. A board that has no marks to keep takes Life for LifeHistory."""
    return chosen if old.without_marks else chosen.without_marks or chosen


Need = Literal["any", "census", "check", "experiment", "explanation", "goal", "overlay", "prediction"]
"""What needs a rule of two states."""

_NEEDS: dict[Need, Message] = {
    "any": say("This needs a rule like Life's, where a cell is alive or dead."),
    "census": say("A census needs a rule like Life's, where a cell is alive or dead."),
    "check": say("Checking an output needs a rule like Life's, where a cell is alive or dead."),
    "experiment": say("An experiment needs a rule like Life's, where a cell is alive or dead."),
    "explanation": say("Explaining a cell needs a rule like Life's, where a cell is alive or dead."),
    "goal": say("A goal needs a rule like Life's, where a cell is alive or dead."),
    "overlay": say("An overlay of counts or fates needs a rule like Life's, where a cell is alive or dead."),
    "prediction": say("A prediction needs a rule like Life's, where a cell is alive or dead."),
}


def why_not_two_state(rule: Rule, need: Need) -> Message:
    states = say_count(
        "The rule {rule} has {count} state.", "The rule {rule} has {count} states.", rule.states, rule=str(rule)
    )
    return in_turn([_NEEDS[need], states if rule.states > 2 else rule.oddity])
