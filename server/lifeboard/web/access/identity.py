"""Who is asking. A browser is known by a secret in a cookie that scripts cannot read."""

import re
import secrets
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from werkzeug import Response
from werkzeug.http import parse_cookie

from lifeboard.web.access.codes import owner_of
from lifeboard.web.access.policy import AccessPolicy

COOKIE = "lifeboard"
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.


class Caller(NamedTuple):
    secret: str
    """A new one, if it came with none."""
    address: str = ""
    is_visitor: bool = False
    """Whether it is a guest on someone's own computer, even in a room of its own making."""

    @classmethod
    def of(cls, environ: WSGIEnvironment, site: AccessPolicy) -> "Caller":
        secret = parse_cookie(environ).get(COOKIE, "")
        secret = secret if re.fullmatch(r"[0-9a-f]{32}", secret) else secrets.token_hex(16)
        return cls(secret, site.address_of(environ), site.is_visitor(environ))

    @property
    def member(self) -> str:
        return owner_of(self.secret)

    def remember(self, response: Response, secure: bool) -> None:
        response.set_cookie(COOKIE, self.secret, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure)
