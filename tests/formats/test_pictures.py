import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from lifeboard import PatternError, loads
from lifeboard.formats import pictures
from tests.support.oracle import GLIDER, drawn, live, oracle


def cells_in(image, columns):
    pitch = image.width // columns
    dark = np.array(image.convert("L"))[pitch // 2 :: pitch, pitch // 2 :: pitch] < 128
    return {(x, y) for y, x in np.argwhere(dark).tolist()}


def frames_of(data):
    return [frame.copy() for frame in ImageSequence.Iterator(Image.open(io.BytesIO(data)))]


def test_png_shows_the_whole_bounded_board():
    board = loads("x = 3, y = 3, rule = B3/S23:P9,7\nbo$2bo$3o!")
    assert cells_in(Image.open(io.BytesIO(pictures.png(board))), 9) == live(board)


def test_png_of_a_vast_sparse_pattern_still_shows_its_parts():
    image = Image.open(io.BytesIO(pictures.png(loads(f"#Life 1.06\n0 0\n{2**50} {2**49}"))))
    assert max(image.size) <= pictures.PNG_PIXELS + 1
    assert (np.array(image.convert("L")) < 200).sum() == 2


def test_svg_has_the_cells_and_keeps_markup_as_text():
    root = ElementTree.fromstring(pictures.svg(loads("#N <script>&\nbo$2bo$3o!")))
    title, _, cells, _ = root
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
