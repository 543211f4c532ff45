"""The Experiment dialog."""

import csv
import io
import re

from PIL import Image
from playwright.sync_api import expect

import lifeboard
from tests.browser.page import PHONE
from tests.browser.screens import SPILLS
from tests.browser.test_patterns import download
from tests.support.oracle import live


def run(page, trials="200 of 200 trials"):
    page.click("Run")
    expect(page.tab.locator("#trial-status")).to_contain_text(trials)


def test_the_usual_experiment_is_charted_downloaded_and_opened(page):
    page.click("Learn", "Experiment")
    run(page)
    dots = page.tab.locator("#trials circle")
    expect(dots).to_have_count(200)
    rows = list(csv.DictReader(io.StringIO(download(page, "Data")[1].decode())))
    picture = Image.open(io.BytesIO(download(page, "Chart")[1]))
    assert (len(rows), picture.width > 2000, len(picture.getcolors(10**6)) > 20) == (200, True, True)

    longest = max(rows, key=lambda row: int(row["settled_at"]))
    x, y = min(
        dots.evaluate_all("all => all.map((one) => one.getBoundingClientRect()).map(({x, y}) => [x, y])"),
        key=lambda at: at[1],
    )
    page.mouse.move(x + 3, y + 3)
    expect(page.tab.locator("#trial-status")).to_contain_text(f"generation {int(longest['settled_at']):,}")
    page.mouse.click(x + 3, y + 3)
    page.has_cells(live(lifeboard.soup(64, 64, density=float(longest["density"]), seed=int(longest["seed"]))))

    page.click("Back to the experiment")
    kinds = page.tab.locator("#tally-of-objects button")
    counts = [int(text.replace(",", "")) for text in kinds.locator("b").all_inner_texts()]
    assert counts == sorted(counts, reverse=True)
    rarest = kinds.last.locator(".name").inner_text()
    with page.tab.expect_response("**/experiment/open"):
        kinds.last.click()
    (board := page.board()).advance(20_000)
    assert rarest in board.census() or rarest.startswith("x")


def test_bad_settings_unsettled_trials_and_cancel(page):
    page.click("Learn", "Experiment")
    page.choose("Rule")
    page.tab.locator("#experiment summary").click()
    for label, typed, says in ("Size", "big", "“big” is not a whole number"), ("Size", "999", "from 1 to 256"):
        page.tab.get_by_role("textbox", name=label).fill(typed)
        page.click("Run")
        expect(page.tab.locator("#experiment .caveat")).to_contain_text(says)
    page.tab.get_by_role("textbox", name="Size").fill("32")
    page.tab.get_by_role("textbox", name="Rule").fill("Life, B34/S23")
    run(page, "40 of 40 trials. 20 did not settle")
    expect(page.tab.locator("#trials")).to_have_accessible_name(re.compile(r"Life: \d+; B34/S23: no mean"))

    page.tab.get_by_role("textbox", name="Size").fill("256")
    page.field("Trials").select_option("200")
    run(page, "of 400 trials")
    page.click("Cancel")
    expect(page.button("Run")).to_be_visible()
    assert page.tab.locator("#trials circle").count() < 400


def test_a_guest_on_a_phone_opens_a_soup_as_a_board_of_their_own(page, visit):
    guest = visit(page.tab.url, **PHONE)
    guest.click("Learn", "Experiment")
    run(guest)
    assert guest.tab.evaluate(SPILLS) == []
    guest.tab.locator("#trials").press("ArrowRight")
    with guest.tab.context.expect_page() as opened:
        guest.keyboard.press("Enter")
    expect(opened.value.locator("#name")).to_contain_text("5% alive")
    expect(page.tab.locator("#name")).to_have_text("Welcome")


def test_closing_it_in_a_lesson_on_a_phone_goes_back_to_the_question(visit):
    page = visit(**PHONE)
    page.click("Learn", "Lessons")
    page.tab.get_by_role("button", name="Does a crowd last longer?").click()
    page.click("Try as a student", "Next step", "Learn", "Experiment")
    expect(page.button("Run")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.button("Experiment")).to_be_hidden()
    expect(page.tab.get_by_text("It makes no difference")).to_be_in_viewport(ratio=1)
