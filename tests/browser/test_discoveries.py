"""One board's story, an object's facts, records, and Wolfram's rules."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.page import PHONE
from tests.browser.test_patterns import download

SCREENS = pytest.mark.parametrize("options", [{}, PHONE | {"color_scheme": "dark"}], ids=["desktop", "phone"])


@SCREENS
def test_a_board_runs_until_it_settles_and_its_chart_is_enlarged_and_downloaded(visit, options):
    page = visit(**options)
    page.show("b2o$2o$bo!")
    page.speed.press("End")
    page.generation.click()
    page.click("Run until it settles")
    expect(page.messages).to_contain_text("Settled at generation 1,103")
    assert page.number() == 1103
    small = page.tab.locator("#chart canvas").bounding_box()["height"]
    page.click("Enlarge")
    expect(page.tab.locator("dialog #chart canvas")).not_to_have_css("height", f"{small:.0f}px")
    page.keyboard.press("Escape")
    expect(page.tab.locator("#drawer #chart canvas")).to_be_visible()
    assert download(page, "Data")[1].split()[1104:] == [b"1103,116"]
    picture = Image.open(io.BytesIO(download(page, "Chart")[1])).convert("RGBA")
    assert (picture.width >= 1000, picture.getextrema()[3], len(picture.getcolors(10**6)) > 20) == (
        True,
        (255, 255),
        True,
    )


@SCREENS
def test_an_object_with_no_name_has_its_facts(visit, options):
    page = visit(**options)
    page.show("x = 0, y = 0\n3b2o$2bo2bo$o2bobo$4bo$ob2o$bo9$20bo$21bo$19b3o!")  # A mold, and a glider.
    page.click("Learn", "Name what is there")
    facts = page.tab.locator("#facts")
    page.tab.get_by_role("button", name="glider").click()
    expect(facts).to_contain_text("c/4, diagonal")
    page.tab.get_by_role("button", name="xp4_37bkic").click()
    expect(facts.locator("dd")).to_have_text(["4", "7", "6 × 6"])
    expect(facts).to_contain_text("12 change 7 stand still")


@SCREENS
def test_a_drawing_sets_a_record_and_a_stamp_of_it_does_not(visit, options):
    page = visit(**options)
    page.click("Clear")
    expect(page.population).to_have_text("0")
    page.tab.locator("#board").focus()
    for key in "c", "t", "ArrowRight", "t", "ArrowRight", "t", "ArrowLeft", "ArrowDown", "t", "c":
        page.keyboard.press(key)
    expect(page.population).to_have_text("4")
    page.click("Play")
    expect(page.messages).to_contain_text("Your 4 cells kept changing for 9 steps. Left behind: blinker × 4.")
    page.click("Album")
    expect(page.tab.locator("#album li:not(.blank)")).to_have_text(["blinker"])
    expect(page.tab.locator("#records td")).to_have_text(["4", "9"])
    page.click("Close", "Reset", "My boards")
    page.tab.locator('[data-tool="stamp"]').first.click()
    expect(page.tab.locator("#context")).to_be_visible()
    page.tab.locator("#board").focus()
    for key in "Shift+ArrowUp", "Enter", "Escape", "Escape":
        page.keyboard.press(key)
    expect(page.population).to_have_text("8")
    page.click("Play")
    expect(page.messages).to_contain_text("To set a record, press Clear")


@SCREENS
def test_rule_30_keeps_its_name_and_has_eight_toggles(visit, options):
    page = visit(**options)
    page.click("Board")
    page.field("Rule").fill("rule 30")
    page.field("Rule").press("Enter")
    expect(page.field("Rule")).to_have_value("W30")
    expect(page.tab.locator('.cases [aria-pressed="true"]')).to_have_count(4)
    page.click("Alive below 110", "Alive below 010")
    expect(page.field("Rule")).to_have_value("W90")


def test_a_phone_has_text_and_mirror_in_sight(visit):
    page = visit(**PHONE)
    page.button("Mirror").tap()
    expect(page.button("Mirror")).to_have_attribute("aria-pressed", "true")
    page.button("Text").tap()
    expect(page.field("Words to draw")).to_be_focused()


def test_an_object_that_leans_on_an_edge_has_facts_too(page):
    page.show("x = 7, y = 8, rule = B3/S23:P7,8\n2o$2o4$b2ob2o$bo3bo$2b3o!")
    page.click("Learn", "Name what is there")
    page.tab.get_by_role("button", name="still life").click()
    expect(page.tab.locator("#facts")).to_contain_text("Bounding box")
