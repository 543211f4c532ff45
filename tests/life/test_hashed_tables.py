"""Long runs under a rule table give the same cells whether they are hashed or stepped."""

import numpy as np
import pytest

import lifeboard
from lifeboard import PatternError
from lifeboard.board import board_of
from lifeboard.library.scenes import scenes
from lifeboard.life.memory import MB, Budget
from lifeboard.life.quota import Quota
from lifeboard.life.tiles import hashing


def contents(board):
    return board.generation, board.cells().tolist(), board.states().tolist()


def stepped(board, generations):
    """Runs as short as these are never hashed."""
    board, target = board.copy(), board.generation + generations
    while board.generation < target:
        board.advance(min(target - board.generation, hashing.LEAST_GENERATIONS - 1))
    return board


def soup(rule, seed):
    return lifeboard.soup(40, 33, density=0.03 if "Ant" in rule else 0.5, seed=seed, rule=rule, edges="infinite")


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(hashing, "LEAST_SECONDS", -1)
    monkeypatch.setattr(hashing, "SHARE_AT_RISK", 1e12)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rule", ["WireWorld", "Immigration", "Langtons-Ant"])
def test_hashing_equals_stepping(eager, rule, seed):
    board, generations = soup(rule, seed), int(np.random.default_rng(seed).integers(300, 3000))
    expected = stepped(board, generations)
    board.advance(generations)
    assert contents(board) == contents(expected)


@pytest.mark.parametrize("interruption", ["paint", "rule", "shorter", "tidy", "give up"])
def test_a_tree_that_has_run_ahead_never_outlives_the_cells_that_it_came_from(eager, monkeypatch, interruption):
    board = soup("Immigration", 1)
    while not board.engine._hashing._ahead:
        board.advance_slice(5000)
    if interruption == "paint":
        board.set_cells([(x, 3) for x in range(30)], 2)
    elif interruption == "rule":
        board.rule = "WireWorld"
    elif interruption == "tidy":
        board.engine.tidy()
    elif interruption == "give up":
        monkeypatch.setattr(hashing, "SHARE_AT_RISK", -1e12)
    expected = stepped(board, generations := 700 if interruption == "shorter" else 5000)
    board.advance(generations)
    assert contents(board) == contents(expected)


def test_a_circuit_jumps_to_a_far_generation():
    scene = scenes()["running-lights"]
    board = board_of(scene.pattern(), Quota(), "infinite")
    expected = stepped(board, scene.period + 10**18 % scene.period)
    board.advance(10**18)
    assert contents(board)[1:] == contents(expected)[1:]


def test_a_jump_to_more_cells_than_fit_is_refused_and_leaves_a_true_generation():
    start = board_of(scenes()["ant-highway"].pattern(), Quota(budget=Budget(8 * MB)))
    board = start.copy()
    with pytest.raises(PatternError, match="8 MB"):
        board.advance(10**15)
    start.advance(board.generation)
    assert contents(board) == contents(start)
