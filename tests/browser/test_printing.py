import io
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

PIXELS_A_MM = 96 / 25.4


def page_count(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def picture_of(tab):
    return np.asarray(Image.open(io.BytesIO(tab.screenshot())).convert("L"))


def test_a_worksheet_is_white_in_the_dark_with_cells_for_a_pencil(browser, server):
    with browser.new_context(color_scheme="dark") as context:
        tab = context.new_page()
        tab.add_init_script("window.print = () => { document.title = 'Printed' }")
        tab.goto(f"{server.url}/lessons/challenges/key")
        tab.get_by_role("link", name="Worksheet").click()
        tab.wait_for_url("**/worksheet")
        tab.get_by_role("button", name="Print").click()
        expect(tab).to_have_title("Printed")

        tab.emulate_media(media="print")
        expect(tab.get_by_role("navigation")).to_be_hidden()
        assert picture_of(tab).mean() > 235
        assert tab.get_by_label("A grid of 14 by 10 cells").first.bounding_box()["width"] >= 14 * 5 * PIXELS_A_MM
        assert {page_count(tab.pdf(format=paper)) for paper in ("A4", "Letter")} <= {3, 4}


def test_a_dark_board_prints_on_one_white_page_without_its_controls(visit):
    page = visit(preferences={"theme": "rainbow", "scheme": "dark"})
    tab = page.tab
    page.click("Learn")
    assert page_count(tab.pdf(format="Letter", landscape=True)) == 1

    tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    tab.emulate_media(media="print")
    shown = tab.locator("main > :visible").evaluate_all("all => all.map(one => one.id)")
    assert shown == ["top", "board"]
    expect(page.generation).to_be_visible()
    expect(tab.locator("#name")).to_be_visible()
    assert picture_of(tab).mean() > 235
    assert tab.locator("#board").evaluate("canvas => [canvas.width, canvas.height]") == [1280, 720]

    tab.emulate_media(media="screen")
    tab.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(tab.locator("html")).to_have_attribute("data-scheme", "dark")
