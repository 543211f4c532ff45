"""A browser as the server sees it: a cookie jar that follows redirects."""

import json
import re

from tests.support.wire import Client, new_cookie

FIREFOX = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0"


class Visitor:
    def __init__(self, site, cookie=None, at="127.0.0.1"):
        self.site, self.cookie, self.at, self.path = site, cookie or new_cookie(), at, ""

    def request(self, path, body=None, **headers):
        response = self.site.request(path, body, self.at, Cookie=self.cookie, **{"User-Agent": FIREFOX}, **headers)
        self.cookie = response.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        return response

    def json(self, path, body=None):
        return json.loads(self.request(path, json.dumps(body) if isinstance(body, dict) else body).body)

    def open(self, url, body=None, **headers):
        """Returns the last response. `path` is then what the address bar shows."""
        path, fragment = re.sub("^https?://[^/]+", "", url), ""
        while (response := self.request(path, body, **headers)).status in (302, 303):
            path, _, new_fragment = response.headers["Location"].partition("#")
            body, fragment = None, new_fragment or fragment
        self.path = path + f"#{fragment}" * bool(fragment)
        return response

    def titles(self):
        return sorted(one["title"] for one in self.json("/api/boards") if not one["deleted_at"])

    def lessons(self):
        return sorted(
            one["title"] for one in self.json("/api/lessons") if one.get("changed_at") and not one["deleted_at"]
        )

    def make_board(self, title):
        self.open("/new")
        with self.enter(code := self.path.removeprefix("/r/")) as page:
            page.ask("describe", part="name", text=title)
        self.request(f"/api/boards?room={code}")
        return code

    def enter(self, code):
        return Client(self.site, code, self.cookie, self.at)

    def hosts(self, code):
        with self.enter(code) as page:
            return "host" in page.seat["rights"]

    def code_to_add(self):
        return re.search(r'data-code="(\w+)"', self.open("/add").body.decode())[1]

    def add(self, other):
        """Add the other browser to this one's person."""
        assert "error" not in self.json("/api/browsers", {"code": other.code_to_add().upper()})
        if b"Yes, add this browser" in other.open("/add").body:
            other.open("/add", "")


def owner_of(site, **options):
    (visitor := Visitor(site, **options)).open(site.owners_link)
    return visitor
