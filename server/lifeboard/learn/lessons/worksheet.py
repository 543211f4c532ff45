"""What a lesson's worksheet, or its answer key, shows of each step."""

from itertools import groupby

from lifeboard.errors import PatternError
from lifeboard.learn.lessons.boards import rule_of
from lifeboard.learn.lessons.kinds.base import Printed, Step
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.life.edges import edges_in_words
from lifeboard.life.rules.parsing import PRESETS
from lifeboard.life.rules.two_state import LIFE
from lifeboard.message import Message, Words, from_data, in_turn, say

EDGES = {"dead": say("Beyond its edges, every cell is dead."), "wrap": say("Its edges wrap round.")}


def printed_steps(lesson: Lesson, is_key: bool) -> list[tuple[str, str, Words, Printed]]:
    """Each step's title, text, rule and edges, and the rest. Unless it is the key, they hold no answer."""
    try:
        lesson.check()
    except PatternError as error:
        raise PatternError(in_turn([say("It cannot be printed yet."), error.message])) from None
    steps = zip(lesson.steps, _settings(lesson), strict=True)
    return [(step.title, step.text, setting, step.printed(is_key)) for step, setting in steps]


def _settings(lesson: Lesson) -> list[Words]:
    """One for each step. Steps in a row that share a setting have it only on the first."""
    settings: list[Words] = []
    for setting, steps in groupby(lesson.steps, _setting):
        first, count = len(settings) + 1, len(list(steps))
        if setting and count > 1:
            last = first + count - 1
            settings.append(say("Steps {first} to {last}: {setting}", first=first, last=last, setting=setting))
        else:
            settings.append(setting)
        settings += [""] * (count - 1)
    return settings


def _setting(step: Step) -> Message:
    rule, sentences = rule_of(step), list[Message]()
    if rule != LIFE:
        names = (from_data("rule", name) for name, its in PRESETS.items() if its == str(rule) and rule.states > 2)
        sentences.append(say("The rule is {rule}.", rule=next(names, None) or str(rule)))
    if step.size:
        sentences.append(say("The board is {width} × {height}.", width=str(step.size[0]), height=str(step.size[1])))
        sentences.append(EDGES.get(step.edges) or say("Its edges: {edges}.", edges=edges_in_words(step.edges)))
    return in_turn(sentences)
