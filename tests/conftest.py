import compileall
from pathlib import Path

import pytest
from hypothesis import settings

import lifeboard
from tests.support.wire import Client, Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run all of the page's tests, and not only its main flows.")


def pytest_collection_modifyitems(config, items):
    """A test of the page is left out unless it is a main flow, or was asked for by --all, by its path or by -k."""
    if not (config.getoption("all") or config.getoption("file_or_dir") or config.getoption("keyword")):
        of_page = [item for item in items if item.path.parent.name in ("browser", "page")]
        left_out = {item for item in of_page if not item.get_closest_marker("main_flow")}
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]


def pytest_configure(config):
    """Where PYTHONDONTWRITEBYTECODE is set, each server that a test starts would otherwise compile the package anew."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(lifeboard.__file__).parent, quiet=2)


def pytest_make_parametrize_id(val, argname):
    """Keeps files' contents out of tests' names. Workers must agree on those, and gzip's bytes hold the time."""
    return argname if isinstance(val, bytes) or (isinstance(val, str) and len(val) > 200) else None


@pytest.fixture(scope="session")
def server():
    with Server() as server:
        with Client(server, server.new_room()) as page:
            page.ask("reshape", edges="infinite")  # So that no test has to wait for the compiler.
        yield server
