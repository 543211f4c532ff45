import json
import os
import warnings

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


@pytest.fixture
def visit(browser, server):
    """Open the page in a browser with no history. Any script error or request to another host fails the test.

    Tests find cells by their colour, so the theme is plain ink unless one is given. None leaves it to the page.
    """
    contexts, problems = [], []

    def visit(url=server.url, size=(1280, 720), script="", theme="ink", preferences=None, **options):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        contexts.append(context)
        if theme or preferences:
            context.add_init_script(storing(preferences or {"theme": theme}))
        context.add_init_script(script)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("console", lambda line: problems.extend([line.text] * ("Content Security Policy" in line.text)))
        context.on("request", lambda sent: problems.extend([sent.url] * ("//127.0.0.1:" not in sent.url)))
        return BoardPage(context.new_page(), url)

    yield visit
    for context in contexts:
        context.close()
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
