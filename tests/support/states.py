"""Many states and joined edges, the slow and obvious way. A board is a dict from each live cell to its state."""

import random
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from lifeboard import loads
from lifeboard.life.edges import joining_of

CLOCKWISE = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
SAND = """@RULE Sand
Grains fall until they rest on something.
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={a}
var c={a}
1,a,b,0,c,0
0,1,a,b,c,1
@NAMES
1 grain
2 rock
@COLORS
1 200 120 0
2 0 120 120
"""
LOOSE_TABLE = """@RULE Loose
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
210002 stays
var a=0,1
var b = a, 2
var c {b}
0,1,a,0,b,1 grow, and a more
symmetries:rotate4
1,2,a,b,c,2;
2,2,a,b,c,0,1
"""
# The sum of the four neighbours, modulo 2.
PARITY_TREE = """@RULE Parity
@TREE
num_states=2
num_neighbors=4
num_nodes=9
1 0 0
1 1 1
2 0 1
2 1 0
3 2 3
3 3 2
4 4 5
4 5 4
5 6 7
"""


def states_of(board):
    return dict(zip(map(tuple, board.cells().tolist()), board.states().tolist(), strict=True))


def board_with(cells, rule, grid="", table=""):
    board = loads(f"x = 0, y = 0, rule = {rule}{grid}\n!\n{table}")
    board.set_cells(list(cells), np.array(list(cells.values()), np.uint8))
    return board


def state_soup(seed, states, width, height, at=(0, 0), density=0.5):
    chance = random.Random(seed)
    cells = product(range(at[0], at[0] + width), range(at[1], at[1] + height))
    return {cell: chance.choice((1, chance.randrange(1, states))) for cell in cells if chance.random() < density}


def joined(x, y, edges, size):
    """The cell of the board that is seen at this place, or None."""
    (kind, is_sideways, shift), (width, height) = joining_of(edges), size or (0, 0)
    is_in_row, is_in_column = 0 <= y < height, 0 <= x < width
    if not size or (is_in_row and is_in_column):
        return x, y
    if is_sideways:
        return joined(y, x, edges.replace("-sideways", ""), size[::-1])[::-1]
    near_x, near_y = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
    if kind == "dead":
        return None
    if kind in ("wrap", "klein") and is_in_row:
        return x % width, y
    if kind == "wrap":
        return (x - shift if y < 0 else x + shift) % width, y % height
    if kind == "klein":
        return (width - 1 - x - shift) % width, y % height
    if not is_in_row and not is_in_column:
        return near_x, near_y
    return (near_y, near_x) if kind == "sphere" else (width - 1 - near_x, height - 1 - near_y)


def oracle(cells, fate, generations=1, edges="infinite", size=None):
    """`fate` takes a cell's state, and its neighbours' from the north, clockwise."""
    for _ in range(generations):
        near = {(x + dx, y + dy) for x, y in cells for dx, dy in [(0, 0), *CLOCKWISE]}
        following = {
            (x, y): fate(
                cells.get((x, y), 0), [cells.get(joined(x + dx, y + dy, edges, size), 0) for dx, dy in CLOCKWISE]
            )
            for x, y in (product(*map(range, size)) if size else near)
        }
        cells = {cell: state for cell, state in following.items() if state}
    return cells


def generations_fate(living, states):
    def fate(state, around):
        block = sum(256 >> 3 * (y + 1) + x + 1 for (x, y), other in zip(CLOCKWISE, around, strict=True) if other == 1)
        if state < 2 and living.table[block + 16 * state]:
            return 1
        return state and (state + 1) % states

    return fate


class Table(NamedTuple):
    text: str
    states: int
    fate: object


def random_table(seed):
    """A @TABLE with variables, some of them repeated, and a fate that tries each transition in each arrangement."""
    chance = random.Random(seed)
    states = chance.choice((2, 3, 4, 12))
    neighbourhood, looks_at, symmetries = chance.choice(
        [
            (
                "Moore",
                range(8),
                ["none", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"],
            ),
            ("vonNeumann", (0, 2, 4, 6), ["none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"]),
            ("oneDimensional", (6, 2), ["none", "reflect", "permute"]),
        ]
    )
    symmetry, count = chance.choice(symmetries), len(looks_at)
    variables = {name: chance.sample(range(states), min(states, 3)) for name in "abc"}
    variables |= {f"any{at}": list(range(states)) for at in range(count)}
    transitions = [["0"] * (count + 2), ["0", "1", "0", *(f"any{at}" for at in range(2, count)), "1"]]
    for _ in range(8):
        terms = [chance.choice([*"abc01", *[f"any{at - 1}"] * 9 * bool(at)]) for at in range(count + 1)]
        transitions.append([*terms, chance.choice([str(chance.randrange(states)), *sorted(set(terms) & set("abc"))])])
    step = {"rotate4": count // 4, "rotate8": 1}.get(symmetry[:7], count)
    orders = [[(at + turn) % count for at in range(count)] for turn in range(0, count, step)]
    if "reflect" in symmetry:
        orders += [order[::-1] if count == 2 else [-at % count for at in order] for order in orders]
    orders = list(permutations(range(count))) if symmetry == "permute" else orders

    def fate(state, around):
        seen = [[state, *(around[looks_at[at]] for at in order)] for order in orders]
        for *terms, result in transitions:
            bound = sorted((name for name in "abc" if [*terms, result].count(name) > 1), reverse=True)
            for values in product(*(variables[name] for name in bound)):
                allowed = variables | {name: [value] for name, value in zip(bound, values, strict=True)}
                sets = [allowed.get(term) or [int(term)] for term in (*terms, result)]
                if any(all(one in some for one, some in zip(block, sets, strict=False)) for block in seen):
                    return sets[-1][0]
        return state

    lines = ["@RULE Random", "@TABLE", f"n_states:{states}", f"neighborhood:{neighbourhood}", f"symmetries:{symmetry}"]
    lines += [f"var {name}={{{','.join(map(str, values))}}}" for name, values in variables.items()]
    return Table("\n".join([*lines, *map(",".join, transitions), ""]), states, fate)
