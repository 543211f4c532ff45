"""Counts of generations as people type them: 1000, 1,000,000, 1e6, 10^12 or 2^30."""

import re

from lifeboard.errors import PatternError, quoted
from lifeboard.languages import ENGLISH, Language
from lifeboard.life.limits import MAX_GENERATION, check_generation
from lifeboard.message import say


def parse_generations(text: str, language: Language = ENGLISH) -> int:
    bare = language.with_plain_numbers(text).strip().lower()
    if re.fullmatch(r"[0-9]{1,3}([,_ ][0-9]{3})+", bare):
        bare = re.sub("[,_ ]", "", bare)
    match = re.fullmatch(r"([0-9]+)(?: *(\^|\*\*|e) *([0-9]+))?", bare)
    if not match:
        raise PatternError(say("{text} is not a count of generations. Write it like 1000 or 1e12.", text=quoted(text)))
    if len(bare) > 200 or int(match[3] or 0) > MAX_GENERATION.bit_length():
        check_generation(MAX_GENERATION + 1)
    base, power = int(match[1]), int(match[3] or 1)
    count: int = base * 10**power if match[2] == "e" else base**power
    check_generation(count)
    return count
