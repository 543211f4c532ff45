"""The launchers' choices, with stand-ins for Pythons, terminals and pip. real_install.py uses the real ones."""

import importlib.util
import io
import os
import re
import shutil
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest

from launcher import launch

ROOT = Path(__file__).parents[2]
LINUX, MAC, WINDOWS = "Start on Linux.sh", "Start on Mac.command", "Start on Windows.bat"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs sh.")


@pytest.fixture
def download(tmp_path):
    folder = tmp_path / "Mes leçons (1)"
    for name in (LINUX, MAC, "server/launcher/launch.sh", "pyproject.toml", "static/signals.js"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    return folder


@pytest.fixture
def installs(download, tmp_path, monkeypatch):
    """The titles of the steps that were run. Each step only makes the installation's folder."""
    titles = []

    def step(title, command, _advice):
        titles.append(title)
        if "venv" in command:
            command[-1].mkdir()

    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(launch, "DOWNLOAD", download)
    monkeypatch.setattr(launch, "step", step)
    monkeypatch.setattr(launch, "works", lambda _python: True)
    return titles


def test_a_folder_that_is_moved_or_browsed_is_not_installed_again(download, installs, monkeypatch):
    python = launch.installed_python()
    for litter in (".DS_Store", "Thumbs.db", "__pycache__/a.pyc"):
        (download / "static" / litter).parent.mkdir(exist_ok=True)
        (download / "static" / litter).write_text("litter")
    monkeypatch.setattr(launch, "DOWNLOAD", download.rename(download.with_name("elsewhere")))
    assert (launch.installed_python(), len(installs)) == (python, 3)


def test_an_update_is_installed_beside_the_last_and_older_ones_go(download, installs):
    folders = []
    for release in range(3):
        (download / "static/signals.js").write_text(str(release))
        folders.append(launch.installed_python().parents[1])
        os.utime(folders[-1] / "ready", (release + 1, release + 1))
    assert [folder.exists() for folder in folders] == [False, True, True]


@pytest.mark.parametrize("fault", ["half finished", "its Python is gone"])
def test_a_faulty_installation_is_made_again_from_nothing(installs, monkeypatch, fault):
    folder = launch.installed_python().parents[1]
    (folder / "half a library").touch()
    if fault == "half finished":
        (folder / "ready").unlink()
    else:
        monkeypatch.setattr(launch, "works", lambda _python: False)
    launch.installed_python()
    assert (len(installs), [path.name for path in folder.iterdir()]) == (6, ["ready"])


def test_a_failed_step_shows_why_and_starts_nothing(monkeypatch, capsys):
    failing = [sys.executable, "-c", "raise SystemExit('No space left')"]
    monkeypatch.setattr(launch, "installed_python", lambda: launch.step("Step 1", failing, "Free some."))
    assert launch.main([]) == 1
    out, err = capsys.readouterr()
    assert not out
    assert re.fullmatch(r"Step 1 \.+ failed.\s+No space left\s+Lifeboard could not be set up. Free some.\n", err)


def test_a_second_start_waits_for_the_first(tmp_path, monkeypatch):
    events, is_waiting = [], threading.Event()
    monkeypatch.setattr(launch, "say", lambda _text: is_waiting.set())

    def start_again():
        with launch.locked(tmp_path / "lock"):
            events.append("second")

    second = threading.Thread(target=start_again)
    with launch.locked(tmp_path / "lock"):
        second.start()
        assert is_waiting.wait(30)
        events.append("first")
    second.join()
    assert events == ["first", "second"]


@pytest.mark.parametrize(
    ("row", "systems"),
    [
        ("Linux, or Windows on Intel or AMD", ["linux-x86_64", "win-amd64"]),
        ("Windows on ARM", ["win-arm64"]),
        ("a Mac with Apple silicon", ["darwin-arm64"]),
        ("an Intel Mac", ["darwin-x86_64"]),
    ],
)
def test_the_pythons_that_are_accepted_are_the_readme_s(row, systems, monkeypatch):
    first, last = re.search(rf"\| {row} \| 3\.(\d+) \w+ 3\.(\d+) \|", (ROOT / "README.md").read_text("utf-8")).groups()
    for system in systems:
        accepted = []
        for minor in range(10, 18):
            with monkeypatch.context() as patch:
                patch.setattr(launch, "system", lambda system=system: system)
                patch.setattr(sys, "version_info", (3, minor, 0))
                accepted += [] if launch.problem_with_python() else [minor]
        assert accepted == list(range(int(first), int(last) + 1))
        assert 13 in accepted, "The launchers recommend it."


def test_debian_is_told_which_package_is_missing(monkeypatch, capsys):
    monkeypatch.setattr(importlib.util, "find_spec", lambda _name: None)
    assert launch.main(["--check-python"]) == 1
    assert f"sudo apt install python3.{sys.version_info[1]}-venv" in capsys.readouterr().out


@pytest.mark.skipif(not ((ROOT / ".git").exists() and shutil.which("git")), reason="It needs a Git checkout.")
def test_a_zip_keeps_line_endings_and_the_right_to_run():
    made = subprocess.run(["git", "archive", "--format=zip", "HEAD", "Start on *"], cwd=ROOT, capture_output=True)
    archive = zipfile.ZipFile(io.BytesIO(made.stdout))
    assert archive.read(WINDOWS).count(b"\r\n") == archive.read(WINDOWS).count(b"\n")
    for name in (LINUX, MAC):
        assert b"\r" not in archive.read(name)
        assert archive.getinfo(name).external_attr >> 16 & 0o100


GOOD_PYTHON = '[ "$3" = --check-python ] && exit; shift 2; printf "<%s>" "$@"; exit 7'


def computer(folder, system="Linux", **programs):
    """An environment whose PATH has only these scripts, and the tools that the launchers need."""
    (folder / "bin").mkdir()
    for tool in ("dirname", "readlink"):
        (folder / "bin" / tool).symlink_to(shutil.which(tool))
    for name, script in {"uname": f"echo {system}", **programs}.items():
        path = folder / "bin" / name.replace("_", ".")
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
    return {"PATH": str(folder / "bin")}


def run(launcher, environment, *arguments):
    command = [launcher, *arguments]
    return subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True)


@posix_only
@pytest.mark.parametrize("name", [LINUX, MAC])
def test_arguments_and_status_pass_through_the_first_python_that_suits(download, tmp_path, name):
    environment = computer(tmp_path, python3_13="echo Unsuitable; exit 1", python3_12=GOOD_PYTHON)
    result = run(download / name, environment, "run", "a é.rle", "*")
    assert (result.stdout, result.stderr, result.returncode) == ("<run><a é.rle><*>", "", 7)


@posix_only
def test_a_mac_s_own_python3_is_left_alone(download, tmp_path):
    unsuitable = {f"python3_{minor}": "exit 1" for minor in range(11, 16)}
    result = run(download / MAC, computer(tmp_path, "Darwin", python3=GOOD_PYTHON, **unsuitable))
    assert (result.returncode, "python.org" in result.stderr) == (1, True)


@posix_only
def test_with_no_python_the_window_says_why_and_stays_open(download, tmp_path):
    keyboard, terminal = os.openpty()
    environment = computer(tmp_path, python3="echo It lacks a part.; exit 1")
    with subprocess.Popen([download / LINUX], env=environment, stdin=terminal, stderr=subprocess.PIPE) as process:
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.5)
        os.write(keyboard, b"\n")
        assert re.match(rb"(?s)It lacks a part.*python\.org.*Press Enter", process.stderr.read())
    os.close(keyboard)
    os.close(terminal)
    assert process.returncode == 1


@posix_only
def test_from_a_file_manager_it_opens_one_terminal(download, tmp_path):
    environment = computer(tmp_path, python3=GOOD_PYTHON, konsole='echo terminal; shift; "$@"')
    assert run(download / LINUX, environment | {"DISPLAY": ":9"}).stdout == "terminal\n<>"
    assert run(download / LINUX, environment).stdout == "<>"
