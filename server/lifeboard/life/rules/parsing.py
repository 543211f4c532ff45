"""The many ways in which people write a rule, or name it."""

import base64
import re
from functools import lru_cache

import numpy as np

from lifeboard.errors import PatternError, quoted
from lifeboard.life.rules import generations, history, larger_than_life
from lifeboard.life.rules.birth_from_nothing import BirthFromNothingRule
from lifeboard.life.rules.blocks import BLOCKS, CENTRE, SHAPES_OF_COUNT, SIDES, shape_of
from lifeboard.life.rules.hexagonal import HexagonalRule
from lifeboard.life.rules.lookup import FindTable, built_in_table, name_key, no_tables, supplied_table
from lifeboard.life.rules.rule import Rule
from lifeboard.life.rules.two_state import TwoStateRule, row_rule, rule_by
from lifeboard.message import say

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
    "Brian's Brain": "/2/3",
    "Star Wars": "345/2/4",
    "Wireworld": "WireWorld",
    "Langton's Ant": "Langtons-Ant",
    "Immigration": "Immigration",
    "Snowflake": "B1/S0123456H",
    "Bosco's Rule": "R5,C0,M1,S34..58,B34..45,NM",
    "Majority": "R4,C0,M1,S41..81,B41..81,NM",
    "Tiny Ships": "B013568/S01",
    "Rule 30": "W30",
    "Rule 90": "W90",
    "Rule 110": "W110",
}


_NAMES = {name_key(name): text for name, text in PRESETS.items()}
_FIXED_NAMES = {"life": "B3/S23", "conway": "B3/S23", "conwayslife": "B3/S23", "lifehistory": "B3/S23History"}
"""A rule file that has one of these names does not replace the rule."""

FAMILIES = larger_than_life.parse, history.parse, generations.parse
"""Each is given a spelling, and a parser for the rule of two states inside it. It returns None for another family's."""

_COUNT = r"([0-9])(-?)([aceijknqrtwyz]*+)"
_BORN, _SURVIVES = (rf"(?P<{name}>(?:{_COUNT})*+)" for name in ("born", "survives"))
_SPELLINGS = (
    rf"b{_BORN}[/_]?s{_SURVIVES}",
    rf"b(?=[0-9]){_BORN}(?P<survives>)",
    rf"s{_SURVIVES}[/_]?b{_BORN}",
    # If only one half has its B or S, the other half is the other. With neither letter, survival comes first.
    rf"b(?=/?[0-9]){_BORN}/{_SURVIVES}",
    rf"{_BORN}/s{_SURVIVES}",
    rf"s?{_SURVIVES}/b?{_BORN}",
)

_MAPS = {86: (TwoStateRule, 511), 22: (HexagonalRule, HexagonalRule.mapped), 6: (TwoStateRule, SIDES | CENTRE)}
"""By its count of characters: a MAP's kind of rule, and the cells that index its bits."""
_SIDED = {"v": TwoStateRule, "h": HexagonalRule}
"""By its last letter, the kind of a rule that counts only the neighbours at a cell's sides."""


def parse_rule(text: str, find_table: FindTable = no_tables) -> Rule:
    """The rule that `text` spells or names.

    A rule of a family that Lifeboard cannot run is refused, naming the family.
    """
    if name_key(text) in _FIXED_NAMES:
        return _parsed(_FIXED_NAMES[name_key(text)])
    if source := find_table(text):
        return supplied_table(source)
    return _parsed(text)


def stored_rule(text: str, table: str) -> Rule:
    """The rule whose text and `file_to_store` were stored."""
    return parse_rule(text, lambda _: table)


@lru_cache(maxsize=64)
def _parsed(text: str) -> Rule:
    spelling = _NAMES.get(name_key(text), "".join(text.split()))
    if table := built_in_table(spelling):
        return table
    if "|" in spelling:
        raise PatternError(
            say("{text} is a pair of alternating rules, which Lifeboard does not run.", text=quoted(text))
        )

    def parse_living(part: str) -> TwoStateRule:
        if (rule := _two_state_rule(_NAMES.get(name_key(part), part), text)).table[0]:
            raise PatternError(
                say("The rule {rule} has B0, birth from nothing, so it can have only two states.", rule=quoted(text))
            )
        return rule

    rules = (family(spelling, parse_living) for family in FAMILIES)
    if rule := next(filter(None, rules), None):
        return rule
    written = _two_state_rule(spelling, text)
    return BirthFromNothingRule(written) if written.table[0] else written


def _two_state_rule(spelling: str, text: str) -> TwoStateRule:
    is_map = spelling[:3].upper() == "MAP"
    if not (rule := _map_rule(spelling[3:], text) if is_map else _spelt_rule(spelling, text) or _row_rule(spelling)):
        raise _refusal(spelling.lower(), text)
    return rule


def _row_rule(spelling: str) -> TwoStateRule | None:
    """Wolfram's rules for one row, as Golly runs them: live cells stay, and each row decides the one below it."""
    if not (match := re.fullmatch("(?:w|rule)([0-9]{1,3})", spelling.lower())):
        return None
    if (number := int(match[1])) > 255:
        raise PatternError(say("There is no rule {rule}. Wolfram's rules go up to 255.", rule=str(number)))
    if number % 2:
        raise PatternError(say("Rule {rule} fills empty rows. Only the even numbers can be run.", rule=str(number)))
    return row_rule(number)


def _spelt_rule(spelling: str, text: str) -> TwoStateRule | None:
    matches = (re.fullmatch(f"{pattern}(?P<sides>[vh]?)", spelling.lower()) for pattern in _SPELLINGS)
    if not (match := next(filter(None, matches), None)):
        return None
    born, survives = match["born"], match["survives"]
    if not match["sides"]:
        return rule_by(shape_of, _shapes_in(born, text), _shapes_in(survives, text))
    kind = _SIDED[match["sides"]]
    if not re.fullmatch(f"[0-{(most := kind.sides.bit_count())}]*", born + survives):
        raise PatternError(
            say(
                "The rule {rule} ends in {letter}, for {most} neighbours, so it takes only 0 to {most}.",
                rule=quoted(text),
                letter=match["sides"].upper(),
                most=most,
            )
        )
    return kind(rule_by(kind.count_at_sides, {*map(int, born)}, {*map(int, survives)}).table)


def _shapes_in(part: str, text: str) -> set[str]:
    """As in Golly, a count that comes again adds its letters, or after a minus takes them away."""
    shapes, met = set[str](), set[str]()
    for count, minus, letters in re.findall(_COUNT, part):
        if count == "9":
            raise PatternError(say("The rule {rule} counts to 9, but a cell has 8 neighbours.", rule=quoted(text)))
        every, named = set(SHAPES_OF_COUNT[int(count)]), {count + letter for letter in letters}
        if named - every:
            raise PatternError(
                say(
                    "The rule {rule} has {shape}, which is not a shape of neighbours.",
                    rule=quoted(text),
                    shape=min(named - every),
                )
            )
        if count not in met and (minus or not named):
            shapes |= every
        shapes = shapes - named if minus else shapes | named
        met.add(count)
    return shapes


def _map_rule(code: str, text: str) -> TwoStateRule:
    code = code.removesuffix("==")
    if len(code) not in _MAPS or not re.fullmatch("[A-Za-z0-9+/]+", code):
        raise PatternError(
            say("The rule {rule} needs 86 characters of base 64 after MAP, or 22, or 6.", rule=quoted(text))
        )
    bits = np.unpackbits(np.frombuffer(base64.b64decode(f"{code}=="), np.uint8))
    kind, cells = _MAPS[len(code)]
    places = np.unique(np.array(BLOCKS) & cells, return_inverse=True)[1]
    return kind(bits[places].tobytes())


def _refusal(spelling: str, text: str) -> PatternError:
    if ":" in spelling:
        return PatternError(
            say(
                "The rule {rule} has edges after a colon. Leave them off, and choose the edges separately.",
                rule=quoted(text),
            )
        )
    if re.fullmatch(r"[bs]?\d*/?", spelling):
        return PatternError(say("The rule {rule} needs both birth and survival, as in B3/S23.", rule=quoted(text)))
    if re.fullmatch(r"[bs\d/][bs\d/omp-]*h", spelling[:200]):
        return PatternError(
            say(
                "{text} is a hexagonal rule in which the neighbours' places matter, which Lifeboard does not run.",
                text=quoted(text),
            )
        )
    if spelling in ("jvn29", "nobili32", "hutton32"):
        return PatternError(
            say(
                "{text} is one of the von Neumann machines that Golly has built in, which Lifeboard does not run.",
                text=quoted(text),
            )
        )
    if re.fullmatch(r"(?![bs]\d)[a-z][a-z0-9_+-]{1,99}", spelling):
        return PatternError(
            say(
                "Unknown rule {rule}. It needs the file {text}.rule, which may be in Golly's Rules folder. "
                "Drop that on the page, or start Lifeboard with --rules and the folder.",
                rule=quoted(text),
                text="".join(text.split()),
            )
        )
    return PatternError(say("Unknown rule {rule}. Write it as birth and survival, such as B3/S23.", rule=quoted(text)))
