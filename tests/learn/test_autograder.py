"""`lifeboard.mark` says what the page says."""

import runpy
import sys
import threading
from pathlib import Path

import pytest

import lifeboard
from lifeboard.learn.marking import autograder
from tests.support.marking import marked
from tests.support.programs import ARRAY_IN_PLACE, MARKS, NOT_IN_PLACE, ON_A_SET, ON_A_TORUS, RIGHT, WRONG

FAILING = MARKS.replace("x < columns", "x < rows")


def function_in(source, name="game_of_life"):
    exec(compile(source, "student.py", "exec"), names := {})
    return names[name]


@pytest.mark.parametrize(
    "source", [MARKS, RIGHT["letters"], ARRAY_IN_PLACE, NOT_IN_PLACE["copied back"], FAILING, *WRONG.values()], ids=len
)
def test_it_gives_the_page_s_verdict_and_hints_and_prints_nothing(source, capsys):
    tracer = sys.gettrace()
    ours, (pages, _) = lifeboard.mark(function_in(source)), marked(source)
    assert (ours.brief, ours.mistakes, ours.example) == (pages.brief, pages.mistakes, pages.example)
    assert (capsys.readouterr().out, sys.gettrace()) == ("", tracer)


@pytest.mark.parametrize(
    ("function", "task", "otherwise"),
    [
        (function_in(ON_A_TORUS), {"edges": "wrap"}, "Wrong"),
        (function_in(NOT_IN_PLACE["returned"]), {"in_place": False}, "Not in place"),
        (function_in(ON_A_SET, "advance"), {"edges": "infinite"}, "Error"),
    ],
)
def test_the_task_can_be_set(function, task, otherwise):
    assert (lifeboard.mark(function, **task).verdict, lifeboard.mark(function).verdict) == ("Right", otherwise)


def test_a_loop_that_never_ends_is_stopped_though_it_catches_everything(monkeypatch):
    monkeypatch.setattr(autograder, "CALL_SECONDS", 0.05)
    endless = (
        "def game_of_life(board):\n  while True:\n    try:\n      while True:\n        n = 1\n    except:\n      pass"
    )
    assert "a loop that never ends" in lifeboard.mark(function_in(endless)).summary


def test_lifeboard_s_own_function_is_right_and_none_waits_for_input():
    assert lifeboard.mark(lifeboard.game_of_life).verdict == "Right"
    assert [one.name for one in lifeboard.mark(lambda board: input()).mistakes] == ["waiting for input()"]


def test_bad_arguments_are_refused():
    with pytest.raises(TypeError, match="not str"):
        lifeboard.mark(MARKS)
    with pytest.raises(ValueError, match="not 'torus'"):
        lifeboard.mark(len, edges="torus")


def test_the_example_scores_a_folder(tmp_path, monkeypatch, capsys):
    for name, source in {"a": MARKS, "b": NOT_IN_PLACE["returned"], "c": WRONG["survival on four"], "d": "("}.items():
        (tmp_path / f"{name}.py").write_text(source)
    monkeypatch.setattr(sys, "argv", ["autograder.py", str(tmp_path)])
    runpy.run_path(str(Path(__file__).parents[2] / "examples/autograder.py"))
    reports = capsys.readouterr().out.strip().split("\n\n")
    assert [report.split("\n")[0] for report in reports] == [
        "a: 10 points",
        "b: 7 points",
        "c: 0 points",
        "d: 0 points",
    ]
    assert "Survival on four. Check your conditions." in reports[2]


def test_a_function_that_reads_its_size_from_globals_is_right_and_gets_them_back():
    body = MARKS.replace("len(board[0])", "COLS").replace("len(board)", "ROWS")
    assert body != MARKS
    function = function_in(f"ROWS, COLS = 40, 60\n{body}")
    assert lifeboard.mark(function).verdict == "Right"
    assert (function.__globals__["ROWS"], function.__globals__["COLS"]) == (40, 60)


def test_what_another_thread_allocates_is_not_counted_against_a_function():
    def allocate():
        size = 0
        while not done.wait(0.03):
            bytearray(size := size + 10_000)

    done = threading.Event()
    (thread := threading.Thread(target=allocate)).start()
    try:
        assert {lifeboard.mark(function_in(MARKS)).verdict for _ in range(5)} == {"Right"}
    finally:
        done.set()
        thread.join()
