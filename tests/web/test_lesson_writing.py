import json
import subprocess
import sys
import time

import pytest

from lifeboard.errors import RefusedError
from lifeboard.learn.lessons.files import read_lesson
from lifeboard.store import lessons
from lifeboard.store.database import Database
from tests.support.wire import MAKERS, Client, Server, new_cookie

FILE = 'format = 1\ntitle = "Crowds"\n[[step]]\nkind = "ask"\ntext = "How many?"\nanswer = "three"\n'


class Teacher:
    def __init__(self, server):
        self.server, self.cookie = server, new_cookie()

    def send(self, path, body=None):
        body = body.encode() if isinstance(body, str) else None if body is None else json.dumps(body)
        return self.server.request(path if path.startswith("/api") else f"/api/lessons{path}", body, Cookie=self.cookie)

    def ask(self, path, body=None):
        response = self.send(path, body)
        assert response.status == 200, response.body
        return json.loads(response.body)

    def titles(self):
        return [one["title"] for one in self.ask("") if one["changed_at"] and not one["deleted_at"]]


def draft(revision, title, *steps):
    return {"revision": revision, "lesson": {"format": 1, "title": title, "step": steps}}


def test_a_lesson_is_saved_unfinished_and_never_over_newer_work(app):
    teacher = Teacher(app)
    path = "/" + teacher.ask("/new", "")["id"]
    first = draft(1, "Één", {"kind": "show"}, {"kind": "make"})
    saved = teacher.ask(path, first)
    assert saved == {
        "revision": 2,
        "problems": [None, {"key": "goal", "cause": "Choose a goal, or set a limit on the drawing."}],
    }
    assert teacher.ask(path, first) == saved
    assert teacher.send(path, draft(1, "From another tab")).status == 409
    assert b"Step 1, key speed" in teacher.send(path, draft(2, "", {"kind": "show", "speed": 0})).body
    assert b"at most 1 MB" in teacher.send(path, draft(2, "", *[{"kind": "show", "cells": "O" * 99_000}] * 11)).body
    assert b"Step 2, key goal" in teacher.send(f"{path}/file").body

    teacher.ask(path, draft(2, "Één", {"kind": "code", "speed": 5}))
    file = teacher.send(f"{path}/file")
    assert "filename=een.toml" in file.headers["Content-Disposition"]
    assert read_lesson(file.body).steps[0].is_run_in_browser
    assert "/" + teacher.ask("/open", file.body.decode())["id"] == path


def test_the_list_has_each_lesson_s_cover_with_a_small_picture(app):
    teacher = Teacher(app)
    path = "/" + teacher.ask("/open", 'summary = "Count."\nages = "9+"\nminutes = 5\npicture = ".pA O."\n' + FILE)["id"]
    assert teacher.ask("")[0]["cover"] == {"summary": "Count.", "ages": "9+", "minutes": 5, "picture": ".O\nO."}
    boards = [{"kind": "show", "cells": cells} for cells in ("..", "O" + "." * 126 + "O", "OOO")]
    teacher.ask(path, draft(1, "Wide", *boards))
    teacher.ask(f"{path}/delete", "")
    assert teacher.ask("")[0]["cover"] == {"picture": "O" + "." * 62 + "O"}
    for key, value in ("minutes", 0), ("ages", 9), ("picture", '"cat.png"'), ("summary", f'"{"x" * 201}"'):
        assert f"The lesson, key {key}" in teacher.send("/open", f"{key} = {value}\n{FILE}").body.decode()


def test_a_new_cover_does_not_outdate_a_lesson_that_is_open(app):
    teacher, room = Teacher(app), app.new_room()
    teacher.cookie = MAKERS[room]
    opened = teacher.ask("/open", FILE)
    start = f"/api/rooms/{room}/lesson/start", {"lesson": opened["id"]}
    teacher.ask(*start)
    for revision, (key, is_outdated) in enumerate({"summary": False, "title": True}.items(), 1):
        teacher.ask(f"/{opened['id']}", {"revision": revision, "lesson": opened["lesson"] | {key: "New"}})
        started = teacher.ask(*start)
        assert (started["was_open"], started.get("is_outdated", False)) == (True, is_outdated)


def test_lessons_are_opened_once_copied_deleted_and_kept_from_others(server):
    teacher, stranger = Teacher(server), Teacher(server)
    path = "/" + teacher.ask("/open", FILE)["id"]
    assert "/" + teacher.ask("/open", FILE + "# The same.")["id"] == path
    assert b"Step 1, key kind" in teacher.send("/open", FILE.replace("ask", "tell")).body
    for ending, body in ("", None), ("/file", None), ("", draft(1, "Mine")), ("/copy", ""), ("/delete", ""):
        assert stranger.send(path + ending, body).status == 404
    assert stranger.titles() == []

    teacher.ask(f"{path}/copy", "")
    teacher.ask(f"{path}/delete", "")
    assert (teacher.titles(), teacher.send(path).status) == (["Copy of Crowds"], 404)
    teacher.ask(f"{path}/restore", "")
    assert teacher.titles() == ["Copy of Crowds", "Crowds"]


def test_a_built_in_lesson_is_shown_without_answers_and_only_its_copy_can_be_changed(app):
    teacher = Teacher(app)
    for listed in teacher.ask(""):
        steps = teacher.ask(f"/{listed['id']}")["lesson"]["step"]
        assert len(steps) == listed["steps"]
        assert not any({"answer", "solution"} & step.keys() for step in steps)
    assert teacher.send("/challenges", draft(1, "Mine")).status == 404
    assert not any("id" in step for step in teacher.ask("/challenges/copy", "")["lesson"]["step"])


def test_a_browser_has_a_limit_and_old_deleted_lessons_are_erased(monkeypatch):
    monkeypatch.setattr(lessons, "MAX_LESSONS_A_BROWSER", 2)
    database = Database(None)
    table = database.lessons
    first, second = (table.add("me", lessons.LessonContents(title, 0, title)) for title in "ab")
    with pytest.raises(RefusedError, match="limit of 2 lessons"):
        table.add("me", lessons.LessonContents("c", 0, "c"))
    table.set_deleted(first, "me", True)
    table.purge("me")
    assert len(table.listings("me")) == 2
    later = time.time() + lessons.DELETED_KEPT_SECONDS + 1
    monkeypatch.setattr(lessons.time, "time", lambda: later)
    table.purge("me")
    assert [one.id for one in table.listings("me")] == [second]
    database.close()


def test_a_step_goes_onto_the_board_and_comes_back_as_it_was_drawn(app):
    teacher = Teacher(app)
    room = app.new_room(cookie=teacher.cookie)
    route = f"/api/rooms/{room}/step"
    step = {"kind": "make", "cells": "...\nOOO", "rule": "B36/S23", "labels": [{"at": [0, 4], "text": "Here"}]}
    step |= {"goal": {"is": "still life"}, "solution": "OO\nOO"}
    with Client(app, room) as page:
        page.ask("describe", part="name", text="Class 7B")
        teacher.ask(f"{route}/open", step)
        page.ask("step")
        assert teacher.ask(f"{route}/compare", step) == {"matches": "step", "is_played": True}
        assert teacher.ask(f"{route}/take-board", step) == step | {"cells": "OOO\n", "corner": [0, 1]}
        assert teacher.ask(f"{route}/take-board?shown", step)["cells"] == "O\nO\nO\n"

        teacher.ask(f"{route}/open?solution", step)
        assert teacher.ask(f"{route}/compare", step)["matches"] == "solution"
        assert teacher.ask(f"{route}/compare", step | {"solution": ""})["matches"] is None
        assert teacher.ask(f"{route}/judge", step)["meets_goal"]
        assert not teacher.ask(f"{route}/judge", step | {"solution": "OOO"})["meets_goal"]
        assert teacher.send(f"{route}/open", step | {"edges": "wrap"}).status == 400
        assert Teacher(app).send(f"{route}/take-board", step).status == 403
    assert [board["title"] for board in teacher.ask(f"/api/boards?room={room}")] == ["Class 7B"]


def test_the_command_gives_its_lesson_only_to_the_owner_and_recover_lists_it(tmp_path):
    (file := tmp_path / "lesson.toml").write_text(FILE)
    with Server(file, data=tmp_path) as server:
        teacher, other = Teacher(server), Teacher(server)
        assert "#" not in server.request("/", Cookie=other.cookie).headers["Location"]
        teacher.cookie = server.new_owner()
        assert "#lesson=" in server.request("/", Cookie=teacher.cookie).headers["Location"]
        assert (teacher.titles(), other.titles()) == (["Crowds"], [])
    command = [sys.executable, "-m", "lifeboard"]
    assert "lesson  Crowds" in subprocess.check_output([*command, "recover", "--data", tmp_path], text=True)

    file.write_text(FILE + "speed = 0")
    refused = subprocess.run([*command, file, "--no-browser", "--data", tmp_path], capture_output=True, text=True)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    assert "Step 1, key speed" in refused.stderr
