"""Hand-ins as an exported page makes them, and a class on which they are dropped."""

import base64
import gzip
import io
import json
import textwrap
import zipfile

from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

from lifeboard.learn.lessons.files import read_lesson
from lifeboard.takeaway.pages import step_keys
from tests.support.lessons import BOAT_GIVEN, CHOOSE, ELBOW_NEXT, LESSON, MAKE, PREDICT, WRITE, LessonClass

ALL_RIGHT = {PREDICT: ELBOW_NEXT, MAKE: [*BOAT_GIVEN, (1, 2)], CHOOSE: "It dies", WRITE: "A block."}
ALL_WRONG = {PREDICT: [[0, 0]], MAKE: [*BOAT_GIVEN, (5, 5)], CHOOSE: "It lives on", WRITE: "a box"}


def packed(contents, version=1):
    code = base64.b64encode(gzip.compress(contents, mtime=0)).decode().rstrip("=")
    return "\n".join([f"[Lifeboard hand-in {version}]", *textwrap.wrap(code, 60), "[End of hand-in]\n"])


def hand_ins_of(lesson_id, text=LESSON):
    """Returns a function that makes a hand-in for this lesson."""
    lesson = read_lesson(text.encode())
    about = {"lesson": lesson_id, "title": lesson.title, "is_practice": False, "keys": step_keys(lesson)}

    def hand_in(name, answers=ALL_RIGHT, **changes):
        listed = [{"step": at, "text" if isinstance(one, str) else "cells": one} for at, one in answers.items()]
        contents = about | {"name": name, "browser": f"of {name}", "count": 1, "answers": listed} | changes
        return f"{name}: {lesson.title}\n{packed(json.dumps(contents).encode())}"

    return hand_in


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


class HomeworkClass(LessonClass):
    def set_homework(self, text=LESSON):
        opened = self.server.request("/api/lessons/open", text.encode(), Cookie=self.host.cookie)
        self.lesson_id = json.loads(opened.body)["id"]
        return hand_ins_of(self.lesson_id, text)

    def drop(self, *texts, page=None):
        files = [("files", FileStorage(io.BytesIO(text.encode()), f"{at}.txt")) for at, text in enumerate(texts)]
        boundary, body = encode_multipart(MultiDict(files))
        headers = {"Cookie": (page or self.host).cookie, "Content-Type": f"multipart/form-data; boundary={boundary}"}
        return json.loads(self.server.request(f"/api/rooms/{self.code}/hand-ins", body, **headers).body)

    def settle(self, rows=(), choice=None, student=None):
        ids = [key for row in rows for key in row["ids"]]
        return self.call(self.host, "hand-ins/settle", ids=ids, choice=choice, student=student)

    def take(self, *texts):
        """Drop them, and add any new names as students. Returns the run that they are in."""
        report = self.drop(*texts)
        if report["unsettled"]:
            report = self.settle(report["unsettled"], "new")
        assert report["unsettled"] == []
        return report["run_id"]
