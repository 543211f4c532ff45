"""A host and guests, each in a browser of their own."""

import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.page import CELL, PHONE, SIGNAL
from tests.browser.test_drawing import BLOCKS, BOARD
from tests.browser.test_second_clicks import controls_under
from tests.support.oracle import live, oracle
from tests.support.waiting import eventually
from tests.support.wire import Server
from tests.web.test_guest_limits import needs_network


@pytest.fixture
def host(page):
    page.show(BOARD)
    return page


@pytest.fixture
def guest(host, visit):
    guest = visit(host.tab.url, **PHONE)
    guest.name, guest.board = guest.tab.locator("#who").inner_text(), host.board
    return guest


def buttons(page):
    return [button.get_attribute("aria-label") for button in page.tab.locator("button:visible").all()]


def scanned(page):
    image = page.tab.get_by_role("img", name="QR code")
    eventually(lambda: image.evaluate("image => image.complete && image.naturalWidth > 0"))
    return zxingcpp.read_barcode(Image.open(io.BytesIO(image.screenshot()))).text


@pytest.mark.main_flow
def test_joining_by_the_typed_code_on_this_computer(host, visit, server):
    host.click("Share")
    expect(host.tab.locator("#join-link")).to_have_attribute("href", host.tab.url)
    expect(host.tab.locator("#share")).to_contain_text("works only on this computer")
    expect(host.tab.get_by_role("img", name="QR code")).to_have_count(0)
    code = host.tab.locator("#join-code").inner_text()
    guest = visit(**PHONE)
    guest.tab.goto(f"{server.url}/join")
    for typed in "nope", f"{code[:4]} {code[4:].lower()}":
        guest.field("Code").fill(typed)
        guest.click("Join")
        expect(guest.tab.locator("body")).to_contain_text("no board with this code" if typed == "nope" else "You are")
    expect(guest.population).to_have_text("8")
    expect(host.tab.locator("#share")).to_contain_text("1 guest is here")
    name = guest.tab.locator("#who").inner_text()
    guest.tab.reload()
    expect(guest.tab.locator("#who")).to_have_text(name)


@needs_network
def test_the_dialog_opens_the_server_to_the_network_and_closes_it(visit):
    with Server() as server:
        host = visit(server.url)
        host.click("Share", "Let phones on this network join")
        expect(host.tab.locator("#join-link")).not_to_contain_text("127.0.0.1")
        link = host.tab.locator("#join-link").get_attribute("href")
        assert (scanned(host), host.tab.request.get(link).status) == (link, 200)
        host.tab.get_by_text("Phones cannot connect?").click()
        expect(host.tab.get_by_text("The firewall.")).to_be_visible()
        host.click("Close", "Step")
        expect(host.generation).to_have_text("1")
        host.click("Share")
        box = host.button("Stop sharing").bounding_box()
        host.button("Stop sharing").press("Enter")
        expect(host.button("Let phones on this network join")).to_be_visible()
        expect(host.tab.locator("#share :focus")).to_be_visible()
        assert controls_under(host, box) == set()
        expect(host.tab.locator("#join-link")).to_contain_text("127.0.0.1")
        expect(host.tab.get_by_role("img", name="QR code")).to_have_count(0)


def test_with_several_networks_the_host_chooses_one(host):
    links = [
        {"url": f"http://{address}:1/r/x", "network": name}
        for address, name in [("a.test", "VPN"), ("b.test", "Wi-Fi")]
    ]
    host.tab.route("**/share", lambda route: route.fulfill(json={"links": links, "reach": "network"}))
    host.click("Share")
    host.tab.get_by_text("Phones cannot connect?").click()
    host.tab.get_by_role("combobox").select_option(label="b.test (Wi-Fi)")
    expect(host.tab.locator("#join-link")).to_have_attribute("href", links[1]["url"])


def test_a_guest_watches_then_draws_and_undoes(host, guest):
    assert buttons(guest) == ["Learn", "Colours", "Language", "Help", "Follow the host", "Fit", "Zoom in", "Zoom out"]
    guest.keyboard.press("n")
    guest.mouse.click(*guest.finder()(2, 2))
    host.click("Share")
    host.field("Guests can draw").check()
    expect(guest.button("Pencil")).to_have_attribute("aria-pressed", "true")
    assert buttons(guest)[4:10] == ["Pencil", "Eraser", "Text", "Mirror", "More tools", "Undo"]
    at = guest.finder()
    for x in 3, 5, 7:
        guest.mouse.click(*at(x, 3))
    host.has_cells(BLOCKS | {(3, 3), (5, 3), (7, 3)})
    guest.click("Undo")
    host.has_cells(BLOCKS | {(3, 3), (5, 3)})
    host.click("Close", "Class", f"Take back {guest.name}'s strokes")
    host.has_cells(BLOCKS)
    expect(guest.button("Undo")).to_be_disabled()
    host.field("Guests can draw").uncheck()
    expect(guest.button("Pencil")).to_be_hidden()
    host.click(f"Hand the pen to {guest.name}")
    expect(guest.button("Pencil")).to_be_visible()
    expect(host.generation).to_have_text("0")


def test_a_guest_follows_the_view_until_panning_and_sees_the_pointer(host, guest):
    def width():
        return (box := guest.box_of(CELL)) is not None and box[2] - box[0]

    fitted, at = width(), guest.finder()
    host.mouse.move(*host.finder()(5, 4))
    eventually(lambda: guest.box_of(SIGNAL) is not None)
    left, top, right, bottom = guest.box_of(SIGNAL)
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx(at(5, 4), abs=2)
    host.click("Zoom in", "Zoom in")
    eventually(lambda: width() != fitted and guest.box_of(SIGNAL) is None)
    guest.drag((100, 300), (130, 330))
    expect(guest.button("Follow the host")).to_have_attribute("aria-pressed", "false")
    away = guest.pixels()
    host.click("Fit", "Class")
    assert (guest.pixels() == away).all()
    host.click("Call everyone to my view")
    eventually(lambda: width() == fitted)


def test_own_boards_the_wall_and_coming_back(host, guest):
    host.click("Class", "Everyone on their own board")
    expect(guest.button("Play")).to_be_enabled()
    guest.mouse.click(*guest.finder()(3, 3))
    expect(guest.population).to_have_text("9")
    tile = host.button(f"Show {guest.name}'s board")
    eventually(lambda: tile.locator("img").evaluate("image => image.naturalWidth") > 0)
    tile.click()
    expect(host.population).to_have_text("9")
    host.click("Back to the wall")
    guest.click("Play")
    expect(tile).to_contain_text(re.compile("[1-9]"))
    host.click("Pause everyone")
    expect(guest.tab.locator("#banner")).to_have_text("The host has paused everyone")
    host.click("Bring everyone back")
    expect(guest.generation).to_have_text("0")
    host.click("Class", "Everyone on their own board")
    guest.click("Reset")
    expect(guest.population).to_have_text("9")
    host.click("Hide the wall", "Clear", "See the wall", "Hand out again")
    expect(guest.population).to_have_text("0")
    expect(guest.messages).not_to_contain_text("afresh")


@pytest.mark.parametrize(
    ("away", "back"), [("Pause everyone",) * 2, ("Bring everyone back", "Everyone on their own board")]
)
def test_a_stroke_that_the_host_interrupts_is_not_lost(host, guest, away, back):
    host.click("Class", "Everyone on their own board")
    expect(guest.button("Play")).to_be_enabled()
    at = guest.finder()
    guest.drag(at(2, 3), at(4, 3), release=False)
    host.click(away)
    expect(guest.button("Play")).to_be_hidden()
    guest.mouse.up()
    host.click(*["Class"] * (back != away), back)
    expect(guest.population).to_have_text("11")


def test_a_second_host_removal_and_a_closed_room(host, guest):
    host.click("Class", f"More for {guest.name}", "Make a host")
    guest.click("Step")
    expect(host.generation).to_have_text("1")
    host.click("Make a guest", f"More for {guest.name}", "Remove")
    expect(guest.tab.locator("main")).to_contain_text("The host has removed you")
    host.field("Close the room to newcomers").check()
    host.click("Let back in")
    expect(host.button("Let back in")).to_be_hidden()
    guest.tab.get_by_role("link", name="Try again").click()
    expect(guest.tab.locator("#who")).to_have_text(guest.name)
    guest.tab.context.clear_cookies()
    guest.tab.reload()
    expect(guest.tab.locator("main")).to_contain_text("closed to newcomers")


def test_projector_mode(host):
    small = host.generation.bounding_box()["height"]
    host.click("Projector mode")
    expect(host.tab.locator("#corner")).to_contain_text(host.tab.url[-8:].upper())
    assert host.generation.bounding_box()["height"] > 2 * small
    eventually(lambda: host.tab.evaluate("document.fullscreenElement !== null"))
    assert host.box_of((0, 0, 0)) is not None
    expect(host.tab.locator("#controls")).to_have_css("opacity", "0")
    host.keyboard.press("PageDown")
    expect(host.generation).to_have_text("1")
    host.mouse.move(600, 300)
    expect(host.tab.locator("#controls")).to_have_css("opacity", "1")
    host.keyboard.press("Escape")
    eventually(lambda: host.box_of(CELL) is not None)


def test_on_a_touch_screen_a_first_tap_only_brings_the_controls_back(visit):
    page = visit(has_touch=True)
    stepped = oracle(live(page.board()))
    page.click("Projector mode")
    clear = page.button("Clear").bounding_box()
    expect(page.tab.locator("#controls")).to_have_css("opacity", "0")
    page.tab.touchscreen.tap(clear["x"] + 20, clear["y"] + 5)
    page.click("Step")
    page.has_cells(stepped)


def test_after_a_double_click_on_hand_out_a_guest_has_their_drawing_by_undo_and_in_their_menu(host, guest):
    host.click("Class", "Everyone on their own board")
    expect(guest.button("Play")).to_be_enabled()
    guest.mouse.click(*guest.finder()(3, 3))
    expect(guest.population).to_have_text("9")
    host.button("Hand out again").dblclick(delay=100)
    expect(guest.population).to_have_text("8")
    guest.click("Undo")
    expect(guest.population).to_have_text("9")
    guest.click("My boards")
    expect(guest.tab.locator("#boards").get_by_role("link", name="Drawing on")).to_be_visible()
