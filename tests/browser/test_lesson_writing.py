"""Writing a lesson in the page, and sharing it as a file."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lifeboard.learn.lessons.files import read_lesson
from lifeboard.learn.lessons.goals import Goal
from tests.browser.page import PHONE, BoardPage
from tests.browser.screens import SPILLS
from tests.support.fake_room import BLINKER

FILE = """format = 1
title = "<b>Boats</b>"
[[step]]
kind = "predict"
title = "An elbow"
cells = "OO O."
[[step]]
kind = "code"
title = "Your turn"
"""


def choose_file(page, name, text):
    page.tab.set_input_files("#open-file", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def downloaded(page):
    with page.tab.expect_download() as download:
        page.click("Download")
    return read_lesson(download.value.path().read_bytes())


def faults(page):
    violations = Axe().run(page.tab, "#drawer").response["violations"]
    return [(rule["id"], node["html"]) for rule in violations for node in rule["nodes"]] + page.tab.evaluate(SPILLS)


def is_saved(page):
    expect(page.tab.locator("#lesson-saved")).to_have_text("Saved")


@pytest.mark.main_flow
def test_a_lesson_is_written_from_boards_and_outlasts_a_reload(page):
    drawer, notices = page.tab.locator("#drawer"), page.tab.locator(".notices")
    page.show(BLINKER)
    page.click("Learn", "Lessons", "New lesson", "Step")
    page.field("Lesson title").fill("Blinkers")
    page.button("Add this board as a step").dblclick()
    expect(page.field("Step text")).to_be_focused()
    page.keyboard.type("Watch it.")
    expect(notices).to_contain_text("starts as it was drawn")

    page.click("Copy step")
    page.choose("Ask")
    expect(notices).to_contain_text("One of the choices is blank")
    page.field("Choice 2").fill("1")
    page.field("Choice 2 is right").check()
    page.field("Choice 1").press_sequentially("10")
    page.choose("Predict")
    page.keyboard.press("Control+z")
    expect(page.field("Choice 1")).to_have_value("10")
    page.click("Move earlier", "Add a blank step")
    expect(page.population).to_have_text("0")

    page.choose("Make")
    page.field("Goal").select_option(label="Something that dies out")
    page.mouse.click(400, 300)
    expect(notices).to_contain_text("The board you see is not the one in step 3")
    page.click("It is a solution")
    expect(drawer).to_contain_text("It meets the goal")
    page.field("Generations it lasts, at least").fill("5")
    expect(drawer).to_contain_text("It misses the goal. It dies out at generation 1.")
    page.tab.get_by_text("More conditions").click()
    page.click("Select…")
    page.drag((300, 200), (500, 400))
    page.click("Use the selection")
    assert faults(page) == []

    page.button("Delete step").dblclick()
    page.click("Bring it back", "Patterns", "Back to the lesson")
    page.field("Step title").fill("Typed just before")
    page.tab.reload()
    expect(page.field("Step title")).to_have_value("Typed just before")
    page.click("Try as a student")
    expect(page.button("Check my try")).to_be_visible()
    page.click("Stop", "Finish editing")
    ask, show, make = downloaded(page).steps
    assert (show.text, show.cells, ask.choices, ask.answer) == ("Watch it.", "OOO\n", ("10", "1"), "1")
    assert make.goal.draw_in
    assert make.goal == Goal(becomes="empty", lasts_at_least=5, draw_in=make.goal.draw_in)
    assert (make.title, make.cells, make.solution) == ("Typed just before", "", "O\n")


def test_a_file_is_opened_and_changed_on_a_phone_through_a_failed_save_and_a_second_tab(visit):
    page = visit(**PHONE | {"color_scheme": "dark", "device_scale_factor": 1})
    choose_file(page, "bad.toml", FILE.replace("OO O.", "OX"))
    expect(page.messages).to_contain_text("Step 1, key cells")
    choose_file(page, "boats.txt", FILE)
    expect(page.tab.locator("#drawer-title")).to_have_text("<b>Boats</b>")
    expect(page.button("Start lesson")).to_be_in_viewport(ratio=1)
    assert faults(page) == []
    page.click("Back to the lessons", "Delete <b>Boats</b>", "Undo <b>Boats</b>", "<b>Boats</b>", "Edit")
    expect(page.population).to_have_text("3")
    page.click("Draw on the board", "Clear")
    expect(page.tab.locator("#banner")).to_contain_text("not in the lesson yet")
    page.click("Back to the lesson", "Use it here", "Finish editing", "Download")
    expect(page.messages).to_contain_text("Step 1 is unfinished. There is nothing to predict.")
    page.click("An elbow")
    page.choose("Show")
    is_saved(page)

    page.tab.route("**/api/lessons/*", lambda route: (route.fetch(), route.abort()), times=1)
    page.field("Step text").fill("Its answer was lost")
    expect(page.tab.locator(".notices")).to_contain_text("Not saved yet")
    page.field("Step text").fill("Typed meanwhile")
    is_saved(page)

    other = BoardPage(page.tab.context.new_page(), page.tab.url)
    other.click("Learn", "Lessons", "<b>Boats</b>", "Edit")
    expect(other.field("Step text")).to_have_value("Typed meanwhile")
    other.field("Step text").fill("From the other tab")
    is_saved(other)
    page.field("Step text").fill("Behind")
    page.click("Use that version")
    expect(page.field("Step text")).to_have_value("From the other tab")
    page.click("Finish editing")
    assert [(type(step).__name__, step.text) for step in downloaded(page).steps] == [
        ("ShowStep", "From the other tab"),
        ("CodeStep", ""),
    ]


def test_a_dropped_lesson_starts_with_a_new_class_whose_board_the_editor_leaves_alone(page):
    first_room = page.tab.url
    page.tab.evaluate(
        """(text) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "boats.toml"));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        FILE,
    )
    page.field("Which class").select_option(label="A new class…")
    page.field("The class's name").fill("7B & co")
    page.click("Start lesson")
    expect(page.tab.locator("#notes")).to_contain_text("An elbow")
    assert page.tab.url != first_room
    boards = page.tab.request.get(page.tab.url.replace("/r/", "/api/boards?room=")).json()
    assert boards[0]["title"] == "7B & co"

    page.click("Learn", "Lessons", "<b>Boats</b>", "Edit", "Step 2: Your turn")
    expect(page.tab.locator(".notices")).to_contain_text("A running lesson has the board")
    expect(page.population).to_have_text("3")


WITH_GOAL = """
[[step]]
kind = "make"
title = "A block"
goal = { is = "still life", cells_at_most = 4 }
cells = "OO O."
solution = "OO OO"
"""


def editing(page, text):
    choose_file(page, "boats.toml", text)
    page.click("Edit")


def test_a_step_s_fields_come_back_with_its_kind(page):
    editing(page, FILE + WITH_GOAL)
    page.click("Step 2: Your turn")
    page.field("Starter").fill("pass")
    page.choose("Ask")
    page.field("Choice 1").fill("Yes")
    page.field("Choice 1 is right").check()
    page.choose("Written answer")
    page.field("Accepted answers").fill("boat")
    page.choose("Show")
    page.click("Step 3: A block")
    page.choose("Predict")
    page.click("Move earlier", "Step 3: Your turn")
    page.choose("Ask")
    expect(page.field("Accepted answers")).to_have_value("boat")
    page.choose("Choices")
    expect(page.field("Choice 1")).to_have_value("Yes")
    expect(page.field("Choice 1 is right")).to_be_checked()
    page.choose("Code")
    page.click("Step 2: A block")
    page.choose("Make")
    page.click("Finish editing")
    _, code, make = read_lesson((FILE + 'starter = "pass"' + WITH_GOAL).encode()).steps
    assert downloaded(page).steps[1:] == (make, code)


def test_nothing_that_was_typed_goes_without_a_word(page):
    editing(page, FILE + WITH_GOAL)
    page.click("Step 2: Your turn", "Delete step")
    page.field("Lesson title").fill("Typed since")
    page.click("Bring it back")
    expect(page.field("Step title")).to_have_value("Your turn")
    expect(page.field("Lesson title")).to_have_value("Typed since")

    page.field("Step text").focus()
    page.keyboard.insert_text("x" * 2001)
    expect(page.messages).to_contain_text("takes 2,000 characters")
    page.choose("Ask")
    page.choose("Written answer")
    page.field("Accepted answers").fill(answers := "\n".join(map(str, range(20))))
    page.field("Accepted answers").fill(f"One more\n{answers}")
    expect(page.messages).to_contain_text("takes 20 answers")
    expect(page.field("Accepted answers")).to_have_value(answers)

    page.click("Step 3: A block")
    expect(page.tab.locator("#drawer")).to_contain_text("It meets the goal")
    expect(page.population).to_have_text("3")
    page.click("Clear", "Use it here")
    expect(page.button("Use it here")).to_be_hidden()
    expect(page.button("Remove the solution")).to_be_visible()

    page.tab.route("**/api/lessons/*", lambda route: route.abort())
    page.field("Step text").fill("Not saved")
    expect(page.tab.locator(".notices")).to_contain_text("Not saved yet")
    with page.tab.expect_event("dialog") as asked:
        page.tab.close(run_before_unload=True)
    asked.value.accept()


def test_the_list_shows_what_the_editor_set(page):
    page.show("3o!")
    page.click("Learn", "Lessons")
    expect(page.button("Logic from gliders")).to_have_accessible_description(re.compile(r"gates\. Ages 14\+ · 45\smin"))
    page.click("New lesson", "Add this board as a step")
    expect(page.field("Step text")).to_be_focused()
    page.field("Lesson title").fill("Mine")
    page.show("2o$2o!")
    page.click("Add this board as a step")
    expect(page.tab.get_by_text("Step 2 of 2")).to_be_visible()

    def pictured_cells():
        page.click("Finish editing", "Back to the lessons")
        return page.button("Mine").locator("path").get_attribute("d").count("M")

    assert pictured_cells() == 3
    page.click("Mine", "Edit", "Step 2: Untitled step")
    page.tab.get_by_text("In the list of lessons").click()
    for name, text in {"Summary": "<b>Blocks</b> stay.", "Ages": "7–9", "Minutes": "25"}.items():
        page.tab.get_by_role("textbox", name=name).fill(text)
    page.click("From this step")
    assert pictured_cells() == 4
    expect(page.button("Mine")).to_contain_text("<b>Blocks</b> stay. Ages 7–9 · 25 min · 2 steps")
