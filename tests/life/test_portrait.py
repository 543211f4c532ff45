"""Apgcodes and heats, against those that Catagolue and LifeWiki publish."""

from itertools import product

import numpy as np
import pytest

from lifeboard import from_array, loads
from lifeboard.library.objects import STILL_LIFES, known_objects
from lifeboard.life.analysis.census import World
from lifeboard.life.analysis.job import finished
from lifeboard.life.rules.parsing import parse_rule

PUBLISHED = {
    "blinker": ("xp2_7", 4),
    "toad": ("xp2_7e", 8),
    "beacon": ("xp2_318c", 2),
    "pulsar": ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 42.7),
    "pentadecathlon": ("xp15_4r4z4r4", 22.4),
    "glider": ("xq4_153", 4),
    "lightweight spaceship": ("xq4_6frc", 11),
    "middleweight spaceship": ("xq4_27dee6", 15),
    "heavyweight spaceship": ("xq4_27deee6", 19),
} | {name: (code, 0) for name, code in STILL_LIFES.items()}


def board_with(cells, empty="x = 0, y = 0\n!"):
    (board := loads(empty)).paint(list(cells))
    return board


@pytest.mark.parametrize("name", known_objects())
def test_every_phase_and_orientation_has_one_code_which_reads_back(name):
    phases = finished(World().phases(known_objects()[name]))
    found = {
        ((identity := board_with((a * x, b * y)[::c] for x, y in cells).identify()).apgcode, round(identity.heat, 1))
        for cells, a, b, c in product(phases, *[(1, -1)] * 3)
    }
    ((code, heat),) = found
    assert (code, heat) == PUBLISHED.get(name, (code, heat))
    assert loads(code).population in map(len, phases)
    assert loads(code).identify().apgcode == code


def test_a_glider_across_a_torus_seam_is_a_glider_even_once_the_board_has_moved_on():
    board = board_with([(0, 8), (1, 0), (8, 1), (0, 1), (1, 1)], "x = 0, y = 0, rule = B3/S23:T9,9\n!")
    identity = board.identify()
    board.paint(board.cells(), alive=False)
    assert (identity.apgcode, identity.heat) == ("xq4_153", 4)


def test_what_has_no_code_is_given_none():
    ship = loads("x = 0, y = 0, rule = /2/3\n2A$2B!").identify()
    held_by_edges = from_array([[1, 1, 1]], rule="B2/S12").identify()
    assert [(one.apgcode, one.heat) for one in (ship, held_by_edges)] == [(None, 6), (None, 0)]
    assert (loads("b2o$2o$bo!").identify().heat, loads("x = 0, y = 0\n!").identify().apgcode) == (None, None)


def test_a_rule_for_a_row_keeps_its_number():
    assert {str(parse_rule(text)) for text in ("rule 30", "Rule30", "w30", "W030")} == {"W30"}
    assert [parse_rule(f"rule {n}").parts.row_number for n in range(2, 256, 2)] == [*range(2, 256, 2)]
    assert loads(loads("x = 1, y = 1, rule = W110\no!").dumps()).rule == parse_rule("rule 110")
    fading = parse_rule(f"{parse_rule('W30').inner_text}/3")
    assert parse_rule(str(fading)) == fading
    for text, reason in ("rule 31", "even numbers"), ("rule 256", "up to 255"):
        with pytest.raises(ValueError, match=reason):
            parse_rule(text)


def test_heat_follows_a_rule_whose_tables_take_turns():
    board = loads("x = 2, y = 3, rule = B013568/S01:T12,12\no$bo$bo!")
    board.advance(1)
    identity, changes = board.identify(), 0
    for _ in range(identity.period):
        before = np.asarray(board)
        board.advance()
        changes += (before != np.asarray(board)).sum()
    assert identity.heat == changes / identity.period > 0
