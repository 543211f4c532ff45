import gzip
import io

import numpy as np
import pytest
from PIL import Image

from lifeboard import PatternError, loads
from lifeboard.formats import bitmap, detect, pictures
from lifeboard.life.quota import Quota
from tests.support.oracle import GLIDER, drawn, live

CELLS = np.pad([[0, 1, 0], [0, 0, 1], [1, 1, 1]], (0, 2)).astype(np.uint8)


def saved(pixels, kind="PNG", **options):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", bitmap.FORMATS)
@pytest.mark.parametrize(("pixels", "dead"), [(CELLS * 255, "Dark"), (255 - CELLS * 200, "Light")])
def test_the_commoner_of_light_and_dark_is_dead(kind, pixels, dead):
    board = loads(saved(pixels, kind))
    assert (live(board), board.edges) == (drawn(GLIDER), "infinite")
    assert f"{dead} was taken as dead" in board.warnings[0]


@pytest.mark.parametrize(
    "data",
    [
        saved(np.dstack([CELLS * 0, CELLS * 255])),
        saved(np.dstack([CELLS * 0 + 255, CELLS * 255])),
        saved(CELLS.astype(np.uint16) * 50_000 + 1000),
        gzip.compress(saved(CELLS * 255)),
        "P1\n4 3\n0 1 0 0\n0 0 1 0\n1 1 1 0\n",
        pictures.png(loads(str(CELLS.tolist()))),
    ],
    ids=["black on nothing", "white on nothing", "16 bits", "gzip", "pasted", "exported"],
)
def test_other_pictures_of_a_glider(data):
    assert live(loads(data)) == drawn(GLIDER)


def test_a_large_photograph_is_scaled_and_dithered():
    board = loads(saved(np.tile(np.arange(1024) // 4, (600, 1)).astype(np.uint8), "JPEG"))
    assert "512 × 300 cells and dithered" in board.warnings[0]
    assert 0.45 < board.population / (512 * 300) <= 0.5


@pytest.mark.parametrize(
    ("size", "quota", "cause"),
    [
        ("8193 1", Quota(), "limit"),
        ("99999 99999", Quota(), "limit"),
        ("8000 8000", Quota(), "limit"),
        ("1001 1000", Quota.scratch(), "guest's limit"),
        ("1000 1000", Quota.scratch(), "cut short"),
    ],
)
def test_the_limit_is_checked_before_decoding(size, quota, cause):
    with pytest.raises(PatternError, match=cause):
        detect.read(f"P5 {size} 255 ".encode(), quota)


def test_other_kinds_of_picture_are_not_decoded():
    with pytest.raises(PatternError, match="not text"):
        loads(saved(CELLS * 255, "TGA"))
