"""What a lesson's worksheet, or its answer key, shows of each step."""

from itertools import groupby

from lifeboard.errors import PatternError
from lifeboard.learn.lessons.boards import rule_of
from lifeboard.learn.lessons.kinds.base import Printed, Step
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.life.edges import edges_in_words
from lifeboard.life.rules.parsing import PRESETS
from lifeboard.life.rules.two_state import LIFE

EDGES = {"dead": "Beyond its edges, every cell is dead.", "wrap": "Its edges wrap round."}


def printed_steps(lesson: Lesson, is_key: bool) -> list[tuple[str, str, str, Printed]]:
    """Each step's title, text, rule and edges, and the rest. Unless it is the key, they hold no answer."""
    try:
        lesson.check()
    except PatternError as error:
        raise PatternError(f"It cannot be printed yet. {error}") from None
    steps = zip(lesson.steps, _settings(lesson), strict=True)
    return [(step.title, step.text, setting, step.printed(is_key)) for step, setting in steps]


def _settings(lesson: Lesson) -> list[str]:
    """One for each step. Steps in a row that share a setting have it only on the first."""
    settings: list[str] = []
    for setting, steps in groupby(lesson.steps, _setting):
        first, count = len(settings) + 1, len(list(steps))
        span = f"Steps {first} to {first + count - 1}: " if setting and count > 1 else ""
        settings += [span + setting] + [""] * (count - 1)
    return settings


def _setting(step: Step) -> str:
    spelling = str(rule_of(step))
    name = next((name for name, its in PRESETS.items() if its == spelling and rule_of(step).states > 2), spelling)
    rule = f"The rule is {name}. " if rule_of(step) != LIFE else ""
    edges = EDGES.get(step.edges, f"It has the {edges_in_words(step.edges)}.")
    return rule + (f"The board is {step.size[0]} × {step.size[1]}. {edges}" if step.size else "")
