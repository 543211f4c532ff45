import gzip
import io
import json
import os
import signal
import subprocess
import sys
from functools import partial

import pytest
from PIL import Image

from lifeboard import cli, limit_memory, loads
from tests.support.states import SAND

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    def run(*arguments, text=GLIDER):
        monkeypatch.setattr(sys, "argv", ["lifeboard", *arguments])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        try:
            cli.main()
        except SystemExit as stop:
            return stop.code, *capsys.readouterr()
        return 0, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    yield run
    limit_memory()


def test_one_generation_in_the_input_s_format(run):
    assert run("run", "-", text="[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]") == (0, "[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]\n", "")


def test_stats_stay_exact(run):
    _, out, _ = run("run", "-", "-g", "2^60", "--to", "stats")
    assert json.loads(out) == {
        "generation": 2**60,
        "population": 5,
        "rule": "B3/S23",
        "edges": "infinite",
        "size": None,
        "bounds": {"x": 2**58, "y": 2**58, "width": 3, "height": 3},
    }


@pytest.mark.parametrize("count", ["1e12", "10^12", "1,000,000,000,000"])
def test_ways_to_write_a_count(run, count):
    assert json.loads(run("run", "-", "-g", count, "--to", "stats")[1])["generation"] == 10**12


def test_rule_and_edges_replace_the_file_s_and_losses_are_noted(run):
    status, out, err = run(
        "run", "-", "--rule", "Seeds", "--edges", "wrap", "--to", "cells", text="x = 4, y = 3\n$b2o!"
    )
    assert (status, out) == (0, ".OO.\n....\n.OO.\n")
    assert err == "lifeboard: note: Plaintext cannot keep the rule B2/S or the wrapping edges. RLE can.\n"


def test_the_output_s_name_chooses_its_format(run, tmp_path):
    assert run("run", "-", "-g", "4", "-o", "out.mc.gz") == (0, "", "")
    text = gzip.decompress((tmp_path / "out.mc.gz").read_bytes())
    assert text.startswith(b"[M2]")
    assert loads(text).bounds == (1, 1, 3, 3)


@pytest.mark.parametrize(("kind", "frames"), [("png", 1), ("gif", 5)])
def test_pictures(run, kind, frames):
    assert run("run", "-", "-g", "4", "--to", kind, "-o", "picture")[0] == 0
    with Image.open("picture") as image:
        assert (image.format, image.n_frames) == (kind.upper(), frames)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run missing.rle", "missing.rle"),
        ("run .", "'.'"),
        ("run", "FILE"),
        ("run - -g -1", "not a count of generations"),
        ("run - --rule B0/S/3", "B0"),
        ("run - --edges round", "round"),
        ("run - --to docx", "docx"),
        ("run - -o no/such/out.rle", "no folder"),
        ("run - -g 10^30", r"limit of the plane"),
        ("run - -g 10^6 --rule Seeds --board-memory 1", "more than the 1 MB"),
        ("missing.rle", "missing.rle"),
        ("--port 70000", "70000"),
        ("--patterns missing", "missing"),
    ],
)
def test_bad_input_is_one_line_and_status_2(run, arguments, cause):
    status, out, err = run(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    "text", ["x = 3, y = 3, rule = B3/S23:T2000,2000\nbo$2bo$3o!", "x = 3, y = 3, rule = B2/S\nbo$2bo$3o!"]
)
def test_progress_shows_on_a_terminal_and_ctrl_c_stops_it(text, tmp_path):
    (tmp_path / "in").write_text(text)
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "lifeboard", "run", tmp_path / "in", "-g", "10^12"]
    allow_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A shell's background job ignores it.
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, preexec_fn=allow_ctrl_c) as process:
        shown = os.read(screen, 200)
        process.send_signal(signal.SIGINT)
        assert (process.wait(20), process.stdout.read()) == (130, b"")
    shown += os.read(screen, 5000)
    os.close(screen)
    os.close(terminal)
    assert b"of 1,000,000,000,000 (0%)" in shown
    assert shown.endswith(b"lifeboard: Stopped.\r\n")


def test_a_folder_of_rules_other_edges_and_a_format_that_cannot_hold_states(run, tmp_path):
    (tmp_path / "Sand.rule").write_text(SAND)
    pile = "x = 1, y = 4, rule = Sand\nA3$B!"
    status, out, _ = run("run", "-", "--rules", ".", "--edges", "Klein", text=pile)
    assert (status, "rule = Sand:K1*,4\n$A2$B!\n\n@RULE Sand" in out) == (0, True)
    for more, cause in (["--rules", ".", "--to", "cells"], "cannot hold"), ([], "--rules"), (["--edges", "x"], "edges"):
        status, out, error = run("run", "-", *more, text=pile)
        assert (status, out, cause in error) == (2, "", True)


def test_rle_beyond_golly_s_reach_is_noted(run):
    note = "lifeboard: note: Golly misplaces cells beyond ±10^9 in this format. For Golly, use macrocell.\n"
    assert run("run", "-", "-g", "2^40")[::2] == (0, note)
    assert run("run", "-", "-g", "2^40", "--to", "mc")[::2] == (0, "")
