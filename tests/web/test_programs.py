"""Students' programs as tries in a lesson, and the files that run them."""

import gzip

import pytest

from lifeboard.learn.marking.task import Task
from tests.support.app import App
from tests.support.classroom import settle
from tests.support.lessons import CODE_LESSON, LessonClass, place_of, run_of
from tests.support.marking import marked
from tests.support.programs import MARKS, ON_A_TORUS, WRONG

FAULTY = WRONG["survival on four"]


@pytest.fixture(scope="module")
def results():
    return {program: marked(program)[1] for program in (MARKS, FAULTY)}


def hand_in(room, page, program, results):
    return room.hand_in(page, text=program, results=results)


def mark_as_host(room, results, **how):
    """Do what a host's page does unasked. Returns the programs that it was given."""
    path, given, marked = f"runs/{run_of(room.host)['id']}/marking", [], None
    while program := room.call(room.host, path, marked=marked, **how)["program"]:
        given.append(program["text"])
        marked = {"step": program["step"]["index"], "text": program["text"], "results": results[program["text"]]}
    return given


def first_step(room):
    return {name: cells[0] for name, cells in room.table().items()}


def test_each_test_is_a_try_and_the_first_right_one_counts(app, results):
    with LessonClass(app) as room:
        ada, ben = room.students("Ada", "Ben")
        room.start(ada, ben, text=CODE_LESSON)
        assert "# Begin here." in run_of(ada)["step"]["starter"]
        for program in FAULTY, FAULTY, MARKS, FAULTY:
            assert hand_in(room, ada, program, results[program]) is None
        assert first_step(room) == {"Ada": ("right", 2), "Ben": (None, 0)}
        tries = room.get(room.host, f"runs/{run_of(ada)['id']}/0?guest={ada.seat['number']}")["attempts"]
        wrong = FAULTY, "Wrong: survival on four"
        assert [(one["text"], one["verdict"]) for one in tries] == [wrong, (MARKS, "Right"), wrong]
        settle(ben)
        assert "rows, columns" not in "".join(ben.heard)


def test_a_program_is_not_taken_without_all_its_results_or_at_another_kind_of_step(app, results):
    with LessonClass(app) as room:
        (ada,) = room.students("Ada")
        room.start(ada, text=CODE_LESSON)
        assert "has not finished its tests" in hand_in(room, ada, MARKS, results[MARKS][:1])
        assert "not the results for the boards" in hand_in(room, ada, MARKS, results[MARKS][::-1])
        assert "has not finished its tests" in room.hand_in(ada, text=MARKS)
        assert first_step(room) == {"Ada": ("started", 0)}
        room.start(ada)
        assert "does not take that kind" in hand_in(room, ada, MARKS, results[MARKS])


def test_a_host_s_marking_overrules_every_forged_try_of_that_program_and_outlasts_a_kill(tmp_path, results):
    with App(data=tmp_path) as server, LessonClass(server) as room:
        ada, ben = room.students("Ada", "Ben")
        room.start(ada, ben, text=CODE_LESSON)
        hand_in(room, ada, FAULTY, results[MARKS])
        assert (first_step(room)["Ada"], room.notes()["Ada"]) == (("right", 1), ["unconfirmed"])
        assert room.request(ada, f"runs/{run_of(ada)['id']}/marking", "{}").status == 403
        assert (mark_as_host(room, results), room.notes()["Ada"]) == ([FAULTY], [])
        hand_in(room, ben, FAULTY, results[MARKS])
        assert first_step(room) == {"Ada": ("wrong", 1), "Ben": ("wrong", 1)}
    with App(data=tmp_path) as server, LessonClass(server, room.code) as room:
        settle(room.host)
        assert first_step(room) == {"Ada": ("wrong", 1), "Ben": ("wrong", 1)}


def test_a_right_program_counts_though_the_class_moved_on_during_its_test_or_before_it(app, results):
    with LessonClass(app) as room:
        ada, ben, cy = room.students("Ada", "Ben", "Cy")
        room.start(ada, ben, cy, text=CODE_LESSON)
        place = place_of(ada)
        hand_in(room, ben, FAULTY, results[FAULTY])
        for page, draft in (ben, MARKS), (cy, FAULTY):
            room.draft(page, text=draft)
        assert mark_as_host(room, results) == [FAULTY]
        room.go_to(1, ada)
        assert room.hand_in(ada, **place, text=MARKS, results=results[MARKS]) is None
        assert mark_as_host(room, results) == [MARKS]
        assert list(first_step(room).values()) == [("right", 1), ("right", 2), ("started", 0)]


def test_a_step_on_a_torus_is_marked_on_a_torus_for_the_student_and_for_the_host(app):
    with LessonClass(app) as room:
        ada, ben = room.students("Ada", "Ben")
        room.start(ada, ben, text=CODE_LESSON.replace('"code"', '"code"\nedges = "wrap"\nsize = [8, 8]'))
        assert run_of(ada)["step"]["task"] == {"edges": "wrap", "born": [3], "survives": [2, 3], "in_place": True}
        results = {program: marked(program, Task("wrap"))[1] for program in (ON_A_TORUS, MARKS)}
        for page, program in (ada, ON_A_TORUS), (ben, MARKS):
            assert hand_in(room, page, program, results[program]) is None
        assert mark_as_host(room, results) == [ON_A_TORUS, MARKS]
        assert first_step(room) == {"Ada": ("right", 1), "Ben": ("wrong", 1)}
        assert "Bad request" in room.call(ada, "programs/mark", results=[], task={"born": [0]})["error"]


def test_a_step_whose_board_cannot_be_marked_runs_and_says_what_is(app, results):
    with LessonClass(app) as room:
        (ada,) = room.students("Ada")
        room.start(ada, text=CODE_LESSON.replace('"code"', '"code"\nrule = "WireWorld"'))
        assert "the rule is Life's, and the edges are dead" in run_of(ada)["step"]["limits"]
        hand_in(room, ada, MARKS, results[MARKS])
        assert first_step(room) == {"Ada": ("right", 1)}


def test_python_is_served_compressed(app):
    response = app.request("/static/any/vendor/pyodide/pyodide.asm.wasm")
    assert (response.headers["Content-Encoding"], gzip.decompress(response.body)[:4]) == ("gzip", b"\0asm")
