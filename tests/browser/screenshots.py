"""Makes the manual's pictures: python -m tests.browser.screenshots"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from lifeboard.learn.lessons.files import read_lesson
from lifeboard.life.geometry import Rect
from lifeboard.takeaway.contents import Appearance
from lifeboard.takeaway.pages import lesson_page
from tests.browser.page import PHONE, BoardPage, launched
from tests.browser.test_programs import write
from tests.browser.test_running_lessons import card, open_lesson
from tests.support.lessons import CHOOSE, ELBOW_NEXT, LESSON, PREDICT, WRITE, LessonClass
from tests.support.programs import MARKS
from tests.support.wire import PATIENCE, Server, running_first

FOLDER = Path(__file__).parents[2] / "docs/images"
# The server listens only on loopback, but the Share dialog shows a school's address.
SEEMS_SHARED = """
from lifeboard.web.access.policy import AccessPolicy
AccessPolicy.origins = lambda _: [("http://192.168.1.20:8289", "Wi-Fi")]
"""
ANSWERS = [
    (ELBOW_NEXT, "It dies", "block"),
    (ELBOW_NEXT[:3], "It dies", "A block."),
    (ELBOW_NEXT, "It lives on", "square"),
    (ELBOW_NEXT, "It dies", "Block"),
    (ELBOW_NEXT[1:], "It dies", "block"),
]


def save(page, name):
    page.mouse.move(0, 0)
    page.tab.wait_for_timeout(700)
    picture = Image.open(io.BytesIO(page.tab.screenshot())).convert("RGB")
    picture.save(FOLDER / f"{name}.png", optimize=True)


def alone(visit):
    page = visit()
    page.click("Patterns")
    expect(page.tab.locator(".entry img").first).to_be_visible()
    save(page, "patterns")
    page.click("Close", "Clear", "Text")
    page.keyboard.type("Life")
    save(page, "text")

    page = visit()
    open_lesson(page, LESSON.replace("<last>", "last"))
    page.click("Edit")
    page.tab.get_by_role("button", name="Mend the boat").first.click()
    save(page, "editor")

    page = visit()
    page.click("Learn", "Write it yourself")
    write(page, MARKS.replace("n == 3", "n >= 3"))
    page.click("Test")
    expect(page.tab.locator("#program")).to_contain_text("Wrong", timeout=PATIENCE * 1000)
    save(page, "program")


def getting_ready(visit):
    page = visit()
    page.click("Learn", "Lessons")
    save(page, "lessons")
    page.click("Close", "Share")
    page.field("Students type their names").check()
    save(page, "share")

    with tempfile.TemporaryDirectory() as folder:
        lesson = read_lesson(LESSON.replace("<last>", "last").encode())
        (file := Path(folder, "homework.html")).write_bytes(lesson_page(lesson, "id", Appearance("ink"), False))
        page = visit(file.as_uri(), **PHONE | {"device_scale_factor": 2})
        page.click("Next step")
        at = page.finder(Rect(0, 0, 2, 2))
        for cell in (0, 0), (1, 0), (0, 1), (2, 1):
            page.tap(*at(*cell))
        page.click("Check my prediction")
        save(page, "homework")


def with_a_class(visit, server):
    with LessonClass(server) as room:
        room.host.ask("describe", part="name", text="Year 8")
        students = [room.join() for _ in ANSWERS]
        room.start(*students, text=LESSON.replace("<last>", "last"), step=PREDICT)
        save(visit(f"{server.url}/r/{room.code}", **PHONE | {"device_scale_factor": 2}), "student")
        for step, at in (PREDICT, 0), (CHOOSE, 1), (WRITE, 2):
            room.go_to(step, *students)
            for student, answers in zip(students, ANSWERS, strict=True):
                room.hand_in(student, **{"text" if at else "cells": answers[at]})
        host = visit(f"{server.url}/r/{room.code}", cookie=room.host.cookie)
        expect(card(host)).to_be_visible()
        host.click("Results")
        save(host, "results")


if __name__ == "__main__":
    expect.set_options(timeout=PATIENCE * 300)
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
        Server(**running_first(Path(folder), SEEMS_SHARED)) as server,
    ):
        browser = launched(playwright)

        def visit(url=server.url, size=(1100, 660), cookie=None, **options):
            context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
            if cookie:
                context.add_cookies([{"name": "lifeboard", "value": cookie.partition("=")[2], "url": server.url}])
            return BoardPage(context.new_page(), url)

        alone(visit)
        getting_ready(visit)
        with_a_class(visit, server)
