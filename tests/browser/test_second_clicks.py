"""A second click in the same place, quick or slow, destroys nothing in Learn or the classroom."""

import pytest
from playwright.sync_api import expect

from tests.browser.page import PHONE
from tests.support.fake_room import BLINKER

NAME_AT = """([x, y]) => {
    const control = document.elementFromPoint(x, y).closest("button:enabled, a");
    return control?.getAttribute("aria-label") ?? control?.textContent.trim() ?? "";
}"""


def controls_under(page, box):
    """The names of the controls that are now in the place of `box`."""
    points = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x in (0.1, 0.5, 0.9) for y in (0.1, 0.9)]
    return {page.tab.evaluate(NAME_AT, point) for point in points} - {""}


@pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "finger"])
def test_second_clicks(visit, device):
    host = visit(**device)
    host.show(BLINKER)
    guest, _ = visit(host.tab.url), visit(host.tab.url)

    def twice(name, then):
        """Double-click a button, wait for `then`, and return what a slow second click would hit."""
        host.button(name).hover()
        box = host.button(name).bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for count in 1, 2:
            if device:
                host.tab.touchscreen.tap(*middle)
            else:
                host.mouse.down(click_count=count)
                host.mouse.up(click_count=count)
            expect(host.button(then)).to_be_visible()
        return controls_under(host, box)

    host.click("Learn", "Predict, then reveal")
    assert twice("Ask the class", then="Reveal") <= {"Results"}
    guest.click("Hand it in")
    assert twice("Reveal", then="Step to it") <= {"Results"}
    expect(guest.tab.locator("#tally")).to_be_visible()
    host.tab.wait_for_timeout(450 if device else 0)
    assert twice("End the prediction", then="Play") == set()
    expect(host.generation).to_have_text("0")

    host.click("Class", "Everyone on their own board")
    assert twice("Bring everyone back", then="Play") <= {"Dismiss"}

    host.click("Class", f"More for {guest.tab.locator('#who').inner_text()}")
    assert twice("Remove", then="Let back in") <= {"Undo"}
