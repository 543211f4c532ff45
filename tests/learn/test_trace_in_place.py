import importlib.util
import inspect
import re

import numpy as np
from hypothesis import given

from lifeboard import game_of_life
from lifeboard.learn import trace_in_place
from lifeboard.learn.trace_in_place import trace
from lifeboard.life import in_place
from tests.support.strategies import seeds


@given(seeds)
def test_a_trace_marks_and_then_settles_as_the_real_function_does(seed):
    rows = (np.random.default_rng(seed).random((4, 5)) < 0.4).astype(int).tolist()
    traced, replayed, marked = trace(rows), [list(row) for row in rows], None
    for step in traced.steps:
        marked = marked or (step.is_settling and [list(row) for row in replayed])
        if step.cell:
            x, y = step.cell
            assert step.value == replayed[y][x] or traced.source[step.line].strip().startswith("row[x] =")
            replayed[y][x] = step.value
    assert (np.array(marked) % 2).tolist() == rows
    game_of_life(rows)
    assert replayed == rows


def test_a_trace_shows_the_count_and_says_which_line_asks_for_it():
    traced = trace([[1, 1, 1]])
    assert "% 2" in "".join(traced.counting_source)
    assert [step.neighbours for step in traced.steps if step.is_counting] == [1, 2, 1]


def test_a_trace_follows_the_real_function(monkeypatch):
    monkeypatch.setattr(in_place, "live_neighbours", lambda *_: [3])
    assert [step.value for step in trace([[0]]).steps if step.cell] == [0, 0, 2, 2, 2, 1]


def test_a_trace_does_not_depend_on_how_the_source_is_indented(monkeypatch, tmp_path):
    rows, path = [[0, 1], [1, 1]], tmp_path / "narrow.py"
    expected = trace(rows)
    path.write_text(re.sub(r"(?m)^(?: {4})+", lambda spaces: spaces[0][::2], inspect.getsource(in_place)), "utf-8")
    spec = importlib.util.spec_from_file_location("narrow", path)
    spec.loader.exec_module(narrow := importlib.util.module_from_spec(spec))
    monkeypatch.setattr(trace_in_place, "mark_and_settle", narrow.mark_and_settle)
    assert (trace(rows).steps, trace(rows).source != expected.source) == (expected.steps, True)
    assert {step.neighbours for step in expected.steps} == {None, 2, 3}
