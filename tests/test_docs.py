import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"]
EXAMPLES, TRANSCRIPTS = (
    [code for page in PAGES for code in re.findall(rf"(?s)```{kind}\n(.*?)```", page.read_text("utf-8"))]
    for kind in ("python", "console")
)


@pytest.mark.parametrize("code", EXAMPLES, ids=range(len(EXAMPLES)))
def test_python_examples_hold(code):
    assert "assert" in code
    exec(code, {})


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=range(len(TRANSCRIPTS)))
def test_commands_print_what_is_shown(transcript, tmp_path):
    """The shell is Command Prompt on Windows, and sh elsewhere."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples", copy_function=shutil.copyfile)  # Wine 8 lacks copy2.
    environment = os.environ | {"PATH": f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}"}
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", transcript):
        assert re.fullmatch(r"lifeboard[\w ./-]*", command), "Shells disagree about other characters."
        result = subprocess.run(command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert re.fullmatch(".*".join(map(re.escape, shown.split("...\n"))), result.stdout, re.S), result.stdout
        assert result.stderr == ""


def test_links_lead_somewhere():
    targets = [page.parent / link for page in PAGES for link in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))]
    assert targets
    assert [target for target in targets if not target.exists()] == []


def test_ci_runs_the_readme_s_test_command():
    (command,) = re.findall(r"(?m)^python3 .*pytest$", PAGES[0].read_text("utf-8"))
    assert command in (ROOT / ".ci/run").read_text("utf-8")


def test_the_example_script_runs(tmp_path):
    printed = subprocess.check_output([sys.executable, ROOT / "examples/soup.py"], cwd=tmp_path, text=True)
    assert ("'blinker'" in printed, (tmp_path / "soup.gif").read_bytes()[:4]) == (True, b"GIF8")
