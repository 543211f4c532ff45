"""What became of a drawing, in a child's words."""

from collections import Counter

from lifeboard.library.objects import with_count
from lifeboard.life.analysis.census import UNKNOWN
from lifeboard.life.analysis.endings import Ending
from lifeboard.message import Message, listed, say, say_count

MOST_NAMED = 3
MOST_RECORD_CELLS = 1000


def how_it_ended(cells: int, ending: Ending) -> Message:
    kind = ending.identity.kind if ending.identity else None
    if not ending.generation:
        if kind == "still life":
            return say("Your drawing stays just as it is.")
        if kind == "oscillator":
            return say("Your drawing repeats for ever.")
        return say("Your drawing flies!") if kind == "spaceship" else say("Your drawing has settled already.")
    steps = say_count("{count} step", "{count} steps", ending.generation)
    if kind == "empty":
        # Translators: {steps} is like "12 steps".
        return say_count(
            "Your one cell died out after {steps}.", "Your {count} cells died out after {steps}.", cells, steps=steps
        )
    # Translators: {steps} is like "12 steps".
    return say_count(
        "Your one cell kept changing for {steps}.", "Your {count} cells kept changing for {steps}.", cells, steps=steps
    )


def what_is_left(objects: Counter[str]) -> Message | None:
    named = [(name, count) for name, count in objects.most_common() if name != UNKNOWN][:MOST_NAMED]
    things = [with_count(name, count) for name, count in named]
    if named and (others := objects.total() - sum(count for _, count in named)):
        return say_count(
            "Left behind: {things}, and {count} more.",
            "Left behind: {things}, and {count} more.",
            others,
            things=listed(things),
        )
    return say("Left behind: {things}.", things=listed(things)) if named else None


def against_the_best(generations: int, best: int) -> Message:
    if generations > best:
        return say("A new record for so few cells! It was {best}.", best=best) if best else say("A record to beat!")
    if generations == best:
        return say("That equals your record for so few cells.")
    return say("Your record for so few cells is {best}.", best=best)
