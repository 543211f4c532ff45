"""The cache of machine code, tried on a tiny kernel in a package of its own."""

import logging
import runpy
import sys
from pathlib import Path
from types import ModuleType

import pytest
from numba import config

import lifeboard
from lifeboard.life.kernels import cache

KERNEL = """
from lifeboard.life.kernels.jit import kernel

@kernel("int64(int64)")
def add(number):
    return number + AMOUNT
"""


@pytest.fixture
def start(tmp_path, monkeypatch, caplog):
    """Do as a new process would. Returns what the kernel makes of 1, and whether it had to be compiled."""
    (tmp_path / "life").mkdir()
    (source := tmp_path / "life/tiny.py").write_text(KERNEL)
    (tmp_path / "life/amount.py").write_text("AMOUNT = 1")
    monkeypatch.setattr(cache, "PACKAGE", tmp_path)
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setitem(sys.modules, "tiny", module := ModuleType("tiny"))
    caplog.set_level(logging.INFO, cache.logger.name)

    def start():
        cache._digest.cache_clear()
        caplog.clear()
        module.AMOUNT = runpy.run_path(str(tmp_path / "life/amount.py"))["AMOUNT"]
        exec(compile(KERNEL, source, "exec"), vars(module))
        return module.add(1), "Compiling" in caplog.text

    yield start
    cache._digest.cache_clear()


@pytest.mark.parametrize("kind", ["nbi", "nbc"])
@pytest.mark.parametrize("share_kept", [0, 0.5])
def test_an_empty_or_cut_file_is_compiled_again_and_mended(start, tmp_path, kind, share_kept):
    assert start() == (2, True)
    [path] = tmp_path.rglob(f"*.{kind}")
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share_kept)])
    assert [start(), start()] == [(2, True), (2, False)]


def test_a_change_in_another_file_is_noticed_and_the_old_code_is_removed(start, tmp_path):
    assert [start(), start()] == [(2, True), (2, False)]
    (tmp_path / "life/amount.py").write_text("AMOUNT = 5")
    assert start() == (6, True)
    assert len(list(tmp_path.rglob("*.nb[ic]"))) == 2


def test_a_kernel_runs_though_its_code_cannot_be_kept(start, tmp_path):
    start()
    [index] = tmp_path.rglob("*.nbi")
    index.unlink()
    index.mkdir()
    assert start() == (2, True)


def test_the_key_covers_every_file_that_has_a_kernel_or_a_piece():
    keyed = {path for pattern in cache.SOURCES for path in cache.PACKAGE.glob(pattern)}
    marks = "@kernel", "= kernel(", "@piece", "@instruction"
    package = Path(lifeboard.__file__).parent
    sources = {path for path in package.rglob("*.py") if any(mark in path.read_text("utf-8") for mark in marks)}
    assert package / "life/kernels/adders.py" in sources <= keyed
