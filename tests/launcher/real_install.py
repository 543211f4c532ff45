"""A launcher's whole life, with a real installation. It needs the internet and some minutes: .ci/launchers runs it."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

IS_WINDOWS = sys.platform == "win32"
LAUNCHER = "Start on Windows.bat" if IS_WINDOWS else "Start on Linux.sh"
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "PIP_CONFIG_FILE": os.devnull}


@pytest.fixture
def download(tmp_path, monkeypatch):
    for name in ("PYTHONPATH", "PYTHONPYCACHEPREFIX", "NUMBA_CACHE_DIR", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LOCALAPPDATA" if IS_WINDOWS else "XDG_DATA_HOME", str(tmp_path / "Zoë B"))
    folder = tmp_path / "Mes leçons (1)"
    with tarfile.open(os.environ["LIFEBOARD_DOWNLOAD"]) as archive:
        archive.extractall(folder, filter="tar")
    return folder


@contextmanager
def started(folder, *arguments, **environment):
    """Leaving the block kills the launcher and its children, as a power cut would."""
    command = [str(folder / LAUNCHER), *arguments]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(
        f'cmd /s /c "{subprocess.list2cmdline(command)}"' if IS_WINDOWS else command,
        cwd=folder.parent,
        env=os.environ | environment,
        text=True,
        errors="replace",
        **pipes,
    ) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                launcher = psutil.Process(process.pid)
                for one in [launcher, *launcher.children(recursive=True)]:
                    with suppress(psutil.NoSuchProcess):
                        one.kill()


def finished(folder, *arguments, **environment):
    with started(folder, *arguments, **environment) as process:
        return process.communicate()[0], process.returncode


def read_until(process, pattern):
    text = ""
    while not (found := re.search(pattern, text)):
        character = process.stdout.read(1)
        assert character, text
        text += character
    return found


def test_from_a_failed_start_to_the_page(download, tmp_path):
    text, status = finished(download, **OFFLINE)
    assert (status, "Check that this computer is on the internet" in text) == (1, True), text

    with started(download) as cut_short:
        read_until(cut_short, r"Step 2 of 3.*\.{4}")

    with started(download, "--version") as first:
        read_until(first, "Step 1 of 3")
        text, status = finished(download, "--version", **OFFLINE)
        read_until(first, "(?s)Step 3 of 3.* done.*lifeboard, version")
    assert "in another window" in text
    assert (status, "Step" in text, "lifeboard, version" in text) == (0, False, True), text

    moved = download.rename(tmp_path / "Année 2 & 3!")
    machine_code = set(tmp_path.rglob("*.nbc"))
    assert machine_code
    shutil.copyfile(moved / "examples/glider.rle", tmp_path / "le planeur é.rle")
    text, status = finished(moved, "run", "le planeur é.rle", "-g", "1e9", **OFFLINE)
    assert (status, text.splitlines()[0]) == (0, "#CXRLE Pos=250000000,250000000 Gen=1000000000"), text
    assert set(tmp_path.rglob("*.nbc")) == machine_code
    assert finished(moved, "run", "missing.rle")[1] == 2

    with started(moved, "--no-browser", "--port", "0", "--data", str(tmp_path / "boards"), **OFFLINE) as server:
        origin = read_until(server, r"(http://127\.0\.0\.1:\d+)/")[1]
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{origin}/join") as page:
            assert b"Lifeboard" in page.read()


def test_inside_a_zip_it_says_to_extract(download, tmp_path):
    (tmp_path / "alone").mkdir()
    (download / LAUNCHER).rename(tmp_path / "alone" / LAUNCHER)
    text, status = finished(tmp_path / "alone")
    assert (status, "Extract" in text) == (1, True), text


@pytest.mark.skipif(not IS_WINDOWS, reason="test_launchers.py has this for the other systems.")
def test_a_python_that_only_fails_is_not_taken_for_one(download, tmp_path):
    system = Path(os.environ["SYSTEMROOT"], "system32")
    shutil.copyfile(system / "hostname.exe", tmp_path / "python.exe")  # Like the Store's, it refuses the arguments.
    text, status = finished(download, PATH=f"{tmp_path};{system}")
    assert (status, "python.org" in text, "any key" in text) == (1, True, True), text
