"""Trials, their tally, the command, and what the maths lesson says of them."""

import csv
import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lifeboard
from lifeboard import PatternError, loads
from lifeboard.learn.experiments.tally import things_on
from lifeboard.learn.experiments.trials import outcome_of
from lifeboard.learn.lessons.boards import step_board
from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.library.objects import STILL_LIFES, known_objects
from lifeboard.life.analysis.apgcode import apgcode_of
from lifeboard.life.analysis.census import World
from lifeboard.life.analysis.job import finished
from lifeboard.life.quota import Quota
from tests.support.app import App
from tests.support.classroom import Classroom, settle
from tests.support.oracle import live
from tests.support.strategies import seeds

DENSITIES = [5, 10, 20, 30, 40, 50, 60, 70, 80, 90]
USUAL = {"size": 64, "density": 0.35, "rule": "Life", "edges": "wrap"}


def soups(*arguments):
    command = [sys.executable, "-m", "lifeboard", "soups", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def experiment(room, page, conditions, trials, seed=1):
    done, sent = [], {"conditions": [USUAL | one for one in conditions], "trials": trials, "seed": seed}
    while len(done) < trials * len(conditions):
        answer = json.loads(room.request(page, "experiment", json.dumps(sent | {"done": len(done)})).body)
        if "error" in answer:
            return answer["error"]
        done += answer["trials"]
    return done


@settings(max_examples=80)
@given(
    seeds,
    st.integers(1, 22),
    st.integers(1, 22),
    st.sampled_from([None, "HighLife", "B3/S2-i34q", "Brian's Brain"]),
    st.sampled_from(["wrap", "dead", "klein"]),
)
def test_the_first_repeat_is_found_as_by_looking_at_every_generation(seed, width, height, rule, edges):
    board = lifeboard.soup(width, height, density=0.35, seed=seed, rule=rule, edges=edges)
    outcome, seen = outcome_of(board, 10**5), {}
    while (state := np.asarray(board).tobytes()) not in seen:
        seen[state] = board.generation
        board.advance()
    assert (outcome.settled_at, outcome.period) == (seen[state], board.generation - seen[state])
    assert np.asarray(outcome.board).tobytes() == state


def test_a_seed_gives_the_same_soup_in_every_release():
    assert lifeboard.soup(6, 2, seed=1).dumps("json") == "[[1,0,0,0,1,1],[0,0,1,1,0,1]]\n"
    assert lifeboard.soup(64, 64).dumps("json") != lifeboard.soup(64, 64).dumps("json")
    assert [lifeboard.soup(9, 7, density=density, edges="infinite").population for density in (0, 1)] == [0, 63]


@pytest.mark.parametrize(
    "bad", [{"density": 35}, {"density": float("nan")}, {"seed": -1}, {"edges": "x"}, {"width": 10**6}]
)
def test_a_bad_soup_is_refused(bad):
    with pytest.raises(PatternError):
        lifeboard.soup(**{"width": 8, "height": 8} | bad)


def test_ash_on_a_large_torus_has_the_published_density():
    left = [outcome_of(lifeboard.soup(512, 512, density=0.375, seed=seed), 10**5).board.population for seed in range(8)]
    assert np.mean(left) / 512**2 == pytest.approx(0.0287, abs=0.0006)


@pytest.mark.parametrize("edges", ["wrap", "dead"])
def test_the_tally_agrees_with_the_census_of_the_whole_board(edges):
    total = Counter()
    for seed in range(40):
        outcome = outcome_of(lifeboard.soup(48, 48, density=0.35, seed=seed, edges=edges), 10**5)
        things = things_on(outcome.board, outcome.period)
        names = Counter(name if name in known_objects() else "unknown" for name, _ in things)
        assert names == outcome.board.census(), seed
        assert {(x % 48, y % 48) for _, cells in things for x, y in cells} == live(outcome.board)
        total += names
    assert {name for name, _ in total.most_common(3)} == {"block", "blinker", "beehive"}


def test_apgcodes_are_catagolue_s():
    known = STILL_LIFES | {"blinker": "xp2_7", "glider": "xq4_153", "pentadecathlon": "xp15_4r4z4r4"}
    known["pulsar"] = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"
    for name, code in known.items():
        assert apgcode_of(finished(World().phases(known_objects()[name])), moves=name == "glider") == code
    far_apart = {(x + gap, y) for x in (0, 1) for y in (0, 1) for gap in (0, 4, 9, 60)}
    assert len(live(loads(apgcode_of([far_apart], moves=False)))) == 16


def test_the_command_and_the_page_give_the_same_trials_and_a_seed_gives_its_soup():
    rows = list(csv.DictReader(soups("--size", "32x32", "--density", "0.2,.5", "--trials", "3").stdout.splitlines()))
    with App() as app, Classroom(app) as room:
        trials = experiment(room, room.join(), [{"size": 32, "density": 0.2}, {"size": 32, "density": 0.5}], 3)
        opened = {"condition": USUAL | {"size": 32, "density": 0.2}, "seed": trials[0]["seed"]}
        room.request(room.host, "experiment/open", json.dumps(opened))
        first = lifeboard.soup(32, 32, density=0.2, seed=int(rows[0]["seed"]))
        assert settle(room.host)["cells"] == live(first)
    columns = "seed", "settled_at", "population", "period"
    assert [[int(row[key]) for key in columns] for row in rows] == [
        [trial[key] for key in columns] for trial in sorted(trials, key=lambda one: one["condition"])
    ]
    first.advance(int(rows[0]["settled_at"]))
    assert (first.population, len({row["seed"] for row in rows})) == (int(rows[0]["population"]), 6)


def test_a_trial_that_does_not_settle_is_kept_and_said_to_be_so():
    result = soups("--size", "32x32", "--density", "0.3", "--trials", "2", "--rule", "B34/S23", "--limit", "1000")
    assert [line.partition(",")[2] for line in result.stdout.splitlines()[1:]] == ["0.3,,,"] * 2
    assert "2 of 2 did not settle within 1,000" in result.stderr
    refused = soups("--size", "32x32", "--density", "35", "--trials", "2")
    assert (refused.returncode, refused.stdout, "from 0 to 1" in refused.stderr) == (2, "", True)


@pytest.mark.parametrize(
    ("bad", "says"), [({"size": 257}, "256"), ({"density": 2}, "100%"), ({"rule": "Wireworld"}, "alive or dead")]
)
def test_a_bad_experiment_is_refused(bad, says):
    with App() as app, Classroom(app) as room:
        assert says in experiment(room, room.host, [{}, bad], 1)


def test_what_the_maths_lesson_says_of_the_usual_experiment_is_true():
    with App() as app, Classroom(app) as room:
        trials = experiment(room, room.host, [{"density": percent / 100} for percent in DENSITIES], 20)
    lasted, left = (
        {percent: np.array([one[key] for one in trials[at::10]]) for at, percent in enumerate(DENSITIES)}
        for key in ("settled_at", "population")
    )
    for percent in 20, 30, 40, 50, 60:
        assert 900 < lasted[percent].mean() < 1600
        assert lasted[percent].max() > 5 * lasted[percent].min()
        assert left[percent].mean() == pytest.approx(120, abs=5)
    assert max(lasted[percent].mean() for percent in (5, 80, 90)) < 100
    steps = built_in_lessons()["density"].steps
    boards = [step_board(steps[at], Quota()) for at in (0, 5, 6)]
    assert [np.asarray(board).mean() for board in boards] == pytest.approx([0.35, 0.9, 0.05], abs=0.025)
    assert [outcome_of(board, 1000).settled_at < 10 for board in boards] == [False, True, True]
    assert outcome_of(boards[0], 1000).settled_at == 151
