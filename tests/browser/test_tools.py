"""Mirrors, brushes and text; and the tools for exact work."""

import pytest
from playwright.sync_api import expect

from tests.browser.page import CELL, PHONE
from tests.browser.test_drawing import BLOCKS, BOARD
from tests.support.oracle import GLIDER, drawn, live, moved, oracle
from tests.support.waiting import eventually

GLIDER_BY_A_BLOCK = "x = 30, y = 20, rule = B3/S23:P30,20\n5$6bo$7bo$5b3o2$8b2o$8b2o!"
BLOCK = drawn("## / ##", (8, 9))


@pytest.fixture
def blocks(page):
    page.show(BOARD)
    return page


@pytest.fixture
def selected_glider(page):
    page.show(GLIDER_BY_A_BLOCK)
    at = page.finder()
    page.click("Select")
    page.drag(at(5, 5), at(7, 7))
    return page


@pytest.mark.parametrize(("name", "copies"), [("left and right", 2), ("four ways", 4), ("eight ways", 8)])
def test_a_mirrored_stroke_is_one_step_of_undo_and_its_axes_show(blocks, name, copies):
    at, plain = blocks.finder(), blocks.pixels()
    blocks.click(f"Mirror {name}")
    changed = (blocks.pixels() != plain).any(axis=2)
    axes = [changed[int(y), int(x)] for x, y in (at(15, 2), at(25, 10), at(19, 14))]
    assert axes == [True, copies >= 4, copies == 8]
    blocks.drag(at(17, 6), at(18, 6))
    images = [(1, 1, 0), (-1, 1, 0), (1, -1, 0), (-1, -1, 0), (1, 1, 1), (-1, 1, 1), (1, -1, 1), (-1, -1, 1)]
    offsets = [((-4, x) if swap else (x, -4), a, b) for x in (2, 3) for a, b, swap in images[:copies]]
    blocks.has_cells(BLOCKS | {(15 + a * x, 10 + b * y) for (x, y), a, b in offsets})
    blocks.click("Undo", "No mirror")
    blocks.has_cells(BLOCKS)
    blocks.mouse.click(*at(17, 6))
    blocks.has_cells(BLOCKS | {(17, 6)})


def test_on_the_plane_the_mirror_comes_along_with_the_view(page):
    page.show("2o$2o!")
    page.click("Mirror left and right")
    for _ in range(3):
        page.drag((1100, 400), (200, 400), button="right")
    page.mouse.click(500, 300)
    expect(page.population).to_have_text("6")
    left, right = sorted(x for x, _ in live(page.board()) - drawn("## / ##"))
    assert 50 < left < right < left + 60


def test_a_thick_brush_draws_over_live_cells_and_erases_as_widely(blocks):
    at = blocks.finder()
    blocks.click("Thick brush")
    blocks.drag(at(9, 6), at(11, 6))
    bar = {(x, y) for x in range(8, 13) for y in (5, 6, 7)}
    blocks.has_cells(BLOCKS | bar)
    blocks.click("Eraser", "Thickest brush")
    blocks.mouse.click(*at(10, 6))
    blocks.has_cells(BLOCKS - bar)


def test_typed_words_become_cells_where_they_are_put(visit, server):
    page, shapes = visit(f"{server.url}/new"), []
    for words in "HI", "Жизнь", "שלום":
        page.click("Text")
        expect(page.button("Place")).to_be_disabled()
        page.field("Words to draw").fill(words)
        page.mouse.click(400, 300)
        eventually(lambda: page.board().population)
        shapes.append(page.board())
        page.click("Undo")
        expect(page.population).to_have_text("0")
    latin, cyrillic, hebrew = (board.bounds for board in shapes)
    assert latin.width < hebrew.width < cyrillic.width
    assert latin.x + latin.width / 2 == pytest.approx(400 / 12, abs=2)
    uprights = [
        x for x in range(latin.x, latin.right) if all((x, y) in live(shapes[0]) for y in range(latin.y, latin.bottom))
    ]
    assert len([x for x in uprights if x - 1 not in uprights]) == 3


def test_a_phone_s_board_grows_to_hold_a_name_and_escape_leaves_no_trace(visit, server):
    page = visit(f"{server.url}/new", **PHONE)
    small = page.board().size
    page.click("Text")
    page.keyboard.type("Nobody")
    page.keyboard.press("Escape")
    expect(page.field("Words to draw")).to_be_hidden()
    expect(page.button("Undo")).to_be_disabled()
    page.click("Text")
    page.keyboard.type("Alexandra\n")
    eventually(lambda: page.board().population)
    board = page.board()
    assert small[0] < board.bounds.width < board.size[0]
    assert board.bounds.x == pytest.approx(board.size[0] - board.bounds.right, abs=2)


def test_the_pointer_s_cell_and_the_selection_s_size_and_population_are_shown(blocks):
    at, readout = blocks.finder(), blocks.tab.locator("#readout")
    blocks.mouse.move(*at(12, 7))
    expect(readout).to_have_text("x 12, y 7")
    blocks.mouse.move(*at(-2, 7))
    expect(readout).to_be_hidden()
    blocks.click("Select")
    blocks.drag(at(9, 4), at(21, 13))
    expect(readout).to_contain_text("13 × 10, 4 alive")
    blocks.keyboard.press("Delete")
    expect(readout).to_contain_text("13 × 10, 0 alive")


def test_a_selection_that_is_too_far_away_to_see_cell_by_cell_is_counted_by_the_server(page):
    page.show("2o9000b3o$2o!")
    page.click("Select")
    page.drag((90, 200), (640, 600))
    expect(page.tab.locator("#readout")).to_contain_text(", 4 alive")


def test_arrows_nudge_a_selection_over_its_neighbours_and_stop_at_the_edge(selected_glider):
    for key in ["ArrowDown"] * 3 + ["ArrowRight"] * 7:
        selected_glider.keyboard.press(key)
    selected_glider.has_cells(BLOCK | drawn(GLIDER, (12, 8)))
    for _ in range(3):
        selected_glider.keyboard.press("Shift+ArrowUp")
    eventually(lambda: live(selected_glider.board()) == BLOCK | drawn(GLIDER, (12, 0)))
    expect(selected_glider.messages).to_be_empty()


def test_advancing_a_selection_is_an_edit_that_leaves_the_rest_and_the_generation(selected_glider):
    page, glider = selected_glider, drawn(GLIDER, (5, 5))
    page.click(*["Advance only this"] * 2)
    for _ in range(14):
        page.keyboard.press("/")
    eventually(lambda: live(page.board()) == BLOCK | moved(glider, 4, 4))
    expect(page.tab.locator("#readout")).to_contain_text("3 × 3")
    page.click("Step", "Reset")
    page.has_cells(BLOCK | moved(glider, 4, 4))
    page.click(*["Undo"] * 2)
    eventually(lambda: live(page.board()) == BLOCK | oracle(glider, 15) and page.number() == 0)


def test_a_floating_pattern_is_nudged_and_given_its_phase_before_it_is_placed(blocks):
    at = blocks.finder()
    blocks.click("Patterns")
    blocks.field("Search").fill("glider")
    blocks.click("Stamp Glider", "Close")
    blocks.mouse.move(*at(14, 15))
    with blocks.tab.expect_response("**/clips/next"):
        blocks.keyboard.press("/")
    blocks.pixels()
    blocks.keyboard.press("ArrowLeft")
    blocks.keyboard.press("t")
    blocks.has_cells(BLOCKS | moved(oracle(drawn(GLIDER)), 12, 13))


@pytest.mark.parametrize("by_key", [False, True])
def test_a_nudged_pattern_lands_where_it_is_shown(blocks, by_key):
    at = blocks.finder()
    blocks.click("Patterns", "Stamp Glider", "Close")
    blocks.mouse.move(*at(14, 15))
    blocks.keyboard.press("Shift+ArrowLeft")
    blocks.keyboard.press("Enter") if by_key else blocks.mouse.click(*at(14, 15))
    blocks.has_cells(BLOCKS | drawn(GLIDER, (5, 14)))
    assert blocks.number() == 0


def test_a_typed_name_replaces_the_greeting_is_whole_in_view_and_step_places_it(visit, server):
    boards = []
    for path in "", "/new":
        page = visit(server.url + path, **PHONE)
        page.click("Text")
        page.keyboard.type("Alexandria Montgomery")
        page.click("Step")
        expect(page.generation).to_have_text("1")
        left, _, right, _ = page.box_of(CELL)
        assert 10 < left < right - 200 < PHONE["size"][0] - 210
        boards.append(live(page.board()))
    assert boards[0] == boards[1]


def test_the_second_half_of_a_double_tap_does_not_fall_through_to_the_board(visit, server):
    page = visit(f"{server.url}/new", **PHONE)
    box = page.reveal("Rectangle").bounding_box()
    for _ in range(2):
        page.tap(box["x"] + 20, box["y"] + 20, slip=(0, 0))
    page.click("Step")
    expect(page.generation).to_have_text("1")
    expect(page.button("Undo")).to_be_disabled()
