"""A teacher's work follows the teacher: the owner's link, My browsers, Back up and Restore."""

from playwright.sync_api import expect

from tests.browser.page import PHONE
from tests.support.wire import Server


def name_board(page, name):
    page.click("Step")
    expect(page.generation).to_have_text("1")
    page.click("My boards", "Rename Welcome")
    page.keyboard.type(f"{name}\n")
    expect(page.tab.locator("#name")).to_have_text(name)


def test_the_owners_link_leaves_no_key_behind_and_says_when_it_is_used(visit):
    with Server() as server:
        owner = visit(server.owners_link)
        assert "key" not in owner.tab.url + owner.tab.evaluate("document.referrer")
        assert server.owners_link[-32:] not in owner.tab.content()
        late = visit(server.owners_link)
        expect(late.messages).to_contain_text("That link works only once")
        assert late.tab.url != owner.tab.url


def test_a_phone_is_added_by_its_code_and_removed(page, visit):
    name_board(page, "Year 8")
    page.click("My browsers")
    phone = visit(**PHONE)
    phone.tab.goto("http://" + page.tab.locator("#add-address").inner_text())
    for code, answer in ("222 222", "No other browser"), (phone.tab.locator("#add-code").inner_text(), "is right"):
        page.field("Type the code that it shows").fill(code)
        page.click("Add")
        expect(page.tab.locator("#browsers")).to_contain_text(answer)
    expect(phone.tab.locator("#boards .card")).to_contain_text("Year 8")
    phone.click("Close", "Step")
    expect(page.generation).to_have_text("2")

    rows = page.tab.locator("#browsers ul li")
    expect(rows).to_have_count(2)
    rows.filter(has_not_text="This browser").get_by_role("button", name="Remove").click()
    page.click("Yes, remove")
    expect(rows).to_have_count(1)
    expect(phone.tab).not_to_have_url(page.tab.url)
    expect(phone.messages).to_contain_text("This browser has been removed")
    phone.tab.goto(page.tab.url)
    expect(phone.generation).to_have_text("2")
    expect(phone.button("Step")).to_have_count(0)


def test_back_up_and_restore_in_another_browser(page, visit):
    name_board(page, "Year 8")
    expect(page.tab.locator("#drawer")).to_contain_text("students' names")
    with page.tab.expect_download() as download:
        page.click("Back up")
    file = {"name": download.value.suggested_filename, "mimeType": "", "buffer": download.value.path().read_bytes()}
    other = visit()
    other.click("My boards")
    for data, says in (file["buffer"][:-9], "cut short"), (file["buffer"], "Restored 1 board."):
        with other.tab.expect_file_chooser() as chooser:
            other.click("Restore a backup")
        chooser.value.set_files(file | {"buffer": data})
        expect(other.messages).to_contain_text(says)
    expect(other.tab.locator("#boards .card")).to_contain_text("Year 8")
    other.tab.set_input_files("#open-file", file)
    expect(other.messages).to_contain_text("here already")
