"""Hand-ins that are dropped on a class."""

import json
import tomllib
from pathlib import Path

import pytest

from tests.support.app import App
from tests.support.classroom import settle
from tests.support.hand_ins import ALL_RIGHT, ALL_WRONG, HomeworkClass, hand_ins_of
from tests.support.lessons import CHOOSE, CODE_LESSON, LESSON, MAKE, PREDICT, WRITE, run_of
from tests.support.people import owner_of

FORMAT_1 = Path(__file__).parents[1] / "takeaway/hand-in-1.txt"
RIGHT, WRONG = ([(None, 0), *[(outcome, 1)] * 4] for outcome in ("right", "wrong"))
EDITED = LESSON.replace("square of four", "group of four")


@pytest.fixture
def room(app):
    with HomeworkClass(app) as room:
        yield room


def doubts(report):
    return [(row["name"], row["doubt"]) for row in report["unsettled"]]


def post_to_lesson(room, path, **body):
    answer = room.server.request(f"/api/lessons/{room.lesson_id}{path}", json.dumps(body), Cookie=room.host.cookie)
    assert answer.status == 200


def test_a_hand_in_that_the_first_exported_page_made_is_marked(room):
    room.set_homework(FORMAT_1.with_suffix(".toml").read_text("utf-8"))
    run_id = room.take(FORMAT_1.read_text("utf-8"))
    assert room.table(run_id) == {"Zoë Ó": [*RIGHT, ("answered", 1)]}
    assert room.work_at(5, run_id=run_id)[0]["text"].startswith("def game_of_life")


def test_they_are_matched_judged_and_downloaded_without_disturbing_a_lesson(room):
    hand_in, (jose, bo) = room.set_homework(), room.students("José Núñez", "Bo")
    room.start(jose, bo, text=CODE_LESSON)
    before = jose.lesson, jose.seat
    assert "host" in room.drop(hand_in("Bo"), page=bo)["error"]
    report = room.drop(
        hand_in("jose  NUNEZ"), "Hello", hand_in("Bo", ALL_WRONG), hand_in("Cy"), hand_in("Bo", {CHOOSE: "?"}, count=2)
    )
    assert (report["taken"], doubts(report)) == (2, [("Bo", "unusable"), ("Cy", "unknown"), ("", "unusable")])
    settle(jose)
    assert (jose.lesson, jose.seat) == before
    run_id = report["run_id"]
    assert room.table(run_id) == {"Bo": WRONG, "José Núñez": RIGHT}
    assert b"Bo,0,4" in room.request(room.host, f"runs/{run_id}/results.csv").body
    work = room.work_at(MAKE, jose, run_id)[0]
    assert room.call(room.host, f"runs/{run_id}/{MAKE}/{work['guest']}/{work['order']}/show") == {}
    assert settle(room.host)["population"] == "5"


def test_repeats_older_and_newer_hand_ins_and_a_teacher_s_mark(room):
    hand_in = room.set_homework()
    run_id = room.take(first := hand_in("Ada", ALL_WRONG, count=5))
    work = room.work_at(WRITE, run_id=run_id)[0]
    room.call(room.host, f"runs/{run_id}/{WRITE}/{work['guest']}/{work['order']}/mark", is_right=True)
    report = room.drop(first, hand_in("ada", browser="of Ada", count=4))
    assert (report["taken"], report["repeats"], room.table(run_id)["Ada"]) == (0, 2, [*WRONG[:4], ("right", 1)])
    assert room.take(hand_in("Ada", ALL_RIGHT | {WRITE: "a box"}, count=6)) == run_id
    assert room.table(run_id)["Ada"][1:] == [("wrong", 1), ("right", 2), ("right", 2), ("right", 1)]


def test_one_name_with_two_students_or_two_browsers_is_for_the_teacher(room):
    hand_in, (_, second) = room.set_homework(), room.students("Sam", "sam")
    report = room.drop(hand_in("Sam"), hand_in("Cy"), hand_in("Cy", ALL_WRONG, browser="another"))
    assert doubts(report) == [("Cy", "whose"), ("Cy", "whose"), ("Sam", "whose")]
    assert len({name for _, name in report["students"]}) == 2
    one, other, sam = report["unsettled"]
    room.settle([sam], "student", second.seat["number"])
    assert doubts(room.settle([one], "new")) == [("Cy", "whose")]
    run_id = room.settle([other], "new")["run_id"]
    assert room.drop(hand_in("Sam", {WRITE: "a box"}, count=2))["unsettled"] == []
    assert [one["is_right"] for one in room.work_at(WRITE, second, run_id)] == [True, False]
    assert [cells for name, cells in room.table(run_id).items() if name.startswith("Cy")] in (
        [RIGHT, WRONG],
        [WRONG, RIGHT],
    )
    report = room.drop(hand_in("Di", browser="of Sam"))
    assert doubts(report) == [("Di", "whose")]
    assert room.settle(report["unsettled"], "discard")["unsettled"] == []


def test_another_lesson_of_the_same_title_is_other_homework(room):
    first = room.take(room.set_homework()("Ada"))
    report = room.drop(room.set_homework(EDITED)("Ada", browser="another"))
    assert (report["taken"], report["run_id"] != first) == (1, True)


@pytest.mark.parametrize("comes_first", [True, False])
def test_an_absent_student_s_hand_in_joins_the_class_s_results_and_outlasts_reveals(room, comes_first):
    hand_in, (ada,) = room.set_homework(), room.students("Ada")
    room.start(ada, step=PREDICT)
    room.hand_in(ada, cells=[[0, 0]])
    if not comes_first:
        room.reveal(ada)
    report = room.settle(room.drop(hand_in("Bo"))["unsettled"], "new")
    assert doubts(report) == [("Bo", "absent")]
    assert room.settle(report["unsettled"], "class")["run_id"] == run_of(ada)["id"]
    room.reveal(ada)
    (bo,) = room.students("bö")
    room.host.until(lambda: any(guest["same_as"] for guest in room.host.people["guests"]))
    (earlier,) = (guest["same_as"] for guest in room.host.people["guests"] if guest["same_as"])
    room.arrange(bo, kind="samestudent", guest=bo.seat["number"], earlier=earlier)
    room.go_to(CHOOSE, ada, bo)
    room.reveal(ada, bo)
    assert (bo.seat["name"], room.table()["Bo"]) == ("Bo", RIGHT)
    room.settle(room.drop(hand_in("Ada"))["unsettled"], "class")
    assert room.table()["Ada"][1:3] == [("wrong", 1), ("right", 1)]


def test_a_hand_in_that_came_after_a_reveal_stays_when_a_device_that_saw_it_is_confirmed(room):
    hand_in, (phone,) = room.set_homework(), room.students("B.")
    room.start(phone, step=PREDICT)
    room.reveal(phone)
    room.settle(room.settle(room.drop(hand_in("Bo"))["unsettled"], "new")["unsettled"], "class")
    room.arrange(phone, kind="samestudent", guest=phone.seat["number"], earlier=2)
    assert room.table() == {"Bo": RIGHT}


def test_a_practice_copy_and_an_edited_or_deleted_lesson_wait(room):
    hand_in, _ = room.set_homework(), room.students("Ada", "Bo", "Cy")
    report = room.drop(hand_in("Ada", is_practice=True))
    assert doubts(report) == [("Ada", "practice")]
    room.settle(report["unsettled"], "discard")
    post_to_lesson(room, "", revision=1, lesson=tomllib.loads(EDITED))
    edited = hand_ins_of(room.lesson_id, EDITED)
    (row,) = room.drop(hand_in("Ada"))["unsettled"]
    assert (row["doubt"], row["reason"].endswith("3 of 4. Steps left out: 5.")) == ("changed", True)
    run_id = room.settle([row], "changed")["run_id"]
    assert (room.take(edited("Bo")), room.drop(hand_in("Ada"))["repeats"]) == (run_id, 1)
    assert [room.table(run_id)[name] for name in ("Ada", "Bo")] == [[*RIGHT[:4], (None, 0)], RIGHT]

    room.call(room.host, f"runs/{run_id}/erase")
    post_to_lesson(room, "/delete")
    report = room.drop(edited("Bo"), hand_ins_of("gone", CODE_LESSON)("Cy", {0: "pass"}))
    assert doubts(report) == [("Bo", "changed"), ("Cy", "unusable")]
    assert room.table(room.settle(report["unsettled"][:1], "changed")["run_id"])["Bo"] == RIGHT
    room.set_homework(CODE_LESSON)
    assert room.settle()["taken"] == 1


def test_programs_count_for_nothing_until_each_has_been_run(room):
    hand_in = room.set_homework(CODE_LESSON)
    run_id = room.take(hand_in("Ada", {0: "# Second"}, count=2), hand_in("Ada", {0: "# First"}))
    assert (room.table(run_id)["Ada"][0], room.notes(run_id)) == (("answered", 2), {"Ada": ["unconfirmed"]})
    assert b"Ada,0,1" in room.request(room.host, f"runs/{run_id}/results.csv").body
    assert room.call(room.host, f"runs/{run_id}/marking")["program"]["text"] == "# Second"
    work = room.work_at(0, run_id=run_id)[0]
    room.call(room.host, f"runs/{run_id}/0/{work['guest']}/{work['order']}/mark", is_right=False)
    assert room.call(room.host, f"runs/{run_id}/marking")["program"]["text"] == "# First"


def test_a_drawing_that_cannot_be_judged_costs_only_its_own_step(room):
    hand_in = room.set_homework()
    vast, far = [[x, 0] for x in range(1001)], [[0, 0], [2**31 - 1, 1 - 2**31]]
    run_id = room.take(hand_in("Ada", ALL_RIGHT | {MAKE: vast}), hand_in("Bo", ALL_RIGHT | {MAKE: far}))
    assert [*room.table(run_id).values()] == [[*RIGHT[:2], ("wrong", 1), *RIGHT[3:]]] * 2
    assert "1,000 cells" in room.work_at(MAKE, run_id=run_id)[0]["verdict"]


def test_they_outlast_a_restart_go_into_a_backup_and_are_erased_with_the_class(tmp_path):
    with App(tmp_path / "one") as app:
        teacher = owner_of(app)
        with HomeworkClass(app, code := teacher.make_board("Year 8"), teacher.cookie) as room:
            hand_in = room.set_homework()
            run_id = room.take(hand_in("Adalind"))
            room.drop(hand_in("Bohumil"), "Hello")
            app.stop()
    with App(tmp_path / "one") as app, HomeworkClass(app, code, teacher.cookie) as room:
        assert room.settle()["unsettled"][0]["name"] == "Bohumil"
        assert room.drop(hand_in("Adalind", count=2))["run_id"] == run_id
        backup = app.request("/api/backup", Cookie=teacher.cookie).body
        assert b"Adalind" in b"".join(path.read_bytes() for path in (tmp_path / "one").glob("*.sqlite3*"))
        room.request(room.host, "erase-class", "{}")
        stored = b"".join(path.read_bytes() for path in (tmp_path / "one").glob("*.sqlite3*"))
        assert [word for word in (b"Adalind", b"H4sI", b"adalind") if word in stored] == []
    with App(tmp_path / "two") as app:
        (teacher := owner_of(app)).request("/api/backup", backup)
        with HomeworkClass(app, code, teacher.cookie) as room:
            assert room.settle(room.settle()["unsettled"][:1], "new")["run_id"] == run_id
            assert room.table(run_id) == {"Adalind": RIGHT, "Bohumil": RIGHT}


def test_a_backup_brings_back_an_erased_class_that_had_only_waiting_hand_ins(app):
    teacher = owner_of(app)
    with HomeworkClass(app, teacher.make_board("Year 8"), teacher.cookie) as room:
        room.drop(room.set_homework()("Ada"))
        backup = teacher.request("/api/backup").body
        assert b"here already" in teacher.request("/api/backup", backup).body
        room.request(room.host, "erase-class", "{}")
    assert b"Restored 1 board" in teacher.request("/api/backup", backup).body


def test_a_name_like_that_of_a_student_who_has_not_handed_in_is_not_offered_as_new(room):
    hand_in, (annabel,) = room.set_homework(), room.students("Annabel")
    (row,) = room.drop(hand_in("Anabel"))["unsettled"]
    assert (row["doubt"], row["likely"]) == ("whose", annabel.seat["number"])
    assert doubts(room.drop(hand_in("Annabel"))) == [("Anabel", "unknown")]
