"""What a Code step shows is what is marked."""

import re

from playwright.sync_api import expect

from tests.browser.test_programs import file, has_verdict, is_accessible, marks
from tests.support.lessons import CODE_LESSON
from tests.support.programs import HIGHLIFE_ON_A_TORUS, ON_A_SET

TORUS = '"code"\nrule = "B36/S23"\nedges = "wrap"\nsize = [6, 6]\ncorner = [0, 0]\ncells = "OOO"'


def test_a_step_s_rule_and_torus_are_stated_marked_and_watched(page, visit):
    page.tab.set_input_files("#open-file", file("code.toml", CODE_LESSON.replace('"code"', TORUS)))
    page.click("Start lesson")
    student = visit(page.tab.url)
    student.click("Open the editor")
    task = student.tab.locator("#program-side")
    expect(task).to_contain_text("The edges wrap")
    expect(task).to_contain_text("born with 3 or 6 live neighbours")
    expect(task.get_by_role("table", name="After").locator("tr").nth(2)).to_have_text("1101")
    is_accessible(student)
    marks(student, HIGHLIFE_ON_A_TORUS, "Right")
    expect(student.tab.locator("#lesson")).to_contain_text("Solved!")
    student.click("Watch it run")
    expect(student.tab.locator("#watched")).to_contain_text("The same so far.")
    expect(student.tab.locator(".watching figcaption").last).to_have_text("B36/S23")
    expect(student.tab.locator("#watched")).not_to_contain_text("Generation 0")
    expect(student.tab.locator("#watched")).to_contain_text("The same so far.")

    page.click("Results")
    page.tab.locator("#results td button").first.click()
    page.click("Open on my screen")
    has_verdict(page, "Right")


def test_a_step_s_set_of_cells_is_stated_marked_watched_and_stepped_through(page, visit):
    lesson = CODE_LESSON.replace('"code"', '"code"\nexercise = "set of cells"')
    page.tab.set_input_files("#open-file", file("code.toml", lesson))
    page.click("Start lesson")
    student = visit(page.tab.url)
    student.click("Open the editor")
    expect(student.tab.locator("#program-side")).to_contain_text("a set of (row, column) pairs")
    marks(student, ON_A_SET, "Right")
    expect(student.tab.locator("#lesson")).to_contain_text("Solved!")
    student.click("Watch it run")
    expect(student.tab.locator("#watched")).to_contain_text(re.compile(r"Generation [1-9]\d*\. The same so far"))
    student.click("Back to the program", "Step through")
    expect(student.tab.locator(".variables")).to_be_attached()
