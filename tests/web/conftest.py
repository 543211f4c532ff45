import pytest

from tests.support.app import App


@pytest.fixture
def app():
    with App() as app:
        yield app
