"""The known ways to get Life wrong. Each is a change to one part of the right program."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from msgspec import Struct

from lifeboard.learn.programs import EIGHT_NEIGHBOURS, Edge, Fates, Program
from lifeboard.life.analysis.reasons import either
from lifeboard.life.rules.two_state import Counts

CLASSIC, RARE, RAREST = 2, 3, 5
"""Costs. Of the explanations that fit an output, the cheapest are named."""
NUMBERS = "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"
PLACES = "top left", "top", "top right", "left", "", "right", "bottom left", "bottom", "bottom right"


class Mistake(Struct, frozen=True):
    name: str
    advice: str


class Change(NamedTuple):
    mistake: Mistake
    part: str
    """The field of `Program` that it sets."""
    value: object
    cost: int = CLASSIC


IN_PLACE = Mistake(
    "updating in place without keeping the old state",
    "Later cells are judged by neighbours that have already changed. Keep old states, as marks or in a copy.",
)
BY_COLUMNS = Mistake("updating in place, column by column", IN_PLACE.advice)
DYING_AS_DEAD = Mistake(
    "not counting a neighbour that is marked to die",
    "It is still alive in this generation. Count its mark too.",
)
BORN_AS_ALIVE = Mistake(
    "counting a neighbour that is marked to be born", "It is still dead in this generation. Do not count its mark."
)
MARKS_LEFT = Mistake("no second pass", "After marking every cell, go over the board again and turn marks into 0 and 1.")
WRAPPING = Mistake(
    "wrapping the edges", "Beyond the edge there are no neighbours. Do not take indices modulo the size."
)
NOT_WRAPPING = Mistake("not wrapping the edges", "On this board, cells on opposite edges are neighbours.")
DEAD_EDGES = Mistake(
    "stopping at the edges of the file's rectangle",
    "This check is for the infinite plane. If your board has edges, choose dead edges for the check.",
)
MINUS_ONE = Mistake(
    "index −1 wrapping two sides",
    "In Python, index −1 is the last item, so the top and left edges see the far side. Check for it.",
)
FLAT = Mistake(
    "a flat array that spills into the next row",
    "The end of one row lies beside the start of the next. Check the column as well as the index.",
)
BEYOND = Mistake("cells that live on beyond the edge", "Cells outside the board must stay dead. Do not update them.")
BORDER_DEAD = Mistake("a border left dead", "The outer rows and columns have to be worked out too.")
BORDER_KEPT = Mistake("a border left as it was", BORDER_DEAD.advice)
ITSELF = Mistake("counting the cell itself", "Of the nine cells in the square, skip the middle one.")
NO_DIAGONALS = Mistake("skipping diagonals", "A cell has eight neighbours, not four.")
SWAPPED = Mistake("rows and columns swapped", "A cell is board[row][column], which is board[y][x].")
TOO_FEW = Mistake("a generation too few", "Check the loop's bounds, and that it is the new board that is printed.")
TOO_MANY = Mistake("a generation too many", "Check the loop's bounds, and that the step is not called twice.")
CLAMPED = Mistake("clamping indices to the board", "That counts cells on the edge twice. Skip what is outside instead.")
INVERTED = Mistake("alive and dead swapped", "Every cell is the opposite of what it should be. Check what you print.")
EDGES_ADVICE = "Treat rows and columns alike."
WRAP_ADVICE = "All four edges wrap. Take the row modulo the height, and the column modulo the width."
OFFSETS_ADVICE = "Check the list of eight offsets: each must be there once."


def fates_of(counts: Counts) -> Fates:
    return frozenset({(0, count) for count in counts.born} | {(1, count) for count in counts.survives})


def changes_to(right: Program) -> Iterator[Change]:
    """Of the wrong rules, it has only those that are one count out, and a few that are common."""
    yield Change(IN_PLACE, "order", "rows")
    yield Change(BY_COLUMNS, "order", "columns")
    yield Change(DYING_AS_DEAD, "order", "deaths early", RARE)
    yield Change(BORN_AS_ALIVE, "order", "births early", RARE)
    edges: dict[Edge, Mistake] = {
        "dead": NOT_WRAPPING if right.edge == "wrap" else DEAD_EDGES,
        "wrap": WRAPPING,
        "wrap across": Mistake("wrapping only the left and right edges", EDGES_ADVICE),
        "wrap down": Mistake("wrapping only the top and bottom edges", EDGES_ADVICE),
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
        if edge != right.edge:  # Whatever makes no difference on the file's rectangle would tie with its dead edges.
            yield Change(mistake, "edge", edge, CLASSIC if edge == "dead" or right.edge == "dead" else RARE)
    yield Change(ITSELF, "weights", (1,) * 9)
    yield Change(NO_DIAGONALS, "weights", (0, 1, 0, 1, 0, 1, 0, 1, 0))
    yield Change(SWAPPED, "is_transposed", True)
    yield Change(TOO_FEW, "extra_generations", -1)
    yield Change(TOO_MANY, "extra_generations", 1)
    yield from _wrong_offsets()
    born = frozenset(fate for fate in right.fates if not fate[0])
    survivals, always = right.fates - born, {(1, count) for count in range(9)}
    one_out = [right.fates ^ {(state, count)} for state in (0, 1) for count in range(9)]
    common = [survivals, right.fates | {(0, 2)}, survivals | {(0, 2)}, born, born | always]
    for fates in dict.fromkeys(common + one_out):
        if fates != right.fates:
            yield wrong_rule(right.fates, fates)._replace(cost=CLASSIC)


def wrong_rule(right: Fates, used: Fates) -> Change:
    def counts(fates: Fates, state: int) -> list[int]:
        return sorted(count for its_state, count in fates if its_state == state)

    phrases, cost = [], 1
    for state, noun in enumerate(("birth", "survival")):
        extra, lost = counts(used - right, state), counts(right - used, state)
        if lost and not counts(used, state):
            phrases.append(("never giving birth", "live cells always dying")[state])
        elif extra and state and len(counts(used, state)) >= 9:
            phrases.append("live cells never dying")
        else:
            for no, some in ("", extra), ("no ", lost):
                if some:
                    phrases.append(f"{no}{noun} on {either(NUMBERS[count] for count in some)}")
            cost += len(extra + lost) - 1
        cost += 1
    name = "B{}/S{}".format(*("".join(map(str, counts(used, state))) for state in (0, 1)))
    advice = "Dead cells have to be judged too." if phrases == ["never giving birth"] else "Check your conditions."
    return Change(Mistake(", ".join(phrases), f"{advice} That is the rule {name}."), "fates", used, min(cost, RAREST))


def _wrong_offsets() -> Iterator[Change]:
    def change(name: str, weights: dict[int, int]) -> Change:
        changed = tuple(weights.get(at, usual) for at, usual in enumerate(EIGHT_NEIGHBOURS))
        return Change(Mistake(name, OFFSETS_ADVICE), "weights", changed, RARE)

    neighbours = [(at, place) for at, place in enumerate(PLACES) if place]
    for at, place in neighbours:
        yield change(f"never counting the {place} neighbour", {at: 0})
        yield change(f"counting the {place} neighbour twice", {at: 2})
    for (at, place), (lost_at, lost) in permutations(neighbours, 2):
        yield change(f"counting the {place} neighbour twice, and the {lost} one never", {at: 2, lost_at: 0})
