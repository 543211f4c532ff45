"""The known ways to get Life wrong. Each is a change to one part of the right program."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from msgspec import Struct

from lifeboard.learn.programs import EIGHT_NEIGHBOURS, Edge, Fates, Program
from lifeboard.life.rules.rule import Counts
from lifeboard.message import Message, Words, either, in_turn, listed, say, say_in

CLASSIC, RARE, RAREST = 2, 3, 5
"""The cost of a mistake, by how rare it is. Of the explanations that fit an output, the cheapest are named."""
NUMBERS = (
    say_in("count of neighbours", "zero"),
    say_in("count of neighbours", "one"),
    say_in("count of neighbours", "two"),
    say_in("count of neighbours", "three"),
    say_in("count of neighbours", "four"),
    say_in("count of neighbours", "five"),
    say_in("count of neighbours", "six"),
    say_in("count of neighbours", "seven"),
    say_in("count of neighbours", "eight"),
    say_in("count of neighbours", "nine"),
)
PLACES = (
    say_in("which neighbour is miscounted", "top left"),
    say_in("which neighbour is miscounted", "top"),
    say_in("which neighbour is miscounted", "top right"),
    say_in("which neighbour is miscounted", "left"),
    None,
    say_in("which neighbour is miscounted", "right"),
    say_in("which neighbour is miscounted", "bottom left"),
    say_in("which neighbour is miscounted", "bottom"),
    say_in("which neighbour is miscounted", "bottom right"),
)


class Mistake(Struct, frozen=True):
    name: Words
    advice: Words


class Mutation(NamedTuple):
    mistake: Mistake
    part: str
    """The field of `Program` that it sets."""
    value: object
    cost: int = CLASSIC


IN_PLACE = Mistake(
    say_in("mistake", "updating in place without keeping the old state"),
    say("Later cells are judged by neighbours that have already changed. Keep old states, as marks or in a copy."),
)
BY_COLUMNS = Mistake(say_in("mistake", "updating in place, column by column"), IN_PLACE.advice)
DYING_AS_DEAD = Mistake(
    say_in("mistake", "not counting a neighbour that is marked to die"),
    say("It is still alive in this generation. Count its mark too."),
)
BORN_AS_ALIVE = Mistake(
    say_in("mistake", "counting a neighbour that is marked to be born"),
    say("It is still dead in this generation. Do not count its mark."),
)
MARKS_LEFT = Mistake(
    say_in("mistake", "no second pass"),
    say("After marking every cell, go over the board again and turn marks into 0 and 1."),
)
WRAPPING = Mistake(
    say_in("mistake", "wrapping the edges"),
    say("Beyond the edge there are no neighbours. Do not take indices modulo the size."),
)
NOT_WRAPPING = Mistake(
    say_in("mistake", "not wrapping the edges"), say("On this board, cells on opposite edges are neighbours.")
)
DEAD_EDGES = Mistake(
    say_in("mistake", "stopping at the edges of the file's rectangle"),
    say("This check is for the infinite plane. If your board has edges, choose dead edges for the check."),
)
MINUS_ONE = Mistake(
    say_in("mistake", "index −1 wrapping two sides"),
    say("In Python, index −1 is the last item, so the top and left edges see the far side. Check for it."),
)
FLAT = Mistake(
    say_in("mistake", "a flat array that spills into the next row"),
    say("The end of one row lies beside the start of the next. Check the column as well as the index."),
)
BEYOND = Mistake(
    say_in("mistake", "cells that live on beyond the edge"),
    say("Cells outside the board must stay dead. Do not update them."),
)
BORDER_DEAD = Mistake(
    say_in("mistake", "a border left dead"), say("The outer rows and columns have to be worked out too.")
)
BORDER_KEPT = Mistake(say_in("mistake", "a border left as it was"), BORDER_DEAD.advice)
ITSELF = Mistake(
    say_in("mistake", "counting the cell itself"), say("Of the nine cells in the square, skip the middle one.")
)
NO_DIAGONALS = Mistake(say_in("mistake", "skipping diagonals"), say("A cell has eight neighbours, not four."))
SWAPPED = Mistake(
    say_in("mistake", "rows and columns swapped"), say("A cell is board[row][column], which is board[y][x].")
)
TOO_FEW = Mistake(
    say_in("mistake", "a generation too few"),
    say("Check the loop's bounds, and that it is the new board that is printed."),
)
TOO_MANY = Mistake(
    say_in("mistake", "a generation too many"), say("Check the loop's bounds, and that the step is not called twice.")
)
CLAMPED = Mistake(
    say_in("mistake", "clamping indices to the board"),
    say("That counts cells on the edge twice. Skip what is outside instead."),
)
INVERTED = Mistake(
    say_in("mistake", "alive and dead swapped"),
    say("Every cell is the opposite of what it should be. Check what you print."),
)
NO_BIRTHS = say_in("mistake", "never giving birth")
EDGES_ADVICE = say("Treat rows and columns alike.")
WRAP_ADVICE = say("All four edges wrap. Take the row modulo the height, and the column modulo the width.")
OFFSETS_ADVICE = say("Check the list of eight offsets: each must be there once.")


def fates_of(counts: Counts) -> Fates:
    return frozenset({(0, count) for count in counts.born} | {(1, count) for count in counts.survives})


def changes_to(right: Program) -> Iterator[Mutation]:
    """Every known mistake that can be made in this program.

    The wrong rules among them are those that differ by one count, and a few common ones.
    """
    yield Mutation(IN_PLACE, "order", "rows")
    yield Mutation(BY_COLUMNS, "order", "columns")
    yield Mutation(DYING_AS_DEAD, "order", "deaths early", RARE)
    yield Mutation(BORN_AS_ALIVE, "order", "births early", RARE)
    edges: dict[Edge, Mistake] = {
        "dead": NOT_WRAPPING if right.edge == "wrap" else DEAD_EDGES,
        "wrap": WRAPPING,
        "wrap across": Mistake(say_in("mistake", "wrapping only the left and right edges"), EDGES_ADVICE),
        "wrap down": Mistake(say_in("mistake", "wrapping only the top and bottom edges"), EDGES_ADVICE),
        "minus one": MINUS_ONE,
        "clamp": CLAMPED,
        "flat": FLAT,
        "flat wrap": FLAT,
        "border dead": BORDER_DEAD,
        "border kept": BORDER_KEPT,
    }
    if right.edge == "dead":
        edges |= {"rim": BEYOND, "plane": BEYOND}
    elif right.edge == "wrap":
        for edge in "minus one", "clamp", "flat", "flat wrap":
            edges[edge] = Mistake(edges[edge].name, WRAP_ADVICE)
    for edge, mistake in edges.items():
        if edge != right.edge:  # Other edges cost more on a torus or the plane, so that plain dead edges win a tie.
            yield Mutation(mistake, "edge", edge, CLASSIC if edge == "dead" or right.edge == "dead" else RARE)
    yield Mutation(ITSELF, "weights", (1,) * 9)
    yield Mutation(NO_DIAGONALS, "weights", (0, 1, 0, 1, 0, 1, 0, 1, 0))
    yield Mutation(SWAPPED, "is_transposed", True)
    yield Mutation(TOO_FEW, "extra_generations", -1)
    yield Mutation(TOO_MANY, "extra_generations", 1)
    yield from _wrong_offsets()
    born = frozenset(fate for fate in right.fates if not fate[0])
    survivals, always = right.fates - born, {(1, count) for count in range(9)}
    one_out = [right.fates ^ {(state, count)} for state in (0, 1) for count in range(9)]
    common = [survivals, right.fates | {(0, 2)}, survivals | {(0, 2)}, born, born | always]
    for fates in dict.fromkeys(common + one_out):
        if fates != right.fates:
            yield wrong_rule(right.fates, fates)._replace(cost=CLASSIC)


def wrong_rule(right: Fates, used: Fates) -> Mutation:
    def counts(fates: Fates, state: int) -> list[int]:
        return sorted(count for its_state, count in fates if its_state == state)

    phrases, cost = [], 1
    for state in 0, 1:
        extra, lost = counts(used - right, state), counts(right - used, state)
        if lost and not counts(used, state):
            phrases.append(say_in("mistake", "live cells always dying") if state else NO_BIRTHS)
        elif extra and state and len(counts(used, state)) >= 9:
            phrases.append(say_in("mistake", "live cells never dying"))
        else:
            phrases += [_wrong_counts(state, some, is_lost) for some, is_lost in ((extra, False), (lost, True)) if some]
            cost += len(extra + lost) - 1
        cost += 1
    name = "B{}/S{}".format(*("".join(map(str, counts(used, state))) for state in (0, 1)))
    advice = say("Dead cells have to be judged too.") if phrases == [NO_BIRTHS] else say("Check your conditions.")
    return Mutation(
        Mistake(listed(phrases), in_turn([advice, say("That is the rule {rule}.", rule=str(name))])),
        "fates",
        used,
        min(cost, RAREST),
    )


def _wrong_counts(state: int, some: list[int], is_lost: bool) -> Message:
    counts = either(NUMBERS[count] for count in some)
    if state and is_lost:
        return say_in("mistake", "no survival on {counts}", counts=counts)
    if state:
        return say_in("mistake", "survival on {counts}", counts=counts)
    if is_lost:
        return say_in("mistake", "no birth on {counts}", counts=counts)
    return say_in("mistake", "birth on {counts}", counts=counts)


def _wrong_offsets() -> Iterator[Mutation]:
    def change(name: Message, weights: dict[int, int]) -> Mutation:
        changed = tuple(weights.get(at, usual) for at, usual in enumerate(EIGHT_NEIGHBOURS))
        return Mutation(Mistake(name, OFFSETS_ADVICE), "weights", changed, RARE)

    neighbours = [(at, place) for at, place in enumerate(PLACES) if place]
    for at, place in neighbours:
        yield change(say_in("mistake", "never counting the {place} neighbour", place=place), {at: 0})
        yield change(say_in("mistake", "counting the {place} neighbour twice", place=place), {at: 2})
    for (at, place), (lost_at, lost) in permutations(neighbours, 2):
        yield change(
            say_in(
                "mistake", "counting the {place} neighbour twice, and the {other} one never", place=place, other=lost
            ),
            {at: 2, lost_at: 0},
        )
