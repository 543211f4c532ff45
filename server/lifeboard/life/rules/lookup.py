"""Finding the rule that a text names. A table that the user has supplied comes before a built-in rule of that name."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from lifeboard.life.rules.rule_file import TableRule, name_in, read_rule

FindTable = Callable[[str], str | None]
"""From a rule's name to the text of its file, if there is one."""

BUILT_IN = {path.stem: path for path in sorted(Path(__file__).with_name("built_in").glob("*.rule"))}


def no_tables(_name: str) -> None:
    return None


def first_of(*finders: FindTable) -> FindTable:
    return lambda name: next(filter(None, (find(name) for find in finders)), None)


def find_among(texts: Iterable[str]) -> FindTable:
    by_key = {name_key(name_in(text)): text for text in texts}
    return lambda name: by_key.get(name_key(name))


def name_key(name: str) -> str:
    """Names with the same key are one name: "Langton's Ant" is Langtons-Ant."""
    return re.sub(r"[\s'’_-]", "", name.lower().replace("&", "and"))


def built_in_table(name: str) -> TableRule | None:
    return next((_built_in(own) for own in BUILT_IN if name_key(own) == name_key(name)), None)


def supplied_table(text: str) -> TableRule:
    """The rule in a user's file. If it matches a built-in rule in name and behaviour, the built-in one is returned."""
    rule = read_rule(text)
    if (own := built_in_table(rule.name)) and own.states == rule.states:
        ours, theirs = own.transitions(), rule.transitions()
        if len(ours.cells) == len(theirs.cells) and np.array_equal(ours.outcomes(), theirs.outcomes()):
            return own
    return rule


@cache
def _built_in(name: str) -> TableRule:
    return replace(read_rule(BUILT_IN[name].read_text("utf-8")), is_built_in=True)
