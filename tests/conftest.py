import compileall
from pathlib import Path

import pytest
from hypothesis import settings

import lifeboard
from tests.support.wire import Client, Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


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
