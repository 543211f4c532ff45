"""Limits on what a browser, or all those at one address, may ask of the server and of its disk."""

import json
import re
import time

import pytest
from flask import Flask

from lifeboard.errors import TooManyRequestsError
from lifeboard.web.access.identity import Caller
from lifeboard.web.access.rate_limits import COST_OF_ENDPOINT, LIMITS, RateLimits
from lifeboard.web.app import BLUEPRINTS
from tests.support.wire import Client, Server, new_cookie

SCHOOL, HOME = "192.0.2.1", "192.0.2.2"
each_cost = pytest.mark.parametrize("cost", LIMITS)


@pytest.fixture
def limits(monkeypatch):
    """With the clock stopped, so that no minute ends in a test."""
    monkeypatch.setattr(time, "time", lambda now=time.time(): now)  # noqa: B008
    return RateLimits()


def test_every_limited_route_exists():
    app = Flask(__name__)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    assert COST_OF_ENDPOINT.keys() - app.view_functions.keys() == set()


@each_cost
def test_new_cookies_do_not_escape_the_limit_of_their_address(limits, cost):
    for number in range(LIMITS[cost].address):
        limits.count(cost, Caller(str(number), SCHOOL))
    with pytest.raises(TooManyRequestsError, match="This network has asked for that too often"):
        limits.count(cost, Caller("one more", SCHOOL))
    limits.count(cost, Caller("one more", HOME))


@pytest.mark.parametrize(("cost", "times_each"), [("room", 10), ("storing", 5), ("work", 60), ("marking", 60)])
def test_a_class_of_thirty_at_one_address_is_not_hindered_even_by_one_who_keeps_asking(limits, cost, times_each):
    for _ in range(LIMITS[cost].browser):
        limits.count(cost, Caller("pest", SCHOOL))
    for _ in range(LIMITS[cost].address):
        with pytest.raises(TooManyRequestsError, match="This browser"):
            limits.count(cost, Caller("pest", SCHOOL))
    for student in list(range(30)) * times_each:
        limits.count(cost, Caller(str(student), SCHOOL))


def test_a_browser_may_ask_again_when_it_was_told_to(limits, monkeypatch):
    for _ in range(LIMITS["storing"].browser):
        limits.count("storing", Caller("ann", HOME))
    with pytest.raises(TooManyRequestsError, match="Try again in 60 s"):
        limits.count("storing", Caller("ann", HOME))
    monkeypatch.setattr(time, "time", lambda later=time.time() + 60: later)  # noqa: B008
    limits.count("storing", Caller("ann", HOME))


def test_a_server_refuses_copies_once_its_store_is_full_and_then_for_coming_too_often():
    with Server("--store-size", 1) as server:
        code = server.new_room(cookie=(cookie := new_cookie()))
        assert server.request(f"/api/rooms/{code}/open", "x = 800, y = 800, rule = B3/S23:T800,800\no!").status == 200
        with Client(server, code) as page:
            page.ask("random", density=0.5)

        def duplicate(cookie):
            response = server.request(f"/api/boards/{code}/copy", "", Cookie=cookie)
            return response.status, json.loads(response.body).get("error")

        answers = [duplicate(cookie) for _ in range(LIMITS["storing"].browser + 1)]
        assert answers[0] == (200, None)
        assert answers[-2][0] == 400
        assert "filled their 1 MB" in answers[-2][1]
        assert answers[-1][0] == 429
        assert re.fullmatch(r"This browser has asked for that too often\. Try again in \d+ s\.", answers[-1][1])
        assert duplicate(new_cookie())[0] == 404
        assert server.request(f"/api/boards/{code}?anyway", '{"deleted": true}', Cookie=cookie).status == 200
