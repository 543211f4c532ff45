import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from lifeboard.formats.colours.themes import themes
from tests.browser.page import ACCENT, CELL, PAPER, PHONE
from tests.formats.test_themes import contrasts
from tests.support.waiting import eventually

RAINBOW = themes()["rainbow"].palette("light")
# A blinker, a block, and a cell that dies at once.
ZOO = "x = 14, y = 9, rule = B3/S23:P14,9\n2$10b2o$2b3o5b2o3$6bo!"
END, MIDDLE, ABOVE, BLOCK, LONE = (2, 3), (3, 3), (3, 2), (10, 2), (6, 6)


def written(rgb):
    return "#" + bytes(list(rgb)).hex()


def choose_theme(page, name):
    page.click("Colours")
    page.choose(name)
    page.click("Close")


def step(page, count=1, button="Step"):
    """Each generation is drawn before the next, because ages count frames."""
    for _ in range(count):
        expected = page.number() + (1 if button == "Step" else -1)
        page.click(button)
        expect(page.generation).to_have_text(str(expected))
        page.pixels()


class Zoo:
    """The page with ZOO on it, in the default theme. The cells are found while they are still in ink."""

    def __init__(self, page):
        self.page = page
        page.show(ZOO)
        page.click("Colours", "Close")
        self.at = page.finder()
        choose_theme(page, "Rainbow")

    def colours(self, *cells):
        pixels = self.page.pixels()
        return [written(pixels[int(y), int(x)]) for x, y in (self.at(*cell) for cell in cells)]


@pytest.fixture
def zoo(page):
    return Zoo(page)


def test_a_first_visit_is_in_colour(visit):
    seen = {written(colour) for colour in np.unique(visit(theme=None).pixels().reshape(-1, 3), axis=0)}
    assert (len(seen & set(RAINBOW.drawn)) > 8, written(CELL) in seen) == (True, False)


def test_what_blinks_what_rests_and_what_has_died_look_different(zoo):
    assert zoo.colours(END, BLOCK, ABOVE) == [RAINBOW.drawn[sum(END)], RAINBOW.drawn[sum(BLOCK)], RAINBOW.paper]
    step(zoo.page)
    assert zoo.colours(ABOVE, BLOCK, END) == [RAINBOW.ages[0], RAINBOW.ages[1], RAINBOW.trails[0]]
    step(zoo.page, 3)
    assert zoo.colours(END, MIDDLE, LONE) == [RAINBOW.ages[0], RAINBOW.ages[4], RAINBOW.trails[3]]
    zoo.page.click("Play")
    eventually(lambda: zoo.colours(BLOCK, LONE) == [RAINBOW.ages[-1], RAINBOW.paper])


def test_back_reset_and_long_jumps_leave_no_trail_of_what_never_was(zoo):
    page, fresh = zoo.page, zoo.colours(END, ABOVE, BLOCK, LONE)
    step(page, 3)
    step(page, 1, "Back")
    eventually(lambda: zoo.colours(END, ABOVE, BLOCK) == [RAINBOW.ages[0], RAINBOW.trails[0], RAINBOW.ages[2]])
    page.click("Reset")
    expect(page.generation).to_have_text("0")
    assert zoo.colours(END, ABOVE, BLOCK, LONE) == fresh
    page.click("History")
    page.field("Go to generation…").fill("1001")
    page.click("Go", "Close")
    expect(page.generation).to_have_text("1001")
    assert zoo.colours(LONE) == [RAINBOW.paper]


def test_a_paused_board_has_the_same_colours_for_a_late_guest_after_a_zoom_and_under_the_cursor(zoo, visit):
    host, cells = zoo.page, (END, MIDDLE, ABOVE, BLOCK, LONE, (12, 7))
    step(host, 3)
    host.mouse.click(*zoo.at(12, 7))
    expect(host.population).to_have_text("8")
    watched = zoo.colours(*cells)
    host.keyboard.press("c")
    expect(host.tab.locator("#spoken")).to_contain_text("neighbours")
    assert zoo.colours(*cells) == watched
    host.mouse.move(0, 0)  # The host's pointer would tint a cell on the guest's screen.
    guest = visit(host.tab.url, theme="rainbow")
    guest.click(*["Zoom in"] * 3, "Fit")

    def missing():
        return set(watched) - {written(one) for one in np.unique(guest.pixels()[::8, ::8].reshape(-1, 3), axis=0)}

    eventually(lambda: not missing())


def test_edits_and_panning_age_nothing(zoo):
    page = zoo.page
    step(page, 2)
    before = zoo.colours(END, BLOCK, LONE)
    page.mouse.click(*zoo.at(8, 7))
    expect(page.population).to_have_text("8")
    eventually(lambda: zoo.colours((8, 7)) == [RAINBOW.drawn[15]])
    page.click("Undo")
    expect(page.population).to_have_text("7")
    assert zoo.colours(END, BLOCK, LONE, (8, 7)) == [*before, RAINBOW.paper]
    page.drag(zoo.at(5, 5), zoo.at(7, 6), button="right")
    assert zoo.colours(*((x + 2, y + 1) for x, y in (END, BLOCK, LONE))) == before


def test_ages_stay_with_their_cells_when_the_frame_covers_other_cells(visit):
    page = visit(theme="rainbow")
    page.show("x = 12, y = 3\n10b2o$3o7b2o!")
    step(page, 2)
    block = tuple(bytes.fromhex(RAINBOW.ages[2][1:]))
    page.click("Zoom out", "Zoom out")
    page.drag((600, 400), (800, 450), button="right")
    page.mouse.click(400, 200)
    expect(page.population).to_have_text("8")
    assert page.box_of(block) is not None


def test_a_zoomed_out_board_is_in_the_theme_too(visit):
    page = visit(theme="rainbow")
    page.show("#Life 1.06\n0 0\n1 0\n0 1\n1 1\n90000 50000")
    eventually(lambda: (page.pixels().astype(int) @ [-1, 0, 1]).max() > 100)


def test_a_stroke_shows_before_it_is_confirmed(zoo):
    zoo.page.click("Line")
    zoo.page.drag(zoo.at(1, 7), zoo.at(4, 7), release=False)
    assert contrasts(zoo.colours((2, 7)), [RAINBOW.paper]).min() > 2
    for theme in themes().values():
        for scheme, accent in ("light", written(ACCENT)), ("dark", "#9a94ff"):
            palette = theme.palette(scheme)
            assert contrasts([accent], [palette.paper, *palette.trails]).min() >= 3


def test_learn_s_overlays_are_drawn_on_plain_cells(zoo):
    step(zoo.page, 2)
    zoo.page.click("Learn", "Why this cell?")
    eventually(lambda: zoo.page.box_of(CELL) is not None)
    assert zoo.page.box_of(tuple(bytes.fromhex(RAINBOW.trails[0][1:]))) is None
    zoo.page.click("Close")
    eventually(lambda: zoo.colours(BLOCK, ABOVE) == [RAINBOW.ages[2], RAINBOW.trails[0]])


def test_every_swatch_colours_the_board_in_light_and_dark_and_is_remembered(page):
    page.show(ZOO)
    page.click("Colours")
    x, y = map(int, page.finder()(*BLOCK))
    for scheme in "light", "dark":
        page.choose(scheme.title())
        for theme in reversed(themes().values()):
            page.choose(theme.name)
            assert written(page.pixels()[y, x]) == theme.palette(scheme).drawn[sum(BLOCK)]
    page.choose("Fire")
    page.tab.reload()
    page.click("Colours")
    for name in "Fire", "Dark":
        expect(page.tab.get_by_role("radio", name=name)).to_be_checked()


def test_system_follows_the_system_and_a_choice_holds_on_every_page_from_its_first_paint(page, server):
    def is_dark():
        return np.array(Image.open(io.BytesIO(page.tab.screenshot())).convert("L")).mean() < 100

    page.tab.emulate_media(color_scheme="dark")
    eventually(lambda: page.box_of((0x17, 0x17, 0x1F)) is not None)
    page.click("Colours")
    page.choose("Light")
    assert not is_dark()
    page.tab.route("**/main.js", lambda route: route.abort())
    for url in page.tab.url, f"{server.url}/join", f"{server.url}/p/damaged":
        page.tab.goto(url)
        assert not is_dark()


@pytest.mark.parametrize("stored", [{"trails": True}, {"theme": "gone", "scheme": 7}, {"theme": {"toString": 1}}])
def test_old_and_damaged_preferences_still_load(visit, stored):
    page = visit(preferences={"calm": True, **stored})
    page.click("Colours")
    for name in "Rainbow", "System":
        expect(page.tab.get_by_role("radio", name=name)).to_be_checked()
    expect(page.field("Reduce flashing")).to_be_checked()


def test_on_a_phone_the_drawer_leaves_most_of_the_screen_to_the_board(visit):
    page = visit(**PHONE)
    page.click("Colours")
    assert page.tab.locator("#drawer").bounding_box()["height"] < PHONE["size"][1] / 2
    assert page.tab.locator("#colours").evaluate("box => box.scrollHeight <= box.clientHeight")


def test_every_tenth_grid_line_is_heavier_on_both_sides_of_the_origin(page):
    page.show("#Life 1.06\n-20 0\n19 0")
    at, ink = page.finder(), themes()["ink"].palette("light")
    row = page.pixels()[int(at(0, 2)[1])]
    lines = {x: written(min(map(tuple, row[int(at(x - 1, 0)[0]) : int(at(x, 0)[0])]))) for x in range(-20, 20)}
    assert lines == {x: ink.grid if x % 10 else ink.heavy_grid for x in range(-20, 20)}


def test_thumbnails_follow_the_theme(page):
    def colours_in(selector):
        page.tab.locator(f"{selector} img").first.evaluate("image => image.decode()")
        picture = Image.open(io.BytesIO(page.tab.locator(selector).first.screenshot())).convert("RGB")
        return np.array(picture)[8:-8, 8:-8].reshape(-1, 3).astype(int)

    page.show(ZOO)
    step(page)
    for theme, is_coloured in ("Fire", True), ("Ink", False):
        choose_theme(page, theme)
        for drawer, selector in ("Patterns", ".entry .thumbnail"), ("My boards", ".card .thumbnail"):
            page.click(drawer)
            colours = colours_in(selector)
            assert (np.ptp(colours, axis=1).max() > 100, colours.min() < 100) == (is_coloured, True)
            assert is_coloured or tuple(colours.max(axis=0)) == PAPER
