"""Nothing covers a control, at any size of window."""

import pytest
from playwright.sync_api import expect

from tests.browser.page import PHONE
from tests.support.fake_room import BLINKER

TOUCH = PHONE | {"device_scale_factor": 1}
PHONES = [(360, 640), (390, 844), (844, 390), (640, 360), (768, 1024)]
DESKTOPS = [(1280, 720), (1920, 1080), (1024, 600)]
FAULTS = """async () => {
    for (const _ of "12") await new Promise(requestAnimationFrame);
    const seen = (selector) => [...document.querySelectorAll(selector)]
        .filter((one) => one.checkVisibility({ visibilityProperty: true }) && one.offsetWidth && one.offsetHeight);
    const name = (one) => one.id || one.ariaLabel || one.textContent.trim().slice(0, 30);
    const parts = seen(`#top, #lesson, #notes #other-rule, #banner > *, #caption > *, #tools, #palette, #zoom button,
        #context, #annotation, #wall, #messages, #timeline input, #buttons button, #speed, #drawer`);
    const faults = [];
    for (const [at, one] of parts.entries()) {
        const box = one.getBoundingClientRect();
        if (box.left < -1 || box.top < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1)
            faults.push(`${name(one)} is off the screen`);
        for (const other of parts.slice(at + 1)) {
            const its = other.getBoundingClientRect();
            const across = Math.min(box.right, its.right) - Math.max(box.left, its.left);
            const down = Math.min(box.bottom, its.bottom) - Math.max(box.top, its.top);
            // The timeline's knob rests on the controls' edge, so the room for a finger reaches a little way in.
            const allowed = one.closest("#timeline") ? 5 : 1;
            if (across > 1 && down > allowed) faults.push(`${name(one)} meets ${name(other)}`);
        }
    }
    return faults;
}"""
CROWDED = "#N Wires\n#C A note about this pattern.\nx = 30, y = 20, rule = WireWorld:T40,30\nBA28C19$30C!"
devices = pytest.mark.parametrize(("device", "sizes"), [(TOUCH, PHONES), ({}, DESKTOPS)], ids=["finger", "mouse"])


def faults_at(sizes, page, screen):
    """The faults at each size. The window is left at the first."""
    found = []
    for width, height in reversed(sizes):
        page.tab.set_viewport_size({"width": width, "height": height})
        found += [f"{screen}, {width} × {height}: {fault}" for fault in page.tab.evaluate(FAULTS)]
    return found


def refuse_a_file(page):
    page.open("x = 1, y = 1\nz!")
    expect(page.messages).to_contain_text("Could not open")


@devices
def test_toolbars_drawers_and_messages_keep_clear_of_each_other(visit, device, sizes):
    page = visit(**device | {"size": sizes[0]}, theme=None)
    faults = faults_at(sizes, page, "first")
    page.click("Text")
    page.field("Words to draw").fill("Ada")
    faults += faults_at(sizes, page, "text")
    page.click("Put it away")
    page.open(CROWDED)
    page.click("Step", "Select", "Select all")
    refuse_a_file(page)
    faults += faults_at(sizes, page, "crowded")
    for drawer in "Colours", "Patterns", "My boards":
        page.click(drawer)
        faults += faults_at(sizes, page, drawer)
    page.click("Board")
    page.field("Width").fill("5")
    page.click("Resize")
    expect(page.button("Cut them off")).to_be_visible()
    page.tab.set_viewport_size({"width": 1280, "height": 720})
    expect(page.tab.locator("#context")).to_be_hidden()
    page.show(BLINKER)
    refuse_a_file(page)
    page.click("Learn", "Name what is there")
    faults += faults_at(sizes, page, "census")
    assert not faults, "\n".join(faults)


@devices
def test_a_lesson_s_card_and_the_wall_have_places_too(visit, device, sizes):
    host = visit(**device | {"size": sizes[0]}, theme=None, color_scheme="dark")
    guest = visit(host.tab.url, **device | {"size": sizes[0]}, theme=None)
    faults = faults_at(sizes, guest, "guest")
    host.click("Learn", "Take the tour")
    expect(guest.tab.locator("#lesson")).to_contain_text("1 of")
    host.click("Step")
    refuse_a_file(host)
    faults += faults_at(sizes, host, "tour") + faults_at(sizes, guest, "guest's tour")
    host.click("Colours")
    faults += faults_at(sizes, host, "tour and drawer")
    host.click("Close", "End the lesson", "Learn", "Challenges", "Stop this glider")
    guest.click("Check my try")
    expect(guest.tab.locator("#verdict")).to_contain_text("Not yet")
    guest.click("Step")
    refuse_a_file(guest)
    faults += faults_at(sizes, guest, "challenge")
    faults += faults_at(sizes, host, "wall")
    host.click("Class")
    faults += faults_at(sizes, host, "wall and drawer")
    assert not faults, "\n".join(faults)
