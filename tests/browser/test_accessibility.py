"""Accessibility: axe-core's rules, the keyboard, screen readers, and flashing."""

import pytest
from playwright.sync_api import expect

from tests.browser.page import PHONE
from tests.browser.screens import SPILLS, every_screen, teachers_screens, violations_on
from tests.browser.test_places import FAULTS
from tests.support.fake_room import BLINKER
from tests.support.waiting import eventually

COUNT_REDRAWS = """
    window.redraws = [];
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...all) {
        redraws.push(performance.now());
        draw.apply(this, all);
    };"""


@pytest.mark.parametrize(
    "device", [{}, PHONE | {"color_scheme": "dark", "device_scale_factor": 1}], ids=["desktop", "phone"]
)
@pytest.mark.parametrize("screens", [every_screen, teachers_screens])
def test_no_screen_breaks_a_rule_of_axe_spills_sideways_or_covers_a_control(visit, server, device, screens):
    broken, count = [], 0
    for name, page in screens(visit, server, **device):
        violations = violations_on(page.tab)
        broken += [(name, rule["id"], node["html"][:90]) for rule in violations for node in rule["nodes"]]
        broken += [(name, "spills", panel) for panel in page.tab.evaluate(SPILLS)]
        broken += [(name, "covered", fault) for fault in page.tab.evaluate(FAULTS)]
        count += 1
    assert (broken, count > 20) == ([], True)


def test_the_keyboard_reaches_every_control_and_shows_where_it_is(page):
    page.click("Step")
    expect(page.generation).to_have_text("1")
    page.keyboard.press("b")
    expect(page.tab.locator("#drawer-title")).to_be_focused()
    controls = ":is(button, select, input:not([type=radio]:not(:checked))):enabled:visible"
    count, reached = page.tab.locator(controls).count(), set()
    for _ in range(count + 3):
        page.keyboard.press("Tab")
        if (focused := page.tab.locator(f"{controls}:focus")).count():
            expect(focused).to_have_css("outline-style", "solid")
            reached.add(focused.evaluate("one => [...document.querySelectorAll('*')].indexOf(one)"))
    assert len(reached) == count > 40


def test_closing_a_drawer_gives_the_keyboard_back(page):
    page.button("Learn").focus()
    for key in "Tab", "Shift+Tab", "Enter", "Tab", "Tab", "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    expect(page.tab.locator("#drawer-title")).to_have_text("Why this cell?")
    expect(page.tab.locator("#drawer-title")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.button("Learn")).to_be_focused()


def test_a_screen_reader_hears_the_cell_and_its_fate_but_not_each_generation(page):
    page.show(BLINKER)
    spoken = page.tab.locator("#spoken")
    page.button("Pencil").focus()
    page.keyboard.press("Shift+Tab")
    expect(spoken).to_have_text("Alive. 2 live neighbours: survives. Column 2, row 2.")
    page.keyboard.press("ArrowUp")
    expect(spoken).to_have_text("Dead. 3 live neighbours: is born, by reproduction. Column 2, row 1.")
    page.keyboard.press("Space")
    expect(page.messages).to_contain_text("An oscillator")
    page.tab.evaluate("""() => {
        window.said = 0;
        for (const region of document.querySelectorAll("[role=status], [role=alert], [aria-live]"))
            new MutationObserver(() => said++).observe(region, {subtree: true, childList: true, characterData: true});
    }""")
    start = page.number()
    eventually(lambda: page.number() > start + 10)
    assert page.tab.evaluate("said") == 0


@pytest.mark.parametrize("by_switch", [False, True])
def test_a_calm_board_is_redrawn_at_most_three_times_a_second(visit, by_switch):
    page = visit(script=COUNT_REDRAWS, reduced_motion="no-preference" if by_switch else "reduce")
    if by_switch:
        page.click("Help")
        page.field("Reduce flashing").check()
        page.tab.reload()
    page.keyboard.press("k")
    page.speed.fill("9")
    page.click("Play")
    eventually(lambda: page.number() > 0)
    page.tab.evaluate("redraws = []")
    eventually(lambda: page.tab.evaluate("redraws.length") >= 7)
    times = page.tab.evaluate("redraws")
    assert times[6] - times[0] > 5 * 1000 / 3
    page.click("Pause")
    eventually(lambda: page.number() == page.board().generation > 20)
