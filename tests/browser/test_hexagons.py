"""Hexagons on the page: what is drawn, what a tap hits, and how they turn."""

import math

import pytest
from playwright.sync_api import expect

from tests.browser.page import CELL
from tests.support.oracle import live, moved
from tests.support.waiting import eventually

AROUND = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)]
"""A hexagon's neighbours, clockwise from the one to its right."""


def lone_hexagon(page, suffix=""):
    """Show one live cell. Returns it, and a function from a distance in cells and an angle to a pixel."""
    page.show(f"x = 1, y = 1, rule = B2/S34H{suffix}\no!")
    left, top, right, bottom = eventually(lambda: (box := page.box_of(CELL)) is not None and tuple(box))
    assert (bottom - top) / (right - left) == pytest.approx(2 / math.sqrt(3), abs=0.1)

    def pixel(distance, degrees):
        reach, angle = distance * (right - left + 2), math.radians(degrees)
        return (left + right) / 2 + reach * math.cos(angle), (top + bottom) / 2 + reach * math.sin(angle)

    return next(iter(live(page.board()))), pixel


@pytest.mark.parametrize("suffix", ["", ":T12,9"])
def test_the_six_that_look_like_neighbours_are_and_a_tap_hits_the_hexagon_under_it(page, suffix):
    cell, pixel = lone_hexagon(page, suffix)
    for count in range(1, 7):
        page.mouse.click(*pixel(1, 60 * (count - 1)))
        page.has_cells({cell} | moved(AROUND[:count], *cell))
    # A hexagon's tip reaches further than the middle of its side.
    page.mouse.click(*pixel(0.5, -90))
    page.has_cells(moved(AROUND, *cell))
    page.mouse.click(*pixel(0.58, 0))
    page.has_cells(moved(AROUND[1:], *cell))


def test_a_selection_turns_by_sixths_and_the_rule_is_edited_by_six_counts(page):
    page.show("x = 3, y = 1, rule = B2/S34H\n3o!")
    start = live(page.board())
    x, y = sorted(start)[1]
    page.tab.keyboard.press("ControlOrMeta+a")
    for across, down in AROUND[1:4]:
        page.click("Rotate right")
        page.has_cells({(x + step * across, y + step * down) for step in (-1, 0, 1)})
    page.click("Board", "Survives with 6")
    expect(page.field("Rule")).to_have_value("B2/S346H")
    expect(page.button("Born with 7")).to_be_hidden()


def test_a_board_goes_back_to_squares_and_wider_rules_say_what_they_cannot_do(page):
    lone_hexagon(page)
    page.click("Board", "Choose a rule", "Tiny Ships")
    expect(page.tab.get_by_text("Empty space would flash")).to_be_visible()
    eventually(lambda: (box := page.box_of(CELL)) is not None and abs(box[2] - box[0] - box[3] + box[1]) <= 1)
    page.field("Rule").fill("5,34,45,34,58")
    page.field("Rule").press("Enter")
    expect(page.button("Choose a rule")).to_have_text("Bosco's Rule")
    expect(page.tab.locator("#rule-sentence")).to_have_text("Born with 34 to 45 neighbours, survives with 34 to 58")
    page.click("Learn")
    expect(page.button("Why this cell?")).to_be_disabled()
