"""A file's bytes open as the text that was saved, whatever its encoding, length and script."""

import random
from contextlib import suppress

import pytest

from lifeboard import PatternError, loads
from tests.formats.test_reading import GLIDERS, RLE
from tests.support.oracle import GLIDER, drawn, live

ENCODINGS = "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252"
NAMES = "Glider", "é", "Ångström", "€5 °", "Gödel’s “gun”…", "Łódź", "Ж", "Планер", "滑翔机", "طائرة", "🚀"
WRITTEN = "rle", "cells", "life106", "mc", "json", "grid"
SOUP = loads(str([random.Random(y).choices((0, 1), k=50) for y in range(50)]))
TEXTS = GLIDERS | {f"long {kind}": SOUP.dumps(kind) for kind in WRITTEN} | {"tiny": "o!", "apgcode": "xq4_153"}


def saved(text, encoding):
    """The bytes without a byte-order mark and with one, as far as the encoding can hold them."""
    with suppress(UnicodeEncodeError):
        yield text.encode(encoding)
        yield f"\ufeff{text}".encode(encoding)


def contents(board):
    return live(board), board.size, board.name, board.comments, board.warnings


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("kind", TEXTS)
def test_every_format_in_every_encoding(kind, encoding):
    for heading in "", *(f"#N {name}\n" for name in NAMES):
        expected = contents(loads(text := heading + TEXTS[kind]))
        assert expected[0]
        for data in saved(text, encoding):
            assert contents(loads(data)) == expected, heading


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_name_and_a_comment_far_into_the_file_keep_their_letters(encoding):
    for name in NAMES:
        for data in saved(f"#N {name}\n{RLE}", encoding):
            assert loads(data).name == name
        for data in saved(f"x = 0, y = 0\n{'b' * 300_000}o!\n{name}", encoding):
            assert loads(data).comments == [name]


@pytest.mark.parametrize(("name", "encoding"), [("グライダー", "shift_jis"), ("Планер", "cp1251"), ("für", "cp437")])
def test_a_name_in_another_encoding_leaves_the_cells_right(name, encoding):
    assert live(loads(f"#N {name}\n{RLE}".encode(encoding))) == drawn(GLIDER)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_an_empty_file_is_refused_and_nothing_is_logged(encoding, caplog):
    with pytest.raises(PatternError, match="empty"):
        loads("".encode(encoding))
    assert not caplog.records
