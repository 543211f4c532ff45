import gzip
import io
import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image

from lifeboard import PatternError, loads
from lifeboard.formats import detect, picture_decoder, pictures
from lifeboard.life.quota import Quota
from tests.support.oracle import GLIDER, drawn, live

CELLS = np.pad([[0, 1, 0], [0, 0, 1], [1, 1, 1]], (0, 2)).astype(np.uint8)


def saved(pixels, kind="PNG", **options):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", picture_decoder.FORMATS)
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
        ("8193 8192", Quota(), "limit"),
        ("99999 99999", Quota(), "limit"),
        ("4097 4096", Quota.scratch(), "limit"),
        ("1000 1000", Quota.scratch(), "cut short"),
    ],
)
def test_the_limit_is_checked_before_decoding(size, quota, cause):
    with pytest.raises(PatternError, match=cause):
        detect.read(f"P5 {size} 255 ".encode(), quota)


def test_other_kinds_of_picture_are_not_decoded():
    with pytest.raises(PatternError, match="not text"):
        loads(saved(CELLS * 255, "TGA"))


def png_of(samples, depth, colour_type, clear):
    """A PNG with a transparent colour, in a depth that Pillow may not write."""
    bits = samples.reshape(len(samples), -1, 1) >> np.arange(depth)[::-1] & 1
    rows = np.pad(np.packbits(bits.reshape(len(samples), -1), axis=1), ((0, 0), (1, 0)))
    header = struct.pack(">IIBB3x", *samples.shape[1::-1], depth, colour_type)
    chunks = b"IHDR" + header, b"tRNS" + np.array(clear, ">u2").tobytes(), b"IDAT" + zlib.compress(rows), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(one) - 4).to_bytes(4) + one + zlib.crc32(one).to_bytes(4) for one in chunks
    )


@pytest.mark.parametrize(
    ("depth", "channels", "clear", "ink"),
    [
        (16, 1, 0, 65535),
        (16, 1, 40_000, 300),
        (16, 3, 40_000, 300),
        (8, 1, 9, 200),
        (4, 1, 7, 0),
        (2, 1, 1, 3),
        (1, 1, 1, 0),
    ],
)
def test_a_transparent_shade_is_dead_at_any_depth_even_if_it_is_the_rarer(depth, channels, clear, ink):
    samples = np.dstack([np.where(CELLS[:3, :3], ink, clear)] * channels)
    assert live(loads(png_of(samples, depth, channels - 1, [clear] * channels))) == drawn(GLIDER)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("exif", [b"nonsense", b"II*\0\xff\xff\xff\x7f", b"II*\0\x08\0\0\0\x09\0\x12\x01\x02"])
def test_bad_exif_is_ignored(kind, exif):
    assert live(loads(saved(CELLS * 255, kind, exif=b"Exif\0\0" + exif))) == drawn(GLIDER)


def test_exif_turns_a_picture_even_if_another_of_its_tags_is_bad():
    turn, bad = struct.pack("<HHII", ExifTags.Base.Orientation, 3, 1, 6), struct.pack("<HHI4s", 282, 2, 4, b"bad")
    exif = b"Exif\0\0II*\0\x08\0\0\0\x02\0" + turn + bad + bytes(4)
    assert live(loads(saved(np.rot90(CELLS) * 255, exif=exif))) == drawn(GLIDER)


@pytest.mark.parametrize("quota", [Quota(), Quota.scratch()], ids=["host", "guest"])
def test_a_photograph_of_fifty_megapixels_opens(quota):
    ramp = np.tile((np.arange(8688) // 34).astype(np.uint8), (5792, 1))
    assert detect.read(saved(ramp, "JPEG"), quota).rect[2:] in ((512, 341), (512, 342))


def test_a_drawing_past_a_guest_s_limit_is_not_scaled():
    with pytest.raises(PatternError, match="guest's limit"):
        detect.read(saved(np.eye(1001, dtype=np.uint8) * 255), Quota.scratch())


def test_tags_that_all_claim_the_same_large_data_are_refused():
    tags = b"".join(struct.pack("<HHII", tag, 7, 700_000, 8) for tag in range(65535))
    with pytest.raises(PatternError):
        loads(b"II*\0\x08\0\0\0\xff\xff" + tags)


def test_a_jpeg_of_endless_scans_is_refused():
    data = saved(np.zeros((600, 800), np.uint8), "JPEG", progressive=True)
    with pytest.raises(PatternError, match="limit"):
        loads(data[:-2] + data[data.rindex(b"\xff\xda") : -2] * 200 + data[-2:])
