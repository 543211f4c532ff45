"""What the "Start on …" files do once they have found a Python: install Lifeboard if need be, and then run it.

Lifeboard is installed with its libraries in a virtual environment in the user's own folders, which is named after the
contents of the download. So a download that is moved starts at once, and one that is updated is installed afresh. The
last step of installing writes a file called `ready`. An installation without it is made again from nothing.

With only --check-python, the exit status says whether this Python will do. One that is too old fails at the imports.
"""

import hashlib
import importlib.util
import os
import platform
import shutil
import signal
import sqlite3
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

DOWNLOAD = Path(__file__).resolve().parents[2]
INTERRUPTED = 130
KEPT_INSTALLATIONS = 2
"""The one before the newest may still be running."""

PYTHONS_WITH_WHEELS = {
    "linux-x86_64": range(11, 16),
    "linux-aarch64": range(11, 16),
    "win-amd64": range(11, 16),
    "win-arm64": range(12, 15),
    "darwin-arm64": range(12, 16),
    "darwin-x86_64": range(12, 14),
}
"""For each system, the minor versions of Python 3 on which the libraries install without a compiler."""

COMPILE_ENGINES = """
from lifeboard.web.runtime import warm_up
for name in (*warm_up.FOR_LIGHT_TURNS, *warm_up.OTHERS):
    warm_up.compile_module(name)
"""


class SetupError(Exception):
    """Its text tells the user what to do."""


def main(arguments: list[str]) -> int:
    if arguments == ["--check-python"]:
        problem = problem_with_python()
        if problem:
            print(problem)
        return 1 if problem else 0
    try:
        python = installed_python()
    except KeyboardInterrupt:
        say("\nStopped. Start Lifeboard again to finish setting it up.")
        return INTERRUPTED
    except (SetupError, OSError, sqlite3.Error) as error:
        say(f"\nLifeboard could not be set up. {error}")
        return 1
    command = [str(python), "-I", "-m", "lifeboard", *arguments]
    if sys.platform != "win32":
        os.execv(python, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Lifeboard gets Ctrl-C too, and needs time to save.
    return subprocess.call(command)


def system() -> str:
    return sysconfig.get_platform() if sys.platform == "win32" else f"{sys.platform}-{platform.machine()}"


def problem_with_python() -> str | None:
    minor, minors = sys.version_info[1], PYTHONS_WITH_WHEELS.get(system())
    if not minors or sys.maxsize < 2**32 or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return f"Python 3.{minor} is installed, but Lifeboard needs the standard 64-bit kind."
    if minor not in minors:
        return f"Python 3.{minor} is installed, but on this computer Lifeboard needs 3.{minors[0]} to 3.{minors[-1]}."
    if not importlib.util.find_spec("ensurepip"):
        return f"Python 3.{minor} lacks a part. On Debian or Ubuntu, add it with: sudo apt install python3.{minor}-venv"
    return None


def installed_python() -> Path:
    """The Python of this download's installation, which is made if it is missing or does not work."""
    base = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_DATA_HOME")
    home = Path(base or Path.home() / ".local/share", "lifeboard-program")
    home.mkdir(parents=True, exist_ok=True)
    home = home.resolve()  # Windows keeps what the Store's Python writes here in another place.
    installation = home / fingerprint()
    python = installation / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    with locked(home / "lock"):
        if not ((installation / "ready").exists() and works(python)):
            install(installation, python)
        (installation / "ready").touch()
        by_last_start = sorted(home.glob("*/ready"), key=lambda ready: ready.stat().st_mtime)
        kept = {installation, *(ready.parent for ready in by_last_start[-KEPT_INSTALLATIONS:])}
        for old in set(home.glob("*/")) - kept:
            with suppress(OSError):
                remove(old)
    return python


def fingerprint() -> str:
    """A name for what would be installed. It ignores the files that Python and file managers leave in folders."""
    settings = (DOWNLOAD / "pyproject.toml").read_bytes()
    digest = hashlib.sha256(settings)
    for folder in tomllib.loads(settings.decode())["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]:
        for path in sorted((DOWNLOAD / folder).rglob("[!.]*")):
            if path.is_file() and path.parent.name != "__pycache__" and path.name not in ("Thumbs.db", "desktop.ini"):
                digest.update(os.fsencode(path.relative_to(DOWNLOAD)) + path.read_bytes())
    return digest.hexdigest()[:12]


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """SQLite has the standard library's only lock that works on every system. It is freed if its holder dies."""
    with closing(sqlite3.connect(path, timeout=1)) as lock:
        has_said = False
        while True:
            try:
                lock.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                if not has_said:
                    say("Lifeboard is being set up in another window. Waiting for that to finish.")
                has_said = True
        yield


def works(python: Path) -> bool:
    """An installation stops working if the Python from which it was made is removed."""
    try:
        return subprocess.run([python, "-I", "-c", "import lifeboard"], capture_output=True).returncode == 0
    except OSError:
        return False


def remove(installation: Path) -> None:
    if installation.exists():
        (installation / "ready").unlink(missing_ok=True)  # What is half removed must not pass for ready.
        shutil.rmtree(installation)


def install(installation: Path, python: Path) -> None:
    say(f"Setting up Lifeboard in {installation}")
    say("This happens once, needs the internet, and takes a few minutes. Keep this window open.\n")
    remove(installation)
    try_again = "Check that the disk has 1 GB free, and start Lifeboard again."
    step("Step 1 of 3: preparing", [sys.executable, "-I", "-m", "venv", installation], try_again)
    step(
        "Step 2 of 3: downloading and installing",
        [python, "-I", "-m", "pip", "install", "--no-input", "--disable-pip-version-check", "--only-binary=:all:", "."],
        "Check that this computer is on the internet and that its disk has 1 GB free, and start Lifeboard again. "
        "If a school's network blocks the download, use another network this once.",
    )
    step("Step 3 of 3: compiling the engines", [python, "-I", "-c", COMPILE_ENGINES], try_again)
    say("")


def step(title: str, command: list[str | Path], advice: str) -> None:
    """Run the command, and print a dot every two seconds. The end of its output is shown only if it fails."""
    say(f"{title} ", end="")
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        with subprocess.Popen(command, cwd=DOWNLOAD, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as process:
            while process.returncode is None:
                say(".", end="")
                with suppress(subprocess.TimeoutExpired):
                    process.wait(2)
        if process.returncode:
            log.seek(0)
            say(" failed.\n\n" + "".join(log.readlines()[-20:]), end="")
            raise SetupError(advice)
    say(" done.")


def say(text: str, end: str = "\n") -> None:
    """Standard output is left to Lifeboard, whose results may be going to a file."""
    print(text, end=end, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
