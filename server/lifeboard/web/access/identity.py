"""Who is asking. A browser is known by a secret in a cookie that scripts cannot read."""

import re
import secrets
from collections.abc import Callable
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from werkzeug import Response
from werkzeug.http import parse_cookie

from lifeboard.languages import ENGLISH, Language
from lifeboard.store.browsers import OWNER
from lifeboard.store.codes import browser_id
from lifeboard.web.access.language import language_of
from lifeboard.web.access.policy import AccessPolicy

COOKIE = "lifeboard"
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.


class Caller(NamedTuple):
    secret: str
    """From its cookie. It is new if the browser sent none, or has been removed from its person's."""
    address: str = ""
    is_visitor: bool = False
    """Whether it reaches someone else's personal server from another computer, and so has a guest's limits."""
    joined_ids: tuple[str, ...] = ()
    """What the store has for `ids`."""
    language: Language = ENGLISH

    @classmethod
    def of(cls, environ: WSGIEnvironment, policy: AccessPolicy, ids_of: Callable[[str], tuple[str, ...]]) -> "Caller":
        secret = parse_cookie(environ).get(COOKIE, "")
        ids = ids_of(browser_id(secret)) if re.fullmatch(r"[0-9a-f]{32}", secret) else ()
        is_visitor = policy.is_visitor(environ) and OWNER not in ids
        return cls(
            secret if ids else secrets.token_hex(16), policy.address_of(environ), is_visitor, ids, language_of(environ)
        )

    @property
    def browser(self) -> str:
        return browser_id(self.secret)

    @property
    def ids(self) -> tuple[str, ...]:
        """All the ids under which this browser's person has boards, lessons or work in a class."""
        return self.joined_ids or (self.browser,)

    @property
    def person(self) -> str:
        """The id under which new things are stored."""
        return self.ids[0]

    def remember(self, response: Response, secure: bool) -> None:
        response.set_cookie(COOKIE, self.secret, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure)
