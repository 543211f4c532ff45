"""A rule of any family. Each says how many states it has, and its text is how a file names it."""

from dataclasses import dataclass
from typing import NamedTuple

from lifeboard.errors import PatternError
from lifeboard.life.rules.history import HistoryRule
from lifeboard.life.rules.two_state import TwoStateRule

MAX_STATES = 256


@dataclass(frozen=True, repr=False)
class GenerationsRule:
    """State 1 is alive. A cell that does not survive goes through each higher state, and only then is dead."""

    living: TwoStateRule
    """Decides birth and survival, from the neighbours that are in state 1."""
    states: int

    def __repr__(self) -> str:
        text = str(self.living)
        if text.startswith("MAP"):
            return f"{text}/{self.states}"
        born, survives = text[1:].removesuffix("V").split("/S")
        return f"{survives}/{born}/{self.states}{'V' * text.endswith('V')}"


class StateStyle(NamedTuple):
    """What a rule file says about one state. Either may be empty."""

    name: str
    colour: str
    """As #rrggbb."""


@dataclass(frozen=True, repr=False)
class TableRule:
    """A rule from one of Golly's .rule files."""

    name: str
    states: int
    styles: tuple[StateStyle, ...]
    source: str
    """The file, less the sections that are not used."""
    is_built_in: bool = False

    def __repr__(self) -> str:
        return self.name


Rule = TwoStateRule | GenerationsRule | HistoryRule | TableRule


def successor(old: Rule, chosen: Rule) -> Rule:
    """The rule that a board takes when one is chosen. With no boundary cells to keep, LifeHistory is plain Life."""
    return chosen.living if isinstance(chosen, HistoryRule) and not isinstance(old, HistoryRule) else chosen


def two_state(rule: Rule, feature: str) -> TwoStateRule:
    """The rule, for a feature that knows only live and dead cells and counts of neighbours."""
    if isinstance(rule, TwoStateRule):
        return rule
    raise PatternError(why_not_two_state(rule, feature))


def why_not_two_state(rule: Rule, feature: str) -> str | None:
    if isinstance(rule, TwoStateRule):
        return None
    kind = f"has {rule.states} states" if rule.states > 2 else "is a table"
    return f"{feature} needs a rule like Life's, where a cell is alive or dead. The rule {rule} {kind}."


def table_of(rule: Rule) -> str:
    """What must be stored beside the rule's text, for it to be read back. Most rules need nothing."""
    return rule.source if isinstance(rule, TableRule) and not rule.is_built_in else ""


def has_teams(rule: Rule) -> bool:
    """Whether its two live states are two sides in a game."""
    return isinstance(rule, TableRule) and rule.is_built_in and rule.name == "Immigration"
