import shutil
import subprocess
from pathlib import Path

import pytest

from lifeboard import load, loads
from lifeboard.formats.writers import FORMATS
from tests.formats.test_states import GRIDS
from tests.support.oracle import soup
from tests.support.states import LOOSE_TABLE, board_with, random_table, state_soup, states_of
from tests.support.strategies import FAMILIES, random_rule

GOLLY_RULES = Path("/usr/share/golly/Rules")
RANDOM_RULES = [str(random_rule(feature, seed)) for feature in FAMILIES.values() for seed in (1, 2)]


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly's bgolly is not installed")
@pytest.mark.parametrize("name", FORMATS)
def test_golly_reads_the_formats_that_are_said_to_be_read_and_no_others(name, tmp_path):
    board = loads("#N Glider\nx = 3, y = 3, rule = B3/S23:P9,7\nbo$2bo$3o!")
    ours, theirs = tmp_path / f"ours.{FORMATS[name].extension}", tmp_path / "theirs.rle"
    ours.write_text(board.dumps(name))
    subprocess.run(["bgolly", "-q", "-a", "HashLife", "-m", "0", "-o", theirs, ours], capture_output=True, timeout=60)
    assert (theirs.exists() and "bo$2bo$3o!" in theirs.read_text()) == FORMATS[name].golly_reads


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly's bgolly is not installed")
@pytest.mark.parametrize("grid", ["", ":T70,45", ":P70,45"])
@pytest.mark.parametrize("rule", [*RANDOM_RULES, "MAPaLk3Qg"])
def test_golly_runs_a_rule_as_we_do_and_spells_it_alike(rule, grid, tmp_path):
    board = loads(f"x = 0, y = 0, rule = {rule}{grid}\n!")
    board.paint(list(soup(1, 70, 45)))
    start, end = tmp_path / "start.rle", tmp_path / "end.rle"
    start.write_text(board.dumps("rle").replace(str(board.rule), rule))
    subprocess.run(["bgolly", "-q", "-m", "20", "-o", end, start], capture_output=True, timeout=60, check=True)
    board.advance(20)
    ours, theirs = (one.cells() - one.bounds[:2] for one in (board, load(end)))
    assert ours.tolist() == theirs.tolist() != []
    assert f"rule = {rule}{grid}" in end.read_text()


def as_golly_runs(board, algorithm, generations, folder):
    start, end = folder / "start.mc", folder / "end.mc"
    start.write_text(board.dumps("mc"))
    command = ["bgolly", "-q", "-a", algorithm, "-s", f"{folder}/", "-m", str(generations), "-o", end, start]
    subprocess.run(command, capture_output=True, timeout=60, check=True)
    return load(end, rules=folder)


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly's bgolly is not installed")
@pytest.mark.parametrize("rule", ["345/2/4", "12/2-a/30"])
@pytest.mark.parametrize("grid", [*GRIDS, ":K35*+1,40", ":K70,40"])
def test_golly_runs_generations_and_joins_edges_as_we_do(rule, grid, tmp_path):
    board = board_with(state_soup(1, 4, 35, 40), rule, grid)
    theirs = as_golly_runs(board, "Generations", 90, tmp_path)
    board.advance(90)
    assert (states_of(board), board.edges) == (states_of(theirs), theirs.edges)
    assert board.population


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly's bgolly is not installed")
@pytest.mark.parametrize("seed", range(30))
def test_golly_runs_a_random_table_as_we_do(seed, tmp_path):
    table = random_table(seed)
    (tmp_path / "Random.rule").write_text(table.text)
    board = board_with(state_soup(seed, table.states, 30, 30), "Random", table=table.text)
    theirs = as_golly_runs(board, "RuleLoader", 3, tmp_path)
    board.advance(3)
    assert states_of(board) == states_of(theirs) != {}


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly's bgolly is not installed")
def test_golly_reads_a_table_s_loose_spellings_and_its_last_symmetries_as_we_do(tmp_path):
    (tmp_path / "Loose.rule").write_text(LOOSE_TABLE)
    board = board_with(state_soup(1, 3, 30, 30), "Loose", table=LOOSE_TABLE)
    theirs = as_golly_runs(board, "RuleLoader", 3, tmp_path)
    board.advance(3)
    assert states_of(board) == states_of(theirs) != {}


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly's bgolly is not installed")
@pytest.mark.parametrize(
    "rule", ["B2-a2-c/S", "B22a/S", "B2a2/S1", "B2-a2a/S", "B2a2-c3/S22-a", "B3/2a34", "23/B3", "23/S3", "S23/3"]
)
def test_golly_reads_repeated_counts_and_missing_letters_as_we_do(rule, tmp_path):
    board = loads(f"x = 0, y = 0, rule = {rule}\n!")
    board.paint(list(soup(1, 30, 30)))
    start, end = tmp_path / "start.rle", tmp_path / "end.rle"
    start.write_text(board.dumps("rle").replace(str(board.rule), rule))
    subprocess.run(["bgolly", "-q", "-m", "2", "-o", end, start], capture_output=True, timeout=60, check=True)
    board.advance(2)
    ours, theirs = (one.cells() - one.bounds[:2] for one in (board, load(end)))
    assert ours.tolist() == theirs.tolist() != []


@pytest.mark.skipif(not (shutil.which("bgolly") and GOLLY_RULES.is_dir()), reason="Golly's rules are not installed")
def test_golly_runs_life_history_as_we_do(tmp_path):
    shutil.copy(GOLLY_RULES / "LifeHistory.rule", tmp_path)
    board = loads("x = 1, y = 1, rule = LifeHistory\nF!")
    for cell, state in state_soup(1, 7, 50, 50).items():
        board.set_cells([cell], state)
    theirs = as_golly_runs(board, "RuleLoader", 30, tmp_path)
    board.advance(30)
    assert states_of(board) == states_of(theirs) != {}
