"""What a lesson's worksheet, or its answer key, shows of each step."""

from itertools import groupby
from typing import NamedTuple

from lifeboard.errors import PatternError
from lifeboard.learn.lessons.boards import rule_of
from lifeboard.learn.lessons.figures import figures_of
from lifeboard.learn.lessons.goals import limits_in_words, listed
from lifeboard.learn.lessons.model import Goal, Lesson, Step
from lifeboard.learn.lessons.lesson import check_lesson
from lifeboard.life.edges import edges_in_words
from lifeboard.life.rules.parsing import PRESETS
from lifeboard.life.rules.two_state import LIFE

KINDS = {"still life": "a still life", "oscillator": "an oscillator", "spaceship": "a spaceship"}
ENDINGS = {kind: f"It ends as {words}." for kind, words in KINDS.items()} | {"empty": "It dies out."}
EDGES = {"dead": "Beyond its edges, every cell is dead.", "wrap": "Its edges wrap round."}


class PrintedStep(NamedTuple):
    kind: str
    title: str
    text: str
    limits: str
    setting: str
    """The rule and the edges, unless they are Life's and the plane's, or the same as the step before."""
    figures: list[tuple[str, str]]
    choices: tuple[str, ...]
    answers: tuple[str, ...]
    goal: str
    starter: str


def printed_steps(lesson: Lesson, is_key: bool) -> list[PrintedStep]:
    """Unless it is the key, the result holds no answer or solution, and of a goal only its limits."""
    try:
        check_lesson(lesson)
    except PatternError as error:
        raise PatternError(f"It cannot be printed yet. {error}") from None
    return [
        PrintedStep(
            step.kind,
            step.title,
            step.text,
            limits_in_words(step.goal) if step.goal else "",
            setting,
            figures_of(step, is_key),
            step.choices,
            step.right_answers if is_key else (),
            _in_words(step.goal) if is_key and step.goal else "",
            step.starter,
        )
        for step, setting in zip(lesson.steps, _settings(lesson), strict=True)
    ]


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


def _in_words(goal: Goal) -> str:
    sentences = [
        goal.is_ and f"It is {KINDS[goal.is_]} as drawn.",
        goal.becomes and ENDINGS[goal.becomes],
        goal.period and f"Its period is {goal.period}.",
        goal.leaves and f"It leaves {listed(goal.leaves)}.",
        goal.lasts_at_least and f"It neither dies out nor repeats before generation {goal.lasts_at_least:,}.",
        goal.nothing_flies_off and "Nothing flies off.",
    ]
    return " ".join(sentence for sentence in sentences if isinstance(sentence, str))
