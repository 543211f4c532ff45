import shutil
import subprocess

import pytest

from lifeboard import loads
from lifeboard.formats.writers import FORMATS


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly's bgolly is not installed")
@pytest.mark.parametrize("name", FORMATS)
def test_golly_reads_the_formats_that_are_said_to_be_read_and_no_others(name, tmp_path):
    board = loads("#N Glider\nx = 3, y = 3, rule = B3/S23:P9,7\nbo$2bo$3o!")
    ours, theirs = tmp_path / f"ours.{FORMATS[name].extension}", tmp_path / "theirs.rle"
    ours.write_text(board.dumps(name))
    subprocess.run(["bgolly", "-q", "-a", "HashLife", "-m", "0", "-o", theirs, ours], capture_output=True, timeout=60)
    assert (theirs.exists() and "bo$2bo$3o!" in theirs.read_text()) == FORMATS[name].golly_reads
