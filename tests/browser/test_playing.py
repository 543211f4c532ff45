import re

import pytest
from playwright.sync_api import expect

from tests.browser.page import CELL, BoardPage
from tests.support.oracle import live, oracle
from tests.support.waiting import eventually


@pytest.mark.main_flow
def test_step_play_pause_reset_and_clear(page):
    gun = live(page.board())
    page.click("Step")
    expect(page.generation).to_have_text("1")
    page.has_cells(oracle(gun))
    page.click("Play")
    eventually(lambda: page.number() > 4)
    page.click("Pause")
    expect(page.messages).to_be_empty()
    page.click("Reset")
    expect(page.generation).to_have_text("0")
    page.has_cells(gun)
    page.click("Clear")
    page.has_cells(set())


def test_random_follows_its_density_which_is_remembered(page):
    page.click("Board")
    page.field("Density of Random").fill("80")
    page.tab.reload()
    page.click("Random")
    eventually(lambda: int(page.population.text_content()) == pytest.approx(0.8 * 107 * 56, rel=0.05))


def test_the_slider_runs_from_half_a_generation_a_second_to_full_speed(page):
    page.speed.press("Home")
    expect(page.tab.locator("#speed-value")).to_have_text("1 step in 2 seconds")
    page.speed.press("End")
    expect(page.tab.locator("#speed-value")).to_have_text("As fast as it goes")
    page.click("Play")
    eventually(lambda: page.number() > 100_000)
    expect(page.tab.locator("#speed-value")).to_contain_text("steps at a time")
    page.click("Pause")
    eventually(lambda: page.number() == page.board().generation)


def test_tabs_share_a_board_and_another_browser_has_its_own(page, visit, server):
    second_tab, friend, stranger = BoardPage(page.tab.context.new_page(), server.url), visit(page.tab.url), visit()
    page.click("Step")
    expect(second_tab.generation).to_have_text("1")
    expect(friend.generation).to_have_text("1")
    assert (stranger.number(), stranger.tab.url == page.tab.url) == (0, False)


def test_keys(page):
    for key in ("n", "PageDown"):
        page.keyboard.press(key)
    expect(page.generation).to_have_text("2")
    for key, shown in (("+", "15"), ("-", "10")):
        page.keyboard.press(key)
        expect(page.tab.locator("#speed-value")).to_have_text(f"{shown} steps a second")
    page.keyboard.press("Enter")
    expect(page.button("Pause")).to_be_visible()
    page.keyboard.press("Space")
    page.keyboard.press("r")
    expect(page.generation).to_have_text("0")
    page.keyboard.press("?")
    expect(page.tab.get_by_role("dialog", name="Help")).to_contain_text(re.compile("Step\\s*NPageDown"))
    page.keyboard.press("Escape")
    expect(page.tab.get_by_role("dialog")).to_be_hidden()


def test_space_plays_after_a_click_but_presses_a_control_reached_by_tab(page):
    page.click("Random")
    page.keyboard.press("Space")
    eventually(lambda: page.number() > 1)
    page.click("Random")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Space")
    expect(page.population).to_have_text("0")


def test_a_clicker_steps_on_a_focused_slider_and_typing_is_no_shortcut(page):
    page.speed.focus()
    page.keyboard.press("PageDown")
    expect(page.generation).to_have_text("1")
    expect(page.tab.locator("#speed-value")).to_have_text("10 steps a second")
    page.keyboard.press("g")
    page.keyboard.type("n r")
    expect(page.field("Go to generation…")).to_have_value("n r")
    assert page.board().generation == 1


def test_the_counters_are_empty_and_the_page_says_why_until_the_first_frame(page):
    page.tab.route_web_socket("**/socket.io/**", lambda _silent: None)
    page.tab.reload()
    expect(page.messages).to_have_text("Warming up the engine…")
    expect(page.generation).to_be_empty()


def test_it_works_where_websockets_are_blocked(visit):
    page = visit(script="WebSocket = class extends WebSocket { constructor(url) { super(url.replace('EIO=4', '')) } }")
    page.click("Play")
    eventually(lambda: page.number() > 12)


def test_a_hidden_page_lets_its_room_sleep(page):
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.speed.press("End")
    page.click("Play")
    page.tab.evaluate(hide, True)
    eventually(lambda: 0 < page.board().generation == page.board().generation == page.board().generation)
    asleep_at = page.board().generation
    page.tab.evaluate(hide, False)
    eventually(lambda: page.number() > asleep_at)


def test_the_board_follows_the_system_s_dark_setting(page):
    light = page.box_of(CELL)
    page.tab.emulate_media(color_scheme="dark")
    eventually(lambda: page.box_of(CELL) is None)
    assert (page.box_of((0xF0, 0xF0, 0xF8)) == light).all()
