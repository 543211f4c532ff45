"""A seeded class does a lesson at random, and its results are held to a plain model of who did what.

Students answer, draft, draw, change devices, drop off and are removed. The teacher moves on, reveals, changes the pace
and gives marks. The server is killed now and then, and comes back with its clock set back.
"""

import csv
import io
import random
import time
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import pytest

from tests.support.app import App
from tests.support.classroom import dot, settle
from tests.support.lessons import CHOOSE, ELBOW_NEXT, MAKE, PREDICT, WRITE, LessonClass, run_of, sheet_rows

ASKED = PREDICT, MAKE, CHOOSE, WRITE
ANSWERS = {
    PREDICT: {"right": {"cells": ELBOW_NEXT}, "wrong": {"cells": [[0, 0]]}, "other": {"cells": [[1, 1]]}},
    CHOOSE: {"right": {"text": "It dies"}, "wrong": {"text": "It lives on"}},
    WRITE: {"right": {"text": "A block。"}, "wrong": {"text": "boat"}, "other": {"text": "=square"}},
}
REAL_TIME = time.time
MENDING, STRAY = (1, 2), (6, 6)
WORDS = {"right": "Right", "wrong": "Wrong", "started": "Not handed in", None: None}


class Work(NamedTuple):
    order: int
    answer: object
    is_final: bool = False
    is_catching_up: bool = False


@dataclass(eq=False)
class Student:
    name: str
    number: int
    cookies: list
    missed: dict
    """For each cookie, the steps that were revealed before it came."""
    is_removed: bool = False
    tries: dict = field(default_factory=lambda: defaultdict(list))
    drafts: dict = field(default_factory=dict)

    def has_missed(self, step):
        return all(step in steps for steps in self.missed.values())

    def pending(self, step):
        draft, tries = self.drafts.get(step), self.tries[step]
        return (
            draft
            if draft and not (tries and (tries[-1].order >= draft.order or tries[-1].answer == draft.answer))
            else None
        )


class Simulation(ExitStack):
    def __init__(self, seed, folder, patch):
        super().__init__()
        self.patch = patch
        self.chance, self.folder, self.orders, self.restarts = random.Random(seed), folder, count(1), 0
        self.students, self.pages, self.code = [], {}, None
        self.step, self.own_pace, self.revealed, self.accepted, self.judged = PREDICT, False, set(), set(), set()
        self.start_server()
        self.room.arrange(asks_names=True)
        self.room.start(step=PREDICT)
        self.run_id = run_of(self.room.host)["id"]

    def start_server(self):
        self.patch.setattr(time, "time", lambda: REAL_TIME() - 3600 * self.restarts)
        server = self.enter_context(App(self.folder))
        self.room, self.pages = self.enter_context(LessonClass(server, self.code)), {}
        self.code = self.room.code

    def page_of(self, student):
        cookie = self.chance.choice(student.cookies)
        if cookie not in self.pages:
            self.pages[cookie] = self.room.join(cookie)
        settle(self.pages[cookie])
        return self.pages[cookie]

    def someone(self):
        return self.chance.choice([one for one in self.students if not one.is_removed])

    def is_right(self, step, answer):
        return answer in ("right", {MENDING}) or (step == WRITE and answer in self.accepted)

    def is_revealed(self, student, step):
        has_seen_answer = step == PREDICT and any(self.own_pace or one.is_final for one in student.tries[step])
        return (step in self.revealed and not (self.own_pace and student.has_missed(step))) or has_seen_answer

    def cell(self, student, step):
        tries, draft = student.tries[step], student.pending(step)
        tries = [one for one in tries if student.has_missed(step) or not one.is_catching_up]
        if not tries:
            return "started" if draft else None, 0
        firsts = [at for at, one in enumerate(tries) if one.is_final or (step == MAKE and one.answer == {MENDING})]
        counted = firsts[0] if firsts else len(tries) - 1
        if self.is_right(step, tries[counted].answer):
            return "right", counted + 1
        return "started" if step == MAKE and draft and draft.answer not in self.judged else "wrong", counted + 1

    def note_try(self, student, step):
        tries, draft = student.tries[step], student.drafts[step]
        if not (tries and tries[-1].answer == draft.answer):
            tries.append(draft._replace(is_final=self.own_pace and step == PREDICT))

    def arrive(self):
        page = self.room.join()
        page.ask("introduce", name=(name := f"Student {page.seat['number']:03}"))
        self.pages[page.cookie] = page
        self.students.append(Student(name, page.seat["number"], [page.cookie], {page.cookie: set(self.revealed)}))
        assert run_of(page)["step"]["index"] == (0 if self.own_pace else self.step)

    def answer(self):
        """Most work is for the student's own step. Some is for one that they have left, as if it had been held up."""
        page = self.page_of(student := self.someone())
        here = run_of(page)["step"]["index"]
        step = here if self.chance.random() < 0.8 else self.chance.randint(0, here)
        if step not in ANSWERS:
            return self.draw(student, page) if step == here == MAKE else None
        answer, hands_in = self.chance.choice(list(ANSWERS[step])), self.chance.random() < 0.5
        work = {"run_id": self.run_id, "step": step, "seen": 10**6, "hands_in": hands_in, **ANSWERS[step][answer]}
        receipt = self.room.call(page, "lesson/work", **work)
        student.drafts[step] = Work(next(self.orders), answer, is_catching_up=step in student.missed[page.cookie])
        assert (receipt["is_saved"], bool(receipt["refusal"])) == (True, hands_in and self.is_revealed(student, step))
        return self.note_try(student, step) if hands_in and not receipt["refusal"] else None

    def draw(self, student, page):
        added = student.drafts[MAKE].answer if MAKE in student.drafts else frozenset()
        cell, place = self.chance.choice([MENDING, MENDING, STRAY]), {"run_id": self.run_id, "step": MAKE}
        stroke = dot(*cell, type="paint", alive=cell not in added, placement=settle(page)["placement"])
        assert self.room.call(page, "lesson/work", **place, stroke=stroke)["is_saved"]
        student.drafts[MAKE] = Work(next(self.orders), added ^ {cell})
        if self.chance.random() < 0.4:
            assert self.room.judge(page)["solved"] == (added ^ {cell} == {MENDING})
            self.note_try(student, MAKE)

    def move_alone(self):
        if self.own_pace:
            page = self.page_of(self.someone())
            page.emit("command", {"type": "gotostep", "run_id": self.run_id, "step": self.chance.choice(ASKED)})
            settle(page)

    def drop_off(self):
        if self.pages:
            self.pages.pop(self.chance.choice(list(self.pages))).socket.close(timeout=0)

    def confirm_device(self):
        earlier, later = sorted([self.someone(), self.someone()], key=lambda one: one.number)
        if earlier is later:
            return
        self.room.arrange(kind="samestudent", guest=later.number, earlier=earlier.number)
        self.students.remove(later)
        earlier.cookies += later.cookies
        earlier.missed |= later.missed
        for step in ASKED:
            earlier.tries[step] = sorted(earlier.tries[step] + later.tries[step])
            if drafts := [one.drafts[step] for one in (earlier, later) if step in one.drafts]:
                earlier.drafts[step] = max(drafts)
        self.arrive()

    def remove(self):
        student = self.someone()
        self.room.arrange(kind="appoint", guest=student.number, standing="removed")
        student.is_removed = True
        self.arrive()

    def move_on(self):
        self.step = self.chance.choice(ASKED)
        self.room.go_to(self.step)

    def change_pace(self):
        self.own_pace = not self.own_pace
        self.room.arrange(kind="setpace", run_id=self.run_id, own_pace=self.own_pace)

    def reveal(self):
        if self.step == MAKE:
            return
        self.room.reveal()
        for student in self.students if self.step not in self.revealed else ():
            if not self.is_revealed(student, self.step) and (draft := student.pending(self.step)):
                student.tries[self.step].append(draft)
        self.revealed.add(self.step)

    def accept_wording(self):
        path = f"runs/{self.run_id}/{WRITE}"
        for one in self.room.get(self.room.host, f"{path}?guest=")["attempts"]:
            if one["text"] == "=square" and one["try_number"]:
                self.room.call(
                    self.room.host, f"{path}/{one['guest']}/{one['order']}/mark", is_right=True, for_everyone=True
                )
                self.accepted.add("other")

    def restart(self):
        self.room.get(self.room.host, "runs")  # The teacher's last command may be a moment from being saved.
        self.close()
        self.restarts += 1
        self.start_server()

    def check_table(self):
        table = {name: [cells[step] for step in ASKED] for name, cells in self.room.table(self.run_id).items()}
        assert table == {one.name: [self.cell(one, step) for step in ASKED] for one in self.students}

    def download(self):
        """Drawings that were never checked are judged first, and right drafts count once the class has left them."""
        for student in self.students:
            for step in ANSWERS.keys() - {self.step} if not self.own_pace else ():
                is_right = (draft := student.pending(step)) and draft.answer == "right"
                if is_right and not self.is_revealed(student, step) and self.cell(student, step)[0] != "right":
                    student.tries[step].append(draft)
            if (draft := student.pending(MAKE)) and self.cell(student, MAKE)[0] != "right":
                self.judged.add(draft.answer)
                student.tries[MAKE] += [draft] if draft.answer == {MENDING} else []
        expected = {one.name: [self.cell(one, step) for step in ASKED] for one in self.students}
        scores = {name: sum(outcome == "right" for outcome, _ in cells) for name, cells in expected.items()}
        path = f"runs/{self.run_id}/results"
        rows = sheet_rows(self.room.request(self.room.host, f"{path}.xlsx").body)[2:]
        assert {row[0]: (row[1], row[2], list(zip(row[4:16:3], row[5:16:3], strict=True))) for row in rows} == {
            name: ("Yes", scores[name], [(WORDS[outcome], tries or None) for outcome, tries in cells])
            for name, cells in expected.items()
        }
        text = self.room.request(self.room.host, f"{path}.csv").body.decode("utf-8-sig")
        assert {name: int(score) for name, score, _ in list(csv.reader(io.StringIO(text)))[1:]} == scores


WEIGHTS = {
    "answer": 50, "move_alone": 6, "drop_off": 4, "confirm_device": 5, "remove": 1, "move_on": 9, "change_pace": 3,
    "reveal": 2, "accept_wording": 2, "download": 2,
}  # fmt: skip


@pytest.mark.parametrize("seed", [1, 2])
def test_the_table_and_the_downloads_say_who_did_what(seed, tmp_path, monkeypatch):
    outcomes = set()
    with Simulation(seed, tmp_path, monkeypatch) as simulation:
        for _ in range(5):
            simulation.arrive()
        for turn in range(1, 241):
            (action,) = simulation.chance.choices(list(WEIGHTS), list(WEIGHTS.values()))
            getattr(simulation, action if turn % 80 else "restart")()
            simulation.check_table()
            outcomes |= {simulation.cell(one, step)[0] for one in simulation.students for step in ASKED}
        simulation.download()
        assert outcomes == WORDS.keys()
        assert any(len(one.cookies) > 1 for one in simulation.students)
