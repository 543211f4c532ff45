"""Birth and survival rules, and the many ways people write them."""

import re
from dataclasses import dataclass

from lifeboard.errors import PatternError, quoted


@dataclass(frozen=True)
class Rule:
    """The neighbour counts at which a dead cell is born, and at which a live one survives."""

    born: frozenset[int]
    survives: frozenset[int]

    def __str__(self) -> str:
        born, survives = ("".join(map(str, sorted(counts))) for counts in (self.born, self.survives))
        return f"B{born}/S{survives}"

    @property
    def mask(self) -> int:
        """The rule as kernels take it: bit n for birth with n neighbours, bit 9 + n for survival."""
        return sum(1 << count for count in self.born) | sum(1 << 9 + count for count in self.survives)


LIFE = Rule(frozenset({3}), frozenset({2, 3}))

PRESETS = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "Seeds": "B2/S",
    "Day & Night": "B3678/S34678",
    "Life without Death": "B3/S012345678",
    "Maze": "B3/S12345",
    "Coral": "B3/S45678",
    "Diamoeba": "B35678/S5678",
    "Replicator": "B1357/S1357",
    "2x2": "B36/S125",
    "Morley": "B368/S245",
}


def _name_key(name: str) -> str:
    return re.sub(r"[\s'’_-]", "", name.lower().replace("&", "and"))


_NAMES = {_name_key(name): text for name, text in PRESETS.items()} | dict.fromkeys(
    ("lifehistory", "conway", "conwayslife"), PRESETS["Life"]
)

_SPELLINGS = (
    r"b(?P<born>[0-9]*)[/_]?s(?P<survives>[0-9]*)",
    r"b(?P<born>[0-9]+)/?(?P<survives>)",
    r"s(?P<survives>[0-9]*)[/_]?b(?P<born>[0-9]*)",
    r"(?P<survives>[0-9]*)/(?P<born>[0-9]*)",
)

_OTHER_FAMILIES = {
    r"map.+": "a MAP rule",
    r"r\d+,.*|\d+(,\d+){4}": "a Larger than Life rule",
    r"[bs]?\d[^/]*/[^/]*/[cg]?\d+[hv]?|[bs]?/[^/]*/[cg]?\d+|g\d+/?b.*|b\d*s\d*[cg]\d+": "a Generations rule",
    r"[bs\d/]+v": "a von Neumann rule",
    r"[bs\d/][bs\d/omp-]*h": "a hexagonal rule",
    r"[bs]?/?[bs]?\d[bs\d/aceijknqrtwyz-]*": "an isotropic non-totalistic rule",
}


def parse_rule(text: str) -> Rule:
    """The rule that `text` spells or names. One that would run wrongly is refused, by its family's name."""
    spelling = _NAMES.get(_name_key(text), "".join(text.split())).lower()
    for pattern in _SPELLINGS:
        if match := re.fullmatch(pattern, spelling):
            rule = Rule(frozenset(map(int, match["born"])), frozenset(map(int, match["survives"])))
            if 9 in rule.born | rule.survives:
                raise PatternError(f"The rule {quoted(text)} counts to 9, but a cell has 8 neighbours.")
            if 0 in rule.born:
                raise PatternError(f"The rule {quoted(text)} has B0, birth from nothing, which is not supported.")
            return rule
    if re.fullmatch(r"[bs]?\d*/?", spelling):
        raise PatternError(f"The rule {quoted(text)} needs both birth and survival, as in B3/S23.")
    for pattern, family in _OTHER_FAMILIES.items():
        if re.fullmatch(pattern, spelling[:200]):
            raise PatternError(f"{quoted(text)} is {family}. Lifeboard runs B/S rules, such as B3/S23.")
    raise PatternError(f"Unknown rule {quoted(text)}. Write it as birth and survival, such as B3/S23.")
