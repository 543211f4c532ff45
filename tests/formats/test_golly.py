import shutil
import subprocess

import pytest

from lifeboard import load, loads
from lifeboard.formats.writers import FORMATS
from tests.support.oracle import soup
from tests.support.strategies import FAMILIES, random_rule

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
