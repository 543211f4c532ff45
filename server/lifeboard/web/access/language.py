"""Which language a browser reads."""

from wsgiref.types import WSGIEnvironment

from werkzeug.http import parse_accept_header, parse_cookie

from lifeboard.languages import Language, first_known

COOKIE = "lifeboard_language"


def language_of(environ: WSGIEnvironment) -> Language:
    """The one that was chosen in this browser, or else the first in its settings that we have."""
    chosen = parse_cookie(environ).get(COOKIE, "")
    settings = sorted(parse_accept_header(environ.get("HTTP_ACCEPT_LANGUAGE")), key=lambda tag: -tag[1])
    return first_known([chosen, *(tag for tag, quality in settings if quality)])
