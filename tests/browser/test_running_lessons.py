import re

import psutil
import pytest
from playwright.sync_api import expect

from lifeboard.life.geometry import Rect
from tests.browser.page import CELL, PHONE
from tests.browser.screens import SPILLS
from tests.support.fake_room import BLINKER
from tests.support.lessons import BOAT_GIVEN, LESSON, sheet_rows
from tests.support.oracle import live
from tests.support.waiting import eventually
from tests.support.wire import PATIENCE, Server

SMALL_PHONE = PHONE | {"device_scale_factor": 1}


def open_lesson(page, text=LESSON):
    page.tab.set_input_files("#open-file", {"name": "l.toml", "mimeType": "text/plain", "buffer": text.encode()})
    expect(page.button("Start lesson")).to_be_visible()


def card(page):
    return page.tab.locator("#lesson")


def tap_cell(page, bounds, population, x, y):
    expect(page.population).to_have_text(str(population))
    page.tap(*page.finder(bounds)(x, y))


def introduced(visit, host, name):
    page = visit(host.tab.url, **SMALL_PHONE)
    page.keyboard.press("Escape")
    page.field("Your name").fill(name)
    page.click("Join")
    expect(page.tab.locator("#who")).to_have_text(name)
    return page


@pytest.mark.main_flow
def test_a_class_goes_through_a_lesson_by_clicker_and_its_results_are_read_and_deleted(page, visit):
    host = page
    host.click("Share")
    host.field("Students type their names").check()
    host.click("Close")
    ada = introduced(visit, host, "<b>Ada")
    on_large_board = 'cells = "OOO"\nedges = "wrap"\nsize = [107, 56]'
    open_lesson(host, LESSON.replace('cells = "OOO"', on_large_board).replace('answer = ["block", "a block"]', ""))
    host.click("Start lesson")
    expect(card(ada)).to_contain_text("What stays the same?")
    expect(ada.button("Next step")).to_be_hidden()
    expect(host.button("One generation")).to_be_enabled()
    eventually(lambda: (box := ada.box_of(CELL)) is not None and box[2] - box[0] > 3 * 20)
    host.keyboard.press("PageDown")
    expect(ada.generation).to_have_text("1")
    host.keyboard.press("PageDown")

    expect(card(ada)).to_contain_text("An elbow")
    expect(ada.generation).to_have_text("0")
    expect(card(ada)).to_contain_text("Tap cells in the frame")
    tap_cell(ada, Rect(0, 0, 2, 2), 3, 1, 1)
    expect(card(host)).to_contain_text("0 of 1 answered, 1 still working")
    ada.tab.reload()
    expect(card(ada)).to_contain_text("An elbow")
    host.keyboard.press("PageDown")
    expect(card(ada)).to_contain_text(re.compile(r"1 right\s*3 missed.*counted as it stood", re.S))
    expect(card(host)).to_contain_text("how many students marked")

    host.click("Next step")
    expect(ada.button("Patterns")).to_be_disabled()
    expect(card(ada)).to_contain_text("Keep the given cells. Add at most 1 cell.")
    ada.click("Check my try")
    expect(card(ada)).to_contain_text("Not yet. It changes, and at generation 2 becomes a still life.")
    tap_cell(ada, Rect(0, 0, 3, 2), 4, 1, 2)
    ada.click("Check my try")
    expect(card(ada)).to_contain_text("Solved!")
    expect(host.tab.locator(".tile")).to_have_text(re.compile(r"^\s*Solved\s*<b>Ada\s*$"))
    host.click("Pause everyone")
    expect(card(ada)).to_contain_text(re.compile("Add one cell.*paused everyone", re.S))

    host.keyboard.press("PageDown")
    ada.choose("It dies")
    ada.click("Hand it in")
    expect(card(ada)).to_contain_text("Handed in")
    host.click("Reveal")
    expect(card(ada)).to_contain_text("Right!")
    assert ada.tab.evaluate(SPILLS) == []

    host.click("Learn", "Challenges", "Stop this glider")
    expect(card(ada)).to_contain_text("Stop this glider")
    expect(host.button("Back to the lesson")).to_be_visible()
    host.keyboard.press("PageDown")
    expect(card(ada)).to_contain_text("Crowds")
    for _ in range(4):
        host.keyboard.press("PageDown")
    expect(host.messages).to_contain_text("That was the last step")
    expect(card(ada)).to_contain_text("no one right answer")
    host.click("Read their answers")
    expect(host.tab.locator("#attempts")).to_contain_text("No one has answered")
    host.click("Close", "Finish")
    expect(ada.messages).to_contain_text("The lesson has ended")

    host.click("See the results", "<b>Ada, step 3: Right, after 2 tries")
    host.button("Replay on my screen").last.click()
    expect(host.tab.locator("#banner")).to_contain_text("<b>Ada's try 2 at step 3")
    host.has_cells(BOAT_GIVEN | {(1, 2)})
    host.click("Back to the results")
    table = host.tab.locator("#results table")
    height = table.bounding_box()["height"]
    host.keyboard.press("z")
    eventually(lambda: table.bounding_box()["height"] > 1.25 * height)
    host.field("Hide names").check()
    expect(table).not_to_contain_text("Ada")
    with host.tab.expect_download() as download:
        host.click("Download results")
    assert sheet_rows(download.value.path().read_bytes())[2][:6] == ["<b>Ada", "Yes", 2, 3, "Wrong", 1]
    with host.tab.expect_download() as download:
        host.click("Download scores as CSV")
    assert download.value.path().read_text("utf-8-sig").splitlines()[1].replace('"', "") == "<b>Ada,2,3"

    host.click("More for these results", "Delete the class's records…", "Cancel")
    expect(table).to_be_visible()
    host.click("More for these results", "Delete the class's records…", "Delete for good")
    expect(ada.field("Your name")).to_be_visible()
    expect(host.tab.locator("#results")).to_contain_text("the results will be here")


def test_homework_outlasts_a_kill_and_follows_a_student_to_a_new_device(visit, tmp_path):
    with Server(data=tmp_path) as first:
        host = visit(first.url)
        open_lesson(host)
        host.click("Start lesson", "Share")
        host.field("Students type their names").check()
        host.click("Close")
        phone = introduced(visit, host, "Ada")
        host.click("All steps")
        host.field("Each at their own pace").check()
        expect(card(phone)).to_contain_text("own pace")
        for page in host, phone:
            page.click("Next step")
        host.click("Reveal")
        expect(host.messages).to_contain_text("even those who have not reached it")
        phone.click("Hand it in", "None will be alive")
        expect(card(phone)).to_contain_text("4 missed")
        expect(host.button("Reveal")).to_be_visible()
        host.click("Previous step")
        phone.click("All steps")
        phone.tab.get_by_role("button", name="A name").click()
        height = phone.field("Your answer").bounding_box()["height"]
        phone.field("Your answer").fill("a long answer " * 8)
        assert phone.field("Your answer").bounding_box()["height"] > 1.5 * height
        expect(phone.button("Pencil")).to_be_hidden()
        expect(phone.speed).to_be_hidden()
        phone.field("Your answer").fill("boat")
        phone.keyboard.press("Enter")
        expect(card(phone)).to_contain_text("Not yet.")
        expect(host.tab.locator(".tile")).to_contain_text("step 5")
    expect(phone.button("Play")).to_be_disabled()
    phone.field("Your answer").fill("bloc")
    with Server(port=first.port, data=tmp_path) as second:
        expect(phone.button("Play")).to_be_enabled(timeout=PATIENCE * 1000)
        laptop = introduced(visit, host, "ada")
        expect(card(laptop)).to_contain_text("1 of 5")
        host.click("Class", "Yes, give them their work")
        expect(host.button("Give them their work")).to_be_hidden()
        expect(laptop.field("Your answer")).to_have_value("bloc")
        laptop.field("Your answer").fill("Block")
        laptop.click("Hand it in")
        expect(card(laptop)).to_contain_text(re.compile("Right!.*That was the last step", re.S))
        host.click("More for Ada")
        host.field("Name of Ada").fill("Ada L")
        host.click("Rename")
        expect(phone.tab.locator("#who")).to_have_text("Ada L")
        phone.tab.goto(second.url)
        phone.click("Back to my class")
        expect(card(phone)).to_contain_text("Right!")


def test_the_tour_alone_by_keyboard_and_a_lesson_tried_as_a_student(page):
    before = live(page.board())
    page.button("Learn").press("Enter")
    page.button("Take the tour").press("Enter")
    expect(card(page)).to_contain_text("1 of")
    for key in "PageDown", "PageDown", "PageDown", "PageDown", "PageDown", "PageUp":
        page.keyboard.press(key)
    expect(card(page)).to_contain_text("Rule 2")
    page.keyboard.press("z")
    page.click("All steps")
    menu = page.tab.locator(".menu.lesson > .island").bounding_box()
    assert menu["y"] + menu["height"] <= page.tab.viewport_size["height"]
    page.keyboard.press("z")
    page.click("End the lesson")
    page.has_cells(before)
    page.click("Go on with it")
    expect(card(page)).to_contain_text("Rule 2")
    page.click("End the lesson")

    open_lesson(page)
    page.click("Try as a student", "Next step")
    expect(page.button("Hand it in")).to_be_visible()
    expect(page.button("Share")).to_be_hidden()
    page.click("Stop trying it")
    expect(page.button("Start lesson")).to_be_visible()


def test_a_class_is_not_left_behind_by_going_to_another_board(page, visit):
    page.show(BLINKER)
    page.click("Step", "My boards")
    expect(page.tab.locator(".card")).to_be_visible()
    page.click("New board")
    expect(page.population).to_have_text("0")
    guest, url = visit(page.tab.url, **SMALL_PHONE), page.tab.url
    expect(page.button("Class")).to_be_visible()
    page.click("My boards", "New board")
    expect(page.messages).to_contain_text("Your class will not come with you")
    page.tab.locator(".card[aria-current=false] a").click()
    expect(guest.population).to_have_text("3")
    assert page.tab.url == url


def test_a_clicker_s_presses_go_on_from_a_button_that_is_not_yet_answered(page, server):
    page.click("Learn", "Take the tour")
    expect(card(page)).to_contain_text("1 of")
    process = psutil.Process(server.process.pid)
    process.suspend()
    try:
        page.click("Next step")
        for _ in range(2):
            page.keyboard.press("PageDown")
    finally:
        process.resume()
    expect(card(page)).to_contain_text("3 of")
