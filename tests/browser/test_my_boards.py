"""My boards: naming, copying, deleting and restoring."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_drawing import BLOCKS, BOARD
from tests.support.waiting import eventually
from tests.support.wire import Client, Server, new_cookie


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def press(page, name, then):
    """Press a button by keyboard, and see where the focus shows afterwards."""
    page.keyboard.press("Tab")
    page.button(name).press("Enter")
    expect(page.tab.locator("#drawer :focus-visible")).to_have_accessible_name(then)


@pytest.mark.main_flow
def test_renaming_deleting_and_restoring(page):
    links, folded = page.tab.locator(".card a"), page.tab.locator("#boards details")
    page.click("My boards")
    expect(page.tab.locator("#boards")).to_contain_text("once you have drawn on it")
    page.click("Step")
    expect(page.generation).to_have_text("1")
    page.click("My boards", "My boards")
    eventually(lambda: page.tab.locator(".card img").evaluate("image => image.naturalWidth") > 0)
    for old, typed in ("Welcome", "<i>Mine</i>"), ("<i>Mine</i>", " "):
        press(page, f"Rename {old}", then="Name")
        with page.tab.expect_response("**/api/boards?*"):
            page.keyboard.type(f"{typed}\n")
        expect(page.tab.locator(":focus-visible")).to_have_accessible_name("Rename <i>Mine</i>")
    expect(page.tab.locator("#name")).to_have_text("<i>Mine</i>")

    copy = "Copy of <i>Mine</i>"
    page.click("Duplicate <i>Mine</i>")
    press(page, f"Delete {copy}", then=f"Restore {copy}")
    press(page, f"Restore {copy}", then=copy)
    expect(folded).to_have_count(0)

    spot = middle(page.button(f"Delete {copy}"))
    page.mouse.dblclick(*spot)
    expect(folded).to_contain_text("Recently deleted")
    page.mouse.click(*spot)
    page.click("My boards", "My boards")
    expect(links).to_have_text(["<i>Mine</i>"])

    folded.locator("summary").click()
    spot = middle(page.button(f"Delete for good {copy}"))
    page.mouse.dblclick(*spot)
    expect(folded).to_contain_text("cannot be undone")
    page.mouse.click(*spot)
    page.click(f"Delete for good {copy}", f"Yes, delete {copy}")
    expect(folded).to_contain_text("Deleted for good")

    page.click("New board")
    expect(page.population).to_have_text("0")
    page.click("My boards")
    expect(links).to_have_count(2)
    expect(folded).to_have_count(0)


def test_a_class_is_marked_and_an_open_tab_restores_its_deleted_board(page, server):
    page.show(BOARD)
    name, at = page.tab.locator("#name").text_content().strip(), page.finder()
    with Client(server, page.tab.url.rpartition("/")[2], new_cookie()):
        page.click("My boards")
        expect(page.tab.get_by_role("img", name="A class of 1 guest")).to_be_visible()
        page.button(f"Delete {name}").dblclick()
        expect(page.tab.locator(".card")).to_contain_text("Its 1 guest will be sent away")
        page.click(f"Yes, delete {name}")
    expect(page.messages).to_contain_text("This board has been deleted.")
    page.mouse.click(*at(2, 2))
    expect(page.messages).to_contain_text("That stroke was not drawn")
    expect(page.messages).not_to_contain_text("will be sent")
    page.click("Restore", f"Delete {name}", f"Yes, delete {name}")
    expect(page.messages).to_contain_text("This board has been deleted.")
    page.tab.reload()
    page.click("Restore")
    page.has_cells(BLOCKS)


def test_a_cleared_drawing_is_among_the_automatic_copies(page):
    page.show(BOARD)
    page.mouse.click(*page.finder()(2, 2))
    page.click("Step", "Clear")
    expect(page.population).to_have_text("0")
    page.click("My boards")
    page.tab.get_by_text("Automatic copies").click()
    page.tab.get_by_role("link", name="Drawing on").click()
    page.has_cells(BLOCKS | {(2, 2)})


def test_in_a_full_store_delete_asks_first_and_makes_room(visit):
    with Server("--store-size", 1) as server:
        page = visit(server.url)
        page.open("#N Soup\nx = 1, y = 1, rule = B3/S23:T600,600\no!")
        page.click("Random")
        expect(page.population).not_to_have_text("1")
        page.click("My boards")
        links = page.tab.locator(".card a")
        expect(links).to_have_count(1)
        name = links.inner_text()

        def duplicate():
            with page.tab.expect_response("**/copy") as answer:
                page.click(f"Duplicate {name}")
            return answer.value.ok

        copies = 0
        while duplicate():
            expect(links).to_have_count(1 + (copies := copies + 1))
        expect(page.messages).to_contain_text("filled their 1 MB")
        page.click(f"Delete Copy 2 of {name}")
        expect(page.tab.locator(".question")).to_contain_text("you may not be able to restore it")
        page.click(f"Yes, delete Copy 2 of {name}")
        expect(links).to_have_count(copies)
        expect(page.messages).not_to_contain_text("filled")
        assert duplicate()
