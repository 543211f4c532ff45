"""The exported page's engine, in Node, against the server's engines."""

import random
import subprocess
from pathlib import Path

import msgspec
import numpy as np

from lifeboard.board import Board
from lifeboard.languages import ENGLISH
from lifeboard.life.edges import fitted
from lifeboard.life.factory import new_engine
from lifeboard.life.quota import Quota
from lifeboard.life.rules.generations import GenerationsRule
from lifeboard.life.rules.parsing import PRESETS, parse_rule, stored_rule
from lifeboard.takeaway.boards import BoardPacker
from tests.support.states import random_table, state_soup, states_of
from tests.support.strategies import FAMILIES, random_rule

EDGES = "infinite", "dead", "wrap", "wrap+3", "wrap-sideways-2", "klein", "klein-sideways+1", "cross-surface", "sphere"
SIZES = (1, 1), (2, 3), (16, 16), (15, 33), (40, 17)


def rule_for(seed):
    living = random_rule(list(FAMILIES.values())[seed % 3], seed)
    if seed % 4 == 3:
        table = random_table(seed)[0]
        return stored_rule(table.split()[1], table)
    presets = [text for text in PRESETS.values() if parse_rule(text).reach == parse_rule(text).turns == 1]
    return (living, GenerationsRule(living, 3 + seed % 5 * 60), parse_rule(presets[seed // 4 % len(presets)]))[seed % 4]


def case(seed):
    chance, rule, edges = random.Random(seed), rule_for(seed), EDGES[seed % len(EDGES)]
    size = None if edges == "infinite" else chance.choice(SIZES)
    size = (size[0],) * 2 if edges == "sphere" else size
    corner = (0, 0) if size else chance.choice([(-9, -20), (2**61, -(2**61))])
    board = Board(new_engine(fitted(edges, size) if size else edges, size, Quota(), rule), rule)
    cells = state_soup(seed, rule.states, *(size or (20, 20)), corner) | {corner: 1}
    board.set_cells(list(cells), np.array(list(cells.values()), np.uint8))
    data, start, expected = (packer := BoardPacker(ENGLISH)).pack(board), board.copy(), []
    left, top = map(int, data.origin)
    stages = [1, 20, [[0, 0, 1]], 5, "reset", 3]
    for stage in stages:
        if stage == "reset":
            board = start
        elif isinstance(stage, list):
            board.paint([(left, top)])
        else:
            board.advance(stage)
        bounds = board.bounds and [board.bounds.x - left, board.bounds.y - top, *board.bounds[2:]]
        expected.append(({(x - left, y - top, state) for (x, y), state in states_of(board).items()}, bounds))
    return {"board": data, "rule": packer.rules[0], "stages": stages}, expected


def test_random_rules_and_every_kind_of_edges():
    sent, expected = zip(*map(case, range(180)), strict=True)
    command = ["node", Path(__file__).with_name("run-universe.js")]
    results = msgspec.json.decode(subprocess.check_output(command, input=ENGLISH.json(sent)))
    for seed, (stages, right) in enumerate(zip(results, expected, strict=True)):
        assert [(set(map(tuple, one["cells"])), one["bounds"]) for one in stages] == right, seed
        assert [one["population"] for one in stages] == [len(cells) for cells, _ in right]
    assert sum(len(right[3][0]) > 10 for right in expected) > 70
