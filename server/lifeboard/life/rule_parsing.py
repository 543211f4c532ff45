"""The many ways in which people write a rule, or name it."""

import base64
import re
from functools import lru_cache

import numpy as np

from lifeboard.errors import PatternError, quoted
from lifeboard.life.blocks import BIT_AT, BLOCKS, SHAPES_OF_COUNT, shape_of
from lifeboard.life.rule import Rule, count_at_sides, rule_by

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
    "Just Friends": "B2-a/S12",
    "tlife": "B3/S2-i34q",
}


def _name_key(name: str) -> str:
    return re.sub(r"[\s'’_-]", "", name.lower().replace("&", "and"))


_NAMES = {_name_key(name): text for name, text in PRESETS.items()} | dict.fromkeys(
    ("lifehistory", "conway", "conwayslife"), PRESETS["Life"]
)

_COUNT = r"([0-9])(-?)([aceijknqrtwyz]*+)"
_BORN, _SURVIVES = (rf"(?P<{name}>(?:{_COUNT})*+)" for name in ("born", "survives"))
_SPELLINGS = (
    rf"b{_BORN}[/_]?s{_SURVIVES}",
    rf"b(?=[0-9]){_BORN}/?(?P<survives>)",
    rf"s{_SURVIVES}[/_]?b{_BORN}",
    rf"{_SURVIVES}/{_BORN}",
)
# Without slashes, a capital C starts a count of states. A small one is a shape, as in b2s3c4.
_GENERATIONS_WITHOUT_SLASHES = r"[bB]\d*[sS]\d*C\d+"

_OTHER_FAMILIES = {
    r"r\d+,.*|\d+(,\d+){4}": "a Larger than Life rule",
    r"[bs]?\d[^/]*/[^/]*/[cg]?\d+[hv]?|[bs]?/[^/]*/[cg]?\d+|g\d+/?b.*|b\d*s\d*[cg]\d+": "a Generations rule",
    r"[bs\d/][bs\d/omp-]*h": "a hexagonal rule",
}

_MAP_CELLS = {86: list(BIT_AT), 6: [(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)]}
"""The cells that index a MAP rule's bits, by its count of characters."""
_HEXAGONAL_MAP_CHARACTERS = 22


@lru_cache(maxsize=64)
def parse_rule(text: str) -> Rule:
    """The rule that `text` spells or names. One that would run wrongly is refused, by its family's name."""
    spelling = _NAMES.get(_name_key(text), "".join(text.split()))
    is_map = spelling[:3].upper() == "MAP"
    if not (rule := _map_rule(spelling[3:], text) if is_map else _spelt_rule(spelling, text)):
        raise _refusal(spelling.lower(), text)
    if rule.table[0]:
        raise PatternError(f"The rule {quoted(text)} has B0, birth from nothing, which is not supported.")
    return rule


def _spelt_rule(spelling: str, text: str) -> Rule | None:
    matches = (re.fullmatch(f"{pattern}(?P<sides>v?)", spelling.lower()) for pattern in _SPELLINGS)
    if not (match := next(filter(None, matches), None)) or re.fullmatch(_GENERATIONS_WITHOUT_SLASHES, spelling):
        return None
    born, survives = match["born"], match["survives"]
    if not match["sides"]:
        return rule_by(shape_of, _shapes_in(born, text), _shapes_in(survives, text))
    if not re.fullmatch("[0-4]*", born + survives):
        raise PatternError(f"The rule {quoted(text)} ends in V, for four neighbours, so it takes only 0 to 4.")
    return rule_by(count_at_sides, {*map(int, born)}, {*map(int, survives)})


def _shapes_in(part: str, text: str) -> set[str]:
    shapes: set[str] = set()
    for count, minus, letters in re.findall(_COUNT, part):
        if count == "9":
            raise PatternError(f"The rule {quoted(text)} counts to 9, but a cell has 8 neighbours.")
        every, named = set(SHAPES_OF_COUNT[int(count)]), {count + letter for letter in letters}
        if named - every:
            raise PatternError(f"The rule {quoted(text)} has {min(named - every)}, which is no shape of neighbours.")
        shapes |= named if named and not minus else every - named
    return shapes


def _map_rule(code: str, text: str) -> Rule:
    code = code.removesuffix("==")
    if len(code) == _HEXAGONAL_MAP_CHARACTERS:
        raise _unsupported(text, "a hexagonal rule")
    if len(code) not in _MAP_CELLS or not re.fullmatch("[A-Za-z0-9+/]+", code):
        raise PatternError(f"The rule {quoted(text)} needs 86 characters of base 64 after MAP, or 6.")
    bits = np.unpackbits(np.frombuffer(base64.b64decode(f"{code}=="), np.uint8))
    cells = _MAP_CELLS[len(code)][::-1]
    places = [sum(bool(block & BIT_AT[cell]) << at for at, cell in enumerate(cells)) for block in BLOCKS]
    return Rule(bits[places].tobytes())


def _refusal(spelling: str, text: str) -> PatternError:
    if re.fullmatch(r"[bs]?\d*/?", spelling):
        return PatternError(f"The rule {quoted(text)} needs both birth and survival, as in B3/S23.")
    for pattern, family in _OTHER_FAMILIES.items():
        if re.fullmatch(pattern, spelling[:200]):
            return _unsupported(text, family)
    return PatternError(f"Unknown rule {quoted(text)}. Write it as birth and survival, such as B3/S23.")


def _unsupported(text: str, family: str) -> PatternError:
    return PatternError(
        f"{quoted(text)} is {family}. Lifeboard runs rules of two states on 3 × 3 cells, such as B3/S23."
    )
