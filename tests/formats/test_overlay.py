"""Labels, arrows and notes in pictures."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence

from lifeboard import PatternError, loads
from lifeboard.formats import pictures
from lifeboard.formats.colours.themes import themes
from lifeboard.formats.overlay import fonts
from lifeboard.formats.overlay.layout import ARROW_INK, LABEL_GROUND, LABEL_INK
from lifeboard.formats.pattern import About, Annotation

ARROW = Annotation(((1, 8), (8, 8)))
CELLS_OF_32_PIXELS = pictures.Framing("board", 320)
PALETTES = [None, themes()["rainbow"].palette("dark")]


def board_with(*annotations, grid=":P10,10", **words):
    board = loads(f"x = 3, y = 1, rule = B3/S23{grid}\n3o!")
    board.about = About(annotations=annotations, **words)
    return board


def label(text, x=5, y=1):
    return Annotation(((x, y),), text)


def middle_of(image, colour):
    """In cells of 32 pixels."""
    ys, xs = np.nonzero(np.abs(np.array(image.convert("RGB"), int) - ImageColor.getrgb(colour)).sum(axis=2) < 24)
    return (xs.min() + xs.max()) / 64, (ys.min() + ys.max()) / 64


@pytest.mark.parametrize("palette", PALETTES)
@pytest.mark.parametrize("write", [pictures.png, pictures.gif])
def test_every_frame_has_them_in_their_places_and_keeps_its_cells(write, palette):
    images = (
        Image.open(io.BytesIO(write(board, palette=palette, framing=CELLS_OF_32_PIXELS)))
        for board in (board_with(label("Hi"), ARROW), board_with())
    )
    for frame, plain in zip(*map(ImageSequence.Iterator, images), strict=True):
        assert middle_of(frame, LABEL_GROUND) == pytest.approx((5.5, 1.5), abs=0.1)
        assert middle_of(frame, ARROW_INK) == pytest.approx((5, 8.5), abs=0.1)
        assert np.array_equal(*(np.array(one.convert("RGB"))[96:224] for one in (frame, plain)))


@pytest.mark.parametrize("grid", ["", ":P10,10"])
def test_a_picture_grows_to_hold_a_near_label_but_not_a_far_one(grid):
    def size(*annotations):
        return Image.open(
            io.BytesIO(pictures.png(board_with(*annotations, grid=grid), framing=CELLS_OF_32_PIXELS))
        ).size

    (width, height), (plain_width, plain_height) = size(label("A long way to the left", -1, -3)), size()
    assert (width > plain_width, height > plain_height) == (True, True)
    assert size(label("Far", 2**62), Annotation(((0, 0), (-(2**62), 0)))) == size()


def test_svg_has_labels_and_notes_as_text():
    board = board_with(label("</text><script>&\n日本語"), ARROW, author="<a>", comments=["]]></desc>"])
    root = ElementTree.fromstring(pictures.svg(board))
    assert [text.text for text in root.findall(".//{*}text")] == ["</text><script>&", "日本語"]
    assert (root.find("{*}desc").text, len(root.findall(".//{*}polyline"))) == ("<a>\n]]></desc>", 2)


def test_png_and_gif_carry_the_name_author_and_notes():
    board = board_with(name="日本語", author="Zoë", comments=["One", "two"])
    png, gif = (Image.open(io.BytesIO(write(board))) for write in (pictures.png, pictures.gif))
    assert png.text.items() > {"Title": "日本語", "Author": "Zoë", "Description": "One\ntwo"}.items()
    assert gif.info["comment"].decode().startswith("日本語\nZoë\nOne\ntwo\n")


def test_with_no_fonts_installed_ascii_is_drawn_and_the_rest_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(fonts, "_installed", lambda: (None,))
    image = Image.open(io.BytesIO(pictures.png(board_with(label("HIH HIH", y=7)), framing=CELLS_OF_32_PIXELS)))
    assert middle_of(image.crop((0, 200, 320, 320)), LABEL_INK)[0] == pytest.approx(5.5, abs=0.2)
    with pytest.raises(PatternError, match=r"no font for '日'.*Use SVG"):
        pictures.gif(board_with(label("A 日")))


def test_right_to_left_text_is_refused_where_it_would_be_drawn_backwards(monkeypatch):
    monkeypatch.setattr(fonts.features, "check", lambda _: False)
    with pytest.raises(PatternError, match="FriBiDi"):
        pictures.png(board_with(label("שלום")))
