import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from lifeboard import PatternError, loads
from lifeboard.formats import pictures
from lifeboard.formats.colours.themes import themes
from lifeboard.formats.pictures import Framing
from tests.support.english import english
from tests.support.oracle import GLIDER, drawn, live, oracle


def cells_in(image, columns):
    pitch = image.width // columns
    dark = np.array(image.convert("L"))[pitch // 2 :: pitch, pitch // 2 :: pitch] < 128
    return {(x, y) for y, x in np.argwhere(dark).tolist()}


def frames_of(data):
    return [frame.copy() for frame in ImageSequence.Iterator(Image.open(io.BytesIO(data)))]


def test_png_can_show_the_whole_bounded_board():
    board = loads("x = 3, y = 3, rule = B3/S23:P9,7\nbo$2bo$3o!")
    assert cells_in(Image.open(io.BytesIO(pictures.png(board, framing=Framing("board")))), 9) == live(board)


def test_png_of_a_vast_sparse_pattern_still_shows_its_parts():
    image = Image.open(io.BytesIO(pictures.png(loads(f"#Life 1.06\n0 0\n{2**50} {2**49}"))))
    assert max(image.size) <= pictures.PNG_PIXELS + 1
    assert (np.array(image.convert("L")) < 200).sum() == 2


def test_svg_has_the_cells_and_keeps_markup_as_text():
    root = ElementTree.fromstring(pictures.svg(loads("#N <script>&\nbo$2bo$3o!")))
    title, _, cells, *_ = root
    runs = [map(int, run) for run in re.findall(r"M(\d+) (\d+)h(\d+)", cells.get("d"))]
    assert title.text == "<script>&, generation 0"
    assert {(x + dx, y) for x, y, length in runs for dx in range(length)} == drawn(GLIDER, (2, 2))


def test_svg_refuses_what_no_slide_could_hold():
    with pytest.raises(PatternError, match="Use PNG"):
        pictures.svg(loads("o99999bo!"))


def test_gif_loops_once_round_a_period_and_leaves_the_board_alone():
    board = loads("x = 3, y = 3, rule = B3/S23:T6,6\nbo$2bo$3o!")
    start, data = live(board), pictures.gif(board)
    assert Image.open(io.BytesIO(data)).info["loop"] == 0
    assert [cells_in(frame, 6) for frame in frames_of(data)] == [
        oracle(start, n, edges="wrap", size=(6, 6)) for n in range(24)
    ]
    assert live(board) == start


def test_gif_holds_the_whole_flight_in_a_bounded_number_of_frames():
    assert [len(cells_in(frame, 9)) for frame in frames_of(pictures.gif(loads("bo$2bo$3o!"), 8))] == [5] * 9
    assert 100 < len(frames_of(pictures.gif(loads("bo$2bo$3o!"), 10**9))) <= pictures.MAX_GIF_FRAMES


PALETTE = themes()["rainbow"].palette("dark")
BLINKER_AND_BLOCK = "x = 9, y = 5, rule = B3/S23:P9,5\n$6b2o$b3o2b2o!"


def colour_at(image, x, y, columns=9):
    pitch = image.width // columns
    return "#" + bytes(image.convert("RGB").getpixel((x * pitch + pitch // 2, y * pitch + pitch // 2))).hex()


def test_a_drawing_in_a_theme_has_its_bands_of_colour():
    board = loads(BLINKER_AND_BLOCK)
    image = Image.open(io.BytesIO(pictures.png(board, PALETTE)))
    assert [colour_at(image, x, y) for x, y in live(board)] == [PALETTE.drawn[x + y] for x, y in live(board)]
    assert colour_at(image, 0, 0) == PALETTE.paper


def test_stills_in_a_theme_have_ages_and_trails():
    board = loads(BLINKER_AND_BLOCK)
    image = Image.open(io.BytesIO(pictures.png(board, PALETTE, after=101)))
    expected = [PALETTE.ages[0], PALETTE.ages[-1], PALETTE.trails[0]]
    assert [colour_at(image, *cell) for cell in [(2, 1), (6, 1), (1, 2)]] == expected
    title, paper, *paths, _, _ = ElementTree.fromstring(pictures.svg(board, PALETTE, after=101))
    assert (title.text, paper.get("fill")) == ("Life, generation 101", PALETTE.paper)
    assert {path.get("fill") for path in paths} == set(expected)


def test_a_gif_in_a_theme_loops_without_a_jump_in_colour():
    frames = frames_of(pictures.gif(loads(BLINKER_AND_BLOCK), palette=PALETTE))
    assert [colour_at(frame, 1, 2) for frame in frames] == [PALETTE.ages[0], PALETTE.trails[0]]
    assert [colour_at(frame, 6, 1) for frame in frames] == [PALETTE.ages[-1]] * 2


def test_a_gif_can_hold_its_first_frame():
    first, second, *_ = frames_of(pictures.gif(loads(BLINKER_AND_BLOCK), palette=PALETTE, hold=True))
    assert (first.info["duration"], second.info["duration"]) == (1500, 100)
    assert colour_at(first, 1, 2) == PALETTE.drawn[3]


@pytest.mark.parametrize("text", ["x = 0, y = 0\n!", "o!", "2o$2o!", f"#Life 1.06\n0 0\n1 0\n2 0\n{2**50} {2**49}"])
def test_empty_dying_still_and_vast_boards_have_pictures_in_a_theme(text):
    board = loads(text)
    stills = [write(board, PALETTE, 3) for write in (pictures.png, pictures.thumbnail)]
    for data in [*stills, *(pictures.gif(board, "settled", PALETTE, hold) for hold in (False, True))]:
        assert frames_of(data)


@pytest.mark.parametrize(("size", "is_whole"), [("20,12", True), ("107,56", False)])
def test_a_tile_of_a_large_and_nearly_empty_board_is_framed_on_its_cells(size, is_whole):
    picture = Image.open(io.BytesIO(pictures.tile(loads(f"x = 3, y = 1, rule = B3/S23:T{size}\n3o!"))))
    left, _, right, _ = picture.getbbox()
    cells_across = 3 * picture.width / (right - left)
    assert cells_across == 20 if is_whole else cells_across < 16


def generations_of(data):
    """Pillow merges frames that are the same, and adds up their times."""
    return sum(frame.info["duration"] for frame in frames_of(data)) // pictures.GIF_FRAME_MS


def test_a_blinker_on_a_large_board_fills_its_gif_and_opens_as_that_board():
    board = loads("x = 3, y = 1, rule = B3/S23:T107,56\n3o!")
    frames = frames_of(data := pictures.gif(board))
    assert [cells_in(frame, 7) for frame in frames] == [drawn("###", (2, 3)), drawn("# / # / #", (3, 2))]
    assert (frames[0].size, loads(data).size) == ((715, 715), (107, 56))


def test_a_gif_runs_until_it_settles_or_shows_one_cycle_of_that():
    notes = []
    last = frames_of(pictures.gif(loads("b2o$2o$bo!"), notes=notes))[-1]
    assert english(notes) == ["The GIF shows 1,113 generations, 5 at a time."]
    # Its six gliders have left the frame, so the rest is drawn at four pixels to a cell.
    assert (np.array(last.convert("L")) < 128).sum() == 16 * (len(oracle(drawn(".## / ##. / .#."), 1113)) - 6 * 5)
    traffic_light = loads("3o$bo!")
    assert generations_of(pictures.gif(traffic_light)) == 9 + 10 + 1
    assert [len(cells_in(frame, 13)) for frame in frames_of(pictures.gif(traffic_light, "cycle"))] == [12, 12]
    assert loads(pictures.gif(traffic_light, "cycle")).generation == 9


def test_what_never_settles_says_so():
    notes = []
    assert generations_of(pictures.gif(loads("x = 2, y = 1, rule = B2/S\n2o$bo!"), notes=notes)) == 120
    assert "does not settle" in str(notes[0])


@pytest.mark.parametrize("write", pictures.PICTURES.values())
def test_a_frame_leaves_out_the_rest_even_from_the_pattern_inside(write):
    data = write(loads("2o8b2o$2o8b2o!"), framing=Framing.parse("9,-1,4,4", 400))
    assert live(loads(data)) == drawn("## / ##", (1, 1))
    if write is not pictures.svg:
        assert (frames_of(data)[0].size, cells_in(frames_of(data)[0], 4)) == ((401, 401), drawn("## / ##", (1, 1)))


@pytest.mark.parametrize(("area", "size"), [("1,2,3", None), ("0,0,0,1", None), ("50,50,2,2", None), ("board", 10**6)])
def test_a_bad_frame_or_size_is_refused(area, size):
    with pytest.raises(PatternError, match=r"frame|size"):
        pictures.png(loads(BLINKER_AND_BLOCK), framing=Framing.parse(area, size))
