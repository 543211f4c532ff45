"""History, saving, and reconnecting."""

import io
import sys

import numpy as np
import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.page import ACCENT, CELL
from tests.browser.test_drawing import BLOCKS, BOARD
from tests.support.oracle import live, oracle
from tests.support.waiting import eventually
from tests.support.wire import Server


def marker_of(plot):
    """How far along the chart the current generation is marked, from 0 to 1. None if it is not."""
    pixels = np.array(Image.open(io.BytesIO(plot.screenshot())).convert("RGB"))
    (columns,) = np.nonzero((pixels[len(pixels) // 2] == CELL).all(axis=1))
    return columns.mean() / pixels.shape[1] if len(columns) else None


def test_back_the_timeline_and_the_chart_go_to_exact_generations(page):
    gun, timeline = live(page.board()), page.tab.get_by_role("slider", name="Timeline")
    expect(timeline).to_be_hidden()
    expect(page.button("Back")).to_be_disabled()
    page.keyboard.press("g")
    page.keyboard.type("100\n")
    expect(page.generation).to_have_text("100")
    page.click("Back")
    page.keyboard.press("PageUp")
    expect(page.generation).to_have_text("98")
    page.has_cells(oracle(gun, 98))
    timeline.fill("17")
    expect(page.generation).to_have_text("17")
    page.has_cells(oracle(gun, 17))

    plot = page.tab.locator("#chart .u-over")
    eventually(lambda: marker_of(plot) == pytest.approx(17 / 100, abs=0.01))
    plot.click(position={"x": 0.6 * plot.bounding_box()["width"], "y": 40})
    eventually(lambda: page.number() in (59, 60, 61))
    page.has_cells(oracle(gun, page.number()))
    page.mouse.click(300, 500)
    expect(timeline).to_have_attribute("max", str(page.number()))


def test_the_page_outlives_a_kill_and_a_stroke_made_meanwhile_lands(visit, tmp_path):
    with Server(data=tmp_path) as first:
        page = visit(first.url)
        page.show(BOARD)
        page.click("Step")
        expect(page.generation).to_have_text("1")
        page.click("My boards")  # Listing the boards saves the current one.
        expect(page.tab.locator(".card")).to_have_count(1)
        at = page.finder()
    expect(page.messages).to_contain_text("Connection lost")
    expect(page.button("Play")).to_be_disabled()
    page.drag(at(2, 2), at(4, 2))
    expect(page.messages).to_contain_text("will be sent")
    assert page.box_of(ACCENT) is not None
    with Server(port=first.port, data=tmp_path):
        page.has_cells(BLOCKS | {(2, 2), (3, 2), (4, 2)})
        expect(page.messages).to_be_empty()
        page.click("Back")
        page.has_cells(BLOCKS)


@pytest.mark.parametrize("replaced", [False, True])
def test_a_stroke_whose_answer_was_lost_is_drawn_once_or_refused_aloud(page, replaced):
    link = {"mute": False}

    def relay(socket):
        link["socket"], link["mute"], server = socket, False, socket.connect_to_server()
        server.on_message(lambda message: None if link["mute"] else socket.send(message))
        socket.on_message(lambda message: None if link["mute"] and replaced else server.send(message))

    page.show(BOARD)
    page.tab.route_web_socket("**/socket.io/**", relay)
    page.tab.reload()
    expect(page.population).to_have_text("8")
    at = page.finder()
    link["mute"] = True
    page.mouse.click(*at(2, 2))
    if replaced:
        page.open("[[0, 0, 0], [0, 0, 0], [0, 1, 0]]")
    else:
        eventually(lambda: page.board().population == 9)
    link["socket"].close()
    if replaced:
        expect(page.messages).to_contain_text("That stroke was not drawn")
        page.has_cells({(1, 2)})
    else:
        eventually(lambda: page.box_of(ACCENT) is None)
        page.click("Undo")
        page.has_cells(BLOCKS)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_on_a_full_disk_the_page_says_so_and_asks_before_replacing_a_drawing(visit):
    with Server() as server:
        page = visit(server.url)
        page.show(BOARD)
        psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_FSIZE, (0, 0))
        page.mouse.click(*page.finder()(2, 2))
        expect(page.messages).to_contain_text("This board is not being saved")
        page.click("Clear")
        expect(page.messages).to_contain_text("No copy of your drawing could be kept")
        page.click("Replace anyway")
        expect(page.population).to_have_text("0")
        page.click("Undo")
        page.open("o!")
        expect(page.messages).to_contain_text("No copy of your drawing could be kept")
        page.has_cells(BLOCKS | {(2, 2)})
        page.click("Replace anyway")
        expect(page.population).to_have_text("1")
        expect(page.messages).not_to_contain_text("kept")
