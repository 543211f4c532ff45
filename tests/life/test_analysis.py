from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeboard import PatternError, loads
from lifeboard.board import Board, board_of
from lifeboard.library.objects import STILL_LIFES, known_objects
from lifeboard.library.scenes import scenes
from lifeboard.life.analysis.census import World
from lifeboard.life.analysis.endings import EndingDetector
from lifeboard.life.analysis.job import finished
from lifeboard.life.analysis.reasons import blocks_in, fates_under
from lifeboard.life.factory import new_engine
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota
from lifeboard.life.rules.parsing import parse_rule
from tests.support.oracle import GLIDER, R_PENTOMINO, as_array, drawn, live, moved, oracle, soup
from tests.support.strategies import rules, seeds

BLOCK = "## / ##"


def board_with(cells, edges="infinite", size=None, rule="B3/S23"):
    board = Board(new_engine(edges, size, Quota()), parse_rule(str(rule)))
    board.paint(as_array(cells) % size if edges == "wrap" else as_array(cells))
    return board


def scene(name):
    return board_of(scenes()[name].pattern(), Quota())


@given(seeds, rules, st.sampled_from(["dead", "wrap", "infinite"]), st.sampled_from([(1, 1), (2, 5), (9, 7), (66, 3)]))
def test_blocks_and_their_fates_give_the_next_generation(seed, rule, edges, size):
    cells, rule = soup(seed, *size), parse_rule(str(rule))
    board = board_with(cells, edges, None if edges == "infinite" else size, rule)
    rect = Rect(0, 0, *size) if board.size else Rect(-1, -1, size[0] + 2, size[1] + 2)
    blocks = {(rect.x + x, rect.y + y): block for (y, x), block in np.ndenumerate(blocks_in(board.engine, rect))}
    expected = oracle(cells, 1, rule, edges, size)
    assert {cell for cell in blocks if fates_under(rule)[blocks[cell]].lives} == expected
    assert World(rule, edges, board.size).next(frozenset(cells)) == expected


@pytest.mark.parametrize(
    ("rule", "block", "sentence"),
    [
        ("Life", 0b100_010_000, "1 live neighbour: dies of under-population"),
        ("Life", 0b100_010_001, "2 live neighbours: survives"),
        ("Life", 0b111_010_001, "4 live neighbours: dies of over-population"),
        ("Life", 0b111_000_000, "3 live neighbours: is born, by reproduction"),
        ("Life", 0b111_000_111, "6 live neighbours: stays dead"),
        ("HighLife", 0b111_000_111, "6 live neighbours: is born, by reproduction"),
        ("Seeds", 0b000_111_000, "2 live neighbours: dies, as every cell does under this rule"),
        ("2x2", 0b111_010_000, "3 live neighbours: dies, as this rule keeps only cells with 1, 2 or 5"),
        ("B2-a/S12", 0b110_000_000, "2 live neighbours, in the shape 2a: stays dead"),
        ("B2-a/S12", 0b010_000_010, "2 live neighbours, in the shape 2i: is born"),
        ("B2-a/S12", 0b110_010_000, "2 live neighbours: survives"),
        ("B1/SV", 0b111_000_101, "1 live neighbour at its four sides: is born, by reproduction"),
        ("MAPAAD//w", 0b010_000_000, "1 live neighbour, in just these places: is born"),
    ],
)
def test_reasons(rule, block, sentence):
    assert str(fates_under(parse_rule(rule))[block].reason) == sentence


@pytest.mark.parametrize(
    ("make", "identity"),
    [
        (lambda: board_with(set()), ("empty", None, None)),
        (lambda: board_with(drawn(BLOCK, (-(2**61), 5))), ("still life", 1, (0, 0))),
        (lambda: board_with(drawn("## / #.")), ("unknown", None, None)),
        (lambda: board_with(drawn("#")), ("unknown", None, None)),
        (lambda: board_with(drawn(R_PENTOMINO)), ("unknown", None, None)),
        (lambda: board_with(drawn(GLIDER)), ("spaceship", 4, (1, 1))),
        (lambda: board_with({(-x, y) for x, y in drawn(GLIDER)}), ("spaceship", 4, (-1, 1))),
        (lambda: board_with(drawn(GLIDER, (8, 6)), "wrap", (9, 8)), ("spaceship", 4, (1, 1))),
        (lambda: board_with(drawn("###") | drawn("#/#/#", (11, -1)), "wrap", (20, 9)), ("oscillator", 2, (0, 0))),
        (lambda: board_with(drawn("###"), "dead", (3, 3)), ("unknown", None, None)),
        (lambda: board_with(drawn(GLIDER) | drawn(BLOCK, (-9, 9))), ("unknown", None, None)),
        (lambda: scene("twin-bees-shuttle"), ("oscillator", 46, (0, 0))),
        (lambda: scene("lightweight-spaceship"), ("spaceship", 4, (2, 0))),
        (lambda: scene("gosper-glider-gun"), ("unknown", None, None)),
        (lambda: scene("seeds"), ("unknown", None, None)),
    ],
)
def test_identify(make, identity):
    board = make()
    before = live(board)
    found = board.identify()
    assert ((found.kind, found.period, found.shift), live(board), board.generation) == (identity, before, 0)


def test_a_vast_pattern_is_not_listed():
    full = "$".join(["*" * 8] * 8) + "$\n" + "".join(f"{level} {f'{level - 3} ' * 4}\n" for level in range(4, 41))
    board = loads(f"[M2]\n{full}")
    assert (board.population, board.identify().kind) == (2**80, "unknown")
    with pytest.raises(PatternError, match="limit of 200,000"):
        board.census()


def test_the_census_of_the_r_pentomino():
    board = board_with(drawn(R_PENTOMINO))
    for generations in 1103, 1, 10**6:
        board.advance(generations)
        assert board.census() == {"block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "loaf": 1, "ship": 1}


@pytest.mark.parametrize("name", known_objects())
def test_each_known_object_is_named_in_every_phase_and_orientation(name):
    cells, flock = set(known_objects()[name]), set()
    period = board_with(cells).identify().period
    assert (period == 1) == (name in STILL_LIFES)
    for phase in range(min(period, 15)):
        for turn, (across, down, swap) in enumerate(product((1, -1), (1, -1), (1, -1))):
            flock |= moved({(across * x, down * y)[::swap] for x, y in cells}, 150 * phase, 150 * turn)
        cells = oracle(cells)
    assert board_with(flock).census() == {name: 8 * min(period, 15)}


@pytest.mark.parametrize(
    ("make", "census"),
    [
        (lambda: board_with(oracle(drawn("### / .#."), 9)), {"blinker": 4}),
        (lambda: board_with(oracle(drawn("### / .#."), 10)), {"blinker": 4}),
        (lambda: board_with(drawn("##.## / ##.##")), {"block": 2}),
        (lambda: board_with(drawn(BLOCK, (18, 7)) | drawn(GLIDER, (6, 7)), "wrap", (19, 8)), {"block": 1, "glider": 1}),
        (lambda: board_with(drawn(BLOCK) | drawn("###", (5, 0)), "dead", (9, 9)), {"block": 1, "unknown": 1}),
        (lambda: board_with(drawn(BLOCK), rule="Seeds"), {"unknown": 1}),
        (lambda: board_with(drawn(BLOCK), rule="HighLife"), {"block": 1}),
        (lambda: board_with(set()), {}),
        (lambda: loads("xs10_4al96"), {"unknown": 1}),
        (lambda: board_with(drawn("##... / #.#.. / ..... / ..#.# / ...##")), {"unknown": 1}),
    ],
)
def test_neighbours_edges_and_rules_in_a_census(make, census):
    assert make().census() == census


@given(seeds)
def test_a_settled_soup_s_census_does_not_change_with_time(seed):
    board = board_with(soup(seed, 16, 16))
    board.advance(50_000)
    counts = Counter(board.census())
    board.advance(7)
    assert Counter(board.census()) == counts


@pytest.mark.parametrize("leaps", [False, True])
@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("diehard", "Died out at generation 130"),
        ("pi-heptomino", "Settled at generation 173, period 2"),
        ("r-pentomino", "Settled at generation 1,103, with spaceships flying off"),
        ("acorn", "Settled at generation 5,206, with spaceships flying off"),
        ("making-a-spaceship", "Became a spaceship at generation 51, period 4"),
        ("lightweight-spaceship", "A spaceship, period 4, moving 2 right"),
        ("gosper-glider-gun", None),
    ],
)
def test_the_detector_finds_the_exact_generation(name, sentence, leaps):
    board = scene(name)
    detector = EndingDetector(board.engine, board.rule)
    detector.goal = 10**9 * leaps
    ending = finished(detector.searching(40_000 if sentence else 2000))
    assert (ending and str(ending.described(wraps=False))) == sentence


@given(seeds, st.sampled_from(["dead", "wrap"]))
def test_a_leaping_detector_agrees_with_the_oracle(seed, edges):
    cells, seen = soup(seed, 9, 9), {}
    board = board_with(cells, edges, (9, 9))
    while frozenset(cells) not in seen:
        seen[frozenset(cells)], cells = len(seen), oracle(cells, 1, board.rule, edges, (9, 9))
    detector = EndingDetector(board.engine, board.rule, stretch=max(4, len(seen) - seen[frozenset(cells)]))
    detector.goal = 10**6
    assert finished(detector.searching()).generation == seen[frozenset(cells)]


@pytest.mark.parametrize(
    ("seed", "edges", "size"),
    [(seed, *world) for seed in range(8) for world in (("infinite", None), ("wrap", (12, 10)))],
)
def test_the_ending_is_the_same_from_either_recorder(seed, edges, size, monkeypatch):
    board = board_with(soup(seed, 5, 5), edges, size)
    by_sparse = finished(EndingDetector(board.engine, board.rule).searching(6000))
    monkeypatch.setattr("lifeboard.life.analysis.recording.MOST_SPARSE_CELLS", -1)
    assert finished(EndingDetector(board.engine, board.rule).searching(6000)) == by_sparse is not None
