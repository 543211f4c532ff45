"""Patterns inside other things: Lifeboard's own pictures, and Golly's zips."""

import io
import zipfile

import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from lifeboard import PatternError, loads
from lifeboard.formats import embedded, pictures
from lifeboard.formats.colours.themes import themes
from tests.support.states import SAND, states_of

PILE = "x = 1, y = 4, rule = Sand\nA3$B!\n"
BOARDS = {
    "Wireworld": "#CXRLE Pos=-7,9 Gen=12\n#N Loop <&>\nx = 4, y = 3, rule = WireWorld\n.BA$C2.C$.2C!",
    "a torus": '#C Zoë\n#C [[ LABEL 0 0 1 "here" ]]\nx = 3, y = 3, rule = B36/S23:T9,7\nbo$2bo$3o!',
    "a table": PILE + SAND,
    "far apart": "o100000b3o!",
    "nothing": "x = 0, y = 0, rule = B2/S:P5,4\n!",
}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


@pytest.mark.parametrize(
    ("kind", "name"),
    [(kind, name) for kind in pictures.PICTURES for name in BOARDS if (kind, name) != ("svg", "far apart")],
)
def test_a_picture_opens_as_the_board_that_it_shows(kind, name):
    board = loads(BOARDS[name])
    for palette in None, themes()["ocean"].palette("dark"):
        again = loads(pictures.PICTURES[kind](board, palette=palette))
        assert (again.dumps(), again.warnings) == (board.dumps(), [])


@pytest.mark.parametrize("write", [pictures.png, pictures.svg])
def test_a_still_that_is_run_from_an_earlier_board_holds_the_later_one(write):
    board = loads(BOARDS["a torus"])
    picture = write(board, themes()["ocean"].palette("dark"), after=7)
    board.advance(7)
    assert loads(picture).dumps() == board.dumps()


def test_a_vast_board_is_held_as_macrocell():
    vast = "[M2]\n" + "********$" * 8 + "\n" + "".join(f"{k}{f' {k - 3}' * 4}\n" for k in range(4, 31))
    assert loads(pictures.png(loads(vast))).population == 2**60


def test_a_picture_that_could_not_hold_its_board_is_refused(monkeypatch):
    monkeypatch.setattr(embedded, "MAX_PACKED_BYTES", 5)
    with pytest.raises(PatternError, match="too large for its picture"):
        loads(pictures.png(loads(BOARDS["Wireworld"])))


def test_a_picture_that_has_been_drawn_on_is_read_by_its_pixels():
    words, file = PngInfo(), io.BytesIO()
    words.add_text("Pattern", Image.open(io.BytesIO(pictures.png(loads("3o!")))).text["Pattern"])
    Image.fromarray(np.eye(5, dtype=np.uint8) * 255).save(file, "PNG", pnginfo=words)
    board = loads(file.getvalue())
    assert (board.population, "has been changed" in board.warnings[-1]) == (5, True)


def test_a_zip_gives_its_pattern_and_the_rule_beside_it():
    others = {"__MACOSX/._a.rle": "\0", "more/a.rle": "o!", "init.lua": "", "README.txt": "..."}
    board = loads(zipped({**others, "pile.RLE": PILE, "rules/Sand.rule": SAND}))
    board.advance(5)
    assert states_of(board) == {(0, 2): 1, (0, 3): 2}
    assert ("2 patterns, and 'pile.RLE'" in board.warnings[0], "'init.lua'" in board.warnings[1]) == (True, True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"xl/workbook.xml": ""}), "no pattern file"),
        (zipped({"a.rle": "o!"})[:-9], "damaged"),
        (zipped({"a.rle": "3o!"}, zipfile.ZIP_STORED).replace(b"3o!", b"4o!"), "damaged"),
        (zipped({"a.rle": "o!"}, zipfile.ZIP_BZIP2), "unusual method"),
        (b'<?xml version="1.0"?>\n<svg><text>3o!</text></svg>', "no pattern inside"),
    ],
    ids=range(5),
)
def test_what_cannot_be_opened_is_named(data, cause):
    with pytest.raises(PatternError, match=cause):
        loads(data)
