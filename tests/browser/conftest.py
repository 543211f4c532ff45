import json
import os
import warnings
from collections import defaultdict

import pytest
from playwright.sync_api import expect, sync_playwright

from lifeboard.board import board_of
from lifeboard.library.scenes import opening_pattern
from lifeboard.life.quota import Quota
from tests.browser.page import BoardPage, launched

expect.set_options(timeout=20_000)


def storing(preferences):
    """A script that stores these preferences, unless the browser has some already."""
    return f"try {{ localStorage['lifeboard.preferences'] ??= {json.dumps(json.dumps(preferences))} }} catch {{}}"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if browser := launched(playwright):
            yield browser
            browser.close()
            return
    reason = "THE PAGE WAS NOT TESTED: no Chrome, Chromium or Edge was found. Install one and run again."
    if os.environ.get("LIFEBOARD_REQUIRE_BROWSER"):
        pytest.fail(reason)
    warnings.warn(reason, stacklevel=1)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def idle_contexts():
    """Browser profiles by their options. One that has the page's files cached opens it in half the time."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, server, idle_contexts):
    """Open the page with no cookies or storage. Any script error or request to another host fails the test.

    Tests find cells by their colour, so the theme is plain ink unless one is given. None leaves it to the page.
    """
    used, problems = [], []
    listeners = {
        "weberror": lambda error: problems.append(error.error),
        "console": lambda line: problems.extend([line.text] * ("Content Security Policy" in line.text)),
        "request": lambda sent: problems.extend([sent.url] * ("//127.0.0.1:" not in sent.url)),
    }

    def visit(url=server.url, size=(1280, 720), script="", theme="ink", preferences=None, translations=None, **options):
        idle = idle_contexts[repr((size, options))]
        context = idle.pop() if idle else browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        used.append((context, idle))
        if not context.pages:
            context.new_page()  # A blank tab keeps the window open, which is slow to make.
        for event, listener in listeners.items():
            context.on(event, listener)
        tab = context.new_page()
        context.clear_cookies()
        origin = "/".join(url.split("/")[:3])
        context.new_cdp_session(tab).send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        if theme or preferences:
            tab.add_init_script(storing(preferences or {"theme": theme}))
        tab.add_init_script(script)
        return BoardPage(tab, url, translations)

    yield visit
    for context, idle in used:
        for event, listener in listeners.items():
            context.remove_listener(event, listener)
        for tab in context.pages[1:]:
            tab.close()
        idle.append(context)
    assert problems == []


@pytest.fixture
def page(visit):
    return visit()


@pytest.fixture
def gun(page):
    """A page with the Gosper glider gun on a 96 × 54 board."""
    page.open(board_of(opening_pattern(), Quota()).dumps("rle"))
    page.click("Hide this note")
    return page
