"""What became of a drawing, in a child's words."""

from collections import Counter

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
    drawing = say_count("Your one cell", "Your {count} cells", cells)
    steps = say_count("{count} step", "{count} steps", ending.generation)
    if kind == "empty":
        return say("{drawing} died out after {steps}.", drawing=drawing, steps=steps)
    return say("{drawing} kept changing for {steps}.", drawing=drawing, steps=steps)


def what_is_left(objects: Counter[str]) -> Message | None:
    named = [(name, count) for name, count in objects.most_common() if name != UNKNOWN][:MOST_NAMED]
    things = [say("{name} × {count}", name=name, count=count) for name, count in named]
    if named and (others := objects.total() - sum(count for _, count in named)):
        things.append(say("and {count} more", count=others))
    return say("Left behind: {things}.", things=listed(things)) if named else None


def against_the_best(generations: int, best: int) -> Message:
    if generations > best:
        return say("A new record for so few cells! It was {best}.", best=best) if best else say("A record to beat!")
    if generations == best:
        return say("That equals your record for so few cells.")
    return say("Your record for so few cells is {best}.", best=best)
