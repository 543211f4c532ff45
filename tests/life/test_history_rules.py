"""The History and Super forms of rules, in the engine and in files."""

import numpy as np
import pytest

from lifeboard import loads
from lifeboard.board import Board
from lifeboard.learn.lessons.boards import step_board, with_board
from lifeboard.learn.lessons.kinds.show import ShowStep
from lifeboard.life.factory import new_engine
from lifeboard.life.quota import Quota
from lifeboard.life.rules.parsing import parse_rule
from lifeboard.store import codec
from tests.support.oracle import GLIDER, drawn, live
from tests.support.states import CLOCKWISE, oracle, state_soup, states_of

WALL = "x = 6, y = 3, rule = LifeHistory\n.A$2.A2.F$3A2.F!"
ASYMMETRIC = "MAPARYXfhXo9uAWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
NO_TRAIL = set(range(13, 26, 2))


def fate_under(rule, sides_only):
    def fate(state, around):
        block = sum(256 >> 3 * (y + 1) + x + 1 for (x, y), one in zip(CLOCKWISE, around, strict=True) if one % 2)
        lives, near = rule.living.table[block + 16 * (state % 2)], set(around[::2] if sides_only else around)
        parents = {one for one in near if one % 2}
        if 6 in near and (state in (7, 8) or state >= 13):
            return 0
        if state % 2:
            return state if lives and 6 not in near else 0 if state >= 13 else 4 if state == 5 else state + 1
        if not lives or state == 6:
            stirred = {16: parents or 14 in near, 18: 22 in near, 20: 18 in near, 22: 20 in near}
            stirred |= {14: True, 24: parents or near & {14, 18}}
            return {14: 0, 16: 14, 18: 22, 20: 18, 22: 20, 24: 18}[state] if stirred.get(state) else state
        if state in (4, 8):
            return state - 1
        for colour in range(9, 26, 2):
            if parents in ({colour}, {colour, 3 if colour in NO_TRAIL else 7}):
                return colour
        return 13 if parents <= NO_TRAIL | {7} else 1

    return fate


@pytest.mark.parametrize("name", ["LifeHistory", "LifeSuper", "B2-a/S12Super", "B2/S013VSuper", f"{ASYMMETRIC}History"])
def test_every_state_does_what_it_should(name):
    rule = parse_rule(name)
    cells = {cell: state for cell, state in state_soup(1, rule.states, 90, 90, density=0.8).items() if state != 1}
    cells |= state_soup(2, rule.states, 20, 20)
    board = Board(new_engine("infinite", None, Quota(), rule), rule)
    board.set_cells(list(cells), np.array(list(cells.values()), np.uint8))
    board.advance(3)
    assert states_of(board) == oracle(cells, fate_under(rule, "VSuper" in name), 3) != {}


@pytest.mark.parametrize("kind", ["rle", "mc", "store", "lesson"])
def test_boundary_cells_kill_a_glider_wherever_the_board_has_been(kind):
    board = loads(WALL)
    if kind == "store":
        board = codec.unpacked(codec.packed(codec.parts_of(board)), Quota())
    elif kind == "lesson":
        board = step_board(with_board(ShowStep(), board), Quota())
    else:
        board = loads(board.dumps(kind))
    board.advance(20)
    assert (str(board.rule), board.population, board.warnings) == ("LifeHistory", 21, [])


@pytest.mark.parametrize(
    ("name", "plain", "body"),
    [
        ("LifeHistory", "B3/S23", "BAB$.DC$EAA!"),
        ("lifesuper", "B3/S23", "HpAX$2.G$IMo!"),
        ("HighLifeHistory", "B36/S23", "bo$2bo$3o!"),
        ("B2-a/S12History:P3,3", "B2-a/S12", ".A$2BC$3A!"),
    ],
)
def test_a_file_with_no_boundary_cells_opens_under_the_plain_rule(name, plain, body):
    board = loads(f"x = 3, y = 3, rule = {name}\n{body}")
    assert (str(board.rule), live(board)) == (plain, drawn(GLIDER))


def test_so_do_macrocell_a_chosen_rule_and_a_lesson():
    board = loads("[M2]\n#R LifeHistory\n1 1 2 3 4\n2 0 0 0 1\n")
    assert (str(board.rule), board.population) == ("B3/S23", 2)
    assert str(loads("3o!", rule="LifeHistory").rule) == "B3/S23"
    assert str(loads(WALL, rule="HighLifeHistory").rule) == "B36/S23History"
    assert step_board(ShowStep(rule="LifeHistory", cells="OOO"), Quota()).states().tolist() == [1, 1, 1]
