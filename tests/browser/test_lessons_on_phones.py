"""On a small phone, a student can tap every cell that a built-in lesson asks them to mark or draw."""

import pytest
from playwright.sync_api import expect

from lifeboard.learn.lessons.built_in import built_in_lessons
from tests.browser.page import ACCENT, CELL, PHONE
from tests.support.lessons import LessonClass
from tests.support.waiting import eventually

COMFORTABLE_PIXELS, OUTLINE_PIXELS = 20, 2
WIDE_PATTERNS = {("logic", 9): 13}
"""The most that a cell can have in these steps, with the whole pattern in sight."""
TASKS = {
    name: tasks
    for name, lesson in built_in_lessons().items()
    if (tasks := {at: step for at, step in enumerate(lesson.steps) if step.is_drawn or step.hides_future})
}
COVERING = """([left, top, right, bottom]) =>
    [...document.querySelectorAll("#lesson, #tools, #zoom, #controls, #banner > *, #messages > *")].filter((part) => {
        const box = part.getBoundingClientRect();
        return box.width && box.left < right && box.right > left && box.top < bottom && box.bottom > top;
    }).map((part) => part.id || part.textContent.trim())"""


def measured(page, step):
    """The side of a cell, and what covers the step's frame, or with no frame, its live cells."""
    frame = step.prediction.frame if step.hides_future else step.goal.draw_in
    box = eventually(lambda: (found := page.box_of(ACCENT if frame else CELL)) is not None and list(found))
    across = tuple(frame)[2] if frame else len(step.cells.split()[0]) if step.cells else 1
    # The outline straddles the frame's edge, and a live cell stops short of its grid line.
    side = (box[2] - box[0] + (-OUTLINE_PIXELS if frame else 1)) / across
    return side, page.tab.evaluate(COVERING, box)


@pytest.mark.parametrize("name", TASKS)
def test_cells_are_large_and_uncovered_before_and_after_the_verdict(server, visit, name):
    with LessonClass(server) as room:
        page = visit(f"{server.url}/r/{room.code}", **PHONE | {"device_scale_factor": 1})
        room.call(room.host, "lesson/start", lesson=name)
        found = {}
        for at, step in TASKS[name].items():
            room.go_to(at)
            expect(page.tab.locator("#step-title")).to_contain_text(f"{at + 1} of")
            expect(page.population).to_have_text(str(step.cells.count("O")))
            if step.is_drawn and not step.cells:
                page.tap(180, 330)
                expect(page.population).to_have_text("1")
            found[at + 1, "before"] = measured(page, step)
            if step.is_drawn:
                page.click("Check my try")
                expect(page.tab.locator("#verdict")).to_contain_text("Not yet")
            else:
                page.click("Hand it in")
                expect(page.tab.locator("#lesson")).to_contain_text("Handed in.")
                room.reveal()
                expect(page.tab.locator("#verdict")).to_contain_text("missed")
            found[at + 1, "after"] = measured(page, step)
    for (number, when), (side, covering) in found.items():
        assert side >= WIDE_PATTERNS.get((name, number), COMFORTABLE_PIXELS), (number, when)
        assert covering == [], (number, when)
