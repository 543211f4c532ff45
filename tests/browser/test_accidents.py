"""A school's filter, an old browser, and an export that takes long or that Golly would misread."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.held_exports import HELD, holding_exports

# The page waits five seconds for each connection. This cuts that short for WebSockets alone.
IMPATIENT = """{
    const plainTimeout = setTimeout;
    let isWaiting = false;
    WebSocket = class {
        constructor() { isWaiting = true; %s }
        send() {}
        close() {}
    };
    setTimeout = (run, ms, ...rest) => {
        const isCut = isWaiting && ms === 5000;
        isWaiting &&= !isCut;
        return plainTimeout(run, isCut ? 50 : ms, ...rest);
    };
}"""
HANDSHAKE = "0" + json.dumps({"sid": "x", "upgrades": [], "pingInterval": 20, "pingTimeout": 20, "maxPayload": 10**6})
GREETING = f"plainTimeout(() => {{ this.onopen(); this.onmessage({{data: {json.dumps(HANDSHAKE)}}}) }})"


@pytest.mark.parametrize("before_silence", ["", GREETING], ids=["at once", "after the handshake"])
def test_where_websockets_are_swallowed_the_page_polls(visit, before_silence):
    page = visit(script=IMPATIENT % before_silence)
    page.keyboard.press("n")
    expect(page.generation).to_have_text("1")
    expect(page.messages).not_to_contain_text("Reconnecting")


def test_a_browser_that_is_too_old_is_told_though_the_page_s_modules_never_run(page):
    note = page.tab.get_by_role("alert").filter(has_text="This browser is too old for Lifeboard")
    expect(note).to_be_hidden()
    page.tab.add_init_script("delete Array.prototype.at")
    page.tab.route("**/main.js", lambda route: route.abort())
    page.tab.reload()
    expect(note).to_be_in_viewport(ratio=1)
    page.click("Try it anyway")
    expect(note).to_be_hidden()


def test_a_long_export_shows_its_progress_and_can_be_cancelled(visit, tmp_path):
    with holding_exports(tmp_path) as (server, release):
        page, downloads = visit(server.url), []
        page.tab.on("download", lambda download: downloads.append(download))
        page.open(HELD)
        page.click("Export", "Download")
        expect(page.tab.get_by_role("progressbar", name="Progress")).to_have_attribute("value", "0.5")
        expect(page.messages).to_contain_text("Exporting RLE…")
        with page.tab.expect_response(lambda got: "/exports/" in got.url and got.request.method == "POST") as answer:
            page.click("Cancel")
        assert answer.value.json()["is_cancelled"]
        expect(page.messages).not_to_contain_text("Exporting")
        expect(page.messages.locator(".warning")).to_have_count(0)
        release()
        with page.tab.expect_download():
            page.click("Download")
        assert len(downloads) == 1


def test_export_warns_of_golly_once_the_cells_are_beyond_its_reach(page):
    page.click("Export")
    expect(page.field("Format")).to_contain_text("Macrocell")
    expect(page.tab.locator("#drawer")).not_to_contain_text("Golly misplaces")
    page.open("#CXRLE Pos=2000000000,0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!")
    expect(page.tab.locator("#drawer")).to_contain_text("Golly misplaces cells beyond ±10^9")
    page.field("Format").select_option(label="Macrocell")
    expect(page.tab.locator("#drawer")).not_to_contain_text("Golly misplaces")
