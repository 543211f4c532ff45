"""What exported web pages hold, and what they do not."""

import json
import subprocess
import sys

import numpy as np
import pytest
from msgspec.structs import replace

from lifeboard import PatternError, loads
from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.learn.lessons.files import read_lesson
from lifeboard.takeaway.contents import Appearance
from lifeboard.takeaway.pages import board_page, gallery_page, lesson_page, step_keys
from tests.support.app import App
from tests.support.classroom import dot
from tests.support.lessons import BOAT_GIVEN, LESSON, MAKE, LessonClass, run_of
from tests.support.states import SAND, states_of
from tests.support.web_pages import contents_of

HOSTILE = "</title></script><img src=x onerror=alert(1)>"
SOLVED = LESSON.replace("goal =", 'solution = """\nOO.\nO.O\n.O.\n"""\ngoal =')


def soup(side):
    board = loads(f"x = 0, y = 0, rule = B3/S23:T{side},{side}\n!")
    board.paint(np.argwhere(np.random.default_rng(1).random((side, side)) < 0.35))
    return board


@pytest.mark.parametrize(
    "text",
    [
        f"#N {HOSTILE}\n#O {HOSTILE}\n#C {HOSTILE}\n#CXRLE Pos=-5,7 Gen=12\nx = 3, y = 3\nbo$2bo$3o!",
        "x = 3, y = 1, rule = /2/200:K6*,4\nABqA!",
        f"x = 1, y = 3, rule = Sand\nA2$B!\n{SAND}",
    ],
)
def test_a_page_is_small_keeps_words_as_text_and_opens_as_its_board(text):
    page = board_page(board := loads(text))
    opened = loads(page)
    assert (len(page) < 200_000, b"<img src=x" in page, b"</title></script>" in page) == (True, False, False)
    assert (opened.dumps("rle"), states_of(opened)) == (board.dumps("rle"), states_of(board))


def test_a_soup_of_256_is_an_ordinary_board_and_a_far_larger_one_is_refused():
    assert len(board_page(soup(256))) < 200_000
    with pytest.raises(PatternError, match="too large for a web page"):
        board_page(soup(1500))
    (wide := loads("o!")).paint([(2**40, 0)])
    with pytest.raises(PatternError, match="too wide for a web page"):
        board_page(wide)
    gallery = contents_of(gallery_page("", [loads("#N Small\nx = 1, y = 1\no!"), wide], Appearance()))
    assert ([board["name"] for board in gallery["boards"]], "Too large" in gallery["note"]) == (["Small"], True)


def test_only_a_practice_copy_has_answers():
    lesson = read_lesson(SOLVED.encode())
    homework, practice = (contents_of(lesson_page(lesson, "id", Appearance(), flag)) for flag in (False, True))
    steps = tuple(step.without_key() for step in lesson.steps)
    assert homework == contents_of(lesson_page(replace(lesson, notes="", steps=steps), "id", Appearance(), False))
    assert homework["steps"][1]["view"]["lives"] == []
    assert (practice["steps"][3]["view"]["right_answers"], len(practice["steps"][MAKE]["solution"])) == (["It dies"], 5)
    assert "teacher only" not in json.dumps(practice)
    with pytest.raises(PatternError, match="holds a lesson or a gallery"):
        loads(lesson_page(lesson, "id", Appearance(), False))


def test_a_steps_key_changes_only_with_what_it_asks():
    keys = step_keys(read_lesson(LESSON.encode()))
    edited = LESSON.replace("four live", "five live").replace('["block", "a block"]', '"block"\nspeed = 2')
    assert [old == new for old, new in zip(keys, step_keys(read_lesson(edited.encode())), strict=True)] == [
        1,
        1,
        1,
        0,
        1,
    ]
    twice = step_keys(read_lesson((LESSON + LESSON[LESSON.index("[[step]]") :]).encode()))
    assert (twice[:5], len(set(twice))) == (keys, 10)


@pytest.mark.parametrize("name", built_in_lessons())
def test_every_ready_made_lesson_makes_a_small_page(name):
    assert len(lesson_page(built_in_lessons()[name], name, Appearance(), is_practice=True)) < 200_000


def test_the_command_writes_a_page_of_the_pattern_as_it_is(tmp_path):
    command = [sys.executable, "-m", "lifeboard", "run", "-", "-o", tmp_path / "glider.html"]
    subprocess.run(command, input=b"bo$2bo$3o!", check=True)
    assert contents_of((tmp_path / "glider.html").read_bytes())["boards"][0]["generation"] == "0"


def test_a_gallery_has_drawings_and_no_real_names_unless_they_are_asked_for():
    with App() as app, LessonClass(app) as room:
        ada, bo, cy = room.students("Ada", "Bo", "Cy")

        def gallery(query=""):
            response = room.request(room.host, f"gallery?{query}")
            if response.status != 200:
                return json.loads(response.body)["error"]
            boards = contents_of(response.body)["boards"]
            assert "names=true" in query or "Ada" not in json.dumps(boards)
            return {one["name"]: sum(cells.count("1") for *_, cells in one["tiles"]) for one in boards}

        room.host.ask("clear")
        room.arrange(ada, bo, cy, own_boards=True)
        assert "no drawings" in gallery()
        ada.ask("paint", **dot(3))
        ada.ask("describe", part="name", text="Ada's dot")
        ada.ask("step")
        assert (gallery("names=true"), list(gallery().values())) == ({"Ada": 1}, [1])
        assert room.request(ada, "gallery").status == 403

        room.start(ada, bo, cy, step=MAKE)
        ada.ask("paint", **dot(1, 2))
        room.judge(ada)
        bo.ask("paint", **dot(6, 6) | {"cells": [[0, 0], [1, 0]]})
        drawn = {"Ada": len(BOAT_GIVEN) + 1, "Bo": len(BOAT_GIVEN) + 2}
        assert gallery("names=true") == drawn
        of_step = f"run={run_of(room.host)['id']}&step={MAKE}"
        room.end()
        assert (gallery(f"{of_step}&names=true"), sorted(gallery(of_step).values())) == (drawn, sorted(drawn.values()))
