"""What a class sees when work is held up, moves between devices, or is marked by the teacher."""

import sys

import psutil
import pytest
from playwright.sync_api import expect

from lifeboard.life.geometry import Rect
from tests.browser.screens import SPILLS, violations_on
from tests.browser.test_programs import write
from tests.browser.test_running_lessons import SMALL_PHONE, card, introduced, open_lesson, tap_cell
from tests.support.lessons import CODE_LESSON, LESSON
from tests.support.programs import MARKS
from tests.support.wire import PATIENCE, Server


def class_at(host, visit, step, *names, lesson=LESSON):
    host.click("Share")
    host.field("Students type their names").check()
    host.click("Close")
    students = [introduced(visit, host, name) for name in names]
    open_lesson(host, lesson)
    host.click(step)
    expect(card(students[-1])).to_be_visible()
    return students


def cut_off(page):
    """Its work no longer reaches the server, though its socket still does."""
    page.tab.route("**/lesson/work", lambda sent: sent.abort())


def test_a_half_typed_answer_survives_being_confirmed_and_the_teacher_accepts_its_wording(page, visit):
    host = page
    old, bo = class_at(host, visit, "A name", "Ada", "Bo")
    old.field("Your answer").fill("a box")
    expect(card(host)).to_contain_text("1 still working")
    new = introduced(visit, host, "Ada")
    new.field("Your answer").fill("squ")
    host.click("Give them their work", "Yes, give them their work")
    expect(old.field("Your answer")).to_have_value("squ")
    new.click("Open it")
    expect(new.field("Your answer")).to_have_value("a box")
    assert new.tab.evaluate(SPILLS) == []
    for student, text in (new, "Square"), (bo, "square."):
        student.field("Your answer").fill(text)
        student.click("Hand it in")
        expect(card(student)).to_contain_text("Handed in")

    host.click("More for Bo", "Remove", "Let back in")
    expect(host.messages).not_to_contain_text("was removed")
    host.click("Close", "Reveal", "Read their answers")
    expect(card(new)).to_contain_text("Not this time")
    assert [rule["id"] for rule in violations_on(host.tab)] == []
    host.button("Accept from everyone").first.click()
    expect(card(new)).to_contain_text("Right!")
    expect(host.button("Stop accepting it")).to_have_count(2)
    host.button("Mark not right").first.click()
    expect(card(new)).to_contain_text("Not this time")

    host.click("Close")
    open_lesson(host)
    host.click("Start lesson")
    expect(host.messages).to_contain_text("open already")
    expect(card(new)).to_contain_text("A name")
    host.click("Start afresh")
    expect(card(new)).to_contain_text("Three in a row")


def test_code_that_is_held_up_outlasts_a_reload_and_the_next_step_and_is_marked_unasked(page, visit):
    host = page
    (ada,) = class_at(host, visit, "Start lesson", "Ada", lesson=CODE_LESSON)
    ada.click("Open the editor")
    cut_off(ada)
    write(ada, "# Begun")
    expect(ada.tab.locator("#program")).to_contain_text("Your work is not saved yet")
    ada.tab.reload()
    ada.click("Open the editor")
    expect(ada.field("Your program")).to_have_text("# Begun")
    write(ada, MARKS)
    host.click("Next step")
    expect(ada.tab.locator("#program")).to_contain_text("Your program is still being sent")
    ada.tab.unroute("**/lesson/work")
    expect(ada.tab.locator("#program")).to_contain_text("Your program is kept")
    host.click("All steps", "Results")
    expect(host.button("Ada, step 1: Right, late")).to_be_visible(timeout=PATIENCE * 1000)


def test_a_program_written_outside_a_lesson_outlasts_local_storage(page):
    page.click("Learn", "Write it yourself")
    with page.tab.expect_response(lambda answer: "# Mine" in (answer.request.post_data or "")):
        write(page, "# Mine")
    page.tab.evaluate("localStorage.clear()")
    page.tab.reload()
    page.click("Learn", "Write it yourself")
    expect(page.field("Your program")).to_have_text("# Mine")


def test_a_stroke_made_while_the_server_is_away_reaches_its_step_though_the_class_has_moved_on(visit, tmp_path):
    with Server(data=tmp_path) as first:
        host = visit(first.url)
        (ada,) = class_at(host, visit, "Mend the boat", "Ada")
        expect(ada.population).to_have_text("4")
        place = ada.finder(Rect(0, 0, 3, 2))(1, 2)
    expect(ada.messages).to_contain_text("Connection lost")
    ada.tap(*place)
    expect(ada.messages).to_contain_text("not saved yet")
    url = ada.tab.url
    ada.tab.goto("about:blank")
    with Server(port=first.port, data=tmp_path):
        expect(host.messages).not_to_contain_text("Connection lost", timeout=PATIENCE * 1000)
        host.click("Next step")
        expect(card(host)).to_contain_text("Crowds")
        ada.tab.goto(url)
        host.click("Results")
        expect(host.button("Ada, step 3: Right, late")).to_be_visible()


def test_the_wall_drops_an_old_verdict_once_the_drawing_is_mended(page, visit):
    (ada,) = class_at(page, visit, "Mend the boat", "Ada")
    ada.click("Check my try")
    expect(page.tab.locator(".tile")).to_contain_text("Not right")
    tap_cell(ada, Rect(0, 0, 3, 2), 4, 1, 2)
    expect(page.tab.locator(".tile")).not_to_contain_text("Not right")
    page.click("Results", "Ada, step 3: Not handed in")
    page.button("Replay on my screen").last.click()
    expect(page.tab.locator("#banner")).to_contain_text("Ada's draft at step 3")
    expect(page.population).to_have_text("5")


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_an_answer_that_a_full_disk_refuses_is_not_confirmed_and_comes_again_after_a_restart(visit, tmp_path):
    with Server(data=tmp_path) as first:
        host = visit(first.url)
        (ada,) = class_at(host, visit, "A name", "Ada")
        psutil.Process(first.process.pid).rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))
        ada.field("Your answer").fill("block")
        ada.click("Hand it in")
        expect(card(ada)).to_contain_text("Not handed in yet")
        expect(host.messages).to_contain_text("results are not being saved")
        expect(host.button("Dismiss")).to_be_hidden()
    with Server(port=first.port, data=tmp_path):
        expect(card(ada)).to_contain_text("Handed in.", timeout=PATIENCE * 1000)
        expect(card(host)).to_contain_text("1 of 1 answered")
        expect(host.messages).not_to_contain_text("not being saved")


def test_the_tour_s_last_drawing_stays_and_a_clicker_goes_through_a_quick_prediction(page):
    page.click("Learn", "Take the tour", "All steps")
    page.tab.locator(".menu.lesson .steps button").last.click()
    expect(page.button("Finish")).to_be_visible()
    page.click("Clear")
    expect(page.population).to_have_text("0")
    page.drag((600, 400), (680, 400))
    expect(page.population).not_to_have_text("0")
    drawn = page.population.text_content()
    page.click("Finish")
    expect(page.messages).to_contain_text("A copy of your drawing has been kept")
    expect(page.population).to_have_text(drawn)

    page.click("Learn", "Predict, then reveal", "Start")
    expect(page.button("Reveal")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(page.button("Step to it")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(card(page)).to_be_hidden()
    expect(page.generation).to_have_text("1")


def test_a_teacher_sees_and_swaps_the_teams_and_a_student_cannot_change_sides(page, visit):
    page.show("x = 0, y = 0, rule = Immigration\n2A$2A!")
    guest = visit(page.tab.url, **SMALL_PHONE)
    page.click("Class")
    page.field("Guests can draw").check()
    expect(guest.tab.locator("#palette button")).to_contain_text(["red (you)"])
    page.tab.get_by_role("button", name="team: Red").click()
    expect(guest.messages).to_contain_text("Your team is now blue")
    expect(guest.tab.locator("#palette button")).to_contain_text(["blue (you)"])
    expect(page.button("Even out the teams (0 to 1)")).to_be_visible()
