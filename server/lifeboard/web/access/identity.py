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
    """From its cookie, or new if it sent none."""
    address: str = ""
    is_visitor: bool = False
    """Whether it reaches someone's personal server from another computer, and so has a guest's limits."""

    @classmethod
    def of(cls, environ: WSGIEnvironment, policy: AccessPolicy) -> "Caller":
        secret = parse_cookie(environ).get(COOKIE, "")
        secret = secret if re.fullmatch(r"[0-9a-f]{32}", secret) else secrets.token_hex(16)
        return cls(secret, policy.address_of(environ), policy.is_visitor(environ))

    @property
    def member(self) -> str:
        return owner_of(self.secret)

    def remember(self, response: Response, secure: bool) -> None:
        response.set_cookie(COOKIE, self.secret, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure)
