"""The page in other languages than English."""

import os
import re
from itertools import chain
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from playwright.sync_api import expect

from lifeboard.languages import languages
from tests.browser.page import PHONE
from tests.browser.screens import SPILLS, every_screen, teachers_screens
from tests.browser.test_places import FAULTS
from tests.browser.test_web_pages import downloaded, offline  # noqa: F401
from tests.support.pseudo import write_pseudo_language
from tests.support.wire import Server

SHOWN_TEXT = """() => {
    const untranslated = "pre, code, .python-text, .address, .code, .credit," +
        "#join-link, #add-code, #add-address, body [lang]";
    const shown = (one) => one.checkVisibility() && !one.closest(untranslated);
    const attributes = ["aria-label", "aria-valuetext", "title", "placeholder", "alt"];
    const texts = [];
    for (const one of [...document.body.querySelectorAll("*")].filter((one) => shown(one.closest("select") ?? one))) {
        texts.push(...[...one.childNodes].filter((node) => node instanceof Text).map((node) => node.data));
        texts.push(...attributes.map((name) => one.getAttribute(name)));
    }
    return texts.filter(Boolean);
}"""
CUT_OFF = """() => {
    const faults = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
    const mayShorten = (one) => one && (getComputedStyle(one).textOverflow === "ellipsis" ||
        getComputedStyle(one).clipPath !== "none" || mayShorten(one.parentElement));
    while (walker.nextNode()) {
        const { data, parentElement: parent } = walker.currentNode;
        const box = parent.closest("button, a, label, summary, h1, h2, h3, dt, th, p, .speed")?.getBoundingClientRect();
        const scrolls = parent.closest(".unseen, #annotations-in-words, #results, .strip, #palette");
        if (!box || !data.trim() || !parent.checkVisibility() || scrolls || mayShorten(parent)) continue;
        range.selectNode(walker.currentNode);
        const { left, right, width } = range.getBoundingClientRect();
        if (width && (right > Math.min(box.right, innerWidth) + 1 || left < Math.max(box.left, 0) - 1))
            faults.push(`${data.trim()} is cut off`);
    }
    return faults;
}"""
"""Words that run off the screen, or out of their control. Names and summaries may end in an ellipsis."""
NOT_ENGLISH = re.compile(
    r"Lifeboard|GIF|PNG|SVG|CSV|RLE|JSON|Macrocell|Life 1|apgcode|Blinker|WireWorld|1\.py|\.rle|\b[A-Z2-9]{8}\b"
    r"|\w*[^\W_a-zA-Z0-9]\w*"
)


def translations_in(catalogue):
    """By English. Where that has several meanings, the page's own is taken."""
    with Path(catalogue).open("rb") as file:
        entries = [one for one in read_po(file) if isinstance(one.id, str)]
    entries = [one for one in entries if not (one.context or "").startswith("keys that")]
    entries.sort(key=lambda one: any(path.startswith("static/") for path, _ in one.locations) or one.context == "rule")
    return {one.id: one.string for one in entries}


def reading(locale):
    """The options for `visit` that give a browser this language."""
    code = next(code for code in languages() if code[:2] == locale[:2])
    return {"locale": locale, "translations": translations_in(languages()[code].catalogue)}


@pytest.mark.parametrize("screens", [every_screen, teachers_screens])
def test_a_longer_language_leaves_no_english_and_nothing_cut_off_or_covered(visit, tmp_path, screens):
    write_pseudo_language(tmp_path)
    device = PHONE | {"device_scale_factor": 1, "locale": "eo", "translations": translations_in(tmp_path / "eo.po")}
    faults, count = {}, 0
    with Server(env=os.environ | {"LIFEBOARD_CATALOGUES": str(tmp_path)}) as server:
        for name, page in screens(visit, server, **device):
            texts = page.tab.evaluate(SHOWN_TEXT)
            found = [text.strip() for text in texts if re.search("[A-Za-z]{3}", NOT_ENGLISH.sub("", text))]
            for fault in chain(found, *map(page.tab.evaluate, [FAULTS, SPILLS, CUT_OFF])):
                faults.setdefault(fault, name)
            count += bool(texts)
    assert not faults, "\n".join(f"{name}: {fault}" for fault, name in faults.items())
    assert count > 20


def test_an_english_page_fetches_no_catalogue_and_the_switch_needs_no_reading(visit):
    page = visit(locale="de-DE")
    page.click("Step")
    address = page.tab.url
    fetched = (
        "performance.getEntriesByType('resource').map(({ name }) => name).filter((name) => name.includes('/words/'))"
    )
    assert page.tab.evaluate(fetched) == []
    page.tab.locator("#menu > button:has(.icon-globe)").click()
    expect(page.tab.locator("main")).to_contain_text("model-translated")
    page.tab.get_by_role("button", name="Español").click()
    expect(page.generation).to_have_text("1")
    expect(page.tab.locator("html")).to_have_attribute("lang", "es")
    assert (page.tab.url, len(page.tab.evaluate(fetched))) == (address, 1)
    expect(page.button(reading("es")["translations"]["Play"])).to_be_visible()


def test_a_french_teacher_and_a_chinese_student_share_a_step(visit):
    host = visit(**reading("fr-FR"))
    host.click("Learn", "Lessons", "A first lesson")
    guest = visit(host.tab.url, **reading("zh-CN"))
    right = "Every cell is judged by the board as it was"
    host.click("All at once")
    guest.choose(right)
    guest.click("Hand it in")
    host.click("Reveal")
    expect(guest.tab.locator("#verdict")).to_contain_text(guest.say("Right!"))
    expect(host.tab.locator(".step-choices label.right")).to_contain_text(host.say(right))
    expect(host.tab.locator("#class-count")).to_contain_text("1 juste sur 1")


def test_an_exported_page_speaks_its_exporter_s_language_with_no_network(visit, offline):  # noqa: F811
    page = visit(**reading("es-ES"))
    played = offline(downloaded(page, "Export", "Web page"), locale="en-GB")
    played.click(page.say("Step"))
    expect(played.generation).to_have_text("1")
    expect(played.tab.locator("html")).to_have_attribute("lang", "es")


def test_an_input_method_s_keys_neither_submit_nor_act_as_shortcuts(page):
    def press_while_composing(key, **how):
        page.tab.locator(":focus").dispatch_event("keydown", {"key": key, "bubbles": True, **how})

    page.click("Name and notes")
    page.field("Name").fill("滑翔机")
    for key in "Enter", "Escape":
        press_while_composing(key, isComposing=True)
        press_while_composing(key, keyCode=229)
    expect(page.field("Name")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.field("Name")).to_be_hidden()
    page.tab.locator("#board").focus()
    press_while_composing("n", keyCode=229)
    page.keyboard.press("n")
    page.click("Export")
    expect(page.generation).to_have_text("1")
