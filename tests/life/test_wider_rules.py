"""Hexagonal rules, B0 and Larger than Life, each judged by an oracle that reads the rule's definition cell by cell."""

import base64

import numpy as np
import pytest

import lifeboard
from lifeboard import PatternError
from lifeboard.life.analysis.endings import EndingDetector
from lifeboard.life.analysis.job import finished
from lifeboard.life.analysis.reasons import fates_under
from lifeboard.life.geometry import View
from lifeboard.life.rules.parsing import parse_rule
from lifeboard.life.tiles import programs
from tests.support.english import english
from tests.support.oracle import AROUND, GLIDER, drawn, live

HEXAGON = [(x, y) for x, y in AROUND if x + y or not x]
SIDES = [(x, y) for x, y in AROUND if not (x and y)]
KINDS = {"": AROUND, "H": HEXAGON, "V": SIDES}
BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
SEEDS = pytest.mark.parametrize("seed", range(12))
EDGES = pytest.mark.parametrize("edges", ["dead", "wrap", "infinite"])


def stepped(cells, around, born, survives, states, wraps, outside=0):
    reach, (height, width) = max(max(map(abs, one)) for one in around), cells.shape
    alive = (cells == 1).astype(int)
    padded = np.pad(alive, reach, "wrap") if wraps else np.pad(alive, reach, constant_values=outside)
    counts = sum(padded[reach + y :, reach + x :][:height, :width] for x, y in around)
    stays = np.where(cells == 0, ~np.isin(counts, born), (cells == 1) & np.isin(counts, survives))
    return np.where(stays, cells, (cells + 1) % states)


def started(rng, rule, states, edges, margin, most=90):
    """A board of random cells, and those cells. On the plane they have a margin to grow into."""
    shape = rng.integers(1, most, 2)
    cells = (rng.random(shape) < rng.uniform(0.2, 0.7)) * np.maximum(1, rng.integers(-2 * states, states, shape))
    cells = np.pad(cells, margin if edges == "infinite" else 0)
    return lifeboard.from_array(cells, rule=rule, edges=edges), cells


def seen(board, like):
    cells = board.engine.states_in(View(0, 0, *like.shape[::-1]))
    assert board.population == np.count_nonzero(cells)
    return cells.tolist()


def some_counts(rng, least, most):
    return [count for count in range(least, most + 1) if rng.random() < 0.45]


def digits(counts):
    return "".join(map(str, counts))


@SEEDS
@EDGES
def test_hexagonal_rules_count_six_neighbours(seed, edges):
    rng = np.random.default_rng(seed)
    born, survives, states = some_counts(rng, 1, 6), some_counts(rng, 0, 6), [2, 3, 7][seed % 3]
    rule = f"B{digits(born)}/S{digits(survives)}H" if states == 2 else f"{digits(survives)}/{digits(born)}/{states}H"
    board, cells = started(rng, rule, states, edges, 12)
    assert str(board.rule) == rule
    assert board.rule.is_hexagonal
    for _ in range(12):
        cells = stepped(cells, HEXAGON, born, survives, states, edges == "wrap")
    board.advance(12)
    assert seen(board, cells) == cells.tolist()


def test_a_hexagonal_map_and_table_are_the_rule_that_they_spell():
    counts = [(block & 0b1110111).bit_count() for block in range(128)]
    bits = [count in ((3, 4) if block & 8 else (2,)) for block, count in enumerate(counts)]
    assert str(parse_rule("MAP" + base64.b64encode(np.packbits(bits)).decode())) == "B2/S34H"
    lopsided = "MAP" + base64.b64encode(np.packbits([block & 64 > 0 for block in range(128)])).decode().rstrip("=")
    assert str(parse_rule(lopsided)) == lopsided

    lines = "0,1,1,0,0,0,0,1", "1,1,1,1,0,0,0,1", "1,1,1,1,1,0,0,1", "1,a,b,c,d,e,f,0"
    variables = "".join(f"var {name}={{0,1}}\n" for name in "abcdef")
    table = f"@RULE Six\n@TABLE\nn_states:2\nneighborhood:hexagonal\nsymmetries:permute\n{variables}" + "\n".join(lines)
    spelt = lifeboard.soup(30, 30, seed=1, rule="B2/S34H")
    tabled = lifeboard.loads(spelt.dumps("rle").replace("B2/S34H", "Six") + table)
    for board in spelt, tabled:
        board.advance(9)
    assert tabled.rule.is_hexagonal
    assert live(tabled) == live(spelt) != set()


def test_a_hexagon_is_explained_by_its_six_neighbours():
    assert english(fates_under(parse_rule("B2/S34H"))[0b111_000_100]) == (
        2,
        True,
        "2 live neighbours: is born, by reproduction",
    )


@SEEDS
@EDGES
def test_birth_from_nothing_is_shown_against_its_background(seed, edges):
    rng = np.random.default_rng(seed)
    suffix, around = list(KINDS.items())[seed % 3]
    born = [0, *some_counts(rng, 1, len(around))]
    survives = some_counts(rng, 0, len(around) - 1) + [len(around)] * (seed % 2)
    board, shown = started(rng, rule := f"B{digits(born)}/S{digits(survives)}{suffix}", 2, edges, 16)
    background = seed % 2
    cells = shown ^ background
    for leap in 1, 2, 3, 1, 5, 4:
        for _ in range(leap):
            cells = stepped(cells, around, born, survives, 2, edges == "wrap", background)
            background = seed % 2 or 1 - background
        board.advance(leap)
        assert seen(board, cells) == (cells ^ background).tolist()
        again = lifeboard.loads(board.dumps("mc" if leap % 2 else "rle"))
        assert (str(again.rule), again.generation, again.population) == (rule, board.generation, board.population)


def test_antilife_is_life():
    board = lifeboard.loads("x = 3, y = 3, rule = B0123478/S01234678\nbo$2bo$3o!")
    assert board.identify()[:3] == ("spaceship", 4, (1, 1))


@pytest.mark.parametrize("start", [0, 1])
@pytest.mark.parametrize("seed", range(6))
def test_an_ending_is_found_from_either_turn(seed, start):
    board = lifeboard.soup(7, 6, seed=seed, rule="B013568/S01", edges="dead")
    board.advance(start)
    detector = EndingDetector(board.engine, board.rule_now, stretch=40)
    detector.goal = 5000
    ending, first_seen = finished(detector.searching()), {}
    while (state := (frozenset(live(board)), board.generation % 2)) not in first_seen and board.population:
        first_seen[state] = board.generation
        board.advance()
    assert start + ending.generation == first_seen.get(state, board.generation)
    assert ending.identity.period == (board.generation - first_seen[state] if board.population else None)


def within(radius, shape):
    tests = {
        "M": lambda x, y: True,
        "N": lambda x, y: abs(x) + abs(y) <= radius,
        "C": lambda x, y: np.hypot(x, y) < radius + 0.5,
    }
    return [(x, y) for x in range(-radius, radius + 1) for y in range(-radius, radius + 1) if tests[shape](x, y)]


@SEEDS
@EDGES
def test_larger_than_life_counts_its_whole_neighbourhood(seed, edges, monkeypatch):
    monkeypatch.setattr(programs, "WIDE_SLICE_EFFORT", [1, 10**6][seed % 2])
    rng = np.random.default_rng(seed)
    radius, shape, middle = [1, 2, 5, 18][seed // 3], "MNC"[seed % 3], rng.integers(2)
    around, states, generations = [one for one in within(radius, shape) if middle or any(one)], rng.choice([2, 5]), 4
    born, survives = (np.sort(rng.integers(1, len(around) // 2 + 2, 2)) for _ in range(2))
    born[0] *= edges == "infinite" or seed % 4 > 0
    rule = "R{},C{},M{},S{}..{},B{}..{},N{}".format(radius, states * (states > 2), middle, *survives, *born, shape)
    board, cells = started(rng, rule, states, edges, radius * generations, most=60 if radius > 5 else 200)
    assert str(board.rule) == rule
    spans = [range(low, high + 1) for low, high in (born, survives)]
    for leap in 1, generations - 1:
        for _ in range(leap):
            cells = stepped(cells, around, *spans, states, edges == "wrap")
        board.advance(leap)
        assert seen(board, cells) == cells.tolist()


def test_an_edit_or_a_new_rule_in_the_middle_of_a_wide_generation_loses_nothing(monkeypatch):
    board = lifeboard.soup(300, 300, seed=1, rule=BOSCO, edges="wrap")
    board.advance(2)
    monkeypatch.setattr(programs, "WIDE_SLICE_EFFORT", 1)
    for rule in BOSCO, "/2/3":
        assert not board.advance_slice(1)
        board.paint([(x, y) for x in range(20) for y in range(5)])
        board.rule = rule
        fresh = lifeboard.from_array(np.asarray(board), rule=rule, edges="wrap")
        for one in board, fresh:
            one.advance(2)
        assert live(board) == live(fresh)


def test_life_can_be_written_as_larger_than_life():
    board = lifeboard.loads("x = 3, y = 3, rule = 1,3,3,3,4\nbo$2bo$3o!")
    assert str(board.rule) == "R1,C0,M1,S3..4,B3..3,NM"
    board.advance(400)
    assert live(board) == drawn(GLIDER, (100, 100))


def test_an_empty_board_that_fills_has_not_died_out():
    board = lifeboard.from_array(np.zeros((9, 9)), rule="R2,C0,M1,S1..25,B0..0,NM")
    assert finished(EndingDetector(board.engine, board.rule).searching())[0] == 1
    board.advance(10**9)
    assert board.population == 81


@pytest.mark.parametrize(
    ("rule", "edges", "cause"),
    [
        ("B27/S34H", "dead", "ends in H, for 6 neighbours"),
        ("B2o/S2m34H", "dead", "a hexagonal rule in which the neighbours' places matter"),
        ("23/03/4", "dead", "B0, birth from nothing, so it can have only two states"),
        ("W1", "dead", "Only the even numbers"),
        ("R501,C0,M1,S1..2,B1..2,NM", "dead", "range from 1 to 500, not 501"),
        ("R2,C257,M1,S1..2,B1..2,NM", "dead", "up to 256 states"),
        ("R2,C0,M1,S1..14,B1..2,NN", "dead", "has 1..14.*the 13 cells"),
        ("R2,C0,M1,S1..2,B3..2,NM", "dead", "has 3..2"),
        ("R5,C2,S33-57,B34-45", "dead", "Write it like R5,C0"),
        (BOSCO, "klein", "cannot run with these edges: Klein bottle"),
        ("R2,C0,M1,S1..2,B0..2,NM", "infinite", "needs a board with edges"),
    ],
)
def test_what_cannot_run_is_refused_with_its_cause(rule, edges, cause):
    with pytest.raises(PatternError, match=cause):
        lifeboard.soup(8, 8, rule=rule, edges=edges)
    board = lifeboard.soup(8, 8, seed=1, edges=edges)
    before = board.dumps("rle")
    with pytest.raises(PatternError, match=cause):
        board.rule = rule
    assert board.dumps("rle") == before
